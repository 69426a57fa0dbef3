import argparse
from typing import TYPE_CHECKING

from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say, show
from sabiya_crawl.policy.outcomes import InvalidInput

if TYPE_CHECKING:
    from sabiya_crawl.engine.state.keys import Keyring


class Command(PlainCommand):
    usage = "new|list|rotate|retire [ID] [--bot NAME]"
    summary = "Make, list, rotate and retire the keys that sign a bot's requests"
    description = """Manage the Ed25519 keys that sign for SofaarBot, or for SOFAAR_IDENTITY.
With --bot SabiyaBot, manage those of SabiyaBot and SabiyaRankBot.

  keys new          make the first key, and print its id
  keys list         each key, and what is left to do in a rotation
  keys rotate       make the next key; the present one goes on signing
  keys retire       delete the present key; the next signs, in running jobs too
  keys retire ID    delete that key; naming the next calls the rotation off

To change keys without a gap: rotate, publish, wait a day, retire, publish."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--bot", metavar="NAME", help="SofaarBot (the default) or SabiyaBot")
        parser.add_argument(
            "--force", action="store_true", help="retire: a key has leaked, so do not wait for sites' caches"
        )

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.engine.credentials import signing_bot
        from sabiya_crawl.engine.state.keys import Keyring

        bot = signing_bot(config, opts.bot)
        keyring = Keyring(config.state_dir, bot.key_name)
        match args:
            case ["retire", *named] if len(named) <= 1:
                _retire(keyring, named[0].strip() if named else None, opts.force)
            case ["new"] if not opts.force:
                _new(keyring)
                if not bot.url:
                    say(f"{bot.name} signs only once SABIYA_BOT_URL names the site that serves its key.")
            case ["list"] if not opts.force:
                _list(keyring)
            case ["rotate"] if not opts.force:
                print(keyring.rotate().id)
                say(
                    f"The old key still signs. Run `publish DIR{keyring.option}` now, "
                    f"and `keys retire{keyring.option}` a day later."
                )
            case _:
                raise InvalidInput(
                    "write it as: keys new, keys list, keys rotate or keys retire [ID] [--force]"
                )


def _new(keyring: "Keyring") -> None:
    if not keyring.create():
        raise InvalidInput(
            f"{keyring.name} has a key in {keyring.path}. To change it: keys rotate{keyring.option}"
        )
    print(keyring.keys()[0].id)
    say(
        f"{keyring.name}'s private key is in {keyring.path}. "
        f"Back it up, then run: publish DIR{keyring.option}"
    )


def _list(keyring: "Keyring") -> None:
    rows = [
        {
            "id": one.key.id,
            "bot": keyring.name,
            "state": "next" if number else "signing",
            "created": one.created and f"{one.created:%Y-%m-%dT%H:%M:%SZ}",
            "to_do": keyring.next_step(one) if number else None,
        }
        for number, one in enumerate(keyring.held())
    ]
    show(rows, ("id", "state", "created"), keyring.no_key().detail)
    for row in rows[1:]:
        say(f"To go on with the rotation, {row['to_do']}.")


def _retire(keyring: "Keyring", key_id: str | None, force: bool) -> None:
    retired = keyring.retire(key_id, force)
    when = "now" if force else "in a minute, when its last signatures have expired"
    say(
        f"{retired.id} is deleted, and {keyring.keys()[0].id} signs. "
        f"Run `publish DIR{keyring.option}` {when}."
    )
