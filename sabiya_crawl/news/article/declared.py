"""What a page says about its article in JSON-LD, microdata and meta tags."""

import html
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from turbohtml import Element

from sabiya_crawl.reading.addresses import path_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import Node, first_text, is_article, listed, types_of
from sabiya_crawl.reading.text import TAG, key, tidy
from sabiya_crawl.reading.tree import attribute
from sabiya_crawl.reading.urls import bare_host


def plain(value: Any) -> str:
    """A declared value as one line of text. Templates escape these twice and leave tags in them."""
    try:
        text = html.unescape(html.unescape(first_text(value)))
    except ValueError:  # A character number of thousands of digits.
        return ""
    return tidy(TAG.sub(" ", text))


def words_in(element: Element) -> str:
    """The text of a small element, on one line."""
    return tidy(" ".join(element.strings)[:1_000])


class Declared:
    def __init__(self, page: Page) -> None:
        self.page = page

    @cached_property
    def nodes(self) -> list[Node]:
        """The JSON-LD objects that describe this article, then those that describe its page."""
        articles, pages = [], []
        for node in self.page.json_ld:
            if is_article(node):
                articles.append(node)
            elif any(kind.endswith("Page") or kind in ("Review", "Recipe") for kind in types_of(node)):
                pages.append(node)
        # Teasers for other stories are marked up as articles too.
        paths = {path_of(url) for url in (self.page.url, next(self.page.head_links("canonical"), "")) if url}
        own = [node for node in articles if self._path_of(node) in paths]
        first = (own or articles)[:1]
        headline = [node.get("headline") for node in first]
        twins = [node for node in articles if node is not first[0] and node.get("headline") in headline]
        return [*first, *twins[:3], *pages[:3]]

    def values(self, name: str) -> Iterator[Any]:
        """A JSON-LD property of the article, from each object that has it."""
        return (node[name] for node in self.nodes if node.get(name) not in (None, "", []))

    def text(self, name: str) -> str:
        return next(filter(None, map(plain, self.values(name))), "")

    def resolved(self, value: Any) -> Any:
        """The object that a bare `{"@id": ...}` refers to."""
        if isinstance(value, dict) and "name" not in value and isinstance(value.get("@id"), str):
            return self._named.get(value["@id"], value)
        return value

    def microdata(self, name: str) -> Iterator[str]:
        """The values of a microdata property. An item's value is its name."""
        for element in self._itemprops.get(name.lower(), ()):
            named = element.select_one("[itemprop~=name]") or element
            yield tidy(attribute(named, "content") or attribute(named, "datetime")) or words_in(named)

    def metas(self, *names: str) -> Iterator[str]:
        return (plain(content) for name in names for content in self.page.metas.get(name, ()))

    @cached_property
    def site_names(self) -> set[str]:
        """The keys of the names that the publisher goes by."""
        # Each may refer to one long name, so only a few are read.
        publishers = [self.resolved(p) for value in self.values("publisher") for p in listed(value)[:5]]
        names = [plain(p.get("name") if isinstance(p, dict) else p) for p in publishers]
        host = bare_host(self.page.url)
        names += [*self.metas("og:site_name", "application-name"), host, host.partition(".")[0]]
        return set(map(key, names)) - {""}

    @cached_property
    def _named(self) -> dict[str, Node]:
        return {n["@id"]: n for n in self.page.json_ld if "name" in n and isinstance(n.get("@id"), str)}

    @cached_property
    def _itemprops(self) -> dict[str, list[Element]]:
        found: dict[str, list[Element]] = {}
        for element in self.page.root.select("[itemprop]"):
            for name in attribute(element, "itemprop").lower().split():
                found.setdefault(name, []).append(element)
        return found

    def _path_of(self, node: Node) -> str | None:
        address = node.get("mainEntityOfPage") or node.get("url") or node.get("@id")
        url = self.page.absolute(plain(address.get("@id") if isinstance(address, dict) else address))
        return path_of(url) if url else None
