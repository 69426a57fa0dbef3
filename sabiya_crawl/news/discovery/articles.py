"""The articles that a section page links to."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from sabiya_crawl.items import Entry
from sabiya_crawl.news.discovery import shapes
from sabiya_crawl.news.discovery.wording import is_headline, word_count
from sabiya_crawl.news.discovery.words import SECTIONS
from sabiya_crawl.news.links import may_be_article, plain_address
from sabiya_crawl.reading.dates import read_moment
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.outline import HEADINGS, Box, Outline
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.text import spoken
from sabiya_crawl.reading.urls import bare_host

# With fewer headlines than this, a page is a bare list, and its addresses must speak for it.
_MANY_HEADLINES = 5
# So many stories with one form of address show that the form is a story's.
_FAMILY = 3
# Where this share of a page's stories has a number or a date, an address with neither needs a family.
_MOSTLY_NUMBERED = 0.6
# How many boxes up from a link its teaser may reach, and how many it may hold.
_TEASER_DEPTH, _TEASER_SIZE = 5, 80
_READ_MORE = re.compile(r"(?:read|continue|full|more|اقرا|المزيد|التفاصيل|تفاصيل)(?: \w+){0,2}")
_DATE_CLASS = re.compile(r"(?<![a-z])date|publish", re.IGNORECASE)
# 03/01/2027 has two readings.
_AMBIGUOUS_DATE = re.compile(r"\b(?:0?\d|1[0-2])/(?:0?\d|1[0-2])/\d{4}")
_SHARING = re.compile(r"[?&](?:u|url|text|share|replytocom)=")


@dataclass
class _Target:
    """An address, with all of the page's links to it."""

    url: str
    links: list[Link]
    regions: set[Region]
    # Whether the page links to something beneath it, as it does beneath a section.
    is_parent: bool

    @cached_property
    def title(self) -> str:
        """The label in a heading, else the longest. Pictures and "read more" link to the same story."""
        named = [link for link in self.links if not _READ_MORE.fullmatch(spoken(link.label))]
        best = max(named, key=lambda link: (_is_heading(link), len(link.label)), default=None)
        return best.label if best else ""

    @cached_property
    def has_headline(self) -> bool:
        return is_headline(self.title)

    @cached_property
    def family(self) -> str:
        return shapes.family_of(self.url)

    @cached_property
    def is_numbered(self) -> bool:
        return shapes.is_numbered(self.url)


def article_links(page: Page, timezone: str | None, now: float | None = None) -> list[Entry]:
    """The page's links to articles, in order. With `now`, "two hours ago" is a time too."""
    stories = _stories(page)
    times = _times(page.outline, stories, timezone, now)
    return [
        Entry(url=story.url, title=story.title or None, published_at=time)
        for story, time in zip(stories, times, strict=True)
    ]


def story_links(page: Page) -> list[Link]:
    return [link for story in _stories(page) for link in story.links]


def _stories(page: Page) -> list[_Target]:
    """Each link is judged alone first, and then beside the others that have its form of address."""
    targets = [target for target in _targets(page) if not _is_furniture(target)]
    is_bare = sum(target.has_headline for target in targets) < _MANY_HEADLINES
    likely = [_is_story(target, page.url, is_bare) for target in targets]
    found = [target for target, is_likely in zip(targets, likely, strict=True) if is_likely]
    families = Counter(target.family for target in found)
    is_numbered = not is_bare and sum(target.is_numbered for target in found) > _MOSTLY_NUMBERED * len(found)

    def is_kept(target: _Target, is_likely: bool) -> bool:
        has_family = families[target.family] >= _FAMILY
        if target.is_numbered:
            return is_likely or (has_family and not target.is_parent and shapes.names_a_story_too(target.url))
        return is_likely and (not is_numbered or (has_family and not shapes.is_in_other_list(target.url)))

    return [target for target, is_likely in zip(targets, likely, strict=True) if is_kept(target, is_likely)]


def _targets(page: Page) -> list[_Target]:
    by_address: dict[str, list[Link]] = defaultdict(list)
    for link in page.links:
        if link.url and may_be_article(link.url) and not _SHARING.search(link.url):
            by_address[_one_spelling(link.url)].append(link)
    parents = {address.rpartition("/")[0] for address in by_address}
    by_address.pop(_one_spelling(page.url), None)
    return [
        _Target(
            links[0].url or "", links, {page.regions[link.box.index] for link in links}, address in parents
        )
        for address, links in by_address.items()
    ]


def _one_spelling(url: str) -> str:
    """ASP's paths ignore case, so its templates spell one address in several ways."""
    path, mark, query = plain_address(url).partition("?")
    return (path.lower() if path.lower().endswith((".asp", ".aspx")) else path) + mark + query


def _is_heading(link: Link) -> bool:
    return bool(link.label) and link.box.parent is not None and link.box.parent.tag in HEADINGS


def _is_furniture(target: _Target) -> bool:
    return (
        target.regions <= {Region.FOOTER, Region.PAGER}
        or all(shapes.is_paging(target.url, link.label) for link in target.links)
        or shapes.is_service(target.url, target.title)
    )


def _is_story(target: _Target, own: str, is_bare: bool) -> bool:
    url, title, path = target.url, target.title, shapes.folders(target.url)
    is_one = shapes.names_one_story(url)
    # Tickers stand in the menu, and a publisher's other hosts sell things too.
    if bare_host(url) != bare_host(own) or target.regions != {Region.CONTENT}:
        return is_one and target.has_headline
    is_list = target.is_parent or shapes.is_in_other_list(url) or shapes.names_a_list(url)
    if target.has_headline:
        return is_one or (not is_list and (shapes.slug_length(url) > 2 or len(path) > 1 or "?" in url))
    if is_list or _is_section(title):
        return False
    if is_one:
        return (
            is_bare or not title or word_count(title) > 2 or shapes.slug_length(url) >= shapes.HEADLINE_SLUG
        )
    if not is_bare or not path or _is_section(path[-1]):
        return False
    return len(path) > 1 or shapes.slug_length(url) > 1 or path[-1].isdigit()


def _is_section(name: str) -> bool:
    return any(names.fullmatch(spoken(name)) for names in SECTIONS)


def _times(
    outline: Outline, stories: list[_Target], timezone: str | None, now: float | None
) -> list[str | None]:
    """Each story's time, where the largest box that holds no other story gives exactly one."""
    starts = sorted((link.box.index, number) for number, story in enumerate(stories) for link in story.links)
    times = []
    for number, story in enumerate(stories):
        found = set()
        for link in story.links[:5]:
            teaser = link.box
            for box in islice(teaser.ancestors(), _TEASER_DEPTH):
                inside = range(bisect_left(starts, (box.index,)), bisect_left(starts, (box.end,)))
                is_shared = any(starts[place][1] != number for place in inside[:_TEASER_SIZE])
                if is_shared or box.tag in ("body", "main") or teaser.tag in ("article", "li"):
                    break
                teaser = box
            found |= {read_moment(text, timezone, now) for text in _stamps(outline, teaser)} - {None}
        times.append(found.pop() if len(found) == 1 else None)
    return times


def _stamps(outline: Outline, teaser: Box) -> list[str]:
    # A box this large is a part of the page, and its date may be today's.
    if teaser.end - teaser.index >= _TEASER_SIZE:
        return []
    boxes = outline.within(teaser)
    texts = [box.get("datetime") or outline.text_of(box) for box in boxes if box.tag == "time"]
    texts = texts or [outline.text_of(box) for box in boxes if _DATE_CLASS.search(box.get("class"))]
    return [text for text in texts if len(text) < 60 and not _AMBIGUOUS_DATE.search(text)]
