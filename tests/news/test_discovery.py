from datetime import UTC, datetime

import pytest

from sabiya_crawl.items import Entry
from sabiya_crawl.news.discovery import (
    article_links,
    choose_sitemaps,
    feed_links,
    is_news_sitemap,
    section_links,
)
from sabiya_crawl.news.discovery.wording import word_count
from sabiya_crawl.reading.feeds import read_feed
from sabiya_crawl.reading.page import Page

SITE = "https://paper.example"
NOW = datetime(2026, 3, 12, 9, tzinfo=UTC).timestamp()
HEADLINE = "أمانة المدينة تفتتح حديقة جديدة في الحي الشمالي"


def links(*pairs):
    return "".join(f'<a href="{href}">{label}</a> ' for href, label in pairs)


def paths(urls):
    return [url.removeprefix(SITE) for url in urls]


def stories(html, path="/local"):
    return article_links(Page(html, SITE + path), "Asia/Riyadh")


def chosen(*children):
    pairs = [(child, None) if isinstance(child, str) else child for child in children]
    entries = [Entry(url=SITE + path, published_at=day and f"{day}T00:00:00+00:00") for path, day in pairs]
    return paths(entry.url for entry in choose_sitemaps(entries, NOW))


def test_declared_feeds_come_before_linked_ones_and_only_news_feeds_count():
    declared = [
        ("/category/sport/feed/", "rss", "Sport"),
        ("/comments/feed/", "rss", "Paper"),
        ("/a-story/feed/", "rss", "الصحيفة » خلاصة التعليقات"),
        ("/tag/oil/feed/", "rss", "Oil"),
        ("/audio.xml", "rss", "Our podcast"),
        ("/embed?format=xml", "oembed", ""),
        ("/all.atom", "atom", "Paper"),
    ]
    html = "".join(
        f'<link rel=alternate href="{h}" type="application/{k}+xml" title="{t}">' for h, k, t in declared
    )
    html += links(
        ("/syndication", "RSS"),
        ("/rss.xml", "<img src=icon.png>"),
        ("https://feeds.host.example/paper", "RSS"),
        ("https://reader.example/add?feed=x", "RSS"),
        ("/feedback", "Feedback"),
        ("/n/1?ref=rss", "Floods"),
        ("/n/2", "Farmers cannot feed their herds this year"),
    )

    assert paths(feed_links(Page(html, SITE))) == [
        "/all.atom",
        "/category/sport/feed/",
        "/syndication",
        "/rss.xml",
        "https://feeds.host.example/paper",
    ]


def test_sections_come_from_the_menu_with_the_most_news_first():
    menu = links(
        ("/", "الرئيسية"),
        ("/cars", "سيارات"),
        ("/section/4", "رياضة"),
        ("/category/محليات", "محليات"),
        ("/latest", "آخر الأخبار"),
        ("/p/1", "من نحن"),
        ("/contact-us", "راسلنا"),
        ("/tag/oil", "النفط"),
        ("/search", "ابحث"),
        ("/latest/page/2", "2"),
        ("/video", "فيديو"),
        ("/en", "English"),
        ("/news/7712345", HEADLINE),
        ("https://social.example/paper", "أخبار"),
    )
    found = section_links(Page(f"<nav>{menu}</nav>{links(('/offer', 'عرض'))}", SITE))

    assert paths(found) == [
        "/latest",
        "/category/%D9%85%D8%AD%D9%84%D9%8A%D8%A7%D8%AA",
        "/section/4",
        "/cars",
    ]


def test_a_page_without_a_menu_still_has_sections():
    html = links(
        ("/about", "About"), ("/harbour", "Harbour"), ("/local", "Local"), ("/local/123", "Local news")
    )

    assert paths(section_links(Page(html, SITE))) == ["/local", "/harbour"]


def test_a_bare_section_page_gives_its_articles_alone():
    html = links(
        ("/", "Home"),
        ("/sport", "Sport"),
        ("/news/middle-east", "Middle East"),
        ("/local/123", "Floods"),
        ("/local/7", "Story 7"),
        ("/news/a-slug", "A slug"),
        ("/local/123#comments", "3"),
        ("/tag/floods", "floods"),
        ("/search?q=rain", "rain"),
        ("/about-us", "Who"),
        ("/local?page=2", "More"),
        ("/local/page/2", "Older"),
        ("/local/2", "2"),
    )

    assert [(e.url.removeprefix(SITE), e.title, e.published_at) for e in stories(html)] == [
        ("/local/123", "Floods", None),
        ("/local/7", "Story 7", None),
        ("/news/a-slug", "A slug", None),
    ]


def test_a_teaser_gives_its_headline_and_only_its_own_sure_time():
    stamps = [
        '<time datetime="2026-03-12T08:05">منذ ساعة</time>',
        '<span class="post-date">١١ مارس ٢٠٢٦</span>',
        '<span class="date">منذ ساعتين</span>',
        '<span class="date">03/01/2026</span>',
        '<time datetime="2026-03-01"></time><time datetime="2026-03-02"></time>',
        "<p>يبدأ العمل في 1 مايو 2019</p>",
    ]
    teasers = "".join(
        f'<div><a href="/n/{n}"><img alt="صورة"></a><h3><a href="/n/{n}">{HEADLINE}</a></h3>{stamp}'
        f"{links((f'/n/{n}', 'اقرأ المزيد'), ('/places/north', 'الشمال'), ('/writer/4', 'سارة علي'))}</div>"
        for n, stamp in enumerate(stamps)
    )
    found = stories(
        f'<header><time datetime="2026-03-12"></time>{links(("/local/riyadh", "منطقة الرياض"))}</header>'
        f"{teasers}<footer>{links(('/pages/how-we-use-your-personal-data', 'How we use your personal data'))}"
    )

    assert [(e.url, e.title) for e in found] == [(f"{SITE}/n/{n}", HEADLINE) for n in range(6)]
    assert [e.published_at for e in found] == [
        "2026-03-12T08:05:00+03:00",
        "2026-03-11T00:00:00+03:00",
        *[None] * 4,
    ]


def test_news_sitemaps_come_first_then_the_most_recent():
    assert chosen(
        ("/sitemap-2009-05.xml", "2026-03-12"),
        "/sitemap-2026-02.xml",
        "/sitemap-2026-03.xml",
        "/sitemap-2026-04.xml",
        ("/post-sitemap1.xml", "2019-01-01"),
        ("/post-sitemap2.xml", "2026-03-01"),
        ("/post-sitemap3.xml", "2026-03-11"),
        ("/news-sitemap.xml", "2020-01-01"),
        "/news-sitemap.xml",
    ) == ["/news-sitemap.xml", "/sitemap-2026-03.xml", "/post-sitemap3.xml", "/post-sitemap2.xml"]


def test_undated_sitemaps_go_by_their_number_which_is_no_year():
    assert chosen("/day-9.xml", "/day-2009.xml", "/day-10.xml") == [
        "/day-2009.xml",
        "/day-10.xml",
        "/day-9.xml",
    ]


def test_sitemaps_of_other_things_are_left_out():
    others = ["post_tag", "category", "author", "image", "video", "page", "news-tags"]
    kept = ["/wp-sitemap-posts-post-1.xml", "/sitemap.xml?page=2"]

    assert chosen(*(f"/{name}-sitemap.xml" for name in others), "/wp-sitemap-posts-page-1.xml", *kept) == kept


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/sitemap_news.xml", True),
        ("/googlenews.xml", True),
        ("/sitemaps/news.xml", True),
        ("/NewsSitemap.aspx", True),
        ("/sitemap.xml?type=news", True),
        ("/sitemap.xml", False),
        ("/newsletter-sitemap.xml", False),
        ("/news-category-sitemap.xml", False),
    ],
)
def test_a_news_sitemap_is_known_by_its_name_not_its_host(path, expected):
    assert is_news_sitemap(f"https://news.example{path}") is expected


def test_a_time_that_is_only_a_lastmod_is_marked():
    body = b"""<urlset><url><loc>/a</loc><lastmod>2026-03-14</lastmod></url>
    <url><loc>/b</loc></url>
    <url><loc>/c</loc><lastmod>2026-03-14</lastmod>
    <news:publication_date>2026-03-12</news:publication_date></url>"""

    assert [(e.published_at, e.is_lastmod) for e in read_feed(body, SITE)] == [
        ("2026-03-14T00:00:00+00:00", True),
        (None, False),
        ("2026-03-12T00:00:00+00:00", False),
    ]


def test_links_are_read_until_their_addresses_fill_two_million_characters():
    base = f"{SITE}/".ljust(7_996, "a") + "/"
    page = Page(f'<base href="{base}">' + links(*((number, "x") for number in range(100, 500))), SITE)

    assert [link.url for link in page.links] == [f"{base}{number}" for number in range(100, 350)]


@pytest.mark.parametrize(("label", "count"), [("«A» - b-c, 3", 3), ("-" * 500, 0), ("新闻中心首页", 2)])
def test_only_what_holds_a_letter_or_digit_is_a_word(label, count):
    assert word_count(label) == count


@pytest.mark.parametrize(
    "label",
    [
        "Sign up for our morning newsletter today",
        "Subscribe to the Daily Ledger newsletter",
        "Download our new app for breaking news",
        "Subscribe now for unlimited access",
        "Read our privacy policy and terms of use",
        "اشترك في نشرتنا البريدية ليصلك كل جديد",
        "اشترك الآن في النشرة الإخبارية",
        "حمّل تطبيقنا على هاتفك الآن",
        "سياسة الخصوصية وشروط الاستخدام",
    ],
)
def test_the_sites_own_appeals_are_not_stories(label):
    assert stories(links((f"/pages/{label.replace(' ', '-')}.html", label), ("/pages/88100", label))) == []


@pytest.mark.parametrize(
    "headline",
    [
        "Why our morning newsletter is changing",
        "Newsletter start-up raises ten million",
        "Sign up for flood alerts before the storm",
        "Sign up for parish newsletter now, mayor urges",
        "Privacy policy change angers phone users",
        "Get our troops home for winter",
        "سياسة الخصوصية الجديدة في واتساب تثير الجدل",
        "النشرة البريدية تعود إلى الواجهة في الصحافة",
        "سجل الهلال هدفين في الشوط الأول",
    ],
)
def test_a_story_about_a_newsletter_or_privacy_is_a_story(headline):
    found = stories(links((f"/news/{headline.replace(' ', '-')}", headline)))

    assert [entry.title for entry in found] == [headline]


@pytest.mark.parametrize(
    "label",
    [
        *("سياسة الخصوصية وشروط الاستخدام", "سياسة الاستخدام", "الأحكام والشروط", "اتفاقية الاستخدام"),
        *("سياسة النشر", "نبذة عنا", "اتصلوا بنا", "للإعلان معنا", "أعلن لدينا", "الاشتراكات"),
        *("Privacy and Cookies", "Terms &amp; Privacy", "Newsletter signup"),
    ],
)
def test_pages_about_the_site_are_not_sections(label):
    menu = links(("/c/1", "سياسة"), (f"/page/12/{label.replace(' ', '-')}", label))

    assert paths(section_links(Page(f"<nav>{menu}</nav>", SITE))) == ["/c/1"]


@pytest.mark.parametrize(("script", "count"), [("Details.aspx", 6), ("Details.php", 12)])
def test_case_makes_no_second_story_where_the_server_ignores_it(script, count):
    pairs = [
        (f"{folder}?id={number}", f"{HEADLINE} {number}")
        for number in range(9100, 9106)
        for folder in (f"/News/{script}", f"/news/{script.lower()}")
    ]

    assert len(stories(f"<main>{links(*pairs)}</main>")) == count
