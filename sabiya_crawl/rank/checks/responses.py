"""How pages and the homepage's other addresses answer."""

from collections.abc import Callable, Iterator

from sabiya_crawl.policy.outcomes import Reason
from sabiya_crawl.rank.checks.declare import INDEXING, LINKS
from sabiya_crawl.rank.checks.shared import answers, respelling
from sabiya_crawl.rank.site.addresses import is_utility
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.files import HTML_NOTE
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit
from sabiya_crawl.rank.text import measure, quoted, say
from sabiya_crawl.reading.tree import attribute
from sabiya_crawl.reading.walls import is_login_address
from sabiya_crawl.reports.text import Text, readable


def _followed_links(site: Site) -> bool:
    return any(map(site.was_asked, site.linkers))


def _unopened(site: Site) -> list[str]:
    return [url for url in site.linkers if url in site.unopened]


def _links_to(
    site: Site, fault: Callable[[list[str]], Text | None], by_spelling: bool = False
) -> Iterator[Hit]:
    """A hit on each page that links to an address whose way, redirects included, is at fault."""
    for target, sources in site.linkers.items():
        if site.was_asked(target) and (evidence := fault(site.way(target))):
            cause = respelling(site, target) if by_spelling else None
            yield from (Hit(source, evidence, target, cause) for source in sources)


def _arrows(way: list[str]) -> Text:
    return quoted(" → ".join(map(readable, way[:7])))


def _pages(site: Site, fault: Callable[[CheckedPage], Text | None]) -> Iterator[Hit]:
    return (Hit(url, evidence) for url, page in site.pages.items() if (evidence := fault(page)))


@LINKS.site(
    "error",
    (
        "Link leads to a page that does not work",
        "Visitors reach an error and often leave.",
        "Correct or remove the link, or redirect the old address to the right page.",
    ),
    (
        "رابط يؤدي إلى صفحة لا تعمل",
        "يصل الزائر إلى رسالة خطأ وغالبًا ما يغادر.",
        "صحّح الرابط أو احذفه، أو حوّل مساره القديم إلى الصفحة الصحيحة.",
    ),
    needs=_followed_links,
    unexamined=_unopened,
)
def link_broken(site: Site) -> Iterator[Hit]:
    def fault(way: list[str]) -> Text | None:
        page = site.pages.get(way[-1])
        return answers(way[0], page.facts.status) if page and page.is_wrong_address else None

    return _links_to(site, fault)


@LINKS.site(
    "error",
    (
        "Page fails with a server error",
        "Search engines drop pages that keep failing.",
        "Ask your host or developer to look at the server's error log.",
    ),
    (
        "صفحة تتعطل بخطأ في الخادم",
        "تحذف محركات البحث الصفحات التي يتكرر تعطلها.",
        "اطلب من مزوّد الاستضافة أو المطوّر مراجعة سجل أخطاء الخادم.",
    ),
)
def page_server_error(site: Site) -> Iterator[Hit]:
    return _pages(site, lambda page: quoted(f"HTTP {page.facts.status}") if page.is_server_error else None)


@LINKS.site(
    "warning",
    (
        "Page did not answer in time",
        "Visitors and crawlers give up long before.",
        "Open it yourself. If it is slow, ask your host why.",
    ),
    (
        "صفحة لم تستجب في الوقت المحدد",
        "ينصرف الزوار والزواحف قبل ذلك بكثير.",
        "افتحها بنفسك، وإن كانت بطيئة فاسأل مزوّد الاستضافة عن السبب.",
    ),
)
def page_timeout(site: Site) -> Iterator[Hit]:
    for url, page in site.pages.items():
        if page.facts.reason is Reason.TIMEOUT and page.facts.seconds:
            yield Hit(url, say("No answer in {} s", "لا رد خلال {} ثانية", round(page.facts.seconds)))


@LINKS.site(
    "notice",
    (
        "Link goes through a redirect",
        "Each redirect makes the visitor wait.",
        "Link straight to the final address.",
    ),
    ("رابط يمر بتحويل", "كل تحويل يزيد انتظار الزائر.", "ضع الوجهة النهائية في الرابط مباشرة."),
    needs=_followed_links,
    unexamined=_unopened,
)
def link_redirected(site: Site) -> Iterator[Hit]:
    def fault(way: list[str]) -> Text | None:
        # An account page sends strangers to log in, and a short link leads to another site on purpose.
        is_meant = is_utility(way[0]) or is_login_address(way[-1]) or not site.scope.own(way[-1])
        return _arrows(way) if len(way) == 2 and way[0] != way[1] and not is_meant else None

    return _links_to(site, fault, by_spelling=True)


@LINKS.site(
    "notice",
    (
        "Link goes through several redirects",
        "Every step is slow, and crawlers may stop partway.",
        "Redirect the first address straight to the last.",
    ),
    (
        "رابط يمر بعدة تحويلات",
        "كل خطوة تبطئ الصفحة، وقد تتوقف الزواحف قبل النهاية.",
        "حوّل الرابط الأول إلى الأخير مباشرة.",
    ),
    needs=_followed_links,
    unexamined=_unopened,
)
def redirect_chain(site: Site) -> Iterator[Hit]:
    return _links_to(
        site, lambda way: _arrows(way) if len(set(way)) == len(way) > 2 and not is_utility(way[0]) else None
    )


@LINKS.site(
    "error",
    (
        "Link leads into a redirect loop",
        "The address that it leads to never opens.",
        "Remove the redirect rule that points back.",
    ),
    (
        "رابط يؤدي إلى حلقة تحويلات",
        "لا تُفتح الصفحة التي يؤدي إليها أبدًا.",
        "احذف قاعدة التحويل التي تعيد إلى البداية.",
    ),
    needs=_followed_links,
    unexamined=_unopened,
)
def redirect_loop(site: Site) -> Iterator[Hit]:
    return _links_to(site, lambda way: _arrows(way) if way[-1] in way[:-1] else None)


@LINKS.page(
    "notice",
    (
        "Page redirects with a refresh tag",
        "It is slower than a real redirect, and breaks the back button.",
        "Use a 301 redirect on the server.",
    ),
    (
        "الصفحة تحوّل الزائر بوسم refresh",
        "هذا أبطأ من التحويل الحقيقي ويعطّل زر الرجوع.",
        "استخدم تحويل 301 من الخادم.",
    ),
)
def page_meta_refresh(doc: Document) -> str | None:
    tags = (tag for tag in doc.tags["meta"] if attribute(tag, "http-equiv").lower() == "refresh")
    contents = (attribute(tag, "content") for tag in tags if tag.closest("noscript") is None)
    return next((content for content in contents if "url" in content.lower()), None)


@INDEXING.site(
    "warning",
    (
        "Page is not sent as HTML",
        "Browsers show its code or download it.",
        "Have the server send it as text/html.",
    ),
    ("صفحة لا تُرسل بصيغة HTML", "يعرض المتصفح شفرتها أو ينزّلها.", "اضبط الخادم ليرسلها بالنوع text/html."),
)
def page_wrong_type(site: Site) -> Iterator[Hit]:
    return _pages(site, lambda page: quoted(page.facts.content_type or "") if page.is_mislabelled else None)


@INDEXING.site(
    "warning",
    (
        "Page is too large, or was cut short",
        "We stop at 2 MB, and so does Google. What follows was not checked.",
        "Move embedded images, styles and data into files of their own.",
    ),
    (
        "صفحة كبيرة جدًا أو غير مكتملة",
        "نتوقف عند 2 ميجابايت، وكذلك يفعل جوجل. لم نفحص ما بعد ذلك.",
        "انقل الصور والأنماط والبيانات المضمّنة إلى ملفات مستقلة.",
    ),
)
def page_truncated(site: Site) -> Iterator[Hit]:
    for page in site.read:
        if page.facts.truncated:
            yield Hit(page.url, measure("Bytes read: {}", "عدد البايتات المقروءة: {}", page.facts.bytes))


@INDEXING.page(
    "warning",
    (
        "Error page answers as if all were well",
        "Search engines may list it, and links to it look healthy.",
        "Restore the page, or have it answer 404.",
    ),
    (
        "صفحة خطأ تردّ كأنها سليمة",
        "قد تفهرسها محركات البحث، وتبدو الروابط إليها سليمة.",
        "أعد الصفحة أو اجعلها تعيد الرمز 404.",
    ),
)
def page_soft_404(doc: Document) -> str | None:
    return doc.missing_heading


@INDEXING.site(
    "notice",
    (
        "Addresses that do not exist still answer with a page",
        "Mistyped links become copies of your site, and hide broken ones.",
        "Have the server answer 404 for unknown addresses.",
    ),
    (
        "الروابط غير الموجودة تعيد صفحة عادية",
        "تصبح الروابط الخاطئة نسخًا من موقعك وتختفي الروابط المعطلة.",
        "اضبط الخادم ليعيد الرمز 404 للروابط غير المعروفة.",
    ),
    needs=lambda site: site.files.llms.state == "missing" or any(p.is_gone for p in site.pages.values()),
)
def not_found_answers_200(site: Site) -> Iterator[Hit]:
    # A missing llms.txt shows this without a request for a made-up address.
    file = site.files.llms
    if file.status == 200 and file.note == HTML_NOTE:
        yield Hit(site.url, say("{} answers 200 with a page", "{} يعيد صفحة بالرمز 200", file.url))
