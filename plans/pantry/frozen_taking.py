"""Eaten meals put their spare servings into the freezer and take their portions out of it, once each.

As in `taking`, it compares the meals that count as eaten with its own rows, so it is safe to run again.
"""

import datetime as dt

from django.db.models import Exists, OuterRef, QuerySet

from mealplanner.households.models import Household
from plans.meals.seating import servings_of_dish
from plans.meals.storage import load_slots
from plans.models import Dish, FrozenPortions, MealPlan, Slot, TakenPortions
from plans.pantry.frozen_stock import FrozenStock, untaken_dishes


def settle_freezer(household: Household, eaten: QuerySet[Slot]) -> None:
    """Hold the household's lock."""
    dishes = Dish.objects.filter(slot__in=eaten)
    with_spare = dishes.filter(spare__gt=0, cooked_at=None, frozen=None)
    if not (household.frozen_portions.exists() or with_spare.exists()):
        return
    _give_back(household, dishes)
    _freeze_spare(household, with_spare)
    _take(household, eaten)
    forget_empty(household)


def keep_portions(plan: MealPlan, eaten: QuerySet[Slot]) -> None:
    """For a plan that is about to be deleted: what it froze stays, and what it ate stays eaten."""
    TakenPortions.objects.filter(slot__plan=plan).delete()
    Dish.objects.filter(slot__plan=plan).update(frozen=None, spare=0)
    FrozenPortions.objects.filter(cooked_at__plan=plan).update(cooked_at=None)
    _stock_leftovers(plan, eaten)


def forget_empty(household: Household) -> None:
    """An empty row stays while a dish names it, or while it shows that its meal's spare was frozen."""
    household.frozen_portions.filter(servings=0, cooked_at=None, dishes=None).delete()


def _stock_leftovers(plan: MealPlan, eaten: QuerySet[Slot]) -> None:
    """What it has cooked for other plans' meals becomes portions, or those meals would cook it again."""
    leftovers = Dish.objects.filter(cooked_at__in=eaten.filter(plan=plan)).exclude(slot__plan=plan)
    dish_ids = set(leftovers.values_list("id", flat=True))
    slots = load_slots(Slot.objects.filter(id__in=leftovers.values("slot"), on_calendar=True, enabled=True))
    members = list(plan.household.members.all())
    for slot in slots:
        for dish in slot.dishes:
            if dish.id in dish_ids and dish.cooked_on:
                dish.frozen = plan.household.frozen_portions.create(
                    recipe_id=dish.recipe_id,
                    swaps=dish.swaps,
                    servings=servings_of_dish(dish, slot, members),
                    frozen_on=min(dish.cooked_on, plan.household.today),
                )
                dish.cooked_at, dish.source = None, Dish.Source.FREEZER
                dish.save()
    settle_freezer(plan.household, eaten)


def _give_back(household: Household, eaten: QuerySet[Dish]) -> None:
    taken = TakenPortions.objects.filter(portions__household=household)
    still_eaten = Exists(eaten.filter(slot=OuterRef("slot"), frozen=OuterRef("portions")))
    wrong = [*taken.filter(~still_eaten), *_resized(household, taken.filter(still_eaten))]
    for each in wrong:
        _change_by(each.portions_id, each.servings or 0)
    taken.filter(id__in=[each.id for each in wrong]).delete()


def _resized(household: Household, taken: QuerySet[TakenPortions]) -> list[TakenPortions]:
    """Servings follow today's members, so they say nothing about a day gone by."""
    open_to_change = list(taken.filter(slot__date__gte=household.today, servings__isnull=False))
    if not open_to_change:
        return []
    members = list(household.members.all())
    servings = {
        (slot.id, dish.frozen_id): servings_of_dish(dish, slot, members)
        for slot in load_slots(Slot.objects.filter(id__in=[each.slot_id for each in open_to_change]))
        for dish in slot.dishes
    }
    return [each for each in open_to_change if each.servings != servings[each.slot_id, each.portions_id]]


def _freeze_spare(household: Household, with_spare: QuerySet[Dish]) -> None:
    made = household.frozen_portions.filter(cooked_at__isnull=False)
    its_dish = with_spare.filter(slot=OuterRef("cooked_at"), recipe=OuterRef("recipe"))
    unmade = list(made.filter(~Exists(its_dish)))
    its_portions = made.filter(cooked_at=OuterRef("slot"), recipe=OuterRef("recipe"))
    new = with_spare.filter(~Exists(its_portions), recipe__planning__freezes=True).select_related("slot")
    for dish in list(new):
        # A cooked meal that is moved to another day has not been cooked twice.
        moved = next((each for each in unmade if each.recipe_id == dish.recipe_id), None)
        if moved:
            unmade.remove(moved)
            made.filter(id=moved.id).update(cooked_at=dish.slot_id)
        else:
            _freeze(household, dish, min(dish.slot.date, household.today))
    made.filter(id__in=[each.id for each in unmade]).update(servings=0, cooked_at=None)
    TakenPortions.objects.filter(portions__in=unmade).update(servings=None)


def _freeze(household: Household, dish: Dish, date: dt.date) -> None:
    household.frozen_portions.create(
        recipe_id=dish.recipe_id, swaps=dish.swaps, servings=dish.spare, frozen_on=date, cooked_at=dish.slot
    )


def _take(household: Household, eaten: QuerySet[Slot]) -> None:
    untaken = dict(untaken_dishes(household.id).filter(slot__in=eaten).values_list("id", "slot"))
    if not untaken:
        return
    short = FrozenStock(household.id).short & untaken.keys()
    # They were cooked, and portions that turn up later must not change that.
    Dish.objects.filter(id__in=short).update(frozen=None, source=Dish.Source.LIBRARY)
    members = list(household.members.all())
    for slot in load_slots(Slot.objects.filter(id__in=untaken.values())):
        for dish in slot.dishes:
            if dish.frozen_id and dish.id in untaken:
                servings = servings_of_dish(dish, slot, members)
                TakenPortions.objects.create(slot=slot, portions_id=dish.frozen_id, servings=servings)
                _change_by(dish.frozen_id, -servings)


def _change_by(portions_id: int, servings: float) -> None:
    portions = FrozenPortions.objects.get(id=portions_id)
    portions.servings = max(0.0, round(portions.servings + servings, 2))
    portions.save(update_fields=["servings"])
