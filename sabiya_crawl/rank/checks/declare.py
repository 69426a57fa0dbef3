"""How a check is declared. Each decorator adds one to `CHECKS`, from which everything else follows.

A check's id is its function's name, with hyphens: `title_missing` declares `title-missing`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any

from sabiya_crawl.rank.checks.weights import BY_CHECK, BY_SEVERITY, ON_HOMEPAGE
from sabiya_crawl.rank.items import Severity
from sabiya_crawl.rank.site.document import Document
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Hit
from sabiya_crawl.rank.text import quoted, some
from sabiya_crawl.reports.text import Text, readable

# A page with more separate faults of one kind, such as a directory, is one finding that lists them.
_MOST_CAUSES = 20

# The problem, why it matters, and how to fix it.
Wording = tuple[str, str, str]


# A page test gives anything false to pass. Otherwise it gives True when there is nothing to add, its
# evidence, a list of the pictures or links at fault, or a hit for each separate cause.
Found = Text | str | bool | list[str] | list[Hit] | None
PageTest = Callable[[Document], Found]
SiteTest = Callable[[Site], Iterable[Hit]]

# The pages that a check may be run `on`.
read = attrgetter("is_read")
whole = attrgetter("is_whole")
with_content = attrgetter("has_content")
for_search = attrgetter("is_for_search")


def nothing(site: Site) -> bool:
    """All that a check of robots.txt needs, since every audit has that."""
    return True


@dataclass(frozen=True)
class Check:
    id: str
    area: "Area"
    severity: Severity
    problem: Text
    why: Text
    fix: Text
    # A check has one test: of each page that it `applies` to, or of a site that has what it `needs`.
    page_test: PageTest | None = None
    applies: Callable[[CheckedPage], bool] = read
    site_test: SiteTest | None = None
    needs: Callable[[Site], object] = nothing
    # The addresses that it would have had to ask for, and did not. With any, it cannot pass.
    unexamined: Callable[[Site], list[str]] | None = None

    @property
    def weight(self) -> float:
        return BY_CHECK.get(self.id, BY_SEVERITY[self.severity])

    @property
    def home_weight(self) -> float:
        """The weight when the homepage itself fails."""
        return ON_HOMEPAGE.get(self.id, self.weight)

    @property
    def is_tip(self) -> bool:
        return self.severity == "notice"

    def hits_from(self, found: Found, url: str) -> list[Hit]:
        if isinstance(found, list):
            hits = [item for item in found if isinstance(item, Hit)]
            if 0 < len(hits) <= _MOST_CAUSES:
                return hits
            details = tuple(item.cause or "" if isinstance(item, Hit) else item for item in found)
            return [Hit(url, _naming(details[:4]), details=details)]
        if isinstance(found, str):
            return [Hit(url, quoted(found))]
        return [Hit(url, found if isinstance(found, Text) else self.problem)]


# A template repeats its faults on every page.
@lru_cache(maxsize=1_024)
def _naming(details: tuple[str, ...]) -> Text:
    return quoted(some(map(readable, details)))


CHECKS: dict[str, Check] = {}


@dataclass(frozen=True)
class Area:
    id: str
    name: Text

    def page(
        self, severity: Severity, en: Wording, ar: Wording, on: Callable[[CheckedPage], bool] = read
    ) -> Callable[[PageTest], None]:
        """A check of one page's markup, run `on` the pages that it can be decided for."""
        return lambda test: self._add(test.__name__, severity, en, ar, page_test=test, applies=on)

    def site(
        self,
        severity: Severity,
        en: Wording,
        ar: Wording,
        needs: Callable[[Site], object] = lambda site: site.read,
        unexamined: Callable[[Site], list[str]] | None = None,
    ) -> Callable[[SiteTest], None]:
        """A check across pages or of a file. Without what it `needs`, it ends as not checked."""
        return lambda test: self._add(
            test.__name__, severity, en, ar, site_test=test, needs=needs, unexamined=unexamined
        )

    def _add(self, name: str, severity: Severity, en: Wording, ar: Wording, **test: Any) -> None:
        problem, why, fix = map(Text, en, ar)
        check = Check(name.replace("_", "-"), self, severity, problem, why, fix, **test)
        CHECKS[check.id] = check


INDEXING = Area("indexing", Text("Being found", "الظهور في البحث"))
CONTACT = Area("contact", Text("Being reached", "وصول العملاء إليك"))
LOCAL = Area("local", Text("Local search", "البحث المحلي"))
CONTENT = Area("content", Text("Titles and content", "العناوين والمحتوى"))
LINKS = Area("links", Text("Links and addresses", "الروابط"))
LANGUAGES = Area("languages", Text("Languages", "اللغات"))
EXPERIENCE = Area("experience", Text("Phones, speed and images", "الجوال والسرعة والصور"))
SECURITY = Area("security", Text("Trust and security", "الثقة والأمان"))
AI = Area("ai", Text("AI search and sharing", "بحث الذكاء الاصطناعي والمشاركة"))
AREAS = (INDEXING, CONTACT, LOCAL, CONTENT, LINKS, LANGUAGES, EXPERIENCE, SECURITY, AI)
