"""The services, districts and topics that one site has a page for, and another has not."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from sabiya_crawl.business.profile.vocabulary import terms_in
from sabiya_crawl.business.profile.words import words_of
from sabiya_crawl.rank.site.addresses import is_archive, is_contact, is_page, is_utility, stem_of
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.subjects import DISTRICT, is_elsewhere, slug_of, stems_of
from sabiya_crawl.reading.addresses import is_paged
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.scope import is_homepage
from sabiya_crawl.reading.text import fold, has_arabic
from sabiya_crawl.reports.text import clip

# The subjects that are shown for a site, and the addresses that are searched for them.
MOST_SHOWN, _MOST_ADDRESSES = 12, 2_000
# A page covers a subject if it has this share of its words.
_COVERED = 0.6
# A word in this many of a site's subjects, and this share of them, is its trade and tells none apart.
_COMMON, _COMMON_SHARE = 3, 0.3
_MOST_WORDS, _ALL_OVER = 9, 300
_PRODUCT = lazy_pattern(r"/products?/|/p\d+$|/item/")
_SERVICES = lazy_folded_pattern(r"/(?:services?|treatments?|خدمات\w*)/")


class Subject(NamedTuple):
    label: str
    url: str
    stems: set[str]
    is_from_address: bool

    def kind(self, city: str) -> Literal["service", "district", "topic"]:
        path = fold(unquote(urlsplit(self.url).path))
        if DISTRICT.search(path) or is_elsewhere(self.label, city):
            return "district"
        is_post = re.search("/(?:blog|news|articles?|posts?|20\\d\\d)/", path)
        is_service = _SERVICES.search(path) or any(terms_in(words_of(f"{self.label} {path}")))
        return "service" if is_service and not is_post else "topic"


class PageIndex:
    """The words of each page of a site that is known, from its title, its link or its address."""

    def __init__(self, site: Site) -> None:
        self._site = site
        # Otherwise a page may exist that is in no menu, link or sitemap that we saw.
        is_all = site.files.knows_all_listed or (site.was_probed and site.knows_links)
        self._is_whole = site.knows_business and is_all
        self._scripts = {page.language == "ar" for page in site.read if page.language}
        self._pages_with: dict[str, list[int]] = {}
        for number, text in enumerate(_texts_of(site) if self._is_whole else ()):
            for stem in stems_of(text):
                self._pages_with.setdefault(stem, []).append(number)

    def lacks(self, other: Site) -> list[Subject]:
        """The other site's subjects that no page of this one covers, its menu's first."""
        subjects = list(_subjects_of(other)) if self._is_whole else []
        names = (f"{site.facts.name or ''} {site.facts.place.city or ''}" for site in (self._site, other))
        common = stems_of(" ".join(names))
        counts = Counter(stem for subject in subjects for stem in subject.stems)
        trade = {stem for stem, n in counts.items() if n >= max(_COMMON, _COMMON_SHARE * len(subjects))}
        found: dict[frozenset[str], Subject] = {}
        for subject in subjects:
            stems = subject.stems - common - trade or subject.stems - common
            if len(found) < MOST_SHOWN and self._can_judge(subject) and not self._covers(subject, stems):
                found.setdefault(frozenset(stems), subject)
        return list(found.values())

    def _can_judge(self, subject: Subject) -> bool:
        """Words in other letters say nothing of what the site lacks, unless its addresses use them too."""
        is_in_addresses = subject.is_from_address and any(stem in self._pages_with for stem in subject.stems)
        return has_arabic(subject.label) in self._scripts or is_in_addresses

    def _covers(self, subject: Subject, stems: set[str]) -> bool:
        holders = [self._pages_with.get(stem, []) for stem in stems]
        # A word that is all over the site is taken to be on whichever page has the others.
        rare = [pages for pages in holders if len(pages) < _ALL_OVER]
        shared = len(holders) - len(rare) + max(Counter(chain(*rare)).values(), default=0)
        return shared >= len(stems) * (1 if DISTRICT.search(fold(subject.label)) else _COVERED)


def _texts_of(site: Site) -> Iterator[str]:
    """One for each page that is known, and for each section of its main pages."""
    for page in site.read:
        yield " ".join([page.facts.title or "", *page.facts.h1, slug_of(page.url)])
        yield from (*page.sections, *(link.label for link in page.menu))
    yield from map(slug_of, dict.fromkeys([*site.linkers, *site.files.listed]))


def _subjects_of(site: Site) -> Iterator[Subject]:
    labels = {stem_of(link.url): link for page in site.read for link in page.menu if link.label}
    listed = sorted(site.files.listed, key=lambda url: url.rstrip("/").count("/"))[:_MOST_ADDRESSES]
    named = [(link.label, link.url, False) for link in labels.values()]
    named += [(slug_of(url), url, True) for url in listed if stem_of(url) not in labels]
    for label, url, is_from_address in named:
        is_other = (
            is_utility(url) or is_paged(url) or is_contact(url) or _PRODUCT.search(url) or not is_page(url)
        )
        is_front = is_homepage(url) or (is_from_address and is_archive(url))
        stems = {stem for stem in stems_of(label) if len(stem) > 2 and not stem.isdigit()}
        if not (is_other or is_front) and 0 < len(stems) <= _MOST_WORDS:
            yield Subject(clip(label, 80), url, stems, is_from_address)
