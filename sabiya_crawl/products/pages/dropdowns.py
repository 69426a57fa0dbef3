"""Departments that a drop-down list offers."""

import re
from collections.abc import Iterator

from sabiya_crawl.products.pages.cards import boxes_in_cards
from sabiya_crawl.products.pages.phrases import EVERYTHING, wording
from sabiya_crawl.products.pages.signs import is_front_page, is_whole_shop_page
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import tidy

_ADDRESS = lazy_pattern(r"^(?:https?:|\.{0,2}/)|\?\w+=|\.(?:html?|php|aspx?)$|\w/$")
_DEPARTMENTS = lazy_folded_pattern(
    r"[ck]at[eé]gor|department|\b(?:collections?|section|(?:sub)?(?:cat|dept)s?(?:id)?|c?path)\b"
    r"|قسم|[أا]قسام|تصنيف|فئة|فئات"
)
_SORTING = lazy_pattern(r"sort|order_?by|[\W_](?:asc|desc)(?:ending)?\b", re.IGNORECASE)
_SETTING = lazy_folded_pattern(
    r"lang|locale|currenc|countr|region|city|branch|store|page|limit|month|year|archive|filter|brand|manufact"
    r"|price|size|colou?r|لغة|عملة|دولة|مدينة|فرع|ماركة|مقاس|لون|سعر"
)
# A page with more is an order form.
_MOST_LISTS = 200


@once_per_page
def option_links(page: Page) -> list[Link]:
    """The choices that are addresses, as links in their list's box. A list of products gives none."""
    lists = [[choice for choice in choices if choice.url] for choices in _lists(page)]
    cards = {link.url for link in page.links if link.box in boxes_in_cards(page)} if any(lists) else set()
    return [link for links in lists if cards.isdisjoint(x.url for x in links) for link in links]


def form_departments(page: Page, *, below: bool) -> Iterator[str]:
    """The departments that it takes a form or a script to open. We work neither (B7, S6).

    With `below`, only those that may lie within the page's own category.
    """
    for first, *others in _lists(page):
        is_named = _names_departments(first, page) or (not below and _opens_pages(first, others))
        if not is_named or _is_typed_in(first.box, or_searched=below):
            continue
        if below and any(wording(choice.label) == wording(page.heading) for choice in others):
            continue
        # Where "All" is chosen on a listing, the other choices only narrow it.
        chosen = first.box.element.select_one("option[selected]")
        shows_all = EVERYTHING.search(wording(first.label if chosen is None else chosen.text[:80]))
        if not (shows_all and (below or is_whole_shop_page(page)) and not is_front_page(page)):
            yield from (x.label for x in others if not (x.url or EVERYTHING.search(wording(x.label))))


@once_per_page
def _lists(page: Page) -> list[list[Link]]:
    """The choices of each drop-down list that is not a card's and does not sort."""
    boxes = [box for box in page.outline.select("select") if box not in boxes_in_cards(page)][:_MOST_LISTS]
    lists = (list(_choices(box, page)) for box in boxes if not _SORTING.search(box.get("name") + box.names))
    # The choices of a list that sorts may say so too. Those of other lists all keep one order.
    return [x for x in lists if x and len({tuple(_SORTING.findall(choice.href)) for choice in x[1:]}) < 2]


def _choices(box: Box, page: Page) -> Iterator[Link]:
    for option in box.element.select("option"):
        value = (option.attr("data-url") or option.attr("data-href") or option.attr("value") or "").strip()
        url = page.absolute(value) if _ADDRESS.search(value) else None
        yield Link(box, value, url, tidy(option.text[:200]))


def _names_departments(first: Link, page: Page) -> bool:
    """Whether a list's names, its first choice or the label before it speak of categories."""
    box = first.box
    before = page.outline.blocks[max(box.first - 1, 0) : box.first]
    said = [first.label, *map(box.get, ("name", "id", "aria-label", "onchange"))]
    said += [x.text for x in before if x.box.tag == "label" or x.box is box.parent]
    return any(_DEPARTMENTS.search(wording(text[:80])) for text in said)


def _opens_pages(first: Link, others: list[Link]) -> bool:
    """Whether a list asks for a choice and does nothing but open it. A setting has one made already."""
    box, said = first.box, wording(f"{first.box.get('name')} {first.box.names} {first.label}"[:200])
    if (
        first.href not in ("", "0", "#")
        or len(others) < 2
        or EVERYTHING.search(said)
        or _SETTING.search(said)
    ):
        return False
    form = next((near for near in box.around(3) if near.tag == "form"), None)
    if form and form.get("method").lower() != "post":
        return len(form.element.select("select,input:not([type=hidden],[type=submit])")) == 1
    return "location" in box.get("onchange")


def _is_typed_in(box: Box, *, or_searched: bool) -> bool:
    """A contact form asks for a department too, and a search box offers those of the whole shop."""
    form = next((near.element for near in box.ancestors() if near.tag == "form"), None)
    search = ",input[type=search],input[type=text],input:not([type])" if or_searched else ""
    # Some sites put each whole page in one form.
    return not (form is None or form.select("h1")) and bool(form.select(f"textarea,[type=email]{search}"))
