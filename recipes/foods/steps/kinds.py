"""What an amount in a step is: a share of the recipe, a helping for one piece, a tin's size, or unclear."""

import re
from enum import Enum, auto
from itertools import takewhile

from recipes.foods.amounts.units import CONTAINERS, STANDARD
from recipes.foods.catalogue.tokens import NUMBER
from recipes.foods.catalogue.vocabulary import load_wording
from recipes.foods.prose.prose_words import method_verbs
from recipes.foods.steps.finding import ARTICLES, Amount, Sentence
from recipes.foods.steps.step_words import WORDS

_LONGEST_CLAUSE = 25
# A half of the dough grows with the recipe, and a half of an avocado does not.
_EACH_PART = re.compile(r"\beach (?:half|third|of (?:the )?(?:two|three|[23])\b)", re.IGNORECASE)


class Kind(Enum):
    SHARE = auto()  # It grows with the servings.
    YIELD = auto()  # "12 balls" grows too, in whole numbers.
    PER_PIECE = auto()  # It only changes its units.
    VESSEL = auto()  # So does this, to a size that is sold.
    UNCLEAR = auto()  # It is shown as the original's.
    NO_AMOUNT = auto()


def kind_of(
    amount: Amount,
    sentence: Sentence,
    *,
    is_listed: bool,
    is_all_of_it: bool,
    is_repeated: bool,
    serves: float,
) -> Kind:
    """`is_all_of_it`: the ingredient list has this very amount. `is_repeated`: the step goes on to say so."""
    before = sentence.keys[amount.first - 1]
    is_crockery = amount.measure.unit == "cup" and before in WORDS.filled and not amount.food
    is_measured = (amount.measure.unit in STANDARD or amount.is_packed) and not is_crockery
    if is_measured and _is_a_vessel(amount, sentence):
        return Kind.VESSEL
    if is_measured and before in WORDS.rates and not amount.food:
        return Kind.NO_AMOUNT
    if not is_measured and not _counts_a_food(
        amount, sentence, is_listed=is_listed, is_all_of_it=is_all_of_it
    ):
        return _kind_of_count(amount, sentence, serves)
    if sentence.keys[amount.first] in ARTICLES and not amount.food and "of" not in amount.between:
        return Kind.NO_AMOUNT
    if _is_said_of_one(amount, sentence):
        return Kind.PER_PIECE
    if is_all_of_it:
        return Kind.SHARE
    if _is_dealt_out(amount, sentence):
        return Kind.UNCLEAR if _EACH_PART.search(sentence.text) else Kind.PER_PIECE
    # "Lay one tortilla in the pan" may mean each in turn.
    is_one = not is_measured and not amount.measure.unit and amount.measure.upper == 1
    if is_repeated or _goes_on_with_a_piece(amount, sentence) or (is_one and "of" in amount.between[:1]):
        return Kind.UNCLEAR
    if is_one and is_listed and sentence.keys[amount.first] == "one":
        return Kind.UNCLEAR
    is_shared = not WORDS.sharing.isdisjoint(_clause_before(amount, sentence)[-5:])
    return Kind.SHARE if amount.food or is_shared or WORDS.shared & {*amount.between} else Kind.UNCLEAR


def _is_a_vessel(amount: Amount, sentence: Sentence) -> bool:
    """ "A 2-quart dish" and "a 900 g loaf tin", but not "a 400 g tin of beans"."""
    if amount.food and amount.is_packed:
        return False
    size, keys = amount.ways[0], sentence.keys
    # With an article or a hyphen it describes a thing, even past a food's name: "a 1 litre pudding basin".
    describes = keys[size.first - 1] in ARTICLES or keys[size.after - 2] == "-"
    words = [*amount.between, *(_words_following(amount, sentence) if describes else [])]
    return "of" not in words and not WORDS.vessels.isdisjoint(words)


def _words_following(amount: Amount, sentence: Sentence) -> list[str]:
    after = amount.ways[0].after
    ends = WORDS.stops - {"or"} | {"and", ",", ".", ";", ""}
    return list(takewhile(lambda key: key not in ends, sentence.keys[after : after + 4]))


def _counts_a_food(amount: Amount, sentence: Sentence, *, is_listed: bool, is_all_of_it: bool) -> bool:
    measure, word = amount.measure, sentence.keys[amount.first]
    if not amount.food or sentence.keys[amount.first - 1] in WORDS.never_counts:
        return False
    if amount.food.food == "water" or not (is_listed or sentence.tokens[amount.first].kind == NUMBER):
        return False
    if word in ARTICLES and measure.quantity == 1:
        return (
            is_all_of_it and measure.unit in (None, "stick", *CONTAINERS) and "single" not in amount.between
        )
    # "Half the onion" is half of however many there are.
    return not (measure.quantity < 1 and not measure.unit and {"of", "the"} & {*amount.between})


def _kind_of_count(amount: Amount, sentence: Sentence, serves: float) -> Kind:
    """Of a number of things that are not in the ingredient list."""
    count, keys = amount.measure.quantity, sentence.keys
    if count < 2 or count.denominator > 1 or keys[amount.first - 1] in ("step", "for", "at"):
        return Kind.NO_AMOUNT
    if keys[amount.after] in ("minute", "min", "hour", "second", "more"):
        return Kind.NO_AMOUNT
    before = keys[amount.first - 1]
    names = {amount.measure.unit, *_words_following(amount, sentence)} - {None}
    if _is_said_of_one(amount, sentence) or _has_each(amount, sentence):
        return Kind.NO_AMOUNT
    if names & WORDS.made:
        return Kind.YIELD if count >= serves else Kind.UNCLEAR
    if names & WORDS.dishes and count == serves:
        return Kind.YIELD
    if before == "into" and (names & WORDS.cut or not names):
        is_divided = not WORDS.dividing.isdisjoint(_clause_before(amount, sentence))
        return Kind.YIELD if is_divided and count >= serves else Kind.UNCLEAR
    is_the_rest = before in WORDS.one_of - {"the", "last"} and not names
    counts_a_food = amount.food and amount.food.food != "water" and before not in WORDS.never_counts
    return Kind.UNCLEAR if is_the_rest or counts_a_food else Kind.NO_AMOUNT


def _ends_a_clause(keys: list[str], at: int) -> bool:
    if keys[at] in (",", "and"):
        return keys[at + 1] in method_verbs() or keys[at + 1] in WORDS.topping or keys[at + 1].endswith("ing")
    return keys[at] in ("", ";", ":", "then", "until", "while", "before")


def _clause_before(amount: Amount, sentence: Sentence) -> list[str]:
    start = amount.first
    while start > max(amount.first - _LONGEST_CLAUSE, 0) and not _ends_a_clause(sentence.keys, start - 1):
        start -= 1
    return sentence.keys[start : amount.first]


def _clause_after(amount: Amount, sentence: Sentence) -> range:
    end = amount.after
    while end < amount.after + _LONGEST_CLAUSE and not _ends_a_clause(sentence.keys, end):
        end += 1
    return range(amount.after, end)


def _is_each_piece(sentence: Sentence, at: int) -> bool:
    """Not "each side", "every 5 minutes" or the "each" of "1 tsp each of salt and sugar"."""
    keys, wording = sentence.keys, load_wording()
    if keys[at] not in ("each", "every", "per") or keys[at + 1] in WORDS.not_pieces | wording.numbers.keys():
        return False
    shares_foods = keys[at - 1] in wording.parts_of_one or wording.units.get(keys[at - 1]) in STANDARD
    return sentence.tokens[at + 1].kind != NUMBER and not (shares_foods and keys[at] == "each")


def _is_said_of_one(amount: Amount, sentence: Sentence) -> bool:
    """ "1 cup at a time", "2 tbsp per person" and "80 g each" hold only for the amount just before them."""
    keys = sentence.keys
    for at in _clause_after(amount, sentence):
        if keys[at] in WORDS.vague or keys[at] in ("(", "about") or sentence.tokens[at].kind == NUMBER:
            return False
        if keys[at : at + 3] == ["at", "a", "time"] or keys[at] == "apiece":
            return keys[at - 2] not in ARTICLES or at == amount.after
        if keys[at] == "per" and _is_each_piece(sentence, at):
            return True
        if keys[at] == "each" and at == amount.after:
            return not amount.food or keys[at + 1] in ("", ".", ",", ")", ";")
    return False


def _has_each(amount: Amount, sentence: Sentence) -> bool:
    """ "Top each with", and "For each wrap, warm it and add"."""
    start = amount.first - len(_clause_before(amount, sentence))
    opens_with_it = sentence.keys[0] in WORDS.dealt_to and _is_each_piece(sentence, 1)
    return opens_with_it or any(_is_each_piece(sentence, at) for at in range(start, amount.first))


def _is_dealt_out(amount: Amount, sentence: Sentence) -> bool:
    keys, before = sentence.keys, _clause_before(amount, sentence)
    if _has_each(amount, sentence):
        return True
    if not WORDS.dividing.isdisjoint(before):
        return False
    after = _clause_after(amount, sentence)
    if any(keys[at - 1] in WORDS.dealt_to and _is_each_piece(sentence, at) for at in after):
        return True
    # "Drop 2 tbsp of the batter into the pan" makes one pancake.
    is_small = amount.measure.unit in ("tsp", "tbsp") or (
        amount.measure.unit == "cup" and amount.measure.upper < 1
    )
    return is_small and bool(WORDS.dealt & {*amount.between}) and not WORDS.dealing.isdisjoint(before)


def _goes_on_with_a_piece(amount: Amount, sentence: Sentence) -> bool:
    """True for the parsley of "Fill each with rice, then top with 1 tsp parsley"."""
    if WORDS.topping.isdisjoint(_clause_before(amount, sentence)):
        return False
    return any(_is_each_piece(sentence, at) for at in range(max(amount.first - 60, 0), amount.first))
