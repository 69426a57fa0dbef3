"""A Rank job from start to end."""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from sabiya_crawl.engine.job import Job
from sabiya_crawl.policy.outcomes import Advice, CrawlError, Reason
from sabiya_crawl.rank.crawl.competitors import read_competitor, unmeasured
from sabiya_crawl.rank.crawl.opening import open_site
from sabiya_crawl.rank.crawl.pages import Crawl, OnPage
from sabiya_crawl.rank.crawl.probes import probe_addresses
from sabiya_crawl.rank.crawl.progress import progress_bar
from sabiya_crawl.rank.history.previous import Previous
from sabiya_crawl.rank.items import Competitor
from sabiya_crawl.rank.result import Result, conclude
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage
from sabiya_crawl.reading.urls import host_of
from sabiya_crawl.reports.text import Lang


class AuditJob:
    """Emits the pages, then the findings, then the audit. A job that is stopped audits what it has read."""

    def __init__(self, job: Job, previous: Previous | None, lang: Lang, report: Path | None) -> None:
        self._job, self._previous, self._lang, self._report = job, previous, lang, report
        # Items that are printed as they come would tear the bar, and scroll the findings away.
        feeds = job.crawler.settings.getdict("FEEDS")
        self._is_watched = sys.stdout.isatty() and feeds == {"stdout:": {"format": "text"}}
        self._site: Site | None = None
        self._rivals: list[tuple[str, asyncio.Task[Site | Competitor]]] = []
        self._has_read = asyncio.Event()
        self._delivery: asyncio.Task[None] | None = None

    async def run(self, urls: list[str], competitors: list[list[str]], max_pages: int) -> None:
        job = self._job
        homes: set[str] = set()
        self._rivals = [
            (each[0], asyncio.create_task(read_competitor(job, each, homes))) for each in competitors
        ]
        job.outcome.on_stop = self._stopped
        try:
            with progress_bar(job.crawler.settings.getbool("LOG_ENABLED")) as show:

                async def on_page(page: CheckedPage, done: int, expected: int) -> None:
                    show(done, expected)
                    if not self._is_watched:
                        await self._emit(page.facts)

                site = self._site = await open_site(job, urls, max_pages)
                await read_site(job, site, on_page)
                others = [await task for _, task in self._rivals]
        finally:
            for _, task in self._rivals:
                task.cancel()
            self._has_read.set()
        self._delivery = asyncio.create_task(self._deliver(site, others))
        await asyncio.shield(self._delivery)

    async def _stopped(self, stop: CrawlError) -> None:
        await self._has_read.wait()
        if self._delivery:
            await self._delivery
        elif site := self._site:
            site.shortfall = site.shortfall if site.home is None else stop
            others = [
                task.result() if task.done() and not task.cancelled() else unmeasured(url, stop.reason)
                for url, task in self._rivals
            ]
            await self._deliver(site, others)

    async def _deliver(self, site: Site, others: list[Site | Competitor]) -> None:
        outcome = self._job.outcome
        result = conclude(site, others, self._previous, self._lang, datetime.now(UTC))
        if result.previous_is_foreign:
            from sabiya_crawl.rank.report.words import WORDS

            outcome.remark = Advice(*WORDS["foreign"])
        if site.shortfall:
            outcome.fall_short(site.shortfall)
        if self._is_watched:
            from sabiya_crawl.rank.report.terminal import summary

            print(summary(result))
            outcome.items += len(result.findings) + 1
        else:
            for item in (*result.findings, result.audit):
                await self._emit(item)
        if self._report:
            _write(result, self._report)

    async def _emit(self, item: BaseModel) -> None:
        if self._job.crawler.engine.running:
            await self._job.emit(item)
        else:
            await self._job.outcome.export(item)
            self._job.outcome.items += 1


async def read_site(job: Job, site: Site, on_page: OnPage) -> None:
    await Crawl(job, site, on_page).run()
    # Last, because an address that answers 503 ends all requests to its site (S7).
    site.probes = await probe_addresses(job, site.url, {*site.pages, *site.redirects})
    site.was_probed = True
    site.lacks_intermediate = host_of(site.url) in job.context.incomplete_chains


def _write(result: Result, report: Path) -> None:
    from sabiya_crawl.rank.report.html import render
    from sabiya_crawl.reports.html import write

    try:
        write(report, render(result))
    except OSError as error:
        raise CrawlError(Reason.INTERNAL_ERROR, f"cannot write {report}: {error.strerror}") from None
