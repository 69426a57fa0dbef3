"""Whether a page that was fetched as an article turns out to be a list of them (F7)."""

from sabiya_crawl.news.discovery.articles import story_links
from sabiya_crawl.news.discovery.wording import word_count
from sabiya_crawl.news.links import own_path, plain_address
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import is_article, types_of

_LIST_TYPES = frozenset({"CollectionPage", "ProfilePage", "SearchResultsPage"})
# WordPress and its like say in the body's class which template drew the page.
_LIST_BODIES = "body:is(.archive, .search-results, .blog, .page-taxonomy, .path-taxonomy):not(.single)"
_FEWEST_TEASERS, _FRONT_PAGE = 4, 10
# In characters. A person's or a topic's introduction is shorter than this, and so is a teaser's summary.
_INTRODUCTION, _SUMMARY = 1_000, 600


def is_list_page(page: Page, text: str | None) -> bool:
    """`text` is what was read as its article. Most articles are settled by their markup, at no cost."""
    kinds = {kind for node in page.json_ld for kind in types_of(node)}
    says_article, is_dated = calls_itself_an_article(page), page.meta("article:published_time") is not None
    # An article may describe its author's and its section's pages beside itself.
    if 0 < _articles(page) < _FEWEST_TEASERS:
        return False
    if not is_dated and (kinds & _LIST_TYPES or page.root.select_one(_LIST_BODIES) is not None):
        return True
    if is_dated or (says_article and len(text or "") > _INTRODUCTION):
        return False
    return _is_mostly_teasers(page, set((text or "").split("\n")), says_article)


def is_front_page(page: Page) -> bool:
    """Whether it claims the address of a homepage or a section and not to be an article, and is like one."""
    claimed = page.absolute(next(page.head_links("canonical"), None) or page.meta("og:url"))
    if (
        not claimed
        or own_path(claimed)
        or "?" in claimed
        or plain_address(claimed) == plain_address(page.url)
    ):
        return False
    return not is_marked_as_article(page) and len({link.url for link in story_links(page)}) >= _FRONT_PAGE


def is_marked_as_article(page: Page) -> bool:
    return calls_itself_an_article(page) or _articles(page) == 1


def calls_itself_an_article(page: Page) -> bool:
    return (page.meta("og:type") or "").lower() == "article"


def _articles(page: Page) -> int:
    return sum(map(is_article, page.json_ld))


def _is_mostly_teasers(page: Page, lines: set[str], says_article: bool) -> bool:
    """Whether the text is made of other stories' summaries, or is a few words above their headlines."""
    blocks, boxes = page.outline.blocks, page.outline.boxes
    title = next((box for box in boxes if box.tag == "h1"), None)
    is_named = title is not None and 0 < word_count(page.heading) <= 3
    # Reading every link is costly, and most articles have few lines of text that follow any link.
    linked = {box.first for box in page.outline.links}
    following = sum(any(b.text in lines for b in blocks[start + 1 : start + 4]) for start in linked)
    if following < _FEWEST_TEASERS and not is_named and not (title and title.last in linked):
        return False
    links = story_links(page)
    if len({link.url for link in links}) < _FEWEST_TEASERS:
        return False
    starts = {link.box.first for link in links if link.label}
    own, summaries, since_link = 0, set(), None
    for index, block in enumerate(blocks):
        if index in starts:
            since_link = [index, 0]
        elif block.text in lines:
            if since_link and index - since_link[0] <= 3 and since_link[1] + len(block.text) < _SUMMARY:
                since_link[1] += len(block.text)
                summaries.add(since_link[0])
            else:
                own += len(block.text)
    if own >= _INTRODUCTION or says_article:
        return own < _INTRODUCTION and len(summaries) >= _FEWEST_TEASERS
    # A name or a topic heads a list, or its first teaser comes straight after its heading.
    is_headed = is_named or (title is not None and title.last in starts and not own)
    return is_headed or len(summaries) >= _FEWEST_TEASERS
