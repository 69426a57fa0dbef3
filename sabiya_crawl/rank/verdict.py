"""The score, and the sentence that says whether the site can be found and reached."""

import math
from collections import Counter
from collections.abc import Iterable

from sabiya_crawl.rank.checks.weights import FAILING_SCORE, SOUND_SCORE
from sabiya_crawl.rank.findings import CheckOutcome
from sabiya_crawl.rank.items import Listing
from sabiya_crawl.rank.site.listing import Barrier, barriers, can_be_reached, says_nothing
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import UNREAD
from sabiya_crawl.rank.text import say
from sabiya_crawl.reports.text import Text

_BECAUSE: dict[Barrier, Text] = {
    "robots": Text("robots.txt shuts Google out", "ملف robots.txt يمنع جوجل"),
    "noindex": Text("a noindex mark tells it not to", "وسم noindex يطلب منه ألا يفعل"),
    "other_site": Text(
        "a canonical line names another site as the real one", "سطر canonical يذكر موقعًا آخر على أنه الأصل"
    ),
    "other_page": Text(
        "a canonical line names another page as the real one", "سطر canonical يذكر صفحة أخرى على أنها الأصل"
    ),
    "failing": Text("the server answers with an error", "الخادم يعيد خطأ"),
}
_UNREAD = Text("We could not read any page.", "لم نتمكن من قراءة أي صفحة.")
_EMPTY = Text(
    "Your site says next to nothing, so no search can lead to it.",
    "موقعك لا يكاد يقول شيئًا، فلا يوصل إليه أي بحث.",
)
_SHELL = Text(
    "Your site is empty without JavaScript, so most AI crawlers can read nothing of it.",
    "موقعك فارغ من دون جافاسكربت، فلا تقرأ منه معظم زواحف الذكاء الاصطناعي شيئًا.",
)
_UNREACHABLE = Text(
    "Google can list your site, but customers who find it have no way to reach you.",
    "يستطيع جوجل عرض موقعك، لكن من يجده لا يجد طريقة للوصول إليك.",
)
_DEAD_CONTACTS = Text(
    "Google can list your site, but some of its call or WhatsApp links do not reach you.",
    "يستطيع جوجل عرض موقعك، لكن بعض روابط الاتصال أو واتساب فيه لا توصل إليك.",
)
_FAULTY = Text(
    "Google can list your site, but it has problems that need fixing.",
    "يستطيع جوجل عرض موقعك، لكن فيه مشكلات تحتاج إلى إصلاح.",
)
_GOOD_SO_FAR = Text("The pages that we read can be found.", "الصفحات التي قرأناها يمكن أن تظهر في البحث.")
_GOOD = Text(
    "Your site can be found, and customers can reach you.",
    "يمكن العثور على موقعك، ويستطيع العملاء الوصول إليك.",
)
_SOUND = Text(
    "Your site can be found and customers can reach you, but a few things are worth fixing.",
    "يمكن العثور على موقعك والوصول إليك، وفيه أمور تستحق الإصلاح.",
)


def listing_of(site: Site) -> Listing:
    """The share of the pages that can be listed caps the score."""
    pages, barred = dict.fromkeys([site.url, *site.to_be_found]), barriers(site)
    # A homepage that is a copy of another page is counted as that page.
    if site.copies.get(site.url) in pages:
        del pages[site.url]
    listable = len(pages.keys() - barred.keys())
    cap = 100 * listable // len(pages)
    if site.url in barred or says_nothing(site):
        cap = min(cap, FAILING_SCORE)
    return Listing(pages=len(pages), listable=listable, score_cap=cap)


def uncapped_score(costs: Iterable[float]) -> int:
    """Each failed check takes its percentage of what is left, so many small faults cannot reach zero."""
    return math.floor(100 * math.prod(1 - cost / 100 for cost in costs) + 1e-9)


def unread_pages(site: Site) -> int:
    return site.left + len(site.closed_to_us) + sum(p.facts.reason in UNREAD for p in site.pages.values())


def verdict_on(site: Site, outcomes: list[CheckOutcome], listing: Listing, score: int | None) -> Text:
    """No site with an error is called sound, and none is judged as a whole from some of its pages."""
    barred = barriers(site)
    if score is None and site.url not in barred:
        return _UNREAD
    if barred:
        return _unlisted(site, barred, listing)
    if says_nothing(site):
        return _SHELL if any(page.facts.needs_javascript for page in site.read) else _EMPTY
    if can_be_reached(site) is False:
        return _UNREACHABLE
    errors = [outcome.check for outcome in outcomes if outcome.groups and outcome.check.severity == "error"]
    if any(check.area.id == "contact" for check in errors):
        return _DEAD_CONTACTS
    if errors or (score or 0) < SOUND_SCORE:
        return _FAULTY
    if unread_pages(site) or not can_be_reached(site):
        return _GOOD_SO_FAR
    return _SOUND if any(outcome.cost for outcome in outcomes) else _GOOD


def _unlisted(site: Site, barred: dict[str, Barrier], listing: Listing) -> Text:
    why = _BECAUSE[barred.get(site.url) or Counter(barred.values()).most_common(1)[0][0]]
    if not listing.listable:
        what = Text("Google cannot list your site", "لا يستطيع جوجل عرض موقعك")
    elif site.url in barred:
        what = Text("Google cannot list your homepage", "لا يستطيع جوجل عرض صفحتك الرئيسية")
    else:
        counts = (listing.pages - listing.listable, listing.pages)
        what = say(
            "Google cannot list {} of your {} pages", "لا يستطيع جوجل عرض {} من أصل {} من صفحاتك", *counts
        )
    return say("{}, because {}.", "{}، لأن {}.", what, why)
