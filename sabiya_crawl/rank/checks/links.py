"""Links as they are written, and the pages' own addresses."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from sabiya_crawl.rank.checks.declare import LINKS, for_search, with_content
from sabiya_crawl.rank.checks.shared import shown
from sabiya_crawl.rank.site.addresses import is_page, is_utility
from sabiya_crawl.rank.site.document import Document, is_nameless
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import distinct, measure, say
from sabiya_crawl.reading.addresses import is_paged
from sabiya_crawl.reading.text import fold, folded_pattern
from sabiya_crawl.reports.text import Text

_VAGUE = folded_pattern(
    r"\W*(?:click here|here|more|read more|learn more|link|this link"
    r"|(?:اضغط |انقر |من )?هنا|(?:اقرأ )?المزيد)\W*"
)
_LOCAL = re.compile(r"https?://(?:localhost|127\.0\.0\.1|\[::1\]|[^/]+\.local)(?:[:/]|$)")
_SCRIPTED_LINK = (
    "a:is(:not([href]), [href='#'], [href^='javascript:']):is([routerlink], [onclick*=location],"
    """ [href*=location], [href*='.htm'], [onclick*='.htm'], [href*="('/"])"""
)


@lru_cache(maxsize=4_096)
def _is_vague(label: str) -> bool:
    return _VAGUE.fullmatch(fold(label)) is not None


@LINKS.site(
    "notice",
    (
        "Page links to no other page",
        "Visitors and crawlers have nowhere to go next.",
        "Add your menu, or links to related pages.",
    ),
    (
        "صفحة لا تشير إلى أي صفحة أخرى",
        "لا يجد الزوار والزواحف طريقًا للمتابعة.",
        "أضف القائمة أو روابط إلى صفحات ذات صلة.",
    ),
    # A site of one page has nowhere else to link to.
    needs=lambda site: len(site.read) > 1,
)
def page_dead_end(site: Site) -> Iterator[Hit]:
    for page in site.originals:
        if page.is_for_search and not page.links:
            yield Hit(page.url, say("No link to your other pages", "لا رابط إلى صفحاتك الأخرى"))


@LINKS.site(
    "notice",
    (
        "Page is over four clicks from the homepage",
        "Few visitors get that far, and crawlers come less often.",
        "Link to it from a menu or a category page.",
    ),
    (
        "صفحة تبعد أكثر من أربع نقرات عن الرئيسية",
        "قليل من الزوار يصل إليها، وتزورها الزواحف أقل.",
        "أضف رابطًا إليها من القائمة أو من صفحة تصنيف.",
    ),
    needs=lambda site: site.is_complete,
)
def page_too_deep(site: Site) -> Iterator[Hit]:
    for page in site.read:
        if (depth := site.depths.get(page.url, 0)) > 4 and page.is_for_search and not is_paged(page.url):
            yield Hit(page.url, measure("Clicks: {}", "عدد النقرات: {}", depth))


@LINKS.page(
    "notice",
    (
        "Links to your own pages are marked nofollow",
        "Search engines do not count them.",
        "Remove rel=nofollow from links within your site.",
    ),
    ("روابط إلى صفحاتك موسومة بـ nofollow", "لا تحتسبها محركات البحث.", "احذف nofollow من الروابط الداخلية."),
)
def link_nofollow(doc: Document) -> list[str]:
    if doc.root.select_one("a[rel*=nofollow]") is None:
        return []
    marked = (own for link, own in doc.links if "nofollow" in link.box.get("rel") and "?" not in link.href)
    urls = (url for url in marked if url and url != doc.url)
    return distinct(shown(url) for url in urls if is_page(url) and not is_utility(url))


@LINKS.page(
    "notice",
    (
        "Link text does not say where it leads",
        "“Click here” tells search engines and screen readers nothing, "
        "unless another link on the page names the same destination.",
        "Name the destination in the link's words.",
    ),
    (
        "نص الرابط لا يوضح وجهته",
        "عبارة «اضغط هنا» لا تفيد محركات البحث ولا قارئات الشاشة، ما لم يذكر الوجهةَ رابط آخر في الصفحة.",
        "اذكر الوجهة في نص الرابط.",
    ),
)
def link_text_generic(doc: Document) -> list[str]:
    labels = [(own, link.label) for link, own in doc.links if own and link.label]
    if not (vague := {label for _, label in labels if len(label) < 20 and _is_vague(label)}):
        return []
    # A card's "Read more" does no harm beside its linked title.
    named = {url for url, label in labels if label not in vague}
    return distinct(f"“{label}” ({shown(url)})" for url, label in labels if url not in named)


@LINKS.page(
    "notice",
    (
        "Links have no text",
        "Screen readers and search engines cannot tell what an icon links to.",
        "Give each icon link an aria-label, or its image an alt text.",
    ),
    (
        "روابط بلا نص",
        "لا تعرف قارئات الشاشة ومحركات البحث إلى أين تؤدي الأيقونة.",
        "أضف aria-label لرابط الأيقونة أو نصًا بديلًا لصورته.",
    ),
    on=with_content,
)
def link_text_missing(doc: Document) -> list[str]:
    named = {link.href for link in doc.page.links if link.label}
    bare = (link for link in doc.page.links if link.href not in named and link.href[:1] not in ("", "#"))
    return distinct(link.href for link in bare if is_nameless(link.box.element))


@LINKS.page(
    "notice",
    (
        "Links work only through a script",
        "Crawlers follow a link only when it has a real address.",
        "Put the destination in the link's href.",
    ),
    ("روابط لا تعمل إلا بسكربت", "لا تتبع الزواحف إلا رابطًا له وجهة مكتوبة.", "ضع الوجهة في خاصية href."),
)
def link_not_crawlable(doc: Document) -> list[str]:
    # Menu toggles use the same trick, so only a script that goes somewhere counts.
    return distinct(tag.text.strip() or "<a>" for tag in doc.root.select(_SCRIPTED_LINK))


@LINKS.page(
    "warning",
    (
        "Link points to a developer's own computer",
        "It works for nobody else.",
        "Replace it with the public address.",
    ),
    ("رابط يشير إلى جهاز المطوّر", "لا يعمل لدى أي شخص آخر.", "ضع مكانه الرابط العام."),
)
def link_localhost(doc: Document) -> list[str]:
    if _LOCAL.match(doc.url):
        return []
    return distinct(link.href for url, link in doc.outside.items() if _LOCAL.match(url))


@LINKS.page(
    "notice",
    (
        "Page links to over 100 of your pages",
        "Google sets no limit, but visitors lose their way.",
        "Trim the menus to what people use.",
    ),
    (
        "الصفحة تشير إلى أكثر من 100 صفحة",
        "لا يضع جوجل حدًا، لكن الزائر يتشتت.",
        "اختصر القوائم إلى ما يستخدمه الناس.",
    ),
)
def link_too_many(doc: Document) -> bool:
    return len(doc.own_links) > 100


@LINKS.page(
    "notice",
    (
        "The next page has no ordinary link",
        "Crawlers may never reach the rest of the list.",
        "Add a plain link to the next page, beside any “load more” button.",
    ),
    (
        "لا رابط عاديًا للصفحة التالية",
        "قد لا تصل الزواحف إلى بقية القائمة.",
        "أضف رابطًا عاديًا للصفحة التالية بجانب زر «عرض المزيد».",
    ),
    on=with_content,
)
def pagination_not_linked(doc: Document) -> list[str]:
    urls = map(doc.scope.own, doc.page.head_links("next"))
    return distinct(shown(url) for url in urls if url and url not in doc.own_links)


@LINKS.page(
    "notice",
    (
        "Address has capitals, spaces, underscores or doubled slashes",
        "Such addresses get mistyped, and break when shared.",
        "For new pages, use small letters and hyphens. Redirect any that you rename.",
    ),
    (
        "في الرابط أحرف كبيرة أو مسافات أو شرطات سفلية أو مائلة مكررة",
        "يسهل الخطأ في كتابته وقد يتعطل عند مشاركته.",
        "استخدم في الصفحات الجديدة أحرفًا صغيرة وشرطات عادية، وحوّل أي رابط تغيّره.",
    ),
    on=for_search,
)
def url_untidy(doc: Document) -> str | None:
    path = unquote(urlsplit(doc.url).path)
    return path if re.search("[A-Z_ ]|//", path) else None


@LINKS.page(
    "notice",
    (
        "Address is made of parameters",
        "Words in an address tell people what the page is.",
        "Switch on readable addresses, or name a canonical without parameters.",
    ),
    (
        "الرابط مبني على معاملات",
        "الكلمات في الرابط تعرّف الناس بالصفحة.",
        "فعّل الروابط المقروءة، أو حدد رابطًا أساسيًا بلا معاملات.",
    ),
    on=for_search,
)
def url_has_parameters(doc: Document) -> str | None:
    return shown(doc.url) if "?" in doc.url and not is_paged(doc.url) else None


@LINKS.page(
    "notice",
    (
        "Address is too long",
        "Over 115 characters, it is cut off in results and messages.",
        "Give new pages short addresses.",
    ),
    (
        "رابط الصفحة طويل جدًا",
        "يُقتطع في النتائج والرسائل إذا تجاوز 115 حرفًا.",
        "اختر للصفحات الجديدة روابط قصيرة.",
    ),
    on=for_search,
)
def url_too_long(doc: Document) -> Text | None:
    size = len(unquote(doc.url))
    return measure("Characters: {}", "عدد الأحرف: {}", size) if size > 115 else None
