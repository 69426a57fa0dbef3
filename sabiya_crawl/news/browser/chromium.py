"""One Chromium under scrapy-playwright, with no network of its own."""

import asyncio
import logging
import os
from contextlib import suppress
from copy import copy

from playwright.async_api import Browser, BrowserContext, Error
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.settings import Settings
from scrapy.signalmanager import SignalManager
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler  # type: ignore[import-untyped]
from scrapy_playwright.provider import PlaywrightBrowserProvider  # type: ignore[import-untyped]

from sabiya_crawl.news.browser import limits
from sabiya_crawl.news.browser.program import MISSING, BrowserFailure, find_program
from sabiya_crawl.policy.outcomes import CrawlError

logger = logging.getLogger(__name__)

# Sockets, preconnects and Chromium's own services pass by Playwright's routes. Here everything must go
# through a proxy, and no name or address resolves, the proxy's included. So no connection is opened.
_ARGUMENTS = [
    "--proxy-server=http://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ^NOTFOUND",
    "--disable-quic",
    # Chromium reads the first of these, and its headless shell the second.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-gpu",
    "--js-flags=--max-old-space-size=512",
]
_SECRETS = ("SOFAAR_", "SCREENSHOTONE_", "PG")


def first_line(error: BaseException) -> str:
    """Playwright follows a message with its whole log."""
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


class _Provider(PlaywrightBrowserProvider):  # type: ignore[misc]
    """Launches when told to, so that a failure to start is not taken for a page's."""

    browser: Browser | None = None

    async def start(self) -> None:
        """Scrapy's signal would swallow an error, so the work is in `launch`."""

    async def launch(self, program: str | None) -> None:
        await super().start()
        options = self.config.launch_options
        options["executable_path"] = program
        try:
            self.browser = await super().launch_browser()
        except Error as error:
            if "Executable doesn't exist" in error.message:
                raise BrowserFailure(MISSING) from None
            if not options["chromium_sandbox"] or "sandbox" not in error.message.lower():
                raise
            options["chromium_sandbox"] = False
            self.browser = await super().launch_browser()
            logger.warning("Chromium runs without its sandbox, which this system does not let it set up")

    async def launch_browser(self) -> Browser:
        if self.browser is None or not self.browser.is_connected():
            raise BrowserFailure("crashed")
        return self.browser


class Chromium:
    """It is started once. One that has crashed or hung is stopped, and another takes its place."""

    def __init__(self, crawler: Crawler, program: str | None) -> None:
        self._program = program
        # The handler is no part of the engine, and gets settings of its own that no job can change.
        self._crawler = copy(crawler)
        self._crawler.settings, self._crawler.signals = _settings(), SignalManager(self._crawler)
        self._handler = ScrapyPlaywrightDownloadHandler.from_crawler(self._crawler)
        self._handler.config.target_closed_max_retries = 0
        self._provider: _Provider | None = None
        self.started = asyncio.create_task(self._start())
        self._is_broken = False
        self.pages = self.users = 0

    @property
    def is_gone(self) -> bool:
        browser = self._provider and self._provider.browser
        return self._is_broken or (browser is not None and not browser.is_connected())

    async def open(self, request: Request) -> None:
        await self._handler.download_request(request)

    async def close_context(self, context: BrowserContext | None) -> None:
        """A page in an endless loop still closes. If it does not, or never opened, Chromium is at fault."""
        with suppress(Exception):
            if context and not self.is_gone:
                await asyncio.wait_for(context.close(), limits.CLOSE_TIME)
                return
        self._is_broken = True

    async def stop(self) -> None:
        """Playwright's driver kills a Chromium that did not close. It does so too when we are killed."""
        await asyncio.wait([self.started])
        browser = self._provider and self._provider.browser
        for part in filter(None, (browser, self._provider, self._handler)):
            with suppress(Exception):
                await asyncio.wait_for(part.close(), limits.CLOSE_TIME)

    async def _start(self) -> CrawlError | None:
        try:
            async with asyncio.timeout(limits.START_TIME):
                program = find_program(self._program)
                await self._crawler.signals.send_catch_log_async(signals.engine_started)
                assert isinstance(self._handler.browser_provider, _Provider)
                self._provider = self._handler.browser_provider
                await self._provider.launch(program)
        except Exception as error:
            self._is_broken = True
            if isinstance(error, CrawlError):
                return error
            return BrowserFailure(f"did not start: {first_line(error)}")
        return None


def _settings() -> Settings:
    launch = {
        "args": _ARGUMENTS,
        # Chromium refuses its sandbox to root.
        "chromium_sandbox": os.geteuid() != 0,
        "env": {name: value for name, value in os.environ.items() if not name.startswith(_SECRETS)},
        # Ctrl-C reaches the whole process group, and the job decides when its pages end.
        "handle_sigint": False,
    }
    return Settings(
        {
            "PLAYWRIGHT_BROWSER_PROVIDER": _Provider,
            "PLAYWRIGHT_LAUNCH_OPTIONS": launch,
            # For a request that the tab's own route did not take.
            "PLAYWRIGHT_ABORT_REQUEST": lambda request: True,
            "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 0,
            "PLAYWRIGHT_MAX_PAGES_PER_CONTEXT": 1,
        }
    )
