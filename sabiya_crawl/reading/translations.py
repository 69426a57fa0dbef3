"""The versions of a page in other languages, as its head declares them or its switch links to them."""

import re
from functools import lru_cache

from sabiya_crawl.reading.addresses import LANGUAGES, path_of
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.text import fold, folded_pattern
from sabiya_crawl.reading.urls import is_file, site_of

_NAMES = {
    "ar": "(?:ال)?عربية?|arabic|arabe|ar|ع",
    "en": "english|eng?|anglais|(?:ال)?[اأ]ن[جكق]ليزية?",
    "fr": "français|french|fr|الفرنسية",
    "es": "español|spanish|es",
    "de": "deutsch|german|de",
    "nl": "nederlands|dutch|nl",
    "it": "italiano",
    "pt": "português|pt",
    "tr": "türkçe|turkish|tr",
    "ru": "русский|ru",
    "zh": "中文|简体中文|zh",
    "ur": "اردو",
    "fa": "فارسی",
    "hi": "हिन्दी|हिंदी",
}
_SWITCH = folded_pattern(
    r"\W{0,6}(?:(?:switch to|view in|continue in|enter|اللغة|النسخة|الموقع|دخول) )?(?:ب(?=ال))?"
    rf"(?:{'|'.join(f'(?P<{code}>{names})' for code, names in _NAMES.items())})"
    r"(?: (?:version|site|website|language|flag))?(?: \(.{2,20}\))?\W{0,6}"
)
# A school's "English" is a course, unless its address is a language's.
_OF_A_LANGUAGE = re.compile(rf"lang|locale|(?<![a-z])(?:{LANGUAGES}|eng)(?![a-z])")
_TAG = re.compile(r"([a-z]{2,3})(?:[-_]|$)")
_LONGEST_LABEL = 40
_CHOOSER_WORDS, _CHOOSER_OTHER_LINKS = 30, 2


@once_per_page
def translations_of(page: Page) -> dict[str, str]:
    """The address of each version by its language, such as "ar". The page's own is there if it names it."""
    found: dict[str, str] = {}
    for tag in page.link_tags.get("alternate", ()):
        if (code := language_code(tag.attr("hreflang"))) and (url := page.absolute(tag.attr("href"))):
            found.setdefault(code, url)
    switches = [(code, link.url) for link in page.links if link.url and (code := switched_to(link))]
    for code, url in switches:
        is_near = site_of(url).partition(".")[0] == site_of(page.url).partition(".")[0]
        if is_near and not is_file(url) and _is_a_version(url):
            found.setdefault(code, url)
    return found


def is_language_chooser(page: Page) -> bool:
    """Whether the page offers its versions and next to nothing else."""
    if len(page.text.split()) > _CHOOSER_WORDS:
        return False
    versions = set(translations_of(page).values()) - {page.url}
    offered = {link.url for link in page.links if link.url}
    return len(versions & offered) > 1 and len(offered - versions) <= _CHOOSER_OTHER_LINKS


def switched_to(link: Link) -> str | None:
    """The language that a link offers, by its words or its `hreflang`."""
    named = _language_named(link.label) if len(link.label) <= _LONGEST_LABEL else None
    return named or language_code(link.box.get("hreflang"))


@lru_cache(maxsize=4_096)  # Menus repeat on every page.
def _language_named(label: str) -> str | None:
    return found.lastgroup if (found := _SWITCH.fullmatch(fold(label))) else None


def language_code(tag: str | None) -> str | None:
    """The language of a tag such as "ar-SA"."""
    found = tag and _TAG.match(tag[:20].strip().lower())
    return found[1] if found else None


def _is_a_version(url: str) -> bool:
    return path_of(url).count("/") < 2 or _OF_A_LANGUAGE.search(url.lower()) is not None
