"""What a page's template says it is."""

from urllib.parse import urlsplit

from sabiya_crawl.products.pages.addresses import is_category_url, is_whole_shop_url
from sabiya_crawl.reading.addresses import LOCALE
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.scope import is_homepage

_PRODUCT_TEMPLATES = frozenset(
    {"single-product", "template-product", "catalog-product-view", "product-single", "page-product"}
)
_CATEGORY_TEMPLATES = frozenset(
    {"tax-product_cat", "tax-product_tag", "tax-product_brand", "catalog-category-view", "page-category"}
    | {"page-type-category", "page--category", "template-collection"}
)
_FRONT_TEMPLATES = frozenset({"home", "cms-index-index"})
_SHOP_TEMPLATES = _FRONT_TEMPLATES | {"woocommerce-shop", "post-type-archive-product"}
_API_ROOT = lazy_pattern(r"(?:/index\.php)?(?:/wp-json)?/?$")
_OPENCART_PRODUCT = lazy_pattern(r"product-product(?:-\d+)?")


@once_per_page
def body_classes(page: Page) -> list[str]:
    body = page.root.select_one("body")
    return [] if body is None else (body.attr("class") or "").split()


def has_product_template(page: Page) -> bool:
    return any(name in _PRODUCT_TEMPLATES or _OPENCART_PRODUCT.fullmatch(name) for name in body_classes(page))


@once_per_page
def is_category_page(page: Page) -> bool:
    """Whether the page is one collection or category, by its address or its template."""
    url = _within_site(page)
    if is_category_url(url):
        return not has_product_template(page)
    return not is_whole_shop_url(url) and not _CATEGORY_TEMPLATES.isdisjoint(body_classes(page))


def is_whole_shop_page(page: Page) -> bool:
    """Whether the page is a homepage or the list of everything."""
    if is_category_page(page):
        return False
    return is_whole_shop_url(_within_site(page)) or not _SHOP_TEMPLATES.isdisjoint(body_classes(page))


def is_front_page(page: Page) -> bool:
    """Whether the page is a homepage, of its host or of a site installed in a folder."""
    if is_homepage(page.url) or is_homepage(_within_site(page)):
        return True
    return is_whole_shop_page(page) and not _FRONT_TEMPLATES.isdisjoint(body_classes(page))


def wordpress_api(page: Page) -> str | None:
    """The root of the page's API, which is ?rest_route=/ on sites without pretty permalinks."""
    return next(page.head_links("https://api.w.org/"), None)


@once_per_page
def site_folder(page: Page) -> str:
    """The folder that the page's WordPress is installed in, as its API's address shows. Else empty."""
    root = urlsplit(wordpress_api(page) or "").path
    folder = LOCALE.sub("", _API_ROOT.sub("", root, count=1))
    return folder if f"{urlsplit(page.absolute(page.url) or '').path}/".startswith(f"{folder}/") else ""


def _within_site(page: Page) -> str:
    """The address that the page would have if its site were at the root."""
    if not (folder := site_folder(page)):
        return page.url
    parts = urlsplit(page.absolute(page.url) or "")
    return parts._replace(path=parts.path.removeprefix(folder)).geturl()
