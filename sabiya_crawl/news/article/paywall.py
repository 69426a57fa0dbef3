"""Whether the publisher says that an article is not free to read."""

import re
from itertools import islice
from typing import Any

from sabiya_crawl.news.article.declared import Declared
from sabiya_crawl.news.article.layout import Layout
from sabiya_crawl.reading.structured import listed, objects

_NOT_FREE = re.compile(r"""isAccessibleForFree\\?["']\s*+:\s*+\\?["']?false""", re.IGNORECASE)
_LOCKED = re.compile(
    r"\W*+(?:(?:subscribe|register|(?:sign|log) in)(?: now)? to (?:continue|keep) reading"
    r"|(?:this|the rest of (?:this|the)) (?:article|story|content) is (?:only )?"
    r"(?:for|available to|reserved for) (?:paying |paid |our )?(?:subscribers|members)"
    r"|(?:هذا|هذه|بقية) (?:المقال|المحتوى|المادة|التقرير|الخبر)\S? (?:\S+ )?للمشتركين"
    r"|اشترك (?:الآن )?(?:لمتابعة|لمواصلة|لإكمال|لقراءة) (?:القراءة|المقال|قراءة|بقية))",
    re.IGNORECASE,
)
_LONGEST_NOTICE = 200
_NOT_IN_THE_TEXT = (
    "aside, nav, footer, blockquote, [hidden], [aria-hidden=true], [role=dialog], [style*=none i], "
    ".hidden, .hide, .d-none, [class*=modal i]"
)


def is_paywalled(declared: Declared) -> bool:
    """Whether the page declares it. Paywall scripts and pleas to subscribe stand on free pages too."""
    parts = [part for value in declared.values("hasPart") for part in objects(value)]
    # With no object for the article itself, any that the page has must speak for it.
    nodes = [*declared.nodes, *parts] or declared.page.json_ld
    free: list[Any] = [node.get("isAccessibleForFree") for node in nodes]
    free += [node.get("isAccessibleForFree") for node in declared.page.json_ld if "cssSelector" in node]
    free += islice(declared.microdata("isAccessibleForFree"), 3)
    free += declared.metas("isaccessibleforfree")
    if not any("isAccessibleForFree" in node for node in declared.page.json_ld):
        # A block that is not valid JSON still says what the publisher means.
        blocks = (script.text for script in declared.page.tags["script"])
        if any(_NOT_FREE.search(block) for block in blocks if "ccessibleFor" in block):
            return True
    tiers = declared.metas("article:content_tier", "og:article:content_tier")
    return any(map(_is_false, free)) or any(tier.lower() in ("locked", "metered") for tier in tiers)


def _is_false(value: Any) -> bool:
    return any(
        answer is False or (isinstance(answer, str) and answer.strip().lower().rpartition("/")[2] == "false")
        for answer in listed(value)
    )


def shows_a_paywall(layout: Layout, body: list[int]) -> bool:
    """Whether a notice within the text, or just after it, tells the reader that the rest is locked."""
    if not body:
        return False
    for block in layout.blocks[body[0] : body[-1] + 5]:
        if len(block.text) < _LONGEST_NOTICE and _LOCKED.match(block.text):
            element = layout.boxes[block.box].element
            if element.closest(_NOT_IN_THE_TEXT) is None:
                return True
    return False
