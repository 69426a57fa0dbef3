"""The price of an extra, which menus write with no currency: `Add chicken +7`."""

import re

from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import fold

_AMOUNT = r"\d{1,4}(?:[.,٫]\d{1,3})?(?![.,٫]?\d)"
_ENDS = r"(?=\s?(?:$|[.,;|/·•)،]|(?:add|or|and|extra|each|أو)\b))"
_UNIT = r"(?:[%°\d]|(?:k?g|ml|l|oz|lbs?|[cm]m|pcs|pieces|years?|months?|more|k?cal|جم|مل|قطع|سنوات)\b)"
_EXTRA = r"\b(?:add|extra|sub|substitute|upgrade|[أا]ضف|[إا]ضاف(?:ة|ات|ي))\b"
_MENTIONS_EXTRA = lazy_pattern(_EXTRA, re.IGNORECASE)
# "+ 2 sides" counts things, "2 +1" is an offer and "+966 50" is a telephone.
_SURCHARGE = lazy_pattern(
    rf" ?\(\+ ?{_AMOUNT}\)|(?<![\d\s]) ?\+(?:{_AMOUNT}(?! ?{_UNIT})(?![\w-])| {_AMOUNT}{_ENDS})",
    re.IGNORECASE,
)
# "+1.50" alone and "Age +3" are the choice itself.
_CLOSING_SURCHARGE = lazy_pattern(rf"(?<=\S) ?\(\+ ?{_AMOUNT}\)$|(?<=\S) \+ ?\d{{1,4}}[.,٫]\d\d$")
_STRENGTH = lazy_pattern(
    r"strength|power|diopt|magnif|prescription|lens|glasses|readers|نظار|قوة|درجة|عدس", re.IGNORECASE
)
# A signed amount that closes a phrase, after the word for what it buys: "Engraving +15".
_AFTER_A_NAME = lazy_pattern(
    rf"(?<=[^\W\d])(?: ?[:–—-]? ?\(\+ ?{_AMOUNT}\)|(?: ?[:–—-] ?| )\+ ?{_AMOUNT}"
    rf"(?:{_ENDS}|(?= (?:per|for|only|if|لل\w+|لكل|فقط)\b)))",
    re.IGNORECASE,
)
# What else has a sign: ages, ratings, temperatures, tolerances, time zones, telephones, and ends of ranges.
_MEASURED = lazy_folded_pattern(
    r"\b(?:ages?d?|years|[su]pf|temp\w*|toleran\w+|exposure|ev|offset|gain|gmt|utc|tel|phone|call|whatsapp|code"
    r"|(?:ال|لل|ل|ب)?(?:عمر|أعمار|سن|حرارة|حماية|هاتف|جوال|واتساب))\b[^.,;،+]{0,20}$"
    r"|\b(?:to|from|in|of|and|or|at|kids|children|adults|من|إلى|حتى|و|أو|(?:ال|لل)?(?:أطفال|كبار))$"
)
_DIOPTRES = lazy_pattern(r"\+ ?\d(?!\d)")
_NEAR = 40  # Characters.
_PRICED_EXTRA = lazy_pattern(rf"({_EXTRA}:?(?: [^\W\d]{{1,20}}){{1,4}}):? {_AMOUNT}\+?{_ENDS}", re.IGNORECASE)


def without_add_on_prices(text: str, *, on_menu: bool) -> str:
    """Away from a menu, `+2.5` may be a lens's strength, so it goes only where an extra is named."""
    if not (on_menu or "+" in text):
        return text
    if on_menu:
        text = _PRICED_EXTRA.sub(r"\1", text)
    return _SURCHARGE.sub("", text) if on_menu or _MENTIONS_EXTRA.search(text) else text


def without_surcharge(choice: str, option: str) -> str:
    """One choice of an option, without what it adds to the price: `Large (+5.00)`."""
    if "+" not in choice or _STRENGTH.search(option):
        return choice
    if _MENTIONS_EXTRA.search(f"{option} {choice}"):
        return _SURCHARGE.sub("", choice)
    is_measure = _MEASURED.search(fold(option))
    return _CLOSING_SURCHARGE.sub("", choice if is_measure else without_named_surcharges(choice))


def without_named_surcharges(line: str) -> str:
    """A choice or a line of a description, without the price of each extra that it names."""

    def unless_measured(found: re.Match[str]) -> str:
        before = fold(line[max(found.start() - _NEAR, 0) : found.start()])
        return found[0] if _MEASURED.search(before) or (is_optical and _DIOPTRES.search(found[0])) else ""

    if "+" not in line:
        return line
    is_optical = _STRENGTH.search(line)
    return _AFTER_A_NAME.sub(unless_measured, line)
