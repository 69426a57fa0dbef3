"""A news site's sections, from its navigation."""

from typing import NamedTuple
from urllib.parse import urlsplit

from sabiya_crawl.news.discovery.shapes import folders, is_paging, is_service, names_one_story, slug_length
from sabiya_crawl.news.discovery.wording import word_count
from sabiya_crawl.news.discovery.words import OTHER_LISTS, SECTIONS
from sabiya_crawl.news.links import plain_address
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.text import spoken
from sabiya_crawl.reading.translations import switched_to
from sabiya_crawl.reading.urls import bare_host, is_file, site_of

_HOME = frozenset(map(spoken, ("home", "homepage", "الرئيسية", "الصفحة الرئيسية", "startseite", "accueil")))
_SEARCHES = ("s=", "q=", "tag=", "author=", "search=", "lang=")


class _Link(NamedTuple):
    url: str
    label: str
    region: Region


def section_links(page: Page) -> list[str]:
    """The sections, those with the most news first. A page without a menu offers all its short links."""
    placed = (
        _Link(link.url, link.label, page.regions[link.box.index])
        for link in page.links
        if link.url and not switched_to(link)
    )
    links = [link for link in placed if _may_be_section(link, page.url)]
    has_menu = any(link.region is Region.MENU for link in links)
    edition = folders(page.url)[:1] if len("".join(folders(page.url)[:1])) == 2 else []
    ranked: dict[str, tuple[tuple[int, ...], str]] = {}
    for link in links:
        path, topic = folders(link.url), _topic(link)
        is_named = topic < len(SECTIONS)
        if (
            is_named
            or link.region is Region.MENU
            or (not has_menu and link.region is Region.CONTENT and len(path) < 2)
        ):
            is_elsewhere = bare_host(link.url) != bare_host(page.url) or path[: len(edition)] != edition
            rank = (is_elsewhere, link.region is not Region.MENU, topic, len(path))
            address = plain_address(link.url)
            if address not in ranked or rank < ranked[address][0]:
                ranked[address] = rank, link.url
    return [url for _, url in sorted(ranked.values(), key=lambda pair: pair[0])]


def _topic(link: _Link) -> int:
    """The place in `SECTIONS` of the link's name. "Sports news" is sport."""
    for name in map(spoken, (link.label, *folders(link.url)[-1:])):
        places = [place for place, names in enumerate(SECTIONS) if names.search(name)]
        if places and (link.region is Region.MENU or word_count(name) <= 2):
            is_qualified = places == [1] and not SECTIONS[1].fullmatch(name)
            return 2 if is_qualified else 0 if places[0] == 0 else places[-1]
    return len(SECTIONS)


def _may_be_section(link: _Link, own: str) -> bool:
    url, label = link.url, spoken(link.label)
    if site_of(url) != site_of(own) or not 0 < word_count(label) <= 4 or label in _HOME:
        return False
    path, query = folders(url), urlsplit(url).query
    if plain_address(url) == plain_address(own) or is_file(url) or query.startswith(_SEARCHES):
        return False
    if not path and not query and bare_host(url) == bare_host(own):
        return False
    # A menu may name its sections by number, so there only a headline or a date gives a story away.
    if slug_length(url) > 4 or (names_one_story(url) and not _is_named_in_menu(link)):
        return False
    if (
        link.region is not Region.MENU
        and len(path) > 1
        and path[-1].isdigit()
        and "categor" not in url.lower()
    ):
        return False
    is_other = any(OTHER_LISTS.fullmatch(name) for name in (label, *map(spoken, path)))
    turns_the_page = link.region is Region.PAGER or is_paging(url, link.label)
    return not (is_other or turns_the_page or is_service(url, link.label))


def _is_named_in_menu(link: _Link) -> bool:
    return link.region is Region.MENU and word_count(link.label) <= 2 and _topic(link) < len(SECTIONS)
