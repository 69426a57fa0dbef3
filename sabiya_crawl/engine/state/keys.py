"""A signing bot's private keys: one JSON Web Key Set per name, readable by its owner alone.

The first key signs. During a rotation a second one is published beside it, and takes over when the
first is retired.
"""

import json
import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sabiya_crawl.engine.rules.signatures import DIRECTORY_CACHE, Key
from sabiya_crawl.engine.state.files import key_file, lock, write_whole
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.policy.sabiya import SABIYABOT

logger = logging.getLogger(__name__)

# The key of RFC 9421's examples, whose private half is public.
_RFC_TEST_KEY = "poqkLGiymh_W0uP6PZFw-dvez3QJT5SolqXBCW38r0U"


@dataclass
class Held:
    key: Key
    created: datetime | None
    # When `publish` first listed it, for a key that came by rotation.
    published: datetime | None = None


class Keyring:
    def __init__(self, state_dir: Path, name: str) -> None:
        self.name = name
        self.path = key_file(state_dir, name)
        # What its commands need, to act on this bot.
        self.option = f" --bot {name}" if name == SABIYABOT.name else ""

    def held(self) -> list[Held]:
        try:
            with self.path.open("rb") as file:
                mode = os.fstat(file.fileno()).st_mode
                held = [_read(jwk) for jwk in json.load(file)["keys"]]
        except FileNotFoundError:
            return []
        except (OSError, ValueError, LookupError, TypeError) as error:
            # The error's own words may quote the file.
            raise InvalidInput(f"{self.path} is not a readable key set ({type(error).__name__})") from None
        if any(one.key.id == _RFC_TEST_KEY for one in held):
            raise InvalidInput(f"{self.path} holds RFC 9421's test key, which anyone can sign with")
        if mode & 0o077:
            raise InvalidInput(f"other users can open the private key. Run: chmod 600 {self.path}")
        return held

    def keys(self) -> list[Key]:
        """Every key to publish. The first one signs."""
        return [one.key for one in self.held()]

    def no_key(self) -> InvalidInput:
        return InvalidInput(
            f"{self.name} has no signing key in {self.path.parent}. Make one with: keys new{self.option}"
        )

    def create(self) -> bool:
        """Make the first key. False when there is one already."""
        if self.held():
            return False
        with self._changing() as held:
            if is_first := not held:
                held.append(Held(Key.generate(), _now()))
        return is_first

    def rotate(self) -> Key:
        """Make the next key, which signs nothing yet."""
        with self._changing() as held:
            if not held:
                raise self.no_key()
            if held[1:]:
                raise InvalidInput(
                    f"the next key, {held[1].key.id}, is waiting already. `keys list` says what is left to do"
                )
            held.append(Held(Key.generate(), _now()))
        return held[1].key

    def note_published(self, keys: list[Key]) -> None:
        waiting = {key.id for key in keys[1:]}
        if any(one.key.id in waiting and not one.published for one in self.held()):
            with self._changing() as held:
                for one in held:
                    if one.key.id in waiting:
                        one.published = one.published or _now()

    def retire(self, key_id: str | None = None, force: bool = False) -> Key:
        """Delete a key, by default the one that signs. Unless forced, sites must know the next by now."""
        with self._changing() as held:
            if not held:
                raise self.no_key()
            retired = next((one for one in held if key_id in (None, one.key.id)), None)
            if retired is None:
                raise InvalidInput(f"{self.name} has no key {key_id!r}. `keys list` shows the ids")
            if len(held) == 1:
                raise InvalidInput(
                    f"this is {self.name}'s only key. Make the next one first: keys rotate{self.option}"
                )
            if retired is held[0] and not force and (wait := self._why_wait(held[1])):
                raise InvalidInput(
                    f"sites may not know the next key: {wait}. If this one leaked, add --force"
                )
            held.remove(retired)
        return retired.key

    def next_step(self, next_key: Held) -> str:
        """What the operator does next in a rotation."""
        return self._why_wait(next_key) or f"run `keys retire{self.option}`"

    def _why_wait(self, next_key: Held) -> str | None:
        """What must happen before the next key may sign without a gap."""
        if next_key.published is None:
            return f"run `publish DIR{self.option}`, and serve its files"
        known_from = next_key.published + timedelta(seconds=DIRECTORY_CACHE)
        if _now() < known_from:
            return f"wait until {known_from:%Y-%m-%d %H:%M:%S} UTC, when their cached copies have expired"
        return None

    @contextmanager
    def _changing(self) -> Iterator[list[Held]]:
        with InvalidInput.instead_of(OSError, f"cannot write {self.path}"):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with lock(self.path.with_suffix(".lock")):
                held = self.held()
                owner = self.path.stat() if held else None
                yield held
                text = json.dumps({"keys": list(map(_written, held))}, indent=2)
                write_whole(self.path, text.encode(), durable=True)
                if owner and owner.st_uid != os.geteuid():
                    # After `sudo`, the crawler's user must still be able to read it.
                    os.chown(self.path, owner.st_uid, owner.st_gid)


class SigningKey:
    """The key that signs now, for a process that may outlive it."""

    def __init__(self, keyring: Keyring) -> None:
        self._keyring, self._key = keyring, keyring.keys()[0]
        self._version: tuple[int, int] | None = None
        self._is_failing = False

    def current(self) -> Key:
        try:
            status = self._keyring.path.stat()
            if (version := (status.st_ino, status.st_ctime_ns)) != self._version:
                self._key = self._keyring.keys()[0]
                self._version = version
            self._is_failing = False
        except (OSError, InvalidInput, IndexError) as error:
            # Failing each request would spend the attempts of every waiting article.
            if not self._is_failing:
                cause = error.detail if isinstance(error, InvalidInput) else self._keyring.no_key().detail
                logger.error("Still signing with %s: %s", self._key.id, cause)
            self._is_failing = True
        return self._key


def _now() -> datetime:
    return datetime.fromtimestamp(int(time.time()), UTC)


def _read(jwk: dict[str, Any]) -> Held:
    key = Key.from_jwk(jwk)
    created, published = (
        datetime.fromisoformat(jwk[name]).astimezone(UTC) if name in jwk else None
        for name in ("created", "published")
    )
    return Held(key, created, published)


def _written(one: Held) -> dict[str, str]:
    times = {"created": one.created, "published": one.published}
    return one.key.private_jwk() | {name: moment.isoformat() for name, moment in times.items() if moment}
