"""`watch=true`: follow the sources until a signal, wait out a store that is down, and say how it goes."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from types import FrameType

from sabiya_crawl.engine.job import Job
from sabiya_crawl.engine.state.pruning import prune_ledgers
from sabiya_crawl.engine.state.request_log import prune_log
from sabiya_crawl.engine.state.robots_cache import prune_copies
from sabiya_crawl.news.crawl.metrics import HealthCheck, Metrics, serve
from sabiya_crawl.news.crawl.run import Run
from sabiya_crawl.news.crawl.scheduler import Scheduler, tidy_store
from sabiya_crawl.news.sources.listed import Listed
from sabiya_crawl.news.store import totals
from sabiya_crawl.policy.outcomes import Advice
from sabiya_crawl.policy.sofaar import HOUR

logger = logging.getLogger(__name__)

_STOPPED = Advice(
    "Stopped as asked. What waits stays queued.", "توقفت المتابعة كما طُلب، وما ينتظر يبقى في الطابور."
)


async def follow(job: Job, given: list[Listed]) -> None:
    run = Run(job, metrics := Metrics(), is_round=False)
    with closing(run.db):
        opening = asyncio.create_task(run.open(given))
        with _on_first_signal(opening.cancel):
            await asyncio.wait([opening])
        if not opening.cancelled():
            opening.result()
            await _watch(run, metrics)
    job.outcome.note = _STOPPED


async def _watch(run: Run, metrics: Metrics) -> None:
    run.db.is_patient, scheduler = True, Scheduler(run)
    async with AsyncExitStack() as stack:
        stack.enter_context(_on_first_signal(scheduler.stop))
        if address := run.job.context.config.metrics_address:
            await serve(stack, address, metrics, HealthCheck(run, scheduler))
        stack.callback(asyncio.create_task(_tidy_up(run)).cancel)
        await scheduler.run()


async def _tidy_up(run: Run) -> None:
    db, config, bot = run.db, run.job.context.config, run.job.context.bot
    if not (await db.read(totals.read, time.time())).sources:
        logger.warning("No sources are stored yet. They are followed as soon as `sources add` gives them.")
    while True:
        await asyncio.sleep(HOUR)
        await db.run(tidy_store, time.time())
        try:
            await asyncio.to_thread(prune_log, config.state_dir, config.log_days)
            await asyncio.to_thread(prune_copies, config.state_dir, bot.robots_lifetime)
            await asyncio.to_thread(prune_ledgers, config.state_dir)
        except OSError as error:
            logger.error("Cannot prune the state folder: %s", error)


@contextmanager
def _on_first_signal(stop: Callable[[], object]) -> Iterator[None]:
    """A second signal goes to Scrapy, which does not wait for requests in flight."""
    loop = asyncio.get_running_loop()

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def heard(number: int, frame: FrameType | None) -> None:
        restore()
        loop.call_soon_threadsafe(stop)

    before = {number: signal.signal(number, heard) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield
    finally:
        restore()
