"""What an address says on any kind of site: its path, its language, and which page of a list it is."""

import re
from functools import lru_cache
from urllib.parse import unquote

from sabiya_crawl.reading.tracking import without_session

LANGUAGES = "ar|en|fr|de|es|it|nl|pt|tr|ur|fa|ru|zh|ja|ko|pl|sv|da|fi|hi|he|el"
# Products' ids are made without this folder, so another language here would change some.
LOCALE = re.compile(rf"^/(?:{LANGUAGES})(?:[-_][a-z]{{2}})?(?=/|$)", re.IGNORECASE)
LANGUAGE_PARAMETERS = ("lang", "language", "locale", "___store", "hl")
LANGUAGE_PARAMETER = re.compile(rf"(?<![^?&])(?:{'|'.join(LANGUAGE_PARAMETERS)})=([^&]+)")
# Before nothing else, any two letters are a language or a country's edition.
EDITION = r"(?:[a-z]{2}(?:[-_][a-z]{2})?|arabic|english)"
FRONT_PATH = re.compile(
    rf"(?:/{EDITION})?"
    r"(?:(?:/pages|/home)?/(?:index|home|default)(?:\.\w+)?)?",
    re.IGNORECASE,
)
PAGE_IN_PATH = re.compile(r"[/_-](?:page|seite|sayfa|صفحة)[/_-]?(\d{1,6})(?=(?:\.\w+)?$)")
PAGE_PARAMETER = re.compile(
    r"pg|paged?|page_?(?:no|num|number|index)|current_?page|product-page|query-\d+-page"
)
OFFSET_PARAMETERS = frozenset({"offset", "start", "skip", "limitstart"})

_PATH_AND_QUERY = re.compile(r"(?:(?:\w+:)?//[^/?#]*)?([^?#]*)\??([^#]*)")
_ENDING = re.compile(r"(?:/index|/default)?\.(?:s?html?|php|aspx?|jsp|cfm|cms)$", re.IGNORECASE)


# About one page's addresses, each of which is asked about many times.
@lru_cache(maxsize=512)
def split(url: str) -> tuple[str, str]:
    """The path and the query as people read them: decoded, in lower case, with no session or last slash."""
    parts = _PATH_AND_QUERY.match(url)
    assert parts
    return without_session(unquote(parts[1])).lower().rstrip("/"), unquote(parts[2]).lower()


def path_of(url: str) -> str:
    return split(url)[0]


def slug_of(url: str) -> str:
    """The last part of `path_of`."""
    return split(url)[0].rpartition("/")[2]


def without_ending(path: str) -> str:
    """What `/about`, `/about/`, `/about.html` and `/about/index.php` have in common."""
    return _ENDING.sub("", path.rstrip("/"))


def locale_of(url: str) -> str:
    """The folder that names the page's language, such as "/ar". Else empty."""
    found = LOCALE.match(path_of(url))
    return found[0] if found else ""


def language_in(url: str) -> str:
    """The language that an address names, in its first folder or in a parameter."""
    found = LANGUAGE_PARAMETER.search(split(url)[1])
    return locale_of(url) + (found[1] if found else "")


def is_paged(url: str) -> bool:
    """Whether the address is one of a list's numbered pages."""
    path, query = split(url)
    pairs = (pair.partition("=") for pair in query.split("&"))
    # "front-page-2" may be the name of a story.
    return bool((found := PAGE_IN_PATH.search(path)) and found[0][0] == "/") or any(
        value.isdecimal() and (PAGE_PARAMETER.fullmatch(name) or name in OFFSET_PARAMETERS)
        for name, _, value in pairs
    )
