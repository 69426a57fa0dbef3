"""Share a few tabs among all sites, and keep Chromium running only while it is needed."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING

from scrapy.http import HtmlResponse

from sabiya_crawl.engine.job import Job
from sabiya_crawl.news.browser import limits
from sabiya_crawl.news.browser.program import BrowserFailure, find_program
from sabiya_crawl.news.browser.scripts import ScriptCache
from sabiya_crawl.news.browser.subrequests import Subrequests
from sabiya_crawl.news.browser.verdict import Rendered, no_article, page_or_error
from sabiya_crawl.policy.outcomes import CrawlError
from sabiya_crawl.policy.sofaar import RETRY_DELAY
from sabiya_crawl.reading.page import Page

if TYPE_CHECKING:
    from sabiya_crawl.news.browser.chromium import Chromium


class Browser:
    """Making one starts nothing."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._scripts = ScriptCache()
        self._tabs = asyncio.Semaphore(limits.TABS)
        self._waiting = 0
        self._chromium: Chromium | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._stopping: set[asyncio.Task[None]] = set()
        # Why the last page that needed the browser did not get it.
        self.problem: str | None = None
        self._failed_at = 0.0

    async def render(self, response: HtmlResponse, timezone: str | None = None) -> Page:
        """The page as its scripts draw it. Those that print a time do so in `timezone`, an IANA name.

        Raises `CrawlError`: a wall, `Postponed` when the page's own site must wait, and
        `NEEDS_JAVASCRIPT` when the page lacked something, or, as a `BrowserFailure`, when Chromium failed.
        """
        subrequests = Subrequests(self._job, self._scripts, response)
        with self._noting_failure():
            try:
                rendered = await self._run(subrequests, timezone)
            finally:
                await subrequests.close()
            return page_or_error(rendered, subrequests, self._job.context.bot.names)

    async def is_running(self) -> bool:
        """Starts it if need be, which asks no site for anything. After a failure that waits a while."""
        if self.problem and time.monotonic() < self._failed_at + RETRY_DELAY:
            return False
        with suppress(CrawlError), self._noting_failure():
            async with self._tab():
                pass
        return self.problem is None

    async def close(self) -> None:
        """For when no page is being rendered any more."""
        self._retire()
        await asyncio.gather(*self._stopping)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except BrowserFailure as error:
            self.problem, self._failed_at = error.detail, time.monotonic()
            raise
        self.problem = None

    async def _run(self, subrequests: Subrequests, timezone: str | None) -> Rendered:
        turn: float = limits.TURN
        left: float = limits.PAGE_TIME
        may_try_again = True
        while left > 0:
            async with self._tab() as chromium:
                from sabiya_crawl.news.browser.tab import Tab

                tab = Tab(chromium, subrequests, self._job.context.feature, timezone)
                deadline = time.monotonic() + left
                try:
                    rendered = await tab.run(deadline, turn, lambda: self._waiting > 0)
                except CrawlError:
                    # All open pages go down with Chromium, and at most one of them was the cause.
                    if not (chromium.is_gone and may_try_again):
                        raise
                    may_try_again = False
                    continue
            if rendered:
                return rendered
            await subrequests.finish(deadline - time.monotonic())
            # Longer turns bring a page to an end even if it asks for new addresses on every run.
            turn, left = 2 * turn, deadline - time.monotonic()
        raise no_article(subrequests.url, f"its scripts and data took over {limits.PAGE_TIME} s")

    @asynccontextmanager
    async def _tab(self) -> AsyncIterator["Chromium"]:
        self._waiting += 1
        try:
            await self._tabs.acquire()
        finally:
            self._waiting -= 1
        try:
            chromium = self._take_chromium()
            try:
                if error := await asyncio.shield(chromium.started):
                    raise error
                yield chromium
            finally:
                self._leave(chromium)
        finally:
            self._tabs.release()

    def _take_chromium(self) -> "Chromium":
        if self._chromium is None:
            find_program(self._job.context.config.browser)
        from sabiya_crawl.news.browser.chromium import Chromium

        if self._idle:
            self._idle.cancel()
        if self._chromium and (self._chromium.is_gone or self._chromium.pages >= limits.PAGES_PER_CHROMIUM):
            self._retire()
        self._chromium = self._chromium or Chromium(self._job.crawler, self._job.context.config.browser)
        self._chromium.pages += 1
        self._chromium.users += 1
        return self._chromium

    def _leave(self, chromium: "Chromium") -> None:
        chromium.users -= 1
        if chromium.users:
            return
        if chromium is not self._chromium:
            self._stop(chromium)
        elif chromium.is_gone:
            self._retire()
        else:
            self._idle = asyncio.get_running_loop().call_later(limits.IDLE_TIME, self._retire)

    def _retire(self) -> None:
        """No new page goes to the present Chromium, which stops once its last has ended."""
        if self._idle:
            self._idle.cancel()
        chromium, self._chromium = self._chromium, None
        if chromium and not chromium.users:
            self._stop(chromium)

    def _stop(self, chromium: "Chromium") -> None:
        task = asyncio.create_task(chromium.stop())
        self._stopping.add(task)
        task.add_done_callback(self._stopping.discard)
