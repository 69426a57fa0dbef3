"""How a spider fetches and delivers."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from pydantic import BaseModel
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from sabiya_crawl.engine.context import Component
from sabiya_crawl.engine.outcome import Outcome
from sabiya_crawl.engine.robots import Known, RobotsLoader
from sabiya_crawl.engine.visit import BROKEN, SILENT_ORIGIN, Headers, Visit, page_of, status_error, visit_of
from sabiya_crawl.policy.model import POLLS, Purpose
from sabiya_crawl.policy.outcomes import NO_ANSWER, CrawlError, Reason
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.urls import host_of, origin_of, web_url


class Job(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._handing_over = asyncio.Lock()

    @property
    def outcome(self) -> Outcome:
        return self.context.outcome

    async def emit(self, item: BaseModel) -> None:
        """Return once the item is exported. Nothing more is read for a result that cannot be delivered."""
        self.outcome.items += 1  # Its export may end the job, which then counts its items.
        await self.crawler.engine.scraper.start_itemproc_async(item, response=None)
        if self.outcome.failure:
            self.outcome.items -= 1
            raise self.outcome.failure

    async def fetch(self, url: str, visit: Visit | None = None, headers: Headers | None = None) -> Response:
        """The answer, whatever its status. Raises `CrawlError` for a refusal, a wall or no answer."""
        response = await self.download((visit or Visit()).request(url, headers))
        # One page to each pass of the loop: a hundred parsed in a row would make every other site wait.
        async with self._handing_over:
            await asyncio.sleep(0)
        return response

    async def fetch_given(
        self,
        urls: list[str],
        purpose: Purpose = Purpose.PAGE,
        headers: Headers | None = None,
        visits: list[Visit] | None = None,
        may_follow: Callable[[str], Awaitable[bool]] | None = None,
    ) -> Response:
        """The answer of the first of `urls` that gives one. Each try's visit is added to `visits`."""
        errors: dict[str, CrawlError] = {}
        for url in urls:
            if any(
                e.reason is Reason.DOMAIN_NOT_FOUND and host_of(u) == host_of(url) for u, e in errors.items()
            ):
                continue
            visit = Visit(purpose, given=True, may_follow=may_follow)
            if visits is not None:
                visits.append(visit)
            try:
                response = await self.fetch(url, visit, headers)
            except CrawlError as error:
                asked_once = visit.requests_sent and purpose in (Purpose.LINK_CHECK, *POLLS)
                if error.reason not in NO_ANSWER or visit.answered or asked_once:
                    raise
                errors[url] = error
                continue
            is_silent = response.status in SILENT_ORIGIN and purpose not in (Purpose.LINK_CHECK, *POLLS)
            if not (is_silent and (unanswered := status_error(response))):
                return response
            errors[url] = unanswered
        raise min(errors.values(), key=lambda error: error.reason is Reason.DOMAIN_NOT_FOUND)

    async def side_by_side(self, work: Iterable[Coroutine[Any, Any, None]]) -> None:
        """Run all of it at once. The first error stops the rest, and is raised as it is."""
        try:
            async with asyncio.TaskGroup() as tasks:
                for coroutine in work:
                    tasks.create_task(coroutine)
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def robots(self, url: str) -> Known:
        """The robots.txt of this address's origin. `copy.failure` says when there is none to go by."""
        return await RobotsLoader.of(self.crawler).load(origin_of(url))

    async def named_sitemaps(self, url: str) -> list[str]:
        """The sitemaps that robots.txt names, whose hosts the job may then ask for sitemaps (S1)."""
        named = [
            found
            for line in (await self.robots(url)).rules.sitemaps
            if line and (found := web_url(line, url))
        ]
        self.context.scope.sitemap_hosts.update(map(host_of, named))
        return list(dict.fromkeys(named))

    def page(self, response: Response) -> Page:
        """The HTML page that the response holds. One that is not whole makes the job partial."""
        if error := status_error(response):
            raise error
        if BROKEN in response.flags and not response.body:
            raise CrawlError(Reason.UNREACHABLE, f"the body of {response.url} could not be read")
        if not isinstance(response, HtmlResponse):
            raise CrawlError(Reason.NOT_HTML, response.url)
        assert response.request is not None
        page = page_of(response, visit_of(response.request))
        if page.is_cut:
            self.outcome.fall_short(CrawlError(Reason.TRUNCATED, response.url))
        return page
