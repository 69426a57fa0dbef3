"""Post each ended job's `job` item to SABIYA_CALLBACK_URL, until the back end has taken it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import ip_network

from aiohttp import ClientError
from twisted.internet.threads import deferToThread
from twisted.logger import Logger

from sabiya_crawl.engine.calls import call
from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.service import project_settings
from sabiya_crawl.operating.service.results import JobName, Results
from sabiya_crawl.policy.outcomes import CrawlError

log = Logger()

_TIMEOUT, _LONGEST_WAIT = 10, 60
_AT_ONCE = 4
# The operator chose this address, and a back end is usually private. Crawls stay as guarded as they were.
_ANY_ADDRESS = [ip_network("0.0.0.0/0"), ip_network("::/0")]


@dataclass
class _Tries:
    failures: int = 0
    due: float = 0


class Callbacks:
    def __init__(self, results: Results) -> None:
        settings = project_settings()
        self._url = (settings["SABIYA_CALLBACK_URL"] or "").strip()
        self.is_on = bool(self._url)
        self._config = replace(Config.read(settings), allowed_networks=_ANY_ADDRESS)
        self._results = results
        self._sending: set[JobName] = set()
        self.owed = {name: _Tries() for name in results.owed_callbacks()} if self.is_on else {}
        # Why the last post failed, until one succeeds.
        self.trouble: str | None = None

    def add(self, name: JobName) -> None:
        if self.is_on:
            self.owed[name] = _Tries()
            self.send_due()

    def send_due(self) -> None:
        """Those that have failed least go first, so an item that is always refused holds up no other."""
        now = time.monotonic()
        due = [name for name, tries in self.owed.items() if tries.due <= now and name not in self._sending]
        for name in sorted(due, key=lambda name: self.owed[name].failures)[: _AT_ONCE - len(self._sending)]:
            self._sending.add(name)
            deferToThread(self._deliver, name).addBoth(self._settle, name)

    def _deliver(self, name: JobName) -> str | None:
        """What went wrong, in words that hold no part of the address, which may be a secret."""
        try:
            # An item that is no longer kept cannot be sent.
            status = asyncio.run(self._post(item)) if (item := self._results.job_item(name)) else 200
        except (ClientError, CrawlError, OSError) as error:
            return type(error).__name__
        return None if 200 <= status < 300 else f"HTTP {status}"

    async def _post(self, item: bytes) -> int:
        headers = {"Content-Type": "application/json"}
        async with call(self._config, "POST", self._url, _TIMEOUT, data=item, headers=headers) as answer:
            return answer.status

    def _settle(self, failure: object, name: JobName) -> None:
        self._sending.remove(name)
        self.trouble = (
            None if failure is None else failure if isinstance(failure, str) else "an internal error"
        )
        if self.trouble:
            tries = self.owed[name]
            tries.failures += 1
            tries.due = time.monotonic() + min(2 ** min(tries.failures - 1, 10), _LONGEST_WAIT)
            log.warn("The callback of job {job} failed: {why}", job=name.job, why=self.trouble)
        else:
            del self.owed[name]
            with suppress(OSError):
                self._results.settle_callback(name)
            # After a failure the launcher's tick sends the next, so a back end in trouble is not flooded.
            self.send_due()
