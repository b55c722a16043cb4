"""Recipes that are on a list by themselves follow when two are merged, or one is copied."""

from groceries.models import GroceryList, ListedRecipe
from mealplanner.households.models import Household
from recipes.curation.merging import Followed
from recipes.foods import check
from recipes.library.cards import Card
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe


def follow(*, keep: Recipe, drop: Recipe) -> Followed:
    """A list's items need no telling: they are worked out again when it is next read."""
    having = GroceryList.objects.filter(
        id__in=ListedRecipe.objects.filter(recipe=drop).values("grocery_list")
    )
    lists = list(having.order_by("id").select_for_update(no_key=True, of=["self"]))
    owners = Household.objects.filter(id__in=[shopping.household_id for shopping in lists])
    willing = {owner.id for owner in owners if _no_worse(owner, keep, drop)}
    # A swap names a line of the recipe that it was made for.
    swapped = set(
        ListedRecipe.objects.filter(recipe=drop).exclude(swaps=[]).values_list("grocery_list", flat=True)
    )
    followed = [each for each in lists if each.household_id in willing and each.id not in swapped]
    listings = ListedRecipe.objects.filter(grocery_list__in=followed)
    listings.filter(recipe=drop).exclude(date=None).update(recipe=keep)
    doubled = listings.filter(
        recipe=keep, date=None, grocery_list__in=listings.filter(recipe=drop).values("grocery_list")
    )
    servings = dict(doubled.values_list("grocery_list", "servings"))
    moving = list(listings.filter(recipe=drop))
    for listing in moving:
        listing.recipe = keep
        listing.servings += servings.get(listing.grocery_list_id, 0)
    doubled.delete()
    ListedRecipe.objects.bulk_update(moving, ["recipe", "servings"])
    return Followed("Shopping lists", len(followed), len(lists) - len(followed))


def follow_copy(*, household: Household, shared: Recipe, copy: Recipe) -> None:
    """What is over stays as it was cooked, and so does what has swaps for the shared recipe's lines."""
    lists = GroceryList.objects.of(household).filter(recipes__recipe=shared)
    listings = ListedRecipe.objects.filter(grocery_list__in=[each for each in lists if not each.is_over])
    listings.filter(recipe=shared, cooked=None, swaps=[]).exclude(date__lt=household.today).update(
        recipe=copy
    )


def _no_worse(household: Household, keep: Recipe, drop: Recipe) -> bool:
    """The gate has nothing against the kept recipe that it did not have against the chosen one."""
    people, catalogue = everyone_in(household), catalogue_for(household.id)
    new, old = (
        {reason.message for reason in check(Card.of(recipe).profile, people, catalogue).reasons}
        for recipe in (keep, drop)
    )
    return new <= old
