"""Lays a dish out as marks: shapes from static/dishes.svg, on a field 100 wide with its middle at 0, 0."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from recipes.drawing.looks import Helping, crust_of, form_of, mix, sauce_of, shows_eggs

BEDS = ("grains", "strands")
CUT_UP = ("fillet", "steak")
WHOLE = (*CUT_UP, "egg", "slice-of-bread")
GARNISHES = ("flecks", "sprig", "squeeze")
# Spots that each turn by this angle fill a disc evenly, as a sunflower's seeds do.
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

Spot = tuple[float, float]
MIDDLE: Spot = (0, 0)


@dataclass(frozen=True)
class PlacedShape:
    shape: str
    colour: str
    x: float
    y: float
    turn: int
    size: float


def plate_up(title: str, helpings: Sequence[Helping]) -> list[PlacedShape]:
    """Back to front. The same dish is always drawn the same."""
    eggs_show = shows_eggs(title)
    dish = Plating([each for each in helpings if eggs_show or each.shape != "egg"], Random(title))
    FORMS.get(form_of(title), _whatever_suits)(dish)
    return dish.marks


class Plating:
    def __init__(self, helpings: Sequence[Helping], chance: Random) -> None:
        self.chance = chance
        self.marks: list[PlacedShape] = []
        self.sauce = sauce_of(helpings)
        liquids = [each for each in helpings if not each.shape]
        self.is_saucy = sum(each.grams for each in liquids) > sum(each.grams for each in helpings) / 5
        self.crust = crust_of(liquids)
        shown = list({(each.shape, each.colour): each for each in helpings if each.shape}.values())
        self.bed = next((each for each in shown if each.shape in BEDS), None)
        self.whole = [each for each in shown if each.shape in WHOLE][:2]
        self.garnishes = [each for each in shown if each.shape in GARNISHES][:3]
        self.pieces = [each for each in shown if each.shape not in (*BEDS, *WHOLE, *GARNISHES)][:4]

    def put(self, shape: str, colour: str = "", at: Spot = MIDDLE, size: float = 1, sway: int = 180) -> None:
        self.marks.append(PlacedShape(shape, colour, *at, self.chance.randint(-sway, sway), size))

    def scatter(
        self, foods: Sequence[Helping], count: int, reach: float, at: Spot = MIDDLE, size: float = 1
    ) -> None:
        start = self.chance.uniform(0, math.tau)
        for place in range(count if foods else 0):
            food = foods[place % len(foods)]
            spot = _out(at, reach * math.sqrt((place + 0.4) / count), start + place * GOLDEN_ANGLE)
            self.put(food.shape, food.colour, spot, size * self.chance.uniform(0.9, 1.1))

    def around(self, count: int, reach: float) -> list[Spot]:
        start = self.chance.uniform(0, math.tau)
        return [_out(MIDDLE, reach * (count > 1), start + math.tau * n / count) for n in range(count)]

    def garnish(self, reach: float) -> None:
        herbs = [each for each in self.garnishes if each.shape != "squeeze"]
        self.scatter(herbs, 2 + len(herbs), reach, MIDDLE)

    def crack_egg(self, at: Spot = MIDDLE) -> None:
        for egg in [each for each in self.whole if each.shape == "egg"]:
            self.put(egg.shape, egg.colour, at, 0.72)

    def squeeze(self) -> None:
        for citrus in [each for each in self.garnishes if each.shape == "squeeze"][:1]:
            self.put(citrus.shape, citrus.colour, self.around(2, 35)[0])

    @property
    def toppings(self) -> list[Helping]:
        """For what is mixed or baked, in which fish and meat are cut up."""
        cut = [Helping(each.grams, "chunk", each.colour) for each in self.whole if each.shape in CUT_UP]
        return cut + self.pieces


def _out(spot: Spot, reach: float, angle: float) -> Spot:
    return spot[0] + reach * math.cos(angle), spot[1] + reach * math.sin(angle)


def _whatever_suits(dish: Plating) -> None:
    if any(each and each.shape in ("strands", "tube") for each in (dish.bed, *dish.pieces)):
        _tossed(dish)
    elif dish.is_saucy and not dish.whole:
        _bowl(dish)
    elif not (dish.bed or dish.whole or dish.pieces):
        dish.put("place-setting", sway=0)
    else:
        _plate(dish)


def _plate(dish: Plating) -> None:
    """Each food has a side of the plate."""
    dish.put("plate")
    sides = [each for each in (dish.bed, *dish.whole, *dish.pieces) if each][:4]
    if len(sides) == 1 and dish.pieces:
        dish.scatter(sides, 14, 28, size=1.15)
    else:
        for food, spot in zip(sides, dish.around(len(sides), 13 + 1.8 * len(sides)), strict=True):
            if food is dish.bed or food in dish.whole:
                dish.put(food.shape, food.colour, spot, 0.6 if food is dish.bed else 1)
            else:
                dish.scatter([food], 9 - len(sides), 19 - 2 * len(sides), spot)
    dish.garnish(22)
    dish.squeeze()


def _tossed(dish: Plating) -> None:
    dish.put("plate")
    if dish.bed:
        dish.put(dish.bed.shape, mix([(dish.bed.colour, 2), (dish.sauce, dish.is_saucy)]))
    elif dish.is_saucy:
        dish.put("pool", dish.sauce, size=0.9)
    foods = dish.toppings
    # The heaviest is strewn first and lies under the rest.
    dish.scatter(foods[:1], 0 if dish.bed else 11, 28, size=1.25)
    dish.scatter(foods if dish.bed else foods[1:], 11, 27)
    dish.crack_egg()
    dish.garnish(22)
    dish.squeeze()


def _bowl(dish: Plating) -> None:
    dish.put("bowl")
    dish.put("pool", dish.sauce)
    if dish.bed and dish.bed.stain < 1 and dish.toppings:
        side, other = dish.around(2, 15)
        dish.put(dish.bed.shape, dish.bed.colour, side, 0.6)
        dish.scatter(dish.toppings, 8, 16, other, 0.95)
    else:
        dish.scatter(dish.toppings, min(12, 2 + 4 * len(dish.toppings)), 27)
    for spot in dish.around(3, 19):
        dish.crack_egg(spot)
    dish.garnish(20)
    dish.squeeze()


def _tray(dish: Plating) -> None:
    dish.put("tray", dish.crust, sway=0)
    for side in (-19, 19):
        dish.scatter(dish.toppings, 8, 20, (side, 0))
    dish.garnish(24)


def _disc(dish: Plating) -> None:
    dish.put("plate")
    dish.put("round", dish.crust, size=2.3)
    if dish.is_saucy:
        dish.put("pool", dish.sauce, size=0.76)
    dish.scatter(dish.toppings, 9, 25, size=0.85)
    dish.garnish(20)
    dish.squeeze()


def _cup(dish: Plating) -> None:
    dish.put("cup", dish.sauce, sway=40)
    dish.scatter(dish.pieces[:1], 2, 12, size=0.9)


def _several(shape: str, count: int, reach: float, topped: int, size: float) -> Callable[[Plating], None]:
    def draw(dish: Plating) -> None:
        dish.put("plate")
        for spot in dish.around(count, reach):
            dish.put(shape, dish.crust if shape == "round" else "#f1d9a4", spot, size, sway=25)
            dish.scatter(dish.toppings, topped, 2.2 * topped + 1, spot, 0.45 + topped / 12)
            if shape == "slice-of-bread":
                dish.crack_egg(spot)
        dish.garnish(22)
        dish.squeeze()

    return draw


FORMS: dict[str, Callable[[Plating], None]] = {
    "tossed": _tossed,
    "bowl": _bowl,
    "tray": _tray,
    "disc": _disc,
    "cup": _cup,
    "rounds": _several("round", count=4, reach=22, topped=2, size=1),
    "toast": _several("slice-of-bread", count=2, reach=18, topped=4, size=1.15),
    "flatbreads": _several("flatbread", count=2, reach=18, topped=5, size=1),
}
