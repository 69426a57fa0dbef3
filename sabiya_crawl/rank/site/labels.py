"""What a link's words promise."""

from functools import lru_cache

from sabiya_crawl.reading.text import fold, folded_pattern

_LONGEST = 40
_SOCIAL = (
    r"instagram|facebook|twitter|tiktok|snapchat|linkedin|youtube|pinterest|telegram|whats-?app"
    r"|[اإ]نست[قغج]رام|فيس ?بوك|تويتر|تيك ?توك|سناب|يوتيوب|واتس"
)
SOCIAL = folded_pattern(_SOCIAL)
_DESTINATION = folded_pattern(
    rf"{_SOCIAL}|\b(?:call|phone|e-?mail|contact|book|appointment|reserv\w+|order|quote|directions|privacy"
    r"|terms|sitemap|about|services|prices|pricing|faqs?|gallery|portfolio|projects|careers)\b"
    r"|اتصل|تواصل|راسلنا|احجز|حجز|اطلب|الخصوصية|الشروط|من نحن|خدمات|الأسعار|الأسئلة|أعمالنا|مشاريع"
)


@lru_cache(maxsize=4_096)  # Menus repeat on every page.
def names_a_destination(label: str) -> bool:
    """Whether a visitor who taps these words expects to arrive somewhere."""
    return len(label) <= _LONGEST and _DESTINATION.search(fold(label)) is not None
