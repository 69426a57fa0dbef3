"""JSON and schema.org data as plain dictionaries. A broken block costs that block alone."""

import html
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sabiya_crawl.reading.text import plain_text

Node = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)
_OPENING = re.compile(r"\s*(?:(?:/[/*]\s*)?(?:<!--|<!\[CDATA\[)(?:\s*\*/)?\s*)?")


def json_ld_nodes(block: str) -> Iterator[Node]:
    """The typed objects of one JSON-LD script, outer before inner."""
    return typed_nodes(leading_json(block))


def typed_nodes(data: Any) -> Iterator[Node]:
    return (node for node in nodes_in(data) if "@type" in node)


def nodes_in(data: Any, inside: Callable[[Node], Iterable[Any]] = dict.values) -> Iterator[Node]:
    """Every object in `data`, outer before inner. `inside` gives the values of one that are searched too."""
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending.extend(reversed(value))
        elif isinstance(value, dict):
            yield value
            pending += [inner for inner in inside(value) if not isinstance(inner, str)][::-1]


def types_of(node: Node) -> set[str]:
    """A node's schema.org types, without their prefix."""
    return {short_name(name) for name in listed(node.get("@type")) if isinstance(name, str)}


def short_name(name: str) -> str:
    """A type, property or value of schema.org without its prefix."""
    return re.split("[/:#]", name.rstrip("/"))[-1]


def listed(value: Any) -> list[Any]:
    """A property's values: schema.org allows one or many anywhere."""
    return value if isinstance(value, list) else [] if value is None else [value]


def objects(value: Any) -> list[Node]:
    """Those of a property's values that are objects."""
    return [item for item in listed(value) if isinstance(item, dict)]


def text_value(value: Any, *keys: str) -> str:
    """A property's first string or number as plain text. Of an object: its `keys`, or else its name."""
    first = _first(value, keys or ("name",))
    return plain_text(str(first)) if type(first) in (str, int, float) else ""


def first_text(value: Any, *keys: str) -> str:
    """The first string of a property that may be a string, a list, or an object with one of `keys`."""
    first = _first(value, keys)
    return first if isinstance(first, str) else ""


def _first(value: Any, keys: tuple[str, ...]) -> Any:
    for _ in range(4):
        if isinstance(value, list):
            value = value[0] if value else None
        elif isinstance(value, dict):
            value = next((value[key] for key in (*keys, "@value") if value.get(key)), None)
        else:
            break
    return value


def json_value(text: str) -> Any:
    """None for text that is not whole JSON."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None


def leading_json(block: str) -> Any:
    """The value that a script opens with, or None. A stray semicolon or more code after it does no harm."""
    block = _OPENING.sub("", block, count=1)
    for repair in (str, html.unescape):
        try:
            return _DECODER.raw_decode(repair(block))[0]
        except (ValueError, RecursionError):
            continue
    return None


def is_article(node: Node) -> bool:
    return any(kind.lower().endswith(("article", "posting", "report")) for kind in types_of(node))
