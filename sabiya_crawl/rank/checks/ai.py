"""Whether AI search can read the site and learn who the business is, and how a shared link looks."""

from collections.abc import Iterator

from sabiya_crawl.rank.checks.declare import AI, for_search, nothing
from sabiya_crawl.rank.checks.shared import answer_of, lacking, shut_out
from sabiya_crawl.rank.site.crawlers import CRAWLERS, SEARCH_ENGINES
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import joined, say
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reports.text import Text, clip

_LLMS_LINK = lazy_pattern(r"\s*[-*+]\s+\**\[[^\]]*\]\([^)]+\)")


@AI.site(
    "warning",
    (
        "robots.txt shuts out AI search",
        "An AI search engine that cannot read your pages cannot show them in its answers.",
        "Allow the search crawlers in robots.txt. You can still block the ones that gather training data.",
    ),
    (
        "ملف robots.txt يمنع بحث الذكاء الاصطناعي",
        "محرك البحث الذكي الذي لا يقرأ صفحاتك لا يستطيع عرضها في إجاباته.",
        "اسمح لزواحف البحث في robots.txt، ويمكنك مع ذلك منع زواحف التدريب.",
    ),
    needs=nothing,
)
def ai_search_blocked(site: Site) -> Iterator[Hit]:
    return shut_out(site, (c for c in CRAWLERS if c.kind == "search" and c not in SEARCH_ENGINES))


@AI.site(
    "warning",
    (
        "robots.txt shuts out AI assistants",
        "They may not use your site when a customer asks about it. Google-Extended governs Gemini's "
        "answers as well as its training.",
        "Allow these names in robots.txt.",
    ),
    (
        "ملف robots.txt يمنع المساعدات الذكية",
        "قد لا تستعين بموقعك حين يسألها عميل عنه. ويتحكم Google-Extended في إجابات Gemini كما يتحكم في "
        "تدريبه.",
        "اسمح لهذه الأسماء في robots.txt.",
    ),
    needs=nothing,
)
def ai_assistant_blocked(site: Site) -> Iterator[Hit]:
    return shut_out(site, (crawler for crawler in CRAWLERS if crawler.kind == "assistant"))


@AI.site(
    "notice",
    (
        "There is no llms.txt",
        "It is a proposed summary of a site for AI tools. Google Search does not use it, and few others do.",
        "Publish /llms.txt with your name as a heading, a short summary and links to your main pages.",
    ),
    (
        "لا يوجد ملف llms.txt",
        "هو ملخص مقترح للموقع موجّه لأدوات الذكاء الاصطناعي. لا يستخدمه بحث جوجل، وقلّ من يستخدمه غيره.",
        "انشر ملف llms.txt فيه اسم نشاطك وملخص قصير وروابط أهم صفحاتك.",
    ),
    needs=lambda site: site.files.llms.state != "unread",
)
def llms_txt_missing(site: Site) -> Iterator[Hit]:
    if site.files.llms.state == "missing":
        yield Hit(site.files.llms.url, answer_of(site.files.llms))


@AI.site(
    "notice",
    (
        "llms.txt does not follow its format",
        "Tools that read it expect one heading, then sections of links.",
        "Start with “# Your name”, and list pages under “##” headings as links in Markdown.",
    ),
    (
        "ملف llms.txt لا يتبع صيغته",
        "تتوقع الأدوات ترويسة واحدة ثم أقسامًا من الروابط.",
        "ابدأ بترويسة Markdown من المستوى الأول، ثم اذكر الصفحات روابطَ تحت ترويسات من المستوى الثاني.",
    ),
    needs=lambda site: site.files.llms_text,
)
def llms_txt_invalid(site: Site) -> Iterator[Hit]:
    lines = [line for line in site.files.llms_text.splitlines() if line.strip()]
    # Plugins sign their file on a line of its own, above the heading.
    if not any(line.lstrip().startswith("# ") for line in lines[:2]):
        yield Hit(site.files.llms.url, say("It starts with: {}", "يبدأ بـ: {}", clip(lines[0], 80)))
    elif any(line.startswith("## ") for line in lines) and not any(map(_LLMS_LINK.match, lines)):
        yield Hit(site.files.llms.url, say("Its sections list no link", "لا روابط في أقسامه"))


@AI.site(
    "notice",
    (
        "We could not find basic facts about your business",
        "An AI assistant that cannot read them cannot recommend you.",
        "Write your name, what you offer, your city and how to reach you as plain text on the homepage.",
    ),
    (
        "لم نجد معلومات أساسية عن نشاطك",
        "المساعد الذكي الذي لا يجدها لا يستطيع أن يوصي بك.",
        "اكتب اسم نشاطك وما تقدمه ومدينتك وطريقة التواصل نصًا عاديًا في الصفحة الرئيسية.",
    ),
    needs=lambda site: site.knows_business,
)
def business_facts_missing(site: Site) -> Iterator[Hit]:
    profiles, facts = site.profiles, site.facts
    # An online shop need not be anywhere.
    is_shop = any(p.shop_links for p in profiles) and not (site.business and site.business.is_local)
    found = {
        Text("name", "الاسم"): any(p.name for p in profiles),
        Text("what you offer", "ما تقدمه"): facts.offering or facts.industry,
        Text("city", "المدينة"): is_shop or any(p.location and p.location.value.city for p in profiles),
    }
    if missing := [fact for fact, is_found in found.items() if not is_found]:
        yield Hit(site.url, say("Not found: {}", "لم نجد: {}", joined(missing, ", ", "، ")))


@AI.page(
    "notice",
    (
        "Shared links have no proper preview",
        "WhatsApp and social networks build their card from Open Graph tags.",
        "Add og:title, og:description and og:image.",
    ),
    (
        "الروابط تُشارك دون معاينة مناسبة",
        "يبني واتساب والشبكات الاجتماعية بطاقة الرابط من وسوم Open Graph.",
        "أضف الوسوم og:title وog:description وog:image.",
    ),
    on=for_search,
)
def open_graph_missing(doc: Document) -> Text | None:
    missing = [name for name in ("og:title", "og:description", "og:image") if name not in doc.page.metas]
    return lacking(missing) if missing else None
