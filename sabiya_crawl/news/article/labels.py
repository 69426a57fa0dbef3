"""What an element's class and id say about it."""

import re
from enum import IntEnum
from functools import lru_cache

from sabiya_crawl.reading.markup import name_words


class Role(IntEnum):
    PLAIN = 0
    # Named as the article's text.
    BODY = 1
    # Named as something that surrounds an article. A layout wrapper may carry such a name too.
    CLUTTER = 2
    # Prose that is not the article, however long: comments, consent notices.
    FOREIGN = 3


_PLAIN = Role.PLAIN
# Each word has a space before it, which is much quicker to search for than a word boundary.
_FOREIGN = re.compile(
    r" (?:comments?|commentlist|kommentare?|comentarios?|disqus|respond|replies"
    r"|cookies?|cookie(?:bar|banner|notice|bot)|consent|gdpr|onetrust|didomi|qc cmp|cmpbox)\b"
)
_CLUTTER = re.compile(
    r" (?:ads?|adv|advert\w*|adsense|dfp|sponsor\w*|promo\w*|banner|outbrain|taboola|commercial|anzeige"
    r"|share\w*|sharing|social|follow|addthis|toolbar|tools|print|rating|likes?|vote|poll"
    r"|related\w*|recommend\w*|recirc\w*|popular|trending|most read|teasers?|read ?(?:more|also|next)|also"
    r"|more (?:stories|news|articles|on|from|link)|see more|next|prev|previous|latest|suggest\w*"
    r"|newsletter\w*|subscri(?:be|ption)|sign ?up|login|cta|donat\w*|modal|popup|tooltip|dropdown"
    r"|nav|navbar|navigation|menu|breadcrumbs?|pagination|pager|sidebar|aside|rail|footer|masthead|toc"
    r"|byline|authors?|bio|meta|metadata|date|timestamp|published|updated|tags|topics|keywords|kicker"
    r"|\w*caption|credits?|copyright|disclaimer|disclosure|gallery|slideshow|carousel|slider"
    r"|(?:video|audio|media|jw) ?player"
    r"|sr only|visually ?hidden|screen reader|nocontent|noprint|infobox|factbox|pull ?quote"
    r"|fallback|not prose|ticker|breaking|clamp)\b"
)
# Templates also give these names to the text's own sections and wrappers.
_VAGUE = re.compile(
    r" (?:gallery|slideshow|carousel|slider|toc|nav|tools|share|social|follow|next|print|rating|topics"
    r"|tags|date|meta|also|banner|rail|updated|published|subscription|menu|dropdown|cta|not prose"
    r"|latest|ads?)\b"
)
_BODY = re.compile(
    r" (?:(?:article|story|post|entry|news|blog|body|rich|main) ?(?:body|content|text|details?)"
    r"|content (?:body|text))\b"
)
# Each name of two words above has one of these in it.
_OPENERS = frozenset(
    {"qc", "read", "more", "sign", "player", "only", "hidden", "reader", "pull", "prose", "body", "content"}
    | {"text", "detail", "details"}
)
_IN_A_HASH = re.compile(r"\d[aA]d|(?<![a-zA-Z])ad(?=\d+[a-f])")
# These name a state or a subject of the element, as in "has-sidebar" and "category-social".
_INCIDENTAL = re.compile(
    r"(?:tag|category|format|type|status|topic|section)-|comments?-(?:open|closed|enabled)|.*[:\[]"
)
_QUALIFIER = re.compile(r" (?:has|with|without|no|not|is|enable|enabled|show|allow)\b.*")
# A site's template has about a hundred labels, and a crawl goes round hundreds of sites in turn.
_REMEMBERED = 40_000


@lru_cache(maxsize=_REMEMBERED)
def role_of(label: str) -> Role:
    """The role that a class list suggests."""
    names = label.split()[:40]
    # Medium's classes are made-up pairs of letters.
    if "ad" in names and sum(len(name) == 2 for name in names) > 2:
        names.remove("ad")
    if not any(roles := [*map(_role, names)]):
        return _PLAIN
    return Role.BODY if Role.BODY in roles and Role.FOREIGN not in roles else max(roles)


def is_vague(label: str) -> bool:
    """Whether nothing but vague words makes clutter of this class list."""
    return not _CLUTTER.search(_VAGUE.sub("", f" {words_of(label)}"))


def words_of(name: str) -> str:
    """`articleBody__main` as `article body main`."""
    return " ".join(name_words(name))


@lru_cache(maxsize=_REMEMBERED)
def _role(name: str) -> Role:
    if not any(map(_may_name_a_role, name_words(name))) or _INCIDENTAL.match(name):
        return _PLAIN
    return _named_role(words_of(_IN_A_HASH.sub("", name[:200])))


@lru_cache(maxsize=_REMEMBERED)
def _may_name_a_role(word: str) -> bool:
    """Most class names are new to us, and hardly any of their words."""
    return word in _OPENERS or _named_role(word) is not _PLAIN


def _named_role(words: str) -> Role:
    words = _QUALIFIER.sub("", f" {words}")
    if _FOREIGN.search(words):
        return Role.FOREIGN
    if _CLUTTER.search(words):
        return Role.CLUTTER
    return Role.BODY if _BODY.search(words) else _PLAIN
