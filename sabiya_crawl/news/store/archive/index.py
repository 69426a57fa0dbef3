"""The full-text index. Both databases get the same folded words, so both give the same answers.

An article's `place` in it is its moment and then its id, so the index's own order is the order of results.
A change to `entry` needs a migration that indexes anew.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from sabiya_crawl.news.search.query import FINAL_HA, AllOf, AnyOf, Near, Phrase, Query, Search, Term, has_near
from sabiya_crawl.news.search.stories import short_id
from sabiya_crawl.news.store.archive import fts5, gin
from sabiya_crawl.reading.words import Words, read_words

# An article's columns. `id`, `moment`, `site`, `lang`, `source_id` and those in `PARTS` are indexed.
Row = Mapping[Any, Any]

PARTS = ("headline", "excerpt", "text")

_ID_BITS = 31
_LAST_ID, _LAST_SECOND = 2**_ID_BITS - 1, 2**32 - 1
# Bytes of different words. A tsvector holds a megabyte, and `gin` adds terms of its own.
_VOCABULARY = 600_000
# No word has these signs in it. The first keeps a phrase from running out of the headline into the text.
_BREAK, _LABEL, _IN_HEADLINE = "¶", "§", "†"
_ENGINES = {"sqlite": fts5, "postgresql": gin}


def parts_of(row: Row) -> list[Words]:
    return [read_words(row[name] or "") for name in PARTS]


def labels_of(row: Row) -> list[str]:
    """The words by which filters find an article."""
    lang = (row["lang"] or "").partition("-")[0].lower()
    return [_label("site", row["site"]), _label("lang", lang), _label("source", row["source_id"])]


def add(db: Connection, row: Row, parts: Sequence[Words]) -> None:
    _ENGINES[db.dialect.name].add(db, place(row["moment"], row["id"]), *entry(row, parts))


def remove(db: Connection, row: Row, parts: Sequence[Words]) -> None:
    _ENGINES[db.dialect.name].remove(db, place(row["moment"], row["id"]), *entry(row, parts))


def entry(row: Row, parts: Sequence[Words]) -> tuple[list[str], list[str]]:
    """The words whose order counts, and those that only need to be there."""
    words = [_IN_HEADLINE + word for word in parts[0].folded]
    for part in parts:
        words += [_BREAK, *part.folded]
    loose = [FINAL_HA + word for word in sorted(frozenset().union(*(part.with_final_ha for part in parts)))]
    loose += [_IN_HEADLINE + FINAL_HA + word for word in sorted(parts[0].with_final_ha)]
    while len(words) > 2_000 and len("".join({*words, *loose}).encode()) > _VOCABULARY:
        del words[len(words) * 3 // 4 :], loose[len(loose) * 3 // 4 :]
    return words, labels_of(row) + loose


def place(moment: float, article_id: int) -> int:
    return min(max(int(moment), 0), _LAST_SECOND) << _ID_BITS | article_id


def bounds(search: Search) -> tuple[int, int]:
    """The first and the last place in the search's period."""
    return place(search.since or 0, 0), place(
        _LAST_SECOND if search.until is None else search.until, _LAST_ID
    )


def labelled(kind: str, values: Iterable[object]) -> Term:
    return Term((Phrase(frozenset(_label(kind, value) for value in values)),))


def filtered(search: Search) -> Query:
    """The search's query, with its filters as terms that `labels_of` meets."""
    parts = [search.query]
    for kind, values in (("site", search.sites), ("lang", search.langs)):
        if values:
            parts.append(labelled(kind, values))
    if search.outlets is not None:
        sites = labelled("site", search.outlets or [None])
        others = [other for ids in search.outlets.values() for other in ids]
        parts.append(AllOf((sites,), (labelled("source", others),) if others else ()))
    return AllOf(tuple(parts))


def candidates(db: Connection, search: Search, expected: int | None = None) -> Iterator[int]:
    """The ids that match, newest first. With NEAR, some may not: `matching` decides.

    `expected` is about how many will be read, where not all will.
    """
    places = _ENGINES[db.dialect.name].find(db, _as_indexed(filtered(search)), *bounds(search), expected)
    return (found & _LAST_ID for found in places)


def _as_indexed(query: Query) -> Query:
    match query:
        case Term(phrases, in_headline=True):
            return Term(tuple(Phrase(frozenset(_marked(forms)), _marked(rest)) for forms, rest in phrases))
        case Near(one, other):
            return replace(query, one=_as_indexed(one), other=_as_indexed(other))  # type: ignore[arg-type]
        case AnyOf(parts):
            return AnyOf(tuple(map(_as_indexed, parts)))
        case AllOf(parts, without):
            # What the index only suspects must not exclude an article.
            sure = (part for part in without if not has_near(part))
            return AllOf(tuple(map(_as_indexed, parts)), tuple(map(_as_indexed, sure)))
        case _:
            return query


def _marked(words: frozenset[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_IN_HEADLINE + word for word in words)


@lru_cache(maxsize=8_192)
def _label(kind: str, value: object) -> str:
    return _LABEL + short_id(f"{kind} {value}")
