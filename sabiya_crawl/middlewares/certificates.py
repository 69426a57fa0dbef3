from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.crawler import Crawler

from sabiya_crawl.engine.context import Component
from sabiya_crawl.engine.transport.handler import Handler
from sabiya_crawl.engine.transport.tls import IncompleteChain, issuer_address, read_certificates
from sabiya_crawl.engine.visit import Visit, visit_of
from sabiya_crawl.policy.model import MOST_INTERMEDIATES, Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.reading.urls import host_of, web_url

if TYPE_CHECKING:
    from cryptography.x509 import Certificate


class CertificatesMiddleware(Component):
    """Fetch the intermediate certificate that a site left out, as browsers do, and connect again (B7)."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._fetched: dict[str, list[Certificate]] = {}

    async def process_exception(self, request: Request, exception: Exception) -> Request | None:
        visit, host = visit_of(request), host_of(request.url)
        if not isinstance(exception, IncompleteChain) or visit.purpose is Purpose.CERTIFICATE:
            return None
        if request.meta.get("completed_chain") == host:
            return None
        chain = read_certificates(exception.certificate)
        for _ in range(MOST_INTERMEDIATES):
            url = web_url(issuer_address(chain[-1]) or "") if chain else None
            if not (url and (issuers := await self._fetch(url, visit, exception))):
                return None
            chain += issuers
            if Handler.of(self.crawler).chains.complete(host, chain[0], chain[1:]):
                self.count("certificates/chain_completed")
                return request.replace(dont_filter=True, meta=request.meta | {"completed_chain": host})
        return None

    async def _fetch(self, url: str, page: Visit, cause: IncompleteChain) -> list["Certificate"]:
        if not self._fetched.get(url):
            visit = Visit(Purpose.CERTIFICATE, seconds=page.seconds)
            try:
                response = await self.download(visit.request(url))
            except CrawlError as error:
                if error.reason is Reason.INTERNAL_ERROR:
                    raise
                cause.retryable = error.is_retryable
                return []
            finally:
                page.seconds = visit.seconds
            self._fetched[url] = read_certificates(response.body)
        return self._fetched[url]
