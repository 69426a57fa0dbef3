import argparse
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from sabiya_crawl.commands import search_options as options
from sabiya_crawl.commands.articles import in_batches
from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import legible, printable, say, show
from sabiya_crawl.operating.console.refusals import whole_number
from sabiya_crawl.policy.outcomes import InvalidInput

if TYPE_CHECKING:
    from sabiya_crawl.news.search.query import Query, Search
    from sabiya_crawl.news.store.database import Database

_USUAL_LIMIT, _HIGHEST_LIMIT = 50, 100_000


class Command(PlainCommand):
    usage = "QUERY | --topic NAME [options]"
    summary = "Search stored news articles, or get a topic's new mentions"
    description = """Search the stored articles, and show headline, link and the passage that matched.

  mentions أرامكو                         also ارامكو, وأرامكو, لأرامكو
  mentions oil prices                     both words, anywhere in the article
  mentions '"oil prices" -olive'          the phrase, without that word
  mentions '(سابك OR sabic) AND أرباح'    the outer quotes are for the shell
  mentions 'neom NEAR/5 hydrogen'         at most five words apart
  mentions headline:neom                  in the headline
  mentions --topic sabic --after 1200     new since the row with "cursor": 1200

Words match whole, whatever their case, accents or Arabic spelling, and after و ف ب ل ك. Outside quotation
marks they also match with or without ال, with a pronoun, and joined or apart as أبوظبي and أبو ظبي."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        options.take_excluded_words(parser)
        add = parser.add_argument
        add("--topic", metavar="NAME", help="search with a saved query; more words narrow it")
        add("--any", action="store_true", help="one of the words or phrases is enough")
        add("--after", metavar="CURSOR", help="each mention that is new since this cursor; 0 is the start")
        add("--sort", choices=("time", "relevance"), help="newest first (the default), or best first")
        add("--fold", action="store_true", help="one row for each story, with the number of its copies")
        add("--limit", metavar="N", help="the most rows (default: 50; 100,000 with --csv; all with --after)")
        options.add_csv(parser)
        options.add_filters(parser)

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.news.store.archive.articles import PUBLIC_FIELDS

        limit = None if opts.limit is None else whole_number("--limit", opts.limit)
        if (limit or 0) > _HIGHEST_LIMIT:
            raise InvalidInput(f"--limit is at most {_HIGHEST_LIMIT:,}: narrow the search by dates or sites")
        if opts.after is not None and (opts.sort or opts.fold):
            raise InvalidInput("--after gives every mention in the order of cursors: drop --sort and --fold")
        with options.opened_for_reading(config) as db:
            with InvalidInput.instead_of(ValueError):
                search = options.filtered(db, _query(db, options.typed_query(args), opts), opts)
            rows, notes = (_found if opts.after is None else _new)(db, search, limit, opts)
            if opts.csv:
                options.write_csv(
                    opts.csv, rows, ["cursor", *PUBLIC_FIELDS, *["copies", "sites"] * opts.fold]
                )
            elif sys.stdout.isatty():
                _print(rows, "No stored article matches." if opts.after is None else "No new mentions.")
            else:
                show(rows)
        for note in notes:
            say(note)
        # As for `products`: a file has no row that could say that it was cut.
        if notes and opts.csv and limit is None:
            self.exitcode = 3


def _query(db: "Database", typed: str, opts: argparse.Namespace) -> "Query":
    from sabiya_crawl.news.search.syntax import read_query
    from sabiya_crawl.news.store.archive import topics

    if opts.topic is None:
        return read_query(typed, opts.any)
    saved = read_query(db.look(topics.named, opts.topic).query)
    return read_query(typed, opts.any, within=saved) if typed else saved


def _found(
    db: "Database", search: "Search", limit: int | None, opts: argparse.Namespace
) -> tuple[Iterable[dict[str, Any]], list[str]]:
    from sabiya_crawl.news.store.archive.mentions import find

    limit = limit or (_HIGHEST_LIMIT if opts.csv else _USUAL_LIMIT)
    found, notes = db.look(find, search, limit, opts.sort == "relevance", opts.fold), []
    if found.has_more and limit == _HIGHEST_LIMIT:
        notes.append(f"There are more than these {limit:,}. Narrow the search with --since and --until.")
    elif found.ranked:
        notes.append(f"The newest {found.ranked:,} matches were ranked. To rank more, raise --limit.")
    elif found.has_more:
        notes.append(f"These are the first {limit:,}. For more, raise --limit or give --until.")
    return found.rows, notes


def _new(
    db: "Database", search: "Search", limit: int | None, opts: argparse.Namespace
) -> tuple[Iterable[dict[str, Any]], list[str]]:
    from sabiya_crawl.news.store.archive.articles import last_cursor
    from sabiya_crawl.news.store.archive.mentions import new_since

    last = db.look(last_cursor)
    cursor = options.read_cursor(opts.after, last)
    return in_batches(lambda at, most: db.look(new_since, search, at, most), cursor, last, limit), []


def _print(rows: Iterable[dict[str, Any]], when_empty: str) -> None:
    """As a search engine lists them, with each match marked."""
    from rich.console import Console
    from rich.text import Text

    console, row = Console(highlight=False), None
    for row in rows:
        for name, style in (("headline", "bold"), ("excerpt", "")):
            line = Text(printable(row[name] or ""), style)
            for start, end in row["matches"][name]:
                line.stylize("reverse", start, end)
            if line:
                console.print(line)
        facts = [(row["published_at"] or "")[:16].replace("T", " "), f"cursor {row['cursor']}"]
        facts += [f"{row['copies']} copies"] if row.get("copies", 1) > 1 else []
        console.print(Text(printable(" · ".join(filter(None, facts))), "dim"))
        console.print(Text(f"{legible(row['url'])}\n", "blue"), soft_wrap=True)
    if row is None:
        say(when_empty)
