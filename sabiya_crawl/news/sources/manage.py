"""What an operator does with the list of sources."""

import time
from urllib.parse import urlsplit

from sqlalchemy import Connection

from sabiya_crawl.engine.state.pacer import Pacer, now
from sabiya_crawl.news.links import feed_key
from sabiya_crawl.news.sources.health import statuses
from sabiya_crawl.news.sources.model import Source, Tier
from sabiya_crawl.news.store import feeds, missed, sources
from sabiya_crawl.news.store.archive import outlets
from sabiya_crawl.policy.sofaar import DAY
from sabiya_crawl.reading.urls import site_of

_ADOPTED_FOR = 30 * DAY


def on_site(db: Connection, site: str) -> list[Source]:
    return [source for source in sources.stored(db) if source.is_on(site)]


def listing(db: Connection, site: str | None = None) -> list[dict[str, object]]:
    moment = time.time()
    return [
        found.listing(outlets.adopted(db, found.source, moment - _ADOPTED_FOR))
        for found in statuses(db, moment)
        if not site or found.source.is_on(site)
    ]


def health(db: Connection, pacer: Pacer, site: str | None = None) -> list[dict[str, object]]:
    """Those in trouble come first."""
    ids = _ids(db, site)
    rows = [found.health(pacer, now()) for found in statuses(db, time.time()) if found.source.id in ids]
    return sorted(rows, key=lambda row: (row["status"] != "failing", row["status"] != "warning"))


def given_up(db: Connection, site: str | None = None) -> list[dict[str, object]]:
    """`site` is a source's, or the one that a link leads to."""
    stored = sources.stored(db)
    rows = missed.listed(db, {source.id: source.url for source in stored})
    there = {source.url for source in stored if not site or source.is_on(site)}
    rows = [row for row in rows if row["source"] in there or row["site"] == site]
    if site and not (there or rows):
        raise ValueError(f"no source is on {site}, and no link to it was given up")
    return rows


def retry(db: Connection, site: str) -> tuple[int, int]:
    """How many missed links were queued again, and how many stay behind their walls."""
    for source in on_site(db, site):
        # What was taken for a list is asked for again too.
        sources.change(db, source.id, learned=vars(source.learned) | {"lists": {}})
    return missed.retry(db, _ids(db, site))


def resume(pacer: Pacer, site: str) -> float | None:
    """Lift the site's pause and back-off. Returns when the pause would have ended."""
    with pacer.ledger(site) as ledger:
        until = ledger.paused_until
        ledger.resume()
    return until if until > time.time() else None


def remove(db: Connection, urls: list[str]) -> list[str]:
    """All of these sources, or none. A site's name will do for its only source."""
    stored = sources.stored(db)
    chosen = {source.id: source.url for source in (_meant(db, url, stored) for url in urls)}
    sources.remove(db, list(chosen))
    return list(chosen.values())


def _ids(db: Connection, site: str | None) -> set[int]:
    if not (found := on_site(db, site) if site else sources.stored(db)) and site:
        raise ValueError(f"no source is on {site}")
    return {source.id for source in found}


def _meant(db: Connection, url: str, stored: list[Source]) -> Source:
    key, site = feed_key(url), site_of(url)
    there = [source for source in stored if site in source.sites]
    for source in there:
        given = (feed for feed in feeds.of_source(db, source.id) if feed.tier is Tier.GIVEN)
        if any(key in (feed_key(feed.url), feed.redirect_key) for feed in given):
            return source
    if len(there) == 1 and urlsplit(url)[1:4] in ((site, "/", ""), (f"www.{site}", "/", "")):
        return there[0]
    others = f" Those on {site}: {', '.join(source.url for source in there)}" if there else ""
    raise ValueError(f"{url} is not a source.{others}")
