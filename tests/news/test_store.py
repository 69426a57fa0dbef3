from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from sabiya_crawl.news.store.archive.tables import metadata
from sabiya_crawl.news.store.database import Database, opened
from sabiya_crawl.news.store.format import run_migrations
from sabiya_crawl.news.store.tables import FORMAT_VERSION
from sabiya_crawl.policy.outcomes import CrawlError


def is_declared(name, kind, parents):
    """Alembic's `include_name`, which passes over the full-text index."""
    return not (kind == "table" and name and name.startswith("article_words"))


def test_the_migrations_make_exactly_the_declared_tables(store):
    with opened(store), opened(store) as db:
        options = {"include_name": is_declared}
        assert (
            db.look(lambda db: compare_metadata(MigrationContext.configure(db, opts=options), metadata)) == []
        )
        assert db.look(lambda db: MigrationContext.configure(db).get_current_revision()) == FORMAT_VERSION


def test_a_new_file_is_what_the_migrations_would_make(tmp_path):
    def schema(db):
        rows = db.execute(text("SELECT name, sql FROM sqlite_master")).all()
        return {name: "".join((sql or "").split()) for name, sql in rows if "alembic_version" not in name}

    with opened(tmp_path / "new.sqlite") as new, closing(Database(tmp_path / "migrated.sqlite")) as migrated:
        migrated.change(run_migrations)
        new.change(run_migrations)

        assert new.look(schema) == migrated.look(schema)


def test_a_store_from_a_newer_release_is_left_alone(store):
    with opened(store) as db:
        db.change(lambda db: db.execute(text("UPDATE alembic_version SET version_num = '9999'")).close())

        with pytest.raises(CrawlError, match="newer release"):
            db.migrate()


def test_a_file_that_is_no_store_is_named_and_kept(tmp_path):
    (tmp_path / "news.sqlite").write_text("my notes\n" * 100)

    with pytest.raises(CrawlError, match="not a database"), opened(tmp_path / "news.sqlite"):
        pass
    assert (tmp_path / "news.sqlite").read_text() == "my notes\n" * 100
