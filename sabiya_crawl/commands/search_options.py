"""What the commands that read stored articles share: filters, dates, cursors and CSV."""

import argparse
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.state.files import try_writing, typed_path
from sabiya_crawl.operating.console.output import Row, say
from sabiya_crawl.operating.console.refusals import whole_number
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.reading.urls import site_of, typed_list
from sabiya_crawl.reading.zones import typed_timezone

if TYPE_CHECKING:
    from sabiya_crawl.news.search.query import Query, Search
    from sabiya_crawl.news.store.database import Database

_EXCLUDED_WORD = re.compile(r"-(?![-:]|[sL]$|h$|s[A-Z_]+=).")
_BARE_PHRASE = re.compile(
    r"^(?!.*\b(?:OR|AND|NOT|أو|او)\b)(-|headline:|)(\w[\w'’&.-]*(?: +[\w&][\w'’&.-]*)+)$"
)
_SMALL_OPERATOR = re.compile(r"\S\s+([Oo]r|[Aa]nd|[Nn]ot)\s+\S")
_LANGUAGE = re.compile(r"([a-z]{2,3})(?:[-_]\w+)?")


@contextmanager
def opened_for_reading(config: Config) -> Iterator["Database"]:
    """The store, without the articles whose time to be shown is over, even if no crawl has run since."""
    from sabiya_crawl.news.store import expiries
    from sabiya_crawl.news.store.archive.purge import erase_expired
    from sabiya_crawl.news.store.database import opened

    with ExitStack() as stack:
        address = config.database
        if isinstance(address, Path) and not address.exists():
            # Making one would hide a mistyped state folder from the commands that follow.
            address = Path(stack.enter_context(TemporaryDirectory()), address.name)
        db = stack.enter_context(opened(address))
        if db.look(expiries.due, time.time()):
            db.change(erase_expired, time.time())
        yield db
    if address != config.database:
        say(f"There is no store at {config.database} yet.")


def take_excluded_words(parser: argparse.ArgumentParser) -> None:
    """Let `-spill` and `-London` be words of a query. argparse reads them as `-s pill` and `-L ondon`."""
    as_option = parser._parse_optional
    parser._parse_optional = lambda word: None if _EXCLUDED_WORD.match(word) else as_option(word)  # type: ignore[method-assign,assignment]


def words_only(args: list[str]) -> list[str]:
    """Scrapy hands a command the options that it does not know. A misspelt filter is no search word."""
    for word in args:
        if re.match(r"--\w", word):
            raise InvalidInput(f"{word[:40]} is not an option: see --help")
    return [word for word in args if word != "--"]


def typed_query(args: list[str]) -> str:
    """Plain words in one of several arguments are a phrase, whose quotation marks the shell took."""
    words = words_only(args)
    query = " ".join(_BARE_PHRASE.sub(r'\1"\2"', word) if words[1:] else word for word in words)
    if found := _SMALL_OPERATOR.search(re.sub('["“«].*?["”»]', "x", query)):
        say(f"{found[1]!r} is searched for as a word. The operator is {found[1].upper()}.")
    return query


def add_filters(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Filters", "Repeat one to allow several values.").add_argument
    add("--since", metavar="DATE", help="published on or after this day, or time such as 2025-03-01T14:30")
    add("--until", metavar="DATE", help="published on or before this day or time")
    add("--timezone", metavar="ZONE", help="of the days, such as Asia/Riyadh (default: this machine's)")
    add("--site", action="append", default=[], help="only this site, with all its subdomains")
    add("--lang", action="append", default=[], help="only articles in this language, such as ar")
    add("--source", metavar="NAME", action="append", default=[], help="only the source with this name")
    add("--country", metavar="CODE", action="append", default=[], help="only sources of this country, as SA")
    add("--tag", action="append", default=[], help="only sources with this tag")


def filtered(db: "Database", query: "Query", opts: argparse.Namespace) -> "Search":
    from sabiya_crawl.news.search.query import Search
    from sabiya_crawl.news.sources.listed import country_of
    from sabiya_crawl.news.store.archive import outlets

    since, until = moment(opts, "since"), moment(opts, "until", "23:59:59")
    if since is not None and until is not None and since > until:
        raise ValueError("--since is later than --until")
    typed = [urls[0] for text in opts.site for urls in typed_list(text)]
    sites, langs = tuple(map(site_of, typed)), tuple(map(_language, _listed(opts.lang)))
    for url, site in zip(typed, sites, strict=True):
        if urlsplit(url).hostname not in (site, f"www.{site}"):
            say(f"--site takes all of {site}. For one edition of it, use --source or --lang.")
    # A slip of the pen must not read as "no coverage".
    for kind, values in (("site", sites), ("lang", langs)):
        for value in values:
            if not db.look(outlets.has_articles, kind, value):
                say(f"No stored article has --{kind} {value}.")
    countries = [country_of(text) for text in _listed(opts.country)]
    chosen = db.look(outlets.chosen, opts.source, countries, _listed(opts.tag))
    return Search(query, sites, langs, chosen, since, until)


def zone_of(opts: argparse.Namespace) -> str | None:
    return None if opts.timezone is None else typed_timezone(opts.timezone)


def moment(opts: argparse.Namespace, option: str, time_of_day: str = "00:00:00") -> float | None:
    text, zone = getattr(opts, option), zone_of(opts)
    if text is None:
        return None
    from sabiya_crawl.reading.dates import read_date

    found = read_date(text, zone)
    if found and "T" not in found:
        found = read_date(f"{found}T{time_of_day}", zone)
    if not found:
        raise ValueError(f"--{option}: {text[:40]!r} is not a date such as 2025-03-01 or 2025-03-01T14:30")
    return datetime.fromisoformat(found).timestamp()


def read_cursor(text: str | None, last: int) -> int:
    cursor = 0 if text is None else whole_number("--after", text, least=0)
    if cursor > last:
        raise InvalidInput(f"--after {cursor} is not from this store, whose last cursor is {last}")
    return cursor


def add_csv(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--csv", metavar="FILE", help="write the rows to a file for Excel; - is the output")


def output_path(option: str, text: str) -> Path:
    from sabiya_crawl.news.store.archive.backup import is_database

    with InvalidInput.instead_of(OSError, f"{option}: cannot write {text}"):
        try_writing(path := typed_path(text))
        if is_database(path):
            raise InvalidInput(f"{option}: {text} is a database, so it was left alone")
    return path


def write_csv(name: str, rows: Iterable[Row], columns: Sequence[str]) -> None:
    from sabiya_crawl.extensions.formats import SpreadsheetExporter

    count = 0
    target: Any = nullcontext(sys.stdout.buffer) if name == "-" else output_path("--csv", name).open("wb")
    with target as file:
        exporter = SpreadsheetExporter(file, None, fields_to_export=list(columns))
        exporter.start_exporting()
        for row in rows:
            exporter.export_item(row)
            count += 1
    if name != "-":
        say(f"Rows written to {name}: {count:,}.")


def _listed(values: list[str]) -> list[str]:
    return [part.strip() for value in values for part in re.split("[,،]", value)]


def _language(text: str) -> str:
    if not (found := _LANGUAGE.fullmatch(text.lower())):
        raise ValueError(f"--lang: {text[:40]!r} is not a language code such as ar or en")
    return found[1]
