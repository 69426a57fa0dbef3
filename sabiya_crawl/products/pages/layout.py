"""What each box of a page's outline is to a shop, counted so that any box is judged in constant time."""

from collections.abc import Iterable
from itertools import accumulate, compress, islice

from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.lines import LONGEST_NAME, Line, is_bare_amount, lines_of
from sabiya_crawl.products.pages.phrases import SELLS
from sabiya_crawl.reading.addresses import path_of
from sabiya_crawl.reading.currency_icons import drawn_signs, pieces_with_currencies
from sabiya_crawl.reading.markup import is_hidden
from sabiya_crawl.reading.outline import Box, Sums
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import fold

_HIDDEN = lazy_pattern(r"(?:^|\s)(?:is-)?(?:hidden|hide|d-none)(?:$|\s)")
_OFF = lazy_pattern(r"(?<![a-z])disabled(?!:)")
_PASSED_DOWN = ~(r.PRICE | r.ITEM | r.PRODUCT)
# In lines: a box that is longer is no title, and no button or description.
_LONGEST_TITLE, _LONGEST_FIELD = 4, 12
# A box with this share of the page's lines, or of its prices and so many pictures, is no sidebar.
_MOST_OF_THE_PAGE, _PICTURES_OF_A_GRID = 0.6, 6
_PARTS = frozenset({"main", "h1", "nav", "header", "footer"})
_CONTENT_TAGS = frozenset({"main", "article", "section"})


class Tally(Sums):
    """Counts of a flag of each box."""

    def inside(self, box: Box) -> float:
        return self._sums[box.end] - self._sums[box.index]


class LineTally(Sums):
    """Counts of a flag of each line."""

    def __init__(self, flags: Iterable[object], line_at: list[int]) -> None:
        super().__init__(map(bool, flags))
        self.line_at = line_at

    def inside(self, box: Box) -> float:
        return self._sums[self.line_at[box.stop]] - self._sums[self.line_at[box.start]]


class Layout:
    """The lines leave out the site's header, footer and navigation."""

    def __init__(self, page: Page) -> None:
        self.outline = outline = page.outline
        self.boxes = boxes = outline.boxes
        parts = [box for box in boxes if box.tag in _PARTS]
        self.main = next((box for box in parts if box.tag == "main"), None)
        self.titles = [box for box in parts if box.tag == "h1"]
        landmarks = filter(None, (self.main, *self.titles[:20]))
        self._around_content = {above for box in landmarks for above in (box, *box.ancestors())}
        self.parents = [box.parent.index if box.parent else 0 for box in boxes]
        # By each box's index: what it is called, and that with the roles of the boxes around it.
        self.classes = [box.element.attr("class") for box in boxes]
        self.roles = roles = r.roles_of(outline, self.classes)
        framed = roles.copy()
        for box in parts:
            if box.tag not in ("main", "h1"):
                framed[box.index] = self._with_frame(box)
        self.within = self._passed_down(framed)
        pictures = outline.select("img,[style*='url(']")
        icons = drawn_signs(outline)
        self.lines = lines = lines_of(outline, roles, self.within, pieces_with_currencies(outline, icons))
        starts = [0] * len(outline.pieces)
        for line in lines:
            starts[line.start] = 1
        self.line_at = list(accumulate(starts, initial=0))
        self.prices = self.tally([line.price for line in lines])
        self.is_picture = is_picture = bytearray(len(boxes))
        for box in set(pictures).difference(icons):
            is_picture[box.index] = True
        self.images = Tally(is_picture)
        self._settle_roles()
        # A number with no currency is a price only on a page that is about selling.
        bare = {line.number for line in lines if line.text[-1:].isdecimal() and is_bare_amount(line)}
        if bare and not _sells(page, lines):
            bare.clear()
        self.amounts = self.tally([line.price or line.buy or line.number in bare for line in lines])
        self.names = self.tally([line.words and can_name(line) and not line.is_stock_code for line in lines])

    def tally(self, flags: Iterable[object]) -> LineTally:
        return LineTally(flags, self.line_at)

    def first(self, box: Box) -> int:
        """The box holds the lines `first:last`."""
        return self.line_at[box.start]

    def last(self, box: Box) -> int:
        return self.line_at[box.stop]

    def size(self, box: Box) -> int:
        return self.line_at[box.stop] - self.line_at[box.start]

    def lines_in(self, box: Box) -> list[Line]:
        return self.lines[self.line_at[box.start] : self.line_at[box.stop]]

    def _passed_down(self, roles: list[int]) -> list[int]:
        for index, parent in enumerate(self.parents):
            roles[index] |= roles[parent]
        return roles

    def _with_frame(self, box: Box) -> int:
        """Cards and sections have headers and footers too, but only the page's own are near the top."""
        roles = self.roles[box.index]
        if self.main and box.holds(self.main):
            return roles
        if box.tag != "nav":
            above = list(islice(box.ancestors(), 5))
            cards = (near for near in above[:-2] if self.roles[near.index] & (r.ITEM | r.PRODUCT))
            if len(above) == 5 or any(cards) or any(near.tag in _CONTENT_TAGS for near in above):
                return roles
            if box in self._around_content and box.element.select_one("nav") is None:
                return roles
        return roles | r.FRAME

    def _settle_roles(self) -> None:
        """A wrapper that is named for something that it holds passes no role down."""
        named = Tally([roles & r.ANY_TITLE > 0 for roles in self.roles])
        own = [
            roles & _PASSED_DOWN | within & r.FRAME
            for roles, within in zip(self.roles, self.within, strict=True)
        ]
        for box in compress(self.boxes, own):
            if box.end - box.index > 1 and box.stop > box.start and not own[box.index] & r.FRAME:
                holds_title = named.inside(box) > 0
                if holds_title or box.stop - box.start > 1 or own[box.index] & r.OFF_TOPIC:
                    own[box.index] &= ~self._belied_roles(box, holds_title)
        self.within = self._passed_down(own)
        for line in self.lines:
            line.within = own[line.box.index]

    def _belied_roles(self, box: Box, holds_title: bool) -> int:
        """The roles that this box holds too much to have."""
        size, belied = self.size(box), 0
        holds_offer = size > 1 and self.prices.inside(box) > 0
        if size > _LONGEST_TITLE:
            belied |= r.ANY_TITLE
        if size > _LONGEST_FIELD or holds_title or holds_offer:
            belied |= r.DESCRIPTION | r.ACTION | r.CATEGORY
        if holds_title and (holds_offer or self.images.inside(box)):
            belied |= r.LABEL | r.SWATCH
        if self.roles[box.index] & r.OFF_TOPIC and self._is_content(box):
            belied |= r.OFF_TOPIC
        return belied

    def _is_content(self, box: Box) -> bool:
        main = self.main
        if box.tag in ("html", "body") or box in self._around_content:
            return True
        if box.tag == "aside" or self.roles[box.index] & r.RELATED or (main and not main.holds(box)):
            return False
        whole = main or self.boxes[0]
        if self.images.inside(box) >= _PICTURES_OF_A_GRID and self.prices.inside(
            box
        ) > _MOST_OF_THE_PAGE * self.prices.inside(whole):
            return True
        return self.size(box) > _MOST_OF_THE_PAGE * self.size(whole)


def _sells(page: Page, lines: list[Line]) -> bool:
    labels = (line.text for line in lines if len(line.text) <= 40 and line.box.link < 0)
    return any(map(SELLS.search, map(fold, (page.title, path_of(page.url), *labels))))


@once_per_page
def layout_of(page: Page) -> Layout:
    return Layout(page)


def is_shown(box: Box, enabled: bool = False) -> bool:
    """Whether the markup lets a box be seen and, if asked, used. A style sheet may still hide it."""
    for near in box.around(2):
        attr, names = near.element.attr, near.get("class")
        if is_hidden(near.element) or _HIDDEN.search(names):
            return False
        if enabled and (
            attr("disabled") is not None or attr("aria-disabled") == "true" or _OFF.search(names)
        ):
            return False
    return True


def prose(lines: Iterable[Line]) -> str:
    """The text of these lines, without the amounts that only their place gives away."""
    return "\n".join(line.text for line in lines if line.is_prose)


def prose_of(html: str) -> str:
    return prose(Layout(Page(html, "")).lines)


def is_title(line: Line) -> bool:
    return bool(line.within & r.ANY_TITLE) and can_name(line)


def is_page_title(line: Line) -> bool:
    return line.box.tag == "h1" or (line.box.parent is not None and line.box.parent.tag == "h1")


def can_name(line: Line) -> bool:
    return 0 < len(line.words) <= LONGEST_NAME and not line.within & r.TRIMMINGS
