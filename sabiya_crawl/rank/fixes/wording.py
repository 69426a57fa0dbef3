"""A title and a description for a page, made only of words that the site already uses."""

from string import capwords

from sabiya_crawl.business.profile.cities import cities_in, city_key
from sabiya_crawl.business.profile.homepage import parts_of
from sabiya_crawl.business.profile.vocabulary import terms_in
from sabiya_crawl.business.profile.words import WORD, word_key
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage
from sabiya_crawl.rank.site.subjects import names_a_place, names_a_service
from sabiya_crawl.rank.text import DESCRIPTION_ROOM, TITLE_ROOM, width
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.text import fold, is_arabic

# In Latin letters: the shortest title that is worth proposing, and the longest name of a service.
_SHORTEST_TITLE, _LONGEST_SERVICE = 15, 45
# The weight of a word of the trade's work. Lighter ones only often stand near it.
_TELLING_TERM = 1.5
_CLAUSE_END = lazy_pattern(r"[,،.:;؛!؟?] ")


def proposed_title(site: Site, page: CheckedPage) -> str | None:
    """The page's subject, the city if there is room, and the name."""
    name, city = _name(site, page), _city(site, page)
    is_front = page.url == site.url or page.url in site.versions.get(site.url, {}).values()
    subject = _service(page, name) if is_front else _subject(page)
    if subject is None:
        return None
    subject = capwords(subject) if subject.isupper() else subject
    joiner = " في " if page.language == "ar" else " in " if page.language in ("en", None) else ", "
    placed = f"{subject}{joiner}{city}" if city and not names_a_place(subject, site.facts.place) else subject
    tail = f" | {name}" if name and fold(name) not in fold(subject) else ""
    if is_front and " " not in placed:
        return None
    start = placed if is_front else subject
    # People search for the homepage by its name, so there the name stays, even if a result cuts it short.
    title = start + tail if is_front or width(start + tail) <= TITLE_ROOM else start
    fits = len(title) >= _SHORTEST_TITLE and width(start) <= TITLE_ROOM
    return title if fits and title != page.facts.title else None


def proposed_description(page: CheckedPage) -> str | None:
    """The start of the page's first paragraph."""
    text = page.opening
    if len(text) > DESCRIPTION_ROOM:
        start = text[:DESCRIPTION_ROOM]
        sentences = start.rpartition(". ")[0]
        text = f"{sentences}." if len(sentences) > DESCRIPTION_ROOM / 2 else f"{start.rpartition(' ')[0]}…"
    return text or None


def _in_its_script(text: str | None, page: CheckedPage) -> bool:
    return bool(text) and is_arabic(text or "") == (page.language == "ar")


def _subject(page: CheckedPage) -> str | None:
    return next((text for text in page.facts.h1[:1] if _in_its_script(text, page)), None)


def _service(page: CheckedPage, name: str | None) -> str | None:
    """The first short phrase that names the trade, or else the trade's own words in a longer one."""
    offering = page.profile.offering.value if page.profile and page.profile.offering else ""
    sentences = [text for text in (offering, page.facts.description, page.opening) if text]
    # A sentence's later clauses do not stand alone.
    openings = (_CLAUSE_END.split(part)[0] for text in sentences for part in parts_of(text)[:1])
    parts = (*parts_of(page.facts.title or ""), *page.facts.h1[:1], *openings)
    phrases = [part.strip(" ./") for part in parts if _in_its_script(part, page)]
    short = [phrase for phrase in phrases if width(phrase) <= _LONGEST_SERVICE]
    own = (phrase for phrase in short if fold(phrase) != fold(name or ""))
    in_longer = (
        words for text in (*phrases, *sentences) if _in_its_script(words := _trade_words(text), page)
    )
    plain = (
        phrase
        for phrase in short
        if names_a_service(phrase, name or "") and phrase in (page.facts.title or "")
    )
    found = next(filter(_trade_words, own), None) or next(filter(None, in_longer), None) or next(plain, None)
    return found and found[0].upper() + found[1:]


def _trade_words(phrase: str) -> str | None:
    words = list(WORD.finditer(phrase))
    terms = (term for term in terms_in([word_key(word[0]) for word in words]) if term.weight >= _TELLING_TERM)
    term = max(terms, key=lambda term: term.weight, default=None)
    return phrase[words[term.start].start() : words[term.end - 1].end()] if term else None


def _name(site: Site, page: CheckedPage) -> str | None:
    names = [p.name_ar if page.language == "ar" else p.name_latin for p in site.profiles]
    return next((name for name in (site.facts.name, *names) if _in_its_script(name, page)), site.facts.name)


def _city(site: Site, page: CheckedPage) -> str | None:
    """The business's city, as the site spells it in this page's letters."""
    city, country = site.facts.place.city, site.facts.place.country
    if city is None or _in_its_script(city, page):
        return city
    said = " ".join([page.facts.description or "", *page.facts.h1, page.opening])
    named = (place.city for place, _ in cities_in(said, country, anywhere=True))
    same = (name for name in named if city_key(name, country) == city_key(city, country))
    return next((name for name in same if _in_its_script(name, page)), None)
