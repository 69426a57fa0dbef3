"""What a job that came through Scrapyd may set, read and write.

The job checks this itself, before any of its settings takes effect, so it holds on a stock Scrapyd too.
"""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from w3lib.url import file_uri_to_path

from sabiya_crawl.engine.guard import TIGHTENING
from sabiya_crawl.policy.outcomes import InvalidInput

_JOB_ID = re.compile(r"\w[\w.:@+-]{0,127}", re.ASCII)
# One dot only, so that no other job id and name can spell the same file.
_OUTPUT_NAME = re.compile(r"\w[\w -]*\.\w+")
_COUNTS = ("CLOSESPIDER_TIMEOUT", "CLOSESPIDER_ITEMCOUNT", "CLOSESPIDER_PAGECOUNT")
# Every other setting is refused, so a new one that names a file, class or module needs no entry.
ALLOWED_SETTINGS = (*TIGHTENING, *_COUNTS, "LOG_LEVEL")
# Scrapyd puts its own value in place of the caller's, but only where it is configured with the folder.
_SCRAPYDS_SETTINGS = {"FEEDS": "items_dir", "LOG_FILE": "logs_dir", "JOBDIR": "jobs_dir"}


def check_job_id(job_id: str) -> None:
    if not _JOB_ID.fullmatch(job_id):
        raise InvalidInput(
            "jobid takes up to 128 Latin letters, digits and _ . : @ + -, and starts with a letter or digit"
        )


def own_file(folder: Path, job_id: str, name: str) -> Path:
    return folder / f"{job_id}.{name}"


def served_at(folder: Path) -> str:
    return f"/items/{folder.parent.name}/{folder.name}/"


class Submission:
    """A job's id, and those of its settings that may take effect."""

    def __init__(self, ids: list[str], settings: list[str]) -> None:
        # Scrapyd's comes first. A second one was slipped in as an argument.
        self.job_id = ids[0]
        self._ids = ids
        self._refusals: list[str] = []
        # With a slash in the id, the files that Scrapyd names may be another job's.
        scrapyds = [] if "/" in self.job_id else _set_by_scrapyd()
        self.settings: dict[str, str] = {}
        for name, _, value in (word.partition("=") for word in settings):
            if name not in (*ALLOWED_SETTINGS, *scrapyds):
                allowed = ", ".join(ALLOWED_SETTINGS)
                self._refusals.append(f"a submitted job cannot set {name}. It may set {allowed}")
            elif name in _COUNTS and not re.fullmatch("[0-9]{1,9}", value):
                self._refusals.append(f"{name}={value} is not a whole number")
            else:
                self.settings[name] = value

    @classmethod
    def of(cls, arguments: list[str], settings: list[str]) -> "Submission | None":
        """From the words after -a and -s. None for a job that a person started."""
        ids = [word.removeprefix("_job=") for word in arguments if word.startswith("_job=")]
        return cls(ids, settings) if ids else None

    def check(self) -> None:
        check_job_id(self.job_id)
        if len(self._ids) > 1:
            raise InvalidInput("_job is not an argument: name the job with jobid")
        if self._refusals:
            raise InvalidInput(self._refusals[0])

    @property
    def items_file(self) -> Path | None:
        uri = next(iter(json.loads(self.settings.get("FEEDS", "{}"))), "")
        return Path(file_uri_to_path(uri)) if uri.startswith("file:") else None

    def confine(self, given: Mapping[str, str], files: Mapping[str, str]) -> dict[str, str]:
        """The arguments, with each file's name turned into a path in the folder of the job's items."""
        confined = dict(given)
        for argument in filter(given.__contains__, files):
            if self.items_file is None:
                raise InvalidInput(
                    f"argument {argument}: this Scrapyd has no local items_dir to keep files in"
                )
            find = self._to_read if files[argument] == "read" else self._to_write
            confined[argument] = str(find(self.items_file.parent, argument, given[argument].strip()))
        return confined

    def _to_write(self, folder: Path, argument: str, name: str) -> Path:
        if not _OUTPUT_NAME.fullmatch(name):
            raise InvalidInput(
                f"argument {argument}: give a file's name with one dot and no folder. "
                "The file is kept beside the job's items"
            )
        return own_file(folder, self.job_id, name)

    def _to_read(self, folder: Path, argument: str, name: str) -> Path:
        # Whoever may submit a job may download these files too, so naming one reveals nothing.
        name = name.removeprefix(served_at(folder))
        if "/" not in name:
            for path in (folder / f"{name}.jl", folder / name):
                if os.path.isfile(path):  # noqa: PTH113 - pathlib's raises on a name that is too long
                    return path
        raise InvalidInput(
            f"argument {argument}: give the id of an earlier {folder.name} job whose items are on this node"
        )


def _set_by_scrapyd() -> list[str]:
    if "SCRAPY_PROJECT" not in os.environ:
        return list(_SCRAPYDS_SETTINGS)  # No Scrapyd is here: its command line is being repeated by hand.
    try:
        from scrapyd.config import Config
    except ImportError:
        return []
    config = Config()
    return [name for name, option in _SCRAPYDS_SETTINGS.items() if config.get(option, "")]
