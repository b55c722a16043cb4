"""Deleting a plan costs its own lists no line, tick or edit."""

from groceries.lists.computing import lock_and_keep_up
from groceries.lists.meals import cookings_of, listed_recipes, meals_for, slots_followed
from groceries.lists.single_recipes import pairs_for
from groceries.models import GroceryList, ListedRecipe
from plans.models import MealPlan


def outlive_plan(plan: MealPlan) -> None:
    """Its own lists keep its meals until others take their places. See `meals.Meals`."""
    lists = GroceryList.objects.of(plan.household)
    for shopping in (lists.between(plan.start_date, plan.end_date) | lists.filter(plan=plan)).order_by("id"):
        lock_and_keep_up(shopping)
        _keep_meals(shopping, plan)
        if shopping.days and shopping.plan_id == plan.id:
            shopping.start_date, shopping.end_date = shopping.days
            shopping.save(update_fields=["start_date", "end_date"])


def _keep_meals(shopping: GroceryList, plan: MealPlan) -> None:
    stored = meals_for(shopping.household, [shopping])
    slots = [slot for slot in slots_followed(shopping, stored) if slot.plan_id == plan.id]
    meals = cookings_of(stored.batches_of(slots))
    if shopping.plan_id != plan.id:
        # A list for some dates buys only what the calendar has. Meals that are over explain its ticks.
        meals = [meal for meal in meals if meal.is_over(shopping.household.today)]
    own = list(listed_recipes().filter(grocery_list=shopping, date=None))
    for pair in pairs_for(shopping, meals, own):
        # Without its meal, a single recipe asks for its food again. That is right if it is still to cook.
        if pair.meal in meals and pair.meal.is_over(shopping.household.today):
            pair.listing.delete()
        elif pair.meal in meals:
            meals.remove(pair.meal)
    ListedRecipe.objects.bulk_create(
        ListedRecipe(
            grocery_list=shopping,
            recipe_id=meal.recipe_id,
            servings=meal.servings,
            date=meal.date,
            meal_type=meal.meal_type,
            cooked=meal.cooked,
            swaps=[swap.to_json() for swap in meal.swaps],
        )
        for meal in meals
    )
