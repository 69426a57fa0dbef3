"""Run one page in one tab, until its article is there or nothing more will come."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from uuid import uuid4

from playwright import async_api as playwright
from scrapy import Request
from scrapy_playwright.page import PageMethod  # type: ignore[import-untyped]

from sabiya_crawl.news.article import extract_article
from sabiya_crawl.news.browser import limits
from sabiya_crawl.news.browser.chromium import Chromium, first_line
from sabiya_crawl.news.browser.program import BrowserFailure
from sabiya_crawl.news.browser.routes import Routes
from sabiya_crawl.news.browser.subrequests import Subrequests
from sabiya_crawl.news.browser.verdict import Rendered
from sabiya_crawl.policy.model import Feature, Purpose
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.urls import origin_of, web_url

_TICK = 0.2
# How long a page must stay as it is, with nothing on its way: with a whole article, and with less.
_QUIET, _PATIENT = 0.6, 3
# A whole article that this many further answers did not change is not waiting for the rest.
_SPARE_ANSWERS = 3
# Even with UDP off, a peer connection joins the local network's multicast DNS group.
_NO_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"
# The markup is sent only when its text or its number of elements has changed.
_LOOK = """(known, cap) => {
    const root = document.documentElement;
    const shape = root ? `${root.textContent.length} ${root.getElementsByTagName("*").length}` : known;
    return [location.href, shape, shape === known ? null : root.outerHTML.slice(0, cap)];
}"""


class _Settled(Exception):
    """Stops scrapy-playwright, which would wait for a load event that may never come."""


class Tab:
    def __init__(
        self, chromium: Chromium, subrequests: Subrequests, feature: Feature, timezone: str | None
    ) -> None:
        self._chromium = chromium
        self._subrequests = subrequests
        self._feature = feature
        self._timezone = timezone
        self._routes = Routes(subrequests)
        self._context: playwright.BrowserContext | None = None
        self._seen = Rendered(Page("", subrequests.url))
        self._shape = ""
        self._script_time = 0.0
        self._last_look: float | None = None
        self._has_crashed = False

    async def run(self, deadline: float, turn: float, others_wait: Callable[[], bool]) -> Rendered | None:
        """None when the page gave its tab away, as it does if it waits for a site after `turn` seconds."""
        turn_ends = time.monotonic() + turn
        opening = asyncio.create_task(self._chromium.open(self._request()))
        try:
            return await self._supervise(
                opening, deadline, lambda: others_wait() and time.monotonic() > turn_ends
            )
        finally:
            self._routes.is_open = False
            opening.cancel()
            await asyncio.gather(opening, return_exceptions=True)
            await self._chromium.close_context(self._context)

    def _request(self) -> Request:
        meta = {
            "verbatim_url": True,
            "playwright": True,
            # A context of its own, so that no cookie or storage passes to another page (B7).
            "playwright_context": uuid4().hex,
            "playwright_context_kwargs": {
                "user_agent": self._feature.bot.user_agent,
                "timezone_id": self._timezone or "UTC",
                "service_workers": "block",
                "accept_downloads": False,
            },
            "playwright_include_page": True,
            "playwright_page_init_callback": self._prepare,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
            "playwright_page_methods": [PageMethod(self._watch)],
        }
        return Request(self._subrequests.url, meta=meta)

    async def _prepare(self, page: playwright.Page, _: Request) -> None:
        self._context = page.context
        page.on("crash", self._crashed)
        await page.add_init_script(_NO_WEBRTC)
        await page.route("**", self._routes.handle)

    def _crashed(self, _: playwright.Page) -> None:
        self._has_crashed = True

    async def _supervise(
        self, opening: asyncio.Task[None], deadline: float, should_give_way: Callable[[], bool]
    ) -> Rendered | None:
        """Keeps the time from outside, as a hung tab answers nothing."""
        allowed = min(limits.PAGE_SCRIPT_TIME, self._feature.timeout)
        must_open_by = time.monotonic() + limits.START_TIME
        while not (await asyncio.wait([opening], timeout=_TICK))[0]:
            if self._has_crashed or self._chromium.is_gone:
                raise BrowserFailure(f"crashed on {self._subrequests.url}")
            if not self._routes.has_document:
                if time.monotonic() > must_open_by:
                    raise BrowserFailure(f"hung before it opened {self._subrequests.url}")
            elif not self._subrequests.is_busy:
                self._script_time += _TICK
            elif should_give_way():
                return None
            if self._script_time >= allowed:
                is_alive = self._last_look is not None and self._last_look > allowed / 2
                if not (is_alive or self._seen.is_whole):
                    raise BrowserFailure(f"hung for {allowed:g} s on {self._subrequests.url}")
                return self._seen
            if time.monotonic() > deadline or self._routes.asked > limits.PAGE_ASKS:
                self._subrequests.missing = self._subrequests.missing or "an end to its requests"
                return self._seen
        error = opening.exception()
        if error is None or isinstance(error, _Settled):
            return self._seen
        if self._has_crashed or self._chromium.is_gone:
            raise BrowserFailure(f"crashed on {self._subrequests.url}")
        raise BrowserFailure(f"failed on {self._subrequests.url}: {first_line(error)}")

    async def _watch(self, page: playwright.Page) -> None:
        # Playwright's own `evaluate` fails on a page that replaces built-ins, as old libraries do.
        subrequests, session = self._subrequests, await page.context.new_cdp_session(page)
        quiet, answered, answered_before_text = 0.0, subrequests.answered, subrequests.answered
        while True:
            text, started = self._seen.text, time.process_time()
            if not await self._look(session):
                raise _Settled
            if self._seen.text != text:
                quiet, answered_before_text = 0, subrequests.answered
            if subrequests.is_busy or subrequests.answered != answered:
                quiet, answered = 0, subrequests.answered
            is_whole = self._seen.is_whole
            if quiet >= (_QUIET if is_whole else _PATIENT):
                raise _Settled
            if is_whole and answered - answered_before_text >= _SPARE_ANSWERS:
                raise _Settled
            # A large page that keeps changing must not take the event loop from the other sites.
            nap = min(max(_TICK, 4 * (time.process_time() - started)), _PATIENT / 2)
            await asyncio.sleep(nap)
            # Only naps count, so a busy machine gives a page longer rather than less.
            quiet += nap

    async def _look(self, session: playwright.CDPSession) -> bool:
        """False once the tab shows something else, such as about:blank."""
        cap = self._feature.caps[Purpose.PAGE]
        call = {"expression": f"({_LOOK})({json.dumps(self._shape)}, {cap})", "returnByValue": True}
        while True:
            # Between two documents there is nothing to ask. If that lasts, the supervisor ends it.
            with suppress(playwright.Error, KeyError):
                address, self._shape, html = (await session.send("Runtime.evaluate", call))["result"]["value"]
                break
            await asyncio.sleep(_TICK)
        self._last_look = self._script_time
        url = web_url(address)
        if url is None or origin_of(url) != origin_of(self._subrequests.url):
            return False
        if html is not None:
            # The address stays the one that was fetched, whatever a script writes in the address bar.
            self._seen = Rendered(Page(html, self._subrequests.url, is_cut=len(html) >= cap))
            # The spider reads the page again, and reports one that the extractor fails on.
            with suppress(Exception):
                article = extract_article(self._seen.page)
                self._seen = Rendered(self._seen.page, article.text or "", article.paywalled)
        moved = url if url != self._subrequests.url else None
        self._seen = self._seen._replace(destination=self._routes.destination or moved)
        return True
