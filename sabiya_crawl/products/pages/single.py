"""The one product of a product's own page."""

from collections.abc import Iterator
from itertools import islice

from sabiya_crawl.items import Product
from sabiya_crawl.products.pages import addresses
from sabiya_crawl.products.pages import roles as r
from sabiya_crawl.products.pages.cards import cards_of
from sabiya_crawl.products.pages.embedded import facts_of, is_product_node
from sabiya_crawl.products.pages.fields import make_product
from sabiya_crawl.products.pages.layout import (
    Layout,
    is_page_title,
    is_title,
    layout_of,
    prose,
)
from sabiya_crawl.products.pages.listing import sections
from sabiya_crawl.products.pages.phrases import TITLE_SEPARATOR, agree
from sabiya_crawl.products.pages.pictures import at_useful_size, pictures_of
from sabiya_crawl.products.pages.signs import has_product_template, is_category_page
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.structured import Node, first_text
from sabiya_crawl.reading.text import tidy

_FEW_CARDS = 3
_OPTION_NAME = lazy_pattern(r"attribute_(?:pa_)?([\w-]+)|options\[(\D[^\]]*)\]")


@once_per_page
def own_product(page: Page) -> Product | None:
    """The product that the page is about, or None if it is a listing or anything else."""
    if (
        not has_product_template(page)
        and addresses.is_listing_url(page.absolute(page.url) or "")
        and len(cards_of(page)) > _FEW_CARDS
    ):
        return None
    layout = layout_of(page)
    nodes = [node for node in page.json_ld if is_product_node(node) and first_text(node.get("name"))][:200]
    heading = _heading(page, layout, nodes)
    name = prose(x for x in layout.lines_in(heading) if x.words) if heading else ""
    title = page.meta("og:title") or page.title
    node = next((n for n in nodes if agree(first_text(n["name"]), name or title)), None)
    if not _is_product_page(page, layout, heading, node):
        return None

    node = node or (nodes[0] if len(nodes) == 1 else {})
    stated = first_text(node.get("name"))
    # Some themes put buttons in the heading.
    if not name or (stated and name.startswith(stated) and heading and layout.size(heading) > 2):
        name = stated or TITLE_SEPARATOR.split(title)[0]
    elif stated and not agree(name, stated) and not agree(name, title):
        name = stated
    canonical = next(page.head_links("canonical"), None)
    if canonical and (addresses.is_whole_shop_url(canonical) or addresses.has_category_form(canonical)):
        canonical = None
    content = [box for box in layout.boxes if not layout.within[box.index] & r.OFF_TOPIC]
    about = next((box for box in content if _describes(box, layout)), None)
    facts = facts_of(node)
    pictures = facts.images or page.metas.get("og:image") or next(pictures_of([content], layout))[:1]
    return make_product(
        name,
        page.url,
        url=canonical or page.url,
        images=[at_useful_size(url) for url in pictures],
        sku=facts.sku,
        in_stock=facts.in_stock,
        category=node.get("category"),
        description=first_text(node.get("description"))
        or (about and prose(layout.lines_in(about)))
        or page.meta("og:description", "description"),
        options=_options(page),
    )


def _is_product_page(page: Page, layout: Layout, heading: Box | None, node: Node | None) -> bool:
    """The fewer of its address, Open Graph and schema.org that claim so, the more the layout must show."""
    if has_product_template(page):
        return True
    linked = [card for card in cards_of(page) if card.url]
    unlinked = [card for card in cards_of(page) if not card.url]
    by_address = addresses.is_product_url(page.url)
    by_open_graph = (page.meta("og:type") or "").lower() in ("product", "og:product", "product.item")
    claims = by_address + by_open_graph + (node is not None or _in_product_scope(heading))
    if addresses.has_category_form(page.url) or (is_category_page(page) and claims < 2 and len(linked) > 1):
        return False
    if heading is None:
        return claims > 1 or (claims == 1 and not by_address and not linked and len(unlinked) < 2)

    # The product's own offer comes between its name and any other product.
    others = [card for card in linked if not card.box.holds(heading)]
    stop = next((card.first for card in others if card.first >= layout.last(heading)), len(layout.lines))
    offer = [line for line in layout.lines[layout.first(heading) : stop] if not line.within & r.OFF_TOPIC]
    priced, buttons = any(line.price for line in offer[:40]), sum(line.buy for line in offer)
    rows = [card for card in unlinked if card.first < stop]
    titled_rows = sum(
        any(map(is_title, row.lines)) and not any(map(is_page_title, row.lines)) for row in rows
    )

    # A product's page sets other products under a heading. A listing's grid follows its own.
    is_grid = len(others) > _FEW_CARDS and not next(sections(others, layout))
    if claims > 1:
        return by_address or sum(layout.images.inside(card.box) > 0 for card in others) < 2 or buttons > 0
    if claims == 1:
        if titled_rows > 1 and not node:
            return False
        if len(others) > _FEW_CARDS and not by_address:
            # A category may be marked up as one product, and its price filter looks like an offer.
            has_one_offer = node is not None and "AggregateOffer" not in str(node.get("offers"))
            if is_grid and not has_one_offer and len(others) > 2 * _FEW_CARDS:
                return False
            return buttons > 0 or (priced and (has_one_offer or not is_grid))
        has_tiles = (
            by_address and not node and sum(map(is_title, layout.lines[layout.last(heading) : stop])) > 2
        )
        return priced or buttons > 0 or not (others or has_tiles)
    if is_grid or titled_rows or len(rows) > 1 or not priced or addresses.is_whole_shop_url(page.url):
        return False
    has_picture = layout.images.inside(layout.boxes[0]) > 0
    return 0 < buttons <= 2 or (has_picture and not others and len(offer) <= 6)


def _heading(page: Page, layout: Layout, nodes: list[Node]) -> Box | None:
    """The page's own heading. Some themes give the logo an h1 as well."""
    headings = list(filter(layout.size, layout.titles))[:10]
    marked = filter(layout.size, page.outline.select("[itemprop=name]"))
    headings += [
        box
        for box in islice(marked, 10)
        if _in_product_scope(box)
        and layout.lines[layout.first(box)].box.link < 0
        and agree(layout.lines[layout.first(box)].text, page.title)
    ]
    stated = [first_text(node["name"]) for node in nodes[:1]]
    stated.append(TITLE_SEPARATOR.split(page.meta("og:title") or page.title)[0])

    def weight(box: Box) -> tuple[bool, ...]:
        text = " ".join(line.text for line in layout.lines_in(box)[:5])
        return (
            box.tag == "h1" and bool(layout.roles[box.index] & r.PRODUCT),
            *(agree(text, name) for name in stated),
            layout.lines[layout.first(box)].box.link < 0,
        )

    return max(headings, key=weight, default=None)


def _describes(box: Box, layout: Layout) -> bool:
    """Whether a box is the product's description, rather than a review's or a banner's."""
    if not layout.size(box) or layout.within[box.index] & r.LABEL:
        return False
    names = box.names.lower()
    return "desc" in names and ("product" in names or names.strip() == "description")


def _in_product_scope(heading: Box | None) -> bool:
    types = (box.get("itemtype") for box in (heading, *heading.ancestors())) if heading else iter(())
    return next(filter(None, types), "").rstrip("/").endswith("/Product")


def _options(page: Page) -> Iterator[tuple[str, list[str]]]:
    for select in page.root.select("select[name]"):
        if found := _OPTION_NAME.fullmatch(select.attr("name") or ""):
            choices = [option for option in select.select("option") if option.attr("value") != ""]
            label = found[2] or found[1].replace("-", " ").capitalize()
            yield tidy(label), [tidy(option.text) for option in choices]
