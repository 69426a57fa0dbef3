"""The services that one page offers.

`reader` flattens the page, `entries` nests its lines under their titles, and `choose` weighs each run of like
entries. `schema` adds what the page declares in JSON-LD.
"""

from collections import Counter
from hashlib import sha256

from sabiya_crawl.business.services import asides, facts
from sabiya_crawl.business.services.choose import Choice, choose
from sabiya_crawl.business.services.entries import nest
from sabiya_crawl.business.services.fragments import mark_bare_prices, pair_columns
from sabiya_crawl.business.services.lines import Rank
from sabiya_crawl.business.services.pricing import Pricing, as_written
from sabiya_crawl.business.services.purpose import is_menu, is_price_list, is_services_page
from sabiya_crawl.business.services.reader import lines_in
from sabiya_crawl.business.services.schema import declared_services
from sabiya_crawl.business.services.vocabulary import words_of
from sabiya_crawl.items import Service
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.prices.values import amounts_in
from sabiya_crawl.reading.text import fold, shorten
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.urls import bare_host

__all__ = ["extract_services"]


def extract_services(page: Page, *, with_goods: bool = True) -> list[Service]:
    """The page's services in its own order.

    `with_goods` also takes a menu's dishes, and rows that only a price sets apart from other text.
    """
    lines, pricing = lines_in(page), Pricing(page)
    if has_prices := is_price_list(page):
        mark_bare_prices(lines)
    pair_columns(lines)
    has_dishes = with_goods and is_menu(page)
    choices = choose(nest(lines), is_services_page(page), has_prices and with_goods, has_dishes, with_goods)
    services = [_service(choice, page, pricing) for choice in choices]
    shown = {words_of(service.name): service for service in services}
    # Declared names often reword the visible ones, and would list each service twice.
    titles = (words_of(line.text) for line in lines if line.rank < Rank.PLAIN or line.listed)
    visible = set(titles) - {words_of(page.heading)} if len(services) > 1 and page.json_ld else None
    for declared in declared_services(page, has_dishes):
        key = words_of(declared.name)
        if twin := shown.get(key):
            for name, value in declared:
                setattr(twin, name, getattr(twin, name) or value)
        elif visible is None or key in visible or declared.price:
            services.append(declared)
    return _identified(_distinct(services), page)


def _service(choice: Choice, page: Page, pricing: Pricing) -> Service:
    entry = choice.entry
    parts = entry.parts
    features = (part.name for part in parts if part.name and not part.is_tier)
    about = shorten(" ".join(entry.about[:3]) or "; ".join(features), facts.LONGEST_DESCRIPTION)
    told = [facts.read(text) for text in entry.about]
    # A package does not take as long as one of its parts.
    lengths = [part.minutes for part in parts if part.quotes or not entry.quotes]
    quotes = entry.prices or next((list(found.quotes) for found in told if found.quotes), [])
    notes = (*entry.about, *(part.name for part in parts))
    is_pair = len(quotes) == 2 and not any(quote.label or quote.unit for quote in quotes)
    if is_pair and any(map(asides.tells_saving, notes)):
        # A style sheet strikes the higher one out.
        quotes = [min(quotes, key=lambda quote: amounts_in(quote.figure))]
    links = (line.link for line in (entry.line, *entry.actions[:2]) if line.link and line.link[0] != "#")
    own = (url for url in map(page.absolute, links) if url and bare_host(url) == bare_host(page.url))
    return Service(
        url=next(map(without_tracking, own), page.url),
        name=entry.name,
        category=entry.category or choice.category,
        description=about or None,
        duration_minutes=next(filter(None, [entry.minutes, *lengths, *(t.minutes for t in told)]), None),
        price=as_written(quotes),
        prices=pricing.prices(quotes),
    )


def _distinct(services: list[Service]) -> list[Service]:
    """Sliders and mobile layouts repeat cards. One name at two prices or lengths is two services."""
    detailed = {words_of(service.name) for service in services if service.price}
    distinct: dict[tuple[object, ...], Service] = {}
    for service in services:
        name = words_of(service.name)
        if service.price:
            distinct.setdefault((name, service.category, service.price, service.duration_minutes), service)
        elif name not in detailed:
            distinct.setdefault((name,), service)
    return list(distinct.values())


def _identified(services: list[Service], page: Page) -> list[Service]:
    """An id outlasts a new price, wording or order. Namesakes differ by category and length, then by turn."""
    names = Counter(fold(service.name) for service in services)
    turns: Counter[str] = Counter()
    for service in services:
        key = f"{bare_host(page.url)}\n{fold(service.name)}"
        if names[fold(service.name)] > 1:
            key += f"\n{fold(service.category or '')}\n{service.duration_minutes}"
        turns[key] += 1
        service.id = sha256(f"{key}\n{turns[key]}".encode(errors="replace")).hexdigest()[:16]
        service.url = service.url or page.url
    return services
