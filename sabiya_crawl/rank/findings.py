"""Run every check on a site, and gather the hits into findings."""

import hashlib
from collections import Counter
from itertools import accumulate

from sabiya_crawl.rank.checks import CHECKS
from sabiya_crawl.rank.checks.causes import without_consequences
from sabiya_crawl.rank.checks.declare import Check
from sabiya_crawl.rank.checks.weights import BY_SEVERITY, LEAST_SHARE
from sabiya_crawl.rank.fixes.snippets import snippets_for
from sabiya_crawl.rank.fixes.steps import steps_for
from sabiya_crawl.rank.items import CheckResult, Finding
from sabiya_crawl.rank.site.addresses import page_key
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.text import Measure, distinct, say
from sabiya_crawl.reports.text import Lang, readable

_BARRIERS = (
    "robots-blocks-search",
    "page-noindex",
    "canonical-other-site",
    "canonical-other-page",
    "page-blocked",
)
# The same evidence on this many pages comes from the template.
_TEMPLATE = 4
# A spreadsheet's cell holds 32,767 characters.
_LISTED_CHARACTERS = 20_000


class CheckOutcome:
    """How one check ended."""

    def __init__(self, check: Check, site: Site, found: list[Hit] | None, kept: list[Hit]) -> None:
        """`found` is None if it was not run. `kept` lacks the hits that another check accounts for."""
        self.check, self.was_run, self.all_hits = check, found is not None, found or []
        self.who, self.steps = steps_for(check, site.facts.platform)
        self.unexamined = check.unexamined(site) if check.unexamined and site.read else []
        self.hits = _by_template(check, kept)
        self.cost = _cost(check, {hit.url for hit in self.hits}, site)
        self.snippets = snippets_for(check.id, site, self.hits)
        # The hits of each finding. It speaks of its first page, which should be one with something to paste.
        self.groups: dict[str, list[Hit]] = {}
        for hit in sorted(self.hits, key=lambda hit: hit not in self.snippets):
            self.groups.setdefault(_fingerprint(check, hit, site), []).append(hit)

    @property
    def has_passed(self) -> bool:
        return self.was_run and not (self.all_hits or self.unexamined)

    def result(self) -> CheckResult:
        return CheckResult(
            check=self.check.id,
            area=self.check.area.id,
            severity=self.check.severity,
            result="failed" if self.groups else "passed" if self.has_passed else "not_checked",
            pages=len({hit.url for hit in self.hits}),
            not_examined=len(self.unexamined),
            cost=round(self.cost, 2),
        )

    def findings(self, lang: Lang) -> list[Finding]:
        return [self._finding(fingerprint, hits, lang) for fingerprint, hits in self.groups.items()]

    def _finding(self, fingerprint: str, hits: list[Hit], lang: Lang) -> Finding:
        first, urls = hits[0], distinct(hit.url for hit in hits)
        evidence = first.evidence.of(lang)
        if any(hit.evidence != first.evidence for hit in hits):
            evidence += say(" (one of {} pages)", " (مثال من صفحات عددها {})", len(urls)).of(lang)
        elif len(urls) > 1:
            evidence += say(" (on {} pages)", " (عدد الصفحات: {})", len(urls)).of(lang)
        snippets = {hit.url: snippet for hit in hits if (snippet := self.snippets.get(hit))}
        own = snippets if len(set(map(self.snippets.get, hits))) > 1 else {}
        return Finding(
            check=self.check.id,
            severity=self.check.severity,
            url=first.url,
            problem=self.check.problem.of(lang),
            evidence=evidence,
            fix=self.check.fix.of(lang),
            snippet=self.snippets.get(first),
            snippets={url: snippets[url] for url in _fitting(list(own), own)},
            who=self.who,
            steps=self.steps.of(lang) if self.steps else None,
            area=self.check.area.id,
            details=list(map(readable, _fitting(distinct(d for hit in hits for d in hit.details)))),
            target=first.target,
            page_count=len(urls),
            pages=_fitting(urls),
            fingerprint=fingerprint,
        )


def judge(site: Site) -> list[CheckOutcome]:
    """Every check's outcome: the most severe first, and of those the most costly."""
    run = {check.id: _run(check, site) for check in CHECKS.values()}
    kept = without_consequences({name: hits or [] for name, hits in run.items()})
    outcomes = [CheckOutcome(check, site, run[name], kept[name]) for name, check in CHECKS.items()]
    # What keeps pages from being listed holds the whole score down, whatever it costs by itself.
    outcomes.sort(key=lambda o: (-BY_SEVERITY[o.check.severity], o.check.id not in _BARRIERS, -o.cost))
    return outcomes


def _run(check: Check, site: Site) -> list[Hit] | None:
    """None if the site lacks what the check needs."""
    if check.site_test:
        return list(check.site_test(site)) if check.needs(site) else None
    if not any(map(check.applies, site.originals)):
        return None
    return [hit for page in site.originals for hit in page.faults.get(check.id, ())]


def _fingerprint(check: Check, hit: Hit, site: Site) -> str:
    subject = page_key(site.url) + hit.cause if hit.cause else page_key(hit.target or hit.url)
    return hashlib.sha256(f"{check.id} {subject}".encode(errors="replace")).hexdigest()[:16]


def _cost(check: Check, failing: set[str], site: Site) -> float:
    """The percentage of the score that a check takes, given the addresses that fail it."""
    if not failing:
        return 0.0
    if site.url in failing:
        return check.home_weight
    if site.files.robots.url in failing:
        return check.weight
    spread = min(1, len(failing) / max(1, len(site.read)))
    return check.weight * (LEAST_SHARE + (1 - LEAST_SHARE) * spread)


def _by_template(check: Check, hits: list[Hit]) -> list[Hit]:
    """Give one cause to the pages that share their evidence, and to all those with one tip.

    A measure counts as shared whatever its number. A few errors or warnings keep a finding each.
    """
    loose = Counter(hit.evidence for hit in hits if not (hit.target or hit.cause))
    least = 2 if check.is_tip else _TEMPLATE
    causes = {evidence: evidence.en for evidence, count in loose.items() if count >= least}
    alike = [evidence for evidence in loose if check.is_tip or isinstance(evidence, Measure)]
    if sum(loose[evidence] for evidence in alike) >= _TEMPLATE:
        causes |= dict.fromkeys(alike, "any")
    return [hit if hit.target or hit.cause else hit._replace(cause=causes.get(hit.evidence)) for hit in hits]


def _fitting(texts: list[str], beside: dict[str, str] | None = None) -> list[str]:
    """As many as a spreadsheet's cell holds. The report has them all."""
    sizes = accumulate(len(text) + 4 + (len(beside[text]) if beside else 0) for text in texts)
    return [text for text, size in zip(texts, sizes, strict=True) if size <= _LISTED_CHARACTERS]
