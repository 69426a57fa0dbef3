"""What the spider, the middlewares and the handler know about one fetch."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from scrapy import Request
from scrapy.http import Response, TextResponse

from sabiya_crawl.engine.state.request_log import Line
from sabiya_crawl.engine.state.turn import Turn
from sabiya_crawl.policy.model import SLOW_DOWN, Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.reading.optouts import USAGE_HEADERS, OptOuts, read_optouts
from sabiya_crawl.reading.page import Page

# Response flags: the body is not whole, and it was the site rather than our cap that cut it.
TRUNCATED, BROKEN = "truncated", "broken"

# A picture, recording or font that we hung up on. A 302 that stands for a page which only forwards.
# Faulty HTTP that browsers put up with.
MEDIA, FORWARD, UNTIDY = "media", "forward", "untidy"

REDIRECTS = (301, 302, 303, 307, 308)
# A CDN's answers for an origin that gave it none.
SILENT_ORIGIN = (521, 522, 523, 524, 525, 526, 530)
# Beside 5xx, the statuses that may be different next time.
_PASSING = (408, 409, 421, 423, 425)

Headers = Mapping[str, str]


@dataclass
class Hop:
    """One request on the wire. Each middleware fills in its part, and the handler acts on it."""

    cap: int = 0
    timeout: float = 0
    rule: str | None = None
    # When the robots.txt copy that allowed this request becomes too old to rely on.
    allowed_until: float | None = None
    turn: Turn | None = None
    # Called as soon as the status and headers are in, while the turn is still held.
    on_answer: Callable[[int, Headers], None] | None = None
    # What the handler leaves behind.
    line: Line | None = None
    headers: Headers = field(default_factory=dict)
    retry: bool = False
    page: Page | None = None


@dataclass(eq=False)
class Visit:
    """One fetch, over all its redirects and retries."""

    purpose: Purpose = Purpose.PAGE
    # The address came from the user rather than from a page, so it is what the job was asked to read.
    given: bool = False
    # Asked before each redirect is followed. On False the redirect itself is the response.
    may_follow: Callable[[str], Awaitable[bool]] | None = None
    # Awaited when a request has its turn: the last moment to record something that must survive a kill.
    on_turn: Callable[[], Awaitable[None]] | None = None
    # The addresses that redirected, in order, and the one that the fetch has come to.
    redirects: list[str] = field(default_factory=list)
    url: str = ""
    # How each of `redirects` did: its status, or "refresh", "script" or "frame".
    redirect_reasons: list[int | str] = field(default_factory=list)
    # How many redirects there had been when the last one that set a cookie was counted.
    last_cookie: int = 0
    # For a listing on a platform's host: the shop's page whose theme loads it (S1).
    shop: str | None = None
    store_headers: Headers = field(default_factory=dict)
    # How many requests were written to a connection.
    requests_sent: int = 0
    answered: bool = False
    failed: bool = False
    # Set beforehand, this forbids any retry.
    retried: bool = False
    met_server_error: bool = False
    seconds: float = 0
    hop: Hop = field(default_factory=Hop)

    @property
    def reached_site(self) -> bool:
        return self.requests_sent > 0

    @property
    def moved_to(self) -> str | None:
        """Where the unbroken run of permanent redirects from the first address leads."""
        permanent = len(list(takewhile((301, 308).__contains__, self.redirect_reasons)))
        return [*self.redirects, self.url][permanent] if permanent else None

    def request(self, url: str, headers: Headers | None = None) -> Request:
        self.url = url
        return Request(url, headers=headers, dont_filter=True, meta={"visit": self, "verbatim_url": True})


def visit_of(request: Request) -> Visit:
    if not isinstance(request.meta.get("visit"), Visit):
        # Scrapy's own commands make plain requests.
        request.meta.update(visit=Visit(given=request.parent_id is None), by_hand=True)
    visit: Visit = request.meta["visit"]
    return visit


def page_of(response: Response, visit: Visit) -> Page:
    """The response as a page, which is parsed once whoever asks."""
    if visit.hop.page is None:
        text = response.text if isinstance(response, TextResponse) else ""
        visit.hop.page = Page(text, response.url, is_cut=TRUNCATED in response.flags)
    return visit.hop.page


def optouts_of(response: Response, page: Page, names: Sequence[str]) -> OptOuts:
    """What the response's headers and the page's tags allow a crawler of these names (F13)."""

    def values(*headers: str) -> list[str]:
        return [value.decode("latin-1") for name in headers for value in response.headers.getlist(name)]

    return read_optouts(page, values("X-Robots-Tag"), names, values(*USAGE_HEADERS))


def reason_for_status(status: int) -> Reason:
    if status in (404, 410):
        return Reason.NOT_FOUND
    if status in (401, 402):
        return Reason.LOGIN_REQUIRED
    if status in (403, 406, 451):
        return Reason.BOT_WALL
    if status in SILENT_ORIGIN:
        return Reason.UNREACHABLE
    return Reason.RATE_LIMITED if status in (429, 430) else Reason.SERVER_ERROR


def may_pass(status: int) -> bool:
    """Whether a later request may get another answer, with nothing changed by the site's owner."""
    return status in SLOW_DOWN or status in _PASSING or (status >= 500 and status not in (501, 505))


def status_error(response: Response) -> CrawlError | None:
    """What it means when a status is not a success."""
    status = response.status
    if 200 <= status < 300:
        return None
    asks_to_wait = status == 503 and "Retry-After" in response.headers
    reason = Reason.RATE_LIMITED if asks_to_wait else reason_for_status(status)
    return CrawlError(reason, f"HTTP {status} from {response.url}", may_pass(status))


def check_whole(response: Response) -> None:
    """Raise unless this is a success, with all of its body up to our own cap."""
    if error := status_error(response):
        raise error
    if BROKEN in response.flags:
        raise CrawlError(Reason.UNREACHABLE, f"{response.url} was cut short")
