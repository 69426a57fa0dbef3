"""What news sites call their sections and their other pages. All are matched against folded text."""

import re

from sabiya_crawl.reading.text import fold


def _names(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:ال)?(?:{fold(words)})\b")


# The sections that carry the most news come first.
SECTIONS = (
    _names(
        "latest|breaking|all news|just in|live news|آخر الأخبار|أحدث الأخبار|كل الأخبار|عاجل|عاجلة"
        "|son dakika|en continu|ultima hora|ultimas|schlagzeilen|newsticker"
    ),
    _names(
        "news|local|national|nation|home news|saudi(?: arabia)?|ksa|أخبار|محليات|محلية|محلي|سعودية|مملكة|وطن"
        "|وطني|مناطق|nachrichten|inland|lokales|actualites?|noticias|nacional|gundem|haberler|новости"
    ),
    _names(
        "politics|business|economy|finance|markets?|world|international|middle east|gulf|region|سياسة|اقتصاد"
        "|اقتصادية|أعمال|أسواق|عالم|دولي|دولية|دوليات|عربي|عربية|خليج|شرق الأوسط|politik|wirtschaft|ausland"
        "|politique|economie|monde|politica|economia|mundo|internacional|ekonomi|dunya|политика|экономика"
    ),
    _names(
        "sports?|society|culture|tech|technology|science|health|opinion|education|energy|entertainment"
        "|رياضة|مجتمع|ثقافة|تقنية|تكنولوجيا|علوم|صحة|رأي|مقالات|تعليم|طاقة|حوادث|منوعات|تقارير"
        "|kultur|panorama|societe|deportes|sociedad|cultura|spor"
    ),
)
_ENDINGS = (
    "(?: (?:us|with us|policy|policies|notice|of use|of service|and conditions"
    "|conditions|settings|now|form|page|feeds?|statement|center|centre))*"
)
# The pages that sites also join under one name: "Privacy policy and terms of use".
_SMALL_PRINT = (
    rf"(?:(?:about|contact|advertis\w+|privacy|terms|cookies?|subscri\w+|disclaimer){_ENDINGS}"
    r"|من نحن|(?:نبذة )?عنا|راسلو?نا|(?:اتصل(?:وا)?|(?:ال|لل)?(?:اتصال|تواصل)|تواصلوا) (?:بنا|معنا)"
    r"|(?:أعلن(?:وا)?|(?:ال|لل)اعلان) (?:معنا|لدينا)|للإعلان(?:ات)?|للتواصل|(?:ال)?اشتراك(?:ات)?"
    r"|(?:(?:سياسة|سياسات|بيان|إشعار) )?(?:(?:ال)?خصوصية|ملفات (?:تعريف )?الارتباط|الكوكيز)"
    r"|(?:سياسة|اتفاقية|شروط|أحكام) (?:الاستخدام|المستخدم|الخدمة|النشر|الموقع|التحرير)"
    r"|(?:ال)?(?:شروط و ?(?:ال)?أحكام|أحكام و ?(?:ال)?شروط)(?: الاستخدام)?|إخلاء (?:ال)?مس[ؤئ]ولية)"
)
# Pages about the site and its services, named by a link's whole label or a whole folder.
SERVICE = _names(
    rf"(?:(?:read |see )?our )?{_SMALL_PRINT}(?: (?:and |و ?)?{_SMALL_PRINT}){{0,2}}"
    r"|(?:contact|about) (?:the|our) (?:newsroom|editors?|team|paper)"
    r"|(?:newsletters?(?: sign ?up)?|sign ?(?:in|up)"
    r"|log ?(?:in|out)|uber uns|ueber uns|werbung|forum|cdn cgi|wp (?:login|admin)"
    r"|register|my ?account|account|careers?|jobs|help|faqs?|sitemap|site map|rss|feeds?|e ?paper|pdf|apps?"
    r"|shop|store|cart|donate|support us|accessibility|copyright|legal|corrections|masthead|staff"
    r"|our team|who we are|editorial (?:policy|guidelines|standards)|code of (?:ethics|conduct)|classifieds"
    r"|impressum|datenschutz\w*|kontakt|agb|abo|anmelden|mentions legales|abonnement|contacto|aviso legal"
    rf"|share|print){_ENDINGS}"
    r"|اعلان معنا|(?:عن|حول) ال(?:صحيفة|موقع|جريدة|وكالة|مؤسسة)"
    r"|شروط(?: \w+){0,2}|اشترك(?: الآن)?|تسجيل(?: ال\w+)?|دخول|حسابي"
    r"|وظائف|إعلانات|هيئة التحرير|فريق العمل|خريطة الموقع|نسخة ال(?:ورقية|إلكترونية)|نشرة البريدية"
)
# A site's appeal to its readers, as long as a headline. It opens with the order and names the site's own
# product, which "Sign up for flood alerts" and "Why our newsletter is changing" do not.
APPEAL = _names(
    r"(?:(?:sign ?up|subscribe|register|join|get|download|try|listen to)"
    r"(?:(?: \w+){0,6} (?:newsletters?|mailing list)"
    r"|(?: \w+){0,3} our(?: \w+){0,3} (?:apps?|briefings?|emails?|alerts|channel|edition|podcast))"
    r"|subscribe (?:now|today)|become a (?:subscriber|supporter)|follow us on \w+|advertise with us"
    r"|support (?:our|independent|local) journalism)"
    r"(?: (?:today|now|here|free|for|to|and|in|on|with|from|straight|delivered|every)(?: \w+){0,12})?"
    r"|(?:اشترك|سجل|انضم|حمل|تابع)(?:وا)?(?: الآن| مجانا)?(?: في| إلى)? [بل]?"
    r"(?:(?:نشرت|نشرات|قنات|قائمت|تطبيق)نا|(?:ال|ل)(?:نشرة|قائمة) ال(?:بريدية|إخبارية|يومية))(?: \w+){0,12}"
    r"|(?:اشترك(?:وا)? الآن|تابعو?نا (?:على|عبر)|أعلن معنا)(?: \w+){0,12}"
)
# With one of these, the appeal is someone else's, and is being reported.
REPORTED = _names("says?|said|urges?|tells?|told|warns?|asks?|[يت]قول|[يت]دعو|[يت]حذر|حملة")
# Parts of a publisher's site where readers write or things are sold. Their pages have numbers and titles too.
NO_JOURNALISM = _names(
    r"forums?|foros?|classifieds?|ads ?manager|kleinanzeigen|petites annonces|anuncios|coupons?|gutscheine"
    r"|promo(?:tions|ciones)|subscri(?:be|ptions?)|checkout|منتدى|منتديات|إعلانات (?:ال)?مبوبة"
)
# Lists that are not a section, and sections with nothing to read.
OTHER_LISTS = _names(
    "tags?|topics?|spotlight|dossiers?|hubs?|series|themen?|search|suche|authors?|autor(?:en)?|writers?|profiles?|users?|archives?|archiv"
    "|videos?|photos?|galler(?:y|ies)|podcasts?|audio|tv|live|watch|listen|weather|wetter|games|puzzles"
    "|crosswords?|horoscopes?|cartoons?|infographics?|وسم|وسوم|بحث|كاتب|كتاب|أرشيف|فيديو|فيديوهات|صور"
    "|بودكاست|مباشر|بث المباشر|طقس|كاريكاتير|[إا]نفوجرافيك|[إا]نفوغرافيك|مواقيت الصلاة"
)
