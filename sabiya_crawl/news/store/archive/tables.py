"""The articles' tables. The full-text index differs by database, and is not declared here."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, Table, Text

from sabiya_crawl.news.store.statements import Records
from sabiya_crawl.news.store.tables import metadata

# `published_at` is ISO 8601 text, with the publisher's offset. `moment` is what searches sort and filter by.
articles = Table(
    "articles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("stored", Double, nullable=False),
    Column("moment", Double, nullable=False),
    Column("url", Text, nullable=False),
    Column("site", Text, nullable=False),
    Column("headline", Text),
    Column("excerpt", Text),
    Column("published_at", Text),
    Column("authors", JSON, nullable=False),
    Column("lang", Text),
    Column("paywalled", Boolean, nullable=False),
    Column("story", Text, nullable=False, index=True),
    Column("text", Text),
    Column("read_from", Text, nullable=False, server_default="page"),
    Column("source_id", Integer),
    # The characters that a passage may have. Null where that is not known: then only `excerpt` is shown.
    Column("excerpt_limit", Integer),
    # The text without its data-nosnippet parts. Null where it has none.
    Column("quotable", Text),
    sqlite_autoincrement=True,
)

ARTICLES = Records(articles, dict)

# Corrections and deletions. Their ids come from the articles' own sequence, so one cursor follows both.
article_changes = Table(
    "article_changes",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("article_id", Integer, nullable=False, index=True),
    Column("changed", Double, nullable=False),
    Column("deleted_url", Text),
    # What a corrected article was before, which tells whether an alert has already given it.
    Column("former_headline", Text),
    Column("former_excerpt", Text),
    Column("former_lang", Text),
    Column("had_text", Boolean),
)

topics = Table(
    "topics",
    metadata,
    Column("name", Text, primary_key=True),
    Column("query", Text, nullable=False),
)

# Each key names only the latest article that had it, so boilerplate costs no more than other text.
story_keys = Table(
    "story_keys",
    metadata,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("article_id", Integer, nullable=False),
    sqlite_with_rowid=False,
)
