"""Links from a listing to its categories."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import cards_of
from sabiya_crawl.products.pages.dropdowns import option_links
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.site_menu import card_keys, inner_links
from sabiya_crawl.reading.addresses import split
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.platforms import platform_of

_CATEGORY_LIST = lazy_pattern(r"categor|collection-list|refine|navpages|nav-sections|top-menu", re.IGNORECASE)
_SUBCATEGORY_LIST = lazy_pattern(r"sub[-_]?(?:categor|collection|cats)|refine[-_]?categor", re.IGNORECASE)
_BRAND = lazy_pattern("/brands?/")
_BRAND_OR_TAG = lazy_pattern(r"[/_-](?:brand|tag)s?[/-]")
_NUMBERED_CATEGORY = lazy_pattern(r"/\d+-[^/.]+")  # PrestaShop
_CATEGORY_TRAIL = lazy_pattern(r"(?:^|&)c?path=([\d_]+)")  # OpenCart, osCommerce


class CategoryLink(NamedTuple):
    url: str
    is_subcategory: bool  # Of the page that links to it.


@once_per_page
def category_links(page: Page) -> list[CategoryLink]:
    """The categories that the page links to, without sorting, filters or page numbers."""
    own = page.absolute(page.url) or ""
    layout = layout_of(page)
    cards = [card for card in cards_of(page) if card.url]
    products = card_keys(page)
    in_cards = {box for card in cards for box in card.boxes}
    pictured = [box for box in page.outline.links if layout.images.inside(box)]
    tiles = {box for box in pictured if not layout.within[box.index] & r.OFF_TOPIC} - in_cards
    is_home = not addresses.listing_path(own).removeprefix("/index.html")
    # /shop/name is a category in some shops and a product in others.
    shelves = not any(card.url and addresses.is_category_url(card.url) for card in cards)

    certain: dict[tuple[str, str], CategoryLink] = {}
    likely: dict[tuple[str, str], CategoryLink] = {}
    for link, url in _listing_links(page, own, products):
        names = " ".join(box.names for box in link.around(4))
        # A picture that is a link may be a product, unless the page shows that it has none.
        tile = link in tiles and not products and len(tiles) > 1
        path = addresses.listing_path(url)
        if addresses.has_category_form(url) or (
            _NUMBERED_CATEGORY.fullmatch(path) and platform_of(page) == "prestashop"
        ):
            found = certain
        elif link in in_cards or (link in tiles and not tile and "categor" not in names):
            continue
        elif (
            _CATEGORY_LIST.search(names)
            or (shelves and addresses.is_category_url(url))
            or (tile and not is_home and not addresses.has_category_form(own))
        ):
            found = likely
        else:
            continue
        below = tile or is_subcategory(url, own) or bool(_SUBCATEGORY_LIST.search(names))
        if below or split(url) not in found:
            found[split(url)] = CategoryLink(url, below)
    # A shop has one form of category address. Where it is a known one, the rest are other pages.
    settled = sum(not _BRAND.search(path) for path, _ in certain) > 1
    return list((certain if settled else {**likely, **certain}).values())


def _listing_links(page: Page, own: str, products: set[str]) -> Iterator[tuple[Box, str]]:
    """The links that may lead to another listing of this shop, in this language."""
    for link, href in inner_links(page.links + option_links(page), own):
        url = addresses.listing_url(href)
        if (
            addresses.sells_nothing(href)
            or addresses.is_whole_shop_url(url)
            or addresses.is_same_listing(url, own)
        ):
            continue
        if not _is_tag_filter(addresses.listing_path(url)) and addresses.address_key(href) not in products:
            yield link.box, url


def is_subcategory(url: str, of: str) -> bool:
    """Whether the addresses alone show that one category lies within another."""
    (path, query), (parent, parent_query) = split(url), split(of)
    if trail := _CATEGORY_TRAIL.search(parent_query):
        deeper = _CATEGORY_TRAIL.search(query)
        return bool(deeper and deeper[1].startswith(f"{trail[1]}_"))
    if addresses.is_whole_shop_url(of):
        return not addresses.is_whole_shop_url(url)
    if path == parent and addresses.has_category_form(url) and not addresses.has_category_form(of):
        return True
    return addresses.listing_path(url).startswith(addresses.listing_path(of).removesuffix(".html") + "/")


def is_filter(url: str) -> bool:
    """Whether the address is a brand's or a tag's, which cut across categories."""
    path = addresses.listing_path(url)
    return _is_tag_filter(path) or bool(_BRAND_OR_TAG.search(path))


def _is_tag_filter(path: str) -> bool:
    return path.startswith("/collections/") and (path.count("/") > 2 or path.endswith(("/vendors", "/types")))
