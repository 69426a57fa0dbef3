"""The parts of a homepage that the profile's readers share.

Everything here is cut to a fixed size, so that no later rule can be slow on a huge page.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from sabiya_crawl.business.profile import schema
from sabiya_crawl.business.profile.lines import LONGEST_LINE, Line, Subject, clean, lines_of
from sabiya_crawl.business.profile.words import words_of
from sabiya_crawl.reading.addresses import FRONT_PATH, path_of
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.platforms import shared_domain
from sabiya_crawl.reading.regions import Region
from sabiya_crawl.reading.structured import Node, listed, objects, text_value
from sabiya_crawl.reading.text import has_arabic, is_arabic
from sabiya_crawl.reading.urls import bare_host, host_of, web_url

_SEPARATOR = lazy_pattern(
    r"[|•·»«›｜●\u2600-\u27bf\U0001f300-\U0001f6ff]|::|//| [-–—~/>*_ـ]+ | l |[–—]| -|- |: "
)
_NOT_A_NAME = frozenset(
    {"www", "com", "net", "org", "co", "ar", "en", "view", "site", "shop", "store", "home"}
)
_TEMPLATES_TITLE = lazy_pattern(r"(?i)(?:html5?|bootstrap ?\d?|website) template\b")
_BRAND = lazy_pattern("logo|brand|site-?title|site-?name|header-title|شعار|لوجو")
_SOMEONE_ELSES = lazy_pattern(
    "client|partner|sponsor|payment|award|badge|carousel|slider|swiper|marquee|brands|logos|testimonial"
    "|cookie"
)

_CONTACT_SIGN = lazy_folded_pattern(
    r"\d[\d ()-]{7}\d|\w@\w|^\W{0,3}(?:contact|get in touch|our (?:branch|location)|اتصل بنا|تواصل معنا"
    r"|للتواصل|فروعنا"
    r"|معلومات ال[ات])|📍"
)
_CONTACT_REACH, _SMALL_BOX = 3, 40
# In characters of text.
_FROM_START, _FROM_END = 30_000, 15_000
_MAIL_HOST = lazy_pattern(r"@((?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,20})\b")
_SHARED_MAIL = lazy_pattern(
    r"(?:g|hot|e|y|proton|google)?mail\.|(?:yahoo|outlook|live|icloud|aol|msn|me|gmx|example|domain|info"
    r"|company)\."
)


class Homepage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.url = web_url(page.url) or ""
        self.host, self.bare_host = host_of(self.url), bare_host(self.url)

    def is_own(self, url: str) -> bool:
        return bare_host(url) == self.bare_host

    def meta(self, *names: str) -> str:
        return clean(self.page.meta(*names))

    @cached_property
    def title(self) -> str:
        title = clean(self.page.title) or self.meta("og:title")
        return "" if _TEMPLATES_TITLE.search(title) else title

    @cached_property
    def description(self) -> str:
        return self.meta("description", "og:description", "twitter:description") or clean(
            text_value(self.values("description"))
        )

    @cached_property
    def nodes(self) -> list[Node]:
        return schema.declared_nodes(self.page)

    @cached_property
    def businesses(self) -> list[Node]:
        return schema.businesses(self.nodes)

    @cached_property
    def places(self) -> list[Node]:
        """The branches that the business's structured data holds."""
        return objects(
            [*self.values("location"), *self.values("department"), *self.values("subOrganization")]
        )

    def values(self, name: str) -> list[object]:
        """Every value that the business's structured data gives for a property."""
        return [value for node in self.businesses for value in listed(node.get(name))[:50] if value]

    def source_of(self, node: Node) -> str:
        is_json = any(node is other for other in self.page.json_ld[: schema.MOST_NODES])
        return "json-ld" if is_json else "microdata"

    @cached_property
    def marked_lines(self) -> list[Line]:
        """The visible text; of a very long page, its start and its end."""
        return lines_of(self.page.outline, _FROM_START, _FROM_END)

    @property
    def is_cut(self) -> bool:
        """Whether some of the text, in the middle of a very long page, is not read."""
        return sum(len(line[:LONGEST_LINE]) + 10 for line in self.page.lines) > _FROM_START + _FROM_END

    @cached_property
    def lines(self) -> list[str]:
        return [line.text for line in self.marked_lines]

    @cached_property
    def folded(self) -> list[str]:
        return [line.folded for line in self.marked_lines]

    @cached_property
    def own_lines(self) -> list[str]:
        """The lines that are not its customers' words."""
        return [line.text for line in self.marked_lines if line.subject is not Subject.CUSTOMERS]

    @cached_property
    def local_lines(self) -> list[str]:
        """The lines whose places may be the business's own."""
        return [line.text for line in self.marked_lines if line.subject is Subject.BUSINESS]

    @cached_property
    def contact_lines(self) -> set[int]:
        """The indexes of the lines in the footer, and around a phone, an email or a contact heading."""
        regions, found = self.page.regions, set[int]()
        for index, line in enumerate(self.marked_lines):
            box = line.block.box
            if len(line.text) < 120 and _CONTACT_SIGN.search(line.folded):
                found.update(range(index - _CONTACT_REACH, index + _CONTACT_REACH + 1))
            elif regions[box.index] is Region.FOOTER or box.tag == "address":
                found.add(index)
        # A footer's links name places too: "Tents - Riyadh".
        pages = {link.box.index for link in self.links if link.url and self.is_own(link.url)}
        owners = self.page.outline.owners
        return found - {
            at for at, line in enumerate(self.marked_lines) if owners[line.block.start].link in pages
        }

    @cached_property
    def is_tiny(self) -> bool:
        """Whether the page says so little that each line must be about the business."""
        return sum(map(len, self.own_lines)) < 600

    @cached_property
    def is_arabic(self) -> bool:
        text = " ".join([self.title, self.description, *within(self.lines, 2_000)])
        return has_arabic(text) and is_arabic(text)

    @cached_property
    def h1(self) -> list[str]:
        return self._headings("h1")[:3]

    @cached_property
    def subheadings(self) -> list[str]:
        own = set(self.own_lines)
        others = {line for line in self.lines if line not in own}
        return [heading for heading in self._headings("h2", "h3") if heading not in others]

    @cached_property
    def links(self) -> list[Link]:
        return self.page.links[:400] + self.page.links[400:][-200:]

    @cached_property
    def frames(self) -> list[str]:
        return [(frame.get("data-src") or frame.get("src"))[:2000] for frame in self.boxes("iframe")[:20]]

    @cached_property
    def logos(self) -> list[Box]:
        """Images that look like the site's own logo, the likeliest first."""
        found = []
        for position, image in enumerate(self.boxes("img")[:60]):
            around = image.around(4)[1:]
            own = " ".join([image.names, *(image.get(key)[:200] for key in ("src", "data-src", "alt"))])
            context = " ".join(box.names for box in around)
            names = f"{own} {context}".lower()
            goes_home = any(box.tag == "a" and self._is_home(box.get("href")) for box in around)
            is_named, is_early = bool(_BRAND.search(names)), position < 3
            is_logo = goes_home + is_named + is_early > 1
            if is_logo and (goes_home or not _SOMEONE_ELSES.search(names)):
                found.append(((goes_home + is_named, is_early), image))
        return [image for _, image in sorted(found, key=lambda pair: pair[0], reverse=True)]

    @cached_property
    def brand_text(self) -> str:
        """A logo that is set in type."""
        for box in self.page.outline.boxes[2:400]:
            if box.last > box.first and _BRAND.search(names := box.names.lower()):
                # A bar that is named for the logo may hold a menu too.
                links = {inner.link for inner in self.page.outline.within(box)[:_SMALL_BOX]} - {-1}
                is_own = len(links) <= 1 and not _SOMEONE_ELSES.search(names)
                if is_own and 2 < len(text := self._short_text(box)) <= 60:
                    return text
        return ""

    @cached_property
    def home_label(self) -> str:
        """The words of the first link to the homepage, which is most often the logo."""
        return next(
            (clean(link.label) for link in self.links[:15] if link.url and self._is_home(link.href)), ""
        )

    @cached_property
    def other_hosts(self) -> list[str]:
        """The domains that it names as its own: in its canonical address, and in its email's."""
        stated = (*self.page.head_links("canonical"), web_url(self.meta("og:url")) or "")
        mailed = (host for line in self.folded if "@" in line for host in _MAIL_HOST.findall(line))
        hosts = dict.fromkeys([*map(bare_host, filter(None, stated)), *islice(mailed, 1)])
        return [host for host in hosts if not _SHARED_MAIL.match(host) and not shared_domain(host)]

    @cached_property
    def is_shared_host(self) -> bool:
        return shared_domain(self.host) is not None

    @cached_property
    def handles(self) -> list[str]:
        """The parts of the address that the owner chose, as bare letters."""
        if domain := shared_domain(self.host):
            parts = [*self.host.removesuffix(domain).split("."), *path_of(self.url).split("/")[:4]]
        else:
            parts = [_unicode_label(label) for label in self.host.split(".")[:-1]]
        if domain or not parts or parts[0].isdigit():
            parts += [host.partition(".")[0] for host in self.other_hosts]
        handles = ("".join(words_of(part[:100])) for part in parts if "." not in part)
        return [handle for handle in dict.fromkeys(handles) if len(handle) > 1 and handle not in _NOT_A_NAME]

    def parted_at_links(self, line: Line) -> str:
        """The line with a bar before each link to another of the site's pages, as a footer's row has."""
        text, block = line.text, line.block
        for link in (link for link in self.links if block.start < link.box.start < block.stop):
            before, label, after = text.rpartition(link.label or "\n")
            is_whole = len(label) > 3 and not (label[0].islower() or after[:1].isalnum())
            if is_whole and self.is_own(link.url or "") and not self._is_home(link.href):
                text = f"{before} | {label}{after}"
        return text

    def boxes(self, *tags: str) -> list[Box]:
        return [box for box in self._told_boxes if box.tag in tags]

    @cached_property
    def _told_boxes(self) -> list[Box]:
        return [box for box in self.page.outline.boxes if box.tag in {"h1", "h2", "h3", "img", "iframe"}]

    def _headings(self, *tags: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self._short_text, self.boxes(*tags)[:60]))))

    def _short_text(self, box: Box) -> str:
        """A box's text, or nothing if it holds a whole section."""
        return clean(self.page.outline.text_of(box)) if box.end - box.index <= _SMALL_BOX else ""

    def _is_home(self, href: str | None) -> bool:
        url = self.page.absolute(href) or ""
        is_front = FRONT_PATH.fullmatch(path_of(url).removeprefix(path_of(self.url)))
        return self.is_own(url) and bool(is_front) and href != "#"


@once_per_page
def homepage_of(page: Page) -> Homepage:
    return Homepage(page)


def parts_of(title: str) -> list[str]:
    return [part for piece in _SEPARATOR.split(title) if (part := piece.strip())]


def within(lines: Iterable[str], characters: int) -> Iterator[str]:
    """The first of `lines`, up to about so many characters."""
    for line in lines:
        yield line
        characters -= len(line) + 10
        if characters <= 0:
            return


def _unicode_label(label: str) -> str:
    try:
        return label.encode().decode("idna") if label.startswith("xn--") else label
    except UnicodeError:
        return label
