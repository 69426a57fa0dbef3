import argparse
import gc
import logging
import sys
import time
from contextlib import suppress
from typing import NoReturn

from scrapy import Spider
from scrapy.commands import crawl
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError
from scrapy.settings import BaseSettings, Settings
from scrapy.utils.project import get_project_settings

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.context import Context
from sabiya_crawl.engine.guard import load_addons
from sabiya_crawl.engine.outcome import Outcome, internal_error
from sabiya_crawl.engine.submitted import Submission, served_at
from sabiya_crawl.engine.unfinished import end_items
from sabiya_crawl.extensions.export import checked_feeds
from sabiya_crawl.operating.console.help import lay_out_help
from sabiya_crawl.operating.console.output import legible, printable, say
from sabiya_crawl.operating.console.refusals import BAD_INPUT, check_log_level
from sabiya_crawl.policy.deadlines import DEADLINES
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput, Reason
from sabiya_crawl.spiders.arguments import file_arguments, merged
from sabiya_crawl.spiders.base import JobSpider, job_spiders

_ALLOCATIONS_PER_COLLECTION = 10_000


class Command(crawl.Command):
    """Scrapy's `crawl`, with checked input, default output, a `job` item and true exit statuses."""

    settings: Settings

    def long_desc(self) -> str:
        return (
            "Run a spider, as in: crawl onboarding -a url=example.com. `list` names the spiders, "
            "and `crawl SPIDER --help` one's arguments. "
            "Without -o or -O, items go to standard output: as text on a terminal, else as JSON Lines. "
            "Exit status: 0 ok or partial, 1 failed, 2 bad arguments or settings."
        )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        # Shown once the spider's name is known too.
        parser.add_argument("-h", "--help", action="store_true", help="show this help message and exit")
        super().add_options(parser)
        lay_out_help(parser)
        self._parser = parser

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        if opts.help:
            self._help(args)
        self._submission = Submission.of(opts.spargs, opts.set)
        if self._submission:
            opts.set = [f"{name}={value}" for name, value in self._submission.settings.items()]
        # These are refused later, once there is an output for the `job` item.
        self._malformed = [word for word in opts.spargs if "=" not in word]
        self._bad_settings = [word for word in opts.set if not _is_setting(word, self.settings)]
        opts.spargs = [word for word in opts.spargs if word not in self._malformed]
        opts.set = [word for word in opts.set if word not in self._bad_settings]
        self._given: dict[str, list[str]] = {}
        for name, _, value in (word.partition("=") for word in opts.spargs):
            self._given.setdefault(name, []).append(value)
        self._refusal, feeds = None, {}
        try:
            super().process_options(args, opts)
            feeds = checked_feeds(self.settings)
        except UsageError as error:
            self._refusal = InvalidInput(" ".join(str(error).split()))
        except InvalidInput as refusal:
            self._refusal = refusal
        feeds = feeds or {"stdout:": {"format": "text" if sys.stdout.isatty() else "jsonlines"}}
        self.settings.set("FEEDS", feeds, priority="cmdline")
        try:
            check_log_level(self.settings)
        except InvalidInput as refusal:
            self._refusal = refusal
            self.settings.set("LOG_LEVEL", "WARNING", priority="cmdline")

    def _help(self, args: list[str]) -> NoReturn:
        if args and (spider := job_spiders(self.settings).get(args[0])):
            from sabiya_crawl.operating.schemas import argument_help

            group = self._parser.add_argument_group(
                f"Arguments of {spider.name}", "Give each as -a NAME=VALUE."
            )
            for name, meaning in argument_help(spider).items():
                group.add_argument(name, help=meaning)
        self._parser.print_help()
        sys.exit(0)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        started = time.time()
        error = CrawlError(Reason.INTERNAL_ERROR, "Scrapy could not run the crawl")
        try:
            self._crawl(args, opts.spargs)
        except BaseException as cause:
            is_cancel = isinstance(cause, KeyboardInterrupt)
            error = CrawlError(Reason.CANCELLED) if is_cancel else internal_error(cause)
            raise
        finally:
            # Scrapyd reports no exit status, so the items are the only place to tell of a crash.
            if self._submission and (file := self._submission.items_file):
                with suppress(InvalidInput, OSError):
                    state_dir = Config.read(self.settings).state_dir
                    end_items(file, self._submission.job_id, error, state_dir, started)

    def _crawl(self, args: list[str], given: dict[str, str]) -> None:
        process = self.crawler_process
        assert process is not None
        try:
            crawler, given = self._prepare(args, given)
        except InvalidInput as refusal:
            self._tell(f"error: {refusal.detail}")
            crawler = self._stand_in(args[0] if args else "", refusal)
            process.crawl(crawler)
            process.start()
            self.exitcode = BAD_INPUT
            return
        # What is imported by now lives until the end, so the collector need not keep looking at it.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        gc.enable()
        process.crawl(crawler, **given)
        process.start()
        outcome = Outcome.of(crawler)
        if process.bootstrap_failed:
            outcome.fail(CrawlError(Reason.INTERNAL_ERROR, "Scrapy could not start the crawl"))
        job = outcome.item()
        ending = f"{job.status} ({job.reason})" if job.reason else job.status
        if self.settings.getbool("LOG_ENABLED"):
            counts = f"items: {outcome.items}, requests: {job.requests}, seconds: {job.seconds:.1f}"
            self._tell(f"{job.spider} {ending}: {job.message.en} [{counts}]")
        partial = getattr(crawler.spidercls, "partial_exit_status", 0)
        self.exitcode = {"ok": 0, "partial": partial, "failed": 1}[job.status]
        if isinstance(outcome.failure, InvalidInput):
            self.exitcode = BAD_INPUT

    def _tell(self, text: str) -> None:
        say(legible(text) if sys.stderr.isatty() else text)
        if self.settings["LOG_FILE"]:
            logging.getLogger(__name__).warning("%s", printable(text))

    def _prepare(self, args: list[str], given: dict[str, str]) -> tuple[Crawler, dict[str, str]]:
        """Check the job, and give its crawler and the arguments that it runs with."""
        assert self.crawler_process is not None
        if self._submission:
            self._submission.check()
        if self._refusal:
            raise self._refusal
        names = sorted(self.crawler_process.spider_loader.list())
        if not args or args[0] not in names:
            wrong = f"there is no spider {args[0]!r}" if args else "name a spider"
            raise InvalidInput(f"{wrong}: choose from {', '.join(names)}")
        if stray := [*args[1:], *self._malformed]:
            raise InvalidInput(f"cannot read {stray[0]!r}: write -a NAME=VALUE, as in -a url=example.com")
        if self._bad_settings:
            name = self._bad_settings[0].partition("=")[0]
            raise InvalidInput(f"cannot read the setting {name}: write -s NAME=VALUE, with JSON for a table")
        crawler = self.crawler_process.create_crawler(args[0])
        load_addons(crawler)
        self._introduce(Outcome.of(crawler))
        if issubclass(crawler.spidercls, JobSpider):
            given = merged(crawler.spidercls.arguments, self._given)
            if self._submission:
                files = file_arguments(crawler.spidercls.arguments)
                given |= self._submission.confine(crawler.spidercls.default_files | given, files)
            is_endless = getattr(crawler.spidercls.check(given), "watch", False)
            if not is_endless and (seconds := DEADLINES.get(args[0])):
                crawler.settings.set("CLOSESPIDER_TIMEOUT", seconds, priority="command")
            crawler.spidercls.check_config(Config.read(crawler.settings))
        Context.of(crawler)
        return crawler, given

    def _introduce(self, outcome: Outcome) -> None:
        """Have a submitted job speak of itself and its files by the names that its caller knows."""
        if self._submission:
            outcome.job_id = self._submission.job_id
            if file := self._submission.items_file:
                outcome.as_served = lambda text: text.replace(f"{file.parent}/", served_at(file.parent))

    def _stand_in(self, spider_name: str, refusal: InvalidInput) -> Crawler:
        """A crawl that makes no request, and only carries the `job` item of a refusal to the output."""

        class Refused(Spider):
            name = spider_name or "unknown"

        assert self.crawler_process is not None
        settings = self.crawler_process.settings = get_project_settings()
        for name in ("FEEDS", "LOG_FILE"):
            settings.set(name, self.settings[name], priority="cmdline")
        for name in ("DOWNLOADER_MIDDLEWARES_BASE", "DOWNLOADER_MIDDLEWARES", "ITEM_PIPELINES_BASE"):
            settings.set(name, {}, priority="cmdline")
        crawler = self.crawler_process.create_crawler(Refused)
        outcome = Outcome.of(crawler)
        self._introduce(outcome)
        outcome.fail(refusal)
        return crawler


def _is_setting(word: str, settings: Settings) -> bool:
    name, equals, value = word.partition("=")
    try:
        if isinstance(settings[name], BaseSettings):
            BaseSettings(value)
    except (ValueError, TypeError, AttributeError):
        return False
    return bool(equals)
