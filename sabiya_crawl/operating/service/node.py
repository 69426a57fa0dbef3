"""Set up one Scrapyd node's folder, and become that Scrapyd."""

import os
import socket
import sys
from configparser import ConfigParser
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn

from sabiya_crawl.engine.state.files import try_lock
from sabiya_crawl.operating.service import PROJECT, SETTINGS_MODULE
from sabiya_crawl.policy.outcomes import InvalidInput

_DEFAULT_USERNAME = "sabiya"


def run_node(
    state_dir: Path, bind: str, port: int, options: dict[str, object], env: dict[str, str]
) -> NoReturn:
    """`options` go into Scrapyd's configuration. `env` holds the operator's settings, for every job."""
    if find_spec("scrapyd") is None:
        raise InvalidInput("Scrapyd is not installed: run pip install 'sabiya-crawl[scrapyd]'")
    from scrapyd.config import Config

    # Scrapyd asks for a password only if it has a user name too.
    username = env.get("SCRAPYD_USERNAME") or Config().get("username", "") or _DEFAULT_USERNAME
    password = env.get("SCRAPYD_PASSWORD") or Config().get("password", "")
    if ":" in username:
        raise InvalidInput("SCRAPYD_USERNAME cannot hold a colon")
    # It takes these from the environment ahead of any file.
    env = env | {
        "SCRAPYD_BIND_ADDRESS": _checked_address(bind, port, bool(password)),
        "SCRAPYD_HTTP_PORT": str(port),
        "SCRAPYD_USERNAME": username,
        "SCRAPYD_PASSWORD": password,
    }
    folder = state_dir / f"scrapyd-{port}"
    if not (lock := try_lock(folder / "lock")):
        raise InvalidInput(f"another serve is using {folder}: give this one another --port")
    os.set_inheritable(lock.fileno(), True)
    _write_config(folder, options)
    os.chdir(folder)
    os.execve(sys.executable, [sys.executable, "-P", "-m", "scrapyd", "--pidfile="], env)


def _checked_address(bind: str, port: int, has_password: bool) -> str:
    try:
        address = ip_address("127.0.0.1" if bind == "localhost" else bind.strip("[]"))
    except ValueError:
        raise InvalidInput(f"--bind: {bind!r} is not an IP address") from None
    if not (address.is_loopback or has_password):
        raise InvalidInput(
            f"whoever reaches Scrapyd can crawl in your name: set SCRAPYD_PASSWORD to listen on {address}"
        )
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    refusal = InvalidInput.instead_of(OSError, f"cannot listen on {address}, port {port}")
    with refusal, socket.socket(family) as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((str(address), port))
    return str(address)


def _write_config(folder: Path, options: dict[str, object]) -> None:
    config = ConfigParser()
    config["settings"] = {PROJECT: SETTINGS_MODULE}
    config["scrapyd"] = {
        "launcher": f"{__package__}.launcher.Launcher",
        "spiderqueue": f"{__package__}.queue.JobQueue",
        "eggstorage": f"{__package__}.website.NoEggs",
        "webroot": f"{__package__}.website.Root",
        # The launcher takes jobs from the queue itself, as they come.
        "poll_interval": "86400",
        **{name: str(value) for name, value in options.items()},
        "finished_to_keep": "1000",
        "items_dir": "items",
        "logs_dir": "logs",
        "jobs_dir": "",
        "dbs_dir": "dbs",
    }
    config["services"] = {
        "schedule.json": f"{__package__}.webservices.Schedule",
        "status.json": f"{__package__}.webservices.Status",
        "cancel.json": f"{__package__}.webservices.Cancel",
        "metrics": f"{__package__}.metrics.MetricsPage",
        "health": f"{__package__}.metrics.HealthPage",
        **{
            f"{name}.json": f"{__package__}.website.NoCode"
            for name in ("addversion", "delversion", "delproject")
        },
    }
    # Of the files that Scrapyd reads, this one has the last word.
    with (folder / "scrapy.cfg").open("w") as file:
        file.write("# Written anew each time that `sabiya-crawl serve` starts.\n")
        config.write(file)
