"""Messages go to standard error. Rows are a table on a terminal, and JSON Lines otherwise."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import unquote

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e]")
_ESCAPED_LETTERS = "(?i)(?:%[89a-f][0-9a-f])+"
_DAY_AND_HOUR = re.compile(r"^(\d{4}-\d\d-\d\d)T(?=\d\d:)")

Row = Mapping[str, object]


def say(text: str) -> None:
    """One line, whatever a site or a user wrote into it."""
    print(printable(text), file=sys.stderr)


def printable(text: str) -> str:
    """Text from a site, unable to move the cursor or reorder a terminal's line."""
    return _CONTROL.sub(" ", text)


def legible(text: str) -> str:
    """`printable`, with an address's Arabic as letters. Escapes that hide anything unseen stay."""

    def letters(found: re.Match[str]) -> str:
        decoded = unquote(found[0], errors="surrogateescape")
        return decoded if decoded.isprintable() else found[0]

    return printable(re.sub(_ESCAPED_LETTERS, letters, text))


def show(rows: Iterable[Row], columns: Sequence[str] = (), when_empty: str = "") -> None:
    """A terminal gets `columns` alone, if any are named, and a sentence in place of an empty table."""
    if not sys.stdout.isatty():
        for row in rows:
            sys.stdout.buffer.write(json.dumps(row, ensure_ascii=False).encode(errors="replace") + b"\n")
        return
    if not (listed := list(rows)):
        say(when_empty or "Nothing to list.")
        return
    from sabiya_crawl.operating.console.tables import print_table

    # An empty column would take room from the others.
    names = [name for name in columns or listed[0] if any(_cell(row.get(name)) for row in listed)]
    cells = [[legible(_cell(row.get(name))) for name in names] for row in listed]
    print_table([name.replace("_", " ") for name in names], cells)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    # With a space in it, a time that does not fit wraps between its day and its hour.
    return "" if value is None else _DAY_AND_HOUR.sub(r"\1 ", str(value))
