"""Run Rank's own crawl and checks in this process, on pages held in memory, with no gaps to wait out."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from types import SimpleNamespace

from scrapy.http import Headers
from scrapy.responsetypes import responsetypes

from sabiya_crawl.engine.job import Job
from sabiya_crawl.engine.robots import Known
from sabiya_crawl.engine.rules.robots import Robots
from sabiya_crawl.engine.state.robots_cache import Copy
from sabiya_crawl.engine.visit import TRUNCATED, Hop
from sabiya_crawl.operating.samples.server import Reply, redirect
from sabiya_crawl.policy.model import PAGE_CAP, Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sabiya import SABIYARANKBOT
from sabiya_crawl.rank.crawl.competitors import read_competitor
from sabiya_crawl.rank.crawl.opening import open_site
from sabiya_crawl.rank.crawl.run import read_site
from sabiya_crawl.rank.result import conclude
from sabiya_crawl.rank.text import path_of
from sabiya_crawl.reading.forwards import forward_of
from sabiya_crawl.reading.kinds import PageKind, kind_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.urls import host_of, origin_of, web_url


class MemoryJob(Job):
    """A reply may be a `Reason`, which is raised. Other spellings of a site's address redirect to it."""

    def __init__(self, *sites):
        self.sites = {host_of(site.origin).removeprefix("www."): site for site in sites}
        self.context = SimpleNamespace(scope=SimpleNamespace(sitemap_hosts=set()), incomplete_chains=set())
        self.context.incomplete_chains.update(
            host for host, site in self.sites.items() if getattr(site, "lacks_intermediate", False)
        )
        self.asked = []

    async def robots(self, url):
        reply = self._reply(f"{origin_of(url)}/robots.txt")
        found = isinstance(reply, Reply) and reply.status == 200
        copy = Copy(0, reply.body.encode()) if found else Copy(0, note="no robots.txt")
        return Known(copy, Robots(copy.body, SABIYARANKBOT.names), 0)

    async def fetch(self, url, visit=None, headers=None):
        visit.url, visit.hop = url, Hop()
        verdict = (await self.robots(url)).rules.verdict(url)
        if visit.purpose is Purpose.PAGE and not verdict.allowed:
            raise CrawlError(Reason.ROBOTS_BLOCKED, verdict.rule)
        self.asked.append(url)
        visit.requests_sent += 1
        reply = self._reply(url)
        if isinstance(reply, Reason):
            visit.seconds = 20 if reply is Reason.TIMEOUT else 0
            raise CrawlError(reply)
        visit.answered, visit.hop.headers = True, reply.headers
        visit.seconds += reply.delay
        how = reply.status
        if visit.purpose is Purpose.PAGE and reply.status == 200 and len(reply.body) < 20_000:
            forward = forward_of(page := Page(reply.body, url))
            if forward and forward.is_instant and kind_of(page) is PageKind.STUB:
                reply, how = redirect(forward.url), forward.how
        if "Location" in reply.headers and visit.purpose is not Purpose.PROBE:
            visit.redirects.append(url)
            visit.redirect_reasons.append(how)
            visit.url = web_url(reply.headers["Location"], url)
            if len(visit.redirects) > 5:
                raise CrawlError(Reason.SERVER_ERROR)
            if visit.may_follow is None or await visit.may_follow(visit.url):
                return await self.fetch(visit.url, visit)
        body, sent = reply.body.encode(), Headers({"Content-Type": reply.type, **reply.headers})
        sent.pop("Content-Encoding", None)
        is_cut = visit.purpose is Purpose.PAGE and len(body) > PAGE_CAP
        return responsetypes.from_args(headers=sent, body=body)(
            url,
            status=reply.status,
            headers=sent,
            body=body[:PAGE_CAP] if is_cut else body,
            flags=[TRUNCATED] * is_cut,
        )

    def _reply(self, url):
        site = self.sites.get(host_of(url).removeprefix("www."))
        if site is None:
            return Reason.DOMAIN_NOT_FOUND
        if url in site.pages:
            return site.pages[url]
        if origin_of(url) != site.origin:
            return redirect(site.origin + path_of(url), 301)
        reply = site.pages.get(path_of(url)) or site.pages.get("*", Reply("Not found", 404))
        return reply(path_of(url)) if callable(reply) else reply


def audit(site, *rivals, max_pages=200, previous=None, lang="en", unknown_rivals=()):
    """The `Result`, with `asked` (every address, in order), `failed` and `results` (by check) added."""
    job = MemoryJob(site, *rivals)

    async def ignore(page, done, expected):
        pass

    async def read():
        urls = [*(f"{rival.origin}/" for rival in rivals), *unknown_rivals]
        others = [await read_competitor(job, [url], set()) for url in urls]
        own = await open_site(job, [f"{site.origin}/"], max_pages)
        await read_site(job, own, ignore)
        return own, others

    # The browser fixture keeps an event loop running in the test's own thread.
    with ThreadPoolExecutor(1) as thread:
        sites = thread.submit(asyncio.run, read()).result()
    result = conclude(*sites, previous, lang, datetime(2027, 1, 3, tzinfo=UTC))
    result.asked = job.asked
    result.failed = {finding.check for finding in result.findings}
    result.results = {check.check: check.result for check in result.audit.checks}
    return result
