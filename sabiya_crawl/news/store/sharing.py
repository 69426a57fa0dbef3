"""A feed that one source's page names, and that was also given as a source of its own.

It is polled once, for the source that it was given as. Its `parent_id` keeps the tie to the other.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Connection, bindparam, select, update

from sabiya_crawl.news.sources.model import Feed, Kind, State, Tier
from sabiya_crawl.news.sources.planning import replan
from sabiya_crawl.news.store import feeds
from sabiya_crawl.news.store.statements import rows
from sabiya_crawl.news.store.tables import feeds as table

_PARENT = table.alias("parent")
_TIES = (
    select(_PARENT.c.source_id, table.c.source_id)
    .join_from(table, _PARENT, table.c.parent_id == _PARENT.c.id)
    .where(table.c.tier == Tier.GIVEN.value)
)
_NAMED_BY = _TIES.where(_PARENT.c.source_id == bindparam("source_id"))
_NAMING = _TIES.where(table.c.source_id == bindparam("source_id"))


def ties(db: Connection) -> Sequence[tuple[int, int]]:
    """Each source that names a feed, with the source that polls it."""
    return [(naming, polling) for naming, polling in rows(db, _TIES, {})]


def shared_feeds(db: Connection, source_id: int) -> list[Feed]:
    """The other sources' feeds that serve this one."""
    found = rows(db, _NAMED_BY, {"source_id": source_id})
    return [feed for _, polling in found for feed in feeds.of_source(db, polling)]


def hand_over(db: Connection, feed: Feed, source_id: int, now: float) -> None:
    """Make a feed that was discovered the given one of a new source."""
    finder = feed.source_id
    for child in feeds.of_source(db, finder):
        if child.parent_id == feed.id:
            feeds.save(db, replace(child, source_id=source_id))
    if feed.is_page:  # A page that is given is searched for feeds of its own.
        feed.kind, feed.parent_id, feed.since = Kind.UNKNOWN, None, None
    feed.source_id, feed.tier, feed.is_passing, feed.last_full_poll = source_id, Tier.GIVEN, False, None
    feed.set_state(State.ACTIVE)
    feeds.save(db, feed)
    replan_source(db, finder, now)


def named_by(db: Connection, source_id: int) -> list[int]:
    """The sources whose pages name this one's feed."""
    return [found for found, _ in db.execute(_NAMING, {"source_id": source_id})]


def untie(db: Connection, leaving: Collection[int]) -> None:
    """Before these sources are removed, give their feeds back to those that stay and name them."""
    for naming, polling in ties(db):
        own = update(table).where(table.c.source_id == polling)
        given = own.where(table.c.tier == Tier.GIVEN.value)
        if naming in leaving:
            db.execute(given.values(parent_id=None))
        elif polling in leaving:
            db.execute(given.values(tier=Tier.NAMED.value))
            # Its queued links go with the source, and a 304 would hide them.
            db.execute(own.values(source_id=naming, last_full_poll=None))


def replan_source(db: Connection, source_id: int, now: float) -> None:
    for changed in replan(feeds.of_source(db, source_id), now, shared_feeds(db, source_id)):
        feeds.save(db, changed)
