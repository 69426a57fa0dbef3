"""What can be checked without the network: the state folder, the store, the browser and the key."""

import os
import shutil
from pathlib import Path
from tempfile import NamedTemporaryFile

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.statscollectors import DummyStatsCollector

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.credentials import checked_keyring
from sabiya_crawl.engine.state.files import has_key, is_locked, lock
from sabiya_crawl.engine.state.keys import Keyring
from sabiya_crawl.news.store.database import opened
from sabiya_crawl.operating.doctor import Caution, Fault, NotNeeded, Result, examine
from sabiya_crawl.policy.sabiya import SABIYABOT
from sabiya_crawl.policy.sofaar import SOFAARBOT
from sabiya_crawl.reading.urls import origin_of

_LOW_SPACE = 1e9


def runs_news(config: Config) -> bool:
    is_set_up = config.identity or config.source_ip or has_key(config.state_dir, SOFAARBOT.name)
    return bool(is_set_up) or not isinstance(config.database, Path)


class Machine:
    def __init__(self, config: Config, must_sign: bool) -> None:
        self._config = config
        self._keyring = Keyring(config.state_dir, config.named(SOFAARBOT).name)
        self._must_sign = must_sign or config.source_ip is not None or not isinstance(config.database, Path)

    async def results(self) -> list[Result]:
        checks = (self.state_folder, self.settings, self.store, self.browser, self.key)
        results = [await examine(check.__name__.replace("_", " "), check) for check in checks]
        return [*results, await examine(f"{SABIYABOT.name} key", self.sabiya_key)]

    def state_folder(self) -> str:
        folder = self._config.state_dir
        with NamedTemporaryFile(dir=folder, prefix=".") as file, lock(Path(file.name)):
            if not is_locked(Path(file.name)):
                raise Fault(f"locks do not hold in {folder}, so jobs cannot share a pace. Use a local disk")
        for name in ("pace", "robots", "requests"):
            for path in (folder / name, *(folder / name).glob("*")):
                # One command under `sudo` leaves files that the crawler's user cannot write.
                if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                    raise Fault(f"this user cannot write {path}")
            if (folder / name).is_file():
                raise Fault(f"{folder / name} is a file, where a folder belongs")
        free = shutil.disk_usage(folder).free
        if free < _LOW_SPACE:
            raise Caution(
                f"{folder} has {free / 1e6:,.0f} MB free. A request that cannot be logged is not sent"
            )
        return f"{folder}, with {free / 1e9:,.0f} GB free"

    def settings(self) -> str:
        config, cautions = self._config, []
        if not (config.bot_url or self._must_sign or runs_news(config)):
            cautions.append("SABIYA_BOT_URL is not set, so site owners cannot read about SabiyaBot")
        if config.allowed_networks:
            cautions.append("SABIYA_ALLOW_NETWORKS lets strangers' addresses reach private networks")
        if config.resolve:
            cautions.append("SABIYA_RESOLVE overrides DNS, which is for staging")
        if cautions:
            raise Caution(". ".join(cautions))
        return "fit for production"

    def store(self) -> str:
        address = self._config.database
        if isinstance(address, Path) and not address.exists():
            existing = next(parent for parent in address.parents if parent.exists())
            if not (existing.is_dir() and os.access(existing, os.W_OK)):
                raise Fault(f"cannot make {address}: this user cannot write in {existing}")
            return f"{address} will be made on first use"
        with opened(address) as db:
            db.change(lambda connection: None)
            return f"{db.name} is in this release's format, and takes writes"

    async def browser(self) -> str:
        from sabiya_crawl.news.browser.chromium import Chromium

        crawler = Crawler(Spider)
        crawler.stats = DummyStatsCollector(crawler)
        chromium = Chromium(crawler, self._config.browser)
        try:
            failure = await chromium.started
        finally:
            await chromium.stop()
        if failure:
            # One that the operator named is meant to work.
            kind = Fault if self._config.browser else Caution
            raise kind(f"{failure.detail}. Only news pages that need JavaScript use it")
        return "Chromium starts"

    def key(self) -> str:
        held = self._keyring.held()
        if not held and self._config.identity:
            return f"{self._keyring.name}'s key will be made on first use"
        if not held:
            missing = self._keyring.no_key().detail
            raise Fault(missing) if self._must_sign else NotNeeded(f"only news needs one. {missing}")
        return _signer(self._keyring)

    def sabiya_key(self) -> str:
        config, bot = self._config, self._config.named(SABIYABOT)
        keyring = Keyring(config.state_dir, bot.key_name)
        held = keyring.held()
        if not (held or bot.url) and runs_news(config):
            raise NotNeeded(f"only {bot.name}'s jobs use one")
        if not (held and bot.url):
            steps = ["set SABIYA_BOT_URL"] * (not bot.url) + [f"run `keys new{keyring.option}`"] * (not held)
            raise Caution(
                f"{bot.name} does not sign, so Shopify gives it its strictest limits: "
                f"{', '.join(steps)}, then `publish DIR{keyring.option}`"
            )
        checked_keyring(config, bot)  # Refuses the news crawler's key.
        if not bot.url.startswith("https://"):
            raise Caution("SABIYA_BOT_URL is not https, so sites will not fetch the key from it")
        if origin_of(bot.url) == origin_of(config.named(SOFAARBOT).url):
            raise Caution("both bots name one site, which can serve only one's keys. Give each a host")
        return _signer(keyring)


def _signer(keyring: Keyring) -> str:
    signing, *waiting = keyring.held()
    if waiting:
        raise Caution(f"a rotation is under way: {keyring.next_step(waiting[0])}")
    return f"{signing.key.id} signs for {keyring.name}"
