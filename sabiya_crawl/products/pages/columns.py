"""A page's repeated structure.

A template writes each field of its cards at the same place in the markup. The lines at one such place are
a column, as if the cards were the rows of a table. A line's card is the box that it shares with no other
line of its column.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import median_low

from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.layout import Layout
from sabiya_crawl.products.pages.lines import LONGEST_NAME, Line
from sabiya_crawl.products.pages.phrases import is_badge
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import tidy

_DEEPEST_CARD = 16
# The lines that a card may hold, and those that one with no neighbour may gain in one step.
_LONGEST_CARD, _LONGEST_STEP = 200, 12
_SAMPLE, _FEW_BOXES, _MOST_LIKE_FIELDS = 6, 5, 4
# Beyond this share of repeats, a column is a label of the template's.
_MOST_REPEATS = 0.8
_ITEM_TAGS = frozenset({"li", "tr", "article"})
_SERIAL = lazy_pattern(r"\d{3,}|\b(?:first|last|odd|even|active)\b| ")


@dataclass(slots=True)
class Card:
    name: Line
    box: Box
    # It holds the lines `first:last`. In a list with nothing around each item, they run past its box.
    first: int
    last: int
    # Empty where only line breaks part it from its neighbours.
    boxes: list[Box]
    lines: list[Line]
    is_flat: bool
    url: str | None = None

    @property
    def build(self) -> tuple[str, ...]:
        """Equal for the cards of one template, wherever on the page they stand."""
        name, outer = self.name.box, self.name.box.parent or self.name.box
        return name.tag, outer.tag, _style(name.get("class"), outer.get("class"))

    @property
    def shows_price(self) -> bool:
        return any(line.price for line in self.lines)

    @property
    def has_buy_button(self) -> bool:
        return any(line.buy for line in self.lines)


class Column:
    def __init__(self, lines: list[Line], layout: Layout) -> None:
        self.lines, self._layout = lines, layout
        count = min(len(lines), _SAMPLE)
        ways = {n: self._way_up(n) for n in (step * len(lines) // count for step in range(count))}
        # The only card of a last row would otherwise take in the row.
        self._depth = median_low(map(len, ways.values()))
        # Enough of its cards to judge it by.
        self.sample = [self._card(n, way[: self._depth]) for n, way in ways.items()]

    def cards(self) -> list[Card]:
        if len(self.sample) == len(self.lines):
            return self.sample
        return [self._card(n, self._way_up(n)[: self._depth]) for n in range(len(self.lines))]

    @cached_property
    def _pictures_lead(self) -> bool:
        return any(self._layout.is_picture[box.index] for box in self._just_before(self.lines[0]))

    def _just_before(self, line: Line) -> list[Box]:
        """The boxes between a line and the text before it."""
        near = self._layout.boxes[max(line.box.index - _FEW_BOXES, 0) : line.box.index]
        return [box for box in near if box.start == box.stop == line.start]

    def _way_up(self, n: int) -> list[Box]:
        """The boxes around a line, as far out as its card may reach."""
        layout, lines, box = self._layout, self.lines, self.lines[n].box
        before = lines[n - 1].start if n else -1
        after = lines[n + 1].start if n + 1 < len(lines) else len(layout.line_at)
        way = [box]
        while (parent := box.parent) and len(way) <= _DEEPEST_CARD:
            if parent.start <= before or parent.stop > after or parent.tag in ("body", "main"):
                break
            if (size := layout.size(parent)) > _LONGEST_CARD:
                break
            gained = size - layout.size(box)
            if gained and layout.amounts.inside(box) and (box.tag in _ITEM_TAGS or layout.images.inside(box)):
                if len(lines) == 1 or gained > _LONGEST_STEP:
                    break
            elif len(lines) == 1 and gained > _LONGEST_STEP:
                break
            way.append(box := parent)
        return way

    def _card(self, n: int, way: list[Box]) -> Card:
        layout, line, box = self._layout, self.lines[n], way[-1]
        first, last, boxes = layout.first(box), layout.last(box), layout.outline.within(box)
        neighbours = [other.number for other in self.lines[max(n - 1, 0) : n + 2]]
        is_shared = sum(first <= number < last for number in neighbours) > 1
        is_bare = last - first <= 2 and not (layout.amounts.inside(box) or layout.images.inside(box))
        if is_flat := is_shared or (is_bare and len(self.lines) > 1):
            end = last if is_shared else layout.last(box.parent or box)
            first, boxes = line.number, [] if is_shared else boxes
            if self._pictures_lead:
                boxes = self._just_before(line) + boxes
            last = min(end, first + _LONGEST_STEP, *(number for number in neighbours if number > first))
        return Card(line, box, first, last, boxes, layout.lines[first:last], is_flat)


def columns_of(layout: Layout) -> Iterator[Column]:
    """The columns whose lines may be names."""
    paths = [0] * len(layout.boxes)
    for box, above in zip(layout.boxes, layout.parents, strict=True):
        paths[box.index] = hash((paths[above], box.tag))
    columns: dict[object, list[Line]] = defaultdict(list)
    latest: dict[object, tuple[Line, int]] = {}
    for line in layout.lines:
        box, is_titled = line.box, line.within & r.ANY_TITLE
        if not (line.words or line.bare or is_titled) or line.within & r.OFF_TOPIC or not _may_name(line):
            continue
        style = _style(layout.classes[box.index], layout.classes[layout.parents[box.index]])
        place = paths[box.index], style, line.within & r.CAROUSEL
        before, rank = latest.get(place, (None, 0))
        # Two fields of one card may be marked up alike, as a table's cells are.
        follows = (
            before
            and not layout.amounts.between(before.number, line.number + 1)
            and not layout.images.between(before.box.index, box.index)
            and _item_of(before.box) is _item_of(box)
            and (not is_titled or before.text == line.text or before.box.parent is box.parent)
        )
        rank = rank + 1 if follows else 0
        latest[place] = line, rank
        if rank < _MOST_LIKE_FIELDS:
            columns[place, rank].append(line)
    return (Column(lines, layout) for lines in columns.values() if repeats(lines, layout) <= _MOST_REPEATS)


def _item_of(box: Box) -> Box | None:
    for _ in range(_DEEPEST_CARD):
        if box.tag in _ITEM_TAGS or not box.parent:
            break
        box = box.parent
    return box if box.tag in _ITEM_TAGS else None


def _may_name(line: Line) -> bool:
    if line.words:
        return len(line.words) <= LONGEST_NAME
    # A number or a stock phrase may be a name too, where the names stand.
    stands_out = line.within & r.ANY_TITLE or (line.bare and line.box.link >= 0)
    return bool(stands_out and line.text and not (line.price or line.buy or is_badge(line.text)))


def cards_named_by_pictures(layout: Layout) -> Iterator[Card]:
    """Cards that show a picture and a price, and no name but the picture's own."""
    last = 0
    for line in layout.lines:
        if line.price and line.number >= last and not line.within & r.OFF_TOPIC:
            box = next(filter(layout.images.inside, line.box.around(_DEEPEST_CARD)), None)
            if box and layout.size(box) <= _LONGEST_STEP and not layout.names.inside(box):
                boxes, first, last = layout.outline.within(box), layout.first(box), layout.last(box)
                if name := tidy(next(alt_texts(boxes), "")):
                    named = Line(name, line.box, line.start, line.number, words=name)
                    yield Card(named, box, first, last, boxes, layout.lines_in(box), is_flat=False)


def alt_texts(boxes: list[Box]) -> Iterator[str]:
    for box in boxes:
        if box.tag == "img" and (said := box.get("alt") or box.get("title")):
            yield said


def repeats(lines: list[Line], layout: Layout) -> float:
    """Products may share a name. Then their cards say nothing else, and each leads to its own page."""
    different: set[object] = {line.text for line in lines}
    first = lines[0]
    if len(different) < len(lines) and first.within & r.HEADING and first.words:
        links = ((box.get("href") for box in x.box.around(3) if box.index == box.link) for x in lines)
        if layout.names.between(first.number, lines[1].number) == 1:
            different = {(line.text, next(link, "")) for line, link in zip(lines, links, strict=True)}
    return 1 - len(different) / len(lines)


@lru_cache(maxsize=2_048)
def _style(classes: str | None, outer: str | None) -> str:
    """An element's classes and its parent's first, less what differs from card to card."""
    return _SERIAL.sub("", f"{(classes or '')[:200]}<{''.join((outer or '')[:200].split()[:1])}")
