"""The crawlers whose access is judged, whose they are, and what blocking each one costs."""

from typing import NamedTuple

from sabiya_crawl.rank.items import CrawlerKind


class Crawler(NamedTuple):
    name: str
    operator: str
    kind: CrawlerKind
    # What a site that blocks it is left out of.
    product: str = ""
    # The name whose rules it follows when robots.txt does not name it.
    otherwise: str = ""


GOOGLE = Crawler("Googlebot", "Google", "search", "Google Search, AI Overviews")
BING = Crawler("Bingbot", "Microsoft", "search", "Bing, Copilot")
SEARCH_ENGINES = (GOOGLE, BING)
CRAWLERS = (
    *SEARCH_ENGINES,
    Crawler("OAI-SearchBot", "OpenAI", "search", "ChatGPT"),
    Crawler("Claude-SearchBot", "Anthropic", "search", "Claude"),
    Crawler("PerplexityBot", "Perplexity", "search", "Perplexity"),
    Crawler("Applebot", "Apple", "search", "Siri, Spotlight", otherwise="Googlebot"),
    Crawler("Meta-WebIndexer", "Meta", "search", "Meta AI"),
    # It governs Gemini's answers as well as its training, and has no effect on Google Search.
    Crawler("Google-Extended", "Google", "assistant", "Gemini"),
    Crawler("ChatGPT-User", "OpenAI", "assistant", "ChatGPT"),
    Crawler("Claude-User", "Anthropic", "assistant", "Claude"),
    Crawler("Perplexity-User", "Perplexity", "assistant", "Perplexity"),
    Crawler("DuckAssistBot", "DuckDuckGo", "assistant", "DuckDuckGo"),
    Crawler("GPTBot", "OpenAI", "training"),
    Crawler("ClaudeBot", "Anthropic", "training"),
    Crawler("Applebot-Extended", "Apple", "training"),
    Crawler("meta-externalagent", "Meta", "training"),
    Crawler("CCBot", "Common Crawl", "training"),
    Crawler("Bytespider", "ByteDance", "training"),
)
