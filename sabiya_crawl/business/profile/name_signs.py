"""The places where a homepage states its business's name, and how far each can be trusted."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sabiya_crawl.business.profile.homepage import Homepage, parts_of, within
from sabiya_crawl.business.profile.lines import CREDIT, clean
from sabiya_crawl.business.profile.name_shapes import PREMISES, without_city
from sabiya_crawl.business.profile.vocabulary import names_a_trade
from sabiya_crawl.business.profile.words import WORD, split_folded, without, word_key, words_of
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.structured import listed, text_value, types_of
from sabiya_crawl.reading.text import fold, has_arabic, has_latin

# These search folded text.
_COPYRIGHT = lazy_folded_pattern(r"©|\(c\)|copyright|rights reserved|حقوق.{0,20}محفوظ")
_YEAR = r"\b(?:19\d|20\d|14[345])\d(?: ?[هم])?\b"
_DATED_MARK = lazy_folded_pattern(rf"(?:©|\(c\)|copyright) ?{_YEAR}(?: ?[-–] ?{_YEAR})?,? (?=\w)")
_NOTICE = lazy_folded_pattern(
    r"©|\(c\)|\bcopyrights?\b|\b(?:all )?rights? (?:are )?reserved(?: to| by| for)?\b|\ball content\b"
    r"|(?:جميع |كافة |كل )?(?:ال)?حقوق (?:(?:الطبع|النشر|والنشر|الملكية) ){0,2}(?:محفوظة)?(?: لدى| لصالح)?"
    r"|محفوظة|alle rechte vorbehalten|tous droits réservés|todos los derechos reservados"
    r"|\bprivacy\b|\bterms\b"
    rf"|{_YEAR}(?: by\b)?|(?<=\w{{3}})\. "
)
_NETWORK = lazy_folded_pattern(
    r"\b(?:instagram|facebook|twitter|linkedin|youtube|tiktok|snapchat|whatsapp|إنست[قغج]رام|فيسبوك|تويتر"
    r"|واتساب|سناب شات|تيك توك)\W{0,5}$"
)
_LOGO_WORDS = lazy_folded_pattern(
    r"\b(?:logo(?:type)?|icon|homepage|home page|(?:back|go|return) to home)\b"
    r"|(?:ال)?(?:شعار|لوجو|لوغو|لوقو)(?: الموقع| الشركة)?"
)
# A greeting or a page's name at either end, and a legal form.
_AROUND_A_NAME = lazy_folded_pattern(
    r"^(?:(?:welcome to )?(?:the )?(?:official )?(?:web ?)?site of|welcome to|home of|home ?page"
    r"|willkommen bei|bienvenue chez"
    r"|الموقع الرسمي|(?:الصفحة )?الرئيسية|(?:مرحب|أهل)\w{0,3}\W? (?:بكم? )?في) "
    r"|,? (?:home ?page|contact us|about us|official (?:web)?site"
    r"|sm|tm|inc|p?llc|llp|p\.c|w\.l\.l|l\.l\.c|ltd|limited|pty\.? ltd|ذ\.? ?م\.? ?م)$"
)
_HOLDERS = (*PREMISES, "موقع")
_PROPER = r"[A-Z][\w'’&+-]{0,30}(?: (?:&|and|of|the|on|de|[A-Z][\w'’&+-]{0,30})){0,6}"
_INTRODUCTION = lazy_pattern(
    rf"(?:Welcome [Tt]o|WELCOME TO|^About|^Why [Cc]hoose) ((?:the )?{_PROPER})|(?:^|\. )At ({_PROPER}),"
    rf"|(?:^|(?<=[a-z]{{3}}\. ))({_PROPER}),? "
    r"(?:is (?:an?|the|your|family|locally)|offers|provides|serves|speciali[sz]es|has been|was founded)\b"
    r"|(?:مرحب|أهل|اهل)\w{0,3}\W{0,2} (?:وسهل\w{0,2}\W? )?(?:بكم? )?في ([^.،,!؟|:-]{3,40})(?:[.،,!؟|:-]|$)"
    r"|^(?:(?:تأسست?|تعد|تعتبر|يعد|يعتبر|نحن|نحن في) )?((?:شركة|مؤسسة|مجموعة|مكتب|مركز|مصنع)"
    r" [^.،,!؟|:-]{3,40}?)"
    r"،? (?:هي|هو|عام|سنة|في عام|من أ\w+|من ال\w+ الرائدة|واحدة? من|إحدى|أحد) "
)
_NAME_GOES_ON = lazy_pattern(r"(?: (?:& |and )?[A-Z][\w'’]{1,20}){1,3}(?=$|[,.]| [a-z|–-])")
# The commas of "Smith, Jones & Reed" belong to the name.
CLAUSE_END = lazy_pattern(
    r",(?! (?:[A-Z][\w'’]{1,20},? ){1,4}(?:&|and) [A-Z][\w'’]{1,20}(?:$|,| L| P))|،| (?:in|في) "
    r"|(?<=[a-z]{5})\. | (?=ب[أا](?:فضل|قل|رخص|سعار)|بخصم|معتمدة? و)"
)
# The name may follow what it offers: "Boiler repairs by Reed".
_OFFERED_BY = lazy_pattern(r" [a-z]+ (?:by|from) (?=[A-Z])| (?:من|مع|لدى) (?=مؤسسة|شركة)")
_IN_BRACKETS = lazy_pattern(r" ?\(([A-Za-z][^()]*)\)")
_EDGES = lazy_pattern(r"^(?:[^\w#@]|[_ـ])+")
# With a phone number, which titles carry for search results.
_MARKS = lazy_pattern(r'[®™©"“”]|(?<=[a-z])[ST]M\b|[+]?\d{8,14}')
_DOMAIN = lazy_pattern(r"^(?:www\.)?(.+?)\.(?:com|net|org|co|io|sa|ae)(?:\.\w\w)?$", re.IGNORECASE)


class Weight:
    """What each place says for the name that stands in it."""

    DECLARED = 4.5
    SITE_NAME = 3.5
    TITLE = 3
    COPYRIGHT = 2.8
    LOGO_ALT = 2.5
    LOGO_TEXT = SITE_NAME_AGAIN = 2
    DESCRIPTION = 1.8
    OTHER_NAME = HOME_LINK = APP_NAME = HEADING = 1.5
    TEXT = 1.2
    SHARED_TITLE = PAST_THE_DOMAIN = 1
    AUTHOR = SPELLS_DOMAIN = 0.8
    # Shares of the above. A name stands at one end of a title, and more often at the start.
    FIRST_PART, LAST_PART, MIDDLE_PART, FIRST_CLAUSE = 0.85, 0.75, 0.6, 0.7


class Sign(NamedTuple):
    name: str
    source: str
    weight: float
    evidence: str


def name_signs(home: Homepage) -> Iterator[Sign]:
    for source, weight, text in _statements(home):
        parts = [piece for part in parts_of(text)[:6] for piece in _by_script(part)]
        for index, part in enumerate(parts):
            later = Weight.LAST_PART if part is parts[-1] else Weight.MIDDLE_PART
            share = 1 if len(parts) == 1 else later if index else Weight.FIRST_PART
            if name := trimmed(part):
                yield Sign(name, source, weight * share, text)
            clause = without_city(trimmed(CLAUSE_END.split(_OFFERED_BY.split(part)[-1])[0]))
            if clause and clause != name:
                yield Sign(clause, source, weight * share * Weight.FIRST_CLAUSE, text)
    yield from _copyright_holders(home)
    yield from _spelt_like_address(home)


def trimmed(text: str) -> str:
    name = _EDGES.sub("", clean(_MARKS.sub("", text)))
    end = len(name)
    while end and not _may_end_a_name(name[end - 1]):
        end -= 1
    name = _DOMAIN.sub(r"\1", without(_AROUND_A_NAME, name[:end])).strip()
    name = name[1:] if name.startswith("ل") and word_key(name[1:]).startswith(_HOLDERS) else name
    if name.count("(") != name.count(")"):
        name = name.partition("(")[0].rstrip(" )")
    return name if 1 < len(name) <= 80 else ""


def _may_end_a_name(sign: str) -> bool:
    """An accent or a vowel mark belongs to its letter. An emoji's variation selector does not."""
    return sign.isalnum() or sign in ")+'’" or (unicodedata.category(sign)[0] == "M" and sign < "\ufe00")


def _statements(home: Homepage) -> Iterator[tuple[str, float, str]]:
    """The source, weight and text of each place that may hold the name among other words."""
    for node in home.businesses[:2]:
        yield home.source_of(node), Weight.DECLARED, clean(text_value(node.get("name")))
        for other in [*listed(node.get("alternateName"))[:3], node.get("legalName")]:
            yield home.source_of(node), Weight.OTHER_NAME, clean(text_value(other))
    site = next((node for node in home.nodes if "WebSite" in types_of(node)), {})
    yield "og:site_name", Weight.SITE_NAME, home.meta("og:site_name")
    weight = Weight.SITE_NAME_AGAIN if home.meta("og:site_name") else Weight.SITE_NAME
    yield "json-ld", weight, clean(text_value(site.get("name")))
    yield "meta", Weight.APP_NAME, home.meta("application-name", "apple-mobile-web-app-title")
    yield "meta", Weight.AUTHOR, home.meta("author")
    yield "title", Weight.TITLE, home.title
    if home.meta("og:title") != home.title:
        yield "title", Weight.SHARED_TITLE, home.meta("og:title")
    for image in home.logos[:1]:
        label = clean(image.get("alt") or image.get("title"))
        if not re.search(r"\.(?:png|jpe?g|svg|webp|gif)|_", label, re.IGNORECASE):
            yield "logo", Weight.LOGO_ALT, clean(without(_LOGO_WORDS, label))
    yield "logo", Weight.LOGO_TEXT, home.brand_text
    yield "logo", Weight.HOME_LINK, clean(without(_LOGO_WORDS, home.home_label))
    for heading in home.h1[:1]:
        yield "heading", Weight.HEADING, heading
    for line in home.own_lines[:2] if not (home.h1 or home.logos) else ():
        # A plain page opens with its name in large type, and no markup says so.
        is_titled = line.count(" ") < 5 and not any(word.islower() and len(word) > 3 for word in line.split())
        if is_titled and names_a_trade(words_of(line)):
            yield "text", Weight.TEXT, line
    for line in (home.description, *within(home.lines, 6_000)):
        if found := _INTRODUCTION.search(line[:200]):
            name = re.sub(r" (?:&|and|of|the|on|de)$", "", found[found.lastindex or 0])
            yield "text", Weight.DESCRIPTION if line is home.description else Weight.TEXT, name


def _copyright_holders(home: Homepage) -> Iterator[Sign]:
    for marked in [line for line in home.marked_lines[-150:] if _COPYRIGHT.search(line.folded)][-3:]:
        line = marked.text
        if re.search("Google|OpenStreetMap|Mapbox", line):
            continue
        # A designer's credit may stand on either side of the notice.
        notices = (
            part
            for part in split_folded(CREDIT, home.parted_at_links(marked))
            if _COPYRIGHT.search(fold(part))
        )
        notice = _from_notice(next(notices, ""), home)
        pieces = (part for piece in split_folded(_NOTICE, notice) for part in parts_of(piece))
        for name in filter(None, map(trimmed, pieces)):
            if fold("محفوظة ل") in fold(notice):
                name = _without_to(name)
            if not name.isdigit():
                yield from (Sign(part, "copyright", Weight.COPYRIGHT, line) for part in _by_script(name))
                if (clause := trimmed(CLAUSE_END.split(name)[0])) not in ("", name):
                    yield Sign(clause, "copyright", Weight.COPYRIGHT * Weight.FIRST_CLAUSE, line)
                break


def _without_to(name: str) -> str:
    """The ل of "rights reserved to" is cut only where it cannot be the name's own first letter."""
    rest = name.removeprefix("ل")
    return rest.lstrip("ـ ") if rest.startswith(("ـ", " ")) else name


def _from_notice(line: str, home: Homepage) -> str:
    """The line without the footer's links and other words that run on into the notice."""
    lead = split_folded(_COPYRIGHT, line)[0]
    name = word_key(trimmed(without(_NOTICE, lead)))
    if name in word_key(home.title) or name.replace(" ", "") in home.handles:
        return line
    rest = fold(line[len(lead) :])
    dated = _DATED_MARK.match(rest)
    names_holder = dated and trimmed(_NOTICE.split(rest[dated.end() :])[0])
    return line[len(lead) :] if names_holder or _NETWORK.search(fold(lead)) else line


def _spelt_like_address(home: Homepage) -> Iterator[Sign]:
    """Runs of words that spell the domain, wherever they stand in a sentence."""
    for text in (home.title, home.description, *home.h1, *within(home.lines, 2_000), *home.lines[-25:]):
        letters = "".join(words_of(text))
        words = list(WORD.finditer(text)) if any(handle in letters for handle in home.handles) else []
        for start, first in enumerate(words):
            joined = ""
            for last in words[start : start + 7] if not first[0][0].islower() else ():
                joined += word_key(last[0])
                if not any(handle.startswith(joined) for handle in home.handles):
                    break
                if joined in home.handles and (name := trimmed(text[first.start() : last.end()])):
                    yield Sign(name, "domain", Weight.SPELLS_DOMAIN, text)
                    rest = _NAME_GOES_ON.match(text, last.end())
                    if rest:
                        yield Sign(trimmed(name + rest[0]), "text", Weight.PAST_THE_DOMAIN, text)


def _by_script(text: str) -> list[str]:
    """A name followed by its translation, as two names."""
    if has_arabic(text) and (latin := _IN_BRACKETS.search(text)):
        return [_IN_BRACKETS.sub("", text), latin[1]]
    words = text.split()
    scripts = [
        (index, has_arabic(word)) for index, word in enumerate(words) if has_arabic(word) or has_latin(word)
    ]
    turns = [index for (_, before), (index, now) in pairwise(scripts) if now != before]
    if len(turns) != 1:
        return [text]
    return [" ".join(words[: turns[0]]), " ".join(words[turns[0] :])]
