"""What a signing bot needs before it may crawl: its address (F12) and its key (F11, S17)."""

import socket
from ipaddress import ip_address

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.rules.networks import is_public
from sabiya_crawl.engine.state.keys import Keyring
from sabiya_crawl.policy.model import Bot
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.policy.sabiya import SABIYABOT
from sabiya_crawl.policy.sofaar import SOFAARBOT

_OWN_NAME = "To crawl under a name of your own, set SOFAAR_IDENTITY=Name,https://your.site/bot"


def source_address(config: Config, bot: Bot) -> str | None:
    """The local address that every connection binds. None lets the system choose."""
    published = bot.published_address
    address = config.source_ip or published
    if address is None:
        return None
    if published and address != published and is_public(ip_address(address)):
        raise InvalidInput(f"SOFAAR_SOURCE_IP: {bot.name} crawls only from {published}. {_OWN_NAME}")
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            probe.bind((address, 0))
    except OSError:
        advice = f" Behind one-to-one NAT, set it to the inner address. {_OWN_NAME}" if published else ""
        raise InvalidInput(f"SOFAAR_SOURCE_IP: this machine does not have {address}.{advice}") from None
    return address


def signing_bot(config: Config, name: str | None) -> Bot:
    """The bot that `--bot` names. Without one, the news crawler."""
    news, sabiya = config.named(SOFAARBOT), config.named(SABIYABOT)
    asked = (name or news.name).strip().lower().removesuffix("bot")
    for bot in (news, sabiya):
        if asked in (known.lower().removesuffix("bot") for known in bot.names):
            return bot
    raise InvalidInput(f"there is no bot {name!r}: choose {news.name} or {sabiya.name}")


def checked_keyring(config: Config, bot: Bot) -> Keyring:
    """Raises `InvalidInput` unless the bot has a key of its own."""
    keyring = Keyring(config.state_dir, bot.key_name)
    if bot.signs and config.identity:
        keyring.create()
    if not (keys := keyring.keys()):
        raise keyring.no_key()
    if not bot.signs and other_bots_keys(config, bot) & {key.id for key in keys}:
        raise InvalidInput(f"{keyring.path} holds the news crawler's key. Each bot needs one of its own")
    return keyring


def other_bots_keys(config: Config, bot: Bot) -> set[str]:
    """The ids of the keys that the other of the two crawlers has, as far as this user can read them."""
    other = config.named(SABIYABOT if bot.signs else SOFAARBOT)
    try:
        return {key.id for key in Keyring(config.state_dir, other.key_name).keys()}  # noqa: SIM118
    except InvalidInput:
        return set()


def public_address(config: Config, bot: Bot) -> str | None:
    """The address that sites see, where it is known."""
    address = bot.published_address or (config.source_ip if bot.signs else None)
    return address if address and is_public(ip_address(address)) else None
