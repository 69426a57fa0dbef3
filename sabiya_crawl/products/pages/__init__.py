"""Products, without their prices, from listings, shops' JSON and sitemaps; and the links between listings."""

from sabiya_crawl.products.pages.addresses import is_category_url, is_product_url
from sabiya_crawl.products.pages.branches import branches_of, lies_under
from sabiya_crawl.products.pages.categories import category_links, is_subcategory
from sabiya_crawl.products.pages.dropdowns import form_departments
from sabiya_crawl.products.pages.entrances import see_all_links, shop_links, unclear_shop_links
from sabiya_crawl.products.pages.goods import has_buy_button, lists_goods
from sabiya_crawl.products.pages.hidden import awaits_products, hides_products, says_it_is_empty
from sabiya_crawl.products.pages.listing import products_aside
from sabiya_crawl.products.pages.paging import first_page, next_page
from sabiya_crawl.products.pages.reader import extract_products, is_product_page
from sabiya_crawl.products.pages.signs import is_category_page, is_front_page, is_whole_shop_page, site_folder
from sabiya_crawl.products.pages.site_menu import footer_links, menu_links
from sabiya_crawl.products.pages.sitemaps import product_at, usual_sitemap
from sabiya_crawl.products.pages.totals import menu_counts, stated_total
from sabiya_crawl.products.pages.unread import unread_offers
from sabiya_crawl.products.pages.views import other_views

__all__ = [
    "awaits_products",
    "branches_of",
    "category_links",
    "extract_products",
    "first_page",
    "footer_links",
    "form_departments",
    "has_buy_button",
    "hides_products",
    "is_category_page",
    "is_category_url",
    "is_front_page",
    "is_product_page",
    "is_product_url",
    "is_subcategory",
    "is_whole_shop_page",
    "lies_under",
    "lists_goods",
    "menu_counts",
    "menu_links",
    "next_page",
    "other_views",
    "product_at",
    "products_aside",
    "says_it_is_empty",
    "see_all_links",
    "shop_links",
    "site_folder",
    "stated_total",
    "unclear_shop_links",
    "unread_offers",
    "usual_sitemap",
]
