"""Evidence in both languages, built from what sites wrote."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from sabiya_crawl.reading.text import is_arabic
from sabiya_crawl.reports.text import Text, clip

# In Latin letters: what a search result shows.
TITLE_ROOM, DESCRIPTION_ROOM = 60, 160

# Vowel signs and direction marks take no room in a search result.
_WIDTHLESS = re.compile("[\u0300-\u036f\u064b-\u065f\u0670\u061c\u200b-\u200f\ufeff]")
_ARABIC_LETTER = re.compile("[\u0621-\u064a]")
# Joined Arabic letters are narrower than Latin ones. Arabic also says more in as many letters or words,
# since it writes no short vowels and attaches its particles.
_ARABIC_WIDTH, _ARABIC_FULLNESS = 0.82, 1.25


def say(en: str, ar: str, *values: object) -> Text:
    """Fill both templates. A `Text` goes in as it is, in the template's language."""
    texts = [value if isinstance(value, Text) else _as_text(value) for value in values]
    # Without the mark, a line that opens with an address or a quotation is laid out left to right.
    if ar.startswith(("{", "«{")) and not isinstance(values[0], Text):
        ar = f"\u200f{ar}"
    return Text(en.format(*(text.en for text in texts)), ar.format(*(text.ar for text in texts)))


def _as_text(value: object) -> Text:
    """In Arabic it is isolated, so that an address keeps its order."""
    text = f"{value:,}" if isinstance(value, int) else clip(str(value), 400)
    # A path reads left to right even when its words are Arabic, or its slash would change sides.
    return Text(text, f"\u2066{text}\u2069" if text.startswith("/") else f"\u2068{text}\u2069")


class Measure(Text):
    """Evidence that is only a quantity. Pages that differ in it have the same fault."""


def measure(en: str, ar: str, quantity: object) -> Measure:
    return Measure(*say(en, ar, quantity))


def quoted(text: str) -> Text:
    text = clip(text, 400)
    return Text(text, text)


def joined(texts: Iterable[Text], en: str, ar: str) -> Text:
    """The texts in a row, with each language's separator between them."""
    english, arabic = zip(*texts, strict=True)
    return Text(en.join(english), ar.join(arabic))


def length(text: str) -> int:
    return len(_WIDTHLESS.sub("", text))


def width(text: str) -> float:
    """The room that the text takes in a search result, in Latin letters."""
    arabic = 0 if text.isascii() else len(_ARABIC_LETTER.findall(text))
    return length(text) - arabic * (1 - _ARABIC_WIDTH)


def fullness(count: int, text: str) -> float:
    """A count of the text's letters or words, as if it were in English."""
    return count * _ARABIC_FULLNESS if is_arabic(text[:1000]) else count


def distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def some(texts: Iterable[str], most: int = 3) -> str:
    """The first few different texts, on one line."""
    found = distinct(texts)
    return ", ".join(clip(text, 100) for text in found[:most]) + (" …" if len(found) > most else "")


def file_name(address: str) -> str:
    """The owner knows a picture by its file's name."""
    return address.partition("?")[0].rstrip("/").rpartition("/")[2] or address


def path_of(url: str) -> str:
    parts = urlsplit(url)
    return parts.path + (f"?{parts.query}" if parts.query else "")
