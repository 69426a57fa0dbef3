"""The data that a page's scripts and attributes hold, where it may be a list of products."""

import re
from collections.abc import Iterator
from typing import Any

from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.structured import json_value
from sabiya_crawl.reading.tree import attribute

# Names under which products are not the listing's own.
ELSEWHERE = lazy_pattern(
    r"cart|related|recommend|upsell|cross|recent|variant|variation|option|shipping|delivery|wishlist|filter|addon|plans",
    re.IGNORECASE,
)
_LIST_OPENING = lazy_pattern(
    r"""(?:products?|items|menu|catalog|dishes|_STATE__|_DATA__)\w{0,20}["']?\s{0,9}[:=]\s{0,9}(?=[\[{])""",
    re.IGNORECASE,
)
_TOKEN = lazy_pattern(
    r"""(?P<text>"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|`[^`]*+`?)|(?P<skip>\s++|//[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?)"""
    r"""|(?P<word>[\w$.+-]++)|(?P<mark>.)""",
    re.DOTALL,
)
_DATA_ATTRIBUTES = (
    "product",
    "products",
    ":product",
    ":products",
    "data-products",
    "data-context",
    "data-page",
)
_HOLDS_DATA = ",".join(f"[{name}]" for name in _DATA_ATTRIBUTES).replace(":", r"\:")


def script_data(page: Page) -> Iterator[Any]:
    for script in page.tags["script"]:
        kind, text = attribute(script, "type").lower(), script.text
        names_price = "rice" in text or "RICE" in text  # In any case, and far faster than a pattern.
        if "ld+json" in kind or not names_price or ELSEWHERE.search(attribute(script, "id")):
            continue
        if "json" in kind:
            yield json_value(text)
        elif "dataLayer" not in text and "gtag(" not in text:
            position = 0
            while found := _LIST_OPENING.search(text, position):
                literal, position = _as_json(text, found.end())
                if not ELSEWHERE.search(text[max(0, found.start() - 12) : found.end()].rsplit(";")[-1]):
                    yield json_value(literal)
    for element in page.root.select(_HOLDS_DATA):
        for name in _DATA_ATTRIBUTES:
            if (text := attribute(element, name)).startswith(("{", "[")):
                yield json_value(text)


def _as_json(script: str, start: int) -> tuple[str, int]:
    """The array or object literal at `start`, respelt as JSON, and where it ends. Nothing is run."""
    pieces: list[str] = []
    depth = 0
    for token in _TOKEN.finditer(script, start):
        text = token[0]
        if token.lastgroup == "skip":
            continue
        if token.lastgroup == "word" and text not in ("true", "false", "null"):
            text = f'"{text}"'
        elif text[0] in "'`":
            text = '"' + text[1:-1].replace("\\'", "'").replace('\\"', '"').replace('"', '\\"') + '"'
        elif text in ("]", "}") and pieces and pieces[-1] == ",":
            pieces.pop()
        pieces.append(text)
        depth += (text in ("[", "{")) - (text in ("]", "}"))
        if depth == 0:
            return "".join(pieces), token.end()
    return "", len(script)
