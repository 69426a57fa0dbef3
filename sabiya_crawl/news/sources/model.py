"""A source, its feeds and their links."""

import math
import re
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from sabiya_crawl.news.sources.learned import Learned
from sabiya_crawl.policy.outcomes import NO_ANSWER, CrawlError, Reason
from sabiya_crawl.policy.sofaar import DAY, FAILURES_IN_A_ROW, SHORTEST_POLL, STALE

_FEED_ADDRESS = re.compile(r"(?<![a-z])(?:rss|sitemap|(?:feeds?|atom|xml|rdf)(?![a-z]))", re.IGNORECASE)
# What is never asked for again (B8).
WALLS = frozenset({Reason.BOT_WALL, Reason.LOGIN_REQUIRED, Reason.NEEDS_COOKIES})
_LONGEST_PROBLEM = 1_000
# In articles a day. A quieter list may well bring none for a day.
_BUSY = 5
# In place of a text's key, for a link that robots.txt or its page keeps from us.
EXCLUDED = "excluded"
_ZONES = {
    "ae": "Asia/Dubai",
    "bh": "Asia/Bahrain",
    "dz": "Africa/Algiers",
    "eg": "Africa/Cairo",
    "iq": "Asia/Baghdad",
    "jo": "Asia/Amman",
    "kw": "Asia/Kuwait",
    "lb": "Asia/Beirut",
    "ly": "Africa/Tripoli",
    "ma": "Africa/Casablanca",
    "mr": "Africa/Nouakchott",
    "om": "Asia/Muscat",
    "ps": "Asia/Hebron",
    "qa": "Asia/Qatar",
    "sa": "Asia/Riyadh",
    "sd": "Africa/Khartoum",
    "sy": "Asia/Damascus",
    "tn": "Africa/Tunis",
    "ye": "Asia/Aden",
}


@dataclass(frozen=True)
class Source:
    id: int
    url: str
    added: float
    timezone: str | None
    # The site that was given and those it redirects to; and those that the operator approved.
    sites: list[str]
    also: list[str]
    last_article: float | None
    # From publication to the store, in seconds, for the latest articles.
    delays: list[int]
    # The last article's text, and how many articles before it had the same.
    text_key: str | None
    repeats: int
    # What went wrong with the last article.
    problem: str | None
    # As the operator's list gives them. A country that is known has its ISO code.
    name: str | None = None
    country: str | None = None
    tags: list[str] = field(default_factory=list)
    learned: Learned = field(default_factory=Learned)

    def is_on(self, site: str) -> bool:
        return site in self.sites or site in self.also


@dataclass(frozen=True)
class Link:
    url: str
    site: str
    url_key: str
    title: str | None
    # Without an offset where the list gave none and the operator named no zone.
    published_at: str | None
    summary: str | None
    # Seconds since the epoch. An undated link has the moment that it was found.
    moment: float
    # It is dated only by a sitemap's lastmod, which an edit moves too.
    is_modified: bool = field(default=False, kw_only=True)

    @property
    def is_undated(self) -> bool:
        return not (self.published_at or self.is_modified)


class Kind(StrEnum):
    # Not read yet.
    UNKNOWN = "unknown"
    # The HTML page that was given. It names the feeds, and shows whether they list every article.
    HOME = "home"
    # An HTML page that lists the site's feeds.
    DIRECTORY = "directory"
    INDEX = "index"
    FEED = "feed"
    SECTION = "section"


class Tier(IntEnum):
    GIVEN = 0
    # Feeds that the page links, and news sitemaps.
    NAMED = 1
    # Other sitemaps and usual addresses, tried one at a time.
    GUESSED = 2
    SECTION = 3


class State(StrEnum):
    ACTIVE = "active"
    # Other feeds list all that it does, so it is only checked now and then.
    REDUNDANT = "redundant"
    # Not needed while better ones work.
    SPARE = "spare"
    RETIRED = "retired"


class Unlisted(NamedTuple):
    """A link that was taken from the front page, since no feed had brought it."""

    found: float
    # The hash of its headline's words.
    words: str
    # It has been read, and is an article that the feeds should have had.
    is_story: bool = False


@dataclass
class Feed:
    """Anything that is polled."""

    url: str
    tier: Tier
    kind: Kind = Kind.UNKNOWN
    state: State = State.ACTIVE
    id: int = 0
    source_id: int = 0
    # The page or index that names it. For a feed that was given, that is another source's.
    parent_id: int | None = None
    redirect_key: str | None = None
    # Where it has moved for good. `url` stays what it is known by.
    moved_to: str | None = None
    # What the next poll tries in place of `url`: both schemes, or a redirect that had to wait.
    next_urls: list[str] = field(default_factory=list)
    # A sitemap that a later one of its series has replaced.
    is_passing: bool = False
    # None while it is not polled.
    next_poll: float | None = 0
    interval: float = SHORTEST_POLL
    # The redirects of its last poll, which count against the budget too.
    hops: int = 0
    # About how many new articles it brings in a day.
    activity: float = 0
    # When its index was last read without it, so that a first poll can catch up after an outage.
    # For a homepage, when it was last searched for feeds.
    since: float | None = None
    last_asked: float | None = None
    last_good_poll: float | None = None
    last_full_poll: float | None = None
    # The time of the newest article that it has listed.
    newest: float | None = None
    # When it last held none of the entries of the poll before, or broke off among the recent ones.
    turned_over: float | None = None
    etag: str | None = None
    last_modified: str | None = None
    # Short keys of its recent links, separated by spaces.
    listed: str = ""
    outside_links: int = 0
    failures: int = 0
    failing_since: float | None = None
    problem: str | None = None
    # The time of its oldest entry, when it is too short to reach back two days.
    oldest: float | None = None
    # How many of the feeds that it names found no room among the source's.
    unfollowed: int = 0
    # A page that is polled for what the working feeds leave out.
    fills_gap: bool = False
    # Of a homepage's stories: how many the source's other lists brought, and the rest by their keys.
    covered: int = 0
    unlisted: dict[str, Unlisted] = field(default_factory=dict)
    # A homepage's entries, until its feeds have had their first poll.
    uncompared: list[dict[str, Any]] = field(default_factory=list)

    @property
    def address(self) -> str:
        return self.moved_to or self.url

    @property
    def is_page(self) -> bool:
        return self.kind in (Kind.HOME, Kind.SECTION)

    @property
    def is_unanswered(self) -> bool:
        """Whether its last poll got no answer at all, which may be our own network's fault."""
        return self.problem is not None and as_error(self.problem).reason in NO_ANSWER

    @property
    def lists_articles(self) -> bool:
        return self.kind is Kind.FEED and self.state is State.ACTIVE

    @property
    def is_unproven(self) -> bool:
        """Whether it is a guess that has never worked, so that its failure is no fault of the source."""
        return self.tier >= Tier.GUESSED and self.last_good_poll is None

    @property
    def is_untried(self) -> bool:
        return self.state is State.ACTIVE and self.last_good_poll is None and not self.failures

    def is_live(self, now: float) -> bool:
        return self.lists_articles and self.failures < FAILURES_IN_A_ROW and (self.newest or 0) > now - STALE

    def has_fallen_silent(self, now: float) -> bool:
        """Whether a list that brought several articles a day has brought none for a day."""
        if not (self.newest and self.last_good_poll) or self.is_unanswered or self.newest > now - DAY:
            return False
        faded_for = min(self.last_good_poll - self.newest, STALE)
        return self.activity * math.exp(faded_for / DAY) >= _BUSY

    def set_state(self, state: State) -> None:
        self.state = state
        if state is State.ACTIVE:
            self.interval = SHORTEST_POLL
            self.next_poll = self.last_asked + SHORTEST_POLL if self.last_asked else 0
        elif self.kind is not Kind.HOME:
            self.next_poll = None


def as_problem(error: CrawlError) -> str:
    """An error as the store keeps it. It may quote a site, and PostgreSQL does not take every character."""
    return "".join(letter if letter.isprintable() else " " for letter in str(error)[:_LONGEST_PROBLEM])


def as_error(problem: str) -> CrawlError:
    reason, _, detail = problem.partition(": ")
    return CrawlError(Reason(reason), detail)


def looks_like_a_feed(url: str) -> bool:
    return bool(_FEED_ADDRESS.search(url)) and urlsplit(url)[2:4] != ("/", "")


def usual_timezone(site: str) -> str | None:
    """The zone of an Arab country's domain."""
    return _ZONES.get(site.rpartition(".")[2])
