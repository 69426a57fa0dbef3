"""Locks that end with their process, and files that are never seen half-written."""

import fcntl
import hashlib
import os
import tempfile
from pathlib import Path
from typing import BinaryIO


def file_name(text: str) -> str:
    """A safe file name for text that comes from a site."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def key_file(state_dir: Path, bot_name: str) -> Path:
    return state_dir / "keys" / f"{bot_name.lower()}.json"


def has_key(state_dir: Path, bot_name: str) -> bool:
    return os.path.exists(key_file(state_dir, bot_name))  # noqa: PTH110 - pathlib's raises in a closed folder


def typed_path(text: str | Path) -> Path:
    """With `~` expanded. A name that only starts with it, as Excel's `~$list.csv` does, stays as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on such a name


def open_descriptor(path: Path | str, flags: int = os.O_RDWR, mode: int = 0o600) -> int:
    """Open a file, making it and its folder if need be."""
    try:
        return os.open(path, flags | os.O_CREAT, mode)
    except FileNotFoundError:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        return os.open(path, flags | os.O_CREAT, mode)


def try_lock_descriptor(path: Path | str) -> int | None:
    """`try_lock` for every request's path, where a file object would cost more than the lock."""
    descriptor = open_descriptor(path)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


def open_shared(path: Path) -> BinaryIO:
    """Open a file for reading and writing, making it and its folder if need be."""
    return os.fdopen(open_descriptor(path), "r+b", buffering=0)


def try_lock(path: Path) -> BinaryIO | None:
    """The file, locked until it is closed; None when someone else holds it."""
    descriptor = try_lock_descriptor(path)
    return None if descriptor is None else os.fdopen(descriptor, "r+b", buffering=0)


def is_locked(path: Path) -> bool:
    if (descriptor := try_lock_descriptor(path)) is not None:
        os.close(descriptor)
    return descriptor is None


def lock(path: Path) -> BinaryIO:
    """The file, locked until it is closed. This blocks, so holders are brief."""
    file = open_shared(path)
    fcntl.flock(file, fcntl.LOCK_EX)
    return file


def write_whole(path: Path, data: bytes, mode: int = 0o600, durable: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        file.write(data)
        file.flush()
        os.fchmod(file.fileno(), mode)
        if durable:
            os.fsync(file.fileno())
    Path(file.name).replace(path)


def try_writing(path: Path) -> None:
    """Raise the `OSError` that writing this file would, and leave its content as it is."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        path.unlink()
    elif not path.is_fifo():
        path.open("ab").close()
