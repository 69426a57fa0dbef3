"""The tags that tie a page to its translations."""

from collections import defaultdict
from collections.abc import Iterator

from sabiya_crawl.rank.checks.declare import LANGUAGES
from sabiya_crawl.rank.checks.languages import is_language_code
from sabiya_crawl.rank.checks.shared import respelling, shown, unasked, unfit
from sabiya_crawl.rank.site.addresses import page_key, stem_of
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit
from sabiya_crawl.rank.text import quoted, say, some
from sabiya_crawl.reading.translations import language_code
from sabiya_crawl.reports.text import Text, readable


def _own_codes(doc: Document) -> list[str]:
    key = stem_of(doc.url)
    return [code for code, _, url in doc.alternates if url and stem_of(url) == key]


def _translated(page: CheckedPage) -> bool:
    return page.is_whole and bool(page.facts.hreflang)


def _unasked(site: Site) -> list[str]:
    return unasked(site, (url for page in site.originals for url in page.facts.hreflang.values()))


def _translations(site: Site) -> list[tuple[CheckedPage, str]]:
    pages = filter(_translated, site.originals)
    pairs = ((page, url) for page in pages for url in dict.fromkeys(page.facts.hreflang.values()))
    return [(page, url) for page, url in pairs if site.as_read(url) != page.url and site.was_asked(url)]


@LANGUAGES.site(
    "warning",
    (
        "Google is not told which pages are translations of each other",
        "Someone who searches in one language may be shown the page in the other.",
        "Add the same hreflang lines to each version of the page.",
    ),
    (
        "لا يعرف جوجل أي الصفحات ترجمة للأخرى",
        "قد تظهر لمن يبحث بلغةٍ الصفحةُ المكتوبة باللغة الأخرى.",
        "أضف أسطر hreflang نفسها إلى كل نسخة من الصفحة.",
    ),
    needs=lambda site: site.versions,
)
def hreflang_missing(site: Site) -> Iterator[Hit]:
    for url, versions in site.versions.items():
        pages = [site.pages[each] for each in versions.values()]
        if not any(page.facts.hreflang or page_key(page.url) in site.files.translated for page in pages):
            named = ", ".join(f"{code}: {shown(each)}" for code, each in sorted(versions.items()))
            yield Hit(url, quoted(named), cause="missing")


@LANGUAGES.page(
    "warning",
    (
        "A translation has an invalid language code",
        "Search engines ignore that translation link.",
        "Use a language, then optionally a country: ar, ar-SA, en-GB.",
    ),
    (
        "رمز لغة غير صحيح في روابط الترجمات",
        "تتجاهل محركات البحث ذلك الرابط.",
        "اكتب رمز اللغة ثم رمز الدولة إن شئت، مثل ar-SA.",
    ),
    on=lambda page: bool(page.facts.hreflang),
)
def hreflang_invalid(doc: Document) -> str:
    return some(
        f'hreflang="{c}"' for c, _, _ in doc.alternates if c != "x-default" and not is_language_code(c)
    )


@LANGUAGES.page(
    "warning",
    (
        "A translation's address is not written in full",
        "Google asks for full addresses in hreflang links.",
        "Write each in full, starting with https.",
    ),
    (
        "رابط ترجمة غير مكتوب كاملًا",
        "يشترط جوجل روابط كاملة في وسوم hreflang.",
        "اكتب كل رابط كاملًا مبتدئًا بـ https.",
    ),
    on=_translated,
)
def hreflang_relative(doc: Document) -> list[Hit]:
    short = some(readable(href) for _, href, _ in doc.alternates if not href.lower().startswith("http"))
    return [Hit(doc.url, quoted(short), cause="relative")] if short else []


@LANGUAGES.page(
    "warning",
    (
        "Page is missing from its own list of translations",
        "Search engines may ignore the whole list.",
        "Add an hreflang link to the page itself.",
    ),
    (
        "الصفحة غير مذكورة في قائمة ترجماتها",
        "قد تتجاهل محركات البحث القائمة كلها.",
        "أضف رابط hreflang يشير إلى الصفحة نفسها.",
    ),
    on=_translated,
)
def hreflang_self_missing(doc: Document) -> bool:
    return not _own_codes(doc)


@LANGUAGES.page(
    "notice",
    (
        "Translations name no default",
        "Speakers of other languages may get any version.",
        "Add an hreflang link for x-default.",
    ),
    (
        "لا توجد نسخة افتراضية بين الترجمات",
        "قد تظهر أي نسخة لمتحدثي اللغات الأخرى.",
        "أضف رابط hreflang بالقيمة x-default.",
    ),
    on=_translated,
)
def hreflang_default_missing(doc: Document) -> bool:
    return all(code != "x-default" for code, _, _ in doc.alternates)


@LANGUAGES.page(
    "notice",
    (
        "One address is listed under several languages",
        "Searchers may land on a language that they cannot read.",
        "Give each language its own address.",
    ),
    ("رابط واحد مذكور لعدة لغات", "قد يصل الباحث إلى لغة لا يقرؤها.", "اجعل لكل لغة رابطًا خاصًا بها."),
    on=_translated,
)
def hreflang_conflict(doc: Document) -> str | None:
    languages = defaultdict(set)
    for code, _, url in doc.alternates:
        if is_language_code(code):
            languages[url].add(language_code(code) or code)
    shared = ((url, codes) for url, codes in languages.items() if len(codes) > 1)
    return next((f"{some(sorted(codes))} → {readable(url or '')}" for url, codes in shared), None)


@LANGUAGES.page(
    "notice",
    (
        "Page and its translation list disagree on its language",
        "One of the two misleads search engines.",
        "Make lang and the page's own hreflang agree.",
    ),
    (
        "الصفحة وقائمة ترجماتها تختلفان في لغتها",
        "إحداهما تضلل محركات البحث.",
        "وحّد اللغة في lang وفي رابط hreflang الخاص بالصفحة.",
    ),
    on=_translated,
)
def hreflang_lang_mismatch(doc: Document) -> Text | None:
    own = list(filter(is_language_code, _own_codes(doc)))
    if doc.lang and own and language_code(doc.lang) not in map(language_code, own):
        return quoted(f'lang="{doc.lang}", hreflang="{own[0]}"')
    return None


@LANGUAGES.site(
    "warning",
    (
        "A translation does not link back",
        "Search engines trust the pair only when both pages name each other.",
        "Put the same hreflang links on every version.",
    ),
    (
        "ترجمة لا تشير إلى الصفحة الأصلية",
        "لا تعتمد محركات البحث الربط إلا إذا أشارت كل صفحة إلى الأخرى.",
        "ضع روابط hreflang نفسها في كل النسخ.",
    ),
    needs=_translations,
    unexamined=_unasked,
)
def hreflang_return_missing(site: Site) -> Iterator[Hit]:
    for page, url in _translations(site):
        other = site.pages.get(site.as_read(url))
        if other and other.is_whole and other.url not in site.copies and not other.has_translation(page.url):
            yield Hit(page.url, say("No link back from {}", "لا رابط عائدًا من {}", readable(url)), url)


@LANGUAGES.site(
    "warning",
    (
        "A translation's address cannot be listed",
        "It redirects, fails, is hidden or is a copy, so it is ignored.",
        "Name the translation's final, canonical address.",
    ),
    (
        "رابط ترجمة لا يصلح للفهرسة",
        "فهو محوَّل أو معطل أو مخفي أو نسخة، فيُتجاهل.",
        "اذكر الرابط النهائي والأساسي للترجمة.",
    ),
    needs=_translations,
    unexamined=_unasked,
)
def hreflang_target_unfit(site: Site) -> Iterator[Hit]:
    for page, url in _translations(site):
        # The default may rightly be an address that redirects by the visitor's language.
        codes = {code for code, named in page.facts.hreflang.items() if named == url}
        if not (codes == {"x-default"} and url in site.redirects) and (why := unfit(site, url)):
            yield Hit(page.url, why, url, respelling(site, url))
