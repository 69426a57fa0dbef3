"""What a page says that it is for: services, prices, or a menu of dishes."""

from sabiya_crawl.business.services.vocabulary import (
    Topic,
    is_label,
    names_trade,
    topic_of,
    word_set,
    words_of,
)
from sabiya_crawl.reading.addresses import split
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.structured import types_of

_MENU = word_set("menu menus منيو الطعام المأكولات الأطباق الوجبات")
_COURSES = word_set(
    "starters appetizers appetisers mains entrees desserts drinks beverages sides salads soups sandwiches "
    "burgers pizzas pasta breakfast brunch grills "
    "المقبلات المشروبات الحلويات الحلى السلطات الشوربات المشويات السندويشات الفطور الإفطار العصائر"
)
_PRICES = word_set(
    "price prices pricing pricelist rates fees tariff packages offers "
    "الأسعار أسعارنا وأسعارنا الباقات باقاتنا العروض عروضنا الرسوم"
)
_LONGEST_TITLE = 60
# A spa has a menu too. With this share of lines that name a trade, the menu is of services.
_MOST_TRADES = 0.1


def is_services_page(page: Page) -> bool:
    return Topic.SERVICES in map(topic_of, _titles(page)[:2]) or is_label(page.heading)


def is_price_list(page: Page) -> bool:
    """Whether a number with no currency may be a price here."""
    titles = (*_titles(page), *_headings(page))
    return is_menu(page) or any(not _PRICES.isdisjoint(words_of(title)) for title in titles)


@once_per_page
def is_menu(page: Page) -> bool:
    """Whether the page lists food and drink."""
    if any("MenuItem" in types_of(node) for node in page.json_ld):
        return True
    is_named = any(not _MENU.isdisjoint(words_of(title)) for title in _titles(page))
    courses = {word for heading in _headings(page) for word in words_of(heading)[:3]} & _COURSES
    if not is_named and len(courses) < 2:
        return False
    short = [line for line in page.lines if len(line) <= _LONGEST_TITLE]
    return sum(map(names_trade, short)) <= _MOST_TRADES * len(short)


def _titles(page: Page) -> tuple[str, str, str]:
    return " ".join(split(page.url)), page.title.partition("|")[0][:40], page.heading[:_LONGEST_TITLE]


@once_per_page
def _headings(page: Page) -> list[str]:
    blocks = page.outline.blocks
    return [b.text for b in blocks if b.box.tag in ("h2", "h3", "h4") and len(b.text) <= _LONGEST_TITLE]
