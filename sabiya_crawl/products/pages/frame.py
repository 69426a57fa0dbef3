"""The menus, sidebars and footer that a listing repeats on each page. They are often most of it."""

from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import cards_of, content_of
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.paging import FIRST, next_page, place_of
from sabiya_crawl.reading.outline import Outline, hidden_labels
from sabiya_crawl.reading.page import Page

# A smaller part costs less to read than to recognise.
_FEWEST_BOXES = 20


class Frame:
    """The parts of one page that told nothing of its products, its name or its other pages."""

    def __init__(self, page: Page) -> None:
        layout, following = layout_of(page), next_page(page)
        paging = (
            link.box
            for link in page.links
            if link.url and (link.url == following or place_of(link.url).position != FIRST)
        )
        in_cards = (box for card in cards_of(page) for box in (card.box, *card.boxes))
        needed = {*paging, *layout.titles, *in_cards}
        main = content_of(page)
        self._tags: set[str] = set()
        # What the parts say, by their classes.
        self._texts: dict[str | None, set[str]] = {}
        end = 0
        for box in layout.boxes:
            if box.index < end or box.end - box.index < _FEWEST_BOXES or box.start == box.stop:
                continue
            is_aside = layout.within[box.index] & r.OFF_TOPIC or not main.holds(box)
            if is_aside and needed.isdisjoint(page.outline.within(box)):
                self._tags.add(box.tag)
                self._texts.setdefault(box.element.attr("class"), set()).add(box.element.text)
                end = box.end

    def leave_out_of(self, page: Page) -> None:
        """Keep the readers of another page out of the parts that say the same again."""
        if texts := self._texts:
            alike = [
                part for part in page.root.iter_elements(tuple(self._tags)) if part.attr("class") in texts
            ]
            same = {part for part in alike if part.text in texts[part.attr("class")]}
            page.outline = Outline(page.root, same | hidden_labels(page.root))
