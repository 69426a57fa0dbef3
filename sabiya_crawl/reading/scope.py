"""Which addresses belong to the site that a job was given (S1)."""

import re
from urllib.parse import urlsplit

from sabiya_crawl.policy.model import Purpose
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.reading.addresses import FRONT_PATH, LANGUAGE_PARAMETER
from sabiya_crawl.reading.platforms import home_depth
from sabiya_crawl.reading.tracking import is_tracking, without_session
from sabiya_crawl.reading.urls import bare_host, site_of

_SITEMAP_NAME = re.compile(r"\.(?:xml|xml\.gz)$|sitemap[^/]*\.(?:txt|gz|php|ashx)$", re.IGNORECASE)


def home_path(url: str) -> str:
    """The path of the business's homepage: empty, except on a shared host."""
    depth = home_depth(bare_host(url))
    segments = [segment for segment in urlsplit(url).path.split("/") if segment and "." not in segment]
    return "".join(f"/{segment}" for segment in segments[:depth])


def is_homepage(url: str) -> bool:
    """The front page of a business's site, in any of its languages."""
    parts = urlsplit(url)
    return bool(
        FRONT_PATH.fullmatch(without_session(parts.path).rstrip("/").removeprefix(home_path(url)))
    ) and all(is_tracking(pair) or LANGUAGE_PARAMETER.match(pair) for pair in parts.query.split("&") if pair)


def check_still_there(given: str, reached: str) -> None:
    """A closed shop on a shared host sends visitors to the platform's homepage, which is not its site."""
    home = home_path(reached)
    is_platform = bare_host(reached) == site_of(given) and FRONT_PATH.fullmatch(home)
    if is_platform and home_path(given) not in ("", home):
        raise CrawlError(Reason.NOT_FOUND, f"{given} redirects to its platform's own homepage")


def is_what_it_claims(url: str, purpose: Purpose, redirected: bool) -> bool:
    """Whether an address is the file that its purpose names, and no ordinary page (S13)."""
    parts = urlsplit(url)
    if purpose is Purpose.PROBE:
        return parts.path.rstrip("/") == home_path(url) and not parts.query
    if purpose is Purpose.LLMS_TXT:
        return parts.path.endswith("/llms.txt")
    # A site may give its sitemap any name, but a redirect must lead to something that looks like one.
    return not redirected or bool(_SITEMAP_NAME.search(parts.path))


class Scope:
    def __init__(self) -> None:
        self._homes: set[tuple[str, str]] = set()
        # The hosts of the sitemaps that robots.txt names, which may be anywhere.
        self.sitemap_hosts: set[str] = set()

    def add(self, url: str) -> None:
        """Take in this address's host and its www twin."""
        self._homes.add((bare_host(url), home_path(url)))

    def __contains__(self, url: str) -> bool:
        host, path = bare_host(url), urlsplit(url).path
        return any(host == known and f"{path}/".startswith(f"{home}/") for known, home in self._homes)
