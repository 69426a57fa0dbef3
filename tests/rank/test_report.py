"""The report, in real Chromium."""

import importlib.util
from pathlib import Path

import pytest
from support.rank import audit
from support.rank_site import Bakery

from sabiya_crawl.operating.samples.server import redirect
from sabiya_crawl.policy.outcomes import Reason
from sabiya_crawl.rank.history.previous import Previous
from sabiya_crawl.rank.items import Earlier
from sabiya_crawl.rank.report.html import render
from sabiya_crawl.rank.report.terminal import summary
from sabiya_crawl.reports.html import write

ROOT = Path(__file__).parents[2]
MARKUP = "&lt;/title&gt;&lt;img src=x onerror=alert(1)&gt;&lt;script&gt;{{ 7*7 }}\x1b[2J\u202e" + "w" * 120


def troubled(lang):
    site = Bakery(lang=lang).link("/gone").link('/"><b>' + "x" * 200).drop("/llms.txt").cut("<h1>", "</h1>")
    site.cut("<title>", "</title>", "/", f"<title>{MARKUP}</title>")
    site.swap('"name": "', '"name": "\\ud800<img src=x> ', "/").robots(
        "User-agent: PerplexityBot\nUser-agent: GPTBot\nDisallow: /"
    )
    site.head('<meta name="keywords" content="bread">')
    rivals = [Bakery(f"https://rival-number-{number}.example") for number in range(4)]
    rivals[0].cut("<title>", "</title>", "/", f"<title>{MARKUP}</title>")
    return audit(site, *rivals, lang=lang, unknown_rivals=["https://closed.example/"])


@pytest.mark.parametrize(
    ("lang", "direction", "unmeasured"), [("en", "ltr", "Not measured"), ("ar", "rtl", "لم يُقَس")]
)
def test_the_report_stands_alone_fits_a_phone_and_prints(browser, tmp_path, lang, direction, unmeasured):
    result = troubled(lang)
    write(path := tmp_path / "new" / "audit.html", render(result))
    page, requests = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("request", lambda request: requests.append(request.url))

    page.goto(path.as_uri())

    assert requests == [path.as_uri()]
    assert page.locator("script, img, link, iframe, [onerror]").count() == 0
    assert page.evaluate("getComputedStyle(document.body).direction") == direction
    assert page.locator(".dial strong").inner_text() == str(result.audit.score)
    assert page.locator("#top .fixes > li").count() == len(result.audit.top_fixes) > 2
    assert page.locator("#top .notice").count() == 0
    assert "<img src=x onerror=alert(1)><script>{{ 7*7 }}" in page.locator("#pages").inner_text()
    assert unmeasured in page.locator("#competitors .card").last.inner_text()
    assert page.evaluate(
        "[...document.querySelectorAll('.rival, .versus')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    assert page.locator("#crawlers li:has(.blocked) .name").all_inner_texts() == ["PerplexityBot"]
    assert page.evaluate(
        "[...document.querySelectorAll('a[href^=\"#\"]')].every(a => document.querySelector(a.hash))"
    )
    closed = page.locator("details.tip:not([open]) .evidence").first
    page.emulate_media(media="print")
    assert closed.evaluate("element => element.checkVisibility()")
    page.emulate_media(media="screen")
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_under_a_block_the_report_says_why_and_gives_no_score():
    html = render(audit(Bakery().robots("User-agent: SabiyaRankBot\nDisallow: /")))

    assert "We could not read any page." in html
    assert "line 4, Disallow: /" in html
    assert "No score" in html


@pytest.fixture
def shown(browser):
    def show(result):
        page = browser.new_page(viewport={"width": 390, "height": 700})
        page.set_content(render(result))
        return page

    return show


@pytest.mark.parametrize(
    "rule",
    [
        "User-agent: *\nDisallow: /\nDisallow: /admin/",
        "User-agent: *\nDisallow: /admin/\nUser-agent: SabiyaBot\nDisallow: /",
        "User-agent: SabiyaRankBot\nUser-agent: CCBot\nDisallow: /*\nDisallow: /\nDisallow: /admin/",
        "User-agent: *\nDisallow: /\nUser-agent: Googlebot\nDisallow: /admin/",
        "User-agent: *\nDisallow: /admin/\nUser-agent: SabiyaRankBot\nDisallow: /services",
    ],
)
def test_under_a_block_the_first_fix_is_lines_that_lift_it_and_no_other(shown, rule):
    result = audit(Bakery().robots(rule), lang="ar")

    lines = shown(result).locator(".fixes li:first-child code").inner_text()

    assert all(text in summary(result) for text in (*lines.splitlines(), "10 دقائق"))
    after = audit(Bakery().add("/admin/users").robots(f"{rule}\n{lines}"))
    assert (after.audit.coverage.pages_read, after.audit.coverage.pages_blocked) == (3, 1)


def test_changes_are_counted_in_kinds_as_the_top_is():
    site = Bakery().link("/gone").link("/lost")
    earlier = [
        Earlier(**found.model_dump(include=set(Earlier.model_fields))) for found in audit(site).findings
    ]

    result = audit(site, previous=Previous(findings=earlier))

    assert "Still open: <b>1 (separate causes: 2)</b>" in render(result)
    assert "Still open: 1 (separate causes: 2)" in summary(result)


def test_behind_a_wall_the_first_fix_is_the_name_to_allow(shown):
    page = shown(audit(Bakery().put("/contact", Reason.BOT_WALL)))

    assert page.locator(".fixes li:first-child code").inner_text() == "SabiyaRankBot"


def test_a_partial_audit_says_what_it_rests_on_what_it_left_and_what_to_do(shown):
    site = Bakery().add("/a").add("/b")
    earlier = Earlier(check="h1-missing", url=(url := f"{site.origin}/b"), pages=[url], fingerprint="0")
    result = audit(site, max_pages=3, previous=Previous(findings=[earlier]))

    page = shown(result)

    assert page.locator(".verdict").inner_text() == "The pages that we read can be found."
    for text in (page.locator("body").inner_text(), summary(result)):
        assert "from 3 of at least 5 pages" in text
        assert "again with max_pages=5" in text
        assert "We did not look for pages that nothing links to" in text
    assert (
        page.locator("#changes .card:has(.not_rechecked) li").inner_text() == "Page has no main heading\n/b"
    )


def test_a_bad_link_in_the_menu_is_shown_once_and_by_its_target(shown):
    site = Bakery().put("/loop", redirect("/loop")).link("/gone").link("/lost")
    for path in ("/", "/services", "/contact"):
        site.link("/loop", path)
    result = audit(site)

    page = shown(result)

    assert page.locator('#pages a[href="#redirect-loop"]').count() == 1
    assert page.locator('#pages tr a[href="#link-broken"]').count() == 1
    assert page.locator(".fixes .path").all_inner_texts() == ["/loop", "/loop", "/gone", "/lost"]
    assert "/loop → /loop  Linked from: /, /contact, /services" in summary(result)


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_an_arabic_address_reads_from_the_left_and_wraps_between_its_parts(shown, lang):
    page = shown(audit(Bakery().link("/عروض/الصيف/مظلات-السيارات-والحدائق/شمال-مدينة-الرياض"), lang=lang))

    boxes = [part.bounding_box() for part in page.locator("#link-broken .part").all()]

    places = [(round(box["y"]), box["x"]) for box in boxes]
    assert places == sorted(places)
    assert places[0][0] == places[1][0] < places[3][0]
    assert len({round(box["height"]) for box in boxes}) == 1


def test_a_fix_is_whole_where_it_stands_with_every_page_and_picture_on_screen_and_on_paper(shown):
    site = Bakery().head('<link rel="stylesheet" href="/wp-content/a.css">', "/")
    for number in range(30):
        site.add(f"/p{number}").body(
            "".join(f'<img src="/{number}-{n}.webp">' for n in range(5)), f"/p{number}"
        )
    page = shown(audit(site.canonical("https://theme.example/")))

    page.emulate_media(media="print")

    pictures, canonical = (
        page.locator(f"#top #{name}").inner_text() for name in ("image-alt-missing", "canonical-other-site")
    )
    assert all(f"/p{number}" in pictures and f"{number}-4.webp" in pictures for number in range(30))
    assert '<link rel="canonical" href="https://bakery.example/services">' in canonical
    assert "In WordPress" in canonical
    assert "You can do this" in canonical


def test_a_re_audit_leads_with_what_was_fixed_and_previews_show_the_homepage(shown):
    earlier = Earlier(
        check="h1-missing", url=(url := "https://bakery.example/"), pages=[url], fingerprint="0"
    )

    page = shown(audit(Bakery(), previous=Previous(findings=[earlier])))

    assert "Page has no main heading" in page.locator("section").first.locator(".card").first.inner_text()
    assert page.locator(".result .line").inner_text() == "Fresh bread in Riyadh | Olive Lane Bakery"
    assert "a.webp" in page.locator(".bubble").inner_text()
    assert "+966114827390" in page.locator(".learned").inner_text()


def test_a_competitor_that_redirects_keeps_the_name_that_was_typed(shown):
    old, new = Bakery("https://old.example"), Bakery("https://new.example")

    page = shown(audit(Bakery(), old.put("/", redirect(f"{new.origin}/")), new))

    assert page.locator("#competitors h3").all_inner_texts() == ["old.example → new.example", "new.example"]


def test_text_from_a_site_cannot_steer_the_terminal():
    site = Bakery().link("/%1B[2J%E2%80%AE").head(f"<title>{MARKUP}</title>")

    text = summary(audit(site))

    assert "[2J" in text
    assert "\x1b" not in text
    assert "\u202e" not in text


def test_the_list_of_checks_in_the_docs_is_current():
    spec = importlib.util.spec_from_file_location("tool", ROOT / "tools" / "list_rank_checks.py")
    spec.loader.exec_module(tool := importlib.util.module_from_spec(spec))

    assert tool.TARGET.read_text(encoding="utf-8") == tool.document(), "run tools/list_rank_checks.py"


def test_a_re_audit_says_which_of_several_dead_buttons_was_fixed():
    site = Bakery().body('<a href="#">Book now</a><a href="#">Privacy</a>')
    earlier = [Earlier(**f.model_dump(include=set(Earlier.model_fields))) for f in audit(site).findings]

    page = render(audit(site.swap('"#">Book', '"/contact">Book'), previous=Previous(findings=earlier)))

    changes = page.partition('id="changes"')[2].partition("</section>")[0]
    assert ("Book now" in changes, "Privacy" in changes) == (True, False)
