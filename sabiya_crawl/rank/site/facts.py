"""What a site's main pages say of the business, where they say it surely enough to be repeated."""

import re
from collections.abc import Iterable
from typing import TypeVar

from sabiya_crawl.items import Place, Profile, Suggestion
from sabiya_crawl.rank.site.contacts import is_dummy
from sabiya_crawl.reading.text import fold, folded_pattern

_Value = TypeVar("_Value")

# The least confidence at which a suggestion goes into a finding or a snippet.
_SURE_OF_NAME, _SURE_OF_TRADE, _SURE_OF_PLACE = 0.5, 0.6, 0.6

# The schema.org type of each industry that has one, then the words that tell a more exact one.
_TYPES = {
    "accounting": "AccountingService",
    "automotive": "AutomotiveBusiness",
    "beauty": "HealthAndBeautyBusiness",
    "construction": "HomeAndConstructionBusiness",
    "dental": "Dentist",
    "finance": "FinancialService",
    "fitness": "SportsActivityLocation",
    "hospitality": "LodgingBusiness",
    "insurance": "InsuranceAgency",
    "interior-design": "HomeAndConstructionBusiness",
    "landscaping": "HomeAndConstructionBusiness",
    "legal": "LegalService",
    "medical": "MedicalBusiness",
    "plumbing-hvac-electrical": "HomeAndConstructionBusiness",
    "real-estate": "RealEstateAgent",
    "restaurant": "FoodEstablishment",
    "retail": "Store",
    "travel": "TravelAgency",
    "wholesale": "WholesaleStore",
}
_NARROWER = {
    "automotive": {"AutoRepair": "repair|صيانة|ورشة", "AutoWash": "wash|غسيل", "AutoRental": "rental|تأجير"},
    "beauty": {
        "HairSalon": "hair|barber|حلاق",
        "NailSalon": "nail|أظافر",
        "DaySpa": r"\bspa\b",
        "BeautySalon": "beauty salon|صالون",
    },
    "construction": {
        "GeneralContractor": "contract|مقاول",
        "RoofingContractor": "roof",
        "HousePainter": "paint|دهان",
    },
    "fitness": {"ExerciseGym": r"\bgym|نادي رياضي"},
    "hospitality": {"Hotel": "hotel|فندق", "Resort": "resort|منتجع"},
    "medical": {"MedicalClinic": "clinic|عياد|مستوصف", "Pharmacy": "pharmacy|صيدلية"},
    "plumbing-hvac-electrical": {
        "HVACBusiness": r"hvac|\bac\b|air.condition|cooling|heating|تكييف|مكيف",
        "Plumber": "plumb|سباك",
        "Electrician": "electric|كهربا",
    },
    "restaurant": {
        "Bakery": "bakery|مخبز",
        "CafeOrCoffeeShop": r"\bcafe|coffee|مقهى|كافيه",
        "Restaurant": "restaurant|مطعم",
    },
}


class BusinessFacts:
    def __init__(self, profiles: list[Profile], declared_name: str = "") -> None:
        """The homepage's profile comes first, and the others fill its gaps."""
        located = filter(None, (p.location for p in profiles))
        places = [found.value for found in located if found.confidence >= _SURE_OF_PLACE]
        self.name = _sure((p.name for p in profiles[:1]), _SURE_OF_NAME) or declared_name or None
        self.industry = _sure((p.industry for p in profiles), _SURE_OF_TRADE)
        self.offering = _sure((p.offering for p in profiles[:1]), 0)
        self.place = max(places, key=lambda place: (bool(place.address), bool(place.city)), default=Place())
        self.street = self.place.address
        self.phone = _first(n for p in profiles for n in (p.phone, *p.phones) if n and not is_dummy(n))
        self.whatsapp = _first(p.whatsapp for p in profiles if p.whatsapp and not is_dummy(p.whatsapp))
        self.email = _first(p.email for p in profiles)
        # As written, and as days and times where all of it was understood.
        self.hours = _first(p.hours for p in profiles) or []
        self.opening_hours = _first(p.opening_hours for p in profiles) or []
        self.map_url = _first(p.map_url for p in profiles)
        self.logo = _first(p.logo for p in profiles)
        self.social_links = _first(p.social_links for p in profiles) or []
        self.platform = _first(p.platform for p in profiles)
        self.has_branches = any(len(p.branches) > 1 for p in profiles)
        self.sells_online = any(p.platform in ("salla", "zid", "shopify") for p in profiles)

    @property
    def whereabouts(self) -> str:
        """The street, then the city unless that is given already. "Dammam Road" does not give it."""
        street, city = self.street or "", self.place.city or ""
        has_city = re.search(rf"{re.escape(city)}(?! ?[^\W\d])", street)
        return street if has_city else ", ".join(filter(None, (street, city)))


def exact_type(facts: BusinessFacts) -> str | None:
    """The schema.org type of the business. One that practises several trades keeps the wider type."""
    said = fold(f"{facts.name or ''} {facts.offering or ''}")
    narrower = _NARROWER.get(facts.industry or "", {})
    named = [kind for kind, words in narrower.items() if folded_pattern(words).search(said)]
    return named[0] if len(named) == 1 else _TYPES.get(facts.industry or "")


def _sure(suggestions: Iterable[Suggestion | None], least: float) -> str | None:
    return next((found.value for found in suggestions if found and found.confidence >= least), None)


def _first(values: Iterable[_Value | None]) -> _Value | None:
    return next(filter(None, values), None)
