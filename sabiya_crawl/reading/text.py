"""Text from pages: made tidy, and folded so that two spellings of a word compare equal."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from html import unescape
from itertools import accumulate

TAG = re.compile(r"<(?:/?[a-zA-Z]|!)[^<>]*>")
# What Cloudflare writes in the place of an email address.
HIDDEN_EMAIL = r"\[email\sprotected\]"

_HIDDEN_EMAIL = re.compile(rf"\s?{HIDDEN_EMAIL}")
# With the half of an emoji that JSON can spell, and no export can write.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Whether anything is left of a text once it is tidy.
has_text = re.compile("[^\\s\x00-\x1f\x7f-\x9f\ud800-\udfff]").search
# Joiners are not among them: they spell Persian words and emoji.
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Python refuses to read a character number of over 4,300 digits.
_LONGEST_VALUE = 4_000
_ARABIC, _LATIN = re.compile("[\u0621-\u064a]"), re.compile("[A-Za-z]")
_SAME_SIGNS = str.maketrans("ٱىیےةہۀھەکıłøđς’‘ʼ−٫٬،٪", "ايييهههههكilodσ'''-.,,%")
# Accents, Hebrew points, Arabic vowels and hamzas, tatweel, variation selectors. Other marks spell.
_ORNAMENT = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670"
    "\u06d6-\u06ed\u08d3-\u08ff\ufe00-\ufe0f]"
)
DIGIT = re.compile(r"\d")
WORD = re.compile(r"[^\W_]+")
_NOT_WORD = re.compile(r"[\W_]+")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BEYOND_ASCII = re.compile("[^\0-\x7f]+")
_ARABIC_OR_ACCENTED = re.compile(r"(?<!\\)[^\W\d_a-zA-Z]")


def tidy(text: str | None) -> str:
    """`text` on one line, with single spaces and no control characters."""
    line = text.strip() if text else ""
    # Of all white space, only the plain space is printable.
    if line.isprintable() and "  " not in line:
        return line
    line = " ".join(line.split())
    return (
        line if line.isprintable() or not _CONTROL.search(line) else " ".join(_CONTROL.sub("", line).split())
    )


def plain_text(markup: str) -> str:
    """The start of a value from JSON or a sitemap on one line, without the entities and tags left in it."""
    return tidy(TAG.sub(" ", unescape(markup[:_LONGEST_VALUE])))


def parted(name: str, sign: str) -> str:
    """A name from a page's code in lower case, with `sign` where `camelCase` starts a word."""
    return name if name.islower() else HUMP.sub(sign, name).lower()


def visible(text: str) -> str:
    """`text` without the direction marks and other unseen characters that copying brings along."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


def without_hidden_emails(text: str) -> str:
    """Drops the words that Cloudflare puts in an address's place. The owner hid it, so it is not decoded."""
    return _HIDDEN_EMAIL.sub("", text).strip(" |,،·•–-") if "[email" in text else text


def shorten(text: str, limit: int) -> str:
    """`text` on one line in at most `limit` characters, cut at a word and marked with an ellipsis."""
    text = tidy(text)
    if len(text) <= limit:
        return text
    if limit < 2:
        return ""
    # Chinese and Thai put no spaces between words, so a cut may fall anywhere in a long run.
    words, _, run = text[:limit].rpartition(" ")
    kept = words if words and len(run) < 40 else text[: limit - 1]
    return kept.rstrip(" ,;:،؛-–—") + "…"


def has_arabic(text: str) -> bool:
    return _ARABIC.search(text) is not None


def has_latin(text: str) -> bool:
    return _LATIN.search(text) is not None


def is_arabic(text: str) -> bool:
    return len(_ARABIC.findall(text)) > len(_LATIN.findall(text))


class CharacterTable(dict[int, str]):
    """A table for `str.translate` that works each character out when it is first met."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        if len(self) > 20_000:
            self.clear()
        self[code] = converted = self._convert(chr(code))
        return converted


def _folded(character: str) -> str:
    """One at a time, as normalizing a whole run of marks takes the square of its length."""
    kind = unicodedata.category(character)
    # Spelt out, ™ would join the name before it.
    if kind == "So":
        return character
    if kind == "Cf":
        return " " if character == "\u200b" else ""
    parts = _ORNAMENT.sub("", unicodedata.normalize("NFKD", character).casefold())
    letters = unicodedata.normalize("NFC", parts).translate(_SAME_SIGNS)
    return "".join(str(int(letter)) if letter.isdecimal() else letter for letter in letters)


_FOLDED = CharacterTable(_folded)


def fold(text: str) -> str:
    """`text` in lower case with ASCII digits, without accents or the differences between Arabic spellings.

    Spaces and punctuation stay. Stored articles are indexed in this form, so a change needs a migration.
    """
    if text.isascii():
        return text.lower()
    # The same result, in a fraction of the time where only a quotation mark or an accent is not ASCII.
    if len(text) > 40 and len(encoded := text.encode(errors="surrogatepass")) < 1.05 * len(text):
        return _BEYOND_ASCII.sub(_fold_run, encoded.lower().decode(errors="surrogatepass"))
    return text.translate(_FOLDED)


def _fold_run(run: re.Match[str]) -> str:
    return run[0].translate(_FOLDED)


def folded_pattern(pattern: str) -> re.Pattern[str]:
    """A lower-case pattern for searching folded text. Write its words in their usual spelling."""
    return re.compile(_ARABIC_OR_ACCENTED.sub(lambda letter: fold(letter[0]), pattern))


@lru_cache(maxsize=4_096)
def spoken(text: str) -> str:
    """A label or a name as word lists spell it: its folded words, with a space between each two."""
    return " ".join(WORD.findall(fold(text[:200])))


def key(text: str) -> str:
    """The folded letters and digits of `text`, for telling whether two texts say the same."""
    return _NOT_WORD.sub("", fold(text))


class Folded:
    """A line and its folded form. Places are those of the folded form, which may be of another length."""

    def __init__(self, written: str) -> None:
        self.written, self.folded = written, fold(written)

    @cached_property
    def places(self) -> Sequence[int]:
        """Where each written character starts."""
        if self.written.isascii():
            return range(len(self.written) + 1)
        return list(accumulate(map(len, map(fold, self.written)), initial=0))

    def cut(self, start: int, end: int) -> str:
        # A mark that folding drops stays with the letter before it.
        return self.written[
            start and bisect_right(self.places, start) - 1 : bisect_right(self.places, end) - 1
        ]
