import argparse
import sys
import time
from typing import Any

from sabiya_crawl.commands import search_options as options
from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say, show
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.reading.zones import zone_named
from sabiya_crawl.reports.text import Lang

_MOST_TOPICS = 8


class Command(PlainCommand):
    usage = "TOPIC... [--report FILE.html] [options]"
    summary = "Count how topics were covered, and write a report"
    description = """Count each topic's articles, stories and headline mentions, by day and by outlet.

  coverage sabic --since 2025-03-01 --until 2025-03-31
  coverage sabic aramco --report march.html --report-lang ar

Save a topic first, with `topics add`. Without dates, every stored article counts."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--report", metavar="FILE", help="write one HTML file with charts and the largest stories")
        add("--report-lang", choices=("en", "ar"), help="the report's language (default: en)")
        options.add_filters(parser)

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.news.search import report
        from sabiya_crawl.news.search.syntax import read_query
        from sabiya_crawl.news.store.archive import coverage, outlets, topics

        if not (names := options.words_only(args)):
            raise InvalidInput("name a topic, as: coverage TOPIC. `topics list` shows them")
        if opts.report and len(names) > _MOST_TOPICS:
            raise InvalidInput(f"a report compares at most {_MOST_TOPICS} topics")
        path = None if opts.report is None else options.output_path("--report", opts.report)
        with options.opened_for_reading(config) as db:
            with InvalidInput.instead_of(ValueError):
                chosen = [db.look(topics.named, name) for name in names]
                searches = {topic: options.filtered(db, read_query(topic.query), opts) for topic in chosen}
            zone = zone_named(options.zone_of(opts))
            found = db.look(coverage.measure, searches, zone, report.STORIES if path else 0)
            outlet_names = db.look(outlets.names) if path else {}
        rows = [one.row(found) for one in found]
        if path:
            search = searches[chosen[0]]
            filters = {name: getattr(opts, name) for name in ("lang", "site", "source", "country", "tag")}
            scope = report.Scope(search.since, search.until, zone, time.time(), filters)
            # Whoever asks only for Arabic articles most likely reads Arabic.
            lang: Lang = opts.report_lang or ("ar" if search.langs == ("ar",) else "en")
            report.write(path, found, scope, outlet_names, lang)
            say(f"The report is in {path}.")
        show(map(_in_brief, rows) if sys.stdout.isatty() else rows)


def _in_brief(row: dict[str, Any]) -> dict[str, Any]:
    return {name: row[name] for name in ("topic", "articles", "stories", "in_headline")} | {
        "share": None if row["share"] is None else f"{row['share']:.0%}",
        "busiest_day": max(row["by_day"], key=row["by_day"].get, default=None),
        "top_outlet": next(iter(row["by_site"]), None),
    }
