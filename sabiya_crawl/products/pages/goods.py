"""Whether a page that nothing marks as a shop lists goods or dishes, rather than services or people."""

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import cards_of
from sabiya_crawl.products.pages.columns import Card
from sabiya_crawl.products.pages.evidence import roles_around
from sabiya_crawl.products.pages.layout import Layout, is_page_title, layout_of
from sabiya_crawl.products.pages.phrases import wording
from sabiya_crawl.products.pages.reader import extract_products
from sabiya_crawl.products.pages.signs import is_category_page, is_whole_shop_page
from sabiya_crawl.reading.addresses import path_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_folded_pattern
from sabiya_crawl.reading.text import fold

SERVICE_WORDS = lazy_folded_pattern(
    r"\b(?:services|service menu|spa menu|pricing|rates|fees|memberships?|classes|courses|lessons|workshops"
    r"|(?:ال)?خدمات(?:نا)?|(?:ال)?دورات|(?:ال)?جلسات)\b|^(?:our )?(?:treatments|plans|rooms|tours)$"
)
_BOOKED = lazy_folded_pattern(
    r"^(?:book|reserve|enrol+|sign up|join|get started|[اإ]حجز)(?: \w+){0,2}$"
    r"|\d ?(?:min(?:ute)?s?|hours?|hrs?|دقيقة|دقائق|ساعات)\b"
    r"|(?:/ ?|\bper )(?:week|month|mo|year|night|hour|session|class|lesson)\b|شهري|للجلسة|لليلة"
)
_FOOD = lazy_folded_pattern(
    r"\b(?:menus?|restaurant|caf[eé]|bistro|bakery|grills?|pizz\w+|burgers|breakfast|brunch|lunch|dinner|food"
    r"|starters|appetizers|mains|entr[eé]es|salads|sandwiches|sides|desserts?|drinks|beverages|wines?|beers?"
    r"|cocktails|coffee|take ?(?:away|out))\b|منيو|طعام|مطعم|مقهى|كافيه|مخبز|فطور|[إا]فطار|غداء|عشاء|مشروبات"
    r"|مقبلات|حلويات|[أا]طباق|وجبات|مشويات|سلطات"
)


def lists_goods(page: Page) -> bool:
    """Whether the page is a listing of things to buy, or a menu of dishes."""
    shown = extract_products(page)
    if not shown:
        return False
    if sum(addresses.is_product_url(product.url or "") for product in shown) * 2 > len(shown):
        return True
    layout = layout_of(page)
    cards = cards_of(page)
    subject = [wording(path_of(page.url)[:200])]
    subject += [wording(line.words) for line in layout.lines if is_page_title(line)]
    if any(map(SERVICE_WORDS.search, subject)) or sum(map(_is_booked, cards)) * 2 >= max(len(cards), 1):
        return False
    if is_category_page(page) or (is_whole_shop_page(page) and path_of(page.url)):
        return True
    if sum(_is_ware(card, layout) for card in cards) * 2 >= max(len(cards), 1):
        return True
    # Plain rows with prices are a salon's as often as a kitchen's, so the page must speak of food.
    headings = (fold(line.words) for line in layout.lines if line.within & r.ANY_TITLE)
    return len(shown) > 1 and any(map(_FOOD.search, (*subject, fold(page.title), *headings)))


def has_buy_button(page: Page) -> bool:
    return any(line.buy for line in layout_of(page).lines)


def _is_booked(card: Card) -> bool:
    return any(_BOOKED.search(fold(line.text)) for line in card.lines if len(line.text) <= 60)


def _is_ware(card: Card, layout: Layout) -> bool:
    if card.has_buy_button or roles_around(card, layout) & r.PRODUCT:
        return True
    is_named = card.url or card.name.within & r.ANY_TITLE
    return bool(is_named and layout.images.inside(card.box)) and card.shows_price
