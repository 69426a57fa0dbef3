"""Which addresses are a site's own pages, and what an address says about its page."""

import re
import sys
from functools import lru_cache
from urllib.parse import urlsplit

from sabiya_crawl.reading.addresses import LANGUAGE_PARAMETER, LANGUAGES, split, without_ending
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.scope import Scope
from sabiya_crawl.reading.tracking import without_tracking
from sabiya_crawl.reading.urls import bare_host, is_file, origin_of

_ESCAPE = lazy_pattern("%[0-9a-f]{2}", re.IGNORECASE)
# What programs read, and no visitor.
_DATA = re.compile(
    r"\.(?:css|m?js|json|xml|rss|atom|txt|md|csv)$|/(?:feed|rss)/?$|^/(?:cdn-cgi|wp-json)/", re.IGNORECASE
)
_ACTION = re.compile(
    r"/(?:log-?out|sign-?out|wp-admin|wp-login\.php|cart/(?:add|change|clear))(?:[/?]|$)"
    r"|[?&](?:add[-_]to[-_]\w+|remove_item|replytocom|_wpnonce|share|ical|action=(?:add|log|del|remove)\w*)(?:[=&]|$)",
    re.IGNORECASE,
)
_UTILITY = re.compile(
    r"[/=](?:cart|basket|checkout|(?:my-?)?account|customer|log-?in|sign-?(?:in|up)|register|wishlist|compare|search"
    r"|admin|form-(?:success|handler)|imprint|impressum|agb|datenschutz|404"
    r"|thank-?you|thanks|tags?|author|(?:privacy|terms)(?:[-_]?(?:policy|notice|statement|of|and|cond)[\w-]*)?"
    r"|cookies?-policy|policies|السلة|حسابي|بحث)(?:[/?.&]|$)"
    r"|[?&][sq]=",
    re.IGNORECASE,
)
# Contact lenses, contactless payment and relocation are things that businesses sell.
_CONTACT = re.compile(
    r"(?:contact|kontakt)(?![-_]?l[ei]ns|less)|find-us|(?<!\bre)(?<!\bal)locations?\b|اتصل|تواصل|فروع",
    re.IGNORECASE,
)
_VISITING = lazy_pattern(
    r"\b(?:hours|opening|timings?|visit(?:-us)?|directions|branches|our-stores)(?:\W|$)|ساعات|أوقات|مواعيد",
    re.IGNORECASE,
)
_ARCHIVE = lazy_pattern(r"/(?:category|archives?|attachment)/", re.IGNORECASE)
_LANGUAGE_MARK = re.compile(
    rf"(?<=/)(?:{LANGUAGES})(?:-[a-z]{{2}})?(?:/|$)|[-_](?:{LANGUAGES})(?=\.|/?$)|[?&]{LANGUAGE_PARAMETER.pattern}",
    re.IGNORECASE,
)

# Most checks ask these questions of every page.
_remembered = lru_cache(maxsize=8192)


class SiteScope:
    """One site. The engine's scope holds the competitors too, so each site needs its own."""

    def __init__(self, *homes: str) -> None:
        self._scope = Scope()
        self._hosts = set(map(bare_host, homes))
        self._ports = {None, *(urlsplit(home).port for home in homes)}
        for home in homes:
            self._scope.add(home)
        # Menus repeat on every page, so each of their links is judged once and stored once.
        self.own = lru_cache(maxsize=8192)(self._own)

    def _own(self, url: str) -> str | None:
        """The one spelling of an address on this site, or None for any other site's."""
        is_own = bare_host(url) in self._hosts and url in self._scope and urlsplit(url).port in self._ports
        return sys.intern(plain(url)) if is_own else None


def plain(url: str) -> str:
    """The address without session ids and campaign tags, and with its escapes in one case."""
    url = without_tracking(url)
    return _ESCAPE.sub(lambda escape: escape[0].upper(), url) if "%" in url else url


@_remembered
def page_key(url: str) -> str:
    """What stays the same when a site moves to HTTPS or to www."""
    parts = urlsplit(url)
    return f"{(parts.hostname or '').removeprefix('www.')}{parts.path or '/'}?{parts.query}"


@_remembered
def stem_of(url: str) -> str:
    """What `/about`, `/about/`, `/about.html` and `/about/index.html` have in common."""
    path, _, query = page_key(url).partition("?")
    return f"{without_ending(path)}?{query}"


def without_language(url: str) -> str:
    """What a page's address shares with its translation's, on most sites that have both."""
    return stem_of(origin_of(url) + _LANGUAGE_MARK.sub("", url.removeprefix(origin_of(url))))


def respelt(url: str, home: str) -> str:
    """The address with the homepage's scheme and www, if it differs in no more than those."""
    origin, usual = origin_of(url), origin_of(home)
    if origin == usual or page_key(origin) != page_key(usual):
        return url
    return usual + url.removeprefix(origin)


@_remembered
def is_page(url: str) -> bool:
    """Not a file, and not a link that does something, such as filling a basket."""
    return not (is_file(url) or _DATA.search(urlsplit(url).path) or _ACTION.search(url))


@_remembered
def is_utility(url: str) -> bool:
    """A page that nobody searches for: a basket, a login, a tag list, the small print."""
    return bool(_UTILITY.search("?".join(split(url))))


@_remembered
def is_contact(url: str) -> bool:
    return bool(_CONTACT.search("?".join(split(url))))


def is_for_visitors(url: str) -> bool:
    """A page that promises to say where the business is, or when it is open."""
    last = "?".join(split(url)).rpartition("/")[2]
    return last.count("-") < 3 and bool(_VISITING.search(last) or _CONTACT.search(last))


def is_archive(url: str) -> bool:
    return bool(_ARCHIVE.search(url))
