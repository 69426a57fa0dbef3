"""When to look at a feed again (F5, F6)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sabiya_crawl.engine.rules.pace import Ledger, Now
from sabiya_crawl.news.sources.model import Feed, Kind, Link, State
from sabiya_crawl.policy.model import Pace
from sabiya_crawl.policy.outcomes import Reason
from sabiya_crawl.policy.sofaar import DAY, FRONT_PAGE_POLL, LONGEST_INDEX_POLL, LONGEST_POLL, SHORTEST_POLL

_GROWTH, _QUICK_GROWTH = 1.5, 4
# The budget is counted over 25 clock hours, and some of it goes on discovery.
_PLANNED_SHARE = 0.9
# Of all the requests that a site allows, polls are planned to take this much at most.
_POLL_SHARE = 0.4
_LISTED = 500
_SHORT_KEY = 10
# Fewer entries than this say nothing about how two lists compare.
_TELLING = 5


class Allowance(NamedTuple):
    """A site's budget, shared out between polls and articles."""

    # What every interval is multiplied by, so that the polls last the whole day.
    stretch: float
    # The articles that may be fetched now, without taking what the day's polls need.
    articles: int
    # Its requests wait longer than the usual gap for their turn.
    is_slow: bool = False


def allowance(ledger: Ledger, pace: Pace, name: str, wanted_polls: float, now: Now) -> Allowance:
    """`wanted_polls` is how many requests a day the site's feeds would make at their own intervals."""
    requests = ledger.daily_requests or pace.daily_requests or math.inf
    possible = min(requests, DAY / ledger.asked_gap(pace, name, now))
    polls = min(ledger.daily_polls or pace.daily_polls or math.inf, _POLL_SHARE * possible)
    used, used_on_polls = ledger.used(now)
    kept_back = max(used_on_polls, min(polls, wanted_polls / _PLANNED_SHARE))
    is_slow = (
        max(ledger.asked_gap(pace, name, now), ledger.backoff, ledger.paused_until - now.wall) > pace.gap
    )
    stretch = max(1, wanted_polls / (_PLANNED_SHARE * polls))
    return Allowance(stretch, math.ceil(requests - kept_back) - (used - used_on_polls), is_slow)


def note_activity(feed: Feed, new_links: int, now: float) -> None:
    elapsed = max(0, now - (feed.last_good_poll or now))
    feed.activity = feed.activity * math.exp(-elapsed / DAY) + new_links


def interval_after_success(feed: Feed, found_new: bool) -> float:
    if feed.kind is Kind.HOME and feed.state is not State.ACTIVE:
        return FRONT_PAGE_POLL
    if feed.kind is Kind.DIRECTORY:
        return min(feed.interval * _QUICK_GROWTH, DAY)
    if feed.state is State.REDUNDANT:
        return LONGEST_POLL
    # Four polls or more for each article that is expected, so a busy feed's lull does not slow it.
    longest = LONGEST_INDEX_POLL if feed.kind is Kind.INDEX else LONGEST_POLL / max(1, feed.activity)
    return SHORTEST_POLL if found_new else max(SHORTEST_POLL, min(feed.interval * _GROWTH, longest))


def interval_after_failure(feed: Feed, reason: Reason) -> float:
    if feed.kind is Kind.HOME and feed.is_unproven:
        return FRONT_PAGE_POLL
    return min(feed.interval * (_QUICK_GROWTH if reason is Reason.BOT_WALL else _GROWTH), LONGEST_POLL)


def next_poll(feed: Feed, stretch: float, robots_expiry: float | None, now: float) -> float | None:
    """Never so late that the site's robots.txt goes unread for a day (F2)."""
    if feed.kind is Kind.HOME and feed.interval == FRONT_PAGE_POLL:
        stretch = 1
    if feed.state in (State.SPARE, State.RETIRED) and feed.kind is not Kind.HOME:
        return None
    return max(now + SHORTEST_POLL, min(now + feed.interval * stretch, robots_expiry or math.inf))


def short_keys(links: Sequence[Link]) -> list[str]:
    newest = sorted(links, key=lambda link: -link.moment)[:_LISTED]
    return [link.url_key[:_SHORT_KEY] for link in newest]


def has_turned_over(feed: Feed, links: Sequence[Link], was_full: bool) -> bool:
    """Whether articles may have come and gone unseen between two polls."""
    before = set(feed.listed.split())
    return was_full and min(len(before), len(links)) >= _TELLING and before.isdisjoint(short_keys(links))


def is_redundant(feed: Feed, links: Sequence[Link], others: Sequence[Feed]) -> bool:
    """Whether the other feeds that work had listed each of these links that was out when they were read."""
    working = [other for other in others if other.lists_articles and not other.failures]
    read_at = max((other.last_good_poll or 0 for other in working), default=0)
    before = set(feed.listed.split())
    old = short_keys([link for link in links if link.moment < read_at or link.url_key[:_SHORT_KEY] in before])
    return len(old) >= _TELLING and {key for other in working for key in other.listed.split()}.issuperset(old)
