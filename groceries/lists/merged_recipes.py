"""Recipes that are on a list by themselves follow when a curator merges two."""

from groceries.models import GroceryList, ListedRecipe
from mealplanner.households.models import Household
from recipes.curation.merging import Followed
from recipes.foods import Profile, check
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe


def follow(*, keep: Recipe, drop: Recipe) -> Followed:
    """A list's items need no telling: they are worked out again when it is next read."""
    having = GroceryList.objects.filter(recipes__recipe=drop).order_by("id")
    lists = list(having.select_for_update(no_key=True, of=["self"]))
    owners = Household.objects.filter(id__in=[shopping.household_id for shopping in lists])
    willing = {owner.id for owner in owners if _no_worse(owner, keep, drop)}
    listings = ListedRecipe.objects.filter(grocery_list__in=[s for s in lists if s.household_id in willing])
    doubled = listings.filter(recipe=keep)
    servings = dict(doubled.values_list("grocery_list", "servings"))
    moving = list(listings.filter(recipe=drop))
    for listing in moving:
        listing.recipe = keep
        listing.servings += servings.get(listing.grocery_list_id, 0)
    doubled.delete()
    ListedRecipe.objects.bulk_update(moving, ["recipe", "servings"])
    return Followed("Shopping lists", len(moving), len(lists) - len(moving))


def follow_copy(*, household: Household, shared: Recipe, copy: Recipe) -> None:
    ListedRecipe.objects.filter(grocery_list__household=household, recipe=shared).update(recipe=copy)


def _no_worse(household: Household, keep: Recipe, drop: Recipe) -> bool:
    """The gate has nothing against the kept recipe that it did not have against the chosen one."""
    people, catalogue = everyone_in(household), catalogue_for(household.id)
    new, old = (
        {reason.message for reason in check(Profile.from_json(recipe.profile), people, catalogue).reasons}
        for recipe in (keep, drop)
    )
    return new <= old
