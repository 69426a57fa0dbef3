"""The one place where a `Product` is made: every route gets the same id and the same cleaning."""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages.add_ons import (
    without_add_on_prices,
    without_named_surcharges,
    without_surcharge,
)
from sabiya_crawl.products.pages.addresses import address_key, product_url
from sabiya_crawl.products.pages.layout import prose_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.prices import strip_prices, strip_url_prices
from sabiya_crawl.reading.text import DIGIT, TAG, fold, folded_pattern, plain_text, tidy
from sabiya_crawl.reading.urls import bare_host, web_url

MAX_NAME = 300
MAX_DESCRIPTION = 2_000

Options = Iterable[tuple[object, Iterable[object]]]

_GIFT_CARD = folded_pattern(
    r"gift[ -]?(?:card|certificate)|voucher|e-?gift|store credit|donation|قسيمة"
    r"|(?:بطاقة|بطاقات|كرت) (?:ال)?(?:هد|إهداء|شحن)"
)
_MONEY_OPTION = folded_pattern(r"denomination|amount|price|value|cost|budget|قيمة|مبلغ|سعر|رصيد")
_LONE_NUMBER = re.compile(r"(?<!\S)\(?\d[\d.,٫٬]{0,12}\)?(?!\S)")
# WordPress page builders' tags: those with a builder's prefix, with settings, or that close another.
_SHORTCODE = re.compile(
    r"\[(?:/[a-z][\w-]*+|[a-z][a-z0-9]*+_[\w-]++(?:\s[^\[\]]*+)?|[a-z][\w-]*+\s[^\[\]=]*+=[^\[\]]*+)\]"
)
_CLOSING_SHORTCODE, _BARE_SHORTCODE = re.compile(r"\[/([a-z][\w-]*+)\]"), re.compile(r"\[([a-z][\w-]*+)\]")
_RAW_SHORTCODE = re.compile(r"\[(vc_raw_html|vc_raw_js|fusion_code)[^\[\]]*+\][^\[]*+")
# Markup whose names, icons or columns can show a bare number to be a price.
_MAY_MARK_A_PRICE = re.compile(r"<(?:img|t[dh]|d[del]|ins|s\b)|\s(?:class|id|itemprop)\s*=", re.IGNORECASE)
_ONLY_NUMBERS = re.compile(r"[\d\s.,٫٬/|–-]*")
_NUMBER_AT_BREAK = re.compile(r"\d\W{0,3}\n|\n\W{0,3}\d")


def make_product(
    name: object,
    base: str,
    *,
    url: object = None,
    image: object = None,
    images: Iterable[object] = (),
    category: object = None,
    categories: Iterable[object] = (),
    description: object = None,
    options: Options = (),
    sku: object = None,
    in_stock: object = None,
    name_source: Literal["page", "address"] = "page",
    key: str = "",
) -> Product | None:
    """A product from untrusted values, or None if no name is left.

    `image` and `category` are the main ones, or else the first of each list is. `description` may be HTML.
    `key` tells apart products of one name that have no address.
    """
    title = _scrubbed(name) or ""
    gift = bool(_GIFT_CARD.search(fold(title)))
    if not (title := _without_bare_amounts(title, gift, on_menu=False)):
        return None
    address = _address(url, base)
    address = product_url(address) if address else None
    about = _without_bare_amounts(_description(description) or "", gift, on_menu=not address)
    pictures = _unique(_image(value, base) for value in (image, *images))
    sections = _unique(_scrubbed(value) for value in (category, *categories))
    return Product(
        id=product_id(address) if address else _digest(f"{bare_host(base)} {title.casefold()} {key}"),
        name=title,
        url=address,
        image=pictures[0] if pictures else None,
        images=pictures,
        category=sections[0] if sections else None,
        categories=sections,
        sku=_sku(sku),
        in_stock=in_stock if isinstance(in_stock, bool) else None,
        name_source=name_source,
        options=_options(options, gift),
        description=about or None,
    )


def product_id(url: str) -> str:
    return _digest(address_key(url))


def _digest(identity: str) -> str:
    return hashlib.sha256(identity.encode("utf-8", "replace")).hexdigest()[:16]


def distinct(products: Iterable[Product | None]) -> list[Product]:
    """The first of each id."""
    found: dict[str, Product] = {}
    for product in products:
        if product:
            found.setdefault(product.id, product)
    return list(found.values())


def _without_bare_amounts(text: str, gift: bool, on_menu: bool) -> str:
    """A gift card's every number is its worth."""
    left = without_add_on_prices(text, on_menu=on_menu)
    left = tidy(_LONE_NUMBER.sub("", left)).strip(" -–:|") if gift else left
    return text if left == text else strip_prices(left, is_name=True)


def _unique(values: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, values)))


def _description(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    text = _without_shortcodes(value) if "[" in value else value
    if TAG.search(text):
        text = prose_of(text) if _MAY_MARK_A_PRICE.search(text) else "\n".join(Page(text, "").lines)
    # The lines stay apart for now, so that a sentence that goes takes no heading or list with it.
    lines = map(without_named_surcharges, map(plain_text, text[: MAX_DESCRIPTION * 2].splitlines()))
    left = strip_prices("\n".join(line for line in lines if not _ONLY_NUMBERS.fullmatch(line)))
    joined = strip_prices(tidy(left)) if _NUMBER_AT_BREAK.search(left) else tidy(left)
    return _shortened(joined, MAX_DESCRIPTION, was_cut=len(text) > MAX_DESCRIPTION * 2)


def _without_shortcodes(text: str) -> str:
    """A bare `[red]` is the shop's own wording, unless `[/red]` closes it."""
    closed = set(_CLOSING_SHORTCODE.findall(text))
    text = _SHORTCODE.sub(" ", _RAW_SHORTCODE.sub(" ", text))
    return _BARE_SHORTCODE.sub(lambda tag: " " if tag[1] in closed else tag[0], text)


def _scrubbed(value: object) -> str | None:
    return _name(value[: MAX_NAME * 2 + 1]) if isinstance(value, str) else None


@lru_cache(maxsize=1_024)  # A shop repeats its categories and options.
def _name(value: str) -> str | None:
    return _shortened(strip_prices(plain_text(value), is_name=True), MAX_NAME, len(value) > MAX_NAME * 2)


def _shortened(text: str, limit: int, was_cut: bool) -> str | None:
    """Twice the limit is scrubbed, so that the first cut cannot part a kept amount from its currency."""
    return (text[:limit].rsplit(" ", 1)[0] if was_cut or len(text) > limit else text) or None


def _sku(value: object) -> str | None:
    """Half a code would match the wrong product, so one that holds a price goes whole."""
    code = plain_text(str(value)) if type(value) in (str, int) else ""
    return code if code.isdecimal() or code == _scrubbed(code) else None


def _address(value: object, base: str) -> str | None:
    if not isinstance(value, str) or not value.strip():
        return None
    return web_url(value.encode("utf-8", "ignore").decode(), _base(base))


@lru_cache(maxsize=8)
def _base(url: str) -> str | None:
    return web_url(url)


def _image(value: object, base: str) -> str | None:
    url = _address(value, base)
    return strip_url_prices(url) if url else None


def _options(options: Options, gift: bool) -> dict[str, list[str]]:
    return {
        name: choices
        for label, values in options
        if (name := _scrubbed(label))
        and (choices := _choices(name, tuple(value for value in values if isinstance(value, str)), gift))
    }


@lru_cache(maxsize=64)
def _choices(option: str, values: tuple[str, ...], gift: bool) -> list[str]:
    is_money = gift or _MONEY_OPTION.search(fold(option))
    texts = (value for value in values if value != "Default Title" and not (is_money and DIGIT.search(value)))
    return _unique(without_surcharge(_scrubbed(text) or "", option) for text in texts)
