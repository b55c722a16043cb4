"""An edit or removal applies to the meals that were there when it was made, wherever they move."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from groceries.lists.meals import Cooking, originals
from groceries.models import Dismissal, GroceryList, Item
from groceries.models.lists import Need


def dismiss_needs(item: Item, which: Callable[[Need], bool] = lambda need: True) -> None:
    """The caller works the item out and saves it."""
    meals = {
        (need.recipe_id, need.date, need.meal_type, need.assigned_at)
        for need in item.needs + item.past
        if which(need) and not need.dismissed
    }
    Dismissal.objects.bulk_create(
        Dismissal(
            item=item, recipe_id=recipe_id or 0, date=date, meal_type=meal_type, assigned_at=assigned_at
        )
        for recipe_id, date, meal_type, assigned_at in meals
    )
    item.needs = [replace(need, dismissed=need.dismissed or which(need)) for need in item.needs]
    item.past = [replace(need, dismissed=need.dismissed or which(need)) for need in item.past]


def follow_meals(shopping: GroceryList, cookings: Sequence[Cooking]) -> dict[str, list[Cooking]]:
    """The cookings that are dismissed, by the item's key. Each dismissal notes where its meal is now."""
    rows = list(Dismissal.objects.filter(item__grocery_list=shopping).values_list("id", "item__key"))
    if not rows:
        return {}
    dismissals = Dismissal.objects.in_bulk([id for id, _ in rows])
    dishes = originals([row.recipe_id for row in dismissals.values()] + [each.recipe_id for each in cookings])
    dismissed: dict[str, list[Cooking]] = defaultdict(list)
    waiting, moved = dict(rows), []
    # The surest signs go first, since a second chili may have taken the day that the first one left.
    for is_its_meal in (_is_single, _is_untouched, _has_moved, _is_planned_afresh):
        for id, key in list(waiting.items()):
            dismissal = dismissals[id]
            same = (each for each in cookings if dishes[each.recipe_id] == dishes[dismissal.recipe_id])
            meal = next((c for c in same if is_its_meal(dismissal, c) and c not in dismissed[key]), None)
            if meal is None:
                continue
            dismissed[key].append(meal)
            del waiting[id]
            if is_its_meal in (_has_moved, _is_planned_afresh):
                dismissal.date, dismissal.meal_type = meal.time
                dismissal.assigned_at = meal.assigned_at or dismissal.assigned_at
                moved.append(dismissal)
    Dismissal.objects.bulk_update(moved, ["date", "meal_type", "assigned_at"])
    return dismissed


def _is_single(dismissal: Dismissal, cooking: Cooking) -> bool:
    return cooking.single and dismissal.date is None and dismissal.assigned_at is None


def _is_untouched(dismissal: Dismissal, cooking: Cooking) -> bool:
    return _has_moved(dismissal, cooking) and _is_planned_afresh(dismissal, cooking)


def _has_moved(dismissal: Dismissal, cooking: Cooking) -> bool:
    return dismissal.assigned_at is not None and dismissal.assigned_at == cooking.assigned_at


def _is_planned_afresh(dismissal: Dismissal, cooking: Cooking) -> bool:
    """The same dish for the same meal: put back by hand, or in another plan."""
    return dismissal.date is not None and (dismissal.date, dismissal.meal_type) == cooking.time
