from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from sabiya_crawl.business.opening import profile_of
from sabiya_crawl.engine.opening import only_leads_on, open_page, why_unusable
from sabiya_crawl.engine.visit import REDIRECTS, Visit
from sabiya_crawl.items import Faq, PageText, Product, Profile, Screenshot, Service
from sabiya_crawl.policy.outcomes import CrawlError, Reason
from sabiya_crawl.policy.sabiya import DEMO, SCREENSHOT
from sabiya_crawl.reading.page import Page
from sabiya_crawl.reading.text import visible
from sabiya_crawl.spiders.arguments import ImageFile, SiteArgs
from sabiya_crawl.spiders.base import JobSpider

# A link that ends in one of these was never for the pack: it leads to a file or a private page.
_NOT_FOR_US = {Reason.NOT_HTML, Reason.ROBOTS_BLOCKED, Reason.LOGIN_REQUIRED}


def _language(typed: object) -> str:
    from sabiya_crawl.reading.translations import language_code

    if code := language_code(visible(str(typed))):
        return code
    raise ValueError("give a language's code, such as ar or en")


class DemoArgs(SiteArgs):
    screenshot: ImageFile | None = Field(
        None, description="A file for a picture of the homepage: .png, .jpg or .webp"
    )
    lang: Annotated[str, BeforeValidator(_language)] | None = Field(
        None, description="The version of a bilingual site to read, such as ar or en"
    )


class DemoSpider(JobSpider[DemoArgs]):
    """Make a demo pack from five pages at most: profile, services, products, questions and text (S15)."""

    name = "demo"
    feature = DEMO
    arguments = DemoArgs
    rows = PageText
    other_items = (Profile, Service, Product, Faq, Screenshot)
    open_to_commands = False

    async def run(self, args: DemoArgs) -> None:
        home = await open_page(self.job, args.url)
        self._asked = 1
        if args.lang:
            home = await self._in_language(home, args.lang)
        if way_on := only_leads_on(home):
            self.job.outcome.fall_short(way_on)
        profile = profile_of(home)
        await self.job.side_by_side([self._pack(home, profile), self._screenshot(home.url, args.screenshot)])

    async def _in_language(self, home: Page, lang: str) -> Page:
        """The homepage of that version. Without one, the pack is made of what there is, and is partial."""
        from sabiya_crawl.business.profile.site import own_language
        from sabiya_crawl.reading.translations import is_language_chooser, translations_of

        if own_language(home) == lang and not is_language_chooser(home):
            return home
        url = translations_of(home).get(lang, home.url)
        if url != home.url and await self._is_in_scope(url) and await self._is_allowed(url):
            self._asked += 1
            if version := await self._open(url, Visit(may_follow=self._is_in_scope)):
                return version
        self.job.outcome.fall_short(CrawlError(Reason.NOTHING_FOUND, f"no version in {lang} at {home.url}"))
        return home

    async def _pack(self, home: Page, profile: Profile) -> None:
        from sabiya_crawl.business.demo.pack import Pack
        from sabiya_crawl.business.demo.plan import page_key, pages_to_read

        pack, read = Pack(profile), {page_key(home.url)}
        pack.add(home, "home")

        async def is_unread(url: str) -> bool:
            return page_key(url) not in read and await self._is_in_scope(url)

        for url, topic in pages_to_read(home, profile):
            if self._asked == DEMO.max_pages:
                break
            if await is_unread(url) and await self._is_allowed(url):
                self._asked += 1
                if page := await self._open(url, Visit(may_follow=is_unread)):
                    read.add(page_key(page.url))
                    pack.add(page, topic)
        for item in pack.items():
            if isinstance(item, PageText) and item.truncated:
                self.job.outcome.fall_short(CrawlError(Reason.TRUNCATED, item.url))
            await self.job.emit(item)

    async def _is_in_scope(self, url: str) -> bool:
        return url in self.job.context.scope

    async def _is_allowed(self, url: str) -> bool:
        return (await self.job.robots(url)).rules.verdict(url).allowed

    async def _open(self, url: str, visit: Visit) -> Page | None:
        try:
            response = await self.job.fetch(url, visit)
            if response.status in REDIRECTS:
                return None
            page = self.job.page(response)
            if reason := why_unusable(page):
                raise CrawlError(reason, page.url)
            return page
        except CrawlError as error:
            if error.reason not in _NOT_FOR_US:
                self.job.outcome.fall_short(error)
            return None

    async def _screenshot(self, url: str, file: Path | None) -> None:
        if file is None:
            return
        from sabiya_crawl.business.screenshots import take_screenshot

        try:
            screenshot = await take_screenshot(self.job.context.config, url, file, SCREENSHOT.timeout)
        except CrawlError as error:
            # A missing or wrong key is nothing that the site's owner can correct.
            reason = Reason.INTERNAL_ERROR if error.reason is Reason.INVALID_ARGUMENT else error.reason
            self.job.outcome.fall_short(CrawlError(reason, f"no screenshot: {error.detail}"))
        else:
            screenshot.file = self.job.outcome.as_served(screenshot.file)
            await self.job.emit(screenshot)
