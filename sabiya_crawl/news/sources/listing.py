"""What a feed, sitemap or page has listed before. It holds hashes alone, so a purge leaves nothing here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from sabiya_crawl.news.links import own_path
from sabiya_crawl.news.sources.model import Link, Source
from sabiya_crawl.policy.sofaar import HOUR, LONGEST_OUTAGE
from sabiya_crawl.reading.text import fold
from sabiya_crawl.reading.tracking import without_tracking

MOST_ENTRIES = 1_000
# A feed with fewer entries than this is not short for want of room.
FULL_FEED = 10
_DIGEST = 8
# Of the addresses that were passed over, this many of the latest are kept: three full sitemaps.
_MOST_DIGESTS = 150_000
# A column that comes daily under one title and one id is a new article each day.
_SAME_STORY = 12 * HOUR
_STORY_NUMBER = re.compile(r"(?<!\d)(?!20\d\d[01]\d(?:[0-3]\d)?(?!\d))\d{5,}")
_WORDS = re.compile(r"\w+")


class Known(NamedTuple):
    """One entry. A part that it lacks, or shares with others of its list, is empty."""

    url_key: str
    moment: float
    id: str
    # As it was written, and as its folded words.
    title: str
    words: str
    # See `links.own_path`.
    path: str
    number: str
    date: str
    # It is on one of the source's own sites.
    is_own: bool


@dataclass
class Listing:
    # The digests of addresses that were listed as old, and of those that were listed without a date.
    old: bytes = b""
    undated: bytes = b""
    entries: list[Known] = field(default_factory=list)


def digest(address: str) -> bytes:
    """Far cheaper than an article's key, as a sitemap has 50,000. It takes the address as it is written."""
    plain = address.partition("://")[2].removeprefix("www.").rstrip("/").lower() or address
    return blake2b(plain.encode(errors="replace"), digest_size=_DIGEST).digest()


def spellings(url: str) -> set[bytes]:
    """The digests that another list may know this address by."""
    return set(map(digest, {url, unquote(url), without_tracking(url)}))


def unpacked(digests: bytes) -> set[bytes]:
    return {digests[start : start + _DIGEST] for start in range(0, len(digests), _DIGEST)}


def extended(digests: bytes, more: set[bytes]) -> bytes:
    return (digests + b"".join(more and more - unpacked(digests)))[-_MOST_DIGESTS * _DIGEST :]


def described(links: Sequence[Link], ids: dict[str, str], source: Source) -> list[Known]:
    """`ids` has each link's id in its feed, by its key."""
    parts = [
        (
            " ".join(_WORDS.findall(fold(link.title or ""))),
            own_path(link.url) or "",
            " ".join(_STORY_NUMBER.findall(urlsplit(link.url).path)),
        )
        for link in links
    ]
    paths, numbers = (Counter(part[place] for part in parts) for place in (1, 2))
    return [
        Known(
            link.url_key,
            round(link.moment),
            _hash(ids.get(link.url_key)),
            _hash(link.title),
            _hash(words),
            _hash(path if paths[path] == 1 else ""),
            _hash(number if numbers[number] == 1 else ""),
            _hash(link.published_at),
            source.is_on(link.site),
        )
        for link, (words, path, number) in zip(links, parts, strict=True)
    ]


def matched(entries: Sequence[Known], before: Sequence[Known]) -> Iterator[Known | None]:
    """For each entry, the one that this feed listed before as the same article (F8)."""
    by_key = {known.url_key: known for known in before}
    listed = {entry.url_key for entry in entries}
    # An entry that is still listed under its own address has not moved to another.
    gone = {mark: known for known in before if known.url_key not in listed for mark in _marks(known)}
    for entry in entries:
        found = (gone[mark] for mark in _marks(entry) if mark in gone)
        same = (
            k for k in found if (k.path and k.path == entry.path) or entry.moment - k.moment < _SAME_STORY
        )
        yield by_key.get(entry.url_key) or next(same, None)


def remembered(entries: Sequence[Known], before: Sequence[Known], now: float) -> list[Known]:
    """An entry may leave a feed and come back."""
    listed = {entry.url_key for entry in entries}
    gone = (k for k in before if k.url_key not in listed and k.moment > now - LONGEST_OUTAGE)
    return [*entries, *gone][:MOST_ENTRIES]


def _marks(entry: Known) -> list[tuple[str, ...]]:
    """Two entries with any of these in common are one article. An id alone may be a place in the feed."""
    marks = [(entry.id, entry.words), (entry.id, entry.path), (entry.path, entry.words, entry.date)]
    return [mark for mark in marks if all(mark)]


def _hash(text: str | None) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=5).hexdigest() if text else ""
