"""What `watch` tells a monitor: Prometheus metrics at /metrics, and red or green at /health."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from sabiya_crawl.items import FullArticle
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.crawl.scheduler import Scheduler
from sabiya_crawl.news.crawl.stats import RunStats
from sabiya_crawl.news.store import totals
from sabiya_crawl.news.store.database import StoreError
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput
from sabiya_crawl.policy.sofaar import DAY, HOUR, MINUTE
from sabiya_crawl.reading.moments import exact_timestamp

_STORE_TIMEOUT = 5
# Silence is an alarm once this many articles should have come, which allows for a quiet night.
_EXPECTED_ARTICLES = 50
_SHORTEST_SILENCE, _LONGEST_SILENCE = 30 * MINUTE, 2 * DAY
# The share of the feeds that worked which must be failing for an alarm.
_LARGE_SHARE = 0.25
# So many sites falling silent while none answers is our own outage, however many quiet feeds are not yet due.
_SILENT_SITES = 5
_DELAYS = [minutes * MINUTE for minutes in (2, 5, 10, 15, 30, 60, 180, 720)]
_OUTAGES = {
    "ours": "no site has answered since, so check this server's network and DNS",
    "theirs": "our network works, so the fault is the sites'; see `sources health`",
    "unknown": "they give no answer, and no other site has been asked since",
}


class Metrics(RunStats):
    def __init__(self) -> None:
        super().__init__()
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._articles = Counter("sofaar_articles", "Articles delivered", registry=registry)
        self._polls = Counter("sofaar_polls", "Polls, by how they ended", ["result"], registry=registry)
        self._missed = Counter(
            "sofaar_misses", "Articles and lists not read whole", ["reason"], registry=registry
        )
        self._delay = Histogram(
            "sofaar_article_delay_seconds", "From publication to delivery", buckets=_DELAYS, registry=registry
        )

    def polled(self, error: CrawlError | None) -> None:
        super().polled(error)
        self._polls.labels(error.reason if error else "ok").inc()

    def delivered(self, article: FullArticle, key: str) -> None:
        self._articles.inc()
        if published := exact_timestamp(article.published_at):
            self._delay.observe(max(0, time.time() - published))

    def missed(self, error: CrawlError, key: str = "") -> None:
        self._missed.labels(error.reason).inc()


class HealthCheck:
    def __init__(self, run: Run, scheduler: Scheduler) -> None:
        self._db, self._started, self.browser = run.db, run.started, run.browser
        self.totals = totals.Totals()
        self.store_problem: str | None = None
        self.gauges = {
            "healthy": ("1 while /health is green", lambda: not self.problems()),
            "store_up": ("1 while the store answers", lambda: not self.store_problem),
            "browser_up": ("0 while the browser fails", lambda: not run.browser.problem),
            "requests_sent": ("Requests since the start", lambda: run.job.outcome.requests),
            "sites_in_progress": ("Sites that this process holds", lambda: len(scheduler.working)),
            "sources": ("Stored sources", lambda: self.totals.sources),
            "feeds_failing": ("Feeds whose last poll failed", lambda: self.totals.failing_feeds),
            "network_up": ("0 while no site answers", lambda: self.outage != "ours"),
            "missed_today": ("Articles given up in the last 24 hours", lambda: self.totals.missed_today),
            "queued_links": ("Links that wait", lambda: self.totals.queued),
            "last_article_timestamp_seconds": (
                "When any process last stored one",
                lambda: self.totals.last_article or 0,
            ),
        }

    @property
    def outage(self) -> str | None:
        """Why many feeds fail: "ours", "theirs", or "unknown" when too few sites have been asked."""
        broken, silent = self.totals.broken_feeds, self.totals.silent_sites
        if not broken or (
            silent < _SILENT_SITES and broken < _LARGE_SHARE * (broken + self.totals.working_feeds)
        ):
            return None
        if silent >= _SILENT_SITES or (silent > 1 and not self.totals.working_feeds):
            return "ours"
        return "unknown" if silent else "theirs"

    async def refresh(self) -> None:
        problem: str | None = f"the store {self._db.name} does not answer"
        with suppress(TimeoutError, StoreError):
            if not self._db.failure:
                self.totals = await asyncio.wait_for(self._db.read(totals.read, time.time()), _STORE_TIMEOUT)
                problem = None
        self.store_problem = self._db.failure.detail if self._db.failure else problem

    def problems(self) -> list[str]:
        if self.store_problem:
            return [self.store_problem]
        if not self.totals.sources:
            return ["no sources are stored"]
        if self.outage:
            broken = self.totals.broken_feeds
            cause = _OUTAGES[self.outage]
            return [
                f"{broken} of the {broken + self.totals.working_feeds} feeds that worked are failing: {cause}"
            ]
        silence = time.time() - max(self._started, self.totals.last_article or 0)
        usual = _EXPECTED_ARTICLES * DAY / max(1, self.totals.articles_a_day)
        if silence > min(max(usual, _SHORTEST_SILENCE), _LONGEST_SILENCE):
            return [f"no article has arrived for {silence / HOUR:.1f} hours"]
        if self.totals.failing_feeds and not self.totals.working_feeds:
            return ["every feed fails"]
        return []


async def serve(
    stack: AsyncExitStack, address: tuple[str, int], metrics: Metrics, check: HealthCheck
) -> None:
    """Answer at `address` until `stack` closes."""
    for name, (meaning, value) in check.gauges.items():
        Gauge(f"sofaar_{name}", meaning, registry=metrics.registry).set_function(value)
    expose = make_aiohttp_handler(metrics.registry)

    async def scrape(request: web.Request) -> web.StreamResponse:
        await check.refresh()
        return await expose(request)

    async def health(request: web.Request) -> web.Response:
        await check.refresh()
        problems = check.problems()
        body = {
            "status": "red" if problems else "green",
            "problems": problems,
            "outage": "ours" if check.store_problem else check.outage,
            "browser": check.browser.problem,
        }
        return web.json_response(body, status=503 if problems else 200)

    app = web.Application()
    app.add_routes([web.get("/metrics", scrape), web.get("/health", health)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    try:
        await web.TCPSite(runner, *address).start()
    except OSError as error:
        raise InvalidInput(f"SOFAAR_METRICS_ADDRESS: {error.strerror}") from None
