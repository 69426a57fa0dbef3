"""The structured data by which search engines learn who the business is."""

import json
import re
from collections.abc import Iterator

from sabiya_crawl.rank.checks.declare import LOCAL, whole
from sabiya_crawl.rank.checks.shared import lacking
from sabiya_crawl.rank.site.contacts import digits_of, is_dummy, tail_of
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.facts import exact_type
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import distinct, joined, quoted, say, some
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.structured import Node, listed, text_value, types_of
from sabiya_crawl.reading.tree import attribute
from sabiya_crawl.reports.text import clip

_WRAPPER = lazy_pattern(r"(?:/[/*]\s*)?(?:<!\[CDATA\[|\]\]>)(?:\s*\*/)?")
_UNFILLED = lazy_pattern(
    r"\{\{|^\[[^\]]+\]$|^your[ _-]|//(?:www\.)?(?:example|yourdomain|yoursite)\.com", re.IGNORECASE
)
_CLOCK = lazy_pattern(r"(\d\d?):(\d\d)")
_LIMITS = {"latitude": 90, "longitude": 180}
_JUDGED = {*_LIMITS, "ratingValue", "opens", "closes", "openingHours", "streetAddress", "addressLocality"}
_MOST_NODES = 200


def _is_local(site: Site) -> bool:
    page = site.business_page
    return bool(page and page.is_whole and page.business and page.business.is_local)


def _number(value: object) -> float | None:
    try:
        return float(text_value(value).replace(",", ".")) if not isinstance(value, int | float) else value
    except ValueError:
        return None


def _impossible_values(node: Node, is_business: bool) -> Iterator[str]:
    """The names of the properties whose values cannot be true."""
    if not is_business and _JUDGED.isdisjoint(node):
        return
    position = {name: _number(node.get(name)) for name in _LIMITS}
    is_nowhere = set(position.values()) == {0}
    yield from (name for name, value in position.items() if is_nowhere or abs(value or 0) > _LIMITS[name])
    if (rating := _number(node.get("ratingValue"))) and rating > (_number(node.get("bestRating")) or 5):
        yield "ratingValue"
    for name in ("opens", "closes", "openingHours"):
        clocks = _CLOCK.findall(" ".join(map(text_value, listed(node.get(name))[:20])))
        if any((int(hour), int(minute)) > (24, 0) or int(minute) > 59 for hour, minute in clocks):
            yield name
    if is_business or "PostalAddress" in types_of(node):
        if is_dummy(text_value(node.get("telephone"))):
            yield "telephone"
        names = ("name", "telephone", "streetAddress", "addressLocality", "url")
        yield from (name for name in names if _UNFILLED.search(text_value(node.get(name))))


@LOCAL.site(
    "warning",
    (
        "The site does not describe your business as data",
        "A hidden block of data tells Google and AI assistants your name, address, phone and hours, so "
        "that they need not guess.",
        "Add a block of LocalBusiness data to the homepage, or Organization if you have no premises.",
    ),
    (
        "الموقع لا يصف نشاطك ببيانات منظمة",
        "كتلة بيانات خفية تعرّف جوجل والمساعدات الذكية باسمك ومقرك وهاتفك وساعات عملك، فلا تضطر إلى التخمين.",
        "أضف كتلة بيانات LocalBusiness إلى الصفحة الرئيسية، أو Organization إن لم يكن لك مقر.",
    ),
    needs=lambda site: site.business_page or site.knows_business,
)
def business_data_missing(site: Site) -> Iterator[Hit]:
    if site.business_page is None:
        yield Hit(site.url, say("No LocalBusiness or Organization", "لا يوجد LocalBusiness ولا Organization"))


@LOCAL.site(
    "warning",
    (
        "Business data lacks a name or an address",
        "Google needs both before it uses the rest.",
        "Add the missing property to your LocalBusiness data.",
    ),
    (
        "بيانات النشاط بلا اسم أو مقر",
        "يحتاج جوجل إلى كليهما ليستخدم بقية البيانات.",
        "أضف الخاصية الناقصة إلى بيانات LocalBusiness.",
    ),
    needs=_is_local,
)
def business_data_invalid(site: Site) -> Iterator[Hit]:
    fields = site.business.fields if site.business else ()
    if site.business_page and (missing := [name for name in ("name", "address") if name not in fields]):
        yield Hit(site.business_page.url, lacking(missing))


@LOCAL.site(
    "warning",
    (
        "Business data says less than your pages do",
        "Your exact trade, phone and hours help you appear in local answers.",
        "Use a more exact type, and add what is missing, in the page's block of business data.",
    ),
    (
        "بيانات النشاط تقول أقل مما تقوله صفحاتك",
        "نوع نشاطك الدقيق وهاتفك وساعات عملك تساعد على ظهورك في الإجابات المحلية.",
        "استخدم نوعًا أدق وأضف الناقص في كتلة بيانات النشاط في الصفحة.",
    ),
    needs=lambda site: site.business_page and site.business_page.is_whole,
)
def business_data_incomplete(site: Site) -> Iterator[Hit]:
    """Only what the pages themselves say is asked for, so the snippet can supply all of it."""
    if not (site.business_page and (business := site.business)):
        return
    facts, wants = site.facts, []
    # An Organization with no premises rightly says no more.
    if not (business.is_local or facts.street):
        return
    if business.is_vague and (exact := exact_type(facts)):
        wants.append(say("Use a more exact type: {}", "استخدم نوعًا أدق: {}", exact))
    known = {"telephone": facts.phone, "openingHours": any(not h.season for h in facts.opening_hours)}
    if missing := [name for name, value in known.items() if value and name not in business.fields]:
        wants.append(lacking(missing))
    if wants:
        yield Hit(site.business_page.url, joined(wants, ". ", ". "))


@LOCAL.page(
    "warning",
    (
        "Structured data holds a value that cannot be true",
        "Google may show it to customers as it is, or stop trusting the rest.",
        "Correct the value in the page's block of data, or remove it.",
    ),
    (
        "في البيانات المنظمة قيمة لا يمكن أن تصح",
        "قد يعرضها جوجل للعملاء كما هي، أو يفقد الثقة ببقية البيانات.",
        "صحّح القيمة في كتلة البيانات في الصفحة، أو احذفها.",
    ),
    on=lambda page: page.is_read and bool(page.facts.schema_types),
)
def business_data_impossible(doc: Document) -> list[Hit]:
    businesses = set(map(id, doc.businesses))
    found = distinct(
        f"{name}: {clip(str(node[name]), 60)}"
        for node in doc.page.json_ld[:_MOST_NODES]
        for name in _impossible_values(node, id(node) in businesses)
    )
    return [Hit(doc.url, quoted(some(found)), cause=found[0], details=tuple(found))] if found else []


@LOCAL.page(
    "warning",
    (
        "Business data gives a phone number that the page does not",
        "Search engines may show customers an old number.",
        "Make the structured data match what visitors see.",
    ),
    (
        "رقم الهاتف في بيانات النشاط يخالف ما في الصفحة",
        "قد تعرض محركات البحث رقمًا قديمًا لعملائك.",
        "طابق البيانات المنظمة مع ما يراه الزوار.",
    ),
    on=lambda page: bool(page.business and page.business.has_telephone and page.numbers and page.has_content),
)
def business_data_mismatch(doc: Document) -> list[Hit]:
    declared = [
        text for node in doc.page.json_ld[:_MOST_NODES] if (text := text_value(node.get("telephone")))
    ]
    linked = " ".join(found.value for _, found in doc.contacts)
    if not declared or any(
        is_dummy(n) or tail_of(n) in linked or tail_of(n) in digits_of(doc.text) for n in declared[:50]
    ):
        return []
    evidence = say("Data: {}; page: {}", "في البيانات: {}، وفي الصفحة: {}", declared[0], doc.calls[0][1])
    return [Hit(doc.url, evidence, cause=tail_of(declared[0]))]


@LOCAL.page(
    "warning",
    (
        "Structured data cannot be read",
        "One stray quote or comma makes search engines drop the whole block.",
        "Correct the JSON-LD, and check it with Google's Rich Results Test.",
    ),
    (
        "بيانات منظمة تتعذر قراءتها",
        "علامة اقتباس أو فاصلة زائدة تجعل محركات البحث تهمل الكتلة كلها.",
        "صحّح JSON-LD وافحصه بأداة اختبار النتائج الغنية من جوجل.",
    ),
    on=whole,
)
def json_ld_invalid(doc: Document) -> str | None:
    for block in (tag.text for tag in doc.tags["script"] if "ld+json" in attribute(tag, "type").lower()):
        text = _WRAPPER.sub("", block) if "CDATA" in block else block
        try:
            json.loads(text.strip() or "{}", strict=False)
        except json.JSONDecodeError as error:
            return f"{error.msg}: …{error.doc[max(0, error.pos - 40) : error.pos + 20]}…"
        except (ValueError, RecursionError):
            return text[:60]
    return None
