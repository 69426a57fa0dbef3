"""An article's text as a script-rendered page carries it in JSON, which spares starting a browser."""

import re
from collections.abc import Iterator
from typing import Any

from sabiya_crawl.news.article.declared import Declared, plain
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import leading_json, nodes_in
from sabiya_crawl.reading.text import key

_BODY_KEYS = ("articleBody", "body", "bodyHtml", "content", "contentHtml", "html", "text")
_STATE = re.compile(r"\s*+(?:window\.)?__\w++\s*+=\s*+(?=\{)")


def embedded_lines(declared: Declared, headline: str) -> list[str]:
    """JSON-LD's `articleBody`, else the body of the object that has this headline as its title."""
    bodies = [body for body in declared.values("articleBody") if isinstance(body, str)]
    body = bodies[0] if bodies else max(_titled(declared.page, key(headline)), key=len, default="")
    if "</" not in body:
        body = body.replace("\n", "<br>")
    return [line for line in map(plain, Page(body, declared.page.url).lines) if line] if body else []


def _titled(page: Page, title: str) -> Iterator[str]:
    for node in nodes_in(list(_states(page)) if title else None):
        if key(_text(node.get("headline") or node.get("title"))) == title:
            yield from (_text(node.get(name)) for name in _BODY_KEYS)


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("rendered") or value.get("html")
    return value if isinstance(value, str) else ""


def _states(page: Page) -> Iterator[Any]:
    for script in page.tags["script"]:
        if assignment := _STATE.match(source := script.text):
            yield leading_json(source[assignment.end() :])
        elif script.attr("type") == "application/json":
            yield leading_json(source)
