"""Which page to read next: the most important, and only a taste of each trap."""

import heapq
import math
import re
from collections import Counter
from urllib.parse import urlsplit

from sabiya_crawl.rank.site.addresses import is_page, is_utility
from sabiya_crawl.rank.site.traps import trap_of
from sabiya_crawl.reading.addresses import is_paged
from sabiya_crawl.reading.urls import origin_of

# Sitemap entries come after the homepage's own links, level with the pages behind those.
SITEMAP_DEPTH = 2
# Puts a trap's samples after every other page.
_TRAP_RANK = 1000

_DIGITS = re.compile(r"\d+")


class Frontier:
    def __init__(self, home: str) -> None:
        self._origin = origin_of(home)
        # Rank, order of arrival, address and depth.
        self._heap: list[tuple[float, int, str, int]] = []
        self._waiting: dict[str, int] = {}
        self._settled: set[str] = set()
        self.skipped: set[str] = set()
        self._sections: Counter[str] = Counter()
        self._samples: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def known(self) -> int:
        return len(self._waiting) + len(self._settled) + len(self.skipped)

    def add(self, url: str, depth: int, listed: bool = False, first: bool = False) -> None:
        """The owner vouches for a `listed` address, so it is never taken for a trap."""
        if url in self._settled or (url in self.skipped and not listed):
            return
        if url in self._waiting and self._waiting[url] <= depth:
            return
        if not is_page(url):
            self._settled.add(url)
            return
        trap = None if listed or first else trap_of(url)
        if trap and url not in self._waiting:
            self._samples[trap.family] += 1
            if self._samples[trap.family] > trap.samples:
                self.skipped.add(url)
                return
        self.skipped.discard(url)
        self._waiting[url] = depth
        rank = -1 if first else depth + self._dullness(url) + (_TRAP_RANK if trap else 0)
        heapq.heappush(self._heap, (rank, len(self._waiting) + len(self._settled), url, depth))

    def pop(self) -> tuple[str, int] | None:
        while self._heap:
            _, _, url, depth = heapq.heappop(self._heap)
            if self.claim(url):
                return url, depth
        return None

    def claim(self, url: str) -> bool:
        """Take an address for reading. False if it has been taken before."""
        if url in self._settled:
            return False
        self._settled.add(url)
        self._waiting.pop(url, None)
        self.skipped.discard(url)
        return True

    def _dullness(self, url: str) -> float:
        """A section's hundredth page tells less than another section's first."""
        section = _section_of(url)
        self._sections[section] += 1
        crowding = math.log2(self._sections[section]) / (3 if section else 12)
        return crowding + 3 * is_utility(url) + is_paged(url) + 2 * (origin_of(url) != self._origin)


def _section_of(url: str) -> str:
    """The page's folder, whatever its numbers. At the top, addresses with a query make one section."""
    if folder := urlsplit(url).path.strip("/").rpartition("/")[0]:
        return _DIGITS.sub("0", folder)
    return "?" if "?" in url else ""
