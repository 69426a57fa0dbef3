"""The tree that a browser makes of a page, within the limits of docs/limits.md. It nests 512 deep at most."""

import re

import turbohtml
from turbohtml import Element, Namespace

# Up to the first, a page is read however it nests. Real pages stay well under it.
MANY_TAGS, MOST_TAGS = 20_000, 150_000

_IS_DEEPEST = f"boolean({'/*' * 512})"
# Browsers open an unclosed <b> or <a> again in each later block, so a small page can make a vast tree.
_REOPENED = ("a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u")
_MOST_GROWTH, _SLACK = 3, 100_000


def browser_tree(html: str, tags: int) -> tuple[Element, str]:
    """The root, and the markup that it holds: all of `html`, or its start if the tree would be too large.

    `tags` is their number at most.
    """
    if tags > MANY_TAGS:
        html = _before_the_depths(html, tags)
    while True:
        root = _parsed(html.removeprefix("\ufeff"))
        if not _is_vast(root, len(html)):
            return root, html
        del root
        html = html[: len(html) // 2]


def within_most_tags(html: str) -> tuple[str, int]:
    """The markup that is read, and its number of tags at most."""
    # Counting is slow, and a tag has three characters at least.
    tags = html.count("<") if len(html) > 3 * MANY_TAGS else len(html) // 3
    return (html, tags) if tags <= MOST_TAGS else (_first_tags(html, MOST_TAGS), MOST_TAGS)


def attribute(element: Element, name: str) -> str:
    """Empty where the element lacks it."""
    return element.attr(name) or ""


def by_tag(root: Element, names: tuple[str, ...]) -> dict[str, list[Element]]:
    """The elements of each of these names. One search finds them all."""
    found: dict[str, list[Element]] = {name: [] for name in names}
    for element in root.iter_elements(names):
        found[element.tag].append(element)
    return found


def _first_tags(html: str, count: int) -> str:
    """The markup up to the tag after so many."""
    found = re.match(f"(?:[^<]*+<){{{count + 1}}}+", html)
    return html[: found.end() - 1] if found else html


def _before_the_depths(html: str, tags: int) -> str:
    """At its greatest depth the parser slows with each tag, so a long page is tried a stretch at a time.

    Each trial starts from the top. With the short stretch first, all of them are as short as can be.
    """
    for count in range(tags % MANY_TAGS or MANY_TAGS, tags, MANY_TAGS):
        if _parsed(_first_tags(html, count)).xpath(_IS_DEEPEST):
            return _first_tags(html, max(count, MANY_TAGS))
    return html


def _is_vast(root: Element, length: int) -> bool:
    """Whether the copies outweigh the markup. A copy has its original's place in it."""
    room, places = (_MOST_GROWTH - 1) * length + _SLACK, set()
    for tag in root.iter_elements(_REOPENED):
        if (place := tag.position) in places and (room := room - len(f"<{tag.tag} {dict(tag.attrs)}>")) < 0:
            return True
        places.add(place)
    return False


def _parsed(html: str) -> Element:
    root = turbohtml.parse(html, scripting=True, allow_declarative_shadow_roots=False).root
    assert root is not None
    # Parsed in place, a <noscript>'s picture would end the head, as it does only with scripts off.
    for tag in [tag for tag in root.iter_elements("noscript") if tag.namespace is Namespace.HTML]:
        inside = turbohtml.parse_fragment(tag.text, positions=False)
        tag.clear()
        tag.extend(inside.children)
    return root
