import pytest

from sabiya_crawl import api
from sabiya_crawl.reading.markup import is_hidden, look_of, name_words
from sabiya_crawl.reading.page import Page

URL = "https://a.example/services"


def element(html):
    return Page(html, URL).root.select_one("body > *")


def test_names_part_at_marks_humps_and_digits():
    assert name_words("articleBody__main HTMLBlock col2left") == [
        *("article", "body", "main", "html", "block", "col", "left")
    ]


@pytest.mark.parametrize(
    ("attributes", "hidden"),
    [
        ("hidden", True),
        ('style="DISPLAY : none"', True),
        ('style="color:red;visibility:hidden"', True),
        ('style="overflow:hidden;border:none"', False),
        ("", False),
    ],
)
def test_what_an_elements_own_attributes_hide(attributes, hidden):
    assert is_hidden(element(f"<div {attributes}>x</div>")) is hidden


def test_one_template_gives_one_look():
    looks = [look_of(element(f'<li class="{names}">x')) for names in ("row-1-a odd", " row-22-a", "cell")]

    assert looks[0] == looks[1] != looks[2]


@pytest.mark.parametrize("name", ["sr-only", "srOnly", "visuallyHidden", "material-icons", "w-form-done"])
def test_text_that_nobody_sees_is_neither_a_service_nor_content(name):
    rows = "".join(
        f"<li>{service} £{price}" for service, price in (("Haircut", 20), ("Shave", 12), ("Dye", 40))
    )
    html = f'<h1>Our services</h1><ul>{rows}<li class="{name}">Massage £30</ul>'

    assert [service.name for service in api.extract_services(html, URL)] == ["Haircut", "Shave", "Dye"]
    assert "Massage" not in api.extract_text(html, URL)


def test_a_papers_name_leaves_a_headline_however_it_is_spelt():
    html = '<meta property="og:site_name" content="الأنباء">'
    html += '<meta property="og:title" content="ارتفاع عدد الزوار هذا العام - الانباء">'

    assert api.extract_article(html, URL).headline == "ارتفاع عدد الزوار هذا العام"


@pytest.mark.parametrize("hiding", ["hidden", 'style="display:none"'])
def test_a_hidden_label_is_in_no_name_but_a_hidden_answer_is_text(hiding):
    cards = "".join(
        f'<div><a href="/product/{name}"><img src="/{name}.jpg"><h3>{name} <span {hiding}>Gone</span>'
        "</h3></a> $20</div>"
        for name in ("Oud", "Musk", "Amber")
    )
    html = (
        f"<h1>Shop</h1>{cards}<p>Tel <span {hiding}>+966 12 665 0987</span><p {hiding}>We deliver on Fridays."
    )

    assert [product.name for product in api.extract_products(html, URL)] == ["Oud", "Musk", "Amber"]
    assert api.extract_profile(html, URL).phones == []
    assert "We deliver on Fridays." in api.extract_text(html, URL)


def test_a_headline_loses_its_words_for_screen_readers():
    html = '<h1><span class="srOnly">Article: </span>Floods close the coast road for a week</h1>'

    assert api.extract_article(html, URL).headline == "Floods close the coast road for a week"
