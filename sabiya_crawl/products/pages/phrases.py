"""The stock phrases of shops, which are never a product's name."""

from functools import lru_cache

from sabiya_crawl.reading.patterns import lazy_folded_pattern, lazy_pattern
from sabiya_crawl.reading.text import fold

BUY = lazy_folded_pattern(
    r"add to (?:cart|bag|basket|order|trolley|quote)|buy(?: it)?(?: now)?"
    r"|order(?: now| online| (?:on|via) whatsapp)?"
    r"|(?:select|choose) options?|pre ?order|in den warenkorb|ajouter au panier|añadir al carrito"
    r"|aggiungi al carrello|[أاإ]ضف?(?:افة)? (?:[إا]لى ال|لل)(?:سلة|عربة)|اشتري? ال[آا]ن|شراء(?: ال[آا]ن)?"
    r"|[اأ]طلب(?:ه|ها)?(?: ال[آا]ن| عبر (?:ال)?واتساب)?|تحديد [أا]حد الخيارات"
)
# What stands where a price would, alone or at the end of a dish's line.
UNSTATED_PRICE = lazy_pattern(
    r"(?:^|(?<!\bat)(?<!\bthe)[\s.…·–—:|(-])(?:(?i:(?:market|mkt|seasonal) price|price (?:on request|varies)"
    r"|(?:ask|call|contact us|(?:log|sign) ?in) (?:for|to (?:see|view)) pric(?:es?|ing))"
    r"|(?<!\w)(?:M[./]?P|POA)"
    r"|(?:السعر )?(?:حسب (?:السوق|الوزن|سعر السوق)|سعر (?:السوق|اليوم))"
    r"|السعر عند الطلب|(?:[اإ]تصل|تواصل)(?: بنا| معنا)? (?:للسعر|لمعرفة السعر))[.)]?$"
)
ENQUIRE = lazy_folded_pattern(
    r"[ei]nquire(?: now)?|(?:request|get|ask for) (?:a )?(?:quote|price)"
    r"|[اأ]?طلب (?:عرض )?(?:ال)?سعر|استفسر"
)
FROM_PRICE = lazy_folded_pattern(
    r"\b(?:from|starting|starts|under|up to|ab|des|partir|desde|vanaf|من|[يت]بدأ)\b"
)
NAME_LABEL = lazy_folded_pattern(
    r"(?:(?:product|item) )?(?:name|title)|product|الاسم|(?:اسم )?(?:المنتج|الصنف)"
)
PRODUCT_COUNT = lazy_folded_pattern(
    r"\(?\d{1,5} (?:produ[ck]t\w{0,2}|produits?|items?|arti[ck]el|articles?|منتجا?|منتجات)\)?"
)
_SOLD_OUT = (
    r"(?:(?:currently|temporarily) )?(?:sold ?out|out of stock|unavailable|not available)"
    r"|ausverkauft|nicht (?:vorrätig|verfügbar|auf lager)|épuisé|(?:en )?rupture de stock|agotado|esgotado"
    r"|esaurito|uitverkocht|tükendi|stokta yok|нет в наличии"
    r"|نف[دذ]ت?(?: من)?(?: الكمية| المخزون)?|(?:المنتج )?غير (?:متوفر|متاح)ة?(?: حاليا| في المخزون)?"
)
_IN_STOCK = (
    r"(?:only )?(?:left )?in stock|low stock|auf lager|vorrätig|en stock|disponible|op voorraad|в наличии"
    r"|متوفرة?(?: حاليا| في المخزون)?"
)
SOLD_OUT, IN_STOCK = lazy_folded_pattern(_SOLD_OUT), lazy_folded_pattern(_IN_STOCK)
SELLS = lazy_folded_pattern(
    r"\b(?:menus?|restaurant|cafe|bakery|kitchen|grill|pizza|starters|appetizers|mains|desserts|drinks|prices?"
    r"|shop|store|products)\b|منيو|قائمة|مطعم|مقهى|كافيه|مخبز|سعر|أسعار|مشروبات|مقبلات|متجر|منتجات"
)
_BADGE = lazy_folded_pattern(rf"{_SOLD_OUT}|pre ?order|new|sale|hot|best ?seller|جديد|تخفيض|طلب مسبق")
_PRICE_WORDS = (
    "regular sale unit special original current old our list retail price prices was is now from"
    " only starting"
    " starts at as low you save off each per ea on up to msrp rrp ex inc incl exc excl tax vat"
    " range through new"
    " hot السعر سعر يبدأ تبدأ من خصم وفر جديد تخفيض عرض خاص شامل الضريبة الأصلي الحالي هو فقط بدلا قبل بعد"
)
_AROUND_PRICES = frozenset(fold(_PRICE_WORDS).split())
_STOCK_PHRASE = lazy_folded_pattern(
    rf"{_SOLD_OUT}|{_IN_STOCK}|coming soon|best ?seller|featured"
    r"|free (?:shipping|delivery).*"
    r"|quick ?(?:view|shop|add|buy|look)|(?:view|see|read|learn|show|shop)"
    r"(?: (?:more|all|now|details?|product|item|full))*"
    r"|(?:more )?(?:details|info)|compare|(?:add to )?(?:wish ?list|compare|favou?rites)|share|qty|quantity"
    r"|(?:sub ?|order |cart |estimated )?total|shipping|delivery(?: fee)?|cart|(?:no )?reviews?"
    r"|rated out of|vendor"
    r"|(?:عرض |اقرأ )?(?:التفاصيل|المزيد|المنتج)"
    r"|(?:نظرة |معاينة )?سريعة?"
    r"|الكمية|المجموع|الإجمالي|الشحن|التوصيل|الأكثر مبيعا|سعرة(?: حرارية)?|k?cal|calories"
    r"|small|medium|large|x ?large|half|full|single|double|glass|bottle|[sml]|xl|sm|md|lg|oz|ml|k?g"
    r"|lbs?|pcs|inch"
    r"|be the first to review.*|write a review|صغير|وسط|كبير|نصف|كامل"
)
RELATED_HEADING = lazy_folded_pattern(
    r"related (?:products|items)|recently viewed|(?:may|might) also|also (?:like|bought|viewed)"
    r"|similar (?:products|items)"
    r"|recommended for you|منتجات (?:مشابهة|ذات صلة)|قد (?:يعجبك|تعجبك)|شاهدتها? مؤخر"
)
EVERYTHING = lazy_folded_pattern(r"\b(?:all|any|alle|tou[st]\w*|tod[oa]s|الكل|كل|جميع)\b")
TITLE_SEPARATOR = lazy_pattern(r" [|–—-] ")
_LETTERS = lazy_pattern(r"[^\W\d_]+")


@lru_cache(maxsize=512)
def wording(text: str) -> str:
    """Only the words of `text`, folded, for comparing with stock phrases."""
    return " ".join(_LETTERS.findall(fold(text)))


def agree(one: str, other: str) -> bool:
    """Whether the words of one text stand in the other."""
    one, other = wording(one[:300]), wording(other[:300])
    return bool(one and other) and (one in other or other in one)


def is_badge(text: str) -> bool:
    return len(text) < 40 and bool(_BADGE.fullmatch(wording(text)))


def is_stock_phrase(words: str) -> bool:
    return _AROUND_PRICES.issuperset(words.split()) or bool(_STOCK_PHRASE.fullmatch(words))
