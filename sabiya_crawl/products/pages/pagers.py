"""What a page's pager says comes next. Its numbers and labels hold whatever its addresses look like."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sabiya_crawl.products.pages.phrases import wording
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern

ARROWS = (">", "›", "»", "→")
NEXT = lazy_folded_pattern(
    r"(?:go to (?:the )?)?next(?: page| results| products)?|older(?: posts| entries)?"
    r"|(?:الصفحة )?التالية?|بعدی"
    r"|(?:page )?suivante?|weiter|vor|nächste(?: seite)?|(?:página )?(?:siguiente|seguinte)"
    r"|próxim[ao](?: página)?"
    r"|(?:pagina )?successiv[ao]|avanti|volgende(?: pagina)?|nästa|næste|neste|seuraava|następn[ay]|další"
    r"|sonraki(?: sayfa)?|ileri|след(?:ующая(?: страница)?)?|далее|вперед|επόμενη|הבא|berikutnya|selanjutnya"
    r"|下一?[页頁]|次へ|次のページ|다음"
)
MORE = lazy_folded_pattern(
    r"load more(?: \w+)?|(?:(?:show|view|see) )?more (?:products|items|results)"
    r"|(?:تحميل|حمل) المزيد(?: من المنتجات)?|(?:عرض )?المزيد من المنتجات"
    r"|mehr laden|(?:charger|voir|afficher) plus de produits|charger plus|cargar más|carregar mais|meer laden"
)
_PAGER_NAME = lazy_pattern(
    r"pagina|pager|paging|page-?(?:num|link|item(?!-\d)|nav|btn|list)|page_(?:num|nav)|(?<![a-z])pages\b",
    re.IGNORECASE,
)
# These have pagers and buttons of their own, which bring no products.
OTHER_LIST_NAME = lazy_pattern(r"(?<!p)review|testimonial|comment|faq|instagram|jdgm|yotpo", re.IGNORECASE)
_SLIDES_NAME = lazy_pattern(
    r"carousel|slide|swiper|slick|splide|flickity|\bowl-|glide|lightbox|pswp|fancybox|modal|calendar|datepicker"
    r"|wizard|swatch",
    re.IGNORECASE,
)
_MAY_BE_PAGER = "[class*=pag i],[id*=pag i],[aria-label*=pag i]"
_NEXT_NAME = lazy_pattern(r"(?<![a-zA-Z])(?i:next)(?![a-z])|(?<=[a-z])Next(?![a-z])")
_CURRENT_NAME = lazy_pattern(r"(?<!in)(?<!on)(?<!un)(?<!not-)(?:current|active|selected)(?!:)", re.IGNORECASE)
_NUMBER = lazy_pattern(r"\s*+(?:page|seite|صفحة)?[\s\[(|]*+(\d{1,5})[\s\])|,]*", re.IGNORECASE)
_LONGEST_LABEL, _LONGEST_PAGER, _MOST_BOXES = 8, 200, 300


def pager_links(page: Page, own_number: int) -> Iterator[tuple[str, bool]]:
    """Each row of numbers' link to the page after this one, and whether the row calls itself a pager.

    `own_number` is the page's by its address.
    """
    pieces, pagers = page.outline.pieces, defaultdict(list)
    for link in [box for box in page.outline.links if box.start < box.stop]:
        if found := _NUMBER.fullmatch(
            "".join(pieces[link.start : min(link.stop, link.start + _LONGEST_LABEL)])
        ):
            pagers[_holder(link)].append((int(found[1]), link))
    numbered_urls: set[str | None] = set()
    for holder, numbered in pagers.items():
        urls = {number: _address(link, page) for number, link in numbered}
        numbered_urls.update(urls.values())
        if (
            not any(urls.values())
            or holder.stop - holder.start > _LONGEST_PAGER
            or is_of_another_list(holder)
        ):
            continue
        url = urls.get((_current(holder, numbered, page) or own_number) + 1)
        if url:
            yield url, is_in_pager(holder) or url in _next_links(holder.parent or holder, page)
    for pager in page.outline.select(_MAY_BE_PAGER):
        if pager.stop - pager.start <= _LONGEST_PAGER and is_in_pager(pager, 0):
            # A pager with numbers has spoken, and its last page's "Next" may lead back to one of them.
            onward = [(url, True) for url in _next_links(pager, page) if url not in numbered_urls]
            yield from onward if onward and not is_of_another_list(pager) else ()


def _next_links(box: Box, page: Page) -> Iterator[str]:
    for link in page.outline.boxes[box.index : min(box.end, box.index + _MOST_BOXES)]:
        if link.link == link.index and is_next(link, page) and (url := _address(link, page)):
            yield url


def is_next(link: Box, page: Page) -> bool:
    """Whether a link calls itself the next page's, in words or by its names."""
    attr = link.element.attr
    own = f"{attr('rel')} {attr('class')}"
    names = f"{own} {link.parent.element.attr('class') if link.parent else ''}"
    if "ext" in names and _NEXT_NAME.search(names[:400]) and "prev" not in own:
        return True
    text = page.outline.text_of(link, 2) or page.outline.boxes[link.end - 1].get("alt")
    labels = (wording(label[:60]) for label in (text, attr("aria-label") or attr("title") or ""))
    return any(NEXT.fullmatch(label) or MORE.fullmatch(label) for label in labels)


def _address(link: Box, page: Page) -> str | None:
    url = page.absolute(link.get("href"))
    return None if url == page.absolute(page.url) else url


def _holder(link: Box) -> Box:
    """The nearest box that holds more than this link's text."""
    own = link.last - link.first, link.stop - link.start
    for box in link.ancestors():
        if box.last - box.first > own[0] or box.stop - box.start > own[1] + (box.tag in ("li", "td", "span")):
            return box
    return link


def _current(holder: Box, numbered: list[tuple[int, Box]], page: Page) -> int | None:
    """The number that a pager marks as this page's, or shows without a link."""
    for number, link in numbered:
        near = [link, link.parent] if link.parent and link.parent is not holder else [link]
        if any(
            _CURRENT_NAME.search(box.names) or box.get("aria-current") in ("page", "true") for box in near
        ):
            return number
    outline = page.outline
    shown = [number for number, link in numbered if not _address(link, page)]
    for index in range(holder.start, holder.stop):
        if outline.owners[index].link < 0 and (
            found := _NUMBER.fullmatch(outline.pieces[index].strip()[:30])
        ):
            shown.append(int(found[1]))
    linked = {number for number, _ in numbered}
    return next((number for number in shown if {number - 1, number + 1} & linked), None)


def is_in_pager(box: Box, levels: int = 2) -> bool:
    return any(
        _PAGER_NAME.search(f"{near.tag} {near.names} {near.get('aria-label')[:40]}")
        for near in box.around(levels)
    )


def is_of_another_list(box: Box, levels: int = 2) -> bool:
    return any(
        OTHER_LIST_NAME.search(near.names) or _SLIDES_NAME.search(near.names) for near in box.around(levels)
    )
