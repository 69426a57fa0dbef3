"""Verify the signing bot as a site would: by its address, its reverse DNS and its published files."""

import json
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network

import aiodns
import aiohttp
import pycares

from sabiya_crawl.engine.calls import call, read_within
from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.credentials import public_address, source_address
from sabiya_crawl.engine.rules.signatures import (
    DIRECTORY_PATH,
    DIRECTORY_TYPE,
    directory_signers,
    published_keys,
)
from sabiya_crawl.engine.state.keys import Keyring
from sabiya_crawl.engine.transport.connector import NO_SUCH_NAME
from sabiya_crawl.operating.doctor import Caution, Fault, NotNeeded, Result, examine
from sabiya_crawl.operating.published import ADDRESS_LIST_PATH
from sabiya_crawl.policy.model import Bot
from sabiya_crawl.policy.outcomes import CrawlError
from sabiya_crawl.policy.sofaar import DAY
from sabiya_crawl.reading.urls import origin_of, site_of

_TIMEOUT = 15
_DNS_TIMEOUT = 3
_LARGEST_FILE = 1_000_000
_RENEW_WITHIN = 7 * DAY


class Identity:
    def __init__(self, config: Config, bot: Bot, name_server: str | None) -> None:
        self._config, self._bot = config, bot
        self._name_servers = [name_server] if name_server else None
        self._agent = origin_of(bot.url)
        self._keyring = Keyring(config.state_dir, bot.key_name)
        self._publish = f"Run `publish DIR{self._keyring.option}`, and serve its files"

    async def results(self) -> list[Result]:
        return [
            await examine("source address", self.source),
            await examine("reverse DNS", self.reverse_dns),
            await examine("ips.json", self.address_list),
            await examine("key directory", self.key_directory),
        ]

    def source(self) -> str:
        bound, published = source_address(self._config, self._bot), self._bot.published_address
        if bound is None:
            raise NotNeeded(f"{self._bot.name} crawls from any address")
        if published and bound != published:
            raise Caution(f"this machine has {bound}, but cannot see whether NAT maps it to {published}")
        return f"this machine has {bound}"

    async def reverse_dns(self) -> str:
        address, site = ip_address(self._address()), site_of(self._bot.url)
        names = await self._ask(address.reverse_pointer, "PTR")
        own = [name for name in names if f".{name}".endswith(f".{site}")]
        if not own:
            found = f"is {', '.join(names)}, which is not under {site}" if names else "has no reverse name"
            raise Fault(f"{address} {found}. Whoever provides the address can set its PTR record")
        for name in own:
            if address in map(ip_address, await self._ask(name, "A" if address.version == 4 else "AAAA")):
                return f"{address} is {name}, which resolves back to it"
        raise Fault(f"{address} is {own[0]}, which does not resolve back to it")

    async def address_list(self) -> str:
        address, url = ip_address(self._address()), self._agent + ADDRESS_LIST_PATH
        body, _ = await self._get(url)
        try:
            prefixes = json.loads(body)["prefixes"]
            listed = [
                ip_network(one.get("ipv4Prefix") or one["ipv6Prefix"], strict=False) for one in prefixes
            ]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Fault(f"{url} is not a list of prefixes. {self._publish}") from None
        if not any(address in network for network in listed):
            raise Fault(f"{url} does not list {address}. {self._publish}")
        return f"{url} lists {address}"

    async def key_directory(self) -> str:
        keyring, url, now = self._keyring, self._agent + DIRECTORY_PATH, time.time()
        if not (own := [one.key.id for one in keyring.held()]):
            raise keyring.no_key()
        body, headers = await self._get(url)
        try:
            listed = published_keys(body)
        except ValueError as error:
            raise Fault(f"{url}: {error}. {self._publish}") from None
        if (kind := headers.get("Content-Type", "").partition(";")[0].strip()) != DIRECTORY_TYPE:
            raise Fault(f"{url} is served as {kind or 'no type'}, not {DIRECTORY_TYPE}")
        signers = directory_signers(self._agent, body, headers, now)
        for key_id in own:
            if key_id not in listed:
                raise Fault(f"{url} does not list {key_id}. {self._publish}")
            if key_id not in signers:
                raise Fault(
                    f"{url} has no current signature by {key_id}. {self._publish}, with their headers"
                )
        if strangers := [key_id for key_id in listed if key_id not in own]:
            raise Fault(f"{url} lists {strangers[0]}, which this server does not hold. {self._publish}")
        expiry = min(signers.values())
        found = f"{url} matches, and is signed until {datetime.fromtimestamp(expiry, UTC).date()}"
        if expiry < now + _RENEW_WITHIN:
            raise Caution(f"{found}. {self._publish}")
        return found

    def _address(self) -> str:
        if address := public_address(self._config, self._bot):
            return address
        raise NotNeeded(f"{self._bot.name} has no fixed public address in SOFAAR_SOURCE_IP")

    async def _ask(self, name: str, kind: str) -> list[str]:
        """DNS itself is asked, since sites do not see this machine's hosts file."""
        try:
            async with aiodns.DNSResolver(self._name_servers, timeout=_DNS_TIMEOUT, tries=2) as resolver:
                records = [record.data for record in (await resolver.query_dns(name, kind)).answer]
        except aiodns.error.DNSError as error:
            if error.args[0] in NO_SUCH_NAME:
                return []
            raise Fault(f"DNS gave no answer for {name}: {error.args[1]}") from None
        if kind == "PTR":
            return [
                data.dname.lower().rstrip(".") for data in records if isinstance(data, pycares.PTRRecordData)
            ]
        return [
            data.addr for data in records if isinstance(data, pycares.ARecordData | pycares.AAAARecordData)
        ]

    async def _get(self, url: str) -> tuple[str, Mapping[str, str]]:
        """The operator's own file. This is no crawl, so it carries no bot's name."""
        try:
            async with call(self._config, "GET", url, _TIMEOUT) as answer:
                if answer.status != 200:
                    raise Fault(f"{url} answers HTTP {answer.status}, where verifiers need 200")
                if (body := await read_within(answer, _LARGEST_FILE)) is None:
                    raise Fault(f"{url} is over {_LARGEST_FILE:,} bytes")
        except TimeoutError:
            raise Fault(f"{url} gave no full answer in {_TIMEOUT} s") from None
        except Fault:
            raise
        except (aiohttp.ClientError, CrawlError) as error:
            raise Fault(f"cannot read {url}: {error}") from None
        return body.decode(errors="replace"), answer.headers
