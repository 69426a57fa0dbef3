"""A client for ScreenshotOne. The API call is no crawl: only the address guard binds it (S16)."""

import asyncio
import json
import time
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp

from sabiya_crawl.engine.calls import call, read_within
from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.state.files import write_whole
from sabiya_crawl.engine.visit import reason_for_status
from sabiya_crawl.items import Screenshot
from sabiya_crawl.policy.outcomes import CrawlError, Reason

_ATTEMPTS = 3
_BUCKET_SECONDS = 60
_LARGEST_IMAGE = 50_000_000
_OPTIONS = {"viewport_width": "1280", "viewport_height": "800", "block_cookie_banners": "true"}
_IMAGE_STARTS = (b"\x89PNG", b"\xff\xd8", b"RIFF")
_REASONS = {
    "screenshots_limit_reached": Reason.LIMIT_REACHED,
    "concurrency_limit_reached": Reason.RATE_LIMITED,
    "name_not_resolved": Reason.DOMAIN_NOT_FOUND,
    "network_error": Reason.UNREACHABLE,
    "timeout_error": Reason.TIMEOUT,
}


async def take_screenshot(config: Config, url: str, file: Path, seconds: float) -> Screenshot:
    kind = file.suffix.lower().lstrip(".").replace("jpeg", "jpg")
    key = config.screenshot_key()
    try:
        image = await _Client(config, key, seconds).take({"url": url, "format": kind, **_OPTIONS})
    except CrawlError as error:
        raise CrawlError(error.reason, f"ScreenshotOne: {error.detail.replace(key, '…')}") from None
    if not image.startswith(_IMAGE_STARTS):
        raise CrawlError(Reason.INTERNAL_ERROR, "ScreenshotOne: the answer was not an image")
    try:
        write_whole(file, image, mode=0o644)
    except OSError as error:
        raise CrawlError(Reason.INTERNAL_ERROR, f"cannot write {file}: {error.strerror}") from None
    return Screenshot(url=url, file=str(file), format=kind, bytes=len(image))


class _HungUp(CrawlError):
    """The service closed the connection without an answer."""


async def _only_once(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would send the request again by itself, and each picture that is taken is paid for."""
    try:
        return await send(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
        raise _HungUp(Reason.INTERNAL_ERROR, "the service closed the connection") from None


class _Client:
    def __init__(self, config: Config, key: str, seconds: float) -> None:
        self._api = config.screenshot_api
        # In a header, the key stays out of every address that is logged or quoted.
        self._call = partial(call, config, "GET", seconds=seconds, headers={"X-Access-Key": key})

    async def take(self, options: dict[str, str]) -> bytes:
        attempt = 1
        while True:
            error: CrawlError
            answer: dict[str, Any] = {}
            try:
                status, body = await self._get("take", options)
            except _HungUp as hang_up:
                error, may_retry = hang_up, True
            else:
                if status == 200:
                    return body
                answer = _json(body)
                error, may_retry = _failure(status, answer)
            if not may_retry or attempt == _ATTEMPTS:
                raise error
            is_busy = answer.get("error_code") == "concurrency_limit_reached"
            await asyncio.sleep(await self._until_reset() if is_busy else attempt)
            attempt += 1

    async def _until_reset(self) -> float:
        """The plan's bucket of requests refills each minute, at a time that is given in nanoseconds."""
        concurrency = _json((await self._get("usage", {}))[1]).get("concurrency")
        reset = concurrency.get("reset") if isinstance(concurrency, dict) else None
        seconds = reset / 1e9 - time.time() if isinstance(reset, int | float) else _BUCKET_SECONDS
        return min(max(seconds, 0) + 0.5, _BUCKET_SECONDS)

    async def _get(self, endpoint: str, options: dict[str, str]) -> tuple[int, bytes]:
        try:
            async with self._call(
                f"{self._api}/{endpoint}", params=options, middlewares=(_only_once,)
            ) as answer:
                if (body := await read_within(answer, _LARGEST_IMAGE)) is None:
                    raise CrawlError(Reason.LIMIT_REACHED, f"the image is over {_LARGEST_IMAGE:,} bytes")
                return answer.status, body
        except TimeoutError:
            raise CrawlError(Reason.TIMEOUT, "no answer in time") from None
        except aiohttp.ClientError as error:
            raise CrawlError(
                Reason.INTERNAL_ERROR, f"cannot reach the service ({type(error).__name__})"
            ) from None


def _failure(status: int, answer: dict[str, Any]) -> tuple[CrawlError, bool]:
    """The error, and whether the service's guide says to try again."""
    code, site_status = str(answer.get("error_code") or f"HTTP {status}"), answer.get("returned_status_code")
    may_retry = code == "concurrency_limit_reached" or (status >= 500 and code != "network_error")
    reason = _REASONS.get(code, Reason.INVALID_ARGUMENT if 400 <= status < 500 else Reason.INTERNAL_ERROR)
    if code == "host_returned_error" and isinstance(site_status, int):
        reason, may_retry = reason_for_status(site_status), site_status >= 500
        code += f", HTTP {site_status}"
    return CrawlError(reason, f"{code}. {answer.get('error_message') or ''}".strip(". ")), may_retry


def _json(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
