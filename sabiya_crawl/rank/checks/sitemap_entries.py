"""Whether the sitemap agrees with the site."""

from collections.abc import Iterator

from sabiya_crawl.rank.checks.declare import INDEXING
from sabiya_crawl.rank.checks.shared import blocked, respelling, unfit
from sabiya_crawl.rank.site.addresses import is_utility, page_key
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.site.traps import trap_of
from sabiya_crawl.rank.text import quoted, say
from sabiya_crawl.reading.addresses import is_paged
from sabiya_crawl.reports.text import readable


def _unopened(site: Site) -> list[str]:
    return [url for url in site.files.listed if url in site.unopened]


def _listed_and_asked(site: Site) -> list[str]:
    return list(filter(site.was_asked, site.files.listed))


@INDEXING.site(
    "warning",
    (
        "The sitemap lists pages that fail",
        "Search engines come to trust it less.",
        "Restore these pages, or take them out of the sitemap.",
    ),
    ("الخريطة تذكر صفحات معطلة", "تقل ثقة محركات البحث بها.", "أعد هذه الصفحات أو احذفها من الخريطة."),
    needs=_listed_and_asked,
    unexamined=_unopened,
)
def sitemap_url_broken(site: Site) -> Iterator[Hit]:
    for url in _listed_and_asked(site):
        if (page := site.page_at(url)) and page.is_wrong_address:
            yield Hit(url, quoted(f"HTTP {page.facts.status}"))


@INDEXING.site(
    "notice",
    (
        "The sitemap lists addresses that redirect",
        "It should name each page's final address.",
        "Replace them with the addresses that they lead to.",
    ),
    (
        "الخريطة تذكر روابط محوَّلة",
        "ينبغي أن تذكر الرابط النهائي لكل صفحة.",
        "ضع مكانها الروابط التي تؤدي إليها.",
    ),
    needs=_listed_and_asked,
    unexamined=_unopened,
)
def sitemap_url_redirects(site: Site) -> Iterator[Hit]:
    for url in site.files.listed:
        if url in site.redirects and (why := unfit(site, url)):
            yield Hit(url, why, cause=respelling(site, url))


@INDEXING.site(
    "notice",
    (
        "The sitemap lists hidden pages",
        "It asks for pages to be listed that ask not to be.",
        "Take them out of the sitemap, or remove their noindex.",
    ),
    (
        "الخريطة تذكر صفحات مخفية",
        "تطلب فهرسة صفحات تطلب هي ألا تُفهرس.",
        "احذفها من الخريطة أو أزل منها noindex.",
    ),
    needs=_listed_and_asked,
    unexamined=_unopened,
)
def sitemap_url_noindex(site: Site) -> Iterator[Hit]:
    return (Hit(page.url, page.hidden_by) for page in site.read if page.hidden_by and page.url in site.listed)


@INDEXING.site(
    "notice",
    (
        "The sitemap lists copies of pages",
        "These pages name another address as the real one.",
        "List the canonical address instead.",
    ),
    (
        "الخريطة تذكر نسخًا من صفحات",
        "تحدد هذه الصفحات رابطًا آخر على أنه الأصل.",
        "اذكر الرابط الأساسي بدلًا منها.",
    ),
    needs=_listed_and_asked,
    unexamined=_unopened,
)
def sitemap_url_not_canonical(site: Site) -> Iterator[Hit]:
    for page in site.read:
        if not page.is_canonical and page.url in site.listed:
            yield Hit(page.url, quoted(f"canonical: {readable(page.facts.canonical or '')}"))


@INDEXING.site(
    "warning",
    (
        "The sitemap lists pages that robots.txt blocks",
        "Google is invited to pages that it may not read.",
        "Allow them in robots.txt, or take them out of the sitemap.",
    ),
    (
        "الخريطة تذكر صفحات يحجبها robots.txt",
        "تدعو جوجل إلى صفحات لا يُسمح له بقراءتها.",
        "اسمح بها في robots.txt أو احذفها من الخريطة.",
    ),
    needs=lambda site: site.files.listed and not site.files.blocks_search(site.url),
)
def sitemap_url_blocked(site: Site) -> Iterator[Hit]:
    return blocked(site, site.files.listed)


@INDEXING.site(
    "notice",
    (
        "Pages are missing from the sitemap",
        "Search engines find them later, or not at all.",
        "Add them to the sitemap.",
    ),
    ("صفحات غير مذكورة في الخريطة", "تتأخر محركات البحث في إيجادها أو لا تجدها.", "أضفها إلى خريطة الموقع."),
    needs=lambda site: site.read and site.files.knows_all_listed,
)
def page_not_in_sitemap(site: Site) -> Iterator[Hit]:
    listed = {page_key(site.way(url)[-1]) for url in site.files.listed}
    for page in site.originals:
        belongs = page.is_for_search and page.is_indexable and "?" not in page.url and not is_paged(page.url)
        if belongs and page_key(page.url) not in listed and not trap_of(page.url):
            yield Hit(page.url, say("In no sitemap", "ليست في أي خريطة"))


@INDEXING.site(
    "warning",
    (
        "We found no link to this page",
        "Visitors cannot reach it, and search engines think it unimportant.",
        "Link to it from a menu or a related page.",
    ),
    (
        "صفحة لم نجد رابطًا إليها",
        "لا يصل إليها الزوار، وتعدّها محركات البحث غير مهمة.",
        "أضف رابطًا إليها من القائمة أو من صفحة ذات صلة.",
    ),
    needs=lambda site: site.knows_links and site.files.listed,
)
def page_orphan(site: Site) -> Iterator[Hit]:
    translations = (url for p in site.read for url in p.facts.hreflang.values() if url != p.url)
    linked = {page_key(site.way(url)[-1]) for url in (site.url, *site.linkers, *translations)}
    evidence = say("Found only in the sitemap", "وجدناها في الخريطة فقط")
    if site.skipped:
        evidence = say(
            "Found only in the sitemap. Calendar and filter pages were only sampled",
            "وجدناها في الخريطة فقط، ولم نقرأ من صفحات التقويم والتصفية إلا عينة",
        )
    linked |= {page_key(original) for copy, original in site.copies.items() if page_key(copy) in linked}
    listed = {site.way(url)[-1] for url in site.files.listed}
    for page in site.originals:
        if page.url in listed and not is_utility(page.url) and page_key(page.url) not in linked:
            yield Hit(page.url, evidence)
