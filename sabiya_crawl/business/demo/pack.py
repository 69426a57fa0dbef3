"""What a demo takes from the pages that it read, each thing once."""

from collections.abc import Iterator

from sabiya_crawl.business.demo.content import content_of
from sabiya_crawl.business.demo.plan import sells_goods
from sabiya_crawl.business.demo.questions import questions_in
from sabiya_crawl.business.demo.text import lists_goods, page_text
from sabiya_crawl.business.profile import extract_profile
from sabiya_crawl.business.profile.links import names_only_prices
from sabiya_crawl.business.services import extract_services
from sabiya_crawl.business.services.purpose import is_menu
from sabiya_crawl.business.services.vocabulary import names_trade, word_set, words_of
from sabiya_crawl.items import Faq, PageText, Place, Product, Profile, Service
from sabiya_crawl.products import pages as products
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.prices import without_prices
from sabiya_crawl.reading.text import key as text_key

_FEES = word_set(
    "fee fees charge charges delivery shipping postage deposit corkage parking cancellation "
    "رسوم التوصيل الشحن عربون الإلغاء"
)
_UNTELLING = word_set("and the our of for service services و في من خدمة خدمات أعمال")
# With fewer services than this, the other pages are not the site's whole list.
_FEWEST_LISTED = 3


class Pack:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._pages: list[tuple[Page, str]] = []

    def add(self, page: Page, topic: str) -> None:
        """The homepage comes first. A page that says what another did is that page at a second address."""
        if all(page.text != other.text for other, _ in self._pages):
            self._pages.append((page, topic))

    def items(self) -> Iterator[Profile | Service | Product | Faq | PageText]:
        yield self._with_contacts()
        # The homepage comes last, since a page of its own says more about a thing.
        pages = self._pages[1:] + self._pages[:1]
        goods = {card.id: card for page, topic in pages[::-1] for card in self._products(page, topic)}
        yield from self._services(pages, {_name_key(card.name) for card in goods.values()})
        yield from goods.values()
        questions: dict[str, Faq] = {}
        for page, topic in sorted(pages, key=lambda read: read[1] != "questions"):
            for faq in questions_in(page):
                if not (self._is_of_goods(page, topic) and _prices_goods(f"{faq.question} {faq.answer}")):
                    questions.setdefault(text_key(faq.question), faq)
        yield from questions.values()
        for page, topic in self._pages:
            yield page_text(page, self._is_of_goods(page, topic))

    def _with_contacts(self) -> Profile:
        """The homepage's profile, with what it lacks taken from the pages of contacts and branches."""
        profile = self._profile
        for found in (
            extract_profile(page) for page, topic in self._pages if topic in ("contact", "branches")
        ):
            for name in ("phone", "whatsapp", "email", "map_url"):
                setattr(profile, name, getattr(profile, name) or getattr(found, name))
            if not profile.opening_hours and (found.opening_hours or not profile.hours):
                profile.hours, profile.opening_hours = found.hours, found.opening_hours
            profile.phones = list(dict.fromkeys(profile.phones + found.phones))
            profile.branches = max(profile.branches, found.branches, key=len)
            place = profile.location.value if profile.location else Place()
            other = found.location.value if found.location else Place()
            adds_street = other.address and not place.address and place.city == other.city
            if found.location and (adds_street or not place.city):
                profile.location = found.location
        return profile

    def _is_of_goods(self, page: Page, topic: str) -> bool:
        if topic == "shop" or lists_goods(page):
            return True
        if not sells_goods(self._profile) or topic == "questions":
            return False
        # A shop or a kitchen may also name its goods and their prices in plain sentences.
        has_cards = topic in ("home", "offers") and bool(products.extract_products(page))
        return has_cards or any(_prices_goods(passage.text) for passage in content_of(page))

    def _products(self, page: Page, topic: str) -> list[Product]:
        is_shopfront = sells_goods(self._profile) and topic in ("home", "offers")
        if topic == "shop" or is_shopfront or is_menu(page):
            return products.extract_products(page)
        # Elsewhere, a priced card is a service unless it links to a product or can be put in a cart.
        cards = products.extract_products(page) if topic in ("home", "offers", "services") else []
        has_cart = topic != "home" and bool(cards) and products.has_buy_button(page)
        return [
            card
            for card in cards
            if (card.url and products.is_product_url(card.url)) or (has_cart and not names_trade(card.name))
        ]

    def _services(self, pages: list[tuple[Page, str]], taken: set[frozenset[str]]) -> list[Service]:
        kept: list[Service] = []
        lists = [page.url for page, topic in pages if topic == "services"]
        for page, topic in sorted(pages, key=lambda read: read[1] != "services"):
            is_read = topic == "services" or (topic in ("home", "offers") and not sells_goods(self._profile))
            if not is_read or is_menu(page):
                continue
            earlier = {_name_key(service.name): service for service in kept}
            is_listed = len(kept) >= _FEWEST_LISTED
            is_price_list = topic == "services" and not self._is_of_goods(page, topic)
            found = extract_services(page, with_goods=is_price_list)
            # The list may hold only prices of materials, or the parts of one service among several.
            wholes = [service for service in found if service.url in lists]
            is_partial = len(wholes) == 1 or all(names_only_prices("", url) for url in lists)
            for service in found:
                key = _name_key(service.name)
                is_apart = is_partial and topic == "home" and service.url not in (page.url, *lists)
                if twin := earlier.get(key):
                    _complete(twin, service)
                # The site has listed its services. Other pages word them anew, or tell of their parts.
                elif key not in taken and (service.price or is_apart or not is_listed):
                    kept.append(service)
        return kept


def _prices_goods(text: str) -> bool:
    """Whether the text states a price that is not plainly a fee."""
    sentences = text.replace("؟", "?").replace("? ", " ").split(". ")
    return any(_FEES.isdisjoint(words_of(said)) and without_prices(said) != said for said in sentences)


def _name_key(name: str) -> frozenset[str]:
    """Equal for "Network Setups" and "Network setup services"."""
    words = [word for word in words_of(name) if word not in _UNTELLING] or words_of(name)
    return frozenset(word.removesuffix("s").removesuffix("ات").removesuffix("ه") for word in words)


def _complete(service: Service, twin: Service) -> None:
    service.description = service.description or twin.description
    if not service.price:
        service.price, service.prices = twin.price, twin.prices
        service.duration_minutes = service.duration_minutes or twin.duration_minutes
