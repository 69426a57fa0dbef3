import argparse
import os
from pathlib import Path

from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.reading.text import visible
from sabiya_crawl.reading.urls import host_of, typed_urls, web_url
from sabiya_crawl.settings import operator

_MEGABYTES = 1_600


class Command(PlainCommand):
    usage = "[--port N] [--bind ADDRESS] [--host NAME] [--memory MB] [--jobs N] [--keep-days N]"
    summary = "Run Scrapyd, ready for this project's jobs"
    description = (
        "Run Scrapyd with this project installed. It takes no uploaded code. "
        "Submit a job with: curl localhost:6800/schedule.json "
        "-d project=sabiya_crawl -d spider=onboarding -d url=example.com. "
        "Its items, ending in a job item, are at /items/sabiya_crawl/SPIDER/JOB.jl, "
        "and a report or screenshot is beside them as JOB.NAME. "
        "To ask for a password, set SCRAPYD_PASSWORD; the user is SCRAPYD_USERNAME, or else sabiya. "
        "To be told when a job ends, set SABIYA_CALLBACK_URL. /health and /metrics are for a monitor."
    )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "--port",
            type=int,
            metavar="N",
            default=os.environ.get("SCRAPYD_HTTP_PORT") or 6800,
            help="default: %(default)s. Each port has its own queue and results in the state folder",
        )
        parser.add_argument(
            "--bind",
            metavar="ADDRESS",
            default=os.environ.get("SCRAPYD_BIND_ADDRESS") or "127.0.0.1",
            help="default: %(default)s. Any address but loopback needs SCRAPYD_PASSWORD",
        )
        parser.add_argument(
            "--host",
            metavar="NAME",
            action="append",
            default=[os.environ.get("SCRAPYD_ALLOWED_HOSTS", "")],
            help="a name by which callers or a proxy reach this node, beside localhost, its host name "
            "and its addresses. May be repeated",
        )
        parser.add_argument(
            "--memory",
            type=int,
            metavar="MB",
            default=min(_MEGABYTES, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2_000_000),
            help="the memory for running jobs, which sets how many run at once (default: %(default)s)",
        )
        parser.add_argument(
            "--jobs",
            type=int,
            metavar="N",
            help="at most so many jobs at once in each lane: products, rank, news, and the short jobs",
        )
        parser.add_argument(
            "--keep-days",
            type=int,
            metavar="N",
            default=35,
            help="how long items, reports and logs are kept (default: %(default)s)",
        )

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.operating.service.node import run_node

        if args:
            raise InvalidInput(f"cannot read {args[0]!r}: write it as serve {self.usage}")
        if not 0 < opts.port < 65_536:
            raise InvalidInput("--port must be from 1 to 65535")
        if min(1 if opts.jobs is None else opts.jobs, opts.memory, opts.keep_days) < 1:
            raise InvalidInput("--jobs, --memory and --keep-days must be 1 or more")
        names = [name for name in vars(operator) if name.isupper()]
        if stray := [word.partition("=")[0] for word in opts.set if word.partition("=")[0] not in names]:
            raise InvalidInput(f"{stray[0]} is not an operator's setting: give it with each job, as setting=")
        env = dict(os.environ) | {name: str(self.settings[name]) for name in names if self.settings[name]}
        # Scrapyd runs in a folder of its own, where a relative path would mean something else.
        env["SABIYA_STATE_DIR"] = str(config.state_dir)
        if isinstance(config.database, Path):
            env["SOFAAR_DATABASE_URL"] = f"sqlite:///{config.database}"
        if callback := env.get("SABIYA_CALLBACK_URL", "").strip():
            env["SABIYA_CALLBACK_URL"] = _callback_url(callback)
        options = {
            "max_proc": opts.jobs or 0,
            "memory": opts.memory,
            "days_to_keep": opts.keep_days,
            "allowed_hosts": " ".join(map(_host, " ".join(opts.host).replace(",", " ").split())),
        }
        run_node(config.state_dir, opts.bind, opts.port, options, env)


def _host(typed: str) -> str:
    with InvalidInput.instead_of(ValueError, "--host"):
        return host_of(typed_urls(typed)[0])


def _callback_url(typed: str) -> str:
    """Its password or token stays in it, and out of the message."""
    url = visible(typed).strip("\"'<>")
    if not web_url(url):
        raise InvalidInput("SABIYA_CALLBACK_URL is not a whole address, such as http://backend:8000/jobs")
    return url
