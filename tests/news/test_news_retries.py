"""Nothing passing is final, and what is given up is recorded (F4, F8, F9), from the site's log."""

import socket
import time

import pytest
from support.news import CLOSING, POLL, article, articles_in, entry, feed, health

from sabiya_crawl.operating.samples.server import HANG_UP, Reply, in_turn, redirect
from sabiya_crawl.reading.moments import iso

HOUR = 3600
SUMMARY = "هطلت أمطار غزيرة على المدينة صباح اليوم."
MENU = "".join(f'<li><a href="/section/{n}">القسم رقم {n} من أقسام الجريدة</a></li>' for n in range(40))
MAINTENANCE = "<title>الموقع تحت الصيانة</title><h1>الموقع تحت الصيانة</h1><p>نعمل على تحسين الخدمة.</p>"
BAD_MOMENTS = {
    "404": Reply(status=404),
    "408": Reply(status=408),
    "500": Reply(status=500),
    "silence": HANG_UP,
    "empty": Reply(""),
    "homepage": redirect("/"),
    "homepage-for-good": redirect("/ar/", 301),
    "sent-to-a-notice": redirect("/sorry"),
    "notice": MAINTENANCE,
    "notice-not-indexed": f'<meta name="robots" content="noindex">{MAINTENANCE}',
    "notice-in-the-template": f"<title>الجريدة</title><nav>{MENU}</nav><main>{MAINTENANCE}</main>",
    "notice-in-finnish": "<title>Huoltokatko</title><h1>Huoltokatko</h1><p>Palvelu on nyt suljettu.</p>",
    "not-found-with-200": "<title>Page not found</title><h1>404 - Page not found</h1>",
}


def missed(commands):
    return {row["url"].rpartition("/")[2]: row for row in commands.run("sources", "missed").items}


def test_an_article_that_meets_a_bad_moment_is_stored_later_and_the_notice_never(
    new_site, sofaar, commands, later
):
    papers = [new_site(f"{name}.example") for name in BAD_MOMENTS]
    for paper, reply in zip(papers, BAD_MOMENTS.values(), strict=True):
        paper.pages = {"/rss": feed("/news/1", "/news/2"), "/sorry": MAINTENANCE, "*": reply}

    first = commands.crawl("news", url=",".join(f"{paper.url}/rss" for paper in papers))
    assert (first.all("article"), first.ending[0]) == ([], "partial")
    assert {row["status"] for row in commands.run("sources", "health").items} == {"warning"}
    for paper in papers:
        paper.pages["*"] = lambda hit: article(hit.url)
    second = later(POLL + 60, "crawl", "news", "-a", "text=true")

    assert sorted(item["url"] for item in second.all("article") if CLOSING in item["text"]) == sorted(
        f"{paper.url}/news/{number}" for paper in papers for number in (1, 2)
    )
    assert (second.ending, missed(commands)) == (("ok", None), {})
    assert {len(articles_in(paper)) for paper in papers} == {4}
    assert not any("/" in paper.paths or "/ar/" in paper.paths for paper in papers)


@pytest.mark.parametrize("reply", [Reply(status=500), Reply(status=429, headers={"Retry-After": 1})])
def test_a_hiccup_that_is_mended_in_the_same_run_leaves_it_complete(paper, crawl, reply):
    paper.pages |= {"/rss": feed("/news/1", "/news/2"), "/news/1": in_turn(reply, article())}

    run = crawl("news", url=paper.feed)

    assert (run.ending, len(run.all("article"))) == (("ok", None), 2)


def test_three_attempts_at_most_then_it_is_listed_and_the_operator_may_retry(paper, commands, later, store):
    paper.robots("User-agent: *\nDisallow: /news/private")
    paper.pages |= {
        "/rss": feed("/news/404", "/news/410", "/news/private", entry("/news/403", title="")),
        **{f"/news/{status}": Reply(status=status) for status in (403, 404, 410)},
    }

    commands.crawl("news", url=paper.feed)
    for hours in (1, 4, 30):
        later(hours * HOUR, "crawl", "news")

    assert sorted(articles_in(paper)) == ["/news/403", *["/news/404"] * 3, "/news/410"]
    assert {name: (row["reason"], row["attempts"]) for name, row in missed(commands).items()} == {
        "403": ("bot_wall", 1),
        "404": ("not_found", 3),
        "410": ("not_found", 1),
        "private": ("robots_blocked", 0),
    }
    assert missed(commands)["private"]["title"] is None
    assert (health(commands)["status"], health(commands)["missed"]) == ("warning", 3)

    paper.pages |= {f"/news/{status}": article(f"خبر {status}") for status in (403, 404, 410)}
    assert "queued again: 3" in commands.run("sources", "retry", "paper.example").stderr
    again = later(30 * HOUR + 60, "crawl", "news")

    assert sorted(item["headline"] for item in again.all("article")) == ["خبر 404", "خبر 410"]
    assert (set(missed(commands)), paper.paths.count("/news/403")) == ({"403", "private"}, 1)


def test_our_own_outage_uses_no_attempt(paper, commands, later):
    paper.pages["/rss"] = feed(*(f"/news/{number}" for number in range(4)))
    commands.run("sources", "rate", "paper.example", "--daily-requests", "2")
    commands.crawl("news", url=paper.feed)
    commands.run("sources", "rate", "paper.example", "--daily-requests", "500")
    asked = len(paper.log)

    with socket.socket() as refusing:
        refusing.bind(("127.0.0.2", paper.port))
        for quarter in range(5):
            down = later(quarter * POLL, "crawl", "news", env={"SABIYA_RESOLVE": "*=127.0.0.2"})
            assert down.ending[1] == "unreachable"
    assert (len(paper.log), missed(commands)) == (asked, {})
    later(5 * POLL, "crawl", "news")

    assert sorted(articles_in(paper)) == [f"/news/{number}" for number in range(4)]


def test_a_site_that_is_down_for_a_day_does_not_use_up_its_links_attempts(paper, crawl, later):
    paper.pages |= {"/rss": feed("/news/1"), "/news/1": Reply(status=502)}
    crawl("news", url=paper.feed)
    paper.pages["/rss"] = Reply(status=502)

    for hours in (1, 5, 24):
        later(hours * HOUR, "crawl", "news")
    paper.pages |= {"/rss": feed(), "/news/1": article()}

    assert (len(later(31 * HOUR, "crawl", "news").all("article")), len(articles_in(paper))) == (1, 2)


def test_of_a_walled_article_the_feeds_entry_is_kept_and_the_wall_is_not_asked_again(paper, commands, later):
    paid = '<script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":false}</script>'
    challenge = {"cf-mitigated": "challenge"}
    walls = {
        "/news/challenge": Reply("<title>Just a moment...</title>", 403, challenge),
        "/news/paid": article("عنوان الصفحة", paid),
        "/news/members-only": redirect("/login"),
        "/news/premium": redirect("/subscribe?from=news"),
        "/news/no-snippet": Reply(status=402, headers={"X-Robots-Tag": "nosnippet"}),
        "/news/no-index": Reply(status=403, headers={"X-Robots-Tag": "noindex"}),
    }
    paper.pages |= walls | {
        "/rss": feed(*(entry(path, title=path, summary=f"<p>{SUMMARY}</p>") for path in walls))
    }

    run = commands.crawl("news", url=paper.feed, text="true")
    commands.run("sources", "retry", "paper.example")
    later(4 * HOUR, "crawl", "news")

    items = run.all("article")
    assert {item["headline"]: (item["excerpt"], item["paywalled"]) for item in items} == {
        "/news/challenge": (SUMMARY, False),
        "/news/paid": (SUMMARY, True),
        "/news/members-only": (SUMMARY, True),
        "/news/premium": (SUMMARY, True),
        "/news/no-snippet": (None, True),
    }
    assert all(item["url"] == paper.url + item["headline"] and item["published_at"] for item in items)
    assert {(item["read_from"], item["text"]) for item in items} == {("feed", None)}
    assert (run.ending, missed(commands)["challenge"]["kept_from_feed"]) == (("partial", "bot_wall"), True)
    assert [path for path in paper.paths if path not in ("/robots.txt", "/rss")] == [*walls, "/"]


def test_a_short_report_of_maintenance_is_an_article(paper, crawl):
    title = "الموقع الأثري مغلق للصيانة حتى مارس"
    paper.pages |= {
        "/rss": feed(entry("/news/1", title=title)),
        "/news/1": f"<title>{title}</title><h1>{title}</h1><p>قالت الهيئة إن الموقع تحت الصيانة.</p>",
    }

    assert crawl("news", url=paper.feed).one("article")["headline"] == title


@pytest.mark.usefixtures("browser")
def test_an_article_stored_while_the_browser_was_down_is_read_when_it_is_back(paper, commands, store):
    body = article("فيضانات في جدة").partition("<body>")[2].partition("</body>")[0]
    paper.pages |= {
        "/rss": feed(entry("/news/1", title="فيضانات في جدة", summary=SUMMARY)),
        "/news/1": '<title>الجريدة</title><div id="root"></div><script src="/app.js"></script>',
        "/app.js": Reply(f"root.innerHTML = {body!r}", type="text/javascript; charset=utf-8"),
    }
    down = {"SOFAAR_BROWSER": "no-such-browser"}

    first = commands.crawl("news", url=paper.feed, env=down)
    assert (first.one("article")["read_from"], first.one("article")["excerpt"]) == ("feed", SUMMARY)
    assert commands.crawl("news", env=down).job["requests"] == 0
    back = commands.crawl("news", text="true")

    assert (back.one("article")["read_from"], CLOSING in back.one("article")["text"]) == ("page", True)
    assert [row["read_from"] for row in commands.run("articles").items] == ["page"]
    assert (commands.crawl("news").job["requests"], articles_in(paper)) == (0, ["/news/1"] * 2)


@pytest.mark.usefixtures("browser")
def test_the_opt_outs_of_a_page_that_is_read_again_hold_for_what_was_stored(paper, commands, later):
    wishes = {"/news/1": "noindex", "/news/2": f"unavailable_after: {iso(time.time() + 3600)}"}
    paper.pages["/rss"] = feed(*(entry(path, title=f"خبر {path}", summary=SUMMARY) for path in wishes))
    paper.pages |= dict.fromkeys(wishes, '<div id="root"></div><script src="/app.js"></script>')
    assert len(commands.crawl("news", url=paper.feed, env={"SOFAAR_BROWSER": "none"}).all("article")) == 2
    for path, wish in wishes.items():
        paper.pages[path] = article(path, head=f'<meta name="robots" content="{wish}">')

    commands.crawl("news")

    assert [row["url"] for row in commands.run("articles").items] == [f"{paper.url}/news/2"]
    assert later(7200, "articles").items == []


def test_a_unix_time_in_retry_after_is_that_time_and_the_operator_may_lift_a_pause(paper, commands, later):
    until = int(time.time()) + 2 * HOUR
    paper.pages |= {
        "/rss": feed("/news/1"),
        "/news/1": in_turn(Reply(status=429, headers={"Retry-After": until}), article()),
    }
    commands.crawl("news", url=paper.feed)
    assert commands.crawl("news").job["requests"] == 0
    assert time.strftime("%FT%H:%M", time.gmtime(until)) in health(commands)["problems"][-1]

    assert "is lifted" in commands.run("sources", "resume", "paper.example").stderr

    assert len(commands.crawl("news").all("article")) == 1


def test_a_front_page_at_an_articles_address_is_a_bad_moment_though_it_has_prose_and_a_date(
    paper, commands, crawl
):
    links = "".join(f'<h2><a href="/news/{n}0000">خبر آخر من أخبار اليوم {n}</a></h2>' for n in range(1, 12))
    head = '<link rel=canonical href="/"><meta property="article:published_time" content="2026-01-01">'
    paper.pages |= {
        "/rss": feed(entry("/news/1", title="أمطار غزيرة تغلق المدارس غدا")),
        "/news/1": article("الجريدة", head, links),
    }

    assert crawl("news", url=paper.feed).all("article") == []
    assert health(commands)["waiting"] == 1
