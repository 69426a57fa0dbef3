"""Text that is ready to paste. It holds only what the site itself says, so some findings have none."""

from collections.abc import Callable
from html import escape
from urllib.parse import quote_plus

from sabiya_crawl.business.profile.dialling import read_number, read_whatsapp
from sabiya_crawl.business.profile.emails import is_sample_email
from sabiya_crawl.rank.fixes.business import business_block
from sabiya_crawl.rank.fixes.robots import allow_addresses, let_crawlers_in
from sabiya_crawl.rank.fixes.wording import proposed_description, proposed_title
from sabiya_crawl.rank.site.contacts import is_dummy
from sabiya_crawl.rank.site.document import ARABIC_SCRIPT
from sabiya_crawl.rank.site.listing import barrier_at
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit
from sabiya_crawl.rank.site.subjects import names_a_place
from sabiya_crawl.rank.site.traps import trap_of
from sabiya_crawl.reading.addresses import is_paged
from sabiya_crawl.reading.scope import home_path
from sabiya_crawl.reading.urls import origin_of
from sabiya_crawl.reports.text import clip

Maker = Callable[[Site, Hit], str | None]

_LONGEST_LINE = 10_000
_MOST_LLMS_PAGES = 30
# These platforms make the sitemap themselves, and take no file of the owner's.
_MAKES_ITS_SITEMAP = ("wordpress", "woocommerce", "salla", "zid", "shopify", "wix", "squarespace")


def snippets_for(check: str, site: Site, hits: list[Hit]) -> dict[Hit, str]:
    if check == "page-blocked" and hits:
        return dict.fromkeys(hits, allow_addresses(site, [hit.url for hit in hits]))
    make = MAKERS.get(check)
    found = {hit: _safe(text) for hit in hits if make and (text := make(site, hit))}
    if make in (_title, _description):
        # One text for two pages would only move the fault.
        found = {hit: text for text, hit in {text: hit for hit, text in reversed(found.items())}.items()}
    return found


def _safe(text: str) -> str:
    """Each line with its indent, and without what could steer a terminal."""
    lines = text.split("\n")
    return "\n".join(" " * (len(line) - len(line.lstrip(" "))) + clip(line, _LONGEST_LINE) for line in lines)


def _attribute(text: str) -> str:
    return escape(text, quote=False).replace('"', "&quot;")


def _canonical(site: Site, hit: Hit) -> str:
    """A copy names its original, and any other page itself."""
    url = hit.material[0] if hit.material else hit.url
    return f'<link rel="canonical" href="{_attribute(url)}">'


def _title(site: Site, hit: Hit) -> str | None:
    title = proposed_title(site, site.pages[hit.url])
    return title and f"<title>{escape(title, quote=False)}</title>"


def _local_title(site: Site, hit: Hit) -> str | None:
    """None where the site never writes its city in this page's letters."""
    title = _title(site, hit)
    return title if title and names_a_place(title, site.facts.place) else None


def _description(site: Site, hit: Hit) -> str | None:
    text = proposed_description(page := site.pages[hit.url])
    is_other = text and text != page.facts.description
    return f'<meta name="description" content="{_attribute(text)}">' if text and is_other else None


def _preview(site: Site, hit: Hit) -> str | None:
    page = site.pages[hit.url]
    has, home = page.preview, site.home or page
    tags = {
        "og:title": has.title or page.facts.title,
        "og:description": has.description or page.facts.description or proposed_description(page),
        "og:image": has.image or page.picture or home.preview.image or home.picture,
    }
    missing = [(name, value) for (name, value), old in zip(tags.items(), has, strict=True) if not old]
    lines = [f'<meta property="{name}" content="{_attribute(value)}">' for name, value in missing if value]
    return "\n".join(lines) if len(lines) == len(missing) else None


def _hreflang(site: Site, hit: Hit) -> str | None:
    if not (versions := site.versions.get(hit.url)):
        return None
    default = versions.get((site.home and site.home.language) or "") or min(versions.values())
    pairs = [*sorted(versions.items()), ("x-default", default)]
    return "\n".join(
        f'<link rel="alternate" hreflang="{_attribute(c)}" href="{_attribute(u)}">' for c, u in pairs
    )


def _html_tag(site: Site, hit: Hit) -> str | None:
    language = site.pages[hit.url].language
    return language and f'<html lang="{language}" dir="{"rtl" if language in ARABIC_SCRIPT else "ltr"}">'


def _contact_link(site: Site, hit: Hit) -> str | None:
    """The link with the number that its words show, or else the one that the rest of the site uses."""
    if not hit.material:
        return None
    (channel, value, label), facts = hit.material, site.facts
    if channel == "mailto":
        address = (
            value if value in label.lower() and not is_sample_email(value) and "@" in value else facts.email
        )
        words = address if "@" in label or not label else label
        return address and f'<a href="mailto:{_attribute(address)}">{escape(words or "")}</a>'
    read = read_whatsapp if channel == "whatsapp" else read_number
    found = None if is_dummy(value) else read(value, facts.place.country)
    usual = facts.whatsapp if channel == "whatsapp" else facts.phone
    if not (number := found.e164 if found else usual):
        return None
    href = f"https://wa.me/{number.removeprefix('+')}" if channel == "whatsapp" else f"tel:{number}"
    keeps_words = label and (found or not any(map(str.isdigit, label)))
    return f'<a href="{href}">{escape(label if keeps_words else number)}</a>'


def _map_link(site: Site, hit: Hit) -> str:
    query = quote_plus(", ".join(filter(None, (site.facts.name, site.facts.whereabouts))))
    words = escape(site.facts.street or "")
    return f'<a href="https://www.google.com/maps/search/?api=1&amp;query={query}">{words}</a>'


def _listable(site: Site) -> list[str]:
    pages = (page for page in site.originals if not page.is_error_page)
    # A wrong canonical is a fault to mend, and no reason to leave the page out.
    urls = (page.url for page in pages if barrier_at(site, page.url) not in ("robots", "noindex"))
    return [url for url in urls if not (is_paged(url) or trap_of(url))]


def _entry(url: str) -> str:
    return f"<url><loc>{escape(url)}</loc></url>"


def _sitemap(site: Site, hit: Hit) -> str | None:
    """Only of a site that was read whole: a part of the list would pass for all of it."""
    if site.left or site.closed_to_us or not site.read or site.facts.platform in _MAKES_ITS_SITEMAP:
        return None
    # Where another sitemap serves, the broken one is simply dropped.
    if (
        any(file.state == "found" and file.url != hit.url for file in site.files.sitemaps)
        and site.files.listed
    ):
        return None
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"  {_entry(url)}" for url in _listable(site)),
        "</urlset>",
    ]
    return "\n".join(lines)


def _sitemap_line(site: Site, hit: Hit) -> str:
    own = (file.url for file in site.files.sitemaps if file.state == "found" and site.scope.own(file.url))
    return f"Sitemap: {next(own, origin_of(site.url) + home_path(site.url) + '/sitemap.xml')}"


def _robots(site: Site, hit: Hit) -> str:
    return "User-agent: *\nAllow: /" + (f"\n\n{_sitemap_line(site, hit)}" if site.files.has_sitemap else "")


def _llms(site: Site, hit: Hit) -> str | None:
    if not (site.home and site.facts.name):
        return None
    pages = [site.pages[url] for url in _listable(site) if site.pages[url].is_for_search][:_MOST_LLMS_PAGES]
    links = [
        f"- [{(page.facts.title or page.url).replace(']', ')').replace('[', '(')}]({page.url})"
        for page in pages
    ]
    summary = [f"> {site.home.facts.description}", ""] if site.home.facts.description else []
    heading = "الصفحات" if site.home.language == "ar" else "Pages"
    return "\n".join([f"# {site.facts.name}", "", *summary, f"## {heading}", "", *links]) if links else None


_CHECKS: dict[Maker, tuple[str, ...]] = {
    _canonical: (
        *("canonical-missing", "canonical-other-site", "canonical-other-page", "canonical-multiple"),
        *("canonical-relative", "canonical-insecure", "canonical-target-unfit", "content-duplicate"),
    ),
    _title: ("title-missing", "title-too-short", "title-duplicate", "title-language-mismatch"),
    _local_title: ("title-not-local",),
    _description: ("description-missing", "description-duplicate"),
    _preview: ("open-graph-missing",),
    _hreflang: (
        *("hreflang-missing", "hreflang-relative", "hreflang-self-missing", "hreflang-default-missing"),
        *("hreflang-invalid", "hreflang-return-missing", "hreflang-target-unfit"),
    ),
    _html_tag: ("lang-missing", "lang-mismatch", "dir-missing"),
    _contact_link: (
        *("phone-dummy", "phone-link-invalid", "phone-link-mismatch", "whatsapp-link-invalid"),
        *("email-link-invalid", "phone-not-tappable"),
    ),
    _map_link: ("map-link-missing",),
    business_block: ("business-data-missing", "business-data-invalid", "business-data-incomplete"),
    _sitemap: ("sitemap-missing", "sitemap-invalid", "sitemap-url-foreign"),
    _sitemap_line: ("sitemap-not-in-robots", "sitemap-other-site"),
    _robots: ("robots-missing",),
    _llms: ("llms-txt-missing", "llms-txt-invalid"),
    let_crawlers_in: ("robots-blocks-search", "ai-search-blocked", "ai-assistant-blocked"),
    lambda site, hit: allow_addresses(site, hit.material): ("resources-blocked",),
    lambda site, hit: _entry(hit.url): ("page-not-in-sitemap",),
    lambda site, hit: '<meta name="viewport" content="width=device-width, initial-scale=1">': (
        "viewport-missing",
    ),
}
MAKERS = {check: make for make, checks in _CHECKS.items() for check in checks}
