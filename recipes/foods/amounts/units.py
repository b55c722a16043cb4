"""Units of measure, exact conversions, and the weight of an amount of a food."""

from fractions import Fraction
from functools import cache
from typing import Any

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.food import Food

# Exact sizes in grams, millilitres and inches. Spoons, cups and pints are US.
_POUND, _GALLON = Fraction("453.59237"), Fraction("3785.411784")
_SIZES: dict[str, dict[str, Fraction | int]] = {
    "g": {"g": 1, "kg": 1000, "mg": Fraction(1, 1000), "lb": _POUND, "oz": _POUND / 16},
    "ml": {
        "ml": 1,
        "cl": 10,
        "dl": 100,
        "l": 1000,
        "gallon": _GALLON,
        "quart": _GALLON / 4,
        "pint": _GALLON / 8,
        "cup": _GALLON / 16,
        "fl_oz": _GALLON / 128,
        "tbsp": _GALLON / 256,
        "dessertspoon": _GALLON / 384,
        "tsp": _GALLON / 768,
    },
    "inch": {"inch": 1, "cm": Fraction(50, 127), "mm": Fraction(5, 127)},
}
MASSES, VOLUMES, LENGTHS = (frozenset(sizes) for sizes in _SIZES.values())
STANDARD = MASSES | VOLUMES
METRIC = frozenset({"g", "kg", "mg", "ml", "cl", "dl", "l"})

_BY_EYE = read_data("sizes")
CONTAINERS = frozenset(_BY_EYE["containers"].split())
POURED = frozenset(_BY_EYE["poured"].split())
BY_SIZE: dict[str, float] = _BY_EYE["by_size"]
_WHOLE_THINGS = frozenset(_BY_EYE["whole_things"].split())
_ROUGH_ML: dict[str, float] = _BY_EYE["millilitres"]
_ROUGH_GRAMS: dict[str, float] = _BY_EYE["grams"]
_SAME_AS: dict[str, str] = _BY_EYE["same_as"]
_IN_A_PIECE: dict[str, int] = _BY_EYE["in_a_piece"]
_CUP_ML = float(_SIZES["ml"]["cup"])


@cache
def _registry() -> Any:
    """Pint's own registry takes a second to load and works in floats, so it gets only the kitchen's units."""
    import pint  # Importing it takes as long as loading the catalogue, and most lines convert nothing.

    definitions = [
        f"{unit} = [{base}_kind]" if unit == base else f"{unit} = {size} * {base}"
        for base, sizes in _SIZES.items()
        for unit, size in sizes.items()
    ]
    return pint.UnitRegistry(definitions, non_int_type=Fraction)


@cache
def _ratio(unit: str, to: str) -> Fraction:
    return Fraction(_registry().Quantity(Fraction(1), unit).to(to).magnitude)


def convert(quantity: Fraction, unit: str | None, to: str | None) -> Fraction | None:
    """The same amount in another unit, or None when the two measure different things."""
    if unit == to:
        return quantity
    if any(unit in family and to in family for family in (MASSES, VOLUMES, LENGTHS)):
        return quantity * _ratio(unit, to)
    return None


def grams_of(food: Food, quantity: Fraction | float, unit: str | None) -> float | None:
    """The weight of an amount. A mass is taken as it stands; counts and cups give the edible weight."""
    one = _grams_of_one(food, unit or "piece")
    return None if one is None else float(quantity) * one


@cache
def size_of(unit: str) -> float:
    """A standard unit in grams, millilitres or inches."""
    return next(float(sizes[unit]) for sizes in _SIZES.values() if unit in sizes)


def _grams_of_one(food: Food, unit: str) -> float | None:
    if unit in MASSES:
        return size_of(unit)
    if unit in VOLUMES:
        return size_of(unit) * food.cup_g / _CUP_ML if food.cup_g else None
    if unit in LENGTHS:
        return size_of(unit) * food.each.get("inch", 1 if food.aisle == "spices" else _ROUGH_GRAMS["inch"])
    if known := food.each.get(unit) or food.each.get(_SAME_AS.get(unit, "")):
        return known
    if food.pack and (food.pack.word == unit or (unit in CONTAINERS and food.pack.word in CONTAINERS)):
        return food.pack.grams * food.drained * food.edible
    if unit in _ROUGH_ML:
        return _ROUGH_ML[unit] * (food.cup_g or _CUP_ML / 2) / _CUP_ML
    return _grams_by_the_piece(food, unit)


def _grams_by_the_piece(food: Food, unit: str) -> float | None:
    """For a unit that the food has no weight for."""
    piece = food.each.get("piece")
    if unit == "piece":
        if food.pack and food.pack.count:
            return food.pack.grams / food.pack.count
        return next((food.each[word] for word in food.each if word in _WHOLE_THINGS or word == "slice"), None)
    if piece and unit in _IN_A_PIECE:
        return piece / _IN_A_PIECE[unit] if piece > 50 else piece
    if piece and unit in _WHOLE_THINGS:
        return piece
    if unit == "bunch" and food.pack:
        return food.pack.grams
    return _ROUGH_GRAMS.get(unit)
