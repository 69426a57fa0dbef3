import argparse
import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from itertools import chain, islice
from typing import TYPE_CHECKING

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.state.request_log import log_days
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import Row, say, show
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput, Reason
from sabiya_crawl.reading.urls import site_of, typed_urls

if TYPE_CHECKING:
    from sabiya_crawl.operating.lookup import Query

_USUAL_LIMIT = 100
_LONGEST_WITHIN = 90 * 24 * 60
_PORT = re.compile(r"^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$")


class Command(PlainCommand):
    usage = "[--site SITE] [--ip ADDRESS] [--at TIME]"
    summary = "Look up the request log: was this request ours?"
    description = (
        "List this server's requests and refusals, newest first, and say whether any were sent. "
        'For example, requests --site example.com --ip 65.98.29.112 --at "2027-01-03 14:24 +03:00"'
    )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--site", help="a domain or any address on it; its subdomains count too")
        add("--ip", metavar="ADDRESS", help="the address that it came from, bound or published")
        add(
            "--at",
            metavar="TIME",
            nargs="+",
            help="a time or a day, as typed or as a log has it, such as 03/Jan/2027:14:24:46 +0300, "
            "yesterday 2pm Asia/Riyadh, 2027-01-03, 10 minutes ago. With no zone it is UTC",
        )
        add(
            "--within", metavar="MINUTES", type=float, default=5, help="either side of the time; 5 by default"
        )
        add("--job", metavar="ID", help="the requests of one job")
        add(
            "--limit",
            metavar="N",
            type=int,
            help=f"the most rows; 0 for all. By default all around a time, else {_USUAL_LIMIT}",
        )

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.operating.answer import answer
        from sabiya_crawl.operating.lookup import find

        query = _query(args, opts)
        is_moment = query.span and not query.span.is_day
        limit = (0 if is_moment else _USUAL_LIMIT) if opts.limit is None else opts.limit
        counts: Counter[bool] = Counter()

        def counted(rows: Iterator[Row]) -> Iterator[Row]:
            for row in islice(rows, limit or None):
                counts[bool(row["sent"])] += 1
                yield row

        try:
            days = log_days(config.state_dir)
            columns = ("time", "bot", "source", "url", "status", "outcome")
            rows = find(days, query)
            show(counted(rows), columns, "No line of the log matches.")
            sent, unshown = counts[True], next(rows, None)
            if unshown:
                sent = sent or int(any(row["sent"] for row in chain([unshown], rows)))
            said = answer(query, days, sent, bool(unshown), config.state_dir)
            say(f"{said} These are the newest {limit:,}. For all: --limit 0" if unshown else said)
        except (PermissionError, IsADirectoryError, NotADirectoryError, FileNotFoundError) as error:
            raise CrawlError(
                Reason.INTERNAL_ERROR, f"cannot read {error.filename}: {error.strerror}"
            ) from None


def _query(args: list[str], opts: argparse.Namespace) -> "Query":
    from sabiya_crawl.operating.lookup import Query
    from sabiya_crawl.operating.typed_times import typed_span

    if args:
        raise InvalidInput(f"cannot read {args[0]!r}: use --site, --ip, --at or --job")
    if not 0 < opts.within <= _LONGEST_WITHIN:
        raise InvalidInput(f"--within is a number of minutes above 0, up to {_LONGEST_WITHIN}")
    if not 0 <= (opts.limit or 0) < 2**62:
        raise InvalidInput("--limit is a number of rows, or 0 for all")
    with InvalidInput.instead_of(ValueError):
        return Query(
            site=None if opts.site is None else site_of(typed_urls(opts.site)[0]),
            address=None if opts.ip is None else _address(opts.ip),
            span=opts.at and typed_span(" ".join(opts.at), timedelta(minutes=opts.within), datetime.now(UTC)),
            job=opts.job and opts.job.strip(),
        )


def _address(typed: str) -> str:
    from sabiya_crawl.reading.text import fold

    address = ip_address(
        _PORT.sub(lambda found: found[1] or found[2] or "", fold(typed).strip().strip("\"',."))
    )
    return str(getattr(address, "ipv4_mapped", None) or address)
