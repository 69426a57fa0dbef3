"""The homepage as Google, a chat app and an AI assistant would present it."""

from sabiya_crawl.rank.report.words import WORDS
from sabiya_crawl.rank.site.model import Site
from sabiya_crawl.rank.site.page import CheckedPage, Preview
from sabiya_crawl.rank.text import DESCRIPTION_ROOM, TITLE_ROOM, file_name, width
from sabiya_crawl.reports.text import Text, clip, readable


def search_result(home: CheckedPage) -> Preview:
    """Without a title or a description, Google takes words from the page."""
    facts = home.facts
    title = facts.title or next(iter(facts.h1), "")
    return Preview(_cut(title, TITLE_ROOM), _cut(facts.description or home.opening, DESCRIPTION_ROOM))


def chat_card(home: CheckedPage) -> Preview:
    """The picture is only named, since the report loads nothing."""
    title, description, image = home.preview
    title, description = title or home.facts.title or "", description or home.facts.description or ""
    return Preview(clip(title, 90), clip(description, 110), image and readable(file_name(image)))


def what_can_be_learned(site: Site) -> list[tuple[Text, str | None]]:
    facts = site.facts
    known = {
        "name": facts.name,
        "offering": facts.offering,
        "place": facts.whereabouts,
        "hours": "; ".join(facts.hours),
        "phone": facts.phone,
        "whatsapp": facts.whatsapp,
        "email": facts.email,
    }
    return [(WORDS[f"fact:{name}"], clip(value, 240) if value else None) for name, value in known.items()]


def _cut(text: str, room: int) -> str:
    words = clip(text, 2 * room).split()
    kept = len(words)
    while kept > 1 and width(" ".join(words[:kept])) > room:
        kept -= 1
    return " ".join(words[:kept]) + " …" * (kept < len(words))
