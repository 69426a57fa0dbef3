"""When an article was first published."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from turbohtml import Element

from sabiya_crawl.news.article.declared import Declared, plain
from sabiya_crawl.news.article.labels import Role
from sabiya_crawl.news.article.layout import Layout
from sabiya_crawl.news.article.phrases import ends_sentence
from sabiya_crawl.reading.ages import read_age
from sabiya_crawl.reading.dates import read_date
from sabiya_crawl.reading.outline import HEADINGS
from sabiya_crawl.reading.text import has_arabic
from sabiya_crawl.reading.tree import attribute

_PUBLISHED_NAME = re.compile(
    r"pub(?:lish(?:ed)?|lication)?[-_.:]?(?:date|time|at)|date[-_.:]?(?:publi|issued|created)|terms\.(?:issued|created)"
    r"|(?:^|[.:_-])date$|(?:release|creation|display)[-_]?(?:date|time)|article[.:](?:published|created)"
)
_CHANGED = re.compile(
    r"modif|updat|expir|aktualis|actualiz|atualiz|güncel|mis à jour|تحديث|تعديل", re.IGNORECASE
)
_IN_SCRIPT = re.compile(
    r"""(?:datePublished|[pP]ublished_?(?:[aA]t|[dD]ate|[tT]ime)|[pP]ub(?:lish|lication)?_?[dD]ate)"""
    r"""\\?["']?\s?:\s?\\?["']([^"'\\]{8,40})"""
)
_IN_URL = re.compile(r"[/_-](20\d\d)([/-]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?!\d)")
_STAMP_ATTRIBUTES = ("datetime", "data-datetime", "data-date", "data-time", "data-timestamp", "title")
_CLOCK = re.compile(r"\d:\d\d")
_ONLY_A_CLOCK = re.compile(r"(?:الساعة )?\d\d?:\d\d(?::\d\d)?(?: ?[^\W\d]{1,5}\W?)?")
_FIRST_PUBLISHED = re.compile(r"published|posted|veröffentlicht|publié|publicado|نُ?شر", re.IGNORECASE)
_YEAR = re.compile(r"\d{4}")


def find_published(
    declared: Declared, layout: Layout, near: list[int], timezone: str | None, now: float | None
) -> str | None:
    """The time that the page gives. `near` holds the indexes of the blocks where a dateline may be."""
    # Templates say en-US whatever the language, so an Arabic page's word for it is not taken.
    month_first = declared.page.lang.lower() == "en-us" and not has_arabic(declared.page.title)

    def readable(texts: Iterator[str]) -> list[tuple[str, str]]:
        dates = ((read_date(text, month_first=month_first), text) for text in islice(texts, 60))
        return list(islice(((date, text) for date, text in dates if date), 8))

    first = read_date(next(_stated(declared), ""), month_first=month_first)
    if first and datetime.fromisoformat(first).tzinfo:
        return first
    found = readable(_stated(declared))
    if not found or "T" not in found[0][0]:
        found += readable(_shown(layout, near))
    found = found or readable(_implied(declared))
    if not found:
        return None if now is None else _from_age(layout, near, now)
    # The first source settles the day; another may know the hour or the offset.
    agreeing = ((date, text) for date, text in found if _agree(found[0][0], date))
    _, fullest = max(agreeing, key=lambda pair: len(pair[0]))
    return read_date(fullest, timezone, month_first=month_first)


def declares_a_date(declared: Declared) -> bool:
    return any(map(read_date, islice(_stated(declared), 8)))


def _agree(first: str, other: str) -> bool:
    if "T" not in first or "T" not in other:
        return first[:10] == other[:10]
    apart = datetime.fromisoformat(first[:19]) - datetime.fromisoformat(other[:19])
    return abs(apart.total_seconds()) <= 14 * 3600 and first[14:16] == other[14:16]


def _stated(declared: Declared) -> Iterator[str]:
    yield from map(plain, declared.values("datePublished"))
    yield from declared.metas("article:published_time")
    yield from islice(declared.microdata("datePublished"), 1)
    names = [
        name for name in declared.page.metas if _PUBLISHED_NAME.search(name) and not _CHANGED.search(name)
    ]
    yield from declared.metas(*sorted(names, key=lambda name: "pub" not in name))
    yield from map(plain, declared.values("dateCreated"))


def _shown(layout: Layout, near: list[int]) -> Iterator[str]:
    """Datelines, nearest first. The time of an update comes after all others."""
    updates = []
    for index in near:
        block = layout.blocks[index]
        box, text = layout.boxes[block.box], block.text
        if len(text) > 160 or box.role is Role.FOREIGN or box.tag == "h1":
            continue
        stamps = list(_stamps(box.element)) if box.end - box.first <= 3 else []
        change = _CHANGED.search(text)
        if change and not _YEAR.search(text, 0, change.start()):
            if first := _FIRST_PUBLISHED.search(text, change.end()):
                yield text[first.start() :]
            updates += [*stamps, text]
            continue
        yield from stamps
        # A sentence mentions dates of its own.
        if not ends_sentence(text) or text.count(" ") < 4 or _CLOCK.search(text):
            after = "".join(block.text for block in layout.blocks[index + 1 : index + 2])
            if change:
                yield text[: change.start()]
            else:
                yield f"{text} {after}" if _ONLY_A_CLOCK.fullmatch(after) else text
    yield from updates


def _from_age(layout: Layout, near: list[int], now: float) -> str | None:
    """A headline or a sentence may tell of two hours ago too, so only a dateline's age counts."""
    blocks = (layout.blocks[index] for index in near)
    lines = (b.text for b in blocks if len(b.text) < 80 and layout.boxes[b.box].tag not in HEADINGS)
    ages = (read_age(line, now) for line in lines if not _CHANGED.search(line) and not ends_sentence(line))
    return next(filter(None, ages), None)


def _stamps(element: Element) -> Iterator[str]:
    """The exact times that markup keeps behind words like "two hours ago"."""
    for tag in islice(element.iter_elements(include_self=True), 20):
        yield from (value for name in _STAMP_ATTRIBUTES if 0 < len(value := attribute(tag, name)) < 45)


def _implied(declared: Declared) -> Iterator[str]:
    page = declared.page
    stamps = [stamp for tag in page.root.iter_elements("time") if (stamp := tag.attr("datetime"))]
    if len(set(stamps)) == 1:
        yield stamps[0]
    if match := _IN_URL.search(page.url):
        yield f"{match[1]}-{match[3]}-{match[4]}"
    # Several different times belong to a list of stories.
    if len(embedded := set(_IN_SCRIPT.findall(page.html))) == 1:
        yield embedded.pop()
