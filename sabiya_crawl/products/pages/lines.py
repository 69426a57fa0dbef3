"""A page's text as the fields of cards, each marked: a price, a number, a buy button, or words of its own."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.phrases import BUY, UNSTATED_PRICE, is_badge, is_stock_phrase, wording
from sabiya_crawl.reading.outline import INLINE, Block, Box, Outline
from sabiya_crawl.reading.prices import find_prices, strip_prices
from sabiya_crawl.reading.text import DIGIT, has_arabic, tidy

LONGEST_NAME = 250
_LONGEST_LINE = 1_000
_LONGEST_PHRASE = 59
_LONGEST_PRICE_PART = 12
_NUMBER = r"\d{1,6}(?:[.,٫٬]\d{1,3}){0,2}"
_BARE_NUMBER = re.compile(rf"{_NUMBER}(?: ?[/|–-] ?{_NUMBER}){{0,4}}(?:[.,/]-)?")
_AMOUNT = r"\d{1,4}(?:[.,٫]\d{1,3})?"
_CLOSING_AMOUNT = re.compile(rf"(?<=[\s.…·_–—:|-]){_AMOUNT}(?: ?[/|] ?{_AMOUNT}){{0,3}}$")
_STOCK_CODE = re.compile(r"[A-Z#./_-]{0,12}\d[A-Z\d./_-]*")
_LEADERS = " .…·_–—:|-"
# A style sheet sets these apart, although their tag is inline.
_OWN_LINE = r.TITLE | r.PRICE | r.DESCRIPTION | r.TRIMMINGS | r.CATEGORY


@dataclass(slots=True)
class Line:
    text: str
    box: Box
    start: int  # Its first piece in the outline.
    number: int = 0  # Its place among the lines.
    within: int = 0  # The roles of its box and of those around it.
    words: str = ""  # What is left without prices; empty for a stock phrase.
    price: bool = False
    bare: bool = False  # A number that only its neighbours can show to be a price.
    buy: bool = False

    @property
    def is_stock_code(self) -> bool:
        """Whether it is a table's cell with only a code, such as AB-120."""
        return self.box.tag == "td" and bool(_STOCK_CODE.fullmatch(self.words))

    @property
    def is_prose(self) -> bool:
        """Whether it says more than an amount."""
        return bool(self.text and not self.bare and (self.words or not self.price))


def lines_of(outline: Outline, roles: list[int], under: list[int], pieces: list[str]) -> list[Line]:
    """The outline's blocks, split into fields. `under` has each box's roles with its ancestors'."""
    icons, owners = pieces is not outline.pieces, outline.owners
    lines: list[Line] = []
    titled: Box | None = None
    for block in outline.blocks:
        start, around = block.start, under[block.box.index]
        if around & r.FRAME:
            continue
        text = "".join(pieces[start : block.stop]) if icons else block.text
        # A line break does not end a title.
        if block.box is titled and owners[start] is lines[-1].box and len(lines[-1].text) < LONGEST_NAME:
            lines[-1].text = tidy(f"{lines[-1].text} {text}")
        elif block.stop - start == 1 or block.text == pieces[start].strip():
            lines.append(Line(tidy(text) if icons else text, owners[start], start))
        else:
            lines += _fields(block, pieces, owners, roles, under)
        titled = block.box if under[owners[start].index] & r.ANY_TITLE else None
    for first, second in pairwise(lines):
        if len(first.text) <= _LONGEST_PRICE_PART and len(second.text) <= _LONGEST_PRICE_PART:
            first.text, second.text = _with_price_joined(first.text, second.text)
    for number, line in enumerate(lines):
        line.number = number
        if 0 < len(line.text) <= _LONGEST_LINE:
            _mark(line, roles, under[line.box.index])
    return lines


def _fields(
    block: Block, pieces: list[str], owners: list[Box], roles: list[int], under: list[int]
) -> list[Line]:
    lines: list[Line] = []
    field = None
    for index in range(block.start, block.stop):
        piece, owner, before = pieces[index], owners[index], field
        if piece.strip():
            field = owner
            while field.tag in INLINE and not roles[field.index] & _OWN_LINE and field.parent:
                field = field.parent
            is_titled, is_last = bool(under[owner.index] & r.ANY_TITLE), owner.stop >= block.stop - 1
            if field is not before or _stands_apart(piece, owner, lines[-1], is_titled, is_last):
                lines.append(Line(piece, owner, index))
                continue
        lines[-1].text += piece
    for line in lines:
        line.text = tidy(line.text)
    return lines


def without_closing_amount(text: str) -> str:
    """`Hummus ..... 12` without the dots and the number."""
    found = _CLOSING_AMOUNT.search(text, max(0, len(text) - 50))
    return text[: found.start()].rstrip(_LEADERS) if found else text


def is_bare_amount(line: Line) -> bool:
    """Whether a line is, or ends in, a number that would be a price on a menu."""
    if line.price or line.within & r.TRIMMINGS:
        return False
    if line.bare:
        return line.box.link < 0 or not line.within & r.ANY_TITLE
    if not line.words or len(line.text) > 200 or (name := without_closing_amount(line.text)) == line.text:
        return False
    ending = line.text[len(name) :]
    if ending.lstrip()[:1] in _LEADERS:
        return not ending.startswith("-")  # "Model X-12" is one name.
    return "." in ending or (line.box.tag in ("li", "p") and line.box.link < 0 and len(name) <= 40)


def _stands_apart(piece: str, owner: Box, line: Line, is_titled: bool, is_last: bool) -> bool:
    """Whether an inline element is a field of its own."""
    text = piece.strip()
    # A badge before a name, or a date after its link.
    if line.box.link != owner.link and (line.box.link >= 0 or not is_titled):
        return is_titled or len(line.text) > _LONGEST_PRICE_PART * 2 or not owner.holds(line.box)
    if is_titled and line.box.tag == "span" and not line.box.holds(owner) and is_badge(line.text):
        return True
    if owner.holds(line.box):
        return False
    if (not is_titled or (is_last and owner.tag == "span")) and _BARE_NUMBER.fullmatch(text):
        return True
    if line.text[-1].isalnum() and text[0].isalpha() and has_arabic(line.text[:200]) != has_arabic(text):
        return True
    return not is_titled and not line.box.holds(owner)


@lru_cache(maxsize=1_024)
def _with_price_joined(first: str, second: str) -> tuple[str, str]:
    """An amount and its currency are often two elements."""
    amount, unit = (second, first) if DIGIT.search(second) else (first, second)
    is_pair = _BARE_NUMBER.fullmatch(amount) and unit and not DIGIT.search(unit)
    if not is_pair or _read(joined := f"{first} {second}")[:2] != ("", True):
        return first, second
    return (joined, "") if amount is first else ("", joined)


def _mark(line: Line, roles: list[int], around: int) -> None:
    box = line.box
    has_figure, line.bare = _figures(line.text)
    line.price = has_figure and bool(around & r.PRICE) and _in_price_box(line, roles)
    if line.price or line.bare:
        return
    line.words, is_price, line.buy = _read(line.text)
    line.price = is_price and box.tag != "th"
    # A button's class says what it does, in whichever language its label is.
    if around & r.CART and not line.price:
        for near in (box, box.parent or box):
            if roles[near.index] & r.CART and near.last - near.first == 1:
                line.words, line.buy = "", len(line.text) <= _LONGEST_PHRASE


@lru_cache(maxsize=2_048)
def _figures(text: str) -> tuple[bool, bool]:
    """Whether a text has a figure, and whether it has nothing else."""
    return bool(DIGIT.search(text)), bool(_BARE_NUMBER.fullmatch(text))


@lru_cache(maxsize=2_048)
def _read(text: str) -> tuple[str, bool, bool]:
    """A text's own words, whether it asks a price and whether it offers to sell. Listings repeat most."""
    left, is_price = text, False
    if DIGIT.search(text):
        left = strip_prices(text, is_name=True)
        is_price = _is_price_tag(text, left)
    elif len(text) <= 80 and (unstated := UNSTATED_PRICE.search(text)):
        left, is_price = text[: unstated.start()], True
    if len(left) > _LONGEST_PHRASE:
        return left, is_price, False
    phrase = wording(left)
    is_buy = bool(BUY.fullmatch(phrase))
    return "" if is_buy or is_stock_phrase(phrase) else left, is_price, is_buy


def _is_price_tag(text: str, left: str) -> bool:
    """Whether a line asks a price, rather than mentioning one in a sentence or promising a discount."""
    if left == text or ("%" in text and not find_prices(text)):
        return False
    if len(left) <= 25:
        return bool(left) or len(text) <= 80
    return text.startswith(left.rstrip(".")) or (len(left) <= 60 and text.endswith(left))


def _in_price_box(line: Line, roles: list[int]) -> bool:
    parent = line.box.parent or line.box
    for box in (line.box, parent, parent.parent or parent):
        if (own := roles[box.index]) & r.PRICE:
            return line.bare or (box.last - box.first == 1 and not own & r.ITEM and len(line.text) <= 40)
        if own & r.ANY_TITLE:
            break
    return False
