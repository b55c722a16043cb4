"""A dish that holds the allergen of someone at the table who is eating something else."""

from collections.abc import Iterator

from mealplanner.households.models import Member
from mealplanner.sentences import listed
from mealplanner.vocabulary import label
from plans.meals.week import Meal, ServedDish
from recipes.foods import Catalogue, Eater, check

# People keep these diets for their health, so a shared spoon matters as it does with an allergy.
_ALLERGEN_OF_DIET = {"gluten_free": "gluten", "dairy_free": "milk"}


def dishes_to_keep_apart(meal: Meal, catalogue: Catalogue) -> list[str]:
    """A sentence for each such dish and person."""
    served = [each for each in meal.dishes if each.diners and meal.slot.enabled]
    return [
        sentence
        for each in served
        for member in meal.diners
        if member not in each.diners
        for sentence in _warning(each, member, catalogue)
    ]


def _warning(served: ServedDish, member: Member, catalogue: Catalogue) -> Iterator[str]:
    allergens = {*member.allergens, *(_ALLERGEN_OF_DIET[d] for d in member.diets if d in _ALLERGEN_OF_DIET)}
    reasons = check(served.card.profile, [Eater(member.name, frozenset(allergens))], catalogue).reasons
    certain = {reason.rule for reason in reasons if reason.kind == "contains"}
    possible = {reason.rule for reason in reasons if reason.kind == "may_contain"} - certain
    holds = [
        f"{verb} {listed([label(allergen) for allergen in sorted(found)])}"
        for verb, found in (("contains", certain), ("may contain", possible))
        if found
    ]
    if holds:
        yield f"{served.recipe.title} {', and '.join(holds)}. Keep it apart from {member.name}’s food."
