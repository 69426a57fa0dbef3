"""WooCommerce's Store API."""

import re
from typing import Any
from urllib.parse import urlencode

from w3lib.url import url_query_parameter

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages.fields import make_product
from sabiya_crawl.products.pages.signs import body_classes, site_folder, wordpress_api
from sabiya_crawl.products.platforms.model import (
    JsonApi,
    JsonListing,
    each_at,
    json_page,
    root_of,
    value_at,
)
from sabiya_crawl.reading.addresses import locale_of, path_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import Node, first_text, listed
from sabiya_crawl.reading.translations import language_code
from sabiya_crawl.reading.urls import bare_host

_FIELDS = "id,name,permalink,sku,is_in_stock,images,categories,attributes,short_description,description"
_TAXONOMIES = {"tax-product_cat": "category", "tax-product_tag": "tag"}
_TERM = re.compile(r"term-(\d+)")
_CATEGORY_PATH = re.compile(r"/product-category/(.+?)(?:/page/\d+)?$")


def _listing(page: Page, **filters: str) -> JsonListing:
    root = wordpress_api(page) or f"{root_of(page)}/wp-json/"
    start = root.rstrip("/") + "/wc/store/v1/products" + ("&" if "?" in root else "?")
    # Unless it is told otherwise, the API also lists the products that the owner hid.
    wanted = {"catalog_visibility": "catalog", "orderby": "id", "order": "asc", "_fields": _FIELDS}
    folder, declared = site_folder(page), language_code(page.lang) or ""

    def version_of(url: str) -> tuple[str, str]:
        """The host and the language that tell a site's translations apart."""
        path = path_of(url).removeprefix(folder.lower())
        prefix = declared if declared and f"{path}/".startswith(f"/{declared}/") else locale_of(path)[1:]
        return bare_host(url), url_query_parameter(url, "lang") or prefix

    own = version_of(page.url)
    # Polylang and WPML answer in the default language unless they are told. Other plugins cannot be told.
    language = own[1] or (declared if page.root.select_one("link[hreflang]") is not None else "")

    def is_own(data: Any) -> bool:
        links = (page.absolute(first_text(link)) for link in each_at(data, "permalink"))
        return not language or all(version_of(link) == own for link in links if link)

    rest = urlencode(filters | wanted | ({"lang": language} if language else {}), safe=",", errors="ignore")
    return JsonListing(lambda size, number: f"{start}per_page={size}&page={number}&{rest}", is_own=is_own)


def _category(page: Page) -> JsonListing | None:
    classes = body_classes(page)
    # WordPress writes term-SLUG and then term-ID, and a slug may be a number too.
    terms = [found[1] for name in classes if (found := _TERM.fullmatch(name))]
    for marker, parameter in _TAXONOMIES.items():
        if marker in classes and terms:
            return _listing(page, **{parameter: terms[-1]})
    found = _CATEGORY_PATH.search(path_of(page.url))
    slug = found[1].rpartition("/")[2] if found else ""
    # The API would take a slug of digits for an id.
    return _listing(page, category=slug) if slug and not slug.isdigit() else None


def _product(entry: Node, url: str) -> Product | None:
    attributes = listed(entry.get("attributes"))
    summary, story = (first_text(entry.get(name)).strip() for name in ("short_description", "description"))
    return make_product(
        entry.get("name"),
        url,
        url=entry.get("permalink"),
        images=each_at(entry.get("images"), "src"),
        categories=each_at(entry.get("categories"), "name"),
        description=story if summary in story else f"<div>{summary}</div><div>{story}</div>",
        options=[
            (value_at(attribute, "name"), each_at(value_at(attribute, "terms"), "name"))
            for attribute in attributes
            if value_at(attribute, "has_variations") is not False
        ],
        sku=entry.get("sku"),
        in_stock=entry.get("is_in_stock"),
    )


WOOCOMMERCE = JsonApi(
    name="woocommerce",
    sizes=(100, 50, 25, 5, 1),
    json_path=r"/wc/store/(?:v1/)?products/?$",
    size_parameter="per_page",
    whole_shop=_listing,
    category=_category,
    read=lambda data, url: json_page(data, lambda entry: _product(entry, url)),
)
