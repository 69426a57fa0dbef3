"""The next page of a listing."""

from collections.abc import Iterator
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import urlsplit

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages.pagers import ARROWS, is_next, pager_links
from sabiya_crawl.reading.addresses import (
    LANGUAGE_PARAMETERS,
    OFFSET_PARAMETERS,
    PAGE_IN_PATH,
    PAGE_PARAMETER,
    locale_of,
    path_of,
    split,
)
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import DIGIT
from sabiya_crawl.reading.tracking import is_tracking
from sabiya_crawl.reading.urls import bare_host

_NO_PAGE_COUNTER = lazy_pattern(r"view|month|year|col|grid|limit|per_?page|sort|qty|id$")
_CURSOR = lazy_pattern(r"after|cursor|next|token|page_info|from")
_FILTER = lazy_pattern(
    r"filter.*|pf_.*|q|s|search.*|.*price.*|colou?r|size|brand|vendor|tag|rating.*|.*stock.*|cat"
)
_OTHER_COUNTER = lazy_pattern(r"(?<!p)review|comment|cpage|slide")
_LANGUAGE = frozenset({*LANGUAGE_PARAMETERS, "currency"})
_NEXT_ATTRIBUTES = (
    "data-next-url",
    "data-next-page-url",
    "data-next-page",
    "data-next",
    "next-page",
    "data-url",
    "data-href",
    "hx-get",
    "value",
    "onclick",
)
_HOLDS_NEXT = ",".join(f"[{name}*='?'],[{name}*='/page']" for name in _NEXT_ATTRIBUTES) + ",turbo-frame"
SCRIPTED_ADDRESS = lazy_pattern(r"""location(?:\.\w+)? ?[=(] ?['"]([^'"]+)""")


class _Label(Enum):
    NEXT = auto()
    STEP = auto()  # A number, or an arrow that may lead to the last page.
    OTHER = auto()


class Position(NamedTuple):
    number: int = 1
    offset: int = 0


FIRST = Position()


class Place(NamedTuple):
    """A listing's address, with the position in it set apart."""

    host: str
    path: str
    parameters: frozenset[str]
    position: Position

    @property
    def stem(self) -> str:
        return self.path.partition(".")[0]


@once_per_page
def next_page(page: Page) -> str | None:
    """The page after this one in the same listing, with the same order, filters and language."""
    own_url = page.absolute(page.url)
    if not own_url:
        return None
    own, locale = place_of(own_url), locale_of(own_url)
    paged = [
        url
        for url, is_named in pager_links(page, own.position.number)
        if _may_follow(url, own, locale) and (is_named or _only_counts_on(url, own))
    ]
    if paged:
        # Where a page has several pagers, its own keeps its path.
        return min(paged, key=lambda url: place_of(url).path != own.path)
    found = [
        (rank, url)
        for url, label in _links(page, own)
        if locale_of(url) == locale and (rank := _rank(url, label, own))
    ]
    if found:
        return min(found, key=itemgetter(0))[1]
    # The head may name the next page under the listing's canonical address.
    stated = (url for url in page.head_links("next") if _may_follow(url, own, locale))
    return next((url for url in stated if place_of(url).position > own.position), None)


def _only_counts_on(url: str, own: Place) -> bool:
    """Whether the address is the listing's own, but for a counter or a cursor that has moved on."""
    place = place_of(url)
    new, old = (min(a.parameters - b.parameters, default="") for a, b in ((place, own), (own, place)))
    name, _, value = new.partition("=")
    if place.path != own.path or len(place.parameters - own.parameters) > 1 or _NO_PAGE_COUNTER.search(name):
        return False
    if value.isdecimal():
        return (len(new), new) > (len(old), old) and (name == "s" or not _FILTER.fullmatch(name))
    return not new or bool(_CURSOR.search(name))


def _may_follow(url: str, own: Place, locale: str) -> bool:
    """Whether nothing in the address belies a page that calls it the next one."""
    place = place_of(url)
    added = {pair.partition("=")[0] for pair in place.parameters - own.parameters}
    had = {pair.partition("=")[0] for pair in own.parameters}
    if place.host != own.host or locale_of(url) != locale:
        return False
    if added & had & _LANGUAGE or any(map(_OTHER_COUNTER.search, added)) or addresses.is_action_url(url):
        return False
    if place.position < own.position or not any(map(str.isdecimal, "".join(split(url)))):
        return False
    return (
        place.path.startswith(own.stem) or place.position != own.position or not addresses.is_product_url(url)
    )


def _rank(url: str, label: _Label, own: Place) -> tuple[int, int] | None:
    """How unsure a link is and how far on it leads. None if it is no later page."""
    place = place_of(url)
    if place == own or place.host != own.host:
        return None
    same_path = place.path == own.path
    changed = {pair.partition("=")[0] for pair in place.parameters ^ own.parameters}
    if changed & _LANGUAGE or any(map(_OTHER_COUNTER.search, changed)):
        return None
    here, there = own.position, place.position
    follows = same_path and (
        there.number == here.number + 1 or (there.number == here.number and there.offset > here.offset)
    )
    if follows and not changed:
        return 0, there.offset
    if label is _Label.NEXT and there == here and _only_counts_on(url, own):
        return 1, 0
    if label is _Label.OTHER or any(map(_FILTER.fullmatch, changed)):
        return None
    is_elsewhere = not (same_path or addresses.is_product_url(url) or addresses.sells_nothing(url))
    # Some pagers spell out the default order.
    return (1, there.offset) if follows or (is_elsewhere and _is_numbered_sibling(own, place)) else None


def first_page(url: str) -> str:
    """The address of a listing's first page, given any page's."""
    position = place_of(url).position
    if position.number <= 1 and not position.offset:
        return url
    parts = urlsplit(url)
    folder = parts.path.rstrip("/")
    path = PAGE_IN_PATH.sub("", folder) + parts.path[len(folder) :]
    pairs = [pair for pair in parts.query.split("&") if place_of(f"?{pair}").position == FIRST]
    # WordPress's /?p=7 is a post.
    if not path.strip("/") and parts.query.startswith("p="):
        return url
    return parts._replace(path=path or "/", query="&".join(pairs)).geturl()


def is_filtered(url: str) -> bool:
    """Whether the address narrows a listing by a search or a filter."""
    pairs = (pair.partition("=") for pair in split(url)[1].split("&"))
    return any(value and _FILTER.fullmatch(name) for name, _, value in pairs)


def _links(page: Page, own: Place) -> Iterator[tuple[str, _Label]]:
    """Addresses that may be a page of the listing, and how each is labelled."""
    yield from ((url, _Label.NEXT) for url in page.head_links("next"))
    # How the path of each of the listing's pages starts, however they are numbered.
    start, _ = _name_and_number(own.stem.removesuffix("/index"))
    for link in page.outline.links:
        href = link.get("href")
        if "add-to-cart=" in href or not ("?" in href or DIGIT.search(href[-12:])):
            continue
        if (url := page.absolute(href)) and PAGE_IN_PATH.sub("", path_of(url), 1).startswith(start):
            yield url, _label(link, page)
    for element in page.root.select(_HOLDS_NEXT):
        for name in (*_NEXT_ATTRIBUTES, "src"):
            value = element.attr(name) or ""
            value = quoted[1] if (quoted := SCRIPTED_ADDRESS.search(value[:2_000])) else value
            if ("?" in value or "/page" in value) and (url := page.absolute(value)):
                yield url, _Label.NEXT if "next" in name else _Label.OTHER


def _label(link: Box, page: Page) -> _Label:
    text = page.outline.text_of(link, 2)
    if is_next(link, page):
        return _Label.NEXT
    return _Label.STEP if text in ARROWS or text.isdecimal() else _Label.OTHER


def _is_numbered_sibling(own: Place, other: Place) -> bool:
    """Whether `other` is /shop/2 or shop-2.html to this page's /shop or shop.html."""
    own_stem = own.stem.removesuffix("/index")
    if other.position.number == own.position.number + 1 and other.stem == own_stem:
        return True
    (name, number), (other_name, other_number) = _name_and_number(own.stem), _name_and_number(other.stem)
    if other_name.removesuffix("/index").removesuffix("/p") == own_stem:
        return other_number == 2
    return name == other_name and other_number == number + 1


def _name_and_number(stem: str) -> tuple[str, int]:
    name = stem.rstrip("0123456789")
    return name.rstrip("/_-"), int(stem[len(name) :][:9] or 1)


def place_of(url: str) -> Place:
    path, query = split(url)
    number, offset, parameters = 1, 0, set()
    if found := PAGE_IN_PATH.search(path):
        number, path = int(found[1]), path[: found.start()] + path[found.end() :]
    for pair in filter(None, query.split("&")):
        name, _, value = pair.partition("=")
        numeric = value.isdecimal() and len(value) < 16
        if numeric and (name == "p" or PAGE_PARAMETER.fullmatch(name)):
            number = int(value)
        elif numeric and name in OFFSET_PARAMETERS:
            offset = int(value)
        elif name in _LANGUAGE or not (is_tracking(pair) or name.startswith("_")):
            parameters.add(pair)
    return Place(bare_host(url), path, frozenset(parameters), Position(number, offset))
