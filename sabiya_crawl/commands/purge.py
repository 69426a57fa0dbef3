import argparse
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from sabiya_crawl.commands import search_options as options
from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput, Reason
from sabiya_crawl.reading.urls import typed_list, typed_urls


class Command(PlainCommand):
    usage = "--site SITE | --url URL | --before DATE [--yes]"
    summary = "Delete stored news articles for good"
    description = """Delete articles from the store, its index and its files. They are not fetched again.

  purge --site paper.example                        a publisher's articles
  purge --url paper.example/news/77                 one article
  purge --before 2025-01-01                         all published before that day
  purge --site paper.example --before 2025-01-01    only those that meet both

It asks first, unless --yes is given. To stop a publisher's new articles too, use `sources block`."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--site", action="append", default=[], help="a site or one subdomain of it; may be repeated")
        add("--url", action="append", default=[], help="an article's address; may be repeated")
        add("--before", metavar="DATE", help="published before this day or time")
        add("--timezone", metavar="ZONE", help="of that date, such as Asia/Riyadh (default: this machine's)")
        add("--yes", action="store_true", help="do not ask")
        add("--quick", action="store_true", help="skip rewriting the files, where deleted text then lingers")

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.news.store.archive import purge
        from sabiya_crawl.news.store.database import opened

        if args or not (opts.site or opts.url or opts.before):
            raise InvalidInput(f"write it as: purge {self.usage}")
        with InvalidInput.instead_of(ValueError):
            hosts, before = _hosts(opts.site), options.moment(opts, "before")
            choice = purge.Choice(hosts, [typed_urls(text)[0] for text in opts.url], before)
        if isinstance(config.database, Path) and not config.database.exists():
            raise InvalidInput(f"there is no store at {config.database}")
        with opened(config.database) as db:
            ids = db.look(purge.chosen, choice)
            if ids and not opts.yes and not _is_confirmed(len(ids)):
                say("Nothing was deleted.")
                self.exitcode = 1
                return
            # A running crawl gets its turn between two batches.
            batches = (ids[start : start + purge.AT_ONCE] for start in range(0, len(ids), purge.AT_ONCE))
            count = sum(db.change(purge.erase, batch, time.time()) for batch in batches)
            say(f"Articles deleted: {count:,}." if ids else "No stored article matches, so none was deleted.")
            # Also with nothing to delete, so that running it again finishes a purge that was stopped.
            if (ids or opts.yes) and not opts.quick and not db.look(purge.compact):
                problem = "a reader kept the deleted text in the store's log: run this again with --yes"
                raise CrawlError(Reason.INTERNAL_ERROR, problem)
        if ids and choice.hosts and not (choice.urls or opts.before):
            say("The site's new articles are still fetched. To stop that, use `sources block` or `remove`.")


def _hosts(sites: list[str]) -> list[str]:
    hosts = []
    for text in sites:
        for urls in typed_list(text) or [typed_urls(text)]:
            if (parts := urlsplit(urls[0])).path.strip("/") or parts.query:
                raise ValueError(f"--site takes a whole site, as {parts.hostname}; for one article use --url")
            hosts.append((parts.hostname or "").removeprefix("www."))
    return hosts


def _is_confirmed(count: int) -> bool:
    print(
        f"Delete {count:,} article{'s' * (count > 1)} for good? [y/N] ", end="", file=sys.stderr, flush=True
    )
    answer = sys.stdin.readline()
    if not answer:
        say("")
        raise InvalidInput("nothing was deleted, as no answer came: give --yes to delete without a question")
    return answer.strip().lower() in ("y", "yes", "نعم")
