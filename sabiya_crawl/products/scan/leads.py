"""Follow links that only may be listings: a homepage's shop links, the navigation, tiles and side links."""

from collections import deque
from collections.abc import Collection

from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.products import pages as products
from sabiya_crawl.products.pages.branches import Branch, Kind
from sabiya_crawl.products.scan.catalog import Catalog
from sabiya_crawl.products.scan.listings import Listings
from sabiya_crawl.reading.page import Page

# The navigation is left after this many of its pages turn out to list no goods.
MOST_OTHER_PAGES = 10
# A list of links is left when this many of its first ones bring no new product.
_MOST_IDLE_LINKS = 3


class Leads:
    def __init__(self, catalog: Catalog, listings: Listings) -> None:
        self._catalog = catalog
        self._listings = listings
        # A lead that may have been a listing was left unread. A product sitemap may settle the doubt.
        self.doubt: CrawlError | None = None
        self._own_pages: set[str] = set()
        # How many pages that branches led to list no goods.
        self._others = 0

    async def open(self, url: str) -> Page | None:
        """The page behind a link that has not been followed yet, unless it is one product's own."""
        page = await self._listings.open(url) if self._listings.claim(url) else None
        if page and products.is_product_page(page):
            self._own_pages.add(url)
            if products.has_buy_button(page):
                self._listings.strays += products.extract_products(page)
            return None
        return page

    async def read_navigation(self, pages: list[Page]) -> None:
        """Read the pages in these pages' navigation that list goods, and their categories."""
        menu = deque(url for page in pages for url in products.see_all_links(page))
        is_listed, is_known = any(map(_lists_everything, pages)), self._listings.knows_categories
        # A list of everything and known categories leave nothing for the other pages to add.
        if not (is_listed and is_known):
            menu += (url for page in pages for url in products.menu_links(page))
        if not (is_listed or is_known):
            self._listings.branches += products.branches_of(pages[0])
        # A page of tiles leads on to departments, but also to staff and projects, so its links come last.
        tiles: deque[str] = deque()
        before, others = len(self._catalog), 0
        footer = [url for page in pages for url in products.footer_links(page)]
        # Pages whose cards have no prices come after the others, which show what products look like.
        waiting: deque[Page] = deque()
        while others < MOST_OTHER_PAGES or waiting:
            if waiting and (not (menu or tiles) or others >= MOST_OTHER_PAGES):
                await self._listings.read_categories()
                others -= await self._read_lead(waiting.popleft(), menu, tiles)
                continue
            # Some shops name their departments only in the footer.
            if not (menu or tiles or self._catalog):
                tiles, footer = deque(footer), []
            if not (menu or tiles):
                break
            is_tile, url = not menu, (menu or tiles).popleft()
            if not self._listings.is_unread(url):
                continue
            page = await self.open(url)
            if is_tile and url in self._own_pages:
                self._leave_products(url, tiles)
            elif page and self._listings.is_too_early_for(page):
                others += 1
                waiting.append(page)
            else:
                others += not (page and await self._read_lead(page, menu, tiles))
        await self._listings.read_categories()
        if any(map(self._listings.is_unread, menu)):
            self._note_limit(before)
        if not (is_listed and is_known):
            await self.read_branches(whole_shop=True, is_listed=is_listed)

    async def _read_lead(self, page: Page, menu: deque[str], tiles: deque[str]) -> bool:
        """Read the page if it lists goods, and say whether it does. Its links join the queues."""
        if self._listings.lists_goods(page):
            await self._listings.read(page)
            menu += products.menu_links(page)
            return True
        self._listings.note_other_page(page)
        tiles += (link.url for link in products.category_links(page) if link.is_subcategory)
        return False

    async def read_branches(self, *, whole_shop: bool, is_listed: bool = False) -> None:
        """Read the listings that tiles and side links lead to. For one category, only those under it.

        A shop `is_listed` if it has a list of everything. The first branches show whether that holds.
        """
        listings, tried = self._listings, set[tuple[str, ...]]()
        at_first, opened = len(self._catalog), 0
        while listings.branches:
            branch = listings.branches.popleft()
            if branch.urls in tried or (branch.kind is Kind.BESIDE and not whole_shop):
                continue
            tried.add(branch.urls)
            before, idle = len(self._catalog), 0
            for url in filter(listings.may_be_listing, branch.urls):
                if is_listed and opened >= _MOST_IDLE_LINKS and len(self._catalog) == at_first:
                    return
                opened += 1
                if self._others >= MOST_OTHER_PAGES:
                    self._note_limit(at_first)
                    return
                if page := await self.open(url):
                    await self._read_branch(page, branch, whole_shop)
                # A list that names a listing is one of listings. Others may be of filters or articles.
                idle += len(self._catalog) == before and branch.kind is not Kind.BESIDE
                if url in self._own_pages:
                    self._leave_products(url, branch.urls)
                elif idle == _MOST_IDLE_LINKS:
                    break

    async def _read_branch(self, page: Page, branch: Branch, whole_shop: bool) -> None:
        is_under = products.lies_under(page, branch)
        if not self._listings.lists_goods(page):
            self._others += 1
            if is_under:
                self._listings.note_other_page(page)
        elif whole_shop or is_under:
            await self._listings.read(page)
            await self._listings.read_categories()
        elif is_under is None and any(x.id not in self._catalog for x in products.extract_products(page)):
            detail = f"{page.url} lists more products, and may be a subcategory of {branch.parent}"
            self.doubt = self.doubt or CrawlError(Reason.INCOMPLETE, detail)

    def _leave_products(self, url: str, neighbours: Collection[str]) -> None:
        """The links beside a product's are products' too, and their own pages are not ours to read (S10)."""
        if any(map(self._listings.may_be_listing, neighbours)):
            self.doubt = CrawlError(Reason.INCOMPLETE, f"{url} is a product that no listing offered")
        self._listings.avoided.update(neighbours)

    def _note_limit(self, before: int) -> None:
        """Where a shop had `before` products and its navigation added none, more of it is unlikely to."""
        if not before or len(self._catalog) > before:
            detail = f"the navigation was left after {MOST_OTHER_PAGES} pages that list no products"
            self.doubt = CrawlError(Reason.LIMIT_REACHED, detail)

    def note_calls_to_action(self, home: Page) -> None:
        """With no listing but the homepage, what its "Shop now" leads to is missed, whichever it is."""
        for url in filter(self._listings.is_unread, products.unclear_shop_links(home)):
            detail = f"{url} was not read, since it may be a product's own page"
            self.doubt = self.doubt or CrawlError(Reason.LIMIT_REACHED, detail)


def _lists_everything(page: Page) -> bool:
    return products.is_whole_shop_page(page) and not products.is_front_page(page)
