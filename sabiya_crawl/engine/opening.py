"""Open the page that a job was given, and say why when it holds nothing to use."""

from sabiya_crawl.engine.job import Job
from sabiya_crawl.policy.model import Purpose
from sabiya_crawl.policy.outcomes import CHOOSE_A_LANGUAGE, CHOOSE_A_PAGE, CrawlError, Reason
from sabiya_crawl.reading.forwards import forward_of, pages_behind
from sabiya_crawl.reading.kinds import PageKind, is_domain_market, kind_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.scope import check_still_there
from sabiya_crawl.reading.social import is_social_profile
from sabiya_crawl.reading.translations import is_language_chooser, translations_of

_REASONS = {
    PageKind.BINARY: Reason.NOT_HTML,
    PageKind.WALL: Reason.BOT_WALL,
    PageKind.PARKED: Reason.PARKED,
    PageKind.MISSING: Reason.NOT_FOUND,
    PageKind.MAINTENANCE: Reason.SERVER_ERROR,
    PageKind.STUB: Reason.NOTHING_FOUND,
    PageKind.SHELL: Reason.NEEDS_JAVASCRIPT,
}


async def open_page(job: Job, urls: list[str], purpose: Purpose = Purpose.PAGE) -> Page:
    """The page of a business at the address that was given."""
    await is_a_site(urls[0])
    page = job.page(await job.fetch_given(urls, purpose, may_follow=is_a_site))
    check_still_there(urls[0], page.url)
    return page


async def is_a_site(url: str) -> bool:
    """A domain may only lead on to a social network or a domain market, whose walls would hide that."""
    if is_social_profile(url):
        raise CrawlError(Reason.SOCIAL_PROFILE, url)
    if is_domain_market(url):
        raise CrawlError(Reason.PARKED, url)
    return True


def why_unusable(page: Page) -> Reason | None:
    """Why this page says nothing of a business. None for a real one."""
    return Reason.SOCIAL_PROFILE if is_social_profile(page.url) else _REASONS.get(kind_of(page))


def why_nothing(page: Page | None, what: str) -> CrawlError:
    """The error for a job that found `what`, such as "no services", where it was sent."""
    if page and (way_on := only_leads_on(page)):
        return way_on
    if page and kind_of(page) is PageKind.STUB:
        what = f"only a forward to {forward.url if (forward := forward_of(page)) else 'another page'}"
    elif page and (reason := why_unusable(page)):
        return CrawlError(reason, page.url)
    return CrawlError(Reason.NOTHING_FOUND, f"{what} at {page.url}" if page else what)


def only_leads_on(page: Page) -> CrawlError | None:
    """The error for a page that only offers the site's versions, its frames or a way in. It names them."""
    if is_language_chooser(page):
        versions = ", ".join(f"{language}: {url}" for language, url in translations_of(page).items())
        return CrawlError(Reason.NOTHING_FOUND, versions, advice=CHOOSE_A_LANGUAGE)
    if kind_of(page) is PageKind.REAL and (behind := pages_behind(page)):
        return CrawlError(Reason.NOTHING_FOUND, ", ".join(behind[:10]), advice=CHOOSE_A_PAGE)
    return None
