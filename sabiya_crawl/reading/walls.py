"""Recognise a challenge, a consent wall, a login or a demand for payment (B8).

Captcha widgets and vendors' scripts also sit on ordinary pages, so a sign in the body counts only
with a refusing status, or on a page with almost nothing else to read.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sabiya_crawl.policy.outcomes import Reason
from sabiya_crawl.reading.addresses import path_of
from sabiya_crawl.reading.forwards import forward_of, frames_of
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import fold
from sabiya_crawl.reading.urls import site_of


class Wall(NamedTuple):
    reason: Reason
    name: str


PAYMENT = Wall(Reason.LOGIN_REQUIRED, "payment required")
LOGIN = Wall(Reason.LOGIN_REQUIRED, "login")

REFUSING = frozenset({401, 403, 405, 428, 429, 503})
# In characters of text.
_LITTLE_TEXT, _CHALLENGE_AT_MOST, _CONSENT_AT_MOST = 600, 1_000, 3_000
# A page that stands in for another has little markup and few links.
_SLIGHT_LENGTH, _SLIGHT_LINKS = 64_000, 30
_SEARCHED = 200_000
# The links to its own site that show a page to be part of it.
_MENU = 3
# Markup that only a vendor's interstitial carries. Their bare names also stand in real pages' heads.
_INTERSTITIALS = {
    "Cloudflare": ("_cf_chl_opt", "cf-browser-verification"),
    "AWS WAF": ("gokuProps",),
    "DataDome": tuple(f"captcha-delivery.com{end}" for end in ("/c.js", "/i.js", "/captcha", "/inter", "'")),
    "Imperva": ("Incapsula incident",),
    "HUMAN": ("pxCaptchaSrc", '"px-captcha', "'px-captcha", "=px-captcha", "captcha.px-cdn.net/"),
    "Akamai": ("sec-if-cpt-container", "bm-verify="),
    "DDoS-Guard": ("/ddos-guard/js-challenge",),
    "SiteGround": ("/.well-known/sgcaptcha", "/.well-known/captcha/?", "sgchallenge"),
    "Hostinger": ("/hcdn-cgi/jschallenge",),
    "Imunify360": ("wsidchk",),
    "LiteSpeed": ("/.lsrecap/",),
    "Sucuri": ("sucuri_cloudproxy_js",),
    "Anubis": ("anubis_challenge", "anubis_version"),
    "testcookie": ("slowAES.decrypt",),
}
# These explain themselves at length, and may still answer 200.
_WORDY = ("Cloudflare", "Anubis")
# Scripts that a vendor also adds to real pages. They are a challenge where they are all that there is.
_SENSORS = {
    "Imperva": "/_Incapsula_Resource",
    "AWS WAF": ".awswaf.com/",
    "Kasada": "/ips.js",
    "Akamai": "/_sec/cp_challenge/",
    "Fastly": "/_fs-ch-",
    "F5": "/TSPD/",
}
_WIDGET = lazy_pattern(r"captcha|Captcha|CAPTCHA|turnstile|challenge-platform|_Incapsula_Resource")
_SETS_COOKIE = lazy_pattern(r"document\.cookie\s*=[^=]")
_RELOADS = lazy_pattern(r"location\.reload\(|location(?:\.href)?\s*=\s*(?:\w+\.)?location(?:\.href)?\s*[;}<]")
_CHALLENGE_TITLE = lazy_folded_pattern(
    r"(?:just a moment|one more step|one moment, please|attention required|pardon our interruption"
    r"|access (?:to this page has been )?denied|request rejected|(?:vercel )?security check(?:point)?"
    r"|(?:human|bot|security) verification|(?:radware (?:bot manager )?)?captcha(?: page)?|client challenge"
    r"|checking your browser.*|are you a (?:human|robot)|لحظة(?: من فضلك|\.\.\.)|تم رفض الوصول)"
    r"\W{0,5}(?:$|\||cloudflare)"
)
_REFUSAL_TITLE = lazy_pattern(r"(?:403\W{1,3})?forbidden\W{0,5}$")
_CHALLENGE_WORDS = lazy_folded_pattern(
    r"checking (?:your browser|if the site)|you have been blocked|complete the security check"
    r"|unusual (?:traffic|activity) from your|review the security of your connection|incapsula incident"
    r"|requested url was rejected|you don.t have permission to access|think you were a bot"
    r"|access denied\W+(?:\w+ )?website firewall|checking the site connection"
    r"|your request is being verified|التحقق من (?:المتصفح|متصفحك)"
)
# A contact form asks these too.
_HUMAN_TEST = lazy_folded_pattern(
    r"(?:verify|verifying|verifies|confirm|prove|sure)(?: that)? you(?: are|.re) (?:a |not a )?"
    r"(?:human|robot|bot)|are you (?:a )?(?:human|robot)|(?:complete|solve) the (?:captcha|challenge)"
    r"|لست (?:برنامج )?روبوت|أنك (?:إنسان|بشر)"
)
_COOKIES = lazy_folded_pattern(
    "cookie|ملفات (?:تعريف )?الارتباط|كوكيز|çerez"
    # The advertisers' standard notice does without the word.
    "|access information on a device|informationen auf einem endgerät|المعلومات على جهاز"
)
# Parts of those words that have one spelling. Folding every line of every article would cost more.
_COOKIE_HINTS = ("ookie", "OOKIE", "رتباط", "كوكيز", "erez", "a device", "ndger", "جهاز")
_ASKING = lazy_folded_pattern(
    r"\b(?:we|our partners|(?:this|our) (?:web ?)?site) (?:also )?(?:uses?|stores?)\b"
    r"|\bwe and our (?:\d+ )?partners\b|\bwir und unsere (?:\d+ )?partner|نحن وشركا"
    r"|\baccept (?:all|cookies)\b|\byou (?:agree|consent|accept)\b|\byour (?:consent|preferences|browser)\b"
    r"|\b(?:wir (?:verwenden|nutzen)|(?:verwenden|nutzen) wir|(?:verwendet|nutzt) cookies|nous utilisons"
    r"|utilise des cookies|utilizamos|usamos|utiliza cookies|utilizziamo|wij gebruiken|kullanıyoruz)\b"
    r"|نستخدم|يستخدم (?:هذا الموقع|موقعنا)|(?:هذا الموقع|موقعنا) يستخدم|فإنك توافق|موافقتك|تجربتك"
)
_CONSENT_TITLE = lazy_folded_pattern(r"before you continue|bevor sie|avant de continuer|قبل المتابعة")
# A site's own privacy policy has such a title too.
_PRIVACY_TITLE = lazy_folded_pattern(
    r"cookie|consent|privacy|datenschutz|einwilligung|confidentialité|خصوصي|تعريف الارتباط"
)
_SIGN_IN = lazy_folded_pattern(
    r"\b(?:log|sign)[ -]?(?:in|on)\b|password|protected|anmeld|connexion|الدخول|كلمة (?:المرور|السر)"
)
_PRIVATE = lazy_folded_pattern(
    r"(?:private (?:site|blog)|this (?:site|blog) is (?:\w+ )?private)\W*(?:$|[|–—-] )"
)
_AGE_CHECK = lazy_folded_pattern(
    r"age (?:verification|check|gate)\W*(?:$|[|–—-] )|are you (?:over |at least )?(?:1[89]|21)\b|هل عمرك"
)
_LOGIN_PATH = lazy_pattern(
    r"/(?:wp-|user[-_]?)?(?:log-?in|sign[-_]?in|password|sso|authorize)(?:[/.]|$)", re.IGNORECASE
)


def is_slight(markup: str | bytes) -> bool:
    """Whether a page is small enough to be a wall or a forward. This spares real pages a closer look."""
    if len(markup) > _SLIGHT_LENGTH:
        return False
    return (markup.count("<a ") if isinstance(markup, str) else markup.count(b"<a ")) <= _SLIGHT_LINKS


def wall_in_headers(status: int, headers: Mapping[str, str]) -> Wall | None:
    """`headers` ignores the case of names."""
    if headers.get("cf-mitigated", "").lower() == "challenge":
        return _challenge("Cloudflare")
    if headers.get("x-amzn-waf-action", "").lower() in ("challenge", "captcha"):
        return _challenge("AWS WAF")
    if headers.get("sg-captcha", "").lower() == "challenge":
        return _challenge("SiteGround")
    # Vercel's challenge answers 429, and so does its rate limit, which passes.
    if (action := headers.get("x-vercel-mitigated")) and (action.lower() == "challenge" or status != 429):
        return _challenge("Vercel")
    if status in (401, 403) and ("x-datadome" in headers or "x-dd-b" in headers):
        return Wall(Reason.BOT_WALL, "DataDome block")
    return {401: LOGIN, 402: PAYMENT}.get(status)


def wall_in_page(page: Page, status: int = 200) -> Wall | None:
    is_refused = status in REFUSING
    if not (is_refused or (is_slight(page.html) and len(page.text) < _CONSENT_AT_MOST)):
        return None
    markup, title, is_bare = page.html[:_SEARCHED], fold(page.title[:200]), len(page.text) < _LITTLE_TEXT
    for vendor, signs in _INTERSTITIALS.items():
        # A story about a vendor shows the sign in its text.
        found = [sign for sign in signs if sign in markup]
        if found and (is_refused or is_bare or (vendor in _WORDY and found[0] not in page.text)):
            return _challenge(vendor)
    if _CHALLENGE_TITLE.match(title) and (is_refused or _bears_out_its_title(page)):
        return Wall(Reason.BOT_WALL, "challenge")
    if not (page.text or page.is_cut) and (wall := _script_alone(page)):
        return wall
    if is_bare and _WIDGET.search(markup) and ((is_refused and status < 429) or _asks_for_a_human(page)):
        return Wall(Reason.BOT_WALL, "CAPTCHA")
    if status >= 300:
        return None  # The status says more than such words do.
    is_turned_away = _REFUSAL_TITLE.match(title) or (is_bare and _CHALLENGE_WORDS.search(fold(page.text)))
    if is_bare and (is_turned_away or _asks_for_a_human(page)) and not _is_published(page):
        return Wall(Reason.BOT_WALL, "challenge")
    if is_bare and not _is_published(page) and (wall := _gate(page, title)):
        return wall
    if _CONSENT_TITLE.search(title) and any(map(is_cookie_notice, page.lines)) and not _is_published(page):
        return Wall(Reason.BOT_WALL, "consent wall")
    return None


def reads_as_wall(title: str, lines: Iterable[str], text: str) -> bool:
    """Where an article was expected: whether its headline, the page's lines and its `text` are a wall's."""
    if len(text) >= _CONSENT_AT_MOST:
        return False
    title = fold(title)
    if (_CONSENT_TITLE.search(title) or _PRIVACY_TITLE.search(title)) and any(map(is_cookie_notice, lines)):
        return True
    if len(text) >= _CHALLENGE_AT_MOST:
        return False
    words = f"{title} {fold(text)}"
    is_titled = _CHALLENGE_TITLE.match(title) or _REFUSAL_TITLE.match(title)
    return bool(is_titled or _CHALLENGE_WORDS.search(words) or _HUMAN_TEST.search(words))


def is_cookie_notice(line: str) -> bool:
    """Whether `line` asks the reader's consent to cookies. A report about cookies does not ask."""
    return any(map(line.__contains__, _COOKIE_HINTS)) and _asks_for_consent(line)


# A site shows one notice on every page, and three readers ask about it.
@lru_cache(maxsize=128)
def _asks_for_consent(line: str) -> bool:
    line = fold(line)
    return _COOKIES.search(line) is not None and _ASKING.search(line) is not None


def is_login_address(url: str) -> bool:
    return bool(_LOGIN_PATH.search(path_of(url)))


def is_login_form(page: Page) -> bool:
    """For a page that we were redirected to. A password box in a full page's corner is no wall."""
    asks = page.root.select_one("input[type=password i]") is not None
    return asks and (is_login_address(page.url) or len(page.text) < _LITTLE_TEXT)


def _challenge(vendor: str) -> Wall:
    return Wall(Reason.BOT_WALL, f"{vendor} challenge")


def _gate(page: Page, title: str) -> Wall | None:
    """For a bare page, whose title or heading asks for a password or for the reader's age."""
    for said in (title, fold(page.heading[:200])):
        if _PRIVATE.match(said) or (_SIGN_IN.search(said) and is_login_form(page)):
            return LOGIN
        if _AGE_CHECK.match(said):
            return Wall(Reason.BOT_WALL, "age check")
    return None


def _script_alone(page: Page) -> Wall | None:
    """For a page with no text. An app's shell has a script of its own, and a stub has somewhere to go."""
    sources = [tag.attr("src") or "" for tag in page.root.select("script[src], img[src]")]
    if not sources and _SETS_COOKIE.search(page.html) and _RELOADS.search(page.html):
        return _challenge("cookie")
    for vendor, sign in _SENSORS.items():
        is_alone = sign in page.html and all(sign in source for source in sources)
        if is_alone and not (frames_of(page) or page.meta("description")):
            forward = forward_of(page)
            return _challenge(vendor) if forward is None or sign in forward.url else None
    return None


def _bears_out_its_title(page: Page) -> bool:
    """A business may be called Just a Moment, and a story Access Denied."""
    if len(page.text) < _LITTLE_TEXT and not ("|" in page.title and _has_menu(page)):
        return True
    return _CHALLENGE_WORDS.search(fold(page.text)) is not None and not _is_published(page)


def _has_menu(page: Page) -> bool:
    site = site_of(page.url)
    return len({link.url for link in page.links if link.url and site_of(link.url) == site}) >= _MENU


def _asks_for_a_human(page: Page) -> bool:
    is_a_form = page.root.select_one("textarea:not([name*=captcha]), input[type=email i], input[type=tel i]")
    return not is_a_form and _HUMAN_TEST.search(fold(page.text)) is not None


def _is_published(page: Page) -> bool:
    """A short story about walls says when it was published, and a wall does not."""
    return bool(page.meta("article:published_time") or page.root.select_one("time")) or (
        "datePublished" in page.html
    )
