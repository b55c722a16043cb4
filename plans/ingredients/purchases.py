"""What one ingredient line asks a shopper to buy."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from recipes.foods import (
    MASSES,
    UNLISTED,
    Catalogue,
    Food,
    Line,
    also_counted,
    analyse,
    distinctions_of,
    grams_of,
    phrase_key,
    read_line,
)

# The unit of an unknown line that is kept whole: so many times what it says.
AS_WRITTEN = "×"
# A 14 oz can and a 400 g tin are the same thing to a shopper.
SAME_PACK = 0.1
# A fruit is weighed differently in the shop and in the bowl if less than this share of it is eaten.
MOSTLY_FLESH = 0.75
# What is had by buying its catalogue parent.
_PARTS_OF_A_WHOLE = frozenset(
    {"egg yolk", "egg white", "lemon zest", "lime zest", "orange zest", "grapefruit zest"}
)
_CITRUS_USE = re.compile(r"\b(?:(juice)|zest|rind)", re.IGNORECASE)
_IN_A_TIN = re.compile(r"\b(?:tins?|cans?|jars?)\b", re.IGNORECASE)
_DRAINED_WEIGHT = re.compile(r"^[^,(]*\b(?:cooked|drained) (?!and\b)\w|\bdrained weight", re.IGNORECASE)
_WEIGHED_PEELED = re.compile(
    r"^[^,(]*\b(?:peeled|mashed|diced|chopped|cubed|sliced|grated|flesh|pulp|segments|chunks|cubes|pur[eé]e)\b"
    r"|\b(?:peeled|prepared) weight|\bweighed (?:after|without)",
    re.IGNORECASE,
)
_QUALIFIER = re.compile(r"\b(vegan|vegetarian|non[- ]alcoholic|[a-z]{3,9}[- ]free)\b", re.IGNORECASE)


@dataclass(frozen=True)
class AmountNeeded:
    """One amount. With no quantity it is "some"; `grams` is its weight as bought, where that is known."""

    quantity: Fraction | None = None
    unit: str | None = None
    grams: Fraction | None = None
    only: str = ""  # "egg yolk", when only that part of each egg is used.

    def __mul__(self, factor: Fraction) -> "AmountNeeded":
        return AmountNeeded(
            self.quantity and self.quantity * factor, self.unit, self.grams and self.grams * factor, self.only
        )


@dataclass(frozen=True)
class Purchase:
    """Purchases with one `key` go on one line. `food` is "" for something that the catalogue lacks."""

    key: str
    name: str
    food: str
    part: AmountNeeded
    text: str
    is_fixed: bool = False  # The same for any number of servings.


def exact(number: float) -> Fraction:
    """Fractions add up the same in any order, which floats do not."""
    return Fraction(round(number * 10**6), 10**6)


def needed_for(text: str, catalogue: Catalogue) -> list[Purchase]:
    """For a recipe's line. Headings, tap water and an import's remarks need no buying."""
    line = _read(text, catalogue)
    return [replace(each, is_fixed=line.is_fixed) for each in _needed(line, catalogue)]


def _needed(line: Line, catalogue: Catalogue) -> list[Purchase]:
    if _is_only_a_remark(line, catalogue):
        return []
    if not _is_understood(line, catalogue):
        return [_unknown(line)]
    if line.foods and not line.portions and any(catalogue.foods[name].aisle != "none" for name in line.foods):
        # Its food is known only from a lesson on the whole phrase.
        return [_unknown(line)]
    bought = (each for each in _known(line, catalogue) if catalogue.foods[each.food].aisle != "none")
    return [_as_sold(each, catalogue) for each in bought]


def known_in(text: str, catalogue: Catalogue) -> list[Purchase]:
    """The catalogue's foods that a line asks for, as it names them. None if any word is unknown."""
    line = _read(text, catalogue)
    return _known(line, catalogue) if _is_understood(line, catalogue) else []


@lru_cache(maxsize=1000)
def piece_grams(food: Food, unit: str | None = None) -> Fraction | None:
    """What one weighs as bought, with its peel or its shell."""
    eaten = grams_of(food, 1, unit)
    return exact(eaten / food.edible / food.drained) if eaten else None


def grams_with_peel(food: Food) -> Fraction | None:
    """What one weighs on the shop's scales, if that is much more than the flesh that `piece_grams` gives."""
    flesh = piece_grams(food)
    is_counted_produce = food.aisle == "produce" and bool(food.plural)
    if not (flesh and is_counted_produce and food.pack and food.pack.word == "piece"):
        return None
    return exact(food.pack.grams) if flesh < food.pack.grams * MOSTLY_FLESH else None


def _read(text: str, catalogue: Catalogue) -> Line:
    """ "2 milk" is two of them, though the catalogue knows it as "2% milk"."""
    line = read_line(text, catalogue)
    if line.quantity is None and (counted := re.fullmatch(r"\s*(\d)\s+(milks?)\s*", text, re.IGNORECASE)):
        return replace(read_line(f"{counted[1]} x {counted[2]}", catalogue), text=text)
    return line


def _is_only_a_remark(line: Line, catalogue: Catalogue) -> bool:
    """An unlisted line that quotes no food, known or unknown, such as "more text than could be checked"."""
    opening, _, quote = line.text.partition(":")
    if opening != UNLISTED or line.foods:
        return False
    # An unknown word is taken for a food where a step adds it.
    return not analyse(lines=[], steps=[f"Add{quote}"], servings=1, catalogue=catalogue).unknown_in_method


def _is_understood(line: Line, catalogue: Catalogue) -> bool:
    return line.recognized and not line.amount_doubt and not _is_a_product(line, catalogue)


def _is_a_product(line: Line, catalogue: Catalogue) -> bool:
    """What was taught as its parts, or as having none, is bought whole. So is a sesame yoghurt."""
    words = f" {phrase_key(line.text)} " if catalogue.taught_keys else ""
    lessons = ((key, parts) for key, parts in catalogue.taught_keys.items() if f" {key} " in words)
    return any(len(parts) != 1 or also_counted(key, parts, catalogue) for key, parts in lessons)


def _as_sold(purchase: Purchase, catalogue: Catalogue) -> Purchase:
    """Three yolks are three eggs in the shop."""
    food, part = catalogue.foods[purchase.food], purchase.part
    if part.grams and _is_drained_weight(purchase, food):
        return replace(purchase, part=replace(part, grams=part.grams / exact(food.drained)))
    flesh = piece_grams(food) if part.unit in MASSES and grams_with_peel(food) else None
    if flesh and part.grams and _WEIGHED_PEELED.search(purchase.text):
        # 300 g of bananas does not make 300 g of mashed banana, so they are counted.
        return replace(purchase, part=AmountNeeded(part.grams / flesh, None, part.grams))
    if food.parent == "citrus fruit" and part.unit is None:
        # "Juice of 1 lemon" is read as the fruit, and the same fruit can give its zest.
        uses = {"juice" if juice else "zest" for juice in _CITRUS_USE.findall(purchase.text)}
        if len(uses) == 1 and not re.search(r"\b(and|plus)\b|[&+]", purchase.text):
            return replace(purchase, part=replace(part, only=f"{food.name} {uses.pop()}"))
    if purchase.name not in _PARTS_OF_A_WHOLE or not food.parent:
        return purchase
    one, whole = piece_grams(food), piece_grams(catalogue.foods[food.parent])
    count = part.quantity if part.unit is None else part.grams / one if part.grams and one else None
    if part.quantity and not count:
        return purchase
    part = AmountNeeded(count, None, count * whole if count and whole else None, food.name)
    return Purchase(food.parent, food.parent, food.parent, part, purchase.text)


def _is_drained_weight(purchase: Purchase, food: Food) -> bool:
    """True for "300 g chickpeas". But "400 g chickpeas, drained" gives the weight on the tin."""
    grams, text = purchase.part.grams, purchase.text
    if food.drained == 1 or not food.pack or not grams or purchase.part.unit not in MASSES:
        return False
    if _IN_A_TIN.search(text):
        return bool(_DRAINED_WEIGHT.search(text)) and len(re.findall(r"\d+", text)) == 1
    tins = grams / exact(food.pack.grams)
    is_whole_tins = round(tins) > 0 and abs(tins / round(tins) - 1) <= SAME_PACK
    return not is_whole_tins or bool(_DRAINED_WEIGHT.search(text))


def _known(line: Line, catalogue: Catalogue) -> list[Purchase]:
    purchases = []
    for portion in line.portions:
        name = _name(line, catalogue.foods[portion.food], catalogue)
        grams = exact(portion.grams) if portion.grams and portion.quantity else None
        part = AmountNeeded(portion.quantity or None, portion.unit, grams or None)
        # "Butter (unsalted)" has a food of its own.
        food = name if name in catalogue.foods else portion.food
        purchases.append(Purchase(name, name, food, part, line.text))
    return purchases


def _name(line: Line, food: Food, catalogue: Catalogue) -> str:
    """A line that passed the gate as "egg-free mayonnaise" must not become plain mayonnaise in the shop."""
    usual, sorts = food.contains | food.may_contain, distinctions_of(line, food, catalogue)
    if all(usual <= use.contains | use.may_contain for use in line.uses if use.food == food.name):
        return " ".join([*sorts, food.name])
    words = sorted({word.lower().replace(" ", "-") for word in _QUALIFIER.findall(line.text)})
    said = dict.fromkeys(word for word in [*words, *sorts] if word not in food.name)
    return " ".join([*said, food.name]) if words else line.item


def _unknown(line: Line) -> Purchase:
    quantity = line.quantity_max or line.quantity
    plain = quantity and _is_amount_then_thing(line)
    name = line.item if plain else " ".join(line.text.split())
    part = (
        AmountNeeded(quantity, line.unit)
        if plain
        else AmountNeeded(Fraction(1), AS_WRITTEN)
        if quantity or line.amount_doubt
        else AmountNeeded()
    )
    return Purchase(f"?{phrase_key(name) or name}"[:300], name, "", part, line.text)


def _is_amount_then_thing(line: Line) -> bool:
    """Only such a line can be summed. Anything more is kept whole, so nothing is lost."""
    text, thing = line.text.strip().casefold(), line.item.casefold()
    numbers = re.findall(r"\d+(?:[ ./,]\d+)*", text)
    return bool(thing) and thing != text and text.endswith(thing) and len(numbers) <= 1
