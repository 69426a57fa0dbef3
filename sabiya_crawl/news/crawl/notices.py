"""Tell an article from what a site may serve at its address: a notice, an empty page or a list (F7, F8)."""

import re

from sabiya_crawl.items import FullArticle
from sabiya_crawl.news.discovery.lists import (
    calls_itself_an_article,
    is_front_page,
    is_list_page,
    is_marked_as_article,
)
from sabiya_crawl.news.discovery.wording import is_headline
from sabiya_crawl.news.links import own_path
from sabiya_crawl.news.sources.learned import shape_of
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.reading.kinds import PageKind, kind_of, says_not_found, says_unavailable
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.scope import is_homepage
from sabiya_crawl.reading.text import fold

# In characters of text. A notice says no more than the first. Less than the second may be only a teaser.
_NOTICE, TEASER = 800, 250
_LONGEST_TEASER = 300
# The share of its listed title's words that an article's page repeats, at the least.
_SAME_WORDS = 0.5
_WORDS = re.compile(r"\w{3,}")
NOTICES = {
    PageKind.MISSING: (Reason.NOT_FOUND, "says that it was not found"),
    PageKind.MAINTENANCE: (Reason.SERVER_ERROR, "says that the site is down"),
    PageKind.PARKED: (Reason.PARKED, "is a host's placeholder"),
}


class ListPage(CrawlError):
    """The address is that of a list, such as a topic's or an author's, and so is not asked for again."""

    def __init__(self, url: str, title: str = "") -> None:
        super().__init__(Reason.NOTHING_FOUND, f"{url} is a list of articles, not an article")
        self.title = title


def check_for_notice(page: Page, article: FullArticle, link: Queued) -> None:
    """Raise if the page says that it has no article for us now, or lists other articles."""
    text, is_confirmed = article.text or "", is_as_listed(article, link)
    if len(text) < _NOTICE and not (is_confirmed and text):
        is_brief = len(text) >= TEASER and article.published_at and is_marked_as_article(page)
        kind, headline = PageKind.REAL if is_brief else kind_of(page), article.headline or ""
        # A site's template may stand around its notice.
        if not text and says_not_found(headline):
            kind = PageKind.MISSING
        elif says_unavailable(headline) or (not article.published_at and says_unavailable(text)):
            kind = PageKind.MAINTENANCE
        if kind in NOTICES:
            raise CrawlError(NOTICES[kind][0], f"{page.url} {NOTICES[kind][1]}")
    # A feed seldom lists a list, and looking for one costs a fifth of what reading the page does.
    is_other = is_headline(link.title) and not is_confirmed
    has_prose = article.published_at and not is_other and max(map(len, text.split("\n"))) > _LONGEST_TEASER
    if is_other and is_front_page(page):
        raise CrawlError(Reason.NOT_FOUND, f"{link.url} shows a front page in place of its article")
    if not (link.published_at and (is_confirmed or has_prose)) and is_list_page(page, article.text):
        says_home = any(map(is_homepage, (page.url, *page.head_links("canonical"))))
        if says_home or link.published_at or shape_of(link.url) in link.source.learned.article_shapes:
            raise CrawlError(Reason.NOT_FOUND, f"{link.url} shows a list in place of its article")
        raise ListPage(page.url, page.heading or page.title)


def check_for_article(page: Page, article: FullArticle, link: Queued, was_diverted: bool) -> None:
    """Raise if a page with little text shows no sign of being this article. That holds in any language.

    `was_diverted` says that a temporary redirect led to it.
    """
    text = article.text or ""
    is_elsewhere = was_diverted and own_path(page.url) is None and "?" not in page.url
    if len(text) >= (_NOTICE if is_elsewhere else TEASER) or is_as_listed(article, link):
        return
    is_marked = article.published_at or calls_itself_an_article(page)
    if is_elsewhere or not (is_marked or article.paywalled or (text and not link.title)):
        what = "a notice" if text else "no text"
        raise CrawlError(Reason.NOTHING_FOUND, f"{page.url} has {what} in place of the article")


def is_as_listed(article: FullArticle, link: Queued) -> bool:
    """Whether the page repeats the title that its list gave it."""
    words = set(_WORDS.findall(fold(link.title or "")))
    shown = fold(f"{article.headline or ''} {(article.text or '')[:_NOTICE]}") if words else ""
    return bool(words) and len(words.intersection(_WORDS.findall(shown))) >= _SAME_WORDS * len(words)
