"""How many products a listing says that it has."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import boxes_in_cards, cards_of
from sabiya_crawl.products.pages.dropdowns import option_links
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.lines import Line
from sabiya_crawl.products.pages.phrases import wording
from sabiya_crawl.reading.outline import Block, Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import DIGIT, fold

_COUNT = r"(\d{1,3}(?:[,. ]\d{3})|\d{1,6})"
_THINGS = (
    r"(?:(?:total |matching )?(?:product|item|result|style|article)(?:s|\(s\))?|منتجا?|منتجات|نتيجة"
    r"|نتائج|عنصر|عناصر"
    r"|produits?|résultats?|produkten?|artikel(?:en|n)?|ergebnissen?|produ[ct]{1,2}os|resultados|prodotti"
    r"|risultati|producten|resultaten|ürün|товар(?:ов|а)?)"
)
_SHOWING = (
    r"(?:now )?(?:showing|viewing|displaying|items?|products|results|you(?:.ve| have)? (?:viewed|seen)"
    r"|عرض|إظهار"
    r"|affichage|mostrando|artikel|المنتجات|العناصر)(?: items| products| results| de)?"
)
_RANGE = lazy_folded_pattern(
    rf"(?P<verb>{_SHOWING})?:? ?(?P<span>\d{{1,6}} ?(?:[–-]|to|إلى|bis|a) ?)?{_COUNT}(?: {_THINGS})?"
    rf" ?(?:of(?: over| about)?|out of|من أصل|من|von|sur|de|di|van|/) ?{_COUNT}"
    rf"(?P<things> (?:{_THINGS}|total))?"
)
_TOTAL = lazy_folded_pattern(
    rf"(?:there are |showing(?: all)? |(?:we )?found |over |عرض (?:جميع |كل )?|يوجد |il y a "
    "|تم العثور على |إجمالي )?"
    rf"\(?{_COUNT} {_THINGS}"
    rf"(?: found| in total| available| gefunden)?\)?\.?(?: (?:for|in) \D.*)?"
    rf"|(?:total |عدد ال)?{_THINGS}(?: found)?: ?{_COUNT}"
)
_MENU_COUNT = lazy_folded_pattern(
    rf"[(\[] ?(?!0|(?:19|20)\d\d)(\d{{1,6}}) ?[)\]]$|(?:^|\()(\d{{1,6}}) {_THINGS}\)?$"
)
_COUNT_NAME = lazy_pattern(r"(?:product|result|item)s?[-_]*(?:count|total)|toolbar-amount", re.IGNORECASE)
_OTHER_COUNT = lazy_pattern(r"cart|basket|wishlist|compare|(?<!p)review", re.IGNORECASE)
_LONGEST_STATEMENT, _MOST_STARS = 100, 5
_COUNTS_PIECES = 4


class Total(NamedTuple):
    products: int
    # How far this page reaches, where it says so.
    reached: int | None


def stated_total(page: Page) -> int | None:
    """How many products the page says that its whole listing has."""
    return total.products if (total := total_of(page)) else None


@once_per_page
def total_of(page: Page) -> Total | None:
    counts = set()
    for text, box in _statements(page):
        found = _RANGE.match(text)
        if found and (
            found["verb"] or found["things"] or (found.end() == len(text) and _counts(found, page))
        ):
            if (reached := _integer(found[3])) and (count := _integer(found[4])):
                return Total(count, reached)
        elif (found := _TOTAL.fullmatch(text)) and _may_count_the_listing(box, page):
            counts.add(_integer(found[1] or found[2]))
    # Several different totals are those of category tiles or filters, and one below the cards is a cart's.
    counts = {count for count in counts if count >= max(len(cards_of(page)) / 2, 1)}
    return Total(counts.pop(), None) if len(counts) == 1 else None


def menu_counts(page: Page) -> Iterator[tuple[str, int]]:
    """How many products menus and tiles say that the listings behind them have, as in "Chairs (40)"."""
    outline, in_cards, title = page.outline, boxes_in_cards(page), wording(page.heading)
    # The open page's own entry may be no link.
    for text in (block.text for block in outline.blocks if block.text.endswith(")")):
        if title and wording(text[:80]) == title and (count := _count_in(text)):
            yield page.url, count
    yield from ((x.url, count) for x in option_links(page) if x.url and (count := _count_in(x.label)))
    for link in page.links:
        box, holder = link.box, link.box.parent or link.box
        # The count is the link's last words, or stands right after it. A bare number has a box of its own.
        stop = min(holder.stop, box.stop + _COUNTS_PIECES)
        after = takewhile(lambda n: outline.owners[n].link < 0, range(box.stop, stop))
        pieces = outline.pieces[
            max(box.start, box.stop - _COUNTS_PIECES) : max(after, default=box.stop - 1) + 1
        ]
        if link.url and DIGIT.search(text := "".join(pieces)) and box not in in_cards:
            last, *others = [piece.strip() for piece in reversed(pieces) if not piece.isspace()]
            if count := _count_in(text) or _count_in(last) or _count_in(f"({last})" if others else ""):
                yield link.url, count


def _count_in(text: str) -> int:
    found = _MENU_COUNT.search(fold(text.strip()[-40:]))
    return int(found[1] or found[2]) if found else 0


def _counts(found: re.Match[str], page: Page) -> bool:
    """Whether figures with no wording count products, as in "1-24 of 90", or "24 / 90" under 24 cards."""
    return bool(found["span"]) or _integer(found[3]) == len(cards_of(page)) > _MOST_STARS


def _statements(page: Page) -> Iterator[tuple[str, Box]]:
    """The short texts with a figure outside the cards: whole blocks, and each of their fields."""
    layout = layout_of(page)
    in_cards = {number for card in cards_of(page) for number in range(card.first, card.last)}
    parts: list[Block | Line] = [*page.outline.blocks, *layout.lines]
    for part in parts:
        if layout.line_at[part.start] in in_cards or len(part.text) > _LONGEST_STATEMENT:
            continue
        box = page.outline.owners[part.start]
        if DIGIT.search(part.text) and box.link < 0 and not _OTHER_COUNT.search(box.names):
            yield fold(part.text), box


def _may_count_the_listing(box: Box, page: Page) -> bool:
    """Themes put the count among the filters, where only its name tells it from a filter's own."""
    names = " ".join(near.names for near in box.around(2))
    if _OTHER_COUNT.search(names) or any(near.tag == "label" for near in box.around(2)):
        return False
    return not layout_of(page).within[box.index] & (r.OFF_TOPIC | r.SWATCH) or bool(_COUNT_NAME.search(names))


def _integer(text: str) -> int:
    return int("".join(filter(str.isdecimal, text)))
