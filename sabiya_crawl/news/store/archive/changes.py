"""Correct a stored article, and tell those who have already read it."""

from typing import Any

from sqlalchemy import Connection, insert

from sabiya_crawl.items import FullArticle
from sabiya_crawl.news.search.stories import keys_of
from sabiya_crawl.news.store.archive import index, stories
from sabiya_crawl.news.store.archive.articles import as_row, storable
from sabiya_crawl.news.store.archive.tables import ARTICLES, article_changes

_NEXT_CURSOR = {
    "sqlite": "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'articles' RETURNING seq",
    "postgresql": "SELECT nextval('articles_id_seq')",
}


def correct_headline(db: Connection, article_id: int, headline: str, now: float) -> bool:
    """False when the article has this headline already, or is gone."""
    old, headline = ARTICLES.get(db, article_id), storable(headline)
    if old is None or headline in ("", old["headline"]):
        return False
    _revise(db, old, {"headline": headline}, now)
    return True


def complete(
    db: Connection, article_id: int, article: FullArticle, now: float, excerpt_limit: int | None = None
) -> bool:
    """Give an article stored without text what its page now shows. False if it has text, or is gone."""
    old = ARTICLES.get(db, article_id)
    if old is None or old["text"]:
        return False
    article.url, article.site = old["url"], old["site"]
    article.headline = article.headline or old["headline"]
    article.published_at = article.published_at or old["published_at"]
    new = as_row(article, old["stored"], excerpt_limit)
    telling = stories.telling_of(new, index.parts_of(new))
    keys = keys_of(telling)
    article.story = new["story"] = stories.find(db, telling, keys) or old["story"]
    stories.note(db, keys, article_id)
    _revise(db, old, new, now)
    return True


def note_change(db: Connection, article_id: int, now: float, **values: Any) -> None:
    cursor = db.exec_driver_sql(_NEXT_CURSOR[db.dialect.name]).scalar_one()
    db.execute(insert(article_changes), {"id": cursor, "article_id": article_id, "changed": now} | values)


def _revise(db: Connection, old: dict[str, Any], values: dict[str, Any], now: float) -> None:
    index.remove(db, old, index.parts_of(old))
    index.add(db, old | values, index.parts_of(old | values))
    ARTICLES.change(db, old["id"], **values)
    former = {f"former_{name}": old[name] for name in ("headline", "excerpt", "lang")}
    note_change(db, old["id"], now, had_text=bool(old["text"]), **former)
