from typing import Any

from sabiya_crawl.engine.context import Component
from sabiya_crawl.items import Article, FullArticle


class ExcerptPipeline(Component):
    """Keep an article's text private unless the operator asked for it (F13)."""

    def process_item(self, item: Any) -> Any:
        if isinstance(item, FullArticle) and not getattr(self.crawler.spider, "exports_text", False):
            return Article(**item.model_dump(exclude={"text"}))
        return item
