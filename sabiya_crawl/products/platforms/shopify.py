"""Shopify's products.json."""

import re
from urllib.parse import urlsplit

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages.fields import make_product
from sabiya_crawl.products.platforms.model import JsonApi, JsonListing, each_at, json_page, root_of, value_at
from sabiya_crawl.reading.addresses import locale_of, path_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import Node, first_text, listed
from sabiya_crawl.reading.urls import web_url

_COLLECTION = re.compile(r"(?:/[a-z]{2}(?:-[a-z]{2})?)?/collections/(?!vendors$|types$)[^/]+")


def _listing(folder: str) -> JsonListing:
    return JsonListing(lambda size, number: f"{folder}/products.json?limit={size}&page={number}")


def _category(page: Page) -> JsonListing | None:
    # A further segment is a tag, which the JSON cannot filter by.
    if not _COLLECTION.fullmatch(path_of(page.url)):
        return None
    return _listing(root_of(page) + urlsplit(web_url(page.url) or "").path.rstrip("/"))


def _product(entry: Node, url: str) -> Product | None:
    handle, variants = first_text(entry.get("handle")), entry.get("variants")
    available = [flag for flag in each_at(variants, "available") if isinstance(flag, bool)]
    return make_product(
        entry.get("title") or entry.get("name"),
        url,
        url=f"{locale_of(url)}/products/{handle}" if handle else first_text(entry.get("url")),
        images=[first_text(image, "src") for image in listed(entry.get("images") or entry.get("image"))],
        category=entry.get("product_type"),
        description=entry.get("body_html"),
        options=[
            (value_at(option, "name"), listed(value_at(option, "values")))
            for option in listed(entry.get("options"))
        ],
        sku=next(filter(None, each_at(variants, "sku")), None),
        in_stock=any(available) if available else None,
    )


SHOPIFY = JsonApi(
    name="shopify",
    sizes=(250, 125, 25, 5, 1),
    reach=25_000,
    json_path=r"/products\.json$",
    size_parameter="limit",
    whole_shop=lambda page: _listing(root_of(page) + locale_of(page.url)),
    category=_category,
    read=lambda data, url: json_page(value_at(data, "products"), lambda entry: _product(entry, url)),
)
