"""What the words of a heading, a name or a class attribute say about it, in English and Arabic."""

import re
from enum import Enum, auto
from functools import lru_cache

from sabiya_crawl.reading.text import WORD, fold


class Topic(Enum):
    SERVICES = auto()
    OTHER = auto()


_ARTICLE = re.compile(r"^(?:وال|بال|ال|لل)(?=...)")


def _split(text: str) -> list[str]:
    return [_ARTICLE.sub("", word) for word in WORD.findall(fold(text))]


def word_set(text: str) -> frozenset[str]:
    """A vocabulary, spelt as `words_of` spells a text."""
    return frozenset(_split(text))


def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(_split(phrase)) for phrase in text.split(","))


_SERVICE_LABELS = word_set(
    "services treatments pricing prices pricelist rates fees tariff packages specialties specialities "
    "specialisms expertise solutions offerings capabilities procedures therapies classes courses programs "
    "programmes plans memberships departments prestations tarifs servicios servizi serviços leistungen "
    "diensten tiers concentrations وأسعارنا الاختصاصات اختصاصاتنا اختصاصنا خبراتنا الحلول الاشتراكات "
    "خدماتنا الخدمات خدماتي الأسعار أسعارنا الباقات باقاتنا تخصصاتنا التخصصات أقسامنا الأقسام حلولنا "
    "عياداتنا العيادات مجالاتنا علاجاتنا العلاجات برامجنا دوراتنا أنشطتنا نشاطاتنا"
)
_SERVICE_PHRASES = _phrases(
    "what we do,what we offer,what i do,what i offer,we offer,we provide,we can do,we can help,how we help,"
    "i can help,we specialize,we specialise,practice areas,areas of practice,areas of law,"
    "our practice areas,price list,service menu,service list,spa menu,salon menu,treatment menu,"
    "what we treat,we handle,our menu,food menu,business lines,our divisions,scope of work,"
    "قائمة الطعام,نطاق عملنا,مجالات تخصصنا,مجالات خبرتنا,ما الذي نقدمه,"
    "ماذا نقدم,ما نقدمه,ما نقدم,نقدمها,نقدم لكم,نقدم لك,مجالات عملنا,مجالات العمل,مجالات الممارسة,"
    "مجالات الخبرة,ماذا نفعل,كيف نساعدك,نوفرها,خدماتنا,وخدماتنا,بماذا نخدمك,نقدم لكي,نقدمه"
)
# These head a contact form as often as a set of services.
_INVITATIONS = _phrases("can we help,can i help,may we help,يمكننا مساعدتك,يمكننا خدمتك,كيف نخدمك")
_LABEL_FILLERS = word_set(
    "our my the all and of a s your for you we us to main core key popular featured full other more top "
    "additional related professional explore discover view browse choose see list menu range include "
    "includes offered available provided best most special premium signature nos nuestros unsere service "
    "price "
    "أبرز أهم جميع كل قائمة و التي من على تعرف اكتشف المميزة المتميزة الرئيسية المقدمة أخرى المتكاملة لكم"
)
_OTHER_PHRASES = _phrases(
    "why,warum,pourquoi,por qué,perché,"
    "testimonial,testimonials,customer reviews,client reviews,patient reviews,google reviews,"
    "our reviews,faq,faqs,frequently asked,common questions,your questions,our team,the team,our staff,"
    "our doctors,our people,our experts,our attorneys,our stylists,our trainers,meet the,meet our,"
    "meet your,meet dr,how it works,how we work,our process,the process,our approach,steps,what to expect,"
    "how to,about us,who we are,our story,our history,our mission,our vision,our values,core values,"
    "contact us,get in touch,find us,visit us,follow us,opening hours,business hours,opening times,"
    "our clients,our customers,our partners,clients say,customers say,patients say,people say,are saying,"
    "trusted by,our work,our projects,recent,latest news,latest posts,latest blog,latest articles,"
    "latest projects,latest work,case studies,success stories,our blog,newsletter,subscribe,service area,"
    "service areas,areas we,we serve,areas served,who we,our locations,quick links,useful links,"
    "cancellation policy,privacy policy,terms and conditions,terms conditions,terms of,sets us apart,"
    "makes us,benefits of,the benefits,key benefits,advantages,our promise,our guarantee,our commitment,"
    "our products,featured products,best sellers,new arrivals,payment methods,what s included,we accept,"
    "our gallery,before and after,our brands,by the numbers,upcoming events,amenities,our rules,"
    "featured in,as seen,industries we,how our,how does,proudly serving,financing available,send us,"
    "stay connected,connect with,share this,leave a reply,leave a comment,special offers,follow me,"
    "affiliations,accreditations,related posts,who i am,please note,ملاحظات,"
    "أحدث مشاريع,مشروعاتنا,معرض صور,project gallery,نخدم,أرسل لنا,تابعنا,تابعونا,"
    "لماذا,آراء,قالوا,يقول,عملائنا,عملاؤنا,الأسئلة,فريقنا,فريق العمل,أطباؤنا,أطبائنا,الفريق الطبي,كيف نعمل,"
    "خطوات,مراحل,آلية العمل,طريقة العمل,من نحن,نبذة,رؤيتنا,رسالتنا,قيمنا,أهدافنا,قصتنا,تواصل معنا,اتصل بنا,"
    "ساعات العمل,أوقات العمل,مواعيد العمل,شركاؤنا,شركائنا,شركاء,أعمالنا,مشاريعنا,معرض الصور,معرض الأعمال,"
    "المدونة,مقالات,أخبار,أخبارنا,المناطق التي,مناطق الخدمة,مناطق التغطية,مناطق عملنا,الأحياء,نخدمها,"
    "فروعنا,روابط,مميزاتنا,يميزنا,مميزات,ميزات,مزايا,قواعد,الشروط,سياسة,منتجاتنا,طرق الدفع,نصائح"
)
_OTHER_HEADINGS = _phrases(
    "reviews,benefits,terms,about,contact,contacts,team,staff,gallery,portfolio,projects,blog,news,"
    "articles,hours,address,phone,email,e mail,mail,location,locations,partners,clients,awards,careers,"
    "features,process,mission,vision,values,history,products,shop,categories,archives,tags,links,resources,"
    "meta,share,"
    "sectors,القطاعات,navigation,downloads,"
    "search,industries,brands,home,welcome,certifications,policies,information,general information,"
    "overview,includes,included,note,notes,questions,total,subtotal,shipping,delivery fee,deposit,cart,"
    "gift cards,gift card,gift vouchers,gift certificates,"
    "المعرض,المناطق,الرئيسية,العنوان,الهاتف,الموقع,موقعنا,البريد الإلكتروني,الرؤية,الرسالة,القيم,المنتجات,"
    "المجموع,ملاحظة"
)
# "Our design process" heads no services, whatever stands between.
_OURS = word_set("process portfolio projects team approach clients partners history gallery")
_ACTIONS = word_set(
    "go call click read learn view see get request schedule contact buy shop order enquire inquire find join "
    "sign subscribe download select choose explore discover more details back skip ready need let add "
    "استكشف راسلنا احجز احجزي اتصل اتصلي اطلب اطلبي تواصل تواصلي اقرأ المزيد اعرف احصل شاهد اشترك تفاصيل "
    "أضف اكتشف التفاصيل اضغط"
)
_ACTION_OBJECTS = word_set(
    "to now more us today online here all your a an this appointment started out up details"
)
_INCLUDES = word_set("includes include including included تتضمن يتضمن تشمل يشمل وتشمل")
_INCLUDERS = word_set("what s is it this package service الباقة الخدمة")
_PITCH_OPENERS = word_set(
    "ready looking want interested still have don talk speak contact call we let "
    "أكثر جاهزون جاهز جاهزين مستعد مستعدون هل نحن دعنا ابدأ ابدئي تحتاج تبحث لديك لا انضم سجل اختر اختاري"
)
_AND_MORE = word_set("and plus much many lots so more etc others و والمزيد وغيرها وغير ذلك والكثير الكثير")
_ALWAYS_ACTIONS = word_set("click learn read view get request enquire inquire ready need let")
_TRADES = word_set(
    "repair installation install replacement maintenance cleaning clean wash washing removal inspection "
    "design development consulting consultation consultancy management marketing planning training "
    "coaching therapy treatment massage facial manicure pedicure wax waxing haircut cut cuts colour color "
    "coloring highlights styling blowdry makeup lashes brows shave trim extensions whitening implant "
    "implants braces crowns veneers dentistry dentures fillings orthodontics surgery exam checkup "
    "screening laser botox peel plumbing heating cooling roofing flooring painting remodeling remodelling "
    "renovation construction landscaping hardscaping mowing plowing snowplowing pruning irrigation fencing "
    "paving wiring electrical drain hvac control restoration refinishing accounting bookkeeping payroll "
    "tax audit advisory law litigation injury defense divorce insurance translation interpreting "
    "localization writing editing photography videography catering rental hire seo branding hosting "
    "printing grooming boarding tutoring lessons yoga pilates detailing towing moving storage freight "
    "testing care additions alterations nails threading tint tinting perm keratin fade scrub microblading "
    "fillers acupuncture chiropractic physiotherapy rehabilitation counseling counselling nutrition "
    "vaccination vaccinations extraction extractions canal aligners invisalign radiology dermatology "
    "pediatrics gutter gutters siding windows drywall tiling carpentry masonry concrete decks patios "
    "insulation demolition excavation waterproofing welding fabrication locksmith sewer heaters boiler "
    "furnace conditioning termite brakes tires tyres diagnostics alignment servicing tuning laundry "
    "ironing sanitization disinfection recruitment staffing advertising copywriting strategy analytics "
    "automation integration migration cybersecurity engineering architecture surveying valuation appraisal "
    "conveyancing probate immigration bankruptcy accident accidents mediation notary transcription "
    "proofreading weddings portraits tours transfers daycare clearance warehousing shipping courier "
    "assessment workshops service hammam sauna bleach henna reflexology balayage dye "
    "باديكير مناكير منيكير بدكير واكس حلاوة سشوار كيراتين تسريحة رموش حواجب أظافر تشقير ماسك حجامة سونا "
    "تعقيم جلي رش عزلة حدادة نجارة جبس تمديد تمديدات بناء هدم إشراف تخطيط دراسات تقييم توثيق تحكيم صياغة "
    "تمثيل تخليص توصيل توظيف تنظيم حجز تسريحات استشوار بروتين حناء فيلر بوتوكس تقشير تركيبات خلع حشوات "
    "تأهيل تغذية تحاليل أشعة عيادة سمكرة تظليل مراجعة إعداد إنتاج إنشاء خدمة خدمات جلسة تنظيف صيانة تركيب "
    "إصلاح تصليح تصميم تطوير استشارات استشارة إدارة تسويق تدريب علاج مساج تدليك قص صبغة مكياج حلاقة تبييض "
    "زراعة تقويم حشو جراحة فحص ليزر سباكة كهرباء دهان دهانات أصباغ ترميم تشطيب تشطيبات مقاولات عزل عوازل "
    "مكافحة كشف نقل غسيل تنسيق محاسبة تأمين ترجمة تصوير تأجير طباعة برمجة شحن تخزين تفصيل خياطة تلميع "
    "تسليك إزالة تجميل عناية ديكورات مظلات سواتر توريد تأسيس قضايا بديكير مانيكير حمام شراء"
)
_BOASTS = word_set(
    "quality trusted trust experienced experience affordable fast quick reliable licensed insured "
    "guarantee guaranteed satisfaction friendly years owned award winning transparent competitive "
    "integrity excellence honest dedicated expert experts personalized personalised attention response "
    "commitment innovation customers clients happy proven unmatched team local no we our you your step "
    "free value results "
    "جودة ضمان خبرة سرعة أسعار التزام مصداقية احترافية فريق دقة رضا ثقة أمانة شفافية تنافسية مناسبة سنوات "
    "عملاء عميل مجانية مجانا عالية معتمد ابتكار تميز"
)
_SERVICE_CLASSES = word_set(
    "service services svc treatment treatments pricing pricelist practice specialties servicos servicios"
)
_OTHER_CLASSES = word_set(
    "testimonial testimonials review reviews faq faqs team staff why whyus process steps step timeline "
    "blog news comments partners clients logos stats counter counters contact hours gallery portfolio "
    "benefits values areas locations newsletter product products"
)


@lru_cache(maxsize=1024)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(_split(text[:200]))


@lru_cache(maxsize=1024)
def topic_of(heading: str) -> Topic | None:
    """The first phrase tells: "Services for our clients", but "Why clients choose our services"."""
    words = words_of(heading)
    if words in _OTHER_HEADINGS or words[:1] in (("about",), ("عن",), ("reviews",)):
        return Topic.OTHER
    if words[:1] == ("our",) and words[-1] in _OURS:
        return Topic.OTHER
    if "وخدماتنا" in words:
        return Topic.SERVICES
    for at, word in enumerate(words):
        phrases = _phrases_at(words, at)
        if not _OTHER_PHRASES.isdisjoint(phrases):
            return Topic.OTHER
        if word in _SERVICE_LABELS or not _SERVICE_PHRASES.isdisjoint(phrases):
            return Topic.SERVICES
    return Topic.SERVICES if _has_phrase(words, _INVITATIONS) else None


def _phrases_at(words: tuple[str, ...], at: int) -> tuple[tuple[str, ...], ...]:
    return words[at : at + 1], words[at : at + 2], words[at : at + 3]


def _has_phrase(words: tuple[str, ...], phrases: frozenset[tuple[str, ...]]) -> bool:
    return any(not phrases.isdisjoint(_phrases_at(words, at)) for at in range(len(words)))


def introduces_parts(text: str) -> bool:
    """Whether it is the "Includes:" above the parts of one service."""
    return bool(words := set(words_of(text)) - _INCLUDERS) and _INCLUDES.issuperset(words)


def is_pitch(name: str) -> bool:
    """Whether it speaks to the reader, as a slogan or a call to act does."""
    words = words_of(name)
    if len(words) < 3:
        return False
    # The Arabic ending for "your". Few nouns of five letters or more end so.
    is_yours = any(word.endswith(("تك", "تكم", "عك", "لك", "قك")) and len(word) > 4 for word in words)
    return words[0] in _PITCH_OPENERS or (is_yours and len(words) > 4)


@lru_cache(maxsize=1024)
def is_label(heading: str) -> bool:
    """Whether it only announces services ("Our Services") and names none ("Roofing Services")."""
    words = words_of(heading)
    if _has_phrase(words, _SERVICE_PHRASES):
        return True
    named = set(words) - _LABEL_FILLERS
    return (named <= _SERVICE_LABELS and bool(words)) or (words[:1] == ("our",) and words[-1] == "services")


def is_action(text: str) -> bool:
    """Whether it is a button's wording: "Book now", but not "Book Translation" or "Back Massage"."""
    words = words_of(text)
    if not words or not (words[0] in _ACTIONS or words[0] in ("book", "gift", "reserve")):
        return False
    if len(words) == 1:
        return words[0] != "back"
    return not words[0].isascii() or words[0] in _ALWAYS_ACTIONS or words[1] in _ACTION_OBJECTS


def ends_list(text: str) -> bool:
    """Whether it is the "and much more" of a list."""
    return bool(words := words_of(text)) and _AND_MORE.issuperset(words) and words != ("plus",)


@lru_cache(maxsize=1024)
def names_trade(name: str) -> bool:
    words = words_of(name)
    return not _TRADES.isdisjoint((*words, *(word.removesuffix("s").removeprefix("و") for word in words)))


def boasts(name: str) -> bool:
    return not _BOASTS.isdisjoint(words_of(name))


def class_topic(words: frozenset[str]) -> Topic | None:
    offers = not _SERVICE_CLASSES.isdisjoint(words) or {"price", "list"} <= words
    other = not _OTHER_CLASSES.isdisjoint(words)
    return None if offers == other else Topic.SERVICES if offers else Topic.OTHER
