"""The business's name: the one that most signs agree on, in Arabic and in Latin letters."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sabiya_crawl.business.profile.homepage import Homepage, within
from sabiya_crawl.business.profile.name_shapes import PREMISES, is_firm, only_describes, sells, without_city
from sabiya_crawl.business.profile.name_signs import CLAUSE_END, Sign, Weight, name_signs
from sabiya_crawl.business.profile.vocabulary import terms_in
from sabiya_crawl.business.profile.words import confidence, key_of, word_set, words_of
from sabiya_crawl.items import Suggestion
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import has_arabic

_IGNORED = word_set("the and inc llc ltd pllc llp pc gmbh")
_PLACEHOLDERS = frozenset(
    key_of(name).replace(" ", "")
    for name in re.split(
        ",",
        """home, home page, index, welcome, untitled, untitled document, document, main, default, start,
        this, it, there, our team, our company, our mission, our story, logo, your brand, business name,
        your site name, your website, colorlib, bootstrapmade, html codex, templatemo, themewagon, html5 up,
        elementor, facebook, instagram, twitter, linkedin, youtube, whatsapp, english العربية, عربي,
        اسم الشركة, اسم الموقع, الشركة, أهلا وسهلا, مرحبا بكم, تواصل معنا, عن الشركة, back, go home,
        us, we, startseite, accueil, inicio, my site, my website, my blog, my store, my wordpress, my
        wordpress blog, site title, site name, your site title, website, site, official site, official
        website, company name, your company, about, about us, contact, contact us, services, our services,
        products, shop, menu, blog, image, header, footer, banner, loading, coming soon, admin, policy,
        sitemap, en, ar, english, react app, vite app, vite react, vite react ts, create next app,
        lovable, wordpress, wix, squarespace, shopify, weebly, godaddy, webflow, salla, zid, google,
        google sites, github pages, سلة, زد, منصة سلة, منصة زد, الرئيسية, الصفحة الرئيسية, الرئيسة, مرحبا,
        من نحن, اتصل بنا, خدماتنا, الخدمات, المنتجات, شعارك, العربية, الموقع, المتجر""",
    )
)
_LEGAL_FORM = lazy_pattern(r",? (?:inc|p?llc|ltd|limited|w\.?l\.?l)\b", re.IGNORECASE)
_LINEAGE = word_set("بن بنت آل عبد أبو")
_KINDS = word_set("شركة مؤسسة متجر موقع")
_SOUNDS = str.maketrans("بتثجحخدذرزسشصضطظغفقكلمنهcqpvg", "bttjhkddrzsssdtzjfkklmnhkkbfj", "اويعءaeiouyw")


class _Score:
    """How a candidate's signs become its score."""

    # Added.
    LIKE_DOMAIN = 3
    DOMAIN_AND_COPYRIGHT = WORDED_AS_FIRM = 2
    OPENS_LIKE_HOLDER = 1.5
    REPEAT, MOST_REPEATS = 0.4, 4
    KIN, MOST_FROM_KIN = 0.3, 2
    # Multiplied.
    DECLARED_DESCRIPTION, TRADE_AND_PLACE, PLACE_ALONE = 0.75, 0.3, 0.15
    SLOGAN, SENTENCE = 0.5, 0.6
    EXTRA_WORD, USUAL_WORDS = 0.75, 5
    # Thresholds. A share is of the best score.
    LEAST, SURE = 1.2, 8
    OWN_SCRIPT_SHARE = 0.45
    CREDIBLE, CREDIBLE_SHARE, CREDIBLE_HEADLINE = 4, 0.4, 2.5
    CONFIRMING_LIKENESS = 0.75
    # A name's likeness to the domain, where it is not the same. Part of one rises with its share.
    SOUNDS_ALIKE, INITIALS, ALL_WORDS, PART, PART_SHARE = 0.8, 0.7, 0.7, 0.5, 0.4


class Names(NamedTuple):
    best: Suggestion | None
    arabic: str | None
    latin: str | None


@dataclass
class _Candidate:
    """One name, however it is spelt. Its properties are asked for only once it has all its signs."""

    key: str
    signs: list[Sign] = field(default_factory=list)
    score: float = 0

    @cached_property
    def name(self) -> str:
        """The best-attested spelling, if need be passing over ones in capitals or run together."""
        return max(self.signs, key=_legibility).name

    @cached_property
    def sources(self) -> set[str]:
        return {sign.source for sign in self.signs}

    @cached_property
    def stated(self) -> float:
        """The weight of each source's strongest sign, added up."""
        by_source = {sign.source: sign.weight for sign in sorted(self.signs, key=lambda sign: sign.weight)}
        return sum(by_source.values())


def suggest_names(home: Homepage) -> Names:
    candidates: dict[str, _Candidate] = {}
    for sign in islice(name_signs(home), 120):
        key = _key(sign.name)
        is_placeholder = key in _PLACEHOLDERS and key not in home.handles
        if key and not is_placeholder and not key.isdigit() and "@" not in sign.name:
            candidates.setdefault(key, _Candidate(key)).signs.append(sign)
    text = " ".join([home.description, *within(home.lines, 8_000), *home.lines[-30:]]).lower()
    for candidate in candidates.values():
        candidate.score = _score(candidate, list(candidates.values()), home, text)
    ranked = sorted((c for c in candidates.values() if c.score >= _Score.LEAST), key=lambda c: -c.score)
    # Where nothing else is a name, a short title is one, though it be only a trade and a place.
    ranked = ranked or [c for c in candidates.values() if _is_whole_title(c.name, home)]
    if not ranked:
        return Names(None, None, None)
    # A tagline in the other script is not a second name.
    credible = [c for c in ranked if _is_credible(c, ranked[0])]
    arabic = next((c for c in credible if has_arabic(c.name)), None)
    latin = next((c for c in credible if not has_arabic(c.name)), None)
    local = arabic if home.is_arabic else latin
    # A sentence in the page's own script is no name either.
    if local and len(words := words_of(local.name)) > _Score.USUAL_WORDS and not is_firm(local.name, words):
        local = None
    best = local if local and local.score >= ranked[0].score * _Score.OWN_SCRIPT_SHARE else ranked[0]
    rivals = [
        c for c in ranked if c not in (arabic, latin) and c.key not in best.key and best.key not in c.key
    ]
    strongest = max(best.signs, key=lambda sign: sign.weight)
    suggestion = Suggestion(
        value=best.name,
        confidence=confidence(best.score, rivals[0].score if rivals else 0, sure=_Score.SURE),
        source=strongest.source,
        evidence=strongest.evidence[:200],
        alternatives=[c.name for c in credible if c is not best][:3],
    )
    return Names(
        suggestion, arabic.name if arabic else None, latin.name if latin and _is_latin(latin.name) else None
    )


def _is_whole_title(name: str, home: Homepage) -> bool:
    words = words_of(name)
    is_plain = len(words) < _Score.USUAL_WORDS and not sells(words) and not CLAUSE_END.search(name)
    return name == home.title and is_plain and any(terms_in(words))


def _is_credible(candidate: _Candidate, best: _Candidate) -> bool:
    if candidate is best or _sound_alike(candidate, best):
        return True
    is_headline = candidate.sources == {"heading"} and candidate.score < _Score.CREDIBLE_HEADLINE
    return candidate.score >= min(_Score.CREDIBLE, best.score * _Score.CREDIBLE_SHARE) and not is_headline


def _score(candidate: _Candidate, everyone: list[_Candidate], home: Homepage, text: str) -> float:
    """`text` is the page's, in lower case."""
    if _is_cut_short(candidate, everyone):
        return candidate.stated
    name, sources = candidate.name, candidate.sources
    words = words_of(name)
    likeness = max((_likeness(words, candidate.key, handle) for handle in home.handles), default=0)
    # The headline is already counted as a sign.
    repeats = max(0, text.count(name.lower()) - ("heading" in sources))
    score = (
        candidate.stated + _Score.LIKE_DOMAIN * likeness + _Score.REPEAT * min(repeats, _Score.MOST_REPEATS)
    )
    # "Acme" and "Acme Plumbing" vouch for each other.
    kin = sum(other.stated for other in everyone if _are_kin(candidate.key, other.key))
    score += min(_Score.MOST_FROM_KIN, _Score.KIN * kin)
    holders = (sign.name for other in everyone for sign in other.signs if sign.source == "copyright")
    if "title" in sources and "copyright" not in sources and any(_opens_alike(words, h) for h in holders):
        score += _Score.OPENS_LIKE_HOLDER
    if likeness < 1:
        score = _by_wording(score, candidate, words, likeness, home)
    elif "copyright" in sources:
        # Titles and site names are tuned for search engines; the domain and the copyright line are not.
        score += _Score.DOMAIN_AND_COPYRIGHT
    # An Arabic firm's name is long with its owner's lineage and its trade.
    if words[0] in PREMISES:
        length = sum(word not in _LINEAGE for word in words) - sum(t.end - t.start for t in terms_in(words))
        words = words[:length]
    return score * _Score.EXTRA_WORD ** max(0, len(words) - _Score.USUAL_WORDS)


def _is_cut_short(candidate: _Candidate, everyone: list[_Candidate]) -> bool:
    """Only the domain gives it, and the page has a fuller form."""
    return candidate.sources == {"domain"} and any(_completes(other, candidate) for other in everyone)


def _are_kin(key: str, other: str) -> bool:
    return key != other and min(len(key), len(other)) > 3 and _nested(key, other)


def _by_wording(
    score: float, candidate: _Candidate, words: list[str], likeness: float, home: Homepage
) -> float:
    """The score of a name that the domain does not confirm, and that may be a slogan or a search phrase."""
    name, sources = candidate.name, candidate.sources
    if likeness < _Score.CONFIRMING_LIKENESS and only_describes(name, words):
        has_trade = any(terms_in(words))
        is_declared = "copyright" in sources or max(s.weight for s in candidate.signs) >= Weight.SITE_NAME
        # A title that is one word and nothing else is a name, even if a town shares it.
        is_declared |= not has_trade and ((name == home.title and len(words) == 1) or is_firm(name, words))
        is_declared |= any(_LEGAL_FORM.match(sign.evidence.partition(name)[2]) for sign in candidate.signs)
        undeclared = _Score.TRADE_AND_PLACE if has_trade else _Score.PLACE_ALONE
        score *= _Score.DECLARED_DESCRIPTION if is_declared else undeclared
    elif is_firm(name, words):
        score += _Score.WORDED_AS_FIRM
    if sells(words) and not {"title", "logo", "heading"} <= sources:
        score *= _Score.SLOGAN
    if CLAUSE_END.search(name) or re.search(r"[!?؟]|\d{5}", name) or without_city(name) != name:
        score *= _Score.SENTENCE
    return score


def _opens_alike(words: list[str], holder: str) -> bool:
    """A trading name and its company's often differ only in their last words."""
    start = words[:2]
    return len(words) > 2 and start == words_of(holder)[:2] and not only_describes(" ".join(start), start)


def _completes(longer: _Candidate, shorter: _Candidate) -> bool:
    """Domains drop a name's last words: miasflowers.com is Mia's Flowers & Gifts."""
    if not longer.key.startswith(shorter.key) or not 0 < len(longer.key) - len(shorter.key) < 16:
        return False
    return any(terms_in(words_of(longer.name)[len(words_of(shorter.name)) :])) or longer.stated >= 2


def _likeness(words: list[str], key: str, handle: str) -> float:
    """How well a name accounts for a domain, from 0 to 1."""
    if handle in (key, "".join(words), f"the{key}"):
        return 1
    if has_arabic(key) and handle.isascii():
        key, handle = _sounds("".join(word for word in words if word not in _KINDS)), _sounds(handle)
        is_alike = min(len(key), len(handle)) > 2 and (_nested(key, handle) or key[:5] == handle[:5])
        return _Score.SOUNDS_ALIKE if is_alike else 0
    if len(key) > 3 and _nested(key, handle):
        return _Score.PART + _Score.PART_SHARE * min(len(key), len(handle)) / max(len(key), len(handle))
    initials = "".join(word[0] for word in words if word not in _IGNORED and word != "of")
    if len(initials) > 2 and handle.startswith(initials):
        return _Score.INITIALS
    spelt = sum(len(word) for word in set(words) if len(word) > 2 and word in handle)
    return _Score.ALL_WORDS * min(1, spelt / len(handle))


def _key(name: str) -> str:
    return "".join(word for word in words_of(name) if word not in _IGNORED)


def _nested(one: str, other: str) -> bool:
    return one in other or other in one


def _sounds(text: str) -> str:
    """The consonants that Arabic and Latin spellings of a name share."""
    return re.sub(r"(.)\1+", r"\1", text.translate(_SOUNDS).replace("h", ""))


def _sound_alike(one: _Candidate, other: _Candidate) -> bool:
    first, second = _sounds(one.key), _sounds(other.key)
    is_alike = min(len(first), len(second)) > 2 and _nested(first, second)
    return is_alike and has_arabic(one.key) != has_arabic(other.key)


def _legibility(sign: Sign) -> tuple[bool, bool, float]:
    is_spaced = " " in sign.name and (sign.source != "domain" or not re.search("[,–|-]", sign.name))
    return is_spaced, not (sign.name.isupper() or sign.name.islower()), sign.weight


def _is_latin(name: str) -> bool:
    return all(ord(letter) < 0x250 or "\u1e00" <= letter <= "\u1eff" for letter in name if letter.isalpha())
