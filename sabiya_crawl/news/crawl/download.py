"""Read a queued link into an article, once. Try again after a bad moment, and record what is given up."""

import time

from sqlalchemy import Connection

from sabiya_crawl.engine.visit import REDIRECTS, Visit
from sabiya_crawl.news.crawl.extract import Extractor
from sabiya_crawl.news.crawl.notices import ListPage
from sabiya_crawl.news.crawl.retries import Failure, asked_urls
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.crawl.stats import located
from sabiya_crawl.news.links import may_be_article, own_path, url_key
from sabiya_crawl.news.list_addresses import is_gate_address
from sabiya_crawl.news.sources.model import as_problem
from sabiya_crawl.news.store import feeds, keeping, missed, queue, seen, sources
from sabiya_crawl.news.store.archive.articles import load
from sabiya_crawl.news.store.keeping import Found
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.policy.outcomes import CrawlError, Postponed, Reason
from sabiya_crawl.policy.sofaar import LONGEST_OUTAGE, MINUTE, RETRY_DELAY
from sabiya_crawl.reading.urls import is_file, site_of
from sabiya_crawl.reading.walls import is_login_address


class Download:
    """For one attempt at one link."""

    def __init__(self, run: Run, link: Queued) -> None:
        self._run, self._db, self._link, self.visit = run, run.db, link, Visit()
        self._feature = run.job.context.feature

    async def read(self) -> bool | CrawlError:
        """True when its article was exported; the caller then takes it off the queue.

        Returns a failure that may be the whole site's, and raises `Postponed` when the site must wait.
        """
        link, visit = self._link, self.visit
        try:
            return await self._deliver()
        except Postponed:
            hops = link.hops + len(visit.redirects)
            if hops > self._feature.max_hops:
                await self._failed(CrawlError(Reason.SERVER_ERROR, f"{link.url} redirects without end"))
            elif visit.redirects:
                # It goes on from the hop that had to wait, or a long Crawl-delay would stop it at the first.
                await self._db.run(queue.move, link, visit.url, hops=hops, listed_url=link.first_url)
            else:
                await self.put_back()
            if site_of(visit.url) == link.site:
                raise
        except ListPage as error:
            await self._db.run(keeping.note_list, link, visit.reached_site, error.title, error, time.time())
        except CrawlError as error:
            if error.reason is Reason.INTERNAL_ERROR:
                raise
            failure = await self._failed(located(error, visit.url))
            return failure.error if failure.may_be_the_sites else False
        return False

    async def put_back(self, not_before: float = 0) -> None:
        """For a link that was taken, and not asked for."""
        await self._db.run(queue.change, self._link, attempts=self._link.attempts, not_before=not_before)

    async def _deliver(self) -> bool:
        link, visit = self._link, self.visit
        if link.article_id is not None:
            # It may have been purged since it was stored.
            if (article := await self._db.read(load, link.article_id)) is None:
                return True
        elif await self._may_ask() and (found := await self._fetch()):
            # Many articles may lead to one wall's address.
            aliases = [url_key(url) for url in asked_urls(visit) if not found.problem or own_path(url)]
            if not await self._db.run(keeping.keep, link, aliases, found, time.time()):
                return False
            article = found.article
            if found.shortfall:
                self._run.stats.missed(located(found.shortfall, visit.url))
        else:
            return False
        await self._run.job.emit(article)
        self._run.stats.delivered(article, link.url_key)
        return True

    async def _may_ask(self) -> bool:
        link = self._link
        if link.attempts > self._feature.retries:
            error = CrawlError(Reason.CANCELLED, f"{link.url} had used its attempts when a run ended")
        elif not (link.published_at or link.listed_url) and link.source.learned.is_list(link.url):
            raise ListPage(link.url)
        elif not link.completes or await self._run.browser.is_running():
            return True
        elif (link.failing_since or time.time()) > time.time() - LONGEST_OUTAGE:
            await self.put_back(self._later(RETRY_DELAY))
            return False
        else:
            error = CrawlError(Reason.NEEDS_JAVASCRIPT, self._run.browser.problem or "")
        await self._db.run(missed.give_up, link, error, time.time())
        self._run.stats.missed(CrawlError(Reason.LIMIT_REACHED, error.detail))
        return False

    async def _fetch(self) -> Found | None:
        """None once the link has been closed: we have its article, or may not have it."""
        link, visit, is_twin = self._link, self.visit, False
        twin: int | None = None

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
        extractor = Extractor(self._run, link, visit)
        try:
            response = await self._run.job.fetch(link.url, visit)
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
            aliases = list(map(url_key, asked_urls(visit)))
            if is_twin:
                await self._db.run(queue.close, link, aliases, twin)
            else:
                await self._db.run(keeping.exclude, link, aliases, time.time())
        return found

    async def _failed(self, error: CrawlError) -> Failure:
        failure = Failure(self._link, self.visit, error)
        delay = failure.delay(self._feature.retries + 1, time.time())
        # A try that did not reach the site costs it nothing, so the next run makes another.
        not_before = delay and (self._later(MINUTE) if delay == MINUTE else time.time() + delay)
        await self._db.run(_note_failure, failure, not_before, time.time())
        if failure.is_loss:
            self._run.stats.missed(error, self._link.url_key)
        return failure

    def _later(self, seconds: float) -> float:
        """The next run, or so many seconds from now under `watch`."""
        return time.time() + (0 if self._run.is_round else seconds)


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


def _is_gate(url: str) -> bool:
    return is_login_address(url) or is_gate_address(url)
