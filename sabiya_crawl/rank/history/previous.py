"""Read an earlier export: JSON Lines, JSON, or the CSV after a spreadsheet has saved it again."""

import csv
import io
import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from w3lib.encoding import html_to_unicode

from sabiya_crawl.items import Model
from sabiya_crawl.rank.items import Earlier
from sabiya_crawl.reading.patterns import lazy_pattern
from sabiya_crawl.reading.urls import web_url
from sabiya_crawl.reports.text import clip

_ACCEPTED = "Give the .jsonl, .json or .csv file that holds an earlier audit's items"
_COLUMNS = {"check", "url", "fingerprint"}
_NOT_SPACE = lazy_pattern(r"[^\s\ufeff\x1a]")
_CHECK = lazy_pattern(r"[a-z0-9]+(?:-[a-z0-9]+)+")


class Previous(Model):
    findings: list[Earlier]
    # A CSV holds findings alone. Its columns show the version.
    url: str | None = None
    score: int | None = None
    score_version: int | None = None


class _Unfinished(ValueError):
    """The items of a rank job that has no audit."""


def read_previous(path: Path) -> Previous:
    """Raises `ValueError`, with a line for the person who named the file."""
    try:
        if path.exists() and not path.is_file():
            raise ValueError(f"{path} is not a file")
        text = html_to_unicode("charset=utf-8", path.read_bytes())[1]
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    if text.lstrip().startswith("<") or path.suffix.lower() in (".html", ".htm", ".xml", ".pdf", ".xlsx"):
        raise ValueError(f"{path} cannot be compared with. {_ACCEPTED}")
    is_json = text.lstrip()[:1] in ("{", "[") or path.suffix.lower() in (".json", ".jsonl", ".jl")
    try:
        return _from_json(text) if is_json else _from_csv(text)
    except _Unfinished as error:
        raise ValueError(
            f"{path} holds no audit to compare with: its job {error}. "
            "Name an audit that finished, or leave previous out"
        ) from None
    except ValidationError as error:
        cause = f"its {error.errors()[0]['loc'][0]} cannot be read"
    except json.JSONDecodeError as error:
        cause = f"its JSON is broken or cut short at line {error.lineno}"
    except (ValueError, csv.Error, RecursionError) as error:
        cause = str(error)
    raise ValueError(f"{path} is not an export of a rank job: {cause}. {_ACCEPTED}")


def _from_json(text: str) -> Previous:
    items: list[Any] = []
    decoder, position = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        items += value if isinstance(value, list) else [value]
    # `-o` adds each run to the file, and the last finished audit is the one meant.
    last: Previous | None = None
    rows: list[dict[str, Any]] = []
    for item in items:
        kind = item.get("type") if isinstance(item, dict) else None
        if kind == "finding":
            rows.append(item)
        elif kind == "audit":
            kept = {name: item.get(name) for name in ("url", "score", "score_version")}
            last = Previous(findings=[_earlier(row) for row in rows], **kept)
        if kind in ("audit", "job", "page"):
            rows = []
    if last is None:
        raise _why_no_audit(items[-1] if items and isinstance(items[-1], dict) else {})
    return last


def _why_no_audit(end: dict[str, Any]) -> ValueError:
    if end.get("type") == "job" and end.get("spider") == "rank":
        reason = clip(str(end.get("reason")))
        return _Unfinished("was cancelled" if reason == "cancelled" else f"ended with {reason}")
    if not end or end.get("type") == "finding" or (end.get("type") == "page" and "h1" in end):
        return _Unfinished("has not finished")
    return ValueError("it holds no finished audit")


def _from_csv(text: str) -> Previous:
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        rows = ([cell.strip() for cell in row] for row in reader)
        names = ([cell.lower() for cell in row] for row in rows)
        if header := next((row for row in names if set(row) >= _COLUMNS), None):
            found = (dict(zip(header, row, strict=False)) for row in rows)
            # A title, a total or a repeated header has no address in its url column.
            findings = [_earlier(row) for row in found if row.get("url", "").lower() not in ("", "url")]
            once = {finding.fingerprint: finding for finding in findings}
            return Previous(findings=list(once.values()), score_version=2 if "snippet" in header else 1)
    raise ValueError("it has no columns check, url and fingerprint")


def _earlier(row: dict[str, Any]) -> Earlier:
    check, url = str(row.get("check") or "").lower(), web_url(str(row.get("url")))
    if not (url and _CHECK.fullmatch(check) and row.get("fingerprint")):
        raise ValueError(f"the finding at {clip(str(row.get('url')))!r} lacks its check, url or fingerprint")
    pages = row.get("pages") or []
    pages = pages if isinstance(pages, list) else str(pages).split(" | ")
    return Earlier(
        check=check,
        url=url,
        evidence=clip(str(row.get("evidence") or ""), 400),
        target=web_url(str(row.get("target") or "")),
        pages=[found for page in pages if (found := web_url(str(page)))] or [url],
        fingerprint=clip(str(row["fingerprint"])),
    )
