"""The products of a listing: what each of its cards says."""

from collections import Counter
from collections.abc import Iterator

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import cards_of, groups_of
from sabiya_crawl.products.pages.category_name import category_name
from sabiya_crawl.products.pages.columns import Card
from sabiya_crawl.products.pages.fields import distinct, make_product
from sabiya_crawl.products.pages.layout import Layout, can_name, is_page_title, layout_of, prose
from sabiya_crawl.products.pages.lines import without_closing_amount
from sabiya_crawl.products.pages.phrases import RELATED_HEADING, wording
from sabiya_crawl.products.pages.pictures import pictures_of
from sabiya_crawl.products.pages.stock import sku_of, stock_of
from sabiya_crawl.reading.addresses import locale_of
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.platforms import platform_of
from sabiya_crawl.reading.text import tidy

_COMBINATION = lazy_pattern(r"(/\d+)-\d+(?=-[^/]*$)")  # PrestaShop's number for a variant.
_FEW_VARIANTS = 4


def listed_products(page: Page, suggested: bool, cards: list[Card] | None = None) -> list[Product]:
    layout, cards = layout_of(page), cards or cards_of(page)
    placed = list(zip(cards, sections(cards, layout), strict=True))
    suggestions = {section for _, section in placed if section and RELATED_HEADING.search(wording(section))}
    builds = {card.build for card, section in placed if suggestions and section not in suggestions}
    category = category_name(page)
    # What most cards say is the template's, such as "Notify me".
    said = Counter([text for card in cards if card.url for text in {line.words for line in card.lines}])
    stock_texts = {text for text, count in said.items() if count > max(len(cards) / 2, 1)}
    # An address that several cards share, such as an order form, identifies none of them.
    keys = {card.url: addresses.address_key(card.url) for card in cards if card.url}
    shared = Counter(key for key, _ in {(keys[card.url], card.name.text) for card in cards if card.url})

    products = []
    first_section: dict[str, str | None] = {}
    pictures = pictures_of([card.boxes for card in cards], layout)
    for (card, section), images, in_stock in zip(placed, pictures, stock_of(cards), strict=True):
        if section in suggestions and not (suggested and card.build in builds):
            continue
        name = _name(card)
        # A product's colours may have a card each.
        most = max(len(cards) // 2, _FEW_VARIANTS) if addresses.is_product_url(card.url or "") else 1
        url = card.url if card.url and shared[keys[card.url]] <= most else None
        # "Chicken" under Pizza is not "Chicken" under Pies.
        repeated = not url and first_section.setdefault(name, section) != section
        product = make_product(
            name,
            page.url,
            url=_without_category(url, page) if url else None,
            images=[url if url.startswith("http") else page.absolute(url) for url in images],
            sku=sku_of(card),
            in_stock=in_stock,
            category=None if section in suggestions else category if url else section or category,
            description=_description(card, name, stock_texts, loose=not url),
            key=(section or "") if repeated else "",
        )
        products.append(product)
    return distinct(products)


def products_aside(page: Page) -> list[Product]:
    """Products of the shop that are shown beside the listing, as in a slider."""
    listed = {card.first for card in cards_of(page)}
    cards = (card for group in groups_of(page) for card in group.cards if card.first not in listed)
    linked = (card for card in cards if card.shows_price and addresses.is_product_url(card.url or ""))
    return distinct(make_product(_name(card), page.url, url=card.url) for card in linked)


def suggested_lines(page: Page) -> bytearray:
    """For each line, whether it comes after a heading such as "You may also like" that follows the cards."""
    lines, cards = layout_of(page).lines, cards_of(page)
    headings = (line for line in lines[cards[0].last if cards else 0 :] if line.within & r.ANY_TITLE)
    start = next(
        (line.number for line in headings if RELATED_HEADING.search(wording(line.words))), len(lines)
    )
    return bytearray(start) + b"\1" * (len(lines) - start)


def sections(cards: list[Card], layout: Layout) -> Iterator[str | None]:
    """The heading above each card, other than the page's own."""
    position, heading = 0, None
    for card in cards:
        for line in layout.lines[position : card.first]:
            if line.within & r.HEADING and not line.within & r.ASIDE:
                heading = None if is_page_title(line) else line.words
        position = card.last
        yield heading


def _name(card: Card) -> str:
    name = card.name.words or card.name.text
    if name.endswith(("...", "…")):
        start = name.rstrip(". …")
        said = (tidy(box.get(key)) for box in card.boxes for key in ("title", "alt", "aria-label"))
        name = next((text for text in said if text.startswith(start) and text != name), name)
    if name[-1:].isdecimal() and not _shows_amount(card) and _ends_in_its_price(card, name):
        name = without_closing_amount(name)
    name = name.rstrip(" ·_–—:|-")
    return name.rstrip(" .") if name.endswith("..") else name


def _shows_amount(card: Card) -> bool:
    return any(line.price or line.bare for line in card.lines)


def _ends_in_its_price(card: Card, name: str) -> bool:
    if card.url and not name.endswith((".00", ".50", ".95", ".99")):
        return ".." in name
    return not card.has_buy_button or ".." in name


def _description(card: Card, name: str, stock_texts: set[str], *, loose: bool) -> str | None:
    lines = [x for x in card.lines if x.words and x is not card.name and not x.words.startswith(name)]
    lines = [line for line in lines if not line.is_stock_code]
    lines = [line for line in lines if line.words not in stock_texts and not line.text.endswith(":")]
    chosen = [line for line in lines if line.within & r.DESCRIPTION]
    if not chosen and (loose or len(card.lines) <= 5):
        chosen = [
            x for x in lines if can_name(x) and (loose or x.box.tag == "p") and not x.within & r.CATEGORY
        ]
    # What follows an item with nothing around it may be the next section's.
    text = prose(chosen[:1] if card.is_flat else chosen)
    return (text if not text or _shows_amount(card) else without_closing_amount(text)) or None


def _without_category(url: str, page: Page) -> str:
    """Undoes what a platform adds to a product's address when it is shown in a category."""
    own = page.absolute(page.url) or ""
    folder = own.partition("?")[0].removesuffix(".html").rstrip("/") + "/"
    if url.startswith(folder) and not addresses.is_whole_shop_url(own) and _nests_products(page):
        return "/".join(own.split("/")[:3]) + locale_of(own) + "/" + url.removeprefix(folder)
    return (
        _COMBINATION.sub(r"\1", url)
        if _COMBINATION.search(url) and platform_of(page) == "prestashop"
        else url
    )


@once_per_page
def _nests_products(page: Page) -> bool:
    return "product-item-link" in page.html or "catalog/view/theme" in page.html  # Magento, OpenCart
