"""The postal addresses among a page's lines."""

import re
from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from sabiya_crawl.business.profile import gazetteer
from sabiya_crawl.business.profile.cities import STREET, cities_in, city_named, countries_in, small_towns
from sabiya_crawl.business.profile.homepage import Homepage
from sabiya_crawl.business.profile.lines import Subject
from sabiya_crawl.business.profile.postcodes import POSTCODE, by_county, by_postcode, by_state
from sabiya_crawl.business.profile.streets import (
    BREAK,
    HOUSE_NUMBER,
    LONGEST_ADDRESS,
    NAME_AND_NUMBER,
    POST_BOX,
    has_contact_detail,
    is_only_places,
    is_street,
    street_address,
)
from sabiya_crawl.business.profile.words import key_of
from sabiya_crawl.items import Place
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import DIGIT, fold, has_arabic

# Site builders' sample addresses, which owners forget to replace.
_SAMPLE = lazy_folded_pattern(
    r"terry franc|123 (?:demo|fake|street|your)|any street|anytown|anywhere st|lorem|your (?:city|address)"
    r"|west 21th street|a108 adam street|اسم (?:الشارع|الحي|المدينة)"
)
_OWN_LABEL = lazy_folded_pattern(
    r"\b(?:address|head ?office|main office|headquarters|hq|العنوان|عنواننا|موقعنا|مقرنا|المقر(?: الرئيسي)?"
    r"|(?:الفرع|المكتب|المركز) الرئيسي) ?[:,]"
)
_HEADING = lazy_folded_pattern(
    r"\W{0,3}(?:(?:our |office )?(?:address|location)|head ?office|headquarters|visit us|find us"
    r"|العنوان|عنواننا|الموقع|موقعنا|مقرنا|(?:المقر|الفرع|المكتب) الرئيسي)\W{0,3}"
)
# A company is often registered at its accountant's.
_REGISTERED = lazy_pattern(r"\bregistered (?:office|address)")
# A job that it did, or the places that it serves.
_NOT_ITS_PLACE = lazy_folded_pattern(
    r"^\W{0,3}(?:إنشاء|تنفيذ|مشروع|توريد|تركيب|تطوير|ترميم|تأهيل|صيانة|توصيل|نخدم|نغطي|نقدم|نوفر|نصل"
    r"|construction of|project|serving)\b"
    r"|(?:جميع|كافة|كل) (?:أحياء|مناطق|أنحاء)|المجاورة|حقوق.{0,20}محفوظ|rights reserved"
)
_BASED = lazy_folded_pattern(r"\b(?:[يتن]قع|مقر\w{0,2}|موقعنا|زورونا|فرع\w{0,2})\b")
_DISTRICT = lazy_folded_pattern(r"\bب?حي\b")
_IN_A_SENTENCE = lazy_pattern(
    rf"\b(?:located|situated|based|us|offices?|store|shop|studio) (?:at"
    rf"|on) (\d{{1,6}} (?:[A-Z\d][\w.]* ){{1,4}}(?i:{STREET.pattern})"
    r"\.?(?:,? (?:Suite|Unit) \w+)?)(?:,| in) ((?:[A-Z][\w.]*,? ?){1,4})"
)
# Two letters after a name may be a degree.
_TOWN_AND_STATE = lazy_pattern(
    r"[A-Z][a-z]+(?: [A-Z][a-z]+)?, (?!MD|PA|MA|MS|DC|Virginia|Georgia)[A-Z][A-Za-z ]+"
)
_DATED = lazy_folded_pattern(r"©|\b(?:since|est|established|founded|منذ|تأسست?)\b")
_CODE_ALONE = lazy_pattern(r"(?:[A-Za-z]{2,3},? )?[\dA-Z -]{4,10}")
_ENDS_AS_STREET = lazy_pattern(
    r"\w (?:street|st|road|rd|lane|avenue|way|drive|close|park|house|estate|walk|row|square|farm)\W?$",
    re.IGNORECASE,
)
_NAME_AND_NUMBER = lazy_pattern(rf"{NAME_AND_NUMBER}\W?$")
_ARAB = frozenset({"SA", "AE", "KW", "QA", "BH", "OM", "EG", "JO", "IQ", "LB", "YE", "SD", "SY", "LY", "PS"})
_LONGEST_LINE, _LONGEST_PART = 400, 80
_WORDS_IN_A_PART, _LOWER_CASE_WORDS = 14, 4
_MOST_ADDRESSES = 200


class Weight:
    """How far an address is believed. One with a postcode or a label is, wherever it stands."""

    LABELLED, SURE, WITH_STREET, QUARTER, REGISTERED_OFFICE, CITY_ALONE = 6.5, 6, 5, 4.5, 4, 3.5
    DISTRICT_NAMED = 1.4


class Address(NamedTuple):
    # A street that is written with no city has none here.
    place: Place
    evidence: str
    weight: float
    # Its stretch of the page's lines.
    start: int
    stop: int


def addresses_on(home: Homepage, country: str | None) -> list[Address]:
    """The business's own, in page order: not those of its projects or customers."""
    readings: dict[str | None, list[Address]] = home.page.readings.setdefault(addresses_on, {})
    if country not in readings:
        found = readings[country] = []
        for address in islice(addresses_in(home.lines, country, home.contact_lines), _MOST_ADDRESSES):
            is_own = home.marked_lines[address.stop - 1].subject is Subject.BUSINESS
            # An address that runs on is found again at each of its lines.
            is_longer = bool(found) and found[-1].stop > address.start
            if (is_own or address.weight >= Weight.SURE) and (address.place.address or not is_longer):
                found[len(found) - is_longer :] = [address]
    return readings[country]


def addresses_in(
    lines: list[str], country: str | None, contact_lines: Container[int] = ()
) -> Iterator[Address]:
    """One may run over several lines. Less is asked of those among the `contact_lines`."""
    reached = ended = 0
    opens = [len(line) <= _LONGEST_PART and is_street(line) for line in lines]
    for index, line in enumerate(lines):
        is_led = any(opens[max(index - 2, 0) : index]) or _is_headed(lines, index)
        # Most lines are a menu's word or two, or a sentence.
        is_shaped = DIGIT.search(line) or (not _is_prose(line) and (BREAK.search(line) or is_street(line)))
        if len(line) > _LONGEST_LINE or not (is_shaped or is_led):
            continue
        # A city's line may be followed by its region and postcode, but another street is another address.
        start = _first_line(lines, index, max(reached, ended if ended and is_street(line) else 0), country)
        text = ", ".join(part.rstrip(",،") for part in lines[start : index + 1])
        is_headed = _is_headed(lines, start)
        place, weight = _read(text, line, country, index in contact_lines, is_headed)
        if not place or _SAMPLE.search(fold(f"{lines[index - 1] if index else ''} {text}")):
            continue
        if _REGISTERED.search(fold(text)):
            weight = Weight.REGISTERED_OFFICE
        elif _OWN_LABEL.search(fold(text)) or (is_headed and weight >= Weight.WITH_STREET):
            weight = Weight.LABELLED
        if place.city:
            ended = index + 1
            reached = ended if POSTCODE.search(line) or not line.isascii() else reached
        yield Address(place, text[:200], weight, start, index + 1)


def _is_headed(lines: list[str], index: int) -> bool:
    return index > 0 and len(lines[index - 1]) < 25 and bool(_HEADING.fullmatch(fold(lines[index - 1])))


def _read(
    text: str, line: str, country: str | None, is_contact: bool, is_headed: bool
) -> tuple[Place | None, float]:
    """`text` is `line` with the lines that lead up to it."""
    if POSTCODE.search(line) and (place := by_postcode(text, len(text) - len(line), country)):
        return place, Weight.SURE
    if told := _IN_A_SENTENCE.search(line):
        text = line = f"{told[1]}, {told[2].rstrip('., ')}"
    is_parted = is_headed or text != line or BREAK.search(line) or is_street(line)
    if len(line) > LONGEST_ADDRESS or not is_parted:
        return None, 0
    if place := by_state(text, country) or by_county(text, country):
        return place, Weight.WITH_STREET
    if _is_prose(line) or _NOT_ITS_PLACE.search(fold(line)):
        return None, 0
    if text != line and not is_street(line) and not _has_place_alone(line):
        return None, 0
    has_street = is_street(text)
    is_own = is_contact or is_headed or _OWN_LABEL.search(fold(text))
    if has_street and has_arabic(line) and not is_own and not _is_whole_street(text):
        return _city_of(line, country, True), Weight.DISTRICT_NAMED
    stated = next(countries_in(line), None)
    place = _city_of(line, stated or country, has_street or is_contact or is_headed)
    is_town = is_contact and not (place and place.region) and _TOWN_AND_STATE.fullmatch(line)
    if is_town and (town := next(small_towns(f"in {line}", country), None)):
        return town, Weight.CITY_ALONE
    if not place:
        is_whole = (is_contact or is_headed) and _opens_as_street(line)
        address = street_address(text) if is_whole else None
        return Place(address=address, country=stated) if address else None, Weight.WITH_STREET
    # In the Gulf an address may be only a city, a quarter and a landmark.
    is_quarter = is_contact and (is_headed or _has_place_alone(line)) and _may_be_quarter(line, place)
    place.address = street_address(text, place.city or "") if has_street or is_quarter else None
    if place.address:
        return place, Weight.WITH_STREET if has_street else Weight.QUARTER
    is_meant = place.region or stated or is_quarter or has_street
    return place if is_meant and len(line) <= 70 else None, Weight.CITY_ALONE


def _first_line(lines: list[str], index: int, reached: int, country: str | None) -> int:
    """Where the address that the line at `index` may end begins."""
    line = lines[index]
    code = POSTCODE.search(line)
    reach = 2 if not code else 5 if code.lastgroup == "GB" else 3
    first = index
    for start in range(index - 1, max(index - reach, reached, 0) - 1, -1):
        text = lines[start]
        is_other = len(text) > _LONGEST_PART or text[-1] in ":!?" or _HEADING.fullmatch(fold(text))
        if is_other or has_contact_detail(text):
            break
        if is_street(text) or (code and (HOUSE_NUMBER.match(text) or _ENDS_AS_STREET.search(text))):
            first = start
        elif code and start == index - 1 and _NAME_AND_NUMBER.search(text):
            return start
        elif code and start >= index - 2 and _CODE_ALONE.fullmatch(line):
            first = start
    return first


def _is_whole_street(text: str) -> bool:
    """Away from the contact details, a district alone is a customer's or one that is served."""
    folded = fold(text)
    return bool(_BASED.search(folded) or is_street(_DISTRICT.sub("", folded)))


def _is_prose(line: str) -> bool:
    words = line.split()
    has_long_part = len(words) > _WORDS_IN_A_PART and any(
        part.count(" ") > _WORDS_IN_A_PART for part in BREAK.split(line)
    )
    return has_long_part or sum(map(str.islower, words)) > _LOWER_CASE_WORDS


def _city_of(line: str, country: str | None, is_address: bool) -> Place | None:
    places = [place for place, _ in cities_in(line, country, anywhere=True, is_address=is_address)]
    if not places and is_street(line):
        # A branch may be abroad.
        abroad = (place for place, _ in cities_in(line, None, anywhere=True))
        places = [place for place in abroad if _size(place) >= 300 and place.country != "US"]
    if not places:
        return None
    towns = sum(bool(gazetteer.named(part, gazetteer.CITY)) for part in BREAK.split(line))
    # More is a list of the towns served.
    if max(towns, len({key_of(place.city or "") for place in places})) > 2 + is_street(line):
        return None
    # A capital may go by its country's name, which ends other towns' addresses too.
    places = [place for place in places if not gazetteer.named(place.city or "", gazetteer.COUNTRY)] or places
    # A district is often a town in its own right; the city is the larger.
    return max(places, key=lambda place: (bool(place.region), _size(place)))


def _may_be_quarter(line: str, place: Place) -> bool:
    return place.country in _ARAB and len(line) <= 90 and not _DATED.search(fold(line))


def _has_place_alone(line: str) -> bool:
    """Whether a city or a country fills one of the line's parts, as it does in an address."""
    return any(gazetteer.mentions(part) and is_only_places(part) for part in BREAK.split(line))


def _opens_as_street(line: str) -> bool:
    words = line.split()
    if len(words) < 3 or POST_BOX.search(fold(line)):
        return False
    if has_arabic(line):
        return is_street(" ".join(words[:3]).lstrip("📍"))
    return bool(HOUSE_NUMBER.match(line.lstrip("📍 ")) and STREET.search(line))


def _size(place: Place) -> int:
    city = city_named(place.city, place.country)
    return city.thousands if city else 0
