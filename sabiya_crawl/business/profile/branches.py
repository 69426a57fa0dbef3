"""A business's several places, each with the name, phone and map that stand beside its address."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from sabiya_crawl.business.profile.addresses import Address, Weight, addresses_on
from sabiya_crawl.business.profile.cities import cities_in, city_key
from sabiya_crawl.business.profile.declared_places import declared_place
from sabiya_crawl.business.profile.dialling import read_number
from sabiya_crawl.business.profile.homepage import Homepage, homepage_of
from sabiya_crawl.business.profile.lines import Subject
from sabiya_crawl.business.profile.maps import is_map_link
from sabiya_crawl.business.profile.phones import placed_numbers
from sabiya_crawl.business.profile.streets import POST_BOX, has_contact_detail, is_street
from sabiya_crawl.business.profile.words import words_of
from sabiya_crawl.items import Branch
from sabiya_crawl.reading.outline import HEADINGS, Box
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_folded_pattern
from sabiya_crawl.reading.structured import listed, text_value
from sabiya_crawl.reading.text import fold, has_arabic

_BRANCH_NAME = lazy_folded_pattern(
    r"\W{0,3}(?:فرع [^\d:،,]{2,30}|(?:الفرع|المقر|المكتب) (?:الرئيسي|الأول|الثاني|الثالث)"
    r"|(?:[\w'. -]{2,30} )(?:branch|office)"
    r"|headquarters|branch \d\d?)(?=\W{0,3}$| ?[:–-] )"
)
_GENERAL_HEADING = lazy_folded_pattern(
    r"\W{0,3}(?:(?:our |get in )?(?:contact|address|location|branches|offices|touch|visit|find us"
    r"|phone)\w*(?: \w+)?"
    r"|العنوان|عنواننا|الموقع|موقعنا|فروعنا|الفروع|(?:اتصل|تواصل|معلومات|بيانات) \w+|للتواصل|الهاتف)\W{0,3}"
)
# How many lines above an address its name may stand, and below it its details.
_ABOVE, _BELOW = 4, 6
_LONGEST_NAME = 60
_SET_OFF = frozenset({"b", "strong", "dt", "th", "summary"})
# The share of one address's words that another must have, to be the same place.
_SAME_PLACE = 0.7


class _Entry(NamedTuple):
    """A branch among the page's lines, from its name to its address."""

    start: int
    stop: int
    branch: Branch


def branches_of(page: Page, country: str | None) -> list[Branch]:
    """The branches on any page. A business at one place has none."""
    home = homepage_of(page)
    declared, written = _distinct(_declared(home, country)), _distinct(_written(home, country))
    branches = max(written, declared, key=len)
    return branches if len(branches) > 1 else []


def _declared(home: Homepage, country: str | None) -> Iterator[Branch]:
    for node in (*home.places, *home.businesses):
        addresses = listed(node.get("address"))
        for address in addresses:
            if (place := declared_place(address, country)) and place.address:
                # A name or a number that several addresses share is the whole business's.
                own = node if len(addresses) == 1 else {}
                number = read_number(text_value(own.get("telephone")), place.country or country)
                link = text_value(own.get("hasMap"), "url")
                yield Branch(
                    name=text_value(own.get("name")) or None,
                    address=place.address,
                    city=place.city,
                    phone=number.e164 if number else None,
                    map_url=home.page.absolute(link) if is_map_link(link) else None,
                )


def _written(home: Homepage, country: str | None) -> Iterator[Branch]:
    entries = _entries(home, country)
    if len(entries) < 2:
        return
    lines, outline = home.marked_lines, home.page.outline
    maps = [(box, url) for box, url in _mapped(home) if is_map_link(url)]
    numbers_from = cache(partial(placed_numbers, home.page))
    for index, entry in enumerate(entries):
        before = entries[index - 1].stop - 1 if index else None
        after = entries[index + 1].start if index + 1 < len(entries) else None
        card = _card(home, entry, before, after)
        end = min(entry.stop + _BELOW, len(lines) if after is None else after)
        shared = _holder(home, entry.start, after if before is None and after else before or 0)
        start = lines[entry.start].block.start
        stop = min(shared.stop, lines[end].block.start if end < len(lines) else len(outline.pieces))
        numbers = [
            (written.kind == "whatsapp", number.e164)
            for number, written in numbers_from(_country_of(entry.branch, country))
            if written.box and (card.holds(written.box) if card else start <= written.place < stop)
        ]
        links = (url for box, url in maps if (card.holds(box) if card else start < box.stop <= stop))
        phone = min(numbers, key=lambda pair: pair[0])[1] if numbers else None
        yield entry.branch.model_copy(update={"phone": phone, "map_url": next(links, None)})


def _entries(home: Homepage, country: str | None) -> list[_Entry]:
    addresses = [
        address
        for address in addresses_on(home, country)
        if address.place.address and address.weight != Weight.REGISTERED_OFFICE and not _is_post_box(address)
    ]
    entries, reached = [], 0
    for address in addresses:
        start, name = _name_above(home, address, reached)
        city = address.place.city or _city_in(name or "", country)
        street = (address.place.address or "").removeprefix(name or "").lstrip(" :–-,،")
        entries.append(_Entry(start, address.stop, Branch(name=name, address=street, city=city)))
        reached = address.stop
    taken = {index for entry in entries for index in range(entry.start, entry.stop)}
    for index, line in enumerate(home.marked_lines):
        # A branch may have a name and a phone, and no street.
        is_named = len(line.text) <= _LONGEST_NAME and index not in taken and line.subject is Subject.BUSINESS
        named = _BRANCH_NAME.match(line.folded) if is_named and index in home.contact_lines else None
        if named and (city := _city_in(name := _own_words(line.text, named[0]), country)):
            entries.append(_Entry(index, index + 1, Branch(name=name, city=city)))
    return sorted(entries, key=lambda entry: entry.start)


def _name_above(home: Homepage, address: Address, reached: int) -> tuple[int, str | None]:
    first = home.marked_lines[address.start]
    if named := _BRANCH_NAME.match(first.folded):
        return address.start, _own_words(first.text, named[0])
    for index in range(address.start - 1, max(address.start - _ABOVE, reached) - 1, -1):
        line = home.marked_lines[index]
        is_general = has_contact_detail(line.text) or _GENERAL_HEADING.fullmatch(line.folded)
        if is_general or len(line.text) > _LONGEST_NAME:
            continue
        owner = home.page.outline.owners[line.block.start]
        # A menu or a sentence parts the address from any heading above.
        if (owner.link >= 0 and line.block.box.tag == "li") or line.text[0].islower():
            break
        is_set_off = line.block.box.tag in HEADINGS - {"h1"} or owner.tag in _SET_OFF
        if is_set_off or _BRANCH_NAME.match(line.folded):
            return index, line.text.strip(" :")
    return address.start, None


def _own_words(text: str, folded_start: str) -> str:
    return " ".join(text.split()[: len(folded_start.split())]).strip(" :–-")


def _card(home: Homepage, entry: _Entry, before: int | None, after: int | None) -> Box | None:
    """The largest box that holds this branch and no other, if it holds its details too."""
    others = [home.marked_lines[index].block for index in (before, after) if index is not None]
    own = card = _holder(home, entry.start, entry.stop - 1)
    for box in (own, *own.ancestors()):
        if any(box.start <= block.start < box.stop for block in others):
            break
        if box.last - box.first <= _ABOVE + _BELOW + 2 * (entry.stop - entry.start):
            card = box
    is_shared = any(card.start <= block.start < card.stop for block in others)
    says_more = card.last - card.first > entry.stop - entry.start or card.tag in ("li", "div", "td")
    return card if says_more and not is_shared else None


def _holder(home: Homepage, one: int, other: int) -> Box:
    """The smallest box that holds two lines."""
    return home.marked_lines[one].block.box.shared_with(home.marked_lines[other].block.box)


def _mapped(home: Homepage) -> Iterator[tuple[Box, str]]:
    yield from ((link.box, link.url) for link in home.page.links if link.url)
    for frame in home.boxes("iframe"):
        if url := home.page.absolute(frame.get("data-src") or frame.get("src")):
            yield frame, url


def _is_post_box(address: Address) -> bool:
    text = fold(address.place.address or "")
    return POST_BOX.search(text) is not None and not is_street(POST_BOX.sub("", text))


def _city_in(name: str, country: str | None) -> str | None:
    return next((place.city for place, _ in cities_in(name, country, anywhere=True, is_address=True)), None)


def _country_of(branch: Branch, country: str | None) -> str | None:
    """A branch abroad writes its number as its own country does."""
    if not branch.city or any(cities_in(branch.city, country, anywhere=True, is_address=True)):
        return country
    return next((place.country for place, _ in cities_in(branch.city, None, anywhere=True)), country)


def _distinct(branches: Iterator[Branch]) -> list[Branch]:
    """A footer repeats the main address. What only the repeat has is not the branch's."""
    found: list[Branch] = []
    for branch in branches:
        twin = next((index for index, other in enumerate(found) if _are_one(branch, other)), None)
        if twin is None:
            found.append(branch)
        elif (bool(branch.address), bool(branch.name)) > (bool(found[twin].address), bool(found[twin].name)):
            found[twin] = branch
    return [one for one in found if (one.city or one.name) and (one.address or one.phone or one.map_url)]


def _are_one(one: Branch, other: Branch) -> bool:
    if one.city and other.city and city_key(one.city, None) != city_key(other.city, None):
        return False
    if not (first := one.address) or not (second := other.address):
        return one.name == other.name or not (one.name and other.name)
    if has_arabic(first) != has_arabic(second):
        # The same address in the site's other language.
        return not (one.phone and other.phone) or one.phone == other.phone
    if (number := re.match(r"\d+", first)) and (other_number := re.match(r"\d+", second)):
        return number[0] == other_number[0]
    fewer, more = sorted((set(words_of(first)), set(words_of(second))), key=len)
    return len(fewer & more) > _SAME_PLACE * len(fewer)
