"""Services that a page declares in JSON-LD."""

import re
from collections.abc import Iterator

from sabiya_crawl.business.services.durations import as_duration, minutes_in
from sabiya_crawl.business.services.facts import LONGEST_DESCRIPTION
from sabiya_crawl.business.services.pricing import Pricing, as_written
from sabiya_crawl.business.services.quotes import Quote, Vat
from sabiya_crawl.business.services.vocabulary import is_label
from sabiya_crawl.items import Service
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import Node, objects, text_value, types_of
from sabiya_crawl.reading.text import shorten

# ProfessionalService, LegalService and their like are kinds of business, not of service.
_SERVICE_TYPES = frozenset(
    {"Service", "TaxiService", "FoodService", "GovernmentService", "MedicalProcedure", "MedicalTherapy"}
    | {"MedicalTest", "TherapeuticProcedure", "SurgicalProcedure", "DiagnosticProcedure"}
)
_VAT: dict[str, Vat] = {"true": "included", "false": "excluded"}
_ISO_DURATION = re.compile(r"PT(?:(\d{1,2})H)?(?:(\d{1,3})M)?")


def declared_services(page: Page, with_dishes: bool) -> Iterator[Service]:
    """Nodes come outer before inner, so a catalogue or an offer is met before its service."""
    categories: dict[int, str] = {}
    offers: dict[int, Node] = {}
    in_catalogue: set[int] = set()
    pricing = Pricing(page)
    wanted = _SERVICE_TYPES | ({"MenuItem"} if with_dishes else set())
    for node in page.json_ld:
        types = types_of(node)
        category = categories.get(id(node), "")
        name = text_value(node.get("name"))
        if types & {"OfferCatalog", "MenuSection"}:
            for member in objects(node.get("itemListElement") or node.get("hasMenuItem")):
                in_catalogue.add(id(member))
                categories[id(member)] = category if is_label(name) else name
        for offered in objects(node.get("itemOffered") or node.get("item")):
            offers[id(offered)], categories[id(offered)] = node, category
        if types & wanted and not _lists_others(node):
            own = objects(node.get("offers")) or [offers.get(id(node), {})]
            name = name or text_value(node.get("serviceType"))
        elif "Offer" in types and id(node) in in_catalogue and "itemOffered" not in node:
            own = [node]
        else:
            continue
        if name and not is_label(name):
            quotes = [quote for offer in own for quote in _quotes(offer, is_alone=len(own) == 1)]
            about = text_value(node.get("description")) or text_value(own[0].get("description"))
            yield Service(
                name=name,
                category=text_value(node.get("category")) or category or None,
                description=shorten(about, LONGEST_DESCRIPTION) or None,
                duration_minutes=_minutes(node) or minutes_in(name),
                price=as_written(quotes),
                prices=pricing.prices(quotes),
            )


def _lists_others(node: Node) -> bool:
    return any(catalogue.get("itemListElement") for catalogue in objects(node.get("hasOfferCatalog")))


def _quotes(offer: Node, is_alone: bool) -> Iterator[Quote]:
    details = objects(offer.get("priceSpecification"))
    for source in details or [offer]:
        terms = offer | source
        low, high = (
            text_value(terms.get(a) or terms.get(b))
            for a, b in (("lowPrice", "minPrice"), ("highPrice", "maxPrice"))
        )
        price = text_value(terms.get("price"))
        if amount := price or "–".join(filter(None, (low, high))):
            figure = f"{amount} {text_value(terms.get('priceCurrency'))}".strip()
            is_from = not price and not high
            yield Quote(
                f"from {figure}" if is_from else figure,
                figure,
                "" if is_alone and len(details) < 2 else text_value(terms.get("name")),
                is_from,
                text_value(terms.get("unitText")),
                _VAT.get(str(terms.get("valueAddedTaxIncluded")).lower()),
            )


def _minutes(node: Node) -> int | None:
    written = text_value(node.get("duration") or node.get("timeRequired"))
    if parts := _ISO_DURATION.match(written):
        return as_duration(int(parts[1] or 0) * 60 + int(parts[2] or 0))
    return minutes_in(written)
