"""Prices with no currency, and the sentences that go with a price."""

import pytest

from sabiya_crawl.reading.prices import strip_prices

STATEMENTS = [
    "قسطها على 4 دفعات بقيمة 62.25 مع تابي",
    "قسمها على ٤ دفعات بقيمة ٥٠ بدون فوائد",
    "ادفع على 3 دفعات كل دفعة 80",
    "أو 4 دفعات بقيمة 37.50 ر.س مع تمارا",
    "القسط الشهري 199",
    "62.25 شهريا مع تابي",
    "Pay in 4 interest-free payments of 24.75 with Tabby",
    "4 payments of $12.50",
    "الحبة 15 والدرزن 150",
    "الكيلو ٣٥ والكرتون ٣٠٠",
    "الحبة بـ 15 والدرزن بـ 150",
    "الحبة 15 ريال والدرزن 150",
    "نص الدرزن: 80",
    "15 للحبة",
    "12 each",
    "رسوم التوصيل 25",
    "رسوم الشحن: ٣٠",
    "رسوم التوصيل 25 ريال",
    "رسوم التركيب 100",
    "رسوم الدفع عند الاستلام 15",
    "التوصيل داخل الرياض 20 وخارجها 35",
    "الشحن لجميع مدن المملكة 29",
    "توصيل مجاني للطلبات فوق 200",
    "الحد الأدنى للطلب 100",
    "Delivery fee 25",
    "Delivery is £4",
    "Shipping: 4.95",
    "Free delivery over 200",
    "or 4 x 24.75 with Tamara",
    "تقسيط 12 شهر 250 شهرياً",
    "ادفع 50 اليوم والباقي على 3 دفعات",
    "الحبة 3 والدرزن 30",
    "قيمة التوصيل 25",
    "التوصيل 2 داخل مسقط",
    "يضاف 25 رسوم توصيل",
    "Delivery charge: 15 within Dubai",
    "150 TL üzeri kargo bedava",
    "Any 2 for 30",
    "3 for 25",
    "2 pairs for 15",
    "yli 24,95 euron",
    "Ilmainen toimitus yli 24,95 euron tilauksiin",
    "Livraison gratuite dès 50 € d'achat",
    "Kostenloser Versand ab 39 €",
    "Envío gratis a partir de 30 €",
    "Spedizione gratuita per ordini superiori a 49 €",
    "Doprava zdarma při nákupu nad 999 Kč po celé zemi",
]
SENTENCES = [
    "Made of oak, it costs £40 and comes flat.",
    "It is yours for £4.",
    "Engraving adds $5 to the total!",
    "Die Gravur kostet 5 €.",
    "La gravure (deux lignes) coûte 5 € de plus.",
    "Гравировка стоит 500 руб. за слово.",
    "يمكنك إضافة تغليف فاخر مقابل 15 ريال عند الطلب.",
]
UNTOUCHED = [
    "الكرتون 24 حبة",
    "وزن الحبة 15",
    "وزن الحبة 15 جرام",
    "عدد الحبات في العلبة 12",
    "طول القطعة 150",
    "العلبة 500 مل",
    "التوصيل خلال 5 أيام",
    "التوصيل من 4 إلى 7 أيام",
    "الشحن 5-7 أيام عمل",
    "الشحن السريع 65 واط",
    "سرعة الشحن 120",
    "رسوم متحركة 10",
    "وشاح دفعة 2026",
    "قسط هندي 100 جرام",
    "قسط هندي 250",
    "قسطها على 4 دفعات مع تابي",
    "Delivery in 5 days",
    "Delivery 4-6 weeks",
    "Free returns for 30 days",
    "Fitbit Charge 5",
    "JBL Charge 6",
    "Table 2 for 6 people",
    "Planner 2 for 2026",
    "Two trays of 12 each",
    "Small 15 cm, large 25 cm",
    "Chest: small 36, medium 38, large 40",
    "الطول: صغير 52 وسط 54 كبير 56",
    "50 ml 100 ml 200 ml",
    "S 36 M 38 L 40",
    "خاتم مقاس صغير 16 كبير 18",
    "Small 8-10, Medium 12-14",
    "Width 17 / Height 37",
    "Bowl 17 cm / Plate 27 cm",
    "Diameter: bowl 17, plate 27",
    "Cup 2 / Saucer 2",
    "Glass 6 / Jug 1",
    "Set includes: cup 6, bowl 4, plate 12",
    "طقم ضيافة: فنجان 12، صحن 6",
    "Half 1/2",
    "Quarter 1/4, Half 1/2",
    "Glass 250 ml / Jug 1000 ml",
    "Pack of 6",
    "Cup 34 / Cup 36",
    "Half sleeve 24 / Full sleeve 60",
    "Calories: sandwich 450 / meal 900",
    "ساندويتش 450 سعرة وجبة 900 سعرة",
    "Galaxy S20 / M30",
    "الدفعة 15",
    "Tamara dress 12",
    "Fisher-Price 123",
    "Maker-Price 40",
    "Court KD 16 Shoes",
]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_statement_of_a_price_goes_whole_wherever_it_stands(statement):
    assert strip_prices(statement) == ""
    assert strip_prices(f"قطن ناعم. {statement}. يغسل بسهولة.") == "قطن ناعم. يغسل بسهولة."
    assert strip_prices(f"Soft cotton\n{statement}\nWashes well") == "Soft cotton\n\nWashes well"
    assert strip_prices(f"Blue mug - {statement}") == "Blue mug"


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_sentence_that_loses_its_price_goes_whole(sentence):
    assert strip_prices(sentence) == ""
    assert strip_prices(f"Soft cotton. {sentence} Washes well.") == "Soft cotton. Washes well."


@pytest.mark.parametrize(
    ("text", "left"),
    {
        "صغير 15 وسط 20 كبير 25": "صغير وسط كبير",
        "كيكة: الصغير ٨٠ والكبير ١٥٠": "كيكة: الصغير والكبير",
        "Latte small 12 / large 16": "Latte small / large",
        "50 مل 120 - 100 مل 200": "50 مل - 100 مل",
        "تمر سكري الكيلو 35": "تمر سكري",
        "قطن ناعم، رسوم التوصيل 25، يغسل بسهولة.": "قطن ناعم، يغسل بسهولة.",
        "عباية قسطها على 4 دفعات بقيمة 62.25 مع تابي": "عباية",
        "S: 45 | M: 55": "S | M",
        "مقاس صغير 15 مقاس كبير 25": "مقاس صغير مقاس كبير",
        "تولة 300 نص تولة 160": "تولة نص تولة",
        "حبة 15 درزن 150": "حبة درزن",
        "S 15 / M 20 / L 25": "S / M / L",
        "نصف 37 / كامل 137": "نصف / كامل",
        "ربع 17 نصف 37 حبة 137": "ربع نصف حبة",
        "نفر 37 - نفرين 137": "نفر - نفرين",
        "ساندويتش 17 وجبة 37": "ساندويتش وجبة",
        "نصف دجاجة 20 / دجاجة كاملة 38": "نصف دجاجة / دجاجة كاملة",
        "Half 37 / Full 137": "Half / Full",
        "Half rack 37 / Full rack 70": "Half rack / Full rack",
        "Glass 17 / Jug 37": "Glass / Jug",
        "Half portion 10 / Full portion 18": "Half portion / Full portion",
        "Bottle 24 / Glass 6.50": "Bottle / Glass",
        "Cup 17 / Bowl 37": "Cup / Bowl",
        "Sandwich 17 / Meal 37": "Sandwich / Meal",
        "Socks 3 for 25": "Socks",
        "Rich and smoky, only $50!": "Rich and smoky!",
        "Oak Table £40. Comes flat.": "Oak Table. Comes flat.",
        "Dr. Oak boots £50": "Dr. Oak boots",
        "Serum 2 fl. oz. travel size $5": "Serum 2 fl. oz. travel size",
        "Mug $10, free delivery": "Mug, free delivery",
        "$50 gift card": "gift card",
    }.items(),
)
def test_what_a_price_only_stands_beside_stays(text, left):
    assert strip_prices(text) == left


@pytest.mark.parametrize("text", UNTOUCHED)
def test_a_count_a_measure_or_a_model_is_no_price(text):
    assert strip_prices(text) == text


def test_a_name_is_never_taken_for_a_sentence():
    assert strip_prices("Big oak table for £40!", is_name=True) == "Big oak table!"
