"""Choose the route through a shop: its JSON where it has one, else its pages and then its sitemap."""

from contextlib import nullcontext, suppress

from sabiya_crawl.engine.job import Job
from sabiya_crawl.engine.opening import open_page, why_nothing
from sabiya_crawl.policy.model import Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.products import pages as products
from sabiya_crawl.products.pages.branches import Kind
from sabiya_crawl.products.platforms import listing_at, listing_of
from sabiya_crawl.products.scan.catalog import Catalog, LimitReached
from sabiya_crawl.products.scan.leads import Leads
from sabiya_crawl.products.scan.listings import Listings
from sabiya_crawl.products.scan.shop_json import JsonReader
from sabiya_crawl.products.scan.sitemaps import read_sitemaps
from sabiya_crawl.reading.addresses import split
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.platforms import platform_of
from sabiya_crawl.reading.scope import is_homepage
from sabiya_crawl.reading.urls import host_of, site_of

_MOST_SHOP_LINKS = 3
# The pages and the sitemap agree when one has this share of what the other has.
_SITEMAP_COVERAGE = 0.9


async def scan(job: Job, urls: list[str], max_products: int) -> None:
    catalog, page = Catalog(job, max_products), None
    with suppress(LimitReached):
        if listing_at(urls[0]):
            await _from_json_address(job, catalog, urls)
        else:
            page = await open_page(job, urls, Purpose.LISTING)
            await _from_page(job, catalog, page, urls[0])
    if not catalog:
        raise catalog.first_miss or why_nothing(page, "no products")


async def _from_json_address(job: Job, catalog: Catalog, urls: list[str]) -> None:
    refusal = None
    for url, listing in zip(urls, map(listing_at, urls), strict=True):
        job.context.scope.add(url)
        if listing:
            reader = JsonReader(job, catalog, *listing)
            if await reader.read():
                return
            refusal = reader.refusal
    if refusal:
        raise refusal


async def _from_page(job: Job, catalog: Catalog, page: Page, given: str) -> None:
    """The page at the given address is one product, one listing, or a way into the whole shop."""
    is_home = products.is_front_page(page)
    if not is_homepage(page.url) and products.is_product_page(page):
        await catalog.add(products.extract_products(page))
    elif not (is_home or products.is_whole_shop_page(page)):
        await _one_listing(job, catalog, page)
    elif products.is_category_url(given) and not is_homepage(given) and split(page.url) != split(given):
        raise CrawlError(Reason.NOT_FOUND, f"{given} redirects to the whole shop")
    elif not await _try_platform(job, catalog, page, whole_shop=is_home):
        shop = _WholeShop(job, catalog, page)
        await (shop.from_homepage() if is_home else shop.from_list_of_everything())


async def _one_listing(job: Job, catalog: Catalog, page: Page) -> None:
    if await _try_platform(job, catalog, page, whole_shop=False):
        return
    listings = Listings(job, catalog, whole_shop=False)
    first = await listings.start_of(page)
    leads = Leads(catalog, listings)
    leads_on = any(link.is_subcategory for link in products.category_links(first))
    leads_on |= any(branch.kind is not Kind.BESIDE for branch in products.branches_of(first))
    async with catalog.gathering_categories() if leads_on else nullcontext():
        reached_total = await listings.read(first)
        await listings.read_categories()
        await catalog.add(listings.strays)
        await leads.read_branches(whole_shop=False)
    doubt = None if reached_total else leads.doubt or listings.claims.unopened_department()
    if error := listings.hidden or listings.claims.shortfall() or doubt:
        catalog.miss(error)


class _WholeShop:
    """Reads a shop's lists of everything, its categories, its navigation and its sitemap, in that order."""

    def __init__(self, job: Job, catalog: Catalog, start: Page) -> None:
        self._job = job
        self._catalog = catalog
        self._start = start
        self._listings = Listings(job, catalog, whole_shop=True)
        self._leads = Leads(catalog, self._listings)

    async def from_list_of_everything(self) -> None:
        await self._read([await self._listings.start_of(self._start)])

    async def from_homepage(self) -> None:
        home, scope, shops = self._start, self._job.context.scope, list[Page]()
        self._listings.claim(home.url)
        self._listings.note_categories(home)
        for url in products.shop_links(home)[:_MOST_SHOP_LINKS]:
            if url not in scope and host_of(url) != host_of(home.url) and site_of(url) == site_of(home.url):
                scope.add(url)  # The homepage's shop link may lead to a subdomain (S1).
            if shop := await self._leads.open(url):
                is_new_ground = not shops and _has_other_json(shop, home)
                if is_new_ground and await _try_platform(self._job, self._catalog, shop, whole_shop=True):
                    return
                shops.append(shop)
        await self._read(shops, home)

    async def _read(self, shops: list[Page], home: Page | None = None) -> None:
        listings, pages = self._listings, [home, *shops] if home else shops
        readers = products.category_links, products.menu_links, products.see_all_links, products.branches_of
        leads_on = any(links(page) for links in readers for page in pages)
        async with self._catalog.gathering_categories() if leads_on else nullcontext():
            reached_total = False
            for shop in shops:
                reached_total |= await listings.read(shop) and products.is_whole_shop_page(shop)
            await listings.read_categories()
            has_shop = bool(self._catalog)
            if not reached_total:
                await self._leads.read_navigation(pages)
            if home:
                await self._read_homepage(has_shop)
        await self._finish_with_sitemap((shops or pages)[0], reached_total)

    async def _read_homepage(self, has_shop: bool) -> None:
        home = self._start
        if not self._catalog:
            self._leads.note_calls_to_action(home)
        if not self._catalog or (not has_shop and products.lists_goods(home)):
            await self._listings.read(home)
        else:
            await _add_linked_cards(self._catalog, home)

    async def _finish_with_sitemap(self, shop: Page, reached_total: bool) -> None:
        """Add what the sitemap lists. Whatever it does not make up for leaves the scan partial."""
        catalog, listings, shown = self._catalog, self._listings, len(self._catalog)
        sitemap = await read_sitemaps(self._job, catalog, shop)
        total = max(listings.stated_total, listings.claims.most)
        agrees = sitemap.listed >= max(_SITEMAP_COVERAGE * shown, 1) and len(catalog) >= total
        adds_something = len(catalog) > shown
        if catalog:
            aside = (x for x in products.products_aside(shop) if (x.url or "") in self._job.context.scope)
            await catalog.add([*listings.strays, *aside])
        # The site's own pages stand beside the homepage too, but its menus and footer link to those.
        linked = {link.url for link in self._start.links}
        unplaced = sorted(filter(listings.is_unread, sitemap.unplaced - linked))
        if len(catalog) < _SITEMAP_COVERAGE * (len(catalog) + len(unplaced)):
            detail = f"the sitemap has {len(unplaced)} addresses like products' that no listing showed"
            catalog.miss(CrawlError(Reason.INCOMPLETE, f"{detail}, such as {unplaced[0]}"))
        if reached_total and not adds_something:
            return
        if sitemap.error:
            catalog.miss(sitemap.error)
        # A sitemap with nothing new cannot hold the part of a listing that we did not see.
        if (error := listings.hidden or listings.claims.shortfall()) and not (agrees and adds_something):
            catalog.miss(error)
        if (doubt := self._leads.doubt or listings.claims.unopened_department()) and catalog and not agrees:
            catalog.miss(doubt)


async def _try_platform(job: Job, catalog: Catalog, page: Page, whole_shop: bool) -> bool:
    """Read the shop as its platform offers it. False when its pages must be read instead."""
    listing = listing_of(page, whole_shop)
    reader = listing and JsonReader(job, catalog, *listing)
    was_read = bool(reader and await reader.read(None if whole_shop else products.stated_total(page)))
    is_salla = platform_of(page) == "salla"
    if not (whole_shop or products.is_whole_shop_page(page)):
        if is_salla and reader and reader.refusal and not (was_read or products.extract_products(page)):
            raise reader.refusal
        return was_read
    if was_read:
        # Where the JSON states no total, only the sitemap can show that it left something out.
        if reader and not reader.is_counted:
            await read_sitemaps(job, catalog, page)
        return True
    if not is_salla:
        return False
    # Salla's category pages are empty, so the sitemap comes before them.
    await _add_linked_cards(catalog, page)
    sitemap = await read_sitemaps(job, catalog, page)
    if sitemap.error and catalog:
        catalog.miss(sitemap.error)
    return sitemap.listed > 0


async def _add_linked_cards(catalog: Catalog, page: Page) -> None:
    """Beside a real listing, a homepage's cards without a product's address are offers and services."""
    cards = products.extract_products(page)
    await catalog.add(card for card in cards if card.url and products.is_product_url(card.url))


def _has_other_json(shop: Page, home: Page) -> bool:
    return host_of(shop.url) != host_of(home.url) or platform_of(shop) != platform_of(home)
