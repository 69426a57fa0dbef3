import logging

from scrapy import Request
from scrapy.exceptions import IgnoreRequest

from sabiya_crawl.engine.context import Component, dropped
from sabiya_crawl.engine.visit import Hop, visit_of
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.reading.urls import without_credentials

logger = logging.getLogger(__name__)


class LogMiddleware(Component):
    """Open each hop, and log why it failed or was refused (B2). The handler logs what it sends."""

    def process_request(self, request: Request) -> None:
        visit_of(request).hop = Hop()

    def process_exception(self, request: Request, exception: Exception) -> None:
        hop, url = visit_of(request).hop, without_credentials(request.url)
        if isinstance(exception, IgnoreRequest):
            # It was dropped ahead of us, so the hop that is open is the one before.
            hop, exception = Hop(), dropped(url)
        error = exception if isinstance(exception, CrawlError) else CrawlError(Reason.INTERNAL_ERROR)
        outcome = self.context.redact(str(error))
        self.count(f"requests/{'failed' if hop.line else 'not_sent'}/{error.reason}")
        if hop.line:
            hop.line.finish(outcome)
        else:
            self.context.log.not_sent(request.method, url, hop.rule, outcome)
        if request.meta.get("by_hand") and isinstance(exception, CrawlError):
            logger.error("%s was not read: %s", url, exception)
            raise IgnoreRequest
