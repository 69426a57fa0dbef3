"""Hold what was read against what a shop's menus and links say that it has."""

from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.products import pages as products
from sabiya_crawl.products.pages.addresses import ListingKey, listing_key
from sabiya_crawl.products.pages.branches import Kind
from sabiya_crawl.products.pages.fields import product_id
from sabiya_crawl.products.pages.phrases import wording
from sabiya_crawl.products.pages.unpriced import Habits, unpriced_columns
from sabiya_crawl.products.scan.catalog import Catalog
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.urls import bare_host


class Claims:
    def __init__(self, catalog: Catalog, habits: Habits, whole_shop: bool) -> None:
        self._catalog = catalog
        self._habits = habits
        self._whole_shop = whole_shop
        self._counts: dict[ListingKey, int] = {}
        # The most products that a menu counts for a listing that showed fewer.
        self.most = 0
        # How many products each listing showed, and the listings that may lie under it.
        self._found: dict[ListingKey, int] = {}
        self._below: dict[ListingKey, list[ListingKey]] = {}
        # The listings that showed too few: how many each must have with those under it, and why.
        self._short: dict[str, tuple[int, str]] = {}
        # The links in the content of each page that showed no products.
        self._bare_links: dict[str, set[str]] = {}
        # Departments that only a form offered, with the page of each, and the names that links had.
        self._in_forms: dict[str, str] = {}
        self._linked: set[str] = set()

    def note_menus(self, page: Page) -> None:
        self._counts |= {listing_key(url): count for url, count in products.menu_counts(page)}
        self._in_forms |= dict.fromkeys(products.form_departments(page, below=not self._whole_shop), page.url)
        if self._in_forms:
            names = (page.heading, *(link.label for link in page.links if link.url))
            self._linked.update(wording(name[:80]) for name in names)

    def note_redirect(self, url: str, target: str) -> None:
        if listing_key(url) in self._counts:
            self._counts.setdefault(listing_key(target), self._counts[listing_key(url)])
        self._below.setdefault(listing_key(url), [listing_key(target)])

    def note_listing(self, page: Page, found: int) -> None:
        below = [link.url for link in products.category_links(page) if link.is_subcategory]
        below += [url for x in products.branches_of(page) if x.kind is not Kind.BESIDE for url in x.urls]
        key = listing_key(page.url)
        self._found[key], self._below[key] = found, list(map(listing_key, below))
        if not found:
            content = (x for x in page.links if page.regions[x.box.index] is Region.CONTENT)
            self._bare_links[page.url] = {
                x.url for x in content if x.url and bare_host(x.url) == bare_host(page.url)
            }
        # A listing's own total is fresher than a menu's.
        count = 0 if products.stated_total(page) else self._counts.get(key, 0)
        if count > found:
            self.most = max(self.most, count if found else 0)
            self._short[page.url] = count, f"a menu counts {count} products at {page.url}"
        elif not found and products.is_category_page(page) and unpriced_columns(page):
            if products.says_it_is_empty(page):
                return
            self._short[page.url] = 1, f"{page.url} shows pictures with names and no prices"

    def shortfall(self) -> CrawlError | None:
        for url, (least, claim) in self._short.items():
            found = self._found_under(listing_key(url))
            # A blog's categories have counts and pictures too.
            if found < least and (found or self._habits.is_listings(url)):
                return CrawlError(Reason.INCOMPLETE, f"{claim}, and we read {found}")
        for url, links in self._bare_links.items():
            own = [x for x in links if products.is_product_url(x) or self._habits.is_only_products(x)]
            missing = sum(product_id(link) not in self._catalog for link in own)
            if missing > max(len(own) / 2, 1):
                return CrawlError(Reason.INCOMPLETE, f"{url} links to {missing} products that no card showed")
        return None

    def unopened_department(self) -> CrawlError | None:
        for name, url in self._in_forms.items():
            if wording(name) and wording(name) not in self._linked:
                detail = f"only a drop-down list at {url} leads to {name}, and we fill in no forms"
                return CrawlError(Reason.INCOMPLETE, detail)
        return None

    def _found_under(self, top: ListingKey) -> int:
        keys, seen = [top], {top}
        for key in keys:
            new = set(self._below.get(key, ())) - seen
            seen |= new
            keys += new
        return sum(self._found.get(key, 0) for key in keys)
