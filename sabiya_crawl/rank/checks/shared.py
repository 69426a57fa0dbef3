"""What several checks need."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache

from sabiya_crawl.rank.items import SiteFile
from sabiya_crawl.rank.site.addresses import page_key, stem_of
from sabiya_crawl.rank.site.crawlers import GOOGLE, Crawler
from sabiya_crawl.rank.site.files import EMPTY_NOTE, HTML_NOTE, REDIRECT_NOTE
from sabiya_crawl.rank.site.listing import blocked_for
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit
from sabiya_crawl.rank.text import distinct, length, path_of, quoted, say, some
from sabiya_crawl.reading.addresses import is_paged
from sabiya_crawl.reports.text import Text, clip, readable


@lru_cache(maxsize=8_192)
def shown(url: str) -> str:
    return readable(path_of(url))


def counted(text: str) -> Text:
    return say("{} characters: {}", "عدد الأحرف {}: {}", length(text), text)


def lacking(names: Iterable[str]) -> Text:
    return say("Missing: {}", "الناقص: {}", ", ".join(names))


def leads_to(label: str, href: str) -> Text:
    return say("“{}” leads to {}", "«{}» يؤدي إلى {}", clip(label, 60), href) if label else quoted(href)


def searched(what: object) -> Text:
    return say("Pages searched: {}", "الصفحات التي بحثنا فيها: {}", what)


def answers(url: str, status: int | None) -> Text:
    return say("{} answers {}", "{} يعيد الرمز {}", readable(url), status)


def answer_of(file: SiteFile) -> Text:
    """Why a file was of no use."""
    note = file.note or ""
    if note == HTML_NOTE:
        return say("It answers with an HTML page", "يعيد صفحة HTML")
    if note == EMPTY_NOTE:
        return say("It is empty", "الملف فارغ")
    if note.startswith(REDIRECT_NOTE):
        return say("It redirects to {}", "يحوّل إلى {}", readable(note.removeprefix(REDIRECT_NOTE)))
    if file.state == "invalid":
        return say("It is not a valid sitemap: {}", "ليست خريطة سليمة: {}", note)
    return quoted(note)


def shut_out(site: Site, crawlers: Iterable[Crawler]) -> Iterator[Hit]:
    """One hit on robots.txt, if it keeps these crawlers from pages that should be found.

    What is closed to Google is reported once: as Google's being shut out, or as a blocked page.
    """
    refusals: dict[str, dict[str, str]] = {}
    for crawler in crawlers:
        rules = blocked_for(site, crawler, site.to_be_found)
        if crawler is GOOGLE:
            rules = rules if site.url in rules else {}
        else:
            rules = {url: rule for url, rule in rules.items() if rule != site.files.blocks_search(url)}
        refusals |= {crawler.name: rules} if rules else {}
    if closed := {url: rule for rules in refusals.values() for url, rule in rules.items()}:
        evidence = quoted(f"{', '.join(refusals)}: {some(closed.values())}")
        paths = () if site.url in closed else tuple(map(shown, closed))
        yield Hit(site.files.robots.url, evidence, details=paths, material=tuple(refusals))


def blocked(site: Site, urls: Iterable[str]) -> Iterator[Hit]:
    """A hit on each address that Google may not read. The cause is the rule, on whatever line it stands."""
    for url in urls:
        if rule := site.files.blocks_search(url):
            yield Hit(url, quoted(rule), cause=rule.partition(", ")[2])


def statuses(site: Site, pages: Iterable[CheckedPage]) -> dict[str, int]:
    """How these pages answered, and every address that redirected, was probed or is a mirror's."""
    known = dict.fromkeys(site.redirects, 301) | {probe.url: probe.status for probe in site.probes}
    known |= {page.url: page.facts.status for page in pages}
    known |= dict.fromkeys(site.mirrors.values(), 200)
    return {url: status for url, status in known.items() if status}


def comparable(site: Site) -> list[CheckedPage]:
    """The pages that compete in search, once each, if there are several."""
    pages = {page_key(p.url): p for p in site.originals if p.is_for_search and not is_paged(p.url)}
    return list(pages.values()) if len(pages) > 1 else []


def duplicates(site: Site, value: Callable[[CheckedPage], Hashable], of_copies: bool = True) -> Iterator[Hit]:
    """Pages that are outright copies share everything, so not every check need say it `of_copies`."""
    groups: dict[Hashable, list[CheckedPage]] = defaultdict(list)
    for page in comparable(site):
        if found := value(page):
            groups[found].append(page)
    for found, pages in groups.items():
        urls = [page.url for page in pages]
        if not of_copies and pages[0].sketch and len({(p.digest, p.facts.title) for p in pages}) == 1:
            continue
        # Translations that name each other may share a brand name as their title.
        if len(urls) > 1 and not all(map(pages[0].has_translation, urls)):
            same_text = say("Same text as {}", "النص نفسه في {}", shown(urls[0]))
            evidence = quoted(found) if isinstance(found, str) else same_text
            yield from (Hit(url, evidence, cause=str(found), material=(urls[0],)) for url in urls)


def respelling(site: Site, url: str) -> str | None:
    """The one cause of all the redirects that only change https, www, a closing slash or `.html`."""
    ends = {stem_of(end) for end in (url, site.way(url)[-1])}
    return "respelling" if url in site.redirects and len(ends) == 1 else None


def unasked(site: Site, urls: Iterable[str | None]) -> list[str]:
    return distinct(url for url in urls if url and not site.was_asked(url))


def unfit(site: Site, url: str) -> Text | None:
    """Why a search engine would not list this address, as far as it was read."""
    url = site.as_read(url)
    if url in site.redirects:
        return say("{} redirects to {}", "{} يحوّل إلى {}", readable(url), readable(site.way(url)[-1]))
    page = site.pages.get(url)
    if page and page.is_failing:
        return answers(url, page.facts.status)
    if page and page.facts.noindex:
        return say("{} is marked noindex", "{} موسوم بـ noindex", readable(url))
    if page and not page.is_canonical:
        other = readable(page.facts.canonical or "")
        return say("{} names {} as its canonical", "{} يحدد {} رابطًا أساسيًا له", readable(url), other)
    return None
