"""Read listing pages: each to its last page, and then the categories that it links to."""

from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import pairwise

from sabiya_crawl.engine.job import Job
from sabiya_crawl.engine.visit import REDIRECTS, Visit
from sabiya_crawl.items import Product
from sabiya_crawl.policy.model import Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sabiya import MOST_LISTING_PAGES
from sabiya_crawl.products import pages as products
from sabiya_crawl.products.pages.addresses import (
    ListingKey,
    has_category_form,
    is_whole_shop_url,
    listing_key,
)
from sabiya_crawl.products.pages.branches import Branch
from sabiya_crawl.products.pages.fields import product_id
from sabiya_crawl.products.pages.frame import Frame
from sabiya_crawl.products.pages.unpriced import Habits, unpriced_columns
from sabiya_crawl.products.scan.catalog import Catalog, LimitReached
from sabiya_crawl.products.scan.claims import Claims
from sabiya_crawl.reading.page import Page

# A link that leads to one of these was no listing, so nothing is missed for it.
_NO_LISTING = {Reason.NOT_FOUND, Reason.NOT_HTML, Reason.LOGIN_REQUIRED}
# A parameter is taken for a filter when this many of its values bring nothing new.
_MOST_IDLE_VIEWS = 2
# So many pages may wait in memory for a listing with prices.
_MOST_WAITING = 10


@dataclass
class _Listing:
    """What the pages of one listing have shown so far."""

    url: str
    found: set[str] = field(default_factory=set)
    views: list[tuple[str, str]] = field(default_factory=list)
    doubt: str = ""
    # The page after which only a script could get more.
    goes_on: str = ""

    def note(self, doubt: str) -> None:
        self.doubt = self.doubt or doubt


class Listings:
    def __init__(self, job: Job, catalog: Catalog, whole_shop: bool) -> None:
        self._job = job
        self._catalog = catalog
        self._whole_shop = whole_shop
        self._asked: set[ListingKey] = set()
        self._habits = Habits()
        self.claims = Claims(catalog, self._habits, whole_shop)
        # Where cards with no price lead, which are or may be products' own pages (S10).
        self.avoided: set[str] = set()
        # Lists of links that may lead to more listings.
        self.branches: deque[Branch] = deque()
        # The categories still to read, each with the page that linked to it.
        self._categories: dict[str, str] = {}
        self._known_forms: set[str] = set()
        # A listing has more than we could read or follow. A product sitemap may still make up for that.
        self.hidden: CrawlError | None = None
        # The most products that any listing says that it has.
        self.stated_total = 0
        # Products that only a link to their own page showed. They are the shop's, but are not its listing.
        self.strays: list[Product] = []
        # For each parameter that was tried on a listing's address, whether it brought more products.
        self._brings_more: dict[str, bool] = {}

    @property
    def knows_categories(self) -> bool:
        """Whether the shop's categories have a known form of address, so that no other link is one."""
        return len(self._known_forms) > 1

    def is_unread(self, url: str) -> bool:
        """Whether `url` may be a listing of this shop that has not been asked for."""
        is_new = listing_key(url) not in self._asked and url not in self.avoided
        return is_new and url in self._job.context.scope and not products.is_product_url(url)

    def claim(self, url: str) -> bool:
        """Whether `url` is a listing still to read. It no longer is after this."""
        is_unread = self.is_unread(url)
        self._asked.add(listing_key(url))
        return is_unread

    async def open(self, url: str, must_exist: bool = False, is_guess: bool = False) -> Page | None:
        """The listing at a claimed address. What its absence costs the scan is noted."""
        if len(self._asked) > MOST_LISTING_PAGES:
            self._catalog.miss(CrawlError(Reason.LIMIT_REACHED, f"{MOST_LISTING_PAGES} listing pages"))
            raise LimitReached

        async def is_still_a_listing(target: str) -> bool:
            if listing_key(target) == listing_key(url):
                return True
            if products.is_product_url(target) and target in self._job.context.scope:
                self.strays += filter(None, [products.product_at(target)])
            return (self._whole_shop or not is_whole_shop_url(target)) and self.claim(target)

        try:
            response = await self._job.fetch(url, Visit(Purpose.LISTING, may_follow=is_still_a_listing))
            if response.status in REDIRECTS and not must_exist:
                return None
            self.claims.note_redirect(url, response.url)
            return self._job.page(response)
        except CrawlError as error:
            if error.reason is Reason.ROBOTS_BLOCKED:
                self.hidden = self.hidden or (None if is_guess else error)
            elif must_exist or error.reason not in _NO_LISTING:
                self._catalog.miss(error)
            return None

    async def start_of(self, given: Page) -> Page:
        """The first page of the listing that was given, whichever of its pages that was."""
        first = products.first_page(given.url)
        if first != given.url and self.claim(first) and (page := await self.open(first, must_exist=True)):
            return page
        self.claim(given.url)
        return given

    async def read(self, page: Page) -> bool:
        """Read a listing from this page on. True when it showed as many products as it says that it has."""
        total, listing = products.stated_total(page), _Listing(page.url)
        self.stated_total = max(self.stated_total, total or 0)
        self._habits.learn(page)
        self.note_categories(page)
        self.branches.extendleft(reversed(products.branches_of(page)))
        await self._read_pages(page, listing)
        if total != len(listing.found):
            await self._read_views(listing)
        found, doubt = len(listing.found), listing.doubt
        self.claims.note_listing(page, found)
        # A total below what was read may be something else's, so it settles no doubt.
        if total and (total == found or (total < found and not (doubt or listing.goes_on))):
            return True
        if total and total > found and not listing.goes_on:
            doubt = f"{page.url} counts {total} products, and we read {found}"
        if doubt:
            self.hidden = self.hidden or CrawlError(Reason.INCOMPLETE, doubt)
        elif listing.goes_on:
            self._hide(listing.goes_on)
        return False

    async def _read_pages(self, first: Page, listing: _Listing) -> None:
        following: Page | None = first
        pages, frame, was_full = list[set[str]](), None, False
        while following:
            page, following, found_before = following, None, len(listing.found)
            shown = products.extract_products(page, suggested=self._whole_shop)
            if not (shown and pages):
                shown = shown + self._read_unpriced(page, listing)
            ids = {product.id for product in shown}
            listing.found |= ids
            await self._catalog.add(shown)
            if unread := products.unread_offers(page, len(shown)):
                listing.note(f"{page.url} shows {len(shown) + unread} offers, and we read {len(shown)}")
            # After a short page the listing has ended. After a full one, this may be an error's page.
            if (
                not shown
                and pages
                and len(pages[-1]) >= len(pages[0])
                and not products.says_it_is_empty(page)
            ):
                listing.note(f"the listing goes on at {page.url}, which shows no products")
            # Hidden products may leave one page empty, and some pagers never end.
            is_gap, was_full = was_full and not shown, bool(shown)
            next_url = products.next_page(page) if is_gap or len(listing.found) > found_before else None
            if shown and not (pages and next_url):
                listing.views += products.other_views(page, listing.url)
            if not shown:
                goes_on = not pages and (products.hides_products(page, 0) or products.awaits_products(page))
            elif len(listing.found) == found_before:
                # A pager that never starts has more pages that we cannot get.
                goes_on = pages == [ids]
            else:
                goes_on = products.hides_products(page, len(shown), is_first=not found_before)
                pages.append(ids)
            listing.goes_on = page.url if goes_on else listing.goes_on
            if next_url and next_url not in self._job.context.scope:
                listing.note(f"the listing goes on at {next_url}, outside this shop")
            elif next_url and listing_key(next_url) not in self._asked:
                # A pager's word counts for more than an address that looks like a product's.
                self._asked.add(listing_key(next_url))
                frame = frame or Frame(page)
                if following := await self.open(next_url, must_exist=True):
                    frame.leave_out_of(following)
        if _is_reshuffled(pages):
            listing.note(f"the pages of {first.url} repeat each other's products, so others may be on none")

    def _read_unpriced(self, page: Page, listing: _Listing) -> list[Product]:
        found, unclear = self._habits.unpriced(page)
        self.avoided.update(unclear, filter(None, (product.url for product in found)))
        if unclear:
            listing.note(f"{page.url} shows {len(unclear)} cards with no prices: products, or departments")
        return found

    def lists_goods(self, page: Page) -> bool:
        """Whether it shows goods, or cards with no price that may be goods."""
        return products.lists_goods(page) or (
            not products.extract_products(page) and any(self._habits.unpriced(page))
        )

    def is_too_early_for(self, page: Page) -> bool:
        """Until a listing has shown what the shop's products look like, cards with no price are unclear."""
        return not self._habits and bool(unpriced_columns(page)) and not products.extract_products(page)

    def may_be_listing(self, url: str) -> bool:
        """Whether a link that nothing calls a category's is unread, and is not known to be a product's."""
        is_products = product_id(url) in self._catalog or self._habits.is_only_products(url)
        return self.is_unread(url) and (has_category_form(url) or not is_products)

    async def _read_views(self, listing: _Listing) -> None:
        """A parameter is tried until it shows itself a filter, by bringing only products that were read."""
        idle = Counter[str]()
        for name, url in listing.views:
            if not (self._brings_more.get(name, True) and self.claim(url)):
                continue
            page = await self.open(url, is_guess=name not in self._brings_more)
            shown = products.extract_products(page, suggested=False) if page else []
            ids = {product.id for product in shown}
            if page and not ids <= listing.found and not products.is_product_page(page):
                self._brings_more[name] = True
                await self._read_pages(page, listing)
                continue
            # The link to the tab that is open brings its products again, and a letter may have none.
            idle[name] += bool(ids) or not page
            if idle[name] == _MOST_IDLE_VIEWS:
                self._brings_more.setdefault(name, False)

    def note_other_page(self, page: Page) -> None:
        """A page that shows no goods may lead to listings, or be one that a script fills."""
        self._habits.learn_tiles(page)
        self.claims.note_menus(page)
        self.claims.note_listing(page, 0)
        self.branches += () if self.knows_categories else products.branches_of(page)
        if products.awaits_products(page):
            self._hide(page.url)

    def note_categories(self, page: Page) -> None:
        self.claims.note_menus(page)
        links = products.category_links(page)
        self._known_forms.update(link.url for link in links if has_category_form(link.url))
        self._categories |= dict.fromkeys(
            (link.url for link in links if self._whole_shop or link.is_subcategory), page.url
        )

    async def read_categories(self) -> None:
        later: deque[Page] = deque()

        async def work() -> None:
            while self._categories:
                url = next(iter(self._categories))
                parent = self._categories.pop(url)
                if self.claim(url) and (page := await self.open(url)):
                    if not has_category_form(url) and products.is_product_page(page):
                        self._leave_tiles(page, parent)
                    elif self.is_too_early_for(page) and len(later) < _MOST_WAITING:
                        later.append(page)
                    else:
                        await self.read(page)

        while self._categories or later:
            if not self._categories:
                await self.read(later.popleft())
            await self._job.side_by_side(work() for _ in range(self._job.context.bot.pace.concurrency))

    def _leave_tiles(self, product: Page, parent: str) -> None:
        """A tile led to a product's own page, so those beside it do too, and are not ours to read (S10)."""
        self.strays += products.extract_products(product)
        beside = [x for x, at in self._categories.items() if at == parent and not has_category_form(x)]
        if unread := list(filter(self.is_unread, beside)):
            self.avoided.update(unread)
            detail = f"{parent} links to {len(unread)} more pages that may be products' own"
            self.hidden = self.hidden or CrawlError(Reason.INCOMPLETE, detail)

    def _hide(self, url: str) -> None:
        error = CrawlError(Reason.NEEDS_JAVASCRIPT, f"the rest of the listing at {url} loads by script")
        self.hidden = self.hidden or error


def _is_reshuffled(pages: list[set[str]]) -> bool:
    """Whether the order changed between requests. Pages may also grow, or all show a pinned product."""
    if len(pages) < 2 or all(earlier <= later for earlier, later in pairwise(pages)):
        return False
    pinned = set.intersection(*pages)
    shown = Counter(product for page in pages for product in page - pinned)
    return shown.total() - len(shown) > max(len(shown) / 10, len(pages))
