"""What is known of a site's robots.txt, sitemaps and llms.txt, and whom its robots.txt lets in."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property

from w3lib.encoding import html_to_unicode

from sabiya_crawl.engine.rules.robots import Robots, Verdict, read_groups, read_records
from sabiya_crawl.rank.items import SiteFile, SitemapFile
from sabiya_crawl.rank.site.crawlers import CRAWLERS, GOOGLE, Crawler
from sabiya_crawl.reading.patterns import lazy_pattern

# The notes on a file that the checks go by. The last is followed by an address.
HTML_NOTE, EMPTY_NOTE, REDIRECT_NOTE = "HTML page", "empty", "redirects to "

_DELAY = re.compile(rb"crawl-?delay[^\r\n]*", re.IGNORECASE)
_HTML = lazy_pattern(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*){0,5}"
    r"<(?:!doctype html|html|head|body|meta|title|div|h1|p|script)\b",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class SiteFiles:
    robots: SiteFile
    robots_body: bytes
    llms: SiteFile
    sitemap_limit: int
    llms_text: str = ""
    named_sitemaps: list[str] = field(default_factory=list)
    sitemaps: list[SitemapFile] = field(default_factory=list)
    # The site's own addresses in its sitemaps, in order, and some that belong to other sites.
    listed: dict[str, None] = field(default_factory=dict)
    foreign: list[str] = field(default_factory=list)
    sitemap_limit_reached: bool = False
    # The pages whose translations the sitemaps name.
    translated: set[str] = field(default_factory=set)
    # The hosts of the sitemaps that named any address of this site.
    useful_hosts: set[str] = field(default_factory=set)

    @property
    def has_sitemap(self) -> bool | None:
        if any(file.state == "found" or file.entries for file in self.sitemaps):
            return True
        return False if self.sitemaps and all(file.state != "unread" for file in self.sitemaps) else None

    @property
    def sitemap_urls(self) -> int | None:
        if self.has_sitemap is None:
            return None
        return sum(file.entries for file in self.sitemaps if not file.is_index)

    @property
    def knows_all_listed(self) -> bool:
        return bool(self.listed) and not is_undercounted(self.sitemaps, self.sitemap_limit_reached)

    def blocks(self, crawler: Crawler, url: str) -> str | None:
        """The line that keeps this crawler from the address."""
        verdict = self._verdicts[self.groups[crawler]](url)
        return None if verdict.allowed else verdict.rule

    def blocks_search(self, url: str) -> str | None:
        return self.blocks(GOOGLE, url)

    @cached_property
    def groups(self) -> dict[Crawler, str]:
        """The User-agent line whose rules each crawler follows."""
        named = read_groups(list(read_records(self._without_delays)), {c.name.lower() for c in CRAWLERS})
        return {
            crawler: next((name for name in (crawler.name, crawler.otherwise) if name.lower() in named), "*")
            for crawler in CRAWLERS
        }

    @cached_property
    def _verdicts(self) -> dict[str, Callable[[str], Verdict]]:
        return {name: cache(Robots(self._without_delays, [name]).verdict) for name in {*self.groups.values()}}

    @property
    def _without_delays(self) -> bytes:
        """Our own bots take a Crawl-delay group more strictly than RFC 9309 does (B5). Others do not."""
        return _DELAY.sub(b"", self.robots_body)


def is_undercounted(sitemaps: list[SitemapFile], limit_reached: bool) -> bool:
    """Whether the sitemaps may list more than we saw."""
    return limit_reached or any(file.truncated or file.state == "unread" for file in sitemaps)


def decoded(body: bytes) -> str:
    return html_to_unicode(None, body)[1]


def is_html(text: str) -> bool:
    return bool(_HTML.match(text))
