"""The articles whose publishers have set an end to their being shown, by `unavailable_after` (F13)."""

from sqlalchemy import Connection, select

from sabiya_crawl.news.store.statements import put_pairs
from sabiya_crawl.news.store.tables import expiries


def note(db: Connection, article_id: int, moment: float) -> None:
    put_pairs(db, expiries, [(article_id, moment)])


def due(db: Connection, now: float) -> list[int]:
    return list(db.scalars(select(expiries.c.article_id).where(expiries.c.moment <= now)))
