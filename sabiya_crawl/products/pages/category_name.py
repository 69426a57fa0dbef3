"""The name of the category that a listing shows."""

import re

from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.layout import layout_of
from sabiya_crawl.products.pages.paging import is_filtered
from sabiya_crawl.products.pages.phrases import RELATED_HEADING, TITLE_SEPARATOR, agree, wording
from sabiya_crawl.products.pages.signs import is_category_page, is_front_page, is_whole_shop_page
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern

_EVERYTHING = lazy_folded_pattern(
    rf"(?:(?:all|our|shop|view|كل|جميع) )*(?:{addresses.SHOP_WORDS}|all|items|home|الكل)"
    r"|(?:search|results|نتائج)\b.*"
)
# "Collection: Soap", "Soap (24)", "Soap - Page 2"
_TRIMMING = lazy_pattern(
    r"^(?:collection|(?:product )?category|التصنيف|تصنيف|مجموعة) ?: ?| ?\(\d+[^()]{0,12}\)$"
    r"|[ ,|–-]+(?:page|صفحة|الصفحة) \d+(?: (?:of|من) \d+)?$",
    re.IGNORECASE,
)
_LONGEST_NAME = 120


def category_name(page: Page) -> str | None:
    """None for a homepage, a search, and the list of everything."""
    url, is_known = page.absolute(page.url), is_category_page(page)
    if not url or (not is_known and (is_front_page(page) or is_whole_shop_page(page) or is_filtered(url))):
        return None
    layout, title = layout_of(page), TITLE_SEPARATOR.split(page.title)[0]
    # Some themes give the logo an h1 as well.
    boxes = layout.titles[:10]
    texts = [(page.outline.text_of(box, 1), layout.within[box.index] & r.OFF_TOPIC) for box in boxes]
    headings = [text for text, _ in texts if agree(text, title)]
    headings += [
        text for text, is_aside in texts if not is_aside and not RELATED_HEADING.search(wording(text))
    ]
    # With no h1, a lesser heading may repeat the title.
    is_titled = is_known or any(x.within & r.HEADING and x.text == title for x in layout.lines)
    names = (
        _TRIMMING.sub("", text)
        for text in (*headings, title if is_titled else "")
        if len(text) <= _LONGEST_NAME
    )
    name = next(filter(None, names), None)
    return None if name is None or _EVERYTHING.fullmatch(wording(name)) else name
