"""What a working feed would lose is fetched where F7 allows it, and shown where it does not."""

import shlex

import pytest
from support.news import POLL, article, articles_in, entry, feed, health, section

from sabiya_crawl.operating.samples.server import Reply

HOUR = 3600


def story(number, hours_old=1, site=""):
    return entry(f"{site}/news/{number}", hours_old, title=f"افتتاح حديقة جديدة رقم {number}")


def missed(commands):
    return {row["url"].rpartition("/")[2]: row for row in commands.run("sources", "missed").items}


@pytest.fixture
def poll(later):
    return lambda seconds, *given: later(
        seconds, "crawl", "news", *(f"-aurl={url}" for url in given), speed=10
    )


def test_a_thin_feed_given_alone_is_checked_against_its_front_page(paper, commands, poll):
    paths = [f"/news/{number}" for number in range(5)]
    paper.pages |= {"/rss": feed(paths[0]), "/": section(*paths[:3], feeds=["/rss", "/all", "/more"])}
    paper.pages["/all"] = feed(*paths)
    poll(0, paper.feed)
    assert "/" not in paper.paths

    poll(2 * HOUR)

    assert sorted(articles_in(paper)) == paths
    assert (health(commands)["coverage"], "/more" in paper.paths) == (1, False)


def test_a_whole_feed_given_alone_costs_only_its_front_page_until_that_is_given_too(paper, commands, poll):
    paper.pages |= {"/rss": feed("/news/1"), "/": section("/news/1", feeds=["/rss", "/sport"])}
    paper.pages["/sport"] = feed("/news/2")
    poll(0, paper.feed)

    poll(2 * HOUR)
    assert (paper.paths[3:], health(commands)["status"], health(commands)["coverage"]) == (
        ["/rss", "/"],
        "ok",
        1,
    )
    poll(3 * HOUR, paper.url)

    assert articles_in(paper) == ["/news/1", "/news/2"]
    assert [row["status"] for row in commands.run("sources", "health").items] == ["ok", "ok"]


def test_a_front_page_that_was_not_given_and_cannot_be_read_is_no_fault(paper, commands, poll):
    wall = Reply("<title>Just a moment...</title>", 403, {"cf-mitigated": "challenge"})
    paper.pages |= {"/rss": feed("/news/1"), "/": wall}

    runs = [poll(0, paper.feed), poll(2 * HOUR), poll(7 * HOUR)]

    assert ([run.ending for run in runs], paper.paths.count("/")) == ([("ok", None)] * 3, 1)
    assert (health(commands)["status"], health(commands)["coverage"]) == ("ok", None)


def test_a_backdated_entry_is_shown_and_never_fetched(paper, commands, poll, store):
    paper.pages["/rss"] = feed(story(1), story(2, 100))
    poll(0, paper.feed)
    assert (health(commands)["status"], missed(commands)) == ("ok", {})
    paper.pages["/rss"] = feed(story(1), story(3, 72), story(2, 100))

    poll(2 * POLL)
    commands.run("sources", "retry", "paper.example")
    poll(2 * POLL + 60)

    assert (health(commands)["status"], health(commands)["missed"]) == ("warning", 1)
    assert {name: "backdated" in row["detail"] for name, row in missed(commands).items()} == {"3": True}
    assert articles_in(paper) == ["/news/1"]


def test_stories_on_a_second_site_are_shown_until_it_is_approved(paper, commands, poll, store):
    sister = paper.at("sister.example")
    own = [story(number) for number in range(3)]
    paper.pages["*"] = lambda hit: article(hit.path).replace("(0)", hit.path)
    paper.pages["/rss"] = feed(story(7, site=sister), *own, story(9, site=paper.at("shop.example")))
    poll(0, paper.feed)
    assert health(commands)["status"] == "ok"
    paper.pages["/rss"] = feed(story(8, site=sister), *own, story(6, 90, sister))

    poll(2 * POLL)
    assert (health(commands)["status"], health(commands)["missed"]) == ("warning", 2)
    assert health(commands)["problems"] == [
        "2 given up in the last two days, 2 for linking to another site (sister.example): "
        "`sources missed` lists them among its 3 links"
    ]
    listed = commands.run("sources", "missed", "sister.example").items
    assert [(row["site"], row["source"]) for row in listed] == [("sister.example", paper.feed)] * 2
    assert len(commands.run("sources", "missed", "paper.example").items) == 3
    assert commands.run("sources", "missed", "other.example").status == 2
    assert {hit.host for hit in paper.log} == {"paper.example"}
    commands.run(*shlex.split(missed(commands)["8"]["detail"].split("`")[1]))

    assert poll(4 * POLL).one("article")["url"] == f"{sister}/news/8"
    assert set(missed(commands)) == {"7", "9"}


def test_the_command_that_approves_a_site_is_quoted_for_the_shell(paper, commands, poll):
    paper.pages["*"] = feed(story(1), story(9, site=paper.at("shop.example")))
    poll(0, source := f"{paper.feed}?lang=ar&all=1")

    assert f"`sources add '{source}' --also shop.example`" in missed(commands)["9"]["detail"]


def test_the_site_that_most_entries_point_to_is_shown_as_adopted(paper, commands, poll, store):
    deals = [story(number, site=paper.at("deals.example")) for number in (7, 8, 9)]
    paper.pages["*"] = lambda hit: article(hit.path).replace("(0)", hit.path)
    paper.pages["/rss"] = feed(story(1), story(2), *deals)

    assert len(poll(0, paper.feed).all("article")) == 5
    assert [row["adopted"] for row in commands.run("sources", "list").items] == [["deals.example"]]
    commands.run("sources", "add", paper.feed, "--also", "deals.example")
    assert [row["adopted"] for row in commands.run("sources", "list").items] == [[]]


def test_a_story_is_fetched_once_though_only_the_feed_adds_a_query_to_its_link(paper, poll):
    paper.pages |= {"/rss": feed("/news/1?from=a"), "/": section("/news/2", "/news/1")}
    poll(0, paper.feed)
    poll(2 * HOUR)
    paper.pages["/rss"] = feed("/news/2?from=a", "/news/1?from=a")

    poll(4 * HOUR)

    assert articles_in(paper) == ["/news/1?from=a", "/news/2"]
