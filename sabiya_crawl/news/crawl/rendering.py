"""When a page is worth the browser (F10)."""

import time

from sabiya_crawl.policy.sofaar import DAY

# A site's clips and galleries have no text either, and each try spends some of its budget.
_FRUITLESS_IN_A_ROW = 3


class BrowserUse:
    def __init__(self) -> None:
        self._fruitless: dict[str, list[float]] = {}

    def is_worth_trying(self, site: str) -> bool:
        tries = self._fruitless.get(site, [])
        return len(tries) < _FRUITLESS_IN_A_ROW or tries[-1] < time.monotonic() - DAY

    def note(self, site: str, has_helped: bool) -> None:
        tries = self._fruitless.pop(site, [])
        if not has_helped:
            self._fruitless[site] = [*tries, time.monotonic()][-_FRUITLESS_IN_A_ROW:]
