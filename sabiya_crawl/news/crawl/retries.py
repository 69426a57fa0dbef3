"""What a failed attempt at an article means: try again, or give it up (F8, B8)."""

from typing import NamedTuple

from sabiya_crawl.engine.visit import Visit
from sabiya_crawl.news.sources.model import WALLS
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.policy.outcomes import CrawlError, Postponed, Reason
from sabiya_crawl.policy.sofaar import LAST_RETRY_DELAY, LONGEST_OUTAGE, MINUTE, RETRY_DELAY

# The site has nothing for us at such a link, so passing it over leaves the job complete.
_NOT_FOR_US = {Reason.ROBOTS_BLOCKED, Reason.NOT_HTML}
# These are about one link. Any other failure may be the whole site's.
_ONE_LINK = {*_NOT_FOR_US, Reason.NOT_FOUND, Reason.LOGIN_REQUIRED, Reason.NOTHING_FOUND}
_PASSING_STATUSES = (404, 408, 429, 430)


class Failure(NamedTuple):
    link: Queued
    visit: Visit
    error: CrawlError

    @property
    def attempts(self) -> int:
        """With this one, if it reached the site."""
        return self.link.attempts + self.visit.reached_site

    @property
    def is_loss(self) -> bool:
        return self.error.reason not in _NOT_FOR_US

    @property
    def is_wall(self) -> bool:
        """A wall before robots.txt is not the article's, which has not been asked for."""
        was_asked = self.visit.hop.line is not None and not isinstance(self.error, Postponed)
        return was_asked and self.error.reason in WALLS

    @property
    def may_be_the_sites(self) -> bool:
        return self.visit.hop.turn is not None and self.error.reason not in _ONE_LINK

    def delay(self, most_attempts: int, now: float) -> float | None:
        """The seconds until the next attempt. None when there is to be none."""
        link, hop = self.link, self.visit.hop
        if self.is_wall or not self.is_loss:
            return None
        # A network that is down may resolve any name to a private address, so the source's own sites wait.
        if self.error.reason is Reason.ADDRESS_NOT_ALLOWED and (
            self.visit.redirects or link.site not in link.source.sites
        ):
            return None
        if not self.visit.reached_site:
            if (link.failing_since or now) < now - LONGEST_OUTAGE:
                return None
            # Without a turn it had no robots.txt, which is not asked for again any sooner.
            return MINUTE if hop.turn else RETRY_DELAY
        status = (hop.line and hop.line.status) or 0
        if self.attempts >= most_attempts or (400 <= status < 500 and status not in _PASSING_STATUSES):
            return None
        # The site's own pause says when.
        if status in (429, 503) and "Retry-After" in hop.headers and self.attempts == 1:
            return 0
        return retry_delay(self.attempts)


def asked_urls(visit: Visit) -> list[str]:
    """The addresses that were asked on the way. A last one that was not may still be queued."""
    return visit.redirects + [visit.url] * (visit.requests_sent > len(visit.redirects))


def retry_delay(attempts: int) -> float:
    return RETRY_DELAY if attempts == 1 else LAST_RETRY_DELAY
