"""What a customer nearby needs: one name, address and phone, a map, hours, and a title that says where."""

from collections.abc import Callable, Iterator

from sabiya_crawl.rank.checks.declare import LOCAL
from sabiya_crawl.rank.checks.shared import searched, shown
from sabiya_crawl.rank.site.addresses import is_contact, is_utility
from sabiya_crawl.rank.site.contacts import tail_of
from sabiya_crawl.rank.site.facts import BusinessFacts
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit
from sabiya_crawl.rank.site.subjects import is_elsewhere, names_a_place, names_a_service, slug_of, stems_of
from sabiya_crawl.rank.text import joined, quoted, say, some
from sabiya_crawl.reading.text import fold, has_arabic
from sabiya_crawl.reports.text import Text

# Trades whose customers come to the door.
_VISITED = frozenset(
    {"automotive", "beauty", "coworking", "dental", "fitness", "medical", "pets", "restaurant", "retail"}
)
# Trades whose customers seldom search by city.
_SOLD_ANYWHERE = frozenset({"finance", "it", "manufacturing", "nonprofit", "translation", "wholesale"})
# Two spellings of one name or address share at least this much of the shorter one's words.
_SHARED_WORDS = 0.5


def _is_one_place(site: Site) -> bool:
    return len(site.originals) > 1 and not site.facts.has_branches


def _is_about_a_branch(site: Site, page: CheckedPage) -> bool:
    """A page that is named for a branch, or for another town, rightly has its own address and phone."""
    subject = " ".join([*page.facts.h1[:1], slug_of(page.url)])
    return page.url != site.url and is_elsewhere(subject, site.facts.place.city)


def _agree(one: str, other: str) -> bool:
    if has_arabic(one) != has_arabic(other):
        return True
    first, second = stems_of(one), stems_of(other)
    numbers = [{word for word in words if word.isdigit()} for words in (first, second)]
    if all(numbers) and numbers[0].isdisjoint(numbers[1]):
        return False
    return len(first & second) >= _SHARED_WORDS * min(len(first), len(second))


def _stated(site: Site, value: Callable[[CheckedPage], str | None]) -> list[tuple[CheckedPage, str]]:
    """What each page says, if more than one does."""
    found = [(page, text) for page in site.originals if (text := value(page))]
    return found if len(found) > 1 and _is_one_place(site) else []


def _disagreeing(site: Site, value: Callable[[CheckedPage], str | None]) -> Iterator[Hit]:
    """Each page that differs from the first one in its language."""
    firsts: dict[str | None, tuple[CheckedPage, str]] = {}
    for page, text in _stated(site, value):
        first, usual = firsts.setdefault(page.language, (page, text))
        if not (_agree(text, usual) or _is_about_a_branch(site, page) or _is_about_a_branch(site, first)):
            evidence = say(
                "“{}” here, but “{}” on {}", "هنا «{}»، لكنه «{}» في {}", text, usual, shown(first.url)
            )
            yield Hit(page.url, evidence, cause=fold(text))


def _name(page: CheckedPage) -> str | None:
    return page.business.name if page.business and not is_utility(page.url) else None


def _street(page: CheckedPage) -> str | None:
    if page.business and page.business.street:
        return page.business.street
    # In running text, only a house number tells an address from the area that is served.
    written = BusinessFacts([page.profile]).street if page.profile else None
    return written if written and any(map(str.isdigit, written)) else None


@LOCAL.site(
    "warning",
    (
        "Your business goes by different names",
        "Google and AI assistants may take them for different businesses.",
        "Use one name in every page's business data: the one on your sign and on Google Maps.",
    ),
    (
        "نشاطك يظهر بأسماء مختلفة",
        "قد يظنها جوجل والمساعدات الذكية أنشطة مختلفة.",
        "استخدم اسمًا واحدًا في بيانات النشاط في كل الصفحات: الاسم الذي على لوحتك وفي خرائط جوجل.",
    ),
    needs=lambda site: _stated(site, _name),
)
def business_name_inconsistent(site: Site) -> Iterator[Hit]:
    return _disagreeing(site, _name)


@LOCAL.site(
    "warning",
    (
        "Your pages give different street addresses",
        "Customers may go to the wrong one, and Google is less sure where you are.",
        "Write the same address everywhere. If these are branches, name each as one.",
    ),
    (
        "صفحاتك تذكر مقرات مختلفة",
        "قد يذهب العميل إلى المكان الخطأ، ويقل يقين جوجل بمكانك.",
        "اكتب المقر نفسه في كل مكان. وإن كانت فروعًا فاذكر اسم كل فرع.",
    ),
    needs=lambda site: _stated(site, _street),
)
def business_address_inconsistent(site: Site) -> Iterator[Hit]:
    return _disagreeing(site, _street)


@LOCAL.site(
    "warning",
    (
        "Your pages give different phone numbers",
        "One of them is often an old number, and customers who call it are lost.",
        "Put the same main number on every page.",
    ),
    (
        "صفحاتك تذكر أرقام هاتف مختلفة",
        "غالبًا يكون أحدها رقمًا قديمًا، فتخسر من يتصل به.",
        "ضع الرقم الرئيسي نفسه في كل الصفحات.",
    ),
    needs=lambda site: site.home and site.home.numbers and _is_one_place(site),
)
def phone_inconsistent(site: Site) -> Iterator[Hit]:
    if not (home := site.home):
        return
    usual = _tails_on(home)
    for page in site.originals:
        # Elsewhere, a number in the text may well be somebody else's.
        is_contact_page = page.profile and is_contact(page.url)
        numbers = page.numbers if is_contact_page else page.template_numbers
        differs = numbers and usual.isdisjoint(_tails_on(page)) and page.language == home.language
        if differs and not _is_about_a_branch(site, page):
            evidence = say(
                "{} here, but {} on the homepage",
                "هنا {}، وفي الصفحة الرئيسية {}",
                numbers[0],
                home.numbers[0],
            )
            yield Hit(page.url, evidence, cause=tail_of(numbers[0]))


def _tails_on(page: CheckedPage) -> set[str]:
    written = page.profile.phones if page.profile and not page.business else ()
    return set(map(tail_of, (*page.numbers, *written)))


@LOCAL.site(
    "warning",
    (
        "Your address has no link to a map",
        "Customers have to copy it into a map themselves, and some arrive elsewhere.",
        "Put a link to your place on Google Maps beside the address. Open it first to see that it finds you.",
    ),
    (
        "مقرك مذكور دون رابط إلى الخريطة",
        "يضطر العملاء إلى نسخه في تطبيق الخرائط بأنفسهم، وبعضهم يصل إلى مكان آخر.",
        "ضع بجانب المقر رابط مكانك في خرائط جوجل، وافتحه أولًا لتتأكد أنه يدل عليك.",
    ),
    needs=lambda site: site.knows_business and site.facts.street and not site.facts.sells_online,
)
def map_link_missing(site: Site) -> Iterator[Hit]:
    is_on_a_map = site.facts.map_url or (site.business and "geo" in site.business.fields)
    if not (is_on_a_map or any("map" in page.contacts for page in site.read)):
        pages = [page.url for page in site.read if page.profile and BusinessFacts([page.profile]).street]
        yield Hit(next(filter(is_contact, pages), pages[0]), quoted(site.facts.street or ""))


@LOCAL.site(
    "warning",
    (
        "We found no opening hours",
        "Customers want to know that you are open before they set out.",
        "Write your days and hours as text on the homepage or the contact page.",
    ),
    (
        "لم نجد ساعات العمل",
        "يريد العميل أن يعرف أنك مفتوح قبل أن يأتي.",
        "اكتب أيام العمل وساعاته نصًا في الصفحة الرئيسية أو صفحة التواصل.",
    ),
    needs=lambda site: (site.has_hours or site.knows_visiting) and _is_visited(site),
)
def hours_missing(site: Site) -> Iterator[Hit]:
    if not site.has_hours:
        yield Hit(site.url, searched(some(shown(page.url) for page in site.read if page.profile)))


def _is_visited(site: Site) -> bool:
    facts, is_declared = site.facts, site.business and site.business.is_local
    if facts.industry == "retail":
        return bool(facts.street) and not facts.sells_online
    return bool(facts.place.city and facts.industry in _VISITED) or bool(facts.street and is_declared)


def _front_pages(site: Site) -> list[CheckedPage]:
    """The homepage in each language, of a business whose city is known."""
    if not site.facts.place.city or site.facts.sells_online:
        return []
    urls = site.versions.get(site.url, {"": site.url}).values()
    pages = (
        page for url in urls if (page := site.pages.get(url)) and page.is_for_search and page.facts.title
    )
    pages = (page for page in pages if not page.entrances)
    # We know the names of trades and places in these languages alone.
    return [page for page in pages if page.language in ("ar", "en", None)]


@LOCAL.site(
    "warning",
    (
        "The homepage's title does not say what you do and where",
        "People search for a service and a city, and the title is the line that they see in Google.",
        "Put your main service and your city in the title, then your name.",
    ),
    (
        "عنوان الصفحة الرئيسية لا يذكر ما تقدمه وأين",
        "يبحث الناس عن خدمة ومدينة، والعنوان هو السطر الذي يرونه في جوجل.",
        "اذكر في العنوان خدمتك الأساسية ومدينتك، ثم اسمك.",
    ),
    needs=_front_pages,
)
def title_not_local(site: Site) -> Iterator[Hit]:
    is_shop = site.facts.industry == "retail" and any(profile.shop_links for profile in site.profiles)
    is_everywhere = is_shop or site.facts.has_branches or site.facts.industry in _SOLD_ANYWHERE
    for page in _front_pages(site):
        title, city = page.facts.title or "", site.facts.place.city or ""
        found = {
            Text("the service", "الخدمة"): names_a_service(title, f"{site.facts.name} {city}"),
            Text("the city", "المدينة"): is_everywhere or names_a_place(title, site.facts.place),
        }
        if missing := [part for part, is_there in found.items() if not is_there]:
            yield Hit(page.url, say("“{}” lacks {}", "«{}» تنقصه {}", title, joined(missing, " and ", " و")))
