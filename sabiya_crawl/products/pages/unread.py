"""Hold what was read from a page against the prices and buy buttons that it shows."""

from collections import Counter

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import cards_of, content_of, groups_of
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.listing import suggested_lines
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page

# A page is read in full when this share of its offers was. One stray offer is a banner.
_ENOUGH, _FEWEST_UNREAD = 0.9, 2
_FEWEST_ROWS = 5
_DEEPEST_OFFER, _LONGEST_OFFER = 8, 30


def unread_offers(page: Page, read: int) -> int:
    """How many more things the page offers than the `read` products. 0 if they are too few to matter."""
    layout, cards, content = layout_of(page), cards_of(page), content_of(page)
    is_known = suggested_lines(page)
    names = {card.name.text for card in cards if not is_known[card.name.number]}
    for card in cards:
        is_known[card.first : card.last] = b"\1" * (card.last - card.first)
    known = layout.tally(is_known)
    # Among products with pictures, a price with none is a filter's, or the cost of delivery.
    needs_picture = sum(layout.images.inside(card.box) > 0 for card in cards) * 2 >= len(cards)
    offers: set[Box] = set()
    for line in layout.lines_in(content):
        if is_known[line.number] or line.within & (r.OFF_TOPIC | r.CAROUSEL) or not (line.price or line.buy):
            continue
        for box in line.box.around(_DEEPEST_OFFER):
            if known.inside(box) or layout.size(box) > _LONGEST_OFFER:
                break
            if layout.images.inside(box) or (layout.names.inside(box) and (line.buy or not needs_picture)):
                offers.add(box)
                break
    # Offers count when they are built alike, and do not only repeat the cards in another view.
    others = (box for box in offers if names.isdisjoint(line.text for line in layout.lines_in(box)))
    others = (box for box in others if not (_is_tile(box, page) or _has_only_icons(box, page)))
    builds = Counter((box.tag, *box.get("class").split()[:1]) for box in others)
    # A price list beside the grid has no pictures, but its rows were judged to be products.
    lists = (group.cards for group in groups_of(page) if group.is_priced and not group.slides)
    rows = (sum(content.holds(card.box) and not is_known[card.first] for card in cards) for cards in lists)
    most = max([0, *builds.values(), *(count for count in rows if count >= _FEWEST_ROWS)])
    unread = most + max(len(names) - read, 0)
    return unread if unread >= _FEWEST_UNREAD and read < _ENOUGH * (read + unread) else 0


def _has_only_icons(box: Box, page: Page) -> bool:
    """A shop draws its promises, such as free delivery, and photographs its goods."""
    pictures = [inner.get("src") for inner in page.outline.within(box) if inner.tag == "img"]
    return bool(pictures) and all(source.endswith(".svg") for source in pictures)


def _is_tile(box: Box, page: Page) -> bool:
    """Whether an offer leads to a category or an article."""
    link = box.link if box.link >= 0 else max(inner.link for inner in page.outline.within(box))
    url = page.absolute(page.outline.boxes[link].get("href")) if link >= 0 else None
    return bool(
        url and url != page.url and not (addresses.may_be_product(url) or addresses.is_action_url(url))
    )
