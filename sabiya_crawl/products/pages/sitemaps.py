"""Products from sitemaps."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote, urlsplit

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages.fields import make_product
from sabiya_crawl.products.pages.pictures import at_useful_size
from sabiya_crawl.products.pages.signs import site_folder
from sabiya_crawl.reading.addresses import locale_of, slug_of, split, without_ending
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.platforms import platform_of
from sabiya_crawl.reading.scope import home_path
from sabiya_crawl.reading.sitemaps import Sitemap
from sabiya_crawl.reading.urls import is_file, origin_of

_PRODUCTS = lazy_pattern(r"produ[ck]t|منتج")
_OTHER_THINGS = lazy_pattern(
    r"(?<![a-z])(?:cat|categor(?:y|ies)|collections?|tags?|brands?|pa|attributes?|taxonomies|shipping|blogs?|posts?(?!-product)"
    r"|pages?(?!=)|news|articles?|authors?|users?|videos?|attachments?|events?|agentic)(?![a-z])"
)
_NUMBER_SEGMENT = lazy_pattern(r"p?\d+")


def usual_sitemap(page: Page) -> str:
    """Where this page's shop keeps its sitemap when robots.txt does not say."""
    name = "xmlsitemap.php" if platform_of(page) == "bigcommerce" else "sitemap.xml"
    return f"{origin_of(page.url)}{home_path(page.url) or site_folder(page)}/{name}"


def product_sitemaps(sitemap: Sitemap, url: str, locale: str = "") -> list[str]:
    """The children of a sitemap index that may list products. Empty for anything but an index."""
    children = (
        [link for link in dict.fromkeys(sitemap.urls) if link != url] if sitemap.kind == "index" else []
    )
    possible = [child for child in children if not _OTHER_THINGS.search(_file_name(child))]
    chosen = [child for child in possible if _PRODUCTS.search(_file_name(child))] or possible
    # Shopify lists every sitemap again for each language.
    for wanted in (locale, locale_of(url)):
        if own := [child for child in chosen if locale_of(child) == wanted]:
            return own
    return chosen


def sitemap_products(sitemap: Sitemap, url: str, locale: str = "") -> Iterator[Product | str]:
    """The products of a sitemap, those under `locale` first, and each address that only may be a product's.

    In a sitemap that is not named for products, only known forms of address count.
    """
    name = _file_name(url)
    only_products = _PRODUCTS.search(name) and not _OTHER_THINGS.search(name)
    entries = [(link, entry) for entry in sitemap.entries() if (link := entry.url)]
    for address, entry in sorted(entries, key=lambda pair: locale_of(pair[0]) != locale):
        if sitemap.kind == "index" or not addresses.may_be_product(address):
            continue
        if not (only_products or addresses.is_product_url(address)):
            yield address
            continue
        images = [at_useful_size(image.url) for image in entry.images]
        title = entry.images[0].title if images and not is_file(entry.images[0].title) else ""
        if product := make_product(title, url, url=address, images=images) or product_at(address, images):
            yield product


def product_at(url: str, images: Iterable[str] = ()) -> Product | None:
    """A product of which only the address is known."""
    return make_product(_slug_words(url), url, url=url, images=images, name_source="address")


def _file_name(url: str) -> str:
    return f"{slug_of(url)}?{split(url)[1]}"


def _slug_words(url: str) -> str:
    segments = [unquote(part) for part in without_ending(urlsplit(url).path).split("/") if part]
    if (
        len(segments) > 1
        and _NUMBER_SEGMENT.fullmatch(segments[-1])
        and segments[-2] not in ("product", "products", "p")
    ):
        segments.pop()
    words = " ".join(re.split("[-_+]", "".join(segments[-1:]))).strip()
    return words[:1].upper() + words[1:]
