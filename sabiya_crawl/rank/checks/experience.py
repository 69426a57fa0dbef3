"""Phones, speed, and markup that assistive software relies on."""

from collections import Counter
from collections.abc import Iterator

from turbohtml import Element

from sabiya_crawl.rank.checks.declare import EXPERIENCE, whole, with_content
from sabiya_crawl.rank.checks.shared import lacking
from sabiya_crawl.rank.site.document import Document, is_nameless
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import distinct, measure, say
from sabiya_crawl.reports.text import Text


def _opening_tag(element: Element, *names: str) -> str:
    """The tag with the first of these attributes that it has, by which it can be found in the source."""
    attributes = (f' {name}="{value[:40]}"' for name in names if (value := element.attr(name)))
    return f"<{element.tag}{next(attributes, '')}>"


@EXPERIENCE.page(
    "error",
    (
        "Page is not set up for phones",
        "Phones show it tiny, and Google judges a site by its phone version.",
        "Add a viewport tag with width=device-width, and check the page on a phone.",
    ),
    (
        "الصفحة غير مهيأة للجوال",
        "تظهر صغيرة جدًا على الجوال، وجوجل يقيّم الموقع بنسخة الجوال.",
        "أضف وسم viewport بالقيمة width=device-width ثم جرّب الصفحة على جوال.",
    ),
    on=whole,
)
def viewport_missing(doc: Document) -> bool:
    return "viewport" not in doc.page.metas


@EXPERIENCE.site(
    "notice",
    (
        "Page is slow to arrive",
        "Its HTML took over 0.8 seconds to reach us, before any image could load.",
        "Switch on page caching, or ask your host about a faster plan or a CDN.",
    ),
    (
        "الصفحة بطيئة الوصول",
        "استغرق وصول HTML إلينا أكثر من 0.8 ثانية، قبل تحميل أي صورة.",
        "فعّل التخزين المؤقت للصفحات، أو اسأل مزوّد الاستضافة عن خطة أسرع أو شبكة توزيع محتوى.",
    ),
)
def response_slow(site: Site) -> Iterator[Hit]:
    for page in site.read:
        seconds = page.facts.seconds or 0
        if seconds > 0.8 * (1 + len(page.facts.redirected_from)):
            yield Hit(page.url, measure("{} s", "{} ثانية", f"{seconds:.1f}"))


@EXPERIENCE.page(
    "notice",
    (
        "Pages are sent uncompressed",
        "A page of over 10,000 characters then takes several times the data that it needs.",
        "Ask your host to switch on gzip or Brotli.",
    ),
    (
        "الصفحات تُرسل دون ضغط",
        "الصفحة التي تتجاوز 10,000 حرف تستهلك عندئذ أضعاف ما تحتاجه من البيانات.",
        "اطلب من مزوّد الاستضافة تفعيل gzip أو Brotli.",
    ),
)
def compression_missing(doc: Document) -> bool:
    return len(doc.page.html) > 10_000 and not doc.headers.get("content-encoding")


@EXPERIENCE.site(
    "notice",
    (
        "Pages do not say how they may be cached",
        "Browsers and crawlers download them again each time.",
        "Have the server send Cache-Control, ETag or Last-Modified.",
    ),
    (
        "الصفحات لا تحدد طريقة تخزينها مؤقتًا",
        "تعيد المتصفحات والزواحف تنزيلها كل مرة.",
        "اضبط الخادم ليرسل Cache-Control أو ETag أو Last-Modified.",
    ),
    needs=lambda site: site.home,
)
def cache_headers_missing(site: Site) -> Iterator[Hit]:
    if site.home and not {"cache-control", "etag", "last-modified", "expires"} & site.home.headers.keys():
        yield Hit(site.url, lacking(("Cache-Control", "ETag", "Last-Modified")))


@EXPERIENCE.page(
    "notice",
    (
        "Page's markup is very large",
        "Over 1,500 elements, or 30 levels, make it sluggish on cheap phones.",
        "Remove unused sections and duplicated menus.",
    ),
    (
        "بنية الصفحة ضخمة",
        "أكثر من 1,500 عنصر أو 30 مستوى يبطئها على الجوالات البسيطة.",
        "احذف الأقسام غير المستخدمة والقوائم المكررة.",
    ),
)
def dom_too_large(doc: Document) -> Text | None:
    count = len(doc.page.outline.boxes)
    if count > 1500:
        return measure("Elements: {}", "عدد العناصر: {}", count)
    return say("Over 30 levels deep", "أكثر من 30 مستوى") if doc.find(f"boolean({'/*' * 31})") else None


@EXPERIENCE.page(
    "notice",
    (
        "Large drawings are embedded in the page",
        "An SVG over 5 KB is downloaded again with every page.",
        "Move it into a file of its own.",
    ),
    (
        "رسومات كبيرة مضمّنة في الصفحة",
        "يُعاد تنزيل رسم SVG الذي يتجاوز 5 كيلوبايت مع كل صفحة.",
        "انقله إلى ملف مستقل.",
    ),
)
def svg_too_large(doc: Document) -> bool:
    return any(len(tag.html.encode("utf-8", "replace")) > 5000 for tag in doc.root.select("svg:not(svg *)"))


@EXPERIENCE.page(
    "notice",
    ("Elements share one id", "Labels and in-page links may reach the wrong one.", "Make each id unique."),
    ("عناصر تحمل المعرّف نفسه", "قد تشير التسميات والروابط الداخلية إلى العنصر الخطأ.", "اجعل كل id فريدًا."),
)
def id_duplicate(doc: Document) -> list[str]:
    ids = Counter(doc.values("[id]:not(svg, svg *, template *)", "id"))
    return [f'id="{name}"' for name, count in ids.items() if name and count > 1]


@EXPERIENCE.page(
    "notice",
    (
        "Form fields have no label",
        "People with screen readers cannot tell what to type.",
        "Give each field a <label>.",
    ),
    ("حقول نموذج بلا تسمية", "لا يعرف مستخدمو قارئات الشاشة ماذا يكتبون.", "أضف وسم label لكل حقل."),
    on=with_content,
)
def field_label_missing(doc: Document) -> list[str]:
    labelled = {label.attr("for") for label in doc.tags["label"]} - {None}
    names = []
    for field in (*doc.tags["input"], *doc.tags["select"], *doc.tags["textarea"]):
        if (field.attr("type") or "").lower() in ("hidden", "submit", "button", "image", "reset"):
            continue
        is_named = any(map(field.attr, ("aria-label", "aria-labelledby", "title", "placeholder")))
        is_trap = field.attr("tabindex") == "-1" or "none" in (field.attr("style") or "")
        is_bare = not (is_named or is_trap or field.attr("id") in labelled)
        if is_bare and field.closest("label, noscript, template") is None:
            names.append(_opening_tag(field, "name", "id", "type"))
    return distinct(names)


@EXPERIENCE.page(
    "notice",
    ("Buttons have no name", "A screen reader just says “button”.", "Give each icon button an aria-label."),
    ("أزرار بلا اسم", "تكتفي قارئة الشاشة بقول «زر».", "أضف aria-label لكل زر أيقونة."),
    on=with_content,
)
def button_name_missing(doc: Document) -> list[str]:
    buttons = (tag for tag in doc.tags["button"] if is_nameless(tag) and tag.attr("hidden") is None)
    return distinct(_opening_tag(button, "class", "id") for button in buttons)


@EXPERIENCE.page(
    "notice",
    (
        "Page does not mark its main content",
        "Screen readers and AI crawlers cannot skip the menus.",
        "Wrap the content in a <main> tag.",
    ),
    (
        "الصفحة لا تحدد محتواها الرئيسي",
        "لا تستطيع قارئات الشاشة وزواحف الذكاء الاصطناعي تخطي القوائم.",
        "ضع المحتوى داخل وسم main.",
    ),
    on=with_content,
)
def main_missing(doc: Document) -> bool:
    return doc.root.select_one("main, [role=main]") is None
