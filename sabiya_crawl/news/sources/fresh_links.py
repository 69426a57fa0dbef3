"""Which entries of a feed, sitemap or page are new articles of the source (F7)."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from sabiya_crawl.items import Entry
from sabiya_crawl.news.discovery.address_dates import address_period
from sabiya_crawl.news.discovery.wording import is_headline
from sabiya_crawl.news.links import may_be_article, text_key, url_key
from sabiya_crawl.news.sources.learned import is_bare
from sabiya_crawl.news.sources.listing import MOST_ENTRIES, Listing, digest, extended, spellings, unpacked
from sabiya_crawl.news.sources.model import Feed, Kind, Link, Source
from sabiya_crawl.policy.sofaar import DAY, FRESH, HOUR
from sabiya_crawl.reading.dates import read_moment
from sabiya_crawl.reading.feeds import sitemap_entry
from sabiya_crawl.reading.moments import iso, timestamp
from sabiya_crawl.reading.sitemaps import Sitemap
from sabiya_crawl.reading.social import is_social_profile
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.urls import is_file, site_of, web_url

# A lastmod that so many entries share is when the sitemap was made.
_STAMPED_ON_ALL = 20
# The top of a list shows which site it is for, and is read in full at every poll.
_TOP = 200
# Entries between two pauses: those that are read in full, and those that are only glanced at.
_BATCH, _QUICK_BATCH = 200, 5_000
_FARTHEST_ZONE = 12 * HOUR


class FreshLinks:
    """One poll's links that may be new.

    Its methods that read a list are generators, which pause between batches so that other sites go on.
    """

    def __init__(self, source: Source, feed: Feed, before: Listing | None, now: float) -> None:
        self._source, self._feed, self._now = source, feed, now
        self._sites = {*source.sites, *source.also}
        self._oldest = min(now - FRESH, feed.last_good_poll or feed.since or now)
        self.remembered, self.before = before, before or Listing()
        # The digests that this poll adds to the listing's.
        self._old: set[bytes] = set()
        self._undated: set[bytes] = set()
        # What is recent, as far as the list says. Each rule that is applied leaves fewer.
        self.links: list[Link] = []
        # Not new any more, though their titles may still be corrected.
        self.aged: list[Link] = []
        # Both kinds, as the list has them.
        self.in_order: list[Link] = []
        # Each link's id in the feed, by its key.
        self.ids: dict[str, str] = {}
        # A feed's dated stories whose links we cannot follow: they are a list's, or another story's.
        self.skipped: list[Link] = []
        self._first: dict[str, Link] = {}
        self.newest: float | None = None
        self.has_old = False
        self.outside_links = 0
        # The first of those that would be new articles, if their sites were the source's.
        self.outside: list[Link] = []

    def taken(self, most_undated: int | None) -> list[Link]:
        undated = [link for link in self.links if link.is_undated]
        return [link for link in self.links if not link.is_undated] + undated[:most_undated]

    def read(self, entries: Iterable[Entry], kind: Kind) -> Iterator[None]:
        rest = iter(entries)
        batch = list(islice(rest, _BATCH))
        for site, count in Counter(site_of(entry.url) for entry in batch).most_common(1):
            if count > len(batch) / 2 and kind is Kind.FEED:
                self._sites.add(site)
        while batch:
            for entry in batch:
                self._add(entry)
            if batch := list(islice(rest, _BATCH)):
                yield

    def read_sitemap(self, sitemap: Sitemap) -> Iterator[None]:
        """Most of a sitemap is its site's archive, which is dropped before any address or date is parsed."""
        written = sitemap.locations()
        # A news sitemap is short, and says when an entry was published, so one that is backdated shows.
        is_news = len(written) <= MOST_ENTRIES and any(row.published for row in islice(sitemap.entries(), 1))
        listed = sitemap.entries(since="" if is_news else (iso(max(1, self._oldest - DAY)) or "")[:10])
        rows = []
        while batch := list(islice(listed, _QUICK_BATCH)):
            rows += [(row, digest(row.location), None if row.published else row.lastmod) for row in batch]
            yield
        self.has_old = len(written) > len(rows)
        if self.remembered is None:
            for start in range(0, len(written), _QUICK_BATCH):
                self._old.update(map(digest, written[start : start + _QUICK_BATCH]))
                yield
            self._old.difference_update(key for _, key, _ in rows)
        stamps = Counter(lastmod for _, _, lastmod in rows if lastmod)
        shared = {stamp for stamp, count in stamps.items() if count > _STAMPED_ON_ALL}
        stale = {stamp for stamp in shared if self._is_old(read_moment(stamp, self._source.timezone))}
        self._old.update(key for _, key, lastmod in rows if lastmod in stale)
        rows, undated = [row for row in rows if row[2] not in stale], {"", *shared}
        known = unpacked(self.before.old + self.before.undated) if len(rows) > _TOP else set()
        is_first, wanted, count = self._feed.last_good_poll is None, [], 0
        for row, key, lastmod in rows:
            count += lastmod in undated
            if lastmod not in undated or count <= _TOP or not (is_first or key in known):
                wanted.append((row, lastmod in undated))
            if lastmod in undated and key not in known:
                self._undated.add(key)
        entries = ((sitemap_entry(row, self._source.timezone), is_undated) for row, is_undated in wanted)
        yield from self.read(
            (Entry(url=e.url, title=e.title) if is_undated else e for e, is_undated in entries if e),
            Kind.FEED,
        )

    def drop(self, keys: Container[str]) -> None:
        self.links = [link for link in self.links if link.url_key not in keys]

    def drop_passed_over(self, old: bytes, undated: bytes) -> None:
        """Leave out what a list showed to be old, and what it held without a date before."""
        if not all(link.published_at for link in self.links):
            self._undated.update(digest(link.url) for link in self.links if link.is_undated)
            passed = {False: unpacked(old), True: unpacked(old + undated)}
            self.links = [
                link
                for link in self.links
                if link.published_at or passed[link.is_undated].isdisjoint(spellings(link.url))
            ]

    def take_overflow(self) -> list[Link]:
        """Remove and return the new links that are too many for one transaction. The newest stay."""
        if len(self.links) <= MOST_ENTRIES:
            return []
        self.drop_passed_over(self.before.old, self.before.undated)
        links = sorted(self.links, key=lambda link: -link.moment)
        self.links = links[:MOST_ENTRIES]
        return [link for link in links[MOST_ENTRIES:] if self._feed.last_good_poll or not link.is_undated]

    def listing(self) -> Listing:
        """What the next poll must know. The undated links that were not taken stay passed over."""
        return Listing(
            extended(self.before.old, self._old),
            extended(self.before.undated, self._undated),
            self.before.entries,
        )

    def _is_old(self, moment: str | None) -> bool:
        return moment is not None and timestamp(moment) < self._oldest

    def _add(self, entry: Entry) -> None:
        if not (url := web_url(entry.url)):
            return
        published_at = None if entry.is_lastmod else entry.published_at
        dated = self._source.learned.with_offset(entry.published_at)
        moment = min(self._now, timestamp(dated)) if dated else self._now
        if not published_at and moment >= self._oldest and (period := address_period(url)):
            moment = min(moment, period[1] + DAY)  # The day in an address is the publisher's own.
        # After an outage, a time in an unknown zone may be later than it seems.
        doubt = _FARTHEST_ZONE if dated and self._oldest < self._now - FRESH and is_bare(dated) else 0
        is_old = moment + doubt < self._oldest
        if is_old:
            self._old.add(digest(without_tracking(url)))
        if (site := site_of(url)) not in self._sites:
            self.outside_links += 1
            self._undated -= spellings(url)  # Its site may yet be approved.
            if not is_old and len(self.outside) < _TOP and may_be_article(url) and not is_social_profile(url):
                self.outside.append(Link(url, site, url_key(url), entry.title, dated, None, moment))
            return
        self.has_old |= is_old
        if dated or is_old:
            self.newest = max(self.newest or 0, moment)
        if is_old and not ((entry.title or published_at) and len(self.aged) < _TOP):
            return
        key, is_modified = url_key(url), bool(dated and not published_at)
        link = Link(url, site, key, entry.title, published_at, entry.summary, moment, is_modified=is_modified)
        # An entry with an empty link resolves to the feed itself.
        if is_article := url != self._feed.url and may_be_article(url):
            (self.aged if is_old else self.links).append(link)
            self.in_order.append(link)
            if entry.id:
                self.ids[key] = entry.id
        if published_at and not is_old and is_headline(link.title):
            first = self._first.setdefault(key, link)
            if (first.url != url and first.title != link.title) or not (is_article or is_file(url)):
                self.skipped.append(replace(link, url_key=text_key(f"{key} {link.title}")))
