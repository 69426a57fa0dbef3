"""The robots.txt lines that let a crawler in, and keep the owner's other blocks."""

from collections.abc import Sequence
from urllib.parse import quote, urlsplit

from sabiya_crawl.engine.rules.robots import Robots, read_groups, read_records
from sabiya_crawl.policy.sabiya import SABIYARANKBOT
from sabiya_crawl.rank.site.crawlers import CRAWLERS, GOOGLE
from sabiya_crawl.rank.site.listing import blocked_for
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import Hit


def let_us_in(site: Site) -> list[str]:
    body, names = site.files.robots_body, SABIYARANKBOT.names
    lines = _group(site, names, [*names, "*"], [site.url, *site.closed_to_us])
    delay = Robots(body, names).crawl_delay
    return [*lines, f"Crawl-delay: {delay:g}"] if delay else lines


def let_crawlers_in(site: Site, hit: Hit) -> str:
    groups = []
    for crawler in CRAWLERS:
        if crawler.name in hit.material:
            closed = blocked_for(site, crawler, site.to_be_found)
            # What is closed to Google, on a site that is open to it, is meant to be private.
            if not site.files.blocks_search(site.url):
                closed = {url: rule for url, rule in closed.items() if not site.files.blocks_search(url)}
            elif site.url in closed:
                closed = {site.url: closed[site.url]}
            groups.append(_group(site, [crawler.name], [site.files.groups[crawler]], list(closed)))
    return "\n\n".join(map("\n".join, groups))


def allow_addresses(site: Site, urls: Sequence[str]) -> str:
    """A longer rule wins, so each address is allowed by its own path and nothing else opens."""
    paths = dict.fromkeys(urlsplit(url).path for url in urls)
    return "\n".join([f"User-agent: {site.files.groups[GOOGLE]}", *(f"Allow: {path}" for path in paths)])


def _group(site: Site, names: Sequence[str], followed: list[str], closed: list[str]) -> list[str]:
    """A crawler's own group replaces the one for `*`, so it repeats every rule that is not in its way.

    One that is becomes an Allow, which wins a tie. So the owner adds lines, and need remove none.
    """
    body, sources = site.files.robots_body, [name.lower() for name in followed]
    # Where `*` is shut out altogether, only Google's group says which parts are private.
    if not Robots(body, ["*"]).verdict(site.url).allowed:
        sources.append("googlebot")
    groups = read_groups(list(read_records(body)), set(sources))
    rules = dict.fromkeys(
        f"{record.kind.title()}: {_visible(record.value)}"
        for name in sources
        for record in (groups[name].records if name in groups else ())
        if record.kind != "signal" and record.value
    )
    lines = [f"User-agent: {names[0]}", *rules]
    while closed:
        robots = Robots("\n".join(lines).encode(), names)
        refusals = {url: verdict.rule for url in closed if not (verdict := robots.verdict(url)).allowed}
        for index in {int(rule.removeprefix("line ").partition(",")[0]) - 1 for rule in refusals.values()}:
            lines[index] = lines[index].replace("Disallow", "Allow", 1)
        closed = list(refusals)
    # People read from the top, so what stays closed comes first.
    return [lines[0], *sorted(dict.fromkeys(lines[1:] or ["Allow: /"]), key=lambda line: line == "Allow: /")]


def _visible(path: str) -> str:
    return "".join(sign if sign.isprintable() else quote(sign, errors="surrogateescape") for sign in path)
