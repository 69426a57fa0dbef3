import json

import pytest

from sabiya_crawl.products.pages import extract_products, is_product_page
from sabiya_crawl.reading.page import Page

SHOP = "https://shop.example/shop"
NAMES = ["Olive Soap", "Clay Mask", "Rose Water 50 ml"]


def read(body, url=SHOP, head="", **options):
    return extract_products(Page(f"<html><head>{head}</head><body>{body}</body></html>", url), **options)


def names(body, url=SHOP, head="", **options):
    return [product.name for product in read(body, url, head, **options)]


def repeat(card, titles=NAMES):
    return "".join(card.format(name=name, n=n) for n, name in enumerate(titles, 100001))


CARDS = {
    "shopify": '<li class="grid__item"><div class="card"><img src="/{n}.jpg"><span class="badge">Sale</span>'
    '<div class="card__vendor">Acme</div><h3 class="card__heading"><a href="/products/s{n}">{name}</a></h3>'
    '<div class="price"><span class="visually-hidden">Regular price</span><span>$12.00</span>'
    "</div></div></li>",
    "woocommerce": '<li class="product product_cat-bath"><a href="/product/s{n}/"><img src="/{n}.jpg">'
    '<h2 class="woocommerce-loop-product__title">{name}</h2><span class="price"><bdi>12&nbsp;<span>ر.س</span>'
    '</bdi></span></a><a class="button" href="?add-to-cart={n}">Add to cart</a></li>',
    "magento": '<li class="item product product-item"><a class="product-item-photo" href="/s{n}.html">'
    '<img src="/{n}.jpg"></a><strong class="product name"><a class="product-item-link" href="/s{n}.html">'
    '{name}</a></strong><div class="price-box"><span>As low as</span>'
    '<span class="price">$12</span></div></li>',
    "salla": '<custom-salla-product-card><a href="/s/p{n}"><img data-src="/{n}.jpg"></a>'
    '<h3 class="s-product-card-content-title"><a href="/s/p{n}">{name}</a></h3>'
    '<h4>12 <i class="sicon-sar"></i></h4><salla-button>أضف للسلة</salla-button></custom-salla-product-card>',
    "zid": '<div class="product-item"><a href="/products/s{n}"><img src="/{n}.jpg"></a>'
    '<div class="product-title"><a href="/products/s{n}">{name}</a></div><div>١٢ ر.س</div></div>',
    "wix": '<li data-hook="product-list-grid-item"><a href="/product-page/s{n}"><img src="/{n}.jpg"></a>'
    '<button>Quick View</button><a href="/product-page/s{n}"><p data-hook="product-item-name">{name}</p>'
    "<span>Price</span><span>$12.00</span></a></li>",
    "squarespace": '<div class="grid-item"><a href="/shop/p/s{n}" aria-label="{name}"></a>'
    '<img src="/{n}.jpg">'
    '<div class="grid-title">{name}</div><div class="product-price">from $12.00</div></div>',
    "bigcommerce": '<li class="product"><article><a href="/s{n}/"><img src="/{n}.jpg"></a>'
    '<p class="card-text" data-test-info-type="brandName">Acme</p><h4 class="card-title"><a href="/s{n}/">'
    '{name}</a></h4><span class="price">$12</span><a href="/cart.php?action=add">Add to Cart</a>'
    "</article></li>",
    "prestashop": '<article class="product-miniature"><a href="/bath/{n}-s.html"><img src="/{n}.jpg"></a>'
    '<h2 class="product-title"><a href="/bath/{n}-s.html">{name}</a></h2>'
    '<span class="price">12,00 €</span></article>',
    "opencart": '<div class="product-thumb"><a href="index.php?route=product/product&product_id={n}">'
    '<img src="/{n}.jpg"></a><div class="caption"><h4>'
    '<a href="index.php?route=product/product&product_id={n}">'
    '{name}</a></h4><p>Made by hand.</p><p class="price">$12 <span>Ex Tax: $10</span></p></div></div>',
    "utility classes": '<a class="group block" href="/x/{n}"><img src="/{n}.jpg">'
    '<span class="text-xs">New</span>'
    '<span class="text-brand">{name}</span><span><span>SAR</span><span>12</span></span></a>',
    "a details link": '<div><img src="/{n}.jpg"><h3>{name}</h3><p>$12</p><a href="/x{n}.html">View</a></div>',
    "no link": '<div class="product"><h2>{name}</h2><p>Made by hand.</p><span>12 SAR</span></div>',
    "a price in the text": '<div class="product"><h2>{name}</h2><p>Made by hand, $12</p></div>',
    "a bare price": '<div class="product"><h2>{name}</h2><span class="price">12</span></div>',
    "a chat link": '<div class="card"><img src="/{n}.jpg"><h3>{name}</h3><b>12 ريال</b>'
    '<a href="https://wa.me/966500000000?text={n}">اطلب الآن</a></div>',
    "no price": '<div class="product-card"><a href="/products/s{n}"><img src="/{n}.jpg">'
    "<h3>{name}</h3></a></div>",
    "a list line": '<li><a href="/products/s{n}">{name}</a> - $12</li>',
    "sizes": '<div class="card"><img src="/{n}.jpg"><h3>{name}</h3><ul><li>Small $12</li>'
    "<li>Large $15</li></ul></div>",
    "a brand link": '<div class="tile"><a href="/p/s{n}"><img src="/{n}.jpg"></a><h5><a href="/acme">Acme</a>'
    '</h5><h3><a href="/p/s{n}">{name}</a></h3><p>$12</p></div>',
    "a list of actions": '<div class="product out-of-stock"><ul><li>'
    '<a href="/product/s{n}">View</a></li></ul>'
    '<img src="/{n}.jpg"><h3><a href="/product/s{n}">{name}</a></h3><p>$12</p></div>',
    "other colours": '<div class="product"><a href="/products/s{n}"><img src="/{n}.jpg">'
    "<h3>{name}</h3>$12</a>"
    '<div><a href="/products/b{n}"><img src="b.jpg" alt="Blue"></a></div></div>',
    "a header": '<article><header><h2><a href="/x/{n}">{name}</a></h2></header>'
    "<footer>$12</footer></article>",
}


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("kind", CARDS)
def test_cards_are_read_however_few_there_are(kind, count):
    body = f"<h1>Our shop</h1><p>Free shipping over $50</p><div>{repeat(CARDS[kind], NAMES[:count])}</div>"

    products = read(body)

    assert [product.name for product in products] == NAMES[:count]
    assert not any("12" in (product.description or "") for product in products)


MENUS = {
    "table": ("<table><tr><th>Dish</th><th>Price</th></tr>{}</table>", "<tr><td>{name}</td><td>18</td></tr>"),
    "numbered table": ("<table>{}</table>", "<tr><td>7</td><td>{name}</td><td>18.50</td></tr>"),
    "spans": ("<ul>{}</ul>", "<li><span>{name}</span> <span>18</span></li>"),
    "leaders": ("<ul>{}</ul>", "<li>{name} ...... 18</li>"),
    "dashes": ("<div>{}</div>", "<p>{name} - 18</p>"),
    "closing numbers": ("<ul>{}</ul>", "<li>{name} 18</li>"),
    "line breaks": ("<p>{}</p>", "{name} 18 SAR<br>"),
    "definitions": ("<dl>{}</dl>", "<dt>{name}</dt><dd>Made daily</dd><dd>$18</dd>"),
    "flat headings": ("{}", "<h3>{name}</h3><p>Made daily</p><p>$18</p>"),
    "priced headings": (
        "{}",
        '<div class="menu-item"><h4>{name} <span>$18</span></h4><p>Made daily</p></div>',
    ),
    "numbered headings": ("{}", "<div><h4>{name} <span>18</span></h4><p>Made daily</p></div>"),
    "riyal icon": ("{}", '<div><div>{name}</div><div>18<img src="/Saudi_Riyal_Symbol.svg"></div></div>'),
}


@pytest.mark.parametrize("kind", MENUS)
@pytest.mark.parametrize("dishes", [["Hummus", "Lentil Soup", "Fattoush"], ["حمص", "شوربة عدس", "فتوش"]])
def test_a_menu_gives_dishes_and_none_of_its_numbers(kind, dishes):
    frame, row = MENUS[kind]

    products = read(f"<h1>Menu</h1><section><h2>Starters</h2>{frame.format(repeat(row, dishes))}</section>")

    assert [product.name for product in products] == dishes
    assert {product.category for product in products} == {"Starters"}
    assert "18" not in str([product.model_dump(exclude={"id"}) for product in products])


def test_one_name_in_two_sections_is_two_dishes():
    rows = repeat("<tr><td>{name}</td><td>18</td></tr>", ["Chicken", "Cheese"])

    products = read(f"<h2>Pizza</h2><table>{rows}</table><h2>Pies</h2><table>{rows}</table>")

    assert len({product.id for product in products}) == 4


def test_a_number_in_a_name_stays_when_the_price_is_elsewhere():
    titles = ["Phone 15", "Phone 16", "Drive 256GB"]

    for kind in ("shopify", "no link", "no price", "a list line"):
        assert names(f"<div>{repeat(CARDS[kind], titles)}</div>") == titles


@pytest.mark.parametrize(
    "tile",
    [
        '<li class="product-category product"><a href="/product-category/c{n}/"><img src="a.jpg">'
        "<h2>{name}</h2></a></li>",
        '<div class="card"><a href="/collections/c{n}"><img src="a.jpg"><h3>{name}</h3></a>'
        "<p>From $20</p></div>",
        '<div class="card"><img src="a.jpg"><h3>{name}</h3><p>From $20</p>'
        '<a href="/collections/c{n}">Shop</a></div>',
        '<div class="product"><a href="/c{n}.html"><img src="a.jpg"><h3>{name}</h3></a>'
        "<p>12 products</p></div>",
        '<div class="category-card"><a href="/products/c{n}"><img src="a.jpg"><h3>{name}</h3></a></div>',
        '<article><a href="/blogs/news/c{n}"><img src="a.jpg"><h3>{name}</h3></a>'
        "<p>Gifts under $20</p></article>",
        '<div><a href="/c{n}.html"><img src="a.jpg"><h3>{name}</h3></a></div>',
        "<div><span>{n}</span><p>{name}</p></div>",
    ],
)
def test_tiles_articles_and_counters_are_not_products(tile):
    assert names(f"<h1>Shop</h1><div>{repeat(tile)}</div>") == []


@pytest.mark.parametrize(
    "frame",
    ["<nav>{}</nav>", "<footer>{}</footer>", "<aside>{}</aside>", '<div class="cart-drawer">{}</div>'],
)
def test_cards_around_the_listing_are_left_out(frame):
    other = frame.format(repeat(CARDS["woocommerce"], ["Towel", "Comb"]))

    assert names(f'{other}<div class="has-sidebar"><ul>{repeat(CARDS["shopify"])}</ul></div>') == NAMES


def test_a_grid_is_read_from_a_wrapper_named_for_its_filters():
    titles = [f"Soap {letter}" for letter in "ABCDEF"]
    grid = f'<div class="facets-vertical"><ul>{repeat(CARDS["shopify"], titles)}</ul></div>'

    assert names(f"<main>{grid}{'<p>About our soap</p>' * 50}</main>") == titles


def test_a_product_page_in_another_language_is_known_by_its_button():
    body = '<h1>Mydło</h1><p>12,00 zł</p><button class="add-to-cart">Do koszyka</button>'

    assert names(body, "https://shop.example/mydlo") == ["Mydło"]


def test_suggestions_can_be_left_out_of_a_collection():
    more = CARDS["shopify"].format(name="Towel", n=7)
    body = f"<h1>Bath</h1><ul>{repeat(CARDS['shopify'])}</ul><h2>You may also like</h2><ul>{more}</ul>"
    url = "https://shop.example/collections/bath"

    assert [product.category for product in read(body, url)] == ["Bath", "Bath", "Bath", None]
    assert names(body, url, suggested=False) == NAMES


def test_a_sold_out_card_is_kept_and_an_advertisement_is_not():
    sold_out = '<li><a href="/products/t"><img src="t.jpg"><h3>Towel</h3></a><span>Sold out</span></li>'
    advertisement = '<li><a href="/club"><img src="c.jpg"><h3>Join the club</h3></a></li>'

    assert names(f"<ul>{repeat(CARDS['shopify'])}{advertisement}{sold_out}</ul>") == [*NAMES, "Towel"]


def test_a_shortened_name_is_completed_from_its_picture():
    card = (
        '<a href="/product/a"><img src="a.jpg" alt="Olive Soap with Laurel"><h3>Olive Soap wi...</h3>$4</a>'
    )

    assert names(card) == ["Olive Soap with Laurel"]


def test_prices_leave_names_and_picture_addresses():
    card = '<a href="/products/g"><img src="/g.jpg?w=300&price=50"><h3>$50 Gift Card</h3><p>$50</p></a>'

    [product] = read(card)

    assert (product.name, product.image) == ("Gift Card", "https://shop.example/g.jpg?w=300")


@pytest.mark.parametrize(
    ("url", "head"),
    [
        ("https://shop.example/products/towel", ""),
        ("https://shop.example/towel", '<meta property="og:type" content="product">'),
        (
            "https://shop.example/towel",
            '<script type="application/ld+json">{"@type":"Product","name":"Towel"}</script>',
        ),
        ("https://shop.example/towel", ""),
    ],
)
def test_a_products_own_page_gives_that_product_alone(url, head):
    body = (
        '<h1>Towel</h1><p>$9</p><select name="attribute_pa_size"><option value="">Choose</option>'
        f"<option>Hand</option></select><button>Add to cart</button><ul>{repeat(CARDS['shopify'])}</ul>"
    )

    [product] = read(body, url, head)

    assert (product.name, product.url, product.options) == ("Towel", url, {"Size": ["Hand"]})
    assert is_product_page(Page(head + body, url))


@pytest.mark.parametrize("kind", ["bigcommerce", "no link"])
@pytest.mark.parametrize(
    ("path", "head"), [("/products/bath", ""), ("/bath", '<meta property="og:type" content="product">')]
)
def test_a_listing_that_looks_like_a_products_page_is_still_a_listing(kind, path, head):
    assert names(f"<h1>Bath</h1><ul>{repeat(CARDS[kind])}</ul>", f"https://shop.example{path}", head) == NAMES


DATA = [{"name": name, "price": 12, "url": f"/products/s{n}"} for n, name in enumerate(NAMES)]


@pytest.mark.parametrize(
    "body",
    [
        f'<script type="application/json">{json.dumps({"props": {"products": DATA}})}</script>',
        f"<script>window.products = {json.dumps(DATA)};</script>",
        "<script>const products = ["
        + repeat("{{id: {n}, name: '{name}', price: 12,}}, // one\n")
        + "];</script>",
        "".join(
            f"<custom-salla-product-card product='{json.dumps(item)}'></custom-salla-product-card>"
            for item in DATA
        ),
        '<script type="application/ld+json">'
        + json.dumps(
            {"@type": "ItemList", "itemListElement": [{"@type": "ListItem", **item} for item in DATA]}
        )
        + "</script>",
        '<script type="application/ld+json">'
        + json.dumps(
            {"@type": "MenuSection", "hasMenuItem": [{"@type": "MenuItem", "name": n} for n in NAMES]}
        )
        + "</script>",
    ],
)
def test_a_list_that_only_a_script_would_draw_is_read_from_its_data(body):
    assert names(body) == NAMES


def test_ids_do_not_depend_on_prices_or_order():
    before = read(repeat(CARDS["no link"]))
    after = read(repeat(CARDS["no link"].replace("12", "99"), NAMES[::-1]), SHOP + "?page=2")

    assert {(p.id, p.name) for p in before} == {(p.id, p.name) for p in after}


ODD = {
    "nothing": "",
    "bytes": "\x00\ud800<\xff",
    "deep": "<div class='product'>$5 a<a href='/products/a'>" * 5_000,
    "wide": "<li><a href='/products/a'><img src=a></a>" * 10_000,
    "one long card": "<div class=product><h2>A</h2>" + "<p>word</p><p>5</p>" * 10_000,
    "one long line": "<p>" + "1 . " * 200_000,
    "one long paragraph": "<p>" + "Tea $5<br>" * 10_000,
    "headings": "<h1>a" * 5_000,
    "bad links": "<a href='http://['><img src='//['><h3>A</h3>$5</a>" * 3,
    "open literals": "<script>price;" + "products=['" * 50_000 + "</script>",
    "deep data": "<script>price;products=" + "[" * 50_000 + "]" * 50_000 + "</script>",
    "odd data": "<script"
    ' type="application/ld+json">{"@type":"Product","name":["\\ud800"],"url":{"a":1}}</script>',
}


@pytest.mark.parametrize("kind", ODD)
@pytest.mark.parametrize("url", [SHOP, "", "http://[", "https://shop.example/products/a"])
def test_odd_pages_do_not_raise(kind, url):
    for product in extract_products(Page(ODD[kind], url)):
        product.model_dump_json()


def test_thousands_of_cards_are_all_read():
    assert len(read(f"<ul>{repeat(CARDS['shopify'], [f'Soap {n}' for n in range(3_000)])}</ul>")) == 3_000


@pytest.mark.parametrize("badge", ["نفدت الكمية", "نفدت الكميه", "نَفِدت الكميـــة", "غير متوفّر", "SOLD OUT"])
def test_a_badge_is_no_name_however_it_is_spelt(badge):
    card = f'<li><a href="/product/{{n}}"><img src="a.jpg"></a><span>{badge}</span><div>{{name}}</div>'

    assert names(repeat(card + "<div>٩٠ ر.س</div></li>")) == NAMES


LONE = (
    '<table><tr><td><a href="/detail.asp?ID=7"><img src="/7.jpg"></a></td><td>{}<br>£137.00<br>'
    '<a href="/detail.asp?ID=7">More info</a></td></tr></table>'
)
SIDE_CELL = '<td><a href="/default.asp">Home</a><br><a href="/list.asp?CatID=1">Tables</a></td>'


@pytest.mark.parametrize(
    "body",
    [
        f"<div><h2>Clearance</h2>{LONE.format('<b>Glass Pendant</b>')}</div>",
        f"<table><tr>{SIDE_CELL}<td><h2>Clearance</h2>{LONE.format('<b>Glass Pendant</b>')}</table>",
        f"<div><h2>Glass Pendant</h2>{LONE.format('Blown by hand')}</div>",
        f'<div><h2><a href="/detail.asp?ID=7">Glass Pendant</a></h2>{LONE.format("<b>Nordal</b>")}</div>',
    ],
)
def test_a_lone_card_is_not_named_after_what_stands_over_it(body):
    assert names(body, "https://shop.example/list.asp?CatID=3") == ["Glass Pendant"]


@pytest.mark.parametrize(("title", "category"), [("Bath | Acme", "Bath"), ("Acme", None)])
def test_a_lesser_heading_names_the_category_if_the_title_does_too(title, category):
    body = f"<h2>Bath</h2>{repeat(CARDS['zid'])}"

    found = read(body, "https://shop.example/bath", f"<title>{title}</title>")

    assert {product.category for product in found} == {category}
