"""How much of a fetched article we may keep (F9, F13)."""

import time
from typing import NamedTuple

from scrapy.http import HtmlResponse, Response

from sabiya_crawl.engine.visit import BROKEN, Visit, optouts_of
from sabiya_crawl.items import FullArticle
from sabiya_crawl.news.article import extract_article, shorten
from sabiya_crawl.news.article.language import language_of
from sabiya_crawl.news.browser.program import BrowserFailure
from sabiya_crawl.news.crawl.notices import TEASER, check_for_article, check_for_notice, is_as_listed
from sabiya_crawl.news.crawl.retries import asked_urls, retry_delay
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.crawl.stats import contained
from sabiya_crawl.news.links import canonical_key, own_path
from sabiya_crawl.news.store.keeping import Found
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.policy.outcomes import CrawlError, Postponed, Reason
from sabiya_crawl.policy.sofaar import EXCERPT_LENGTH
from sabiya_crawl.reading.kinds import PageKind, has_scripts, kind_of
from sabiya_crawl.reading.optouts import OptOuts
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.urls import site_of
from sabiya_crawl.reading.walls import PAYMENT

# In characters. A page that waits for its script shows less than a consent notice does.
_BARE = 80
_PAYWALL = CrawlError(PAYMENT.reason, PAYMENT.name)


class _Reading(NamedTuple):
    page: Page
    article: FullArticle
    wishes: OptOuts

    @property
    def length(self) -> int:
        return len(self.article.text or "")


class Extractor:
    """For one visit to one link. Its methods give None for an article that asks not to be indexed."""

    def __init__(self, run: Run, link: Queued, visit: Visit) -> None:
        self._run, self._job, self._link, self._visit = run, run.job, link, visit

    async def from_page(self, response: Response) -> Found | None:
        if BROKEN in response.flags:
            raise CrawlError(Reason.UNREACHABLE, f"{response.url} was cut short")
        if response.status < 300 and not isinstance(response, HtmlResponse) and len(response.body) < TEASER:
            raise CrawlError(Reason.NOTHING_FOUND, f"{response.url} is empty")
        reading, problem, is_ours = self._read(self._job.page(response), response), None, False
        page, article = reading.page, reading.article
        may_lack_scripts = reading.length < TEASER and not article.paywalled and has_scripts(page)
        if (
            may_lack_scripts
            and not reading.wishes.forbids_at(time.time())
            and self._run.browser_use.is_worth_trying(self._link.site)
        ):
            assert isinstance(response, HtmlResponse)
            reading, problem, is_ours = await self._rendered(reading, response)
        # Its scripts may yet bring the article, so the feed's entry stands in for it until then.
        is_shell = may_lack_scripts and not (reading.length or reading.article.paywalled)
        is_clip = reading.article.published_at or is_as_listed(reading.article, self._link)
        is_shell = is_shell and (problem is not None or not is_clip or kind_of(page) is PageKind.SHELL)
        if not is_shell:
            was_diverted = bool(self._visit.redirects) and self._visit.moved_to != self._visit.url
            check_for_article(reading.page, reading.article, self._link, was_diverted)
        if reading.article.paywalled:
            problem = _PAYWALL
        elif reading.length:
            problem = None
        else:
            reason = Reason.NEEDS_JAVASCRIPT if is_shell else Reason.NOTHING_FOUND
            problem = CrawlError(reason, problem.detail if problem else f"no text at {page.url}")
        found = self._allowed(reading, problem)
        if found and is_shell and self._link.attempts < self._job.context.feature.retries:
            # After a fault of ours, it waits only for the browser.
            delay = 0 if is_ours else retry_delay(self._link.attempts + 1)
            return found._replace(retry_at=time.time() + delay)
        return found

    def from_feed(self, wall: CrawlError) -> Found | None:
        """What the open feed gave of an article behind a wall."""
        # A redirect may have led to the article's own address, or on to the wall's.
        url = next(filter(own_path, reversed(asked_urls(self._visit))), self._link.first_url)
        is_paid = wall.reason is Reason.LOGIN_REQUIRED
        article = FullArticle(url=url, site=site_of(url), paywalled=is_paid)
        headers = [(name, value.encode(errors="replace")) for name, value in self._visit.hop.headers.items()]
        page = Page("", url)
        wishes = optouts_of(Response(url, headers=headers), page, self._job.context.bot.names)
        return self._allowed(_Reading(page, article, wishes), wall)

    async def _rendered(
        self, plain: _Reading, response: HtmlResponse
    ) -> tuple[_Reading, CrawlError | None, bool]:
        """The better reading, what went wrong, and whether that was on our side."""
        run, link = self._run, self._link
        try:
            rendered = self._read(await run.browser.render(response, link.source.timezone), response)
        except CrawlError as error:
            is_ours = isinstance(error, Postponed | BrowserFailure)
            is_final = error.reason in (Reason.INTERNAL_ERROR, Reason.CANCELLED)
            if is_final or not (is_ours or error.reason is Reason.NEEDS_JAVASCRIPT or plain.length):
                raise
            if not is_ours:
                run.browser_use.note(link.site, has_helped=False)
            return plain, error, is_ours
        has_helped = rendered.wishes.noindex or rendered.article.paywalled or rendered.length > plain.length
        run.browser_use.note(link.site, has_helped)
        return rendered if has_helped else plain, None, False

    def _read(self, page: Page, response: Response) -> _Reading:
        with contained(page.url):
            wishes = optouts_of(response, page, self._job.context.bot.names)
            article = extract_article(page, self._link.source.timezone, time.time())
            is_blank = not article.text and article == FullArticle(url=article.url, site=article.site)
            # This comes first, as a notice's `noindex` says nothing of the article.
            check_for_notice(page, article, self._link)
            if is_blank and len(page.text) > _BARE and kind_of(page) is not PageKind.SHELL:
                raise CrawlError(Reason.BOT_WALL, f"a consent notice or challenge stands in for {page.url}")
        return _Reading(page, article, wishes)

    def _allowed(self, reading: _Reading, problem: CrawlError | None) -> Found | None:
        (page, article, wishes), link = reading, self._link
        if wishes.forbids_at(time.time()):
            return None
        stated = article.published_at
        if article.paywalled:
            article = FullArticle(
                url=article.url, site=article.site, headline=article.headline, paywalled=True
            )
        # The longer of two ISO 8601 times is the one that has the hour or the offset.
        article.published_at = max(stated or "", link.published_at or "", key=len) or None
        article.url, article.headline = without_tracking(article.url), article.headline or link.title
        if not article.text and (link.title or link.summary):
            # Where a page has no text, its title is often only the site's name.
            article.headline, article.excerpt = link.title or article.headline, link.summary
            article.lang = language_of(f"{link.title or ''}\n{link.summary or ''}", page.lang)
            article.read_from = "feed"
        limit = EXCERPT_LENGTH if wishes.max_snippet is None else min(wishes.max_snippet, EXCERPT_LENGTH)
        article.excerpt = (shorten(article.excerpt, limit) or None) if article.excerpt and limit else None
        keys = [key for url in page.head_links("canonical") if (key := canonical_key(url, page.url))]
        return Found(article, keys[:1], problem, limit, stated, wishes.unavailable_after)
