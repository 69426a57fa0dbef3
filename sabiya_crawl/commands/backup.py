import argparse
from pathlib import Path

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.state.files import typed_path
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput, Reason


class Command(PlainCommand):
    usage = "FILE"
    summary = "Copy the SQLite news store whole, while crawls run"
    description = """Write the news store to FILE as it is at one moment: sources, articles and topics.

An earlier backup at FILE is replaced once the new one is whole. For PostgreSQL, use pg_dump."""

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        import sqlite3

        from sabiya_crawl.news.store.archive.backup import copy

        if len(args) != 1 or args[0].startswith("-"):
            raise InvalidInput("write it as: backup FILE")
        if not isinstance(config.database, Path):
            raise InvalidInput('the store is on PostgreSQL: use pg_dump -Fc -f FILE "$SOFAAR_DATABASE_URL"')
        try:
            with (
                InvalidInput.instead_of(OSError, f"cannot write {args[0]}"),
                InvalidInput.instead_of(ValueError),
            ):
                count, last = copy(config.database, typed_path(args[0]))
        except sqlite3.Error as error:
            raise CrawlError(Reason.INTERNAL_ERROR, f"no backup was made: {error}") from None
        say(f"Copied to {args[0]}. Articles: {count:,}. Last cursor: {last}.")
