"""What the stock has for each of a list's meals. It all comes from the one walk, in `plans/pantry`."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from groceries.lists.meals import Cooking
from groceries.models import GroceryList
from groceries.models.lists import MealTime
from plans.calendar.batches import StoredMeals
from plans.models import EatenMeal
from plans.pantry import reserving
from plans.pantry.walk import CRUMB
from recipes.foods import Catalogue
from recipes.models import Recipe


@dataclass(frozen=True)
class Cover:
    """For one cooking."""

    shares: Mapping[str, float] = field(default_factory=dict)  # From 0 to 1, by the name of each thing.
    eaten_at: dt.datetime | None = None


class ListStock:
    def __init__(self, shopping: GroceryList, catalogue: Catalogue, meals: StoredMeals) -> None:
        self.household, self.catalogue = shopping.household, catalogue
        self.stock = reserving.Reservations(
            self.household,
            plan=None if shopping.follows_calendar else shopping.draft,
            session_id=shopping.plan.ingredient_session_id if shopping.plan else None,
            catalogue=catalogue,
            meals=meals,
        )

    @property
    def facts(self) -> object:
        """All that the covers depend on, which can be read without walking."""
        return self.stock.today, self.stock.lots, self.stock.cookings if self.stock.lots else ()

    def covers(self, cookings: Sequence[Cooking], recipes: Mapping[int, Recipe]) -> dict[Cooking, Cover]:
        """A meal that is over has what it took, so cooking it uncovers nothing."""
        over = {each for each in cookings if each.is_over(self.stock.today)}
        records = self.household.eaten_meals.filter(date__in=[each.date for each in over]).order_by("id")
        eaten: dict[MealTime, EatenMeal] = {
            (meal.date, meal.meal_type): meal for meal in records.prefetch_related("taken")
        }
        covers = {}
        # Those that are over go last, so that one with no record takes nothing from the others.
        for cooking in sorted(cookings, key=lambda each: each in over):
            recipe = recipes[cooking.recipe_id]
            if cooking.cooked is False:
                covers[cooking] = Cover()
            elif cooking in over and cooking.time in eaten:
                covers[cooking] = self._taken(cooking, recipe, eaten[cooking.time])
            else:
                shares = self.stock.covered(self._for_walk(cooking), recipe)
                covers[cooking] = Cover(shares, self._end_of(cooking.date) if cooking in over else None)
        return covers

    def _taken(self, cooking: Cooking, recipe: Recipe, meal: EatenMeal) -> Cover:
        taken: dict[str, float] = defaultdict(float)
        for each in meal.taken.all():
            taken[each.food] += each.grams
        wants = reserving.wants_of(self._for_walk(cooking), recipe, self.catalogue)
        shares = {want.name: _share(taken[want.name], want.grams) for want in wants if want.name in taken}
        return Cover(shares, meal.eaten_at)

    def _for_walk(self, cooking: Cooking) -> reserving.Cooking:
        date = max(cooking.date or self.stock.today, self.stock.today)
        return reserving.Cooking(
            cooking.slot_id, cooking.recipe_id, cooking.recipe_changed, cooking.servings, date, cooking.swaps
        )

    def _end_of(self, date: dt.date | None) -> dt.datetime | None:
        return dt.datetime.combine(date, dt.time.max, ZoneInfo(self.household.time_zone)) if date else None


def _share(got: float, wanted: float | None) -> float:
    return got / wanted if wanted and wanted - got >= CRUMB else 1.0
