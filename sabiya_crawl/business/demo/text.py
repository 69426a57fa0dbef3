"""A page's text for the pack. Where the page lists goods, it has no prices (S11)."""

import re
from itertools import groupby

from sabiya_crawl.business.demo.content import Limit, Passage, content_of
from sabiya_crawl.business.services.purpose import is_menu
from sabiya_crawl.business.services.vocabulary import names_trade
from sabiya_crawl.items import PageText
from sabiya_crawl.products import pages as products
from sabiya_crawl.products.pages.add_ons import without_add_on_prices
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.prices import without_prices
from sabiya_crawl.reading.prices.values import is_currency
from sabiya_crawl.reading.text import DIGIT

MOST_TEXT = 100_000

_LONGEST_ROW = 80
_MANY_CARDS = 8
_AMOUNT = r"\d{1,5}(?:[.,٫٬]\d{1,3})*"
_CLOSING_AMOUNTS = re.compile(rf"(?<=\D)[\s.…:|–-]{_AMOUNT}(?: ?[/|–-] ?{_AMOUNT})*(?:[.,/]-)?$")
_ONLY_AMOUNTS = re.compile(rf"(?:\W{{0,3}}{_AMOUNT}){{1,6}}+\W{{0,3}}")
# A step's number, or "500+" clients.
_COUNT = re.compile(r"0?\d\.?|[\d,]+\+")
_PHONE_OR_YEAR = re.compile(
    r"(?:(?:\+|(?<![\d.,])0)\d[\d ()-]{7,}|\d{3}\)?[ .-]\d{3}[ .-]\d{4}|(?:[Ss]ince|منذ|عام|©) \d{4})$"
)


@once_per_page
def lists_goods(page: Page) -> bool:
    """Whether the page, by its own signs, shows things to buy or dishes."""
    if is_menu(page):
        return True
    cards = products.extract_products(page)
    has_product = any(card.url and products.is_product_url(card.url) for card in cards)
    # Pictured cards that each have a page and name no trade are goods, whatever their addresses.
    pictured = sum(bool(card.url and card.image) and not names_trade(card.name) for card in cards)
    return (
        has_product
        or pictured >= _MANY_CARDS
        or (bool(cards) and (products.has_buy_button(page) or products.lists_goods(page)))
    )


def _shows_amounts(page: Page) -> bool:
    """Whether scrubbing would change the page. That is far cheaper to tell than whether it lists goods."""
    lines = [line for line in (page.title, *(p.text for p in content_of(page))) if not _COUNT.fullmatch(line)]
    # Short lines with figures are the likeliest and the cheapest.
    lines.sort(key=lambda line: (not DIGIT.search(line), len(line)))
    return any(_scrubbed(line) != line for line in lines)


def page_text(page: Page, is_of_goods: bool = False) -> PageText:
    """`is_of_goods` is for a caller that knows more of the site than the page shows."""
    is_of_goods = is_of_goods or is_menu(page) or (_shows_amounts(page) and lists_goods(page))
    title, passages, seen = page.title, [], set()
    # The cards' reader has told a model's number from a price, and its names hold none.
    names = {card.name for card in products.extract_products(page)} if is_of_goods else set()
    for passage in content_of(page):
        if passage.text not in seen or len(passage.text) < Limit.SHORT:
            is_kept = not is_of_goods or passage.text in names
            passages.append(passage if is_kept else passage._replace(text=_scrubbed(passage.text)))
        seen.add(passage.text)
    rows = groupby((passage for passage in passages if passage.text), _row_of)
    text = "\n".join(" | ".join(cell.text for cell in row) for _, row in rows)
    is_cut = len(text) > MOST_TEXT
    if is_cut:
        text = text[:MOST_TEXT].rpartition("\n")[0] or text[:MOST_TEXT].rsplit(" ", 2)[0]
    if is_of_goods:
        # An amount and its currency may stand on two lines.
        title, text = without_prices(title), without_prices(text)
    return PageText(url=page.url, status=200, title=title or None, truncated=is_cut or page.is_cut, text=text)


def _row_of(passage: Passage) -> object:
    """The short cells of a table's row share a line."""
    box = passage.block.box
    is_cell = box.tag in ("td", "th") and box.last - box.first == 1 and len(passage.text) <= _LONGEST_ROW
    return box.parent if is_cell else passage.block


def _scrubbed(line: str) -> str:
    """Without its prices, also those that only their place on a list of goods gives away."""
    line = without_add_on_prices(without_prices(line), on_menu=True)
    if len(line) > _LONGEST_ROW or _PHONE_OR_YEAR.search(line):
        return line
    if _ONLY_AMOUNTS.fullmatch(line) or is_currency(line):
        return ""
    return (
        _CLOSING_AMOUNTS.sub("", line).rstrip(" …:|–-").removesuffix("..").rstrip(" .")
        if line[-1:].isdecimal()
        else line
    )
