"""Turn a page into the little that is kept of it, running the page checks on the way."""

import re
import sys
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from itertools import chain, islice

from turbohtml import Element

from sabiya_crawl.business.profile import extract_profile
from sabiya_crawl.business.profile.homepage import homepage_of
from sabiya_crawl.business.profile.maps import is_map_link
from sabiya_crawl.rank.checks import CHECKS
from sabiya_crawl.rank.items import PageFacts
from sabiya_crawl.rank.site.addresses import SiteScope, is_contact
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.labels import names_a_destination
from sabiya_crawl.rank.site.likeness import sketch
from sabiya_crawl.rank.site.page import Business, CheckedPage, Hit, LabelledLink, Preview
from sabiya_crawl.rank.text import distinct
from sabiya_crawl.reading.forwards import frames_of
from sabiya_crawl.reading.kinds import is_shell
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.text import fold
from sabiya_crawl.reading.translations import is_language_chooser, switched_to
from sabiya_crawl.reports.text import clip

_FORM = "form :is(textarea, input[type=tel i]), iframe[src*=form], .wpcf7, [href*=email-protection]"
_ARABIC_IN_ATTRIBUTES = "[data-ar], [data-lang-ar], [data-text-ar]"
_SWITCH = (
    "button, option, [onclick*=lang i], [data-lang], [data-language], a[href^='#'], a[href^='javascript:']"
)
_LONGEST_LANGUAGE_NAME = 16
_PAGE_CHECKS = [(check, check.page_test) for check in CHECKS.values() if check.page_test]
# Many checks apply to the same pages, and each such question is asked once.
_QUESTIONS = {check.applies for check, _ in _PAGE_CHECKS}
# In characters: the shortest line that is a paragraph.
_PARAGRAPH = 70
_MOST_LINES = 200
_NOTICE = re.compile(
    r"uses? cookies|javascript|browser|©|rights reserved|lorem ipsum|تعريف الارتباط|متصفح|الحقوق"
)


def read_page(
    page: Page, facts: PageFacts, headers: Mapping[str, str], scope: SiteScope, is_key: bool = False
) -> CheckedPage:
    """`facts` holds what the response showed, and is filled in. A key page also gives a profile."""
    doc = Document(page, headers, scope)
    _fill_in(facts, doc)
    frames = tuple(filter(None, map(scope.own, frames_of(page))))
    text = doc.main_text.encode("utf-8", "replace")
    businesses = homepage_of(page).businesses if is_key else doc.businesses
    checked = CheckedPage(
        facts,
        links=(*frames, *doc.own_links),
        frames=frames,
        own_words=_words_in_any_script(doc.main_text),
        digest=blake2b(text, digest_size=8).digest() if text else b"",
        sketch=sketch(doc.main_text),
        business=Business(businesses) if businesses else None,
        contacts=frozenset(_ways_to_reach(doc)),
        numbers=distinct(number for _, number in doc.calls),
        template_numbers=distinct(number for link, number in doc.calls if doc.is_in_template(link.box)),
        unlinked_numbers=doc.unlinked_numbers,
        language=doc.language,
        switches=_switches(doc),
        arabic_button=None if doc.language == "ar" else _arabic_button(doc),
        assets=_assets(doc),
        anchor_links=_anchor_links(doc),
        opening=_opening(doc),
        picture=page.absolute(next(filter(_is_photo, doc.images.values()), None)),
        preview=Preview(page.meta("og:title"), page.meta("og:description"), page.meta("og:image")),
        is_error_page=bool(doc.missing_heading),
        hidden_by=doc.hidden_by,
    )
    if is_key:
        checked.entrances = frames[::-1] or (
            tuple(checked.switches.values()) if is_language_chooser(page) else ()
        )
        checked.profile, checked.headers, checked.anchors = extract_profile(page), dict(headers), doc.anchors
        checked.sections = tuple(clip(text) for _, text in doc.headings[:100])
        in_menu = ((own, link) for link, own in doc.links if page.regions[link.box.index] is Region.MENU)
        checked.menu = tuple(dict.fromkeys(LabelledLink(own, link.label) for own, link in in_menu if own))
    checked.faults = dict(_faults(checked, doc))
    return checked


def _fill_in(facts: PageFacts, doc: Document) -> None:
    facts.truncated |= doc.page.is_cut
    facts.title = clip(doc.title, 300) or None
    facts.description = clip(doc.descriptions[0], 500) if doc.descriptions else None
    facts.h1 = [clip(text, 300) for text in doc.h1[:5]]
    facts.lang = clip(doc.lang, 40) or None
    facts.words = doc.words
    facts.noindex = doc.noindex
    facts.canonical = doc.canonical
    facts.hreflang = {clip(code): url for code, _, url in doc.alternates if url}
    facts.schema_types = doc.schema_types
    facts.internal_links = len(doc.own_links)
    facts.images = len(doc.images)
    facts.needs_javascript = is_shell(doc.page) and not facts.truncated


def _opening(doc: Document) -> str:
    """The first paragraph that is about the page's subject: banners and notices stand above its heading."""
    lines = doc.main_lines
    start = next((index for index, line in enumerate(lines[:_MOST_LINES]) if line in doc.h1), 0)
    paragraphs = (line[:400] for line in lines[start:] if len(line) >= _PARAGRAPH and line not in doc.h1)
    return next((text for text in islice(paragraphs, 5) if not _NOTICE.search(text.lower())), "")


def _words_in_any_script(text: str) -> int:
    """Chinese, Japanese and Thai put no spaces between words."""
    return max(text.count(" ") + bool(text), len(text) // 12)


def _ways_to_reach(doc: Document) -> Iterator[str]:
    working = [contact.channel for _, contact in doc.contacts if not contact.fault]
    yield from working
    framed = (tag.attr("data-src") or tag.attr("src") or "" for tag in doc.tags["iframe"])
    if any(map(is_map_link, chain(doc.outside, framed))):
        yield "map"
    if any("wa.me/message/" in url or "wa.link/" in url for url in doc.outside):
        yield "chat"
    if not working and doc.root.select_one(_FORM) is not None:
        yield "form"
    if is_contact(doc.url) and doc.root.select_one("script[src], iframe[src]") is not None:
        yield "embed"


def _switches(doc: Document) -> dict[str, str]:
    # Menus repeat for phones, so each label is looked at once.
    short = {link.label: (link, own) for link, own in doc.links if len(link.label) <= _LONGEST_LANGUAGE_NAME}
    found: dict[str, str] = {}
    for link, own in short.values():
        if own and link.label.count(" ") < 2 and (code := switched_to(link)):
            found.setdefault(code, own)
    return found


def _arabic_button(doc: Document) -> str | None:
    for tag in filter(_names_arabic, doc.root.select(_SWITCH)[:200]):
        return tag.text.strip()
    return None if doc.root.select_one(_ARABIC_IN_ATTRIBUTES) is None else "data-ar"


def _names_arabic(tag: Element) -> bool:
    label = tag.text[:100].strip()
    if label.isascii():
        # An <option> named AR or Arabic is more often a state or a school subject.
        return label.lower() in ("ar", "arabic") and "lang" in tag.html[:300].lower()
    return len(label := fold(label)) <= _LONGEST_LANGUAGE_NAME and "عربي" in label


def _assets(doc: Document) -> tuple[str, ...]:
    """As written: they are spelt out only where robots.txt blocks something."""
    styles = (tag.attr("href") for tag in doc.page.link_tags.get("stylesheet", ()))
    scripts = (tag.attr("src") for tag in doc.tags["script"] if tag.attr("async") is None)
    return tuple(map(sys.intern, filter(None, chain(styles, scripts))))


def _anchor_links(doc: Document) -> tuple[LabelledLink, ...]:
    found = (
        LabelledLink(f"{own}#{link.href.partition('#')[2]}", link.label)
        for link, own in doc.links
        if own and "#" in link.href and names_a_destination(link.label)
    )
    return tuple(dict.fromkeys(found))


def _is_photo(source: str) -> bool:
    """Chat apps show no SVG, and a list of sizes is no address."""
    return ".svg" not in source and " " not in source


def _faults(checked: CheckedPage, doc: Document) -> Iterator[tuple[str, list[Hit]]]:
    """The id and the hits of each page check that fails."""
    applies = {question: question(checked) for question in _QUESTIONS}
    for check, test in _PAGE_CHECKS:
        if applies[check.applies] and (found := test(doc)):
            yield check.id, check.hits_from(found, doc.url)
