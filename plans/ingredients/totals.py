"""Adds amounts up. The sums are exact, so the order of the parts makes no difference."""

import math
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass
from fractions import Fraction

from plans.ingredients.purchases import (
    AS_WRITTEN,
    SAME_PACK,
    AmountNeeded,
    exact,
    grams_with_peel,
    piece_grams,
)
from recipes.foods import CONTAINERS, MASSES, VOLUMES, Food, convert, grams_of, is_poured

# Less than this over a whole number is rounding in a weight table, not one more onion.
SLACK = Fraction(1, 20)
# Nobody goes shopping for the last hundredth of an amount.
NEARLY_ALL = Fraction(99, 100)
# A shallot is picked by the piece, and a mushroom is not.
LEAST_PICKED_GRAMS = 30
# Units in which a food is picked from a shelf or a bowl, unlike a pinch or a splash.
WHOLE_UNITS = frozenset(
    {None, "clove", "stalk", "stick", "slice", "rasher", "fillet", "head", "ear", "sheet", "link"}
)


@dataclass(frozen=True)
class Total:
    """`amounts` stand side by side only where the catalogue cannot convert between them."""

    amounts: tuple[AmountNeeded, ...] = ()
    unmeasured: bool = False

    @property
    def grams(self) -> Fraction | None:
        weights = [amount.grams for amount in self.amounts]
        return sum_of(weights) if weights and all(weights) else None


def sum_of(numbers: Iterable[Fraction | None]) -> Fraction:
    """Fractions are slow to add, and most sums have one term, so this does not start from nought."""
    terms = [number for number in numbers if number]
    return sum(terms[1:], terms[0]) if terms else Fraction()


def add_up(parts: Iterable[AmountNeeded], food: Food | None) -> Total:
    """Weights are summed in grams, volumes in millilitres, and each other unit by itself."""
    groups: dict[str | None, list[AmountNeeded]] = defaultdict(list)
    unmeasured = False
    for part in sharing_wholes(parts):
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
    in_one_other_unit = (
        len(needed.amounts) == 1 and had.amounts and needed.amounts[0].unit != had.amounts[0].unit
    )
    if in_one_other_unit and needed.grams and had.grams:
        share = 1 - had.grams / needed.grams
        return Total((needed.amounts[0] * share,) if share > 0 else ())
    have = {amount.unit: amount.quantity or 0 for amount in had.amounts}
    shares = [(a, 1 - have.get(a.unit, 0) / a.quantity) for a in needed.amounts if a.quantity]
    return Total(tuple(amount * Fraction(share) for amount, share in shares if share > 0))


def less(needed: Total, grams: Fraction) -> Total:
    """What is still lacking with so many grams at home. Amounts with no weight stay as they are."""
    amounts = []
    for amount in needed.amounts:
        if not (amount.grams and amount.quantity):
            amounts.append(amount)
        elif grams < amount.grams * NEARLY_ALL:
            rest = amount * (1 - grams / amount.grams)
            if _is_measured(rest) or (rest.quantity or 0) > SLACK:
                amounts.append(rest)
    return Total(tuple(amounts), needed.unmeasured)


def as_bought(total: Total) -> Total:
    """Half an onion comes home as a whole one."""
    amounts = (
        amount
        if _is_measured(amount) or not amount.quantity
        else amount * (whole(amount.quantity) / amount.quantity)
        for amount in total.amounts
    )
    return Total(tuple(amounts), total.unmeasured)


def whole(number: Fraction | float) -> int:
    return max(1, math.ceil(number - SLACK))


def _is_measured(amount: AmountNeeded) -> bool:
    return amount.unit in ("g", "ml", AS_WRITTEN)


def sharing_wholes(parts: Iterable[AmountNeeded]) -> list[AmountNeeded]:
    """Three yolks and two whites come from three eggs."""
    entire, uses = [], defaultdict(list)
    for part in parts:
        if part.only and part.quantity:
            uses[part.only].append(part)
        else:
            entire.append(part)
    sums = [_sum(group) for group in uses.values()]
    return entire + sorted(sums, key=lambda part: part.quantity or 0)[-1:]


def _in_base_unit(part: AmountNeeded, food: Food | None) -> AmountNeeded:
    assert part.quantity
    if part.unit in MASSES:
        grams = convert(part.quantity, part.unit, "g")
        # A drained weight is bought with its brine.
        in_brine = food is not None and food.drained < 1
        return AmountNeeded(grams, "g", part.grams if in_brine and part.grams else grams)
    if part.unit in VOLUMES:
        counted = _counted_out(part.grams, food) if food and part.grams else None
        return counted or AmountNeeded(convert(part.quantity, part.unit, "ml"), "ml", part.grams)
    if food and part.grams and part.unit in CONTAINERS:
        return _in_packs(part.quantity, part.unit, part.grams, food)
    if part.unit in (None, "piece") or (part.unit == "head" and food and food.plural):
        return _in_pieces(part.quantity, part.grams, food)
    if food and part.grams and part.unit == "stick" and food.pack and food.pack.word == "block":
        # Butter comes in sticks in one country only.
        return AmountNeeded(part.grams, "g", part.grams)
    return part


def _counted_out(grams: Fraction, food: Food) -> AmountNeeded | None:
    """Nobody buys half a cup of apples, or a teaspoon of garlic. Berries are not counted."""
    unit = _unit_of_one(food)
    one = piece_grams(food, unit)
    if one is None or food.pack is None:
        return None
    sold_singly = food.plural and food.pack.word in ("piece", "head")
    picked = food.plural and (one >= LEAST_PICKED_GRAMS or "chilli" in (food.name, food.parent))
    part_of_a_head = unit is not None and food.pack.word == "head"
    if sold_singly or part_of_a_head or (picked and food.aisle == "produce"):
        return AmountNeeded(grams / one, unit, grams)
    return None


def _in_pieces(count: Fraction, grams: Fraction | None, food: Food | None) -> AmountNeeded:
    if food is None:
        return AmountNeeded(count, None, grams)
    one = piece_grams(food)
    if food.aisle in ("meat", "fish") and grams and one and grams / count < one / 3:
        # Two pork shoulder steaks are not two shoulders.
        return AmountNeeded(grams, "g", grams)
    return AmountNeeded(count, _unit_of_one(food), grams)


def _in_packs(count: Fraction, unit: str | None, grams: Fraction, food: Food) -> AmountNeeded:
    """Two tins of different sizes are not "2 tins", so a stated size that is not the usual one is weighed."""
    if food.pack is None:
        return AmountNeeded(count, unit, grams)
    if _is_same_pack(grams / count, exact(food.pack.grams)):
        return AmountNeeded(count, food.pack.word, grams)
    if _is_same_pack(grams / count, piece_grams(food, unit)):
        return AmountNeeded(count, unit, grams)
    return AmountNeeded(grams, "g", grams)


def _is_same_pack(grams: Fraction, usual: Fraction | None) -> bool:
    return usual is not None and abs(grams / usual - 1) <= SAME_PACK


def _unit_of_one(food: Food) -> str | None:
    """ "3 garlic" is 3 cloves, and "2 celery" is 2 stalks."""
    units = (unit for unit in ("clove", "stalk", "rasher") if unit in food.each)
    return None if food.plural else next(units, None)


def _sum(parts: list[AmountNeeded]) -> AmountNeeded:
    quantity = sum_of([part.quantity for part in parts])
    weights = [part.grams for part in parts]
    return AmountNeeded(quantity, parts[0].unit, sum_of(weights) if all(weights) else None)


def _joined(amounts: list[AmountNeeded], food: Food) -> AmountNeeded:
    """Everything in the unit that a shopper would use, through its weight."""
    by_unit = {amount.unit: amount for amount in amounts}
    grams = sum_of(amount.grams for amount in amounts)
    units = _units_to_shop_in(by_unit.keys(), food)
    if not units:
        return AmountNeeded(grams, "g", grams)
    main = max((by_unit[unit] for unit in units), key=lambda amount: amount.grams or 0)
    assert main.quantity and main.grams
    weighed, with_peel = by_unit.get("g"), grams_with_peel(food)
    if main.unit is None and with_peel and weighed and weighed.grams:
        count = main.quantity * (grams - weighed.grams) / main.grams + weighed.grams / with_peel
        return AmountNeeded(count, None, grams)
    return AmountNeeded(main.quantity * grams / main.grams, main.unit, grams)


def _units_to_shop_in(given: Set[str | None], food: Food) -> list[str | None]:
    """Those of the recipes' units that serve a shopper better than a weight."""
    counted = food.pack is not None and (food.pack.count or food.pack.word in ("piece", "head"))
    # Bread is counted in slices, and ginger is not.
    wholes = WHOLE_UNITS - {"slice"} if food.aisle == "produce" else WHOLE_UNITS
    units = [unit for unit in given if counted and unit in wholes and grams_of(food, 1, unit)]
    by_volume = is_poured(food) or given.isdisjoint({"g", *WHOLE_UNITS})
    return [*units, "ml"] if "ml" in given and by_volume and given.isdisjoint(CONTAINERS) else units
