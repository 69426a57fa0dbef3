"""Ask for one feed, sitemap or page, and read what it lists (F5)."""

import asyncio
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from scrapy.http import HtmlResponse, Response
from w3lib.encoding import http_content_type_encoding

from sabiya_crawl.engine.visit import TRUNCATED, Visit, check_whole, page_of
from sabiya_crawl.items import Entry
from sabiya_crawl.news.crawl.discover import from_directory, from_index, from_page
from sabiya_crawl.news.crawl.notices import NOTICES
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.crawl.stats import contained, located
from sabiya_crawl.news.discovery import article_links
from sabiya_crawl.news.sources.fresh_links import FreshLinks
from sabiya_crawl.news.sources.model import Feed, Kind, Source, State, Tier, looks_like_a_feed
from sabiya_crawl.news.store import listings
from sabiya_crawl.policy.model import Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Postponed, Reason
from sabiya_crawl.policy.sofaar import REDISCOVERY, VALIDATOR_LIFETIME
from sabiya_crawl.reading.feeds import FeedFile, NotAFeed
from sabiya_crawl.reading.kinds import kind_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.urls import site_of

_FEED_FILE = re.compile(r"\.(?:xml|rss|atom|rdf|json|txt|gz)(?:\?|$)", re.IGNORECASE)


@dataclass
class Poll:
    """What one poll came to. Without an `error` or a body, nothing has changed."""

    started: float
    kind: Kind
    error: CrawlError | None = None
    has_body: bool = False
    # The links of a feed, sitemap or section.
    fresh: FreshLinks | None = None
    # A page's stories.
    entries: list[Entry] = field(default_factory=list)
    # The feeds that a page or an index leads to.
    named: list[Feed] | None = None
    # The address that was asked, those that it redirected to, and the last that it has moved to for good.
    way: list[str] = field(default_factory=list)
    moved_to: str | None = None
    was_asked: bool = False
    is_cut: bool = False
    robots_expiry: float | None = None
    etag: str | None = None
    last_modified: str | None = None


class Poller:
    """For one poll of one feed."""

    def __init__(self, run: Run, source: Source, feed: Feed) -> None:
        self._job, self._db, self._source, self._feed = run.job, run.db, source, feed
        self._result = Poll(time.time(), feed.kind)

    async def poll(self) -> Poll:
        feed, result = self._feed, self._result
        visits: list[Visit] = []
        try:
            response = await self._job.fetch_given(
                feed.next_urls or [feed.address], _purpose(feed), _validators(feed, result.started), visits
            )
            if response.status != 304:
                await self._read(response, visits[-1])
        except CrawlError as error:
            if error.reason is Reason.INTERNAL_ERROR:
                raise
            result.error = located(error, visits[-1].url)
        visit = visits[-1]
        result.way, result.moved_to = [*visit.redirects, visit.url], visit.moved_to
        result.was_asked = any(visit.requests_sent for visit in visits)
        result.robots_expiry = visit.hop.allowed_until
        max_hops = self._job.context.feature.max_hops
        if isinstance(result.error, Postponed) and len(result.way) + feed.hops > 2 * max_hops:
            result.error = CrawlError(Reason.SERVER_ERROR, f"{feed.url} redirects without end")
        return result

    async def _read(self, response: Response, visit: Visit) -> None:
        check_whole(response)
        feed, result = self._feed, self._result
        result.is_cut = TRUNCATED in response.flags
        charset = http_content_type_encoding((response.headers.get("Content-Type") or b"").decode("latin-1"))
        with contained(response.url):
            try:
                file = FeedFile(response.body, response.url, charset, result.is_cut)
            except NotAFeed:
                if not (isinstance(response, HtmlResponse) and _may_be_a_page(feed)):
                    raise
                await self._read_page(page_of(response, visit), visit)
            else:
                result.is_cut = file.is_cut
                await self._read_file(file, visit)
        result.has_body = True
        # A feed that was taken for a page gets its own, larger cap next time, and so must not get a 304.
        if not (result.is_cut and feed.kind is Kind.UNKNOWN):
            values = (visit.hop.headers.get(name, "") for name in ("ETag", "Last-Modified"))
            result.etag, result.last_modified = (
                v if v and v.isascii() and v.isprintable() else None for v in values
            )

    async def _read_file(self, file: FeedFile, visit: Visit) -> None:
        result = self._result
        if file.sitemap and file.sitemap.kind == "index":
            result.kind, result.named = Kind.INDEX, from_index(self._feed, file.sitemap, result.started)
            return
        result.kind, fresh = Kind.FEED, await self._fresh_links(visit)
        await _in_turns(
            fresh.read_sitemap(file.sitemap)
            if file.sitemap
            else fresh.read(file.entries(self._source.timezone), Kind.FEED)
        )

    async def _read_page(self, page: Page, visit: Visit) -> None:
        feed, result = self._feed, self._result
        is_home = feed.tier is Tier.GIVEN or feed.kind is Kind.HOME
        if (kind := kind_of(page)) in NOTICES:
            raise CrawlError(NOTICES[kind][0], f"{page.url} is a {kind.name.lower()} page")
        if feed.kind is not Kind.SECTION and (not is_home or looks_like_a_feed(feed.url)):
            result.kind, result.named = Kind.DIRECTORY, from_directory(feed, page)
            return
        if is_home and (feed.since or 0) < result.started - REDISCOVERY:
            result.named = from_page(feed.url, page, await self._job.named_sitemaps(page.url), result.started)
            if feed.tier is not Tier.GIVEN:  # The feed that was given comes first, until it falls short.
                result.named = [replace(one, state=State.SPARE, next_poll=None) for one in result.named]
        result.kind = Kind.HOME if is_home else Kind.SECTION
        result.entries = article_links(page, self._source.timezone, result.started)
        if not is_home:
            await _in_turns((await self._fresh_links(visit)).read(result.entries, Kind.SECTION))

    async def _fresh_links(self, visit: Visit) -> FreshLinks:
        feed, source = self._feed, self._source
        if feed.tier is Tier.GIVEN:
            source = replace(source, sites=[site_of(url) for url in (feed.url, *visit.redirects, visit.url)])
        before = await self._db.read(listings.get, feed.id) if feed.last_good_poll else None
        self._result.fresh = FreshLinks(source, feed, before, self._result.started)
        return self._result.fresh


async def _in_turns(batches: Iterator[None]) -> None:
    for _ in batches:
        await asyncio.sleep(0)


def _purpose(feed: Feed) -> Purpose:
    may_be_a_page = feed.kind is Kind.UNKNOWN and feed.tier is Tier.GIVEN and not looks_like_a_feed(feed.url)
    return Purpose.SECTION if may_be_a_page or feed.is_page or feed.kind is Kind.DIRECTORY else Purpose.FEED


def _validators(feed: Feed, now: float) -> dict[str, str]:
    # A homepage must show itself when it is to be searched for feeds.
    is_in_use = (
        (feed.since or 0) >= now - REDISCOVERY if feed.kind is Kind.HOME else feed.state is State.ACTIVE
    )
    is_trusted = is_in_use and now - VALIDATOR_LIFETIME < (feed.last_full_poll or 0)
    known = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
    return {name: value for name, value in known.items() if value and is_trusted}


def _may_be_a_page(feed: Feed) -> bool:
    if feed.kind is Kind.UNKNOWN:
        return not _FEED_FILE.search(feed.url)
    return feed.is_page or feed.kind is Kind.DIRECTORY
