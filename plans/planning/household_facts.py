"""What planning reads of a household, whichever of its plans is in hand."""

from functools import cached_property

from plans.meals.table import Table
from plans.models import MealPlan
from plans.optimiser import Stock
from plans.pantry.free_food import FreeFood
from plans.routines.wishes import MealWishes
from plans.tastes.learning import Learnt, learnt_by
from recipes.library.cards import Card, library_cards
from recipes.library.ratings import stars_given
from recipes.models import Recipe, owned_by


class HouseholdFacts:
    """Each is read once, when it is first needed. Make a new one to see later changes."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.wishes = MealWishes(table)
        self._stocks: dict[int, tuple[Stock, ...]] = {}

    @cached_property
    def library(self) -> list[Card]:
        return library_cards(self.table.household)

    @cached_property
    def own(self) -> frozenset[int]:
        added = Recipe.objects.filter(owned_by(self.table.household))
        return frozenset(added.values_list("id", flat=True))

    @cached_property
    def learnt(self) -> Learnt:
        return learnt_by(self.table.household)

    @cached_property
    def stars(self) -> dict[int, int]:
        return stars_given(self.table.household.id)

    def stock_for(self, plan: MealPlan) -> tuple[Stock, ...]:
        if plan.id not in self._stocks:
            self._stocks[plan.id] = FreeFood(self.table.household, plan=plan).for_optimiser()
        return self._stocks[plan.id]
