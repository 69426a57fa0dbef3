"""The sitemap files themselves."""

from collections.abc import Iterator

from sabiya_crawl.policy.outcomes import Reason
from sabiya_crawl.rank.checks.declare import INDEXING
from sabiya_crawl.rank.checks.shared import answer_of, lacking
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import quoted, say, some
from sabiya_crawl.reading.urls import host_of, site_of
from sabiya_crawl.reports.text import readable

# The sitemap protocol's limit for one file.
_MOST_ENTRIES = 50_000
_PASSING = (Reason.TIMEOUT, Reason.RATE_LIMITED, Reason.BOT_WALL, "HTTP 429", "HTTP 503")


def _has_sitemap(site: Site) -> bool:
    return bool(site.files.has_sitemap)


@INDEXING.site(
    "warning",
    (
        "There is no sitemap",
        "A sitemap lets search engines find every page, and new ones sooner.",
        "Publish a sitemap, or switch on your platform's, and name it in robots.txt.",
    ),
    (
        "لا توجد خريطة للموقع",
        "تساعد الخريطة محركات البحث على إيجاد كل صفحاتك واكتشاف الجديد أسرع.",
        "انشر خريطة للموقع أو فعّلها في منصتك، واذكرها في robots.txt.",
    ),
    needs=lambda site: site.files.has_sitemap is not None,
)
def sitemap_missing(site: Site) -> Iterator[Hit]:
    files = site.files.sitemaps
    if all(file.state == "missing" for file in files):
        yield Hit(site.url, say("{}: {}", "{}: {}", readable(files[0].url), answer_of(files[0])))


@INDEXING.site(
    "warning",
    (
        "A sitemap cannot be read",
        "Search engines skip the pages in it.",
        "Generate it again, or stop naming it.",
    ),
    (
        "خريطة موقع تتعذر قراءتها",
        "تتخطى محركات البحث الصفحات المذكورة فيها.",
        "أعد توليدها أو احذف الإشارة إليها.",
    ),
    needs=lambda site: any(file.state in ("found", "invalid") for file in site.files.sitemaps),
)
def sitemap_invalid(site: Site) -> Iterator[Hit]:
    for file in site.files.sitemaps:
        if file.state in ("invalid", "missing"):
            yield Hit(file.url, answer_of(file))
    is_empty = site.files.sitemap_urls == 0 and not site.files.sitemap_limit_reached
    if is_empty and all(file.state == "found" and not file.truncated for file in site.files.sitemaps):
        yield Hit(site.files.sitemaps[0].url, say("It lists no page", "لا تذكر أي صفحة"))


@INDEXING.site(
    "notice",
    (
        "robots.txt does not name the sitemap",
        "Some crawlers look for it nowhere else.",
        "Add a line “Sitemap:” with its full address to robots.txt.",
    ),
    (
        "ملف robots.txt لا يذكر خريطة الموقع",
        "بعض الزواحف لا تبحث عنها في مكان آخر.",
        "أضف إلى robots.txt سطر Sitemap فيه رابطها الكامل.",
    ),
    needs=lambda site: _has_sitemap(site) and site.files.robots.state == "found",
)
def sitemap_not_in_robots(site: Site) -> Iterator[Hit]:
    if not site.files.named_sitemaps:
        yield Hit(site.files.robots.url, lacking(["Sitemap"]))


@INDEXING.site(
    "warning",
    (
        "A sitemap lists over 50,000 addresses",
        "Search engines refuse a file that large.",
        "Split it, and list the parts in a sitemap index.",
    ),
    (
        "خريطة فيها أكثر من 50,000 رابط",
        "ترفض محركات البحث ملفًا بهذا الحجم.",
        "قسّمها واذكر أجزاءها في فهرس خرائط.",
    ),
    needs=lambda site: any(
        f.entries > _MOST_ENTRIES or (f.entries and not f.truncated) for f in site.files.sitemaps
    ),
)
def sitemap_too_large(site: Site) -> Iterator[Hit]:
    for file in site.files.sitemaps:
        if file.entries > _MOST_ENTRIES:
            yield Hit(file.url, say("Addresses: {}", "عدد الروابط: {}", file.entries))


@INDEXING.site(
    "warning",
    (
        "robots.txt sends Google to another site's sitemap",
        "It was left from an old domain or a template, and names none of your pages.",
        "Replace the Sitemap line in robots.txt with your own sitemap's address, and publish one if you "
        "have none.",
    ),
    (
        "ملف robots.txt يوجّه جوجل إلى خريطة موقع آخر",
        "بقيت من نطاق قديم أو من قالب، ولا تذكر أيًا من صفحاتك.",
        "ضع في سطر Sitemap في robots.txt رابط خريطتك أنت، وانشر خريطة إن لم تكن لديك.",
    ),
    needs=lambda site: site.files.named_sitemaps,
)
def sitemap_other_site(site: Site) -> Iterator[Hit]:
    files = site.files
    for file in files.sitemaps:
        is_elsewhere = file.url in files.named_sitemaps and site_of(file.url) != site_of(site.url)
        # A sitemap may rightly stand on another host, and one that was slow or busy may be that.
        may_be_right = host_of(file.url) in files.useful_hosts or (file.note or "").startswith(_PASSING)
        if is_elsewhere and not may_be_right:
            yield Hit(files.robots.url, quoted(f"Sitemap: {readable(file.url)}"), file.url)


@INDEXING.site(
    "warning",
    (
        "The sitemap lists another site's addresses",
        "They are often left from an old or trial domain, and search engines ignore them.",
        "Set your site's address in its settings, and generate the sitemap again.",
    ),
    (
        "الخريطة تذكر روابط موقع آخر",
        "غالبًا ما تكون من نطاق قديم أو تجريبي، وتتجاهلها محركات البحث.",
        "صحّح رابط موقعك في إعداداته ثم أعد توليد الخريطة.",
    ),
    needs=_has_sitemap,
)
def sitemap_url_foreign(site: Site) -> Iterator[Hit]:
    # A sitemap may rightly cover a shop's subdomain beside the site itself.
    if site.files.foreign and not site.files.listed:
        listing = next(file for file in reversed(site.files.sitemaps) if file.entries and not file.is_index)
        yield Hit(listing.url, quoted(some(map(readable, site.files.foreign))))
