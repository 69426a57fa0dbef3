"""Signs that a listing goes on where no link leads: a total, a "Load more", or a pager run by script."""

import re
from collections.abc import Iterator

from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import cards_of
from sabiya_crawl.products.pages.categories import category_links
from sabiya_crawl.products.pages.layout import Layout, is_shown, layout_of
from sabiya_crawl.products.pages.pagers import (
    ARROWS,
    MORE,
    NEXT,
    OTHER_LIST_NAME,
    is_in_pager,
    is_of_another_list,
)
from sabiya_crawl.products.pages.paging import FIRST, next_page, place_of
from sabiya_crawl.products.pages.phrases import wording
from sabiya_crawl.products.pages.totals import total_of
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.structured import text_value
from sabiya_crawl.reading.text import fold, tidy

# On a button that closes the grid. "Read more" opens a text.
_VAGUE_MORE = lazy_folded_pattern(
    r"^(?!read|learn|find|اقر[أا]|قراءة|اعرف)(?:\w+ ){0,2}"
    r"(?:more|load|all|mehr|weitere|plus|más|mais|meer|altri|fler|więcej|fazla|ещё|(?:ال)?مزيد|أكثر|الكل)\b"
    r"(?! (?:info|detail|option|filter|about|lire|lesen))"
)
_COUNTS_PAGES = (
    "data-total-pages",
    "data-max-page",
    "data-max-pages",
    "data-max-num-pages",
    "data-last-page",
)
_HAS_NEXT_PAGE = lazy_pattern(r'"hasNextPage":\s*true')
_ENDLESS = lazy_pattern(r"infinite[-_]?(?:scroll|load)|load[-_]?more|ajaxinate|endless", re.IGNORECASE)
_PAGE_OF = lazy_folded_pattern(r"(?:\bpage|صفحة):? (\d{1,4}) ?(?:of|/|من أصل|من) ?(\d{1,4})\b")
_PAGE_IN_CONTROL = lazy_pattern(
    r"data-page|'name': 'page|(?:javascript:|'onclick').{0,200}?(?:page|\(\d+\))", re.IGNORECASE
)
_OTHER_LIST_HEADING = lazy_folded_pattern(
    r"(?:\w+ ){0,3}(?:reviews|testimonials|comments|faqs?|questions|blog|news|instagram)"
    r"|what (?:\w+ ){1,3}say(?:ing)?"
    r"|(?:ال)?(?:[آا]راء|تقييمات|تعليقات|مراجعات|[أا]سئلة|مدونة)(?: \w+){0,2}"
)
_NOTHING_HERE = lazy_folded_pattern(
    r"\b(?:no|0|keine|aucun)(?: \w+){0,2} (?:produ[ckit]|item|result|match|arti[ck])|nothing (?:was )?found"
    r"|collection is empty|find products|(?:لا [تي]وجد|لم يتم العثور على)(?: \w+)? (?:منتج|نتائج|عناصر)"
)
_PLACE_FOR_PRODUCTS = lazy_pattern(
    r"(?<![\w-])(?:products?[-_]?(?:list|grid|container|results)|products|my-store-\d+|skeleton)(?![\w-])",
    re.IGNORECASE,
)
# What a script or the server leaves where the products should be.
_NOT_DRAWN = lazy_folded_pattern(
    r"(?:loading|جاري? تحميل) (?:products|المنتجات)|(?:fatal|database|sql) error\b"
)
_LINES_TO_PAGER, _LINES_TO_HEADING, _DEEPEST_LIST = 8, 300, 30


def hides_products(page: Page, shown: int, *, is_first: bool = True) -> bool:
    """Whether the listing goes on in a way that no link leads to, given how many this page showed.

    `is_first` is False for a page that a pager's link led to. Such a pager often ends in a dead "Next".
    """
    if next_page(page):
        return False
    if _has_unfilled_tab(page):
        return True
    position = place_of(page.url).position
    if total := total_of(page):
        if total.reached is not None:
            return total.reached < total.products and shown < total.products
        if is_first and position == FIRST and shown <= total.products:
            return shown < total.products
    layout = layout_of(page)
    if _has_more_button(page):
        return True
    if any(_loads_more(box, layout) and _is_listings_own(box, page) for box in layout.boxes):
        return True
    if not shown:
        return False
    if places := list(_pages_stated(page)):
        return any(number < last for number, last in places)
    if not is_first:
        return False
    return _offers_later_page(page, position.number) or (position == FIRST and _data_goes_on(page, shown))


def says_it_is_empty(page: Page) -> bool:
    """Whether the page says that it has no products, as one past a listing's end does."""
    return any(_NOTHING_HERE.search(fold(line.text[:200])) for line in layout_of(page).lines)


def awaits_products(page: Page) -> bool:
    """Whether a page that shows no products has a place for them which nothing has filled."""
    layout = layout_of(page)
    if any(_loads_more(box, layout) for box in page.outline.select("salla-products-list")):
        return True
    # A department's page may have only its categories.
    if says_it_is_empty(page) or any(link.is_subcategory for link in category_links(page)):
        return False
    content = page.outline.within(layout.main or layout.boxes[0])
    places = (box for box in content if _is_blank(box, layout) and _PLACE_FOR_PRODUCTS.search(box.names))
    if any(is_shown(box) and not layout.within[box.index] & r.OFF_TOPIC for box in places):
        return True
    return any(_NOT_DRAWN.match(fold(line.text[:80])) for line in layout.lines)


def _is_blank(box: Box, layout: Layout) -> bool:
    return box.start == box.stop and not layout.images.inside(box)


def _has_unfilled_tab(page: Page) -> bool:
    """Whether the cards are under one of several tabs, and another is filled only when it is chosen."""
    layout, cards = layout_of(page), cards_of(page)
    panels = page.outline.select("[role=tabpanel],.tab-pane")
    shown = next((panel for panel in panels if cards and panel.holds(cards[0].box)), None)
    blank = (panel for panel in panels if shown and panel.parent is shown.parent and _is_blank(panel, layout))
    # A tab with a class of its own holds something else, such as articles.
    classes = set(shown.get("class").split() if shown else ()) | {"hidden", "fade"}
    return any(classes.issuperset(panel.get("class").split()) for panel in blank)


def _has_more_button(page: Page) -> bool:
    layout = layout_of(page)
    for line in layout.lines:
        box = line.box
        if len(line.text) >= 40 or layout.within[box.index] & (r.OFF_TOPIC | r.SWATCH | r.DESCRIPTION):
            continue
        words = wording(line.text)
        is_button = line.within & r.ACTION if box.link < 0 else _leads_nowhere(layout.boxes[box.link])
        is_vague = is_button and _VAGUE_MORE.match(words) and _closes_grid(box, page)
        is_live = (is_vague or MORE.fullmatch(words)) and is_shown(box, enabled=True)
        if is_live and (_is_listings_own(box, page) or re.search("products|منتجات", words)):
            return True
    return False


def _closes_grid(box: Box, page: Page) -> bool:
    """Whether a control comes soon after the last card. Elsewhere, it may be a card's own or a form's."""
    cards = cards_of(page)
    return bool(cards) and 0 <= layout_of(page).first(box) - cards[-1].last < _LINES_TO_PAGER


def _leads_nowhere(control: Box) -> bool:
    return (control.get("href") or "#").strip().lower().startswith(("#", "javascript:"))


def _data_goes_on(page: Page, shown: int) -> bool:
    """Whether what the page tells its scripts and search engines counts more than it shows."""
    counters = page.outline.select(",".join(f"[{name}]" for name in _COUNTS_PAGES))
    pages = (box.get(name) for box in counters if _is_listings_own(box, page) for name in _COUNTS_PAGES)
    items = (text_value(node.get("numberOfItems")) for node in page.json_ld)
    return _exceeds(pages, 1) or _exceeds(items, shown) or bool(_HAS_NEXT_PAGE.search(page.html))


def _exceeds(counts: Iterator[str], least: int) -> bool:
    return any(count.isdecimal() and int(count[:9]) > least for count in counts)


def _loads_more(box: Box, layout: Layout) -> bool:
    if layout.within[box.index] & r.OFF_TOPIC or box.tag in ("html", "body"):
        return False
    if box.tag == "salla-products-list":
        return box.get("source") != "related"
    names = str(dict(box.element.attrs))[:600] if box.tag == "button" else box.names
    return bool(_ENDLESS.search(f"{box.tag} {names}")) and is_shown(box, enabled=True)


def _pages_stated(page: Page) -> Iterator[tuple[int, int]]:
    """Each "Page 1 of 3". Pagers are often in a <nav>, which the layout's lines leave out."""
    for block in page.outline.blocks:
        found = _PAGE_OF.search(fold(block.text[:200]))
        if found and _is_listings_own(block.box, page):
            yield int(found[1]), int(found[2])


def _offers_later_page(page: Page, current: int) -> bool:
    """Whether a pager has a live control for a later page."""
    numbers, has_next = set(), False
    for box in page.outline.boxes:
        if box.tag == "select" and "pag" in f"{box.names} {box.get('name')}".lower():
            # A choice of page sizes does not start 1, 2.
            choices = [re.sub(r"\D", "", option.text) for option in box.element.select("option")]
            if choices[:2] == ["1", "2"] and _is_listings_own(box, page):
                numbers.add(len(choices))
        is_button = box.tag == "input" and box.get("type") in ("submit", "button", "image")
        if not is_button and box.tag not in ("a", "button", "li", "span"):
            continue
        text = page.outline.text_of(box, 2)[:40] or tidy(box.get("value")[:40])
        words = wording(text or box.get("aria-label")[:40] or box.get("title")[:40])
        is_number = text.isdecimal() and len(text) < 5
        if not (is_number or text in ARROWS or NEXT.fullmatch(words)):
            continue
        if not (_is_listings_own(box, page) and is_shown(box, enabled=True)):
            continue
        in_pager = is_in_pager(box, 3) or bool(_PAGE_IN_CONTROL.search(str(dict(box.element.attrs))[:600]))
        # A row of buttons with no name is a pager where it stands by itself under the grid.
        is_row = box.tag == "button" and not layout_of(page).prices.inside(box.parent or box)
        if is_number and (in_pager or (is_row and _closes_grid(box, page))):
            numbers.add(int(text))
        elif not is_number and box.tag not in ("li", "span"):
            # Outside a pager, an arrow may turn a slide, and a real link may lead to the next article.
            is_plain_next = _leads_nowhere(box) and bool(text and words) and _closes_grid(box, page)
            has_next |= in_pager or is_plain_next
    # A pager of one page may still draw its "Next".
    return max(numbers) > current if numbers else has_next and current == 1


def _is_listings_own(box: Box, page: Page) -> bool:
    """Reviews, questions and posts have buttons and pagers too. Their name or their heading shows them."""
    layout = layout_of(page)
    prices = layout.prices.inside(layout.boxes[0])
    named = (x for x in box.around(_DEEPEST_LIST) if OTHER_LIST_NAME.search(x.names) or "blog" in x.names)
    if is_of_another_list(box, 3) or any(layout.prices.inside(near) * 2 <= prices for near in named):
        return False
    for line in reversed(layout.lines[max(layout.first(box) - _LINES_TO_HEADING, 0) : layout.first(box)]):
        if line.price:
            break
        if line.within & r.HEADING and _OTHER_LIST_HEADING.fullmatch(wording(line.text[:80])):
            return not next((near for near in line.box.ancestors() if layout.size(near) > 1), box).holds(box)
    return True
