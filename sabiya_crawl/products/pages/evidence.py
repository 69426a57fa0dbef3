"""How likely a column is to hold the names of products, rather than categories, filters or other fields."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from math import log2

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.columns import Card, Column, alt_texts, repeats
from sabiya_crawl.products.pages.layout import Layout, can_name, is_page_title, layout_of
from sabiya_crawl.products.pages.lines import Line
from sabiya_crawl.products.pages.phrases import FROM_PRICE, NAME_LABEL, PRODUCT_COUNT, wording
from sabiya_crawl.products.pages.signs import is_category_page
from sabiya_crawl.reading.addresses import path_of
from sabiya_crawl.reading.outline import HEADINGS
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import fold

Signs = dict[str, float]

# Each sign counts by the share of the column's cards that show it. Above zero, they are products.
WEIGHTS = {
    "any": -7.0,
    # The column.
    "size": 2.0,
    "lone_banner": -3.0,
    "repeats": -7.0,
    # The card.
    "price": 5.0,
    "bare_amount": 5.0,
    "only_buy_button": 4.0,
    "buy_button": 1.5,
    "picture": 1.0,
    "called_product": 1.0,
    "catalogue": 1.0,
    "only_called_product": -2.0,
    "no_offer": -9.0,
    "counts_products": -5.0,
    "called_category": -2.0,
    "many_titles": -3.0,
    "holds_whole_card": -4.0,
    "running_text": -2.5,
    # Its address.
    "product_address": 2.0,
    "category_address": -7.0,
    "other_address": -7.0,
    # The name's place.
    "title": 1.4,
    "heading": 1.4,
    "first": 2.0,
    "links_to_card": 1.0,
    "links_elsewhere": -2.0,
    "called_name": 3.0,
    "lesser_heading": -2.0,
    "description": -2.0,
    "category": -2.0,
    "trimming": -3.0,
    "page_title": -4.0,
    # The name's words.
    "in_alt_text": 2.0,
    "in_address": 2.0,
    "no_words": -3.0,
    "stock_code": -2.5,
    "sentence": -2.5,
    "label": -3.0,
}
_NAME_ROLES = {
    "title": r.TITLE,
    "heading": r.HEADING,
    "description": r.DESCRIPTION,
    "category": r.CATEGORY,
    "trimming": r.TRIMMINGS,
}
_BARE_COUNT = lazy_pattern(r"\(\d{1,5}\)$")
# Fewer pictures with captions, and no price or link, are a shop's promises.
_FEWEST_IN_A_CATALOGUE = 8
# A card has at most so many headings. A short name has so many words, a long one characters.
_MOST_TITLES, _SHORT_NAME, _LONG_NAME = 2, 3, 150
_LONGEST_DESCRIPTION = 400
# Of a card, only so much is looked at.
_MOST_BOXES, _FIRST_LINES = 300, 8


def score(signs: Signs) -> float:
    return sum(WEIGHTS[name] * share for name, share in signs.items())


def signs_of(column: Column, page: Page) -> Signs:
    """Empty for a column with nothing that a product's card would have."""
    layout, size = layout_of(page), len(column.lines)
    if not any(
        layout.amounts.between(card.first, card.last)
        or layout.images.inside(card.box)
        or roles_around(card, layout) & r.PRODUCT
        for card in column.sample
    ):
        return {}
    shown: Counter[str] = Counter()
    for card in column.sample:
        card.url = address_of(card, page)
        shown.update(_card_signs(card, size, page, layout))
        shown.update(_name_signs(card, page, layout))
    signs = {name: count / len(column.sample) for name, count in shown.items()}
    if "bare_amount" in signs and (size == 1 or _counts_up(column)):
        signs["no_offer"] = signs.pop("bare_amount")
    # Among cards that are for sale, one without a price is sold out.
    if signs.get("no_offer", 1) <= 0.5:
        del signs["no_offer"]
    return signs | {
        "any": 1,
        "size": min(log2(size), 4) / 4,
        "repeats": repeats(column.lines, layout) ** 3,
    }


def address_of(card: Card, page: Page) -> str | None:
    """Where the card leads: by its picture, by its name, or by any link that may be a product's."""
    layout, own = layout_of(page), page.absolute(page.url)
    named = [layout.boxes[card.name.box.link]] if card.name.box.link >= 0 else []
    boxes = card.boxes[:_MOST_BOXES]
    pictured = (box for box in boxes if box.link == box.index and layout.images.inside(box))
    others = (
        box
        for box in boxes
        if box.link == box.index and not layout.within[box.index] & (r.LABEL | r.CATEGORY)
    )
    found = None
    for link in chain(named, pictured, others):
        url = page.absolute(link.get("href"))
        if not url or url == own or addresses.is_action_url(url):
            continue
        if addresses.is_product_url(url):
            return url
        found = found or url
    return found


def is_for_sale(card: Card) -> bool:
    """Whether it asks one price, or has a button. A category's tile may show the lowest price in it."""
    return any(line.buy or (line.price and not FROM_PRICE.search(fold(line.text))) for line in card.lines)


def _card_signs(card: Card, size: int, page: Page, layout: Layout) -> Iterator[str]:
    prices = layout.prices.between(card.first, card.last)
    has_picture = bool(card.boxes and layout.images.inside(card.box))
    roles, is_known = roles_around(card, layout), addresses.is_product_url(card.url or "")
    if prices:
        yield "price"
    elif card.has_buy_button:
        yield "only_buy_button"
    elif layout.amounts.between(card.name.number, card.last) and (
        card.name.box.link < 0 or roles & r.PRODUCT or is_known
    ):
        yield "bare_amount"
    else:
        # Beside a product, "(12)" counts reviews.
        texts = [line.text for line in card.lines[:_FIRST_LINES]]
        if any(PRODUCT_COUNT.fullmatch(fold(x)) or (not is_known and _BARE_COUNT.search(x)) for x in texts):
            yield "counts_products"
        if roles & r.CATEGORY:
            yield "called_category"
        # Good names alone may as well be those of departments, articles or people.
        if has_picture and not card.url and size >= _FEWEST_IN_A_CATALOGUE and _is_under_the_shop(page):
            yield "catalogue"
        elif not is_known:
            yield "only_called_product" if roles & r.PRODUCT and has_picture and card.url else "no_offer"
    # With no neighbour to compare it with, a card must look like a product's.
    if size == 1 and not (
        roles & r.PRODUCT or (prices and (is_known or has_picture or card.name.within & r.ANY_TITLE))
    ):
        yield "lone_banner"
    if size == 1 and _holds_whole_card(card, layout):
        yield "holds_whole_card"
    if card.has_buy_button:
        yield "buy_button"
    if has_picture:
        yield "picture"
    elif any(len(line.text) > _LONGEST_DESCRIPTION for line in card.lines):
        yield "running_text"
    if roles & r.PRODUCT:
        yield "called_product"
    if len({line.text for line in card.lines if line.within & r.HEADING and can_name(line)}) > _MOST_TITLES:
        yield "many_titles"
    if is_known:
        yield "product_address"
    elif card.url and addresses.sells_nothing(card.url):
        yield "other_address"
    elif card.url and addresses.is_listing_url(card.url) and not is_for_sale(card):
        yield "category_address"


def _name_signs(card: Card, page: Page, layout: Layout) -> Iterator[str]:
    line, box, text = card.name, card.name.box, card.name.words or card.name.text
    yield from (name for name, role in _NAME_ROLES.items() if line.within & role)
    if not layout.names.between(card.first, line.number):
        yield "first"
    ranks = [
        _heading_tag(other)
        for other in card.lines[:_FIRST_LINES]
        if other.within & r.HEADING and can_name(other)
    ]
    if line.within & r.HEADING and len(ranks) > 1 and _heading_tag(line) > min(ranks):
        yield "lesser_heading"
    if line.number > card.first and NAME_LABEL.fullmatch(wording(layout.lines[line.number - 1].text[:40])):
        yield "called_name"
    if is_page_title(line):
        yield "page_title"
    if card.url and box.link >= 0:
        url = page.absolute(layout.boxes[box.link].get("href")) or ""
        is_same = url == card.url or addresses.address_key(url) == addresses.address_key(card.url)
        yield "links_to_card" if is_same else "links_elsewhere"
    words = set(wording(text).split())
    if not line.words:
        yield "no_words"
    elif line.is_stock_code and layout.names.between(card.first, card.last):
        yield "stock_code"
    if len(text) > _LONG_NAME or (len(words) > _SHORT_NAME + 1 and text.endswith((".", "!", "?", "؟"))):
        yield "sentence"
    if line.text.endswith(":"):
        yield "label"
    if any(_agree(words, said) for said in alt_texts(card.boxes[:_MOST_BOXES])):
        yield "in_alt_text"
    if any(_agree(words, part) for part in path_of(card.url or "").split("/")[-4:]):
        yield "in_address"


def _holds_whole_card(card: Card, layout: Layout) -> bool:
    """Whether the name stands outside a box with its own picture, price and name, as a heading does."""
    own = layout.boxes[card.name.box.link].get("href") if card.name.box.link >= 0 else None
    for line in card.lines:
        if can_name(line) and (line.box.tag in ("b", "strong") or line.box.link >= 0):
            apart = (box for box in line.box.around(_FIRST_LINES) if not box.holds(card.name.box))
            if whole := next((x for x in apart if layout.prices.inside(x) and layout.images.inside(x)), None):
                return all(box.get("href") != own for box in layout.outline.within(whole))
    return False


def _is_under_the_shop(page: Page) -> bool:
    return is_category_page(page) or addresses.is_product_url(page.url)


def _heading_tag(line: Line) -> str:
    return next((box.tag for box in line.box.around(3) if box.tag in HEADINGS), "h6")


def _agree(words: set[str], text: str) -> bool:
    others = set(wording(text[:300]).split())
    shared = len(words & others)
    return shared * 2 > len(words | others) or (shared > 2 and shared >= 0.8 * min(len(words), len(others)))


def roles_around(card: Card, layout: Layout) -> int:
    """The roles of the boxes from a card's name out to its grid."""
    roles, box = layout.roles[card.name.box.index], card.name.box
    while box is not card.box and box.parent:
        box = box.parent
        roles |= layout.roles[box.index]
    grid = box.parent
    return roles | (layout.roles[grid.index] & r.PRODUCT if grid and grid.tag != "body" else 0)


def _counts_up(column: Column) -> bool:
    """Steps are numbered, and counters stand at zero until a script runs."""
    numbers = [
        next((line.text.lstrip("0") for line in card.lines if line.bare), None) for card in column.sample
    ]
    return all(text in ("", str(place)) for place, text in enumerate(numbers, 1))
