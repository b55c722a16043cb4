"""Walks the household's meals through its stock, to say what is reserved and what is free.

    Reservations(household)                  the accepted meals that are still to be cooked
    Reservations(household, plan=draft)      with a plan's meals in place of those that it would replace
    Reservations(household, plan=plan, without_its_meals=True)    what there is to plan it with
    Reservations(household, session_id=7)    with an ingredient session's food

Then ask for `free()`, `spoiling(by=day)` or `reserved_grams(item)`. This only reads, so call
`take_eaten_food` first, as `pantry_of` does. A session's items have a `session_id`, and are only
what it lists beyond the pantry: a food that is in both is the pantry's lot.
"""

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from django.db.models import Q, QuerySet

from mealplanner.database.queries import built_once
from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES
from plans.calendar.batches import Batch, StoredMeals, meals_ahead
from plans.ingredients.purchases import AmountNeeded, known_in, piece_grams
from plans.ingredients.recipe_needs import purchases_for
from plans.ingredients.totals import add_up, sum_of
from plans.meals.rules import Rules
from plans.models import MealPlan, PantryItem, Slot
from plans.pantry.stand_ins import stands_in
from plans.pantry.storage import is_lasting, keeping_time
from plans.pantry.walk import Lot, Walk, Want
from recipes.foods import Catalogue, Eater, Food, Swap, swapped_lines
from recipes.library.eaters import eaters, preferences_of
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe

LEAST_GRAMS = 0.5


def is_worth_keeping(grams: float | Fraction, food: Food | None) -> bool:
    """A crumb that meals leave of a lot gets no row and no plan. A bay leaf is lighter, and is no crumb."""
    piece = piece_grams(food) if food else None
    return grams >= (min(LEAST_GRAMS, float(piece) / 2) if piece else LEAST_GRAMS)


@dataclass(frozen=True)
class Cooking:
    """A batch as the walk sees it. A single recipe has no slot, and is cooked today."""

    slot_id: int | None
    recipe_id: int
    recipe_changed: dt.datetime
    servings: float
    date: dt.date
    swaps: tuple[Swap, ...] = ()


class Reservations:
    def __init__(
        self,
        household: Household,
        *,
        plan: MealPlan | None = None,
        without_its_meals: bool = False,
        session_id: int | None = None,
        first: Sequence[Cooking] = (),
        catalogue: Catalogue | None = None,
        meals: StoredMeals | None = None,
    ) -> None:
        """`first` are served before the calendar. `meals` must hold theirs, the plan's and those ahead."""
        self.household, self.today = household, household.today
        self.catalogue = catalogue or catalogue_for(household.id)
        self._plan, self._without_its_meals = plan, without_its_meals
        self._session_id = session_id or (plan.ingredient_session_id if plan else None)
        self._first, self._meals = first, meals

    def free(self) -> list[PantryItem]:
        """Copies of the lots that are good today, cut to what no meal will use. Never save them.

        `grams` is None where there is enough for any meal: a staple, or a lot with no stated amount.
        """
        free = []
        for lot in self.walk.lots:
            item, left = copy(self.items[lot.id]), self.walk.left[lot.id]
            is_enough = left == math.inf or self.walk.is_ample(lot, self._first_day)
            item.grams = None if is_enough else left
            has_some = is_enough or is_worth_keeping(left, self.catalogue.foods.get(lot.food))
            if has_some and (lot.use_by is None or lot.use_by >= self.today):
                free.append(item)
        return free

    def spoiling(self, *, by: dt.date) -> list[PantryItem]:
        """What of `free()` is due by that day. A lot with no amount spoils only if no meal uses it."""
        due = {id for id, item in self.items.items() if item.use_by and item.use_by <= by and not item.staple}
        if not due:
            return []
        free = [item for item in self.free() if item.id in due]
        return [item for item in free if item.grams or not self.walk.is_drawn_on(item.id)]

    def reserved_grams(self, item: PantryItem) -> float:
        return round(self.walk.reserved(item.id), 1)

    def covered(self, cooking: Cooking, recipe: Recipe) -> dict[str, float]:
        """By name, the share from 0 to 1 that the stock has of each thing that it needs.

        One that is not on the calendar is served now, from what all the others have left.
        """
        if not self.lots:
            return {}
        wants = self._wants.get((cooking.slot_id, cooking.recipe_id))
        if wants is None:
            wants = wants_of(cooking, recipe, self.catalogue, self._session_id)
            self.walk.serve(wants)
        walk = self.walk
        return {want.name: walk.share(want) for want in wants}

    @cached_property
    def meals(self) -> StoredMeals:
        return self._meals or meals_ahead(self.household, Q(plan=self._plan.id) if self._plan else Q())

    @cached_property
    def items(self) -> dict[int, PantryItem]:
        """By id: the pantry's known foods, and what the meals' ingredient sessions add to them."""
        since = min([self.today, *(each.date for each in self._first)])
        rows = _in_stock(self.household.id, self._session_id, since, self.today)
        return {item.id: item for item in rows if item.food and self._draws_on(item.session_id)}

    @cached_property
    def lots(self) -> list[Lot]:
        return [as_lot(item, self.catalogue) for item in self.items.values()]

    @cached_property
    def cookings(self) -> list[Cooking]:
        """In the order in which they are served."""
        batches = self.meals.batches_of(self._coming)
        if self._plan and (self._without_its_meals or self._plan.status != MealPlan.Status.ACTIVE):
            batches = self._overlaid(batches, self._plan)
        batches.sort(key=lambda each: (each.date, MEAL_TYPES.index(each.meal_type)))
        meals = [
            Cooking(b.slot_id, b.recipe_id, b.recipe_changed, b.servings, max(b.date, self.today), b.swaps)
            for b in batches
        ]
        return [*self._first, *meals]

    @cached_property
    def walk(self) -> Walk:
        walk = Walk(self.lots, self.stands_in)
        for wants in self._wants.values():
            walk.serve(wants)
        return walk

    def stands_in(self, have: str, need: str) -> bool:
        return stands_in(have, need, self.catalogue, self.eaters)

    @cached_property
    def eaters(self) -> list[Eater]:
        """Everyone with a rule. A coming plan's own rules count too, since they may be a guest's."""
        ids = {slot.plan_id for slot in self._coming} | ({self._plan.id} if self._plan else set())
        rules = [Rules(plan, self.catalogue).eater for plan in self._plans if plan.id in ids]
        everyone = [*eaters(self.meals.members, preferences_of(self.household.id)), *rules]
        return [eater for eater in everyone if eater.restricted]

    @cached_property
    def _coming(self) -> list[Slot]:
        return [slot for slot in self.meals.active if slot.date >= self.today and slot.cooked is None]

    @cached_property
    def _plans(self) -> list[MealPlan]:
        ids = {slot.plan_id for slot in self.meals.slots} | ({self._plan.id} if self._plan else set())
        return list(MealPlan.objects.filter(id__in=ids))

    @cached_property
    def _sessions(self) -> dict[int | None, int | None]:
        """Each slot's ingredient session."""
        by_plan = {plan.id: plan.ingredient_session_id for plan in self._plans}
        return {slot.id: by_plan.get(slot.plan_id) for slot in self.meals.slots}

    def _draws_on(self, session_id: int | None) -> bool:
        if session_id in (None, self._session_id):
            return True
        slot_ids = [*(slot.id for slot in self._coming), *(each.slot_id for each in self._first)]
        return session_id in map(self._sessions.get, slot_ids)

    @property
    def _first_day(self) -> dt.date:
        """The day for which `free()` answers."""
        return max(self.today, self._plan.start_date) if self._plan else self.today

    def _overlaid(self, accepted: list[Batch], plan: MealPlan) -> list[Batch]:
        slots = [slot for slot in self.meals.slots if slot.plan_id == plan.id]
        if plan.status == MealPlan.Status.ACTIVE:
            # The others have given way, and replace nothing.
            slots = [slot for slot in slots if slot.on_calendar]
        to_cook = [slot for slot in slots if slot.cooked is None and not self._without_its_meals]
        own = self.meals.batches_of(to_cook)
        # An open slot replaces nothing, unless it is about to be filled.
        replacing = [slot for slot in slots if slot.assigned_at or self._without_its_meals]
        times = {(slot.date, slot.meal_type) for slot in replacing} | {(b.date, b.meal_type) for b in own}
        return [each for each in accepted if (each.date, each.meal_type) not in times] + own

    @property
    def _wants(self) -> dict[tuple[int | None, int], list[Want]]:
        """An empty pantry needs no walk."""
        return self.wants if self.lots else {}

    @cached_property
    def wants(self) -> dict[tuple[int | None, int], list[Want]]:
        """By slot and recipe."""
        ids = {each.recipe_id for each in self.cookings}
        recipes = Recipe.objects.only("servings", "listed").in_bulk(ids)
        sessions = self._sessions if any(lot.session_id for lot in self.lots) else {}
        return {
            (each.slot_id, each.recipe_id): wants_of(
                each, recipes[each.recipe_id], self.catalogue, sessions.get(each.slot_id)
            )
            for each in self.cookings
        }


@built_once
def _in_stock(
    household_id: int, session_id: int | None, since: dt.date, today: dt.date
) -> QuerySet[PantryItem]:
    recent = MealPlan.objects.filter(household=household_id, end_date__gte=since)
    return PantryItem.objects.filter(
        Q(session=None) | Q(session=session_id) | Q(session__in=recent.values("ingredient_session")),
        Q(gone_on=None) | Q(gone_on__gt=today),
        household=household_id,
        share_in_pantry__lt=1,
    )


def wants_of(
    cooking: Cooking, recipe: Recipe, catalogue: Catalogue, session_id: int | None = None
) -> list[Want]:
    """One for each known food, weighed as its shopping list weighs it."""
    lines = tuple(swapped_lines(recipe.lines, cooking.swaps))
    return [
        Want(cooking.slot_id, recipe.id, food, grams, cooking.date, product, session_id)
        for food, product, grams in _weighed(lines, recipe.servings, cooking.servings, catalogue)
    ]


@lru_cache(maxsize=200)
def _weighed(
    lines: tuple[str, ...], serves: float, servings: float, catalogue: Catalogue
) -> list[tuple[str, str, float | None]]:
    """Each food, its product and its grams. Every walk asks for these, and few meals change between two."""
    parts: dict[tuple[str, str], list[AmountNeeded]] = defaultdict(list)
    for each in purchases_for(lines, serves=serves, servings=servings, catalogue=catalogue):
        if each.food:
            parts[each.food, product_of(each.name, each.food)].append(each.part)
    weighed = []
    for (food, product), amounts in parts.items():
        grams = sum_of(amount.grams for amount in add_up(amounts, catalogue.foods[food]).amounts)
        weighed.append((food, product, float(grams) or None))
    return weighed


def product_of(name: str, food: str) -> str:
    """Empty for the plain food."""
    return "" if name == food else name


def as_lot(item: PantryItem, catalogue: Catalogue) -> Lot:
    food = catalogue.foods.get(item.food)  # A later catalogue may have dropped it.
    lasting = item.staple or (food is not None and is_lasting(food))
    if item.staple or (lasting and item.grams is None):
        grams = math.inf
    elif item.grams is None:
        # After its first week, fresh food is gone, and the rest is taken to have been one pack.
        grams = food.pack.grams if food and food.pack and not keeping_time(food) else 0.0
    else:
        grams = item.grams * (1 - item.share_in_pantry)
    return Lot(
        id=item.id,
        food=item.food,
        grams=grams - item.used_grams,
        use_by=item.use_by,
        product=item.product,
        lasting=lasting,
        unweighed=item.grams is None and not lasting,
        first_used=item.first_used,
        session_id=item.session_id,
        called=_called(item.text, catalogue),
    )


@lru_cache(maxsize=2000)
def _called(text: str, catalogue: Catalogue) -> str:
    return next((each.name for each in known_in(text, catalogue)), "")
