"""The blocks of a page that are its own content, without the site's menus, forms and pop-ups."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sabiya_crawl.business.services.styles import is_navigation
from sabiya_crawl.business.services.vocabulary import is_action
from sabiya_crawl.reading.markup import UNSEEN_CLASSES, name_words
from sabiya_crawl.reading.outline import HEADINGS, STRUCK_OUT, Block, Box, Sums
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.text import fold, folded_pattern, tidy, without_hidden_emails


class Limit:
    # In characters. A shorter block is a label, a link or a cell; a longer one is prose.
    SHORT = 60
    BUTTON = 30
    # Shares of the page's prose. A box with more than the first is content, whatever it is called.
    MOST_PROSE = 0.5
    TEASERS = 0.4
    ABOVE_TITLE = 0.15
    # Shares of text that stands in links: of a menu, and of a block that is only a link.
    MENU_LINKS = 0.5
    LINKED = 0.8
    # A line with fewer different words than this share is a ticker.
    TICKER = 0.2


_FURNITURE_TAGS = STRUCK_OUT | {"aside", "dialog", "form", "video", "audio", "canvas"}
_FURNITURE_ROLES = frozenset({"navigation", "banner", "contentinfo", "dialog", "alertdialog", "search"})
_FURNITURE = frozenset(
    {"sidebar", "cookie", "cookies", "consent", "gdpr", "newsletter", "subscribe", "mailchimp", "offcanvas"}
    | {"modal", "popup", "popmake", "lightbox", "drawer", "minicart", "breadcrumb", "breadcrumbs", "skip"}
    | {"share", "sharing", "related", "comments", "cloned", "duplicate", "copyright", "preloader"}
)
_UNSEEN = re.compile(f"{UNSEEN_CLASSES}|location-header")
_TEASERS = folded_pattern(
    r"(?:(?:our|the|latest|recent|featured|related|more|from|read|explore|أحدث|آخر|من) )+"
    r"(?:insights?|blogs?|news|articles|posts|resources|content|المقالات|الأخبار|المدونة)\b.{0,25}"
    r"|blogs?|insights|you (?:may|might) also like|مقالات ذات صلة"
)
_NOTICE = re.compile(r"(?:copyright )?© ?\d{4}", re.IGNORECASE)
_FEWEST_IN_FOOTER, _FEWEST_IN_COPY = 6, 3


class Passage(NamedTuple):
    text: str
    block: Block


@once_per_page
def content_of(page: Page) -> list[Passage]:
    return list(_Content(page).passages())


class _Content:
    def __init__(self, page: Page) -> None:
        self.outline, self.regions = page.outline, page.regions
        blocks = self.outline.blocks
        self.linked = [self.outline.linked(block) for block in blocks]
        sizes = [len(block.text) for block in blocks]
        prose = (
            size - links if size >= Limit.SHORT else 0 for size, links in zip(sizes, self.linked, strict=True)
        )
        self.sizes, self.links, self.prose = Sums(sizes), Sums(self.linked), Sums(prose)
        self.prints = Sums(hash(block.text) for block in blocks)
        self.left_out = self._left_out()

    def passages(self) -> Iterator[Passage]:
        blocks = self.outline.blocks
        title = next(
            (i for i, b in enumerate(blocks) if b.box.tag == "h1" and not self.left_out[b.box.index]), 0
        )
        # What stands above the title is the site's header, unless it says much.
        first = title if self.prose.between(0, title) < Limit.ABOVE_TITLE * self.prose.total else 0
        for index, block in enumerate(blocks):
            if self.left_out[block.box.index] or (index < first and not any(map(str.isdecimal, block.text))):
                continue
            text = without_hidden_emails(self._text(block))
            if any(map(str.isalnum, text)) and not self._is_control(block, text, self.linked[index]):
                yield Passage(text, block)

    def _text(self, block: Block) -> str:
        """Without icons and struck-out prices, and with the spaces that a style sheet puts between spans."""
        if block.stop == block.start + 1:
            return "" if self.left_out[self.outline.owners[block.start].index] else block.text
        parts = [" "]
        for index in range(block.start, block.stop):
            owner, piece = self.outline.owners[index], self.outline.pieces[index]
            if piece and not self.left_out[owner.index]:
                last, first = parts[-1][-1], piece[0]
                is_glued = last.isalnum() and first.isalnum() and len(parts[-1]) > 1 and owner.tag != "sup"
                parts.append(f" {piece}" if is_glued and not first.islower() else piece)
        return tidy("".join(parts))

    def _is_control(self, block: Block, text: str, linked: int) -> bool:
        """Whether it is a button, a lone link, a ticker or the copyright. A phone or a question is none."""
        words = text.split()
        if _NOTICE.match(text):
            return True
        if len(text) >= Limit.SHORT or block.box.tag in HEADINGS:
            return len(set(words)) < Limit.TICKER * min(len(words), 50)
        if text.endswith(("?", "؟")) or "@" in text or sum(map(str.isdecimal, text)) > 1:
            return False
        if len(text) < Limit.BUTTON and (block.box.tag == "button" or is_action(text)):
            return True
        link = self.outline.owners[block.start].link
        is_card = link >= 0 and self.outline.boxes[link].last - self.outline.boxes[link].first > 1
        return linked >= Limit.LINKED * len(text) and not is_card and block.box.tag not in ("li", "td")

    def _left_out(self) -> list[bool]:
        boxes = self.outline.boxes
        mains = (box for box in boxes if box.tag == "main" and self._share(box) > Limit.MOST_PROSE)
        main = next(mains, None)
        # The title and its introduction may stand above the main part.
        title = next((box for box in boxes if box.tag == "h1" and box.link < 0), None)
        opening = min(box.index for box in (main, title or main) if box) if main else 0
        left_out, seen = [False] * len(boxes), dict[float, int]()
        for box in boxes:
            if left_out[box.index] or box.start == box.stop or box.tag in ("html", "body"):
                continue
            if main and box.holds(main):
                continue
            is_outside = main and not (box.end > opening and box.index < main.end)
            if is_outside or self._is_furniture(box) or self._is_copy(box, seen):
                left_out[box.index : box.end] = [True] * (box.end - box.index)
        return left_out

    def _is_copy(self, box: Box, seen: dict[float, int]) -> bool:
        """Sliders and layouts for small screens repeat whole cards. Two cards may share a list."""
        if box.last - box.first < _FEWEST_IN_COPY or self.outline.blocks[box.first].box.tag in ("li", "td"):
            return False
        return seen.setdefault(self.prints.of(box), box.first) != box.first

    def _is_furniture(self, box: Box) -> bool:
        region, size = self.regions[box.index], box.last - box.first
        has_links = size > 1 and self.links.of(box) >= Limit.MENU_LINKS * self.sizes.of(box)
        is_menu = region is Region.MENU and has_links
        # A restaurant's menu has the same name as a site's, but it has prose or numbers.
        is_menu = is_menu and (box.tag == "nav" or self.sizes.of(box) < Limit.BUTTON * size)
        if (is_menu and box.tag == "nav") or (box.tag == "footer" and region is Region.FOOTER):
            return True
        if (share := self._share(box)) > Limit.MOST_PROSE:
            return False
        if is_menu or region in (Region.FOOTER, Region.PAGER) or box.tag in _FURNITURE_TAGS:
            return True
        if is_navigation(self.outline, box):
            return True
        names = box.names
        words = name_words(names)
        if not _FURNITURE.isdisjoint(words) or _UNSEEN.search(names) or box.get("role") in _FURNITURE_ROLES:
            return True
        if size >= _FEWEST_IN_FOOTER and (box.tag == "footer" or "footer" in words):
            return True
        if size < _FEWEST_IN_COPY or share >= Limit.TEASERS:
            return False
        opening = self.outline.blocks[box.first]
        return opening.box.tag in ("h2", "h3") and bool(_TEASERS.fullmatch(fold(opening.text[:80])))

    def _share(self, box: Box) -> float:
        """Of the page's prose; on a page with none, of its text."""
        sums = self.prose if self.prose.total else self.sizes
        return sums.of(box) / (sums.total or 1)
