"""What a person asks of the stored articles, as a tree that both indexes and `matching` can follow."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

# Before a form, this sign says that its final ه must not have been written as ة. No word has the sign in it.
FINAL_HA = "‡"


class Phrase(NamedTuple):
    """Any form of a word, and then these words. A single word is a phrase too."""

    forms: frozenset[str]
    rest: tuple[str, ...] = ()


@dataclass(frozen=True)
class Term:
    """One thing that is sought, in each way that it may be written."""

    phrases: tuple[Phrase, ...]
    in_headline: bool = False

    @cached_property
    def first_words(self) -> frozenset[str]:
        return frozenset(form.removeprefix(FINAL_HA) for phrase in self.phrases for form in phrase.forms)

    @cached_property
    def stems(self) -> re.Pattern[str]:
        """Finds a part of each of `first_words`."""
        stems: list[str] = []
        for word in sorted(self.first_words, key=len):
            if not any(stem in word for stem in stems):
                stems.append(word)
        return re.compile("|".join(map(re.escape, stems)))


@dataclass(frozen=True)
class Near:
    """Two terms in either order, with at most `distance` words between them."""

    one: Term
    other: Term
    distance: int


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class AllOf:
    """`parts` is never empty: an index cannot list the articles that only lack a word."""

    parts: tuple["Query", ...]
    without: tuple["Query", ...] = ()


Query = Term | Near | AnyOf | AllOf


class Search(NamedTuple):
    query: Query
    sites: tuple[str, ...] = ()
    langs: tuple[str, ...] = ()
    # The sites of the chosen sources, each with the ids of its sources that were not chosen.
    outlets: Mapping[str, list[int]] | None = None
    # Seconds since the epoch, both included.
    since: float | None = None
    until: float | None = None


def in_headline(query: Query) -> Query:
    match query:
        case Term():
            return replace(query, in_headline=True)
        case Near(one, other, distance):
            return Near(replace(one, in_headline=True), replace(other, in_headline=True), distance)
        case AnyOf(parts):
            return AnyOf(tuple(map(in_headline, parts)))
        case AllOf(parts, without):
            return AllOf(tuple(map(in_headline, parts)), tuple(map(in_headline, without)))


def sought(query: Query) -> Iterator[Term | Near]:
    """What the query looks for, without what it excludes."""
    if isinstance(query, Term | Near):
        yield query
    else:
        for part in query.parts:
            yield from sought(part)


def has_near(query: Query) -> bool:
    if isinstance(query, Term | Near):
        return isinstance(query, Near)
    return any(map(has_near, query.parts + (query.without if isinstance(query, AllOf) else ())))


def joined(operator: str, parts: Iterable[str]) -> str:
    """Parts of a query in an index's own language. Both limit how deep brackets go."""
    first, *rest = parts
    return "(" + f" {operator} ".join([first, *rest]) + ")" if rest else first
