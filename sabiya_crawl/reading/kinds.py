"""The one judgement of what a page is: real, a wall, a stub, parked, missing, down or a script shell."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import islice

from turbohtml import Element

from sabiya_crawl.reading.forwards import forward_of, has_script_that_moves, is_only_a_notice
from sabiya_crawl.reading.outline import text_of
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import fold
from sabiya_crawl.reading.urls import bare_host
from sabiya_crawl.reading.walls import is_slight, reads_as_wall, wall_in_page


class PageKind(Enum):
    REAL = auto()
    BINARY = auto()
    WALL = auto()
    STUB = auto()
    PARKED = auto()
    MISSING = auto()
    MAINTENANCE = auto()
    SHELL = auto()


# In characters of text. A real site may mention such things in passing; these pages say little else.
_PARKED_AT_MOST, _PARKED_ANYWHERE = 3_000, 800
_SHELL_AT_MOST, _NOTICE_AT_MOST = 400, 400
_PLACEHOLDER_AT_MOST, _APOLOGY_AT_MOST = 200, 1_000
_SPLASH_AT_MOST = 60
_SHELL_WORDS = 15
# An app's frame may hold a word or two until its script has run.
_EMPTY_FRAME = 30
_BINARY = lazy_pattern("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_PAGE_TAG = lazy_pattern(r"<(?:!doctype|html|head|body|title|meta|div)\b", re.IGNORECASE)
_PARKED = lazy_folded_pattern(
    r"\b(?:this|the) domain(?: name)?(?: \S{1,80})? (?:is|may be|might be|has been|has|was)"
    r" (?:now |currently |just |recently |already )?(?:for sale|available for|parked|expired|registered"
    r"|suspended)"
    r"|\.[a-z]{2,12} (?:is|may be) (?:for sale|parked|available for (?:sale|purchase))"
    r"|\b(?:buy|purchase|get|inquire about) this domain\b|^domain (?:name )?(?:for sale|parking|expired)$"
    r"|\bparked (?:domain|free, courtesy)\b|\bpage is parked|\bfuture home of something\b"
    r"|\bdomain (?:is )?not (?:yet )?connected"
    r"|\b(?:account|website|site|hosting) (?:has been |is )?(?:suspended|expired)\b"
    r"|^welcome to (?:nginx|openresty|centos|xampp)|\bapache2? (?:\w{1,10} )?default page|^it works!$"
    r"|\btest page for the (?:apache|nginx)|\bhttp server test page|^iis\d? ?windows(?: server)?$|^index of /"
    r"|\b(?:web server's|domain) default page|^default web ?site page|^caddy works"
    r"|^default page$|\bupload your (?:web)?site(?:'s)? files"
    r"|\bthis (?:store|shop) is (?:currently )?unavailable|\bisn't connected to a (?:web)?site"
    r"|diese domain (?:steht zum verkauf|kaufen)|domaine est (?:à|en) vente|dominio está (?:en|a la) venta"
    r"|(?:النطاق|الدومين) (?:معروض |متاح )?(?:للبيع|محجوز|منتهي)"
    r"|تم (?:تعليق|إيقاف) (?:هذا )?(?:الحساب|الموقع)"
)
_UNBUILT = lazy_folded_pattern(
    r"\W*(?:(?:(?:this|our|the|new) )*(?:web)?site (?:is )?(?:currently )?)?"
    r"(?:(?:coming|launching) soon|under construction)\W*$"
    r"|\W*(?:(?:هذا )?الموقع )?(?:(?:تحت|قيد) (?:الإنشاء|التطوير|التجهيز)|قريبا)\W*$"
)
_PARKING_CODE = lazy_pattern(
    r"sedoparking\.com|parkingcrew\.net|bodis\.com|parking-lander|/adsense/domains/caf\.js|data-adblockkey"
    r"|window\.park ?=|location\.href ?= ?[\"']/lander|/cgi-sys/(?:defaultwebpage|suspendedpage)\.cgi"
)
_MARKETPLACE = lazy_pattern(r"(?:^|\.)(?:sedo|dan|afternic|hugedomains|buydomains|forsale\.godaddy)\.com$")
_NOT_FOUND = lazy_folded_pattern(
    r"(?:^|(?:[|·•»–—-]|::) )\W{0,3}(?:(?:o+ps|whoops|sorry|we.re sorry|error|خطأ|عذرا|عفوا)\W{1,3})?"
    r"(?:(?:error )?404(?: error)?\W*)?(?:404|(?:page |file )?not found"
    r"|(?:th(?:e|at|is) )?(?:\w+ )?(?:page|link)(?: you\b[\w' ]{1,30})? "
    r"(?:(?:can|could)(?:.?t| ?n.t) be found"
    r"|was ?n.t found|does ?n.t exist|no longer exists|is no longer available)"
    r"|we (?:can|could)(?:.?t| ?n.t) find th\w+ page[\w' ]{0,30}"
    r"|seite (?:wurde )?nicht gefunden|page (?:introuvable|non trouvée)|página (?:no|não) encontrada"
    r"|pagina (?:non trovata|niet gevonden)|sayfa bulunamadı"
    r"|(?:هذه )?الصفحة (?:\w+ ){0,3}غير (?:موجودة|متوفرة|متاحة)"
    r"|(?:لم يتم|لا يمكن|تعذر) العثور على (?:هذه )?الصفحة(?: \w+){0,3})(?:\W{0,3}$| (?:[|·•»–—-]|::))"
)
# Many a real business does maintenance, so the word alone is not enough.
_UNAVAILABLE = lazy_folded_pattern(
    r"\b(?:is|are|we.re|site|website|currently|temporarily|briefly) (?:\w+ )?(?:under|undergoing|down for"
    r"|closed for|offline for|unavailable for|performing) (?:\w+ ){0,2}maintenance"
    r"|^\W*(?:(?:under|down for|scheduled|site) maintenance|maintenance mode(?: is on)?|bad gateway"
    r"|(?:50\d\W+)?(?:service (?:temporarily )?unavailable|internal server error)|database error"
    r"|temporarily unavailable|wartungs(?:modus|arbeiten)"
    r"|(?:تحت|قيد|وضع) الصيانة|سنعود قريبا)\W*(?:$|[|–—-] )"
    r"|\b(?:web)?site is (?:currently|temporarily) (?:down|offline|unavailable)"
    r"|\bwe(?:.ll| will) be (?:right back|back (?:soon|shortly))|error establishing a database connection"
    r"|^(?:fatal|parse) error ?:|critical error on (?:this|your) website"
    r"|\bsite (?:est )?(?:actuellement )?en (?:cours de )?maintenance"
    r"|wegen wartungsarbeiten|\b(?:sitio|web|estamos) (?:está )?en mantenimiento|\bsite(?:miz)? bakımda"
    r"|الموقع (?:\w+ ){0,2}(?:تحت الصيانة|قيد الصيانة|للصيانة|في (?:وضع|حالة) (?:ال)?صيانة|متوقف مؤقتا)"
    r"|(?:نجري|نقوم ب\w+) (?:\w+ ){0,2}(?:ال)?صيانة (?:\w+ )?(?:للموقع|الموقع)"
    r"|خطأ في (?:إنشاء )?(?:ال)?اتصال بقاعدة"
)
_WAITING = lazy_folded_pattern(r"javascript|loading|please wait|جافا|جاري? ?التحميل")
_LOADING = lazy_folded_pattern(r"(?:loading|please wait|جاري? التحميل)\b.{0,20}$")
_ASKS_FOR_SCRIPTS = lazy_folded_pattern(
    r"(?:enable|turn on|تفعيل|تمكين) (?:javascript|js\b|جافا)|javascript is (?:disabled|required)"
)
_APP_ROOTS = "app-root, #root, #app, #__next, #__nuxt, #___gatsby, #q-app, #svelte, #main:empty"


@once_per_page
def kind_of(page: Page) -> PageKind:
    if is_binary(page):
        return PageKind.BINARY
    if wall_in_page(page):
        return PageKind.WALL
    if _is_parked(page):
        return PageKind.PARKED
    if _is_stub(page):
        return PageKind.STUB
    if missing_heading(page):
        return PageKind.MISSING
    if _is_down(page):
        return PageKind.MAINTENANCE
    return PageKind.SHELL if is_shell(page) else PageKind.REAL


def is_binary(page: Page) -> bool:
    """A picture, an archive or a document that its server called HTML."""
    start = page.html[:1_000]
    return start.startswith("%PDF-") or (len(_BINARY.findall(start)) > 20 and not _PAGE_TAG.search(start))


def is_domain_market(url: str) -> bool:
    return _MARKETPLACE.search(bare_host(url)) is not None


def missing_heading(page: Page) -> str | None:
    """The title or the first heading, if it says that the page was not found. On a bare page, any line."""
    # An app's shell may hold the words ready, for its script to show or hide.
    lines = page.lines if len(page.text) < _PLACEHOLDER_AT_MOST and not has_scripts(page) else []
    said = (page.title, page.heading, *(line for line in lines if len(line.split()) > 2))
    return next(filter(says_not_found, said), None)


def says_not_found(heading: str) -> bool:
    return _NOT_FOUND.search(fold(heading[:200])) is not None


def says_unavailable(text: str) -> bool:
    """Whether a heading or a short text says that the site is down for now."""
    return any(_UNAVAILABLE.search(line) for line in fold(text[:_NOTICE_AT_MOST]).splitlines())


def has_scripts(page: Page) -> bool:
    kinds = ((script.attr("type") or "").lower() for script in page.tags["script"])
    return any(kind in ("", "module") or "javascript" in kind for kind in kinds)


def is_shell(page: Page) -> bool:
    """Next to nothing to read, and a script that would fill an empty frame."""
    if len(page.text) > _SHELL_AT_MOST or not has_scripts(page):
        return False
    words = sum(len(line.split()) for line in page.lines if not _WAITING.search(fold(line)))
    frames = islice(page.root.select(_APP_ROOTS), 10)
    return words == 0 or (words <= _SHELL_WORDS and any(map(_is_empty, frames)))


def is_placeholder(text: str) -> bool:
    """Whether `text` only stands where a script will put the content."""
    if len(text) >= _PLACEHOLDER_AT_MOST:
        return False
    return bool(_LOADING.match(words := fold(text)) or _ASKS_FOR_SCRIPTS.search(words))


def stands_in_for_article(headline: str, lines: Iterable[str], text: str) -> bool:
    """Whether what was taken for an article only challenges, or asks for consent or for JavaScript."""
    if reads_as_wall(headline, lines, text):
        return True
    return len(text) < _APOLOGY_AT_MOST and bool(
        _LOADING.match(fold(headline)) or _ASKS_FOR_SCRIPTS.search(fold(f"{headline} {text}"))
    )


def _is_down(page: Page) -> bool:
    return len(page.text) <= _NOTICE_AT_MOST and any(map(says_unavailable, (page.title, page.text)))


def _is_empty(frame: Element) -> bool:
    return len(text_of(frame)) < _EMPTY_FRAME and frame.select_one("h1, h2, a[href]") is None


def _is_stub(page: Page) -> bool:
    if not is_slight(page.html) or page.is_cut:
        return False
    if (forward := forward_of(page)) and forward.is_instant:
        return True
    if forward and len(page.text) < _SPLASH_AT_MOST and not page.heading:
        return True
    return bool(forward or has_script_that_moves(page)) and is_only_a_notice(page)


def _is_unbuilt(page: Page) -> bool:
    """A business may give its phone on such a page, and then it says something."""
    if len(page.text) > _NOTICE_AT_MOST or page.root.select_one("a[href^='tel:']"):
        return False
    return any(_UNBUILT.match(fold(said[:200])) for said in (page.title, page.heading))


def _is_parked(page: Page) -> bool:
    if is_domain_market(page.url) or _PARKED.search(fold(page.title[:600])):
        return True
    if len(page.text) > _PARKED_AT_MOST:
        return False
    if _is_unbuilt(page):
        return True
    is_bare = len(page.text) < _PARKED_ANYWHERE
    lines = page.lines if is_bare else [page.heading, *page.lines[:5]]
    return any(_PARKED.search(fold(line)) for line in lines) or (
        is_bare and bool(_PARKING_CODE.search(page.html[:200_000]))
    )
