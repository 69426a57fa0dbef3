"""The listing that a Salla theme's `<salla-products-list>` loads from Salla's own host."""

import re
from typing import Any

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages.fields import make_product
from sabiya_crawl.products.platforms.model import (
    JsonApi,
    JsonListing,
    JsonPage,
    each_at,
    json_page,
    value_at,
)
from sabiya_crawl.reading.addresses import locale_of, path_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import Node, first_text, listed
from sabiya_crawl.reading.translations import language_code
from sabiya_crawl.reading.urls import web_url

_USUAL_API = "https://api.salla.dev/store/v1"
_STORE_ID = re.compile(r'"store":\s*\{\s*"id":\s*"?([0-9]{1,20})')
# The theme prefers the address that the page's settings name.
_NAMED_API = re.compile(r'"api":\s*"(https?:[^"]{1,200}store\\?/v1)[\\/]*"')
_NUMBERED_PAGE = re.compile(r"/(c|brand-|tag-)([0-9]+)$")
_SOURCE_ID = re.compile(r'\[?"?([0-9]+)"?\]?')
# The API's name for a listing, by the end of its page's address or by its element's `source`.
_SOURCES = {
    **dict.fromkeys(("c", "product.index", "categories"), "categories"),
    **dict.fromkeys(("brand-", "brands.single", "brands"), "brands"),
    **dict.fromkeys(("tag-", "product.index.tag", "tags"), "tags"),
}
_UNNUMBERED_PAGES = {"latest-products": "latest", "offers": "offers"}


def _listing(page: Page, source: str = "latest") -> JsonListing | None:
    if not (store := _STORE_ID.search(page.html)):
        return None
    api = named[1].replace("\\/", "/") if (named := _NAMED_API.search(page.html)) else _USUAL_API
    start = f"{api}/products?source={source}&includes[]=images&includes[]=options"
    language = language_code(page.lang) or locale_of(page.url)[1:] or "ar"
    headers = {"Store-Identifier": store[1], "Accept-Language": language}
    return JsonListing(lambda size, number: f"{start}&per_page={size}", headers, shop=page.url)


def _category(page: Page) -> JsonListing | None:
    path = path_of(page.url)
    if source := _UNNUMBERED_PAGES.get(path.rpartition("/")[2]):
        return _listing(page, source)
    if found := _NUMBERED_PAGE.search(path):
        return _listing(page, f"{_SOURCES[found[1]]}&source_value[]={found[2]}")
    for element in page.root.select("salla-products-list"):
        source = _SOURCES.get(element.attr("source") or "")
        if source and (found := _SOURCE_ID.fullmatch(element.attr("source-value") or "")):
            return _listing(page, f"{source}&source_value[]={found[1]}")
    return None


def _read(data: Any, url: str) -> JsonPage | None:
    following = first_text(value_at(data, "cursor", "next"))
    # An address that cannot be used must not pass for the end of the list.
    next_url = following and (web_url(following, web_url(url)) or url)
    return json_page(value_at(data, "data"), lambda entry: _product(entry, url), next_url=next_url)


def _product(entry: Node, url: str) -> Product | None:
    pictures = [image for image in listed(entry.get("images")) if value_at(image, "type") in ("image", None)]
    is_out = entry.get("is_out_of_stock")
    return make_product(
        entry.get("name"),
        url,
        url=entry.get("url"),
        image=first_text(entry.get("image"), "url"),
        images=each_at(pictures, "url"),
        categories=each_at([entry.get("category"), *listed(entry.get("categories"))], "name"),
        description=entry.get("description"),
        options=[
            (value_at(option, "name"), each_at(value_at(option, "details"), "name"))
            for option in listed(entry.get("options"))
        ],
        sku=entry.get("sku"),
        in_stock=not is_out if isinstance(is_out, bool) else entry.get("is_available"),
    )


SALLA = JsonApi(name="salla", sizes=(32,), whole_shop=_listing, category=_category, read=_read)
