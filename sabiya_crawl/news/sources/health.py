"""How each source is doing: when it last worked, how late its articles are, and what is wrong."""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from sabiya_crawl.engine.rules.pace import Ledger, Now
from sabiya_crawl.engine.state.pacer import Pacer
from sabiya_crawl.news.sources.model import EXCLUDED, Feed, Kind, Source, State, Tier, as_error
from sabiya_crawl.news.sources.planning import coverage
from sabiya_crawl.news.sources.polling import allowance
from sabiya_crawl.news.store import feeds, missed, queue, sharing, site_limits, sources
from sabiya_crawl.news.store.missed import Losses
from sabiya_crawl.news.store.site_limits import SiteLimits
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sofaar import DAY, FRESH, HOUR, LEAST_COVERAGE, MINUTE, STALE
from sabiya_crawl.reading.moments import iso
from sabiya_crawl.reading.urls import site_of

_SAME_TEXT, _SITES_NAMED = 2, 3


@dataclass
class SourceStatus:
    source: Source
    # With those that it shares.
    feeds: list[Feed]
    limits: SiteLimits
    # Its queued links, those of them that have failed, and the articles that it has lately given up.
    waiting: int
    retrying: int
    missed: Losses
    # The requests a day that polls want of its site, those of other sources too. Known where links wait.
    wanted_polls: float
    now: float

    @property
    def site(self) -> str:
        return site_of(self.source.url)

    @property
    def is_blocked(self) -> bool:
        return self.limits.blocked

    @property
    def polled(self) -> list[Feed]:
        """What is asked for articles now."""
        return [feed for feed in self.feeds if feed.state in (State.ACTIVE, State.REDUNDANT)]

    @property
    def has_worked(self) -> bool:
        return any(map(_has_listed, self.feeds))

    @property
    def next_poll(self) -> float | None:
        polls = [feed.next_poll for feed in self.feeds if feed.next_poll is not None]
        return max(self.now, min(polls)) if polls and not self.is_blocked else None

    @property
    def failure(self) -> CrawlError | None:
        """Why the source can bring no articles at all."""
        if self.is_blocked:
            return CrawlError(Reason.ADDRESS_NOT_ALLOWED, f"{self.site} is blocked by the operator")
        if any(feed.is_untried or (_has_listed(feed) and not feed.failures) for feed in self.polled):
            return None
        named = [feed for feed in self.feeds if feed.tier is Tier.NAMED]
        if problem := next((feed.problem for feed in (*self.polled, *named) if feed.problem), None):
            return as_error(problem)
        if any(feed.kind is Kind.INDEX for feed in self.polled):
            return CrawlError(Reason.NOTHING_FOUND, f"no sitemap of recent articles at {self.source.url}")
        return CrawlError(Reason.NOTHING_FOUND, f"no feed, sitemap or article link at {self.source.url}")

    def warnings(self, ledger: Ledger, pacer: Pacer, now: Now) -> Iterator[str]:
        for feed in self.polled:
            if feed.problem:
                yield f"{feed.url} fails: {feed.problem}"
            elif feed.kind is Kind.FEED and (feed.newest or self.source.added) < self.now - STALE:
                yield f"stale feed: {feed.url} has had nothing new for {STALE // DAY} days or more"
            if (feed.turned_over or 0) > self.now - DAY:
                yield f"{feed.url} broke off or changed completely between polls: articles may be missed"
        for feed in self.feeds:
            if feed.unfollowed:
                yield f"{feed.url} names {feed.unfollowed} feeds too many for one source: add them as sources"
            if feed.kind is Kind.HOME and feed.problem and not (feed in self.polled or feed.is_unproven):
                yield f"the front page cannot be compared with the feeds: {feed.problem}"
        if (share := coverage(self.feeds)) is not None and share < LEAST_COVERAGE:
            yield f"its lists have {share:.0%} of the front page's stories, so others may be missed"
        is_idle = share is None and (self.source.last_article or self.now) < self.now - DAY
        if is_idle and any(feed.has_fallen_silent(self.now) for feed in self.polled):
            yield f"a busy source has had nothing new since {iso(self.source.last_article)}"
        if self.missed.lost:
            yield _in_words(self.missed)
        if self.retrying:
            yield f"{self.retrying} failed, and will be tried again"
        if self.source.problem:
            yield f"the last article: {self.source.problem}"
        if self.source.repeats >= _SAME_TEXT:
            is_excluded = self.source.text_key == EXCLUDED
            what = "are excluded by robots.txt or by their pages" if is_excluded else "have the same text"
            yield f"the last {self.source.repeats + 1} articles {what}"
        if any(feed.next_poll and feed.next_poll < self.now - HOUR for feed in self.feeds):
            yield "a poll is over an hour late: is `news` running?"
        bot = pacer.bot
        if self.waiting and allowance(ledger, bot.pace, bot.name, self.wanted_polls, now).articles <= 0:
            yield f"the daily budget is used up or kept for polls, with {self.waiting} waiting"
        if ledger.paused_until > now.wall:
            until = iso(ledger.paused_until)
            yield f"rate_limited: the site asked us to wait until {until}; `sources resume` lifts that"

    def health(self, pacer: Pacer, now: Now) -> dict[str, object]:
        with pacer.ledger(self.site) as ledger:
            failure, used = self.failure, ledger.used(now)[0]
            problems = [str(failure)] if failure else list(self.warnings(ledger, pacer, now))
        is_new = all(feed.last_good_poll is None for feed in self.feeds)
        sound = "warning" if problems else "new" if is_new else "ok"
        delays = self.source.delays
        return {
            "source": self.source.url,
            "status": "blocked" if self.is_blocked else "failing" if failure else sound,
            "last_worked": iso(max((f.last_good_poll or 0 for f in self.feeds if _has_listed(f)), default=0)),
            "last_article": iso(self.source.last_article),
            "delay_minutes": round(statistics.median(delays) / MINUTE, 1) if delays else None,
            "coverage": None if (share := coverage(self.feeds)) is None else round(share, 2),
            "waiting": self.waiting,
            "missed": self.missed.lost,
            "requests_today": used,
            "outside_links": sum(feed.outside_links for feed in self.polled),
            "reason": failure.reason if failure else None,
            "problems": problems,
        }

    def listing(self, adopted: list[str]) -> dict[str, object]:
        learned = self.source.learned
        return {
            "source": self.source.url,
            "site": self.site,
            "name": self.source.name,
            "country": self.source.country,
            "tags": self.source.tags,
            "timezone": self.source.timezone or (learned.zone and learned.zone.tzname(None)),
            "also": self.source.also,
            "adopted": adopted,
            "feeds": [
                feed.address for feed in self.polled if feed.state is State.ACTIVE and feed.last_good_poll
            ],
            "redundant": [feed.address for feed in self.polled if feed.state is State.REDUNDANT],
            "list_shapes": learned.list_shapes,
            "ignored_parameters": learned.idle_parameters,
            "next_poll": iso(self.next_poll),
            "rate": self.limits.gap or None,
            "daily_requests": self.limits.daily_requests,
            "daily_polls": self.limits.daily_polls,
            "blocked": self.is_blocked,
        }


def statuses(db: Connection, now: float) -> list[SourceStatus]:
    by_source = defaultdict(list)
    for feed in feeds.stored(db):
        by_source[feed.source_id].append(feed)
    shared: dict[int, list[Feed]] = defaultdict(list)
    for naming, polling in sharing.ties(db):
        shared[naming] += by_source[polling]
    given, waiting = site_limits.stored(db), queue.waiting(db)
    losses = missed.losses(db, now - FRESH)
    stored = sources.stored(db)
    held_up = {site_of(found.url) for found in stored if found.id in waiting}
    wanted = {site: feeds.schedule(db, site, None).requests_a_day for site in held_up}
    return [
        SourceStatus(
            found,
            by_source[found.id] + shared[found.id],
            given.get(site_of(found.url), SiteLimits()),
            *waiting.get(found.id, (0, 0)),
            losses[found.id],
            wanted.get(site_of(found.url), 0),
            now,
        )
        for found in stored
    ]


def _in_words(losses: Losses) -> str:
    sites = ", ".join(site for site, _ in losses.outside.most_common(_SITES_NAMED))
    more = ", ..." * (len(losses.outside) > _SITES_NAMED)
    why = f", {losses.outside.total()} for linking to another site ({sites}{more})" if sites else ""
    among = f" among its {losses.listed} links" if losses.listed > losses.lost else ""
    return f"{losses.lost} given up in the last two days{why}: `sources missed` lists them{among}"


def _has_listed(feed: Feed) -> bool:
    """An empty feed that the site names does work. A guess or a page must have had an article to show it."""
    return (feed.kind is Kind.FEED and feed.tier < Tier.GUESSED) or bool(
        feed.newest or (feed.listed and feed.kind is not Kind.FEED)
    )
