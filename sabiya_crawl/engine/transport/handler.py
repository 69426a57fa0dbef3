import logging

import aiohttp
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from sabiya_crawl.engine.context import Component
from sabiya_crawl.engine.state.request_log import Line
from sabiya_crawl.engine.transport.connector import Connector
from sabiya_crawl.engine.transport.exchange import Exchange, PacedRequest
from sabiya_crawl.engine.transport.head import LONGEST_HEAD
from sabiya_crawl.engine.transport.tls import Chains
from sabiya_crawl.engine.visit import TRUNCATED, visit_of
from sabiya_crawl.policy.outcomes import CrawlError


class Handler(Component):
    """The download handler for http and https. It sends only what the middlewares gave a turn."""

    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.chains = Chains(self.context.incomplete_chains)
        self._session = aiohttp.ClientSession(
            connector=Connector(self.context.config, self.context.source_address, self.context.bot.pace),
            request_class=PacedRequest,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=None),
            auto_decompress=False,
            trust_env=False,
            read_bufsize=65_536,
            # The wire bounds the whole head.
            max_line_size=LONGEST_HEAD,
            max_field_size=LONGEST_HEAD,
            max_headers=LONGEST_HEAD,
        )

    async def download_request(self, request: Request) -> Response:
        hop = visit_of(request).hop
        if (turn := hop.turn) is None:
            raise RuntimeError("this request did not pass the middlewares")
        try:
            response = await Exchange(self.context, request, turn).run(self._session, self.chains)
        except CrawlError as error:
            self.count("downloader/exception_count")
            self.count(f"downloader/exception_type_count/{error.reason}")
            raise
        finally:
            self._count(request, hop.line)
            await turn.close()
        for flag in response.flags:
            self.count(f"downloader/response_flag_count/{flag}")
        if TRUNCATED in response.flags and request.meta.get("by_hand"):
            logging.getLogger(__name__).error("Only a part of %s was read", request.url)
        return response

    def _count(self, request: Request, line: Line | None) -> None:
        """Scrapy's usual figures, from what was really sent and answered."""
        if line:
            self.count("downloader/request_count")
            self.count(f"downloader/request_method_count/{request.method}")
        if line and line.status:
            self.count("downloader/response_count")
            self.count(f"downloader/response_status_count/{line.status}")
            self.count("downloader/response_bytes", line.size or 0)

    async def close(self) -> None:
        await self._session.close()
