"""The optimiser chooses one main at a time. A seat is the place of one main at one meal."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from plans.meals.table import Table
from plans.models import Dish, Slot
from recipes.library.cards import Card
from recipes.models import Recipe

MAIN_MEALS = ("lunch", "dinner")
_MAKES_A_MEAL = (Recipe.Role.MEAL, Recipe.Role.MAIN)


@dataclass(eq=False)
class Seat:
    key: int  # The slot's id, or for its further mains a negative number.
    slot: Slot
    dish: Dish | None  # None: the slot's first main, or the one that it would get.
    allowed: frozenset[int] | None = None  # None: it keeps what it has.


def further_key(slot: Slot, place: int) -> int:
    return -(slot.id * 100 + place)


def kept_seats(slots: Iterable[Slot], open_seats: Collection[Seat]) -> Iterator[Seat]:
    for slot in slots:
        being_chosen = [seat.dish or slot.main for seat in open_seats if seat.slot is slot]
        for place, dish in enumerate(slot.dishes):
            if dish.is_main and not any(dish is other for other in being_chosen):
                is_first = dish is slot.main and not being_chosen
                yield Seat(slot.id if is_first else further_key(slot, place + 2), slot, dish)


def can_be_a_main(card: Card, meal_type: str) -> bool:
    """A smoothie can be a breakfast, and cannot be a dinner."""
    return card.role in _MAKES_A_MEAL if meal_type in MAIN_MEALS else card.role != Recipe.Role.SIDE


def drop_chosen_sides(table: Table, slot: Slot) -> None:
    """The planner chose them for a main that is going. What a person added stays."""
    for dish in slot.dishes:
        if not dish.is_main and dish.source != Dish.Source.MANUAL:
            table.remove(slot, dish)


def drop_chosen_mains(table: Table, slot: Slot) -> None:
    """All but the first, which is about to be chosen again for everyone who has no other."""
    first = slot.main
    for dish in slot.dishes:
        if dish.is_main and dish is not first and dish.source != Dish.Source.MANUAL:
            table.remove(slot, dish)
    if first and first.source != Dish.Source.MANUAL and sum(dish.is_main for dish in slot.dishes) == 1:
        first.only_for = None
