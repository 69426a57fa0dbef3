"""The little that is kept of a page once it has been checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sabiya_crawl.items import Profile
from sabiya_crawl.policy.outcomes import NO_ANSWER, Reason
from sabiya_crawl.rank.items import PageFacts
from sabiya_crawl.rank.site.addresses import is_utility, page_key, stem_of
from sabiya_crawl.reading.structured import Node, listed, text_value, types_of
from sabiya_crawl.reports.text import Text, clip

# A page that is there, for all we know, and that we could not read.
UNREAD = (*NO_ANSWER, Reason.RATE_LIMITED, Reason.BOT_WALL)

_NOT_LOCAL = {"Organization", "Organisation", "Corporation", "OnlineStore", "OnlineBusiness", "NGO"}
# What business data can give, and the properties that give it.
_FIELDS = {
    "name": ("name", "legalName"),
    "address": ("address", "location"),
    "telephone": ("telephone", "contactPoint"),
    "openingHours": ("openingHours", "openingHoursSpecification"),
    "geo": ("geo", "latitude", "hasMap"),
    "sameAs": ("sameAs",),
}


class Hit(NamedTuple):
    """One page or file that fails a check. Hits with one `cause`, or else one `target`, are one finding."""

    url: str
    evidence: Text
    target: str | None = None
    cause: str | None = None
    # Every picture or link at fault, where the evidence names a few.
    details: tuple[str, ...] = ()
    # What a snippet is made from, where the page alone knows it.
    material: tuple[str, ...] = ()


class Business:
    """The business as structured data declares it."""

    def __init__(self, nodes: list[Node]) -> None:
        """Plugins often spread one business over several objects. The first says most."""
        self.node = nodes[0]
        self.name = clip(text_value(self.node.get("name")))
        self.types = {clip(kind, 60) for node in nodes for kind in types_of(node)}
        self.is_local = bool(self.types - _NOT_LOCAL)
        self.fields = [name for name, keys in _FIELDS.items() if any(n.get(k) for n in nodes for k in keys)]
        self.has_telephone = any(text_value(node.get("telephone")) for node in nodes)
        addresses = (address for node in nodes for address in listed(node.get("address"))[:50])
        streets = {text_value(address, "streetAddress") for address in addresses} - {""}
        # Empty on a page that declares several places.
        self.street = clip(streets.pop()) if len(streets) == 1 else ""

    @property
    def is_vague(self) -> bool:
        """Whether its types name no trade."""
        return self.types <= {"LocalBusiness", "Organization", "Organisation", "Corporation", "Place"}


class Preview(NamedTuple):
    """What a search result or a chat app's card shows of a page."""

    title: str | None = None
    description: str | None = None
    image: str | None = None


class LabelledLink(NamedTuple):
    url: str
    label: str


@dataclass(slots=True)
class CheckedPage:
    facts: PageFacts
    links: tuple[str, ...] = ()
    # The hits of each page check that failed.
    faults: dict[str, list[Hit]] = field(default_factory=dict)
    # Of the text without menus and footer.
    own_words: int = 0
    digest: bytes = b""
    sketch: Sequence[int] = ()
    business: Business | None = None
    # The ways to reach the business that work: tel, mailto, whatsapp, chat (a link with no number), form,
    # map, and embed (a script or frame on the contact page, which may draw a form).
    contacts: frozenset[str] = frozenset()
    # The numbers that the page's links dial, and those of them in its menus and footer.
    numbers: Sequence[str] = ()
    template_numbers: Sequence[str] = ()
    unlinked_numbers: Sequence[str] = ()
    # The language that it is written in, and where its language links lead.
    language: str | None = None
    switches: dict[str, str] = field(default_factory=dict)
    # The words of a button that would turn the page Arabic without leaving it.
    arabic_button: str | None = None
    # The styles and scripts that it loads, as written.
    assets: tuple[str, ...] = ()
    frames: tuple[str, ...] = ()
    # Where the site really starts, if this page is only a frameset or a choice of languages.
    entrances: tuple[str, ...] = ()
    # Links to a place on another page, with the fragment kept.
    anchor_links: tuple[LabelledLink, ...] = ()
    # Its first paragraph and its first picture, from which snippets are made.
    opening: str = ""
    picture: str | None = None
    preview: Preview = field(default_factory=Preview)
    # These are kept of the homepage, and of the contact and services pages.
    profile: Profile | None = None
    headers: dict[str, str] = field(default_factory=dict)
    anchors: frozenset[str] = frozenset()
    sections: tuple[str, ...] = ()
    menu: tuple[LabelledLink, ...] = ()
    # HTML that the server called something else.
    is_mislabelled: bool = False
    # It answers 200, and says that it was not found.
    is_error_page: bool = False
    # The tag or the header that hides it.
    hidden_by: Text | None = None

    @property
    def url(self) -> str:
        return self.facts.url

    @property
    def is_read(self) -> bool:
        return self.facts.reason is None

    @property
    def is_whole(self) -> bool:
        """Only of such a page may something be called missing."""
        return self.is_read and not self.facts.truncated

    @property
    def has_content(self) -> bool:
        return self.is_whole and not self.facts.needs_javascript

    @property
    def is_canonical(self) -> bool:
        """The same page under another scheme or www is no other page."""
        named = self.facts.canonical
        return named is None or named == self.url or page_key(named) == page_key(self.url)

    def has_translation(self, url: str) -> bool:
        return stem_of(url) in map(stem_of, self.facts.hreflang.values())

    @property
    def is_indexable(self) -> bool:
        return self.is_read and not self.facts.noindex and self.is_canonical

    @property
    def is_for_search(self) -> bool:
        """Whether it should be found. A page that keeps itself out of the index is checked all the same."""
        return self.has_content and not (self.is_error_page or is_utility(self.url))

    @property
    def is_gone(self) -> bool:
        return self.facts.status in (404, 410)

    @property
    def is_failing(self) -> bool:
        """A refusal of crawlers (401, 403, 429, 503) says nothing of what a visitor gets."""
        return self.is_gone or (self.facts.status or 0) in (400, 500, 501, 502, 504)

    @property
    def is_server_error(self) -> bool:
        return self.is_failing and (self.facts.status or 0) >= 500

    @property
    def is_wrong_address(self) -> bool:
        """The fault of whatever names it. A server error is the page's own, and has its own check."""
        return self.is_failing and not self.is_server_error
