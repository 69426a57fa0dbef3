"""Scrapyd's `schedule.json`, `status.json` and `cancel.json`, with what a back end needs added."""

import math
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

from scrapyd import webservice
from twisted.logger import LogEvent, Logger, globalLogPublisher
from twisted.web.error import Error

from sabiya_crawl.engine.state.files import write_whole
from sabiya_crawl.engine.submitted import check_job_id, own_file
from sabiya_crawl.operating.service import PROJECT, project_settings
from sabiya_crawl.operating.service.results import JobName, cannot_write
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput, Reason
from sabiya_crawl.spiders.arguments import file_arguments, merged
from sabiya_crawl.spiders.base import JobSpider, job_spiders

log = Logger()

Form = dict[bytes, list[bytes]]


def _text(request: Any, name: str) -> str:
    value: bytes = request.args.get(name.encode(), [b""])[0]
    return value.decode(errors="replace")


def _log_refusals_briefly(event: LogEvent) -> None:
    """Scrapyd logs every refusal as a crash, with a traceback."""
    if (failure := event.get("log_failure")) and isinstance(failure.value, Error):
        log.warn("Refused a request: {why!r}", why=str(failure.value))
    else:
        globalLogPublisher(event)


webservice.log.observer = _log_refusals_briefly


@contextmanager
def _changing_queue(launcher: Any) -> Iterator[None]:
    """What the node cannot do just now gets 503, which tells the caller to ask again."""
    if not launcher.running:  # A connection that was kept open outlasts the port.
        raise Error(HTTPStatus.SERVICE_UNAVAILABLE, b"the service is stopping: try again later")
    try:
        launcher.results.check_space()
        yield
    except (OSError, sqlite3.Error) as error:
        raise Error(
            HTTPStatus.SERVICE_UNAVAILABLE, f"{cannot_write(error)}: try again later".encode()
        ) from None


class Schedule(webservice.Schedule):  # type: ignore[misc]
    """Starts the job at once, takes uploads and repeated fields, and refuses another job's id."""

    def __init__(self, root: Any) -> None:
        super().__init__(root)
        self._spiders = job_spiders(project_settings())

    def render_POST(self, request: Any) -> Any:
        request.args.setdefault(b"jobid", [uuid.uuid1().hex.encode()])
        name = JobName(*(_text(request, part) for part in ("project", "spider", "jobid")))
        files, results = {}, self.root.launcher.results
        try:
            check_job_id(name.job)
            if name.project and name.project != PROJECT:
                raise InvalidInput(f"project '{name.project}' not found")
            if name.project and (spider := self._spiders.get(name.spider)):
                if earlier := results.spider_of(PROJECT, name.job):
                    raise InvalidInput(f"jobid '{name.job}' is taken by an earlier {earlier} job")
                _merge_repeats(request.args, spider)
                files = {results.log(name): b"", **self._uploads(request, name)}
            _check_fields(request.args)
        except InvalidInput as error:
            # Scrapyd's errors are in the body, not in the status.
            raise Error(HTTPStatus.OK, error.detail.encode()) from None
        try:
            with _changing_queue(self.root.launcher):
                for path, content in files.items():
                    write_whole(path, content)
                answer = super().render_POST(request)
        except BaseException:
            for path in files:  # The id stays free for another try.
                path.unlink(missing_ok=True)
            raise
        self.root.launcher.submitted()
        return answer

    def _uploads(self, request: Any, name: JobName) -> dict[Path, bytes]:
        """A value with a line break is no file's name, but the file. The job is given a name in its place."""
        uploads = {}
        for argument, use in file_arguments(self._spiders[name.spider].arguments).items():
            [value, *_] = request.args.get(argument.encode(), [b""])
            if use == "read" and value.strip() and (b"\n" in value or b"\r" in value):
                path = own_file(self.root.launcher.results.items(name).parent, name.job, f"{argument}.txt")
                uploads[path] = value
                request.args[argument.encode()] = [path.name.encode()]
        return uploads


def _merge_repeats(form: Form, spider: type[JobSpider[Any]]) -> None:
    """Scrapyd would keep a repeated field's first value, and drop the rest."""
    for field, values in form.items():
        if values[1:] and field != b"setting":
            name = field.decode(errors="replace")
            single = merged(
                spider.arguments, {name: [value.decode(errors="surrogateescape") for value in values]}
            )
            form[field] = [single.get(name, "").encode(errors="surrogateescape")]


def _check_fields(form: Form) -> None:
    """Scrapyd would answer these with Python's own errors."""
    for field, values in form.items():
        try:
            b" ".join([field, *values]).decode()
        except UnicodeDecodeError:
            raise InvalidInput(f"the field {field.decode(errors='replace')} is not UTF-8 text") from None
    try:
        priority = float(form.get(b"priority", [b"0"])[0])
    except ValueError:
        priority = math.nan
    if not math.isfinite(priority):
        raise InvalidInput("priority is not a number")
    form[b"setting"] = [word for word in form.get(b"setting", ()) if word.strip()]
    for word in form[b"setting"]:
        if b"=" not in word:
            raise InvalidInput(f"the setting {word.decode()} has no value: write setting=NAME=VALUE")


class Status(webservice.Status):  # type: ignore[misc]
    """A job is finished for as long as its files are kept. Scrapyd knows only those that it just ran."""

    def render_GET(self, request: Any) -> Any:
        project, job = _text(request, "project") or PROJECT, _text(request, "job")
        answer, results = super().render_GET(request), self.root.launcher.results
        if answer["currstate"] is None:
            with suppress(InvalidInput):
                check_job_id(job)
                if spider := results.spider_of(project, job):
                    is_ending = results.mark(JobName(project, spider, job)).exists()
                    answer["currstate"] = "running" if is_ending else "finished"
        return answer


class Cancel(webservice.Cancel):  # type: ignore[misc]
    """A job that is cancelled before it can say so gets its `job` item too."""

    def render_POST(self, request: Any) -> Any:
        project, job = _text(request, "project"), _text(request, "job")
        waiting = self.root.launcher.queue.find(job) if project == PROJECT else []
        # A running job can be stopped even on a full disk, which it may be filling.
        with _changing_queue(self.root.launcher) if waiting else nullcontext():
            answer = super().render_POST(request)
            for queued in waiting:
                self.root.launcher.end(queued.name, CrawlError(Reason.CANCELLED))
        for process in self.root.launcher.processes.values():
            process.cancelled |= (process.project, process.job) == (project, job)
        return answer
