"""Store a fetched article once, with the marks that it was seen and what it teaches of its site (F8)."""

from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import Connection

from sabiya_crawl.items import FullArticle
from sabiya_crawl.news.links import loose_addresses, loose_key, numbered_keys, text_key, url_key
from sabiya_crawl.news.sources.model import WALLS, Source, as_problem
from sabiya_crawl.news.sources.planning import homepage
from sabiya_crawl.news.store import expiries, feeds, missed, queue, seen, sharing, sources
from sabiya_crawl.news.store.archive.articles import load, save
from sabiya_crawl.news.store.archive.changes import complete
from sabiya_crawl.news.store.archive.purge import erase
from sabiya_crawl.news.store.queue import Queued
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sofaar import DAY, FRESH
from sabiya_crawl.reading.moments import exact_timestamp, timestamp
from sabiya_crawl.reading.walls import PAYMENT

# In characters: enough to tell two articles apart, and too few to hold a later update.
_OPENING = 300


class Found(NamedTuple):
    article: FullArticle
    # What the page says that it is also known by.
    keys: list[str]
    # Why the article has no text.
    problem: CrawlError | None = None
    # How many characters of it a search may show (F13).
    excerpt_limit: int = 0
    # The time that the page itself states.
    stated_time: str | None = None
    # When its publisher wants it shown no more.
    expires: float | None = None
    # When to read its page again, since its scripts brought no text or could not be run.
    retry_at: float | None = None

    @property
    def shortfall(self) -> CrawlError | None:
        """A paywall is the publisher's choice, and a clip has no text to miss."""
        problem = self.problem
        is_whole = not problem or problem.detail == PAYMENT.name or problem.reason is Reason.NOTHING_FOUND
        return None if is_whole else problem


class _Variants(NamedTuple):
    """The keys of an address without a part that may vary: its name after a number, or some parameters."""

    # Marks the article that has the rest of the address, as long as no other has had it.
    only: str
    with_text: str
    parameters: tuple[str, ...] = ()
    closed: str | None = None


def keep(db: Connection, link: Queued, aliases: list[str], found: Found, now: float) -> bool:
    """False when one of its marks shows that we have it."""
    source = sources.get(db, link.source_id)
    if link.completes:
        return _complete(db, link, link.completes, found, now)
    article, variants = found.article, _variants(link, found.article)
    claimed = [key for key in found.keys if key != link.url_key and _holds(db, key, article)]
    keys = [link.url_key, *aliases, *claimed, *(variant.with_text for variant in variants)]
    marks = seen.among(db, [*keys, *(variant.only for variant in variants)])
    if twin := next((marks[key] for key in keys if marks.get(key)), None):
        # The store's answer to an earlier try may have been lost, and not its commit.
        if queue.stored_as(db, link) == twin:
            return True
        idle = [v for v in variants if marks.get(v.only) == marks.get(v.with_text) == twin]
        queue.close(db, link, keys + [variant.closed for variant in idle if variant.closed], twin)
        if source and (names := next((v.parameters for v in idle if v.parameters), None)):
            source.learned.note_idle(names)
            sources.save_learned(db, source)
        return False
    if source:
        source.learned.note_page_time(link.published_at, found.stated_time)
        article.published_at = source.learned.with_offset(article.published_at)
    article_id = save(db, article, now, link.source_id, found.excerpt_limit)
    only = {variant.only: None if variant.only in marks else article_id for variant in variants}
    seen.put(db, dict.fromkeys(keys, article_id) | only)
    again = {"completes": article_id, "not_before": found.retry_at, "failing_since": now}
    queue.change(db, link, article_id=article_id, **(again if found.retry_at else {}))
    if found.expires:
        expiries.note(db, article_id, found.expires)
    if source:
        _note(db, source, link, found, article_id, now)
    return True


def note_list(
    db: Connection, link: Queued, was_fetched: bool, title: str, error: CrawlError, now: float
) -> None:
    """The link led to a list of articles, which is not stored (F7)."""
    if was_fetched and (source := sources.get(db, link.source_id)):
        source.learned.note_list(link.url, title)
        sources.save_learned(db, source)
    missed.give_up(db, link, error, now, is_loss=False, attempts=link.attempts + was_fetched)


def exclude(db: Connection, link: Queued, aliases: list[str], now: float) -> None:
    """Its page asks not to be indexed, which also holds for what was stored in its place (F13)."""
    queue.close(db, link, aliases)
    sources.note_excluded(db, link.source_id)
    if link.completes:
        erase(db, [link.completes], now)


def _complete(db: Connection, link: Queued, article_id: int, found: Found, now: float) -> bool:
    if found.expires and load(db, article_id):
        expiries.note(db, article_id, found.expires)
    if found.retry_at:
        queue.change(db, link, not_before=found.retry_at)
    elif (found.article.text or found.article.paywalled) and complete(
        db, article_id, found.article, now, found.excerpt_limit
    ):
        sources.change(db, link.source_id, problem=None)
        return queue.change(db, link, article_id=article_id, completes=None)
    elif queue.stored_as(db, link):
        return True
    elif found.problem:
        missed.give_up(db, link, found.problem, now, attempts=link.attempts + 1)
    else:
        queue.close(db, link)
    return False


def _holds(db: Connection, canonical: str, article: FullArticle) -> bool:
    """A template may give every article the canonical address of one. That then counts for no other."""
    doubt = text_key(f"doubted {canonical}")
    marks = seen.among(db, [canonical, doubt])
    other = load(db, other_id) if (other_id := marks.get(canonical)) else None
    if other is None or not _differs(article, other):
        return other is not None or doubt not in marks
    seen.mark(db, [doubt], None)
    if url_key(other.url) != canonical:  # The article at that address is yet to be fetched.
        seen.put(db, {canonical: None})
        seen.unmark(db, canonical)
    return False


def _differs(article: FullArticle, other: FullArticle) -> bool:
    """Whether two articles have different headlines, and few of their words in common."""
    if not (other.text and article.text) or other.headline == article.headline:
        return False
    ours, theirs = (set(pairwise(text.split())) for text in (article.text, other.text))
    return len(ours & theirs) < min(len(ours), len(theirs)) / 2


def _variants(link: Queued, article: FullArticle) -> list[_Variants]:
    found = []
    if article.text and (numbered := numbered_keys(article.url, f"{article.headline}\n{article.text}")):
        found.append(_Variants(numbered.only, numbered.with_text, closed=numbered.closed))
    opening = f"{article.headline}\n{(article.text or '')[:_OPENING] or article.published_at}"
    for names, rest in loose_addresses(link.first_url).items():
        found.append(_Variants(loose_key(rest, link.title), loose_key(rest, None, opening), names))
    return found


def _note(db: Connection, source: Source, link: Queued, found: Found, article_id: int, now: float) -> None:
    article = found.article
    if found.problem and found.problem.reason in WALLS:
        missed.note(
            db,
            link,
            found.problem,
            now,
            article_id=article_id,
            attempts=link.attempts + 1,
            is_loss=bool(found.shortfall),
        )
    elif source.problem and article.text:
        queue.hasten(db, source.id)
    source.learned.note_article(link.url)
    problem = as_problem(found.problem) if found.problem and found.problem.detail != PAYMENT.name else None
    key = text_key(article.text) if article.text else None
    sources.note_article(db, source, exact_timestamp(article.published_at), key, problem, now)
    if link.from_front_page:
        _count_against_feeds(db, source, link, article.published_at, now)


def _count_against_feeds(
    db: Connection, source: Source, link: Queued, published_at: str | None, now: float
) -> None:
    family = feeds.of_source(db, source.id)
    # A front page also has older stories, which had left a short feed before we first saw it.
    since = max(now - FRESH, *(min(feed.oldest or 0, source.added) for feed in family))
    published = now if published_at is None else timestamp(published_at) + DAY * ("T" not in published_at)
    if (home := homepage(family)) and link.url_key in home.unlisted and published >= since:
        home.unlisted[link.url_key] = home.unlisted[link.url_key]._replace(is_story=True)
        feeds.save(db, home)
        sharing.replan_source(db, source.id, now)
