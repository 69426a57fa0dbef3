"""Read a queued link into an article, once. Try again after a bad moment, and record what is given up."""

import time
from dataclasses import replace

from sqlalchemy import Connection

from sabiya_crawl.engine.job import Job
from sabiya_crawl.engine.visit import REDIRECTS, Visit
from sabiya_crawl.news.crawl.extract import Extractor
from sabiya_crawl.news.crawl.notices import ListPage
from sabiya_crawl.news.crawl.rendering import Renderer
from sabiya_crawl.news.crawl.retries import Failure, asked_urls
from sabiya_crawl.news.crawl.stats import RunStats, located
from sabiya_crawl.news.links import may_be_article, own_path, url_key
from sabiya_crawl.news.list_addresses import is_gate_address
from sabiya_crawl.news.sources.model import as_problem
from sabiya_crawl.news.store import feeds, keeping, missed, queue, seen, sources
from sabiya_crawl.news.store.archive.articles import load
from sabiya_crawl.news.store.database import Database
from sabiya_crawl.news.store.keeping import Found
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.policy.outcomes import CrawlError, Postponed, Reason
from sabiya_crawl.policy.sofaar import LONGEST_OUTAGE, MINUTE, RETRY_DELAY
from sabiya_crawl.reading.urls import is_file, site_of
from sabiya_crawl.reading.walls import is_login_address


class ArticleDownloader:
    """In a round, `round_start` is when it began: what is put off from then on is left for the next run."""

    def __init__(self, job: Job, db: Database, stats: RunStats, round_start: float | None) -> None:
        self._job, self._db, self._stats, self._round_start = job, db, stats, round_start
        self._attempts = job.context.feature.retries + 1
        self.renderer = Renderer(job)

    async def take(
        self, site: str, source_ids: set[int] | None, delivered: Queued | None, is_slow: bool
    ) -> Queued | float | None:
        """As `queue.take`, in one transaction with the end of the link before."""
        due_by = self._round_start or time.time()
        return await self._db.run(
            _take, site, source_ids, due_by, delivered, self._attempts > 1 and not is_slow
        )

    async def read(self, link: Queued, visit: Visit) -> bool | CrawlError:
        """True when its article was exported; the caller then takes it off the queue.

        Returns a failure that may be the whole site's, and raises `Postponed` when the site must wait.
        """
        try:
            return await self._deliver(link, visit)
        except Postponed:
            hops = link.hops + len(visit.redirects)
            if hops > self._job.context.feature.max_hops:
                await self._failed(
                    link, visit, CrawlError(Reason.SERVER_ERROR, f"{link.url} redirects without end")
                )
            elif visit.redirects:
                # It goes on from the hop that had to wait, or a long Crawl-delay would stop it at the first.
                await self._db.run(queue.move, link, visit.url, hops=hops, listed_url=link.first_url)
            else:
                await self.put_back(link)
            if site_of(visit.url) == link.site:
                raise
        except ListPage as error:
            await self._db.run(keeping.note_list, link, visit.reached_site, error.title, error, time.time())
        except CrawlError as error:
            if error.reason is Reason.INTERNAL_ERROR:
                raise
            failure = await self._failed(link, visit, located(error, visit.url))
            return failure.error if failure.may_be_the_sites else False
        return False

    async def put_back(self, link: Queued, not_before: float = 0) -> None:
        """For a link that was taken, and not asked for."""
        await self._db.run(queue.change, link, attempts=link.attempts, not_before=not_before)

    async def _deliver(self, link: Queued, visit: Visit) -> bool:
        if link.article_id is not None:
            # It may have been purged since it was stored.
            if (article := await self._db.read(load, link.article_id)) is None:
                return True
        elif await self._may_ask(link) and (found := await self._fetch(link, visit)):
            # Many articles may lead to one wall's address.
            aliases = [url_key(url) for url in asked_urls(visit) if not found.problem or own_path(url)]
            if not await self._db.run(keeping.keep, link, aliases, found, time.time()):
                return False
            article = found.article
            if found.shortfall:
                self._stats.missed(located(found.shortfall, visit.url))
        else:
            return False
        await self._job.emit(article)
        self._stats.delivered(article, link.url_key)
        return True

    async def _may_ask(self, link: Queued) -> bool:
        if link.attempts >= self._attempts:
            error = CrawlError(Reason.CANCELLED, f"{link.url} had used its attempts when a run ended")
        elif not (link.published_at or link.listed_url) and link.source.learned.is_list(link.url):
            raise ListPage(link.url)
        elif not link.completes or await self.renderer.is_running():
            return True
        elif (link.failing_since or time.time()) > time.time() - LONGEST_OUTAGE:
            await self.put_back(link, self._later(RETRY_DELAY))
            return False
        else:
            error = CrawlError(Reason.NEEDS_JAVASCRIPT, self.renderer.problem or "")
        await self._db.run(missed.give_up, link, error, time.time())
        self._stats.missed(CrawlError(Reason.LIMIT_REACHED, error.detail))
        return False

    async def _fetch(self, link: Queued, visit: Visit) -> Found | None:
        """None once the link has been closed: we have its article, or may not have it."""
        twin: int | None = None
        is_twin = False

        async def is_new_article(url: str) -> bool:
            nonlocal twin
            if _is_gate(url) and not _is_gate(link.url):
                raise CrawlError(
                    Reason.LOGIN_REQUIRED, f"{link.url} redirects to a login or subscription page"
                )
            if is_file(url):
                raise CrawlError(Reason.NOT_HTML, url)
            if not may_be_article(url):
                raise CrawlError(Reason.NOT_FOUND, f"{link.url} redirects to a homepage or a list, {url}")
            if link.completes or (key := url_key(url)) == link.url_key:
                return True
            if key not in (marks := await self._db.read(seen.among, [key])):
                return True
            if not (visit.moved_to == url or own_path(url) or "?" in url):
                raise CrawlError(Reason.NOT_FOUND, f"{link.url} redirects to {url}, as other links have")
            twin = marks[key]
            return False

        async def count_attempt() -> None:
            if not await self._db.run(queue.change, link, attempts=link.attempts + 1):
                raise Postponed(Reason.CANCELLED, "its source was removed", link.site, 0)

        visit.may_follow, visit.on_turn = is_new_article, None if link.is_counted else count_attempt
        extractor = Extractor(self._job, self.renderer, link, visit)
        try:
            response = await self._job.fetch(link.url, visit)
            is_twin = response.status in REDIRECTS and visit.url != response.url
            found = None if is_twin else await extractor.from_page(response)
        except CrawlError as error:
            # A list that gave nothing but the address leaves nothing to keep.
            if not (Failure(link, visit, error).is_wall and (link.title or link.summary)):
                raise
            found = extractor.from_feed(error)
        finally:
            visit.hop.page = None  # Hundreds of sites wait for the store at once, and trees are large.
        if found is None:
            await self._db.run(queue.close, link, list(map(url_key, asked_urls(visit))), twin)
            if not is_twin:
                await self._db.run(sources.note_excluded, link.source_id)
        return found

    async def _failed(self, link: Queued, visit: Visit, error: CrawlError) -> Failure:
        failure = Failure(link, visit, error)
        delay = failure.delay(self._attempts, time.time())
        # A try that did not reach the site costs it nothing, so the next run makes another.
        not_before = delay and (self._later(MINUTE) if delay == MINUTE else time.time() + delay)
        await self._db.run(_note_failure, failure, not_before, time.time())
        if failure.is_loss:
            self._stats.missed(error, link.url_key)
        return failure

    def _later(self, seconds: float) -> float:
        """The next run, or so many seconds from now under `watch`."""
        return time.time() + (0 if self._round_start else seconds)


def _note_failure(db: Connection, failure: Failure, not_before: float | None, now: float) -> None:
    link, problem = failure.link, as_problem(failure.error)
    if not_before is None:
        missed.give_up(db, link, failure.error, now, attempts=failure.attempts, is_loss=failure.is_loss)
        if failure.error.reason is Reason.ADDRESS_NOT_ALLOWED and not failure.visit.redirects:
            feeds.add_homepage(db, link.source_id)
        elif failure.error.reason is Reason.ROBOTS_BLOCKED:
            sources.note_excluded(db, link.source_id)
    else:
        values = {
            "attempts": failure.attempts,
            "problem": problem,
            "failing_since": link.failing_since or now,
        }
        if link.listed_url:  # Where it redirected to may be what has failed.
            queue.move(db, link, link.listed_url, hops=0, listed_url=None, not_before=not_before, **values)
        else:
            queue.change(db, link, not_before=not_before, **values)
    if failure.is_loss:
        sources.change(db, link.source_id, problem=problem)


def _take(
    db: Connection,
    site: str,
    source_ids: set[int] | None,
    due_by: float,
    delivered: Queued | None,
    counts_first: bool,
) -> Queued | float | None:
    if delivered:
        queue.delivered(db, delivered)
    link = queue.take(db, site, source_ids, due_by)
    # A first attempt that leaves soon is counted now, so that it need not wait for the store. Others are
    # counted as they leave, so that runs which are stopped while they wait cannot use them all up.
    if isinstance(link, Queued) and link.attempts == 0 and counts_first:
        queue.change(db, link, attempts=1)
        return replace(link, is_counted=True)
    return link


def _is_gate(url: str) -> bool:
    return is_login_address(url) or is_gate_address(url)
