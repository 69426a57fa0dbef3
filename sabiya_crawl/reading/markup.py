"""What an element's attributes say of it: the words of its names, and whether a reader sees it."""

import re

from turbohtml import Element

# Classes of text for screen readers, of icons that are spelt as words, and of what is struck or switched off.
UNSEEN_CLASSES = (
    r"(?i:sr[-_]?only|visually[-_]?hidden|screen[-_]?reader(?:[-_]?text)?)|material-(?:icons|symbols)\S*"
    r"|line-through|w-(?:condition-invisible|form-done|form-fail|dyn-empty)"
)
MAY_BE_HIDDEN = "[hidden], [style*=none i], [style*=hidden i]"
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\0-\x7f]+")
_HIDING_STYLE = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")


def name_words(names: str) -> list[str]:
    """The words of classes and ids: `articleBody__main` as article, body, main."""
    words = _WORD.findall(names[:400])
    return words if names.islower() else [word.lower() for word in words]


def look_of(element: Element) -> str:
    """Its tag and first class, without digits. The boxes that one part of a template draws have one look."""
    first = (element.attr("class") or "").lstrip()[:60].partition(" ")[0]
    return f"{element.tag} {_DIGITS.sub('', first)}"


def is_hidden(element: Element) -> bool:
    """Whether its own attributes hide it. A style sheet may hide others, and a script may show it."""
    return element.attr("hidden") is not None or bool(_HIDING_STYLE.search(element.attr("style") or ""))
