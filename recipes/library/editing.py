"""Adding, changing and removing recipes."""

from django.conf import settings
from django.db import transaction
from django.db.models import RestrictedError
from django.utils.module_loading import import_string

from mealplanner.errors import Forbidden
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.jobs.queue import enqueue_unless_queued
from recipes.foods import Catalogue, phrase_key
from recipes.inputs import RecipeChange
from recipes.library.computed import compute, title_doubts
from recipes.library.knowledge import catalogue_for
from recipes.library.photos import Prints, keep_prints, prints_of
from recipes.models import Embedding, Recipe


def written(content: RecipeChange, *, household: Household | None, origin: Recipe.Origin) -> Recipe:
    """A recipe that is not saved yet."""
    recipe = Recipe(household=household, origin=origin, meal_types=content.meal_types)
    apply_change(recipe, content)
    return recipe


def add_recipe(*, household: Household, content: RecipeChange) -> Recipe:
    return store(written(content, household=household, origin=Recipe.Origin.MANUAL))


@transaction.atomic
def change_recipe(*, household: Household, recipe_id: int, change: RecipeChange) -> Recipe:
    """Changing a shared recipe changes the household's own copy, which is made if need be."""
    recipe = recipe_to_edit(household=household, recipe_id=recipe_id, lock=True)
    if recipe.household_id is None:
        recipe = _copy(recipe, household)
    apply_change(recipe, change)
    recipe.reviewed, recipe.edited = False, True
    original = recipe.copied_from if recipe.id is None else None
    store(recipe)
    if original:
        _inherit(recipe, original, household)
    return recipe


def recipe_to_edit(*, household: Household, recipe_id: int, lock: bool = False) -> Recipe:
    """A shared recipe that has been edited before gives the household's copy."""
    readable = Recipe.objects.readable_by(household)
    recipes = readable.select_for_update(no_key=True) if lock else readable
    recipe = one(recipes, id=recipe_id)
    copy = recipes.copies_of(recipe, household).first() if recipe.household_id is None else None
    return copy or recipe


@transaction.atomic
def write_recipe(
    *,
    household: Household,
    recipe_id: int | None,
    content: RecipeChange,
    photo: Prints | None,
    drop_photo: bool,
) -> Recipe:
    """Adds or changes a recipe together with its photo."""
    if recipe_id is None:
        recipe = add_recipe(household=household, content=content)
    else:
        recipe = change_recipe(household=household, recipe_id=recipe_id, change=content)
    if photo or drop_photo:
        keep_prints(recipe, photo)
    return recipe


@transaction.atomic
def remove_recipe(*, household: Household, recipe_id: int) -> None:
    if one(Recipe.objects.readable_by(household).only("household"), id=recipe_id).household_id is None:
        raise Forbidden("This recipe is shared by every household, so it cannot be deleted.")
    # A change to a meal that has already read the recipe ends first, and the recipe is then archived.
    household.lock()
    recipe = one(household.recipes.select_for_update(), id=recipe_id)
    for follower in settings.REMOVAL_FOLLOWERS:
        import_string(follower)(recipe)
    try:
        recipe.delete()
    except RestrictedError:
        # A plan uses it.
        recipe.archived, recipe.offered = True, False
        recipe.save(update_fields=["archived", "offered", "updated_at"])


@transaction.atomic
def restore_recipe(*, household: Household, recipe_id: int) -> Recipe:
    """Puts one of its archived recipes back in its library."""
    household.lock()
    recipe = one(household.recipes.select_for_update(no_key=True), id=recipe_id)
    if recipe.archived:
        # It has made another copy since, and a shared recipe has only one to stand in for it.
        if recipe.copied_from and Recipe.objects.copies_of(recipe.copied_from, household).exists():
            recipe.copied_from = None
        recipe.archived, recipe.merged_into = False, None
        store(recipe)
    return recipe


@transaction.atomic
def store(recipe: Recipe, *, catalogue: Catalogue | None = None, embed: bool = True) -> Recipe:
    """Analyses and saves a recipe, and has it embedded unless the caller will do that for many at once."""
    if recipe.absent:
        # If the word or its line goes and comes back, the question is a new one.
        recipe.absent = sorted(title_doubts(recipe).intersection(recipe.absent))
    compute(recipe, catalogue or catalogue_for(recipe.household_id))
    is_new = recipe.id is None
    recipe.save()
    if not is_new:
        Embedding.objects.filter(recipe=recipe).delete()
    if embed:
        enqueue_unless_queued("embed", household=recipe.household)
    return recipe


def apply_change(recipe: Recipe, change: RecipeChange) -> None:
    given = change.given()
    title, lines = recipe.title, recipe.lines
    total_was_sum = recipe.total_time_minutes == summed_time(recipe)
    if "role" in given:
        if not _echoes_inferred_role(recipe, change):
            recipe.stated_role = change.role or ""
        del given["role"]
    if "ingredients" in given:
        recipe.listed = [line.model_dump() for line in given.pop("ingredients")]
    if "instructions" in given:
        recipe.steps = [step.model_dump() for step in given.pop("instructions") if step.instruction]
    if "nutrition" in given:
        stated = given.pop("nutrition")
        # Our own computed figures, sent back with the rest of a recipe, are no claim.
        if stated is None or stated.basis == "stated":
            recipe.stated_nutrition = stated and stated.model_dump(exclude={"basis"})
    for name, value in given.items():
        setattr(recipe, name, value)
    if recipe.total_time_minutes is None or (total_was_sum and "total_time_minutes" not in given):
        recipe.total_time_minutes = summed_time(recipe)
    if recipe.absent and not _is_same_dish(recipe, title=title, lines=lines):
        recipe.absent = []


def _echoes_inferred_role(recipe: Recipe, change: RecipeChange) -> bool:
    """Our own inference, sent back with the rest of a recipe, is no claim."""
    is_inferred = bool(recipe.analysed_with) and not recipe.stated_role
    is_whole = {"title", "servings", "ingredients", "instructions"} <= change.model_fields_set
    return is_inferred and is_whole and change.role == recipe.role


def _is_same_dish(recipe: Recipe, *, title: str, lines: list[str]) -> bool:
    """Whether it keeps that title's words and most of those lines. "Mock duck" is not "Duck"."""
    kept = [line for line in lines if line in recipe.lines]
    return f" {phrase_key(title)} " in f" {phrase_key(recipe.title)} " and 2 * len(kept) >= len(lines)


def summed_time(recipe: Recipe) -> int | None:
    return (recipe.prep_time_minutes or 0) + (recipe.cook_time_minutes or 0) or None


def _copy(shared: Recipe, household: Household) -> Recipe:
    own = {"id", "household_id", "copied_from_id", "slug", "starter_digest", "archived"}
    own |= {"merged_into_id", "distinct_from"}
    fields = [f.attname for f in Recipe._meta.concrete_fields if not f.generated and f.attname not in own]
    return Recipe(household=household, copied_from=shared, **{name: getattr(shared, name) for name in fields})


def _inherit(copy: Recipe, shared: Recipe, household: Household) -> None:
    """The copy stands in for the shared recipe, so it takes its photo, rating, meals and listings."""
    if prints := prints_of(shared):
        keep_prints(copy, prints)
    for rating in household.ratings.filter(recipe=shared):
        rating.pk, rating.recipe = None, copy
        rating.save()
    for follower in settings.COPY_FOLLOWERS:
        import_string(follower)(household=household, shared=shared, copy=copy)
