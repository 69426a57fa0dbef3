"""What a bot may do with an address. It asks the site for robots.txt alone, as any job would."""

from dataclasses import replace
from typing import Any

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.rules.pace import Ledger
from sabiya_crawl.engine.state.pacer import now
from sabiya_crawl.items import Model
from sabiya_crawl.policy.model import PAGE_CAP, Feature, Purpose
from sabiya_crawl.policy.outcomes import NO_ANSWER, CrawlError, InvalidInput, Reason
from sabiya_crawl.policy.sabiya import INSPECT, RANK
from sabiya_crawl.policy.sofaar import NEWS
from sabiya_crawl.reading.moments import iso
from sabiya_crawl.reading.urls import site_of
from sabiya_crawl.spiders.arguments import SiteArgs
from sabiya_crawl.spiders.base import JobSpider

_EXCEPTIONS = {
    INSPECT.bot.name: "A booking check still asks for its link",
    RANK.bot.name: "Rank still reads robots.txt, sitemaps and llms.txt, and the status of /",
}


class Explanation(Model):
    url: str
    bot: str
    allowed: bool
    reason: Reason | None = None
    # The line that decided, or why none did.
    rule: str
    exception: str | None = None
    robots_read_at: str | None = None
    robots_good_until: str | None = None
    site: str
    gap_seconds: float
    gap_set_by: str
    at_once: int
    crawl_delay: float | None = None
    operator_rate: float | None
    blocked_by_operator: bool
    paused_until: str | None
    daily_requests: int | None
    daily_requests_used: int | None


def feature_named(name: str, config: Config) -> Feature:
    """The rules of the bot with this name, which may be given without "Bot"."""
    features = {config.named(feature.bot).name: feature for feature in (INSPECT, RANK, NEWS)}
    known = {bot.lower().removesuffix("bot"): feature for bot, feature in features.items()}
    known |= {"rank": RANK, "sofaar": NEWS}
    if feature := known.get(name.strip().lower().partition("/")[0].removesuffix("bot")):
        return replace(feature, caps={Purpose.ROBOTS: PAGE_CAP})
    raise InvalidInput(f"there is no bot {name!r}: choose from {', '.join(features)}")


def _refused(reason: Reason, rule: str) -> dict[str, Any]:
    return {"allowed": False, "reason": reason, "rule": rule}


class ExplainSpider(JobSpider[SiteArgs]):
    """A subclass gives the `feature`."""

    name = "explain"
    arguments = SiteArgs
    explanation: Explanation | None = None

    async def run(self, args: SiteArgs) -> None:
        tried = []
        for url in args.url:
            tried.append((url, await self._verdict(url)))
            if tried[-1][1].get("reason") not in NO_ANSWER - {Reason.DOMAIN_NOT_FOUND}:
                break
        else:
            del tried[1:]
        url, facts = tried[-1]
        with self.job.context.pacer.ledger(site_of(url)) as ledger:
            facts |= self._pace(ledger)
        if ledger.blocked:
            facts |= _refused(Reason.ADDRESS_NOT_ALLOWED, "blocked by the operator")
        self.explanation = Explanation(url=url, bot=self.job.context.bot.name, site=site_of(url), **facts)

    async def _verdict(self, url: str) -> dict[str, Any]:
        try:
            copy, rules, usable_until = await self.job.robots(url)
        except CrawlError as error:
            return _refused(error.reason, error.detail)
        if copy.failure:
            return _refused(copy.failure, copy.note)
        verdict = rules.verdict(url)
        return {
            "allowed": verdict.allowed,
            "reason": None if verdict.allowed else Reason.ROBOTS_BLOCKED,
            "rule": copy.note or verdict.rule,
            "exception": None if verdict.allowed else _EXCEPTIONS.get(self.job.context.bot.name),
            "robots_read_at": iso(copy.fetched_at),
            "robots_good_until": iso(usable_until),
            "crawl_delay": rules.crawl_delay or None,
        }

    def _pace(self, ledger: Ledger) -> dict[str, Any]:
        bot, moment = self.job.context.bot, now()
        asked = ledger.asked_gap(bot.pace, bot.name, moment)
        # Of equal gaps, the later one here is named.
        causes = {
            ledger.backoff: "back-off after 429 or 503",
            asked: "Crawl-delay",
            ledger.gap: "the operator's rate",
            bot.pace.gap: "the usual pace",
        }
        budget = ledger.daily_requests or bot.pace.daily_requests
        return {
            "gap_seconds": round(max(causes), 3),
            "gap_set_by": causes[max(causes)],
            "at_once": bot.pace.concurrency,
            "operator_rate": ledger.gap or None,
            "blocked_by_operator": ledger.blocked,
            "paused_until": iso(ledger.paused_until) if ledger.paused_until > moment.wall else None,
            "daily_requests": budget,
            "daily_requests_used": ledger.used(moment)[0] if budget else None,
        }
