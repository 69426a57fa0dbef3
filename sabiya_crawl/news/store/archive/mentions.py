"""Search results: the newest, the most relevant, or those that are new since a cursor."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from sabiya_crawl.news.search.matching import matches, relevance
from sabiya_crawl.news.search.query import AllOf, Search, in_headline
from sabiya_crawl.news.store.archive import hits, index
from sabiya_crawl.news.store.archive.articles import last_cursor, snapshot
from sabiya_crawl.news.store.archive.hits import Hit
from sabiya_crawl.news.store.archive.tables import article_changes, articles

# Relevance is judged among this many of the newest matches, and as many that match in their headline.
RANKED = 250
# Past this many cursors, finding the oldest date among them costs more than it saves.
_RECENT = 20_000
_ALERTS_AT_ONCE = 5_000


class Results(NamedTuple):
    rows: list[dict[str, Any]]
    has_more: bool
    # How many matches were ranked, where that was not all of them.
    ranked: int | None = None


def find(
    db: Connection, search: Search, most: int, by_relevance: bool = False, fold: bool = False
) -> Results:
    snapshot(db)
    found: Iterator[Hit]
    found, ranked = _by_relevance(db, search, most) if by_relevance else (hits.newest(db, search, most), None)
    found = _first_of_each_story(found) if fold else found
    rows = [
        hit.shown(search.query) | (_copies(db, search, hit) if fold else {}) for hit in islice(found, most)
    ]
    return Results(rows, next(found, None) is not None, ranked)


def new_since(db: Connection, search: Search, cursor: int, most: int) -> list[dict[str, Any]]:
    """Each match under the cursor at which it first matched: its own, or that of a later correction."""
    snapshot(db)
    change, most = article_changes.c, min(most, _ALERTS_AT_ONCE)
    corrections = defaultdict(list)
    for change_id, article_id in db.execute(select(change.id, change.article_id).where(change.id > cursor)):
        corrections[article_id].append(change_id)
    if last_cursor(db) - cursor <= _RECENT:
        earliest = select(func.min(articles.c.moment + 0))
        corrected = select(change.article_id).where(change.id > cursor)
        moments = [
            db.scalar(earliest.where(c)) for c in (articles.c.id > cursor, articles.c.id.in_(corrected))
        ]
        if moments == [None, None]:
            return []
        oldest = min(moment for moment in moments if moment is not None)
        search = search._replace(since=max(search.since or 0, oldest))
    events = sorted(
        (event, article_id)
        for article_id in index.candidates(db, search)
        if article_id > cursor or article_id in corrections
        for event in (article_id, *corrections.get(article_id, ()))
        if event > cursor
    )
    rows: list[dict[str, Any]] = []
    while events and len(rows) < most:
        batch, events = events[: min(most, 500)], events[min(most, 500) :]
        loaded = {hit.row["id"]: hit for hit in hits.load(db, (article_id for _, article_id in batch))}
        for event, article_id in batch:
            if (hit := loaded.get(article_id)) and matches(search.query, hit.parts):
                first = _first_match(db, search, hit) if article_id in corrections else article_id
                rows += [hit.shown(search.query) | {"cursor": event}] if first == event else []
    return rows[:most]


def _first_match(db: Connection, search: Search, hit: Hit) -> int:
    """The cursor of the earliest version that matched, of an article that matches now."""
    change, cursor = article_changes.c, int(hit.row["id"])
    for old in db.execute(
        select(article_changes).where(change.article_id == cursor).order_by(change.id)
    ).all():
        text = hit.row["text"] if old.had_text else None
        former = {"headline": old.former_headline, "excerpt": old.former_excerpt, "text": text}
        if Hit(dict(hit.row) | former | {"lang": old.former_lang}).meets(search):
            break
        cursor = old.id
    return cursor


def _by_relevance(db: Connection, search: Search, most: int) -> tuple[Iterator[Hit], int | None]:
    size = max(RANKED, most)

    def scored(among: Search, count: int) -> set[tuple[float, float, int]]:
        """Only the scores are kept: the words of 100,000 articles would fill the memory."""
        found = islice(hits.newest(db, among, count), count)
        return {(relevance(search.query, hit.parts), hit.row["moment"], hit.row["id"]) for hit in found}

    scores = scored(search, size + 1)
    if has_more := len(scores) > size:
        scores |= scored(search._replace(query=AllOf((search.query, in_headline(search.query)))), size)
    best = (article_id for _, _, article_id in sorted(scores, reverse=True))
    return hits.load(db, best), len(scores) if has_more else None


def _first_of_each_story(found: Iterable[Hit]) -> Iterator[Hit]:
    stories = set()
    for hit in found:
        if hit.row["story"] not in stories:
            stories.add(hit.row["story"])
            yield hit


def _copies(db: Connection, search: Search, hit: Hit) -> dict[str, Any]:
    """The story's articles that match, this one among them."""
    others = select(articles.c.id).where(articles.c.story == hit.row["story"], articles.c.id != hit.row["id"])
    copies = [hit, *(copy for copy in hits.load(db, db.scalars(others).all()) if copy.meets(search))]
    return {"copies": len(copies), "sites": sorted({copy.row["site"] for copy in copies})}
