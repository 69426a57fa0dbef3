"""Can the site be found, and can a customer reach it? The answers cap the score."""

from collections.abc import Iterator
from typing import Literal

from sabiya_crawl.rank.items import CrawlerAccess
from sabiya_crawl.rank.site.crawlers import CRAWLERS, Crawler
from sabiya_crawl.rank.site.model import Site

Barrier = Literal["robots", "noindex", "other_site", "other_page", "failing"]

# A site with fewer words than this, over all its pages, says next to nothing.
FEWEST_WORDS = 50


def barrier_at(site: Site, url: str) -> Barrier | None:
    """What keeps Google from listing this page."""
    if site.files.blocks_search(url):
        return "robots"
    if (page := site.pages.get(site.copies.get(url, url))) is None:
        return None
    if page.is_server_error:
        return "failing"
    if page.facts.noindex:
        return "noindex"
    if "canonical-other-site" in page.faults:
        return "other_site"
    return "other_page" if site.other_page_named_by(page.url) else None


def barriers(site: Site) -> dict[str, Barrier]:
    urls = dict.fromkeys([site.url, *site.to_be_found])
    return {url: barrier for url in urls if (barrier := barrier_at(site, url))}


def words_of_site(site: Site) -> int | None:
    """None when pages that were not read may say more."""
    is_all = not (site.left or site.closed_to_us) and all(
        page.is_whole or page.is_gone for page in site.pages.values()
    )
    return sum({page.digest: page.own_words for page in site.read}.values()) if site.read and is_all else None


def says_nothing(site: Site) -> bool:
    return (words := words_of_site(site)) is not None and words < FEWEST_WORDS


def can_be_reached(site: Site) -> bool | None:
    """Whether any phone number, chat link, email address, form or booking link works."""
    if any(page.contacts - {"map", "embed"} for page in site.read):
        return True
    if site.facts.phone or site.facts.email or any(profile.booking_links for profile in site.profiles):
        return True
    return False if site.knows_business and not any("embed" in page.contacts for page in site.read) else None


def blocked_for(site: Site, crawler: Crawler, urls: list[str]) -> dict[str, str]:
    """The line of robots.txt that keeps the crawler from each of these pages that it may not read."""
    return {url: rule for url in urls if (rule := site.files.blocks(crawler, url))}


def access_of(site: Site, urls: list[str]) -> Iterator[CrawlerAccess]:
    for crawler in CRAWLERS:
        rules = blocked_for(site, crawler, urls)
        yield CrawlerAccess(
            name=crawler.name,
            operator=crawler.operator,
            kind=crawler.kind,
            allowed=not rules,
            rule=next(iter(rules.values()), "no rule blocks it"),
            pages=len(urls),
            pages_blocked=len(rules),
        )
