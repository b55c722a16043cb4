"""Times, yields, nutrition and text, in the many ways that publishers write them."""

import html
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from recipes.importing.decoding import COLOUR_CODE
from recipes.importing.raised_text import levelled
from recipes.importing.recipe_words import any_of, ends_with, table, words

STEP_NUMBER = re.compile(r"(?:step\s*\d{1,2}\b[.):]?|\d{1,2}[.):](?=\s|$)|\d\ufe0f?\u20e3)\s*", re.I)
AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]|(?:an?|one|two|three|half) (?:pinch|handful|dash|can|tin|cup)\b", re.I)
LONGEST_MINUTES = 366 * 24 * 60
_NUMBER = r"\d+\s+\d+/\d+|\d+/\d+|\d+(?:[.,]\d+)?|\.\d+"
_TO = r"\s*(?:[-–—~]|to|or|à|bis)\s*"
_ISO = re.compile(
    r"P(?:{0}Y)?(?:{0}M)?(?:{0}W)?(?:{0}D)?(?:T(?:{0}H)?(?:{0}M)?(?:{0}S)?)?".format(r"([\d.,]+)")
)
_ISO_MINUTES = (525_600, 43_200, 10_080, 1440, 60, 1, 1 / 60)
_TIME_UNITS = {
    r"weeks?|wks?": 10_080,
    r"days?|d|tage?|jours?|d[ií]as?|giorn[oi]|dag(?:en|ar)?": 1440,
    r"hours?|hrs?|h|std|stunden?|heures?|horas?|or[ae]|uur|uren|tim(?:e|er|me|mar)?|godz\w*|час\w*|時間": 60,
    r"min\w*|mn|m|мин\w*|分钟?|'": 1,
    r"sec\w*|sek\w*|s": 1 / 60,
}
_SPAN = re.compile(rf"({_NUMBER})\s*-?\s*(?:(?:{'|'.join(f'({unit})' for unit in _TIME_UNITS)})(?![a-z]))?")
_WORDS = {
    word: str(number)
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
}
_PEOPLE = r"serv|portion|people|person|pers\b|helping|adult|guest|porci|porz|porç|raci|人"
# "500 ml", "9-inch" and "9x13". In "6 x 150g burgers", the 6 is a count.
_SIZE = re.compile(
    rf"(?:{_NUMBER})[ -]*(?:(?:fl\.? ?)?(?:{'|'.join(words('measures'))}|in(?! \d))\b|[\"”″]|'')"
    r"|\d+ ?[x×] ?\d+(?![\d ]*(?:g|ml|oz)\b)(?: ?[x×] ?\d+)?"
)
_YIELD_SENTENCE = re.compile(
    r"(?:^|[.!;] |\()(?:(?:this|it|the) )?(?:recipe |dish |amount )?(?:will |should )?"
    r"((?:serves|feeds|makes|yields?|enough for|(?:(?<=will )|(?<=should ))(?:serve|feed|make))\b:?"
    r"(?: about| around| roughly| approx\w*\.?| up to| enough for)?"
    rf" (?:[\d½]|(?:a dozen|{'|'.join([*_WORDS][1:])})\b)"
    r"(?:[^.!;\n]|\.\d){0,80})",
    re.I | re.M,
)
# Most specific first. Kinds of fat that we keep no figure for must not be taken for the total.
_NUTRIENTS = {
    "": r"saturat|trans|poly|mono|added|net.?carb|from.?fat|serving|cholest",
    "calories": r"calor|energ|kcal",
    "protein_g": r"protein",
    "fiber_g": r"fib(?:er|re)",
    "sugar_g": r"sugar",
    "carbs_g": r"carb",
    "fat_g": r"fat",
    "sodium_mg": r"sodium",
}
_BLOCKS = r"p|div|li|ul|ol|br|tr|h[1-6]|section|table|blockquote"
_INLINE = r"a|b|i|u|em|strong|span|sup|sub|small|font|img|td|th|tbody|thead|abbr|mark|time|label|input|figure"


def plain_text(value: object) -> str:
    """Text without tags, entities or characters that Postgres refuses. Paragraphs become lines."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = COLOUR_CODE.sub("", str(value)[:200_000])
    for _ in range(3):  # Publishing tools escape each other's output.
        text = html.unescape(text)
    if "<" in text:
        text = _without_tags(levelled(text))
    text = re.sub("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]", "", text)
    return "\n".join(line for part in text.splitlines() if (line := " ".join(part.split())))


def _without_tags(text: str) -> str:
    # Only real tags go, so that "< 5 minutes or > 60 °C" stays.
    text = re.sub(r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)", "", text, flags=re.I | re.S)
    text = re.sub(rf"</?(?:{_BLOCKS})(?:\s[^<>]*)?/?>", "\n", text, flags=re.I)
    return re.sub(rf"</?(?:{_INLINE})(?:\s[^<>]*)?/?>|</\w+>|<[\w-]+\s+[\w-]+=[^<>]*>", "", text, flags=re.I)


def one_line(value: object) -> str:
    return plain_text(value).replace("\n", " ")


def unnumbered(step: str) -> str:
    number = STEP_NUMBER.match(step)
    return step[number.end() :] if number else step


def minutes(value: object) -> int | None:
    """A duration in minutes. A range counts as its longer end, so that a time limit holds."""
    if isinstance(value, list):
        return next(filter(None, map(minutes, value)), None)
    if isinstance(value, Mapping):
        unit = one_line(value.get("unitText") or value.get("unitCode")).lower().replace("hur", "h")
        ends = [one_line(value.get(name)) for name in ("minValue", "maxValue", "value", "@value")]
        lengths = [_length(f"{end} {unit}") for end in ends if end]
    else:
        text = _in_digits(one_line(value)[:200])
        if re.match(r"-p|(pt?)?-\d", text):
            return None  # Less than no time.
        text = re.sub(r"\([^)]*\)", " ", text) if re.match(r"[^(]*\d", text) else text
        if bare := re.match(rf"\D*({_NUMBER}){_TO}({_NUMBER})(\s*[^\d\s]*)(.*)", text):
            # In "1-2 hours" the unit belongs to both ends.
            lengths = [_length(bare[end] + bare[3] + bare[4]) for end in (1, 2)]
        else:
            lengths = [_length(end) for end in re.split(rf"(?<=[a-z.]){_TO}(?=\d)", text)]
    return max((round(length) for length in lengths if 0.5 < length <= LONGEST_MINUTES), default=None)


def _length(text: str) -> float:
    text = text.strip().lower()
    if iso := _ISO.fullmatch(text.upper().replace(" ", "")):
        parts = [_number(part or "0") for part in iso.groups()]
        if iso[2] and "t" not in text and not any(iso.group(1, 3, 4)):
            return parts[1]  # "P30M" is a slip for 30 minutes, not 30 months.
        return sum(part * size for part, size in zip(parts, _ISO_MINUTES, strict=True))
    if clock := re.fullmatch(r"(\d+):(\d\d)(?::\d\d)?(?:\s*h\w*)?", text):
        return int(clock[1]) * 60 + int(clock[2])
    total, last = 0.0, 0.0
    for span in _SPAN.finditer(text):
        size = next((s for s, unit in zip(_TIME_UNITS.values(), span.groups()[1:], strict=True) if unit), 0)
        # A number with no unit is minutes when it stands alone, or after hours as in "1h30".
        if not size and (span[0].strip() == text or (last == 60 and span.end() == len(text))):
            size = 1
        total, last = total + _number(span[1]) * size, size
    return total


def servings(value: object) -> float | None:
    """People served if the yield says so, or else the pieces made. Of a range, the lower end.

    None for a yield such as "500 ml" or "1 loaf", which does not say how many it feeds.
    """
    texts = [_countable(text) for text in _yields(value)]
    counts = (read(text) for read in (_people, _pieces) for text in texts)
    return next((count for count in counts if 0.1 <= count <= 1000), None)


def servings_said(*prose: str) -> float | None:
    """From a sentence of its own, such as "Serves 8." at the end of a method."""
    return servings([said[1] for text in prose for said in _YIELD_SENTENCE.finditer(text)][::-1])


def uncounted_yield(value: object) -> str:
    """A sentence that keeps a yield which gives no servings: "Makes 500 ml."."""
    text = max(_yields(value), key=len, default="")
    if servings(value) or not re.search(r"[1-9].*[a-z]", _in_digits(text)):
        return ""
    return f"Makes {re.sub(r'(?i)^(?:makes|yields?):? ', '', text).replace('%', ' ').rstrip('.')}."


def _yields(value: object) -> list[str]:
    parts = value[:20] if isinstance(value, list) else [value]
    texts = [(_with_unit(part) if isinstance(part, Mapping) else one_line(part))[:200] for part in parts]
    # Recipe cards give ["2", "2 cups"], in which the bare number is no count.
    explained = {text.split()[0] for text in texts if " " in text}
    return [text for text in texts if text and text not in explained]


def _with_unit(quantity: Mapping[str, Any]) -> str:
    figures = (one_line(quantity.get(name)) for name in ("value", "minValue", "maxValue", "@value"))
    unit = one_line(quantity.get("unitText")) or unit_of_code(quantity.get("unitCode"))
    return f"{next(filter(None, figures), '')} {unit or ''}".strip()


def unit_of_code(code: object) -> str | None:
    """The unit for schema.org's `unitCode`. Empty for a plain count, and None for an unknown code."""
    written = one_line(code).rpartition("/")[2].rpartition(":")[2]
    if written.lower() in words("measures"):
        return written
    return table("unit_codes").get(written.upper()) if written else ""


def _countable(text: str) -> str:
    """With each count as one plain number, and without sizes, weights and volumes."""
    text = _in_digits(text).replace("%", " ")  # Cooklang writes "200%ml".
    text = re.sub(r"(?<=\d)[, ](?=000\b)", "", text)
    text = re.sub(r"(?:a )?baker.?s dozen", "13", re.sub(r"half(?: a|-)? ?dozen", "6", text))
    text = re.sub(rf"(?<![\d/])({_NUMBER}){_TO}(?:{_NUMBER})", r"\1", text)
    text = _SIZE.sub(" ", text)
    text = re.sub(
        rf"(?:({_NUMBER}) ?)?\bdoz(?:en|\b)", lambda dozens: f"{_number(dozens[1] or '1') * 12:g}", text
    )
    return " ".join(re.sub(r"\(\W*\)", " ", text).split())


def _people(text: str) -> float:
    if family := re.search(r"(\d+) adults?\W+(?:and |plus )?(\d+) (?:child|kid|toddler)", text):
        return int(family[1]) + int(family[2])
    said = re.search(
        rf"(?:serves|feeds|enough for|^for|(?:servings|portions) ?:)[a-z :~.]{{0,15}}({_NUMBER})", text
    )
    if said and _is_shared_out(_number(said[1]), re.split(r"\d", text[said.end() :])[0]):
        said = None  # "Servings: 1 loaf"
    said = said or re.search(rf"({_NUMBER}) ?(?:(?!per )[a-z-]+ ){{0,2}}\(?(?:{_PEOPLE})", text)
    return _number(said[1]) if said else 0


def _pieces(text: str) -> float:
    """ "2 loaves, 12 slices each" is 24."""
    if "serving size" in text:
        return 0
    wholes = 1.0
    for figure, name in re.findall(rf"({_NUMBER})(\D*)", text):
        count = _number(figure)
        if _is_shared_out(count, name):
            wholes = count
        else:
            return count * wholes if re.search(r"\b(?:each|per)\b", text) else count
    return 0


def _is_shared_out(count: float, name: str) -> bool:
    """One or two cakes are cut up, and twelve are not."""
    thing = re.split(r"[,(;]|\b(?:of|or|as|with|cut) ", name.strip("() "))[0]
    if ends_with("batches", thing):
        return True
    return count < 4 and ends_with("wholes", thing) and not any_of("for_one").search(thing)


def stated_nutrition(value: object) -> dict[str, float] | None:
    """Figures under our field names, from a mapping or from text such as "Fat: 9 g, 320 kcal"."""
    if isinstance(value, list):
        return next(filter(None, map(stated_nutrition, value)), None)
    pairs: list[tuple[Any, Any]]
    if isinstance(value, Mapping):
        pairs = list(value.items())
    else:
        pairs = [(part, part) for part in re.split(r"[\n;|•]|,(?!\d)", plain_text(value)[:5000])]
    figures: dict[str, float] = {}
    for label, stated in pairs:
        label = str(label).lower().replace("per serving", "")
        name = next((name for name, words in _NUTRIENTS.items() if re.search(words, label)), "")
        if name and (figure := _figure(name, stated)) is not None:
            figures.setdefault(name, figure)
    return figures if any(figures.values()) else None


def _figure(name: str, stated: object) -> float | None:
    if isinstance(stated, Mapping):
        stated = f"{one_line(stated.get('value'))} {one_line(stated.get('unitText'))}"
    text = re.sub(r"(?<=[1-9]),(?=\d{3}(?!\d))|(?<=\d0),(?=\d{3}(?!\d))", "", one_line(stated)[:200].lower())
    found = re.findall(r"(?<![\d.-])(\d+(?:[.,]\d+)?|\.\d+)\s*(kcal|kj|kiloj|mg|millig|g)?", text)
    if not found:
        return None
    digits, unit = next((pair for pair in found if pair[1] == "kcal"), found[0])
    figure = _number(digits)
    if unit in ("kj", "kiloj"):
        figure /= 4.184
    elif unit in ("mg", "millig") and name.endswith("_g"):
        figure /= 1000
    elif unit == "g" and name.endswith("_mg") and figure < 20:  # More than that is a mislabelled mg.
        figure *= 1000
    return round(figure, 2) if figure <= 1e6 else None


def _in_digits(text: str) -> str:
    text = re.sub(r"\s*([¼-¾⅐-⅞])", r" \1", text)
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/").lower()
    text = re.sub(r"[a-z]+", lambda word: _WORDS.get(word[0], word[0]), text)
    text = re.sub(r"half an hour", "30 min", text)
    text = re.sub(r"\ban? (?=hour|day|week)", "1 ", text)
    return re.sub(r"(\d+)( \w+)? and a half", r"\1.5\2", text).strip()


def _number(text: str) -> float:
    try:
        whole, _, fraction = " ".join(text.split()).rpartition(" ")
        top, _, bottom = fraction.replace(",", ".").partition("/")
        return float(whole or 0) + float(top) / float(bottom or 1)
    except (ValueError, ZeroDivisionError):
        return 0
