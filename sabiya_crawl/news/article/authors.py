"""Who wrote an article."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from sabiya_crawl.news.article import datelines
from sabiya_crawl.news.article.declared import Declared, plain, words_in
from sabiya_crawl.news.article.labels import words_of
from sabiya_crawl.news.article.layout import Block, Box, Layout
from sabiya_crawl.news.article.phrases import ends_sentence
from sabiya_crawl.reading.months import GREGORIAN_MONTHS
from sabiya_crawl.reading.structured import listed
from sabiya_crawl.reading.text import HIDDEN_EMAIL, fold, is_arabic, key
from sabiya_crawl.reading.tree import attribute

_MOST = 30
_METAS = (
    *("author", "article:author", "og:article:author", "parsely-author", "sailthru.author", "dc.creator"),
    *("dcterms.creator", "cxenseparse:author", "citation_author", "byl"),
)
_WRITTEN_BY = ("Written by", "Verfasst von", "Geschrieben von", "Écrit par", "Escrito por", "كُتب بواسطة")
_LEAD_IN = re.compile(
    r"(?:(?:written |posted |story |words )?by|von|par|por|door|av|af|text|author|autor|автор"
    r"|بقلم|كتبت?|كتبه|[إا]عداد|تقرير|تحرير|حوار|حاوره|الكاتبة?|بواسطة|المصدر|ترجمة|متابعة)"
    r"(?: ?[:：/ـ–-] ?| )",
    re.IGNORECASE,
)
_BYLINE = re.compile(
    r"(?:(?:Written |Story )?[Bb][Yy]:?|Von|Par|Por|Af|Av|Door) (?=[A-Z])|بقلم|بواسطة "
    r"|(?:كتبت?|[إا]عداد|تحرير|حوار|حاوره|الكاتبة?|المصدر) ?[:/ـ–-]"
    # Without a mark after it, "wrote" may start a sentence.
    r"|كتبت? \w+(?: \w+){1,2}(?:$|:$| [-–] )"
)
_PHOTOGRAPHER = re.compile(r"\b(?:تصوير|عدسة)\b.*")
_HANDLE = re.compile(r"(?<!\S)(?:@\w+|\w+@)(?!\S)")
# A joined و parts two full names only, as it also starts names such as وليد.
_AND = re.compile(
    r"(?<=\w )(\w+) و(?!(?:ليد|ائل|سام|سيم|فاء|داد|جدي|حيد|صفي|هبة|ردة|ضاح|ديع|كالة|زارة)\b)(?=\w{2,} \w)"
)
_BETWEEN = re.compile(r"[,،;|/•·]| (?:and|with|und|og|och|et|ve|и|&|و|[-–—ـ]+) |(?<=[ء-ي»]) ?[-–—:] ?")
_FILING = re.compile(r" (?:in|on|at) (?=[A-Z0-9])")
_ASIDE = re.compile(rf"\([^()]*+\)|{HIDDEN_EMAIL}")
_JOBS = (
    "(?:correspondent|editor|reporter|writer|columnist|contributor|journalist|producer|presenter|analyst"
    "|photographer|photojournalist|critic|commentator|researcher|director|intern|anchor)s?"
)
_ARABIC_JOBS = (
    "(?:(?:مراسل|محرر|كاتب|صحا?في|[إا]علامي|باحث|محلل|مصور|ناقد|مدير)(?:ة|ا|ان|تا|تان|ون|ين|ات|و|نا)?"
    "|رئيسة? (?:ال)?(?:تحرير|قسم))"
)
_JOB_TITLE = re.compile(
    rf"\b(?:{_JOBS}(?:[ -](?:in[ -]chief|at[ -]large))?|bureau chiefs?)$|^staff$|^special to "
    rf"|^(?:\w+ )?{_JOBS} (?:for|of) "
    # With the article, a title may stand before a name: "الصحفي خالد العتيبي".
    rf"|^(?:نائب )?{_ARABIC_JOBS}(?: |$)|^ال{_ARABIC_JOBS}(?: و?ال\w+)*$",
    re.IGNORECASE,
)
_TITLE_AFTER_NAME = re.compile(
    rf"^(\S+ [^,|]+?) (?:staff|contributing|guest|freelance) {_JOBS}$", re.IGNORECASE
)
_NOT_A_NAME = re.compile(
    r"@|\d{2}|[:?!]|\b(?:developed|designed|powered) by\b|^(?:منذ|قبل) "
    r"|^(?:mon|tues|wednes|thurs|fri|satur|sun)day$|^(?:admin\w*|authors?|agencies|unknown|none|null|by|von|par|por|door|jr\.?|sr\.?)$"
    r"|\b(?:updated|published|follow|comments?)$",
    re.IGNORECASE,
)
_AUTHOR_LABEL = re.compile(r"\b(?:authors?|byline|autor|writer)\b")
_DATE_LABEL = re.compile(r"\b(?:date|time|created|published|updated|category)\b")
_BEFORE_A_DATE = re.compile(r" (?:on|at|في|بتاريخ) ?$")
_AUTHOR_PAGE = re.compile(r"/(?:authors?|autor(?:en|es)?|auteurs?|writers?|journalists?|by|staff|profile)/.")


def find_authors(declared: Declared, layout: Layout, near: list[int]) -> list[str]:
    """The names in the first source that has any.

    A byline with the paper's own name names no author. Where the page's data declares the publisher as
    the author, that is the last resort.
    """
    house: list[str] = []
    for source in _declared(declared):
        names = _names(source)
        own = [key(name) in declared.site_names for name in names]
        # After the publisher has signed, only a byline without its name says more.
        if not all(own) and not (house and any(own)):
            return names
        house = house or names
    for source in _bylines(layout, near):
        names = _names(source)
        others = [name for name in names if key(name) not in declared.site_names]
        if others and not (house and others != names):
            return others
    # Arab papers' templates sign everything with the paper, whoever wrote it.
    return [name for name in house if not is_arabic(name)]


def _declared(declared: Declared) -> Iterator[Iterable[str]]:
    for value in declared.values("author"):
        yield (name for author in listed(value) for name in _structured(declared.resolved(author)))
    for name in _METAS:
        yield declared.metas(name)
    # Yoast names the author in a labelled line of the card.
    if declared.page.meta("twitter:label1") in _WRITTEN_BY:
        yield declared.metas("twitter:data1")
    yield islice(declared.microdata("author"), 1)


def _structured(author: Any) -> list[str]:
    return [plain(name) for name in listed(author.get("name") if isinstance(author, dict) else author)]


def _bylines(layout: Layout, near: list[int]) -> Iterator[list[str]]:
    for index in near:
        block = layout.blocks[index]
        box = layout.boxes[block.box]
        if box.tag == "h1":
            continue
        if not block.linked and (credit := datelines.opening_credit(block.text)):
            yield [credit]
        if len(block.text) > 160:
            continue
        if block.linked and box.end - box.first <= 3:
            links = islice(box.element.iter_elements("a", include_self=True), _MOST)
            yield [
                words_in(a)
                for a in links
                if a.attr("rel") == "author" or _AUTHOR_PAGE.search(attribute(a, "href"))
            ]
        labels = [attribute(b.element, "class") for b in (box, layout.boxes[box.parent])]
        # A dateline may share the author's box, and start with the section's name.
        if _DATE_LABEL.search(words_of(labels[0])):
            del labels[1]
        line, marked = _taken_apart(block, box)
        if any(_AUTHOR_LABEL.search(words_of(label)) for label in labels):
            yield [line]
        elif block.linked < len(block.text):
            yield [credit for part in line.split("|") if (credit := credit_in(part.strip()))]
            yield [datelines.dateline_credit(line) or ""] if "|" in line else []
        yield marked


def _taken_apart(block: Block, box: Box) -> tuple[str, list[str]]:
    """The line up to its date, and the parts of it that are marked as the author.

    Spans that a style sheet sets apart run together in the text.
    """
    line = block.text
    marked: list[str] = []
    if box.end - box.first > 3 or ends_sentence(line):
        return line, marked
    for part in islice(box.element.iter_elements(), _MOST):
        label = words_of(attribute(part, "class"))
        is_date = part.tag == "time" or _DATE_LABEL.search(label)
        if (is_date or _AUTHOR_LABEL.search(label)) and (text := words_in(part)) and text in line:
            if not is_date:
                marked.append(text)
            elif not line.startswith(text) and any(map(str.isdigit, text)):
                line = _BEFORE_A_DATE.sub("", line.partition(text)[0])
    return line, marked


def credit_in(line: str) -> str | None:
    """The names, if `line` is only a byline or a signed dateline."""
    if len(line) > 160 or ends_sentence(line.rstrip(":")):
        return None
    if _BYLINE.match(line):
        return line.rstrip(": ")
    return datelines.dateline_credit(line)


def _names(credits: Iterable[str]) -> list[str]:
    names: dict[str, str] = {}
    for credit in islice(credits, _MOST):
        if "://" in credit or credit.startswith(("/", "www.")):
            continue
        bare = _PHOTOGRAPHER.sub("", credit[:500])
        bare = _HANDLE.sub("", _ASIDE.sub("", datelines.dateline_credit(bare) or bare))
        bare = _TITLE_AFTER_NAME.sub(r"\1", _without_lead_in(bare))
        for part in _BETWEEN.split(_AND.sub(r"\1،", _FILING.split(bare)[0])):
            if (name := part.strip(' «»“”"-–')) and not _JOB_TITLE.search(name):
                name = _without_lead_in(name)
                names.setdefault(key(name), name)
    return list(filter(_is_name, datelines.writers(list(names.values()))))[:_MOST]


def _without_lead_in(text: str) -> str:
    return text[lead_in.end() :] if (lead_in := _LEAD_IN.match(text)) else text


def _is_name(text: str) -> bool:
    if not 1 < len(text) <= 60 or text.count(" ") > 5 + 2 * is_arabic(text) or not key(text):
        return False
    is_date = text[-1].isdigit() and fold(text.split()[0]) in GREGORIAN_MONTHS
    return not (is_date or _NOT_A_NAME.search(text) or datelines.is_place_or_desk(text))
