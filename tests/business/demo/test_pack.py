"""What a demo reads and takes, with no crawl."""

import json

import pytest
from support.shops import PRICE, listing, menu

from sabiya_crawl.api import extract_text
from sabiya_crawl.business.demo import pages_to_read
from sabiya_crawl.business.demo.pack import Pack
from sabiya_crawl.business.profile import extract_profile
from sabiya_crawl.reading.page import Page

SITE = "https://firm.example/"
PROSE = "We look after small offices across the city, and answer every call within the working day."
PAIRS = [("Do you work weekends?", "Yes, for $20 more."), ("Can I pay by card?", "Any card will do.")]
BAKERY = '<script type="application/ld+json">{"@type": "Bakery", "name": "Oat Barn"}</script>'


def pack(kind, home, **pages):
    first = Page(home, SITE)
    made = Pack(extract_profile(first))
    made.add(first, "home")
    for topic, html in pages.items():
        made.add(Page(html, SITE + topic), topic)
    return [item for item in made.items() if item.type == kind]


def cards(*names):
    return "<h2>Our services</h2>" + "".join(f"<div><h3>{name}</h3><p>{PROSE}</p></div>" for name in names)


def test_a_service_comes_once_however_other_pages_word_it():
    listed = ["Printer Repair", "Network Setup", "Backup"]

    found = pack(
        "service", cards("Printer Repairs", "Setting up networks", "Backups"), services=cards(*listed)
    )

    assert [service.name for service in found] == listed


def test_another_page_adds_a_price_and_a_service_that_has_one():
    offers = "<h1>Offers</h1><ul><li>Printer repairs $30<li>Laptop cleaning $15<li>Screen repair $50</ul>"

    found = pack(
        "service", "<h1>Firm</h1>", services=cards("Printer Repair", "Cabling", "Backup"), offers=offers
    )

    assert [service.price for service in found] == ["$30", None, None, "$15", "$50"]


@pytest.mark.parametrize(
    "twin", ["/contact?from=top", "/contact/", "/contact.html", "/contact/index.php", "/contact?about=roofs"]
)
def test_no_page_is_planned_twice(twin):
    home = Page(menu(("Contact", "/contact"), ("Contact us", twin), ("About", "/index.html")), SITE)

    assert pages_to_read(home, extract_profile(home)) == [(f"{SITE}contact", "contact")]


def test_a_query_that_chooses_the_page_counts():
    home = Page(
        menu(("Home", "/index.php"), ("About", "/index.php?p=1"), ("Contact", "/index.php?p=2")), SITE
    )

    assert [topic for _, topic in pages_to_read(home, extract_profile(home))] == ["about", "contact"]


def test_a_page_at_a_second_address_comes_once():
    assert len(pack("page", f"<p>{PROSE}", about=f"<p>{PROSE}")) == 1


def test_the_contact_page_completes_the_profile():
    contact = "<h1>Contact</h1><a href='tel:+966114567891'>Call</a><p>Opening hours: Sun - Thu 9am - 5pm</p>"

    [profile] = pack("profile", "<title>Firm</title><a href='tel:+966551239876'>Call</a>", contact=contact)

    assert (profile.phones, profile.opening_hours[0].closes) == (["+966551239876", "+966114567891"], "17:00")


@pytest.mark.parametrize(
    "pair",
    [
        "<h3>{}</h3><p>{}</p>",
        "<details><summary>{} <span>+</span></summary><p>{}</p></details>",
        "<dl><dt>{}<dd>{}</dl>",
        "<div><h2><button>{}</button></h2><div hidden><p>{}</p></div></div>",
        "<p><b>Q: {}</b><br>A: {}</p>",
        "<div><a href='#x'>1. {}</a><div>{}</div></div>",
    ],
)
def test_questions_are_paired_with_their_answers_and_slogans_are_not(pair):
    body = "".join(pair.format(*words) for words in PAIRS)
    page = f"<h2>Why wait?</h2><p>{PROSE}</p><h2>Help</h2><div>{body}</div><h2>Ready?</h2><p>We are.</p>"

    assert [(faq.question, faq.answer) for faq in pack("faq", page)] == PAIRS


def test_declared_questions_come_once():
    asked = [{"@type": "Question", "name": q, "acceptedAnswer": {"text": f"<p>{a}</p>"}} for q, a in PAIRS]
    script = (
        f'<script type="application/ld+json">{json.dumps({"@type": "FAQPage", "mainEntity": asked})}</script>'
    )

    assert [(faq.question, faq.answer) for faq in pack("faq", script, questions=f"<p>Help{script}")] == PAIRS


@pytest.mark.parametrize(
    "goods",
    [
        listing("abc"),
        f"<title>Cakes from ${PRICE}</title><p>Our honey cake is ${PRICE} and serves eight.</p>",
        f"<h1>Menu</h1><table><tr><td>Scone<td>{PRICE}<tr><td>Tart<td>{PRICE} / {PRICE}</table>",
        f"<h3>How much is a cake?</h3><p>It is ${PRICE}.</p><h3>And a tart?</h3><p>{PRICE} SAR</p>",
    ],
)
@pytest.mark.parametrize("topic", ["about", "offers", "shop"])
def test_no_price_of_goods_is_in_any_item(goods, topic):
    kinds = ("service", "product", "faq", "page")

    assert PRICE not in str([pack(kind, BAKERY + "<p>Bread.", **{topic: goods}) for kind in kinds])


def test_a_menu_that_is_linked_as_a_price_list_gives_no_service():
    rows = "".join(f"<li>{dish} ${PRICE}" for dish in ("Lentil soup", "Lamb rice", "Mint tea"))
    page = f"<h1>Our menu</h1><ul>{rows}</ul>"

    assert PRICE not in str([pack(kind, "<p>Welcome.", services=page) for kind in ("service", "page")])


def test_goods_on_a_price_list_do_not_pass_for_services():
    card = "<div class=item><img src=/{0}.jpg><h3>{0} vase</h3><p>${1}</p><button>Add to cart</button></div>"
    page = "<h1>Prices</h1>" + "".join(card.format(colour, PRICE) for colour in ("Red", "Blue", "Green"))

    assert PRICE not in str([pack(kind, "<p>Welcome.", services=page) for kind in ("service", "page")])


def test_a_shops_fee_stays():
    asked = "<h2>FAQ</h2><h3>Do you deliver?</h3><p>Delivery is $4.</p>"

    assert pack("faq", BAKERY + listing("abc", extra=asked))[0].answer == "Delivery is $4."
    assert pack("page", BAKERY, about="<p>Delivery is $4.</p>")[1].text == "Delivery is $4."


@pytest.mark.parametrize(
    "furniture",
    [
        "<div class=main-menu><ul><li><a href=/a>Home</a><li><a href=/b>Work</a></ul></div>",
        "<div class=cookie-bar><p>This site keeps cookies.</p></div>",
        "<div role=dialog><h2>Wait!</h2></div>",
        "<form><label>Your name</label><button>Send</button></form>",
        "<a href=/more>Read more</a>",
        "<span class=material-icons>phone</span>",
        f"<p>{'Book now * ' * 40}</p>",
        "<section><h2>Latest articles</h2><h3>On cables</h3><p>May 4</p></section>",
        f"<p>{PROSE}</p>",
    ],
)
def test_text_leaves_out_the_sites_furniture_and_repeats(furniture):
    assert extract_text(f"<h1>Firm</h1><p>{PROSE}</p>{furniture}", SITE) == f"Firm\n{PROSE}"


def test_text_keeps_rows_numbers_to_call_and_the_price_of_today():
    body = "<table><tr><td>Sunday<td>9 to 5<tr><td>Monday<td>9 to 5</table><p><a href=tel:1>011 456 7891</a>"
    body += "<p><span>Check-up</span><del>$90</del><span>70 USD</span></p>"

    assert extract_text(body, SITE) == "Sunday | 9 to 5\nMonday | 9 to 5\n011 456 7891\nCheck-up 70 USD"


@pytest.mark.parametrize(("path", "first"), [("prices", "/printers"), ("services", "/services")])
def test_a_list_that_covers_a_part_leaves_the_services_with_pages_of_their_own(path, first):
    links = {"Printer Care": first, "Network Setup": "/networks", "Backup": "/backup"}
    home = Page(cards(*(f'<a href="{url}">{name}</a>' for name, url in links.items())), SITE)
    made = Pack(extract_profile(home))
    made.add(home, "home")
    made.add(Page(cards("Toner Change", "Drum Repair", "Roller Cleaning"), SITE + path), "services")

    names = [item.name for item in made.items() if item.type == "service"]

    assert names[3:] == [name for name, url in links.items() if url != "/services"]


@pytest.mark.parametrize("line", ["Call 011 234 5678", "Orders: (212) 555-0147", "Baking since 1987"])
def test_a_menu_keeps_its_phone_number_and_its_year(line):
    text = extract_text(f"<h1>Menu</h1><p>{line}</p><ul><li>Scone 4<li>Tart 6<li>Pie 12</ul>", SITE + "menu")

    assert text.splitlines() == ["Menu", line, "Scone", "Tart", "Pie"]


def test_a_homepage_with_no_language_in_its_address_leads_to_the_pages_of_its_own():
    links = menu(("من نحن", "/ar/about"), ("اتصل بنا", "/ar/contact"), ("About", "/en/about"))
    home = Page(f'<html lang="ar"><title>مخبز الريف للخبز الطازج</title>{links}', SITE)

    assert pages_to_read(home, extract_profile(home)) == [
        (f"{SITE}ar/about", "about"),
        (f"{SITE}ar/contact", "contact"),
    ]


def test_a_list_of_goods_keeps_the_numbers_of_models():
    names = ["iPhone 15", "Chanel No 5", "PlayStation 5"]
    html = "".join(
        f'<div><a href="/product/{n}"><img src="/{n}.jpg"><h3>{name}</h3></a><p>250 SAR</p></div>'
        for n, name in enumerate(names)
    )

    assert extract_text(html, SITE).splitlines() == names
