"""What an operator does with the list of sources."""

import time
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Connection

from sabiya_crawl.engine.state.pacer import Pacer, now
from sabiya_crawl.news.links import feed_key
from sabiya_crawl.news.sources.health import SourceStatus, statuses
from sabiya_crawl.news.sources.listed import Listed
from sabiya_crawl.news.sources.model import Tier
from sabiya_crawl.news.store import missed, site_limits, sources
from sabiya_crawl.news.store.database import Database
from sabiya_crawl.news.store.site_limits import SiteLimits
from sabiya_crawl.reading.urls import site_of


class SourceManager:
    def __init__(self, db: Database, pacer: Pacer) -> None:
        self._db = db
        self._pacer = pacer

    def add(self, given: list[Listed]) -> dict[int, bool]:
        return self._db.change(sources.add, given, time.time())

    def statuses(self, site: str | None = None) -> list[SourceStatus]:
        stored = self._db.look(statuses, time.time())
        return [
            found for found in stored if site is None or site in (*found.source.sites, *found.source.also)
        ]

    def health(self, site: str | None = None) -> list[dict[str, object]]:
        """Those in trouble come first."""
        rows = [found.health(self._pacer, now()) for found in self._of_site(site)]
        return sorted(rows, key=lambda row: (row["status"] != "failing", row["status"] != "warning"))

    def missed(self, site: str | None = None) -> list[dict[str, object]]:
        return self._db.look(missed.listed, {found.source.id for found in self._of_site(site)})

    def retry(self, site: str) -> tuple[int, int]:
        """How many missed links were queued again, and how many stay behind their walls."""
        return self._db.change(_retry, [found.source.id for found in self._of_site(site)])

    def resume(self, site: str) -> float | None:
        """Lift the site's pause and back-off. Returns when the pause would have ended."""
        with self._pacer.ledger(site) as ledger:
            until = ledger.paused_until
            ledger.resume()
        return until if until > time.time() else None

    def remove(self, urls: list[str]) -> list[str]:
        """All of these sources, or none. A site's name will do for its only source."""
        stored = self.statuses()
        chosen = {found.source.id: found.source.url for found in (_meant(url, stored) for url in urls)}
        self._db.change(sources.remove, list(chosen))
        return list(chosen.values())

    def set_limits(self, site: str, **changes: Any) -> SiteLimits:
        return self._db.change(site_limits.change, self._pacer, site, **changes)

    def _of_site(self, site: str | None) -> list[SourceStatus]:
        if not (found := self.statuses(site)) and site:
            raise ValueError(f"no source is on {site}")
        return found


def _retry(db: Connection, source_ids: list[int]) -> tuple[int, int]:
    for source in filter(None, (sources.get(db, source_id) for source_id in source_ids)):
        # What was taken for a list is asked for again too.
        sources.change(db, source.id, learned=vars(source.learned) | {"lists": {}})
    return missed.retry(db, source_ids)


def _meant(url: str, stored: list[SourceStatus]) -> SourceStatus:
    key, site = feed_key(url), site_of(url)
    on_site = [found for found in stored if site in found.source.sites]
    for found in on_site:
        given = (f for f in found.feeds if f.tier is Tier.GIVEN and f.source_id == found.source.id)
        if any(key in (feed_key(f.url), f.redirect_key) for f in given):
            return found
    if len(on_site) == 1 and urlsplit(url)[1:4] in ((site, "/", ""), (f"www.{site}", "/", "")):
        return on_site[0]
    others = f" Those on {site}: {', '.join(found.source.url for found in on_site)}" if on_site else ""
    raise ValueError(f"{url} is not a source.{others}")
