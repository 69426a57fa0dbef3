"""Find the story that an article is a copy of, by a few keys and articles, whatever the store's size."""

from collections import Counter

from sqlalchemy import Connection

from sabiya_crawl.news.search.stories import Telling, is_copy
from sabiya_crawl.news.store.archive.index import Row
from sabiya_crawl.news.store.archive.tables import ARTICLES, story_keys
from sabiya_crawl.news.store.statements import put_pairs, select_among
from sabiya_crawl.reading.words import Words, words_of

_MOST_COMPARED = 4
# Characters: more than `is_copy` reads.
_ENOUGH = 20_000
_HOLDERS = "SELECT article_id FROM story_keys WHERE key IN ({})"


def telling_of(row: Row, parts: list[Words]) -> Telling:
    return Telling(row["site"], row["moment"], parts[0].folded, parts[2].folded)


def find(db: Connection, telling: Telling, keys: list[int]) -> str | None:
    votes = Counter(sorted(holder for (holder,) in select_among(db, _HOLDERS, keys)))
    for article_id, _ in votes.most_common(_MOST_COMPARED):
        if row := ARTICLES.get(db, article_id):
            words = words_of(row["headline"] or ""), words_of((row["text"] or "")[:_ENOUGH])
            if is_copy(telling, Telling(row["site"], row["moment"], *words)):
                return str(row["story"])
    return None


def note(db: Connection, keys: list[int], article_id: int) -> None:
    put_pairs(db, story_keys, [(key, article_id) for key in keys])
