"""The base class of the project's own commands."""

import argparse
import os
import sys
from typing import ClassVar

from scrapy.commands import ScrapyCommand
from scrapy.settings import Settings

from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.help import lay_out_help
from sabiya_crawl.operating.console.refusals import exit_on_error


class PlainCommand(ScrapyCommand):
    """Declares its help, and works from the operator's settings.

    Scrapy imports every command at each start, so each imports its work late.
    """

    requires_crawler_process = False
    settings: Settings
    usage: ClassVar[str] = ""
    summary: ClassVar[str]
    description: ClassVar[str]

    def syntax(self) -> str:
        return self.usage

    def short_desc(self) -> str:
        return self.summary

    def long_desc(self) -> str:
        return self.description

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        lay_out_help(parser)

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        raise NotImplementedError

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        try:
            with exit_on_error():
                config = Config.read(self.settings)
                config.make_state_dir()
                self.perform(args, opts, config)
                sys.stdout.flush()
        except BrokenPipeError:  # The reader has had enough, as `head` does.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
