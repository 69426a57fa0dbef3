"""Who mends a finding, and where that is done on the site's platform."""

from sabiya_crawl.rank.checks.declare import Check
from sabiya_crawl.rank.fixes.platforms import STEPS, Task
from sabiya_crawl.rank.items import Who
from sabiya_crawl.reports.text import Text

# A check's task, by the start of its id. The first that fits counts. Any other is a change to the code.
_TASKS: dict[Task, tuple[str, ...]] = {
    "code": ("title-multiple", "description-multiple", "content-mixed", "link-hidden", "link-not-crawlable"),
    "canonical": ("canonical-", "content-duplicate"),
    "listing": ("title-", "description-", "open-graph-"),
    "visibility": ("page-noindex", "page-nofollow", "page-nosnippet", "page-noimageindex"),
    "robots": ("robots-", "ai-", "page-blocked", "resources-", "sitemap-not-in-robots", "sitemap-other-site"),
    "sitemap": ("sitemap-", "page-not-in-sitemap"),
    "data": ("business-data-", "business-name-"),
    "languages": ("hreflang-", "arabic-needs-script", "lang-", "dir-"),
    "pictures": ("image-alt-",),
    "host": (
        "https-",
        "certificate-",
        "address-",
        "page-server-",
        "page-timeout",
        "response-",
        "compression-",
    ),
    "text": (
        *("content-", "h1-", "heading-", "link-", "anchor-", "phone-", "whatsapp-", "email-", "contact-"),
        *("hours-", "map-", "business-", "page-orphan", "page-dead-end", "page-too-deep"),
    ),
}
_RUNS_ON = {"woocommerce": "wordpress"}


def steps_for(check: Check, platform: str | None) -> tuple[Who, Text | None]:
    """Who does it, and how, if the platform is one that we know."""
    task: Task = next((task for task, starts in _TASKS.items() if check.id.startswith(starts)), "code")
    if found := STEPS.get(_RUNS_ON.get(platform or "", platform or ""), {}).get(task):
        who, en, ar = found
        return who, Text(en, ar)
    # Any platform has an editor for these. A site without one is changed in its files.
    return "owner" if platform and task in ("text", "pictures", "listing") else "developer", None
