"""Web addresses: read as a browser reads them, and grouped into origins and sites."""

import ipaddress
import re
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ada_url import join_url, normalize_url

from sabiya_crawl.reading.text import visible

MAX_LENGTH = 8_000

_WRAPPING = "\"'<>“”‘’«»"
_WEB_SCHEME = re.compile(r"(https?)(?::[/\\]*|//)", re.IGNORECASE)
# "example.com:8080" has a port, and "mailto:a@example.com" a scheme.
_OTHER_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
# Of an address that the parser has spelt out: all but credentials, a host's closing dot and the fragment.
_PARTS = re.compile(
    r"(https?://)(?:[^/@]*@)?((?:[\w-]{1,63}\.)*[\w-]{1,63}|\[[0-9a-f:]+\])\.*((?::\d+)?/[^#]*)"
)
_LIST_SEPARATOR = re.compile(
    r"[\r\n]+|[,،;](?=\s|$|https?:|[\w-]+(?:\.[\w-]+)*\.(?!(?:xml|rss|html?|php|aspx?)\b)\w{2,}|[\d.]{7,15}(?:[:/,]|$)|localhost\b)",
    re.IGNORECASE,
)
_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|heic|mp[34]|m4[av]|mov|avi|webm|ogg|wav|woff2?|[ot]tf|eot"
    r"|pdf|docx?|xlsx?|pptx?|zip|rar|7z|(?<!xml\.)gz|ics|vcf|apk|exe|dmg)$",
    re.IGNORECASE,
)
_ORIGIN = re.compile(r"https?://[^/?#\s]*(?=[/?#]|\Z)")
_CREDENTIALS = re.compile(r"(?<=//)[^/?#]*@|^[^/?#@:]*:[^/?#]*@")


def web_url(link: str, base: str | None = None) -> str | None:
    """The http or https address that `link` names, without credentials or fragment.

    Every address passes through here, so what robots.txt is asked about is what is sent.
    """
    try:
        parts = _PARTS.match(join_url(base, link) if base else normalize_url(link))
    except ValueError:
        return None
    address = "".join(parts.groups()) if parts else None
    return address if address and len(address) <= MAX_LENGTH else None


def typed_urls(text: str) -> list[str]:
    """The addresses to try for one that a person typed: https, then http, if it has no scheme."""
    text = visible(text).strip().rstrip(",،;؛").strip(_WRAPPING).strip()
    if not text:
        raise ValueError("the address is empty")
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the address is longer than {MAX_LENGTH:,} characters")
    shown = repr(without_credentials(text))
    if scheme := _WEB_SCHEME.match(text):
        candidates = [f"{scheme[1]}://{text[scheme.end() :]}"]
    elif _OTHER_SCHEME.match(text):
        raise ValueError(f"{shown} is not an http or https address")
    elif "@" in text.partition("/")[0]:
        raise ValueError(f"{shown} is an email address or a handle, not a web address")
    else:
        candidates = [f"{name}://{text.removeprefix('//')}" for name in ("https", "http")]
    urls = [url for candidate in candidates if (url := web_url(candidate))]
    if not urls:
        raise ValueError(f"{shown} is not a web address")
    return urls


def typed_list(text: str) -> list[list[str]]:
    """`typed_urls` for each address of a list. A comma inside an address's path or query is its own."""
    parts = _LIST_SEPARATOR.split(visible(text).strip())
    return [typed_urls(part) for part in parts if part.strip()] or [typed_urls("")]


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text, count=1)


def is_file(url: str) -> bool:
    """Whether the address names a picture, a recording, a font or a download rather than a page."""
    return bool(_FILE.search(urlsplit(url).path))


def host_of(url: str) -> str:
    return _host(found[0]) if (found := _ORIGIN.match(url)) else urlsplit(url).hostname or ""


def bare_host(url: str) -> str:
    """The host that an address shares with its www twin. Empty for text that has none."""
    try:
        return host_of(url).removeprefix("www.")
    except ValueError:
        return ""


def origin_of(url: str) -> str:
    if found := _ORIGIN.match(url):
        return found[0]
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def site_of(url: str) -> str:
    """The registrable domain, over all ports. An IP address is its own site."""
    return _site(host_of(url))


def www_twin(url: str) -> str | None:
    """The same address with www added or taken away."""
    host = host_of(url)
    if "." not in host or _ip(host):
        return None
    twin = host.removeprefix("www.") if host.startswith("www.") else f"www.{host}"
    return url.replace(host, twin, 1)


@lru_cache(maxsize=16_384)
def _host(origin: str) -> str:
    return urlsplit(origin).hostname or ""


@lru_cache(maxsize=16_384)
def _site(host: str) -> str:
    if address := _ip(host):
        return address
    if host.count(".") < 2:
        return host
    return _suffixes("" if "xn--" in host else host.rpartition(".")[2]).privatesuffix(host) or host


def _ip(host: str) -> str | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return str(getattr(address, "ipv4_mapped", None) or address)


@lru_cache(maxsize=2_000)
def _suffixes(top_level: str) -> Any:
    """The public suffix list for one top-level domain. All of it is a tenth of a short job's CPU."""
    from publicsuffixlist import PSLFILE, PublicSuffixList

    whole = Path(PSLFILE).read_bytes()
    # International domains need all of it, respelt from their own script.
    if not top_level:
        return PublicSuffixList(whole.splitlines())
    ending = f".{top_level}\n".encode(errors="replace")
    rules = [part.rpartition(b"\n")[2] + ending for part in whole.split(ending)[:-1]]
    return PublicSuffixList(rules, accept_encoded_idn=False)
