"""Queue what is new in a poll's links, follow its corrections, and compare the front page with the feeds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from sqlalchemy import Connection

from sabiya_crawl.items import Entry
from sabiya_crawl.news.discovery.wording import is_headline
from sabiya_crawl.news.links import url_key
from sabiya_crawl.news.sources import polling
from sabiya_crawl.news.sources.backdated import backdated
from sabiya_crawl.news.sources.fresh_links import FreshLinks
from sabiya_crawl.news.sources.learned import is_bare
from sabiya_crawl.news.sources.listing import (
    FULL_FEED,
    MOST_ENTRIES,
    Known,
    described,
    matched,
    remembered,
    spellings,
    unpacked,
)
from sabiya_crawl.news.sources.model import Feed, Kind, Link, Source, State, Tier, Unlisted
from sabiya_crawl.news.sources.planning import homepage
from sabiya_crawl.news.store import listings, missed, queue, seen, sources
from sabiya_crawl.news.store.archive.changes import correct_headline
from sabiya_crawl.policy.sofaar import FIRST_VISIT_UNDATED, FRESH, MINUTE


def take_in(
    db: Connection, source: Source, feed: Feed, others: list[Feed], fresh: FreshLinks, now: float
) -> tuple[list[Link], list[Known]]:
    """Queue the new links of a feed, sitemap or section. Returns them, and all of its entries."""
    is_feed, is_first = feed.kind is Kind.FEED, feed.last_good_poll is None
    entries = _follow_entries(db, source, fresh, now) if is_feed else described(fresh.links, {}, source)
    if is_feed and (home := homepage(others)) and home.unlisted:
        entries = _follow_front_page(db, home, fresh, entries)
    recent = fresh.links
    _drop_known(db, source, feed, others, fresh)
    # The top of a guessed sitemap may be the site's fixed pages.
    is_trusted = feed.is_page or feed.tier < Tier.GUESSED
    if feed.fills_gap and (home := homepage(others)):
        is_trusted = any(link.url_key in home.unlisted for link in recent)
    taken = fresh.taken(FIRST_VISIT_UNDATED * is_trusted if is_first else None)
    links = queue.add(
        db, source.id, _above_old(db, taken, recent, others) if is_first and feed.is_page else taken
    )
    if is_feed:
        _note_passed_over(db, source, others, fresh, now)
    listing = fresh.listing()
    listing.entries = remembered(entries, listing.entries, now)
    listings.save(db, feed.id, listing, fresh.remembered)
    if not is_first and is_feed:
        _read_clock(db, source, feed, links, now)
    if is_feed and feed.tier is not Tier.GIVEN and not feed.is_passing:
        feed.state = State.REDUNDANT if polling.is_redundant(feed, recent, others) else State.ACTIVE
    _note_links(feed, fresh, recent, links, now)
    return links, entries


def compare_front_page(
    db: Connection, source: Source, home: Feed, others: list[Feed], entries: list[Entry], now: float
) -> list[Link]:
    """Queue the homepage's stories that no other list has brought, and note how many those are."""
    before = listings.get(db, home.id)
    is_first = before is None and not home.listed
    fresh = FreshLinks(
        source, replace(home, last_good_poll=None, since=None) if is_first else home, before, now
    )
    list(fresh.read(entries, Kind.HOME))
    recent = fresh.links
    own = dict(zip((link.url_key for link in recent), described(recent, {}, source), strict=True))
    renamed = _listed_elsewhere(db, recent, own, others)
    brought = queue.known(db, source, recent, with_notes=False) | renamed
    fresh.drop(renamed)
    _drop_known(db, source, home, others, fresh)
    new = fresh.taken(FIRST_VISIT_UNDATED if is_first else None)
    if is_first and any(other.lists_articles for other in others):
        # The feeds' links go first, so that their canonical addresses are known by then.
        new = [replace(link, moment=min(link.moment, now - FRESH)) for link in new]
    links = queue.add(db, source.id, new, from_front_page=True)
    listings.save(db, home.id, fresh.listing(), before)
    # At a first visit, a feed that was read just before the page has had its chance too.
    found = home.last_good_poll - MINUTE if home.uncompared and home.last_good_poll else now
    home.unlisted = {key: link for key, link in home.unlisted.items() if key in own}
    home.unlisted |= {link.url_key: Unlisted(found, own[link.url_key].words) for link in links}
    home.covered, home.uncompared = len(brought - home.unlisted.keys()), []
    _note_links(home, fresh, recent, links, now)
    return links


def note_listed(home: Feed, entries: Sequence[Known]) -> int:
    """Credit a list with those of the front page's stories that only the front page had. Returns how many."""
    keys, words = {entry.url_key for entry in entries}, Counter(link.words for link in home.unlisted.values())
    titles = {entry.words for entry in entries if entry.is_own and entry.words and words[entry.words] == 1}
    listed = [key for key, link in home.unlisted.items() if key in keys or link.words in titles]
    for key in listed:
        del home.unlisted[key]
    home.covered += len(listed)
    return len(listed)


def _follow_entries(db: Connection, source: Source, fresh: FreshLinks, now: float) -> list[Known]:
    """Know each entry that the feed has listed before, though its address or its title has changed."""
    links = [*fresh.links, *fresh.aged]
    entries = described(links, fresh.ids, source)
    pairs = list(zip(links, entries, matched(entries, fresh.before.entries), strict=True))
    # The address that failed may be the one that was wrong.
    lost = missed.lost(db, (was.url_key for _, entry, was in pairs if was and was.path != entry.path))
    times_listed, renamed, followed = Counter(link.url_key for link in links), {}, []
    for link, entry, was in pairs:
        if was and was.url_key != link.url_key and was.url_key not in lost:
            renamed[link.url_key] = was.url_key
            entry = entry._replace(url_key=was.url_key)
            queue.amend(db, was.url_key, url=link.url, site=link.site, listed_url=None, hops=0)
            is_new_path = not entry.path or was.path != entry.path
            if is_new_path and (article_id := seen.among(db, [was.url_key]).get(was.url_key)):
                seen.mark(db, [link.url_key], article_id)
        # A live page is listed once for each of its posts.
        is_same = was and was.url_key == entry.url_key and times_listed[link.url_key] == 1
        if was and is_same and was.title and link.title and was.title != entry.title:
            queue.amend(db, was.url_key, title=link.title)
            if article_id := seen.among(db, [was.url_key]).get(was.url_key):
                correct_headline(db, article_id, link.title, now)
        followed.append(entry)
    fresh.links = [replace(link, url_key=renamed.get(link.url_key, link.url_key)) for link in fresh.links]
    return followed


def _follow_front_page(db: Connection, home: Feed, fresh: FreshLinks, entries: list[Known]) -> list[Known]:
    """Know the entries that the front page brought first, at the same address without the feed's query."""
    pairs = zip(fresh.links, entries, strict=False)
    bare = {link.url_key: url_key(link.url.partition("?")[0]) for link, entry in pairs if entry.path}
    taken = home.unlisted.keys() - missed.lost(db, home.unlisted)
    renamed = {key: plain for key, plain in bare.items() if plain != key and plain in taken}
    for key, plain in renamed.items():
        seen.mark(db, [key], seen.among(db, [plain]).get(plain))
    fresh.links = [replace(link, url_key=renamed.get(link.url_key, link.url_key)) for link in fresh.links]
    return [entry._replace(url_key=renamed.get(entry.url_key, entry.url_key)) for entry in entries]


def _drop_known(db: Connection, source: Source, feed: Feed, others: list[Feed], fresh: FreshLinks) -> None:
    fresh.drop_passed_over(fresh.before.old, fresh.before.undated)
    known = queue.known(db, source, fresh.links)
    taken_up = home.unlisted.keys() & known if (home := homepage(others)) else set()
    for link in fresh.links:
        if link.published_at and link.url_key in taken_up:
            queue.amend(
                db, link.url_key, title=link.title, published_at=link.published_at, summary=link.summary
            )
    fresh.drop(known)
    if not all(link.published_at for link in fresh.links):
        # That a sitemap held a link at its first poll does not make the link old for a page.
        alike = {other.id for other in others if other.is_page or not feed.is_page}
        found = listings.of_feeds(db, [other.id for other in others])
        fresh.drop_passed_over(
            b"".join(listing.old for listing in found.values()),
            b"".join(listing.undated for feed_id, listing in found.items() if feed_id in alike),
        )


def _note_passed_over(
    db: Connection, source: Source, others: list[Feed], fresh: FreshLinks, now: float
) -> None:
    """Show the operator the stories that a feed tells of, and that we may not fetch (F7, F8)."""
    missed.note_skipped(db, source.id, fresh.skipped[:MOST_ENTRIES], now)
    # Among dated stories, a link without a date is a fixture of the feed.
    outside = [link for link in fresh.outside if link.published_at or not fresh.newest]
    if late := backdated(fresh, source):
        old = _old_in(db, others)
        late = [link for link in late if old.isdisjoint(spellings(link.url))]
    known = queue.known(db, source, [*outside, *late])
    missed.note_outside(db, source.id, [link for link in outside if link.url_key not in known], now)
    missed.note_backdated(db, source.id, [link for link in late if link.url_key not in known], now)


def _old_in(db: Connection, feeds: list[Feed]) -> set[bytes]:
    return unpacked(b"".join(found.old for found in listings.of_feeds(db, [f.id for f in feeds]).values()))


def _above_old(db: Connection, links: list[Link], page: list[Link], others: list[Feed]) -> list[Link]:
    """A section has its newest first, so what follows a link that a feed has shown to be old is old too."""
    old = _old_in(db, others)
    above = set(takewhile(lambda link: old.isdisjoint(spellings(link.url)), page))
    return [link for link in links if link in above or not link.is_undated]


def _listed_elsewhere(
    db: Connection, links: list[Link], own: dict[str, Known], others: list[Feed]
) -> set[str]:
    """The links that a feed has under another address, going by their number, path or headline."""
    found = listings.of_feeds(db, [other.id for other in others if other.kind is Kind.FEED])
    entries = [entry for listing in found.values() for entry in listing.entries if entry.is_own]
    lost = missed.lost(db, (entry.url_key for entry in entries))
    marks = {
        mark
        for entry in entries
        if entry.url_key not in lost
        for mark in (entry.number, entry.path, entry.words)
    } - {""}
    titles = Counter(entry.words for entry in own.values())
    return {
        link.url_key
        for link in links
        if (entry := own[link.url_key]).number in marks
        or (entry.path in marks and "?" not in link.url)
        or (entry.words in marks and titles[entry.words] == 1 and is_headline(link.title))
    }


def _read_clock(db: Connection, source: Source, feed: Feed, links: list[Link], now: float) -> None:
    if times := [link.published_at for link in links if link.published_at and is_bare(link.published_at)]:
        source.learned.note_arrival(max(times), feed.last_good_poll or now, now)
        sources.save_learned(db, source)


def _note_links(feed: Feed, fresh: FreshLinks, recent: list[Link], new: list[Link], now: float) -> None:
    feed.newest = max([fresh.newest or 0, feed.newest or 0, *(link.moment for link in new)]) or None
    dated = [link.moment for link in recent if link.published_at]
    feed.oldest = min(dated) if len(dated) >= FULL_FEED and not (fresh.has_old or feed.is_page) else None
    # A front page is chosen by its editors, and may change completely while it loses nothing.
    if feed.state is not State.SPARE and polling.has_turned_over(feed, recent, not fresh.has_old):
        feed.turned_over = now
    feed.listed, feed.outside_links = " ".join(polling.short_keys(recent)), fresh.outside_links
