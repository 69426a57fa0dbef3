import argparse
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say, show
from sabiya_crawl.operating.console.refusals import exit_on_error
from sabiya_crawl.policy.outcomes import InvalidInput


class Command(PlainCommand):
    summary = "Run every spider on sample sites, and check the promises"
    description = (
        "Serve small sample sites on loopback, run every spider on them, and print each promise beside "
        "what the sites' logs showed. It needs no network, key or browser, and uses neither your "
        "settings nor your state folder. Exit status: 0 when every check passes, else 1."
    )

    @exit_on_error()
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        """Not `perform`, for which the user's settings would be read and their state folder made."""
        from sabiya_crawl.operating.samples.sites import SampleSites
        from sabiya_crawl.operating.smoke.checks import judge
        from sabiya_crawl.operating.smoke.jobs import Runner, plan

        if args or opts.set:
            raise InvalidInput("smoke takes no arguments or settings")
        with TemporaryDirectory(prefix="sabiya-smoke-") as folder, closing(SampleSites()) as sites:
            jobs = plan(sites)
            say(f"Running {len(jobs)} jobs on sample sites, at the promised pace...")
            Runner(Path(folder), sites).run(jobs)
            checks = judge(sites, jobs, Path(folder))
        show(check._asdict() for check in checks)
        sys.stdout.flush()
        if failed := [check.check for check in checks if not check.ok]:
            sys.exit(f"{len(failed)} of {len(checks)} checks failed: {', '.join(dict.fromkeys(failed))}")
        say(f"All {len(checks)} checks passed.")
