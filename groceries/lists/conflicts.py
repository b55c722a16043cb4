"""A list's warning that it buys for meals that no longer fit."""

import hashlib
from dataclasses import dataclass

from groceries.models import GroceryList
from plans.calendar.conflicts import conflicts_of
from plans.meals.scope import Scope
from plans.meals.week import Meal, Week


@dataclass(frozen=True)
class ListConflicts:
    accepted: list[Meal]  # All the household's, since the button replaces them all.
    drafted: int

    def version_of(self, shopping: GroceryList) -> str:
        """The page's. A new allergy changes no item, and must still reach a page that is open."""
        if not (self.accepted or self.drafted):
            return str(shopping.version)
        shown = [(meal.slot.id, meal.title, meal.why_unfit) for meal in self.accepted], self.drafted
        return f"{shopping.version}-{hashlib.sha256(repr(shown).encode()).hexdigest()[:12]}"


def conflicts_on(shopping: GroceryList) -> ListConflicts:
    if shopping.is_over:
        return ListConflicts([], 0)
    accepted = conflicts_of(shopping.household) if shopping.follows_calendar else []
    buys_for_one = any(shopping.has_accepted(meal.slot.date) for meal in accepted)
    return ListConflicts(accepted if buys_for_one else [], _unfit_in_draft(shopping))


def _unfit_in_draft(shopping: GroceryList) -> int:
    if shopping.draft is None:
        return 0
    return sum(meal.no_longer_fits for meal in Week(Scope.of_plan(shopping.draft)).meals)
