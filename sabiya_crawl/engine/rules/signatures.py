"""Web Bot Auth: RFC 9421 signatures on requests and on the key directory (F11)."""

import hashlib
import json
import re
from base64 import b64decode, b64encode, urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from sabiya_crawl.reading.urls import origin_of, web_url

DIRECTORY_PATH = "/.well-known/http-message-signatures-directory"
DIRECTORY_TYPE = "application/http-message-signatures-directory+json"
REQUEST_LIFETIME = 60
DIRECTORY_LIFETIME = 30 * 86_400
# How long a verifier may keep its copy of the directory.
DIRECTORY_CACHE = 86_400

_LABEL = "sig1"
_REQUEST_TAG, _DIRECTORY_TAG = "web-bot-auth", "http-message-signatures-directory"
_INPUT = re.compile(r"([\w-]+)=(\(([^)]*)\)[^,]*)")
_PARAMETER = re.compile(r';(\w+)="?([^";]*)')
_SIGNATURE = re.compile(r"([\w-]+)=:([^:]*):")
_CLOCK_SKEW = 5

# Public keys, by id.
Published = Mapping[str, Ed25519PublicKey]


class Key:
    def __init__(self, private: Ed25519PrivateKey) -> None:
        self._private = private
        self._x = _base64url(private.public_key().public_bytes_raw())
        self.id = thumbprint(self._x)

    @classmethod
    def generate(cls) -> "Key":
        key = cls(Ed25519PrivateKey.generate())
        # A command line would take such an id for an option.
        return cls.generate() if key.id.startswith("-") else key

    @classmethod
    def from_jwk(cls, jwk: dict[str, str]) -> "Key":
        return cls(Ed25519PrivateKey.from_private_bytes(urlsafe_b64decode(jwk["d"] + "=")))

    def public_jwk(self) -> dict[str, str]:
        return {"kty": "OKP", "crv": "Ed25519", "kid": self.id, "x": self._x, "use": "sig"}

    def private_jwk(self) -> dict[str, str]:
        return self.public_jwk() | {"d": _base64url(self._private.private_bytes_raw())}

    def sign(self, text: str) -> str:
        return f":{b64encode(self._private.sign(text.encode())).decode()}:"


def thumbprint(x: str) -> str:
    return _base64url(hashlib.sha256(f'{{"crv":"Ed25519","kty":"OKP","x":"{x}"}}'.encode()).digest())


def authority(url: str) -> str:
    return _authority_of(origin_of(url))


@lru_cache(maxsize=4_096)
def _authority_of(origin: str) -> str:
    return urlsplit(web_url(origin) or "").netloc


def request_headers(key: Key, url: str, agent: str, now: int, nonce: bytes) -> dict[str, str]:
    said, signature = _sign(
        key,
        _request_components(url, f'"{agent}"'),
        f'created={now};keyid="{key.id}";alg="ed25519";expires={now + REQUEST_LIFETIME};'
        f'nonce="{b64encode(nonce).decode()}";tag="{_REQUEST_TAG}"',
    )
    return {
        # Cloudflare takes the quoted string, and rejects the newer draft's dictionary.
        "Signature-Agent": f'"{agent}"',
        "Signature-Input": f"{_LABEL}={said}",
        "Signature": f"{_LABEL}={signature}",
    }


def directory(keys: Sequence[Key], agent: str, now: int) -> tuple[str, dict[str, str]]:
    """The body of the key directory, and the headers to serve it with."""
    body = json.dumps({"keys": [key.public_jwk() for key in keys]}, separators=(",", ":"))
    inputs, signatures = [], []
    for number, key in enumerate(keys, 1):
        said, signature = _sign(
            key,
            _directory_components(agent, body),
            f'created={now};expires={now + DIRECTORY_LIFETIME};alg="ed25519";keyid="{key.id}";'
            f'tag="{_DIRECTORY_TAG}"',
        )
        inputs.append(f"sig{number}={said}")
        signatures.append(f"sig{number}={signature}")
    return body, {
        "Content-Type": DIRECTORY_TYPE,
        "Content-Digest": _digest(body),
        "Cache-Control": f"max-age={DIRECTORY_CACHE}",
        "Signature-Input": ", ".join(inputs),
        "Signature": ", ".join(signatures),
    }


def published_keys(body: str) -> Published:
    """The keys of a directory. Raises `ValueError` for text that is none."""
    try:
        return {
            thumbprint(jwk["x"]): Ed25519PublicKey.from_public_bytes(urlsafe_b64decode(jwk["x"] + "="))
            for jwk in json.loads(body)["keys"]
        }
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("it is not a set of Ed25519 keys") from None


def request_signers(url: str, headers: Mapping[str, str], keys: Published, now: float) -> dict[str, int]:
    """The keys whose signature on this request holds, each with the time at which it expires."""
    components = _request_components(url, headers.get("Signature-Agent", ""))
    return _signers(components, _REQUEST_TAG, headers, keys, now)


def directory_signers(agent: str, body: str, headers: Mapping[str, str], now: float) -> dict[str, int]:
    """The keys that vouch for the directory as it was served, each with the time until which it does."""
    if headers.get("Content-Digest") != _digest(body):
        return {}
    return _signers(_directory_components(agent, body), _DIRECTORY_TAG, headers, published_keys(body), now)


def _signers(
    components: dict[str, str], tag: str, headers: Mapping[str, str], keys: Published, now: float
) -> dict[str, int]:
    signatures = dict(_SIGNATURE.findall(headers.get("Signature", "")))
    signers = {}
    for label, parameters, covered in _INPUT.findall(headers.get("Signature-Input", "")):
        said = dict(_PARAMETER.findall(parameters))
        try:
            keys[said["keyid"]].verify(b64decode(signatures[label]), _text(components, parameters).encode())
            is_current = int(said["created"]) - _CLOCK_SKEW <= now <= int(said["expires"])
        except (InvalidSignature, KeyError, ValueError):
            continue
        if is_current and said.get("tag") == tag and covered.split() == list(components):
            signers[said["keyid"]] = int(said["expires"])
    return signers


def _request_components(url: str, agent_header: str) -> dict[str, str]:
    return {'"@authority"': authority(url), '"signature-agent"': agent_header}


def _directory_components(agent: str, body: str) -> dict[str, str]:
    return {'"@authority";req': authority(agent), '"content-digest"': _digest(body)}


def _sign(key: Key, components: dict[str, str], parameters: str) -> tuple[str, str]:
    """The values for Signature-Input and Signature."""
    parameters = f"({' '.join(components)});{parameters}"
    return parameters, key.sign(_text(components, parameters))


def _text(components: dict[str, str], parameters: str) -> str:
    lines = components | {'"@signature-params"': parameters}
    return "\n".join(f"{name}: {value}" for name, value in lines.items())


def _digest(body: str) -> str:
    return f"sha-256=:{b64encode(hashlib.sha256(body.encode()).digest()).decode()}:"


def _base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()
