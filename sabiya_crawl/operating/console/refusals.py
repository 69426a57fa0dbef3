"""A named error ends a command with one line. Bad input has its own exit status."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from scrapy.settings import BaseSettings

from sabiya_crawl.operating.console.output import say
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput

BAD_INPUT = 2


@contextmanager
def exit_on_error() -> Iterator[None]:
    try:
        yield
    except CrawlError as error:
        say(f"error: {error.detail or error.reason}")
        sys.exit(BAD_INPUT if isinstance(error, InvalidInput) else 1)


def check_log_level(settings: BaseSettings) -> None:
    level = settings["LOG_LEVEL"]
    if isinstance(level, str):
        if level.upper() not in logging.getLevelNamesMapping():
            raise InvalidInput(f"LOG_LEVEL: {level!r} is not DEBUG, INFO, WARNING, ERROR or CRITICAL")
        settings.set("LOG_LEVEL", level.upper(), settings.getpriority("LOG_LEVEL") or 0)


def whole_number(option: str, text: str, least: int = 1) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 19 and int(digits) >= least):
        raise InvalidInput(f"{option}: {text[:40]!r} is not a whole number from {least} up")
    return int(digits)
