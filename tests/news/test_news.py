"""F5 to F9 and F13, from the site's log."""

import sqlite3
import time
from contextlib import closing

import pytest
from support.news import CLOSING, POLL, article, entry, feed

from sabiya_crawl.operating.samples.server import Reply, in_turn, redirect


def fetched(site):
    return [path for path in site.paths if path not in ("/robots.txt", "/rss", "/rss2")]


def stored(commands):
    with closing(sqlite3.connect(commands.state / "sofaar.sqlite")) as db:
        return db.execute("SELECT headline, excerpt, text FROM articles").fetchall()


def test_the_output_is_headline_excerpt_and_link_and_the_text_stays_in_the_store(paper, commands):
    paper.pages |= {"/rss": feed("/news/1"), "/news/1": article("افتتاح حديقة")}

    run = commands.crawl("news", "-L", "DEBUG", url=paper.feed)

    item = run.one("article")
    assert (item["url"], item["site"], item["headline"]) == (
        f"{paper.url}/news/1",
        "paper.example",
        "افتتاح حديقة",
    )
    assert 0 < len(item["excerpt"]) <= 300
    assert item["published_at"].endswith("+00:00")
    assert "text" not in item
    assert CLOSING not in run.stdout + run.stderr
    assert CLOSING in stored(commands)[0][2]


def test_the_operator_may_ask_for_the_text(paper, crawl):
    paper.pages["/rss"] = feed("/news/1")

    assert CLOSING in crawl("news", url=paper.feed, text="true").one("article")["text"]


def test_opt_outs_and_paywalls_are_honoured(paper, commands):
    paywall = (
        '<script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":"False"}</script>'
    )
    paper.pages |= {
        "/noindex": article("noindex", '<meta name="robots" content="noindex">'),
        "/header": Reply(article("header"), headers={"X-Robots-Tag": "SofaarBot: noindex"}),
        "/nosnippet": article("nosnippet", '<meta name="sofaarbot" content="nosnippet">'),
        "/short": article("short", '<meta name="robots" content="max-snippet:40">'),
        "/paywall": article("paywall", paywall),
        "/signal": Reply(article("signal"), headers={"Content-Usage": "search=n"}),
        "/expired": article("expired", '<meta name="robots" content="unavailable_after: 2020-01-01">'),
        "/pay": Reply(status=402),
    }
    paper.pages["/rss"] = feed(*(entry(path, title="pay") for path in paper.pages if path != "*"))

    found = commands.crawl("news", url=paper.feed, text=1).all("article")

    items = {item["url"].rpartition("/")[2]: item for item in found}

    assert set(items) == {"nosnippet", "short", "paywall", "pay"}
    assert items["nosnippet"]["excerpt"] is None
    assert 0 < len(items["short"]["excerpt"]) <= 40
    assert items["paywall"]["paywalled"]
    assert stored(commands).count(("pay", None, None)) == 2


def test_an_article_is_deleted_after_its_unavailable_after_and_not_fetched_again(paper, commands, later):
    end = time.strftime("%FT%TZ", time.gmtime(time.time() + 3600))
    paper.pages["/news/1"] = article(head=f'<meta name="robots" content="unavailable_after: {end}">')
    paper.pages["/rss"] = feed("/news/1")
    assert len(commands.crawl("news", url=paper.feed).all("article")) == len(stored(commands)) == 1

    later(7200, "crawl", "news")

    assert (stored(commands), fetched(paper)) == ([], ["/news/1", "/"])


def test_a_feed_is_polled_at_most_every_15_minutes_conditionally_and_less_when_quiet(paper, crawl, later):
    validators = {"ETag": '"v1"', "Last-Modified": "Sat, 02 Jan 2027 10:00:00 GMT"}
    paper.pages["/rss"] = lambda hit: (
        Reply(status=304) if hit.headers["If-None-Match"] else feed("/news/1", headers=validators)
    )
    crawl("news", url=paper.feed)

    idle = later(POLL - 60, "crawl", "news", "-a", f"url={paper.feed}/")
    assert (idle.ending, idle.job["requests"]) == (("ok", None), 0)
    assert "next poll is at 20" in idle.job["message"]["en"]
    assert later(POLL, "crawl", "news").ending == ("ok", None)
    assert (paper.log[-1].headers["If-None-Match"], paper.log[-1].headers["If-Modified-Since"]) == (
        *validators.values(),
    )
    assert later(2 * POLL + 60, "crawl", "news").job["requests"] == 0
    later(90_000, "crawl", "news")
    assert (paper.paths[-2:], paper.log[-2].headers["If-None-Match"]) == (["/rss", "/"], None)


def test_an_article_is_fetched_once_across_runs_feeds_and_decorations(paper, crawl, later, store):
    paper.pages["/rss"] = in_turn(
        feed("/a#rss", "/n?id=1", entry("/b", guid="story-b"), "/خبر"),
        feed(
            "/a/?utm_source=x",
            "/a/amp",
            "/n?id=2",
            entry("/b-renamed", guid="story-b"),
            "/%d8%ae%d8%a8%d8%b1",
        ),
    )
    paper.pages["/rss2"] = feed(f"{paper.at('www.paper.example')}/a", "/n?id=1&fbclid=9")

    first = crawl("news", url=f"{paper.feed},{paper.feed}2")
    second = later(2 * POLL, "crawl", "news")

    assert sorted(fetched(paper)) == ["/%D8%AE%D8%A8%D8%B1", "/a", "/b", "/n?id=1", "/n?id=2"]
    assert (len(first.all("article")), len(second.all("article"))) == (4, 1)


def test_redirect_targets_and_canonicals_are_remembered(paper, crawl, later):
    def with_canonical(path):
        return article(head=f'<link rel="canonical" href="{path}">')

    paper.pages |= {
        "/rss": in_turn(feed("/go/1", "/slug-a"), feed("/news/1", "/go/again", "/news/77", "/slug-b")),
        "/go/1": redirect("/news/1"),
        "/go/again": redirect("/news/1"),
        "/slug-a": with_canonical("/news/77"),
        "/slug-b": with_canonical("/news/77"),
    }

    assert len(crawl("news", url=paper.feed).all("article")) == 2
    assert later(POLL, "crawl", "news").all("article") == []
    assert sorted(fetched(paper)) == ["/go/1", "/go/again", "/news/1", "/slug-a", "/slug-b"]


def test_a_canonical_shared_by_all_articles_loses_none_and_a_copy_elsewhere_is_kept(paper, new_site, crawl):
    other = new_site("other.example")
    paper.pages |= {
        "/rss": feed("/news/1", "/news/2"),
        "*": article(head='<link rel="canonical" href="/news">'),
    }
    other.pages = {
        "/rss": feed("/copy"),
        "*": article(head=f'<link rel="canonical" href="{paper.url}/news/1">'),
    }

    assert len(crawl("news", url=f"{paper.feed}, {other.url}/rss").all("article")) == 3


def test_two_processes_on_one_feed_fetch_each_article_once(paper, commands, store):
    paper.pages["/rss"] = feed(*(f"/news/{number}" for number in range(4)))

    runs = [commands.start_crawl("news", url=paper.feed) for _ in range(3)]

    assert sum(len(run.all("article")) for run in runs) == 4
    assert [run.ending for run in runs] == [("ok", None)] * 3
    assert (paper.paths.count("/rss"), len(fetched(paper))) == (1, 4)


def test_after_a_kill_the_next_run_fetches_the_rest_newest_first(paper, commands, store):
    paper.pages["/rss"] = feed(*(entry(f"/news/{age}", hours_old=age) for age in (5, 1, 4, 2, 3)))
    paper.pages["/news/3"] = in_turn(Reply(delay=60), article())
    killed = commands.start_crawl("news", url=paper.feed)
    paper.wait_for(lambda: "/news/3" in paper.paths)
    killed.kill()

    assert (len(killed.all("article")), len(commands.crawl("news").all("article"))) == (2, 3)
    assert [path[-1] for path in fetched(paper)] == list("123453")
    assert [line["outcome"] for line in commands.request_log()].count("unfinished") == 1


def test_an_article_that_could_not_be_exported_comes_with_the_next_run(paper, commands, store):
    paper.pages["/rss"] = feed("/news/1", "/news/2")
    broken_pipe = commands.start_crawl("news", "-o", "/dev/full:jsonl", url=paper.feed).wait()

    assert broken_pipe.status == 1
    assert len(commands.crawl("news").all("article")) == 2
    assert len(fetched(paper)) == 2


def test_an_outage_does_not_use_up_the_queue(paper, crawl, later):
    paper.pages |= {
        "/rss": feed(*(f"/news/{n}" for n in range(5))),
        "*": in_turn(*[Reply(status=502)] * 3, article()),
    }

    assert crawl("news", url=paper.feed).ending == ("partial", "server_error")
    assert len(fetched(paper)) == 3
    assert len(crawl("news").all("article")) == 5


def test_links_to_a_host_without_robots_txt_wait_and_hold_up_no_others(paper, crawl, later):
    waiting = [entry(f"{paper.at('old.paper.example')}/news/{number}") for number in range(3)]
    paper.pages["/rss"] = feed(*waiting, entry("/news/9", hours_old=5))
    paper.pages["old.paper.example/robots.txt"] = in_turn(Reply(status=500), Reply(status=404))

    run = crawl("news", url=paper.feed)

    assert (run.one("article")["url"], run.ending) == (
        f"{paper.url}/news/9",
        ("partial", "robots_unavailable"),
    )
    assert len(later(POLL, "crawl", "news").all("article")) == 3


def test_a_run_that_is_stopped_while_it_waits_uses_up_no_attempt(paper, commands):
    paper.robots("User-agent: *\nCrawl-delay: 3")
    paper.pages["/rss"] = feed("/news/1")
    run = commands.start_crawl("news", url=paper.feed, settings={"RETRY_TIMES": 0})
    paper.wait_for(lambda: "/rss" in paper.paths)
    time.sleep(1.5)

    run.process.terminate()

    assert (run.ending, fetched(paper)) == (("failed", "cancelled"), [])
    assert "Traceback" not in run.stderr
    assert len(commands.crawl("news", settings={"RETRY_TIMES": 0}).all("article")) == 1


def test_a_login_wall_is_named_and_its_form_is_not_asked_for(paper, crawl):
    paper.pages |= {
        "/rss": feed("/news/1", "/news/2"),
        "/news/1": redirect("/login?next=1"),
        "/news/2": redirect("/how-to-login"),
    }

    run = crawl("news", url=paper.feed)

    assert (run.ending, sorted(fetched(paper))) == (
        ("partial", "login_required"),
        ["/how-to-login", "/news/1", "/news/2"],
    )


def test_a_page_that_needs_scripts_keeps_the_feeds_headline(paper, crawl):
    shell = '<html><title>الجريدة</title><div id="root"></div><script src="/app.js"></script>'
    paper.pages |= {"/rss": feed(entry("/news/1", title="فيضانات في جدة")), "/news/1": shell}

    run = crawl("news", url=paper.feed)

    assert (run.one("article")["headline"], run.ending) == ("فيضانات في جدة", ("partial", "needs_javascript"))


def test_a_feed_is_known_by_where_it_redirects(paper, crawl):
    paper.pages |= {"/rss2": redirect("/rss", 301), "/rss": feed()}

    for url in (f"{paper.feed}2", paper.feed):
        crawl("news", url=url)

    assert paper.paths.count("/rss") == 1


def test_only_new_articles_of_the_sources_own_site_are_fetched(paper, crawl):
    lists = ("/tag/oil", "/search?q=oil", "/author/sara/", "/archive/2026/01", "/", "/podcast.mp3")
    paper.pages["/rss"] = feed(
        "/archives/12345", entry("/old", hours_old=49), f"{paper.at('shop.example')}/deal", *lists
    )

    assert crawl("news", url=paper.feed).ending == ("ok", None)
    assert fetched(paper) == ["/archives/12345"]
    assert {hit.host for hit in paper.log} == {"paper.example"}


def test_a_feed_on_another_host_leads_to_the_site_that_most_entries_name(paper, new_site, crawl):
    burner = new_site("feeds.example")
    burner.pages["/rss"] = feed(
        f"{paper.url}/news/1", f"{paper.url}/news/2", f"{paper.at('ads.example')}/deal"
    )

    assert len(crawl("news", url=f"{burner.url}/rss").all("article")) == 2
    assert "/deal" not in paper.paths


def test_a_site_that_has_used_its_days_budget_waits_and_loses_nothing(paper, commands, later):
    from sabiya_crawl.engine.state.pacer import Pacer, now
    from sabiya_crawl.policy.sofaar import SOFAARBOT

    with Pacer(commands.state, SOFAARBOT).ledger("paper.example") as ledger:
        for number in range(497):
            ledger.spend(number < 150, now())
    paper.pages["/rss"] = feed("/news/1", "/news/2")

    assert commands.crawl("news", url=paper.feed).ending == ("partial", "limit_reached")
    assert len(paper.log) == 3
    assert len(later(3 * 86_400, "crawl", "news").all("article")) == 1


def test_one_article_under_endless_names_is_stored_once_and_no_further_name_is_fetched(paper, crawl, store):
    names = ["/n/77/floods", "/n/77/budget", "/n/77/football", "/section/12/one", "/section/12/two"]
    paper.pages |= {"/rss": feed(*(entry(name, hours_old=n + 1) for n, name in enumerate(names)))}
    paper.pages |= dict.fromkeys(names[:3], article())

    assert len(crawl("news", url=paper.feed).all("article")) == 3
    assert fetched(paper) == [name for name in names if name != "/n/77/football"]


def test_a_redirect_gets_through_a_crawl_delay_that_is_longer_than_a_run_waits(paper, crawl, commands):
    from sabiya_crawl.engine.state.pacer import Pacer
    from sabiya_crawl.policy.sofaar import SOFAARBOT

    paper.robots("User-agent: *\nCrawl-delay: 90")
    paper.pages |= {"/rss": redirect("/rss2"), "/rss2": feed("/go/1"), "/go/1": redirect("/news/1")}

    runs = []
    for _ in range(5):
        runs.append(crawl("news", url=paper.feed))
        with Pacer(commands.state, SOFAARBOT).ledger("paper.example") as ledger:
            ledger.last -= 90

    assert paper.paths == ["/robots.txt", "/rss", "/rss2", "/go/1", "/news/1"]
    assert [len(run.all("article")) for run in runs] == [0, 0, 0, 0, 1]


def test_a_time_without_a_zone_is_the_sources_own(paper, commands):
    today = time.strftime("%Y/%m/%d", time.gmtime(time.time() - 86_400))
    dated = f"<item><link>/news/1</link><pubDate>{today} 15:07:41</pubDate></item>"
    paper.pages["/rss"] = feed(dated, "<item><link>/news/2</link><pubDate>قريبًا</pubDate></item>")
    commands.run("sources", "add", paper.feed, "--timezone", "riyadh")

    times = {item["url"][-1]: item["published_at"] for item in commands.crawl("news").all("article")}

    assert times == {"1": f"{today.replace('/', '-')}T15:07:41+03:00", "2": None}


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1256"])
def test_arabic_is_decoded_once_with_the_charset_of_the_header(paper, crawl, encoding):
    page = Reply(article("افتتاح حديقة").encode(encoding), type=f"text/html; charset={encoding}")
    paper.pages |= {"/rss": feed("/news/1"), "/news/1": page}

    assert crawl("news", url=paper.feed).one("article")["headline"] == "افتتاح حديقة"


def test_a_consent_notice_is_never_an_article(paper, crawl):
    notice = (
        "<title>Before you continue</title><h1>We value your privacy</h1><p>We and our partners use "
        "cookies to personalise content and ads. By clicking Accept all you consent to our use of cookies."
        "</p>"
        "<button>Accept all</button><button>Manage preferences</button>"
    )
    paper.pages |= {"/rss": feed("/news/1"), "/news/1": notice}

    run = crawl("news", url=paper.feed)

    kept = [run.one("article")[name] for name in ("headline", "excerpt", "read_from")]
    assert (kept, run.ending) == (["عنوان من الموجز", None, "feed"], ("partial", "bot_wall"))
