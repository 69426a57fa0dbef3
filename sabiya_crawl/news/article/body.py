"""Which blocks of a page are the article's text: first the box that holds it, then what to leave out."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from sabiya_crawl.news.article.authors import credit_in
from sabiya_crawl.news.article.labels import Role
from sabiya_crawl.news.article.layout import Box, Layout
from sabiya_crawl.news.article.phrases import (
    closes_the_text,
    ends_sentence,
    heads_other_stories,
    is_boilerplate,
    is_sign_off,
    is_wire_dateline,
)
from sabiya_crawl.news.article.prose import TEXT_TAGS, Prose, Size
from sabiya_crawl.news.article.roles import live_entries, settled_roles
from sabiya_crawl.reading.markup import look_of
from sabiya_crawl.reading.outline import HEADINGS

# Arabic prose often has no full stops. A line with a year in it may be a dateline.
_UNPUNCTUATED = re.compile(r"\W*+[\u0621-\u064a](?!.*\d{4})")
_PARTS_OF_A_TEXT = TEXT_TAGS | {"ul", "ol", "dl"}
_STRUCTURE = HEADINGS | {"li", "dd", "tr"}
# A layout wrapper may be named for its sidebar, so prose under such a name still counts for something.
_TRUST = {Role.PLAIN: 1.0, Role.BODY: 1.0, Role.CLUTTER: 0.4, Role.FOREIGN: 0.0}


class _Score:
    """How a box is chosen, and which of its parts are left out."""

    NAMED_AS_BODY = 1.3
    # However many links a box has, this share of its prose still counts.
    LEAST_OF_PROSE = 0.3
    # So much prose may stand between headline and text; each further stretch costs as much as the whole.
    NEAR, FURTHER = 500, 2_000
    # An inner box with this share of the prose is the article's. With the headline in it, less will do.
    NEARLY_ALL, WITH_HEADLINE = 0.8, 0.6
    # With these shares of their text in links, a list, a box and a line lead elsewhere.
    LINKED_LIST, LINKED_BOX, LINKED_LINE = 0.4, 0.55, 0.8
    # So many lines of advertisements and captions may stand between two parts of a text.
    GAP = 10


def find_body(layout: Layout, headline_at: int | None) -> list[int]:
    """The indexes of the article's blocks. `headline_at` is that of the headline's."""
    return _Finder(layout, headline_at).find() if layout.blocks else []


def _is_credit(line: str) -> bool:
    return credit_in(line) is not None or is_wire_dateline(line)


class _Finder(Prose):
    def __init__(self, layout: Layout, headline_at: int | None) -> None:
        super().__init__(layout, headline_at)
        self.links_elsewhere = layout.links_elsewhere
        self.entries = live_entries(self)
        self.roles = settled_roles(self, self.entries)

    def find(self) -> list[int]:
        if (root := self._container()) is None:
            return []
        found = self._inside(root)
        found += [index for part in self._further_parts(root, found) for index in self._inside(part)]
        return self._trimmed(self._without_inserts(self._without_asides(self._until_closed(found))))

    def _further_parts(self, root: int, found: list[int]) -> Iterator[int]:
        """Boxes soon after `root` that the template drew as it drew the one with most of the paragraphs."""
        boxes = self.boxes
        homes = Counter(boxes[self.blocks[i].box].parent for i in found if self.tags[i] == "p")
        if not homes or not (name := boxes[home := homes.most_common(1)[0][0]].element.attr("class")):
            return
        end = boxes[root].end
        for index in range(root + 1, len(boxes)):
            if (box := boxes[index]).first > end + _Score.GAP:
                return
            is_next = box.first >= end and self.of(box) > Size.PARAGRAPH
            if is_next and box.element.attr("class") == name and self._stands_as(index, home):
                yield index
                end = box.end

    def _stands_as(self, index: int, other: int) -> bool:
        """Whether two boxes have wrappers of the same look, up to the one that they share."""
        while index != other:
            one, two = self.boxes[index], self.boxes[other]
            if min(index, other) < 0 or look_of(one.element) != look_of(two.element) or one.tag == "article":
                return False
            if self.roles[index] >= Role.CLUTTER or self.is_teaser(one):
                return False
            index, other = one.parent, two.parent
        return True

    def _container(self) -> int | None:
        """The box that holds the most prose and the least of anything else, soon after the headline."""
        boxes, roles = self.boxes, self.roles
        gain, loss = [0.0] * len(boxes), [0.0] * len(boxes)
        for index, (block, weight) in enumerate(zip(self.blocks, self.weights, strict=True)):
            if weight < 0:
                loss[block.box] -= weight
            else:
                gain[block.box] += weight / 2 if index < self.headline else weight
        richest_child, clutter = [0] * len(boxes), Role.CLUTTER
        for index in range(len(boxes) - 1, 0, -1):
            if roles[index] < clutter:
                parent = boxes[index].parent
                gain[parent] += gain[index]
                loss[parent] += loss[index]
                if not richest_child[parent] or gain[index] > gain[richest_child[parent]]:
                    richest_child[parent] = index
        trust, least = [1.0] * len(boxes), [0] * len(boxes)
        best, best_score = None, 0.0
        for index, box in enumerate(boxes):
            role = roles[index]
            trust[index] = min(trust[box.parent], _TRUST[role]) if role else trust[box.parent]
            # A footer's one line must not pass for the article of a page that has none.
            least[index] = Size.PASSAGE if role is clutter and box.tag != "aside" else least[box.parent]
            if gain[index] <= least[index]:
                continue
            score = max(gain[index] - loss[index], gain[index] * _Score.LEAST_OF_PROSE) * trust[index]
            if role is Role.BODY:
                score *= _Score.NAMED_AS_BODY
            if 0 <= self.headline < box.first:
                score /= 1 + max(0, self.between(self.headline, box.first) - _Score.NEAR) / _Score.FURTHER
            if score > best_score:
                best, best_score = index, score
        return None if best is None else self._narrowed(best, gain, richest_child)

    def _narrowed(self, root: int, gain: list[float], richest_child: list[int]) -> int:
        """The innermost box that has nearly all of `root`'s prose, and its opening."""
        opening = self._opening(root)
        whole, inner = gain[root], root
        while inner := richest_child[inner]:
            box = self.boxes[inner]
            # What follows a box with the headline and several paragraphs is seldom more of the text.
            is_story = self.holds_headline(box) and self.paragraphs(self.headline, box.end) >= 3
            # A live blog's summary stands between its headline and its entries.
            if self.entries and box.first > self.headline:
                break
            if gain[inner] < (_Score.WITH_HEADLINE if is_story else _Score.NEARLY_ALL) * whole:
                break
            if box.first > opening or box.tag in _PARTS_OF_A_TEXT or self._follows_a_paragraph(box):
                break
            if box.end - box.first > 1:
                root = inner
        return root

    def _follows_a_paragraph(self, box: Box) -> bool:
        """Whether `box` holds only the rest of a text, as the wrapper that a paywall hides does."""
        parent = self.boxes[box.parent]
        before = ((self.boxes[self.blocks[i].box], self.weights[i]) for i in range(parent.first, box.first))
        return parent.role is Role.BODY and any(
            p.tag == "p" and p.parent == box.parent and not p.role and weight > Size.FULL_PARAGRAPH
            for p, weight in before
        )

    def _opening(self, root: int) -> int:
        """The first block that is a full paragraph, styled as most of the text is."""
        box = self.boxes[root]
        styles: Counter[str | None] = Counter()
        firsts: dict[str | None, int] = {}
        for index in range(max(box.first, self.headline), box.end):
            owner = self.boxes[self.blocks[index].box]
            if self.weights[index] > Size.FULL_PARAGRAPH and owner.tag == "p":
                style = owner.element.attr("class") or self.boxes[owner.parent].element.attr("class")
                styles[style] += len(self.blocks[index].text)
                firsts.setdefault(style, index)
        return firsts[styles.most_common(1)[0][0]] if styles else box.end

    def _inside(self, root: int) -> list[int]:
        """The blocks of `root` that no clutter encloses."""
        whole = self.boxes[root]
        kept = {root}
        for index in range(root + 1, len(self.boxes)):
            box = self.boxes[index]
            if box.first >= whole.end:
                break
            if box.parent in kept and box.end > box.first and not self._is_clutter(index, root):
                kept.add(index)
        span = range(whole.first, whole.end)
        if self.holds_headline(whole) and self.between(whole.first, self.headline) <= self.of(whole) / 2:
            span = range(self.headline + 1, whole.end)
        return [i for i in span if self.blocks[i].box in kept and i != self.headline and self._is_text(i)]

    def _is_clutter(self, index: int, root: int) -> bool:
        box, whole = self.boxes[index], self.of(self.boxes[root])
        prose = self.of(box)
        if self.roles[index] is Role.CLUTTER and box.parent == root and box.tag == "div":
            # An advertisement's unclosed <div> swallows the paragraphs that follow it.
            return prose < max(5 * Size.PASSAGE, whole / 3) or len(box.element.select(":scope > p")) < 4
        if self.roles[index] >= Role.CLUTTER:
            return True
        if box.tag == "p" or prose > whole / 3:
            return False
        length, linked = self.length(box), self.linked(box)
        is_list, has_lines = box.tag in ("ul", "ol"), box.end - box.first > 1
        if has_lines and linked > length * (_Score.LINKED_LIST if is_list else _Score.LINKED_BOX):
            return not (is_list and self.links_elsewhere(box))
        if box.tag in _PARTS_OF_A_TEXT:
            return False
        is_teaser = has_lines and self.is_teaser(box)
        if length > Size.PASSAGE + linked:
            return is_teaser and self.paragraphs(box.first, box.end) == 1 and not self.links_elsewhere(box)
        # Page builders set an icon beside each step or point, and a caption has no heading or list.
        tags = self.tags[box.first : box.end]
        is_point = has_lines and (not _STRUCTURE.isdisjoint(tags) or self.paragraphs(box.first, box.end) > 1)
        is_point = is_point and box.element.select_one("a[href]") is None
        return is_teaser or (not is_point and tags[0] not in ("tr", "li") and box.has_picture)

    def _is_text(self, index: int) -> bool:
        block = self.blocks[index]
        if block.linked > _Score.LINKED_LINE * len(block.text) and not block.text.startswith(
            ("http", "www.")
        ):
            if self.tags[index] in _STRUCTURE and self.links_elsewhere(self.boxes[block.box]):
                return True
            # A list of things links each one's heading, and then tells of it.
            is_heading = self.tags[index] in HEADINGS and len(block.text) < 50
            return is_heading and self.paragraphs(index, index + 4) >= 2
        return index not in self.notices and not is_boilerplate(block.text)

    def _until_closed(self, found: list[int]) -> list[int]:
        paragraphs = 0
        for n, index in enumerate(found):
            block = self.blocks[index]
            paragraphs += self.weights[index] > Size.PARAGRAPH
            closes = closes_the_text(block.text, is_heading=self.tags[index] in HEADINGS)
            if closes and paragraphs >= 2:
                return found[:n]
        return found

    def _without_asides(self, found: list[int]) -> list[int]:
        """Drop what stands under "Related stories", until two paragraphs, or one set as the text's are."""
        kept: list[int] = []
        paragraphs: list[int] = []
        is_aside = False
        for before, index in pairwise([*found[:1], *found]):
            is_aside |= len(paragraphs) > 1 and any(
                heads_other_stories(block.text) for block in self.blocks[before + 1 : index + 1]
            )
            box = self.blocks[index].box
            end = self.boxes[self.boxes[box].parent].end
            if self.weights[index] > Size.PARAGRAPH and (
                not is_aside
                or self.paragraphs(index, min(index + 2, end)) == 2
                or any(self._stands_as(box, other) for other in paragraphs[-5:])
            ):
                paragraphs.append(box)
                is_aside = False
            if not is_aside:
                kept.append(index)
        return kept

    def _without_inserts(self, found: list[int]) -> list[int]:
        """Drop repeats, and what widgets put between the paragraphs."""
        tags = {index: self.tags[index] for index in found}
        lengths = {index: len(self.blocks[index].text) for index in found}
        in_paragraphs = sum(lengths[i] for i in found if tags[i] in TEXT_TAGS) > 0.8 * sum(lengths.values())
        homes = {self.boxes[self.blocks[i].box].parent for i in found if tags[i] == "p" and lengths[i] > 80}
        seen, kept = set(), []
        for index in found:
            block = self.blocks[index]
            at_home = block.box in homes or self.boxes[block.box].parent in homes
            if in_paragraphs and tags[index] not in TEXT_TAGS and lengths[index] < (40 if at_home else 150):
                continue
            heads_links = index + 1 not in tags and self.weights[index + 1 : index + 2] < [
                Size.LINKED_HEADLINE
            ]
            if tags[index] in HEADINGS and heads_links:
                continue
            if lengths[index] < 60 or block.text not in seen:
                seen.add(block.text)
                kept.append(index)
        return kept

    def _trimmed(self, found: list[int]) -> list[int]:
        """Drop the labels before the first sentence, and the sign-offs after the last."""
        credits = [index for index in found[:-1][:3] if _is_credit(self.blocks[index].text)]
        found = [index for index in found if index not in credits]
        paragraphs = [index for index in found if self.tags[index] == "p"]
        if paragraphs == found and sum(self.weights[index] for index in found) < Size.PASSAGE / 3:
            return found
        start = next((n for n, index in enumerate(found) if self._is_sentence(index)), None)
        if start is None:
            return [index for index in found if self.weights[index] > 0]
        end = len(found)
        while end > start + 1 and self._is_tail(found[end - 1]):
            end -= 1
        return [*self._verse(found[:start]), *found[start:end], *self._verse(found[end:])]

    def _verse(self, edge: list[int]) -> list[int]:
        """Many short lines together are a poem, a timetable or a list of names, not labels."""
        lines = [i for i in edge if self.tags[i] == "p" and not self.blocks[i].linked]
        return lines if len(lines) >= 8 else []

    def _is_sentence(self, index: int) -> bool:
        block, weight = self.blocks[index], self.weights[index]
        if self.tags[index] == "li" and not block.linked and block.text.count(" ") >= 5:
            return True
        if weight > Size.SENTENCE or (weight > Size.WORDS and ends_sentence(block.text)):
            return True
        return not block.linked and block.text.count(" ") >= 10 and bool(_UNPUNCTUATED.match(block.text))

    def _is_tail(self, index: int) -> bool:
        block = self.blocks[index]
        tag = self.tags[index]
        if tag in ("li", "tr") or block.text.startswith("http"):
            return False
        return not self._is_sentence(index) or is_sign_off(block.text, linked=block.linked > 0)
