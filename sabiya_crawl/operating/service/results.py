"""A node's files: each job's items and log, and a mark while it runs or its callback is owed."""

import errno
import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from scrapyd.config import Config as ScrapydConfig

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.state.files import is_locked, open_descriptor
from sabiya_crawl.engine.unfinished import drop_ending, end_items, job_line
from sabiya_crawl.operating.service import PROJECT, project_settings
from sabiya_crawl.policy.outcomes import CrawlError, Reason

Message = dict[str, Any]

# With less room than this, a job would fail for our sake. It waits instead.
_LEAST_FREE_BYTES = 5_000_000


class JobName(NamedTuple):
    project: str
    spider: str
    job: str


def cannot_write(error: Exception) -> str:
    return f"cannot write to the state folder: {getattr(error, 'strerror', None) or error}"


class Results:
    def __init__(self, config: ScrapydConfig) -> None:
        self._items, self._logs = (Path(config.get(name)).absolute() for name in ("items_dir", "logs_dir"))
        self._running = Path(config.get("dbs_dir"), "running").absolute()
        self._owed = self._running.with_name("callbacks")
        self._kept_seconds = config.getfloat("days_to_keep") * 86_400
        self._state_dir = Config.read(project_settings()).state_dir

    def items(self, name: JobName) -> Path:
        return self._items / name.project / name.spider / f"{name.job}.jl"

    def log(self, name: JobName) -> Path:
        return self._logs / name.project / name.spider / f"{name.job}.log"

    def spider_of(self, project: str, job: str) -> str | None:
        """The spider that has files under this id. A job's log is made when it is accepted."""
        for folder, path_of in ((self._logs, self.log), (self._items, self.items)):
            for spider in (folder / project).glob("*"):
                if path_of(JobName(project, spider.name, job)).exists():
                    return spider.name
        return None

    def begin(self, name: JobName) -> dict[str, str]:
        """Mark the job as running, and give the settings that name its files.

        Scrapyd's own way dates all of a spider's files for each job, and so slows down as they are kept.
        """
        for path in (self.mark(name), self.log(name), self.items(name)):
            path.parent.mkdir(parents=True, exist_ok=True)
        self.mark(name).touch()
        feeds = {self.items(name).as_uri(): {"format": "jsonlines"}}
        return {"LOG_FILE": str(self.log(name)), "FEEDS": json.dumps(feeds)}

    def end(self, name: JobName, error: CrawlError, wants_callback: bool) -> Message:
        """Give the job a `job` item unless it has one, and return that. It is safe to repeat."""
        mark = self.mark(name)
        end_items(
            self.items(name),
            name.job,
            error,
            self._state_dir,
            mark.stat().st_mtime if mark.exists() else None,
        )
        if wants_callback:
            os.close(open_descriptor(self._owed.joinpath(*name)))
        mark.unlink(missing_ok=True)
        return dict(json.loads(self.job_item(name) or ""))

    def job_item(self, name: JobName) -> bytes | None:
        return job_line(self.items(name))

    def ended_by_itself(self, name: JobName) -> bool:
        return (item := self.job_item(name)) is not None and json.loads(item)["reason"] != Reason.CANCELLED

    def rewind(self, name: JobName) -> None:
        """Make ready to run again. `news` gives each article only once, so it keeps what it has given."""
        if name.spider == "news":
            drop_ending(self.items(name))
        else:
            self.items(name).unlink(missing_ok=True)
        self.mark(name).unlink(missing_ok=True)

    def were_running(self) -> set[JobName]:
        return {JobName(*mark.parts[-3:]) for mark in self._running.glob(f"{PROJECT}/*/*")}

    def is_held(self, name: JobName) -> bool:
        """Whether a forked job's process is alive."""
        return is_locked(self.mark(name))

    def owed_callbacks(self) -> list[JobName]:
        return [JobName(*mark.parts[-3:]) for mark in self._owed.glob("*/*/*")]

    def settle_callback(self, name: JobName) -> None:
        self._owed.joinpath(*name).unlink()

    def check_space(self) -> None:
        if shutil.disk_usage(self._running.parent).free < _LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, f"its disk has under {_LEAST_FREE_BYTES // 10**6} MB free")

    def prune(self) -> None:
        oldest = time.time() - self._kept_seconds
        for path in self._files():
            with suppress(OSError):
                is_running = self._running.joinpath(*path.parts[-3:-1], path.stem).exists()
                if path.stat().st_mtime < oldest and not is_running:
                    path.unlink()

    def _files(self) -> Iterator[Path]:
        for folder in (self._items, self._logs, self._owed):
            yield from folder.glob("*/*/*")

    def mark(self, name: JobName) -> Path:
        return self._running.joinpath(*name)
