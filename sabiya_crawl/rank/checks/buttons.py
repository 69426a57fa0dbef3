"""Buttons and links within a page that lead nowhere."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from sabiya_crawl.rank.checks.declare import CONTACT, with_content
from sabiya_crawl.rank.checks.shared import leads_to, shown
from sabiya_crawl.rank.site.addresses import stem_of
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.labels import SOCIAL, names_a_destination
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit, LabelledLink
from sabiya_crawl.rank.text import distinct
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.text import fold
from sabiya_crawl.reports.text import clip

# We run no script, so a link that shows any sign of one is given the benefit of the doubt.
_HOOK_NAME = re.compile(
    r"^(?:on|@|x-|v-|ng-|hx-|role$|aria-(?:haspopup|expanded|controls))"
    r"|^data-.*(?:toggle|target|open|modal|popup|action|url|href|link|fancybox|lity|featherlight|cal|tab|click)"
)
_HOOK_CLASS = re.compile(
    r"js-|modal|pop-?up|popmake|toggle|trigger|open|dropdown|share|tab|lightbox|accordion|cookie"
)
_PLAIN_FRAGMENT = re.compile(r"[\w-]*")
# The top of the page, and where the links that only a keyboard shows lead.
_NO_DESTINATION = ("top", "content", "main", "main-content")


def _has_hook(doc: Document, link: Link) -> bool:
    box, outline = link.box, doc.page.outline
    names = f"{box.names} {box.parent.names if box.parent else ''} {link.href}".lower()
    if box.get("id") or _HOOK_CLASS.search(names) or any(map(_HOOK_NAME.match, box.element.attrs)):
        return True
    # A menu's heading opens the list that stands after it.
    following = outline.boxes[box.end : box.end + 2]
    is_list = (b.tag in ("ul", "ol", "div") and b.parent is box.parent for b in following)
    return any(is_list) and bool(doc.page.regions[box.index])


def _name_of(doc: Document, link: Link) -> str:
    """Its words, or the network whose icon it shows."""
    if link.label:
        return link.label
    inside = doc.page.outline.boxes[link.box.index : min(link.box.end, link.box.index + 4)]
    icon = SOCIAL.search(" ".join(box.names for box in inside).lower())
    return icon[0] if icon else ""


def _is_place(fragment: str) -> bool:
    """Not a script's route, or a popup's settings."""
    return _PLAIN_FRAGMENT.fullmatch(fragment) is not None and fragment not in _NO_DESTINATION


def _leads_nowhere(url: str, label: str, href: str) -> Hit:
    return Hit(url, leads_to(label, href or '""'), cause=f"{clip(label, 60)} {href}")


@CONTACT.page(
    "warning",
    (
        "A button leads nowhere",
        "The visitor taps it and nothing happens, because it has no address, or names a section that is "
        "not there.",
        "Give it the address that its words promise, or remove it.",
    ),
    (
        "زر لا يؤدي إلى شيء",
        "يضغط عليه الزائر فلا يحدث شيء، لأنه بلا رابط أو يشير إلى قسم غير موجود.",
        "ضع فيه الرابط الذي يَعِد به نصه، أو احذفه.",
    ),
    on=with_content,
)
def link_dead(doc: Document) -> list[Hit]:
    hits, title = [], fold(doc.title[:300])
    for link in [link for link in doc.page.links if link.href[:1] in ("", "#")]:
        fragment = unquote(link.href[1:])
        if not _is_place(fragment):
            continue
        name = _name_of(doc, link)
        # With no script on the page, nothing can make a missing section appear.
        promises = names_a_destination(name) or (name and fragment and not doc.has_scripts)
        # A menu's link to the page that it is on often has no address.
        is_suspect = promises and fold(name) not in title and not _has_hook(doc, link)
        if is_suspect and not (fragment and fragment in doc.anchors):
            hits.append(_leads_nowhere(doc.url, name, link.href))
    return list(dict.fromkeys(hits))


def _anchor_links(site: Site) -> list[tuple[str, LabelledLink, CheckedPage]]:
    """The links to a place on a page whose places are known: each with its own page, and that one."""
    known = {stem_of(page.url): page for page in site.read if page.profile and page.has_content}
    links = ((page.url, link) for page in site.originals for link in page.anchor_links)
    return [(url, link, known[stem_of(link.url)]) for url, link in links if stem_of(link.url) in known]


def _into_other_pages(site: Site) -> list[str]:
    known = {link.url for _, link, _ in _anchor_links(site)}
    return distinct(
        link.url for page in site.originals for link in page.anchor_links if link.url not in known
    )


@CONTACT.site(
    "warning",
    (
        "A link leads to a section that is not there",
        "The visitor lands at the top of the page, and has to search for it.",
        "Correct the name after the # in the link, or give the section that id.",
    ),
    (
        "رابط يؤدي إلى قسم غير موجود",
        "يصل الزائر إلى أعلى الصفحة ويضطر إلى البحث عنه.",
        "صحّح الاسم الذي بعد العلامة # في الرابط، أو أعطِ القسم هذا المعرّف (id).",
    ),
    needs=_anchor_links,
    unexamined=_into_other_pages,
)
def anchor_missing(site: Site) -> Iterator[Hit]:
    for url, link, target in _anchor_links(site):
        fragment = unquote(link.url.partition("#")[2])
        if fragment and _is_place(fragment) and fragment not in target.anchors:
            yield _leads_nowhere(url, link.label, f"{shown(link.url)}#{fragment}")
