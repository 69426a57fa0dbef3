"""Every check finds the fault that is planted for it, and a clean site raises none."""

import re

import pytest
from support.rank import audit
from support.rank_faults import FAULTS, HOME, NOINDEX, street
from support.rank_site import Bakery, text_file

from sabiya_crawl.operating.samples.server import Reply, redirect
from sabiya_crawl.rank.checks import CHECKS
from sabiya_crawl.rank.report.words import WORDS


def branch(site, path, heading):
    site.data(address=street("14 Olaya Street")).add(path, heading).data(
        path, address=street("90 Corniche Road"), telephone="+966114930582"
    )
    return site.swap("4827390", "4930582", path).swap("482 7390", "493 0582", path)


# What looks like a fault, and is none.
INNOCENT = {
    "an Arabic title over 60 bytes": lambda s: s.title(
        "خدمات المخبز من الخبز والكعك والمعجنات في مدينة الرياض"
    ),
    "vowel signs in a title": lambda s: s.title("خَ" * 60),
    "brand names on an Arabic page": lambda s: Bakery(lang="ar").swap(
        "<p>", "<p>" + "Golden Rye 500 g " * 60
    ),
    "an Arabic address": lambda s: s.add("/" + "%D8%AE" * 40, "Arabic bread"),
    "blocked training crawlers": lambda s: s.robots("User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /"),
    "a blocked basket": lambda s: s.link("/cart"),
    "a hidden login page": lambda s: s.add("/login", listed=False).head(NOINDEX, "/login"),
    "a page that refuses crawlers": lambda s: s.link("/a").put("/a", Reply(status=403)),
    "a link to a file": lambda s: s.link("/menu.pdf"),
    "a short link to another site": lambda s: s.link("/go").put("/go", redirect("https://social.example/")),
    "a tracking pixel": lambda s: s.body('<img src="/t.gif" width="1"><noscript><img src="/t"></noscript>'),
    "a heading repeated for phones": lambda s: s.body("<h1>Services</h1>"),
    "a logo as the heading": lambda s: s.swap("<h1>Services", '<h1><img alt="Services">'),
    "a short contact page": lambda s: s.cut("<p>", "</p>", "/contact"),
    "read more beside a linked title": lambda s: s.body('<a href="/contact">Read more</a>'),
    "a menu toggle": lambda s: s.body('<a href="javascript:void(0)">Menu</a>'),
    "a labelled field": lambda s: s.body('<label>Name <input></label><label for="e">E</label><input id="e">'),
    "a campaign link": lambda s: s.link("/contact?utm_source=menu#form"),
    "a recipe that is not found elsewhere": lambda s: s.title("404 loaves not found elsewhere"),
    "noindex for another crawler": lambda s: s.header("X-Robots-Tag", "otherbot: noindex, nofollow"),
    "a number shown in Arabic digits": lambda s: s.body('<a href="tel:+966114827390">٠١١ ٤٨٢ ٧٣٩٠</a>'),
    "a number typed backwards": lambda s: s.body('<a href="tel:0114827390">7390 482 011</a>'),
    "an extension": lambda s: s.body('<a href="tel:+966114827390;ext=12">011 482 7390 ext. 12</a>'),
    "a form's example number": lambda s: s.body(
        "<p>Your mobile (e.g. 0501234567)</p><p>مثال: 0555555555</p>"
    ),
    "a page about another town": lambda s: branch(s, "/jeddah", "Our bakery in Jeddah"),
    "a page about a branch": lambda s: branch(s, "/b2", "Tahlia branch"),
    "a hotline": lambda s: s.body('<a href="tel:19623">19623</a>'),
    "a supplier's number in the text": lambda s: s.body('<a href="tel:+966114930582">Our miller</a>'),
    "buttons that share the page": lambda s: s.body(
        '<a href="https://wa.me/?text=Hi">Send</a> <a href="mailto:?subject=Hi">Mail</a>'
    ),
    "a WhatsApp short link": lambda s: s.body('<a href="https://wa.me/message/AB12CD">Chat</a>'),
    "a button that opens a dialog": lambda s: s.body('<a href="#" data-bs-toggle="modal">Book now</a>'),
    "a menu's heading": lambda s: s.swap(
        "</nav>", '<a href="#">About</a><ul><li><a href="/contact">Team</a></ul></nav>'
    ),
    "a section that is there": lambda s: s.body('<p id="prices">', "/").body(
        '<a href="/#prices">Prices</a> <a href="#top">Top</a> <a href="#/order">Order</a>'
    ),
    "a closed dialog with an outside link": lambda s: s.body(
        '<div id="partners" style="display:none"><a href="https://mill.example/">Our mill</a></div>'
    ),
    "a hidden video link and a theme's credit": lambda s: s.body(
        '<p style="display:none"><a href="https://video.example/1">Play</a>'
        '<a href="https://themes.example/">Powered by Loaf</a></p>'
    ),
    "a direction mark in a WhatsApp link": lambda s: s.body(
        '<a href="https://wa.me/%E2%80%AA966554827390">Chat</a>'
    ),
    "a title that names the country": lambda s: s.title("Fresh bread across Saudi Arabia | Olive Lane", "/"),
    "a name with its branch": lambda s: s.data("/contact", name="Olive Lane Bakery - Olaya"),
    "a rating out of ten": lambda s: s.data(
        aggregateRating={"@type": "AggregateRating", "ratingValue": 9, "bestRating": 10}
    ),
    "a hidden list of posts": lambda s: s.add("/category/news", listed=False).head(NOINDEX, "/category/news"),
    "an Arabic title of 70 letters": lambda s: s.title("خبز " * 17),
    "a short Arabic title": lambda s: s.title("خدمات المخبز"),
    "translations that name each other": lambda s: (
        s.add("/fr", "Pain frais", link=False)
        .swap('lang="en"', 'lang="fr"', "/fr")
        .translations("/", en="/", fr="/fr", x_default="/")
        .translations("/fr", en="/", fr="/fr", x_default="/")
    ),
}


@pytest.mark.parametrize("check", CHECKS)
def test_each_check_finds_its_planted_fault(check):
    result = audit(FAULTS[check](Bakery()), max_pages=20)

    assert result.results[check] == "failed"
    assert all(finding.evidence and finding.fix for finding in result.findings)
    assert CHECKS[check].is_tip or result.audit.score < 100


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_a_clean_site_raises_nothing(lang):
    result = audit(Bakery(lang=lang), lang=lang)

    assert (result.findings, result.audit.score, result.audit.coverage.complete) == ([], 100, True)


@pytest.mark.parametrize("case", INNOCENT)
def test_what_only_looks_like_a_fault_raises_nothing(case):
    assert audit(INNOCENT[case](Bakery())).failed == set()


@pytest.mark.parametrize("check", CHECKS.values(), ids=list(CHECKS))
def test_each_check_is_worded_in_both_languages(check):
    for text in (check.problem, check.why, check.fix):
        assert re.search("[\u0621-\u064a]", text.ar)
        assert text.en.isascii() or not re.search("[\u0621-\u064a]", text.en)


@pytest.mark.parametrize(("english", "arabic"), [("title", "عنوان|عناوين"), ("heading|H1", "ترويس")])
def test_arabic_keeps_one_word_for_titles_and_one_for_headings(english, arabic):
    about = {
        text: " ".join(part.en for part in (check.problem, check.why, check.fix))
        for check in CHECKS.values()
        for text in (check.problem, check.why, check.fix)
    }
    about |= {text: text.en for text in WORDS.values()}

    assert [
        t.ar for t, en in about.items() if re.search(arabic, t.ar) and not re.search(english, en, re.I)
    ] == []


def test_nothing_is_called_missing_from_a_page_cut_at_the_cap():
    site = Bakery().put("/", Reply(f"<html><head><style>{'a' * 2_000_000}</style><title>Late</title>"))

    result = audit(site)

    on_page = {finding.check for finding in result.findings if finding.url == f"{HOME}/"}
    assert on_page == {
        "page-truncated",
        "compression-missing",
        "cache-headers-missing",
        "security-headers-missing",
    }
    assert result.results["page-orphan"] == result.results["business-data-missing"] == "not_checked"
    assert result.audit.coverage.reason == "truncated"
    assert result.audit.facts.has["title"] is None


def test_an_empty_shell_is_one_finding_and_not_a_missing_heading_and_text_too():
    result = audit(FAULTS["page-needs-javascript"](Bakery()))

    assert result.failed == {"page-needs-javascript"}


def test_no_orphan_or_broken_link_is_claimed_of_what_was_not_read():
    site = Bakery().add("/lonely", link=False).link("/z/gone", "/lonely")

    result = audit(site, max_pages=4)

    assert f"{HOME}/lonely" in result.asked
    assert (result.failed, result.results["page-orphan"]) == (set(), "not_checked")
    assert (result.audit.coverage.pages_left, result.audit.coverage.reason) == (1, "limit_reached")


def test_a_page_closed_to_us_alone_may_hold_the_link_to_an_orphan():
    site = (
        Bakery()
        .add("/lonely", link=False)
        .link("/range")
        .robots("User-agent: SabiyaRankBot\nDisallow: /range")
    )

    assert audit(site).results["page-orphan"] == "not_checked"


def test_a_cause_shared_by_many_pages_is_one_finding():
    site = Bakery().add("/a").add("/b")
    for path in ("/", "/services", "/contact", "/a", "/b"):
        site.link("/gone", path).cut('<meta name="viewport"', ">", path)

    findings = audit(site).findings

    assert [(f.check, f.page_count, f.target) for f in findings] == [
        ("viewport-missing", 5, None),
        ("link-broken", 5, f"{HOME}/gone"),
    ]


def test_links_that_all_lack_a_closing_slash_are_one_finding():
    site = Bakery()
    for name in "abc":
        site.add(f"/{name}/", link=False).link(f"/{name}").put(f"/{name}", redirect(f"/{name}/"))

    assert [finding.check for finding in audit(site).findings] == ["link-redirected"]


def test_a_crawl_delay_of_its_own_frees_google_from_the_rules_for_all():
    site = Bakery().put(
        "/robots.txt", text_file("User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nCrawl-delay: 1")
    )

    allowed = [crawler.name for crawler in audit(site).audit.files.crawlers if crawler.allowed]

    assert allowed == ["Googlebot", "Applebot"]


@pytest.mark.parametrize(
    ("header", "failed"),
    [
        ("googlebot: nofollow", {"page-nofollow"}),
        ("Bingbot: max-snippet: 0", {"page-nosnippet"}),
        ("otherbot: nofollow, nosnippet", set()),
    ],
)
def test_a_robots_header_that_names_a_crawler_counts_only_for_a_search_engine(header, failed):
    assert audit(Bakery().header("X-Robots-Tag", header)).failed == failed


def findings_of(site, check):
    return [(f.page_count, f.evidence) for f in audit(site).findings if f.check == check]


def test_thin_pages_are_one_finding_whatever_their_word_counts():
    site = Bakery()
    for number, words in enumerate((30, 30, 40, 50, 60)):
        site.add(f"/{number}").put(f"/{number}", Reply(f"<title>{number}</title><p>{'bread ' * words}</p>"))

    assert findings_of(site, "content-thin") == [(5, "Words: 30 (one of 5 pages)")]


def test_two_pages_share_a_notice_and_keep_their_own_errors():
    site = Bakery()
    for path in ("/services", "/contact"):
        site.cut("</h1", ">", path, "</h1><h3>Cakes</h3>").cut("<title>", "</title>", path)

    assert findings_of(site, "heading-skipped") == [(2, "H1 → H3 (on 2 pages)")]
    assert [count for count, _ in findings_of(site, "title-missing")] == [1, 1]


@pytest.mark.parametrize(
    ("href", "check"),
    [("http://tel:0114827390", "phone-link-invalid"), ("https://mailto:hi@mail.sa", "email-link-invalid")],
)
def test_a_contact_link_with_http_in_front_reaches_nobody(href, check):
    assert audit(Bakery().link(href)).failed == {check}


def test_sample_text_is_found_with_a_curly_apostrophe():
    site = Bakery().body("<p>This is an example page. It’s different from a blog post.</p>")

    assert audit(site).failed == {"content-placeholder"}


def test_structured_data_is_checked_whatever_the_case_of_its_type():
    site = Bakery().head('<script type="application/LD+JSON">{"name": }</script>')

    assert audit(site).failed == {"json-ld-invalid"}
