"""Keep an article, and read articles back."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from sabiya_crawl.items import Article, FullArticle
from sabiya_crawl.news.search.stories import keys_of, short_id
from sabiya_crawl.news.store.archive import index, stories
from sabiya_crawl.news.store.archive.tables import ARTICLES, article_changes, articles
from sabiya_crawl.reading.moments import timestamp

PUBLIC_FIELDS = [name for name in Article.model_fields if name != "type"]

_FIELDS = [*PUBLIC_FIELDS, "text"]
_AT_ONCE = 500
# The sequence, and not the highest id, which falls when a row is deleted.
_LAST_CURSOR = {
    "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = 'articles'",
    "postgresql": "SELECT last_value FROM articles_id_seq WHERE is_called",
}


def save(
    db: Connection,
    article: FullArticle,
    now: float,
    source_id: int | None = None,
    excerpt_limit: int | None = None,
) -> int:
    """Store and index an article and return its id. It gets its `story`, and loses unstorable characters.

    `excerpt_limit` is how many characters of its text a search may show (F13).
    """
    row = as_row(article, now, excerpt_limit)
    row.update(stored=now, source_id=source_id)
    parts = index.parts_of(row)
    telling = stories.telling_of(row, parts)
    keys = keys_of(telling)
    story = stories.find(db, telling, keys) or short_id(f"{article.url} {article.headline} {now}")
    article.story = row["story"] = story
    article_id: int = ARTICLES.add(db, row)
    stories.note(db, keys, article_id)
    index.add(db, row | {"id": article_id}, parts)
    return article_id


def as_row(article: FullArticle, stored: float, excerpt_limit: int | None) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for name in _FIELDS:
        row[name] = storable(value := getattr(article, name))
        if row[name] != value:
            setattr(article, name, row[name])
    quotable = article._quotable if article.text else None
    return row | {
        "moment": _moment(article.published_at, stored),
        "excerpt_limit": None if quotable is None else excerpt_limit,
        "quotable": None if quotable == article.text else storable(quotable),
    }


def load(db: Connection, article_id: int) -> FullArticle | None:
    """None once it has been deleted."""
    row = ARTICLES.get(db, article_id)
    return FullArticle(**{name: row[name] for name in _FIELDS}) if row else None


def last_cursor(db: Connection) -> int:
    return db.exec_driver_sql(_LAST_CURSOR[db.dialect.name]).scalar() or 0


def start_of_latest(db: Connection, count: int) -> int:
    """The cursor after which this many articles are left."""
    return db.scalar(select(articles.c.id).order_by(articles.c.id.desc()).offset(count).limit(1)) or 0


def snapshot(db: Connection) -> None:
    """As a transaction's first statement, this keeps writers from changing what the rest of it reads."""
    is_sqlite = db.dialect.name == "sqlite"
    db.exec_driver_sql("BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def after(
    db: Connection, cursor: int, most: int, with_text: bool = False, with_changes: bool = False
) -> list[dict[str, Any]]:
    """The next rows in the order of storing. Cursors commit in order, so none can turn up before these."""
    snapshot(db)
    most, shown = min(most, _AT_ONCE), articles.c[*(_FIELDS if with_text else PUBLIC_FIELDS)]
    new = select(articles.c.id.label("cursor"), *shown).where(articles.c.id > cursor).order_by(articles.c.id)
    found = [{"type": "article", **row} for row in db.execute(new.limit(most)).mappings()]
    if not with_changes:
        return found
    change = article_changes.c
    changed = (
        select(change.id.label("cursor"), change.article_id.label("article_cursor"))
        .where(change.id > cursor)
        .order_by(change.id)
        .limit(most)
    )
    for kind, query in (
        ("correction", changed.add_columns(*shown).join(articles, articles.c.id == change.article_id)),
        ("deletion", changed.add_columns(change.deleted_url.label("url")).where(change.deleted_url != "")),
    ):
        found += ({"type": kind, **row} for row in db.execute(query).mappings())
    return sorted(found, key=lambda row: row["cursor"])[:most]


def storable(value: str | Sequence[str] | bool | None) -> Any:
    if isinstance(value, str):
        return value.replace("\0", "").encode(errors="replace").decode()
    return list(map(storable, value)) if isinstance(value, list) else value


def _moment(published_at: str | None, now: float) -> float:
    """When it was published, at the latest when it was stored. Noon keeps a bare day in most zones."""
    text = published_at or ""
    try:
        return min(timestamp(text if "T" in text else f"{text}T12:00"), now)
    except ValueError:
        return now
