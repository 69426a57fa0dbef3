"""Take what the product sitemap itself gives: address, name and picture."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sabiya_crawl.engine.job import Job
from sabiya_crawl.engine.visit import TRUNCATED, Visit, status_error
from sabiya_crawl.policy.model import Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sabiya import MOST_PRODUCT_SITEMAPS
from sabiya_crawl.products.pages.fields import product_id
from sabiya_crawl.products.pages.signs import site_folder
from sabiya_crawl.products.pages.sitemaps import product_sitemaps, sitemap_products, usual_sitemap
from sabiya_crawl.products.scan.catalog import Catalog, folder_of
from sabiya_crawl.reading.addresses import locale_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.scope import home_path
from sabiya_crawl.reading.sitemaps import read_sitemap
from sabiya_crawl.reading.urls import origin_of

# A shop may keep no sitemap, or none for us.
_ABSENT = {Reason.NOT_FOUND, Reason.ROBOTS_BLOCKED, Reason.ADDRESS_NOT_ALLOWED}
_FEW_PAGES = 5


@dataclass
class SitemapFindings:
    # How many of the shop's products the sitemaps list. 0 when one of them could not be read.
    listed: int = 0
    # Addresses that stand beside those of the products found, but were not found, and are of no known form.
    unplaced: set[str] = field(default_factory=set)
    # Why some of the sitemaps' products may be missing.
    error: CrawlError | None = None


async def read_sitemaps(job: Job, catalog: Catalog, shop: Page) -> SitemapFindings:
    """Add the products that only the sitemaps list."""
    scope, home, folder = job.context.scope, home_path(shop.url), site_folder(shop)
    # A shared host's robots.txt names the sitemaps of all its shops.
    named = [url for url in await job.named_sitemaps(shop.url) if not home or url in scope]
    # A site in a folder does not write its host's robots.txt, which may name only a neighbour's sitemap.
    named = [url for url in named if urlsplit(url).path.startswith(f"{folder}/")]
    roots = named or [usual_sitemap(shop)]
    urls, found, is_whole, locale = list(roots), SitemapFindings(), True, locale_of(shop.url)
    shown = len(catalog)
    folders = {name for name, count in catalog.folders.items() if count * 2 > shown}
    tops = {origin_of(shop.url) + (home or folder) + ending for ending in ("", locale)}
    for number, url in enumerate(urls):
        if number >= MOST_PRODUCT_SITEMAPS:
            return SitemapFindings(error=CrawlError(Reason.LIMIT_REACHED, f"{number} sitemap files"))
        try:
            response = await job.fetch(url, Visit(Purpose.SITEMAP))
            if error := status_error(response):
                raise error
        except CrawlError as error:
            if error.reason is Reason.INTERNAL_ERROR:
                raise
            is_whole &= url in roots
            # Many firewalls answer any unknown address with a challenge.
            is_wrong_guess = not named and url in roots and error.reason is Reason.BOT_WALL
            if error.reason not in _ABSENT and not is_wrong_guess:
                found.error = error
            continue
        if TRUNCATED in response.flags:
            found.error = CrawlError(Reason.TRUNCATED, url)
        sitemap, known = read_sitemap(response.body, response.url, TRUNCATED in response.flags), set(urls)
        urls += [child for child in product_sitemaps(sitemap, response.url, locale) if child not in known]
        del urls[MOST_PRODUCT_SITEMAPS + 1 :]
        beside = set[str]()
        for entry in sitemap_products(sitemap, response.url, locale):
            if isinstance(entry, str):
                beside.update([entry] if folder_of(entry) in folders else ())
            elif entry.url and entry.url in scope:
                found.listed += 1
                await catalog.add([entry])
        unplaced = {entry for entry in beside if product_id(entry) not in catalog}
        # Any kind of page may stand beside the homepage, so there the file must be mostly of known products.
        if folders.isdisjoint(tops) or _FEW_PAGES < len(unplaced) < len(beside) - len(unplaced):
            found.unplaced |= unplaced
    if not is_whole:
        found.listed = 0
        # Where one part had products that the pages did not show, so may the part that is missing.
        if len(catalog) > shown:
            found.error = found.error or CrawlError(
                Reason.INCOMPLETE, "a part of the sitemap could not be read"
            )
    return found
