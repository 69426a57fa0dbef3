"""Where a homepage sends visitors to book, to see services, to shop, to write to it and to follow it."""

from collections.abc import Iterator
from typing import NamedTuple

from sabiya_crawl.business.booking import provider_of
from sabiya_crawl.business.profile.homepage import Homepage
from sabiya_crawl.business.profile.words import key_of
from sabiya_crawl.reading.addresses import LOCALE, path_of, split
from sabiya_crawl.reading.patterns import lazy_folded_pattern
from sabiya_crawl.reading.social import is_account, is_social_profile
from sabiya_crawl.reading.structured import text_value
from sabiya_crawl.reading.text import fold
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.urls import is_file

_MOST = 10

# Labels and paths are folded before these search them.
_BOOKING_TEXT = lazy_folded_pattern(
    r"^\W{0,3}(?:book|reserve|schedule)(?:$| (?:now|online|an?|your|today|table|here|with|us|service|free)\b)"
    r"|\b(?:appointments?|bookings?|reservations?)\b|\b(?:احجزي?|حجز|الحجز|للحجز|حجوزات|موعدك?)\b"
)
_CONTACT_TEXT = lazy_folded_pattern(
    r"\W{0,3}(?:contacts?(?: (?:us|me|info|information|details))?(?: (?:now|today))?|get in touch"
    r"|(?:find|reach|visit) us"
    r"|(?:our )?(?:locations?|branches|offices)|(?:hours|contact) (?:&|and) \w+|kontakt|contacto|contatti"
    r"|contactez-nous"
    r"|(?:اتصل|تواصل)(?:ي|وا)? (?:بنا|معنا)(?: الآن)?|(?:ال|لل)(?:تواصل|اتصال)(?: معنا| بنا)?|تواصل|راسلنا"
    r"|فروعنا|الفروع"
    r"|موقعنا|(?:معلومات|بيانات) (?:التواصل|الاتصال))\W{0,3}"
)
_CONTACT_PATH = lazy_folded_pattern(
    r"/(?:contacts?(?:[-_]?us)?|kontakt|get-in-touch|find-us|(?:our-)?(?:locations|branches)"
    r"|اتصل-بنا|تواصل-معنا|فروعنا|الفروع)(?:[-_](?:ar|en|\d))?(?:\.\w+)?$"
)
_BOOKING_PATH = lazy_folded_pattern(
    r"/(?:book(?:-now|-online|ings?)?|appointments?|reservations?|حجز|احجز)(?:[/.]|$)"
)
_SERVICES_TEXT = lazy_folded_pattern(
    r"^(?:\w{1,12} ){0,2}(?:services|treatments|practice areas|what we do"
    r"|leistungen|servicios|خدماتنا|الخدمات|خدمات|الباقات)\W{0,3}$"
)
_SERVICES_PATH = lazy_folded_pattern(
    r"/(?:[a-z]{1,15}-)?(?:services?|treatments|practice-areas|خدماتنا|الخدمات)(?:\.\w+)?$"
)
# Most links have none of these, and need not be split into words.
_PRICE_SIGN = lazy_folded_pattern("pric|fee|rates|tariff|service|treatment|سعار|رسوم|خدمات")
# These are matched against folded words, which have no "&", hyphen or hamza.
_PRICES = r"(?:prices|pricing|price ?(?:lists?|guide)|fees|fee (?:schedule|guide)|الاسعار|اسعارنا)"
_PRICE_LIST = lazy_folded_pattern(
    rf"(?:\w+ ){{0,3}}و?{_PRICES}|(?:our )?{_PRICES} (?:and )?(?:services|treatments|packages|plans"
    r"|booking|offers|rates|finance|funding|insurance|payments?|memberships?|و ?ال\w+)"
    r"|(?:our )?(?:rates|tariffs?)|(?:services?|treatments?) (?:and )?(?:menu|list|rates|packages|costs)"
    r"|(?:قايمه )?اسعار(?: ال(?:خدمات|باقات|جلسات|علاج|اشتراكات))?|(?:الخدمات و ?)?الرسوم(?: الدراسيه)?"
    r"|(?:الخدمات|خدماتنا) و ?(?:الباقات|باقاتنا|العروض)"
)
# What delivery or goods cost, and a shop's boasts.
_OTHER_PRICES = lazy_folded_pattern(
    r"\b(?:shipping|delivery|postage|returns?|cancellation|late|no|hidden|products?|shop|low|lower|lowest"
    r"|best|sale|house|(?<!service )(?<!treatment )menus?"
    r"|و?(?:ال)?(?:شحن|توصيل|منتجات|منيو)|ب?(?:افضل|اقل|ارخص))\b"
)
_SERVICE_WORD = lazy_folded_pattern(r"service|treatment|خدمات")
_SHOP_TEXT = lazy_folded_pattern(
    r"^(?:(?:our|all|online|view|the|full) ){0,2}(?:shop|store|products|catalog(?:ue)?|menus?)"
    r"(?: (?:now|all|online))?$"
    r"|^order (?:online|now)$"
    r"|^(?:(?:كل|جميع) )?(?:المتجر|المنتجات|منتجاتنا|تسوقي?(?: الآن)?|المنيو|قائمة الطعام)$"
)
_SHOP_PATH = lazy_folded_pattern(
    r"/(?:shop|store|products|catalog(?:ue)?|collections(?:/all)?|menu|المتجر)(?:\.\w+)?$"
)


class Links(NamedTuple):
    booking: list[str]
    services: list[str]
    shop: list[str]
    social: list[str]
    contact: list[str]


def links_of(home: Homepage) -> Links:
    found = Links([], [], [], [], [])
    declared = [text_value(value) for value in home.values("sameAs")]
    embedded = [(home.page.absolute(href), "") for href in (*declared, *home.frames)]
    for url, label in dict.fromkeys([*((link.url, link.label) for link in home.links), *embedded]):
        if url := url and without_tracking(url):
            for urls in _lists_for(home, url, fold(label) if len(label) <= 40 else "", found):
                if len(urls) < _MOST and all(url.rstrip("/") != other.rstrip("/") for other in urls):
                    urls.append(url)
    return found


def _lists_for(home: Homepage, url: str, text: str, found: Links) -> Iterator[list[str]]:
    """The lists of `found` that a link belongs in."""
    is_own, (path, query) = home.is_own(url), split(url)
    if (is_own and path == path_of(home.url) and not query) or "add-to-cart" in query:
        return
    if not is_own and is_social_profile(url):
        if is_account(url):
            yield found.social
        return
    path = fold(path) if is_own else ""
    if _BOOKING_TEXT.search(text) or _BOOKING_PATH.search(path) or (not is_own and provider_of(url)):
        yield found.booking
    # `services` and `demo` read pages, and refuse a PDF.
    is_own_page = is_own and not is_file(url)
    if is_own_page and (_CONTACT_TEXT.fullmatch(text) or _CONTACT_PATH.search(path)):
        yield found.contact
    if is_own_page and "terms" not in path and (_names_services(text, path) or _names_prices(text, path)):
        yield found.services
    if _SHOP_TEXT.search(text) or _SHOP_PATH.search(path):
        yield found.shop


def names_only_prices(text: str, url: str) -> bool:
    """Whether a link leads to a price list without saying that it is one of services."""
    text, path = fold(text), fold(path_of(url))
    is_of_services = _names_services(text, path) or _SERVICE_WORD.search(f"{text} {path}")
    return not is_of_services and _names_prices(text, path)


def _names_services(text: str, path: str) -> bool:
    return bool(_SERVICES_TEXT.search(text) or _SERVICES_PATH.search(path))


def _names_prices(text: str, path: str) -> bool:
    if not _PRICE_SIGN.search(f"{text} {path}"):
        return False
    folder, _, slug = path.rpartition("/")
    # Deeper down, or in more words, a slug that ends in "prices" is a post's or a product's.
    is_page = len(slug) < 30 and LOCALE.sub("", folder) in ("", "/pages") and slug.count("-") < 3
    names = [key_of(text), key_of(slug.partition(".")[0]) if is_page else ""]
    return any(map(_PRICE_LIST.fullmatch, names)) and not any(map(_OTHER_PRICES.search, names))
