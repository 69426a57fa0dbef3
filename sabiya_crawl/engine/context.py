"""The checked configuration and shared state of one job."""

from dataclasses import replace

from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Request, Response

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.guard import tightened
from sabiya_crawl.engine.outcome import Outcome
from sabiya_crawl.engine.shared import PerCrawler
from sabiya_crawl.engine.state.pacer import Pacer
from sabiya_crawl.engine.state.pruning import prune_ledgers
from sabiya_crawl.engine.state.request_log import RequestLog, prune_log
from sabiya_crawl.engine.state.robots_cache import prune_copies
from sabiya_crawl.policy.model import Feature
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput, Reason
from sabiya_crawl.policy.sabiya import INSPECT
from sabiya_crawl.policy.sofaar import SOFAARBOT
from sabiya_crawl.reading.scope import Scope


class Context(PerCrawler):
    """Making one checks the settings, and raises `InvalidInput` for any that would break a promise."""

    def __init__(self, crawler: Crawler) -> None:
        self.config = Config.read(crawler.settings)
        declared: Feature = getattr(crawler.spidercls, "feature", INSPECT)
        self.feature = tightened(replace(declared, bot=self.config.named(declared.bot)), crawler.settings)
        self.bot = self.feature.bot
        self.config.make_state_dir()
        self.source_address = self.key = None
        if self.config.signs(self.bot):
            from sabiya_crawl.engine.credentials import checked_keyring, source_address
            from sabiya_crawl.engine.state.keys import SigningKey

            self.source_address = source_address(self.config, self.bot) if self.bot.signs else None
            self.key = SigningKey(checked_keyring(self.config, self.bot))
        self.outcome = Outcome.of(crawler)
        self.outcome.bot, self.outcome.redact = self.bot.name, self.redact
        self.scope = Scope()
        # The hosts whose chain of certificates lacked an intermediate, which we fetched (B7).
        self.incomplete_chains: set[str] = set()
        self.pacer = Pacer(self.config.state_dir, self.bot)
        try:
            self.log = RequestLog(
                self.config.state_dir, self.bot.name, self.outcome.job_id, self.outcome.spider, self.redact
            )
            self._prune()
        except OSError as error:
            raise InvalidInput(f"SABIYA_STATE_DIR: cannot use {error.filename}: {error.strerror}") from None

    def redact(self, text: str) -> str:
        """Text that this job may keep in a log or a message (S11)."""
        if not self.feature.hides_prices:
            return text
        from sabiya_crawl.reading.prices import without_prices

        return without_prices(text)

    def _prune(self) -> None:
        prune_log(self.config.state_dir, self.config.log_days)
        if self.log.is_first_today():
            prune_copies(self.config.state_dir, SOFAARBOT.robots_lifetime)
            prune_ledgers(self.config.state_dir)


class Component(PerCrawler):
    """A part of the engine that works from the job's context."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.context = Context.of(crawler)

    def count(self, stat: str, amount: int = 1) -> None:
        self.crawler.stats.inc_value(stat, amount)

    async def download(self, request: Request) -> Response:
        """Send it down the middlewares. A user's own may drop it or its answer, as Scrapy allows."""
        try:
            return await self.crawler.engine.download_async(request)
        except IgnoreRequest:
            raise dropped(request.url) from None


def dropped(url: str) -> CrawlError:
    return CrawlError(Reason.ADDRESS_NOT_ALLOWED, f"a downloader middleware of yours dropped {url}")
