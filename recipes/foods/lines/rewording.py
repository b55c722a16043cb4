"""Put an amount that only the rest of its line explains into the usual form, or say why it is unclear.

"400 g tin tomatoes x 2" is read as "2 x 400 g tin tomatoes", and "1 500 g flour" as "1500 g flour".
"""

import re

from recipes.foods.amounts.measures import is_a_cooks_fraction, lost_its_space
from recipes.foods.amounts.units import CONTAINERS, LENGTHS, STANDARD
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import UNIT, UNKNOWN, load_wording
from recipes.foods.lines.terms import AMOUNT, FOOD, MARKS, Term, read_terms

_TIGHT_TIMES = re.compile(
    r"^(\d{1,2}) ?\* ?(?=\d)|(\d ?(?:k?g|m?l|oz|lb))(?: ?\* ?|x)(?=\d{1,2}\b)", re.IGNORECASE
)
_TIMES_AFTER = re.compile(
    r"(?<![a-z])(?P<sign>[x×*]) ?(?P<count>[1-9]\d?)(?![.,]\d)(?=$|[,)]| [(a-z])"
    r"|(?<=[ (])(?P<count_first>[1-9]\d?) ?[x×](?=$|[,)])",
    re.IGNORECASE,
)
_TIMES_A_COUNT = re.compile(r"([1-9]\d?) ?[x×] ?([1-9]\d?)(?= [a-z])", re.IGNORECASE)
_SPACED = re.compile(
    r"(?<![\d.,/])(?P<count>[1-9]\d?) (?P<size>[1-9]\d\d)"
    r"(?= ?(?:(?:-|–|to) ?\d[\d ]{2,5})?(?P<unit>g|gr|grams?|grammes?|ml|millilit(?:re|er)s?)\b)",
    re.IGNORECASE,
)
_DOTTED = re.compile(r"(?<![\d.,])[1-9]\.\d\d[1-9] ?(?:g|ml)\b")
_SLASHED = re.compile(r"(?:about )?(\d{1,3})/([1-9]\d{0,2})(?![\d.,/])", re.IGNORECASE)
# Few lines need any of this, and one search is quicker than all of the above.
_WORTH_A_LOOK = re.compile(r"\d(?: \d{3}|\.\d{3}| ?[xX×*])|[xX×*] ?\d|(?:[2-9]|\d\d)/\d")


class Unclear(Exception):
    """The amount has two readings, which the message gives."""


def read_amounts(text: str, catalogue: Catalogue) -> tuple[str, list[Term], str]:
    """The cleaned text as it is read, its terms, and what is unclear about its amount."""
    terms = read_terms(text, catalogue)
    if not _WORTH_A_LOOK.search(text):
        return text, terms, ""
    try:
        _check_numbers(text, terms)
        for reword in (_join_thousands, _space_out_times, _multiply_counts, _put_times_first):
            reworded = reword(text, terms, catalogue)
            if reworded != text:
                text, terms = reworded, read_terms(reworded, catalogue)
    except Unclear as doubt:
        return text, terms, str(doubt)
    return text, terms, ""


def _check_numbers(text: str, terms: list[Term]) -> None:
    dotted = _DOTTED.search(text)
    if dotted and not any(term.measure and term.start < dotted.start() for term in terms):
        raise Unclear(f"“{dotted[0]}” could have a decimal point or a thousands mark.")
    slashed = _SLASHED.match(text)
    if slashed and _is_an_odd_fraction(slashed, text, terms):
        raise Unclear(f"“{slashed[1]}/{slashed[2]}” could be a fraction, a range or a size.")


def _is_an_odd_fraction(slashed: re.Match[str], text: str, terms: list[Term]) -> bool:
    """True for "6/8 chicken thighs", "2/3 onions" and "200/250 g flour"."""
    above, below = int(slashed[1]), int(slashed[2])
    if above == 1 or above + below == 100 or lost_its_space(above, below):
        return False
    if any(term.measure and term.unit in STANDARD and term.start > slashed.end() for term in terms):
        return False
    amount = next((term for term in terms if term.start == slashed.start(1)), None)
    if amount and amount.unit:
        # Programs that scale recipes write "3/2 cups" and "2/4 cup".
        return above > 9 and not is_a_cooks_fraction(above, below)
    name = next((term for term in terms if term.role == FOOD), None)
    is_plural = bool(name and text[name.end - 1] in "sS" and " of " not in text[: name.start])
    is_counted = not any(term.role == UNIT for term in terms)
    return (is_plural and is_counted and above < below) or not (
        is_a_cooks_fraction(above, below) or below == 2
    )


def _join_thousands(text: str, terms: list[Term], catalogue: Catalogue) -> str:
    def joined(number: re.Match[str]) -> str:
        is_a_count = _counts_things(number, terms, catalogue)
        return number[0] if is_a_count else number["count"] + number["size"]

    return _SPACED.sub(joined, text)


def _counts_things(number: re.Match[str], terms: list[Term], catalogue: Catalogue) -> bool:
    """True for "2 400 g tins" and "4 125 g chicken breasts", and false for "2 500 g flour"."""
    text, count, size = number.string, int(number["count"]), int(number["size"])
    name = next((term for term in terms if term.role == FOOD), None)
    following = [term for term in terms if term.start >= number.end("unit")]
    beside = next((following[:index] for index, term in enumerate(following) if term.key == ","), following)
    units = load_wording().units
    if any(units.get(word) not in (None, *STANDARD) for term in beside for word in term.key.split()):
        return True
    if name and name.start < number.start():
        return False
    if name:
        food, is_plural = catalogue.foods[name.foods[0]], text[name.end - 1] in "sS"
        if _is_one_tin(size, food):
            return True
        if not _could_be_one(size, food, count=count, is_plural=is_plural):
            return False
        # Those who part thousands with a space put one before the unit too.
        if text[number.end()] != " " or (is_plural and food.aisle in ("meat", "fish")):
            return True
    raise Unclear(f"“{number[0]}” could be {count}{size} or {count} × {size}.")


def _is_one_tin(size: int, food: Food) -> bool:
    return food.pack is not None and food.pack.word == "can" and 0.9 <= size / food.pack.grams <= 1.1


def _could_be_one(size: int, food: Food, *, count: int, is_plural: bool) -> bool:
    """Whether one piece or one pack of the food may have this size."""
    piece = food.each.get("piece")
    if piece and 0.5 <= size / piece <= 2:
        return count > 1 or not is_plural
    return count > 1 and food.pack is not None and size == food.pack.grams


def _space_out_times(text: str, terms: list[Term], catalogue: Catalogue) -> str:
    """For "2*400g" and "400gx2". After a food, a star points to a note."""
    return _TIGHT_TIMES.sub(r"\1\2 x ", text)


def _multiply_counts(text: str, terms: list[Term], catalogue: Catalogue) -> str:
    """ "2 x 6 eggs" are 12, but "2 x 6 inch tortillas" are 2."""
    counts = _TIMES_A_COUNT.match(text)
    second = counts and next((term for term in terms if term.start == counts.start(2)), None)
    if not (counts and second and second.measure) or second.unit in STANDARD | LENGTHS:
        return text
    name = next((term for term in terms if term.role == FOOD), None)
    if not name or text[name.end - 1] not in "sS" or second.unit in CONTAINERS:
        return text
    return f"{int(counts[1]) * int(counts[2])}{text[counts.end() :]}"


def _put_times_first(text: str, terms: list[Term], catalogue: Catalogue) -> str:
    times = _TIMES_AFTER.search(text)
    if not times or not _is_a_multiplier(times, terms):
        return text
    before = [term for term in terms if term.end <= times.start() and term.role not in MARKS]
    amount = next((term for term in before if term.measure and term.unit not in LENGTHS), None)
    if not amount or not amount.measure:
        return text
    count = int(times["count"] or times["count_first"])
    has_one_food = sum(term.role == FOOD for term in before) <= 1
    if times["sign"] == "*" or not has_one_food or before[-1].role not in (FOOD, UNIT, AMOUNT, UNKNOWN):
        # "Rice, rinsed 3x" and "flour *2" multiply nothing.
        if times["sign"] in ("x", "X", "×") or any(term.unit in CONTAINERS for term in before):
            raise Unclear(f"“{times[0]}” may or may not multiply the amount.")
        return text
    rest = f"{text[: times.start()].rstrip(' ,')} {text[times.end() :].lstrip()}"
    rest = re.sub(r" ?\( \)| (?=[,)]|$)", "", rest)
    if amount.unit in STANDARD:
        return f"{rest[: amount.start]}{count} x {rest[amount.start :]}"
    if (
        amount.measure.quantity_max
        or not amount.key.isdecimal()
        or amount.measure.quantity != int(amount.key)
    ):
        raise Unclear(f"“{times[0]}” may or may not multiply the amount.")
    return f"{rest[: amount.start]}{count * int(amount.key)}{rest[amount.start + len(amount.key) :]}"


def _is_a_multiplier(times: re.Match[str], terms: list[Term]) -> bool:
    """Not the "x 13" of "a 9 x 13 tin", nor the "x 2" of "3 x 2 tbsp"."""
    start = times.start("count" if times["count"] else "count_first")
    number = next((term for term in terms if term.start == start), None)
    last = next((term for term in reversed(terms) if term.end <= times.start()), None)
    if not number or not number.measure or number.unit in STANDARD | LENGTHS:
        return False
    return not (last and last.measure and last.unit not in STANDARD)
