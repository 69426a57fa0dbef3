"""What is kept of a site once its pages have been read and let go."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from sabiya_crawl.items import Profile
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.rank.items import Probe
from sabiya_crawl.rank.site.addresses import (
    SiteScope,
    is_archive,
    is_contact,
    is_for_visitors,
    is_page,
    is_utility,
    respelt,
    stem_of,
    without_language,
)
from sabiya_crawl.rank.site.facts import BusinessFacts
from sabiya_crawl.rank.site.files import SiteFiles
from sabiya_crawl.rank.site.likeness import likeness
from sabiya_crawl.rank.site.page import Business, CheckedPage
from sabiya_crawl.rank.site.translations import versions_of
from sabiya_crawl.rank.site.traps import trap_of
from sabiya_crawl.rank.text import distinct, path_of
from sabiya_crawl.reading.addresses import is_paged
from sabiya_crawl.reading.urls import is_file

# The share of its text that a page has in common with the page that it is a copy of.
_COPY_LIKENESS = 0.7


@dataclass
class Site:
    url: str
    scope: SiteScope
    files: SiteFiles
    max_pages: int
    # The address that was named, before any redirect.
    given_url: str
    pages: dict[str, CheckedPage] = field(default_factory=dict)
    redirects: dict[str, str] = field(default_factory=dict)
    # Origins that serve the site's pages again instead of redirecting, each with an address that did.
    mirrors: dict[str, str] = field(default_factory=dict)
    # The redirects that are pages which only forward, and how: "refresh", "script" or "frame".
    forwards: dict[str, str] = field(default_factory=dict)
    lacks_intermediate: bool = False
    probes: list[Probe] = field(default_factory=list)
    was_probed: bool = False
    # Addresses that were not asked for: under a Disallow, in a trap, or still waiting at the end.
    blocked: set[str] = field(default_factory=set)
    skipped: int = 0
    left: int = 0
    # Why the crawl read less than the whole site.
    shortfall: CrawlError | None = None

    @property
    def home(self) -> CheckedPage | None:
        page = self.pages.get(self.url)
        return page if page and page.is_read else None

    @cached_property
    def read(self) -> list[CheckedPage]:
        return [page for page in self.pages.values() if page.is_read]

    @cached_property
    def copies(self) -> dict[str, str]:
        """Pages that are another page at a second address, with that page. Their faults are its faults."""
        found: dict[str, str] = {}
        first: dict[tuple[str, bytes], str] = {}
        for page in sorted(
            self.read, key=lambda page: (page.url != self.url, not page.is_canonical, len(page.url))
        ):
            if original := self._named_original(page):
                # Of the pages that name an original which was not read, one is checked in its place.
                if not (self.page_at(original) or "?" in page.url or is_paged(page.url)):
                    original = first.setdefault((original, b""), page.url)
                found |= {page.url: original} if original != page.url else {}
            elif page.digest:
                twin = first.setdefault((stem_of(page.url).partition("?")[0], page.digest), page.url)
                found |= {page.url: twin} if twin != page.url else {}
        return found

    @cached_property
    def originals(self) -> list[CheckedPage]:
        return [page for page in self.read if page.url not in self.copies]

    @cached_property
    def to_be_found(self) -> list[str]:
        """The pages that a search engine should list, whether or not it can."""
        read = [page for page in self.originals if not (page.is_error_page or self._is_rightly_hidden(page))]
        failing = (url for url, page in self.pages.items() if page.is_server_error)
        # A sitemap's thousands of blocked addresses would outweigh the sample that was read.
        named = [*self.linkers, *(() if self.left else self.files.listed)]
        blocked = (url for url in named if "?" not in url and self.files.blocks_search(url) and is_page(url))
        blocked = (url for url in blocked if url not in self.redirects and url not in self.copies)
        urls = dict.fromkeys([*(page.url for page in read), *failing, *blocked])
        wanted = [url for url in urls if url == self.url or not (is_utility(url) or is_paged(url))]
        return wanted or [self.url]

    @cached_property
    def versions(self) -> dict[str, dict[str, str]]:
        return versions_of(self.originals, lambda url: self.copies.get(end := self.way(url)[-1], end))

    @cached_property
    def profiles(self) -> list[Profile]:
        """The homepage's first. If it only leads in, then the page behind it that says most."""
        pages = sorted(
            self.read, key=lambda page: (page.url != self.url or bool(page.entrances), -page.own_words)
        )
        return [page.profile for page in pages if page.profile]

    @cached_property
    def facts(self) -> BusinessFacts:
        return BusinessFacts(self.profiles, self.business.name if self.business else "")

    @cached_property
    def knows_business(self) -> bool:
        """Whether the pages on which a business describes itself were seen whole."""
        pages = [self.page_at(url) for url in (self.url, *self.key_pages)]
        return self.home is not None and all(page and (page.has_content or page.is_gone) for page in pages)

    @cached_property
    def knows_visiting(self) -> bool:
        """Whether no other page that the homepage links to promises the hours, or the way there."""
        if not (self.home and self.knows_business):
            return False
        seen = {without_language(url) for url in (self.url, *self.key_pages)}
        return seen.issuperset(map(without_language, filter(is_for_visitors, self.home.links)))

    @cached_property
    def key_pages(self) -> list[str]:
        """The contact and services pages, where a business says what its homepage leaves out."""
        if (home := self.home) is None:
            return []
        links = [link for link in home.links if is_page(link) and stem_of(link) != stem_of(home.url)]
        profile = home.profile
        contact, services = (
            [link for link in map(self.scope.own, named) if link in links]
            for named in ((profile.contact_links, profile.services_links) if profile else ((), ()))
        )
        chosen = (
            *home.entrances,
            next(chain(contact, filter(is_contact, links)), None),
            next(iter(services), None),
            next((link for link in links if "about" in path_of(link).lower()), None),
        )
        return distinct(filter(None, chosen))[:2]

    @cached_property
    def business_page(self) -> CheckedPage | None:
        """The page whose structured data says most about the business."""
        declaring = [(p.business.is_local, len(p.business.fields), p) for p in self.read if p.business]
        return max(declaring, key=lambda entry: entry[:2])[2] if declaring else None

    @property
    def business(self) -> Business | None:
        return self.business_page.business if self.business_page else None

    @property
    def has_hours(self) -> bool:
        return bool(self.facts.hours or (self.business and "openingHours" in self.business.fields))

    @cached_property
    def linkers(self) -> dict[str, list[str]]:
        """The pages that link to each address."""
        found = defaultdict(list)
        for page in self.read:
            for link in page.links:
                found[link].append(page.url)
        return dict(found)

    @cached_property
    def depths(self) -> dict[str, int]:
        """Clicks from the homepage."""
        depths, waiting = {self.url: 0}, deque([self.url])
        while waiting:
            url = waiting.popleft()
            for link in self.pages[url].links if url in self.pages else ():
                if (end := self.way(link)[-1]) not in depths:
                    depths[end] = depths[url] + 1
                    waiting.append(end)
        return depths

    @cached_property
    def listed(self) -> set[str]:
        """The sitemaps' addresses, as they were read."""
        return set(map(self.as_read, self.files.listed))

    @cached_property
    def closed_to_us(self) -> list[str]:
        """Pages that search engines may read, and we may not."""
        return [url for url in self.blocked if not (self.files.blocks_search(url) or is_utility(url))]

    @property
    def is_complete(self) -> bool:
        """Whether we saw every link that a search engine can."""
        return self._is_read_but_for_traps and not self.skipped

    @cached_property
    def knows_links(self) -> bool:
        """Whether all that was left unread is calendars and filters whose samples lead nowhere new."""
        if not (self._is_read_but_for_traps and self.skipped):
            return self.is_complete
        samples = {page.url for page in self.read if page.url not in self.listed and trap_of(page.url)}
        behind = (link for link, holders in self.linkers.items() if samples.issuperset(holders))
        return not any(self.as_read(link) in self.listed or not trap_of(link) for link in behind)

    @cached_property
    def _is_read_but_for_traps(self) -> bool:
        if self.home is None or self.left or self.closed_to_us:
            return False
        linkless = (Reason.NOT_FOUND, Reason.NOT_HTML, Reason.LOGIN_REQUIRED)
        return all(page.has_content or page.facts.reason in linkless for page in self.pages.values())

    @cached_property
    def unopened(self) -> set[str]:
        """The linked or listed pages and files that were not asked for, or gave no answer to go by."""
        found = set()
        for url in dict.fromkeys([*self.linkers, *self.files.listed]):
            if page := self.page_at(url):
                has_answered = page.is_read or page.is_failing or page.facts.reason is Reason.NOT_HTML
            else:
                has_answered = url in self.redirects
            if not has_answered and (is_file(url) or self._is_worth_asking(url)):
                found.add(url)
        return found

    def _is_worth_asking(self, url: str) -> bool:
        return is_page(url) and not is_utility(url) and (url in self.files.listed or not trap_of(url))

    def as_read(self, url: str) -> str:
        """An address that was not asked for stands for the same page under the homepage's scheme and www."""
        return url if url in self.pages or url in self.redirects else respelt(url, self.url)

    def way(self, url: str) -> list[str]:
        """The address, then each that it redirects to. In a loop, the last one is a repeat."""
        way = [self.as_read(url)]
        while way[-1] in self.redirects and way[-1] not in way[:-1] and len(way) < 20:
            # Respelling a redirect's own end would make a loop of one that only changes the scheme.
            target = self.redirects[way[-1]]
            way.append(target if self.as_read(target) in way else self.as_read(target))
        return way

    def page_at(self, url: str) -> CheckedPage | None:
        return self.pages.get(self.way(url)[-1])

    def was_asked(self, url: str) -> bool:
        url = self.as_read(url)
        return url in self.pages or url in self.redirects

    def other_page_named_by(self, url: str) -> str | None:
        """The different page that its canonical names. Google disregards one that does not open."""
        page = self.pages.get(url)
        other = self.page_at(page.facts.canonical) if page and page.facts.canonical else None
        is_other = page and other and other.is_read and other.digest != page.digest and url not in self.copies
        return other.url if other and is_other else None

    def _named_original(self, page: CheckedPage) -> str | None:
        """The page that its canonical names, if the two are one page, or may be."""
        named = page.facts.canonical
        if page.is_canonical or not named or not self.scope.own(named) or self.way(named)[-1] == page.url:
            return None
        if (other := self.page_at(named)) is None:
            # Nothing shows that it differs.
            return named
        if not other.is_read or not other.is_canonical:
            return None
        is_same = page.digest == other.digest or stem_of(page.url) == stem_of(other.url)
        is_alike = page.sketch and other.sketch and likeness(page.sketch, other.sketch) >= _COPY_LIKENESS
        # Shops show one product under each of its categories. A template gives every page the homepage's.
        shares_heading = other.url != self.url and page.facts.h1 and page.facts.h1 == other.facts.h1
        is_variant = is_paged(page.url) or trap_of(page.url) is not None
        return other.url if is_same or is_alike or shares_heading or is_variant else None

    def _is_rightly_hidden(self, page: CheckedPage) -> bool:
        """Owners keep lists of posts and calendars out of the index on purpose."""
        is_list = is_archive(page.url) or trap_of(page.url) is not None
        return is_list and not page.is_indexable and page.url not in self.listed and page.url != self.url
