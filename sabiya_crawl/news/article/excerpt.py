"""The few lines of an article that may be shown in public."""

from sabiya_crawl.news.article.declared import Declared
from sabiya_crawl.news.article.layout import Block
from sabiya_crawl.policy.sofaar import EXCERPT_LENGTH
from sabiya_crawl.reading.text import key, shorten
from sabiya_crawl.reading.walls import is_cookie_notice


def find_excerpt(declared: Declared, headline: str, body: list[Block], page: list[Block]) -> str | None:
    """The article's own description, else its opening. `page` holds all of the page's blocks."""
    private = " ".join(block.text for block in page if block.snippet != block.text).lower()
    story = f"{headline} {' '.join(block.text for block in body)}".lower()
    descriptions = [*declared.metas("og:description"), declared.text("description")]
    descriptions += declared.metas("description", "twitter:description")
    for description in descriptions[:6]:
        description = description[: 2 * EXCERPT_LENGTH]
        if key(description) in ("", key(headline), *declared.site_names) or is_cookie_notice(description):
            continue
        # A description cut in the middle of a character was made by a careless template.
        if "\ufffd" in description:
            continue
        if not _repeats(description, private) and (len(story) < 400 or _is_about(description, story)):
            return shorten(description, EXCERPT_LENGTH)
    opening = " ".join(block.snippet for block in body[:40])
    return shorten(opening[: 4 * EXCERPT_LENGTH], EXCERPT_LENGTH) or None


def _is_about(description: str, story: str) -> bool:
    """Many sites give every page the same description, which shares few words with any story."""
    words = description.lower().split()
    if len(words) < len(description) / 15:
        stems = [description[start : start + 2] for start in range(0, len(description), 2)]
    else:
        stems = [word.removeprefix("ال")[:5] for word in words if len(word) > 3]
    return sum(stem in story for stem in stems) >= 0.3 * len(stems)


def _repeats(description: str, private: str) -> bool:
    """Publishing systems fill the description from the text, data-nosnippet or not."""
    words = description.lower().split()
    return any(" ".join(words[start : start + 4]) in private for start in range(max(1, len(words) - 3)))
