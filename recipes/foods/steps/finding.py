"""Find the amounts in a sentence, each with what it measures."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from recipes.foods.amounts.measures import PADDING, Measure, read_measure
from recipes.foods.amounts.rescaling import added_up
from recipes.foods.amounts.units import CONTAINERS, LENGTHS, STANDARD
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import MARK, NUMBER, WORD, tokenise
from recipes.foods.catalogue.vocabulary import ORIGIN, PLAIN, QUALIFIER, is_never_a_noun, load_wording
from recipes.foods.prose.mentions import Mention, find_mentions
from recipes.foods.steps.step_words import WORDS

ARTICLES = ("a", "an")
# Each is swapped for one character, so that positions still point into the step as it was written.
PLAIN_MARKS = str.maketrans("⁄∕‐‑‒−’", "//----'")
_ABOUT = r"(?:(?:about|approx\.?|approximately|around|roughly|or|~) ?)?"
_SAID_AGAIN = re.compile(rf"\.? ?[(\[/] ?{_ABOUT}|,? or {_ABOUT}|, (?=about){_ABOUT}")
_IN_A_BRACKET = re.compile(rf" ?\( ?{_ABOUT}")
_TIMES = re.compile(r" ?[x×(] ?|[ -]")
_MOST_WORDS_BETWEEN = 6
# "180C" is not so many cups.
_MOST_CUPS = 30


@dataclass(frozen=True)
class Stated:
    """One number with its unit. `first` and `after` count tokens; `start` and `end` count characters."""

    measure: Measure
    first: int
    after: int
    start: int
    end: int

    @property
    def is_measured(self) -> bool:
        return self.measure.unit in STANDARD or self.measure.unit == "stick"


@dataclass
class Amount:
    ways: list[Stated]  # "1 cup (240 ml)" says one amount in two ways.
    after: int  # The token that follows it, its food and its brackets.
    food: Mention | None = None
    between: list[str] = field(default_factory=list)  # The words that lead up to the food, or follow instead.
    is_packed: bool = False  # "2 x 400 g tins", "a 400 g tin"

    @property
    def first(self) -> int:
        return self.ways[0].first

    @property
    def measure(self) -> Measure:
        return self.ways[0].measure


class Sentence:
    def __init__(self, text: str, catalogue: Catalogue) -> None:
        self.text = text.translate(PLAIN_MARKS)
        self.mentions = list(find_mentions(self.text, catalogue, in_method=True))
        self.tokens = tokenise(self.text) + PADDING
        self.keys = [token.key for token in self.tokens]
        self._starts = [token.start for token in self.tokens[: -len(PADDING)]]
        self._food_at = {mention.start: mention for mention in reversed(self.mentions)}
        self._food_ending = {mention.end: mention for mention in self.mentions}

    def amounts(self) -> Iterator[Amount]:
        at = 0
        while at < len(self._starts):
            stated = self._stated_at(at)
            if stated and stated.measure.unit not in LENGTHS:
                amount = self._amount_from(stated)
                yield amount
                at = amount.ways[-1].after
            else:
                at = stated.after if stated else at + 1

    def _stated_at(self, at: int) -> Stated | None:
        wording, key = load_wording(), self.keys[at]
        if (
            self.keys[at - 1] in WORDS.one_of
            and self.keys[at + 1] == "of"
            and wording.units.get(key) in STANDARD
        ):
            return self._stated(Measure(Fraction(1), None, wording.units[key]), at, at + 1)
        if self.keys[at : at + 2] == ["a", "single"] and wording.units.get(self.keys[at + 2]) in STANDARD:
            return self._stated(Measure(Fraction(1), None, wording.units[self.keys[at + 2]]), at, at + 3)
        if not (self.tokens[at].kind == NUMBER or key in wording.numbers or key in (*ARTICLES, "half")):
            return None
        # The article of "a ½ cup" is no second number.
        has_article = key in ARTICLES and self.tokens[at + 1].kind == NUMBER
        found = read_measure(self.tokens, at + has_article, self.text, wording)
        if not found or (has_article and found[0].quantity >= 1):
            return None
        measure, _, after = found
        if not measure.quantity or (measure.unit == "cup" and measure.quantity >= _MOST_CUPS):
            return None
        # A unit's full stop may be the sentence's too.
        after -= self.keys[after - 1] == "." and not self.keys[after]
        return self._with_more(self._stated(measure, at, after))

    def _stated(self, measure: Measure, first: int, after: int) -> Stated:
        return Stated(measure, first, after, self.tokens[first].start, self.tokens[after - 1].end)

    def _with_more(self, stated: Stated) -> Stated:
        """ "1 lb 4 oz", "1 cup plus 2 tbsp"."""
        at = stated.after + (self.keys[stated.after] == "plus")
        found = self.tokens[at].kind == NUMBER and read_measure(self.tokens, at, self.text, load_wording())
        whole = found and added_up(stated.measure, found[0], self.text[stated.end : self.tokens[at].start])
        return self._stated(whole, stated.first, found[2]) if found and whole else stated

    def _measure_after(self, end: int, joiner: re.Pattern[str]) -> Stated | None:
        joined = joiner.match(self.text, end)
        stated = joined and self._stated_at(bisect_left(self._starts, joined.end()))
        return stated if stated and stated.is_measured else None

    def _amount_from(self, stated: Stated) -> Amount:
        ways = [stated]
        size = None if stated.measure.unit else self._measure_after(stated.end, _TIMES)
        ways += [size] if size else []
        while len(ways) < 4 and (way := self._measure_after(ways[-1].end, _SAID_AGAIN)):
            # "8 pieces, about 80 g each" are two amounts.
            if self.keys[way.after] == "each" and stated.measure.unit not in STANDARD | CONTAINERS:
                break
            ways.append(way)
        after = ways[-1].after
        after += len(ways) > 1 and self.keys[after] == ")"
        in_a_pack = load_wording().units.get(self.keys[after]) in CONTAINERS
        amount = Amount(ways, after, is_packed=bool(size) or (stated.is_measured and in_a_pack))
        self._find_food(amount)
        if amount.food:
            self._take_in_bracket(amount)
        elif self.keys[stated.first - 1] == "(" or self.keys[stated.first - 2] == "(":
            # "The flour (240 g)"
            bracket = stated.first - (1 if self.keys[stated.first - 1] == "(" else 2)
            amount.food = self._food_ending.get(self.tokens[bracket - 1].end) if stated.is_measured else None
        return amount

    def _find_food(self, amount: Amount) -> None:
        is_a_count = not (amount.is_packed or amount.measure.unit)
        size = self._stated_at(amount.after) if is_a_count else None
        # "8 10-inch tortillas"
        start = size.after if size and size.measure.unit in LENGTHS else amount.after
        for at in range(start, min(start + _MOST_WORDS_BETWEEN + 1, len(self._starts))):
            token = self.tokens[at]
            if token.start in self._food_at:
                self._take_in_food(amount, self._food_at[token.start], is_a_count=is_a_count)
                return
            if not self._leads_on(at, is_a_count=is_a_count, is_first=at == start):
                amount.between += [token.key] if is_a_count else []
                return
            amount.between.append(token.key)

    def _take_in_food(self, amount: Amount, food: Mention, *, is_a_count: bool) -> None:
        """ "The batter", "chicken mixture" and "muffin tin" are no ingredients."""
        after = bisect_left(self._starts, food.end)
        following = self.keys[after]
        is_a_verb = self.keys[after + 1] in ("the", "in")
        if food.key in WORDS.dealt:
            amount.between.append(food.key)
        elif following in WORDS.dealt | WORDS.vessels and not is_a_verb:
            amount.between.append(following)
            amount.after = after + 1
        else:
            amount.food = food
            amount.after = after + (is_a_count and following in load_wording().after_food)

    def _leads_on(self, at: int, *, is_a_count: bool, is_first: bool) -> bool:
        """Whether this word may stand between an amount and its food."""
        token = self.tokens[at]
        if token.key in ("and", ","):
            # "1 rinsed and stemmed chilli"
            return not is_first and is_never_a_noun(self.keys[at - 1])
        if (
            token.key in WORDS.stops
            or token.kind == MARK
            or (token.key == "of" and not is_first and is_a_count)
        ):
            return False
        describes = load_wording().roles.get(token.key) in (PLAIN, ORIGIN, QUALIFIER) or is_never_a_noun(
            token.key
        )
        is_a_prefix = self.text.startswith("-", token.end)
        return token.kind == WORD and (describes or is_a_prefix or not is_a_count)

    def _take_in_bracket(self, amount: Amount) -> None:
        """The "(240 ml)" of "1 cup milk (240 ml)"."""
        way = self._measure_after(self.tokens[amount.after - 1].end, _IN_A_BRACKET)
        more = way and self._measure_after(way.end, _SAID_AGAIN)
        ways = [each for each in (way, more) if each]
        if ways and self.keys[ways[-1].after] == ")":
            amount.ways += ways
            amount.after = ways[-1].after + 1
