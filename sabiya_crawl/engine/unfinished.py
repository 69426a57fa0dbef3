"""The `job` item of a job that could not write its own."""

import mmap
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from sabiya_crawl.engine.outcome import job_item
from sabiya_crawl.engine.state.files import open_shared
from sabiya_crawl.engine.state.request_log import count_sent
from sabiya_crawl.policy.outcomes import CrawlError

_JOB_ITEM = b'{"type":"job",'


def end_items(file: Path, job_id: str, error: CrawlError, state_dir: Path, started: float | None) -> None:
    """Make a Scrapyd job's items end with a `job` item, unless they do. `started` is None if it never ran."""
    with open_shared(file) as items:
        ending, end = _ending(items)
        if ending:
            return
        item = job_item(
            job_id,
            file.parent.name,
            "failed",
            error,
            requests=count_sent(state_dir, job_id, started) if started else 0,
            seconds=max(time.time() - started, 0) if started else 0,
        )
        items.truncate(end)  # A line that the job left half written.
        items.seek(end)
        rest = item.model_dump_json().encode() + b"\n"
        while rest:  # A disk that fills takes a part without an error, and refuses only the next write.
            rest = rest[items.write(rest) :]


def job_line(file: Path) -> bytes | None:
    """The `job` item that the items end with, as it is written."""
    with suppress(FileNotFoundError), file.open("r+b") as items:
        return _ending(items)[0] or None
    return None


def drop_ending(file: Path) -> None:
    """Leave only whole items, and no `job` item, so that the job can go on with them."""
    with open_shared(file) as items:
        ending, end = _ending(items)
        items.truncate(end - len(ending))


def _ending(file: BinaryIO) -> tuple[bytes, int]:
    """The last whole line if it is a `job` item, and where the whole lines end."""
    if not file.seek(0, 2):
        return b"", 0
    with mmap.mmap(file.fileno(), 0) as data:
        end = data.rfind(b"\n") + 1
        last = data[data.rfind(b"\n", 0, max(end - 1, 0)) + 1 : end]
    return last if last.startswith(_JOB_ITEM) else b"", end
