"""Addresses that a postcode, a state or a county ends, in the orders that different countries write them."""

import re
from itertools import pairwise

from sabiya_crawl.business.profile import gazetteer
from sabiya_crawl.business.profile.cities import ORDINARY, STREET, STREETS, likeliest, place_of, regions_named
from sabiya_crawl.business.profile.gazetteer import CITY, Entry
from sabiya_crawl.business.profile.streets import (
    BREAK,
    HOUSE_NUMBER,
    NAME_AND_NUMBER,
    is_street,
    street_address,
)
from sabiya_crawl.business.profile.words import WORD, word_key
from sabiya_crawl.items import Place
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import DIGIT

POSTCODE = lazy_pattern(
    r"\b(?:(?P<US>\d{5}(?:-\d{4})?)|(?P<CA>[A-Z]\d[A-Z] ?\d[A-Z]\d)|(?P<GB>[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})"
    r"|(?P<NL>\d{4} ?[A-Z]{2})|(?P<AU>\d{4}))\b(?![-/]\d)"
)
CONTINENTAL = frozenset({"AT", "BE", "CH", "CZ", "DE", "DK", "ES", "FI", "FR", "IT", "LU", "NL", "NO", "SE"})
_TOWN = r"(?:'[st][- ])?[A-ZÀ-Þ][^\W\d_]+(?:(?:-| (?:aan|am|an|de[nr]?|op|sur) )[^\W\d_]+){0,3}"
_STREET_CODE_TOWN = lazy_pattern(
    rf"(?P<street>{NAME_AND_NUMBER})[ ,|•·–-]{{1,4}}(?:[A-Z]{{1,2}}[- ])?"
    rf"(?:(?P<dutch>[1-9]\d{{3}} ?[A-Z]{{2}})|\d{{3}} \d\d|\d{{4,5}}),? (?P<town>(?:Den |De |Sint "
    rf"|Bad )?{_TOWN})"
)
_NOT_A_STREET = lazy_pattern(r"\b(?:tel|fax|phone|copyright|kvk|since|suite|unit|box|floor)\b", re.IGNORECASE)
_CITY_AFTER_CODE = lazy_pattern(r",? ((?:[^\W\d_]{2,25}[ -]?){1,4})")
_IRISH = lazy_pattern(r"(?:^|, )([A-Z][\w' ]{2,25}),? Co(?:\.|unty)? ([A-Z][a-z]{3,10})\b")
_STATE_AT_END = lazy_pattern(r",? ([A-Z]{2,3}|(?<=, )[A-Z][a-z]+(?: [A-Z][a-z]+)?)\.?(?:,? USA)?$")
_COUNTY_AT_END = lazy_pattern(r", [A-Z][\w. ]{2,20} County$")
_COUNTY = lazy_pattern(r"[\w ]+(?:shire|sex|folk)|Kent|Surrey|Devon|Cornwall|Dorset|Somerset|Cumbria")


def by_postcode(text: str, start: int, country: str | None) -> Place | None:
    """The address whose postcode stands past `start`."""
    if place := _continental(text, start, country):
        return place
    for code in POSTCODE.finditer(text, start):
        head, end = text[: code.start()].rstrip(" ,.-·•|~*"), code.end()
        if code.lastgroup == "GB":
            place = _british(head)
        elif not (place := _before_region(head, code.lastgroup)) and code.lastgroup != "CA":
            place, end = _after_code(text, code, country)
        if place:
            address = street_address(text[:end], place.city or "")
            lead = (address or "").lower().rpartition((place.city or "").lower())[0]
            has_street = is_street(address or "") or re.search(r"\d|,", lead)
            place.address = address if has_street else None
            return place
    return None


def _continental(text: str, start: int, country: str | None) -> Place | None:
    """Street and number, postcode, town. The town may be too small for the table."""
    found = _STREET_CODE_TOWN.search(text) if country is None or country in CONTINENTAL else None
    if not found or found.end() <= start or _NOT_A_STREET.search(found["street"]):
        return None
    mention = next(iter(gazetteer.mentions(text[found.start("town") :])), None)
    cities = mention.cities if mention and mention.start == 0 else []
    city = next((city for city in cities if city.country in ([country] if country else CONTINENTAL)), None)
    town = mention.written if mention and city else found["town"]
    code = "NL" if found["dutch"] else city.country if city else country
    address = text[found.start() : found.start("town")] + town
    return Place(address=address, city=_not_in_capitals(town), country=code) if code else None


def _before_region(head: str, country: str | None) -> Place | None:
    """The American, Canadian and Australian order: city, region, postcode."""
    words = list(WORD.finditer(head))
    for first in words[-3:]:
        written = head[first.start() :]
        if regions := [entry for entry in regions_named(written) if entry.country == country]:
            city = _last_name(_COUNTY_AT_END.sub("", head[: first.start()].rstrip(" ,.·•|~*")), regions[0])
            # "in" and "or" are words too.
            if city and (written[0].isupper() or HOUSE_NUMBER.search(head)):
                return Place(city=city, region=written, country=country)
    return None


def _last_name(head: str, region: Entry) -> str | None:
    """The town that ends `head`, whether or not a comma parts it from the street."""
    words = BREAK.split(head)[-1].split()[-5:]
    endings = (" ".join(words[index:]) for index in range(len(words)))
    known = next((name for name in endings if _is_in_region(name, region)), None)
    start = _start_of_town(words)
    name = " ".join(words[start:])
    is_whole = start == 0 or word_key(words[start - 1].rstrip(".")) in STREETS
    if known and not (is_whole and len(known) < len(name) and len(words) - start <= 3):
        name = known
    return _not_in_capitals(name) if 2 < len(name) < 30 else None


def _is_in_region(name: str, region: Entry) -> bool:
    return any(city.region == region.region for city in gazetteer.named(name, CITY))


def _start_of_town(words: list[str]) -> int:
    """The capitalised words at the end, back to a number, "Street", a suite's letter or a compass point."""
    start = len(words)
    while start and words[start - 1][0].isupper() and not DIGIT.search(words[start - 1]):
        word = word_key(words[start - 1].rstrip("."))
        if (word in STREETS and 1 < start < len(words)) or len(word) == 1 or word in ("nw", "ne", "sw", "se"):
            break
        start -= 1
    return start


def _not_in_capitals(name: str) -> str:
    return name.title() if name.isupper() else name


def _british(head: str) -> Place | None:
    segments = [part for piece in BREAK.split(head)[-4:] if (part := piece.strip())]
    towns = [
        (city.thousands, mention.written)
        for segment in segments
        for mention in gazetteer.mentions(segment)
        if mention.end == len(segment) and (city := likeliest(mention.cities, "GB"))
    ]
    # Villages are not in the table, but they follow the street.
    after_street = [b for a, b in pairwise(segments) if STREET.search(a) and len(b) < 25]
    after_street += [a for a, b in pairwise(segments) if _COUNTY.fullmatch(b) and not DIGIT.search(a)]
    town = max(towns)[1] if towns else next((name for name in after_street if not STREET.search(name)), None)
    return Place(city=_not_in_capitals(town), country="GB") if town else None


def _after_code(text: str, code: re.Match[str], country: str | None) -> tuple[Place | None, int]:
    """The continental order: street and number, postcode, city."""
    after = _CITY_AFTER_CODE.match(text, code.end())
    if not after or not DIGIT.search(text[max(0, code.start() - 40) : code.start()]) or "©" in text:
        return None, 0
    mention = next(iter(gazetteer.mentions(after[1])), None)
    if mention and mention.start == 0 and word_key(mention.written) not in ORDINARY:
        city = likeliest(mention.cities, country)
        if city and city.country not in ("US", "GB", "CA", "AU"):
            return place_of(mention, city), after.start(1) + mention.end
    if country in CONTINENTAL and is_street(text[: code.start()]):
        return Place(city=after[1].split()[0], country=country), after.end()
    return None, 0


def by_state(text: str, country: str | None) -> Place | None:
    """Street, town and state with no postcode. The town may be too small for the table."""
    state = _STATE_AT_END.search(text)
    if not state or not HOUSE_NUMBER.search(text) or not STREET.search(text):
        return None
    countries = [country] if country else ["US", "CA", "AU"] if len(state[1]) > 3 else ["US"]
    regions = [entry for entry in regions_named(state[1]) if entry.country in countries]
    if any(city.thousands > 300 for city in gazetteer.named(state[1], CITY)) and len(state[1]) > 3:
        # New York is meant as the city.
        return None
    town = _last_name(text[: state.start()], regions[0]) if regions else None
    if not town or STREET.fullmatch(town.split()[-1]):
        return None
    return Place(address=street_address(text, town), city=town, region=state[1], country=regions[0].country)


def by_county(text: str, country: str | None) -> Place | None:
    """The Irish order, in which a town too small for the table is followed by its county."""
    found = _IRISH.search(text) if country == "IE" or (not country and ", Co. " in text) else None
    if not found or STREET.search(found[1]):
        return None
    town = found[1].strip()
    return Place(address=street_address(text, town), city=town, region=found[2], country="IE")
