"""Every feature takes a language, a file ending and a page's number from an address in the same way."""

import pytest

from sabiya_crawl import api
from sabiya_crawl.business.demo.plan import page_key
from sabiya_crawl.news.links import may_be_article
from sabiya_crawl.rank.site.addresses import stem_of, without_language
from sabiya_crawl.reading.addresses import is_paged, language_in, slug_of
from sabiya_crawl.reading.scope import is_homepage

SITE = "https://a.example"


@pytest.mark.parametrize(
    "path", ["/", "/ar", "/pl/", "/en_GB/", "/arabic", "/ar-sa/index.php", "/Default.aspx"]
)
def test_a_homepage_is_one_to_every_feature(path):
    logo = f'<div><a href="{path}"><img src="/mark.png"></a></div><p>Fresh bread'

    assert is_homepage(SITE + path)
    assert not may_be_article(SITE + path)
    assert api.extract_profile(logo, f"{SITE}/about").logo == f"{SITE}/mark.png"


@pytest.mark.parametrize(
    "ending", ["/", ".html", ".shtml", ".jsp", ".cfm", ".ASPX", "/index.php", "/default.asp"]
)
def test_a_file_ending_makes_no_other_page(ending):
    for key in (page_key, stem_of):
        assert key(f"{SITE}/about{ending}") == key(f"{SITE}/about") != key(f"{SITE}/about-us{ending}")


@pytest.mark.parametrize("version", ["/pl/shop", "/shop?lang=pl", "/shop?locale=pl", "/shop?___store=pl"])
def test_a_language_is_named_by_a_folder_or_a_parameter(version):
    assert language_in(SITE + version).strip("/") == "pl"
    assert without_language(SITE + version) == without_language(f"{SITE}/shop")


@pytest.mark.parametrize(
    ("path", "paged"),
    [
        ("/news/page/2/", True),
        ("/news/page-2.html", True),
        ("/news/%D8%B5%D9%81%D8%AD%D8%A9/2", True),
        ("/news?pageNo=3&sort=new", True),
        ("/news?start=20", True),
        ("/?p=123", False),
        ("/?page_id=7", False),
        ("/?page=about", False),
        ("/our-front-page-2", False),
    ],
)
def test_a_numbered_page_of_a_list(path, paged):
    assert is_paged(SITE + path) is paged


@pytest.mark.parametrize("word", ["page", "seite", "صفحة"])
def test_a_shop_counts_its_pages_in_the_words_that_a_news_site_does(word):
    following = api.next_page(f'<a href="/shop/{word}/3/">Onward</a>', f"{SITE}/shop/{word}/2/")

    assert slug_of(following) == "3"


@pytest.mark.parametrize("path", ["/AR/Pages/Default.aspx", "/Home/Index", "/index.jsp;jsessionid=A1B2.n1"])
def test_a_frameworks_front_page_is_a_homepage(path):
    assert is_homepage(SITE + path)
    assert not is_homepage(SITE + path.replace("Default", "Book").replace("ndex", "nfo"))


@pytest.mark.parametrize(
    "form", ["/services.jsp;jsessionid=A1B2.n1", "/(S(a1b2))/services.jsp", "/services.jsp?fbclid=1"]
)
def test_a_profile_and_a_service_link_to_the_page_without_its_visitor(form):
    names = ("Haircut", "Shave", "Massage")
    html = f'<a href="{form}">Services</a> <a href="/services.jsp">Our services</a><h2>Our services</h2>'
    html += "".join(f'<h3><a href="{form}">{name}</a></h3><p>£20</p>' for name in names)

    assert api.extract_profile(html, SITE).services_links == [f"{SITE}/services.jsp"]
    assert {service.url for service in api.extract_services(html, SITE)} == {f"{SITE}/services.jsp"}
