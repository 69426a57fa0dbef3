"""Get an origin's robots.txt, from this job's memory, the shared cache or the site (B4, S5, F2)."""

import asyncio
import math
import re
import time
from typing import NamedTuple
from weakref import WeakValueDictionary

from scrapy.crawler import Crawler
from scrapy.http import Response

from sabiya_crawl.engine.context import Component
from sabiya_crawl.engine.rules.robots import Robots
from sabiya_crawl.engine.state.pacer import now
from sabiya_crawl.engine.state.recent import Recent
from sabiya_crawl.engine.state.robots_cache import Copy, RobotsCache
from sabiya_crawl.engine.visit import BROKEN, SILENT_ORIGIN, TRUNCATED, Visit, may_pass
from sabiya_crawl.policy.model import Purpose
from sabiya_crawl.policy.outcomes import ADD_ROBOTS_TXT, NO_ANSWER, CrawlError, Postponed, Reason
from sabiya_crawl.reading.urls import host_of, origin_of, site_of

# A copy is retired this early, which covers connecting and the last wait of a request that it allowed.
_SENDING_TIME = 60
# Rules that go unused for this long may leave memory. Their copy is still in the shared cache.
_IN_MEMORY = 120
_NAMED = (Reason.BOT_WALL, Reason.NEEDS_COOKIES)
# What S3 and its likes answer for a missing file, where strangers may not list the files.
_NO_SUCH_OBJECT = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?<Error[^>]*>\s*<Code>AccessDenied</Code>")
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b", re.IGNORECASE
)


class Known(NamedTuple):
    copy: Copy
    rules: Robots
    usable_until: float


class RobotsLoader(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._cache = RobotsCache(self.context.config.state_dir, self.context.bot)
        self._known: Recent[Known] = Recent(_IN_MEMORY)
        # Failures that no cache holds, and that stand until the job ends.
        self._failed: dict[str, Known] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(self, origin: str) -> Known:
        if known := self._at_hand(origin):
            return known
        async with self._loading.setdefault(origin, asyncio.Lock()):
            if known := self._at_hand(origin):
                return known
            cached = self._cached(origin)
            self.count("robotstxt/cache_hit_count" if cached else "robotstxt/request_count")
            known = await self._adopt(origin, cached or await self._fetch(origin))
            if known.usable_until == math.inf:
                self._failed[origin] = known
            self._known.put(origin, known)
            return known

    def _at_hand(self, origin: str) -> Known | None:
        known = self._known.get(origin) or self._failed.get(origin)
        return known if known and time.time() < known.usable_until else None

    def _cached(self, origin: str) -> Copy | None:
        copy = self._cache.get(self._key(origin))
        return copy if copy and copy.fetched_at <= time.time() < self._expiry(copy) else None

    def _expiry(self, copy: Copy) -> float:
        bot = self.context.bot
        return copy.fetched_at + (
            bot.robots_failure_lifetime if copy.failure else bot.robots_lifetime - _SENDING_TIME
        )

    async def _adopt(self, origin: str, copy: Copy) -> Known:
        bot = self.context.bot
        rules = Robots(copy.body, bot.names, bot.obeys_content_signal)
        if copy.failure:
            return Known(copy, rules, self._expiry(copy) if bot.robots_failure_lifetime else math.inf)
        # The delay outlives its copy, so that it also paces the next request for robots.txt.
        until = self._expiry(copy) + bot.robots_lifetime + min(rules.crawl_delay, bot.pace.max_crawl_delay)
        await self.context.pacer.with_ledger(
            site_of(origin),
            lambda ledger: ledger.learn_delay(bot.name, origin, rules.crawl_delay, until, now()),
        )
        return Known(copy, rules, self._expiry(copy))

    async def _fetch(self, origin: str) -> Copy:
        at_hand: Copy | None = None

        async def is_unknown(target: str) -> bool:
            nonlocal at_hand
            at_hand = self._cached(origin_of(target)) if _is_robots_txt(target) else None
            return at_hand is None

        visit, url = Visit(Purpose.ROBOTS, may_follow=is_unknown), f"{origin}/robots.txt"
        try:
            response = await self.download(visit.request(url))
            self.count("robotstxt/response_count")
            self.count(f"robotstxt/response_status_count/{response.status}")
            copy = at_hand or self._read(response, time.time() - visit.seconds)
        except Postponed:
            raise
        except CrawlError as error:
            if error.reason is Reason.ADDRESS_NOT_ALLOWED and not visit.answered:
                raise
            is_silent = not visit.answered or (visit.hop.line and visit.hop.line.status in SILENT_ORIGIN)
            named = error.reason in _NAMED or (error.reason in NO_ANSWER and is_silent)
            reason = error.reason if named else Reason.ROBOTS_UNAVAILABLE
            self.count(f"robotstxt/exception_count/{reason}")
            copy = Copy(
                time.time(), note=f"{url}: {error.detail}", failure=reason, retryable=error.is_retryable
            )
        if not copy.failure:
            # Each origin whose /robots.txt the redirects passed through has the same answer.
            passed = filter(_is_robots_txt, (*visit.redirects, response.url))
            for served in set(map(origin_of, passed)):
                self._cache.put(self._key(served), copy)
        elif self.context.bot.robots_failure_lifetime:
            self._cache.put(self._key(origin), copy)
        return copy

    def _read(self, response: Response, asked_at: float) -> Copy:
        if response.status == 403 and _NO_SUCH_OBJECT.match(response.body):
            if self.context.bot.trusts_object_stores:
                return Copy(asked_at, note="no robots.txt (an object store's HTTP 403)")
            self.context.outcome.further_advice[Reason.ROBOTS_UNAVAILABLE] = ADD_ROBOTS_TXT
        if response.status in (404, 410):
            return Copy(asked_at, note=f"no robots.txt (HTTP {response.status})")
        if not 200 <= response.status < 300:
            reason = Reason.UNREACHABLE if response.status in SILENT_ORIGIN else Reason.ROBOTS_UNAVAILABLE
            raise CrawlError(reason, f"HTTP {response.status}", may_pass(response.status))
        if BROKEN in response.flags:
            raise CrawlError(Reason.ROBOTS_UNAVAILABLE, "the body was cut short")
        body = response.body
        if _HTML.match(body):
            return Copy(asked_at, note="robots.txt is an HTML page, with no rules")
        if TRUNCATED in response.flags:
            body = body[: max(body.rfind(b"\n"), body.rfind(b"\r"), 0)]  # Half an Allow would allow more.
        return Copy(asked_at, body)

    def _key(self, origin: str) -> str:
        # A staging server's rules must not stand in for the real site's.
        return " ".join([origin, *self.context.config.mapped(host_of(origin))])


def _is_robots_txt(url: str) -> bool:
    return url == f"{origin_of(url)}/robots.txt"
