"""Transactions on the queue of links to fetch."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Select, bindparam, delete, func, insert, or_, select, update

from sabiya_crawl.news.links import loose_key, numbered_keys, without_parameters
from sabiya_crawl.news.sources.learned import Learned
from sabiya_crawl.news.sources.model import Link, Source
from sabiya_crawl.news.store import seen, sources
from sabiya_crawl.news.store.statements import Records, rows, select_among, write
from sabiya_crawl.news.store.tables import expiries, missed, queue
from sabiya_crawl.news.store.tables import sources as sources_table
from sabiya_crawl.policy.outcomes import NO_ANSWER, Reason
from sabiya_crawl.reading.urls import site_of


@dataclass(frozen=True)
class Queued(Link):
    id: int
    source_id: int
    source: Source
    # Those that reached the site.
    attempts: int
    # The redirects that it has come through in earlier runs, and the address that they began at.
    hops: int
    listed_url: str | None
    # Set between storing the article and exporting it.
    article_id: int | None
    # The article that was stored without text, and that this link is to be read again for.
    completes: int | None
    # When it first failed.
    failing_since: float | None
    from_front_page: bool
    # The attempt that it was taken for is in the store already, though not in `attempts`.
    is_counted: bool = False

    @property
    def first_url(self) -> str:
        return self.listed_url or self.url


_FIELDS = [field.name for field in fields(Queued) if field.name in queue.c]
_QUEUE = Records(queue, lambda row: {name: row[name] for name in _FIELDS})
_AT_SITE = queue.c.site == bindparam("site")
_NEXT = (
    select(queue)
    .join(sources_table)
    .where(_AT_SITE, queue.c.not_before <= bindparam("now"))
    .order_by(queue.c.attempts, queue.c.failing_since.is_not(None), queue.c.moment.desc(), queue.c.id)
    .limit(1)
)
_SINCE = (
    select(queue.c.site, queue.c.source_id, func.max(queue.c.id))
    .where(queue.c.id > bindparam("after"))
    .group_by(queue.c.site, queue.c.source_id)
)
_SOONEST = select(func.min(queue.c.not_before)).where(_AT_SITE)
_QUEUED_KEYS = "SELECT url_key FROM queue WHERE url_key IN ({})"
_FINISH = delete(queue).where(queue.c.id == bindparam("link_id"), queue.c.completes.is_(None))
_AT_KEY = update(queue).where(queue.c.url_key == bindparam("key"), queue.c.article_id.is_(None))
_TRIED = update(queue).where(queue.c.source_id == bindparam("of_source"), queue.c.problem.is_not(None))
_HICCUPS = [f"{reason}:%" for reason in (*sorted(NO_ANSWER), Reason.SERVER_ERROR)]
_HASTEN = _TRIED.where(queue.c.attempts == 1, or_(*map(queue.c.problem.like, _HICCUPS)))
_NOT_MISSED = delete(missed).where(missed.c.url_key == bindparam("key"))
_START = {"attempts": 0, "hops": 0, "not_before": 0}


def known(db: Connection, source: Source, links: Sequence[Link], with_notes: bool = True) -> set[str]:
    """The keys of those links that are queued, or need no fetch."""
    keys = {link.url_key: _keys(link, source.learned) + _notes(link) * with_notes for link in links}
    marks = seen.among(db, [key for own in keys.values() for key in own])
    unseen = [url_key for url_key, own in keys.items() if marks.keys().isdisjoint(own)]
    return keys.keys() - unseen | {key for (key,) in select_among(db, _QUEUED_KEYS, unseen)}


def add(db: Connection, source_id: int, links: Iterable[Link], **values: Any) -> list[Link]:
    """Queue links that are not `known`. Of two with one key, the first counts."""
    new: dict[str, Link] = {}
    for link in links:
        new.setdefault(link.url_key, link)
    if added := [_columns(link) | _START | values | {"source_id": source_id} for link in new.values()]:
        db.execute(insert(queue), added)
        # It may have been passed over, for a site that has since been approved or a date since mended.
        db.execute(_NOT_MISSED, [{"key": key} for key in new])
    return list(new.values())


def add_unknown(db: Connection, source_id: int, links: Sequence[Link]) -> None:
    if source := sources.get(db, source_id):
        old = known(db, source, links)
        add(db, source_id, (link for link in links if link.url_key not in old))


def amend(db: Connection, key: str, /, **values: Any) -> None:
    """Change the link that has this key, if it waits."""
    db.execute(_AT_KEY, values | {"key": key})


def since(db: Connection, after: int) -> Sequence[tuple[str, int, int]]:
    """The site, the source and the last id of the links that were queued after this id."""
    return [(site, source_id, last) for site, source_id, last in rows(db, _SINCE, {"after": after})]


def waiting(db: Connection) -> dict[int, tuple[int, int]]:
    """How many links are queued and how many of them have failed, by source."""
    counts = select(queue.c.source_id, func.count(), func.count(queue.c.problem)).group_by(queue.c.source_id)
    return {source_id: (count, failed) for source_id, count, failed in db.execute(counts)}


def take(db: Connection, site: str, source_ids: Collection[int] | None, now: float) -> Queued | float | None:
    """The site's next link, of those tried least the newest. Else when one will be ready, if any waits."""
    ids = {f"source_{place}": source_id for place, source_id in enumerate(sorted(source_ids or ()))}
    values = {"site": site, "now": now, **ids}
    while found := _QUEUE.find(db, _of_sources(_NEXT, *ids), **values):
        source = sources.get(db, found[0]["source_id"])
        assert source is not None
        link = Queued(source=source, **found[0])
        keys = _keys(link, source.learned) + ([own.closed] if (own := numbered_keys(link.url)) else [])
        if link.article_id or link.completes or not (marks := seen.among(db, keys)):
            return link
        close(db, link, article_id=next(filter(None, marks.values()), None))
    soonest: float | None = rows(db, _of_sources(_SOONEST, *ids), values)[0][0]
    return soonest


def change(db: Connection, link: Queued, /, **values: Any) -> bool:
    """False when the link has gone with its source."""
    return _QUEUE.change(db, link.id, **values)


def move(db: Connection, link: Queued, url: str, /, **values: Any) -> None:
    """Queue the link anew at another address, perhaps another site's, under the key that it had."""
    if _QUEUE.remove(db, link.id):
        _QUEUE.add(db, _columns(link) | {"url": url, "site": site_of(url), "not_before": 0} | values)


def close(db: Connection, link: Queued, aliases: Iterable[str] = (), article_id: int | None = None) -> None:
    """Take a link off the queue for good."""
    seen.mark(db, [link.url_key, *aliases], article_id)
    _QUEUE.remove(db, link.id)


def stored_as(db: Connection, link: Queued) -> int | None:
    """The article that this link has brought, while that waits to be exported."""
    return (_QUEUE.get(db, link.id) or {}).get("article_id")


def delivered(db: Connection, link: Queued) -> None:
    """Its article has been exported. One that still lacks its text stays, to be read again."""
    if not write(db, _FINISH, {"link_id": link.id}):
        change(db, link, article_id=None)


def hasten(db: Connection, source_id: int) -> None:
    """The site has just served an article, so what failed once by a hiccup may be tried now."""
    write(db, _HASTEN, {"of_source": source_id, "not_before": 0})


def hold(db: Connection, source_id: int, until: float) -> None:
    """The site is down, so the links that have failed keep their other attempts for later."""
    held = _TRIED.where(queue.c.attempts > 0, queue.c.not_before < until).values(not_before=until)
    db.execute(held, {"of_source": source_id})


def forget(db: Connection, article_ids: Sequence[int]) -> None:
    """Drop the rows that hold these articles' addresses and titles. The marks in `seen` stay."""
    for column in (queue.c.article_id, queue.c.completes, missed.c.article_id, expiries.c.article_id):
        db.execute(delete(column.table).where(column.in_(article_ids)))


@lru_cache(maxsize=64)
def _of_sources(statement: Select[*tuple[Any, ...]], *names: str) -> Select[*tuple[Any, ...]]:
    """With no names of parameters, it is of all sources."""
    return statement.where(queue.c.source_id.in_(list(map(bindparam, names)))) if names else statement


def _columns(link: Link) -> dict[str, Any]:
    return {name: value for name, value in vars(link).items() if name in queue.c and name != "id"}


def _keys(link: Link, learned: Learned) -> list[str]:
    """Any one of these shows that we have had the link's article (F8)."""
    if "?" not in link.url or not learned.idle_parameters:
        return [link.url_key]
    return [link.url_key, loose_key(without_parameters(link.url, learned.idle_parameters), link.title)]


def _notes(link: Link) -> list[str]:
    """Format 0002 marked a link that a first visit passed over: "o" for old, and "u" for undated."""
    letters = "ou" if link.is_undated else "o" * link.is_modified
    return [letter + link.url_key[1:] for letter in letters]
