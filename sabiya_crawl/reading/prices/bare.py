"""Amounts that name no currency and have no label, which a shop's wording shows to be prices."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sabiya_crawl.reading.prices import wording as w
from sabiya_crawl.reading.prices.amounts import UNITS, Span, ends_figure, has_cents, is_year, value_of
from sabiya_crawl.reading.prices.cues import TO
from sabiya_crawl.reading.prices.currencies import lexicon
from sabiya_crawl.reading.prices.tokens import DASHES, Tokens, is_number, keys_of, words
from sabiya_crawl.reading.prices.wording import any_of, phrase, skip

_EACH = "each,apiece,a piece,per piece,a dozen,per dozen,per kilo,للحبة,للدرزن,للقطعة,للكيلو,للكرتون,للمتر"
_WORTH = "retail value,cashback,كاش باك,بقيمة,الاشتراك الشهري,الاشتراك السنوي,اشتراك شهري,pay,save"
_WITH = any_of("incl,inc,including,excl,ex,excluding,plus,شامل,شاملة")
_TAXED = rf"{_WITH}(?: \.)? {any_of('vat,tax,الضريبة')}"
_BY_THE_MONTH = any_of("/month,/mo,per month,/year,شهريا")
_LINK, _AMOUNT = r"(?: [:=\-–ب]){0,2}", r" (?P<amount>\d\S*)"
_INSTALMENT = rf"{any_of(w.INSTALMENTS)}(?: [^\s.;|]+){{0,5}}?"

# The group `goes` is what is removed, where that is more than the amount.
_PHRASES = (
    rf"{any_of(w.PORTIONS)}{_LINK}{_AMOUNT}",
    rf"(?<!of )(?P<goes>{_AMOUNT[1:]} {any_of(_EACH)})",
    rf"(?P<goes>(?:any )?(?:[2-6]|1[02]|two|three|four)(?: pcs| pieces| pairs)?"
    rf" for(?: only| just)?{_AMOUNT})",
    rf"{w.CARRIAGE}{w.TO_FEE}{_AMOUNT}",
    rf"(?P<goes>{any_of('+,يضاف,plus')}{_AMOUNT}(?: {any_of(w.FEES)})? {w.CARRIAGE})",
    rf"{any_of(w.FEES)}(?: ال(?!متحرك)\w+){{0,2}}(?: of| is)?{w.TO_FEE}{_AMOUNT}",
    rf"{w.FREE_CARRIAGE}{skip(4)} {w.ABOVE}{_AMOUNT}",
    rf"{w.MINIMUM}(?: is| of)?{_LINK}{_AMOUNT}",
    rf"{_INSTALMENT} {any_of('of,بقيمة,ب,بمبلغ,دفعة,الدفعة,قسط,شهريا')}{_LINK}{_AMOUNT}",
    rf"{_INSTALMENT} (?P<amount>\d+\.\d\d|\d\S*(?= شهريا))",
    rf"(?P<amount>\d+\.\d\d)(?: [^\s.;|]+){{0,4}}? {any_of(w.INSTALMENTS)}",
    rf"{any_of(_WORTH)}(?: of)?{_LINK}{_AMOUNT}",
    rf"(?P<goes>{_AMOUNT[1:]} {_TAXED})",
    rf"(?P<goes>{_TAXED}{_LINK}{_AMOUNT})",
    rf"(?P<goes>(?P<amount>\d\d+(?:\.\d\d)?|\d\.\d\d) {_BY_THE_MONTH})",
    rf"(?P<goes>(?P<amount>\d+\.\d\d) {any_of('/,per')} (?:100 )?{any_of('g,kg,lb,kilo,ml,كيلو,كجم')})",
    rf"{any_of('القسط,القسط الشهري,قسط شهري,الدفعة الأولى,ادفع,ادفعي')}{_LINK}{_AMOUNT}",
)
_CUES = frozenset(keys_of(f"{w.PORTIONS},{w.SHIPPING},{w.FEES},{w.INSTALMENTS},{_EACH}"))
_CUES -= words(", a p & per")
_CUES |= words("for spend minimum min الأدنى طلب ادفع ادفعي pay save value cashback باك بقيمة")
_CUES |= words("الاشتراك اشتراك شهريا month mo / vat tax الضريبة")
# Below this, a number that is followed by its wording is more likely a count.
_LEAST_AMOUNT = 4


def _with_prefixes(names: str) -> frozenset[str]:
    return frozenset(prefix + name for name in words(names) for prefix in ("", "و", "ال", "وال", "لل", "ولل"))


# What the rows of a price list are named for.
_LETTER_SIZES = words("s m l xl xxl")
_SIZES = _LETTER_SIZES | words("small regular medium large single double piece dozen")
_SIZES |= _with_prefixes(f"صغير صغيرة وسط متوسط كبير كبيرة عائلي جامبو ثلاث طقم {w.PORTION_NAMES}")
# These may name what they are a share of: "half chicken 37".
_SHARES = words("quarter half full whole") | _with_prefixes("ربع نصف نص")
_SERVINGS = _SHARES | words(
    "glass jug pitcher carafe bottle pint pot cup mug bowl plate platter tray slice scoop cone "
    "sandwich wrap meal combo starter main side portion triple mini jumbo family"
)
_SERVINGS |= _with_prefixes(
    "كامل كاملة نفر نفرين شخص شخصين فردي سنجل دبل عادي ساندويتش ساندوتش سندويتش سندوتش ساندويش سندويش "
    "صاروخ وجبة كومبو صحن طبق صينية شريحة قالب كوب كأس كاس كاسة فنجان إبريق براد دلة جالون"
)
_SIZES |= _SERVINGS
# A set's tableware is counted: "Includes: cup 6, bowl 4".
_CONTENTS = words("set includes including contains contents qty quantity")
_CONTENTS |= _with_prefixes("طقم يحتوي تحتوي يتكون تتكون مكون محتويات")
_QUANTITIES = words("ml g kg oz مل جم جرام غرام لتر")
_ROW_NAMES = _SIZES | _QUANTITIES
_ROW_OPENERS = _SIZES | words("مقاس حجم الحجم")
# After one of these a number measures or counts: "وزن الحبة 15".
_MEASURES = words(
    "وزن طول عرض ارتفاع عمق قطر سمك سعة عدد كمية رقم مدة وقت سرعة قوة قدرة منفذ الوزن الطول العرض الصدر "
    "الخصر المقاسات سعرات السعرات weight length width height chest waist bust calories kcal fits fast "
    "diameter capacity sleeve sleeves"
)
_NOT_AHEAD = _MEASURES | words("حجم مقاس في")
_RANGE = DASHES | TO | words("ل أو or")
_AFTER_AMOUNT = words(
    "with via using within interest is today when مع عبر بدون من عن على لكل داخل خارج وخارج وخارجها ولباقي "
    "لجميع عند اليوم الآن"
)


class _Match(NamedTuple):
    """Indexes of keys: where the wording starts, its amount, and the stretch that goes."""

    start: int
    amount: int
    first: int
    stop: int


def bare_prices(tokens: Tokens) -> list[Span]:
    """They count as discounts: they are to be removed, and never to be quoted."""
    keys = tokens.keys
    found = list(_by_size(tokens))
    if cues := _CUES.intersection(keys):
        text = f" {' '.join(key.replace(' ', '') for key in keys)} "
        matches = (match for pattern in _phrases_with(cues) for match in _matches(pattern, text))
        found += [(match.first, match.stop) for match in matches if _is_price(tokens, match)]
    return [Span(first, stop, discount=True) for first, stop in found]


@lru_cache(maxsize=256)
def _phrases_with(cues: frozenset[str]) -> list[str]:
    """The phrases that are worth a search, as they mention one of the text's cues."""
    return [phrase(pattern) for pattern in _PHRASES if any(re.escape(cue) in pattern for cue in cues)]


def _matches(pattern: str, text: str) -> Iterator[_Match]:
    position = index = 0
    for match in re.finditer(pattern, text):
        index, position = index + text.count(" ", position, match.start()), match.start()
        goes = match.span("goes" if "goes" in match.re.groupindex else "amount")
        amount, first, last = (
            index + text.count(" ", position + 1, at) for at in (match.start("amount"), *goes)
        )
        yield _Match(index, amount, first, last + 1)


def _is_price(tokens: Tokens, match: _Match) -> bool:
    amount = tokens[match.amount]
    if tokens[match.start - 1] in _NOT_AHEAD or tokens.opens_line(max(match.amount, match.start + 1)):
        return False
    if match.stop - match.first > 1 and value_of(amount) < _LEAST_AMOUNT and not has_cents(amount):
        return False
    return match.stop > match.amount + 1 or _is_amount(tokens, match.amount)


def _is_amount(tokens: Tokens, index: int) -> bool:
    following = tokens.after(index + 1)
    if following in _ROW_OPENERS and is_number(tokens[index + 2]) and not tokens.glued(index + 1):
        return True
    if is_year(tokens[index]) or len(tokens[index]) > 8 or lexicon().at(tokens, index + 1):
        return False
    if following in _RANGE and is_number(tokens[index + 2]) and tokens[index + 3] in UNITS:
        return tokens[index + 4] in (":", "=") or is_number(tokens[index + 4])
    opens_row = following in _ROW_OPENERS and following not in UNITS
    if opens_row or following in _AFTER_AMOUNT or following.startswith("لل"):
        return True
    return ends_figure(tokens, index + 1) or (is_number(following) and tokens[index + 2] in UNITS)


def _by_size(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """One number after a size may be anything. Two that differ, with no unit, are a list of prices."""
    keys = tokens.keys
    if sum(map(_ROW_NAMES.__contains__, keys)) < 2:
        return
    numbers = (index for index, key in enumerate(keys) if is_number(key))
    rows = [(index, size) for index in numbers if (size := _size_before(tokens, index))]
    for (one, size), (other, next_size) in pairwise(row for row in rows if _is_amount(tokens, row[0])):
        around, values = keys[max(one - 8, 0) : other], (value_of(keys[one]), value_of(keys[other]))
        # A chart of clothes' sizes goes up in small steps.
        is_chart = size in _LETTER_SIZES or "مقاس" in around
        is_ladder = not is_chart or all(value % 5 == 0 or value % 1 or value % 10 == 9 for value in values)
        is_count = not _CONTENTS.isdisjoint(around) or min(values) in (1, 2)
        if {size, next_size} & _SERVINGS and (is_count or len(_SIZES.intersection(around)) < 2):
            continue
        if other - one <= 7 and values[0] != values[1] and is_ladder and _MEASURES.isdisjoint(around):
            yield from ((one, one + 1), (other, other + 1))


def _size_before(tokens: Tokens, index: int) -> str:
    index -= tokens[index - 1] in (":", "=", "ب") or (tokens[index - 1] in DASHES and not tokens.glued(index))
    size = tokens.before(index)
    if size in _LETTER_SIZES and tokens.glued(index) and is_number(tokens[index]):
        return ""
    if size.isalpha() and size not in _SIZES and tokens.before(index - 1) in _SHARES:
        return tokens.before(index - 1)
    return size if size in _SIZES or (size in _QUANTITIES and is_number(tokens[index - 2])) else ""
