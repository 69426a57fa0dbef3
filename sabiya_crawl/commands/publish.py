import argparse
import time
from contextlib import suppress
from datetime import UTC, datetime

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.state.files import typed_path, write_whole
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.reading.urls import origin_of


class Command(PlainCommand):
    usage = "DIR [--bot NAME]"
    summary = "Write the files that let sites verify a bot"
    description = (
        "Write the key directory with its signed headers, bot/ips.json and nginx.conf into DIR. "
        "Include nginx.conf in the server block of the bot's site, and it serves them all. "
        "The headers expire after 30 days, so run this weekly and reload nginx. "
        "`doctor --network` checks what is served."
    )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--bot", metavar="NAME", help="SofaarBot (the default) or SabiyaBot")

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.engine import credentials
        from sabiya_crawl.engine.rules.signatures import DIRECTORY_LIFETIME, DIRECTORY_PATH
        from sabiya_crawl.operating.published import files

        if len(args) != 1 or not args[0] or args[0].startswith("-"):
            raise InvalidInput("write it as: publish DIR [--bot NAME]")
        bot, now = credentials.signing_bot(config, opts.bot), int(time.time())
        if not bot.url:
            raise InvalidInput(f"set SABIYA_BOT_URL first: sites fetch {bot.name}'s key from that site")
        with suppress(OSError):
            there = (typed_path(args[0]) / DIRECTORY_PATH.lstrip("/")).read_text(errors="replace")
            if any(key_id in there for key_id in credentials.other_bots_keys(config, bot)):
                raise InvalidInput(f"{args[0]} holds the other bot's keys. Give {bot.name} its own folder")
        keyring = credentials.checked_keyring(config, bot)
        agent, keys = origin_of(bot.url), keyring.keys()
        for name, text in files(keys, agent, credentials.public_address(config, bot), now).items():
            path = typed_path(args[0]) / name.lstrip("/")
            with InvalidInput.instead_of(OSError, f"cannot write {path}"):
                write_whole(path, text.encode(), mode=0o644)
            print(path)
        keyring.note_published(keys)
        expiry = datetime.fromtimestamp(now + DIRECTORY_LIFETIME, UTC).date()
        say(f"Serve these at {agent}. The signed headers expire on {expiry}: publish again before then.")
