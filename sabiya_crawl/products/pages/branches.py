"""Links that may lead to a listing's subcategories, where their addresses do not show it."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.addresses import form_of
from sabiya_crawl.products.pages.cards import boxes_in_cards
from sabiya_crawl.products.pages.categories import is_filter, is_subcategory
from sabiya_crawl.products.pages.dropdowns import option_links
from sabiya_crawl.products.pages.entrances import see_all_links
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.paging import FIRST, place_of
from sabiya_crawl.products.pages.phrases import BUY, EVERYTHING, is_stock_phrase, wording
from sabiya_crawl.products.pages.site_menu import card_keys, leads_among
from sabiya_crawl.reading.addresses import slug_of, without_ending
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.regions import Region

_SIDEBAR = "aside,.sidebar,#sidebar,main nav,.subnav,.sub-nav"
_TRAIL = "[class*=crumb i],[id*=crumb i],[aria-label*=crumb i],[itemtype*=Breadcrumb]"
_STEP = lazy_pattern(r"\S ?[›»>] ?\S|^\W*(?:[Bb]ack to|[Rr]eturn to|(?:ال)?(?:عودة|رجوع))")
_LOWER_LEVEL = lazy_pattern(r"(?<![a-z])(?:sub|child|indent)|(?:level|depth)-?[2-9]")
_PICKS = lazy_folded_pattern(
    r"best ?sell|top (?:sell|rated)|also (?:like|bought)|\b(?:posts|articles|blog|journal)\b|recently viewed"
    r"|(?:new|latest|popular|featured|related|similar) (?:products|items)|الأكثر مبيع|مقالات|أحدث المنتجات"
)
# A category's name has so many words, and its tile so many lines. Breadcrumbs have so many.
_LONGEST_NAME, _LONGEST_TILE, _LONGEST_TRAIL = 5, 4, 20
_LONGEST_COUNT, _LONGEST_HEADING = 12, 80  # Characters.


class Kind(Enum):
    NESTED = auto()  # In a menu, under the page's own name.
    OFFERED = auto()  # Tiles, or a list that does not name the page.
    BESIDE = auto()  # A list that does, and so holds its neighbours.


class Branch(NamedTuple):
    """One list of links on the page at `parent`."""

    parent: str
    kind: Kind
    urls: tuple[str, ...]


@once_per_page
def branches_of(page: Page) -> list[Branch]:
    own = page.absolute(page.url) or ""
    entries = {x.box for x in page.links if x.url and addresses.is_same_listing(x.url, own)}
    # An entry of a list holds its own link first.
    items = {x for link in entries for x in link.around(3) if x.tag == "li" and x.start == link.start}
    nested = [link for link in page.links if items and not items.isdisjoint(link.box.around(8))]
    lists = [(Kind.NESTED, nested)]
    for holder, links in _side_lists(page).items():
        if _lists_products(holder, links, page):
            continue
        is_among = any(x.box in entries and not EVERYTHING.search(wording(x.label[:80])) for x in links)
        if is_among or _names_page(holder, links, page):
            lists += (Kind.NESTED, _indented_after(entries, links)), (Kind.BESIDE, links)
        else:
            is_own = wording(page.heading) in _headings_of(holder, page)
            lists.append((Kind.NESTED if is_own else Kind.OFFERED, links))
    more = [Branch(own, Kind.OFFERED, (url,)) for url in see_all_links(page) if _is_other_listing(url, page)]
    return more + [Branch(own, kind, urls) for kind, links in lists if (urls := _listings_among(links, page))]


def lies_under(page: Page, branch: Branch) -> bool | None:
    """Whether a page that a branch led to is a subcategory of its parent. None where nothing shows it."""
    steps = [x.url for x in _trail(page) if x.url and not addresses.is_same_listing(x.url, page.url)]
    if above := [url for url in steps if not addresses.is_whole_shop_url(url)]:
        return any(addresses.is_same_listing(url, branch.parent) for url in above)
    if branch.kind is Kind.NESTED or is_subcategory(page.url, branch.parent):
        return True
    # A list that this page has too may be the whole site's.
    listed = (link.url for links in _side_lists(page).values() for link in links)
    if {*branch.urls, branch.parent}.isdisjoint(listed):
        return True
    return False if steps else None


@once_per_page
def _side_lists(page: Page) -> dict[Box, list[Link]]:
    """The links that stand by themselves in the content or a sidebar, by the list that holds them."""
    layout, trail, lists = layout_of(page), set(_trail(page)), defaultdict(list)
    sidebars = {box for box in page.outline.select(_SIDEBAR) if not any(map(box.holds, layout.titles[:9]))}
    title = next((box for box in layout.titles if page.regions[box.index] is Region.CONTENT), None)
    links, linked = [*page.links, *option_links(page)], cache(page.outline.linked)
    for number, link in enumerate(links):
        box, region = link.box, page.regions[link.box.index]
        if not link.url or region > Region.MENU or box in boxes_in_cards(page) or link in trail:
            continue
        # Above the title, a menu is the site's own.
        is_above = not (title and title.index < box.index)
        if region is Region.MENU and is_above and sidebars.isdisjoint(box.around(8)):
            continue
        lines = page.outline.blocks[box.first : box.last][:1]
        in_sentence = any(len(x.text) > linked(x) * 2 + _LONGEST_COUNT for x in lines)
        if not (in_sentence or layout.within[box.index] & r.RELATED):
            others = [x.box for x in links[max(number - 3, 0) : number + 4] if x.url != link.url]
            lists[_list_of(box, others)].append(link)
    return lists


def _list_of(link: Box, others: list[Box]) -> Box:
    """Its outermost list, or else the nearest box that it shares with one of the `others` links."""
    near = link.around(8)
    lists = [box for box in near if box.tag in ("ul", "ol", "select")]
    shared = (box for box in near if any(map(box.holds, others)))
    return lists[-1] if lists else next(shared, near[:2][-1])


def _headings_of(holder: Box, page: Page) -> list[str]:
    """The lines at a list's start that are neither links nor the page's title."""
    lines = page.outline.blocks[max(holder.first - 1, 0) : holder.first + 1]
    short = (line for line in lines if len(line.text) < _LONGEST_HEADING and line.box.tag != "h1")
    return [wording(line.text) for line in short if not page.outline.linked(line)]


def _indented_after(entries: set[Box], links: list[Link]) -> list[Link]:
    """A flat list may set an entry's subcategories off by a dash or a class."""

    def depth(link: Link) -> int:
        dashes = len(link.label) - len(link.label.lstrip("-–—•· "))
        return dashes + any(_LOWER_LEVEL.search(box.names) for box in link.box.around(1))

    own, *later = [*dropwhile(lambda link: link.box not in entries, links)] or links[-1:]
    return list(takewhile(lambda link: depth(link) > depth(own), later))


def _names_page(holder: Box, links: list[Link], page: Page) -> bool:
    """A list may show the open page's name with no link."""
    lines = page.outline.blocks[holder.first : holder.last][: len(links) + 1]
    names = [x.text for x in lines if x.box.tag == "li"]
    return wording(page.heading) in (wording(name[:80]) for name in (*names, *(x.label for x in links)))


def _lists_products(holder: Box, links: list[Link], page: Page) -> bool:
    """A sidebar's best sellers may have neither prices nor addresses that show what they are."""
    is_headed = any(map(_PICKS.search, _headings_of(holder, page)))
    urls = (x.url for x in links if x.url and not addresses.has_category_form(x.url))
    return is_headed or not card_keys(page).isdisjoint(map(addresses.address_key, urls))


def _listings_among(links: list[Link], page: Page) -> tuple[str, ...]:
    named = [link for link in links if link.url and _is_like_a_category(link, link.url, page)]
    # A link by itself is more often a banner for one product, or an errand.
    if len({link.url for link in named}) == 1:
        named = [link for link in named if _is_lone_category(link)]
    urls = dict.fromkeys(map(addresses.listing_url, leads_among(named, page) if named else ()))
    others = [url for url in urls if _is_other_listing(url, page)]
    # Where categories' addresses show which lies under which, they have said it all.
    below = [x for x in others if addresses.has_category_form(page.url) and is_subcategory(x, page.url)]
    return tuple(below or others)


def _is_other_listing(url: str, page: Page) -> bool:
    return not (addresses.is_same_listing(url, page.url) or addresses.is_whole_shop_url(url))


def _is_like_a_category(link: Link, url: str, page: Page) -> bool:
    """Whether a link has a short name, no price, and an address that goes with the page's own."""
    layout, words = layout_of(page), wording(link.label[:80])
    if not 0 < len(words.split()) <= _LONGEST_NAME or is_stock_phrase(words) or BUY.fullmatch(words):
        return False
    near = [box for box in link.box.around(2) if layout.size(box) <= _LONGEST_TILE]
    is_view = place_of(url).position != FIRST or is_filter(url) or "nofollow" in link.box.get("rel")
    if is_view or any(map(layout.amounts.inside, near)):
        return False
    if addresses.has_category_form(url) or is_subcategory(url, page.url):
        return True
    is_tile, is_alike = any(map(layout.images.inside, near)), form_of(url) in ("", form_of(page.url))
    if addresses.is_whole_shop_url(page.url):
        return is_alike or is_tile
    return is_alike and (is_tile or not addresses.has_category_form(page.url))


def _is_lone_category(link: Link) -> bool:
    """Whether its address spells its name, which is shorter than most products'."""
    words = wording(link.label[:80])
    is_named = len(words.split()) <= 2 and words == wording(without_ending(slug_of(link.url or "")))
    return is_named or addresses.is_category_url(link.url or "")


def _trail(page: Page) -> Iterator[Link]:
    """The page's breadcrumbs."""
    named = {box for box in page.outline.select(_TRAIL) if box.last - box.first < _LONGEST_TRAIL}
    for link in page.links:
        lines = page.outline.blocks[link.box.first : link.box.last][:1]
        if (named and not named.isdisjoint(link.box.around(4))) or any(
            _STEP.search(x.text[:200]) for x in lines
        ):
            yield link
