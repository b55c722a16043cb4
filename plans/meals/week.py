"""A plan as people see it.

Verdicts and servings are worked out on each reading, not stored. So a new allergy or an edited
recipe shows on every plan at once, on locked slots too, and no flag can be stale.
"""

import datetime as dt
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.db.models import F

from mealplanner.errors import NotFound
from mealplanner.households.models import Member
from plans.meals.table import Table
from plans.models import MealPlan, Slot
from plans.optimiser import day_share
from plans.pantry.stock import covering, on_hand, still_good
from recipes.foods import Verdict
from recipes.library.cards import Card, cards_at
from recipes.models import Recipe

NUTRIENTS = ("calories", "protein_g", "carbs_g", "fat_g")


@dataclass(frozen=True)
class Meal:
    slot: Slot
    recipe: Recipe | None
    diners: list[Member]
    portions: dict[int, float]
    servings: float
    verdict: Verdict | None

    @property
    def conflicts(self) -> list[str]:
        return [reason.message for reason in self.verdict.reasons] if self.verdict else []

    @property
    def problem(self) -> str | None:
        if self.slot.replaced:
            return "Replaced by a plan that was accepted later."
        return " ".join(self.conflicts[:3]) or (self.slot.caveat if self.slot.enabled else "") or None


@dataclass(frozen=True)
class Intake:
    """What one person eats from one day's planned meals."""

    member: Member
    calories: float
    protein_g: float
    carbs_g: float
    fat_g: float
    partial: bool
    share_of_day: float

    @property
    def target(self) -> float | None:
        """The calories that these meals aim at."""
        return self.member.calories and self.member.calories * self.share_of_day

    @property
    def watches_carbs(self) -> bool:
        return "low_carb" in self.member.diets


@dataclass(frozen=True)
class Day:
    date: dt.date
    meals: list[Meal]
    intakes: list[Intake]


@dataclass(frozen=True)
class Larder:
    """What the week asks of the shops and of the pantry."""

    to_buy: list[str]
    pantry_used: list[str]
    pantry_size: int


class Week:
    def __init__(self, plan: MealPlan) -> None:
        self.plan = plan
        self.job = plan.job
        self.table = Table(plan)
        slots = Slot.objects.filter(plan_id=plan.id).annotate(changed=F("recipe__updated_at"))
        cards = cards_at({slot.recipe_id: slot.changed for slot in slots if slot.recipe_id}, whole=True)
        self.meals = [self._meal(slot, cards.get(slot.recipe_id or 0)) for slot in slots]

    @property
    def recipes(self) -> list[Recipe]:
        return list({meal.recipe.id: meal.recipe for meal in self.meals if meal.recipe}.values())

    @cached_property
    def days(self) -> list[Day]:
        days = [(date, list(meals)) for date, meals in groupby(self.meals, lambda meal: meal.slot.date)]
        return [Day(date, meals, self._intakes(meals)) for date, meals in days]

    @property
    def sevens(self) -> list[list[Day]]:
        return [self.days[start : start + 7] for start in range(0, len(self.days), 7)]

    @property
    def conflicts(self) -> list[Meal]:
        return [meal for meal in self.meals if meal.conflicts]

    @cached_property
    def larder(self) -> Larder:
        catalogue, plan = self.table.catalogue, self.plan
        items = still_good(on_hand(plan.household_id, plan.ingredient_session_id), plan.start_date)
        to_buy, used = set(), set()
        for meal in self.meals:
            if meal.recipe and meal.slot.enabled and not meal.slot.leftovers_of_id:
                fresh = still_good(items, meal.slot.date)
                for need in meal.recipe.needs:
                    have = covering(fresh, need, catalogue)
                    used |= {item.food for item in have if not item.staple}
                    if not have:
                        to_buy.add(need)
        return Larder(sorted(to_buy), sorted(used), len({item.food for item in items if not item.staple}))

    def meal(self, slot_id: int) -> Meal:
        found = next((meal for meal in self.meals if meal.slot.id == slot_id), None)
        if found is None:
            raise NotFound("There is no such meal.")
        return found

    def to_cook(self, meal: Meal) -> float:
        """A meal's own servings, and those of the meals that eat its leftovers."""
        later = [
            other for other in self.meals if other.slot.enabled and other.slot.leftovers_of_id == meal.slot.id
        ]
        return meal.servings + sum(other.servings for other in later)

    def _meal(self, slot: Slot, card: Card | None) -> Meal:
        table = self.table
        # A copy, so that a field which a page fetches later does not stay on the kept row.
        recipe = copy(card.recipe) if card else None
        verdict = table.verdict(slot, card.profile) if card and slot.enabled else None
        return Meal(slot, recipe, table.diners(slot), table.portions(slot), table.servings(slot), verdict)

    def _intakes(self, meals: list[Meal]) -> list[Intake]:
        intakes = []
        for member in self.table.members:
            eaten = {
                meal.slot.meal_type: (meal.recipe.nutrition, meal.portions[member.id])
                for meal in meals
                if meal.recipe and meal.slot.enabled and member.id in meal.portions
            }
            if plates := eaten.values():
                sums = {n: sum((figures[n] or 0) * portion for figures, portion in plates) for n in NUTRIENTS}
                partial = any(figures["basis"] == "partial" for figures, _ in plates)
                intakes.append(Intake(member, **sums, partial=partial, share_of_day=day_share(eaten)))
        return intakes
