import argparse
import sys

from sabiya_crawl.engine.config import Config
from sabiya_crawl.engine.context import Context
from sabiya_crawl.engine.guard import load_addons
from sabiya_crawl.engine.outcome import Outcome
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import show
from sabiya_crawl.operating.console.refusals import check_log_level, exit_on_error
from sabiya_crawl.policy.outcomes import CrawlError, InvalidInput, Reason


class Command(PlainCommand):
    requires_crawler_process = True
    usage = "URL [--bot NAME]"
    summary = "Say whether we may fetch an address, by which rule, and how fast"
    description = (
        "Say whether a bot may fetch an address, by which robots.txt line, and at what pace, with any "
        "rate or block that the operator has set. The page itself is not fetched. robots.txt is, as a "
        "job would, unless the crawler has a current copy. So ask about SofaarBot on its own server."
    )

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument(
            "--bot",
            metavar="NAME",
            default="SabiyaBot",
            help="SabiyaBot (the default), SabiyaRankBot, SofaarBot, or the name in SOFAAR_IDENTITY",
        )

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        super().process_options(args, opts)
        with exit_on_error():
            check_log_level(self.settings)

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.operating.explain import ExplainSpider, feature_named

        if len(args) != 1:
            raise InvalidInput("write it as: explain URL [--bot NAME]")

        class Spider(ExplainSpider):
            feature = feature_named(opts.bot, config)

        Spider.check({"url": args[0]})
        assert self.crawler_process is not None
        crawler = self.crawler_process.create_crawler(Spider)
        load_addons(crawler)
        Context.of(crawler)
        self.crawler_process.crawl(crawler, url=args[0])
        self.crawler_process.start()
        if not isinstance(crawler.spider, Spider) or crawler.spider.explanation is None:
            raise Outcome.of(crawler).failure or CrawlError(Reason.CANCELLED)
        facts = crawler.spider.explanation.model_dump(mode="json")
        known = (
            {"fact": name.replace("_", " "), "value": facts[name]}
            for name in facts
            if facts[name] is not None
        )
        show(known if sys.stdout.isatty() else [facts])
