"""Tell the old entries that a feed has only now published from those of its archive."""

from collections.abc import Sequence

from sabiya_crawl.news.sources.fresh_links import FreshLinks
from sabiya_crawl.news.sources.listing import FULL_FEED, described, matched, spellings, unpacked
from sabiya_crawl.news.sources.model import Link, Source


def backdated(fresh: FreshLinks, source: Source) -> list[Link]:
    """The dated entries that this feed lists for the first time, and that are too old already (F7)."""
    before, links = fresh.before.entries, fresh.in_order
    dated = [link for link in fresh.aged if link.published_at and fresh.remembered]
    old = unpacked(fresh.before.old) if dated else set()
    if not (unknown := {link for link in dated if old.isdisjoint(spellings(link.url))}):
        return []
    entries, stories = described(links, fresh.ids, source), {(was.words, was.date) for was in before}
    kept = [
        link
        for link, entry, was in zip(links, entries, matched(entries, before), strict=True)
        if was or (entry.words and (entry.words, entry.date) in stories) or old & spellings(link.url)
    ]
    unknown.difference_update(kept)
    # A short feed that has dropped nothing had room for these before.
    had_room = 0 < len(before) <= len(kept) and len(links) < FULL_FEED
    archive = set() if had_room else set(_beyond(kept, links))
    return [link for link in links if link in unknown and (link not in archive or link.moment > source.added)]


def _beyond(kept: Sequence[Link], links: Sequence[Link]) -> Sequence[Link]:
    """What comes into view at a feed's old end, when an entry is deleted or the feed is made longer."""
    if not kept:
        return links
    if kept[0].moment < kept[-1].moment:
        return links[: links.index(kept[0])]
    return links[links.index(kept[-1]) :]
