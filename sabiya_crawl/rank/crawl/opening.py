"""What is read first of any site: its homepage, then its files (S12, S13)."""

from scrapy.http import HtmlResponse, Response

from sabiya_crawl.engine.job import Job
from sabiya_crawl.engine.opening import is_a_site, why_unusable
from sabiya_crawl.engine.visit import Visit, page_of, status_error
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.rank.crawl.answers import checked_page, note_redirects
from sabiya_crawl.rank.crawl.files import read_files
from sabiya_crawl.rank.site.addresses import SiteScope, plain
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage
from sabiya_crawl.reading.scope import check_still_there
from sabiya_crawl.reading.urls import www_twin


async def open_site(job: Job, urls: list[str], max_pages: int, is_competitor: bool = False) -> Site:
    """Only a robots.txt block lets a site go on without its homepage."""
    given = urls[0]
    await is_a_site(given)
    spellings = [*urls, *filter(None, map(www_twin, urls))]
    visits: list[Visit] = []
    response = block = None
    try:
        response = await job.fetch_given(spellings, visits=visits, may_follow=is_a_site)
    except CrawlError as error:
        if error.reason is not Reason.ROBOTS_BLOCKED:
            raise
        block = error
    visit = visits[-1]
    url, scope = plain(visit.url), SiteScope(*visit.redirects[:1], visit.url)
    check_still_there(given, url)
    home = None if response is None else _homepage(response, visit, scope)
    files = await read_files(job, url, scope, is_competitor)
    site = Site(url, scope, files, max_pages, given, shortfall=block)
    note_redirects(site, visit)
    if home:
        site.pages[url] = home
    else:
        site.blocked.add(url)
    return site


def _homepage(response: Response, visit: Visit, scope: SiteScope) -> CheckedPage:
    """One that is empty without scripts is audited all the same, since that is a finding."""
    if error := status_error(response):
        raise error
    if not isinstance(response, HtmlResponse):
        raise CrawlError(Reason.NOT_HTML, response.url)
    reason = why_unusable(page_of(response, visit))
    if reason in (Reason.PARKED, Reason.NOT_HTML):
        raise CrawlError(reason, plain(visit.url))
    return checked_page(response, visit, scope, is_key=True)
