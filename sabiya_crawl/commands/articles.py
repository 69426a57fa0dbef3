import argparse
import sys
from collections.abc import Callable, Iterator
from typing import Any

from sabiya_crawl.commands.search_options import add_csv, opened_for_reading, read_cursor, write_csv
from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say, show
from sabiya_crawl.operating.console.refusals import whole_number
from sabiya_crawl.policy.outcomes import InvalidInput

_COLUMNS = ("published_at", "headline", "excerpt", "url")
_ON_A_TERMINAL = 20


class Command(PlainCommand):
    usage = "[--after CURSOR] [options]"
    summary = "List stored news articles, each once, from a cursor"
    description = f"""List the stored articles in the order they were stored, as headline, excerpt and link.

To get every article exactly once, keep the "cursor" of the last row that you handled, and pass it
to --after next time. That holds while crawls are running.

  articles > all.jsonl               every article, as JSON Lines
  articles --after 1200              those stored since the row with "cursor": 1200
  articles --after 1200 --changes    and the corrections and deletions since then

A terminal shows {_ON_A_TERMINAL} rows unless --limit is given: without --after, the latest."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--after", metavar="CURSOR", help="the cursor of the last row that you have; 0 is the start")
        add("--changes", action="store_true", help="add a row for each correction and deletion")
        add("--limit", metavar="N", help="stop after this many rows")
        add("--text", action="store_true", help="add each article's full text, which is not for publishing")
        add_csv(parser)

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.news.store.archive import articles

        if args:
            raise InvalidInput("articles takes no words: write --after CURSOR, or search with mentions")
        limit = None if opts.limit is None else whole_number("--limit", opts.limit)
        first, text = ["cursor", *["type", "article_cursor"] * opts.changes], ["text"] * opts.text
        with opened_for_reading(config) as db:
            last = db.look(articles.last_cursor)
            cursor = read_cursor(opts.after, last)
            if limit is None and sys.stdout.isatty() and not opts.csv:
                limit = _ON_A_TERMINAL
                if last - cursor > limit:
                    say(f"At most {limit} are shown. For more, give --limit or send the output to a file.")
                cursor = db.look(articles.start_of_latest, limit) if opts.after is None else cursor
            rows = in_batches(
                lambda at, most: db.look(articles.after, at, most, opts.text, opts.changes),
                cursor,
                last,
                limit,
            )
            if opts.csv:
                write_csv(opts.csv, rows, [*first, *articles.PUBLIC_FIELDS, *text])
            else:
                empty = "No newer articles." if last else "No articles yet. `crawl news` stores them."
                show(rows, [*first, *_COLUMNS, *text], empty)


def in_batches(
    read: Callable[[int, int], list[dict[str, Any]]], cursor: int, last: int, limit: int | None
) -> Iterator[dict[str, Any]]:
    """The rows after a cursor, a batch at a time, so a slow reader holds no transaction open."""
    most = min(limit or last, last - cursor)
    while most and (batch := read(cursor, most)):
        yield from batch
        cursor, most = batch[-1]["cursor"], most - len(batch)
