"""An HTML page, parsed once and shared by every reader. No reader changes the tree."""

from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from typing import Any, TypeVar

from turbohtml import Element, Namespace

from sabiya_crawl.reading.links import MOST_ADDRESS_TEXT, Link, links_of
from sabiya_crawl.reading.outline import Outline, hidden_labels, text_of
from sabiya_crawl.reading.regions import Region, regions_of
from sabiya_crawl.reading.structured import Node, json_ld_nodes
from sabiya_crawl.reading.text import tidy
from sabiya_crawl.reading.tree import attribute, browser_tree, by_tag, within_most_tags
from sabiya_crawl.reading.urls import web_url

_Result = TypeVar("_Result")


class Page:
    def __init__(self, html: str, url: str, is_cut: bool = False) -> None:
        if not isinstance(html, str):
            raise TypeError(f"a page is text, not {type(html).__name__}: decode it first")
        self.html, self._tags = within_most_tags(html)
        self.url = url
        self.readings: dict[object, Any] = {}
        self._is_cut = is_cut or len(self.html) < len(html)
        self._addresses: dict[str, str | None] = {}

    @property
    def is_cut(self) -> bool:
        """Whether a limit kept some of the page from being read. Only parsing shows some of them."""
        return self._is_cut or self._parsed[1] or self._lacks_links

    @property
    def root(self) -> Element:
        return self._parsed[0]

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.root, hidden_labels(self.root))

    @cached_property
    def regions(self) -> list[Region]:
        """Where each box of the outline stands, by its index."""
        return regions_of(self.outline)

    @cached_property
    def links(self) -> list[Link]:
        return list(links_of(self.outline, self.absolute))

    @cached_property
    def lines(self) -> list[str]:
        return [block.text for block in self.outline.blocks]

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def tags(self) -> dict[str, list[Element]]:
        """The tags that describe the page, wherever they stand, by name."""
        return by_tag(self.root, ("title", "base", "meta", "link", "script"))

    @cached_property
    def title(self) -> str:
        return next((tidy(tag.text) for tag in self.tags["title"] if tag.namespace is Namespace.HTML), "")

    @cached_property
    def heading(self) -> str:
        """The text of the first `<h1>`."""
        tag = self.root.select_one("h1")
        return "" if tag is None else text_of(tag)

    @cached_property
    def lang(self) -> str:
        """The language that the page declares, as it is written."""
        return (attribute(self.root, "lang") or attribute(self.root, "xml:lang")).strip()

    @cached_property
    def metas(self) -> dict[str, list[str]]:
        """The contents of `<meta>` tags, by lower-case name or property."""
        found: dict[str, list[str]] = {}
        for tag in self.tags["meta"]:
            name, prop = tag.attr("name"), tag.attr("property")
            if (name or prop) and (content := tidy(tag.attr("content"))):
                for label in (name, prop != name and prop):
                    if label:
                        found.setdefault(label.strip().lower(), []).append(content)
        return found

    def meta(self, *names: str) -> str | None:
        """The content of the first of these `<meta>` tags that the page has."""
        return next((self.metas[name][0] for name in names if name in self.metas), None)

    @cached_property
    def json_ld(self) -> list[Node]:
        """Every typed JSON-LD object, nested ones included, in page order."""
        scripts = (tag for tag in self.tags["script"] if "ld+json" in attribute(tag, "type").lower())
        return [node for script in scripts for node in json_ld_nodes(script.text)]

    def absolute(self, link: str | None) -> str | None:
        """The web address that a link on this page names."""
        if not link or link.isspace():
            return None
        # A card links to its product several times, and several readers ask.
        if link not in self._addresses:
            self._addresses[link] = web_url(link, self._base)
        return self._addresses[link]

    @cached_property
    def link_tags(self) -> dict[str, list[Element]]:
        """The `<link>` tags, under each of their relations."""
        found: dict[str, list[Element]] = {}
        for tag in self.tags["link"]:
            for rel in dict.fromkeys(attribute(tag, "rel").lower().split()):
                found.setdefault(rel, []).append(tag)
        return found

    def head_links(self, rel: str) -> Iterator[str]:
        """The addresses of the `<link>` tags with this relation."""
        for tag in self.link_tags.get(rel, ()):
            if url := self.absolute(tag.attr("href")):
                yield url

    @cached_property
    def _parsed(self) -> tuple[Element, bool]:
        root, read = browser_tree(self.html, self._tags)
        return root, len(read) < len(self.html)

    @cached_property
    def _lacks_links(self) -> bool:
        """Only a huge page, or one with a very long base, can have more links than are read."""
        if self._tags * len(self._base or "") + len(self.html) < MOST_ADDRESS_TEXT:
            return False
        return len(self.links) < len(self.outline.links)

    @cached_property
    def _base(self) -> str | None:
        own = web_url(self.url)
        declared = next(filter(None, (tag.attr("href") for tag in self.tags["base"])), "")
        return (declared and web_url(declared, own)) or own


def once_per_page(read: Callable[[Page], _Result]) -> Callable[[Page], _Result]:
    """Keep a reading for as long as its page lives. All callers share it, so none may change it."""

    @wraps(read)
    def remembered(page: Page) -> _Result:
        if read not in page.readings:
            page.readings[read] = read(page)
        result: _Result = page.readings[read]
        return result

    return remembered
