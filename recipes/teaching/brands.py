"""What a household says of the brands that it buys."""

from collections.abc import Iterable

from django.db import transaction

from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.sentences import listed
from recipes.foods import Use, load_catalogue, read_line, trait_label
from recipes.inputs import BrandLesson
from recipes.library.cards import cards_at, on_offer
from recipes.models import Recipe, Teaching


@transaction.atomic
def mark_brand(*, household: Household, lesson: BrandLesson) -> Teaching:
    """Lifts "may contain" only, since what a food always has cannot be bought without. The last word wins."""
    product = _product(lesson.food, household)
    if not lesson.free_of and not lesson.may_have:
        raise Invalid(free_of="Say what it is free of, or what it may have.")
    if set(lesson.free_of) & set(lesson.may_have):
        raise Invalid(may_have="It cannot both be free of something and have it.")
    _refuse_others(lesson.free_of, product, field="free_of")
    _refuse_others(lesson.may_have, product, field="may_have")
    brands = household.teachings.select_for_update()
    teaching, _ = brands.get_or_create(household=household, kind=Teaching.Kind.BRAND, subject=product.product)
    teaching.values = sorted({*teaching.values, *lesson.free_of} - {*lesson.may_have})
    teaching.may_have = sorted({*teaching.may_have, *lesson.may_have} - {*lesson.free_of})
    teaching.save(update_fields=["values", "may_have"])
    return teaching


def traits_in_words(traits: Iterable[str]) -> list[str]:
    return ["egg" if trait == "eggs" else trait_label(trait) for trait in sorted(traits)]


def _product(name: str, household: Household) -> Use:
    """A food, or a form of one with doubts of its own, such as "seasoned rice". It has every doubt met."""
    catalogue = load_catalogue()
    food = catalogue.find(name)
    plain = [Use(food.name, food.contains, food.may_contain)] if food else []
    profiles = (card.profile for card in cards_at(on_offer(Recipe.objects.readable_by(household))).values())
    met = [use for profile in profiles for entry in profile.entries for use in entry.uses]
    met += read_line(name, catalogue).uses
    named = [use for use in (*plain, *met) if use.product.casefold() == name.casefold()] or plain
    if not named:
        raise Invalid(food=f"{name!r} is not in the catalogue.")
    doubts = frozenset().union(*(use.may_contain for use in named))
    return Use(named[0].food, named[0].contains, doubts, named[0].form)


def _refuse_others(traits: Iterable[str], product: Use, *, field: str) -> None:
    for trait in traits:
        if trait not in product.may_contain:
            why = "always has" if trait in product.contains else "is not said to contain"
            doubts = listed(sorted(product.may_contain)) or "nothing"
            fault = f"{product.product.capitalize()} {why} {trait_label(trait)}. It may contain: {doubts}."
            raise Invalid(**{field: fault})
