"""A page's outline as lines. These are finer than its blocks: a title or a price in a span is one too."""

import re
from dataclasses import dataclass
from itertools import pairwise

from sabiya_crawl.business.services import facts, fragments, shapes
from sabiya_crawl.business.services.lines import LAST_HEADING, LONGEST_NAME, Line, Rank
from sabiya_crawl.business.services.styles import Style, is_navigation, marks_of, style_of
from sabiya_crawl.business.services.vocabulary import Topic
from sabiya_crawl.reading.currency_icons import pieces_with_currencies
from sabiya_crawl.reading.markup import look_of
from sabiya_crawl.reading.outline import HEADINGS, INLINE, STRUCK_OUT, Box, Outline
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.text import tidy, visible

_SKIPPED_TAGS = STRUCK_OUT | {"dialog"}
_SKIPPED_ROLES = frozenset({"navigation", "contentinfo", "dialog", "search", "menubar"})
_BOX_TAGS = frozenset({"div", "li", "a", "article", "td", "button", "label"})
_TABS = "[role=tab], [data-toggle=tab], [data-toggle=pill], [data-bs-toggle=tab], [data-bs-toggle=pill]"
_MOST_SPAN = 100
_SHORT_PAGE = 40  # In pieces of text.
_LONGEST_QUOTE = 4  # In blocks. Old pages indent their whole content as a quotation.
_ICON_GLYPH = re.compile("[\ue000-\uf8ff]")


def lines_in(page: Page) -> list[Line]:
    return _Reader(page.outline, page.regions, _tabs_of(page)).read()


def _tabs_of(page: Page) -> dict[str, Box]:
    """Each tab, under the id of the pane that it shows."""
    tabs = page.outline.select(_TABS)
    panes = ((tab.get("aria-controls") or tab.get("data-bs-target") or tab.get("href"), tab) for tab in tabs)
    return {pane.lstrip("#"): tab for pane, tab in panes if pane.lstrip("#")}


@dataclass(slots=True)
class _Open:
    """A box that has not ended yet, and the reader's counts at its start."""

    box: Box
    style: Style
    is_apart: bool = False
    may_be_menu: bool = False
    lines: int = 0
    titles: int = 0
    unlinked: int = 0
    # For a table row, each cell and the count of lines at its start.
    cells: list[tuple[Box, int]] | None = None


class _Reader:
    def __init__(self, outline: Outline, regions: list[Region], tabs: dict[str, Box]) -> None:
        self.outline, self.regions, self.tabs = outline, regions, tabs
        self.written = pieces_with_currencies(outline)
        self.done = 0  # How many of the outline's pieces have been read.
        self.lines: list[Line] = []
        self.titles: list[Line] = []
        self.pieces: list[tuple[str, Style]] = []  # Of the line being read.
        self.unlinked = 0  # How many lines are not links.
        self.spanned: list[list[list[str]]] = []  # For each coming row, the cells that reach down into it.
        self.row_start = 0  # The count of lines at the start of the last table cell.
        self.after_element = False  # No words have come since an element ended.

    def read(self) -> list[Line]:
        boxes, index = self.outline.boxes, 1
        opened = [_Open(boxes[0], Style(), is_apart=True)]
        while opened:
            outer = opened[-1]
            if index == outer.box.end:
                self._read_to(outer.box.stop, outer.style)
                self._close(opened.pop())
                self.after_element = True
                continue
            box = boxes[index]
            self._read_to(box.start, outer.style)
            if inner := self._open(box, outer.style):
                if outer.cells is not None:
                    outer.cells.append((box, inner.lines))
                opened.append(inner)
                if self.tabs and (tab := self.tabs.get(box.get("id"))):
                    self._head_pane(box, tab, inner.style)
                index += 1
            else:
                index, self.done, self.after_element = box.end, box.stop, True
        return self.lines

    def _head_pane(self, pane: Box, tab: Box, style: Style) -> None:
        """The tabs stand together, far from their panes. Each is the title of a pane that opens with none."""
        opening = self.outline.blocks[pane.first : min(pane.first + 1, pane.last)]
        if opening and opening[0].box.tag not in HEADINGS and tab.stop < pane.start:
            self._emit(self.outline.text_of(tab), style._replace(rank=LAST_HEADING), None)

    def _read_to(self, stop: int, style: Style) -> None:
        for text in self.written[self.done : stop]:
            self._add(text, style)
        self.done = stop

    def _open(self, box: Box, outer: Style) -> _Open | None:
        """None for a box that holds no content."""
        tag = box.tag
        marks = marks_of("" if tag == "body" else f"{box.names} {box.get('itemprop')[:60]}".strip())
        if marks.skipped or tag in _SKIPPED_TAGS or box.get("role") in _SKIPPED_ROLES:
            return None
        if is_navigation(self.outline, box) or self._is_footer(box):
            return None
        if tag == "blockquote" and box.last - box.first <= _LONGEST_QUOTE:
            return None
        if marks.topic is Topic.OTHER and (box.stop - box.start) * 2 > len(self.written) > _SHORT_PAGE:
            # A theme's name for the whole page says nothing of its parts.
            marks = marks._replace(topic=None)
        if box.last - box.first == 1 and "line-through" in box.get("style"):
            return None
        # Markup inside a heading or a price does not split it.
        whole = outer.rank <= LAST_HEADING or outer.price_slot
        apart = tag not in INLINE or (marks.apart and not outer.price_slot and (marks.price or not whole))
        if tag == "br" and whole:
            apart = False
            self._add(" ", outer)
        # In one line, "Package 1" and "SAR 30" would read as one riyal.
        apart = apart or (self.after_element and not whole and self._follows_number(box))
        if apart or (tag == "a" and self.after_element and not whole):
            self._flush()
        elif self.pieces and box.stop > box.start and tag in ("span", "small", "sup", "em", "i", "ins"):
            self._space(self.written[box.start], tag, outer)
        if tag in ("td", "th"):
            self.row_start = len(self.lines)
        self.after_element = False
        may_be_menu = marks.menu or tag in ("header", "aside")
        cells: list[tuple[Box, int]] | None = [] if tag == "tr" else None
        style = style_of(box, marks, outer)
        return _Open(box, style, apart, may_be_menu, len(self.lines), len(self.titles), self.unlinked, cells)

    def _is_footer(self, box: Box) -> bool:
        """Whether the page's footer starts here. A card's own footer holds its price and little else."""
        if self.regions[box.index] is not Region.FOOTER:
            return False
        return box.last - box.first > 2 or not facts.read(self.outline.text_of(box)).quotes

    def _add(self, text: str, style: Style) -> None:
        if text and (self.pieces or not text.isspace()):
            self.pieces.append((text, style))
            self.after_element = self.after_element and text.isspace()

    def _follows_number(self, box: Box) -> bool:
        if not self.pieces or box.stop != box.start + 1 or not self.pieces[-1][0][-1].isdecimal():
            return False
        return facts.is_price(self.written[box.start].strip())

    def _space(self, text: str, tag: str, style: Style) -> None:
        """Part spans that a style sheet sets apart, but not a drop cap or the pieces of a price."""
        before, first = self.pieces[-1][0], text[0]
        last = before[-1]
        if tag == "sup" and last.isdecimal() and len(text) == 2 and text.isdecimal():
            self.pieces.append((".", style))
        if tag == "sup" or style.price_slot or len(before) == 1 or not last.isalnum() or first in ".,'’":
            return
        other_script = last.isalpha() and first.isalpha() and last.isascii() != first.isascii()
        if self.after_element or other_script or (last.islower() and not first.islower()):
            self.pieces.append((" ", style))

    def _flush(self) -> None:
        if not self.pieces:
            return
        pieces, self.pieces = self.pieces, []
        worded = [index for index, (text, _) in enumerate(pieces) if any(map(str.isalnum, text))]
        if not worded:
            return
        lead = pieces[worded[0]][1]
        split = next((index for index in worded if pieces[index][1].rank > lead.rank), 0)
        if split and lead.rank > LAST_HEADING:
            name, rest = ("".join(text for text, _ in part) for part in (pieces[:split], pieces[split:]))
            # Bold words that open a sentence are not a title.
            if name.rstrip().endswith(":") or not rest.lstrip()[:1].islower():
                self._emit(name, lead, lead.link)
                self._emit(rest.lstrip(" :-–—"), pieces[split][1]._replace(listed=False), None)
                return
            lead = pieces[split][1]
        linked = all(pieces[index][1].link is not None for index in worded)
        self._emit("".join(text for text, _ in pieces), lead, lead.link if linked else None)

    def _emit(self, text: str, style: Style, link: str | None) -> None:
        text = tidy(text if text.isascii() else _ICON_GLYPH.sub("", visible(text)))
        rank, tag, look, depth, topic, _, listed, price_slot = style
        if len(self.lines) > self.row_start and fragments.join(last := self.lines[-1], text, look):
            if self.titles and self.titles[-1] is last:
                self.titles.pop()
            return
        is_long = rank > LAST_HEADING and len(text) > LONGEST_NAME
        if rank < Rank.PLAIN and (is_long or price_slot or facts.names_nothing(text)):
            rank = Rank.PLAIN
        line = Line(text, rank, tag, look, depth, topic, link, listed, price_slot, len(self.lines) + 1)
        self.lines.append(line)
        self.unlinked += link is None
        if rank < Rank.PLAIN:
            self.titles.append(line)

    def _close(self, start: _Open) -> None:
        tag, first, titles = start.box.tag, start.lines, start.titles
        if start.is_apart or (tag == "a" and len(self.lines) > first):
            self._flush()
        if tag in ("table", "thead", "tbody"):
            self.spanned = []
        count = len(self.lines) - first
        if not count:
            return
        inside = self.lines[first:] if count <= 16 else []
        last = self.lines[-min(count, 3) :]
        mostly_links = (self.unlinked - start.unlinked) * 5 <= count
        if start.may_be_menu and count >= 2 and mostly_links and shapes.all_short(last):
            del self.lines[first:], self.titles[titles:]
            self.unlinked = start.unlinked
        elif start.cells and (count > 1 or self.spanned) and shapes.is_row(inside, len(start.cells)):
            self._make_row(start.cells, first)
            del self.lines[first + 1 :], self.titles[titles:]
        elif tag in _BOX_TAGS and (title := shapes.priced_title(inside)):
            # Wherever the price stands in the card, it is read right after the name.
            price = next(filter(fragments.is_price, inside))
            others = [line for line in inside if line is not price]
            others.insert(others.index(title) + 1, price)
            self.lines[first:] = others
            if title.rank == Rank.PLAIN:
                title.rank = Rank.FIRST_IN_BOX
                self.titles.append(title)
            self._mark_badges(others, titles)
            title.card_end = title.box_end = len(self.lines)
            title.holder = title.holder or look_of(start.box.element)
        elif tag == "tr" and count == 1 and shapes.is_band(list(self.outline.children(start.box)), inside[0]):
            inside[0].rank = Rank.TITLED
            self.titles.append(inside[0])
        elif len(self.titles) > titles:
            if inside:
                self._mark_badges(inside, titles)
            title = self.titles[titles]
            title.box_end = len(self.lines)
            title.holder = title.holder or (look_of(start.box.element) if count > 1 else "")
            if title.card_end and shapes.only_describe(self.lines[title.card_end :], title):
                title.card_end = title.box_end
        elif tag in _BOX_TAGS and (title := shapes.box_title(inside)):
            title.rank, title.box_end = Rank.FIRST_IN_BOX, len(self.lines)
            self.titles.append(title)

    def _make_row(self, cells: list[tuple[Box, int]], first: int) -> None:
        """Fold a row's lines into its first. A cell that opens the row and spans others opens those too."""
        row, inside = self.lines[first], self.lines[first:]
        bounds = pairwise([first, *(begin for _, begin in cells[1:]), len(self.lines)])
        own = [[line.text for line in self.lines[begin:end]] for begin, end in bounds]
        above = self.spanned.pop() if self.spanned else []
        span = cells[0][0].get("rowspan")[:3]
        if not above and span.isdecimal():
            self.spanned = [own[:1]] * (min(int(span), _MOST_SPAN) - 1)
        row.cells, row.is_spanned = above + own, bool(above or self.spanned)
        row.tag, row.look = "th" if all(line.tag == "th" for line in inside) else "tr", ""
        row.rank, row.box_end = Rank.PLAIN, first + 1

    def _mark_badges(self, inside: list[Line], titles: int) -> None:
        """In a card with one main title, the line or two above that title are its own."""
        title = min((line for line in inside if not line.above_title), key=lambda line: line.rank)
        above = inside[: inside.index(title)]
        if title.rank > Rank.TITLED or sum(line.rank == title.rank for line in inside) > 1 or len(above) > 2:
            return
        if all(len(line.text) <= 40 and line.rank > LAST_HEADING and not line.cells for line in above):
            for line in above:
                line.above_title = True
            self.titles[titles:] = [line for line in self.titles[titles:] if not line.above_title]
