"""The product cards of a page: those of the likeliest columns, where no likelier one has them already."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from operator import attrgetter

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.columns import Card, Column, cards_named_by_pictures, columns_of
from sabiya_crawl.products.pages.evidence import Signs, address_of, is_for_sale, score, signs_of
from sabiya_crawl.products.pages.layout import Layout, layout_of
from sabiya_crawl.products.pages.phrases import SOLD_OUT, wording
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page

# A card that stands in a grid of products needs this much less evidence of its own.
_AMONG_PRODUCTS = 3.0
# A group built in another way than the listing's grid is left out if it has this much less.
_BESIDE_THE_GRID = 4.0
# A group's standing is divided by these if it shows no prices, and if it only slides past.
_UNPRICED, _SLIDING = 8, 4
# Section headings are sought over so many of the longest columns.
_MOST_ITEM_COLUMNS = 10
_NUMBER = attrgetter("number")


@dataclass
class Group:
    cards: list[Card]
    points: float
    is_priced: bool

    @cached_property
    def parents(self) -> set[Box | None]:
        return {card.box.parent for card in self.cards}

    @cached_property
    def is_linked(self) -> bool:
        return sum(bool(card.url) for card in self.cards) * 2 > len(self.cards)

    @property
    def slides(self) -> bool:
        return bool(self.cards[0].name.within & r.CAROUSEL)

    @property
    def standing(self) -> float:
        """The page's own listing has the most."""
        return (
            len(self.cards)
            * self.points
            / (1 if self.is_priced else _UNPRICED)
            / (_SLIDING if self.slides else 1)
        )


@once_per_page
def judged_columns(page: Page) -> list[tuple[Column, Signs]]:
    return [(column, signs) for column in columns_of(layout_of(page)) if (signs := signs_of(column, page))]


@once_per_page
def groups_of(page: Page) -> list[Group]:
    """The cards of each column of products' names, the likeliest first."""
    layout, judged = layout_of(page), judged_columns(page)
    taken = bytearray(len(layout.lines))
    groups: list[Group] = []

    def free_cards(column: Column) -> list[Card]:
        # If most of it lies in the cards of another column, it is another of their fields.
        if sum(taken[line.number] for line in column.lines) * 2 > len(column.lines):
            return []
        cards = [card for card in column.cards() if taken.find(1, card.first, card.last) < 0]
        return _addressed(cards, page)

    def take(cards: list[Card], points: float) -> None:
        for card in cards:
            taken[card.first : card.last] = b"\1" * (card.last - card.first)
        if cards:
            priced = sum(layout.amounts.between(card.first, card.last) > 0 for card in cards)
            groups.append(Group(cards, points, priced * 3 > len(cards)))

    likely = _ranked(judged, 0)
    largest = nlargest(_MOST_ITEM_COLUMNS, (column for _, column, _ in likely), key=lambda c: len(c.lines))
    for points, column, signs in likely:
        cards = [card for card in free_cards(column) if not _is_advertisement(card, signs, layout)]
        if cards and not _are_sections(column, largest, layout):
            take(cards, points)
    # A card that is sold out may be built otherwise than its neighbours, and show no price.
    grids = {(card.box.parent, card.box.tag) for group in groups for card in group.cards}
    builds = {group.cards[0].build for group in groups}
    for _, column, _ in _ranked([(c, signs | {"no_offer": 0}) for c, signs in judged], -_AMONG_PRODUCTS):
        among = (card for card in free_cards(column) if (card.box.parent, card.box.tag) in grids)
        take([card for card in among if is_offer(card) or (card.build in builds and not card.url)], 0)
    return groups


def _addressed(cards: list[Card], page: Page) -> list[Card]:
    for card in cards:
        card.url = card.url or address_of(card, page)
    return cards


def _ranked(judged: list[tuple[Column, Signs]], least: float) -> list[tuple[float, Column, Signs]]:
    scored = [(points, column, signs) for column, signs in judged if (points := score(signs)) > least]
    return sorted(scored, key=lambda entry: -entry[0])


@once_per_page
def cards_of(page: Page) -> list[Card]:
    """In page order, without the offers that a theme puts around every listing."""
    layout, groups = layout_of(page), groups_of(page)
    if main := layout.main:
        inside = (replace(g, cards=[card for card in g.cards if main.holds(card.box)]) for g in groups)
        groups = [group for group in inside if group.cards] or groups
    if not groups:
        cards = _addressed(list(cards_named_by_pictures(layout)), page)
        cards = [card for card in cards if not card.url or addresses.may_be_product(card.url)]
        return cards if len({card.name.text for card in cards}) > 1 else []
    grid = max(groups, key=lambda group: group.standing)
    kept = [card for group in groups if group is grid or _belongs(group, grid) for card in group.cards]
    return sorted(kept, key=lambda card: card.first)


@once_per_page
def boxes_in_cards(page: Page) -> set[Box]:
    return {box for card in cards_of(page) for box in card.boxes}


def content_of(page: Page) -> Box:
    """The page's `<main>` if its cards are there, and else all of it."""
    layout = layout_of(page)
    main = layout.main
    return main if main and any(main.holds(card.box) for card in cards_of(page)) else layout.boxes[0]


def _are_sections(column: Column, others: list[Column], layout: Layout) -> bool:
    """Whether a column's lines are headings, most of them over several items of another."""

    def is_section(card: Card) -> bool:
        if card.name.box.link >= 0 or (card.url and layout.images.inside(card.box)):
            return False
        starts = (bisect_left(other.lines, card.first, key=_NUMBER) for other in others)
        seconds = (other.lines[start + 1 : start + 2] for other, start in zip(others, starts, strict=True))
        return any(line.number < card.last for second in seconds for line in second)

    return sum(map(is_section, column.sample)) * 2 >= len(column.sample)


def _belongs(group: Group, grid: Group) -> bool:
    """Whether a lesser group is more of the listing, rather than banners or departments beside it."""
    cards, first = group.cards, group.cards[0]
    if group.parents & grid.parents:
        return True
    if first.build == grid.cards[0].build:
        return group.is_priced or not grid.is_priced or addresses.is_product_url(first.url or "")
    if (grid.is_priced and not group.is_priced) or (group.slides and not grid.slides):
        return False
    # A menu lays out each of its sections as it likes.
    if not grid.is_linked:
        return True
    if group.points < grid.points - _BESIDE_THE_GRID:
        return False
    return len(cards) > 1 or len(grid.cards) < 4 or addresses.is_product_url(first.url or "")


def is_offer(card: Card) -> bool:
    if addresses.is_product_url(card.url or "") or is_for_sale(card):
        return True
    return any(SOLD_OUT.fullmatch(wording(line.text[:60])) for line in card.lines)


def _is_advertisement(card: Card, signs: Signs, layout: Layout) -> bool:
    """Whether a card that is built like products lacks what they have, and leads somewhere else."""
    if layout.amounts.between(card.first, card.last) and not (
        card.url and addresses.is_listing_url(card.url)
    ):
        return False
    if card.url and (addresses.is_listing_url(card.url) or signs.get("product_address", 0) > 0.5):
        return not is_offer(card)
    # With no price and no title, a line among priced ones is a note.
    return not (
        card.url or card.name.within & r.ANY_TITLE or is_offer(card) or layout.images.inside(card.box)
    )
