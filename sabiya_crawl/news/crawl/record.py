"""Put a poll's result into the store, in one transaction: new links, new feeds and the next poll."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from sabiya_crawl.items import Entry
from sabiya_crawl.news.crawl.intake import compare_front_page, note_listed, take_in
from sabiya_crawl.news.crawl.poll import Poll
from sabiya_crawl.news.links import feed_key
from sabiya_crawl.news.sources import polling
from sabiya_crawl.news.sources.above import is_for_whole_site
from sabiya_crawl.news.sources.listing import Known
from sabiya_crawl.news.sources.model import WALLS, Feed, Kind, Link, Source, State, Tier, as_problem
from sabiya_crawl.news.sources.planning import homepage, replan
from sabiya_crawl.news.store import feeds, queue, sharing, sources
from sabiya_crawl.policy.outcomes import NO_ANSWER, Postponed, Reason
from sabiya_crawl.policy.sofaar import (
    DAY,
    FAILURES_IN_A_ROW,
    HOUR,
    LONGEST_OUTAGE,
    LONGEST_POLL,
    MINUTE,
    SHORTEST_POLL,
)
from sabiya_crawl.reading.urls import site_of

# A guess that ends in one of these was wrong.
_NO_FEED = {*WALLS, Reason.NOTHING_FOUND, Reason.NOT_FOUND, Reason.ADDRESS_NOT_ALLOWED, Reason.ROBOTS_BLOCKED}
# A link that has been no feed this many times, over about a day, is none.
_NEVER_A_FEED = 8
_SITE_DOWN = {*NO_ANSWER, Reason.SERVER_ERROR, Reason.RATE_LIMITED}


class Recorded(NamedTuple):
    links: list[Link]
    # The feed was only a guess, so its failure is no fault of the source.
    was_a_guess: bool = False
    unfollowed: int = 0


def record(db: Connection, before: Feed, poll: Poll, stretch: float, now: float) -> Recorded:
    """`before` is the feed as it was before it was claimed."""
    source, known = sources.get(db, before.source_id), feeds.of_source(db, before.source_id)
    feed = next((found for found in known if found.id == before.id), None)
    if source is None or feed is None:
        return Recorded([])  # It was removed in the meantime.
    feed.next_poll, feed.last_asked = before.next_poll, before.last_asked
    others = [other for other in known if other is not feed]
    if isinstance(poll.error, Postponed):
        if len(poll.way) > 1:
            feed.next_urls, feed.hops = poll.way[-1:], feed.hops + len(poll.way) - 1
        feeds.save(db, feed)
        return Recorded([])
    feed.last_asked = now if poll.was_asked else feed.last_asked
    links: list[Link] = []
    entries: list[Known] = []
    if poll.error:
        _failed(feed, poll, now)
    else:
        source = _located(db, source, feed, poll)
        links, entries = _succeeded(db, source, feed, others, poll)
    feed.next_poll = polling.next_poll(feed, stretch, poll.robots_expiry, now)
    if poll.error and poll.error.reason in _SITE_DOWN and _is_down(feed, others, now):
        queue.hold(db, source.id, (feed.next_poll or now) + MINUTE)
    if feed.tier is Tier.GIVEN and not others and _needs_front_page(source, feed, now):
        feeds.add_homepage(db, source.id)
    if poll.named is not None:
        others = [other for other in feeds.of_source(db, source.id) if other.id != feed.id]
    # While nothing answers, the fault may be our own, and another of its addresses would do no better.
    if not (feed.is_unanswered and feed.last_good_poll and now - (feed.failing_since or 0) < LONGEST_POLL):
        links += _follow_up(db, source, [feed, *others], feed, entries, now)
    feeds.save(db, feed)
    if any(other.tier is Tier.GIVEN and other.parent_id for other in (feed, *others)):
        for source_id in sharing.named_by(db, source.id):
            if naming := sources.get(db, source_id):
                links += _follow_up(db, naming, feeds.of_source(db, source_id), feed, entries, now)
    return Recorded(links, feed.is_unproven, feed.unfollowed if poll.named else 0)


def _follow_up(
    db: Connection, source: Source, family: list[Feed], polled: Feed, entries: list[Known], now: float
) -> list[Link]:
    """Settle the source's front page against this poll, and choose what else to poll."""
    home, links = homepage(family), []
    shared = sharing.shared_feeds(db, source.id) if home else []
    is_changed = False
    if home and home.unlisted and (listed := note_listed(home, entries)):
        polled.activity, is_changed = polled.activity + listed * polled.is_page, True
    changed = replan(family, now, shared)
    if home and home.uncompared and not any(f.is_untried and not f.is_page for f in (*family, *shared)):
        others = [other for other in (*family, *shared) if other is not home]
        links = compare_front_page(db, source, home, others, [Entry(**one) for one in home.uncompared], now)
        home.activity, is_changed = home.activity + len(links), True
    for feed in [*changed, *([home] if home and is_changed else [])]:
        feeds.save(db, feed)
    return links


def _failed(feed: Feed, poll: Poll, now: float) -> None:
    assert poll.error is not None
    feed.failures, feed.problem = feed.failures + 1, as_problem(poll.error)
    feed.failing_since = feed.failing_since or now
    if feed.last_good_poll is not None or feed.hops:
        feed.next_urls, feed.hops = [], 0
    if feed.failures >= FAILURES_IN_A_ROW and poll.was_asked:
        feed.moved_to = None  # Its old address may know where it is now.
    is_lasting = now - feed.failing_since > DAY
    is_no_feed = poll.error.reason in _NO_FEED or (
        poll.error.reason is Reason.DOMAIN_NOT_FOUND and is_lasting
    )
    chances = {Tier.GIVEN: None, Tier.NAMED: _NEVER_A_FEED}.get(feed.tier, 1)
    is_hopeless = is_no_feed and feed.last_good_poll is None and feed.kind is not Kind.HOME
    if is_hopeless and chances and feed.failures >= chances:
        feed.set_state(State.RETIRED)
    # Without a robots.txt nothing was asked, and robots.txt itself is due again by then (F2).
    lacks_robots = not poll.was_asked and poll.robots_expiry is None
    # A try that does not reach the site costs it nothing, and we must notice soon when our network is back.
    if lacks_robots or (not poll.was_asked and feed.is_unanswered and not is_lasting):
        feed.interval = SHORTEST_POLL
    else:
        feed.interval = polling.interval_after_failure(feed, poll.error.reason)


def _needs_front_page(source: Source, feed: Feed, now: float) -> bool:
    """Only the front page shows that a feed is thin. A single run asks for no more than it was given."""
    is_followed = source.added < now - HOUR and not feed.failures
    return feed.has_fallen_silent(now) or (is_followed and is_for_whole_site(feed.address))


def _is_down(feed: Feed, others: list[Feed], now: float) -> bool:
    has_worked = (feed.last_good_poll or 0) > now - LONGEST_OUTAGE
    return has_worked and not any((other.last_good_poll or 0) > (feed.failing_since or 0) for other in others)


def _located(db: Connection, source: Source, feed: Feed, poll: Poll) -> Source:
    """Note where the feed answers, and with that which sites are the source's own (F7)."""
    is_resumed = feed_key(poll.way[0]) != feed_key(feed.address)
    feed.hops = min(feed.hops * is_resumed + len(poll.way) - 1, len(poll.way))
    feed.url = feed.url if is_resumed or feed.moved_to else poll.way[0]
    # A page that lists nothing may be a notice, which a careless server also calls permanent.
    if (
        poll.moved_to in poll.way
        and not is_resumed
        and (poll.entries or poll.kind in (Kind.FEED, Kind.INDEX))
    ):
        feed.moved_to, feed.hops = poll.moved_to, len(poll.way) - 1 - poll.way.index(poll.moved_to)
    feed.next_urls, feed.redirect_key = [], feed_key(poll.way[-1])
    sites = list(dict.fromkeys(map(site_of, [feed.url, *poll.way])))
    if feed.tier is not Tier.GIVEN or (source.url, source.sites) == (feed.url, sites):
        return source
    sources.change(db, source.id, url=feed.url, sites=sites)
    return replace(source, url=feed.url, sites=sites)


def _succeeded(
    db: Connection, source: Source, feed: Feed, others: list[Feed], poll: Poll
) -> tuple[list[Link], list[Known]]:
    now, is_first = poll.started, feed.last_good_poll is None
    if (poll.kind is Kind.HOME) != (feed.kind is Kind.HOME):
        feed.state = State.SPARE if poll.kind is Kind.HOME else State.ACTIVE
    if poll.kind is Kind.HOME and poll.named:
        feed.since = now
    feed.kind, feed.failures, feed.failing_since, feed.problem = poll.kind, 0, None, None
    found_new = poll.named is not None and feeds.adopt(db, feed, poll.named, [feed, *others])
    links: list[Link] = []
    entries: list[Known] = []
    if poll.has_body:
        feed.last_full_poll = now if poll.etag or poll.last_modified else None
        feed.etag, feed.last_modified = poll.etag, poll.last_modified
    if poll.fresh:
        links, entries = take_in(db, source, feed, others, poll.fresh, now)
        if poll.is_cut and feed.kind is Kind.FEED and not poll.fresh.has_old:
            feed.turned_over = now
    elif feed.kind is Kind.HOME and poll.has_body and is_first:
        feed.uncompared = [entry.model_dump(exclude_defaults=True) for entry in poll.entries]
    elif feed.kind is Kind.HOME and poll.has_body:
        lists = [*others, *sharing.shared_feeds(db, source.id)]
        links = compare_front_page(db, source, feed, lists, poll.entries, now)
    polling.note_activity(feed, len(links), now)
    feed.last_good_poll = now
    is_twin = any(o.redirect_key == feed.redirect_key and o.next_poll is not None for o in others)
    if (is_twin and feed.tier is not Tier.GIVEN) or (feed.is_passing and not links):
        feed.set_state(State.RETIRED)
    feed.interval = polling.interval_after_success(feed, found_new or is_first or bool(links))
    return links, entries
