"""What a template left behind, and what a break-in put there."""

import re
from itertools import chain, islice

from sabiya_crawl.rank.checks.declare import SECURITY
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import quoted, some
from sabiya_crawl.reading.links import Link
from sabiya_crawl.reading.outline import Box
from sabiya_crawl.reading.patterns import lazy_folded_pattern
from sabiya_crawl.reading.social import is_account, is_social_profile
from sabiya_crawl.reading.text import fold, folded_pattern
from sabiya_crawl.reading.urls import site_of
from sabiya_crawl.reports.text import readable

_SAMPLE_TEXTS = tuple(
    map(
        fold,
        (
            *("lorem ipsum", "just another wordpress site", "this is your first post. edit or delete it"),
            *("this is an example page. it's different", "i'm a paragraph. click here to add"),
            *("add your heading text here", "click edit button to change this text", "your text here"),
            *("use this text to share information about your", "123 main street", "123 street, new york"),
            *("[company name]", "[your name]", "لوريم إيبسوم", "هذا النص هو مثال لنص"),
            *("هذه مقالتك الأولى", "أضف نص العنوان هنا"),
        ),
    )
)
_SAMPLE_TITLE = folded_pattern(
    r"(?:^|[|–—-] )(?:react app|vite \+ \w+(?: \+ ts)?|create next app"
    r"|my (?:wordpress )?(?:blog|site|website)"
    r"|untitled(?: document)?|document|sample page|hello world!|[\w ]*(?:html5?|bootstrap|website) template"
    r"|صفحة نموذجية|أهلا بالعالم ?!)(?:$| [|–—-])"
)
_SAMPLE_ADDRESS = re.compile(
    r"^https?://(?:www\.)?(?:example|your-?(?:domain|site|website|company))\.(?:com|org|net)/"
    r"|\.com/(?:company/|in/|@)?(?:your[-_]?(?:page|name|profile|company|handle|account|username)\w*|username)/?$",
    re.IGNORECASE,
)
# No menu or dialog is closed in these ways.
_TUCKED_AWAY = re.compile(
    r"(?:left|top) ?: ?-\d{4}|font-size ?: ?[01](?:px|pt)\b"
    r"|(?<![\w-])height ?: ?1px.*overflow ?: ?hidden"
)
_HIDING = re.compile(rf"display ?: ?none|visibility ?: ?hidden|{_TUCKED_AWAY.pattern}")
_MOST_LEVELS = 6
_CREDIT = lazy_folded_pattern(r"share|powered by|designed by|theme|مشاركة|تصميم")
_SPAM = lazy_folded_pattern(
    r"casino|viagra|\bcialis|porn|\bescort|\bslots?\b|gacor|togel|bahis|betting|1xbet|payday|replica|كازينو|مراهنات"
)


@SECURITY.page(
    "warning",
    (
        "Sample text was left in",
        "Visitors take the site for unfinished.",
        "Replace the template's text with your own, or delete the page if you do not use it.",
    ),
    (
        "نص تجريبي لم يُحذف",
        "يظن الزوار أن الموقع غير مكتمل.",
        "ضع نصك مكان نص القالب، أو احذف الصفحة إن كنت لا تستخدمها.",
    ),
)
def content_placeholder(doc: Document) -> str | None:
    title = fold(doc.title[:300])
    if _SAMPLE_TITLE.search(title):
        return doc.title
    # Folding is dear, and in other letters only the apostrophe matters.
    text = f"{title} {fold(doc.text) if doc.script == 'arabic' else doc.text.lower()}".replace("’", "'")
    return next((phrase for phrase in _SAMPLE_TEXTS if phrase in text), None)


@SECURITY.page(
    "warning",
    (
        "A link still has the template's address",
        "It opens a sample site, or a social network's front page and not your account.",
        "Put your own address in it, or remove it.",
    ),
    (
        "رابط ما زال يحمل وجهة القالب",
        "يفتح موقعًا تجريبيًا، أو واجهة شبكة اجتماعية بدل حسابك.",
        "ضع فيه رابطك أنت، أو احذفه.",
    ),
)
def link_placeholder(doc: Document) -> list[Hit]:
    hits = []
    for url, link in doc.outside.items():
        # An article may well link to a network itself. A menu or a footer means the business's account.
        is_front = url.count("/") == 3 and url.endswith("/") and "#" not in link.href.rstrip("#")
        is_network = is_front and is_account(f"{url}name") and doc.is_in_template(link.box)
        if is_network or _SAMPLE_ADDRESS.search(url):
            hits.append(Hit(doc.url, quoted(readable(url)), cause=url))
    return hits


@SECURITY.page(
    "error",
    (
        "Hidden links lead to other sites",
        "Visitors cannot see them, but Google can, and it penalises them. They are often the mark of a "
        "break-in.",
        "Remove them. If you did not put them there, change your passwords, update the site and ask your "
        "host to scan it.",
    ),
    (
        "روابط مخفية تؤدي إلى مواقع أخرى",
        "لا يراها الزوار، لكن جوجل يراها ويعاقب عليها، وهي غالبًا أثر اختراق.",
        "احذفها. وإن لم تضعها أنت فغيّر كلمات المرور وحدّث الموقع واطلب من مزوّد الاستضافة فحصه.",
    ),
)
def link_hidden(doc: Document) -> list[Hit]:
    urls = [readable(url) for url, link in doc.outside.items() if _is_planted(doc, url, link)]
    return [Hit(doc.url, quoted(some(urls)), cause="hidden", details=tuple(urls))] if urls else []


def _hidden_box(link: Link) -> Box | None:
    if link.box.element.closest("[style]") is None:
        return None
    around = chain([link.box], islice(link.box.ancestors(), _MOST_LEVELS))
    return next((box for box in around if _HIDING.search(box.get("style")[:300].lower())), None)


def _is_planted(doc: Document, url: str, link: Link) -> bool:
    box = _hidden_box(link)
    if box is None or site_of(url) == site_of(doc.url) or is_social_profile(url):
        return False
    # A script can open a box only if it has a name to find it by.
    can_open = set(box.element.attrs) - {"style", "href", "rel", "target", "title"}
    is_submenu = box.tag == "ul" and box.parent is not None and box.parent.tag == "li"
    is_for_good = not is_submenu and (not can_open or _TUCKED_AWAY.search(box.get("style")[:300].lower()))
    # Planted links carry the words that they are to rank for. A hidden share button or video has none.
    has_words = " " in doc.page.outline.text_of(link.box) and not _CREDIT.search(fold(link.label))
    return bool((is_for_good and has_words) or _SPAM.search(fold(f"{link.label} {url}")))
