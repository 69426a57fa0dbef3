"""What the parts of one run share: the store, the browser, the stats, and whether it is a round."""

import time

from sabiya_crawl.engine.job import Job
from sabiya_crawl.news.browser.tabs import Browser
from sabiya_crawl.news.crawl.rendering import BrowserUse
from sabiya_crawl.news.crawl.stats import RunStats
from sabiya_crawl.news.sources.listed import Listed
from sabiya_crawl.news.store import sources
from sabiya_crawl.news.store.database import Database


class Run:
    """A round ends when no work can start now. What it puts off is left for the next run."""

    def __init__(self, job: Job, stats: RunStats, is_round: bool) -> None:
        self.job, self.stats, self.is_round = job, stats, is_round
        self.db = Database(job.context.config.database)
        self.browser, self.browser_use = Browser(job), BrowserUse()
        # The sources that were given. With None, all that are stored are followed.
        self.source_ids: set[int] | None = None
        self.started = 0.0

    async def open(self, given: list[Listed]) -> None:
        await self.db.open()
        if given:
            self.source_ids = set(await self.db.run(sources.add, given, time.time()))
        self.started = time.time()

    def due_by(self) -> float:
        """A round takes each poll and each link once, however long it lasts."""
        return self.started if self.is_round else time.time()
