"""Sources as a search sees them: by the name, country and tags that their list gave."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select

from sabiya_crawl.news.search.query import AllOf, Search
from sabiya_crawl.news.sources.model import Source
from sabiya_crawl.news.store import sources
from sabiya_crawl.news.store.archive import index
from sabiya_crawl.news.store.archive.tables import articles
from sabiya_crawl.reading.text import fold, tidy


def chosen(
    db: Connection, names: Sequence[str], countries: Sequence[str], tags: Sequence[str]
) -> dict[str, list[int]] | None:
    """`Search.outlets`. A source must have one of each kind of value that is given."""
    if not (names or countries or tags):
        return None
    stored = list(sources.stored(db))
    ids = {source.id for source in stored}
    for kind, wanted, values in (
        ("name", names, {source.id: [source.name] for source in stored}),
        ("country", countries, {source.id: [source.country] for source in stored}),
        ("tag", tags, {source.id: list(source.tags) for source in stored}),
    ):
        holders = defaultdict(set)
        for source_id, held in values.items():
            for value in filter(None, held):
                holders[fold(value)].add(source_id)
        # A slip of the pen must not read as "no coverage".
        for value in wanted:
            if fold(tidy(value)) not in holders:
                raise ValueError(f"no source has the {kind} {value[:80]!r}: see `sources list`")
        if wanted:
            ids &= {source_id for value in wanted for source_id in holders[fold(tidy(value))]}
    found: dict[str, list[int]] = {
        site: [] for source in stored if source.id in ids for site in source.sites + source.also
    }
    for source in (source for source in stored if source.id not in ids):
        for site in found.keys() & source.sites + source.also:
            found[site].append(source.id)
    return found


def has_articles(db: Connection, kind: str, value: str) -> bool:
    """Whether any article has this `site` or `lang`."""
    return next(index.candidates(db, Search(index.labelled(kind, [value])), 1), None) is not None


def adopted(db: Connection, source: Source, since: float) -> list[str]:
    """The sites that nobody gave or approved, from which it has stored articles since then (F7)."""
    own, found = index.labelled("source", [source.id]), list[str]()
    while True:
        known = index.labelled("site", source.sites + source.also + found)
        latest = next(index.candidates(db, Search(AllOf((own,), (known,)), since=since), 1), None)
        site = latest and db.scalar(select(articles.c.site).where(articles.c.id == latest))
        if not site or site in found:
            return sorted(found)
        found.append(site)


def names(db: Connection) -> dict[str, str]:
    """By site, where its sources agree on a name."""
    found = defaultdict(set)
    for source in sources.stored(db):
        for site in source.sites if source.name else ():
            found[site].add(source.name or "")
    return {site: given.pop() for site, given in found.items() if len(given) == 1}
