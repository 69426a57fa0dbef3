"""Connections that go only to public addresses, and leave from the bot's own (B9, F12)."""

import socket

import aiodns
from aiohappyeyeballs import AddrInfoType
from aiohttp import AsyncResolver, TCPConnector
from aiohttp.abc import AbstractResolver, ResolveResult

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.rules.networks import may_connect
from sabiya_crawl.engine.transport.tls import verifying_context
from sabiya_crawl.policy.model import Pace
from sabiya_crawl.policy.outcomes import CrawlError, Reason

# A request that crosses the server's closing of an idle connection is lost, as we never resend one. Servers
# close after whole seconds. A gap that runs from the answer's end ends just after such a closing has arrived,
# but one that runs from the request's start ends just before it.
_IDLE_AFTER_END, _IDLE_AFTER_START = 3, 0.4
NO_SUCH_NAME = (aiodns.error.ARES_ENOTFOUND, aiodns.error.ARES_ENODATA)


class Connector(TCPConnector):
    def __init__(self, config: Config, source: str | None = None, pace: Pace | None = None) -> None:
        self._allowed, self._names = config.allowed_networks, _Resolver(config)
        super().__init__(
            resolver=self._names,
            socket_factory=self._open_socket,
            local_addr=(source, 0) if source else None,
            ssl=verifying_context(),
            limit=0,
            keepalive_timeout=_IDLE_AFTER_END if pace and pace.gap_follows_end else _IDLE_AFTER_START,
        )

    def _open_socket(self, destination: AddrInfoType) -> socket.socket:
        # Every connection is made here, whether to a literal address or a resolved one.
        family, kind, protocol, _, (address, *_) = destination
        if not may_connect(str(address), self._allowed):
            raise _not_public(str(address))
        return socket.socket(family, kind, protocol)

    async def close(self, *, abort_ssl: bool = False) -> None:
        await super().close(abort_ssl=abort_ssl)
        await self._names.close()


class _Resolver(AbstractResolver):
    """Applies SABIYA_RESOLVE, drops addresses that are not public, and names what went wrong."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._dns: AsyncResolver | None = None

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        addresses = self._config.mapped(host) or await self._look_up(host, family)
        allowed = [address for address in addresses if may_connect(address, self._config.allowed_networks)]
        if not allowed:
            raise _not_public(f"{host} at {addresses[0]}")
        return [
            ResolveResult(
                hostname=host,
                host=address,
                port=port,
                family=socket.AF_INET6 if ":" in address else socket.AF_INET,
                proto=0,
                flags=socket.AI_NUMERICHOST,
            )
            for address in allowed
        ]

    async def _look_up(self, host: str, family: socket.AddressFamily) -> list[str]:
        if host.endswith(".invalid"):  # RFC 6761: such names never exist, and are not looked up.
            raise CrawlError(Reason.DOMAIN_NOT_FOUND, host)
        self._dns = self._dns or AsyncResolver()
        try:
            return [result["host"] for result in await self._dns.resolve(host, 0, family)]
        except OSError as error:
            # Only a clear "no" from DNS means that a domain is gone. Its silence may be our fault.
            code = error.__cause__.args[0] if error.__cause__ else None
            if code in NO_SUCH_NAME:
                raise CrawlError(Reason.DOMAIN_NOT_FOUND, host) from None
            raise CrawlError(Reason.UNREACHABLE, f"DNS gave no answer for {host}") from None

    async def close(self) -> None:
        if self._dns:
            await self._dns.close()


def _not_public(what: str) -> CrawlError:
    # Not an OSError, on which aiohttp would try again.
    return CrawlError(Reason.ADDRESS_NOT_ALLOWED, f"{what} is not public, nor in SABIYA_ALLOW_NETWORKS")
