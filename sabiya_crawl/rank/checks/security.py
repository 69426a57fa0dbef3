"""HTTPS, and the headers that protect visitors."""

from collections.abc import Iterator

from sabiya_crawl.policy.outcomes import Reason
from sabiya_crawl.rank.checks.declare import SECURITY
from sabiya_crawl.rank.checks.shared import lacking, statuses
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit
from sabiya_crawl.rank.text import distinct, quoted, say, some
from sabiya_crawl.reading.tree import attribute
from sabiya_crawl.reading.urls import host_of
from sabiya_crawl.reports.text import readable


def _on_https(page: CheckedPage) -> bool:
    return page.is_read and page.url.startswith("https:")


def _plain_answers(site: Site) -> dict[str, int]:
    """The status of each http address that is known, on a site that uses HTTPS."""
    if not site.url.startswith("https:"):
        return {}
    known = statuses(site, site.pages.values())
    return {url: status for url, status in known.items() if url.startswith("http:")}


@SECURITY.site(
    "error",
    (
        "The site does not use HTTPS",
        "Browsers mark it “Not secure”, and what visitors type can be read on the way.",
        "Switch on a free certificate at your host, and redirect http to https.",
    ),
    (
        "الموقع لا يستخدم HTTPS",
        "تصفه المتصفحات بأنه «غير آمن»، ويمكن الاطلاع على ما يكتبه الزوار.",
        "فعّل شهادة مجانية لدى مزوّد الاستضافة وحوّل http إلى https.",
    ),
    needs=lambda site: site.home,
)
def https_missing(site: Site) -> Iterator[Hit]:
    if site.url.startswith("http:"):
        yield Hit(
            site.url, say("The homepage opens at {}", "تُفتح الصفحة الرئيسية على {}", readable(site.url))
        )


@SECURITY.site(
    "warning",
    (
        "The insecure address still opens",
        "Visitors who use it stay unprotected.",
        "Redirect every http address to https.",
    ),
    ("الرابط غير الآمن ما زال يعمل", "يبقى من يستخدمه دون حماية.", "حوّل كل روابط http إلى https."),
    needs=_plain_answers,
)
def https_not_enforced(site: Site) -> Iterator[Hit]:
    if urls := [url for url, status in _plain_answers(site).items() if status == 200]:
        yield Hit(site.url, say("{} answers 200", "{} يعيد الرمز 200", some(map(readable, urls))))


@SECURITY.site(
    "warning",
    (
        "The certificate fails on one of your addresses",
        "Visitors who use that address get a full-page warning.",
        "Ask your host for a certificate that covers the name with and without www.",
    ),
    (
        "شهادة الأمان لا تعمل على أحد أسماء نطاقك",
        "يظهر تحذير يملأ الشاشة لمن يستخدم ذلك الاسم.",
        "اطلب من مزوّد الاستضافة شهادة تغطي الاسم مع www وبدونها.",
    ),
    needs=lambda site: (
        site.was_probed
        and (site.url.startswith("https:") or any(p.reason is Reason.TLS_ERROR for p in site.probes))
    ),
)
def certificate_invalid(site: Site) -> Iterator[Hit]:
    if urls := [p.url for p in site.probes if p.reason is Reason.TLS_ERROR and p.url.startswith("https:")]:
        yield Hit(site.url, say("It fails on {}", "لا تعمل على {}", some(urls)))


@SECURITY.page(
    "warning",
    (
        "Secure page loads insecure files",
        "Browsers block them, or take away the padlock.",
        "Change these addresses from http to https.",
    ),
    (
        "صفحة آمنة تحمّل ملفات غير آمنة",
        "تحجبها المتصفحات أو تزيل رمز القفل.",
        "غيّر هذه الروابط من http إلى https.",
    ),
    on=_on_https,
)
def content_mixed(doc: Document) -> list[str]:
    tags = doc.root.select("[src^='http://' i], link[rel~=stylesheet i][href^='http://' i]")
    return distinct(tag.attr("src") or tag.attr("href") or "" for tag in tags)


@SECURITY.page(
    "notice",
    (
        "Links to your own pages use http",
        "Each click leaves the secure connection for a moment.",
        "Change them to https.",
    ),
    ("روابط إلى صفحاتك تستخدم http", "كل نقرة تخرج من الاتصال الآمن لحظة.", "غيّرها إلى https."),
    on=_on_https,
)
def link_insecure(doc: Document) -> list[str]:
    return distinct(url for url in doc.own_links if url.startswith("http:"))


@SECURITY.page(
    "warning",
    (
        "A form is sent without encryption",
        "What customers type can be read on the way, and browsers warn them.",
        "Serve the page over HTTPS, and send the form to an https address.",
    ),
    (
        "نموذج يُرسل دون تشفير",
        "يمكن الاطلاع على ما يكتبه العملاء، وتحذّرهم المتصفحات.",
        "قدّم الصفحة عبر HTTPS وأرسل النموذج إلى رابط https.",
    ),
)
def form_insecure(doc: Document) -> bool:
    if doc.url.startswith("https:"):
        return any(attribute(form, "action").strip().lower().startswith("http:") for form in doc.tags["form"])
    # A search box sends nothing private.
    private = "textarea, input:is([type=password], [type=email], [type=tel])"
    return any(form.matches("[method=post i]") or form.select_one(private) for form in doc.tags["form"])


@SECURITY.site(
    "notice",
    (
        "Protective headers are missing",
        "They make it harder to frame your site, inject scripts or downgrade its connection.",
        "Ask your host or developer to add the headers listed.",
    ),
    (
        "رؤوس HTTP للحماية ناقصة",
        "تصعّب هذه الرؤوس تضمين موقعك في غيره وحقن السكربتات وإضعاف الاتصال.",
        "اطلب من مزوّد الاستضافة أو المطوّر إضافة الرؤوس المذكورة.",
    ),
    needs=lambda site: site.home,
)
def security_headers_missing(site: Site) -> Iterator[Hit]:
    headers = site.home.headers if site.home else {}
    wanted = ["Content-Security-Policy", "X-Content-Type-Options", "Referrer-Policy"]
    if site.url.startswith("https:"):
        wanted.insert(0, "Strict-Transport-Security")
    if "frame-ancestors" not in headers.get("content-security-policy", ""):
        wanted.append("X-Frame-Options")
    if missing := [name for name in wanted if name.lower() not in headers]:
        yield Hit(site.url, lacking(missing))


@SECURITY.site(
    "warning",
    (
        "The certificate is sent without its intermediate",
        "Most browsers fetch the missing part, but many apps, link previews and crawlers refuse the site.",
        "Ask your host to install the full certificate chain (often a file named fullchain.pem).",
    ),
    (
        "شهادة الأمان تُرسل دون الشهادة الوسيطة",
        "معظم المتصفحات تجلب الجزء الناقص، لكن كثيرًا من التطبيقات ومعاينات الروابط والزواحف ترفض الموقع.",
        "اطلب من مزوّد الاستضافة تثبيت سلسلة الشهادة كاملة (غالبًا ملف اسمه fullchain.pem).",
    ),
    needs=lambda site: site.was_probed and site.url.startswith("https:"),
)
def certificate_chain_incomplete(site: Site) -> Iterator[Hit]:
    if site.lacks_intermediate:
        yield Hit(site.url, quoted(host_of(site.url)))
