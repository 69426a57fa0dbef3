"""Find the sites that have work, lease them, and work on them side by side.

A lease is a file lock, so it ends with its process and another can take the site over at once.
"""

import asyncio
import resource
import time
from contextlib import suppress
from typing import BinaryIO

from sqlalchemy import Connection

from sabiya_crawl.engine.state.files import try_lock
from sabiya_crawl.engine.state.pacer import Pacer
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.crawl.site_worker import SiteWorker
from sabiya_crawl.news.store import feeds, queue, sharing, site_limits
from sabiya_crawl.news.store.archive.purge import erase_expired
from sabiya_crawl.news.store.site_limits import SiteLimits
from sabiya_crawl.policy.outcomes import CrawlError, Reason

# How often the store is asked for new work. A round, and the wait for a lease, go quicker.
TICK = 2.0
_QUICK_TICK = 0.25
_SITES_AT_ONCE = 500
_FILES_PER_SITE = 8
# While other sites wait to be worked on, a site keeps its place for this long.
_TIME_SLICE = 60
# After a stop, requests in flight have this long to end. The process has 10 s, with closing the browser.
_GRACE = 7


class Scheduler:
    """To the sources that the run was given, it adds those whose feeds they share."""

    def __init__(self, run: Run) -> None:
        self._run, self._db, self._pacer = run, run.db, run.job.context.pacer
        self._is_round, self._source_ids = run.is_round, run.source_ids
        self._max_sites = _sites_at_once()
        self._workers: dict[str, SiteWorker] = {}
        self._leased_elsewhere: dict[str, float] = {}
        self._last_link = 0
        self._is_crowded = False
        self._stopping = asyncio.Event()
        self._wake = asyncio.Event()
        self.working: dict[str, asyncio.Task[None]] = {}
        self.limits: dict[str, SiteLimits] = {}
        self.last_look = time.monotonic() - TICK

    def stop(self) -> None:
        self._pacer.halted = CrawlError(Reason.CANCELLED)
        self._stopping.set()

    async def run(self) -> None:
        finding = asyncio.create_task(self._find_work())
        stopping = asyncio.create_task(self._stopping.wait())
        try:
            # The store may be down, and a stop does not wait for it.
            await asyncio.wait([finding, stopping], return_when=asyncio.FIRST_COMPLETED)
            if finding.done():
                finding.result()
            finding.cancel()
            if self.working:
                await asyncio.wait(self.working.values(), timeout=_GRACE)
        finally:
            tasks = [finding, stopping, *self.working.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._run.browser.close()

    async def _find_work(self) -> None:
        await self._db.run(tidy_store, time.time())
        while True:
            for site in [site for site, task in self.working.items() if task.done()]:
                self.working.pop(site).result()
            is_last = self._is_round and not self.working
            if is_last or time.monotonic() >= self.last_look + (_QUICK_TICK if self._is_round else TICK):
                await self._look()
            self._start_sites()
            if is_last and not (self.working or self._leased_elsewhere):
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUICK_TICK if self._leased_elsewhere or self._is_round else TICK):
                    await self._wake.wait()
            self._wake.clear()

    async def _look(self) -> None:
        if self._source_ids is not None:
            ties = await self._db.read(sharing.ties)
            self._source_ids |= {polling for naming, polling in ties if naming in self._source_ids}
        due_by = self._run.due_by()
        polls, links, given = await self._db.read(
            lambda db: (feeds.due(db, due_by), queue.since(db, self._last_link), site_limits.stored(db))
        )
        if given != self.limits:
            # The ledgers are written from the store's thread, so not through the job's own pacer.
            context = self._run.job.context
            given = await self._db.run(site_limits.apply, Pacer(context.config.state_dir, context.bot))
            for site, worker in self._workers.items():
                if given.get(site) != self.limits.get(site):
                    worker.polls_after = worker.links_after = 0
            self.limits = given
        for worker in [one for one in self._workers.values() if one.is_paused and not self._is_round]:
            await self._notice_resume(worker)
        for site, source_id in polls:
            if found := self._worker(site, source_id):
                found.has_polls = True
        for site, source_id, last in links:
            self._last_link = max(self._last_link, last)
            if found := self._worker(site, source_id):
                found.has_links = True
        self.last_look = time.monotonic()

    async def _notice_resume(self, worker: SiteWorker) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_QUICK_TICK):
                if not await self._pacer.with_ledger(
                    worker.site, lambda ledger: ledger.paused_until or ledger.backoff
                ):
                    worker.is_paused, worker.polls_after, worker.links_after = False, 0, 0

    def _worker(self, site: str, source_id: int) -> SiteWorker | None:
        if self._source_ids is not None and source_id not in self._source_ids:
            return None
        if site not in self._workers:
            self._workers[site] = SiteWorker(self._run, site, None if self._source_ids is None else set())
        if (source_ids := self._workers[site].source_ids) is not None:
            source_ids.add(source_id)
        return self._workers[site]

    def _start_sites(self) -> None:
        moment = time.monotonic()
        waited, self._leased_elsewhere, self._is_crowded = self._leased_elsewhere, {}, False
        for site, worker in list(self._workers.items()):
            if site in self.working or (site in self.limits and self.limits[site].blocked):
                continue
            if worker.is_empty(moment):
                del self._workers[site]
            elif not (worker.may_poll(moment) or worker.may_read(moment)):
                continue
            elif len(self.working) >= self._max_sites:
                self._is_crowded = True
                return
            elif lease := try_lock(self._pacer.path(site, "lease")):
                self._workers[site] = self._workers.pop(site)  # To the back of the line.
                self.working[site] = asyncio.create_task(self._work(worker, lease))
            elif self._is_round and moment > waited.get(site, moment) + self._pacer.bot.pace.patience:
                detail = f"{site} is being read by another run"
                self._run.stats.held_up(CrawlError(Reason.LIMIT_REACHED, detail))
                worker.polls_after = worker.links_after = float("inf")
            else:
                self._leased_elsewhere[site] = waited.get(site, moment)

    async def _work(self, worker: SiteWorker, lease: BinaryIO) -> None:
        slice_end = time.monotonic() + _TIME_SLICE

        def may_go_on() -> bool:
            return not (self._stopping.is_set() or (self._is_crowded and time.monotonic() > slice_end))

        try:
            with lease:
                await worker.work(may_go_on)
        except BaseException:
            self._wake.set()
            raise
        if self._is_round or self._is_crowded:
            self._wake.set()


def tidy_store(db: Connection, now: float) -> None:
    """At the start of a run, and every hour of a long one."""
    feeds.undo_clock_step(db, now)
    erase_expired(db, now)


def _sites_at_once() -> int:
    """As many sites as the process may keep files open for, after raising that limit where it can."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _SITES_AT_ONCE * _FILES_PER_SITE
    if 0 <= soft < wanted:
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return max(1, soft // _FILES_PER_SITE)
    return _SITES_AT_ONCE
