"""The page that a feed stands under, going by the feed's address."""

import re

from sabiya_crawl.news.list_addresses import is_barred_list
from sabiya_crawl.reading.addresses import EDITION

_IN_FOLDER = re.compile(r"(https?://[^?]+?/)(?:feeds?|rss|atom|index|sitemap)(?:[.-][\w.]+)?/?")
# An address that names no section, such as /rss, /en/feeds/all.xml, /news-sitemap.xml or /?feed=rss2.
_FOR_WHOLE_SITE = re.compile(
    rf"(https?://[^/?]+/(?:{EDITION}/)?)"
    r"\??(?:(?:news[-_]?)?sitemap(?:[-_]?news)?|feeds?|rss2?|atom|index)"
    r"(?:[\W_]*+(?:feeds?|rss2?|atom|index|all|latest|main|posts|default|format|type|xml|rdf|json|php|aspx))*/?",
    re.IGNORECASE,
)


def is_for_whole_site(feed_url: str) -> bool:
    """Whether it stands for the whole site or one of its languages, and not for a section."""
    return bool(_FOR_WHOLE_SITE.fullmatch(feed_url))


def page_above(feed_url: str) -> str | None:
    """None where the address does not tell, or that is a page that we never ask for (F7)."""
    found = _FOR_WHOLE_SITE.fullmatch(feed_url) or _IN_FOLDER.fullmatch(feed_url)
    return found[1] if found and not is_barred_list(found[1]) else None
