"""S1, S2, S7, S12 and S13 for Rank, from the sites' logs."""

import csv
import gzip
import os
import pty
import subprocess
from contextlib import suppress

import pytest
from support.commands import PROGRAM
from support.rank_faults import framed
from support.rank_site import Bakery, sitemap, text_file

from sabiya_crawl.operating.samples.server import Reply, gaps, most_at_once, redirect

FILES = {"/robots.txt", "/sitemap.xml", "/llms.txt"}


@pytest.fixture
def bakery(new_site):
    """Make a clean site on loopback. Its log is in `server`."""

    def make(host="bakery.example", lang="en", **options):
        server = new_site(host, **options)
        made = Bakery(server.url, lang)
        made.server, server.pages = server, made.pages
        return made.put(f"www.{host}/", redirect(f"{server.url}/", 301))

    return make


def pages_asked(site):
    return [hit.path for hit in site.server.log if hit.path not in FILES and hit.host == site.server.host]


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_a_clean_site_is_read_once_politely_by_name_and_raises_no_error_or_warning(
    bakery, crawl, tmp_path, lang
):
    site, other = bakery(lang=lang, https=True), bakery("other.example")
    site.link(other.origin).link("/menu.pdf").link("/cart").link("/go").put("/go", redirect(other.origin))

    run = crawl("rank", url=site.origin, lang=lang, report="audit.html")

    assert sorted(pages_asked(site)) == ["/", "/contact", "/go", "/services"]
    assert other.server.log == []
    assert all("SabiyaRankBot/" in hit.headers["User-Agent"] for hit in site.server.log)
    assert min(gaps(site.server.log)) >= 0.24
    assert most_at_once(site.server.log) <= 2
    assert [finding for finding in run.all("finding") if finding["severity"] != "notice"] == []
    assert (run.ending, len(run.all("page")), run.one("audit")["coverage"]["complete"]) == (
        ("ok", None),
        3,
        True,
    )
    assert f'<html lang="{lang}"' in (tmp_path / "audit.html").read_text(encoding="utf-8")


def test_a_competitor_gets_its_files_and_three_attempts_while_the_owner_is_read(bakery, crawl):
    site, rival, broken = bakery(), bakery("rival.example"), bakery("broken.example")
    site.link(f"{rival.origin}/a", "/").link("/out", "/").put("/out", redirect(f"{rival.origin}/b"))
    rival.add("/a").add("/b").put("/contact", redirect("/a")).put("/llms.txt", redirect("/"))
    broken.put("/contact", Reply(status=404)).put("/services", Reply(status=500)).link("/about", "/")

    run = crawl("rank", url=site.origin, competitors=f"{rival.origin}, {broken.origin}")

    assert pages_asked(rival) == ["/", "/contact", "/a"]
    assert pages_asked(broken) == ["/", "/contact", "/services"]
    assert set(rival.server.paths) >= FILES
    assert rival.server.log[0].arrived < site.server.log[-1].arrived
    assert site.server.log[0].arrived < rival.server.log[-1].arrived
    assert [found["measured"] for found in run.one("audit")["competitors"]] == [True, True]


def test_a_competitor_that_is_blocked_down_or_busy_is_not_measured_and_the_audit_is_whole(bakery, crawl):
    site, blocked, down, busy = (bakery(f"{name}.example") for name in ("own", "blocked", "down", "busy"))
    blocked.robots("Disallow: /")
    down.put("/robots.txt", Reply(status=500))
    busy.put("/", Reply(status=429, headers={"Retry-After": "600"}))

    run = crawl("rank", url=site.origin, competitors=",".join(s.origin for s in (blocked, down, busy)))

    assert [(c["measured"], c["reason"], c["facts"]) for c in run.one("audit")["competitors"]] == [
        (False, "robots_blocked", None),
        (False, "robots_unavailable", None),
        (False, "rate_limited", None),
    ]
    assert (set(blocked.server.paths), set(down.server.paths)) == (FILES, {"/robots.txt"})
    assert run.ending == ("ok", None)


def test_under_a_block_only_the_files_are_read_and_the_addresses_probed(bakery, crawl):
    site = bakery().robots("User-agent: SabiyaBot\nUser-agent: PerplexityBot\nDisallow: /")
    site.put("/llms.txt", redirect("/services")).put("/", redirect("/contact"))

    run = crawl("rank", url=site.origin)

    assert set(site.server.paths) == FILES | {"/"}
    assert sorted(hit.host for hit in site.server.log if hit.path == "/") == [
        "bakery.example",
        "www.bakery.example",
    ]
    assert {finding["check"] for finding in run.all("finding")} == {"ai-search-blocked", "llms-txt-missing"}
    audit = run.one("audit")
    assert (run.ending, audit["score"], audit["files"]["sitemap_urls"]) == (
        ("partial", "robots_blocked"),
        None,
        3,
    )
    assert "Disallow: /" in audit["coverage"]["message"]
    assert "takes up to 10 minutes" in run.job["message"]["en"]


def test_under_an_unreachable_robots_txt_nothing_more_is_asked(bakery, crawl, tmp_path):
    site = bakery().put("/robots.txt", Reply(status=500))

    run = crawl("rank", url=site.origin, report="audit.html")

    assert site.server.paths == ["/robots.txt"]
    assert (run.ending, run.status) == (("failed", "robots_unavailable"), 1)
    assert not (tmp_path / "audit.html").exists()


def test_a_429_ends_the_crawl_and_what_was_read_is_delivered(bakery, crawl):
    site = (
        bakery()
        .list(*(f"/p{number}" for number in range(20)))
        .put("*", Reply(status=429, headers={"Retry-After": "600"}))
    )

    run = crawl("rank", url=site.origin)

    assert len([path for path in site.server.paths if path.startswith("/p")]) <= 2
    assert (run.ending, run.one("audit")["coverage"]["pages_read"]) == (("partial", "rate_limited"), 3)
    assert not {"link-broken", "sitemap-url-broken"} & {finding["check"] for finding in run.all("finding")}


def test_a_homepage_that_moved_host_is_audited_there_with_each_sitemap_read_once(bakery, new_site, crawl):
    old, store, site = new_site("old.example"), new_site("store.example"), bakery()
    old.pages["/"] = redirect(f"{site.origin}/", 301)
    site.add("/a", link=False).add("/b", link=False).add("/c", link=False).robots(
        f"Sitemap: {store.url}/map.txt"
    )
    parts = [f"{site.origin}/{name}" for name in ("sitemap.xml", "a.xml.gz", "b.xml", "again.xml")]
    site.put("/sitemap.xml", sitemap(*parts, index=True)).put("/again.xml", redirect("/sitemap.xml"))
    site.put(
        "/a.xml.gz", Reply(gzip.compress(sitemap(f"{site.origin}/a").body.encode()), type="application/gzip")
    )
    site.put("/b.xml", Reply("\n\n" + sitemap(f"{site.origin}/b", f"{store.url}/page").body, type="text/xml"))
    store.pages["/map.txt"] = text_file(f"{site.origin}/c\n")

    run = crawl("rank", url=old.url)

    assert (old.paths, store.paths) == (["/robots.txt", "/"], ["/robots.txt", "/map.txt"])
    assert len({hit.url for hit in site.server.log}) == len(site.server.log)
    orphans = [finding["url"] for finding in run.all("finding") if finding["check"] == "page-orphan"]
    assert sorted(orphans) == [f"{site.origin}/{name}" for name in "abc"]


def test_a_sitemap_is_cut_at_5_mb_and_max_pages_bounds_the_requests(bakery, crawl):
    site = bakery().list(*(f"/{number}/{'x' * 1000}" for number in range(6000)))

    run = crawl("rank", url=site.origin, max_pages=5)

    file = run.one("audit")["files"]["sitemaps"][0]
    assert (file["state"], file["truncated"]) == ("found", True)
    assert 4500 < file["entries"] < 5000
    assert (len(pages_asked(site)), run.ending) == (5, ("partial", "limit_reached"))


def test_on_a_shared_host_the_shops_path_bounds_the_crawl(new_site, crawl):
    host = new_site("salla.sa")
    host.robots(f"Sitemap: {host.url}/platform.xml")
    host.pages["*"] = (
        '<p>Our shop</p><a href="/mine/a">A</a><a href="/theirs">Theirs</a><a href="/">Salla</a>'
    )

    run = crawl("rank", url=f"{host.url}/mine")

    assert set(host.paths) == {"/robots.txt", "/mine", "/mine/a", "/mine/llms.txt", "/mine/sitemap.xml"}
    assert run.ending == ("ok", None)


def test_a_closed_shop_does_not_turn_into_an_audit_of_its_platform(new_site, crawl):
    host = new_site("salla.sa")
    host.pages = {"/mine": redirect("/ar"), "*": '<p>Open a shop</p><a href="/theirs">Theirs</a>'}

    run = crawl("rank", url=f"{host.url}/mine")

    assert "/theirs" not in host.paths
    assert run.ending == ("failed", "not_found")


def test_a_domain_that_leads_to_a_social_network_is_not_audited_there(new_site, crawl):
    site, network = new_site("bakery.example"), new_site("www.instagram.com")
    site.pages["/"] = redirect(f"{network.url}/bakery")
    network.pages["/robots.txt"] = text_file("User-agent: *\nDisallow: /\n")

    run = crawl("rank", url=site.url)

    assert (run.ending, network.log) == (("failed", "social_profile"), [])


def test_a_csv_export_serves_as_previous_even_when_the_job_replaces_it(bakery, crawl, tmp_path):
    site = bakery().link("/gone").cut("<title>", "</title>", new="<title>=1+1</title>")
    crawl("rank", "-O", "audit.csv", url=site.origin)
    site.add("/gone").swap(' alt=""', "")

    crawl("rank", "-O", "audit.csv", url=site.origin, previous="audit.csv", lang="ar", report="audit.html")

    with (tmp_path / "audit.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["check"]: row for row in csv.DictReader(file)}
    assert (rows["image-alt-missing"]["change"], rows["title-too-short"]["change"]) == ("new", "unchanged")
    assert rows["image-alt-missing"]["problem"] == "صور بلا نص بديل"
    assert 'رابط يؤدي إلى صفحة لا تعمل <span class="where">' in (tmp_path / "audit.html").read_text(
        encoding="utf-8"
    )


def test_a_homepage_that_forwards_to_a_frameset_is_followed_and_its_frames_are_read(bakery, crawl):
    site = framed(bakery())
    site.put("/old/", site.pages["/"]).put("/", Reply('<meta http-equiv="refresh" content="0; url=/old/">'))

    run = crawl("rank", url=site.origin)

    assert sorted(pages_asked(site)) == ["/", "/contact", "/menu", "/old/", "/services", "/start"]
    faults = [finding["check"] for finding in run.all("finding") if finding["severity"] != "notice"]
    assert (faults, run.one("audit")["name"]) == (
        ["https-missing", "page-frames", "homepage-forwards"],
        "Olive Lane Bakery",
    )


def test_a_bad_argument_costs_the_site_no_request(bakery, crawl):
    site = bakery()

    run = crawl("rank", url=site.origin, previous="absent.jsonl")

    assert (run.status, run.ending, site.server.connections) == (2, ("failed", "invalid_argument"), 0)


def test_a_terminal_shows_a_progress_bar_and_then_a_summary(bakery, commands):
    site = bakery().link("/gone")
    screen, terminal = pty.openpty()
    command = [PROGRAM, "crawl", "rank", "-a", f"url={site.origin}"]

    with subprocess.Popen(command, env=commands.env | {"TERM": "xterm"}, stdout=terminal, stderr=terminal):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while piece := os.read(screen, 4096):
                shown += piece
    os.close(screen)

    assert shown.index(b"Reading pages") < shown.index(b"[link-broken]") < shown.index(b"out of 100")
