"""The marks of what needs no fetch again, each with the article that it led to, if any (F8)."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete

from sabiya_crawl.news.store.statements import put_pairs, select_among
from sabiya_crawl.news.store.tables import seen

_AMONG = "SELECT key, article_id FROM seen WHERE key IN ({})"


def among(db: Connection, keys: list[str]) -> dict[str, int | None]:
    return dict(select_among(db, _AMONG, keys))


def mark(db: Connection, keys: list[str], article_id: int | None) -> None:
    """Add the marks that are missing."""
    put_pairs(db, seen, [(key, article_id) for key in keys], replace=False)


def put(db: Connection, marks: Mapping[str, int | None]) -> None:
    """Write these marks, over any that are present."""
    put_pairs(db, seen, list(marks.items()))


def unmark(db: Connection, key: str) -> bool:
    """Remove a mark, unless it has led to an article."""
    return bool(db.execute(delete(seen).where(seen.c.key == key, seen.c.article_id.is_(None))).rowcount)
