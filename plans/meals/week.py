"""Meals as people see them.

Verdicts and servings are worked out on each reading, not stored. So a new allergy or an edited
recipe shows on every plan at once, on locked slots too, and no flag can be stale.
"""

import datetime as dt
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from mealplanner.errors import NotFound
from mealplanner.households.models import Member
from mealplanner.sentences import listed
from mealplanner.vocabulary import MEAL_TYPES
from plans.calendar.batches import Batch, batches_of
from plans.language import Wishes
from plans.meals.scope import Scope
from plans.meals.seating import diners_at, no_main_warning, portions_at, servings_of
from plans.meals.shelf_life import fridge_days, is_frozen_for, is_good_after
from plans.meals.storage import load_slots
from plans.meals.table import Table
from plans.models import Dish, Slot
from plans.optimiser import day_share
from plans.pantry.frozen_stock import from_the_freezer
from plans.pantry.larder import Larder, larder_of
from recipes.foods import Reason
from recipes.library.cards import Card, cards_at
from recipes.library.mercury import mercury_caution
from recipes.models import Recipe

NUTRIENTS = ("calories", "protein_g", "carbs_g", "fat_g")


@dataclass(frozen=True)
class ServedDish:
    dish: Dish
    recipe: Recipe
    diners: list[Member]
    servings: float
    reasons: tuple[Reason, ...]  # The gate's, with the doubts that a person has confirmed.
    admitted: bool
    card: Card
    has_frozen_portions: bool
    days_kept: int  # For leftovers, since their cooking.

    @property
    def is_reheated(self) -> bool:
        return self.has_frozen_portions or bool(self.dish.cooked_at_id)

    @property
    def from_freezer(self) -> bool:
        return self.has_frozen_portions or is_frozen_for(self.card, self.days_kept)

    @property
    def is_kept_too_long(self) -> bool:
        return not is_good_after(self.card, self.days_kept)

    @property
    def fridge_days(self) -> int:
        return fridge_days(self.card)

    @property
    def freezes(self) -> bool:
        return self.card.planning.freezes

    @property
    def reheated_as(self) -> str:
        """Empty for a dish that is cooked."""
        return "From the freezer" if self.from_freezer else "Leftovers" if self.is_reheated else ""

    def to_freeze(self, batch: Batch) -> float:
        """Of its batch: the spare servings, and those for meals that it would not keep for."""
        later = (size for date, size in batch.later if is_frozen_for(self.card, (date - batch.date).days))
        return sum(later) + (self.dish.spare if self.freezes else 0)


@dataclass(frozen=True)
class Meal:
    slot: Slot
    dishes: list[ServedDish]
    diners: list[Member]
    portions: dict[int, float]
    servings: float
    no_main: str  # Says who has no main dish, if anyone.

    @property
    def recipe(self) -> Recipe | None:
        """The first main's."""
        return next((each.recipe for each in self.dishes if each.dish.is_main), None)

    @property
    def title(self) -> str:
        """Empty for an open meal."""
        titles = {each.recipe.id: each.recipe.title for each in self.dishes}
        return title_of(self.slot, lambda dish: titles[dish.recipe_id])

    @property
    def minutes(self) -> int:
        """Of the slowest dish that is cooked."""
        return max(
            (each.recipe.total_time_minutes or 0 for each in self.dishes if not each.is_reheated), default=0
        )

    @property
    def is_leftovers(self) -> bool:
        return bool(self.dishes) and all(each.is_reheated for each in self.dishes)

    @property
    def reheats(self) -> bool:
        return any(each.is_reheated for each in self.dishes)

    @property
    def reasons(self) -> list[Reason]:
        return [reason for each in self.dishes for reason in each.reasons]

    @property
    def conflicts(self) -> list[str]:
        return list(dict.fromkeys(reason.message for reason in self.reasons))

    @property
    def no_longer_fits(self) -> bool:
        return not all(each.admitted for each in self.dishes)

    @property
    def why_unfit(self) -> str:
        """Only the first reason of each dish that is not admitted."""
        reasons = [each.reasons[0].message for each in self.dishes if not each.admitted]
        return " ".join(filter(None, dict.fromkeys([*reasons, self.no_main])))

    @property
    def caution(self) -> str:
        """About a dish that the planner would not give to a child who is eating it."""
        cautions = [mercury_caution(each.card.planning, each.diners) for each in self.dishes]
        return " ".join(filter(None, dict.fromkeys(cautions)))

    @property
    def problem(self) -> str | None:
        if self.slot.replaced:
            return "Replaced by a plan that was accepted later."
        if not self.slot.enabled:
            return None
        if self.slot.is_set_aside:
            return "The meal that was already planned for this time stays."
        faults = " ".join(self.conflicts[:3]) or self.slot.caveat
        return " ".join(filter(None, [self.no_main, faults, self.caution])) or None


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

    @property
    def watched_intakes(self) -> list[Intake]:
        """Of the people who asked for a figure."""
        return [each for each in self.intakes if each.target or each.member.protein_g or each.watches_carbs]


def title_of(slot: Slot, name: Callable[[Dish], str]) -> str:
    """As in "Chili and Bean stew, with Rice"."""
    mains = _joined([name(dish) for dish in slot.dishes if dish.is_main])
    sides = _joined([name(dish) for dish in slot.dishes if not dish.is_main])
    return slot.words or ", with ".join(filter(None, [mains, sides]))


def _joined(titles: list[str]) -> str:
    """After "Keema with peas", an "and" would read as more of the same dish."""
    runs_on = any(word in title for title in titles for word in (" and ", " with "))
    return " + ".join(titles) if runs_on else listed(titles)


class Week:
    """The meals of a scope, which need not be seven days."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.household = scope.household
        self.plan = scope.plan
        self.job = scope.plan.job if scope.plan else None
        self.table = Table(scope.household)
        slots = load_slots(scope.slots.order_by())
        self.slots = [slot for slot in slots if scope.plan or not slot.is_unused]
        changed = {dish.recipe_id: dish.recipe_changed for slot in self.slots for dish in slot.dishes}
        self.table.remember(cards_at(changed, whole=True).values())
        self._frozen = from_the_freezer(self.household.id, self.slots)

    @cached_property
    def meals(self) -> list[Meal]:
        return [self.meal_at(slot) for slot in self.slots]

    @property
    def recipes(self) -> list[Recipe]:
        """As they are cooked. Of one that is cooked in two ways, the way with more swaps."""
        by_id: dict[int, Recipe] = {}
        for recipe in (each.recipe for meal in self.meals for each in meal.dishes):
            if len(recipe.swaps) >= len(by_id.get(recipe.id, recipe).swaps):
                by_id[recipe.id] = recipe
        return list(by_id.values())

    @property
    def wishes(self) -> Wishes | None:
        return self.table.rules(self.plan).wishes if self.plan else None

    @cached_property
    def days(self) -> list[Day]:
        by_date = {date: list(meals) for date, meals in groupby(self.meals, lambda meal: meal.slot.date)}
        days = [(date, by_date.get(date, [])) for date in self.scope.dates]
        return [Day(date, meals, self.intakes(meals)) for date, meals in days]

    @cached_property
    def meal_types(self) -> list[str]:
        """Those that any day has, in the day's order."""
        present = {meal.slot.meal_type for meal in self.meals}
        return [meal_type for meal_type in MEAL_TYPES if meal_type in present]

    @property
    def is_all_dinners(self) -> bool:
        return self.meal_types == ["dinner"]

    @property
    def has_dishes(self) -> bool:
        return any(meal.dishes and meal.slot.enabled for meal in self.meals)

    @property
    def sevens(self) -> list[list[Day]]:
        return [self.days[start : start + 7] for start in range(0, len(self.days), 7)]

    @property
    def conflicts(self) -> list[Meal]:
        return [meal for meal in self.meals if meal.conflicts]

    @cached_property
    def larder(self) -> Larder:
        return larder_of(self.scope)

    def meal(self, slot_id: int) -> Meal:
        found = next((meal for meal in self.meals if meal.slot.id == slot_id), None)
        if found is None:
            raise NotFound("There is no such meal.")
        return found

    def batches(self, meal: Meal) -> dict[int, Batch]:
        """By recipe, for the dishes that it cooks."""
        batches = batches_of(self.household.id, Slot.objects.filter(id=meal.slot.id))
        return {batch.recipe_id: batch for batch in batches}

    def meal_at(self, slot: Slot) -> Meal:
        members = self.table.members
        return Meal(
            slot,
            [self._served(slot, dish) for dish in slot.dishes],
            diners_at(slot, members),
            portions_at(slot, members),
            servings_of(slot, members),
            no_main_warning(slot, members),
        )

    def _served(self, slot: Slot, dish: Dish) -> ServedDish:
        table, card = self.table, self.table.card(dish)
        diners = table.diners(slot, dish)
        reasons = table.verdict(slot, card.profile, dish).reasons if slot.enabled and diners else ()
        assert card.recipe
        # A copy, so that a field which a page fetches later does not stay on the kept row.
        recipe = copy(card.recipe)
        admitted = not reasons or table.admits(slot, dish)
        return ServedDish(
            dish,
            recipe,
            diners,
            table.servings(slot, dish),
            reasons,
            admitted,
            card=card,
            has_frozen_portions=dish.id in self._frozen,
            days_kept=max(0, (slot.date - (dish.cooked_on or slot.date)).days),
        )

    def intakes(self, meals: list[Meal]) -> list[Intake]:
        """Of the adults. No figures are shown for a child."""
        intakes = []
        for member in self.table.members:
            if member.child:
                continue
            eaten = [
                (meal.slot.meal_type, each.recipe.nutrition, meal.portions[member.id])
                for meal in meals
                if meal.slot.is_on
                for each in meal.dishes
                if member in each.diners
            ]
            if eaten:
                sums = {
                    n: sum((figures[n] or 0) * portion for _, figures, portion in eaten) for n in NUTRIENTS
                }
                partial = any(figures["basis"] == "partial" for _, figures, _ in eaten)
                share = day_share({meal_type for meal_type, _, _ in eaten})
                intakes.append(Intake(member, **sums, partial=partial, share_of_day=share))
        return intakes
