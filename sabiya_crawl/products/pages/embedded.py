"""Product lists that a page carries as data, in JSON-LD or for its scripts."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages.addresses import has_category_form, is_product_url
from sabiya_crawl.products.pages.fields import distinct, make_product
from sabiya_crawl.products.pages.pictures import at_useful_size
from sabiya_crawl.products.pages.script_data import ELSEWHERE, script_data
from sabiya_crawl.products.pages.stock import availability
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import Node, first_text, listed, nodes_in, objects, text_value, types_of

_PRODUCT_TYPES = frozenset({"Product", "ProductGroup", "IndividualProduct", "MenuItem"})

_NAME_KEYS = ("name", "title", "productName", "product_name", "name_ar", "nameAr", "name_en", "nameEn")
_URL_KEYS = ("url", "fullUrl", "permalink", "productUrl", "product_url", "html_url", "link", "href")
_IMAGE_KEYS = (
    "image",
    "img",
    "images",
    "featured_image",
    "featuredImage",
    "mainImage",
    "imageUrl",
    "thumbnail",
    "media",
)
_FACT_KEYS = frozenset({"image", "sku", "offers"})


class Facts(NamedTuple):
    images: list[str]
    sku: str | None
    in_stock: bool | None


def facts_of(node: Node) -> Facts:
    """A product is in stock if any of its offers is."""
    values = (value for key in _IMAGE_KEYS if key in node for value in listed(node[key]))
    images = (first_text(value, "fullUrl", "url", "src", "assetUrl", "contentUrl") for value in values)
    stock = {availability(first_text(offer.get("availability"))) for offer in objects(node.get("offers"))}
    in_stock = True if True in stock else False if stock == {False} else None
    return Facts(
        [at_useful_size(url) for url in images if url], text_value(node.get("sku")) or None, in_stock
    )


def is_product_node(node: Node) -> bool:
    # A publisher marks its subscription as both a Product and a CreativeWork.
    types = types_of(node)
    return bool(types & _PRODUCT_TYPES) and "CreativeWork" not in types and bool(_name(node))


def structured_products(page: Page) -> list[Product]:
    """The products and menu items of the page's JSON-LD."""
    return distinct(_product(page, *entry) for entry in _structured_entries(page))


def with_structured(page: Page, shown: list[Product]) -> list[Product]:
    """The products of a page's cards, and those of JSON-LD that repeats the cards and goes on."""
    names = {product.name for product in shown}
    nodes = {_name(node): node for node, _, _ in _structured_entries(page)}
    if len(names) == len(shown):
        for product in shown:
            _complete(product, nodes.get(product.name, {}), page)
    if names.issuperset(nodes):
        return shown
    stated = structured_products(page)
    if sum(product.name in names for product in stated) * 2 >= len(shown):
        return distinct([*shown, *(product for product in stated if product.name not in names)])
    return shown


def _complete(product: Product, node: Node, page: Page) -> None:
    """Take from a card's JSON-LD what the card does not show."""
    if not _FACT_KEYS.isdisjoint(node):
        facts = facts_of(node)
        stated = make_product(
            product.name, page.url, images=facts.images, sku=facts.sku, in_stock=facts.in_stock
        )
        for field in ("image", "images", "sku", "in_stock") if stated else ():
            if getattr(product, field) in (None, []):
                setattr(product, field, getattr(stated, field))


def _structured_entries(page: Page) -> Iterator[tuple[Node, str, Any]]:
    """Each product's node, address and category."""
    parts: set[int] = set()
    sections: dict[int, Any] = {}
    addresses: dict[int, Any] = {}
    for node in page.json_ld:
        for key in ("hasVariant", "isRelatedTo", "isSimilarTo", "itemReviewed", "menuAddOn"):
            if key in node:
                parts.update(map(id, listed(node[key])))
        sections.update((id(item), node.get("name")) for item in listed(node.get("hasMenuItem")))
        types = types_of(node)
        item = node.get("item")
        if "BreadcrumbList" in types:
            parts.update(map(id, listed(node.get("itemListElement"))))
        if "ListItem" in types and isinstance(item, dict):
            addresses[id(item)] = node.get("url")
        url = first_text(
            node.get("url") or addresses.get(id(node)) or (item if isinstance(item, str) else None)
        )
        url = url or first_text(node.get("offers"), "url")
        entry = (
            "ListItem" in types and not isinstance(item, dict) and is_product_url(page.absolute(url) or "")
        )
        if id(node) not in parts and (entry or is_product_node(node)):
            yield node, url, sections.get(id(node)) or node.get("category")


def scripted_products(page: Page) -> list[Product]:
    """The products of the data from which a script would draw the listing."""
    products = []
    wix = "wixstatic" in page.html
    for value in script_data(page):
        for node in filter(_is_product, nodes_in(value, _may_hold_products)):
            url = next((text for key in _URL_KEYS if (text := first_text(node.get(key)))), "")
            if not url and (handle := first_text(node.get("handle"))):
                url = f"/products/{handle}"
            if not url and wix and (part := first_text(node.get("urlPart"))):
                url = f"/product-page/{part}"
            products.append(_product(page, node, url, node.get("category")))
    return distinct(products)


def _product(page: Page, node: Node, url: str, category: Any) -> Product | None:
    address = page.absolute(url.encode("utf-8", "ignore").decode())
    if address and address == page.absolute(page.url):
        address = None
    if address and has_category_form(address):
        return None
    facts = facts_of(node)
    return make_product(
        _name(node),
        page.url,
        url=address,
        images=facts.images,
        sku=facts.sku,
        in_stock=facts.in_stock,
        category=first_text(category, "name"),
        description=first_text(node.get("description") or node.get("desc"), "ar", "en"),
    )


def _name(node: Node) -> str:
    return next((text for key in _NAME_KEYS if (text := first_text(node.get(key), "ar", "en"))), "")


def _may_hold_products(node: Node) -> list[Any]:
    if _is_product(node):
        return []
    return [v for name, v in node.items() if isinstance(v, list | dict) and not ELSEWHERE.search(name)]


def _is_product(node: Node) -> bool:
    if not _name(node) or any(isinstance(node.get(key), list) for key in ("products", "items")):
        return False
    return any("price" in key.lower() for key in node) and any(
        key in node
        for key in (*_URL_KEYS, *_IMAGE_KEYS, "handle", "slug", "urlPart", "description", "desc", "id")
    )
