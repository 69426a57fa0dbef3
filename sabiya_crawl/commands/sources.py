import argparse
import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say, show
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.policy.sofaar import DAY, SOFAARBOT
from sabiya_crawl.reading.moments import iso
from sabiya_crawl.reading.urls import site_of, typed_list, typed_urls
from sabiya_crawl.reading.zones import typed_timezone

if TYPE_CHECKING:
    from sabiya_crawl.engine.state.pacer import Pacer
    from sabiya_crawl.news.sources.listed import Listed
    from sabiya_crawl.news.store.database import Database

_LIST_FILES = (".txt", ".csv", ".tsv", ".opml", ".xlsx")
_NO_SOURCES = "No sources. Try: sources add"
# Each verb's words and its meaning.
_VERBS = {
    "add": ("ADDRESS|FILE ...", "homepages, feeds, sitemaps; a text, CSV or OPML file"),
    "list": ("[SITE]", "each source, with the feeds found for it"),
    "health": ("[SITE]", "when it last worked, its delay, what is wrong"),
    "missed": ("[SITE]", "the links that were given up, and why"),
    "retry": ("SITE", "queue those links again"),
    "resume": ("SITE", "lift a pause that the site asked for"),
    "remove": ("ADDRESS ...", "stop following; its stored articles stay"),
    "rate": ("SITE SECONDS", "the least gap that its owner asked for; usually 1"),
    "block": ("SITE ...", "send that site no news request"),
    "unblock": ("SITE ...", "lift a block"),
}
_OPTIONS = {"add": ("timezone", "also", "name", "country", "tag"), "rate": ("daily_requests", "daily_polls")}


class Command(PlainCommand):
    usage = f"{'|'.join(_VERBS)} ..."
    summary = "Add, list, slow down, block and check news sources"
    description = (
        "Manage the sources that `crawl news` follows. A change takes effect without a restart.\n\n"
        + "".join(f"  {f'{name} {words}':<23}{meaning}\n" for name, (words, meaning) in _VERBS.items())
        + "\nA rate or a block binds SofaarBot alone. SabiyaBot goes by the site's robots.txt."
    )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--timezone", metavar="ZONE", help="add: the zone of times that name none, such as Asia/Riyadh")
        add("--also", metavar="SITE", action="append", help="add: another site that its links may lead to")
        add("--name", help="add: the outlet's name, by which searches may filter")
        add("--country", help="add: its country, as a name or an ISO code")
        add("--tag", action="append", help="add: a label of your own")
        add(
            "--daily-requests", metavar="N", type=int, help="rate: the site's requests in a day (usually 500)"
        )
        add("--daily-polls", metavar="N", type=int, help="rate: how many of them may be polls (usually 200)")

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.engine.state.pacer import Pacer
        from sabiya_crawl.news.store.database import opened

        verb, *words = args or [""]
        if verb not in _VERBS:
            raise InvalidInput(f"write sources, then one of: {', '.join(_VERBS)}")
        usage = _VERBS[verb][0]
        fewest, most = 0 if "[" in usage else 1, math.inf if "..." in usage else len(usage.split())
        if not fewest <= len(words) <= most:
            raise InvalidInput(f"write it as: sources {verb} {usage}")
        for option in (option for owner, options in _OPTIONS.items() if owner != verb for option in options):
            if getattr(opts, option) is not None:
                raise InvalidInput(f"sources {verb} takes no --{option.replace('_', '-')}")
        with opened(config.database) as db, InvalidInput.instead_of(ValueError):
            _act(db, Pacer(config.state_dir, config.named(SOFAARBOT)), verb, words, opts)


def _act(db: "Database", pacer: "Pacer", verb: str, words: list[str], opts: argparse.Namespace) -> None:
    from sabiya_crawl.news.sources import manage
    from sabiya_crawl.news.store import site_limits, sources

    sites = [] if verb in ("add", "remove", "rate") else list(map(_site, words))
    match verb:
        case "add":
            added = db.change(sources.add, _given(words, opts), time.time())
            new, known = sum(added.values()), len(added) - sum(added.values())
            say(f"Sources added: {new:,}. Known already: {known:,}. `crawl news` finds their articles.")
        case "list":
            columns = ["source", "name", "timezone", "feeds", "adopted", "next_poll", "rate", "blocked"]
            show(db.look(manage.listing, *sites), columns, _NO_SOURCES)
        case "health":
            columns = ["source", "status", "last_worked", "delay_minutes", "coverage", "waiting", "problems"]
            show(db.look(manage.health, pacer, *sites), columns, _NO_SOURCES)
        case "missed":
            columns = ["url", "given_up", "reason", "detail"]
            show(db.look(manage.given_up, *sites), columns, "No link was given up.")
        case "retry":
            queued, walled = db.change(manage.retry, sites[0])
            left = f" Left behind a wall, which is never retried: {walled:,}." if walled else ""
            say(f"Links queued again: {queued:,}.{left}")
        case "remove":
            for url in db.change(manage.remove, [typed_urls(word)[0] for word in words]):
                say(f"Removed {url}. Its stored articles stay.")
        case "resume":
            site, until = sites[0], manage.resume(pacer, sites[0])
            pause = f"The pause on {site} until {iso(until)} is lifted" if until else f"{site} was not paused"
            _confirm(db, site, f"{pause}. SofaarBot asks it at its usual pace.")
        case "rate":
            changes, site = _rate(words[1:], opts), _site(words[0])
            limits, pace = db.change(site_limits.change, pacer, site, **changes), SOFAARBOT.pace
            _confirm(
                db,
                site,
                f"SofaarBot on {site}: at least {limits.gap or pace.gap:g} s between requests; at most "
                f"{limits.daily_requests or pace.daily_requests} a day, and at most "
                f"{limits.daily_polls or pace.daily_polls} of them polls.",
            )
        case "block":
            for site in sites:
                db.change(site_limits.change, pacer, site, blocked=True)
                done = f"SofaarBot sends nothing to {site} or its subdomains."
                _confirm(db, site, f"{done} SabiyaBot goes by their robots.txt alone.")
        case "unblock":
            for site in sites:
                db.change(site_limits.change, pacer, site, blocked=False)
                say(f"SofaarBot may send requests to {site} again.")


def _given(words: list[str], opts: argparse.Namespace) -> list["Listed"]:
    from sabiya_crawl.news.sources.listed import Listed, country_of, tags_in
    from sabiya_crawl.news.sources.lists import read_list

    given: list[Listed] = []
    for word in words:
        is_named_as_file = word.lower().endswith(_LIST_FILES) and "://" not in word
        if is_named_as_file or word.startswith(("/", "./", "../", "~")) or _is_file(word):
            given += read_list(Path(word))
        else:
            given += [Listed(urls, None, []) for urls in typed_list(word)]
    zone = typed_timezone(opts.timezone) if opts.timezone else None
    also = [site_of(urls[0]) for text in opts.also or () for urls in typed_list(text)]
    details = Listed(
        [], zone, also, opts.name, opts.country and country_of(opts.country), tags_in(*opts.tag or ())
    )
    return [one.with_defaults(details) for one in given]


def _rate(seconds: list[str], opts: argparse.Namespace) -> dict[str, Any]:
    changes: dict[str, Any] = {"gap": _seconds(seconds[0])} if seconds else {}
    for name in _OPTIONS["rate"]:
        if (budget := getattr(opts, name)) is not None:
            if not 1 <= budget <= DAY:
                raise ValueError(f"--{name.replace('_', '-')} is a number from 1 to {DAY}")
            changes[name] = budget
    if not changes:
        raise ValueError("write it as: sources rate SITE SECONDS")
    return changes


def _confirm(db: "Database", site: str, message: str) -> None:
    from sabiya_crawl.news.sources.manage import on_site

    say(message)
    if not db.look(on_site, site):
        say(f"No source is on {site}, so check its spelling. The setting holds all the same.")


def _site(text: str) -> str:
    return site_of(typed_urls(text)[0])


def _is_file(word: str) -> bool:
    return "://" not in word and len(word.encode(errors="replace")) < 255 and Path(word).is_file()


def _seconds(text: str) -> float:
    try:
        seconds = float(text.removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not SOFAARBOT.pace.gap <= seconds <= DAY:
        raise ValueError(f"{text!r} is not a number of seconds from {SOFAARBOT.pace.gap} to {DAY}")
    return seconds
