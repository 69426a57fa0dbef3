import argparse
import json
import sys

from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.spiders.base import job_spiders


class Command(PlainCommand):
    usage = "[SPIDER]"
    summary = "Print the JSON Schema of the spiders' arguments and items"
    description = (
        "Print a JSON object with two JSON Schemas for a spider: `arguments`, and `items`, which every "
        "line of its output fits. With no spider, print one such object under each spider's name."
    )

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.operating.schemas import describe

        spiders = job_spiders(self.settings)
        if args[1:] or (args and args[0] not in spiders):
            raise InvalidInput(f"there is no spider {' '.join(args)!r}: choose from {', '.join(spiders)}")
        described = (
            describe(spiders[args[0]]) if args else {name: describe(spiders[name]) for name in spiders}
        )
        print(json.dumps(described, indent=2 if sys.stdout.isatty() else None))
