"""Links from a homepage to its shop."""

from collections.abc import Iterator
from enum import IntEnum, auto

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages.cards import boxes_in_cards, cards_of
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.phrases import wording
from sabiya_crawl.products.pages.signs import is_front_page
from sabiya_crawl.products.pages.site_menu import card_keys, leads_among, navigation
from sabiya_crawl.reading.addresses import language_in
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.urls import bare_host, site_of

_SHOP_LABEL = lazy_folded_pattern(
    r"(?:(?:our|the|visit|online|view|browse|all|full|see|food|go|to) ){0,3}(?:shop|store|products"
    r"|catalog(?:ue)?|menu)"
    r"(?: (?:now|all|online|products)){0,2}|(?:buy|order) online|boutique|tienda"
    r"|(?:breakfast|brunch|lunch|dinner|drinks?|desserts?|take ?(?:away|out)) menu"
    r"|(?:(?:جميع|كل|تصفح|زيارة) )?(?:ال)?(?:متجر|منتجات|منيو)(?:نا| ال[إا]لكتروني)?|تسوق(?: ال[آا]ن)?"
    r"|قائمة الطعام"
)
# These say what to do, and not what the link leads to. A banner puts them on one product too.
_CALL_TO_ACTION = lazy_folded_pattern(r"shop(?: now| online)*|(?:buy|order) online|تسوق(?: ال[آا]ن)?")
_SEE_ALL = lazy_folded_pattern(
    r"(?:see|view|show|shop|browse) (?:all|more)(?: \w+){0,2}|(?:(?:عرض|شاهد|مشاهدة|تصفح) )?(?:الكل|المزيد)"
)
_INVITATION = lazy_folded_pattern(
    r"(?:shop|browse|explore|discover|(?:see|view) (?:the|our)|تسوقي?|تصفحي?|اكتشفي?|استكشفي?)(?: \w+){0,3}"
)
_NEAR = 4  # Lines.
_SHOP_HOSTS = ("shop.", "store.", "boutique.", "order.", "menu.")
_SHOP_SLUG = lazy_pattern(rf"(?:{addresses.SHOP_WORDS})(?:\.\w+)?")


class _Sign(IntEnum):
    """What shows a link to lead to the shop, strongest first."""

    LABEL_AND_ADDRESS = auto()
    ADDRESS = auto()
    LABEL = auto()
    CATEGORY = auto()
    CALL_TO_ACTION = auto()


def shop_links(page: Page) -> list[str]:
    """A homepage's links to its shop or menu, likeliest first. They may be on a subdomain."""
    best: dict[str, _Sign] = {}
    for url, sign in _candidates(page):
        if sign is not _Sign.CALL_TO_ACTION:
            best[url] = min(sign, best.get(url, sign))
    return sorted(best, key=best.__getitem__)


def unclear_shop_links(page: Page) -> list[str]:
    """Banners and calls to action, such as "Shop now", that may lead to a listing or to one product."""
    calls = [url for url, sign in _candidates(page) if sign is _Sign.CALL_TO_ACTION]
    # Where the cards have no pages of their own, the site is a menu or a brochure.
    pictured = [link for link in page.links if card_keys(page) and layout_of(page).images.inside(link.box)]
    return list(dict.fromkeys(calls + leads_among(pictured, page)))


@once_per_page
def see_all_links(page: Page) -> list[str]:
    """Links such as "View all" beside a row of cards, which is then only a sample."""
    layout, cards, in_cards = layout_of(page), cards_of(page), boxes_in_cards(page)
    near = {n for card in cards for n in range(card.first - _NEAR, card.last + _NEAR)}
    # "Shop now" may be a banner's for one product: on a homepage, or at an address like a product's.
    forms = set() if is_front_page(page) else {addresses.form_of(card.url) for card in cards if card.url}

    def leads_to_more(link: Link) -> bool:
        words = wording(link.label[:80])
        is_apart = forms and all(forms) and addresses.form_of(link.url or "") not in forms
        return bool(_SEE_ALL.fullmatch(words) or (is_apart and _INVITATION.fullmatch(words)))

    beside = (x for x in page.links if x.box not in in_cards and layout.first(x.box) in near)
    return leads_among(list(filter(leads_to_more, beside)), page)


def _candidates(page: Page) -> Iterator[tuple[str, _Sign]]:
    own = page.absolute(page.url)
    if not own:
        return
    in_menu, cards = set(navigation(page)), card_keys(page)
    for link in page.links:
        if not (url := link.url) or addresses.is_product_url(url) or not _leads_on(url, own):
            continue
        words = wording(link.label[:80])
        labelled, named = _SHOP_LABEL.fullmatch(words), _names_shop(url, own)
        if not (labelled or (named and not addresses.sells_nothing(url))):
            continue
        if addresses.address_key(url) in cards and not addresses.has_category_form(url):
            continue
        if addresses.is_category_url(url):
            yield url, _Sign.CATEGORY
        elif named:
            yield url, _Sign.LABEL_AND_ADDRESS if labelled else _Sign.ADDRESS
        elif addresses.is_whole_shop_url(url) or link in in_menu or not _CALL_TO_ACTION.fullmatch(words):
            yield url, _Sign.LABEL
        else:
            yield url, _Sign.CALL_TO_ACTION


def _leads_on(url: str, own: str) -> bool:
    """Whether the link goes to a subdomain, or to an inner page in this language."""
    if site_of(url) != site_of(own):
        return False
    if bare_host(url) != bare_host(own):
        return True
    is_home = not addresses.listing_path(url) and "?" not in url
    return not (is_home or addresses.is_same_listing(url, own) or _changes_language(url, own))


def _names_shop(url: str, own: str) -> bool:
    host, path = bare_host(url), addresses.listing_path(url)
    if not path:
        return host != bare_host(own) and host.startswith(_SHOP_HOSTS)
    slug = path.rpartition("/")[2]
    return bool(_SHOP_SLUG.fullmatch(slug)) or (slug == "all" and addresses.is_whole_shop_url(url))


def _changes_language(url: str, own: str) -> bool:
    locale, own_locale = language_in(url), language_in(own)
    return bool(locale and own_locale and locale != own_locale)
