"""Words in both languages, and text from sites made safe to show."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

from sabiya_crawl.reading.text import tidy

Lang = Literal["en", "ar"]

# Controls, marks that reorder a line, and the lone surrogates that JSON-LD can spell.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Text(NamedTuple):
    en: str
    ar: str

    def of(self, lang: Lang) -> str:
        return self.ar if lang == "ar" else self.en


def clip(text: str, most: int = 160) -> str:
    text = text[: most * 4]
    text = tidy(text if text.isprintable() else _UNSAFE.sub(" ", text))
    return text if len(text) <= most else f"{text[: most - 1]}…"


def readable(url: str) -> str:
    """An address as its owner would write it, with Arabic letters rather than escapes."""
    try:
        return clip(unquote(url, errors="strict"), 300)
    except UnicodeDecodeError:
        return clip(url, 300)
