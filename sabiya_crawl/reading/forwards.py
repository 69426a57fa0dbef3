"""Where a page sends its reader: by a refresh tag, a lone script or a single frame (B2). No script is run."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from turbohtml import Element

from sabiya_crawl.reading.markup import is_hidden
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import fold
from sabiya_crawl.reading.tree import attribute
from sabiya_crawl.reading.urls import site_of

How = Literal["refresh", "script", "frame"]

# In seconds. Frameworks write their own redirects with a delay of one.
_INSTANT = 1
# In characters: of a script that only forwards, and of the text on its page.
_LONGEST_SCRIPT, _LONGEST_NOTICE, _LONGEST_ENTRANCE = 2_000, 400, 60
_REFRESH = lazy_pattern(
    r"""\s*(\d{1,9})[\d.]*+[\s;,]*+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))""", re.IGNORECASE | re.DOTALL
)
_COMMENT = lazy_pattern(r"""("[^"\n]*"|'[^'\n]*'|`[^`]*`)|/\*.*?\*/|(?://|<!--|-->)[^\n]*""", re.DOTALL)
_LOCATION = r"(?:(?:window|document|self|top|parent)\.){0,2}location"
_MOVES = lazy_pattern(
    rf"(?<![\w.$]){_LOCATION}(?:(?:\.href|\.pathname)?\s*=(?!=)|\.(?:replace|assign)\s*\()\s*"
)
_MOVE = lazy_pattern(
    rf"""{_MOVES.pattern}(?:{_LOCATION}\.origin\s*\+\s*)?(["'`])(?P<address>[^"'`\n{{]+)\1"""
    rf"(?:\s*\+\s*{_LOCATION}\.(?:search|hash))*"
)
# All that may stand around the move: what puts it off until the page has loaded, and its milliseconds.
_WRAPPING = lazy_pattern(
    r"""(?:[\s(){};,=>.$"']|window|document|onload|function|setTimeout|addEventListener|DOMContentLoaded"""
    r"|load|ready|jQuery|use strict|javascript:|false|(?P<delay>\d{1,9}))*+"
)
_PATH_IN_CODE = lazy_pattern(r"""["'`]((?:https?:|\.{0,2}/)[^"'`\s{]++)["'`]""")
# An address that is written out whole, or added only to the page's own host.
_WHOLE_ADDRESS = lazy_pattern(
    rf"""(?:[=(,]|location\.(?:origin|host|hostname)\s*\+)\s*{_PATH_IN_CODE.pattern}(?!\s*\+)"""
)
_CONDITION = lazy_pattern(r"\b(?:if|switch|setInterval)\b|&&|\s\?|click|submit|\d{4}\s*\)", re.IGNORECASE)
_LANGUAGE_IN_ADDRESS = lazy_pattern(
    r"(?:[/=_-]|//)(?!js\b)([a-z]{2})(?:-[a-zA-Z]{2})?(?=/|\.html?$|\.php$|$)"
)
_MOVING = lazy_folded_pattern(
    r"redirect|forwarded|\bmoved\b|weiter(?:ge)?leit|redirig|التحويل|تحويلك|توجيه|تم نقل"
)
_ENTER = lazy_folded_pattern(
    r"\W*(?:(?:click (?:here )?to )?enter(?: (?:the |our )?(?:web)?site| here)?|skip intro"
    r"|(?:اضغط (?:هنا )?)?(?:ادخل|دخول|الدخول|للدخول)(?: إلى)?(?: الموقع| للموقع)?)\W*"
)
_FULL_HEIGHT = lazy_pattern(
    r"height\s*:\s*100(?:%|d?vh)|inset\s*:\s*0|\bh-(?:screen|full)|vh-100", re.IGNORECASE
)
_NO_ROOM = lazy_pattern(r"0+%?|\d(?:px)?")
# In pixels. A map or a film is less high.
_TALL = 800


class Forward(NamedTuple):
    url: str
    how: How
    is_instant: bool = True


@once_per_page
def forward_of(page: Page) -> Forward | None:
    """The first to happen, of the forwards that every reader meets."""
    found = [*_by_script(page), *_by_refresh(page), *_by_frame(page), *_by_language(page)]
    # A page with something to read that names its own address only keeps itself fresh.
    leaving = (forward for forward in found if forward.url != page.url or not page.text)
    return max(leaving, key=lambda forward: forward.is_instant, default=None)


def read_refresh(content: str, page: Page) -> Forward | None:
    """`content` is that of a refresh tag, or a Refresh header."""
    if (found := _REFRESH.match(content)) and (url := page.absolute(found[2] or found[3] or found[4])):
        return Forward(url, "refresh", int(found[1]) <= _INSTANT)
    return None


def frames_of(page: Page) -> list[str]:
    """The addresses that a frameset shows."""
    frames = (page.absolute(frame.attr("src")) for frame in page.root.select("frameset frame"))
    return list(dict.fromkeys(filter(None, frames)))


def pages_behind(page: Page) -> list[str]:
    """What a frameset shows, or where the link leads on a page that only invites its reader in."""
    if len(page.text) > _LONGEST_ENTRANCE:
        return []
    ways_in = (link.url for link in page.links if link.url and _ENTER.fullmatch(fold(link.label)))
    return frames_of(page) or list(dict.fromkeys(ways_in))


def has_script_that_moves(page: Page) -> bool:
    """Whether a script of the page's own may send a reader on, on whatever condition."""
    return any(map(_MOVES.search, _short_scripts(page)))


def is_only_a_notice(page: Page) -> bool:
    """Whether the page shows nothing, or little more than that its reader is being sent on."""
    if not page.text:
        return not page.root.select_one("body script[src], script[type=module], script[defer], body img")
    return len(page.text) <= _LONGEST_NOTICE and bool(_MOVING.search(fold(f"{page.title} {page.text}")))


def _by_refresh(page: Page) -> Iterator[Forward]:
    # An app's <noscript> leads to an apology. That of a page which only chooses by script leads to the site.
    is_fallback = not page.root.select_one("script[src]") and has_script_that_moves(page)
    for tag in page.root.select("meta[http-equiv=refresh i]" + ("" if is_fallback else ":not(noscript *)")):
        if forward := read_refresh(attribute(tag, "content"), page):
            yield forward


def _by_script(page: Page) -> Iterator[Forward]:
    for code in _short_scripts(page):
        move = _MOVE.search(code)
        rest = move and _WRAPPING.fullmatch(code[: move.start()] + code[move.end() :])
        if move and rest and (url := _address(move, page)):
            yield Forward(url, "script", int(rest["delay"] or 0) <= 1_000 * _INSTANT)
        # Where the page shows nothing else, the script may go by way of a variable or a function.
        elif _MOVES.search(code) and not _CONDITION.search(code) and is_only_a_notice(page):
            named = set(_WHOLE_ADDRESS.findall(code))
            if len(named) == 1 and (url := page.absolute(named.pop())):
                yield Forward(url, "script")


def _by_language(page: Page) -> Iterator[Forward]:
    """A script that sends each reader to their language. We take the one that the page itself declares."""
    codes = [code for code in _short_scripts(page) if "lang" in code.lower() and _MOVES.search(code)]
    if not (codes and is_only_a_notice(page)):
        return
    named = [path for code in codes for path in _PATH_IN_CODE.findall(code)]
    named += [tag.attr("href") for tag in page.root.select("a[href], link[hreflang]")]
    versions: dict[str, str] = {}
    for url in filter(None, map(page.absolute, named)):
        language = _LANGUAGE_IN_ADDRESS.search(url)
        if language and url != page.url and site_of(url) == site_of(page.url):
            versions.setdefault(language[1], url)
    if versions:
        yield Forward(versions.get(page.lang[:2].lower()) or next(iter(versions.values())), "script")


def _short_scripts(page: Page) -> Iterator[str]:
    inline = page.root.select("script:not([src], [nomodule], [type*=json], [type*=plain], template *)")
    codes = [script.text for script in inline] + [
        attribute(body, "onload") for body in page.root.select("body[onload]")
    ]
    for code in codes:
        if len(code) <= _LONGEST_SCRIPT and "location" in code:
            yield _COMMENT.sub(lambda found: found[1] or "", code)


def _address(move: re.Match[str], page: Page) -> str | None:
    address = move["address"].replace("\\/", "/")
    return None if address.startswith("#") else page.absolute(address)


def _by_frame(page: Page) -> Iterator[Forward]:
    if frameset := page.root.select_one("frameset"):
        urls = frames_of(page)
        sizes = (attribute(frameset, "rows") or attribute(frameset, "cols")).replace(" ", "").split(",")
        # Registrars add a second frame, with no room left for it.
        if len(sizes) == len(urls) and not frameset.select_one("frameset frameset frame"):
            shown = {url: size for url, size in zip(urls, sizes, strict=True) if not _NO_ROOM.fullmatch(size)}
            urls = [url for url, size in shown.items() if size == "100%"] or list(shown)
        elif sizes[0] == "100%":
            urls = urls[:1]
    else:
        frames = [frame for frame in page.root.select("iframe[src]:not(noscript *)") if not _is_hidden(frame)]
        is_alone = len(frames) == 1 and not page.text and _fills_the_page(frames[0], page)
        urls = [url] if is_alone and (url := page.absolute(frames[0].attr("src"))) else []
    if len(urls) == 1:
        yield Forward(urls[0], "frame")


def _is_hidden(frame: Element) -> bool:
    return frame.attr("height") in ("0", "1") or is_hidden(frame)


def _fills_the_page(frame: Element, page: Page) -> bool:
    styles = [attribute(frame, "style"), attribute(frame, "class")]
    if not (height := attribute(frame, "height").removesuffix("px")):
        styles += (style.text for style in page.root.select("style"))
    is_tall = height in ("100%", "100vh") or (height.isdecimal() and int(height[:6]) >= _TALL)
    return is_tall or any(map(_FULL_HEIGHT.search, styles))
