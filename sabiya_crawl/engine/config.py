"""The operator's settings, read and checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Self, TypeVar

import platformdirs
from scrapy.settings import BaseSettings

from sabiya_crawl.engine.rules.networks import Network
from sabiya_crawl.engine.state.files import has_key, typed_path
from sabiya_crawl.policy.model import Bot
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.policy.sabiya import SABIYABOT
from sabiya_crawl.policy.sofaar import SOFAARBOT
from sabiya_crawl.reading.urls import host_of, site_of, typed_urls

T = TypeVar("T")

# It runs to the last @ before the host. Only a query may hold one after that.
_PASSWORD = re.compile(r"^([^:]+://[^:/]*:)(?!\d+/\w*\?\w+=)(.*?)(?=@[^@?]*(?:\?\w+=.*)?$)", re.DOTALL)


@dataclass(frozen=True)
class Config:
    state_dir: Path
    allowed_networks: list[Network]
    resolve: dict[str, list[str]]
    bot_url: str
    log_days: int
    source_ip: str | None
    identity: tuple[str, str] | None
    # A SQLite file, or a PostgreSQL URL, which may hold a password.
    database: Path | str = field(repr=False)
    browser: str | None
    metrics_address: tuple[str, int] | None
    screenshot_api: str
    access_key: str | None = field(repr=False)

    @classmethod
    def read(cls, settings: BaseSettings) -> Self:
        def setting(name: str, parse: Callable[[str], T], default: T) -> T:
            value = settings.get(name)
            text = ",".join(value) if isinstance(value, list | tuple) else "" if value is None else str(value)
            with InvalidInput.instead_of(ValueError, name):
                return parse(text.strip()) if text.strip() else default

        state_dir = setting("SABIYA_STATE_DIR", _path, platformdirs.user_data_path("sabiya-crawl"))
        return cls(
            state_dir=state_dir,
            allowed_networks=setting("SABIYA_ALLOW_NETWORKS", _networks, []),
            resolve=setting("SABIYA_RESOLVE", _resolve, {}),
            bot_url=setting("SABIYA_BOT_URL", _information_url, SABIYABOT.url),
            log_days=setting("SABIYA_REQUEST_LOG_DAYS", _days, 90),
            source_ip=setting("SOFAAR_SOURCE_IP", _source_ip, None),
            identity=setting("SOFAAR_IDENTITY", _identity, None),
            database=setting("SOFAAR_DATABASE_URL", _database, None) or state_dir / "sofaar.sqlite",
            browser=setting("SOFAAR_BROWSER", str, None),
            metrics_address=setting("SOFAAR_METRICS_ADDRESS", _listening_address, None),
            screenshot_api=setting("SCREENSHOTONE_API_URL", _api_url, "https://api.screenshotone.com"),
            access_key=setting("SCREENSHOTONE_ACCESS_KEY", _access_key, None),
        )

    def named(self, bot: Bot) -> Bot:
        """`bot`, under the name and information URL that this operator crawls with."""
        if bot.family == SABIYABOT.family:
            return replace(bot, url=self.bot_url)
        if self.identity:
            name, url = self.identity
            return replace(bot, names=(name, *bot.names), url=url, published_address=None)
        return bot

    def signs(self, bot: Bot) -> bool:
        """Whether the bot, as `named` gives it, must sign (F11) or has what it takes to (S17)."""
        return bot.signs or (bool(bot.url) and has_key(self.state_dir, bot.key_name))

    def mapped(self, host: str) -> list[str]:
        """The addresses that SABIYA_RESOLVE gives this name."""
        return self.resolve.get(host) or self.resolve.get("*", [])

    def screenshot_key(self) -> str:
        if self.access_key is None:
            raise InvalidInput("SCREENSHOTONE_ACCESS_KEY is not set")
        if self.screenshot_api.startswith("http:") and not self.allowed_networks:
            raise InvalidInput("SCREENSHOTONE_API_URL must be https, or the key would travel in the clear")
        return self.access_key

    def make_state_dir(self) -> None:
        with InvalidInput.instead_of(OSError, f"SABIYA_STATE_DIR: cannot use {self.state_dir}"):
            self.state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _path(text: str) -> Path:
    return typed_path(text).absolute()


def _networks(text: str) -> list[Network]:
    return [ip_network(part, strict=False) for part in _parts(text)]


def _resolve(text: str) -> dict[str, list[str]]:
    mapping: dict[str, list[str]] = {}
    for pair in _parts(text):
        name, equals, address = (part.strip() for part in pair.partition("="))
        if not equals:
            raise ValueError(f"{pair!r} is not host=address")
        host = name if name == "*" else host_of(typed_urls(name)[0])
        mapping.setdefault(host, []).append(str(ip_address(address.strip("[]"))))
    return mapping


def _information_url(text: str) -> str:
    url = typed_urls(text)[0]
    if re.search(r"[\s();]", text):
        raise ValueError(f"{text!r} has characters that do not fit in a User-Agent header")
    if SOFAARBOT.name.lower() in url.lower():
        raise ValueError(f"{SOFAARBOT.name} is not a name that another crawler may carry")
    return url


def _days(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 36_500:
        raise ValueError(f"{text!r} is not a number of days from 1 to 36500")
    return int(text)


def _source_ip(text: str) -> str:
    address = ip_address(text)
    if address.is_unspecified or address.is_multicast:
        raise ValueError(f"{text} is not one address of this machine")
    return str(address)


def _identity(text: str) -> tuple[str, str]:
    name, _, address = (part.strip() for part in text.partition(","))
    if not address or not re.fullmatch(r"[A-Za-z][A-Za-z_-]*", name):
        raise ValueError("write it as Name,https://your.site/bot, with only letters, - and _ in the name")
    url = _information_url(address)
    if not url.startswith("https://"):
        raise ValueError("the address must be https, since sites fetch your key from it")
    taken = any(own.lower() in name.lower() for own in (*SOFAARBOT.names, *SABIYABOT.names))
    if taken or site_of(url) == site_of(SOFAARBOT.url):
        raise ValueError("use a name and a site of your own")
    return name, url


def _api_url(text: str) -> str:
    return typed_urls(text)[0].rstrip("/").removesuffix("/take")


def _access_key(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValueError("the key has characters that no key has")
    return text


def _database(text: str) -> Path | str:
    if re.match(r"postgres(?:ql)?(?:\+\w+)?://", text):
        # Read as it stands, the rest of a password with an @ would pass for the host, and be shown.
        return _PASSWORD.sub(lambda found: found[1] + found[2].replace("@", "%40"), text, count=1)
    if not text.startswith("sqlite:///") or text in ("sqlite:///", "sqlite:///:memory:"):
        raise ValueError("write it as sqlite:///path/to/file or postgresql://user:password@host/name")
    return _path(text.removeprefix("sqlite:///"))


def _listening_address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not port.isdecimal() or not 0 < int(port) < 65_536:
        raise ValueError(f"{text!r} is not a port, or address:port")
    return str(ip_address(host.strip("[]") if host not in ("", "localhost") else "127.0.0.1")), int(port)
