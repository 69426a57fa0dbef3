"""How a job can end, and what to tell the site's owner in English and Arabic."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple


class Reason(StrEnum):
    INVALID_ARGUMENT = "invalid_argument"
    ADDRESS_NOT_ALLOWED = "address_not_allowed"
    DOMAIN_NOT_FOUND = "domain_not_found"
    UNREACHABLE = "unreachable"
    TLS_ERROR = "tls_error"
    TIMEOUT = "timeout"
    ROBOTS_BLOCKED = "robots_blocked"
    ROBOTS_UNAVAILABLE = "robots_unavailable"
    BOT_WALL = "bot_wall"
    RATE_LIMITED = "rate_limited"
    LOGIN_REQUIRED = "login_required"
    NOT_FOUND = "not_found"
    SERVER_ERROR = "server_error"
    NOT_HTML = "not_html"
    NEEDS_JAVASCRIPT = "needs_javascript"
    NEEDS_COOKIES = "needs_cookies"
    PARKED = "parked"
    SOCIAL_PROFILE = "social_profile"
    NOTHING_FOUND = "nothing_found"
    TRUNCATED = "truncated"
    INCOMPLETE = "incomplete"
    LIMIT_REACHED = "limit_reached"
    CANCELLED = "cancelled"
    INTERNAL_ERROR = "internal_error"


NO_ANSWER = frozenset({Reason.DOMAIN_NOT_FOUND, Reason.UNREACHABLE, Reason.TLS_ERROR, Reason.TIMEOUT})


class Advice(NamedTuple):
    en: str
    ar: str
    retryable: bool = False


DONE = Advice("Done.", "اكتملت المهمة.")

ADVICE = {
    Reason.INVALID_ARGUMENT: Advice(
        "Correct this, and run the job again.",
        "صحّح ما يلي ثم أعد تشغيل المهمة.",
    ),
    Reason.ADDRESS_NOT_ALLOWED: Advice(
        "This address is not a public web page that we may read. Give the site's public address.",
        "هذا العنوان ليس صفحة ويب عامة يُسمح لنا بقراءتها. أدخل العنوان العام للموقع.",
    ),
    Reason.DOMAIN_NOT_FOUND: Advice(
        "This domain does not exist. Check its spelling, and that it has not expired.",
        "هذا النطاق غير موجود. تأكد من كتابته ومن أن تسجيله لم ينتهِ.",
    ),
    Reason.UNREACHABLE: Advice(
        "We could not reach the site. Check that it opens in a browser, then try again.",
        "تعذّر الوصول إلى الموقع. تأكد من أنه يفتح في المتصفح ثم أعد المحاولة.",
        retryable=True,
    ),
    Reason.TLS_ERROR: Advice(
        "The site's secure connection could not be verified. Ask your host to check its certificate.",
        "تعذّر التحقق من الاتصال الآمن بالموقع. اطلب من مزوّد الاستضافة فحص شهادة الأمان.",
    ),
    Reason.TIMEOUT: Advice(
        "The site took too long to answer. Try again in a few minutes.",
        "تأخر الموقع في الرد. أعد المحاولة بعد بضع دقائق.",
        retryable=True,
    ),
    Reason.ROBOTS_BLOCKED: Advice(
        "The site's robots.txt asks us not to read this page. To let us in, allow our crawler there.",
        "ملف robots.txt في الموقع يمنعنا من قراءة هذه الصفحة. لنتمكن من قراءتها، اسمح لزاحفنا في ذلك الملف.",
    ),
    Reason.ROBOTS_UNAVAILABLE: Advice(
        "The site's robots.txt could not be loaded, so we read nothing. "
        "Make /robots.txt open normally or answer 404, then try again.",
        "تعذّر تحميل ملف robots.txt، فلم نقرأ شيئًا من الموقع. "
        "اجعل الملف يفتح بشكل طبيعي أو يعيد الرمز 404، ثم أعد المحاولة.",
        retryable=True,
    ),
    Reason.BOT_WALL: Advice(
        "The site's protection turns crawlers away, and we never go around it. "
        "Allow our crawler in its firewall settings.",
        "نظام حماية الموقع يصدّ الزواحف، ونحن لا نتجاوزه. اسمح لزاحفنا في إعدادات جدار الحماية.",
    ),
    Reason.RATE_LIMITED: Advice(
        "The site asked us to slow down, so we stopped. Try again later.",
        "طلب الموقع تخفيف الطلبات، فتوقفنا. أعد المحاولة لاحقًا.",
        retryable=True,
    ),
    Reason.LOGIN_REQUIRED: Advice(
        "This page needs a login or a payment, and we read public pages only. Give a public page.",
        "تتطلب هذه الصفحة تسجيل الدخول أو الدفع، ونحن نقرأ الصفحات العامة فقط. أدخل عنوان صفحة عامة.",
    ),
    Reason.NOT_FOUND: Advice(
        "The site has no page at this address. Check the address.",
        "لا توجد صفحة بهذا العنوان في الموقع. تحقق من العنوان.",
    ),
    Reason.SERVER_ERROR: Advice(
        "The site answered with an error. Try again later, or ask your host.",
        "ردّ الموقع بخطأ. أعد المحاولة لاحقًا أو تواصل مع مزوّد الاستضافة.",
        retryable=True,
    ),
    Reason.NOT_HTML: Advice(
        "This address is a file, not a web page. Give the address of a page.",
        "هذا العنوان يشير إلى ملف وليس إلى صفحة ويب. أدخل عنوان صفحة.",
    ),
    Reason.NEEDS_JAVASCRIPT: Advice(
        "Some or all of this page needs JavaScript, and was not read. Add what is missing another way.",
        "بعض محتوى هذه الصفحة أو كله لا يظهر إلا بجافاسكربت، ولم نتمكن من قراءته. أضف الناقص بطريقة أخرى.",
    ),
    Reason.NEEDS_COOKIES: Advice(
        "This page opens only for visitors who keep its cookie, and we keep none. "
        "Ask your host to let it open without cookies, or give another page.",
        "لا تفتح هذه الصفحة إلا لمن يحتفظ بملف تعريف الارتباط، ونحن لا نحتفظ به. "
        "اطلب من مزوّد الاستضافة إتاحتها من دونه، أو أدخل عنوان صفحة أخرى.",
    ),
    Reason.PARKED: Advice(
        "This domain shows a placeholder or is for sale. Check the address.",
        "هذا النطاق يعرض صفحة مؤقتة أو معروض للبيع. تحقق من العنوان.",
    ),
    Reason.SOCIAL_PROFILE: Advice(
        "This is a social media profile. Give the business's own site, or type the details in.",
        "هذا حساب على منصة تواصل اجتماعي. أدخل موقع النشاط نفسه، أو أدخل البيانات يدويًا.",
    ),
    Reason.NOTHING_FOUND: Advice(
        "We found nothing to use at this address. Check that it is the right one.",
        "لم نجد في هذا العنوان ما يمكن استخدامه. تأكد من أنه العنوان الصحيح.",
    ),
    Reason.TRUNCATED: Advice(
        "We read only the first part of a page that was too large or cut short. Check the result.",
        "قرأنا الجزء الأول فقط من صفحة كبيرة جدًا أو غير مكتملة. راجع النتيجة.",
    ),
    Reason.INCOMPLETE: Advice(
        "The site shows or counts more than we could read. "
        "Do not delete anything because it is missing here.",
        "يعرض الموقع أكثر مما استطعنا قراءته. لا تحذف شيئًا لمجرد غيابه عن هذه النتيجة.",
    ),
    Reason.LIMIT_REACHED: Advice(
        "We reached a limit before the work was done.",
        "بلغنا الحد المسموح به قبل اكتمال العمل.",
    ),
    Reason.CANCELLED: Advice(
        "The job was stopped before it finished. Run it again.",
        "أُوقفت المهمة قبل اكتمالها. أعد تشغيلها.",
        retryable=True,
    ),
    Reason.INTERNAL_ERROR: Advice(
        "Something went wrong on our side, not on the site. Try again, or contact us.",
        "حدث خطأ من جهتنا وليس من الموقع. أعد المحاولة أو تواصل معنا.",
        retryable=True,
    ),
}

# For when trying again would change nothing.
LASTING_ADVICE = {
    Reason.SERVER_ERROR: Advice(
        "The site's answer could not be used. Check the address in a browser, or ask your host.",
        "تعذّر استخدام ردّ الموقع. افتح العنوان في المتصفح للتحقق منه، أو تواصل مع مزوّد الاستضافة.",
    ),
}
CHOOSE_A_LANGUAGE = Advice(
    "This page only offers a choice of languages. Give the address of one of these versions.",
    "لا تعرض هذه الصفحة إلا اختيار اللغة. أدخل عنوان إحدى النسخ التالية.",
)
CHOOSE_A_PAGE = Advice(
    "This page only leads on to others. Give the address of the one with the site's content.",
    "هذه الصفحة مجرد مدخل إلى صفحات أخرى. أدخل عنوان الصفحة التي فيها محتوى الموقع.",
)
ADD_ROBOTS_TXT = Advice(
    "The site's storage answers 403 for a file that is not there: add an empty robots.txt to it.",
    "خدمة التخزين في الموقع تعيد الرمز 403 للملف غير الموجود: أضف إليها ملف robots.txt فارغًا.",
)
UNSIGNED_AT_SHOPIFY = Advice(
    "Shopify gives its strictest limits to bots that do not sign their requests, and this job was unsigned. "
    "The operator can set SABIYA_BOT_URL, and run `keys new` and `publish DIR` with `--bot SabiyaBot`.",
    "تفرض Shopify أشد حدودها على الزواحف التي لا توقّع طلباتها، وطلبات هذه المهمة غير موقّعة. "
    "يمكن للمشغّل ضبط SABIYA_BOT_URL وإنشاء مفتاح توقيع لـ SabiyaBot ونشره.",
)


def robots_wait(seconds: float) -> Advice:
    """How long an owner waits after editing robots.txt, for a bot that keeps its copy so many seconds."""
    minutes = round(seconds / 60)
    en, ar = ("a day", "يومًا") if minutes > 60 else (f"{minutes} minutes", f"{minutes} دقائق")
    return Advice(
        f"A change to robots.txt takes up to {en} to be seen.",
        f"قد يستغرق ظهور تعديل robots.txt لدينا {ar} على الأكثر.",
    )


class CrawlError(Exception):
    """Something was not read, for a reason that has a name.

    `detail` is one line of specifics: a status, a robots.txt rule, a setting. `retryable` says whether
    a later try can differ, where the reason alone does not.
    """

    def __init__(
        self, reason: Reason, detail: str = "", retryable: bool | None = None, advice: Advice | None = None
    ) -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason = reason
        self.detail = detail
        self.retryable = retryable
        self._advice = advice

    @property
    def is_retryable(self) -> bool:
        return ADVICE[self.reason].retryable if self.retryable is None else self.retryable

    @property
    def advice(self) -> Advice:
        lasting = None if self.is_retryable else LASTING_ADVICE.get(self.reason)
        return self._advice or lasting or ADVICE[self.reason]


class InvalidInput(CrawlError):
    """An argument or setting that stops a job from starting."""

    def __init__(self, detail: str) -> None:
        super().__init__(Reason.INVALID_ARGUMENT, detail)

    @classmethod
    @contextmanager
    def instead_of(cls, kind: type[Exception], subject: str = "") -> Iterator[None]:
        """Take an error of this kind for bad input, and give its cause after `subject`."""
        try:
            yield
        except kind as error:
            cause = getattr(error, "strerror", None) or error
            raise cls(f"{subject}: {cause}" if subject else str(cause)) from None


class Postponed(CrawlError):
    """A request was not sent, because it would have had to wait too long for its turn."""

    def __init__(self, reason: Reason, detail: str, site: str, seconds: float) -> None:
        # No wait ends the operator's block.
        super().__init__(reason, detail, retryable=reason is not Reason.ADDRESS_NOT_ALLOWED)
        self.site = site
        self.seconds = seconds
