"""A page's outline as an article reads it: without menus and controls, and with a role for each box."""

from dataclasses import dataclass
from itertools import accumulate, groupby, islice

from turbohtml import Element

from sabiya_crawl.news.article.labels import Role, is_vague, role_of, words_of
from sabiya_crawl.reading import outline as page_outline
from sabiya_crawl.reading.markup import MAY_BE_HIDDEN, UNSEEN_CLASSES, is_hidden
from sabiya_crawl.reading.outline import HEADINGS, INLINE, Outline
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import tidy
from sabiya_crawl.reading.tree import attribute
from sabiya_crawl.reading.urls import site_of

_SKIPPED = frozenset({"button", "label", "object", "video", "audio", "canvas", "dialog", "figcaption"})
# Pages hide these until their scripts have run, and class them by what they contain.
_WHOLE_PAGE = frozenset({"html", "body"})
_NAMELESS = HEADINGS | {"p"}
_MANY_LINKS = 8
_MOST_OF_THE_TEXT = 0.6
_PLAIN, _CLUTTER = Role.PLAIN, Role.CLUTTER
_TAG_ROLES = dict.fromkeys(("aside", "nav", "footer", "header", "figure", "address", "form"), Role.CLUTTER)
_ARIA_ROLES = {
    **dict.fromkeys(("navigation", "complementary", "contentinfo", "banner", "menu"), Role.CLUTTER),
    **dict.fromkeys(("dialog", "alertdialog"), Role.FOREIGN),
}
_RARE = (
    f"h1, {MAY_BE_HIDDEN}, [role], [itemprop*=articleBody], [data-nosnippet], [data-testid], [data-component]"
)
_UNSEEN = lazy_pattern(UNSEEN_CLASSES)
_FRAMES = frozenset({"nav", "footer", "header", "aside", "ul"})
_FIGURED_TEXT = ":scope > :is(table, pre, blockquote:not([class]))"


@dataclass(slots=True, eq=False)
class Box:
    """An element that starts a new line. It holds the blocks from `first` up to `end`."""

    element: Element
    tag: str
    # An index, so that freeing a deeply nested page needs no recursion.
    parent: int
    role: Role
    first: int = 0
    end: int = 0

    @property
    def is_vaguely_named(self) -> bool:
        """Whether its name may as well be that of a part of the text, as "slider" or "toc" may."""
        names = f"{attribute(self.element, 'class')} {attribute(self.element, 'id')}"
        return self.element.attr("role") in (None, "tabpanel", "region") and is_vague(names)

    def is_named_after(self, heading: str) -> bool:
        """Whether only its id speaks against it, and that was made from its heading's words."""
        words = words_of(heading)
        is_plain = (
            role_of(attribute(self.element, "class")) < Role.CLUTTER and self.element.attr("role") is None
        )
        return is_plain and " " in words and words in words_of(attribute(self.element, "id"))

    @property
    def has_picture(self) -> bool:
        return self.element.select_one("img, video") is not None


@dataclass(slots=True, eq=False)
class Block:
    """A line of text. `linked` counts its characters inside links; `snippet` lacks data-nosnippet's."""

    box: int
    text: str
    linked: int
    snippet: str


@dataclass(slots=True)
class Layout:
    """Both lists are in page order, so a box comes after its parent."""

    boxes: list[Box]
    blocks: list[Block]
    page: Page

    def text_of(self, box: Box, most: int = 12) -> str:
        """The text of a small box; of a large one, its first lines."""
        return " ".join(block.text for block in self.blocks[box.first : min(box.end, box.first + most)])

    def links_elsewhere(self, box: Box) -> bool:
        """Whether most of its links lead to other sites, as sources do and related stories do not."""
        urls = [self.page.absolute(link.attr("href")) for link in islice(box.element.iter_elements("a"), 10)]
        return sum(site_of(url) != site_of(self.page.url) for url in urls if url) > len(urls) / 2

    def around(self, headline: int | None, body: list[int]) -> list[int]:
        """The blocks where a dateline or byline may stand, the likeliest first."""
        if headline is None and not body:
            return []
        at = body[0] if headline is None else headline
        start, end = (body[0], body[-1]) if body else (at, at)
        # Today's date stands in the masthead, outside the box that headline and text share.
        shared = self.boxes[self.blocks[at].box]
        while shared.parent >= 0 and not (
            shared.first <= start and end < shared.end and shared.end - shared.first > 1
        ):
            shared = self.boxes[shared.parent]
        top = at if shared.tag in ("body", "html") else shared.first
        order = [
            *range(at, at + 12),
            *range(at, at - 5, -1),
            *range(start + 2, start - 8, -1),
            *range(end, end + 6),
        ]
        return [index for index in dict.fromkeys(order) if top <= index < len(self.blocks)]


def read_layout(page: Page) -> Layout:
    return _Reader(_main_part(page.root)).read(page)


def _main_part(root: Element) -> Element:
    """The page's `<main>`, where it has the headline and most of the paragraphs."""
    found = root.select("h1, p")
    headings = [node for node in found if node.tag == "h1"]
    main = headings[0].closest("main, [role=main]") if headings else None
    if main is None or headings[-1] not in (inside := main.select("h1, p")):
        return root
    text = sum([len(node.text) for node in inside[:200]])
    return main if text > _MOST_OF_THE_TEXT * sum([len(node.text) for node in found[:200]]) > 1_000 else root


class _Reader:
    """Rare attributes are found beforehand, by selector, so that no other box is asked for them."""

    def __init__(self, root: Element) -> None:
        rare = root.select(_RARE)
        headings = islice((node for node in rare if node.tag == "h1"), 5)
        self._around_headings = {box for h1 in headings for box in h1.ancestors}
        self._hidden: set[Element] = set()
        self._nosnippet: set[Element] = set()
        self._marked: dict[Element, Role] = {}
        for node in rare:
            self._note(node)
        frames = root.iter_elements(tuple(_FRAMES))
        menus = {
            node
            for node in frames
            if self._role(node, node.tag) is _CLUTTER and self._is_menu(node, node.tag)
        }
        self._outline = Outline(root, menus, text_only=True)
        # For each box of the outline, the article's box that its text goes to. -1 where it is left out.
        self._homes = [-1] * len(self._outline.boxes)
        self._private = bytearray(len(self._outline.pieces))

    def read(self, page: Page) -> Layout:
        boxes, sources = self._boxes()
        blocks, starts = self._blocks(boxes)
        before = list(accumulate(starts, initial=0))
        for box, source in zip(boxes, sources, strict=True):
            box.first, box.end = before[source.start], before[source.stop]
        return Layout(_without_empty(boxes, blocks), blocks, page)

    def _boxes(self) -> tuple[list[Box], list[page_outline.Box]]:
        outline, homes = self._outline, self._homes
        boxes: list[Box] = []
        sources, index = [], 0
        every, count = outline.boxes, len(homes)
        while index < count:
            source = every[index]
            index = source.end
            if source.start == source.stop or (tag := source.tag) in _SKIPPED:
                continue
            node = source.element
            inline = tag in INLINE
            if inline and node in self._hidden:
                continue
            # A name or a date in mid-sentence belongs to the sentence, whatever its class.
            in_sentence = inline and (
                source.first == source.last or outline.blocks[source.first].start < source.start
            )
            role = (
                _PLAIN
                if in_sentence or tag in _WHOLE_PAGE or source.parent is None
                else self._role(node, tag)
            )
            if role is _CLUTTER and not inline and tag not in _FRAMES and self._is_menu(node, tag):
                continue
            if self._nosnippet and node in self._nosnippet:
                self._private[source.start : source.stop] = b"\1" * (source.stop - source.start)
            home = homes[source.parent.index] if source.parent else -1
            # A table's row is one line, unless a cell holds a whole column of the page.
            if role or not (inline or tag == "th" or (tag == "td" and _count(node) <= 3)):
                boxes.append(Box(node, tag, home, role))
                sources.append(source)
                home = len(boxes) - 1
            homes[source.index], index = home, source.index + 1
        return boxes, sources

    def _blocks(self, boxes: list[Box]) -> tuple[list[Block], bytearray]:
        """The lines, and for each piece whether one starts there."""
        outline, homes, owners = self._outline, self._homes, self._outline.owners
        blocks: list[Block] = []
        starts, cell = bytearray(len(owners)), None
        for block in outline.blocks:
            if homes[block.box.index] < 0:
                continue
            if block.stop - block.start == 1 and not self._private[block.start]:
                owner, text = owners[block.start], block.text
                lines = [(block.start, Block(homes[owner.index], text, len(text) * (owner.link >= 0), text))]
            else:
                lines = self._lines(block)
            for start, line in lines:
                if line.box < 0 or not line.text:
                    continue
                if (
                    blocks
                    and blocks[-1].box == line.box
                    and block.box is not cell
                    and boxes[line.box].tag == "tr"
                ):
                    row = blocks[-1]
                    row.text, row.snippet = f"{row.text} {line.text}", tidy(f"{row.snippet} {line.snippet}")
                    row.linked += line.linked
                else:
                    blocks.append(line)
                    starts[start] = True
            cell = block.box
        return blocks, starts

    def _lines(self, block: page_outline.Block) -> list[tuple[int, Block]]:
        """A block of several pieces, which a byline or a date at its start splits."""
        pieces, owners, homes = self._outline.pieces, self._outline.owners, self._homes
        own, start, stop = homes[block.box.index], block.start, block.stop
        if not self._nosnippet and {homes[owner.index] for owner in owners[start:stop]} == {own}:
            return [(start, Block(own, block.text, self._outline.linked(block), block.text))]
        kept = [index for index in range(start, stop) if homes[owners[index].index] >= 0]
        lines = []
        for home, group in groupby(kept, lambda index: homes[owners[index].index]):
            run = list(group)
            is_whole = len(run) == block.stop - block.start
            snippet = text = block.text if is_whole else tidy("".join([pieces[index] for index in run]))
            in_links = [pieces[index] for index in run if owners[index].link >= 0]
            linked = len(text) if len(in_links) == len(run) else sum([len(tidy(piece)) for piece in in_links])
            if self._nosnippet and any(self._private[index] for index in run):
                snippet = tidy("".join(" " if self._private[index] else pieces[index] for index in run))
            lines.append((run[0], Block(home, text, linked, snippet)))
        return lines

    def _note(self, node: Element) -> None:
        attr = node.attr
        role = _ARIA_ROLES.get(attr("role") or "", _PLAIN)
        for name in ("data-testid", "data-component"):
            if label := attr(name):
                role = max(role, role_of(label))
        if "articleBody" in (attr("itemprop") or ""):
            role = max(role, Role.BODY)
        if is_hidden(node):
            self._hidden.add(node)
            # React streams a page's content in hidden boxes with such ids.
            if not attribute(node, "id").startswith("S:"):
                role = max(role, _CLUTTER)
        if node.tag == "h1":
            # Words for screen readers go. A colon that they alone get still parts a kicker from its headline.
            parts = (p for p in islice(node.iter_elements(), 20) if 3 < len(p.text) < len(node.text) / 2)
            self._hidden.update(part for part in parts if _UNSEEN.search(attribute(part, "class")))
        if attr("data-nosnippet") is not None:
            self._nosnippet.add(node)
        if role:
            self._marked[node] = role

    def _role(self, node: Element, tag: str) -> Role:
        role = _TAG_ROLES.get(tag, _PLAIN)
        if tag == "figure" and node.select_one(_FIGURED_TEXT) is not None:
            role = _PLAIN
        if (label := node.attr("class")) and (named := role_of(label)) > role:
            role = named
        # A heading's id is made from its words, and a paragraph's by chance.
        if tag not in _NAMELESS and (label := node.attr("id")) and (named := role_of(label)) > role:
            role = named
        return max(role, self._marked[node]) if node in self._marked else role

    def _is_menu(self, node: Element, tag: str) -> bool:
        """Whether a box that is named as clutter is only a list of links, and so not worth reading."""
        # An unclosed menu swallows the article.
        if node in self._around_headings:
            return False
        if tag == "nav" or (tag == "ul" and _count(node) > 4):
            return True
        if next(islice(node.iter_elements("a"), _MANY_LINKS - 1, None), None) is None:
            return False
        if tag == "footer" and node.closest("article, main") is None:
            return True
        return node.select_one("p, br, time, [class*=date], [class*=author], [class*=byline]") is None


def _without_empty(boxes: list[Box], blocks: list[Block]) -> list[Box]:
    """A box is empty when all its text was in controls or menus."""
    kept = [box for box in boxes if box.end > box.first]
    if len(kept) < len(boxes):
        places = list(accumulate((box.end > box.first for box in boxes), initial=0))
        for box in kept[1:]:
            box.parent = places[box.parent]
        for block in blocks:
            block.box = places[block.box]
    return kept


def _count(node: Element) -> int:
    return sum(type(child) is Element for child in node)
