"""A scan ends `ok` only if it read every department, however the shop leads to it."""

import itertools
import re

import pytest
from support.shops import menu, sitemap

from sabiya_crawl.operating.samples.server import Reply, redirect

FAST = {"clock": (0, 20)}
CARD = '<div class="box"><a href="{href}"><img src="/{name}.jpg"><h3>{name}</h3></a>{price}</div>'
NAV = menu(("Furniture", "/furniture"), ("Lighting", "/lighting"), ("About", "/about"))
HOME = "<title>Oak House</title><h1>Oak House</h1><p>Made in Jeddah.</p>"
STOCK = {
    "furniture": ["Bench", "Chest"],
    "lighting": ["Lantern", "Sconce"],
    "chairs": ["Rocker", "Stool"],
    "tables": ["Console", "Trestle"],
}


def shelf(name, before="", after="", href="/{}", price="<b>$40</b>", top=NAV, card=CARD):
    cards = "".join(card.format(href=href.format(x.lower()), name=x, price=price) for x in STOCK[name])
    title = name.title()
    return f"<title>{title}</title>{top}<main><h1>{title}</h1>{before}<div>{cards}</div>{after}</main>"


def shop(top=NAV, href="/{}", **others):
    pages = {f"/{name}": shelf(name, top=top, href=href) for name in STOCK}
    return {"/": top + HOME} | pages | {f"/{name}": html for name, html in others.items()}


def choices(values, attributes="", first="Choose"):
    options = "".join(f'<option value="{value}">{label}</option>' for label, value in values)
    return f'<select {attributes}><option value="">{first}</option>{options}</select>'


def links(*names, item='<li><a href="/{0}">{1}</a></li>'):
    return "".join(item.format(name, name.title()) for name in names)


def crumbs(*names):
    return f'<ol class="breadcrumb"><li><a href="/">Home</a></li>{links(*names)}</ol>'


TILE = '<a class="tile" href="/{0}"><img src="/{0}.png"><span>{1}</span></a>'
TILES = f"<section>{links('chairs', 'tables', item=TILE)}</section>"
SIDE = f"<aside><ul>{links('chairs', 'tables')}</ul></aside>"
TREE = (
    f'<ul><li><a href="/furniture">Furniture</a><ul>{links("chairs", "tables")}</ul></li>'
    f"{links('lighting')}</ul>"
)
SIBLINGS = f"<aside><ul>{links(*STOCK)}</ul></aside>"
JUMP = choices([(name.title(), f"/{name}") for name in ("chairs", "tables")], 'onchange="location=value"')
IDS = [("Chairs", 3), ("Tables", 4)]
FORM = '<form action="/list.php">{}<button>Go</button></form>'
COUNTED = '<aside><a href="/furniture">Furniture{}</a> <a href="/lighting">Lighting (2)</a></aside>'
ALIKE = f"<section>{links('chairs', 'tables', item=CARD.format(href='/{0}', name='{1}', price=''))}</section>"
INDENTED = links("furniture") + links("chairs", "tables", item='<li><a href="/{0}">- {1}</a></li>')
BUTTON = """<button onclick="location.href='/{0}'">{1}</button>"""
ALL, FURNITURE, TOP = "furniture lighting chairs tables", "furniture chairs tables", "furniture lighting"
UNPRICED = CARD.replace("box", "work").replace("h3", "h4")

# The shop, the address given, the departments that are read, and what a partial scan says.
SHOPS = {
    "a drop-down list on the homepage": (shop() | {"/": NAV + HOME + JUMP}, "/", ALL, ""),
    "a drop-down list in a category": (shop(furniture=shelf("furniture", JUMP)), "/furniture", FURNITURE, ""),
    "a drop-down list of known addresses": (
        {"/shop": shelf("furniture", choices([("Chairs", "list.php?cat=3")]))}
        | {"/list.php?cat=3": shelf("chairs")},
        "/shop",
        "furniture chairs",
        "",
    ),
    "a form": (shop(NAV + FORM.format(choices(IDS, 'name="cat"'))), "/", TOP, "drop-down list"),
    "a form that only its wording names": (
        {"/shop": shelf("furniture", FORM.format(choices(IDS, 'name="d"', "اختر القسم")), top="")},
        "/shop",
        "furniture",
        "drop-down list",
    ),
    "a form in a category": (
        shop(furniture=shelf("furniture", FORM.format(choices(IDS, 'name="subcategory"')))),
        "/furniture",
        "furniture",
        "drop-down list",
    ),
    "a form that narrows a list of everything": (
        {"/shop": shelf("furniture", FORM.format(choices(IDS, 'name="cat"', "All categories")), top="")},
        "/shop",
        "furniture",
        "",
    ),
    "a form that repeats the links": (
        shop(NAV + FORM.format(choices([("Furniture", 1), ("Lighting", 2)], 'name="cat"'))),
        "/",
        TOP,
        "",
    ),
    "a form that a sitemap makes up for": (
        shop(NAV + FORM.format(choices(IDS, 'name="cat"')), "/product/{}")
        | {
            "/sitemap.xml": lambda hit: sitemap(
                f"http://{hit.headers['Host']}/product/{x.lower()}" for xs in STOCK.values() for x in xs
            )
        },
        "/",
        ALL,
        "",
    ),
    "lists that sort and translate": (
        shop(NAV + choices([("Name", "?sort=name"), ("عربي", "/ar/furniture")]) + choices(IDS, "name=size")),
        "/furniture",
        "furniture",
        "",
    ),
    "a list that only its script shows to be navigation": (
        shop() | {"/": NAV + HOME + choices(IDS, 'onchange="location=base+value"')},
        "/",
        TOP,
        "drop-down list",
    ),
    "a list of currencies": (
        shop(NAV + choices(IDS, 'name=currency onchange="location=value"')),
        "/",
        TOP,
        "",
    ),
    "buttons": (shop() | {"/": NAV + HOME + links("chairs", "tables", item=BUTTON)}, "/", ALL, ""),
    "tiles like the products beside them": (
        shop(furniture=shelf("furniture", ALIKE)),
        "/furniture",
        "furniture",
        "no prices",
    ),
    "tiles like products on every department's page": (
        shop(furniture=NAV + ALIKE.replace("tables", "chairs"), lighting=NAV + ALIKE),
        "/",
        "chairs tables",
        "",
    ),
    "an indented list": (
        shop(f"<aside><ul>{INDENTED}{links('lighting')}</ul></aside>"),
        "/furniture",
        FURNITURE,
        "",
    ),
    "a list under the category's name": (
        shop(SIDE.replace("<ul>", "<h3>Furniture</h3><ul>")),
        "/furniture",
        FURNITURE,
        "",
    ),
    "best sellers in the sidebar": (
        shop(f"<aside><h3>Best sellers</h3><ul>{links('lantern', 'sconce')}</ul></aside>"),
        "/furniture",
        "furniture",
        "",
    ),
    "tiles, whole shop": (shop(furniture=shelf("furniture", TILES)), "/", ALL, ""),
    "tiles, one category": (shop(furniture=shelf("furniture", TILES)), "/furniture", FURNITURE, ""),
    "tiles on the homepage": (shop() | {"/": NAV + HOME + TILES}, "/", ALL, ""),
    "side links, whole shop": (shop(furniture=shelf("furniture", top=NAV + SIDE)), "/", ALL, ""),
    "side links, one category": (shop(furniture=shelf("furniture", SIDE)), "/furniture", FURNITURE, ""),
    "side links on a page with no products": (
        shop(furniture=f"{NAV}<h1>Furniture</h1>{SIDE}"),
        "/",
        "lighting chairs tables",
        "",
    ),
    "side links and breadcrumbs": (
        shop(NAV + SIDE + crumbs("furniture"), tables=shelf("tables", SIDE + crumbs("lighting"))),
        "/furniture",
        "furniture chairs",
        "",
    ),
    "side links on every page": (shop(NAV + SIDE), "/furniture", "furniture", "may be a subcategory"),
    "a branch of the menu": (shop(f"<nav>{TREE}</nav>"), "/furniture", FURNITURE, ""),
    "a leaf of the menu": (shop(f"<aside>{TREE}</aside>"), "/chairs", "chairs", ""),
    "neighbours in the sidebar": (shop(NAV + SIBLINGS), "/furniture", "furniture", ""),
    "a count in a link": (shop(NAV + COUNTED.format(" (40)")), "/", TOP, "counts 40 products"),
    "a count beside a link": (
        shop('<nav><ul><li><a href="/chairs">Chairs</a> <span class="count">٤٠</span></li></ul></nav>'),
        "/chairs",
        "chairs",
        "counts 40 products",
    ),
    "a count on a tile": (
        shop(furniture=shelf("furniture", TILES.replace("</span>", "</span><p>9 items</p>"))),
        "/furniture",
        FURNITURE,
        "counts 9 products",
    ),
    "a count in the open entry": (
        shop("<aside><ul><li>Chairs (40)</li></ul></aside>"),
        "/chairs",
        "chairs",
        "counts 40 products",
    ),
    "a count before a redirect": (
        shop(NAV + COUNTED.format(" <sup>40</sup>"), furniture=redirect("/f"), f=shelf("furniture")),
        "/",
        TOP,
        "counts 40 products",
    ),
    "a count that is met": (shop(NAV + COUNTED.format(" (2)")), "/", TOP, ""),
    "a year": (shop(NAV + COUNTED.format(" (2024)")), "/", TOP, ""),
    "a count that takes in subcategories": (
        shop(NAV + COUNTED.format(" (6)"), furniture=shelf("furniture", TILES)),
        "/",
        ALL,
        "",
    ),
    "a count for a page that shows nothing": (
        shop(NAV + COUNTED.format(" (40)"), furniture=f"{NAV}<h1>Furniture</h1><div id=app></div>"),
        "/",
        "lighting",
        "counts 40 products",
    ),
    "no prices, in the products' folder": (
        shop(href="/wares/{}", furniture=shelf("furniture", href="/wares/{}", price="")),
        "/",
        TOP,
        "",
    ),
    "no prices, in a known category": (
        {
            "/": menu(("Furniture", "/category/furniture"), ("Lighting", "/category/lighting")) + HOME,
            "/category/furniture": shelf("furniture", price="", top=""),
            "/category/lighting": shelf("lighting", top=""),
        },
        "/",
        TOP,
        "",
    ),
    "no prices and no links": (
        shop(lighting=shelf("lighting", price="", card=CARD.replace(' href="{href}"', ""))),
        "/",
        TOP,
        "",
    ),
    "no prices, at addresses like the categories'": (
        shop(furniture=shelf("furniture", price="")),
        "/",
        "lighting",
        "no prices",
    ),
    "no prices, where products' addresses have a known form": (
        shop(href="/product/{}", furniture=f"{NAV}<h1>Furniture</h1>{ALIKE}"),
        "/",
        "lighting chairs tables",
        "",
    ),
    "a gallery, where they have": (
        shop(href="/product/{}", furniture=shelf("furniture", href="/fairs/{}", price=""))
        | {"/fairs/bench": HOME, "/fairs/chest": HOME},
        "/",
        "lighting",
        "",
    ),
    "tiles like the products beside them, where they have": (
        shop(href="/product/{}", furniture=shelf("furniture", ALIKE, href="/product/{}")),
        "/furniture",
        FURNITURE,
        "",
    ),
    "no prices, in another template": (
        shop(href="/wares/{}", furniture=shelf("furniture", href="/wares/{}", price="", card=UNPRICED)),
        "/",
        TOP,
        "",
    ),
    "no prices, but a way to ask": (
        shop(furniture=shelf("furniture", price='<a href="/contact">Enquire</a>', card=UNPRICED)),
        "/",
        TOP,
        "",
    ),
    "no prices and no pictures": (
        shop(href="/wares/{}", furniture=f"<h1>Furniture</h1>{links('wares/bench', 'wares/chest')}"),
        "/",
        "lighting",
        "links to 2 products",
    ),
    "no prices, in a subcategory": (
        shop(
            href="/w/{}",
            furniture=shelf("furniture", TILES, href="/w/{}"),
            chairs=shelf("chairs", href="/w/{}", price=""),
        ),
        "/furniture",
        FURNITURE,
        "",
    ),
}


@pytest.mark.parametrize("kind", SHOPS)
def test_a_scan_reads_each_department_or_says_what_it_could_not(site, commands, kind):
    site.pages, given, departments, said = SHOPS[kind]

    run = commands.run("crawl", "products", "-a", f"url={site.url}{given}", **FAST)

    found = sorted(product["name"] for product in run.all("product"))
    assert found == sorted(name for each in departments.split() for name in STOCK[each])
    assert run.ending == (("partial", "incomplete") if said else ("ok", None))
    assert said in str(run.job["message"])
    # No product's own page, no form, and no link that leads nowhere else.
    assert set(site.paths) <= {*site.pages, "/robots.txt", "/sitemap.xml", "/lighting", "/furniture"}


def test_filters_beside_a_list_of_everything_are_tried_three_times_in_all(site, commands):
    def filters(*names):
        return f"<ul>{links(*names)}</ul>"

    site.pages = {
        "/shop": shelf(
            "furniture", filters("oak", "ash") + filters("red", "tan"), top=menu(("About", "/about"))
        ),
        "*": shelf("furniture", top=""),
    }

    run = commands.run("crawl", "products", "-a", f"url={site.url}/shop", **FAST)

    assert (run.ending, site.paths[2:]) == (("ok", None), ["/oak", "/ash", "/red", "/sitemap.xml"])


def test_a_department_is_named_without_its_price(site, commands):
    site.pages = {"/shop": shelf("furniture", choices([("Gifts under $731", 7)], "name=cat"), top="")}

    run = commands.run("crawl", "products", "-a", f"url={site.url}/shop", **FAST)

    assert "Gifts" in str(run.job["message"])
    assert "$731" not in run.stdout + run.stderr


def test_tiles_that_turn_out_to_be_products_are_not_opened_one_by_one(site, commands):
    names = [f"piece{letter}" for letter in "abcdefghijkl"]
    product = '<meta property="og:type" content="product"><h1>{}</h1><b>$40</b><button>Add to cart</button>'
    site.pages = shop(furniture=shelf("furniture", f"<section>{links(*names, item=TILE)}</section>"))
    site.pages |= {f"/{name}": product.format(name.title()) for name in names}

    run = commands.run("crawl", "products", "-a", f"url={site.url}/", **FAST)

    assert run.ending == ("partial", "incomplete")
    assert "is a product that no listing offered" in run.job["message"]["en"]
    assert 1 <= sum(path.startswith("/piece") for path in site.paths) <= 2


@pytest.mark.parametrize("form", ["{path};jsessionid={session:032X}", "/(S({session:024x})){path}"])
def test_a_session_in_each_link_changes_no_id_and_reads_no_listing_twice(site, commands, form):
    sessions = itertools.count(0xABCDEF)

    def answer(hit):
        session = next(sessions)
        html = shop(href="/product/{}").get(re.sub(r";jsessionid=\w+|/\(S\(\w+\)\)", "", hit.path))
        if html is None:
            return Reply(status=404)
        return re.sub(r'href="(.*?)"', lambda x: f'href="{form.format(path=x[1], session=session)}"', html)

    site.pages = {"*": answer}

    first, second = (commands.run("crawl", "products", "-a", f"url={site.url}/", **FAST) for _ in range(2))

    assert first.ending == second.ending == ("ok", None)
    ids = [{product["url"]: product["id"] for product in run.all("product")} for run in (first, second)]
    assert ids[0] == ids[1]
    assert set(ids[0]) == {f"{site.url}/product/{name}" for name in ("bench", "chest", "lantern", "sconce")}
    assert sum("/furniture" in path for path in site.paths) == 2


@pytest.mark.parametrize(
    ("label", "href", "is_followed"),
    [
        *(
            (label, "/wares/{}", True)
            for label in ("View all", "Shop Chairs", "Discover the range", "تسوق الآن")
        ),
        ("عرض الكل", "/{}", True),
        ("Shop now", "/{}", False),  # It may be one product's banner.
    ],
)
@pytest.mark.parametrize("given", ["/", "/furniture"])
def test_a_department_that_shows_a_sample_leads_on(site, commands, label, href, is_followed, given):
    sample = shelf("furniture", after=f'<a class="btn" href="/seats-2">{label}</a>', href=href)
    site.pages = shop(href=href, furniture=sample) | {"/seats-2": shelf("chairs", href=href)}

    run = commands.run("crawl", "products", "-a", f"url={site.url}{given}", **FAST)

    assert ("Rocker" in {product["name"] for product in run.all("product")}) == is_followed
    assert ("/seats-2" in site.paths) == is_followed


def test_no_cart_or_login_in_the_navigation_is_opened(site, commands):
    errands = [("0", "/cart-page"), ("سلة الشراء", "/sala.php"), ("دخول الأعضاء", "/members.php")]
    errands += [("Trade", "/custlogin.asp"), ("My Profile", "/me"), ("2 items", "/ShoppingCart.aspx")]
    site.pages = shop(menu(*errands, ("Golf Cart", "/furniture"), ("Design In Oak", "/lighting")))

    run = commands.run("crawl", "products", "-a", f"url={site.url}/", **FAST)

    assert run.ending == ("ok", None)
    assert site.paths == ["/robots.txt", "/", "/furniture", "/lighting", "/sitemap.xml"]
