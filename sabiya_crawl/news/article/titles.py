"""A declared title's parts, and how it relates to another wording of the headline."""

import re

from sabiya_crawl.reading.text import key

_SEPARATOR = re.compile(r" [-–—ـ|·•»/:]{1,2} |[|｜]")
# A dash or a colon may join a kicker to its headline, but these only ever add a name.
_BAR = re.compile(r"[|｜»/]|::")
_OUTLET = re.compile(r"(?:صحيفة|جريدة|مجلة|وكالة|بوابة|شبكة|موقع|قناة)(?: \S+){1,3}")


def without_site(title: str, site: set[str]) -> str:
    """`title` without the publisher's name before or after it. `site` holds the keys of its names."""
    if key(title) in site:
        return ""
    cuts = list(_SEPARATOR.finditer(title))
    for cut in cuts:
        if key(title[cut.end() :]) in site:
            return title[: cut.start()].strip()
    if cuts and key(title[: cuts[0].start()]) in site:
        return title[cuts[0].end() :].strip()
    return title


def names_an_outlet(text: str) -> bool:
    return _OUTLET.fullmatch(text) is not None


def main_part(title: str) -> str:
    """The part of a title that dwarfs the others, which are then a section's and a site's names."""
    parts = sorted((part.strip() for part in _SEPARATOR.split(title)), key=len)
    is_clear = all(len(part) < len(parts[-1]) * 0.7 and part.count(" ") < 4 for part in parts[:-1])
    return parts[-1] if is_clear else title


def frames(title: str, heading: str) -> bool:
    """Whether `title` is `heading` with a section's or site's name before or after it."""
    cuts = list(_SEPARATOR.finditer(title))[:10]
    starts = [cut.end() for cut in cuts if _BAR.search(cut[0]) or names_an_outlet(title[: cut.start()])]
    ends = [cut.start() for cut in cuts]
    wanted = key(heading)
    return any(key(title[start:end]) == wanted for start in (0, *starts[:2]) for end in (*ends, len(title)))


def is_cut_from(title: str, whole: str) -> bool:
    """Whether `title` is the start of `whole`, cut at a length or at an unescaped quotation mark."""
    stem = title.rstrip(". …")
    if not whole.startswith(stem) or len(key(whole)) <= len(key(stem)):
        return False
    rest = whole[len(stem) :]
    return title.endswith(("..", "…")) or rest[0].isalnum() or rest.lstrip()[0] in "\"'" or len(stem) >= 100


def adds_a_kicker(title: str, other: str) -> bool:
    """Whether `title` is `other` after a few words and a colon."""
    kicker, _, rest = title.partition(": ")
    return len(kicker) < len(rest) and key(rest) == key(other)


def likeness(one: str, other: str) -> float:
    ours, theirs = set(one.lower().split()), set(other.lower().split())
    if len(ours) < 3 and one and one in other:
        return len(one) / len(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
