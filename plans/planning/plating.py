"""Makes whole plates: sides for the mains that want them, and top-ups for days that miss a target."""

from collections.abc import Collection, Sequence

from plans.meals.leftovers import bring_sides
from plans.meals.seating import diners_at
from plans.models import Dish, Slot
from plans.optimiser import Diner
from plans.optimiser.sides import Sides
from plans.planning.problems import Problems, dish_of
from plans.planning.seats import MAIN_MEALS, Seat
from recipes.library.cards import Card

TOP_UP = "top-up"
MOST_SIDES, MOST_TOP_UPS_A_DAY = 2, 2
# A side that two mains can share is taken from this many of the best, before each gets its own.
SHARED_FROM = 10


class Plating:
    """`known` are the meals whose pots these may eat from."""

    def __init__(self, problems: Problems, offered: Sequence[Card], known: Sequence[Slot]) -> None:
        self._table, self._plan, self._wishes = problems.table, problems.plan, problems.facts.wishes
        self._cards = {card.id: card for card in offered}
        self._known = {slot.id: slot for slot in known}
        self._problem, self._seats = problems.build((), offered)
        self._sides = Sides(self._problem)

    def complete(self, slots: Collection[Slot]) -> None:
        for seat in self._seats.values():
            if seat.slot in slots and seat.slot.meal_type in MAIN_MEALS:
                self._eat_again(seat)
                self._add_sides(seat)
        for diner in self._problem.diners:
            for date in sorted({slot.date for slot in slots}) if diner.calories or diner.protein_g else ():
                for _ in range(MOST_TOP_UPS_A_DAY):
                    self._top_up(diner, [slot for slot in slots if slot.date == date])

    def _eat_again(self, seat: Seat) -> None:
        """Leftovers come with those of the pot's sides that keep."""
        slot, before = seat.slot, seat.slot.dishes
        pot = self._known.get(seat.dish.cooked_at_id or 0) if seat.dish else None
        if pot:
            bring_sides(self._table, slot, pot)
        for side in slot.dishes:
            if not any(side is dish for dish in before):
                self._note(slot, side)

    def _add_sides(self, seat: Seat) -> None:
        slot, wish = seat.slot, self._wishes.at(seat.slot)
        offered = [
            card.id
            for card in self._cards.values()
            if TOP_UP not in card.tags and slot.meal_type in card.meal_types
        ]
        is_a_day_off = bool(self._plan.cook_days) and slot.day not in self._plan.cook_days
        for _ in range(MOST_SIDES):
            if not self._sides.missing(seat.key) or (is_a_day_off and self._has_a_side(seat)):
                return
            ranked = [self._cards[id] for id in self._sides.ranked(seat.key, offered)]
            ranked = [card for card in ranked if not wish or wish.suits_side(card)]
            tries = [(card, self._sharing(seat, card)) for card in ranked[:SHARED_FROM]]
            tries += [(card, [seat]) for card in ranked]
            if not any(self._serve(card, seats) for card, seats in tries):
                return

    def _top_up(self, diner: Diner, slots: Sequence[Slot]) -> None:
        offered = [card.id for card in self._cards.values() if TOP_UP in card.tags]
        for key, recipe_id in self._sides.top_ups(slots[0].date, diner, offered):
            seat = self._seats[key]
            if seat.slot in slots and self._serve(self._cards[recipe_id], [seat], only_for=[diner.id]):
                return

    def _sharing(self, seat: Seat, card: Card) -> list[Seat]:
        """The meal's mains that want what this side gives."""
        at_the_meal = [other for other in self._seats.values() if other.slot is seat.slot]
        return [
            other for other in at_the_meal if set(self._sides.missing(other.key)) & set(card.planning.gives)
        ]

    def _has_a_side(self, seat: Seat) -> bool:
        eaters = set(self._table.diners(seat.slot, seat.dish))
        sides = [dish for dish in seat.slot.dishes if not dish.is_main]
        return any(eaters <= set(self._table.diners(seat.slot, side)) for side in sides)

    def _serve(self, card: Card, seats: Sequence[Seat], *, only_for: Sequence[int] = ()) -> bool:
        """For the eaters of these mains, if it fits them just as it is."""
        table, slot = self._table, seats[0].slot
        eaters = frozenset(
            only_for or (diner.id for seat in seats for diner in table.diners(slot, seat.dish))
        )
        side = Dish(role=Dish.Role.SIDE)
        side.only_for = None if len(eaters) == len(diners_at(slot, table.members)) else eaters
        if table.objections_as_cooked(slot, card, side):
            return False
        self._note(slot, table.serve(slot, card, side, source=Dish.Source.LIBRARY))
        return True

    def _note(self, slot: Slot, side: Dish) -> None:
        keys = [key for key, seat in self._seats.items() if seat.slot is slot]
        eaters = tuple(diner.id for diner in self._table.diners(slot, side))
        self._sides.add(keys, dish_of(self._table.card(side)), eaters, is_cooked=not side.cooked_at_id)
