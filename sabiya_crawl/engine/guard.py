"""Settings may tighten a promise. One that would weaken it stops the job, by name."""

import math
from dataclasses import replace
from typing import Any

from scrapy.crawler import Crawler
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings, default_settings
from scrapy.utils.misc import load_object

from sabiya_crawl import settings as project
from sabiya_crawl.policy.model import Feature, Purpose
from sabiya_crawl.policy.outcomes import InvalidInput
from sabiya_crawl.settings import fixed

TIGHTENING = (
    "DOWNLOAD_DELAY",
    "CONCURRENT_REQUESTS",
    "CONCURRENT_REQUESTS_PER_DOMAIN",
    "DOWNLOAD_TIMEOUT",
    "DOWNLOAD_MAXSIZE",
    "REDIRECT_ENABLED",
    "REDIRECT_MAX_TIMES",
    "RETRY_ENABLED",
    "RETRY_TIMES",
)
# Scrapy's settings that nothing here reads, by the start of their names. Requests skip its scheduler and
# spider middlewares, and its downloader middlewares and handlers are replaced.
_UNREAD = (
    *("AUTOTHROTTLE_", "COMPRESSION_", "CONCURRENT_CONNECTIONS", "CONNECTION_", "COOKIES_", "DEPTH_", "DNS"),
    *("DOWNLOADER_CLIENT", "DOWNLOAD_DELAY_JITTER", "DOWNLOAD_FAIL", "DOWNLOAD_TLS_", "DOWNLOAD_WARNSIZE"),
    *("DUPEFILTER_", "HTTP", "JOBDIR", "METAREFRESH_", "RANDOMIZE_", "REDIRECT_HTTP", "REDIRECT_PRIORITY"),
    *("REFER", "RETRY_EXCEPTIONS", "RETRY_GIVE", "RETRY_PRIORITY", "SCHEDULER", "TWISTED_DNS", "URLLENGTH_"),
)
# These are read once their extension is added.
_EXTENSIONS = {
    "LOGSTATS_": "scrapy.extensions.logstats.LogStats",
    "MEMDEBUG_": "scrapy.extensions.memdebug.MemoryDebugger",
    "MEMUSAGE_": "scrapy.extensions.memusage.MemoryUsage",
    "PERIODIC_LOG_": "scrapy.extensions.periodic_log.PeriodicLog",
}


def load_addons(crawler: Crawler) -> None:
    """Let the add-ons change the settings now, so that what they ask for is checked like the rest."""
    if not crawler.settings["ADDONS"]:
        return
    with InvalidInput.instead_of(Exception, "ADDONS could not be loaded"):
        crawler.addons.load_settings(crawler.settings)
    crawler.settings.set("ADDONS", {}, priority=crawler.settings.maxpriority())


def tightened(feature: Feature, settings: BaseSettings) -> Feature:
    """`feature` with the stricter limits that the settings ask for."""
    _check_fixed(settings)
    _check_components(settings)
    _check_honoured(settings)
    pace = feature.bot.pace

    def limit(name: str, promised: float, least: float = 0, most: float | None = None) -> float:
        if not settings.getpriority(name):
            return promised
        most = promised if most is None else most
        value = _number(settings, name)
        if not least <= value <= most:
            span = f"at least {least:,}" if most == math.inf else f"from {least:,} to {most:,}"
            raise InvalidInput(
                f"{name}={settings[name]} does not fit {feature.bot.name}'s promises: use {span}"
            )
        return value

    concurrency = limit("CONCURRENT_REQUESTS_PER_DOMAIN", pace.concurrency, least=1)
    pace = replace(
        pace,
        gap=limit("DOWNLOAD_DELAY", pace.gap, least=pace.gap, most=math.inf),
        concurrency=int(min(concurrency, limit("CONCURRENT_REQUESTS", 0, most=math.inf) or math.inf)) or 1,
    )
    cap = int(limit("DOWNLOAD_MAXSIZE", max(feature.caps.values(), default=1), least=1))
    return replace(
        feature,
        bot=replace(feature.bot, pace=pace),
        timeout=limit("DOWNLOAD_TIMEOUT", feature.timeout, least=0.1),
        # Reading less of robots.txt would mean obeying less of it.
        caps={p: size if p is Purpose.ROBOTS else min(size, cap) for p, size in feature.caps.items()},
        max_hops=int(limit("REDIRECT_MAX_TIMES", feature.max_hops)) * _flag(settings, "REDIRECT_ENABLED"),
        retries=int(limit("RETRY_TIMES", feature.retries)) * _flag(settings, "RETRY_ENABLED"),
    )


def _check_fixed(settings: BaseSettings) -> None:
    for name in filter(str.isupper, vars(fixed)):
        if not _equals(settings, name, getattr(fixed, name)):
            raise InvalidInput(f"{name} cannot be changed: the promises to site owners rest on it")


def _check_components(settings: BaseSettings) -> None:
    """Components may be added beside ours, but ours may not be switched off or moved."""
    for name in ("DOWNLOADER_MIDDLEWARES", "ITEM_PIPELINES", "EXTENSIONS"):
        ours = getattr(fixed, f"{name}_BASE")
        if not settings[name]:
            continue
        with InvalidInput.instead_of(Exception, f"{name} could not be loaded"):  # Its modules are run.
            loaded = dict(settings.get_component_priority_dict_with_base(name))
        for component, order in ours.items():
            if loaded.pop(component, None) != order:
                raise InvalidInput(f"{name} cannot switch off or move {component}")
        for component, order in loaded.items():
            if order is not None:
                _check_added(name, component, order, first_of_ours=min(ours.values()))


def _check_added(name: str, component: Any, order: Any, first_of_ours: int) -> None:
    if not isinstance(order, int | float) or (first_of_ours and order >= first_of_ours):
        below = f" below {first_of_ours}, to stand ahead of the guards" if first_of_ours else ""
        raise InvalidInput(f"{name}: give {component} a number{below}")
    if load_object(component).__module__.startswith("scrapy.downloadermiddlewares."):
        raise InvalidInput(f"{name} cannot add {component}: the guards do its work, within the promises")


def _check_honoured(settings: BaseSettings) -> None:
    """A setting that nothing reads is refused, since its user would count on it."""
    unread = (*_UNREAD, *(start for start, path in _EXTENSIONS.items() if path not in settings["EXTENSIONS"]))
    for key, setting in settings.attributes.items():
        name = str(key)
        is_given = setting.priority >= SETTINGS_PRIORITIES["addon"] and name not in vars(fixed)
        if is_given and name.startswith(unread) and hasattr(default_settings, name):
            usual = getattr(project, name, getattr(default_settings, name))
            if str(setting.value) != str(usual) and not _equals(settings, name, usual):
                hint = [f", unless EXTENSIONS adds {p}" for s, p in _EXTENSIONS.items() if name.startswith(s)]
                raise InvalidInput(f"{name} is not supported, and would have no effect{''.join(hint)}")


def _equals(settings: BaseSettings, name: str, value: Any) -> bool:
    try:
        if isinstance(value, bool):
            return settings.getbool(name) is value
        return bool((settings.getdict(name) if isinstance(value, dict) else settings[name]) == value)
    except (ValueError, TypeError):
        return False


def _number(settings: BaseSettings, name: str) -> float:
    try:
        if math.isfinite(value := settings.getfloat(name)):
            return value
    except (ValueError, TypeError):
        pass
    raise InvalidInput(f"{name}={settings[name]} is not a number")


def _flag(settings: BaseSettings, name: str) -> bool:
    try:
        return settings.getbool(name)
    except ValueError:
        raise InvalidInput(f"{name}={settings[name]} is neither true nor false") from None
