"""Each box's role once its content is known: other stories, consent notices, and text that is misnamed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sabiya_crawl.news.article.labels import Role
from sabiya_crawl.news.article.layout import Box
from sabiya_crawl.news.article.prose import Prose, Size
from sabiya_crawl.reading.markup import look_of
from sabiya_crawl.reading.outline import HEADINGS

_CLOCK = re.compile(r"\d:\d\d")
_DATED = "time, [class*=date i]:not([class*=update i]), [class*=byline i]"
_FEWEST_ENTRIES = 3
# A section of the text has at most this share of it in links.
_FEW_LINKS = 0.15
_LONGEST_NOTICE = 1_000


def settled_roles(prose: Prose, entries: set[int]) -> list[Role]:
    boxes = prose.boxes
    roles = [Role.PLAIN if box.role and _is_misnamed(prose, box) else box.role for box in boxes]
    enough = min(2 * Size.PASSAGE, prose.of(boxes[0]) / 2)
    for index in (*_other_articles(prose, entries, enough), *_twins(prose)):
        roles[index] = Role.FOREIGN if prose.of(boxes[index]) > enough else max(roles[index], Role.CLUTTER)
    for index in prose.notices:
        box = boxes[around := boxes[prose.blocks[index].box].parent]
        is_notice = index - box.first < 3 and prose.of(box) < _LONGEST_NOTICE
        if around > 0 and is_notice and not prose.holds_headline(box):
            roles[around] = Role.FOREIGN
    # A wrapper of both headline and text is no clutter, whatever its name.
    bodies = (box for box in boxes if box.role is Role.BODY and box.first > prose.headline)
    named = next((box for box in bodies if prose.of(box) > Size.PARAGRAPH), None)
    for index in _around_headline(prose):
        box = boxes[index]
        has_text = prose.of(box) > enough or box.tag == "form" or (named and named.end <= box.end)
        if roles[index] >= Role.CLUTTER and has_text:
            roles[index] = Role.PLAIN
    return roles


def live_entries(prose: Prose) -> set[int]:
    """The entries of a live blog: several articles side by side, each with a time and no story's link."""
    groups = defaultdict(set)
    for index, box in enumerate(prose.boxes):
        if box.tag == "article" and box.first > prose.headline >= 0 and prose.of(box) > Size.PARAGRAPH:
            opening = " ".join(block.text for block in prose.blocks[box.first : box.first + 2])
            is_timed = _CLOCK.search(opening[:80]) and "h1" not in prose.tags[box.first : box.first + 4]
            if is_timed and not prose.is_teaser(box):
                groups[box.parent].add(index)
    return {index for group in groups.values() if len(group) >= _FEWEST_ENTRIES for index in group}


def _around_headline(prose: Prose) -> Iterator[int]:
    index = prose.blocks[prose.headline].box if prose.headline >= 0 else -1
    while index >= 0:
        yield index
        index = prose.boxes[index].parent


def _other_articles(prose: Prose, entries: set[int], enough: float) -> Iterator[int]:
    """Teasers and whole stories beside or inside the `<article>` that has the headline."""
    articles = [(index, box) for index, box in enumerate(prose.boxes) if box.tag == "article"]
    own = [box for _, box in articles if prose.holds_headline(box) and prose.of(box) > enough / 2]
    for index, box in articles if own else ():
        is_other = prose.of(box) < prose.of(own[-1]) / 3 or box.first >= own[-1].end or prose.is_teaser(box)
        if is_other and not prose.holds_headline(box) and index not in entries:
            yield index


def _twins(prose: Prose) -> Iterator[int]:
    """Boxes that the template drew as it drew the article's, each with a heading and a date of its own."""
    around = (prose.boxes[index] for index in _around_headline(prose))
    story = next((box for box in around if prose.between(prose.headline, box.end) > Size.PASSAGE), None)
    if story is None or not story.element.attr("class") or story.element.select_one(_DATED) is None:
        return
    look = look_of(story.element)
    for index, box in enumerate(prose.boxes):
        if box.first >= story.end and box.tag == story.tag and prose.of(box) > Size.PASSAGE:
            is_headed = not HEADINGS.isdisjoint(prose.tags[box.first : min(box.end, box.first + 4)])
            if is_headed and look_of(box.element) == look and box.element.select_one(_DATED) is not None:
                yield index


def _is_misnamed(prose: Prose, box: Box) -> bool:
    """Whether a box that is named like clutter is a part of the text."""
    size = prose.of(box)
    if size < Size.PARAGRAPH or box.role is not Role.CLUTTER or box.tag not in ("div", "section"):
        return False
    if prose.linked(box) > _FEW_LINKS * size:
        return False
    if prose.tags[box.first] in HEADINGS and box.is_named_after(prose.blocks[box.first].text):
        return True
    is_long = size > 3 * Size.PASSAGE and prose.paragraphs(box.first, box.end) >= 4
    return is_long and box.first > prose.headline and box.is_vaguely_named
