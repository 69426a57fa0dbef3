"""What the boxes around a piece of text, and their class names, say of it."""

import re
from functools import lru_cache
from typing import NamedTuple

from sabiya_crawl.business.services.lines import LAST_HEADING, Rank
from sabiya_crawl.business.services.vocabulary import Topic, class_topic
from sabiya_crawl.reading.markup import UNSEEN_CLASSES, look_of, name_words
from sabiya_crawl.reading.outline import HEADINGS, INLINE, Box, Outline

_TITLE_TAGS = frozenset({"summary", "dt", "figcaption"})
_SKIPPED_CLASS = re.compile(
    rf"(?:^| )(?:{UNSEEN_CLASSES}|breadcrumbs?"
    r"|cookie\S*|mini-?cart|cart[-_]+(?:drawer|sidebar|modal)|\S*line-through|strike(?:d|through\S*)?"
    r"|(?:\S*[-_])?(?:old|was|original|before|compare(?:-at)?)[-_]*price|\S*price[-_]*(?:old|was|original|before)|old"
    r"|elementor-location-footer)(?= |$)",
    re.IGNORECASE,
)
_MENU_WORDS = frozenset({"nav", "navbar", "navigation", "menu", "submenu", "dropdown", "header", "footer"})
_TITLE_WORDS = frozenset({"title", "titre", "titulo", "name", "heading", "headline"})
_HEADING_CLASS = re.compile(r"(?<![^\W_])[hH][2-6](?![^\W_])")
_BOLD_WORDS = frozenset({"bold", "semibold", "extrabold"})
_APART_WORDS = frozenset(
    {"desc", "description", "duration", "time", "block", "subtitle"}
    | {"badge", "tag", "chip", "pill", "rounded"}
)
_PRICE_CLASS = re.compile(r"(?:price|cost|amount)(?:[-_]+(?:value|tag|text))?(?= |$)", re.IGNORECASE)


class Marks(NamedTuple):
    skipped: bool
    menu: bool
    titled: bool
    price: bool
    apart: bool
    topic: Topic | None


@lru_cache(maxsize=2048)
def marks_of(names: str) -> Marks:
    words = frozenset(name_words(names))
    price = bool(_PRICE_CLASS.search(names))
    titled = not price and bool(_TITLE_WORDS & words or _HEADING_CLASS.search(names))
    return Marks(
        skipped=bool(_SKIPPED_CLASS.search(names)),
        menu=not _MENU_WORDS.isdisjoint(words),
        titled=titled or not _BOLD_WORDS.isdisjoint(words),
        price=price,
        apart=price or titled or not _APART_WORDS.isdisjoint(words),
        topic=class_topic(words),
    )


class Style(NamedTuple):
    """The fields of a `Line` that pass down the tree."""

    rank: int = Rank.PLAIN
    tag: str = ""
    look: str = ""
    depth: int = 0
    topic: Topic | None = None
    link: str | None = None
    listed: bool = False
    price_slot: bool = False


def is_navigation(outline: Outline, box: Box) -> bool:
    """Webflow's accordions hold their text in a <nav>, where a menu would open with a link."""
    has_text = box.start < box.stop and outline.owners[box.start].link < 0
    return box.tag == "nav" and not (has_text and "dropdown" in box.names)


def style_of(box: Box, marks: Marks, outer: Style) -> Style:
    tag = box.tag
    rank, name, look, depth, topic, link, listed, price_slot = outer
    if tag in HEADINGS:
        rank = int(tag[1])
    elif rank > LAST_HEADING:
        if marks.titled or tag in _TITLE_TAGS or (tag == "button" and box.get("aria-expanded")):
            rank = Rank.TITLED
        elif tag in ("b", "strong"):
            rank = min(rank, Rank.BOLD)
        elif tag not in INLINE:
            rank = Rank.PLAIN
    if tag not in INLINE and (outer.rank > LAST_HEADING or tag in HEADINGS):
        name, depth = tag, depth + 1
        look = look_of(box.element)
        price_slot = False
    elif marks.price:
        look = look_of(box.element)
    if box.get("itemtype").endswith("Service"):
        topic = Topic.SERVICES
    elif tag == "aside":
        topic = marks.topic or Topic.OTHER
    elif marks.topic:
        topic = marks.topic
    link = box.get("href") if box.link == box.index else link
    return Style(rank, name, look, depth, topic, link, listed or tag == "li", price_slot or marks.price)
