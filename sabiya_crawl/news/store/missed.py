"""The links that were given up, each with its reason."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from sabiya_crawl.news.sources.model import WALLS, Link, as_error, as_problem
from sabiya_crawl.news.store import queue, seen
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.news.store.statements import select_among, write
from sabiya_crawl.news.store.tables import missed
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sofaar import DAY, FRESH, HOUR, MISSED_LIFETIME
from sabiya_crawl.reading.moments import iso
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.urls import site_of

# An entry this old that turns up in a feed is more likely shown again than published late.
_FROM_THE_ARCHIVE = 30 * DAY
_OUTSIDE = CrawlError(Reason.ADDRESS_NOT_ALLOWED, "its feed links to another site")
_IS_OUTSIDE = missed.c.problem.startswith(as_problem(_OUTSIDE), autoescape=True)
_LINK = [field.name for field in fields(Link) if field.name in missed.c]
_IS_OLD = (missed.c.source_id == bindparam("source")) & (missed.c.given_up < bindparam("before"))
_INSERT, _FORGET = insert(missed), delete(missed).where((missed.c.url_key == bindparam("key")) | _IS_OLD)
_NOTED = "SELECT url_key FROM missed WHERE url_key IN ({})"
_AMONG = "SELECT url_key, problem FROM missed WHERE is_loss AND article_id IS NULL AND url_key IN ({})"


@dataclass
class Losses:
    # A source's rows, whatever their age; the articles lately lost; and those of them on other sites.
    listed: int = 0
    lost: int = 0
    outside: Counter[str] = field(default_factory=Counter)


def note(db: Connection, link: Queued, error: CrawlError, now: float, /, **values: Any) -> None:
    own = {name: getattr(link, name) for name in (*_LINK, "source_id", "attempts")}
    own |= {"url": link.first_url, "site": site_of(link.first_url), "article_id": link.completes}
    if error.reason is Reason.ROBOTS_BLOCKED:
        own |= {"title": None, "published_at": None, "summary": None}  # Nothing of it may be kept (F9).
    write(db, _FORGET, {"key": link.url_key, "source": link.source_id, "before": now - MISSED_LIFETIME})
    write(db, _INSERT, own | {"given_up": now, "problem": as_problem(error), "is_loss": True} | values)


def note_skipped(db: Connection, source_id: int, links: Sequence[Link], now: float) -> None:
    """A feed tells of these stories, at addresses that we do not fetch (F7, F8). Each is noted once."""
    for link in _unnoted(db, links):
        detail = f"its feed links it to {link.url}, the address of a list or of another article"
        _note_unasked(db, source_id, link, CrawlError(Reason.ADDRESS_NOT_ALLOWED, detail), now, is_loss=True)


def note_backdated(db: Connection, source_id: int, links: Sequence[Link], now: float) -> None:
    for link in _unnoted(db, links):
        detail = f"backdated: it was over {FRESH // HOUR} hours old when its feed first listed it"
        error = CrawlError(Reason.LIMIT_REACHED, detail)
        _note_unasked(db, source_id, link, error, now, is_loss=link.moment > now - _FROM_THE_ARCHIVE)


def note_outside(db: Connection, source_id: int, links: Sequence[Link], now: float) -> None:
    """One story on another site may be an advertisement. With a second, that site's count as losses."""
    for link in _unnoted(db, links):
        is_alike = (missed.c.source_id == source_id) & (missed.c.site == link.site) & _IS_OUTSIDE
        is_alike &= missed.c.given_up > now - FRESH
        # An advertisement may have a new address at each poll.
        if link.title and db.scalar(select(exists().where(is_alike, missed.c.title == link.title))):
            continue
        is_loss = bool(db.execute(update(missed).where(is_alike).values(is_loss=True)).rowcount)
        _note_unasked(db, source_id, link, _OUTSIDE, now, is_loss=is_loss)


def _unnoted(db: Connection, links: Sequence[Link]) -> list[Link]:
    new = {link.url_key: link for link in links}
    noted = {key for (key,) in select_among(db, _NOTED, list(new))}
    return [link for key, link in new.items() if key not in noted]


def _note_unasked(
    db: Connection, source_id: int, link: Link, error: CrawlError, now: float, is_loss: bool
) -> None:
    own = {name: getattr(link, name) for name in _LINK} | {"source_id": source_id, "attempts": 0}
    write(db, _FORGET, {"key": link.url_key, "source": source_id, "before": now - MISSED_LIFETIME})
    write(db, _INSERT, own | {"given_up": now, "problem": as_problem(error), "is_loss": is_loss})


def give_up(db: Connection, link: Queued, error: CrawlError, now: float, /, **values: Any) -> None:
    if queue.change(db, link, attempts=link.attempts):
        note(db, link, error, now, **values)
        queue.close(db, link)


def lost(db: Connection, keys: Iterable[str]) -> set[str]:
    """Those of these keys that were given up with nothing stored, and not for a wall."""
    return {key for key, why in select_among(db, _AMONG, list(keys)) if as_error(why).reason not in WALLS}


def listed(db: Connection, sources: Mapping[int, str]) -> list[dict[str, object]]:
    """The latest first. `sources` has the address of each source that is wanted, by its id."""
    rows = db.execute(select(missed).order_by(missed.c.given_up.desc(), missed.c.url)).all()
    return [
        {
            "url": without_tracking(row.url),
            "site": row.site,
            "source": sources[row.source_id],
            "title": row.title,
            "published_at": row.published_at,
            "given_up": iso(row.given_up),
            "attempts": row.attempts,
            "reason": as_error(row.problem).reason,
            "detail": _detail(row.problem, sources[row.source_id], row.site),
            "kept_from_feed": row.article_id is not None,
        }
        for row in rows
        if row.source_id in sources
    ]


def _detail(problem: str, source: str, site: str) -> str:
    if not problem.startswith(as_problem(_OUTSIDE)):
        return as_error(problem).detail
    return f"{_OUTSIDE.detail}: `{shlex.join(['sources', 'add', source, '--also', site])}` approves it"


def losses(db: Connection, since: float) -> dict[int, Losses]:
    """What was given up since then, by source."""
    found: dict[int, Losses] = defaultdict(Losses)
    is_lost, count = (missed.c.given_up > since) & missed.c.is_loss, func.count()
    place = missed.c.source_id, missed.c.site
    counts = select(*place, count, count.filter(is_lost), count.filter(is_lost & _IS_OUTSIDE))
    for source_id, site, rows, recent, outside in db.execute(counts.group_by(*place)):
        found[source_id].listed += rows
        found[source_id].lost += recent
        found[source_id].outside += Counter({site: outside})
    return found


def retry(db: Connection, source_ids: Collection[int]) -> tuple[int, int]:
    """Queue these sources' missed links again. Returns how many, and how many stay, behind a wall (B8)."""
    rows = db.execute(select(missed).where(missed.c.source_id.in_(source_ids))).all()
    again = [row for row in rows if as_error(row.problem).reason not in WALLS]
    # A link that was never queued has no mark. F7 keeps it from us, so it stays listed.
    queued, marks = 0, seen.among(db, [row.url_key for row in again])
    for row in (row for row in again if row.article_id or row.url_key in marks):
        db.execute(delete(missed).where(missed.c.url_key == row.url_key))
        # Another address may have brought its article since.
        if row.article_id or seen.unmark(db, row.url_key):
            link = Link(**{name: getattr(row, name) for name in _LINK})
            queued += len(queue.add(db, row.source_id, [link], completes=row.article_id))
    return queued, len(rows) - len(again)
