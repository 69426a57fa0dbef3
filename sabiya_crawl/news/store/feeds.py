"""Transactions on what is polled."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from sabiya_crawl.news.links import feed_key
from sabiya_crawl.news.sources.above import page_above
from sabiya_crawl.news.sources.model import Feed, Kind, State, Tier, Unlisted
from sabiya_crawl.news.store.statements import Records, rows
from sabiya_crawl.news.store.tables import feeds
from sabiya_crawl.policy.sofaar import DAY, MOST_FEEDS, REDISCOVERY, SHORTEST_POLL
from sabiya_crawl.reading.urls import site_of


def _feed(row: dict[str, Any]) -> Feed:
    del row["key"], row["site"]
    feed = Feed(**row)
    feed.tier, feed.kind, feed.state = Tier(feed.tier), Kind(feed.kind), State(feed.state)
    feed.unlisted = {key: Unlisted(*values) for key, values in feed.unlisted.items()}
    return feed


_FEEDS = Records(feeds, _feed)
stored = _FEEDS.find
_OF_SOURCE = _FEEDS.select.where(feeds.c.source_id == bindparam("source_id"))
_AT_ADDRESS = _FEEDS.select.where(
    (feeds.c.key == bindparam("key")) | (feeds.c.redirect_key == bindparam("key"))
)
_DUE = (
    select(feeds.c.site, feeds.c.source_id)
    .where(feeds.c.next_poll <= bindparam("due_by"))
    .order_by(feeds.c.next_poll)
)
_SCHEDULE = (
    select(feeds.c.id, feeds.c.source_id, feeds.c.next_poll, feeds.c.interval, feeds.c.hops)
    .where(feeds.c.site == bindparam("site"), feeds.c.next_poll.is_not(None))
    .order_by(feeds.c.next_poll, feeds.c.tier, feeds.c.id)
)


class Schedule(NamedTuple):
    """The polls of one site."""

    # The feed whose turn comes first, and when.
    feed_id: int | None
    due: float
    requests_a_day: float


def of_source(db: Connection, source_id: int) -> list[Feed]:
    return _FEEDS.find(db, _OF_SOURCE, source_id=source_id)


def at_address(db: Connection, url: str) -> Feed | None:
    """The feed that is at this address or redirects to it. One that was given comes first."""
    return min(_FEEDS.find(db, _AT_ADDRESS, key=feed_key(url)), key=lambda feed: feed.tier, default=None)


def add(db: Connection, feed: Feed) -> None:
    _FEEDS.add(db, _values(feed) | {"key": feed_key(feed.url)})


def save(db: Connection, feed: Feed) -> None:
    _FEEDS.change(db, feed.id, **_values(feed))


def due(db: Connection, due_by: float) -> Sequence[tuple[str, int]]:
    """The site and source of each poll that is due, the longest waiting first."""
    return [(site, source_id) for site, source_id in rows(db, _DUE, {"due_by": due_by})]


def schedule(db: Connection, site: str, source_ids: Collection[int] | None) -> Schedule:
    found = rows(db, _SCHEDULE, {"site": site})
    ours = ((feed, due) for feed, source, due, *_ in found if source_ids is None or source in source_ids)
    feed_id, moment = next(ours, (None, float("inf")))
    return Schedule(feed_id, moment, sum((1 + hops) * DAY / interval for *_, interval, hops in found))


def claim(db: Connection, feed_id: int, now: float) -> Feed | None:
    """The feed as it was, if it is due. No run after a crash can then repeat its poll too soon."""
    feed = _FEEDS.get(db, feed_id)
    if feed is None or feed.next_poll is None or feed.next_poll > now:
        return None
    _FEEDS.change(db, feed_id, next_poll=now + SHORTEST_POLL, last_asked=now)
    return feed


def adopt(db: Connection, parent: Feed, named: Sequence[Feed], known: Sequence[Feed]) -> bool:
    """Make `named` the feeds under a page or index, of a source whose feeds are `known`. True if any is new.

    A named feed's `newest` is when the index says that it changed.
    """
    children = {feed_key(feed.url): feed for feed in known if feed.parent_id == parent.id}
    room, is_news, parent.unfollowed = MOST_FEEDS - len(known), False, 0
    # A guess at /feed must not stand in for the /feed/ that the page links.
    best = {feed_key(feed.url): feed for feed in reversed(named)}
    for key in dict.fromkeys(feed_key(feed.url) for feed in named):
        feed = best[key]
        if child := children.pop(key, None):
            has_changed = (feed.newest or 0) > (child.last_asked or 0)
            if child.state is State.RETIRED and (has_changed or not feed.is_passing):
                child.set_state(feed.state if child.last_good_poll is None else State.ACTIVE)
            elif child.state is State.SPARE and feed.state is State.ACTIVE:
                child.set_state(State.ACTIVE)
            child.is_passing = feed.is_passing
            save(db, child)
        elif other := at_address(db, feed.url):
            is_untied = other.tier is Tier.GIVEN and other.parent_id is None
            is_page = feed.kind is Kind.SECTION or other.kind is Kind.HOME
            if is_untied and other.source_id != parent.source_id and not is_page:
                save(db, replace(other, parent_id=parent.id))  # See `sharing`.
        elif room > 0:
            feed.source_id, feed.parent_id, feed.newest = parent.source_id, parent.id, None
            add(db, feed)
            room, is_news = room - 1, True
        elif feed.tier is Tier.NAMED:
            parent.unfollowed += 1
    # A homepage that stops linking a feed says nothing against it, as long as it works.
    dropped = [c for c in children.values() if parent.kind is Kind.INDEX or c.failures or c.next_poll is None]
    while dropped:
        ids = [feed.id for feed in dropped]
        db.execute(delete(feeds).where(feeds.c.id.in_(ids)))
        dropped = [feed for feed in known if feed.parent_id in ids]
    return is_news


def add_homepage(db: Connection, source_id: int) -> None:
    """For a feed that was given alone: compare it with the page that it stands under."""
    known = of_source(db, source_id)
    given = next((feed for feed in known if feed.tier is Tier.GIVEN and feed.kind is Kind.FEED), None)
    if given and (page := page_above(given.address)) and not at_address(db, page):
        add(db, Feed(page, Tier.GUESSED, Kind.HOME, State.SPARE, source_id=source_id, parent_id=given.id))


def undo_clock_step(db: Connection, now: float) -> None:
    """Bring back the polls that were planned while the clock was ahead."""
    ahead = (feeds.c.last_asked > now + SHORTEST_POLL) | (feeds.c.next_poll > now + 4 * REDISCOVERY)
    polled = feeds.c.next_poll.is_not(None)
    db.execute(update(feeds).where(ahead, polled).values(next_poll=now + SHORTEST_POLL, last_asked=now))


def _values(feed: Feed) -> dict[str, Any]:
    site = site_of(feed.next_urls[0] if feed.next_urls else feed.address)
    plain = {"tier": feed.tier.value, "kind": feed.kind.value, "state": feed.state.value, "site": site}
    return {name: value for name, value in vars(feed).items() if name != "id"} | plain
