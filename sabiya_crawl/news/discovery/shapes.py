"""What the form of an address says about the page behind it."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

from sabiya_crawl.news.discovery.address_dates import address_period
from sabiya_crawl.news.discovery.words import APPEAL, NO_JOURNALISM, OTHER_LISTS, REPORTED, SERVICE
from sabiya_crawl.reading.addresses import is_paged, path_of, split, without_ending
from sabiya_crawl.reading.text import spoken
from sabiya_crawl.reading.urls import bare_host, site_of

# In words: a name this long in an address is a headline.
HEADLINE_SLUG = 5

_ID = re.compile(r"\d{5}|(?=[a-z]*+\d[a-z\d]*\d)[a-z\d]{8}")
_ID_PARAMETER = re.compile(
    r"(?:^|&)(?!\w*(?:cat|sec|rubri|lang|page))(?:\w*id|idx\w*|p|n|\w*no|article|story|news)=\d",
    re.IGNORECASE,
)
_LIST_WORD = re.compile(
    r"(?:^|[/?&_-])(?:sections?|categor(?:y|ies)|cat|rubrique|قسم|أقسام)(?:_?id)?(?:[/=.]|$)"
)
_TURNS_THE_PAGE = re.compile(r"\W*(?:\d{1,3}|(?:next|prev|previous|older|newer)(?: \w+)?|التالي|السابق)\W*")


@lru_cache(maxsize=256)
def folders(url: str) -> list[str]:
    """The parts of the path, in lower case and without a page's file ending."""
    return [part for part in without_ending(path_of(url)).split("/") if part]


def slug_length(url: str) -> int:
    return max((len(re.findall(r"[^-_+ ]+", folder)) for folder in folders(url)), default=0)


def names_a_list(url: str) -> bool:
    """A section's parameter beside a story's own id only says where the story is filed."""
    path, query = split(url)
    return bool(_LIST_WORD.search(path) or (_LIST_WORD.search(query) and not _ID_PARAMETER.search(query)))


def is_in_other_list(url: str) -> bool:
    """Whether it is filed under topics, people, videos or the like."""
    return any(OTHER_LISTS.fullmatch(spoken(name)) for name in (_subdomain(url), *folders(url)))


def names_one_story(url: str) -> bool:
    """Whether the address has a story's id, date or headline in it."""
    return slug_length(url) >= HEADLINE_SLUG or is_numbered(url)


@lru_cache(maxsize=256)
def is_numbered(url: str) -> bool:
    """Whether the address has a story's id or date in it."""
    parts = folders(url)
    if address_period(url) and not (parts[-1].isdigit() and len(parts[-1]) < 3):
        return True
    has_id = any(_ID.search(part[:200]) for part in parts) or _ID_PARAMETER.search(urlsplit(url).query)
    return bool(has_id) and not names_a_list(url)


def names_a_story_too(url: str) -> bool:
    """Whether a numbered address goes on to a name or a long number, which a section's does not."""
    return not is_in_other_list(url) and (
        slug_length(url) > 1 or bool(_ID.search(url.split("/", 3)[-1][:400]))
    )


def family_of(url: str) -> str:
    """The form that a site's addresses of one kind share: `/world/2027/01/a-b` is `/*/#/#/*`.

    Only its folder tells what kind of page an address without numbers is, so there the folder stays.
    """
    parts, query = folders(url), urlsplit(url).query
    if not is_numbered(url):
        return "/".join([bare_host(url), *parts[:-1][:1], "*"])
    forms = ("#" if part.isdigit() else "id" if _ID.search(part[:200]) else "*" for part in parts)
    form = re.sub(r"(?:/\*)+", "/*", "".join(f"/{form}" for form in forms))
    named = _ID_PARAMETER.search(query)
    return f"{'/'.join(parts)}?{named[0][:-1].lstrip('&')}" if named else form


def is_service(url: str, label: str) -> bool:
    """Whether a link leads to a page about the site, such as its terms or login, or to its forum or shop."""
    parts = folders(url)
    if any(NO_JOURNALISM.fullmatch(spoken(name)) for name in (_subdomain(url), *parts[:-1])):
        return True
    # A story may be filed under /legal/ or /jobs/.
    label, *names = map(spoken, (label, *(parts[-1:] if names_one_story(url) else parts)))
    if any(map(SERVICE.fullmatch, (label, *names))):
        return True
    return any(map(APPEAL.fullmatch, (label, *names[-1:]))) and not REPORTED.search(label)


def is_paging(url: str, label: str) -> bool:
    if is_paged(url) and not names_one_story(url):
        return True
    last = "".join(folders(url)[-1:])
    return last.isdigit() and len(last) < 3 and bool(_TURNS_THE_PAGE.fullmatch(label.lower()))


def _subdomain(url: str) -> str:
    return "" if (host := bare_host(url)) == site_of(url) else host.partition(".")[0]
