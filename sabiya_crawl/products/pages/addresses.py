"""What a shop's address says about its page, and the one address that identifies a product."""

import re
from functools import lru_cache
from urllib.parse import unquote, urlsplit, urlunsplit

from sabiya_crawl.reading.addresses import LANGUAGE_PARAMETER, LOCALE, PAGE_IN_PATH, path_of, split
from sabiya_crawl.reading.social import is_social_profile
from sabiya_crawl.reading.tracking import is_tracking, without_session, without_tracking
from sabiya_crawl.reading.urls import bare_host, is_file

ListingKey = tuple[str, str, str]

SHOP_WORDS = (
    "shop|store|online-store|online-shop|shop-all|all-products|products|our-products|catalog|catalogue"
    "|collections|boutique|tienda|menu|our-menu|متجر|المتجر|منتجات|المنتجات|منتجاتنا|منيو|المنيو"
)
_PRICE_PARAMETER = re.compile("price|amount|cost|currency|discount|سعر", re.IGNORECASE)
_VARIANT_PARAMETER = re.compile(
    r"varia(?:nt|tion).*|attribute_.*|dwvar_.*|options?(?:\W.*)?|colou?r|size|lang(?:uage)?|view|from|source"
    r"|c?path|cgid|cat(?:egory)?(?:_id)?|collection|page|sort|order|limit|pos(?:ition)?|search|quick.*",
    re.IGNORECASE,
)
_NOT_A_SLUG = (
    r"(?!(?:page|all|search|compare|feed|tags?|brands?|categor(?:y|ies)|index|list)(?:\.\w+)?$|page-?\d)"
)
_NAMED_PRODUCT = re.compile(rf"/(?:products?|product-page|product-details?|منتج)/{_NOT_A_SLUG}[^/]+$")
_SALLA_PRODUCT = re.compile(r"/p\d{5,}$")
_OTHER_PRODUCT = re.compile(
    r"/(?:p|dp|itm|item)/[^/]+(?:/\d+(?:\.html)?)?$"  # Squarespace, and many custom shops
    r"|/product/(?!categor|tag/|page/)[^/]+/(?!page/)[^/]+(?:/\d+)?$"  # Square Online, nested WooCommerce
    r"|/catalog/product/view/|/products_id/\d|/prod_\d+-"
    r"|[-_]p[-_]?\d{3,}(?:\.html?)?$"  # Ecwid, osCommerce
)
_NUMBERED_PAGE = re.compile(r"/\d+-[^/]+\.html$")  # PrestaShop
_PRODUCT_QUERY = re.compile(r"(?:^|&)(?:products?_?id|id_product|product)=[^&]", re.IGNORECASE)
_PRODUCT_SCRIPT = re.compile(r"/(?:product|item)(?:[-_]?(?:details?|info|view|page))?(?:\.\w+)?$")
_CATEGORY = re.compile(
    r"/(?:collections?|categor(?:y|ies|ia|ie)|product[-_](?:category|cat|tag|brand)|cat|c|departments?|brands?"
    r"|categorie-produit|categoria-producto|produkt-kategorie|تصنيف|تصنيف-المنتج|التصنيف|قسم)/(?!page/\d)[^/]"
    r"|/c\d{5,}$|-c-?\d{2,}(?:\.html)?$|/(?:brand|tag)-\d{5,}$"
)
_CATEGORY_NAMES = "c?path|cat|cgid|collection|product_cat|id_category|categor(?:y|ies)(?:_?id)?|cat_?id"
_CATEGORY_QUERY = re.compile(rf"(?:^|&)(?:{_CATEGORY_NAMES})=(?!all\b)[^&]")
_SCRIPTS = (".php", ".asp", ".aspx", ".cfm", ".jsp", ".cgi")
_SCRIPT_ROUTES = ("route=", "controller=", "main_page=")
_LISTING_PARAMETER = re.compile(rf"{'|'.join(_SCRIPT_ROUTES)}|(?:{_CATEGORY_NAMES}|id)=", re.IGNORECASE)
_WHOLE_SHOP = re.compile(rf"(?:/(?:{SHOP_WORDS}))*(?:/all|/index|/home|/list-collections)?(?:\.\w+)?")
_UNDER_SHOP = re.compile(rf"/(?:{SHOP_WORDS})/[^/]")
_NOT_SHOPPING = re.compile(
    r"(?<!/collections)(?<!/product-category)"  # A shop may sell baskets, or feed.
    r"/(?:blogs?|news|articles?|posts?|pages|policies|author|basket|checkout|(?:my-)?account|customer"
    r"|(?:view|shopping|my)?[-_]?cart(?:-page)?|[\w-]{0,12}(?:log|sign)[-_]?in"
    r"|register|wishlist|compare|product_compare|search|contact(?:-us)?|about(?:-us)?|faqs?|wp-admin|cdn-cgi"
    r"|privacy(?:-policy)?|terms|feed)(?:[/.]|$)|\.(?:jpe?g|png|gif|webp|avif|svg|pdf|mp4|zip)$"
)
_ACTION_QUERY = re.compile(
    r"add[-_]?to[-_]?(?:cart|wishlist)|(?:^|&)(?:action=(?:add|buy|yith)|route=(?:checkout|account|information)"
    r"|route=product/(?:compare|search|manufacturer))"
)
_ACTION_PATH = re.compile(
    r"/(?:(?:shopping_)?cart|basket|checkout|login|wishlist|(?:product_)?compare|contact(?:-us)?)(?:[/.]|$)"
    r"|\.(?:jpe?g|png|gif|webp|avif|pdf)$"
)
_IN_COLLECTION = re.compile(r"/collections/[^/]+(?=/products/[^/])")
# About one page's addresses, each of which is asked about many times.
_REMEMBERED = 512


@lru_cache(maxsize=_REMEMBERED)
def is_product_url(url: str) -> bool:
    """Whether the address has a form that a known platform gives to a product's own page."""
    path, query = split(url)
    if "." in path and is_file(path):
        return False
    if _NAMED_PRODUCT.search(path) or _SALLA_PRODUCT.search(path) or _PRODUCT_QUERY.search(query):
        return True
    if query and _PRODUCT_SCRIPT.search(path):
        return True
    if _CATEGORY.search(path) or _NOT_SHOPPING.search(path):
        return False
    return bool(_OTHER_PRODUCT.search(path) or _NUMBERED_PAGE.search(path))


def has_category_form(url: str) -> bool:
    """Whether the address has a form that a known platform gives to a collection or category."""
    path, query = split(url)
    return bool(_CATEGORY.search(path) or _CATEGORY_QUERY.search(query)) and not is_product_url(url)


def is_whole_shop_url(url: str) -> bool:
    """Whether the address is a homepage or one of the usual names for a list of everything."""
    if not _WHOLE_SHOP.fullmatch(listing_path(url)):
        return False
    return not (_CATEGORY_QUERY.search(split(url)[1]) or is_product_url(url))


def is_category_url(url: str) -> bool:
    """Whether the address alone shows one collection or category rather than the whole shop."""
    if is_whole_shop_url(url) or is_product_url(url):
        return False
    return has_category_form(url) or bool(_UNDER_SHOP.match(listing_path(url)))


@lru_cache(maxsize=_REMEMBERED)
def sells_nothing(url: str) -> bool:
    """Whether the address is a cart, an account, an article, a file or the like."""
    path, query = split(url)
    return bool(_ACTION_QUERY.search(query) or (_NOT_SHOPPING.search(path) and not is_product_url(url)))


@lru_cache(maxsize=_REMEMBERED)
def is_action_url(url: str) -> bool:
    """Whether a link acts on a product: it buys or saves it, enlarges its picture, or opens a chat."""
    if _ACTION_QUERY.search(split(url)[1]) or (_ACTION_PATH.search(path_of(url)) and not is_product_url(url)):
        return True
    return is_social_profile(url)


@lru_cache(maxsize=_REMEMBERED)
def is_listing_url(url: str) -> bool:
    """Whether a card's address is a category's or the shop's, even without the category that led to it."""
    own = product_url(url)
    return not is_product_url(url) and (has_category_form(own) or is_whole_shop_url(own))


def may_be_product(url: str) -> bool:
    """Whether nothing in the address shows it to be another kind of page."""
    return not (sells_nothing(url) or is_listing_url(url))


def listing_url(url: str) -> str:
    """A listing's address without sorting, filters or page number."""
    path, _, query = url.partition("?")
    names_listing = not has_category_form(path)
    kept = "&".join(
        pair
        for pair in query.split("&")
        if LANGUAGE_PARAMETER.match(pair) or (names_listing and _LISTING_PARAMETER.match(pair))
    )
    path = re.sub(r"(?<=/)page/\d+/?$", "", path)
    return f"{path}?{kept}" if kept else path


def is_same_listing(one: str, other: str) -> bool:
    return bare_host(one) == bare_host(other) and split(listing_url(one)) == split(listing_url(other))


def listing_key(url: str) -> ListingKey:
    """Equal for two spellings of one page's address."""
    parts = urlsplit(without_tracking(url))
    return parts.netloc.removeprefix("www."), parts.path.rstrip("/"), parts.query


def form_of(url: str) -> str:
    """What the addresses of one kind of page share: a folder, or a script. Empty for a flat address."""
    path, query = split(url)
    return f"{path}?{query.partition('=')[0]}" if query else listing_path(url).rpartition("/")[0]


def listing_path(url: str) -> str:
    """A listing's path without its language and page number."""
    return PAGE_IN_PATH.sub("", LOCALE.sub("", path_of(url)))


@lru_cache(maxsize=_REMEMBERED)
def product_url(url: str) -> str:
    """A product's address without the collection, variant or campaign that led to it."""
    if "?" not in url and "#" not in url:
        return _IN_COLLECTION.sub("", without_session(url))
    parts = urlsplit(url)
    path, query = split(url)
    pairs = parts.query.split("&")
    if (_NAMED_PRODUCT.search(path) and not path.endswith(_SCRIPTS)) or _SALLA_PRODUCT.search(path):
        # /product/view?id=7 is the rare case in which such a path does not name the product.
        pairs = [pair for pair in pairs if pair.lower().startswith("id=") or _PRODUCT_QUERY.match(pair)]
    elif _PRODUCT_QUERY.search(query):
        pairs = [pair for pair in pairs if _PRODUCT_QUERY.match(pair) or pair.startswith(_SCRIPT_ROUTES)]
    else:
        pairs = [pair for pair in pairs if pair and not _is_incidental(pair)]
    return urlunsplit(
        (parts.scheme, parts.netloc, _IN_COLLECTION.sub("", without_session(parts.path)), "&".join(pairs), "")
    )


@lru_cache(maxsize=_REMEMBERED)
def address_key(url: str) -> str:
    """Equal for any two addresses of one product."""
    url = product_url(url)
    path, query = split(url)
    # Salla keeps the number when a product is renamed, and changes the slug.
    number = _SALLA_PRODUCT.search(path)
    path = number[0] if number else LOCALE.sub("", path)
    return f"{bare_host(url)}{path}?{'&'.join(sorted(query.split('&')))}"


def _is_incidental(pair: str) -> bool:
    name = pair.partition("=")[0]
    return bool(
        is_tracking(pair)
        or name.startswith("_")
        or _VARIANT_PARAMETER.fullmatch(name)
        or _PRICE_PARAMETER.search(unquote(name))
    )
