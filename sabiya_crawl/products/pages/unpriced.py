"""Cards with no sign of sale. Only the shop's other listings can tell them from its departments."""

from typing import NamedTuple

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.addresses import form_of
from sabiya_crawl.products.pages.cards import boxes_in_cards, cards_of, is_offer, judged_columns
from sabiya_crawl.products.pages.columns import Card
from sabiya_crawl.products.pages.evidence import address_of, score
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.listing import listed_products
from sabiya_crawl.products.pages.paging import FIRST, next_page, place_of
from sabiya_crawl.products.pages.phrases import ENQUIRE, wording
from sabiya_crawl.products.pages.site_menu import navigation
from sabiya_crawl.products.pages.totals import stated_total
from sabiya_crawl.reading.markup import look_of
from sabiya_crawl.reading.page import Page, once_per_page

# These show a column to be departments, articles, or another field of some cards.
_OTHER_SIGNS = (
    "price",
    "trimming",
    "description",
    "sentence",
    "counts_products",
    "called_category",
    "category_address",
    "other_address",
    "page_title",
)


class Unpriced(NamedTuple):
    products: list[Product]
    # Where cards lead that look like products, at addresses that a category might have as well.
    unclear: list[str]


class Habits:
    """How a shop draws its products' cards, and what form their addresses and its listings' have."""

    def __init__(self) -> None:
        self._looks: set[tuple[str, ...]] = set()
        # Those of the pictures that a scan followed before it found any product.
        self._tile_looks: set[tuple[str, ...]] = set()
        self._product_forms: set[str] = set()
        self._listing_forms: set[str] = set()
        # Every product so far has an address of a known form, so a card that leads elsewhere is no product's.
        self._has_known_form = True

    def __bool__(self) -> bool:
        return bool(self._looks)

    def learn(self, page: Page) -> None:
        if cards := cards_of(page):
            self._looks.update(map(_look, cards))
            self._product_forms.update(form_of(card.url) for card in cards if card.url)
            self._listing_forms.add(form_of(page.url))
            self._has_known_form &= all(addresses.is_product_url(card.url or "") for card in cards)
        else:
            self.learn_tiles(page)

    def learn_tiles(self, page: Page) -> None:
        if not self:
            self._tile_looks.update(_look(cards[0]) for cards in unpriced_columns(page))

    def is_listings(self, url: str) -> bool:
        return form_of(url) in self._listing_forms

    def is_products(self, url: str) -> bool:
        """Whether products have this form of address and listings do not."""
        return form_of(url) in self._product_forms and not self.is_listings(url)

    def is_only_products(self, url: str) -> bool:
        """As `is_products`, but never for a flat address, which any kind of page may have."""
        return bool(form_of(url)) and self.is_products(url)

    def unpriced(self, page: Page) -> Unpriced:
        """The page's cards that nothing on the page itself shows to be products."""
        for cards in unpriced_columns(page) if self else ():
            urls, is_alike = [card.url for card in cards if card.url], _look(cards[0]) in self._looks
            # Beside cards with prices, or with no links, they are more often tiles and advertising.
            if not ((is_alike and urls) if cards_of(page) else (is_alike or urls)):
                continue
            is_alike |= bool(layout_of(page).roles[cards[0].box.index] & r.PRODUCT)
            is_placed = all(self.is_products(url) and form_of(url) != form_of(page.url) for url in urls)
            # Any kind of page may have a flat address, so that takes a second sign.
            is_sure = (is_placed and any(map(form_of, urls))) or (
                is_alike and (is_placed or _is_counted(page))
            )
            if is_sure or all(map(_invites_enquiry, cards)):
                return Unpriced(listed_products(page, suggested=False, cards=cards), [])
            if is_alike and not self._has_known_form and _look(cards[0]) not in self._tile_looks:
                return Unpriced([], _not_in_menus(urls, page))
        return Unpriced([], _not_in_menus(_unpriced_grid(page), page))


@once_per_page
def unpriced_columns(page: Page) -> list[list[Card]]:
    """Repeated pictures with names that were not taken for products, the likeliest names first."""
    found = []
    for column, signs in sorted(judged_columns(page), key=lambda judged: -score(judged[1])):
        usual = {name for name, share in signs.items() if share > 0.5}
        if "picture" in usual and usual.isdisjoint(_OTHER_SIGNS):
            cards = [card for card in column.cards() if card.name.box not in boxes_in_cards(page)]
            for card in cards:
                card.url = address_of(card, page)
            found.append([card for card in cards if not card.url or addresses.may_be_product(card.url)])
    return [cards for cards in found if len(cards) > 1]


def _unpriced_grid(page: Page) -> list[str]:
    """Tiles that are built like the products beside them are read as products. Their grid has no offer."""
    cards = cards_of(page)
    selling = {
        card.box.parent for card in cards if is_offer(card) or any(x.price or x.bare for x in card.lines)
    }
    grids = {x.url: x.box.parent for x in cards if x.url and selling and x.box.parent not in selling}
    urls = [url for url in grids if form_of(url) in ("", form_of(page.url))]
    return urls if len(urls) > len(set(grids.values())) else []


def _not_in_menus(urls: list[str], page: Page) -> list[str]:
    departments = {link.url for link in navigation(page)} if urls else set()
    return [url for url in urls if url not in departments]


def _invites_enquiry(card: Card) -> bool:
    return any(ENQUIRE.fullmatch(wording(line.text[:40])) for line in card.lines)


def _look(card: Card) -> tuple[str, ...]:
    return look_of(card.box.element), *card.build


def _is_counted(page: Page) -> bool:
    """Whether the page has a total or a pager that can only be that of its unpriced cards."""
    return not cards_of(page) and bool(
        stated_total(page) or next_page(page) or place_of(page.url).position != FIRST
    )
