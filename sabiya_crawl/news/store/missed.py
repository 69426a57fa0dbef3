"""The links that were given up, each with its reason."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from sabiya_crawl.news.sources.model import WALLS, Link, as_error, as_problem
from sabiya_crawl.news.store import queue, seen
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.news.store.statements import select_among, write
from sabiya_crawl.news.store.tables import missed
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sofaar import MISSED_LIFETIME
from sabiya_crawl.reading.moments import iso
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.urls import site_of

_LINK = [field.name for field in fields(Link) if field.name in missed.c]
_IS_OLD = (missed.c.source_id == bindparam("source")) & (missed.c.given_up < bindparam("before"))
_INSERT, _FORGET = insert(missed), delete(missed).where((missed.c.url_key == bindparam("key")) | _IS_OLD)
_NOTED = "SELECT url_key FROM missed WHERE url_key IN ({})"
_AMONG = "SELECT url_key, problem FROM missed WHERE is_loss AND article_id IS NULL AND url_key IN ({})"


def note(db: Connection, link: Queued, error: CrawlError, now: float, /, **values: Any) -> None:
    own = {name: getattr(link, name) for name in (*_LINK, "source_id", "attempts")}
    own |= {"url": link.first_url, "site": site_of(link.first_url), "article_id": link.completes}
    if error.reason is Reason.ROBOTS_BLOCKED:
        own |= {"title": None, "published_at": None, "summary": None}  # Nothing of it may be kept (F9).
    write(db, _FORGET, {"key": link.url_key, "source": link.source_id, "before": now - MISSED_LIFETIME})
    write(db, _INSERT, own | {"given_up": now, "problem": as_problem(error), "is_loss": True} | values)


def note_skipped(db: Connection, source_id: int, links: Sequence[Link], now: float) -> None:
    """A feed tells of these stories, at addresses that we do not fetch (F7, F8). Each is noted once."""
    new = {link.url_key: link for link in links}
    for key in new.keys() - {key for (key,) in select_among(db, _NOTED, list(new))}:
        detail = f"its feed links it to {new[key].url}, the address of a list or of another article"
        problem = as_problem(CrawlError(Reason.ADDRESS_NOT_ALLOWED, detail))
        values = {"source_id": source_id, "attempts": 0, "given_up": now, "problem": problem, "is_loss": True}
        write(db, _INSERT, {name: getattr(new[key], name) for name in _LINK} | values)


def give_up(db: Connection, link: Queued, error: CrawlError, now: float, /, **values: Any) -> None:
    if queue.change(db, link, attempts=link.attempts):
        note(db, link, error, now, **values)
        queue.close(db, link)


def lost(db: Connection, keys: Iterable[str]) -> set[str]:
    """Those of these keys that were given up with nothing stored, and not for a wall."""
    return {key for key, why in select_among(db, _AMONG, list(keys)) if as_error(why).reason not in WALLS}


def listed(db: Connection, source_ids: Collection[int]) -> list[dict[str, object]]:
    """The latest first."""
    rows = db.execute(select(missed).order_by(missed.c.given_up.desc(), missed.c.url)).all()
    return [
        {
            "url": without_tracking(row.url),
            "site": row.site,
            "title": row.title,
            "published_at": row.published_at,
            "given_up": iso(row.given_up),
            "attempts": row.attempts,
            "reason": as_error(row.problem).reason,
            "detail": as_error(row.problem).detail,
            "kept_from_feed": row.article_id is not None,
        }
        for row in rows
        if row.source_id in source_ids
    ]


def losses(db: Connection, since: float) -> dict[int, int]:
    """How many articles were given up since then, by source."""
    recent = select(missed.c.source_id, func.count()).where(missed.c.given_up > since, missed.c.is_loss)
    return dict(iter(db.execute(recent.group_by(missed.c.source_id))))


def retry(db: Connection, source_ids: Collection[int]) -> tuple[int, int]:
    """Queue these sources' missed links again. Returns how many, and how many stay, behind a wall (B8)."""
    rows = db.execute(select(missed).where(missed.c.source_id.in_(source_ids))).all()
    again = [row for row in rows if as_error(row.problem).reason not in WALLS]
    queued = 0
    for row in again:
        db.execute(delete(missed).where(missed.c.url_key == row.url_key))
        # Another address may have brought its article since.
        if row.article_id or seen.unmark(db, row.url_key):
            link = Link(**{name: getattr(row, name) for name in _LINK})
            queued += len(queue.add(db, row.source_id, [link], completes=row.article_id))
    return queued, len(rows) - len(again)
