"""The name, prices and duration within one line of text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sabiya_crawl.business.services import asides, quotes
from sabiya_crawl.business.services.durations import TIME_CAPTION, duration_in
from sabiya_crawl.business.services.quotes import FROM, NEW, OLD, PRICE_CAPTION, UNIT, VAT, Quote, Stage
from sabiya_crawl.business.services.tiers import is_tier, split_tier
from sabiya_crawl.business.services.vocabulary import is_action
from sabiya_crawl.reading.prices.values import amounts_in, price_spans
from sabiya_crawl.reading.text import Folded, fold, folded_pattern, tidy

_LONGEST_LINE = LONGEST_DESCRIPTION = 600
_MOST_LABEL_WORDS = 6
_REACH = 40

_FREE = r"free(?: of charge)?|complimentary|no charge|مجانا|مجاني|مجانية|بالمجان|بدون (?:رسوم|مقابل)"
_UNSTATED = (
    r"p\.?o\.?a\.?|(?:price |quoted? )?(?:on|upon|by) (?:request|consultation|application|quotation)"
    r"|(?:price )?varies|call for (?:a )?(?:price|pricing|quote)|market price"
    r"|(?:السعر )?(?:على )?(?:حسب|عند|بعد) (?:الطلب|الحالة|المعاينة|الكشف|الاستشارة|الطول|الاتفاق)"
)
_IN_WORDS = folded_pattern(rf"(?:^|(?<=[-–—:|(.] )|(?<=[(.:]))(?:(?P<free>{_FREE})|{_UNSTATED})(?=[)!.]?$)")
_MAY_TELL = folded_pattern(r"\d|hour|ساع")
_BARE = r"\d[\d.,]{0,9}(?: ?(?:[-–/]|to|إلى) ?\d[\d.,]{0,9}){0,3}"
_BARE_PRICE = folded_pattern(rf"(?:{FROM} )?{_BARE}\+?")
_CLOSING_NUMBER = folded_pattern(
    rf"(?:^|(?<=[\s:–-])(?<!\d:)|(?<=\.\.)){_BARE}(?=\+?(?: ?{UNIT})?(?: ?\(?{VAT}\)?)?$)"
)
# "30+ ريال". The finder gets a space in its place.
_OPEN_END = re.compile(r"(?<=\d)\+(?= ?[^\W\d])")
_PRICE_OF = folded_pattern(
    r"\W*(?:(?:[يت]بلغ|[يت]بدأ|[يت]تراوح) )?(?:سعر|أسعار|تكلفة|(?:the )?(?:price|cost) (?:of|for)) (?=\w)"
)
_LEADER = re.compile(r"(?:\.\.\.|___|---) ?(?:\D{1,12} )?\d")
_NEAR = r"(?:about|around|approx(?:imately|\.)?|up to|حوالي|نحو|تقريبا|حتى|[يت]صل (?:سعرها? )?إلى)"
_LEAD = folded_pattern(
    rf"(?<!\w)(?:(?:(?P<old>{OLD})|(?P<new>{NEW})|(?P<extra>add|extra|additional|إضافة|زيادة))"
    r"(?: هو| is| was)?:? ?)?"
    rf"(?:{PRICE_CAPTION}\b ?:? ?)?(?:(?:for |at )?(?:only|just|فقط) |ب ?)?"
    rf"(?:(?P<from>{FROM}:? ?)|(?P<near>{_NEAR} ))?$"
)
_COMPARED = folded_pattern(r"(?:أقل|أكثر|down|reduced) $")
_TERM = folded_pattern(
    rf" ?(?P<open>\()?(?:{VAT}|{UNIT}|(?P<up>\+(?! ?[^\W\d])|(?:and|&) (?:up|above|over)\b|onwards|upwards"
    r"|فأكثر|وأكثر|وما فوق|فما فوق))(?(open)\))"
)
_CAPTIONS = folded_pattern(
    rf"\b(?:{TIME_CAPTION}|{PRICE_CAPTION}|approx(?:imately)?|about|تقريبا|حوالي|for|from|only|just|at|فقط|or|أو)\b"
)
_VERBS = r"costs?|is|are|هو|هي|[يت]بلغ|[يت]كلف|بقيمة|مقابل"
_DANGLING = folded_pattern(
    rf"(?:\b(?:for|at|{_VERBS}|{TIME_CAPTION}|{OLD} [\d.,]++(?: [^\W\d]{{1,6}})?)|[\s(\[,|/·•:=@–—-])+$"
)
_VERB = folded_pattern(rf"\b(?:{_VERBS}|be|of|to|pay|charged?) $")
_BETWEEN = re.compile(r"[/|,،;؛•·]|\s[-–—]\s|\b(?:or|أو|او)\b")
_BEFORE_LABEL = re.compile(r"(.*\w.*)(?:[:(|]|\s[-–—])\s*(\w.*)")
_BADGE = folded_pattern(
    r"\W*(?:(?:save|خصم|وفري?)(?: up to| حتى)? ?%?\d\d? ?%?|\d\d? ?% ?(?:off|خصم)"
    r"|most popular|best value|recommended|(?:الأكثر|الأفضل) \w+)\W*"
)
_COUNT_AFTER = re.compile(r" ?[•·|] ?\d\d? \w+")
_NUMBERING = re.compile(r"^(?:\d\d?[.)](?!\d)|0\d\b|\d\d? ?[-–] )\s*")
_OPENING = re.compile(r"\W*(?:an? )?")
_NAME_END = re.compile(r": | [-–—|] ")
_EDGES = re.compile(r"[\w(\"“«¿](?:.*[\w)\"”»+%®™?؟!\u064b-\u0652])?")


class Facts(NamedTuple):
    """`rest` is the line without its prices, and without a duration that stands apart from the name."""

    rest: str
    quotes: Sequence[Quote] = ()
    minutes: int | None = None
    about: str = ""  # What follows the price.
    is_note: bool = False  # It is a sentence, or is about a deposit or a saving, and names no service.
    has_aside: bool = False  # Such an amount stood beside the name.


class _Found(NamedTuple):
    """An amount with the words that serve it. It has no quote if it is not what the service costs."""

    start: int
    end: int
    quote: Quote | None


@lru_cache(maxsize=2048)
def read(written: str, in_price_slot: bool = False) -> Facts:
    """`in_price_slot` says that a number which closes the line is a price, though it has no currency."""
    folded = fold(written) if len(written) <= _LONGEST_LINE else ""
    if _BADGE.fullmatch(folded):
        return Facts(written, is_note=True)
    if not _MAY_TELL.search(folded) and not _IN_WORDS.search(folded[-_REACH:]):
        return Facts(written)
    text = Folded(written)
    found = _amounts(text, in_price_slot)
    if not found:
        minutes, start, end = duration_in(folded)
        if not minutes:
            return Facts(written)
        is_only_facts = not start and _COUNT_AFTER.fullmatch(folded, end)
        return Facts("" if is_only_facts else _without_duration(written)[0], minutes=minutes)
    edges = [0, *(place for one in found for place in one[:2]), len(folded)]
    gaps = [text.cut(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    minutes = duration_in(fold(" | ".join(gaps)))[0]
    stated = [(index, one.quote) for index, one in enumerate(found) if one.quote]
    head, tail, kept = _with_labels(gaps, stated)
    first = found[0]
    opens_aside = not first.quote and _OPENING.fullmatch(folded, 0, first.start)
    is_sentence = _VERB.search(fold(gaps[0][-_REACH:])) and written.endswith((".", "!"))
    if is_sentence or (opens_aside and (not kept or asides.is_charge(folded[: first.end]))):
        return Facts(written, kept, minutes, is_note=True)
    opener = _PRICE_OF.match(fold(head))
    name, length = _without_duration(Folded(head).cut(opener.end(), len(opener.string)) if opener else head)
    # A button or a badge may share the price's line.
    about, later_length = _without_duration("" if is_action(tail) or _BADGE.fullmatch(fold(tail)) else tail)
    name, about = (name, about) if name else (about, "")
    if len(kept) == 1 and (label := length or later_length or (about if is_tier(about) else "")):
        kept, about = quotes.labelled(kept, clean_name(label)), "" if label == about else about
    return Facts(name, kept, minutes, clean_name(about), has_aside=len(stated) < len(found))


def is_price(text: str, in_price_slot: bool = False) -> bool:
    """Whether the text states a price and names nothing."""
    return len(text) <= 2 * _REACH and bool((found := read(text, in_price_slot)).quotes) and not found.rest


def names_nothing(text: str) -> bool:
    return not any(map(str.isalpha, text)) or is_price(text) or bool(_BADGE.fullmatch(fold(text[:_REACH])))


def is_bare_price(text: str) -> bool:
    return len(text) <= _REACH and bool(_BARE_PRICE.fullmatch(fold(text)))


def clean_name(text: str) -> str:
    """A name without its bullet, emoji, list number, leader dots or half of a pair of brackets."""
    core = _EDGES.search(_NUMBERING.sub("", tidy(text[:_LONGEST_LINE]).strip("_")))
    name = core[0] if core else ""
    if ("(" in name) != (")" in name) or (name.startswith("(") and name.find(")") == len(name) - 1):
        return name.strip("() ")
    return name


def split_name(text: str) -> tuple[str, str]:
    """The two parts of `Name: a sentence about it`."""
    name, *about = _NAME_END.split(text, maxsplit=1)
    return (name, about[0]) if about and len(about[0].split()) >= 4 and "(" not in name else (text, "")


def _amounts(text: Folded, in_price_slot: bool) -> list[_Found]:
    folded = text.folded
    written_spans = price_spans(_OPEN_END.sub(" ", text.written))
    spans = [(text.places[start], text.places[end]) for start, end in written_spans]
    if not spans and (words := _IN_WORDS.search(folded)):
        return [_Found(*words.span(), Quote(text.cut(*words.span()), "0" if words["free"] else ""))]
    if not spans and (in_price_slot or _LEADER.search(folded)) and (bare := _CLOSING_NUMBER.search(folded)):
        spans = [bare.span()]
    found: list[_Found] = []
    for (start, end), limit in zip(spans, [*(span[0] for span in spans[1:]), len(folded)], strict=False):
        done = found[-1].end if found else 0
        if other := asides.other_amount(folded, start, end):
            found.append(_Found(max(other[0], done), min(other[1], limit), None))
        else:
            found.append(_with_terms(text, start, end, done, limit))
    return found


def _with_terms(text: Folded, start: int, end: int, done: int, limit: int) -> _Found:
    """The price at `start:end`, with its terms. Those stand after `done` and before `limit`."""
    folded, figure = text.folded, text.cut(start, end)
    lead = _LEAD.search(folded, max(done, start - _REACH), start)
    first, opening, stage = start, start, Stage.PLAIN
    if lead:
        is_compared = _COMPARED.search(folded, 0, lead.start())
        first, opening = lead.start(), lead.start("from") if lead["from"] and not is_compared else start
        stage = Stage.OLD if lead["old"] or is_compared else Stage.NEW if lead["new"] else stage
        stage = Stage.EXTRA if lead["extra"] or folded[done:start].rstrip().endswith("+") else stage
    is_from, unit, vat = opening < start or "+" in figure, "", None
    opening = lead.start("near") if lead and lead["near"] else opening
    while term := _TERM.match(folded, end, limit):
        named = next((name for name in ("per", "a", "slash", "word") if term[name]), None)
        # In "Full £30 / Half £24" the word labels the next price.
        if named == "slash" and term.end() + 1 >= limit and limit < len(folded):
            break
        unit = text.cut(*term.span(named)) if named else unit
        is_from, vat, end = is_from or bool(term["up"]), vat or quotes.vat_in(term[0]), term.end()
    return _Found(first, end, Quote(text.cut(opening, end), figure, "", is_from, unit, vat, stage))


def _with_labels(gaps: list[str], stated: list[tuple[int, Quote]]) -> tuple[str, str, list[Quote]]:
    """The words before and after the prices, and the prices that count. Gap `n` precedes amount `n`."""
    head, tail = gaps[0], gaps[-1]
    stage = max((quote.stage for _, quote in stated), default=Stage.PLAIN)
    stated = [(index, quote) for index, quote in stated if quote.stage is stage]
    kept = [quote for _, quote in stated]
    if len(kept) < 2:
        return head if clean_name(head) or not stated else gaps[stated[0][0]], tail, kept
    between = [gaps[index] for index, _ in stated[1:]]
    if len(kept) == 2 and not between[0].strip():
        # Side by side, the higher price is struck out by a style sheet.
        return head, tail, [min(kept, key=lambda quote: amounts_in(quote.figure))]
    parts = [_BETWEEN.split(gap) for gap in between]
    name, tier = split_tier(clean_name(head))
    if clean_name(tail) and clean_name(parts[0][0]) and (len(parts[0]) > 1 or not tier):
        labels, tail = [*(part[0] for part in parts), tail], ""
    else:
        labels = [clean_name(part[-1]) for part in parts]
        if labels[0] and not tier and (apart := _BEFORE_LABEL.fullmatch(clean_name(head))):
            name, tier = apart.groups()
        head, labels = (name, [tier, *labels]) if labels[0] else (head, ["", *labels])
    kept = [quote._replace(label=_label(label)) for quote, label in zip(kept, labels, strict=True)]
    return head, tail, kept


def _label(text: str) -> str:
    label = clean_name(text).removeprefix("for ").removesuffix(" for")
    return label if len(label.split()) <= _MOST_LABEL_WORDS else ""


def _without_duration(written: str) -> tuple[str, str]:
    """The words that could name a service, and a duration that stood apart from them."""
    text, length = Folded(written), ""
    minutes, start, end = duration_in(text.folded)
    before, after = text.folded[:start], text.folded[end:]
    if not any(map(str.isalpha, _CAPTIONS.sub("", before + after))):
        return "", text.cut(start, end)
    if minutes and not any(map(str.isalpha, _CAPTIONS.sub("", after))):
        length = text.cut(start, end)
    else:
        start = len(text.folded)
    dangling = _DANGLING.search(text.folded, max(start - _REACH, 0), start)
    return text.cut(0, dangling.start() if dangling else start).strip(), length
