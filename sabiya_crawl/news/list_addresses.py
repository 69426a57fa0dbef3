"""The addresses of homepages and of archive, search, tag, topic and profile pages (F7)."""

import re
from collections.abc import Set

from sabiya_crawl.reading.addresses import FRONT_PATH, path_of, without_ending
from sabiya_crawl.reading.text import WORD, fold, folded_pattern, spoken
from sabiya_crawl.reading.urls import bare_host, site_of

_TAGS = (
    "tags?|tagged|tagi|tagy|labels?|key ?words?|hashtags?|topics?|taxonomy|subjects?|entity|entities"
    "|search|thema|themen|schlagw(?:ort|orte|örter)|stichwort|suche|thèmes?|sujets?|mots? clés?|étiquettes?"
    "|recherche|temas?|etiquetas?|buscar|buscador|busca|búsqueda|pesquisa|assuntos?|tópicos?|tudo sobre"
    "|argoment[io]|ricerca|cerca|onderwerp(?:en)?|zoeken|trefwoord|emner?|ämnen?|tagg|aihe|temat|szukaj|címke"
    "|etiket(?:ler)?|haberleri|konu(?:lar|ları)?|arama|topik|cari|тег|теги|метк[аи]|тем[аы]|поиск|tegi?|poisk"
    "|وسم|وسوم|بحث|نتائج البحث|مواضيع|موضوعات|كلمات (?:ال)?(?:دلالية|مفتاحية|دالة)|هاشتا[غجق]"
    "|برچسب|جستجو|ٹیگ|תגית|תגיות|נושא|टैग|विषय|标签|標籤|タグ|태그|ετικέτα"
)
_PEOPLE = (
    "authors?|writers?|columnists?|contributors?|journalists?|reporters?|correspondents?|editors?|bloggers?"
    "|profiles?|users?|members?|people|persons?|staff|team|bios?|byline|by|experts?"
    "|autor(?:en|in|es|a|e|i|zy)?|auteurs?|journalistes?|chroniqueurs?|signataires?|profil[eo]?|perfil(?:es)?"
    "|personen|personas?|personne|personnalités?|personajes?|firmas?|col[ou]m?nistas?|usuarios?|utente"
    "|yazar(?:lar)?|köşe yazarları|muhabir|penulis|forfatter|författare|szerző|авторы?|персон[аы]|avtory?"
    "|كاتب|كاتبة|كتاب|كتاب (?:ال)?(?:رأي|مقالات?|أعمدة)|مؤلف|محرر|مراسل|شخصية|شخصيات|ملف (?:ال)?شخصي"
    "|عضو|أعضاء|kat[ei]b|kuttab|نویسنده|مصنف|כותב|लेखक|作者|著者"
)
_SECTIONS = "categor(?:y|ies|ie|ias?)|kategori(?:e|en|a)?|تصنيف|تصنيفات"
# "author-profile", "TagDetails.aspx" and "our-team" name the same pages.
_FOLDER = folded_pattern(
    rf"(?:(?:our|all|view|show|news) ?)?(?:ال)?(?:(?P<tag>{_TAGS})|(?P<person>{_PEOPLE})|{_SECTIONS})"
    r"(?: ?(?:page|pages|profile|details?|archives?|results?|list|articles)|(?<=[a-z]) \d+)?"
)
_ARCHIVE = folded_pattern(
    r"/(?:page|seite|pagina|sayfa|صفحة)[/-]\d+$|^(?:/[a-z]{2})?/(?:19|20)\d\d(?:/\d\d?){1,2}$"
    r"|/(?:archiv(?:es?|o|io)?|arquivo|arşiv|архив|(?:ال)?أرشيف)(?:\.\w+)?(?:/(?:19|20)\d\d(?:[/-]\d\d?){0,2})?$"
)
_LIST_PARAMETER = re.compile(
    r"[sqm]|search|query|cat|paged?|lang|(?:tag|author|writer|topic|keyword)s?(?:_?id)?"
)
_LIST_HOST = re.compile(r"(?:tags?|topics?|search|authors?|profiles?)\.")
_DATED = re.compile(r"/(?:19|20)\d\d[/-]?\d\d?(?:[/-]?\d\d?)?[/-].*[^\W\d]{3}(?<!/page)(?![^\W\d])")
_GATE = folded_pattern(
    r"/(?:subscribe|subscriptions?|paywall|register|sign-?up|abo|abonnement|suscripción|(?:ال)?اشتراك|consent)"
    r"(?:\.\w+)?/?$"
)
_DEEPEST = 12
_COLUMNS = frozenset({"articles", "article", "opinion", "opinions", "columns"})
_ARTICLE_NUMBER = re.compile(r"/(?:article|story|news)/\d{5,}(?:/|$)")
# Some sites sort their topics by kind, and the names of these can be long.
_KINDS_OF_TOPIC = re.compile(
    r"people|persons?|compan(?:y|ies)|organi[sz]ations?|institutions?|subjects?|places?|destinations?|events?"
)
# In words: what follows a list's own name is an article filed under it from this length.
_UNDER_A_TAG, _UNDER_A_KIND, _UNDER_A_PERSON, _UNDER_A_SECTION = 3, 6, 4, 3
# "People" and "writers" are also sections of the news. Without its particles, a name is shorter than this.
_LONGER_THAN_A_NAME = 6
_PARTICLES = frozenset(
    fold("عبد بن بنت آل أبو الدين د bin bint ibn al el abu abd abdul de la van von dr and و").split()
)


def is_list_address(url: str, parameters: Set[str]) -> bool:
    """`parameters` are the names in its query that are not for tracking, in lower case."""
    path = fold(path_of(url))
    if FRONT_PATH.fullmatch(path):
        return all(map(_LIST_PARAMETER.fullmatch, parameters))
    host = bare_host(url)
    if _ARCHIVE.search(path) or (_LIST_HOST.match(host) and host != site_of(url)):
        return True
    folders = without_ending(path).split("/")[1:]
    if folders[-1].startswith("@"):
        return True
    for place, folder in enumerate(folders):
        named = _FOLDER.fullmatch(spoken(folder)) if len(folder) < 30 else None
        if named and not _is_filed_under(named, folders[:place], folders[place + 1 : place + _DEEPEST]):
            return True
    return False


def is_barred_list(url: str) -> bool:
    """For the address of a list: whether it is an archive, search, tag, topic or profile page."""
    path = fold(path_of(url))
    named = filter(None, (_FOLDER.fullmatch(spoken(folder)) for folder in path.split("/")))
    return bool(_ARCHIVE.search(path)) or "/@" in path or any(one["tag"] or one["person"] for one in named)


def is_gate_address(url: str) -> bool:
    """Whether it is where a site sends readers who have not paid, registered or consented."""
    return bool(_GATE.search(fold(path_of(url))))


def _is_filed_under(named: re.Match[str], before: list[str], after: list[str]) -> bool:
    """Whether the folders after a list's word go on to one article."""
    rest = f"/{'/'.join(after)}"
    if (
        _DATED.search(rest)
        or _ARTICLE_NUMBER.search(rest)
        or _ARTICLE_NUMBER.match(f"/{'/'.join(before[-2:])}")
    ):
        return True
    names = [folder for folder in after if not folder.isdigit()]
    lengths = [len(WORD.findall(name)) for name in names]
    has_id = bool(after) and after[-1].isdigit() and len(after[-1]) > 5
    if named["tag"]:
        shortest = _UNDER_A_KIND if any(map(_KINDS_OF_TOPIC.fullmatch, after[:-1])) else _UNDER_A_TAG
        return len(lengths) > 1 and _words_in(names[-1]) >= shortest
    if not named["person"]:
        return (len(lengths) > 1 and lengths[-1] >= _UNDER_A_SECTION) or (has_id and bool(lengths))
    # Papers file their columns under /articles/authors/, perhaps a name, and a number.
    if has_id and _COLUMNS.intersection(before):
        return True
    if len(lengths) == 1:
        return _words_in(names[0]) >= _LONGER_THAN_A_NAME
    return bool(lengths) and lengths[-1] >= _UNDER_A_PERSON


def _words_in(name: str) -> int:
    return sum(word not in _PARTICLES for word in WORD.findall(name))
