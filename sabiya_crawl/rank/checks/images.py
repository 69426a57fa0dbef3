"""Images, judged from their tags. None is fetched."""

import re
from collections.abc import Iterable

from turbohtml import Element

from sabiya_crawl.rank.checks.declare import EXPERIENCE, whole
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.text import distinct, file_name, length

_OLD_FORMAT = re.compile(r".?\.(?:jpg|png)|\.jpeg", re.IGNORECASE)
# Image services choose a modern format by themselves, whatever the file is called.
_NEGOTIATED = re.compile(r"\?|/cdn/|cdn[.-]|wixstatic|cloudinary|imgix|\.wp\.com|wsimg")


def _names(doc: Document, images: Iterable[Element]) -> list[str]:
    return distinct(file_name(doc.images[image]) for image in images)


@EXPERIENCE.page(
    "warning",
    (
        "Images have no alt text",
        "Blind visitors and image search cannot tell what they show.",
        "Describe each image in its alt attribute. Leave it empty for decoration.",
    ),
    (
        "صور بلا نص بديل",
        "لا يعرف المكفوفون ولا بحث الصور ما فيها.",
        "صف كل صورة في الخاصية alt، واتركها فارغة لصور الزينة.",
    ),
)
def image_alt_missing(doc: Document) -> list[str]:
    bare = (image for image in doc.images if image.attr("alt") is None and not image.attr("aria-label"))
    return _names(
        doc, (i for i in bare if i.attr("role") not in ("presentation", "none") and not i.attr("aria-hidden"))
    )


@EXPERIENCE.page(
    "notice",
    ("Alt text is too long", "Screen readers read all of it aloud.", "Keep it under 100 characters."),
    ("النص البديل طويل جدًا", "تقرؤه قارئات الشاشة كاملًا.", "اجعله أقل من 100 حرف."),
)
def image_alt_too_long(doc: Document) -> list[str]:
    return _names(
        doc,
        (image for image in doc.images if len(alt := image.attr("alt") or "") > 100 and length(alt) > 100),
    )


@EXPERIENCE.page(
    "notice",
    (
        "Images have no width and height",
        "The page can jump while they load.",
        "Set width and height on each image.",
    ),
    ("صور بلا أبعاد", "قد تقفز الصفحة أثناء تحميلها.", "حدد العرض والارتفاع لكل صورة."),
)
def image_size_missing(doc: Document) -> list[str]:
    unsized = (image for image in doc.images if not (image.attr("width") and image.attr("height")))
    return _names(doc, (i for i in unsized if not re.search("height|aspect-ratio", i.attr("style") or "")))


@EXPERIENCE.page(
    "notice",
    ("A <picture> has no <img>", "Browsers show nothing for it.", "Put an <img> inside each <picture>."),
    ("عنصر picture بلا img", "لا يعرض المتصفح شيئًا مكانه.", "ضع وسم img داخل كل عنصر picture."),
    on=whole,
)
def image_fallback_missing(doc: Document) -> bool:
    return any(picture.select_one("img") is None for picture in doc.tags["picture"])


@EXPERIENCE.page(
    "notice",
    (
        "Images use older formats only",
        "WebP and AVIF files are smaller, so they load sooner on phones.",
        "Convert photos to WebP or AVIF. Most platforms have a setting or a plugin for it.",
    ),
    (
        "الصور بصيغ قديمة فقط",
        "ملفات WebP وAVIF أصغر، فتُحمَّل أسرع على الجوال.",
        "حوّل الصور إلى WebP أو AVIF، ولمعظم المنصات إعداد أو إضافة لذلك.",
    ),
    on=whole,
)
def image_format_old(doc: Document) -> list[str]:
    old = [image for image, source in doc.images.items() if _OLD_FORMAT.fullmatch(source[-5:])]
    fixed = [image for image in old if not _NEGOTIATED.search(doc.images[image])]
    if len(old) < 3 or not fixed or "webp" in doc.page.html or "avif" in doc.page.html:
        return []
    return _names(doc, fixed)
