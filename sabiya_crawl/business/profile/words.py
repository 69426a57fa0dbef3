"""Comparing English and Arabic words however they are spelt, accented or joined."""

import re
from functools import lru_cache
from importlib.resources import files

from sabiya_crawl.reading import words
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import Folded, fold

# For the readers that must know where in a line each word stands.
WORD = lazy_pattern(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u064b-\u065f\u0670]|['’ʻ‘`](?=[^\W\d_]))*")

_APOSTROPHES = lazy_pattern("['’ʼʻ‘`ʿʾ]")
_ARTICLE = lazy_pattern("^(?:[وف]?[بك]?ال|و?لل)(?=..)")


def data_file(name: str) -> bytes:
    return (files(__package__) / "data" / name).read_bytes()


@lru_cache(maxsize=16_384)
def word_key(word: str) -> str:
    """A folded word without its apostrophes."""
    return _APOSTROPHES.sub("", fold(word[:64]))


# Several readers split each line. They share the list, so none may change it.
@lru_cache(maxsize=2_048)
def words_of(text: str) -> list[str]:
    """In a name an apostrophe parts no words: Mia's is "mias", as in her domain."""
    return words.words_of(_APOSTROPHES.sub("", text))


def split_folded(pattern: re.Pattern[str], text: str) -> list[str]:
    """`text` as it is written, split where a pattern matches its folded form."""
    line = Folded(text)
    edges = [edge for found in pattern.finditer(line.folded) if found[0] for edge in found.span()]
    return list(map(line.cut, [0, *edges[1::2]], [*edges[::2], len(line.folded)])) if edges else [text]


def without(pattern: re.Pattern[str], text: str) -> str:
    return "".join(split_folded(pattern, text))


def key_of(text: str) -> str:
    return " ".join(words_of(text))


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    """A folded word without its regular plural or Arabic article."""
    if word.isascii():
        if len(word) > 4 and word.endswith("ies"):
            return word[:-3] + "y"
        if word.endswith(("sses", "shes", "ches")):
            return word[:-2]
        return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word
    word = _ARTICLE.sub("", word)
    return word[:-2].removesuffix("ه") + "ه" if len(word) > 4 and word.endswith("ات") else word


def word_set(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


def confidence(score: float, rival: float, *, sure: float) -> float:
    """Rises with `score`, to 0.9 at `sure`, and falls as the runner-up comes close."""
    strength = 1 - 0.1 ** (score / sure)
    return round(min(0.99, strength * (1 - 0.45 * max(rival, 0) / score)), 2)
