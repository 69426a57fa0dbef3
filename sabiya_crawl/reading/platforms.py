"""The one table of the platforms that sites are built on: how to tell each, and the hosts that it shares."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from sabiya_crawl.reading.page import Page, once_per_page
from sabiya_crawl.reading.urls import host_of

_MOST_ASSETS = 300


@dataclass(frozen=True)
class Platform:
    name: str
    # Parts of the addresses that its pages load, in lower case.
    assets: tuple[str, ...] = ()
    # What its templates write into every page. Looked for only where no asset tells.
    markup: tuple[str, ...] = ()
    # What its generator tag says, where that is not its name.
    generator: str = ""
    # The domains under which it hosts many businesses.
    domains: tuple[str, ...] = ()
    # Hosts that give each business a path, with the number of segments that name it. `*.` is any subdomain.
    paths: Mapping[str, int] = field(default_factory=dict)


# Shops come before the systems that they run on. WordPress sites embed Shopify's buttons, never the reverse.
PLATFORMS = (
    Platform(
        "salla",
        ("cdn.salla.", "assets.salla.", "//salla.sa/"),
        markup=("<salla-products-list",),
        domains=("salla.sa", "salla.com", "salla.shop"),
        paths={"salla.sa": 1},
    ),
    Platform("zid", (".zid.store/", "//zid.store/"), domains=("zid.store", "zid.sa"), paths={"zid.store": 1}),
    Platform(
        "woocommerce",
        ("/plugins/woocommerce/",),
        markup=(
            "woocommerce-no-js",
            "woocommerce-page",
            'content="WooCommerce',
            "woocommerce-loop",
        ),
    ),
    Platform("wordpress", ("/wp-content/", "/wp-includes/"), domains=("wordpress.com",)),
    Platform(
        "wix",
        ("static.parastorage.com", "static.wixstatic.com"),
        generator="wix.com",
        domains=("wixsite.com", "wixstudio.com", "wixstudio.io"),
        paths={"*.wixsite.com": 1, "*.wixstudio.com": 1, "*.wixstudio.io": 1},
    ),
    Platform("squarespace", ("squarespace.com", "squarespace-cdn.com"), domains=("squarespace.com",)),
    Platform(
        "shopify",
        ("cdn.shopify.com", "/cdn/shop/", ".myshopify.com"),
        markup=("Shopify.theme", "Shopify.shop", "shopify-section"),
        domains=("myshopify.com",),
    ),
    Platform("bigcommerce", (".bigcommerce.com",)),
    Platform(
        "magento",
        ("/static/frontend/", "/skin/frontend/", "/mage/", "/magento_"),
        markup=("text/x-magento-init", "data-mage-init", "mage/cookies", "catalog-category-view"),
    ),
    Platform("prestashop", ("/modules/ps_",), markup=("var prestashop",)),
    Platform("opencart", ("catalog/view/theme/",)),
    Platform("webflow", ("website-files.com",), domains=("webflow.io",)),
    Platform("godaddy", ("img1.wsimg.com",), generator="go daddy website", domains=("godaddysites.com",)),
    Platform("weebly", ("editmysite.com",), domains=("weebly.com", "square.site"), paths={"square.site": 1}),
    Platform("duda", ("cdn-website.com", "multiscreensite.com")),
    Platform("framer", ("framerusercontent.com",), domains=("framer.website", "framer.app")),
    Platform("drupal", ("/sites/default/files/",)),
    Platform("joomla", ("/media/system/js/",)),
    Platform("odoo", ("/web/assets/",), domains=("odoo.com",)),
)
# Hosts that say nothing of how a site is built.
_OTHER_HOSTS = Platform(
    "",
    domains=(
        *("blogspot.com", "github.io", "netlify.app", "vercel.app", "pages.dev", "web.app", "business.site"),
        *("sites.google.com", "carrd.co", "my.canva.site", "jimdosite.com", "mystrikingly.com", "etsy.com"),
        *("bigcartel.com", "youcan.shop", "youcan.store", "lovable.app", "hostingersite.com", "company.site"),
    ),
    paths={"sites.google.com": 2, "linktr.ee": 1, "etsy.com": 2, "*.github.io": 1},
)
_ALL = (*PLATFORMS, _OTHER_HOSTS)
_DOMAINS = [domain for platform in _ALL for domain in platform.domains]
_PATHS = {host: depth for platform in _ALL for host, depth in platform.paths.items()}
_RUNS_ON = {"wordpress": "woocommerce"}


@once_per_page
def platform_of(page: Page) -> str | None:
    """The name of what the page is built with."""
    tags = islice(page.root.iter_elements(("script", "link", "img")), _MOST_ASSETS)
    loaded = [(tag.attr("src") or tag.attr("href") or "")[:300] for tag in tags]
    assets = " ".join([f"//{host_of(page.url)}/", *loaded]).lower()
    generator = " ".join(page.metas.get("generator", [])[:10]).lower()
    names = (
        platform.name
        for platform in PLATFORMS
        if any(map(assets.__contains__, platform.assets))
        or (generator and re.search(rf"\b{platform.generator or platform.name}\b", generator))
    )
    found = next(names, None)
    # A cache plugin hides a shop's own files among those of the system that it runs on.
    others = (p for p in PLATFORMS if found is None or p.name == _RUNS_ON.get(found))
    return next((p.name for p in others if any(map(page.html.__contains__, p.markup))), found)


def shared_domain(host: str) -> str | None:
    """The platform's domain that this host is, or stands under."""
    return next((domain for domain in _DOMAINS if f".{host}".endswith(f".{domain}")), None)


@lru_cache(maxsize=4_096)
def home_depth(host: str) -> int:
    """How many segments of the path name the business. `host` has no www."""
    return _PATHS.get(host) or _PATHS.get(f"*.{host.partition('.')[2]}", 0)
