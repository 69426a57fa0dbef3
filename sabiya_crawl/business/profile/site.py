"""Facts about the site itself: its logo and its languages."""

import re

from sabiya_crawl.business.profile.homepage import Homepage, homepage_of, within
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.structured import text_value
from sabiya_crawl.reading.text import has_arabic
from sabiya_crawl.reading.translations import language_code, switched_to, translations_of

_ENGLISH = lazy_pattern(r"\b(?:the|and|our|your|with)\b", re.IGNORECASE)


def logo(home: Homepage) -> str | None:
    links = [text_value(value, "url", "contentUrl") for value in home.values("logo")]
    links += [image.get(key) for image in home.logos[:2] for key in ("data-src", "data-lazy-src", "src")]
    links.append(home.meta("og:logo"))
    found = next(filter(None, map(home.page.absolute, links)), None)
    return found or next(home.page.head_links("apple-touch-icon"), None)


def own_language(page: Page) -> str:
    """English, where nothing says otherwise."""
    home = homepage_of(page)
    language = _declared_language(home)
    return "en" if language is None or (language == "ar" and not home.is_arabic) else language


def languages(home: Homepage) -> list[str]:
    """The page's own language first, then those that it links to."""
    declared = _declared_language(home)
    found = [declared, "en" if len(_ENGLISH.findall(_sample(home))) >= (8 if declared else 3) else None]
    found += translations_of(home.page)
    found += [switched_to(link) for link in home.links if not link.url]
    return list(dict.fromkeys(filter(None, found)))


def _declared_language(home: Homepage) -> str | None:
    """Templates keep their lang="en" when they are filled with Arabic, and the other way round."""
    declared = language_code(home.page.lang) or language_code(home.meta("og:locale"))
    if home.is_arabic:
        return declared if declared in ("fa", "ur", "ps", "ku") else "ar"
    return None if declared == "ar" and not has_arabic(_sample(home)) else declared


def _sample(home: Homepage) -> str:
    return " ".join([home.title, *within(home.lines, 3_000)])
