import json
import random
from itertools import pairwise
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from sabiya_crawl import api
from sabiya_crawl.products import pages as products
from sabiya_crawl.products.pages import sitemaps
from sabiya_crawl.products.platforms import APIS, listing_of, read_json_page
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.prices import find_prices
from sabiya_crawl.reading.sitemaps import read_sitemap

SITE = "https://shop.example"
SHOPIFY = '<script src="//cdn.shopify.com/a.js"></script>'


def page(html, path="/shop"):
    return Page(html, SITE + path)


def urlset(*entries):
    spaces = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image"'
    urls = "".join(f"<url>{entry}</url>" for entry in entries)
    return f'\n\n<?xml version="1.0"?><urlset {spaces}>{urls}</urlset>'.encode()


def sitemap_products(body, url):
    return sitemaps.sitemap_products(read_sitemap(body, url), url)


def product_sitemaps(body, url):
    return sitemaps.product_sitemaps(read_sitemap(body, url), url)


def json_url(html, path):
    found = listing_of(page(html, path))
    return found and unquote(found[1].page_url(25, 2)).removeprefix(SITE)


def test_a_product_has_one_id_by_every_route():
    card = '<a href="http://www.shop.example/en/collections/a/products/soap?variant=1&utm_source=x"><h3>Soap</h3>$4</a>'
    found = [
        *products.extract_products(page(card)),
        *api.extract_products('{"products":[{"title":"Soap","handle":"soap"}]}', SITE + "/products.json"),
        *sitemap_products(urlset(f"<loc>{SITE}/products/soap/</loc>"), SITE + "/sitemap.xml"),
    ]

    assert len(found) == 3
    assert len({product.id for product in found}) == 1


def test_a_magento_product_has_one_id_in_its_category_and_in_graphql():
    card = '<li><h3><a class="product-item-link" href="/bath/soap.html">Soap</a></h3>$4</li>'
    answer = {"data": {"products": {"items": [{"name": "Soap", "url_key": "soap", "url_suffix": ".html"}]}}}

    [listed] = products.extract_products(page(card, "/bath.html"))
    [queried] = api.extract_products(json.dumps(answer), SITE + "/graphql")

    assert listed.id == queried.id


def test_shopify_gives_allowed_fields_and_no_denominations():
    entry = {
        "title": "Gift Card 75",
        "handle": "gift",
        "body_html": '<p>A treat.</p><table><tr><td>Gold</td><td>75</td></tr></table><b class="price">75</b>',
        "variants": [{"price": "75.00"}],
        "options": [{"name": "Title", "values": ["75", "150.00"]}, {"name": "Design", "values": ["Floral"]}],
    }

    [product] = api.extract_products(json.dumps({"products": [entry]}), SITE + "/products.json")

    assert (product.name, product.options) == ("Gift Card", {"Design": ["Floral"]})
    assert product.description == "A treat. Gold"


@pytest.mark.parametrize(
    ("option", "choice", "kept"),
    [
        ("Size", "Large (+5)", "Large"),
        ("Size", "100 ml +5.50", "100 ml"),
        ("الحجم", "كبير (+٥)", "كبير"),
        ("Topping", "Add cheese +2", "Add cheese"),
        ("Finish", "Engraving +15", "Engraving"),
        ("Finish", "Gift wrap: + 5", "Gift wrap"),
        ("النقش", "نقش الاسم +١٥", "نقش الاسم"),
        ("Age", "Toddler +3", "Toddler +3"),
        ("Cream", "SPF +50", "SPF +50"),
        ("Style", "+1.50", "+1.50"),
        ("Strength", "Black (+1.50)", "Black (+1.50)"),
        ("Size", "Age +3", "Age +3"),
        ("Memory", "8+256", "8+256"),
    ],
)
def test_an_options_choice_loses_its_surcharge(option, choice, kept):
    entry = {"title": "Thing", "handle": "thing", "options": [{"name": option, "values": [choice]}]}

    [product] = api.extract_products(json.dumps({"products": [entry]}), SITE + "/products.json")

    assert product.options == {option: [kept]}


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('[vc_row][vc_column width="1/2"]Soft wool.[/vc_column][/vc_row]', "Soft wool."),
        ("<p>[row][col span=&#8221;6&#8243;]Soft wool.[/col][/row]</p>", "Soft wool."),
        ("[vc_raw_html]JTNDcCUzRQ==[/vc_raw_html]Soft wool.[et_pb_divider]", "Soft wool."),
        ("Silver ring. Engraving +15.", "Silver ring. Engraving."),
        ("<ul><li>Engraving (+15)</li><li>Gift box +7.50 per ring</li></ul>", "Engraving Gift box per ring"),
        ("<p>نقش الاسم +15</p><p>تغليف هدية +١٠</p>", "نقش الاسم تغليف هدية"),
        *[
            (text, text)
            for text in (
                "For ages +3. Works from -5 to +40.",
                "مناسب لعمر +3",
                "Duvet +2 pillows, Omega+3.",
                "Reading glasses +1.50",
                "Call +966 50 123 4567",
            )
        ],
        ("Soft wool [red] [2 pack]", "Soft wool [red] [2 pack]"),
        ("<h3>Care</h3><ul><li>Hand wash</li><li>Mending costs £4 a hole.</li></ul>", "Care Hand wash"),
    ],
)
def test_a_description_is_plain_text(written, text):
    [product] = api.extract_products(
        json.dumps([{"name": "Scarf", "permalink": "/scarf", "description": written}]), SITE
    )

    assert product.description == text


def test_a_product_is_made_with_no_price_left_however_its_texts_are_broken_up():
    chance = random.Random(4)
    parts = "150|٣٠|9.50|SAR|ر.س|ريال|$|السعر|Gift card|add|+2|oak|<br>|<p>|<b>|</b>|[a_b]|&#36;|\n|.|-"
    for _ in range(600):
        text = " ".join(chance.choices(parts.split("|"), k=7))
        entry = {"name": f"Box {text}", "description": text, "sku": text, "categories": [{"name": text}]}
        entry["attributes"] = [{"name": "Kind", "terms": [{"name": text}]}]

        for product in api.extract_products(json.dumps([entry]), SITE):
            texts = [product.name, product.description, product.sku, product.category]
            assert not any(find_prices(kept or "") for kept in texts + product.options.get("Kind", [])), text


PICTURES = [f"{SITE}/a.jpg", f"{SITE}/b.jpg"]
COMMON = {"name": "Soap", "sku": "S-1"}
ANSWERS = {
    "shopify": {
        "products": [
            {
                "title": "Soap",
                "product_type": "Bath",
                "body_html": "<p>Mild.</p><p>Made by hand.</p>",
                "images": [{"src": url} for url in PICTURES],
                "variants": [{"sku": "S-1", "available": False}, {"sku": "S-2", "available": False}],
            }
        ]
    },
    "woocommerce": [
        COMMON
        | {"short_description": "<p>Mild.</p>", "description": "<p>Made by hand.</p>", "is_in_stock": False}
        | {"images": [{"src": url} for url in PICTURES], "categories": [{"name": "Bath"}]}
    ],
    "magento": {
        "data": {
            "products": {
                "items": [
                    COMMON
                    | {"description": {"html": "Mild. Made by hand."}, "stock_status": "OUT_OF_STOCK"}
                    | {"small_image": {"url": PICTURES[0]}, "categories": [{"name": "Bath"}]}
                    | {"media_gallery": [{"url": "/old.jpg", "disabled": True}, {"url": PICTURES[1]}]}
                ]
            }
        }
    },
    "salla": {
        "data": [
            COMMON
            | {"description": "Mild. Made by hand.", "is_out_of_stock": True, "category": {"name": "Bath"}}
            | {"image": {"url": PICTURES[0]}}
            | {"images": [{"url": "/clip.jpg", "type": "video"}, {"url": PICTURES[1], "type": "image"}]}
        ]
    },
}


@pytest.mark.parametrize("platform", ANSWERS)
def test_every_platform_gives_pictures_categories_sku_stock_and_the_long_description(platform):
    [product] = api.extract_products(json.dumps(ANSWERS[platform]), SITE)

    assert (product.image, product.images) == (PICTURES[0], PICTURES)
    assert (product.category, product.categories) == ("Bath", ["Bath"])
    assert (product.sku, product.in_stock, product.description) == ("S-1", False, "Mild. Made by hand.")


@pytest.mark.parametrize(
    ("path", "element", "source"),
    [
        ("/en", "", "latest"),
        ("/ar/عطور/c1062045003", "", "categories&source_value[]=1062045003"),
        ("/ar/ورد/brand-55555", "", "brands&source_value[]=55555"),
        ("/ar/category/AbCd", 'source="product.index" source-value="77"', "categories&source_value[]=77"),
        ("/ar/عطور/c1062045003?filters[brand_id]=4", "", None),
    ],
)
def test_salla_is_asked_for_what_the_page_lists(path, element, source):
    html = f'<script>{{"store":{{"id":5}}}}</script><salla-products-list {element}></salla-products-list>'

    url = json_url(html, path)

    assert (url and url.partition("&includes")[0]) == (
        source and f"https://api.salla.dev/store/v1/products?source={source}"
    )


def test_woocommerce_names_are_unescaped_and_sizes_are_kept():
    entry = {
        "name": "Salt &amp; Pepper",
        "permalink": SITE + "/product/salt/",
        "short_description": '<p>Fine, 30 <i class="sicon-sar"></i></p>',
        "attributes": [
            {"name": "Size", "terms": [{"name": "42"}]},
            {"name": "Amount", "terms": [{"name": "30"}]},
        ],
    }

    [product] = api.extract_products(json.dumps([entry]), SITE + "/wp-json/wc/store/v1/products")

    assert (product.name, product.options) == ("Salt & Pepper", {"Size": ["42"]})
    assert "30" not in product.description


@pytest.mark.parametrize(
    "text", ["", "<html>", '{"products":[{"title":"A"', '{"errors":"No"}', "[" * 99_999, "7"]
)
def test_an_error_or_a_cut_answer_is_not_an_empty_page(text):
    assert read_json_page(text, SITE) is None


def test_the_api_names_json_that_it_cannot_read():
    with pytest.raises(ValueError, match="not a whole JSON list"):
        api.extract_products('{"products": [{"title": "Soap"},]}', SITE)


def test_the_last_page_is_known_by_being_empty_or_by_the_stated_count():
    odd = read_json_page('{"products":[null,{"title":7,"options":3},{"title":"A","images":{}}]}', SITE)
    counted = read_json_page('{"data":{"products":{"items":[],"page_info":{"total_pages":2}}}}', SITE)

    assert (len(odd.products), odd.is_last(1)) == (1, False)
    assert (counted.is_last(1), counted.is_last(2)) == (False, True)


@pytest.mark.parametrize("platform", APIS.values(), ids=lambda platform: platform.name)
def test_each_page_size_divides_the_one_before(platform):
    assert all(larger % smaller == 0 for larger, smaller in pairwise(platform.sizes))


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/", "/products.json?limit=25&page=2"),
        ("/ar/collections/all", "/ar/products.json?limit=25&page=2"),
        ("/collections/bath?page=3", "/collections/bath/products.json?limit=25&page=2"),
        ("/collections/bath/vegan", None),
        ("/collections/bath?filter.v.availability=1", None),
        ("/products/soap", None),
    ],
)
def test_shopify_json_matches_the_page(path, expected):
    assert json_url(SHOPIFY, path) == expected


def test_woocommerce_json_uses_the_declared_root_and_the_category_id():
    html = (
        '<link rel="https://api.w.org/" href="/?rest_route=/">'
        '<body class="woocommerce-page tax-product_cat term-2024 term-7">'
    )

    assert json_url(html, "/bath").startswith(
        "/?rest_route=/wc/store/v1/products&per_page=25&page=2&category=7&"
    )


@pytest.mark.parametrize(
    ("classes", "path", "selection"),
    [
        ("home", "/", {}),
        ("tax-product_cat term-7", "/bath", {"category": ["7"]}),
        ("tax-product_tag term-9", "/vegan", {"tag": ["9"]}),
        ("", "/product-category/home/bath/page/2/", {"category": ["bath"]}),
    ],
)
def test_woocommerce_is_not_asked_for_products_that_the_owner_hid(classes, path, selection):
    query = parse_qs(urlsplit(json_url(f'<body class="woocommerce-page {classes}">', path)).query)

    assert query["catalog_visibility"] == ["catalog"]
    assert {name: query[name] for name in ("category", "tag") if name in query} == selection


def test_magento_is_asked_for_no_price():
    html = '<body class="catalog-category-view"><script>["catalog_category_view_id_14"]</script>'

    assert 'category_id:{eq:"14"}' in json_url(html, "/bath.html")
    assert "price" not in json_url(html, "/")
    assert json_url('<body class="catalog-category-view">', "/bath.html") is None


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        *[
            (path, "product")
            for path in ("/products/a", "/collections/b/products/a", "/product/a/", "/shop/p/a")
        ],
        *[(path, "product") for path in ("/ar/صابون/p698258674", "/product-page/a", "/bath/12-soap.html")],
        ("/index.php?route=product/product&path=2&product_id=4", "product"),
        *[
            (path, "category")
            for path in ("/collections/b", "/product-category/b/page/2", "/ar/b/c1062045003")
        ],
        *[
            (path, "category")
            for path in ("/categories/12/b", "/shop/bath", "/products/category/b", "/?product_cat=b")
        ],
        *[
            (path, "other")
            for path in ("/", "/en/shop/page/2/", "/collections/all", "/products", "/products/page/2")
        ],
    ],
)
def test_addresses_tell_products_from_categories(path, kind):
    assert products.is_product_url(SITE + path) == (kind == "product")
    assert products.is_category_url(SITE + path) == (kind == "category")


@pytest.mark.parametrize(
    ("path", "html", "expected"),
    [
        (
            "/shop",
            '<a href="?page=2&sort=price">x</a><a href="?page=3">3</a><a href="?page=2">2</a>',
            "/shop?page=2",
        ),
        ("/shop/page/2/", '<a href="/shop/">1</a><a href="/shop/page/3/">التالي</a>', "/shop/page/3/"),
        ("/shop", '<link rel="next" href="/shop?p=2">', "/shop?p=2"),
        ("/shop", '<a href="?sort=featured&page=2">Next</a>', "/shop?sort=featured&page=2"),
        ("/shop", '<a href="?offset=48">3</a><a href="?offset=24">2</a>', "/shop?offset=24"),
        ("/shop", '<a rel="next" href="?after=abc">More</a>', "/shop?after=abc"),
        ("/shop", '<button data-next-url="/shop?page=2">Load more</button>', "/shop?page=2"),
        ("/shop.html", '<a href="shop-2.html">Next</a>', "/shop-2.html"),
        ("/shop/2", '<a href="/shop/3">3</a>', "/shop/3"),
        ("/shop/", '<a href="page2.html">Next »</a>', "/shop/page2.html"),
        ("/shop?page=2", '<a href="?page=1">Previous</a><a class="next" href="?page=2">Next</a>', None),
        (
            "/shop",
            '<a href="/ar/shop?page=2">2</a><a href="?page=2&lang=ar">2</a><a href="/blog?page=2">2</a>',
            None,
        ),
        ("/shop", '<a href="?page=2&color=red">2</a><a class="next" href="/products/a2">Next</a>', None),
    ],
)
def test_the_next_page_is_this_listings_own(path, html, expected):
    assert products.next_page(page(html, path)) == (expected and SITE + expected)


@pytest.mark.parametrize(
    ("html", "hidden"),
    [
        ("<button>Load more</button>", True),
        ("<button>تحميل المزيد</button>", True),
        ('<div class="infinite-scroll"></div>', True),
        ('<salla-products-list source="product.index"></salla-products-list>', True),
        ("<p>Showing 1–12 of 40 results</p>", True),
        ("<p>Items <span>1</span>-<span>12</span> of <span>40</span></p>", True),
        ("<p>عرض 1–12 من أصل ٤٠ نتيجة</p>", True),
        ("<p>40 products</p>", True),
        ("<p>Showing 29–40 of 40 results</p>", False),
        ("<p>12 products</p><button>Load more</button>", False),
        ("<button hidden>Load more</button><p>4 out of 5</p>", False),
        ('<p>40 products</p><a href="?page=2">Load more</a>', False),
    ],
)
def test_a_listing_that_goes_on_without_a_link_says_so(html, hidden):
    assert products.hides_products(page(html), 12) == hidden


def test_category_links_leave_out_products_filters_and_languages():
    paths = (
        "/product-category/bath/soap/?orderby=price /product-category/hair/ /product-category/bath/page/2/"
        " /product/a/ /ar/product-category/hair/ /cart/ //other.example/product-category/x/"
    )
    html = "".join(f'<a href="{path}">x</a>' for path in paths.split())

    assert products.category_links(page(html, "/product-category/bath/")) == [
        (SITE + "/product-category/bath/soap/", True),
        (SITE + "/product-category/hair/", False),
    ]


def test_tiles_are_subcategories_and_cards_are_not():
    tiles = '<a href="/soaps"><img src="a.jpg">Soaps</a><a href="/masks"><img src="b.jpg">Masks</a>'
    cards = tiles.replace("</a>", " $5</a>")

    assert products.category_links(page(tiles, "/bath")) == [(SITE + "/soaps", True), (SITE + "/masks", True)]
    assert products.category_links(page(f'<div class="category">{cards}</div>', "/bath")) == []


def test_the_homepage_leads_to_its_shop_on_its_own_site():
    html = (
        '<a href="/collections/new">Shop now</a><a href="https://store.shop.example/">المتجر</a>'
        '<a href="https://market.example/shop">Shop</a><a href="/products/a">Shop now</a><a href="#">Menu</a>'
    )

    assert products.shop_links(page(html, "/")) == ["https://store.shop.example/", SITE + "/collections/new"]


def test_a_link_is_labelled_by_all_its_own_words_and_no_others():
    html = '<nav><a href="/a"><b>Our</b> shop</a><a href="/b"><img src="b.png"></a> Shop</nav>'

    assert products.shop_links(page(html, "/")) == [SITE + "/a"]


@pytest.mark.parametrize(
    ("children", "expected"),
    [
        ("sitemap_products_1.xml sitemap_pages_1.xml ar/sitemap_products_1.xml", "sitemap_products_1.xml"),
        ("product-sitemap.xml product_cat-sitemap.xml post-sitemap.xml", "product-sitemap.xml"),
        ("wp-sitemap-posts-product-1.xml wp-sitemap-posts-post-1.xml", "wp-sitemap-posts-product-1.xml"),
        ("map.php?type=products&page=1 map.php?type=pages&page=1", "map.php?type=products&page=1"),
        ("sitemap-1.xml sitemap-2.xml blog-1.xml sitemap.xml", "sitemap-1.xml sitemap-2.xml"),
    ],
)
def test_only_children_that_may_list_products_are_chosen(children, expected):
    entries = "".join(f"<sitemap><loc>{SITE}/{child}</loc></sitemap>" for child in children.split())

    chosen = product_sitemaps(f"<sitemapindex>{entries}</sitemapindex>".encode(), SITE + "/sitemap.xml")

    assert chosen == [f"{SITE}/{child}" for child in expected.split()]


def test_a_sitemap_gives_titles_then_slugs_and_drops_a_cut_entry():
    title = "<image:title>Salt &amp; Soap $4</image:title>"
    image = f"<image:image><image:loc>/a.jpg</image:loc>{title}</image:image>"
    body = urlset(
        f"<loc>{SITE}/</loc>",
        f"<loc>{SITE}/products/a</loc>{image}",
        f"<loc>{SITE}/صابون-زيتون/p1234567</loc>",
        f"<loc>{SITE}/products/never-finished</loc>",
    )

    found = list(sitemap_products(body[:-25], SITE + "/sitemap_products.xml"))

    assert [(p.name, p.image) for p in found] == [("Salt & Soap", SITE + "/a.jpg"), ("صابون زيتون", None)]
    assert [product.name_source for product in found] == ["page", "address"]


def test_a_php_warning_ahead_of_a_sitemap_costs_no_product():
    body = b"<br />\n<b>Warning</b>: no such key<br />" + urlset(f"<loc>{SITE}/products/rose-soap</loc>")

    assert [product.name for product in sitemap_products(body, SITE + "/sitemap.xml")] == ["Rose soap"]


def test_a_sitemaps_entities_are_not_expanded():
    body = (
        f'<!DOCTYPE urlset [<!ENTITY e "grown">]><urlset><url><loc>{SITE}/products/a&e;</loc></url></urlset>'
    )

    assert "grown" not in str(list(sitemap_products(body.encode(), SITE)))


@pytest.mark.parametrize("body", [b"", b"\x00\xff", b"<html>url>", b"\xff\xfe<", b"<url>" * 9_999])
def test_a_broken_sitemap_gives_nothing(body):
    assert list(sitemap_products(body, SITE)) == product_sitemaps(body, SITE) == []
