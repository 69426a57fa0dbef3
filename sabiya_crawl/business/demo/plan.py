"""Which pages a demo reads."""

from itertools import chain, zip_longest

from sabiya_crawl.business.demo.questions import FAQ_TITLE
from sabiya_crawl.business.profile.links import names_only_prices
from sabiya_crawl.business.profile.site import own_language
from sabiya_crawl.items import Profile
from sabiya_crawl.products import pages as products
from sabiya_crawl.reading.addresses import locale_of, slug_of, split, without_ending
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.text import fold, folded_pattern
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.translations import language_code, switched_to
from sabiya_crawl.reading.urls import bare_host, is_file

_GOODS = ("restaurant", "retail", "wholesale")
# In the order that they are read, after services and the shop.
_TOPICS = {
    "about": folded_pattern(r"\babout|who.we.are|our.story|من.نحن|نبذة|قصتنا|عن.(?:ال\w+)|\bعنا\b"),
    "contact": folded_pattern(r"\bcontact|find.us|get.in.touch|اتصل|تواصل"),
    "questions": FAQ_TITLE,
    "branches": folded_pattern(
        r"\b(?:branches|locations?|our.clinics|opening.hours)\b|فروع|مواقعنا|أوقات.العمل"
    ),
    "people": folded_pattern(
        r"\b(?:doctors|dentists|physicians|team|staff|stylists|lawyers)\b|أطبا[ءؤئ]|فريق|الكادر|الطاقم"
    ),
    "insurers": folded_pattern(r"\binsur(?:ances?|ers)\b|التأمين"),
    "offers": folded_pattern(r"\b(?:offers|specials|promotions|deals)\b|عروض"),
}
_LONGEST_LABEL = 30
# These say which button was pressed. Any other parameter may choose the page.
_PLACEMENTS = frozenset({"from", "src", "source", "via", "cta", "origin", "campaign", "placement"})


def sells_goods(profile: Profile) -> bool:
    return profile.industry is not None and profile.industry.value in _GOODS


def page_key(url: str) -> tuple[object, ...]:
    """Equal for the usual spellings of one page's address."""
    path, query = split(without_tracking(url))
    pairs = sorted(pair for pair in query.split("&") if pair and pair.partition("=")[0] not in _PLACEMENTS)
    return bare_host(url), without_ending(path), *pairs


def pages_to_read(home: Page, profile: Profile) -> list[tuple[str, str]]:
    """Addresses with their topics: the best of each topic first, then the second best."""
    categories = [link.url for link in products.category_links(home) if products.is_category_url(link.url)]
    found = {"services": profile.services_links, "shop": products.shop_links(home) + categories}
    found |= {topic: [] for topic in _TOPICS}
    # The homepage is read already, and another language's would say all of it again.
    skipped = {page_key(url) for url in (home.url, *profile.translations.values())}
    language = own_language(home)
    for link in home.links:
        if (url := link.url) is None:
            continue
        if switched_to(link) not in (None, language):
            skipped.add(page_key(url))
        # The price list of a shop or a restaurant is of goods, whose prices must not be kept.
        if sells_goods(profile) and url in profile.services_links and names_only_prices(link.label, url):
            found["shop"].append(url)
        # A homepage at / may name no language while its links do.
        if locale_of(url) in (locale_of(home.url), "") or language_code(locale_of(url)[1:]) == language:
            words = fold(" ".join(text for text in (link.label, slug_of(url)) if len(text) < _LONGEST_LABEL))
            for topic, pattern in _TOPICS.items():
                found[topic] += [url] if pattern.search(words) else []
    shop = set(map(page_key, found["shop"]))
    spellings: dict[tuple[object, ...], str] = {}
    linked = {link.url for link in home.links}
    for url in sorted(chain.from_iterable(found.values()), key=lambda url: "?" in url):
        # A page that is also linked plainly takes a query only to fill in its form.
        plain, _, query = url.partition("?")
        if query and plain in linked and page_key(plain) not in skipped:
            continue
        if page_key(url) not in skipped and not products.is_product_url(url) and not is_file(url):
            spellings.setdefault(page_key(url), url)
    queues = (
        [(key, topic) for key in dict.fromkeys(map(page_key, urls)) if key in spellings]
        for topic, urls in found.items()
    )
    chosen: dict[str, str] = {}
    for key, topic in filter(None, chain.from_iterable(zip_longest(*queues))):
        # A menu is linked as both. Its prices must not be kept, so it counts as a shop.
        chosen.setdefault(spellings[key], "shop" if key in shop else topic)
    return list(chosen.items())
