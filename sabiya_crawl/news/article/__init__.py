"""A news article, read from its page."""

from sabiya_crawl.items import FullArticle
from sabiya_crawl.news.article.authors import find_authors
from sabiya_crawl.news.article.body import find_body
from sabiya_crawl.news.article.declared import Declared
from sabiya_crawl.news.article.embedded import embedded_lines
from sabiya_crawl.news.article.excerpt import find_excerpt
from sabiya_crawl.news.article.headline import find_headline
from sabiya_crawl.news.article.language import language_of
from sabiya_crawl.news.article.layout import Block, Layout, read_layout
from sabiya_crawl.news.article.paywall import is_paywalled, shows_a_paywall
from sabiya_crawl.news.article.published import declares_a_date, find_published
from sabiya_crawl.reading.kinds import is_placeholder, says_not_found, stands_in_for_article
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.text import shorten
from sabiya_crawl.reading.urls import site_of

__all__ = ["extract_article", "shorten"]

# With less text than this, the markup may be only a shell that a script fills.
_THIN = 400


def extract_article(page: Page, timezone: str | None = None, now: float | None = None) -> FullArticle:
    """The article on a page, before the paywall and freshness rules.

    `timezone`, an IANA name, gives its offset to a time that the page states without one.
    `now`, in seconds since the epoch, is what a page's "two hours ago" is counted from.
    A challenge or consent page has no article: only its `url` and `site` are set.
    """
    declared, layout = Declared(page), read_layout(page)
    headline, headline_at = find_headline(declared, layout)
    places = find_body(layout, headline_at)
    body = [layout.blocks[index] for index in places]
    if is_placeholder(_text(body)) or says_not_found(headline or ""):
        body = []
    # A story about walls declares when it was published, and a wall does not.
    if stands_in_for_article(
        headline or "", (b.text for b in layout.blocks), _text(body)
    ) and not declares_a_date(declared):
        return FullArticle(url=page.url, site=site_of(page.url))
    if len(_text(body)) < _THIN:
        body = _fuller(body, embedded_lines(declared, headline or ""), layout)
    text, near = _text(body), layout.around(headline_at, places)
    sample = text or " ".join(block.text for block in layout.blocks[:200])
    article = FullArticle(
        url=page.url,
        site=site_of(page.url),
        headline=headline,
        excerpt=find_excerpt(declared, headline or "", body, layout.blocks) if text else None,
        published_at=find_published(declared, layout, near, timezone, now),
        authors=find_authors(declared, layout, near),
        lang=language_of(f"{headline or ''}\n{sample}", page.lang or page.meta("og:locale") or ""),
        paywalled=is_paywalled(declared) or shows_a_paywall(layout, places),
        text=text or None,
    )
    article._quotable = "\n".join(block.snippet for block in body) if text else None
    return article


def _text(body: list[Block]) -> str:
    return "\n".join(block.text for block in body)


def _fuller(body: list[Block], lines: list[str], layout: Layout) -> list[Block]:
    if sum(map(len, lines)) <= 2 * len(_text(body)):
        return body
    # JSON does not say which of its words the markup keeps out of snippets.
    public = all(block.snippet == block.text for block in layout.blocks)
    return [Block(0, line, 0, line if public else "") for line in lines]
