"""A page as its boxes, its blocks of text and their pieces. This is the one walk of the tree.

All three lists are in page order, and a box knows its stretch of each. So what a box holds is a slice, and
whether one box holds another is a comparison.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, islice

from turbohtml import Element, Node, Text

from sabiya_crawl.reading.markup import MAY_BE_HIDDEN, is_hidden
from sabiya_crawl.reading.text import has_text, tidy

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
# These get no box.
UNSEEN = frozenset({"head", "title", "script", "style", "noscript", "template", "meta", "link"})
# These get a box, but what they hold is not read: it is no running text.
SEALED = frozenset({"svg", "select", "datalist", "textarea", "iframe", "noframes", "noembed", "rt", "rp"})
# These do not end a block.
INLINE = frozenset(
    {"a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font"}
    | {"i", "img", "ins", "kbd", "mark", "nobr", "q", "rp", "rt", "ruby", "s", "samp", "small", "span"}
    | {"strike", "strong", "sub", "sup", "svg", "time", "tt", "u", "var", "wbr"}
)
STRUCK_OUT = frozenset({"del", "s", "strike"})
_EMPTY = SEALED | {"img", "br", "hr", "input", "source"}
_LONGEST_NAMES, _LONGEST_LABEL = 300, 60


class Box:
    """An element. It holds the boxes `index:end`, the blocks `first:last` and the pieces `start:stop`.

    An inline box may share its first and last block with the text around it.
    """

    __slots__ = ("element", "end", "first", "index", "last", "link", "parent", "start", "stop", "tag")

    element: Element
    tag: str
    parent: "Box | None"
    # The index of the <a href> that it is, or stands in. -1 outside links.
    link: int
    index: int
    end: int
    first: int
    last: int
    start: int
    stop: int

    def get(self, name: str) -> str:
        """An attribute. Empty where the element lacks it."""
        return self.element.attr(name) or ""

    @property
    def names(self) -> str:
        """What the template calls it: its class and id."""
        attr = self.element.attr
        return f"{attr('class') or ''} {attr('id') or ''}"[:_LONGEST_NAMES]

    def holds(self, other: "Box") -> bool:
        """A box holds itself."""
        return self.index <= other.index < self.end

    def ancestors(self) -> Iterator["Box"]:
        box = self.parent
        while box is not None:
            yield box
            box = box.parent

    def around(self, levels: int) -> list["Box"]:
        """The box and its nearest ancestors, but for those whose names describe the whole page."""
        near = (self, *islice(self.ancestors(), levels))
        return [box for box in near if box.tag not in ("html", "body", "main")]

    def shared_with(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        return next(box for box in (self, *self.ancestors()) if box.holds(other))


class Block:
    """A line as a browser breaks it, tidy and never empty. It is made of the pieces `start:stop`."""

    __slots__ = ("box", "start", "stop", "text")

    text: str
    # The innermost box that holds all of it and is not inline.
    box: Box
    start: int
    stop: int


class Outline:
    def __init__(self, root: Element, left_out: Collection[Element] = (), *, text_only: bool = False) -> None:
        """A reader that needs none of a page's menus saves their cost by sealing them, in `left_out`.

        With `text_only`, what is sealed or holds nothing gets no box. A third of a page's elements are such.
        """
        self.boxes: list[Box] = []
        # The box of each <a href>.
        self.links: list[Box] = []
        self.blocks: list[Block] = []
        # Each text node as it is written, and the box that it stands in.
        self.pieces: list[str] = []
        self.owners: list[Box] = []
        self._walk(root, left_out, text_only)

    def select(self, selector: str) -> list[Box]:
        """The boxes that a CSS selector finds. An element that is unseen, or in a sealed one, has none."""
        return [
            box for found in self.boxes[0].element.select(selector) if (box := self._by_element.get(found))
        ]

    def within(self, box: Box) -> list[Box]:
        """The box and all that it holds."""
        return self.boxes[box.index : box.end]

    def children(self, box: Box) -> Iterator[Box]:
        index = box.index + 1
        while index < box.end:
            yield (child := self.boxes[index])
            index = child.end

    def lines_of(self, box: Box, most: int | None = None) -> list[str]:
        """The box's own text, a line for each of its first `most` blocks."""
        last = box.last if most is None else min(box.last, box.first + most)
        lines = (
            block.text
            if box.start <= block.start and block.stop <= box.stop
            else tidy("".join(self.pieces[max(box.start, block.start) : min(box.stop, block.stop)]))
            for block in self.blocks[box.first : last]
        )
        return list(filter(None, lines))

    def text_of(self, box: Box, most: int | None = 12) -> str:
        """The text of a small box on one line; of a large one, its start."""
        if box.last - box.first == 1:
            line = self.blocks[box.first]
            is_whole = box.start <= line.start and line.stop <= box.stop
            return line.text if is_whole else tidy("".join(self.pieces[box.start : box.stop]))
        return " ".join(self.lines_of(box, most))

    def linked(self, block: Block) -> int:
        """How many of the block's characters stand in links."""
        inside = [index for index in range(block.start, block.stop) if self.owners[index].link >= 0]
        if len(inside) == block.stop - block.start:
            return len(block.text)
        return sum([len(" ".join(self.pieces[index].split())) for index in inside])

    @cached_property
    def _by_element(self) -> dict[Element, Box]:
        return {box.element: box for box in self.boxes}

    def _walk(self, root: Element, left_out: Collection[Element], text_only: bool) -> None:
        """One loop with no call per node, since it runs for every node of every page."""
        boxes, blocks, pieces, owners = self.boxes, self.blocks, self.pieces, self.owners
        above: list[Iterator[Node]] = []
        children: Iterator[Node] = iter((root,))
        current: Box = None  # type: ignore[assignment]
        # The lengths of the three lists, and where the unfinished block starts in `pieces`, if there is one.
        index = first = stop = 0
        start = link = -1
        while True:
            for node in children:
                if type(node) is Text:
                    text = node.data
                    if start < 0:
                        if text.isspace() or not has_text(text):
                            continue
                        start = stop
                    pieces.append(text)
                    owners.append(current)
                    stop += 1
                elif type(node) is Element and (tag := node.tag) not in UNSEEN:
                    if start >= 0 and tag not in INLINE:
                        blocks.append(_block(pieces, owners[start], start, stop))
                        first, start = first + 1, -1
                    is_sealed = tag in _EMPTY or not len(node) or node in left_out
                    if is_sealed and text_only:
                        continue
                    box = Box()
                    box.element, box.tag, box.parent = node, tag, current
                    box.index, box.first, box.start = index, first, stop
                    box.link = link
                    if tag == "a" and node.attr("href") is not None:
                        box.link = index
                        self.links.append(box)
                    boxes.append(box)
                    index += 1
                    if is_sealed:
                        box.end, box.last, box.stop = index, first, stop
                        continue
                    above.append(children)
                    children, current, link = iter(node), box, box.link
                    break
            else:
                if not above:
                    return
                box, current, children = current, current.parent, above.pop()  # type: ignore[assignment]
                if start >= 0 and (box.tag not in INLINE or not above):
                    blocks.append(_block(pieces, owners[start], start, stop))
                    first, start = first + 1, -1
                box.end, box.stop = index, stop
                box.last = first + 1 if start >= 0 and stop > box.start else first
                if link == box.index:
                    link = current.link if above else -1


def _block(pieces: list[str], box: Box, start: int, stop: int) -> Block:
    while box.tag in INLINE and box.parent is not None:
        box = box.parent
    block = Block()
    block.text = tidy(pieces[start] if stop == start + 1 else "".join(pieces[start:]))
    block.box, block.start, block.stop = box, start, stop
    return block


class Sums:
    """The sum of any slice of a list, in constant time."""

    def __init__(self, values: Iterable[float]) -> None:
        self._sums = list(accumulate(values, initial=0))
        self.total = self._sums[-1]

    def between(self, start: int, stop: int) -> float:
        return self._sums[stop] - self._sums[start]

    def of(self, box: Box) -> float:
        """Where the list has a value for each block: the sum of those that the box holds."""
        return self._sums[box.last] - self._sums[box.first]


def text_of(element: Element) -> str:
    """All the text that a reader sees in an element, on one line. For a page's boxes, ask its outline."""
    return " ".join(block.text for block in Outline(element, text_only=True).blocks)


def hidden_labels(root: Element) -> set[Element]:
    """Hidden words within a line, such as a badge that waits for its day.

    A hidden block or a long text is a tab, an answer or the rest of a paragraph, which a click shows.
    """
    found = (
        tag for tag in root.select(MAY_BE_HIDDEN) if tag.tag in INLINE and tag.tag != "a" and is_hidden(tag)
    )
    return {tag for tag in found if tag.select_one("a, img") is None and len(tag.text) < _LONGEST_LABEL}
