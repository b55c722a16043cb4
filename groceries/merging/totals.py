"""Adds amounts up. The sums are exact, so the order of the parts makes no difference."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from groceries.merging.purchases import Part, exact, piece_grams
from recipes.foods.display import is_poured
from recipes.foods.food import Food
from recipes.foods.units import CONTAINERS, MASSES, VOLUMES, convert, grams_of

# A 14 oz can and a 400 g tin are the same thing to a shopper.
SAME_PACK = 0.1
# Units in which a food is picked from a shelf or a bowl, unlike a pinch or a splash.
WHOLE_UNITS = frozenset(
    {None, "clove", "stalk", "stick", "slice", "rasher", "fillet", "head", "ear", "sheet", "link"}
)


@dataclass(frozen=True)
class Total:
    """`amounts` stand side by side only where the catalogue cannot convert between them."""

    amounts: tuple[Part, ...] = ()
    unmeasured: bool = False

    @property
    def grams(self) -> Fraction | None:
        weights = [amount.grams for amount in self.amounts]
        return sum(filter(None, weights), Fraction()) if weights and all(weights) else None


def add_up(parts: Iterable[Part], food: Food | None) -> Total:
    """Weights are summed in grams, volumes in millilitres, and each other unit by itself."""
    groups: dict[str | None, list[Part]] = defaultdict(list)
    unmeasured = False
    for part in _sharing_wholes(parts):
        if part.quantity:
            base = _in_base_unit(part, food)
            groups[base.unit].append(base)
        else:
            unmeasured = True
    sums = [_sum(group) for _, group in sorted(groups.items(), key=lambda pair: pair[0] or "")]
    weighed = [amount for amount in sums if amount.grams]
    if food and len(weighed) > 1:
        sums = [_joined(weighed, food), *(amount for amount in sums if not amount.grams)]
    return Total(tuple(sorted(sums, key=lambda amount: not amount.grams)), unmeasured)


def shortfall(needed: Total, had: Total) -> Total:
    """How much of `needed` is beyond `had`."""
    if (
        needed.grams
        and had.grams
        and len(needed.amounts) == 1
        and needed.amounts[0].unit != had.amounts[0].unit
    ):
        share = 1 - had.grams / needed.grams
        return Total((needed.amounts[0] * share,) if share > 0 else ())
    have = {amount.unit: amount.quantity or 0 for amount in had.amounts}
    shares = [(a, 1 - have.get(a.unit, 0) / a.quantity) for a in needed.amounts if a.quantity]
    return Total(tuple(amount * Fraction(share) for amount, share in shares if share > 0))


def _sharing_wholes(parts: Iterable[Part]) -> list[Part]:
    """Three yolks and two whites come from three eggs."""
    entire, uses = [], defaultdict(list)
    for part in parts:
        if part.only and part.quantity:
            uses[part.only].append(part)
        else:
            entire.append(part)
    sums = [_sum(group) for group in uses.values()]
    return entire + sorted(sums, key=lambda part: part.quantity or 0)[-1:]


def _in_base_unit(part: Part, food: Food | None) -> Part:
    assert part.quantity
    if part.unit in MASSES:
        grams = convert(part.quantity, part.unit, "g")
        return Part(grams, "g", grams)
    if part.unit in VOLUMES:
        loose = food and food.plural and food.pack and food.pack.word in ("piece", "head")
        if food and loose and part.grams and (piece := piece_grams(food)):
            # Nobody buys half a cup of apples.
            return Part(part.grams / piece, None, part.grams)
        return Part(convert(part.quantity, part.unit, "ml"), "ml", part.grams)
    if part.unit in CONTAINERS and part.grams and food and food.pack:
        usual = abs(part.grams / part.quantity / exact(food.pack.grams) - 1) <= SAME_PACK
        # Two tins of different sizes are not "2 tins".
        return Part(part.quantity, food.pack.word, part.grams) if usual else Part(part.grams, "g", part.grams)
    if part.unit in (None, "piece") and food and not food.plural:
        # "3 garlic" is 3 cloves, and "2 celery" is 2 stalks.
        same = (unit for unit in ("clove", "stalk", "rasher") if unit in food.each)
        return Part(part.quantity, next(same, None), part.grams)
    return Part(part.quantity, None, part.grams) if part.unit == "piece" else part


def _sum(parts: list[Part]) -> Part:
    quantity = sum((part.quantity for part in parts if part.quantity), Fraction())
    weights = [part.grams for part in parts]
    return Part(quantity, parts[0].unit, sum(filter(None, weights), Fraction()) if all(weights) else None)


def _joined(amounts: list[Part], food: Food) -> Part:
    """Everything in the unit that a shopper would use, through its weight."""
    by_unit = {amount.unit: amount for amount in amounts}
    grams = sum((amount.grams for amount in amounts if amount.grams), Fraction())
    counted = food.pack is not None and (food.pack.count or food.pack.word in ("piece", "head"))
    units = [unit for unit in by_unit if counted and unit in WHOLE_UNITS and grams_of(food, 1, unit)]
    if "ml" in by_unit and (is_poured(food) or "g" not in by_unit) and not by_unit.keys() & CONTAINERS:
        units += ["ml"] if is_poured(food) or not by_unit.keys() & WHOLE_UNITS else []
    if not units:
        return Part(grams, "g", grams)
    main = max((by_unit[unit] for unit in units), key=lambda amount: amount.grams or 0)
    assert main.quantity and main.grams
    return Part(main.quantity * grams / main.grams, main.unit, grams)
