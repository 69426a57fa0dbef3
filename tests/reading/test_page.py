import pytest

from sabiya_crawl import api
from sabiya_crawl.api import extract_profile
from sabiya_crawl.business.demo import page_text
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.tree import MANY_TAGS, MOST_TAGS, browser_tree


@pytest.mark.parametrize(
    "html",
    [
        "<title>t</title><header>one</header><main><p>two</p></main>",
        "<head><title>t</title><nav>one</nav></head><body><p>two",
        "<html><body><p>one</p></body></html><p>two</p>",
        "<p>o<b>n</b>e<script>no()</script><br>t\x1bwo<!-- no -->",
    ],
)
def test_a_page_shows_what_a_browser_would(html):
    assert Page(html, "https://a.example/").lines == ["one", "two"]


def test_links_follow_the_base_and_stay_on_the_web():
    page = Page('<base href="/ar/">', "https://a.example/x")

    assert [page.absolute(link) for link in ("b#top", "javascript:x()", " ")] == [
        "https://a.example/ar/b",
        None,
        None,
    ]


def test_a_demos_page_text_loses_prices_that_have_no_currency():
    rows = "<tr><td>Kabsa</td><td>45</td></tr>"
    items = "<li>Mandi ..... 52</li><li>Jareesh - 18.50</li><li>شاي ٧</li><li>Add chicken +7</li>"

    page = Page(f"<h1>Menu</h1><table>{rows}</table><ul>{items}</ul>", "https://a.example/menu")

    assert page_text(page).text.split("\n") == ["Menu", "Kabsa", "Mandi", "Jareesh", "شاي", "Add chicken"]


def test_half_an_emoji_in_structured_data_does_not_spoil_the_export():
    data = r'{"@type": "Bakery", "name": "Noor \ud83d", "address": {"addressLocality": "Riyadh \ud83d"}}'

    profile = extract_profile(f'<script type="application/ld+json">{data}</script>', "https://a.example/")

    assert '"value":"Noor"' in profile.model_dump_json()


def test_a_list_with_an_unclosed_tag_in_each_row_is_read_to_its_end():
    page = Page("".join(f"<div><p>row {n}</p>" for n in range(3000)), "https://a.example/")

    assert (page.lines, page.is_cut) == ([f"row {n}" for n in range(3000)], False)


def test_a_page_that_is_both_deep_and_long_is_cut():
    page = Page("<div>" * 3000 + "<p>row" * MANY_TAGS, "https://a.example/")

    assert (page.is_cut, len(page.lines)) == (True, MANY_TAGS - 3000)


@pytest.mark.parametrize("above", [MANY_TAGS - 1, MANY_TAGS, 2 * MANY_TAGS + 7])
def test_a_long_page_that_turns_deep_is_read_as_far_as_that(above):
    page = Page("<p>row" * above + "<div>" * 600 + "<br>deep" * 2 * MANY_TAGS, "https://a.example/")

    assert (page.is_cut, page.lines.count("row")) == (True, above)
    assert page.lines.count("deep") <= MANY_TAGS


def test_a_page_is_cut_at_the_limit_on_tags():
    whole, cut = (Page("<p>x" * count, "https://a.example/") for count in (MOST_TAGS, MOST_TAGS + 1))

    assert (whole.is_cut, cut.is_cut, cut.html) == (False, True, whole.html)


def test_a_tag_may_have_any_number_of_attributes():
    names = [f"a{n}" for n in range(50_000)]

    page = Page(f"<p {' '.join(names)}>one<p>two", "https://a.example/")

    assert page.lines == ["one", "two"]


def test_markup_that_a_browser_would_multiply_is_cut():
    html = f'<p><a href="/{"x" * 10_000}">' + "<p>again" * 10_000

    root, read = browser_tree(html, html.count("<"))

    assert html.startswith(read)
    assert len(read) < len(html)
    assert len(root.html) < 50_000_000


def test_a_picture_for_browsers_without_scripts_does_not_end_the_head():
    root = Page('<head><noscript><img src="/pixel"></noscript><meta name="robots"></head>', "").root

    assert [tag.tag for tag in root.select("head *")] == ["noscript", "img", "meta"]


def test_a_pages_title_tags_and_data_are_found_wherever_they_stand():
    page = Page(
        '<base href="/news/"><noscript><img src=a><META name=robots content=noindex></noscript>'
        "<p><svg><title>Icon</title></svg><title>A &amp;  B</title><meta name=empty content>"
        '<meta name=Description property=og:description content=" Two\n lines"><link rel=CANONICAL href=one>'
        '<script type="application/LD+JSON">{"@type": "NewsArticle", "name": "<b>&amp;"}</script>',
        "https://a.example/",
    )

    assert page.title == "A & B"
    assert page.metas == {
        "robots": ["noindex"],
        "description": ["Two lines"],
        "og:description": ["Two lines"],
    }
    assert list(page.head_links("canonical")) == ["https://a.example/news/one"]
    assert page.json_ld == [{"@type": "NewsArticle", "name": "<b>&amp;"}]


def test_the_api_takes_an_address_as_typed():
    page = '<title>Rose Salon</title><a href="/services">Our services</a>'
    feed = b"<rss><channel><item><link>/news/1</link></item></channel></rss>"

    assert api.extract_profile(page, " Rose.example ") == api.extract_profile(page, "https://rose.example/")
    assert api.read_feed(feed, "paper.example/rss")[0].url == "https://paper.example/news/1"


@pytest.mark.parametrize("url", ["", "http://a\u2100b/", "https://a.example/\ud800", "page.html two"])
@pytest.mark.parametrize(
    "read", [api.extract_profile, api.extract_services, api.extract_products, api.extract_article]
)
def test_the_api_names_an_address_that_is_none(read, url):
    with pytest.raises(ValueError, match="address"):
        read("<p>Bread</p>", url)


def test_the_api_takes_a_crawlers_name_with_its_version_and_names_text_given_for_bytes():
    assert not api.robots_allows(
        b"User-agent: SabiyaBot\nDisallow: /", "SabiyaBot/1.0", "https://x.example/a"
    )
    with pytest.raises(TypeError, match="bytes, not text"):
        api.read_feed("<rss/>", "x.example")


def test_a_page_whose_links_are_too_long_to_read_is_cut():
    links = "".join(f"<a href={n}>x</a>" for n in range(400))

    long, short = (
        Page(f'<base href="/{"a" * size}/">{links}', "https://a.example/") for size in (7_000, 3_000)
    )

    assert (long.is_cut, short.is_cut, len(short.links)) == (True, False, 400)
