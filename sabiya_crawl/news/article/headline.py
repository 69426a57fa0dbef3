"""The headline, on which a page's title tags and headings seldom all agree."""

from urllib.parse import urlsplit

from sabiya_crawl.news.article.declared import Declared, plain
from sabiya_crawl.news.article.labels import Role
from sabiya_crawl.news.article.layout import Box, Layout
from sabiya_crawl.news.article.titles import (
    adds_a_kicker,
    frames,
    is_cut_from,
    likeness,
    main_part,
    names_an_outlet,
    without_site,
)
from sabiya_crawl.reading.outline import HEADINGS
from sabiya_crawl.reading.text import key
from sabiya_crawl.reading.tree import attribute

_LONGEST = 500


class _Score:
    """A heading scores its likeness to the titles, from 0 to 1."""

    # An h1 starts with this, since it may be worded afresh.
    H1 = 0.45
    # From the first, two wordings are of one story. From the second, a heading shows the title.
    SAME_STORY, SAME_HEADLINE = 0.2, 0.55


def find_headline(declared: Declared, layout: Layout) -> tuple[str | None, int | None]:
    """The headline, and the index of the last block that shows it."""
    headings = [box for box in layout.boxes if box.tag in HEADINGS]
    logos = (
        layout.text_of(box) for box in headings[:3] if box.tag == "h1" and _is_logo(box, declared, layout)
    )
    site = declared.site_names | set(map(key, logos))
    sources = (
        declared.text("headline"),
        next(declared.metas("og:title", "twitter:title"), ""),
        plain(declared.page.title),
    )
    titles = ["" if names_an_outlet(title) else without_site(title[:_LONGEST], site) for title in sources]
    shown, at = _shown(layout, headings, [title for title in titles if title], site)
    structured, social, title = titles
    if adds_a_kicker(structured, social):
        structured = social
    # A heading often carries a kicker or a label, so a declared headline of the same story wins.
    for candidate in filter(None, (structured, social)):
        if shown and (frames(candidate, shown) or is_cut_from(candidate, shown)):
            break
        if (
            not shown
            or max(likeness(candidate, other) for other in (shown, title)) >= _Score.SAME_STORY
            or candidate == social == structured
        ):
            return candidate, at
    return shown or main_part(title) or None, at


def _is_logo(box: Box, declared: Declared, layout: Layout) -> bool:
    link = box.element.select_one("a[href]") or box.element.closest("a[href]")
    url = declared.page.absolute(attribute(link, "href")) if link else None
    is_home = url is not None and url != declared.page.url and urlsplit(url)[2:4] == ("/", "")
    return is_home and layout.text_of(box).count(" ") < 5


def _shown(layout: Layout, headings: list[Box], titles: list[str], site: set[str]) -> tuple[str, int | None]:
    """The heading most like the titles, or else the plain line that says the same as one."""
    best: tuple[str, int | None] = ("", None)
    best_score = 0.0
    for box in sorted(headings, key=lambda box: box.tag)[:80]:
        text = layout.text_of(box)[:_LONGEST]
        alike = max((likeness(text, title) for title in titles), default=0.0)
        score = alike + _Score.H1 if box.tag == "h1" else alike * (alike >= _Score.SAME_HEADLINE)
        if score > best_score and key(text) not in site:
            best, best_score = (text, box.end - 1), score
        if best_score >= 1:
            break
    if best_score >= _Score.SAME_HEADLINE and best[0].count(" ") >= 3:
        return best
    if line := _titled_line(layout, titles, longer_than=len(best[0])):
        return line
    if not titles and not best[0]:
        return _first_sentence_heading(layout, headings)
    # A section's or site's name in the h1 has nothing in common with a headline in the title.
    is_label = best_score == _Score.H1 and len(best[0]) < 20 and any(len(main_part(t)) > 25 for t in titles)
    return ("", None) if is_label else best


def _titled_line(layout: Layout, titles: list[str], longer_than: int) -> tuple[str, int] | None:
    wanted = {
        text for title in titles for text in (title, main_part(title)) if len(text) > max(15, longer_than)
    }
    lines = [(block.text, index) for index, block in enumerate(layout.blocks) if block.text in wanted]
    # Tickers and breadcrumbs repeat the headline as a link.
    return next((line for line in lines if not layout.blocks[line[1]].linked), None)


def _first_sentence_heading(layout: Layout, headings: list[Box]) -> tuple[str, int | None]:
    """For a page whose title is only the site's: the first heading too long to be a label."""
    for box in headings[:80]:
        block = layout.blocks[box.first]
        if block.text.count(" ") >= 4 and not block.linked and box.role < Role.CLUTTER:
            return layout.text_of(box)[:_LONGEST], box.end - 1
    return "", None
