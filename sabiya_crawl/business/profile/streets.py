"""What a street address looks like, and how to cut one out of the words around it."""

import re
from functools import lru_cache

from sabiya_crawl.business.profile import gazetteer
from sabiya_crawl.business.profile.cities import AREA_WORDS, STREET
from sabiya_crawl.business.profile.words import words_of
from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import DIGIT, fold

BREAK = lazy_pattern(r"[,،|•·:;()~*]| [-–—/] ?|[-–—] |(?<=[ء-ي])[-–](?=[ء-ي])")
HOUSE_NUMBER = lazy_pattern(r"#?\d{1,6}(?:[-/]\d{1,4}|[A-Za-z])?,? (?:[A-Z]|\d+(?:st|nd|rd|th))")
# "Markt 5", as most of Europe writes it.
NAME_AND_NUMBER = r"[A-Z'À-Þ][^\d,|•:©]{2,40} \d{1,4}(?: ?[-/]? ?[a-zA-Z]\b|[-/]\d{1,3}| bus \d+)?"
LONGEST_ADDRESS = 200
_COMMA = re.compile("[,،]| [-–] ")
# In thousands of people.
_SMALLEST_CITY = 50

# These search folded text.
POST_BOX = lazy_folded_pattern(r"\b(?:p\.? ?o\.? ?box|post office box|postbus|postfach|ص\.? ?ب|صندوق بريد)\b")
_SURE_SIGN = lazy_folded_pattern(
    r"\b(?:address|location|head ?office|headquarters|العنوان|عنواننا|موقعنا|المقر|مقرنا"
    r"|(?:الفرع|المكتب) الرئيسي) ?[:,]"
    r"|\b(?:district|rue|calle|avenida|rua|viale|piazza|jalan|industrial (?:area|city|estate)|free ?zone"
    r"|(?:office|shop|villa|block|plot|flat|warehouse|showroom|zone|level) (?:no\.? ?|# ?)?[a-z]?-?\d+"
    r"|ب?شارع|(?<!عن )(?<!في )ب?طريق(?! الى)|ب?حي|ش\.? (?=[ء-ي]{3})|الدائري|ميدان|تقاطع"
    r"|(?:المنطقة|المدينة) الصناعية|(?:قطعة|مكتب|محل|مخرج|مبنى|بناية|عمارة|سكة) (?:رقم )?\d+"
    r"|(?:الدور|الطابق) (?:\d+|الأرضي|الأول|الثا\w+|الرابع|الخامس|السا\w+|التاسع|العاشر))\b"
    r"|(?:strasse|straat|str\.|weg|laan|plein|gatan) \d|📍"
)
# These are a street's only in a line that is parted like an address.
_PARTED_SIGN = lazy_folded_pattern(
    r"\b(?:مبنى|برج|أبراج|بناية|عمارة|ب?جوار|مقابل|خلف|بجانب|أمام|بالقرب|دوار|كورنيش|مول|بلازا|opposite|opp"
    r"|behind|next to"
    r"|corniche|\w+ (?:street|st|road|rd|avenue|ave|tower|towers|building|bldg|mall|plaza|highway))\b"
)
_NUMBERED_STREET = lazy_pattern(
    rf"\d[\w/-]{{0,4}},? (?:[\w.'&-]+,? ){{0,4}}{STREET.pattern}|{STREET.pattern}\.?,? ?(?:no\.? ?"
    rf"|# ?)?[a-z]?\d"
)
_LABEL = lazy_pattern(
    r"^\W{0,4}(?:(?:(?:our |head |main |postal |mailing |street |physical |office |store ){0,2}"
    r"(?:address|location|office|headquarters)|visit us|find us|adres(?:se)?"
    r"|العنوان|عنواننا|الموقع|موقعنا|(?:المقر|الفرع|المكتب)(?: الرئيسي)?|مقرنا)(?: ?[:,]"
    r"|(?<!office)(?= \d))\W{0,4})?",
    re.IGNORECASE,
)
_CONTACT_DETAIL = lazy_pattern(
    r"(?:\b(?:tel|telephone|phone|ph|mobile|fax|call(?: us)?|e-?mail|هاتف|جوال|فاكس)\b\W{0,3})?"
    r"(?:\S+@\S+|(?:\+|\b0(?!\d{4}-\d{4}\b))\d[\d ()-]{7,16}\d|\(?\b\d{3}\)?[-. ]{1,2}\d{3}[-. ]\d{4}\b"
    r"|[📞☎📱✉📧].*)",
    re.IGNORECASE,
)
_LEAD_IN = lazy_pattern(
    r"(?:\bat|:|\bto|^[^\d,]{25,80}|^\d{4} \D{3,60}\.| [-–]) (?=\d{1,6}(?:st|nd|rd|th)? [A-Z])"
    r"|^[^\d,،:]{3,40}: |^.{0,20}©.{3,60}? [-–] "
    r"|^(?:[يتن]قع|زورونا|موقعنا|مقرنا)(?: [^،,]{1,40}?)? (?:في|على) "
)
# The business's name or its copyright notice, run on into the street's number.
_NAME_BEFORE = lazy_pattern(rf"(\S+ [^,]*[^\d\s,#/&-]) (?=\d{{1,6}} (?:[\w.]+ ){{1,3}}(?i:{STREET.pattern}))")


# Each line is asked about again by the lines that follow it.
@lru_cache(maxsize=1_024)
def is_street(text: str) -> bool:
    folded = fold(text)
    if _SURE_SIGN.search(folded) or POST_BOX.search(folded):
        return True
    is_numbered = DIGIT.search(folded) and _NUMBERED_STREET.search(folded)
    return bool(is_numbered or (_COMMA.search(text) and _PARTED_SIGN.search(folded)))


def is_only_places(text: str) -> bool:
    """Whether `text` names cities, regions and countries, and nothing as small as a district."""
    mentions = gazetteer.mentions(text)
    largest = max(
        (city for mention in mentions for city in mention.cities),
        key=lambda city: city.thousands,
        default=None,
    )
    for mention in reversed(mentions):
        # A quarter may share its name with a small town, or with one abroad.
        is_city = any(
            city == largest
            or (largest and city.country == largest.country and city.thousands >= _SMALLEST_CITY)
            for city in mention.cities
        )
        if is_city or mention.country or mention.is_region:
            text = f"{text[: mention.start]} {text[mention.end :]}"
    return all(word in AREA_WORDS or word.isdigit() or len(word) < 3 for word in words_of(text))


def has_contact_detail(text: str) -> bool:
    return _CONTACT_DETAIL.search(text) is not None


def street_address(text: str, city: str = "") -> str | None:
    """The address without the label, phone number or sentence that stands beside it."""
    parts = [part.strip(" ,،.|•-–") for part in _CONTACT_DETAIL.split(text)]
    part = next((part for part in reversed(parts) if city.lower() in part.lower() and part), parts[0])
    cells = [cell.strip(" ,") for cell in re.split("[|•]", part)]
    first = next(
        (index for index, cell in enumerate(cells) if is_street(cell) or HOUSE_NUMBER.match(cell)), -1
    )
    last = max((index for index, cell in enumerate(cells) if city.lower() in cell.lower()), default=first)
    if first >= 0:
        cells = cells[min(first, last) : max(first, last) + 1]
    text = _LABEL.sub("", ", ".join(cells if first >= 0 else cells[last:][:1])).strip(" ,.")
    if lead_in := _LEAD_IN.search(text):
        text = text[lead_in.end() :]
    if (name := _NAME_BEFORE.match(text)) and not is_street(name[0] + "1"):
        text = text[name.end() :]
    is_address = _NUMBERED_STREET.match(text.lower()) or not is_only_places(text)
    return text if is_address and len(text) <= LONGEST_ADDRESS else None
