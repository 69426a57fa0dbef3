"""Finding a source's feeds (F5, F7), and the operator's limits (F3, F6), from the site's log."""

import shutil

import pytest
from support.news import (
    POLL,
    article,
    articles_in,
    entry,
    feed,
    health,
    homepage,
    section,
    sitemap,
    sitemap_index,
)

from sabiya_crawl.operating.samples.server import Reply, in_turn, redirect, rests

NOT_FOUND = Reply(status=404)
LOCAL = '<nav><a href="/local">محليات</a> <a href="/about">من نحن</a></nav>'


def test_a_homepage_leads_to_its_news_sitemap_and_feed_and_a_redundant_one_is_dropped(
    paper, commands, later, store
):
    paths = [f"/news/{number}" for number in range(5)]
    paper.robots(f"Sitemap: {paper.url}/sitemap.xml\nSitemap: {paper.url}/sitemap-news.xml")
    paper.pages |= {
        "/": homepage("/rss", body=LOCAL),
        "/sitemap-news.xml": sitemap({paper.url + path: 1 for path in paths}),
        "/rss": feed(*paths),
    }

    run = commands.crawl("news", url=f"paper.example:{paper.port}")
    assert (run.ending, len(run.all("article"))) == (("ok", None), 5)
    assert paper.paths[:4] == ["/robots.txt", "/", "/sitemap-news.xml", "/rss"]
    later(2 * POLL, "crawl", "news")

    assert paper.paths[4:] == [*articles_in(paper), "/sitemap-news.xml"]
    (listed,) = commands.run("sources", "list").items
    assert (listed["feeds"], listed["redundant"]) == ([f"{paper.url}/sitemap-news.xml"], [paper.feed])
    assert health(commands)["reason"] is None


def test_a_linked_feed_is_asked_for_as_it_is_linked(paper, crawl):
    paper.pages |= {"/": homepage("/feed/"), "/feed/": feed("/news/1", "/news/2")}
    paper.pages["/news/2"] = "<title>Page not found</title><h1>404 - Page not found</h1>"

    assert len(crawl("news", url=paper.url).all("article")) == 1
    assert paper.paths == ["/robots.txt", "/", "/feed/", "/news/1", "/news/2"]


def test_the_usual_addresses_are_tried_until_one_is_a_feed(paper, crawl):
    paper.pages |= {"/": homepage(body=LOCAL), "/feed": NOT_FOUND, "/rss": feed("/news/1")}

    assert crawl("news", url=paper.url).ending == ("ok", None)
    assert paper.paths == ["/robots.txt", "/", "/feed", "/rss", "/news/1"]


def test_without_a_feed_sections_are_polled_and_only_their_articles_followed(paper, crawl, later):
    paper.pages |= {
        "/": homepage(body=LOCAL + '<h2><a href="/news/9">افتتاح حديقة جديدة في وسط المدينة</a></h2>'),
        "/sitemap.xml": sitemap({f"{paper.url}/about": None, f"{paper.url}/prices": 9000}),
        "/local": in_turn(section("/news/1"), section("/news/2", "/news/1")),
    }

    assert crawl("news", url=paper.url).ending == ("ok", None)
    asked = len(paper.log)
    later(2 * POLL, "crawl", "news")

    assert sorted(articles_in(paper)) == ["/news/1", "/news/2", "/news/9"]
    assert sorted(paper.paths[asked:]) == ["/", "/local", "/news/2", "/sitemap.xml"]
    assert not {"/about", "/prices", "/tag/oil", "/local/page/2"} & set(paper.paths)


def test_a_feed_that_is_given_is_the_only_thing_polled(paper, crawl):
    paper.robots(f"Sitemap: {paper.url}/sitemap-news.xml")
    paper.pages["/travel/rss.xml"] = feed("/news/1")

    crawl("news", url=f"{paper.url}/travel/rss.xml")

    assert paper.paths == ["/robots.txt", "/travel/rss.xml", "/news/1"]


@pytest.mark.parametrize("feed_first", [False, True])
def test_a_feed_that_a_homepage_names_and_that_is_given_too_is_polled_once_and_serves_both(
    paper, commands, later, store, feed_first
):
    paper.pages |= {"/": homepage("/rss", body=LOCAL), "/rss": feed("/news/1")}
    urls = (paper.feed, paper.url) if feed_first else (paper.url, paper.feed)
    assert [commands.crawl("news", url=url).ending for url in urls] == [("ok", None)] * 2
    assert sorted(paper.paths) == ["/", "/news/1", "/robots.txt", "/rss"]
    assert [row["status"] for row in commands.run("sources", "health").items] == ["ok", "ok"]

    paper.pages["/rss"] = feed("/news/2", "/news/1")
    assert later(POLL + 60, "crawl", "news", "-a", f"url={paper.url}").ending == ("ok", None)
    assert commands.run("sources", "remove", paper.feed).status == 0
    paper.pages["/rss"] = feed("/news/3", "/news/2")
    assert later(3 * POLL, "crawl", "news").ending == ("ok", None)

    assert paper.paths[4:] == ["/rss", "/news/2", "/rss", "/news/3"]


def test_of_a_sitemap_that_holds_the_archive_only_todays_articles_are_fetched(paper, crawl):
    old = {f"{paper.url}/news/old-{number}": 150_000 + number for number in range(5_000)}
    edited = {f"{paper.url}/news/2009/05/12/edited": 1}
    paper.pages["/sitemap.xml"] = sitemap(old | edited | {f"{paper.url}/news/{n}": n for n in (1, 2)})

    items = crawl("news", url=f"{paper.url}/sitemap.xml").all("article")

    assert articles_in(paper) == ["/news/1", "/news/2"]
    assert [item["published_at"] for item in items] == [None, None]


def test_dead_sitemaps_are_retired(paper, crawl, later):
    def index(last):
        return sitemap_index({f"{paper.url}/day-{day}.xml": None for day in range(1, last + 1)})

    paper.pages |= {f"/day-{day}.xml": sitemap({f"{paper.url}/news/{day}": 100}) for day in range(1, 40)}
    paper.pages |= {f"/day-{day}.xml": sitemap({f"{paper.url}/news/{day}": 1}) for day in (40, 41)}
    paper.pages["/sitemap.xml"] = in_turn(index(40), index(41))

    crawl("news", url=f"{paper.url}/sitemap.xml")
    later(4 * POLL, "crawl", "news")
    asked = len(paper.log)
    later(12 * POLL, "crawl", "news")

    assert articles_in(paper) == ["/news/40", "/news/41"]
    assert len({path for path in paper.paths if path.startswith("/day-")}) == 4
    assert set(paper.paths[asked:]) - {"/day-40.xml"} == {"/sitemap.xml", "/day-41.xml"}


def test_an_advertisement_is_counted_and_skipped_until_its_site_is_approved(paper, commands, later):
    deal = f"{paper.at('shop.example')}/news/deal"
    paper.pages["/rss"] = lambda hit: (
        Reply(status=304) if hit.headers["If-None-Match"] else feed("/news/1", deal, headers={"ETag": '"1"'})
    )

    commands.crawl("news", url=paper.feed)
    assert ({hit.host for hit in paper.log}, health(commands)["outside_links"]) == ({"paper.example"}, 1)
    commands.run("sources", "add", paper.feed, "--also", "shop.example")

    assert later(POLL, "crawl", "news").one("article")["url"] == deal


def test_a_challenge_on_the_homepage_is_reported_and_backed_off_from(paper, commands, later):
    paper.pages["/"] = Reply("<title>Just a moment...</title>", 403, {"cf-mitigated": "challenge"})

    run = commands.crawl("news", url=paper.url)
    later(3 * POLL, "crawl", "news")

    assert (run.ending, run.all("article"), paper.paths) == (("failed", "bot_wall"), [], ["/robots.txt", "/"])
    assert (health(commands)["status"], health(commands)["reason"]) == ("failing", "bot_wall")
    assert "challenge" in health(commands)["problems"][0]


def test_an_address_with_nothing_to_follow_fails_each_time_and_is_asked_once(paper, crawl):
    runs = [crawl("news", url=f"{paper.url}/travel.xml") for _ in range(2)]

    assert [run.ending for run in runs] == [("failed", "nothing_found")] * 2
    assert "not a feed" in runs[1].job["message"]["en"]
    assert paper.paths == ["/robots.txt", "/travel.xml"]


def test_a_source_that_failed_on_our_settings_works_as_soon_as_they_are_mended(paper, crawl):
    paper.pages["/rss"] = feed("/news/1")

    refused = crawl("news", url=paper.feed, env={"SABIYA_ALLOW_NETWORKS": ""})

    assert refused.ending == ("failed", "address_not_allowed")
    assert len(crawl("news", url=paper.feed).all("article")) == 1


def test_health_says_how_late_articles_are_and_flags_one_text_for_all(paper, commands, later):
    paper.pages["*"] = lambda hit: article(hit.path)
    paper.pages["/rss"] = feed()
    commands.crawl("news", url=paper.feed)
    paper.pages["/rss"] = feed(*(entry(f"/news/{n}", hours_old=-0.5) for n in range(3)))
    later(3600, "crawl", "news")

    row = health(commands)

    assert 29 < row["delay_minutes"] < 33
    assert row["last_worked"] <= row["last_article"]
    assert (row["status"], row["problems"]) == ("warning", ["the last 3 articles have the same text"])


def test_a_rate_and_a_budget_bind_the_site_and_what_waits_shows_in_health(paper, commands, store):
    paper.pages["/rss"] = feed(*(f"/news/{number}" for number in range(9)))
    commands.run("sources", "rate", "https://www.Paper.example/x", "2", "--daily-requests", "5")

    run = commands.crawl("news", url=paper.feed)

    assert (run.ending, min(rests(paper.log)) >= 2, len(paper.log)) == (("partial", "limit_reached"), True, 4)
    assert (health(commands)["waiting"], health(commands)["problems"]) == (
        7,
        ["the daily budget is used up or kept for polls, with 7 waiting"],
    )


def test_health_counts_the_polls_of_all_sources_on_a_site_against_its_budget(paper, commands):
    from sabiya_crawl.engine.state.pacer import Pacer, now
    from sabiya_crawl.policy.sofaar import SOFAARBOT

    with Pacer(commands.state, SOFAARBOT).ledger("paper.example") as ledger:
        for _ in range(350):
            ledger.spend(False, now())
    paper.pages |= {"/rss": feed("/news/1"), "/sport.xml": feed("/news/2")}

    run = commands.crawl("news", url=f"{paper.feed},{paper.url}/sport.xml")

    assert run.ending == ("partial", "limit_reached")
    assert [row["problems"] for row in commands.run("sources", "health").items] == [
        ["the daily budget is used up or kept for polls, with 1 waiting"]
    ] * 2


def test_a_blocked_site_gets_no_request_even_by_redirect_or_after_its_ledger_is_lost(
    paper, new_site, commands
):
    other = new_site("other.example")
    other.pages |= {"/rss": feed("/onward"), "/onward": redirect(f"{paper.url}/news/1")}
    commands.run("sources", "block", "paper.example")
    shutil.rmtree(commands.state / "pace")

    assert commands.crawl("news", url=paper.feed).ending == ("failed", "address_not_allowed")
    commands.crawl("news", url=f"{other.url}/rss")
    assert (paper.log, other.paths[-1]) == ([], "/onward")
    commands.run("sources", "unblock", "paper.example")

    assert commands.crawl("news", url=f"{other.url}/rss").one("article")["url"] == f"{paper.url}/news/1"


def test_sources_come_from_a_file_as_excel_saves_it_and_can_be_removed(paper, commands, tmp_path, store):
    paper.pages["/rss"] = feed("/news/1")
    rows = f"name;url;timezone\r\n\r\nالجريدة;{paper.feed};Asia/Dubai\r\n"
    (tmp_path / "list.csv").write_text(rows, encoding="utf-8-sig")

    assert len(commands.crawl("news", sources="list.csv").all("article")) == 1
    assert "Known already: 1" in commands.run("sources", "add", "list.csv", "okaz.com.sa").stderr
    assert [row["timezone"] for row in commands.run("sources", "list").items] == ["Asia/Dubai", "Asia/Riyadh"]
    assert commands.run("sources", "remove", "paper.example", "www.okaz.com.sa/").status == 0
    assert "no sources are stored" in commands.crawl("news").job["message"]["en"]
    assert len(commands.run("articles").items) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("add missing.csv", "cannot read missing.csv"),
        ("add a.example --timezone Mars", "'Mars' is not a time zone"),
        ("add a.example mailto:x", "not an http or https address"),
        ("remove a.example", "is not a source"),
        ("rate a.example 0.5", "from 1 to"),
        ("rate a.example", "sources rate SITE SECONDS"),
        ("block a.example --also b.example", "takes no --also"),
        ("blok a.example", "one of: add"),
    ],
)
def test_a_mistake_is_named_in_one_line_and_changes_nothing(commands, words, cause):
    from sabiya_crawl.news.store import site_limits, sources
    from sabiya_crawl.news.store.database import opened

    run = commands.run("sources", *words.split())

    assert (run.status, run.stderr.count("\n"), cause in run.stderr) == (2, 1, True), run.stderr
    with opened(commands.state / "sofaar.sqlite") as db:
        assert (db.look(sources.stored), db.look(site_limits.stored)) == ([], {})


@pytest.mark.parametrize("is_given_too", [False, True])
def test_a_feed_that_moves_is_found_again_and_nothing_is_missed(paper, crawl, later, is_given_too):
    paper.pages |= {"/": homepage("/old.xml"), "/old.xml": feed("/news/1"), "/news/1": article("1")}
    crawl("news", url=f"{paper.url},{paper.url}/old.xml" if is_given_too else paper.url)
    paper.pages |= {"/": homepage("/new.xml"), "/old.xml": NOT_FOUND, "/new.xml": feed("/news/2", "/news/1")}

    for hours in (1, 2, 3):
        later(hours * 3600, "crawl", "news")

    assert articles_in(paper) == ["/news/1", "/news/2"]
