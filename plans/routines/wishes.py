"""What a household wants at one meal: by its plan's notes, or else by a routine."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from plans.meals.table import Table
from plans.models import Routine, Slot
from plans.routines.themes import read_theme
from recipes.library.cards import Card


@dataclass(frozen=True)
class MealWish:
    """It narrows the choice among the recipes that the gate admits, and never lifts a rule."""

    words: str  # A theme, or the recipe's title.
    recipe_id: int | None
    reason: str  # A sentence without its full stop.

    def matches(self, card: Card) -> bool:
        return card.id == self.recipe_id if self.recipe_id else read_theme(self.words).matches(card)

    def suits_side(self, card: Card) -> bool:
        """False for bacon beside the main of a meat-free Monday."""
        return bool(self.recipe_id) or read_theme(self.words).suits_side(card)


class MealWishes:
    """Reads the routines once, when first asked."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def at(self, slot: Slot) -> MealWish | None:
        day = slot.day.capitalize()
        if words := noted_theme(self._table, slot):
            return MealWish(words, None, f"You asked for {words} on {day}")
        routine = self._routines.get((slot.day, slot.meal_type))
        if routine is None or routine.skip:
            return None
        words = routine.theme or (routine.recipe.title if routine.recipe else "")
        return MealWish(words, routine.recipe_id, f"Your {day} routine: {words}")

    @cached_property
    def _routines(self) -> dict[tuple[str, str], Routine]:
        routines = Routine.objects.filter(household_id=self._table.household.id)
        return deciding_routines(routines.select_related("recipe"))


def noted_theme(table: Table, slot: Slot) -> str:
    return table.rules(slot.plan).wishes.themes.get(slot.day, {}).get(slot.meal_type, "")


def asks_for_a_dish(table: Table, slot: Slot) -> bool:
    """Whether the notes do. "Vegetarian on Friday" says what a meal must be, and not that there is one."""
    words = noted_theme(table, slot)
    return bool(words) and not read_theme(words).is_a_diet


def deciding_routines(routines: Iterable[Routine]) -> dict[tuple[str, str], Routine]:
    """By day and meal type, the newest routine that says what is eaten, or that nothing is."""
    return {
        (day, routine.meal_type): routine
        for routine in sorted(routines, key=lambda routine: routine.id)
        if routine.recipe_id or routine.theme or routine.skip
        for day in routine.days
    }
