"""What themes call the parts of a page."""

import re
from functools import lru_cache

from sabiya_crawl.reading.markup import name_words
from sabiya_crawl.reading.outline import HEADINGS, STRUCK_OUT, Outline
from sabiya_crawl.reading.patterns import lazy_pattern

# Plain bits rather than enum.Flag, whose operators would double the cost of a page.
(
    TITLE,
    HEADING,
    PRODUCT,
    ITEM,
    PRICE,
    DESCRIPTION,
    CATEGORY,
    LABEL,
    ACTION,
    SWATCH,
    ASIDE,
    RELATED,
    CAROUSEL,
    CART,
    FRAME,
) = (1 << bit for bit in range(15))
ANY_TITLE = TITLE | HEADING
OFF_TOPIC = ASIDE | RELATED | FRAME
# The parts of a card that never hold its name.
TRIMMINGS = LABEL | ACTION | SWATCH

_WORDS = {
    TITLE: "title name heading headline ttl nome nombre titre titel titulo productname producttitle itemname",
    PRODUCT: "product products prod produit producto produkt productitem productcard productgrid dish goods",
    ITEM: "item card tile",
    PRICE: "price prices amount money cost prix precio preis prezzo",
    DESCRIPTION: "description desc excerpt summary subtitle ingredients tagline blurb",
    CATEGORY: "category categories cat cats subcategory subcategories",
    LABEL: "badge badges label labels ribbon onsale sticker flag flags vendor brand manufacturer"
    " rating ratings"
    " review reviews stars sku stock availability count counter tag tags tooltip visually"
    " visuallyhidden sr reader"
    " discount promotion calories kcal eyebrow",
    ACTION: "btn button buttons quickview wishlist compare share qty quantity",
    SWATCH: "swatch swatches colors colours",
    ASIDE: "sidebar minicart megamenu mega navbar breadcrumb breadcrumbs announcement facets"
    " cookie newsletter"
    " offcanvas predictive submenu",
    RELATED: "related upsell upsells crosssell sells recently recommendations recommended similar",
    CAROUSEL: "carousel slider swiper slick splide flickity",
}
_ROLE_OF_WORD = {word: role for role, words in _WORDS.items() for word in words.split()}
_ASIDE_NAME = lazy_pattern(
    r"(?:site|main|page)[-_]?footer|(?:site|main)[-_]?(?:header|nav)|^(?:footer|masthead)$|mini[-_]cart"
    r"|(?:cart|menu|search)[-_]?(?:drawer|dropdown|popup|modal)|product_list_widget|^column-(?:left|right)$"
    r"|group-(?:header|footer)-group|location-(?:header|footer)"
)
_CART_NAME = lazy_pattern(r"add[-_]?to[-_]?(?:cart|basket|bag)|btn[-_]?(?:cart|buy)|tocart", re.IGNORECASE)
# States, utility classes and WordPress's taxonomy classes name something other than the element.
_NOT_A_NAME = lazy_pattern(
    r"(?:has|is|no|not|with|without|show|hide|enable|disable|text|bg|border|font|color|align|hover|product_cat"
    r"|product_tag|product_brand|pa|tag|status)[-_]|.*?(?:[:\[]|[-_](?:has|with|no|without)[-_])"
)
_OTHER_NAMES = ("id", "itemprop", "data-hook", "data-testid", "data-test")
_OTHERWISE_NAMED = ",".join(f"[{name}]" for name in _OTHER_NAMES)

TAG_ROLES = {
    **dict.fromkeys(HEADINGS, HEADING),
    **dict.fromkeys(("li", "tr", "article"), ITEM),
    **dict.fromkeys(STRUCK_OUT, PRICE),
    "button": ACTION,
    "label": LABEL,
    "aside": ASIDE,
}


def roles_of(outline: Outline, classes: list[str | None]) -> list[int]:
    """The roles that each box's tag, classes and other names give it."""
    roles = list(map(roles_named, [box.tag for box in outline.boxes], classes))
    for box in outline.select(_OTHERWISE_NAMED):
        roles[box.index] |= roles_named("", " ".join(filter(None, map(box.element.attr, _OTHER_NAMES))))
    return roles


@lru_cache(maxsize=4096)
def roles_named(tag: str, names: str | None) -> int:
    roles = TAG_ROLES.get(tag, 0)
    for name in f"{tag if '-' in tag else ''} {(names or '')[:600]}".split():
        roles |= _roles_of_name(name[:80])
    return roles


@lru_cache(maxsize=4096)
def _roles_of_name(name: str) -> int:
    if _NOT_A_NAME.match(name):
        return 0
    if _ASIDE_NAME.search(name.lower()):
        return ASIDE
    if _CART_NAME.search(name):
        return ACTION | CART
    # In block__element--modifier, the element is what this is.
    element = name.partition("--")[0].rpartition("__")[2]
    roles = 0
    for word in name_words(element):
        role = _ROLE_OF_WORD.get(word, 0)
        # A "price-list-title" is no price.
        roles = role | (roles & ~PRICE if role & (TITLE | DESCRIPTION) else roles)
    if roles & (LABEL | DESCRIPTION | ACTION | SWATCH | PRICE) or "sub-title" in element:
        roles &= ~TITLE
    return roles
