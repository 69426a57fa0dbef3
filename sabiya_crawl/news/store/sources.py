"""Transactions on sources: adding and removing them, and noting how their articles arrive."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, delete

from sabiya_crawl.news.sources.learned import Learned
from sabiya_crawl.news.sources.listed import Listed
from sabiya_crawl.news.sources.model import EXCLUDED, Feed, Source, Tier, usual_timezone
from sabiya_crawl.news.store import feeds, sharing
from sabiya_crawl.news.store.statements import Records
from sabiya_crawl.news.store.tables import sources
from sabiya_crawl.policy.sofaar import SHORTEST_POLL
from sabiya_crawl.reading.urls import site_of

_DELAYS_KEPT = 25
_SOURCES = Records(sources, lambda row: Source(learned=Learned(**row.pop("learned")), **row))
# `get` gives None once a source has been removed, which may happen while it is being read.
stored, get, change = _SOURCES.find, _SOURCES.get, _SOURCES.change


def add(db: Connection, given: Iterable[Listed], now: float) -> dict[int, bool]:
    """The id of each source, and whether it is new. A known one takes the details given with it."""
    added: dict[int, bool] = {}
    for listed in given:
        feed = feeds.at_address(db, listed.urls[0])
        if feed and feed.tier is Tier.GIVEN:
            _add_again(db, feed, listed)
            added.setdefault(feed.source_id, False)
        else:
            added[_add_new(db, feed, listed, now)] = True
    return added


def remove(db: Connection, source_ids: Sequence[int]) -> None:
    """With their feeds and queued links. Their articles stay, and are not fetched again."""
    sharing.untie(db, source_ids)
    db.execute(delete(sources).where(sources.c.id.in_(source_ids)))


def save_learned(db: Connection, source: Source) -> None:
    change(db, source.id, learned=vars(source.learned))


def note_article(
    db: Connection,
    source: Source,
    published: float | None,
    text_key: str | None,
    problem: str | None,
    now: float,
) -> None:
    # What was out before the source was added says nothing of how late we are.
    delay = [round(max(0, now - published))] if published and published >= source.added else []
    change(
        db,
        source.id,
        last_article=now,
        delays=(source.delays + delay)[-_DELAYS_KEPT:],
        text_key=text_key,
        repeats=source.repeats + 1 if text_key and text_key == source.text_key else 0,
        problem=problem,
        learned=vars(source.learned),
    )


def note_excluded(db: Connection, source_id: int) -> None:
    if source := get(db, source_id):
        change(db, source_id, text_key=EXCLUDED, repeats=(source.repeats + 1) * (source.text_key == EXCLUDED))


def _add_new(db: Connection, discovered: Feed | None, listed: Listed, now: float) -> int:
    url, site = listed.urls[0], site_of(listed.urls[0])
    values = {"url": url, "added": now, "sites": [site], "also": listed.also, "delays": [], "repeats": 0}
    details = {"name": listed.name, "country": listed.country, "tags": list(listed.tags)}
    zone = listed.timezone or usual_timezone(site)
    source_id: int = _SOURCES.add(db, values | details | {"timezone": zone})
    if discovered is None:
        feeds.add(db, Feed(url, Tier.GIVEN, source_id=source_id, next_urls=listed.urls))
    else:
        sharing.hand_over(db, discovered, source_id, now)
    return source_id


def _add_again(db: Connection, feed: Feed, listed: Listed) -> None:
    if any(listed[1:]) and (source := get(db, feed.source_id)):
        also = sorted({*source.also, *listed.also})
        given = {name: getattr(listed, name) for name in ("timezone", "name", "country", "tags")}
        change(db, source.id, also=also, **{name: value for name, value in given.items() if value})
        if also != source.also:
            for own in feeds.of_source(db, source.id):
                own.last_full_poll = None  # A 304 would hide the links that are welcome now.
                feeds.save(db, own)
            feed.last_full_poll = None
    if feed.failures and feed.last_good_poll is None:
        # Whatever was wrong may have been put right, the scheme included.
        feed.next_urls = listed.urls
        feed.next_poll = feed.last_asked + SHORTEST_POLL if feed.last_asked else 0
        feeds.save(db, feed)
