"""What is taken from a list, and when it is polled again."""

import random
from dataclasses import replace

import pytest

from sabiya_crawl.engine.rules.pace import Ledger, Now
from sabiya_crawl.news.crawl.intake import take_in
from sabiya_crawl.news.discovery import feed_links
from sabiya_crawl.news.links import loose_addresses, may_be_article, numbered_keys
from sabiya_crawl.news.sources.above import is_for_whole_site, page_above
from sabiya_crawl.news.sources.fresh_links import FreshLinks
from sabiya_crawl.news.sources.learned import Learned, shape_of
from sabiya_crawl.news.sources.listed import Listed
from sabiya_crawl.news.sources.model import Feed, Kind, State, Tier
from sabiya_crawl.news.sources.planning import replan
from sabiya_crawl.news.sources.polling import allowance
from sabiya_crawl.news.store import feeds, listings, missed, queue, sources
from sabiya_crawl.news.store.database import opened
from sabiya_crawl.policy.sofaar import DAY, HOUR, SOFAARBOT
from sabiya_crawl.reading.feeds import FeedFile
from sabiya_crawl.reading.moments import iso
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.urls import web_url

NOW = 20_000 * DAY
SITE = "https://a.example"
POLLED = Feed(f"{SITE}/rss", Tier.GIVEN, Kind.FEED, last_good_poll=NOW - 900)


class Polls:
    """One feed of a real store. Calling it with a body gives the paths that the poll queued."""

    def __init__(self, db):
        self._db = db
        db.change(sources.add, [Listed([POLLED.url], None, [])], NOW)
        (self.source,), (self.feed,) = db.look(sources.stored), db.look(feeds.stored)
        self.feed.kind, self.pauses = Kind.FEED, 0

    def __call__(self, body, now=NOW):
        file = FeedFile(body.encode(), self.feed.url)
        fresh = FreshLinks(self.source, self.feed, self._db.look(listings.get, self.feed.id), now)
        batches = (
            fresh.read_sitemap(file.sitemap) if file.sitemap else fresh.read(file.entries(None), Kind.FEED)
        )
        self.pauses = len(list(batches))
        overflow = fresh.take_overflow()
        self._db.change(queue.add_unknown, self.source.id, overflow)
        links, _ = self._db.change(take_in, self.source, self.feed, [], fresh, now)
        self.feed.last_good_poll = now
        return [link.url.removeprefix(SITE) for link in links + overflow]

    def missed(self):
        """How many losses health counts, and how many links `sources missed` lists."""
        lost = self._db.look(missed.losses, 0)[self.source.id].lost
        return lost, len(self._db.look(missed.listed, {self.source.id: self.source.url}))


@pytest.fixture
def poll(tmp_path):
    with opened(tmp_path / "store.sqlite") as db:
        yield Polls(db)


def paths(numbers):
    return [f"/news/{number}" for number in numbers]


def rss(*items):
    """Each item is a link, and perhaps a time, a title and an id."""
    rows = ((item,) if isinstance(item, str) else item for item in items)
    tags = ("link", "pubDate", "title", "guid")
    parts = (zip(tags, (row[0], *map(iso, row[1:2]), *row[2:]), strict=False) for row in rows)
    return "<rss>" + "".join(f"<item>{''.join(f'<{t}>{v}</{t}>' for t, v in one)}</item>" for one in parts)


def urlset(moments):
    rows = (
        f"<url><loc>{SITE}{path}</loc><lastmod>{iso(at) or ''}</lastmod></url>"
        for path, at in moments.items()
    )
    return f"<urlset>{''.join(rows)}</urlset>"


def test_a_first_visit_takes_20_undated_links_and_one_that_it_passed_over_comes_once_it_is_dated(poll):
    assert poll(rss(*paths(range(25)))) == paths(range(20))
    assert poll(rss(*paths(range(50)))) == paths(range(25, 50))
    assert poll(rss(*((path, NOW) for path in paths(range(50))))) == paths(range(20, 25))


@pytest.mark.parametrize("stamp", [None, NOW])
def test_a_long_sitemap_without_real_dates_gives_its_first_20_and_then_what_is_new(poll, stamp):
    assert poll(urlset(dict.fromkeys(paths(range(3_000)), stamp))) == paths(range(20))
    assert poll(urlset(dict.fromkeys(paths(range(3_002)), stamp))) == paths([3_000, 3_001])


def test_an_archive_is_dropped_in_batches_and_an_edit_does_not_make_it_new(poll):
    archive = {f"/أخبار/{number}": NOW - 9 * DAY - number for number in range(20_000)}

    assert poll(urlset(archive | {"/news/1": NOW})) == ["/news/1"]
    assert poll.pauses >= 4
    assert poll(urlset(archive | {"/أخبار/7": NOW, "/news/2": NOW})) == ["/news/2"]


def test_more_new_links_than_one_transaction_takes_are_all_queued(poll):
    listed = rss(*((path, NOW - number) for number, path in enumerate(paths(range(1_200)))))

    assert poll(listed) == paths(range(1_200))


def test_after_an_outage_everything_since_the_last_good_poll_is_new(poll):
    poll(rss(), NOW - 14 * DAY)

    assert poll(rss(*((f"/news/{age}", NOW - age * DAY) for age in (0, 9, 19)))) == paths([0, 9])


@pytest.mark.parametrize(
    ("before", "after", "is_new"),
    [
        (("/a", NOW, "Floods", "7"), ("/b", NOW, "floods!", "7"), False),
        (("/n/77/floods", NOW, "Floods", "7"), ("/n/77/storm", NOW, "Storm", "7"), False),
        (("/n/77?v=1", NOW, "Floods"), ("/n/77?v=2", NOW, "Floods"), False),
        (("/a", NOW, "Floods", "7"), ("/b", NOW, "Floods", "8"), True),
        (("/n/1", NOW, "Story 1", "0"), ("/n/2", NOW, "Story 2", "0"), True),
        (("/show.php?id=1", NOW, "One", "0"), ("/show.php?id=2", NOW, "Two", "0"), True),
        (("/n/1", NOW - DAY, "The weather", "0"), ("/n/2", NOW, "The weather", "0"), True),
    ],
)
def test_an_id_joins_two_entries_only_when_their_titles_or_paths_agree(poll, before, after, is_new):
    poll(rss(before))

    assert poll(rss(after)) == [after[0]] * is_new


def test_a_feed_that_shares_no_entry_with_its_last_poll_has_turned_over(poll):
    turned = []
    for start in (0, 8, 20):
        poll(rss(*paths(range(start, start + 9))))
        turned.append(poll.feed.turned_over)

    assert turned == [None, None, NOW]


@pytest.mark.parametrize(
    "path",
    [
        *("/people/sara-ali", "/columnist/8/sara", "/author/8/1/عبد-الله-بن-محمد-بن-علي-آل-سعود", "/@sara"),
        *("/tag/oil/2", "/news/topics/c2vdnvdg6xxt", "/taxonomy/term/5", "/ar/sport/tags/a-b-c-d-e-f-g"),
        *(
            "/الكتّاب/12/سارة",
            "/أخبار/وسوم/النفط",
            "/yazarlar/ali-veli",
            "/fr/sujet/énergie",
            "/Thema/Öl.html",
        ),
        *(
            "/тег/нефть",
            "/AuthorDetails.aspx?id=5",
            "/index.php?author=5",
            "/category/sport/football",
            "/en/",
        ),
        *("/topic/company/saudi-oil", "/author/sara/page/2", "/ar/2026/12", "/our-team/sara"),
        *(
            "/topic/organization/bank-of-the-southern-coast",
            "/topics/people/sara-bint-ali",
            "/topics/energy/oil-and-gas",
        ),
    ],
)
def test_lists_of_people_tags_and_topics_are_known_in_any_language_at_any_depth(path):
    assert not may_be_article(web_url(SITE + path))


@pytest.mark.parametrize(
    "path",
    [
        *(
            "/details.php?es_id=32001&cat_id=4",
            "/columnist/sara/2027/01/03/parks",
            "/articles/authors/2178901",
        ),
        *("/yazarlar/ali-veli/why-we-need-parks-123", "/people/the-singer-marries-at-last-in-paris"),
        *(
            "/category/sport/city-wins-the-cup",
            "/news/tag-team-wins",
            "/sport/team-news/injuries",
            "/@sara/parks",
        ),
        *("/topics/oil/why-the-price-of-oil-has-fallen", "/news/77?author=sara"),
        *("/topics/gadgets/best-electric-scooter", "/authors/55/article/991823"),
        *("/opinion/writers/salem/1234567", "/article/912345/كتاب/عن-المطر"),
    ],
)
def test_an_article_may_be_filed_under_such_a_list(path):
    assert may_be_article(web_url(SITE + path))


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="/x"><img src="/img/rss-icon.png"></a>',
        '<a href="/x"><svg><use href="#icon-rss"></use></svg></a>',
        '<li class="social rss"><a href="/x"></a></li><li class="facebook"><a href="/y"></a></li>',
        '<link rel="alternate" type="application/json" title="JSON Feed" href="/x">'
        '<link rel="alternate" type="application/json" href="/wp-json/wp/v2/pages/2">',
    ],
)
def test_a_feed_is_found_behind_an_icon_or_as_json(markup):
    assert feed_links(Page(markup, SITE)) == [f"{SITE}/x"]


def test_a_page_of_feeds_may_give_them_as_links_text_or_boxes():
    markup = f"""<a href="/rssfeed/1">Local</a><p>Sport: {SITE}/feeds/sport</p>
    <input value="{SITE}/world.xml"><a href="/about">About</a>
    <a href="/news/farmers-say-that-the-price-of-feed-has-risen-again">Costs</a>"""

    found = feed_links(Page(markup, SITE), lists_feeds=True)

    assert found == [f"{SITE}/rssfeed/1", f"{SITE}/feeds/sport", f"{SITE}/world.xml"]


def test_a_parameter_that_names_the_article_is_never_taken_to_change_nothing():
    assert list(loose_addresses(f"{SITE}/details.php?es_id=1&v=2")) == [("v",)]
    assert loose_addresses(f"{SITE}/show.php?x=1") == loose_addresses(f"{SITE}/?x=1") == {}


def test_a_shape_is_one_of_lists_only_after_two_different_lists_and_no_article():
    learned, states = Learned(), []
    for title in ("Home", "Home", "Oil"):
        learned.note_list(f"{SITE}/files/{len(states)}", title)
        states.append(learned.is_list(f"{SITE}/files/9"))
    assert (states, learned.is_list(f"{SITE}/files/9/a-b")) == ([False, False, True], False)

    learned.note_article(f"{SITE}/files/8")

    assert not learned.is_list(f"{SITE}/files/9")
    assert [shape_of(SITE + path) for path in ("/oil", "/ar/oil", "/2027/oil")] == [None] * 3


def test_our_clock_shows_any_zone_and_follows_summer_time():
    chance = random.Random(3)
    for hours in (-8, 0, 2, 3.5, 5.5, 9):
        learned = Learned()
        for offset in (hours, hours + 1):
            for poll in range(8):
                now = NOW + 7 + poll * HOUR
                learned.note_arrival(iso(now - chance.uniform(0, 900) + offset * HOUR)[:19], now - 900, now)

            assert learned.offset == offset * HOUR


@pytest.mark.parametrize(
    ("path", "is_numbered"),
    [
        ("/n/77/floods", True),
        ("/77-فيضانات", True),
        ("/2026/05/12/floods", False),
        ("/20260512/floods", False),
        ("/2026-05-12-floods", False),
        ("/news/77", False),
        ("/n/77/78", False),
    ],
)
def test_a_date_is_no_articles_number(path, is_numbered):
    assert bool(numbered_keys(f"https://a.example{path}")) is is_numbered


def test_sections_stand_in_while_the_feed_is_down_or_stale():
    live = replace(POLLED, tier=Tier.NAMED, newest=NOW)
    page = Feed("https://a.example/local", Tier.SECTION, Kind.SECTION, State.SPARE, next_poll=None)

    states = []
    for feed in (live, replace(live, failures=3), live, replace(live, newest=1)):
        replan([feed, page], NOW)
        states.append((page.state, page.next_poll))

    assert states == [(State.SPARE, None), (State.ACTIVE, 0)] * 2


def test_planned_polls_fit_any_budget_and_gap():
    chance = random.Random(5)
    for _ in range(500):
        ledger = Ledger(gap=chance.choice([0, 30, 900]), daily_requests=chance.choice([None, 20, 5000]))
        wanted = chance.uniform(1, 3000)

        stretch, articles, _ = allowance(ledger, SOFAARBOT.pace, "SofaarBot", wanted, Now(0, NOW))

        assert wanted / stretch * 25 / 24 <= min(200, DAY / (ledger.gap or 1) / 2)
        assert 0 < articles <= (ledger.daily_requests or 500) - wanted / stretch + 1


def aged(*hours, query=""):
    """One story of each age."""
    return [(f"{SITE}/news/{age}{query}", NOW - age * HOUR, f"Story of hour {age}") for age in hours]


FULL = list(range(30, 130, 10))


@pytest.mark.parametrize(
    ("first", "second", "counts"),
    [
        pytest.param(aged(*FULL), aged(500, *FULL), (1, 1), id="at the top"),
        pytest.param(aged(*FULL), aged(*sorted([75, *FULL]))[:-1], (1, 1), id="in its date's place"),
        pytest.param(aged(1, 2), aged(1, 2, 72, 96), (2, 2), id="at the end of a short feed"),
        pytest.param(aged(*FULL), aged(9_000, *FULL), (0, 1), id="last year's, shown again"),
        pytest.param(aged(*FULL), aged(*FULL[::-1]), (0, 0), id="re-ordered"),
        pytest.param(aged(1, 60, 70), aged(1, 70, 80), (0, 0), id="one deleted"),
        pytest.param(aged(70, 60, 1), aged(80, 70, 1), (0, 0), id="one deleted, oldest first"),
        pytest.param(aged(1, 60), aged(1, 60, *range(70, 90)), (0, 0), id="made longer"),
        pytest.param([], aged(60, 70), (0, 0), id="empty at first"),
        pytest.param(aged(1, 60, query="?v=1"), aged(1, 60, query="?v=2"), (0, 0), id="new addresses"),
    ],
)
def test_a_backdated_entry_is_a_loss_and_a_feeds_archive_is_none(poll, first, second, counts):
    poll(rss(*first) + "</rss>")
    assert poll.missed() == (0, 0)

    assert [poll(rss(*second) + "</rss>", NOW + HOUR * n) for n in (1, 2)] == [[], []]
    assert poll.missed() == counts


def test_what_a_stalled_feed_lists_days_late_is_a_loss(poll):
    poll(rss(*aged(1)))
    poll(rss(*aged(1)), NOW + 5 * DAY)

    poll(rss(*aged(-119, -10)), NOW + 5 * DAY + HOUR)

    assert poll.missed() == (1, 1)


def test_a_backdated_entry_of_a_news_sitemap_is_a_loss(poll):
    row = "<url><loc>{}</loc><news:news><news:publication_date>{}</news:publication_date></news:news></url>"
    for hours in ((1, 300), (200, 1, 300)):
        poll(f"<urlset>{''.join(row.format(url, iso(at)) for url, at, _ in aged(*hours))}</urlset>")

    assert poll.missed() == (1, 1)


@pytest.mark.parametrize(
    ("outside", "counts"),
    [
        ([("https://b.example/news/{}", NOW, "Story {}")], (3, 3)),
        ([("https://ads.example/offer?n={}", NOW, "One offer")], (0, 1)),
        ([("https://agency{}.example/news/1", NOW, "Story {}")], (0, 3)),
        ([("https://www.youtube.com/watch?v={}", NOW, "Clip {}")], (0, 0)),
        ([("https://shop.example/offer/{}",), ("https://b.example/news/{}", NOW - 9 * DAY)], (0, 0)),
    ],
)
def test_links_to_another_site_are_losses_from_its_second_story(poll, outside, counts):
    for number in range(3):
        items = [[part.format(number) if isinstance(part, str) else part for part in one] for one in outside]
        queued = poll(rss(*aged(1, 2, 3), *items), NOW + number * HOUR)
        assert queued == ([] if number else paths([1, 2, 3]))

    assert poll.missed() == counts


@pytest.mark.parametrize(
    ("path", "above", "is_whole"),
    [
        *(
            (path, "/", True)
            for path in ("/rss", "/feed/", "/rss/all.xml", "/?feed=rss2", "/news-sitemap.xml")
        ),
        ("/en/rss.xml", "/en/", True),
        ("/sport/feed", "/sport/", False),
        ("/category/sport/feed/", "/category/sport/", False),
        *((path, None, False) for path in ("/rss/7", "/rss?cat=2", "/tag/oil/feed", "/author/salem/feed")),
    ],
)
def test_the_page_above_a_feed(path, above, is_whole):
    assert (page_above(SITE + path), is_for_whole_site(SITE + path)) == (above and SITE + above, is_whole)
