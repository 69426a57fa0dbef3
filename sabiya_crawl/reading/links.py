"""A page's links, each with its address and its words."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sabiya_crawl.reading.outline import HEADINGS, Box, Outline
from sabiya_crawl.reading.text import tidy
from sabiya_crawl.reading.urls import web_url

_LONGEST_LABEL = 500
# An unclosed link holds the rest of the page, so only its start is searched for a label.
_MOST_BOXES = 60
# The characters of all of a page's addresses. Each short link is spelt out with its base, which may be long.
MOST_ADDRESS_TEXT = 2_000_000
# Menus repeat on every page, and these links name one address whichever page of a site holds them.
_FROM_THE_ROOT, _LONGEST_REMEMBERED = ("/", "https://", "http://"), 500
_remembered_url = lru_cache(maxsize=4_096)(web_url)


class Link(NamedTuple):
    box: Box
    # As written.
    href: str
    # None for what leads to no other web page: tel:, mailto:, a script, a place on this page.
    url: str | None
    # Its heading, or else its text, its title, or its picture's alt text.
    label: str


def links_of(outline: Outline, absolute: Callable[[str], str | None]) -> Iterator[Link]:
    room, root = MOST_ADDRESS_TEXT, absolute("/")
    for box in outline.links:
        href = (box.element.attr("href") or "").strip()
        if href.startswith(_FROM_THE_ROOT) and len(href) < _LONGEST_REMEMBERED:
            url = _remembered_url(href, root)
        else:
            url = None if href[:1] == "#" else absolute(href)
        if url and (room := room - len(url)) < 0:
            return
        yield Link(box, href, url, _label(outline, box)[:_LONGEST_LABEL])


def _label(outline: Outline, link: Box) -> str:
    # Most links are one line, which no heading can shorten.
    if link.last - link.first == 1 and (text := outline.text_of(link)):
        return text
    inside = outline.boxes[link.index + 1 : min(link.end, link.index + _MOST_BOXES)]
    if link.last - link.first > 1:
        heading = next((box for box in inside if box.tag in HEADINGS), link)
        if text := outline.text_of(heading):
            return text
    described = link.get("title") or link.get("aria-label")
    return tidy(described or next((box.get("alt") for box in inside if box.tag == "img"), ""))
