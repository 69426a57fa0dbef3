"""An audit, arranged the way that a reader meets it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sabiya_crawl.policy.outcomes import Reason
from sabiya_crawl.policy.sabiya import SABIYARANKBOT
from sabiya_crawl.rank.checks.declare import LINKS, Check
from sabiya_crawl.rank.checks.weights import FAILING_SCORE, GOOD_SCORE
from sabiya_crawl.rank.findings import CheckOutcome
from sabiya_crawl.rank.fixes.robots import let_us_in
from sabiya_crawl.rank.items import Competitor, Earlier, Files, Finding
from sabiya_crawl.rank.report.addresses import site_name
from sabiya_crawl.rank.report.words import WORDS
from sabiya_crawl.rank.result import Result
from sabiya_crawl.rank.site.files import is_undercounted
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import distinct, say
from sabiya_crawl.rank.verdict import uncapped_score, unread_pages
from sabiya_crawl.reading.urls import is_file, origin_of
from sabiya_crawl.reports.text import Text

_PLACES = {
    "head": ("<link", "<meta", "<title", "<script"),
    "body": ("<a ",),
    "robots": ("User-agent",),
    "sitemap": ("<?xml",),
}


class Row(NamedTuple):
    """One thing to change, and the pages that it is on."""

    evidence: str
    details: tuple[str, ...]
    snippet: str | None
    urls: list[str]
    is_new: bool


def grade(score: int | None) -> str:
    if score is None:
        return "none"
    return "good" if score >= GOOD_SCORE else "fair" if score > FAILING_SCORE else "poor"


def basis(result: Result) -> Text | None:
    """How much of the site the score rests on, when that is not all of it."""
    read, unread = len(result.site.read), unread_pages(result.site)
    return say(*WORDS["basis"], read, read + unread) if read and unread else None


def obstacle(result: Result) -> str | None:
    """What keeps our crawler out, if the owner can lift it."""
    site = result.site
    if site.closed_to_us or (site.shortfall and site.shortfall.reason is Reason.ROBOTS_BLOCKED):
        return "robots"
    return "wall" if any(page.facts.reason is Reason.BOT_WALL for page in site.pages.values()) else None


def to_paste(result: Result) -> list[str]:
    """What the owner needs in order to lift the obstacle."""
    return let_us_in(result.site) if obstacle(result) == "robots" else [SABIYARANKBOT.name]


def changed(result: Result, change: str) -> list[Finding]:
    return [finding for finding in result.findings if finding.change == change]


def tally(findings: Sequence[Finding | Earlier], result: Result) -> str:
    """Kinds of problem, as at the top of the report, and the export's rows where they are more."""
    kinds, rows = len({finding.check for finding in findings}), len(findings)
    return f"{kinds} ({WORDS['causes'].of(result.lang)}: {rows:,})" if rows > kinds else str(kinds)


def withholds_orphans(result: Result) -> bool:
    site = result.site
    return bool(site.read and site.files.listed) and not site.knows_links


def is_about_targets(outcome: CheckOutcome) -> bool:
    """A bad link is one fault at the address that it leads to, however many pages hold it."""
    return outcome.check.area is LINKS and all(hits[0].target for hits in outcome.groups.values())


def failed(result: Result, tips: bool = False) -> list[CheckOutcome]:
    return [outcome for outcome in result.outcomes if outcome.groups and outcome.check.is_tip == tips]


def gain(outcome: CheckOutcome, result: Result) -> int:
    """What this fix alone adds to the score. Nothing is promised while unlisted pages hold the score down."""
    audit = result.audit
    without = uncapped_score(other.cost for other in result.outcomes if other is not outcome)
    return 0 if audit.score is None else max(0, min(audit.listing.score_cap, without) - audit.score)


def rows_of(outcome: CheckOutcome, result: Result) -> list[Row]:
    """A check's evidence, each piece once with its pages, the most widespread first."""
    new = set(result.audit.changes.new) if result.audit.changes else set()
    rows: dict[tuple[str, tuple[str, ...], str | None], Row] = {}
    holders: dict[str, list[str]] = defaultdict(list)
    for fingerprint, hits in outcome.groups.items():
        for hit in hits:
            if hit.details and outcome.check.page_test:
                for detail in hit.details:
                    holders[detail].append(hit.url)
                continue
            key = (_evidence(hit, outcome.check, result), hit.details, outcome.snippets.get(hit))
            rows.setdefault(key, Row(*key, [], fingerprint in new)).urls.append(hit.url)
    # The logo that is on every page is listed once, apart from each page's own pictures.
    together: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for detail, urls in holders.items():
        together[tuple(urls)].append(detail)
    is_new = new.issuperset(outcome.groups)
    lists = (Row("", tuple(details), None, list(urls), is_new) for urls, details in together.items())
    return sorted([*rows.values(), *lists], key=lambda row: -len(row.urls))


def shared_snippet(outcome: CheckOutcome) -> str | None:
    """The one text that mends every page, if there is one."""
    texts = set(outcome.snippets.values())
    return texts.pop() if len(texts) == 1 and len(outcome.snippets) == len(set(outcome.hits)) else None


def checks_by_page(result: Result) -> tuple[list[Check], dict[str, list[Check]]]:
    """The checks with a cause that most pages share, and what else each page fails."""
    shared: list[Check] = []
    own = defaultdict(list)
    for outcome in result.outcomes:
        causes = [{hit.url for hit in hits} for hits in outcome.groups.values() if not outcome.check.is_tip]
        narrow = [urls for urls in causes if len(urls) <= max(2, len(result.site.read) / 2)]
        if len(narrow) < len(causes):
            shared.append(outcome.check)
        for url in set().union(*narrow):
            own[url].append(outcome.check)
    return shared, own


def sitemap_count(files: Files) -> str:
    is_more = is_undercounted(files.sitemaps, files.sitemap_limit_reached)
    return f"{files.sitemap_urls:,}{'+' if is_more else ''}"


def why_unread(reason: Reason | None) -> Text:
    return WORDS.get(f"why:{reason}", WORDS["why:other"])


def rival_name(rival: Competitor) -> str:
    """As it was typed, then where it led if that is another site."""
    return " → ".join(dict.fromkeys(map(site_name, (rival.given_url, rival.url))))


def _evidence(hit: Hit, check: Check, result: Result) -> str:
    # Under its own heading, a problem need not be said again, nor the site's address.
    text = "" if hit.evidence == check.problem else hit.evidence.of(result.lang)
    return text.replace(f"{origin_of(result.site.url)}/", "/") if hit.target else text


def unopened_files(result: Result) -> list[str]:
    return distinct(url for outcome in result.outcomes for url in outcome.unexamined if is_file(url))


def places_by_check(findings: Sequence[Finding | Earlier]) -> dict[str, list[str]]:
    places: dict[str, dict[str, None]] = defaultdict(dict)
    for finding in findings:
        places[finding.check] |= dict.fromkeys([finding.target] if finding.target else finding.pages)
    return {check: list(urls) for check, urls in places.items()}


def where_to_paste(outcome: CheckOutcome) -> Text | None:
    """For a site whose platform gives no steps of its own."""
    snippet = next(iter(outcome.snippets.values()))
    place = next((place for place, starts in _PLACES.items() if snippet.startswith(starts)), None)
    return WORDS[f"into:{place}"] if place and not outcome.steps else None
