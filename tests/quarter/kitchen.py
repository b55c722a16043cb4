"""A kitchen that shares no code with the product: what the shop sells, a cookbook, and what is at home."""

import datetime as dt
import math
from collections import Counter
from dataclasses import dataclass

CRUMB = 0.01


@dataclass(frozen=True)
class Sold:
    unit: str  # Empty for what is counted.
    pack: float
    keeps_days: int | None
    freezes: bool = False


SHOP = {
    "onion": Sold("", 1, 30),
    "leek": Sold("", 1, 10),
    "egg": Sold("", 12, 21),
    "potato": Sold("g", 2000, 21),
    "carrot": Sold("g", 1000, 21),
    "mushroom": Sold("g", 300, 5),
    "spinach": Sold("g", 200, 5),
    "cheddar": Sold("g", 350, 21),
    "chicken thigh": Sold("g", 600, 2, freezes=True),
    "beef mince": Sold("g", 500, 2, freezes=True),
    "cod": Sold("g", 300, 2, freezes=True),
    "rice": Sold("g", 1000, None),
    "pasta": Sold("g", 500, None),
    "lentils": Sold("g", 500, None),
    "peanut": Sold("g", 200, None),
}
FROZEN_DAYS = 90
ALLERGENS = {"peanuts": "peanut", "fish": "cod", "milk": "cheddar"}

SERVES = 4
MAINS = {
    "Monday pot": {"chicken thigh": 600, "onion": 2, "rice": 320},
    "Tray supper": {"chicken thigh": 800, "potato": 800, "carrot": 400},
    "Crunchy pan": {"chicken thigh": 400, "peanut": 120, "rice": 320, "spinach": 160},
    "Brown pot": {"beef mince": 480, "onion": 2, "carrot": 200, "pasta": 400},
    "Oven supper": {"beef mince": 600, "potato": 1000, "leek": 2, "cheddar": 80},
    "Harbour dish": {"cod": 600, "potato": 800, "leek": 2},
    "Quiet dish": {"cod": 400, "rice": 280, "egg": 4, "onion": 1},
    "Yellow pan": {"egg": 8, "potato": 600, "onion": 2},
    "Woodland pan": {"egg": 6, "mushroom": 320, "cheddar": 120},
    "Woodland pot": {"rice": 320, "mushroom": 400, "onion": 1},
    "Green pot": {"lentils": 320, "spinach": 200, "onion": 3},
    "Orange pot": {"lentils": 280, "carrot": 600, "peanut": 80},
    "Plain pot": {"lentils": 400, "potato": 400, "onion": 1},
    "Bubbling dish": {"pasta": 400, "cheddar": 200, "leek": 2},
    "Garden pan": {"pasta": 360, "spinach": 120, "mushroom": 200},
    "Thrifty pan": {"rice": 280, "egg": 4, "carrot": 200},
}
SIDES = {"White side": {"potato": 800}, "Orange side": {"carrot": 400}, "Green side": {"spinach": 400}}
COOKBOOK = MAINS | SIDES


def lines_of(title):
    return [
        " ".join(f"{amount} {SHOP[food].unit} {food}".split()) for food, amount in COOKBOOK[title].items()
    ]


def needs_of(dishes):
    """From (title, servings)."""
    needs = Counter()
    for title, servings in dishes:
        needs.update({food: amount * servings / SERVES for food, amount in COOKBOOK[title].items()})
    return needs


def in_packs(food, amount):
    return math.ceil(amount / SHOP[food].pack - CRUMB) * SHOP[food].pack


@dataclass(eq=False)
class Lot:
    food: str
    amount: float
    good_until: dt.date


class Kitchen:
    def __init__(self):
        self.lots = []

    def bring_home(self, food, amount, today, frozen=0):
        keeps = SHOP[food].keeps_days
        assert frozen <= amount and (SHOP[food].freezes or not frozen), (food, amount, frozen)
        self.lots.append(Lot(food, amount - frozen, today + dt.timedelta(keeps) if keeps else dt.date.max))
        self.lots.append(Lot(food, frozen, today + dt.timedelta(FROZEN_DAYS)))

    def cook(self, needs, day):
        """The oldest food goes first. Returns what was taken, and what was not there."""
        taken, missing = [], Counter()
        for food, amount in needs.items():
            good = [lot for lot in self.lots if lot.food == food and lot.good_until >= day]
            for lot in sorted(good, key=lambda lot: lot.good_until):
                share = min(amount, lot.amount)
                lot.amount, amount = lot.amount - share, amount - share
                taken.append((lot, share))
            if amount > CRUMB:
                missing[food] = amount
        return taken, missing

    def put_back(self, taken):
        for lot, share in taken:
            lot.amount += share

    def short_of(self, meals):
        """What each of these (day, needs) would lack, were they cooked in order."""
        cooked = [self.cook(needs, day) for day, needs in meals]
        for taken, _ in cooked:
            self.put_back(taken)
        return [missing for _, missing in cooked]
