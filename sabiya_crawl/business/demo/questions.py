"""The questions that a page asks and answers, with the answers as written."""

import re
from collections import Counter
from collections.abc import Iterator

from sabiya_crawl.business.demo.content import Passage, content_of
from sabiya_crawl.items import Faq
from sabiya_crawl.reading.markup import name_words
from sabiya_crawl.reading.outline import HEADINGS, Box, Outline
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import objects, text_value, types_of
from sabiya_crawl.reading.text import fold, folded_pattern, key

_LONGEST_QUESTION = 250
FAQ_TITLE = folded_pattern(r"\bfaqs?\b|\bq ?& ?a\b|questions|أسئلة|سؤال وجواب|استفسارات")
_NUMBERING = re.compile(r"^(?:(?:Q|Question|س|سؤال) ?\d{0,2} ?[:./)-]|\d\d? ?[.)-](?!\d)|0\d )\s*")
_ANSWER_MARK = re.compile(r"^(?:A|Answer|ج|الجواب|الإجابة) ?\d{0,2} ?[:/]\s*")
_TOGGLE = " +−-▼▾▸›⌄×"
# These invite the reader to act, or head a list of merits.
_RHETORICAL = folded_pattern(
    r"^(?:ready|still|need|looking|want|interested|why (?:choose|us)|لماذا (?:تختار|نحن)\w*|لم تجد"
    r"|(?:have|got) (?:a|any|more|other) questions?"
    r"|(?:هل )?(?:أنت )?(?:جاهز|مستعد|تبحث|ترغب|لديك (?:سؤال|أسئلة|استفسار|مشروع))\w*)\b"
)


def questions_in(page: Page) -> list[Faq]:
    """Those that the page shows, and then those that only its JSON-LD holds."""
    found: dict[str, Faq] = {}
    for question, answer in (*_shown(page), *_declared(page)):
        found.setdefault(key(question), Faq(url=page.url, question=question, answer=answer))
    return list(found.values())


def _declared(page: Page) -> Iterator[tuple[str, str]]:
    for node in page.json_ld:
        if "Question" in types_of(node) and (question := text_value(node.get("name"))):
            answers = (text_value(answer.get("text")) for answer in objects(node.get("acceptedAnswer")))
            yield from ((question, answer) for answer in answers if answer)


def _shown(page: Page) -> Iterator[tuple[str, str]]:
    passages, outline = content_of(page), page.outline
    styles = [_style(passage, outline) for passage in passages]
    asks = [_asks(passage.text) for passage in passages]
    asked = Counter(style for style, is_asked in zip(styles, asks, strict=True) if is_asked)
    used = Counter(styles)
    # Among toggles that are mostly questions, one may lack its question mark.
    starts = [
        index
        for index, style in enumerate(styles)
        if asks[index] or (style[0] in ("summary", "dt", "button") and asked[style] * 2 > used[style])
    ]
    starts = [index for index in starts if styles[index][0] != "h1"]
    limits = zip(starts, [*starts[1:], len(passages)], strict=False)
    ends = {start: _answer_end(passages, styles, start, limit) for start, limit in limits}
    in_series = {
        at
        for start, end in ends.items()
        if start + 1 < end and end in ends and styles[end] == styles[start]
        for at in (start, end)
    }
    series_styles = {styles[start] for start in in_series}
    is_faq_page = FAQ_TITLE.search(fold(f"{page.title} {page.heading}"))
    for start, end in ends.items():
        question = _NUMBERING.sub("", passages[start].text.strip(_TOGGLE))
        # A lone heading that asks is a slogan, unless the page or its section says otherwise.
        is_one_of_many = start in in_series
        if in_series and styles[start] not in series_styles:
            continue
        is_announced = bool(is_faq_page) or _is_in_faq(passages[start].block.box)
        is_announced = is_announced or bool(start and FAQ_TITLE.search(fold(passages[start - 1].text[:60])))
        is_pitch = _RHETORICAL.match(fold(question)) and not (is_one_of_many and is_announced)
        if end > start + 1 and (is_one_of_many or is_announced) and not is_pitch:
            answer = "\n".join(passage.text for passage in passages[start + 1 : end])
            yield question, _ANSWER_MARK.sub("", answer)


def _asks(text: str) -> bool:
    return len(text) <= _LONGEST_QUESTION and text.rstrip(_TOGGLE).endswith(("?", "؟"))


def _style(passage: Passage, outline: Outline) -> tuple[str, str, str]:
    box = passage.block.box
    return box.tag, box.get("class").partition(" ")[0], outline.owners[passage.block.start].tag


def _answer_end(passages: list[Passage], styles: list[tuple[str, str, str]], start: int, limit: int) -> int:
    """An answer ends with the box that it shares with its question, at a heading, or at the next question."""
    if start + 1 >= limit:
        return limit
    question, first = passages[start].block.box, passages[start + 1].block.box
    shared = question.shared_with(first)
    level = question.tag if question.tag in HEADINGS else "h4"
    for index in range(start + 1, limit):
        box = passages[index].block.box
        is_peer = styles[index] == styles[start] != styles[start + 1]
        if not shared.holds(box) or is_peer or (box.tag in HEADINGS and box.tag <= level):
            return index
    return limit


def _is_in_faq(box: Box) -> bool:
    return any(near.tag == "details" or {"faq", "faqs"} & {*name_words(near.names)} for near in box.around(4))
