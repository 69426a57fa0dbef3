import argparse
import asyncio
from ipaddress import ip_address
from urllib.parse import urlsplit

from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say, show
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.policy.sabiya import SABIYABOT
from sabiya_crawl.policy.sofaar import SOFAARBOT


class Command(PlainCommand):
    usage = "[--network]"
    summary = "Check this server's set-up"
    description = (
        "Check the state folder, settings, store, browser and keys. Run it as the crawler's user, with "
        "its settings. Exit status: 1 when a check fails, 0 when there are warnings at most."
    )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "--network",
            action="store_true",
            help="also verify the news crawler as a site would, by its source address, forward-confirmed "
            "reverse DNS, and the ips.json and key directory that its site serves; "
            "and SabiyaBot by its key directory",
        )
        parser.add_argument(
            "--dns", metavar="ADDRESS[:PORT]", help="with --network, ask this server about reverse DNS"
        )

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from scrapy.utils.reactor import install_reactor

        from sabiya_crawl.operating.doctor import examine
        from sabiya_crawl.operating.doctor.identity import Identity
        from sabiya_crawl.operating.doctor.machine import Machine, runs_news

        if args or (opts.dns and not opts.network):
            raise InvalidInput("write it as: doctor [--network [--dns ADDRESS]]")
        name_server = opts.dns and _name_server(opts.dns.strip())
        # The browser's handler expects it.
        install_reactor(self.settings["TWISTED_REACTOR"], self.settings["ASYNCIO_EVENT_LOOP"])
        run = asyncio.get_event_loop().run_until_complete
        sabiya = config.named(SABIYABOT)
        sabiya_signs = config.signs(sabiya)
        # On a server that only Sabiya uses, the news crawler's address and key are rightly missing.
        is_for_news = not sabiya_signs or runs_news(config)
        results = run(Machine(config, must_sign=opts.network and is_for_news).results())
        if opts.network and is_for_news:
            results += run(Identity(config, config.named(SOFAARBOT), name_server).results())
        if opts.network and sabiya_signs:
            directory = Identity(config, sabiya, name_server).key_directory
            results.append(run(examine(f"{sabiya.name} key directory", directory)))
        show(result._asdict() for result in results)
        if failed := [result.check for result in results if result.status == "failed"]:
            say(f"Failed: {', '.join(failed)}.")
            self.exitcode = 1


def _name_server(typed: str) -> str:
    try:
        parts = urlsplit(f"//[{typed}]" if typed.count(":") > 1 and "[" not in typed else f"//{typed}")
        address = ip_address(parts.hostname or "")
        return f"{address if address.version == 4 else f'[{address}]'}:{parts.port or 53}"
    except ValueError:
        raise InvalidInput(f"--dns: {typed!r} is not an IP address, or address:port") from None
