"""A page while it is being checked. Each fact is worked out once, and in C where the parser can."""

import re
from collections.abc import Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from turbohtml import Element

from sabiya_crawl.business.profile import schema
from sabiya_crawl.rank.site.addresses import SiteScope, plain
from sabiya_crawl.rank.site.contacts import Contact, contact_of, numbers_in, tail_of
from sabiya_crawl.rank.site.crawlers import BING, GOOGLE, SEARCH_ENGINES
from sabiya_crawl.rank.text import distinct, joined, say
from sabiya_crawl.reading.kinds import has_scripts, missing_heading
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.optouts import addressed_to, read_optouts
from sabiya_crawl.reading.outline import HEADINGS, Box
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.structured import Node, types_of
from sabiya_crawl.reading.text import tidy
from sabiya_crawl.reading.translations import language_code
from sabiya_crawl.reading.tree import attribute, by_tag
from sabiya_crawl.reports.text import Text

_HEADER_CANONICAL = re.compile(r"""<([^<>]*)>[^<]*?\brel\s*=\s*["']?canonical""", re.IGNORECASE)
_HEADER_ALTERNATE = re.compile(r"""<([^<>]*)>[^<]*?\bhreflang\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_NO_WORD = re.compile(r" [^\w ]++(?= )")
_ENGLISH = re.compile(r" (?:the|and|with|your) ")
_ASKED_FOR = (
    "area",
    "button",
    "form",
    "iframe",
    "input",
    "label",
    "noscript",
    "picture",
    "select",
    "textarea",
)
_LANDMARKS = HEADINGS | {"main"}
_SEARCH_BOTS = tuple(crawler.name.lower() for crawler in SEARCH_ENGINES)
_IN_TAG = Text("the robots tag", "وسم robots")
_IN_HEADER = Text("the X-Robots-Tag header", "رأس HTTP المسمى X-Robots-Tag")
_ARABIC_WORD, _LATIN_WORD = re.compile("[\u0621-\u064a]+"), re.compile("[A-Za-z]+")
_CONTACT_SIGN = re.compile(
    "(?:https?://)?(?:tel|mailto):|whatsapp:|.{0,14}(?:wa\\.me|whatsapp\\.com)/", re.IGNORECASE
)
# Languages that are written in Arabic letters.
ARABIC_SCRIPT = ("ar", "fa", "ur", "ps", "ku", "ckb", "sd", "ug")


class Alternate(NamedTuple):
    code: str
    href: str
    url: str | None


class Document:
    def __init__(self, page: Page, headers: Mapping[str, str], scope: SiteScope) -> None:
        """`headers` has lower-case names, and the values of a repeated one on separate lines."""
        self.page = page
        self.url, self.root = page.url, page.root
        self.title, self.lang = page.title, page.lang
        self.text = " ".join(page.lines)
        self.missing_heading = missing_heading(page)
        self.headers = headers
        self.scope = scope
        self.descriptions = page.metas.get("description", [])
        self.robots_headers = headers.get("x-robots-tag", "").splitlines()

    def find(self, path: str) -> Any:
        """The result of an XPath. `root.select` is quicker where a tag's name is known."""
        return self.root.xpath(path, smart_strings=False)

    def values(self, selector: str, name: str) -> list[str]:
        return [value for tag in self.root.select(selector) if (value := tag.attr(name)) is not None]

    @cached_property
    def tags(self) -> dict[str, list[Element]]:
        """The tags that checks ask for by name."""
        return by_tag(self.root, _ASKED_FOR) | self.page.tags

    @cached_property
    def main_lines(self) -> list[str]:
        """The page's own words, without its menus and footer."""
        page = self.page
        if main := self._main:
            return page.lines[main.first : main.last] or page.lines
        regions = page.regions
        return [block.text for block in page.outline.blocks if not regions[block.box.index]] or page.lines

    @cached_property
    def main_text(self) -> str:
        return " ".join(self.main_lines)

    @cached_property
    def script(self) -> Literal["arabic", "latin"] | None:
        """The bar is higher for Latin letters, in which Arabic pages often name brands and models."""
        sample = self.main_text[:2000]
        arabic = 0 if sample.isascii() else len(_ARABIC_WORD.findall(sample))
        if not arabic:
            return "latin" if len(_LATIN_WORD.findall(sample[:600])) >= 30 else None
        latin = len(_LATIN_WORD.findall(sample))
        if arabic >= 5 and arabic > 1.5 * latin:
            return "arabic"
        return "latin" if latin >= max(30, 9 * arabic) else None

    @cached_property
    def language(self) -> str | None:
        """The language that it is written in: the declared one, unless its letters say otherwise."""
        declared = language_code(self.lang)
        if self.script == "arabic":
            return declared if declared in ARABIC_SCRIPT else "ar"
        if declared and not (self.script == "latin" and declared in ARABIC_SCRIPT):
            return declared
        return "en" if self.script == "latin" and _ENGLISH.search(self.main_text) else None

    @cached_property
    def headings(self) -> list[tuple[int, str]]:
        """Each heading's level and text. A logo's alt text stands for its words."""
        return [(int(box.tag[1]), self._words_of(box)) for box in self._landmarks if box.tag in HEADINGS]

    @cached_property
    def h1(self) -> list[str]:
        # Themes often repeat one heading for phones and for desktops.
        return distinct(text for level, text in self.headings if level == 1 and text)

    @cached_property
    def links(self) -> list[tuple[Link, str | None]]:
        """Each with its address, if that is on this site. A template's unfilled link is left out."""
        own = self.scope.own
        return [
            (link, link.url and own(link.url))
            for link in self.page.links
            if "{{" not in link.href and "${" not in link.href
        ]

    @cached_property
    def outside(self) -> dict[str, Link]:
        """A link to each address on another site."""
        return {link.url: link for link, own in self.links if link.url and not own}

    @cached_property
    def own_links(self) -> tuple[str, ...]:
        """With those of image maps and `<noscript>`, which crawlers follow too."""
        tags = [*self.tags["area"], *(a for tag in self.tags["noscript"] for a in tag.select("a"))]
        unseen = (self.page.absolute(tag.attr("href")) for tag in tags)
        urls = dict.fromkeys([*map(itemgetter(1), self.links), *map(self.scope.own, filter(None, unseen))])
        return tuple(url for url in urls if url and url != self.url)

    @cached_property
    def contacts(self) -> list[tuple[Link, Contact]]:
        """The links that call, open a chat or write an email."""
        unlike_a_page = (link for link, own in self.links if not own or "@" in link.href)
        likely = (link for link in unlike_a_page if _CONTACT_SIGN.match(link.href))
        return [(link, contact) for link in likely if (contact := contact_of(link.href, link.label))]

    @cached_property
    def calls(self) -> list[tuple[Link, str]]:
        """The call links that work, each with its digits."""
        return [(link, to.value) for link, to in self.contacts if to.channel == "tel" and not to.fault]

    @cached_property
    def unlinked_numbers(self) -> list[str]:
        """What could be phone numbers in its text, which no link leads to or shows."""
        linked = {tail_of(number) for _, found in self.contacts for number in (found.value, found.shown)}
        return [number for number in numbers_in(self.text) if tail_of(number) not in linked]

    @cached_property
    def businesses(self) -> list[Node]:
        return schema.businesses(self.page.json_ld)

    @cached_property
    def has_scripts(self) -> bool:
        return has_scripts(self.page)

    @cached_property
    def anchors(self) -> frozenset[str]:
        """The places that a fragment can name."""
        return frozenset([*self.find("//@id"), *self.values("a[name]", "name")])

    @cached_property
    def images(self) -> dict[Element, str]:
        """Each with its source. Tracking pixels and lazy loaders' `<noscript>` copies are left out."""
        images = self.root.select("img:not(noscript *, template *, [width='1'], [width='0'])")
        return {image: source for image in images if (source := _source_of(image))}

    @cached_property
    def canonicals(self) -> list[str]:
        """As written. Google takes none from outside the head."""
        tags = (tag for tag in self.page.link_tags.get("canonical", ()) if tag.closest("head") is not None)
        return [href for tag in tags if (href := attribute(tag, "href").strip())]

    @cached_property
    def header_canonical(self) -> str | None:
        found = _HEADER_CANONICAL.search(self.headers.get("link", ""))
        return self.address(found[1]) if found else None

    @cached_property
    def canonical(self) -> str | None:
        return self.address(self.canonicals[0]) if self.canonicals else self.header_canonical

    @cached_property
    def alternates(self) -> list[Alternate]:
        named = self.page.link_tags.get("alternate", ())
        tags = [tag for tag in named if tag.attr("hreflang") is not None][:300]
        pairs = ((attribute(tag, "hreflang").strip().lower(), attribute(tag, "href").strip()) for tag in tags)
        in_header = _HEADER_ALTERNATE.findall(self.headers.get("link", ""))
        found = (*pairs, *((code.lower(), href) for href, code in in_header[:300]))
        return [Alternate(code[:40], href, self.address(href)) for code, href in found]

    @cached_property
    def noindex(self) -> bool:
        """For Google, whose listing the verdict is about."""
        return read_optouts(self.page, self.robots_headers, [GOOGLE.name]).noindex

    @cached_property
    def hidden_by(self) -> Text | None:
        """Where a search engine's noindex is. One in a header does not show in the page's source."""
        if self.directives.isdisjoint(("noindex", "none")) and not self.noindex:
            return None
        said = {_IN_TAG: (self.page, []), _IN_HEADER: (Page("", ""), self.robots_headers)}
        places = [place for place in said if read_optouts(*said[place], _SEARCH_BOTS).noindex]
        mark = "noindex" if self.noindex else f"noindex ({BING.name})"
        return say("{} in {}", "{} في {}", mark, joined(places, " and ", " و")) if places else None

    @cached_property
    def directives(self) -> set[str]:
        """The words of the robots tags that speak to search engines."""
        said = [text for name in ("robots", *_SEARCH_BOTS) for text in self.page.metas.get(name, ())]
        said += [part for line in self.robots_headers for part in addressed_to(_SEARCH_BOTS, line.lower())]
        return set(re.split(r"[\s,;]+", ",".join(said).lower().replace(": ", ":")))

    @cached_property
    def schema_types(self) -> list[str]:
        nodes = [*self.page.json_ld]
        nodes += [{"@type": kinds.split()} for kinds in set(self.values("[itemtype]", "itemtype"))]
        return sorted({kind for node in nodes for kind in types_of(node) if kind.isalnum()})[:50]

    @cached_property
    def words(self) -> int:
        return self.text.count(" ") + 1 - len(_NO_WORD.findall(f" {self.text} ")) if self.text else 0

    def is_in_template(self, box: Box) -> bool:
        """Whether it stands in a menu or a footer, or beside the content that the page marks as its own."""
        return bool((self._main and not self._main.holds(box)) or self.page.regions[box.index])

    def address(self, href: str) -> str | None:
        url = self.page.absolute(href)
        return url and plain(url)

    @cached_property
    def _main(self) -> Box | None:
        return next((box for box in self._landmarks if box.tag == "main"), None)

    @cached_property
    def _landmarks(self) -> list[Box]:
        return [box for box in self.page.outline.boxes if box.tag in _LANDMARKS]

    def _words_of(self, heading: Box) -> str:
        # Unclosed headings nest, and each would otherwise hold the rest of the page.
        inside = self.page.outline.boxes[heading.index : min(heading.end, heading.index + 20)]
        alts = (box.get("alt") for box in inside if box.tag == "img")
        return self.page.outline.text_of(heading) or tidy(" ".join(alts))


def _source_of(image: Element) -> str:
    """An image's address as written. A lazy loader keeps the real one in another attribute."""
    for name in ("data-src", "data-lazy-src", "src", "srcset", "data-srcset"):
        if (value := image.attr(name)) and (value := value.strip()) and not value.startswith("data:"):
            return value
    return ""


def is_nameless(tag: Element) -> bool:
    """Whether a screen reader has nothing to call a link or a button by."""
    if tag.matches("[aria-label], [aria-labelledby], [title], [aria-hidden]") or tag.text.strip(" \t\r\n"):
        return False
    return tag.select_one("[alt]:not([alt='']), [aria-label], [title]") is None
