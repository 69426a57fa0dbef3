"""Calls that are no crawl: to ScreenshotOne, and for the operator's own files. Only B9 binds them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import ClientResponse, ClientSession, ClientTimeout

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.transport.connector import Connector


@asynccontextmanager
async def call(
    config: Config, method: str, url: str, seconds: float, **options: Any
) -> AsyncIterator[ClientResponse]:
    """One request, to a public address alone. A redirect is not followed: it could take a key elsewhere."""
    async with (
        ClientSession(connector=Connector(config), timeout=ClientTimeout(seconds)) as session,
        session.request(method, url, allow_redirects=False, **options) as answer,
    ):
        yield answer


async def read_within(answer: ClientResponse, most: int) -> bytes | None:
    """The body, or None as soon as it is over `most` bytes."""
    body = bytearray()
    async for chunk in answer.content.iter_any():
        body += chunk
        if len(body) > most:
            return None
    return bytes(body)
