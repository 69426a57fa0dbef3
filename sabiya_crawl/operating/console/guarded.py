"""The guard on Scrapy's own commands."""

import argparse
import logging

from scrapy.commands import ScrapyCommand
from scrapy.crawler import Crawler
from scrapy.spiderloader import get_spider_loader
from scrapy.utils.spider import DefaultSpider

from sabiya_crawl.engine.context import Context
from sabiya_crawl.engine.guard import load_addons
from sabiya_crawl.operating.console.refusals import check_log_level, exit_on_error
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.reading.urls import typed_urls


class Guarded(ScrapyCommand):
    """For Scrapy's commands that make requests: refuse what weakens a promise, and exit 1 on errors."""

    takes_url = True

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        super().process_options(args, opts)
        assert self.settings is not None
        loader, name = get_spider_loader(self.settings), getattr(opts, "spider", None)
        with exit_on_error():
            check_log_level(self.settings)
            if self.takes_url and args and "://" not in args[0]:
                with InvalidInput.instead_of(ValueError):
                    args[0] = typed_urls(args[0])[0]
            if name and name not in loader.list():
                raise InvalidInput(f"there is no spider {name!r}")
            spider = loader.load(name) if name else DefaultSpider
            if not getattr(spider, "open_to_commands", True):
                raise InvalidInput(f"--spider={name} chooses its own requests: run it with crawl")
            load_addons(trial := Crawler(spider, self.settings))
            Context.of(trial)
        logging.root.addHandler(_FailOnError(self))


class _FailOnError(logging.Handler):
    def __init__(self, command: ScrapyCommand) -> None:
        super().__init__(logging.ERROR)
        self._command = command

    def emit(self, record: logging.LogRecord) -> None:
        self._command.exitcode = 1
