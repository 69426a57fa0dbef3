"""How much a run of like entries looks like services."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sabiya_crawl.business.services.lines import LAST_HEADING, Entry, Rank
from sabiya_crawl.business.services.vocabulary import Topic, boasts, names_trade, word_set, words_of
from sabiya_crawl.reading.addresses import split


class Weight:
    """What each sign adds to a run's score, times the share of its entries that show it."""

    # Support: what the titles above say.
    UNDER_LABEL = 3.0  # "Our services"
    UNDER_KIND = 2.5  # "Roofing services"
    ON_SERVICES_PAGE = 2.0
    ON_MENU = 2.0
    UNDER_TRADE = 1.0  # "Roofing"

    TRADE = 3.0
    PRICED = 2.5
    SERVICE_CLASS = 2.0
    TIMED = BOOKABLE = SERVICE_LINK = 1.5
    DESCRIBED = SEVERAL = 0.5

    BOAST = -4.0
    LONE = -3.5
    LONG_NAME = OTHER_CLASS = AMONG_OTHERS = PAGE_TITLE = -3.0
    BARE_LINK = -2.0
    PLAIN_TEXT = LONE_PRICED = -1.0
    PLAIN_LIST = -0.5

    ENOUGH, CERTAIN = 3.0, 8.0
    # Beside a run that is plainly the page's services, a doubtful one is something else.
    MARGIN, NEAR = 3.0, 1.5
    # Beside services that have titles, bullet points and badges need their score, or this one.
    UNTITLED = 6.0
    LEEWAY = 1.0


_SERVICE_LINK = re.compile(r"service|treatment|practice-area|procedure|خدم", re.IGNORECASE)
_SHOP_LINK = re.compile(r"/(?:products?|collections|product-category|blog|news|20\d\d)/|add-to-cart")
_BOOKING = word_set("book reserve schedule appointment احجز احجزي")
_BUYING = word_set("cart basket bag للسلة")


class Setting(NamedTuple):
    """What the titles above a run say of it."""

    support: float  # Added to the run's score: from 0, to 3 under "Our services".
    category: str | None = None
    barred: bool = False  # Under a title of something else, such as "Testimonials".
    on_menu: bool = False  # A dish may have a cart button, as a product has.
    leeway: float = 0.0  # Added to runs of titles or of prices, on a page where nothing else passed.


def score_of(members: list[Entry], run: list[Entry], setting: Setting) -> float:
    """How much a run looks like services, by those of its entries that could name one."""

    def share(test: Callable[[Entry], object]) -> float:
        return len(list(filter(test, members))) / len(members)

    first = members[0].line
    priced = share(lambda entry: entry.prices)
    marked = share(lambda entry: entry.line.topic is Topic.SERVICES)
    if setting.barred and not (priced > 0.6 and (setting.leeway or share(_has_minutes) > 0.6)):
        return 0.0
    if setting.support < Weight.UNDER_LABEL and not setting.on_menu and share(is_ware) > 0.5:
        return 0.0
    trades = share(lambda entry: names_trade(entry.name))
    score = setting.support + Weight.SERVICE_CLASS * marked + Weight.TRADE * trades + Weight.PRICED * priced
    score += Weight.TIMED * share(_has_minutes)
    score += Weight.BOOKABLE * share(lambda entry: _says(entry, _BOOKING))
    score += Weight.SERVICE_LINK * share(lambda entry: _links_to(entry, _SERVICE_LINK))
    score += Weight.DESCRIBED * share(lambda entry: entry.about) + Weight.SEVERAL * (len(members) >= 3)
    score += Weight.BOAST * share(lambda entry: boasts(entry.name) and not entry.prices)
    score += Weight.LONG_NAME * share(lambda entry: len(words_of(entry.name)) > 7 and not entry.prices)
    misplaced = share(lambda entry: entry.line.topic is Topic.OTHER)
    score += Weight.OTHER_CLASS * misplaced * (0.5 if setting.support >= Weight.UNDER_LABEL else 1)
    # Other sections' titles may share the level of plain services without weakening them.
    is_plain = trades >= (0.25 if setting.support >= Weight.ON_SERVICES_PAGE else 0.75) and len(members) > 2
    peers = sum(not entry.label for entry in run) if is_plain else len(run)
    score += Weight.AMONG_OTHERS * (1 - len(members) / peers) * (1 - priced)
    if first.rank == Rank.PLAIN and not priced:
        is_brief = len(members) > 2 and share(lambda entry: len(words_of(entry.name)) <= 5) > 0.7
        if not (first.listed and is_brief and setting.support >= Weight.UNDER_KIND):
            is_list = first.listed or (is_brief and setting.support >= Weight.UNDER_LABEL)
            score += Weight.PLAIN_LIST if is_list else Weight.PLAIN_TEXT
        if setting.support < Weight.UNDER_KIND:
            score += Weight.BARE_LINK * share(lambda entry: entry.line.link is not None)
    if len(members) == 1:
        stands_out = priced and (first.cells or first.listed or first.rank <= LAST_HEADING)
        score += (Weight.LONE_PRICED if stands_out else Weight.LONE) + Weight.PAGE_TITLE * (first.rank == 1)
    elif priced or (first.rank <= Rank.BOLD and setting.support >= Weight.ON_SERVICES_PAGE):
        score += setting.leeway
    return score


def is_attested(entry: Entry, setting: Setting) -> bool:
    told = setting.support > 0 or entry.line.topic is Topic.SERVICES or _has_minutes(entry)
    return told or names_trade(entry.name) or _says(entry, _BOOKING) or _links_to(entry, _SERVICE_LINK)


def is_ware(entry: Entry) -> bool:
    return _says(entry, _BUYING) or _links_to(entry, _SHOP_LINK)


def _has_minutes(entry: Entry) -> bool:
    return entry.minutes is not None


def _says(entry: Entry, words: frozenset[str]) -> bool:
    holders = (entry, *entry.children[-2:])
    return any(not words.isdisjoint(words_of(line.text)) for holder in holders for line in holder.actions)


def _links_to(entry: Entry, pattern: re.Pattern[str]) -> bool:
    links = (line.link for line in (entry.line, *entry.actions[:2]))
    return any(pattern.search("/?".join(split(link[:300]))) for link in links if link)
