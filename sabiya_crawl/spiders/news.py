from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from sabiya_crawl.items import Article, FullArticle, Model
from sabiya_crawl.policy.sofaar import NEWS
from sabiya_crawl.reading.urls import typed_list
from sabiya_crawl.spiders.arguments import InputFile
from sabiya_crawl.spiders.base import JobSpider


def _readable(path: Path) -> Path:
    from sabiya_crawl.news.sources.lists import read_list

    read_list(path)
    return path


Addresses = Annotated[list[list[str]], BeforeValidator(lambda text: typed_list(str(text)))]
SourceList = Annotated[InputFile, AfterValidator(_readable)]


class NewsArgs(Model):
    url: Addresses = Field(
        [],
        description="Homepages, feeds or sitemaps, separated by commas. With no source, all stored ones",
    )
    sources: SourceList | None = Field(None, description="A text, CSV or OPML file of sources")
    watch: bool = Field(False, description="Go on until stopped")
    text: bool = Field(False, description="Also give each article's full text")


class NewsSpider(JobSpider[NewsArgs]):
    """Poll the sources that are due, and fetch each new article once (F5-F10, F13)."""

    name = "news"
    feature = NEWS
    arguments = NewsArgs
    rows = Article
    other_items = (FullArticle,)
    open_to_commands = False
    exports_text = False

    async def run(self, args: NewsArgs) -> None:
        # Every job imports every spider, so the store and the readers load only here.
        from sabiya_crawl.news.sources.listed import Listed
        from sabiya_crawl.news.sources.lists import read_list

        if args.watch:
            from sabiya_crawl.news.crawl.watch import follow
        else:
            from sabiya_crawl.news.crawl.round import follow

        self.exports_text = args.text
        self.rows = FullArticle if args.text else Article
        given = [Listed(urls, None, []) for urls in args.url] + (
            read_list(args.sources) if args.sources else []
        )
        await follow(self.job, given)
