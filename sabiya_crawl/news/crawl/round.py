"""One round of the news spider: everything that is due, and then how it went."""

import time
from contextlib import closing

from sabiya_crawl.engine.job import Job
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.crawl.scheduler import Scheduler
from sabiya_crawl.news.crawl.stats import RunStats
from sabiya_crawl.news.sources.health import SourceStatus, statuses
from sabiya_crawl.news.sources.listed import Listed
from sabiya_crawl.policy.outcomes import Advice, CrawlError, Reason
from sabiya_crawl.reading.moments import iso


async def follow(job: Job, given: list[Listed]) -> None:
    run = Run(job, RunStats(), is_round=True)
    with closing(run.db):
        await run.open(given)
        await Scheduler(run).run()
        stored = await run.db.read(statuses, time.time())
    outcome, source_ids = job.outcome, run.source_ids
    followed = [found for found in stored if source_ids is None or found.source.id in source_ids]
    if not followed:
        raise CrawlError(Reason.NOTHING_FOUND, "no sources are stored yet: give one with -a url=...")
    broken = [found.failure for found in followed if found.failure]
    # Asked for by name, a source that has never worked is a failure even when no poll was due.
    refused = [f.failure for f in followed if f.failure and (f.is_blocked or not f.has_worked) and source_ids]
    if error := run.stats.first_error or next(iter(refused), None):
        all_failed = len(broken) == len(followed) and not outcome.items
        (outcome.fail if all_failed else outcome.fall_short)(error)
    elif not outcome.requests:
        outcome.note = Advice("Nothing is due.", "لم يحن موعد أي مصدر.")
    outcome.remark = _remark(followed, len(broken))


def _remark(followed: list[SourceStatus], broken: int) -> Advice | None:
    en, ar = [], []
    if broken:
        en.append(f"Sources that do not work: {broken} of {len(followed)}; `sources health` says why.")
        ar.append(f"المصادر التي لا تعمل: {broken} من {len(followed)}، والسبب في \u2066sources health\u2069.")
    if polls := [found.next_poll for found in followed if found.next_poll is not None]:
        en.append(f"The next poll is at {iso(min(polls))}.")
        ar.append(f"موعد الفحص التالي \u2066{iso(min(polls))}\u2069.")
    return Advice(" ".join(en), " ".join(ar)) if en else None
