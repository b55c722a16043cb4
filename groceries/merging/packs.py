"""What to pick up from the shelf for a total. The list's hint and putting away both go by this."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from plans.ingredients.purchases import exact, grams_with_peel, piece_grams
from plans.ingredients.totals import NEARLY_ALL, SLACK, Total, as_bought, whole
from recipes.foods import CONTAINERS, STANDARD, Food

PIECE = "piece"
# These are squeezed at home, and the weight of a piece is the juice of one fruit.
SQUEEZED = ("lemon juice", "lime juice")


@dataclass(frozen=True)
class Packs:
    """So many cans, heads or loose pieces. `grams` is all of them, and never less than was needed."""

    count: int
    word: str
    grams: Fraction | None
    pieces_in_each: int | None = None  # The 12 of "1 box of 12", when the need is counted.


def packs_for(total: Total, food: Food | None) -> Packs | None:
    """The fewest packs that hold the total. None when it has no amount, or nothing says how it is sold."""
    if food is None or food.pack is None or not total.amounts:
        return None
    pack, first = food.pack, total.amounts[0]
    if len(total.amounts) == 1 and first.quantity:
        count = whole(first.quantity)
        one = first.grams / first.quantity if first.grams else None
        if _is_picked_as_counted(first.unit, food):
            return _packs(count, first.unit or PIECE, one, total)
        if pack.count and _counts_pieces(first.unit, food):
            grams = one * pack.count if one else exact(pack.grams)
            return _packs(math.ceil(count / pack.count), pack.word, grams, total, pack.count)
    needed = as_bought(total).grams
    if not needed:
        return None
    one = pack_grams(food)
    # A kilo of lemons is weighed with its peel.
    on_the_scales = grams_with_peel(food) if first.unit == "g" else None
    count = _enough(needed / (on_the_scales or one))
    return _packs(count, PIECE if food.name in SQUEEZED else pack.word, one, total)


@lru_cache(maxsize=1000)
def pack_grams(food: Food) -> Fraction:
    """What one pack gives a cook. A head of garlic weighs more in the shop than its cloves do."""
    assert food.pack
    if food.name in SQUEEZED:
        return exact(food.each[PIECE])
    weights = [exact(food.pack.grams)]
    piece = piece_grams(food)
    if piece and food.pack.count and food.aisle == "produce":
        weights.append(piece * food.pack.count)
    if piece and food.pack.word == PIECE:
        weights.append(piece)
    if food.pack.word in food.each and food.pack.word not in CONTAINERS:
        weights.append(piece_grams(food, food.pack.word) or weights[0])
    return min(weights)


def _packs(count: int, word: str, one: Fraction | None, total: Total, pieces: int | None = None) -> Packs:
    return Packs(count, word, max(count * one, total.grams or Fraction()) if one else None, pieces)


def _enough(packs: Fraction) -> int:
    """A pound is 454 g, and a pack of 450 g will do for it."""
    return max(1, math.ceil(max(packs * NEARLY_ALL, packs - SLACK)))


def _is_picked_as_counted(unit: str | None, food: Food) -> bool:
    """True for "3 onions", "2 cans" and "1 bulb", which say what to pick up already."""
    assert food.pack
    if unit is None:
        return food.pack.word == PIECE or (food.aisle == "produce" and bool(food.plural))
    is_a_whole = unit in ("bulb", "head") and food.pack.word in (PIECE, "head")
    return is_a_whole or unit == food.pack.word or unit in CONTAINERS


def _counts_pieces(unit: str | None, food: Food) -> bool:
    """Links of sausage and cubes of stock are the pieces that their packs count. Slices of tomato are not."""
    if unit is None:
        return True
    return unit not in STANDARD and unit in food.each and piece_grams(food, unit) == piece_grams(food)
