"""Settings that the promises rest on. A job that changes one refuses to start."""

from typing import Any

# A request passes these from top to bottom, and its answer from bottom to top. They are numbered from
# 1100, so that a user's own middleware stands ahead of them and cannot undo what they decide.
DOWNLOADER_MIDDLEWARES_BASE = {
    "sabiya_crawl.middlewares.log.LogMiddleware": 1100,
    "sabiya_crawl.middlewares.redirects.RedirectMiddleware": 1200,
    "sabiya_crawl.middlewares.backoff.BackoffMiddleware": 1300,
    "sabiya_crawl.middlewares.identity.IdentityMiddleware": 1400,
    "sabiya_crawl.middlewares.scope.ScopeMiddleware": 1500,
    "sabiya_crawl.middlewares.limits.LimitsMiddleware": 1550,
    "sabiya_crawl.middlewares.robots.RobotsMiddleware": 1600,
    "sabiya_crawl.middlewares.walls.WallsMiddleware": 1700,
    "sabiya_crawl.middlewares.pacing.PacingMiddleware": 1800,
    "sabiya_crawl.middlewares.certificates.CertificatesMiddleware": 1850,
    "sabiya_crawl.middlewares.signing.SigningMiddleware": 1900,
}
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True

DOWNLOADER = "sabiya_crawl.engine.transport.downloader.Downloader"
DOWNLOAD_HANDLERS = dict.fromkeys(("http", "https"), "sabiya_crawl.engine.transport.handler.Handler")
DOWNLOAD_HANDLERS_BASE: dict[str, str] = {}
DOWNLOAD_HANDLERS_BY_NAME: dict[str, str] = {}

# Last, so that no pipeline added beside them can put text or a price back.
ITEM_PIPELINES_BASE = {
    "sabiya_crawl.pipelines.excerpt.ExcerptPipeline": 1000,
    "sabiya_crawl.pipelines.prices.PricePipeline": 1001,
}
ITEM_PROCESSOR = "scrapy.pipelines.ItemPipelineManager"

# Without the telnet console and the remote control, which run any code that they are sent.
EXTENSIONS_BASE = {
    "sabiya_crawl.extensions.stats.Stats": 0,
    "scrapy.extensions.closespider.CloseSpider": 0,
    "sabiya_crawl.extensions.export.Export": 0,
}
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# The stock components that read these are not loaded. They are fixed so that setting one is an
# error, rather than silently nothing.
AUTOTHROTTLE_ENABLED = False
COOKIES_ENABLED = False
DEFAULT_REQUEST_HEADERS: dict[str, str] = {}
DOWNLOAD_BIND_ADDRESS = None
DOWNLOAD_SLOTS: dict[str, Any] = {}
DOWNLOAD_VERIFY_CERTIFICATES = True
HTTPAUTH_PASS = ""
HTTPAUTH_USER = ""
HTTPCACHE_ENABLED = False
HTTPPROXY_ENABLED = False
METAREFRESH_ENABLED = False
RETRY_HTTP_CODES: list[int] = []
ROBOTSTXT_OBEY = True
ROBOTSTXT_PARSER = None
ROBOTSTXT_USER_AGENT = None
USER_AGENT = None
