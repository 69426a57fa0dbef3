"""A snippet, pasted as an owner would, clears its finding and brings no other."""

import json
import re
from urllib.parse import unquote_plus

import pytest
from support.rank import audit
from support.rank_faults import FAULTS, HOME, street
from support.rank_site import Bakery, prose, text_file

from sabiya_crawl.rank.checks import CHECKS
from sabiya_crawl.rank.fixes.steps import steps_for
from sabiya_crawl.rank.report.html import render

# What a snippet that starts like this takes the place of.
REPLACES = {
    "<title": r"<title>.*?</title>",
    '<meta name="description"': r'<meta name="description"[^>]*>',
    '<link rel="canonical"': r'<link rel="canonical"[^>]*>',
    '<link rel="alternate"': r'<link rel="alternate"[^>]*>',
    "<script": r'<script type="application/ld\+json">.*?</script>',
}
FILES = {"User-agent": "/robots.txt", "Sitemap": "/robots.txt", "<?xml": "/sitemap.xml", "# ": "/llms.txt"}
MENDED = (
    *("title-missing", "title-too-short", "title-duplicate", "title-not-local", "title-language-mismatch"),
    *("description-missing", "description-duplicate", "open-graph-missing", "viewport-missing"),
    *("canonical-missing", "canonical-multiple", "canonical-relative", "canonical-insecure"),
    *("canonical-other-site", "canonical-other-page", "canonical-target-unfit"),
    *("hreflang-missing", "hreflang-relative", "lang-missing", "lang-mismatch", "dir-missing"),
    *("phone-dummy", "phone-link-invalid", "phone-link-mismatch", "phone-not-tappable"),
    *("whatsapp-link-invalid", "email-link-invalid", "map-link-missing"),
    *("business-data-invalid", "business-data-incomplete"),
    *(
        "robots-blocks-search",
        "ai-search-blocked",
        "ai-assistant-blocked",
        "resources-blocked",
        "robots-missing",
    ),
    *("sitemap-missing", "sitemap-url-foreign", "sitemap-other-site", "sitemap-not-in-robots"),
    *("page-not-in-sitemap", "llms-txt-missing", "llms-txt-invalid"),
)


def paste(site, finding):
    for url, text in (finding.snippets or dict.fromkeys(finding.pages, finding.snippet)).items():
        if file := next((path for start, path in FILES.items() if text.startswith(start)), None):
            old = site.pages[file].body if file == "/robots.txt" and file in site.pages else ""
            old = re.sub("Sitemap.*", "", old) if text.startswith("Sitemap") else old
            site.put(file, text_file(f"{old}\n{text}\n".lstrip()))
        elif text.startswith("<url>"):
            site.swap("</urlset>", f"{text}</urlset>", "/sitemap.xml")
        else:
            reply = site.pages[url.removeprefix(HOME)]
            reply.body = into_page(reply.body, text, finding)


def into_page(html, text, finding):
    if text.startswith("<html"):
        return re.sub("<html[^>]*>", text, html)
    if text.startswith("<a "):
        old = re.search(r"leads to (\S+)", finding.evidence)
        html = re.sub(f'<a href="{re.escape(old[1])}">.*?</a>', "", html) if old else html
        return html.replace("</main>", f"{text}</main>")
    pattern = next((pattern for start, pattern in REPLACES.items() if text.startswith(start)), "^$")
    return re.sub(pattern, "", html, count=text.startswith("<title")).replace("</head>", f"{text}</head>")


def mend(site):
    for finding in audit(site).findings:
        if finding.snippet:
            paste(site, finding)
    return site


def snippet(site, check):
    return next(finding.snippet for finding in audit(site).findings if finding.check == check)


def data_in(text):
    return json.loads(re.fullmatch("<script[^>]*>([^<]*)</script>", text)[1])


@pytest.mark.parametrize("check", MENDED)
def test_pasting_a_snippet_clears_its_finding(check):
    site = FAULTS[check](Bakery())
    before = audit(site)

    after = audit(mend(site))

    assert check in before.failed - after.failed
    assert not {f.check for f in after.findings if f.severity != "notice"} - before.failed


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_pasting_every_snippet_mends_a_neglected_site(lang):
    site = Bakery(lang=lang).everywhere(f'canonical" href="{HOME}', 'canonical" href="https://theme.example')
    site.drop("/sitemap.xml").drop("/llms.txt").title("Home", "/")
    site.cut('<a href="/">', "</a>", "/")
    site.cut("<script", "</script>", "/", f'<meta property="og:site_name" content="{site.copy["name"]}">')
    site.body(
        "<p>Address: 14 Tahlia Street, Riyadh, Saudi Arabia</p><p>Open daily 6:00 am - 10:00 pm</p>", "/"
    )
    site.robots("User-agent: PerplexityBot\nDisallow: /").cut('<meta name="description"', ">")
    before = audit(site)

    after = audit(mend(site))

    assert (before.audit.score, len(before.failed)) == (0, 8)
    assert (after.audit.score, after.failed) == (100, set())


def test_opening_robots_txt_to_a_page_or_a_crawler_opens_nothing_private():
    site = (
        Bakery().add("/cakes").robots("Disallow: /c\nUser-agent: Claude-User\nDisallow: /\nDisallow: /cart")
    )

    result = audit(mend(site))

    assert result.failed == set()
    assert result.site.files.blocks_search(f"{HOME}/cart")
    assert snippet(
        Bakery().robots("User-agent: Claude-User\nDisallow: /\nDisallow: /cart"), "ai-assistant-blocked"
    ) == ("User-agent: Claude-User\nDisallow: /cart\nAllow: /")


def test_a_plain_type_is_told_to_be_more_exact_and_keeps_what_it_declared():
    finding = audit(Bakery().data(**{"@type": "LocalBusiness", "priceRange": "$"})).findings[0]

    data = data_in(finding.snippet)

    assert finding.evidence == "Use a more exact type: Bakery"
    assert (data["@type"], data["name"], data["priceRange"]) == ("Bakery", "Olive Lane Bakery", "$")
    assert data["openingHours"] == "Mo-Su 06:00-22:00"


def test_business_data_holds_only_what_the_site_says():
    site = (
        Bakery()
        .cut("<script", "</script>", "/", '<meta property="og:site_name" content="Olive Lane Bakery">')
        .everywhere("+966114827390", "+966501234567")
    )

    data = data_in(snippet(site.everywhere("011 482 7390", "Call"), "business-data-missing"))

    assert data["name"] == "Olive Lane Bakery"
    assert not {"telephone", "openingHoursSpecification", "geo", "email", "sameAs"} & data.keys()
    assert "streetAddress" not in data.get("address", {})


def test_a_sites_text_stays_text_in_a_snippet():
    name = 'Olive </script><img src=x> "Lane" Bakery\ud800'
    site = Bakery().data(**{"@type": "LocalBusiness", "slogan": name}).cut('<meta name="description"', ">")
    site.swap("<p>", '<p>"&gt;&lt;b&gt; \x1b ')

    block, description = snippet(site, "business-data-incomplete"), snippet(site, "description-missing")

    assert data_in(block.encode().decode())["slogan"].startswith("Olive </script><img src=x>")
    assert re.fullmatch(r'<meta name="description" content="&quot;&gt;&lt;b&gt; [\w …]+">', description)


@pytest.mark.parametrize(
    ("line", "query"),
    [
        ("14 Riyadh Road", "14+Riyadh+Road%2C+Riyadh"),
        ("14 Tahlia Street, Riyadh 12241", "14+Tahlia+Street%2C+Riyadh+12241"),
    ],
)
def test_the_map_link_and_the_report_name_the_city_once(line, query):
    result = audit(Bakery().data(address=street(line), geo=None))

    assert f'Bakery%2C+{query}">' in next(f.snippet for f in result.findings if f.check == "map-link-missing")
    assert f"<dd><bdi>{unquote_plus(query)}</bdi></dd>" in render(result)


def test_any_language_in_arabic_letters_is_given_its_direction():
    site = Bakery(lang="ar").swap('lang="ar" dir="rtl"', 'lang="ps"')

    assert snippet(site, "dir-missing") == '<html lang="ps" dir="rtl">'


def test_a_site_that_was_read_in_part_is_given_no_sitemap():
    findings = audit(Bakery().drop("/sitemap.xml"), max_pages=2).findings

    assert [(f.check, f.snippet) for f in findings] == [("sitemap-missing", None)]


@pytest.mark.parametrize(
    ("asset", "name"),
    [
        ("/wp-content/a.css", "WordPress"),
        ("https://cdn.salla.network/a.css", "Salla"),
        ("https://assets.zid.store/a.css", "Zid"),
        ("https://cdn.shopify.com/a.css", "Shopify"),
        ("https://static.parastorage.com/a.css", "Wix"),
    ],
)
def test_the_steps_are_those_of_the_sites_platform(asset, name):
    site = FAULTS["title-missing"](Bakery().head(f'<link rel="stylesheet" href="{asset}">', "/"))

    finding = audit(site).findings[0]

    assert (finding.who, name in finding.steps) == ("owner", True)
    assert all(steps_for(check, name.lower())[1] for check in CHECKS.values() if check.area.id == "contact")


def test_a_site_on_no_platform_is_mended_by_its_developer():
    finding = audit(FAULTS["title-missing"](Bakery())).findings[0]

    assert (finding.who, finding.steps) == ("developer", None)


def test_a_business_with_no_known_address_is_given_no_type_that_needs_one():
    site = Bakery().cut(
        "<script", "</script>", "/", '<meta property="og:site_name" content="Olive Lane Bakery">'
    )
    site.everywhere(" in Riyadh", "").everywhere("+966114827390", "+966554827390").everywhere(
        "011 482", "055 482"
    )
    site.body("<p>Open daily 6:00 am - 10:00 pm</p>", "/")

    assert data_in(snippet(site, "business-data-missing"))["@type"] == "Organization"


def test_the_homepages_title_keeps_the_name_however_long():
    name = "Olive Lane Bakery and Pastry House of the Two Brothers"
    site = Bakery().everywhere("Olive Lane Bakery", name).title("Home", "/")

    assert snippet(site, "title-not-local").endswith(f" in Riyadh | {name}</title>")


def test_a_description_is_not_made_from_a_notice():
    notice = "<p>We are closed for the holiday, and all the orders of that week will be sent after it.</p>"
    cookies = (
        "<p>This site uses cookies to give you the best experience, and you agree to that by staying.</p>"
    )
    site = (
        Bakery()
        .cut('<meta name="description"', ">")
        .swap("<h1>Services</h1>", f"{notice}<h1>Services</h1>{cookies}")
    )

    assert prose("/services")[:60] in snippet(site, "description-missing")
