"""A site's main navigation, and which of its links may lead to something for sale."""

import re
from collections import Counter

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages.cards import boxes_in_cards, cards_of
from sabiya_crawl.products.pages.dropdowns import option_links
from sabiya_crawl.products.pages.goods import SERVICE_WORDS
from sabiya_crawl.products.pages.paging import SCRIPTED_ADDRESS
from sabiya_crawl.products.pages.phrases import BUY, is_stock_phrase, wording
from sabiya_crawl.reading.addresses import language_in, slug_of
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.scope import is_homepage
from sabiya_crawl.reading.urls import bare_host, is_file

_NO_MENU_NAME = lazy_pattern(r"hero|slide|carousel|promo|announce|breadcrumb", re.IGNORECASE)
_NOT_FOR_SALE = lazy_folded_pattern(
    r"home(?: ?page)?|(?:about|contact|faqs?|privacy|terms|polic(?:y|ies)|careers?|jobs?|testimonials?"
    r"|reviews|shipping|returns|refunds?|reservations?|appointments?|meet|who we|how (?:it|to)|why)"
    r"(?: \w+){0,3}|(?:\w+ ){1,3}polic(?:y|ies)|track (?:\w+ )?order"
    r"|\w+ log ?in|my profile|cart (?:page|contents)"
    r"|(?:our |my |the |view |shopping )?(?:story|team|staff|blog|news|press|events|gallery|portfolio"
    r"|projects|clients|partners|locations?|hours|stockists|cart|basket|bag|checkout|account|wish ?list"
    r"|search|help|support|delivery|donate|mission|history|sitemap)"
    r"|(?:log|sign) ?(?:in|up|out)|register|(?:find|visit) us|get in touch|book(?: now| online| an? \w+|ing)?"
    r"|(?:\w+ ){0,2}(?:account|password|newsletter)(?: \w+)?"
    r"|english|(?:ال)?عربية?|(?:الصفحة )?الرئيسية"
    r"|(?:من نحن|عن|نبذة|[اإ]تصل|تواصل|سياسة|(?:ال)?شروط|الأسئلة|تسجيل|دخول|تتبع|[اإ]حجز|آراء|الشحن|الاستبدال"
    r"|الاسترجاع|فريق)(?: \w+){0,3}"
    r"|(?:ال)?(?:مدونة|[أا]خبار|مقالات|سلة|حجز|وظائف|فروع|خصوصية|مفضلة|بحث)"
    r"|سلة (?:التسوق|المشتريات|الشراء)|معرض الصور|حسابي|قصتنا|فريقنا|فروعنا|موقعنا|عملاؤنا|أعمالنا"
)
_FEWEST_IN_A_ROW = 3


def menu_links(page: Page) -> list[str]:
    """The navigation's links that may lead to a listing. Drop-down lists and buttons are navigation too."""
    return leads_among([*navigation(page), *option_links(page), *_button_links(page)], page)


def footer_links(page: Page) -> list[str]:
    """The footer's links that may lead to a listing."""
    return leads_among([link for link in page.links if page.regions[link.box.index] is Region.FOOTER], page)


def leads_among(candidates: list[Link], page: Page) -> list[str]:
    """The links on this host, less those to services, products and other languages."""
    own = page.absolute(page.url) or ""
    known = card_keys(page) | {addresses.address_key(own)}
    found = (
        url
        for link, url in inner_links(candidates, own)
        if (addresses.address_key(url) not in known or addresses.has_category_form(url))
        and not _is_no_listing(link.label[:80], url)
    )
    return list(dict.fromkeys(found))


def inner_links(links: list[Link], own: str) -> list[tuple[Link, str]]:
    """The links that stay on the page's host and in its language, and lead to no product."""
    inner = [(link, link.url) for link in links if link.url and bare_host(link.url) == bare_host(own)]
    # A homepage at / may name no language while all its links do.
    named = Counter(language_in(url) for _, url in inner)
    language = language_in(own) or max(named, key=named.__getitem__, default="")
    kept = ((link, url) for link, url in inner if language_in(url) in (language, ""))
    return [(link, url) for link, url in kept if not addresses.is_product_url(url)]


def navigation(page: Page) -> list[Link]:
    """The links of the main navigation, in page order."""
    links = [
        link
        for link in page.links
        if page.regions[link.box.index] is Region.MENU
        and not any(_NO_MENU_NAME.search(box.names) for box in link.box.around(2)[1:])
    ]
    return links if any(link.label for link in links) else _first_row_of_links(page)


@once_per_page
def card_keys(page: Page) -> set[str]:
    """The addresses that the page's product cards lead to."""
    return {addresses.address_key(card.url) for card in cards_of(page) if card.url}


def _button_links(page: Page) -> list[Link]:
    """An image map's areas, and buttons that open an address. One alone is a banner's."""
    links = []
    for box in page.outline.select("area[href],button[onclick*=location]"):
        quoted = SCRIPTED_ADDRESS.search(box.get("onclick")[:2_000])
        href, label = quoted[1] if quoted else box.get("href"), page.outline.text_of(box) or box.get("alt")
        words = wording(label[:80])
        if not (box in boxes_in_cards(page) or (words and is_stock_phrase(words)) or BUY.fullmatch(words)):
            links.append(Link(box, href, page.absolute(href), label))
    return links if len(links) > 1 else []


def _first_row_of_links(page: Page) -> list[Link]:
    """The navigation of a page that names none: its first few text links that stand side by side."""
    rows: dict[Box | None, list[Link]] = {}
    for link in page.links:
        holder = link.box.parent
        if holder and holder.tag in ("li", "td") and holder.end == link.box.end:
            holder = holder.parent
        if 0 < len(link.label) <= 30:
            rows.setdefault(holder, []).append(link)
    return next((row for row in rows.values() if len(row) >= _FEWEST_IN_A_ROW), [])


def _is_no_listing(label: str, url: str) -> bool:
    if addresses.sells_nothing(url) or is_homepage(url) or is_file(url):
        return True
    slug = wording(slug_of(url).partition(".")[0][:80])
    words = wording(label)
    # "Home" is also a department, which its address then shows.
    return bool(_NOT_FOR_SALE.fullmatch(words or slug) or SERVICE_WORDS.search(words or slug)) and not (
        words == "home" and slug not in ("", "home", "index", "default")
    )
