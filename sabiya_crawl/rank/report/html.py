"""One HTML file that holds no script and asks for nothing."""

from functools import cache

from markupsafe import Markup, escape

from sabiya_crawl.rank.checks import CHECKS
from sabiya_crawl.rank.checks.weights import BY_SEVERITY, FAILING_SCORE
from sabiya_crawl.rank.competitors.features import FEATURES
from sabiya_crawl.rank.report import previews, view
from sabiya_crawl.rank.report.addresses import in_order, short, site_name, with_addresses
from sabiya_crawl.rank.report.words import WORDS
from sabiya_crawl.rank.result import Result, advice_on
from sabiya_crawl.rank.site.crawlers import CRAWLERS
from sabiya_crawl.rank.site.listing import can_be_reached
from sabiya_crawl.reports import html
from sabiya_crawl.reports.text import readable


def render(result: Result) -> str:
    site = result.site

    # A large site's report holds each address many times.
    @cache
    def link(url: str) -> Markup:
        words = WORDS["home"].of(result.lang) if url == site.url else in_order(short(url, site.url))
        return Markup(f'<a class="url" dir="ltr" href="{escape(url)}" rel="noreferrer nofollow">{words}</a>')

    @cache
    def detail(text: str) -> Markup:
        return Markup(f'<span class="path" dir="auto">{in_order(readable(text))}</span>')

    filters: html.Filters = {
        "site_name": site_name,
        "link": link,
        "links": lambda urls: Markup(" ".join(map(link, urls))),
        "details": lambda texts: Markup(" ".join(map(detail, texts))),
        "with_addresses": with_addresses,
    }
    weights = {"failing": FAILING_SCORE, "error": BY_SEVERITY["error"], "warning": BY_SEVERITY["warning"]}
    return html.render(
        "sabiya_crawl.rank.report",
        result.lang,
        filters,
        result=result,
        audit=result.audit,
        view=view,
        previews=previews,
        t=WORDS,
        advice=site.shortfall and advice_on(site, site.shortfall),
        reached=can_be_reached(site),
        features=FEATURES,
        products={crawler.name: crawler.product for crawler in CRAWLERS},
        checks=CHECKS,
        formula=WORDS["formula"].of(result.lang).format(**weights),
    )
