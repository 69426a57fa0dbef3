"""Ways of writing a name, a city, a phone and a week, each on the smallest page that shows it."""

import gzip

import pytest

from sabiya_crawl.business.profile import extract_profile, gazetteer
from sabiya_crawl.business.profile.words import data_file
from sabiya_crawl.reading.page import Page


def profile(html, url="https://q7.example/"):
    return extract_profile(Page(html.replace("¶", "<p>"), url))


@pytest.mark.parametrize(
    ("lines", "week"),
    [
        ("Lundi au vendredi 9h à 12h30", "mo,tu,we,th,fr 09:00-12:30"),
        ("M–F 9–6 / S–S 10–4", "su,sa 10:00-16:00; mo,tu,we,th,fr 09:00-18:00"),
        ("Mon 9am-6pm¶Tuesday (Today) 9am-6pm¶Wednesday's 9am-6pm", "mo,tu,we 09:00-18:00"),
        ("Mon-Tue 9am-6pm¶WhatsApp support 24/7", "mo,tu 09:00-18:00"),
        ("Thu-Sat 9am-6pm¶Friday Holiday", "th,sa 09:00-18:00"),
        ("Mon-Tue 9am-6pm¶Park behind the old mill¶Ring¶Come in¶Sat 9am-6pm", "mo,tu,sa 09:00-18:00"),
        ("يومياً عدا الجمعة: 10 ص - 10 م¶الجمعة: 2 م - 10 م", "su,mo,tu,we,th,sa 10:00-22:00; fr 14:00-22:00"),
        ("السبت - الخميس 9 ص - 1 م والحمعة 4 م - 11 م", None),
        ("MWF 9am-5pm¶TTh 10am-6pm", "mo,we,fr 09:00-17:00; tu,th 10:00-18:00"),
        ("Mon-Tue 0800 - 1700 hrs¶Saturday: upon request", "mo,tu 08:00-17:00"),
        ("Mon-Tue 8am-5pm (closed 12-1 for lunch)", "mo,tu 08:00-12:00; mo,tu 13:00-17:00"),
        ("Mon-Tue 8am-5pm¶Lunch 12-1pm", "mo,tu 08:00-12:00; mo,tu 13:00-17:00"),
        ("Thu-Sat 9am-5pm¶Friday: Holiday", "th,sa 09:00-17:00"),
        ("Thu-Fri 5pm-10pm (last seating 9pm)", "th,fr 17:00-22:00"),
        ("Wed-Fri 9am-5pm¶Open late Thursday until 8pm", "we,fr 09:00-17:00; th 09:00-20:00"),
        ("Wed-Fri 9am-5pm¶Thursday - 10am", None),
        ("Wed-Fri 9am-5pm¶Saturday until 8pm", None),
        ("Wed-Sat 5pm-10pm¶Sunday brunch 10am-2pm", None),
        ("di t/m za 10-17 uur¶Elke laatste zondag 12.00-17.00", None),
        ("AM 9:00 - PM 6:00 الأحد - الإثنين", "su,mo 09:00-18:00"),
        ("الأحد - الإثنين من الساعة 9 إلى الساعة 5", "su,mo 09:00-17:00"),
        ("الأحد - الإثنين: 10 ص - 12 م", "su,mo 10:00-24:00"),
    ],
)
def test_a_week_is_whole_or_not_given(lines, week):
    shifts = profile(f"¶Hours¶{lines}").opening_hours or []
    rows = (f"{','.join(day[:2] for day in shift.days)} {shift.opens}-{shift.closes}" for shift in shifts)
    assert ("; ".join(rows) or None) == week


@pytest.mark.parametrize(
    "line",
    [
        "Office 3127447663",
        "312•744•7663",
        "Call (312) 744-ROOF (7663)",
        "Call or fax 312-744-7663",
        "Licensed & Insured 312-744-7663",
        "Register today: 312-744-7663",
        "Chicago, IL 60601 312 744 7663",
    ],
)
def test_a_phone_is_read_whatever_stands_beside_it(line):
    assert profile(f"¶{line}", "https://q7.us/").phones == ["+13127447663"]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Welcome to the website of Early Bird Bakery", "Early Bird Bakery"),
        ("Riverside Auto Care Inc.- Auto Repair", "Riverside Auto Care"),
        ("Hartwell Plumbing l Boilers l Leeds", "Hartwell Plumbing"),
        ("Hartwell Plumbing. Boilers, heating and drains.", "Hartwell Plumbing"),
        ("Leeds Roofing Company", "Leeds Roofing Company"),
        ("مؤسسة الريان", "مؤسسة الريان"),
        ("مؤسسة الوسام ـ مظلات وسواتر الرياض", "مؤسسة الوسام"),
        ("مظلات وسواتر الرياض من مؤسسة الوسام بأفضل الأسعار", "مؤسسة الوسام"),
        ("حداد الوسام بالرياض 0551239876", "حداد الوسام"),
        ("الوسام (Alwesam) للمقاولات", "الوسام للمقاولات"),
        ("الصفحة الرئيسية لشركة الوسام", "شركة الوسام"),
        ("الرئيسية</title>¶شركة أفق الشمال للمقاولات هي شركة سعودية", "شركة أفق الشمال للمقاولات"),
    ],
)
def test_the_name_is_cut_out_of_what_surrounds_it(title, name):
    assert profile(f"<title>{title}</title>").name.value == name


@pytest.mark.parametrize(
    ("html", "city"),
    [
        ("<title>Joe's: New York Style Pizza in Boise</title>¶208-344-2398", "Boise"),
        ("<title>Hartwell Plumbing | Wells, ME</title>", "Wells"),
        ("<title>Jo Hartwell | Jo Hartwell, MD</title>", None),
        ("¶Serving the Greater Cincinnati area¶513-344-2398", "Cincinnati"),
        ("¶Based in the heart of Bath¶+44 1225 344239", "Bath"),
        ("<footer>Unit 4<br>Mill Lane<br>Little Snoring<br>NR21 0AB", "Little Snoring"),
        ("<footer>The Old Dairy, Stockbridge, Hampshire SO20 8EW", "Stockbridge"),
        ("<footer>22 King St W, Dundas, Ontario", "Dundas"),
        ("<footer>55 Main Street * Mt. Kisco * NY * 10549", "Mt. Kisco"),
        ("<footer>Cancún, Quintana Roo, Mexico", "Cancún"),
        ("<title>مطعم دمشق</title>", None),
        ("¶Brazil¶Canada¶France¶Germany¶Hong Kong SAR, China¶India¶Italy¶Japan", None),
    ],
)
def test_the_city_is_the_businesss_own(html, city):
    location = profile(html).location
    assert (location and location.value.city) == city


def test_the_trades_that_it_serves_are_not_its_own():
    html = (
        "<title>Reed Consulting</title><section><h2>Industries we serve</h2><h3>Hotels</h3><h3>Resorts</h3>"
    )
    html += "¶Hostels, motels, guest houses, campsites and serviced apartments</section>"
    assert profile(html).industry.alternatives == []


@pytest.mark.parametrize(
    "line",
    [
        "0113 496 7788 0113 496 7788",
        "Posted 02-06-2005 11:15",
        "Pages ( 2 3 4 5 .. 12 13 14 15 )",
        "(123) 555-6789",
        "Samaritans: 0808 164 0123",
        "Developed by¶<a href='https://wa.me/447712345981'>Ahmed</a>",
    ],
)
def test_other_figures_and_other_peoples_numbers_are_no_phones(line):
    assert profile(f"¶Call 0113 496 7788¶{line}", "https://q7.co.uk/").phones == ["+441134967788"]


@pytest.mark.parametrize("lead", ["", "Hawkes Flowers ", "© 2000-2026 B & H Corp. "])
def test_an_address_starts_at_its_number(lead):
    assert (
        profile(f"¶{lead}10 State Rd, Bath, ME 04530").location.value.address == "10 State Rd, Bath, ME 04530"
    )


def test_a_templates_title_is_no_name():
    page = "<title>BizLand Bootstrap Template</title><h1 class=logo><a href=/>Tamkeen</a></h1>¶© BizLand"

    assert profile(page).name.value == "Tamkeen"


def test_a_city_abroad_in_a_sentence_is_not_the_businesss():
    page = "¶Our oil comes from Motul, which is based in Aubervilliers, France."

    assert profile(page, "https://q7.com.au/").location.value.city is None


def test_a_branch_may_have_only_a_name_and_a_phone():
    found = profile("<footer>¶فرع الرياض: 0114567890¶فرع جدة: 0126543298", "https://q7.sa/").branches

    assert [(one.city, one.phone) for one in found] == [("الرياض", "+966114567890"), ("جدة", "+966126543298")]


def test_a_branch_abroad_keeps_its_own_city():
    found = profile("<footer>¶12 Olaya Street, Riyadh¶Office 7, Sheikh Zayed Road, Dubai", "https://q7.sa/")

    assert [branch.city for branch in found.branches] == ["Riyadh", "Dubai"]


def test_the_first_and_last_places_of_the_table_are_found():
    rows = gzip.decompress(data_file("places.tsv.gz")).decode().split("\n")
    named = [row.split("\t") for row in rows if row[0].isalpha()]

    assert all(gazetteer.named(key, kind) for key, kind, *_ in (named[0], named[-1]))


def test_a_link_beside_the_copyright_line_is_no_part_of_the_name():
    html = '<title>Lamsa Salon</title><footer>© Lamsa Salon <a href="/prices">Prices</a></footer>'

    assert extract_profile(Page(html, "https://a.example/")).name.value == "Lamsa Salon"
