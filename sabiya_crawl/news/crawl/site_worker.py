"""One site's work, for the process that holds its lease: polls that are due, then the newest links."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from sabiya_crawl.engine.state.pacer import now
from sabiya_crawl.news.crawl.download import Download
from sabiya_crawl.news.crawl.poll import Poller
from sabiya_crawl.news.crawl.record import record
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.sources.model import Feed, Source
from sabiya_crawl.news.sources.polling import Allowance, allowance
from sabiya_crawl.news.store import feeds, queue, sources
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.policy.outcomes import CrawlError, Postponed, Reason
from sabiya_crawl.policy.sofaar import FAILURES_IN_A_ROW, LAST_RETRY_DELAY, RETRY_DELAY

# The links that one transaction queues, of a list that has very many new ones.
_QUEUED_AT_ONCE = 500


@dataclass
class SiteWorker:
    """It keeps what this process knows of the site's waiting work. Its times are on the monotonic clock."""

    run: Run
    site: str
    # Where a run is for some sources only, those of them that have work here.
    source_ids: set[int] | None
    has_polls: bool = False
    has_links: bool = False
    polls_after: float = 0
    links_after: float = 0
    # When a link whose next attempt is put off may be taken.
    retry_at: float = math.inf
    # The links that have failed in a row, and how long the next such run pauses the site's links.
    failing: set[int] = field(default_factory=set)
    pause: float = RETRY_DELAY
    # It waits because the site asked it to, which the operator may lift.
    is_paused: bool = False

    def may_poll(self, moment: float) -> bool:
        return self.has_polls and self.polls_after <= moment

    def may_read(self, moment: float) -> bool:
        return (self.has_links or self.retry_at <= moment) and self.links_after <= moment

    def is_empty(self, moment: float) -> bool:
        waits = self.retry_at < math.inf or max(self.polls_after, self.links_after) > moment
        return not (self.has_polls or self.has_links or waits)

    async def work(self, may_go_on: Callable[[], bool]) -> None:
        """Poll and read until nothing can start now. A poll that is due goes before the next link."""
        # `room` is the articles that the budget has left. A link that was `delivered` leaves the queue in
        # the transaction that takes the next one, which saves a commit for each article.
        schedule, room, delivered = None, 0, None
        while may_go_on():
            moment = time.monotonic()
            if schedule is None or self.may_poll(moment):
                self.has_polls = False
                schedule = await self.run.db.read(feeds.schedule, self.site, self.source_ids)
                stretch, room, is_slow = await self._allowance(schedule.requests_a_day)
                self.has_polls = schedule.due <= self.run.due_by()
                if schedule.feed_id is not None and self.may_poll(moment):
                    await self._finish(delivered)
                    delivered = None
                    await self._poll(schedule.feed_id, stretch)
                    continue
            if not self.may_read(moment):
                break
            self.has_links, self.retry_at = False, math.inf
            link = await self.run.db.run(self._take, self.run.due_by(), delivered, is_slow)
            delivered = None
            if isinstance(link, Queued):
                self.has_links, download = True, Download(self.run, link)
                delivered = link if await self._read(link, download, room) else None
                room -= download.visit.requests_sent
            elif link is not None and not self.run.is_round:
                self.retry_at = time.monotonic() + min(link - time.time(), RETRY_DELAY)
        await self._finish(delivered)

    async def _allowance(self, wanted_polls: float) -> Allowance:
        pacer = self.run.job.context.pacer
        pace, name = pacer.bot.pace, pacer.bot.name
        try:
            return await pacer.with_ledger(
                self.site, lambda ledger: allowance(ledger, pace, name, wanted_polls, now())
            )
        except Postponed:
            return Allowance(1, 1)  # Its next request meets the same, and puts the site off.

    def _take(
        self, db: Connection, due_by: float, delivered: Queued | None, is_slow: bool
    ) -> Queued | float | None:
        """As `queue.take`, in one transaction with the end of the link before."""
        if delivered:
            queue.delivered(db, delivered)
        link = queue.take(db, self.site, self.source_ids, due_by)
        # A first attempt that leaves soon is counted now, so that it need not wait for the store. Others are
        # counted as they leave, so that runs which are stopped while they wait cannot use them all up.
        counts_first = self.run.job.context.feature.retries > 0 and not is_slow
        if isinstance(link, Queued) and link.attempts == 0 and counts_first:
            queue.change(db, link, attempts=1)
            return replace(link, is_counted=True)
        return link

    async def _finish(self, delivered: Queued | None) -> None:
        if delivered:
            await self.run.db.run(queue.delivered, delivered)

    async def _poll(self, feed_id: int, stretch: float) -> None:
        if (claimed := await self.run.db.run(_claim, feed_id, max(time.time(), self.run.due_by()))) is None:
            return
        source, feed = claimed
        result = await Poller(self.run, source, feed).poll()
        overflow = result.fresh.take_overflow() if result.fresh and not result.error else []
        for start in range(0, len(overflow), _QUEUED_AT_ONCE):
            await self.run.db.run(queue.add_unknown, source.id, overflow[start : start + _QUEUED_AT_ONCE])
        recorded = await self.run.db.run(record, feed, result, stretch, time.time())
        self.has_links |= any(link.site == self.site for link in recorded.links)
        if isinstance(result.error, Postponed):
            self.run.stats.held_up(result.error)
            if len(result.way) == 1:
                self.polls_after = self._pause(result.error.seconds)
                self.is_paused |= result.error.reason is Reason.RATE_LIMITED
        elif not recorded.was_a_guess:
            self.run.stats.polled(result.error)
        if recorded.unfollowed:
            detail = f"{feed.url} names {recorded.unfollowed} feeds more than a source may have"
            self.run.stats.missed(CrawlError(Reason.LIMIT_REACHED, detail))
        if result.is_cut:
            self.run.stats.missed(CrawlError(Reason.TRUNCATED, result.way[-1]))

    async def _read(self, link: Queued, download: Download, room: int) -> bool:
        """True when its article was exported. The site's links are paused after a wait or many failures."""
        try:
            if room <= 0 and link.article_id is None:
                await download.put_back()
                detail = f"{self.site}: the daily budget has no room for more articles beside its polls"
                raise Postponed(Reason.LIMIT_REACHED, detail, self.site, math.inf)
            result = await download.read()
        except Postponed as postponed:
            self.run.stats.held_up(postponed)
            self.links_after = self._pause(postponed.seconds)
            self.is_paused |= postponed.reason is Reason.RATE_LIMITED
            return False
        if isinstance(result, bool):
            self.failing.clear()
            self.pause = RETRY_DELAY if result else self.pause
            return result
        self.failing.add(link.id)
        if len(self.failing) >= FAILURES_IN_A_ROW:
            self.run.stats.held_up(result)
            # Where none was asked for, none has used an attempt, and our own network may be back any time.
            was_asked = download.visit.reached_site
            self.links_after = self._pause(self.pause if was_asked else RETRY_DELAY, LAST_RETRY_DELAY)
            self.pause *= 1 + was_asked
            self.failing.clear()
        return False

    def _pause(self, seconds: float, longest: float = RETRY_DELAY) -> float:
        """A round leaves the rest to the next run. `watch` looks again, in case the cause has gone."""
        return math.inf if self.run.is_round else time.monotonic() + min(seconds, longest)


def _claim(db: Connection, feed_id: int, moment: float) -> tuple[Source, Feed] | None:
    feed = feeds.claim(db, feed_id, moment)
    source = feed and sources.get(db, feed.source_id)
    return (source, feed) if source and feed else None
