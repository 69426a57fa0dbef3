"""Whether search engines are let in."""

import re
from collections.abc import Iterator
from itertools import islice, starmap

from sabiya_crawl.rank.checks.declare import INDEXING, nothing
from sabiya_crawl.rank.checks.shared import blocked, shown, shut_out
from sabiya_crawl.rank.site.addresses import is_utility
from sabiya_crawl.rank.site.crawlers import BING, GOOGLE
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.files import decoded
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit
from sabiya_crawl.rank.text import joined, quoted, say, some
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.urls import origin_of, web_url
from sabiya_crawl.reports.text import Text, clip

_SEARCH_TAGS = "[name=description], [name=robots], [rel=canonical], [hreflang]"
_DIRECTIVE = lazy_pattern(
    r"(user-agent|allow|disallow|sitemap|crawl-delay|host|clean-param|content-signal|content-usage|license"
    r"|request-rate|visit-time|noindex|schemamap|llms?[\w-]*)\s*:",
    re.IGNORECASE,
)


def _is_listed(page: CheckedPage) -> bool:
    return page.is_read and not (page.hidden_by or is_utility(page.url))


@INDEXING.site(
    "error",
    (
        "Page is hidden from search",
        "A noindex mark tells search engines to leave the page out.",
        "Unless you meant to hide it, remove noindex from its robots tag or X-Robots-Tag header.",
    ),
    (
        "صفحة مخفية عن البحث",
        "وسم noindex يطلب من محركات البحث استبعاد الصفحة.",
        "إن لم تقصد إخفاءها فاحذف noindex من وسم robots أو من رأس HTTP المسمى X-Robots-Tag.",
    ),
)
def page_noindex(site: Site) -> Iterator[Hit]:
    pages = filter(None, map(site.pages.get, site.to_be_found))
    return (Hit(page.url, page.hidden_by) for page in pages if page.hidden_by)


@INDEXING.page(
    "warning",
    (
        "Page tells search engines to ignore its links",
        "The pages that it links to are harder to find.",
        "Remove nofollow from the robots tag.",
    ),
    ("الصفحة تطلب تجاهل روابطها", "يصعب الوصول إلى الصفحات التي تشير إليها.", "احذف nofollow من وسم robots."),
    on=_is_listed,
)
def page_nofollow(doc: Document) -> str | None:
    return "nofollow" if "nofollow" in doc.directives else None


@INDEXING.page(
    "warning",
    (
        "Page forbids previews",
        "Search results and AI answers cannot quote it.",
        "Remove nosnippet or max-snippet:0 from the robots tag.",
    ),
    (
        "الصفحة تمنع عرض المقتطفات",
        "لا تستطيع نتائج البحث وإجابات الذكاء الاصطناعي الاقتباس منها.",
        "احذف nosnippet أو max-snippet:0 من وسم robots.",
    ),
    on=_is_listed,
)
def page_nosnippet(doc: Document) -> str:
    return some(sorted(doc.directives & {"nosnippet", "max-snippet:0"}))


@INDEXING.page(
    "notice",
    (
        "Page hides its images from search",
        "They cannot appear in image search.",
        "Remove noimageindex from the robots tag.",
    ),
    ("الصفحة تخفي صورها عن البحث", "لن تظهر صورها في بحث الصور.", "احذف noimageindex من وسم robots."),
    on=_is_listed,
)
def page_noimageindex(doc: Document) -> str | None:
    return "noimageindex" if "noimageindex" in doc.directives else None


@INDEXING.page(
    "notice",
    (
        "Search tags sit outside the page's head",
        "Search engines may ignore them there.",
        "Move them into <head>, and move out any image or <div> that ends the head early.",
    ),
    (
        "وسوم البحث خارج قسم head",
        "قد تتجاهلها محركات البحث في هذا الموضع.",
        "انقلها إلى head، وأخرج منه أي صورة أو div تنهيه مبكرًا.",
    ),
)
def meta_outside_head(doc: Document) -> str:
    strays = (tag for tag in (*doc.tags["meta"], *doc.tags["link"]) if tag.closest("head") is None)
    return some(tag.attr("name") or tag.attr("rel") or "" for tag in strays if tag.matches(_SEARCH_TAGS))


@INDEXING.site(
    "error",
    (
        "robots.txt shuts out Google or Bing",
        "What they cannot read drops out of their results.",
        "Remove this Disallow line from robots.txt, or add lines that allow them.",
    ),
    (
        "ملف robots.txt يمنع جوجل أو بينج",
        "ما لا يستطيعان قراءته يختفي من نتائجهما.",
        "احذف سطر Disallow هذا من robots.txt، أو أضف أسطرًا تسمح لهما.",
    ),
    needs=nothing,
)
def robots_blocks_search(site: Site) -> Iterator[Hit]:
    return shut_out(site, (GOOGLE, BING))


@INDEXING.site(
    "warning",
    (
        "robots.txt blocks pages that you link to",
        "Google cannot read them.",
        "If they should be found, remove or narrow the Disallow line.",
    ),
    (
        "ملف robots.txt يحجب صفحات تشير إليها",
        "لا يستطيع جوجل قراءتها.",
        "إن أردت ظهورها فاحذف سطر Disallow أو ضيّق نطاقه.",
    ),
    needs=lambda site: site.read and not site.files.blocks_search(site.url),
)
def page_blocked(site: Site) -> Iterator[Hit]:
    return blocked(site, (url for url in site.to_be_found if url in site.linkers))


@INDEXING.site(
    "notice",
    (
        "There is no robots.txt",
        "Nothing is blocked, but crawlers look there for your sitemap.",
        "Add a robots.txt with a Sitemap line.",
    ),
    (
        "لا يوجد ملف robots.txt",
        "لا شيء محجوب، لكن الزواحف تبحث فيه عن خريطة موقعك.",
        "أضف ملف robots.txt فيه سطر Sitemap.",
    ),
    needs=nothing,
)
def robots_missing(site: Site) -> Iterator[Hit]:
    if site.files.robots.state == "missing":
        yield Hit(site.files.robots.url, say("/robots.txt was not found", "لم نجد الملف robots.txt"))


@INDEXING.site(
    "warning",
    (
        "robots.txt has lines that crawlers cannot read",
        "They are skipped, so a rule may not do what you meant.",
        "Make it a plain text file in which each line reads like “Disallow: /path”.",
    ),
    (
        "في robots.txt أسطر لا تفهمها الزواحف",
        "تتخطاها الزواحف، فقد لا تعمل القاعدة كما أردت.",
        "اجعله ملفًا نصيًا كل سطر فيه توجيه تليه نقطتان ثم القيمة.",
    ),
    needs=lambda site: site.files.robots.state != "missing",
)
def robots_invalid(site: Site) -> Iterator[Hit]:
    url = site.files.robots.url
    if site.files.robots.state == "invalid":
        yield Hit(url, say("It is an HTML page", "الملف صفحة HTML"))
    if bad := list(islice(_unreadable_lines(site.files.robots_body), 6)):
        lines = joined(bad[:5], "; ", "؛ ")
        yield Hit(url, say("{} …", "{} …", lines) if bad[5:] else lines)


def _unreadable_lines(robots: bytes) -> Iterator[Text]:
    """Those that are no directive, and the rules above the first User-agent."""
    has_agent = False
    for number, line in enumerate(decoded(robots).splitlines(), 1):
        if line := line.partition("#")[0].strip():
            found = _DIRECTIVE.match(line)
            name = found[1].lower() if found else None
            has_agent |= name == "user-agent"
            if name is None or (name in ("allow", "disallow") and not has_agent):
                yield say("Line {}: {}", "السطر {}: {}", number, clip(line, 80))


@INDEXING.site(
    "warning",
    (
        "robots.txt blocks your styles or scripts",
        "Google then sees a broken page, and cannot tell that it works on a phone.",
        "Add lines to robots.txt that allow these files.",
    ),
    (
        "ملف robots.txt يحجب ملفات التنسيق أو السكربتات",
        "يرى جوجل الصفحة مشوهة، ولا يعرف أنها تعمل على الجوال.",
        "أضف إلى robots.txt أسطرًا تسمح بهذه الملفات.",
    ),
    # A hosted shop's robots.txt is its platform's, which blocks only its own counters and checkout.
    needs=lambda site: site.read and not (site.files.blocks_search(site.url) or site.facts.sells_online),
)
def resources_blocked(site: Site) -> Iterator[Hit]:
    by_rule: dict[str, list[str]] = {}
    if b"disallow" not in site.files.robots_body.lower():
        return
    pages = (page for page in site.read if page.is_for_search)
    # Only a relative address depends on its page.
    written = {
        (href, site.url if href.startswith(("/", "http")) else page.url): None
        for page in pages
        for href in page.assets
    }
    for url in dict.fromkeys(filter(None, starmap(web_url, written))):
        is_own = origin_of(url) == origin_of(site.url) and "/cdn-cgi/" not in url
        if is_own and (rule := site.files.blocks_search(url)):
            by_rule.setdefault(rule, []).append(url)
    for rule, urls in by_rule.items():
        paths = tuple(map(shown, urls))
        evidence = quoted(f"{rule}: {some(paths)}")
        yield Hit(site.files.robots.url, evidence, None, rule.partition(", ")[2], paths, tuple(urls))
