"""What a search result shows: the title and the description."""

from collections.abc import Iterator

from sabiya_crawl.rank.checks.declare import CONTENT, for_search, whole
from sabiya_crawl.rank.checks.shared import comparable, counted, duplicates
from sabiya_crawl.rank.site.addresses import is_utility
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import DESCRIPTION_ROOM, TITLE_ROOM, fullness, length, some, width
from sabiya_crawl.reports.text import Text


@CONTENT.page(
    "error",
    (
        "Page has no title",
        "The title is the line that people click in search results.",
        "Give the page a title that names its subject and your business.",
    ),
    (
        "صفحة بلا عنوان",
        "العنوان هو السطر الذي ينقر عليه الناس في نتائج البحث.",
        "أضف عنوانًا يذكر موضوع الصفحة واسم نشاطك.",
    ),
    on=whole,
)
def title_missing(doc: Document) -> bool:
    return not doc.title


@CONTENT.page(
    "warning",
    (
        "Page has several titles",
        "Search engines pick one, and it may be the wrong one.",
        "Keep one <title> tag. Often the theme and a plugin each add one.",
    ),
    (
        "للصفحة أكثر من عنوان",
        "تختار محركات البحث أحدها، وقد لا يكون الصحيح.",
        "أبقِ وسم title واحدًا. غالبًا يضيف القالب وسمًا وتضيف إحدى الإضافات آخر.",
    ),
)
def title_multiple(doc: Document) -> str | None:
    titles = [tag for tag in doc.page.tags["title"] if tag.closest("svg") is None]
    return " | ".join(tag.text for tag in titles[:3]) if len(titles) > 1 else None


@CONTENT.page(
    "notice",
    (
        "Title is too short",
        "A title of a word or two gives people little reason to click.",
        "Add the service and the city, up to 60 characters.",
    ),
    (
        "العنوان قصير جدًا",
        "عنوان من كلمة أو كلمتين لا يشجع على النقر.",
        "أضف الخدمة والمدينة، حتى 60 حرفًا.",
    ),
    on=for_search,
)
def title_too_short(doc: Document) -> Text | None:
    return counted(doc.title) if 0 < fullness(length(doc.title), doc.title) < 15 else None


@CONTENT.page(
    "notice",
    (
        "Title is too long",
        "Google sets no limit, but its results show about 60 characters, or 70 in Arabic.",
        "Put the important words first, or shorten it.",
    ),
    (
        "العنوان طويل جدًا",
        "لا يضع جوجل حدًا، لكن نتائجه تعرض نحو 70 حرفًا عربيًا أو 60 لاتينيًا.",
        "ابدأ بالكلمات الأهم أو اختصره.",
    ),
)
def title_too_long(doc: Document) -> Text | None:
    return counted(doc.title) if width(doc.title) > TITLE_ROOM else None


@CONTENT.site(
    "warning",
    (
        "Pages share one title",
        "Search engines cannot tell which of them to show.",
        "Give each page a title of its own.",
    ),
    ("صفحات تحمل العنوان نفسه", "لا تعرف محركات البحث أيّها تعرض.", "اكتب لكل صفحة عنوانًا خاصًا بها."),
    needs=comparable,
)
def title_duplicate(site: Site) -> Iterator[Hit]:
    # An untranslated title has its own check.
    return duplicates(site, lambda page: "title-language-mismatch" not in page.faults and page.facts.title)


@CONTENT.page(
    "notice",
    (
        "Title only repeats the main heading",
        "A different title can match more searches.",
        "Add your city or business name to the title.",
    ),
    (
        "العنوان يكرر الترويسة الرئيسية فقط",
        "العنوان المختلف يطابق عمليات بحث أكثر.",
        "أضف إلى العنوان مدينتك أو اسم نشاطك.",
    ),
    on=for_search,
)
def title_same_as_h1(doc: Document) -> str | None:
    return doc.title if doc.h1[:1] == [doc.title] else None


@CONTENT.page(
    "warning",
    (
        "Page has no description",
        "Search engines then show whatever text they find under your title.",
        "Write a meta description of 70 to 160 characters that says what the page offers.",
    ),
    (
        "صفحة بلا وصف",
        "تعرض محركات البحث عندئذ أي نص تجده تحت العنوان.",
        "اكتب وصفًا تعريفيًا من 70 إلى 160 حرفًا يوضح ما تقدمه الصفحة.",
    ),
    on=lambda page: page.is_whole and not is_utility(page.url),
)
def description_missing(doc: Document) -> bool:
    return not doc.descriptions


@CONTENT.page(
    "notice",
    ("Page has several descriptions", "Search engines may show the wrong one.", "Keep one meta description."),
    ("للصفحة أكثر من وصف", "قد تعرض محركات البحث الوصف الخطأ.", "أبقِ وصفًا تعريفيًا واحدًا."),
)
def description_multiple(doc: Document) -> str | None:
    return some(doc.descriptions) if len(set(doc.descriptions)) > 1 else None


@CONTENT.page(
    "notice",
    (
        "Description is too short",
        "It leaves most of its room in the search result unused.",
        "Say what you offer, where, and why to choose you.",
    ),
    (
        "الوصف قصير جدًا",
        "يترك معظم مساحته في نتيجة البحث فارغة.",
        "اذكر ما تقدمه وأين، ولماذا يختارك العميل.",
    ),
    on=for_search,
)
def description_too_short(doc: Document) -> Text | None:
    return next((counted(text) for text in doc.descriptions[:1] if fullness(length(text), text) < 70), None)


@CONTENT.page(
    "notice",
    (
        "Description is too long",
        "Search results show about 160 characters, or 185 in Arabic.",
        "Put what matters first, or shorten it.",
    ),
    ("الوصف طويل جدًا", "تعرض نتائج البحث نحو 185 حرفًا عربيًا أو 160 لاتينيًا.", "ابدأ بالأهم أو اختصره."),
)
def description_too_long(doc: Document) -> Text | None:
    return next((counted(text) for text in doc.descriptions[:1] if width(text) > DESCRIPTION_ROOM), None)


@CONTENT.site(
    "warning",
    (
        "Pages share one description",
        "Their search results all look the same.",
        "Describe each page in its own words.",
    ),
    ("صفحات تحمل الوصف نفسه", "تبدو نتائجها في البحث متطابقة.", "اكتب لكل صفحة وصفًا خاصًا بها."),
    needs=comparable,
)
def description_duplicate(site: Site) -> Iterator[Hit]:
    return duplicates(site, lambda page: page.facts.description, of_copies=False)


@CONTENT.page(
    "notice",
    (
        "Page lists meta keywords",
        "Google ignores them, and competitors can read them.",
        "Remove the keywords tag, and use those words in the text.",
    ),
    (
        "الصفحة تستخدم وسم الكلمات المفتاحية",
        "يتجاهله جوجل، ويستطيع منافسوك قراءته.",
        "احذف وسم keywords واستخدم كلماته في النص.",
    ),
)
def keywords_present(doc: Document) -> bool:
    return "keywords" in doc.page.metas
