"""Finding recipes: by their words, then by near spellings, then by meaning."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from django.db.models import CharField, Func, QuerySet

from mealplanner.database.queries import built_once
from mealplanner.households.models import Household
from mealplanner.vocabulary import HIGH_PROTEIN, KCAL_PER_GRAM, LOW_CARB
from recipes.embeddings import embed
from recipes.foods import Catalogue
from recipes.inputs import RecipeSearch
from recipes.library.cards import cards_at, on_offer
from recipes.library.computed import catch_up
from recipes.library.cuisines import cuisine_in, labels_in
from recipes.library.eaters import everyone_in
from recipes.library.fitting import fitting_ids
from recipes.library.knowledge import catalogue_for
from recipes.library.search.asking import Asked, read_search, words_of
from recipes.library.search.ranking import by_meaning, by_words, ids_of, in_library_order
from recipes.library.search.spelling import respelt
from recipes.models import Recipe, owned_by, suiting_meal

# Matches by meaning are added only while there are fewer results than this.
ENOUGH = 12
# Set on the starter library: words that are not about food score up to 0.31, and loose wishes such as
# "birthday treat" from 0.35. Beside a title that has the very words, a match must be closer.
NEAR_MEANING, SAME_MEANING = 0.34, 0.5


def search(*, household: Household, wanted: RecipeSearch) -> list[int]:
    """Recipe ids, best first."""
    library, catalogue = _library(household.id), catalogue_for(household.id)
    allowed = _filtered(library, wanted, household)
    found = _found(library, allowed, wanted, household, catalogue)
    if not wanted.fits:
        return found
    # Without words all of them were found, and so long a list of ids would be slow to send.
    candidates = allowed.filter(id__in=found) if wanted.q else allowed
    fitting = fitting_ids(candidates, everyone_in(household), catalogue)
    return [id for id in found if id in fitting]


@built_once
def _library(household_id: int) -> QuerySet[Recipe]:
    return Recipe.objects.library_of(household_id)


def _found(
    library: QuerySet[Recipe],
    allowed: QuerySet[Recipe],
    wanted: RecipeSearch,
    household: Household,
    catalogue: Catalogue,
) -> list[int]:
    if not wanted.q:
        return in_library_order(allowed)
    typed = words_of(wanted.q)
    if not typed:
        return []
    # The whole library is ranked before anything is left out. Otherwise a filter that leaves no soup
    # would offer whatever is least unlike one.
    asked, ranked = _ranked(library, typed, catalogue, household)
    if not asked.narrows and wanted == RecipeSearch(q=wanted.q):
        return ranked
    implied = RecipeSearch(meal_type=asked.meal_type, max_minutes=asked.max_minutes)
    suiting = _on_target(_filtered(allowed, implied, household), asked.soft_diets)
    fitting = (
        fitting_ids(suiting, [asked.eater], catalogue) if asked.eater.restricted else set(ids_of(suiting))
    )
    # "Dinner rolls" and "no-egg cake" may be meant as names.
    named = ids_of(allowed.filter(title__iregex=r"\m" + r"\W+".join(typed))) if asked.narrows else []
    return list(dict.fromkeys([*named, *(id for id in ranked if id in fitting)]))


def _ranked(
    library: QuerySet[Recipe], typed: list[str], catalogue: Catalogue, household: Household
) -> tuple[Asked, list[int]]:
    def having(asked: Asked) -> list[int]:
        return by_words(library, asked.words, catalogue) if asked.words else in_library_order(library)

    readings = [asked := read_search(typed, catalogue)]
    if not (found := having(asked)):
        titles = (" ".join(row) for row in library.values_list("title_words", "cuisine"))
        mended = read_search(respelt(typed, titles=titles, catalogue=catalogue), catalogue)
        found = having(mended) if mended != asked else []
        # A spelling that finds nothing either is only a guess.
        asked, readings = (mended, [mended]) if found else (asked, [asked, mended])
    if asked.words and len(found) < ENOUGH:
        texts = list(dict.fromkeys(" ".join(reading.words) for reading in readings if reading.words))
        found += _alike(library, found, texts, household)[: ENOUGH - len(found)]
    return asked, found


def _alike(library: QuerySet[Recipe], found: list[int], texts: list[str], household: Household) -> list[int]:
    vectors = embed(texts, household_id=household.id)
    if not vectors:
        return []
    is_named = Recipe.objects.filter(id__in=found, title_words__icontains=texts[0]).exists()
    least = SAME_MEANING if is_named else NEAR_MEANING
    return by_meaning(library.exclude(id__in=found), vectors, least=least)


def _on_target(recipes: QuerySet[Recipe], soft_diets: Set[str]) -> QuerySet[Recipe]:
    if not soft_diets:
        return recipes
    offered = cards_at(on_offer(recipes)).values()
    return recipes.filter(id__in=[c.id for c in offered if soft_diets <= _soft_diets_met(c.nutrition)])


def _soft_diets_met(nutrition: Mapping[str, Any]) -> set[str]:
    """None by a partial sum, since the line that was not counted may be the rice."""
    calories, carbs, protein = (nutrition.get(name) for name in ("calories", "carbs_g", "protein_g"))
    if not calories or nutrition["basis"] == "partial":
        return set()
    met = {
        "low_carb": carbs is not None and KCAL_PER_GRAM * carbs / calories <= LOW_CARB,
        "high_protein": protein is not None and KCAL_PER_GRAM * protein / calories >= HIGH_PROTEIN,
    }
    return {diet for diet, is_met in met.items() if is_met}


def cuisines_of(household: Household) -> list[str]:
    """A recipe may name several, among words that are no cuisine."""
    named = Recipe.objects.library_of(household).values_list("cuisine", flat=True).distinct()
    return sorted({cuisine_in(label).title() for field in named for label in labels_in(field)} - {""})


def _filtered(recipes: QuerySet[Recipe], wanted: RecipeSearch, household: Household) -> QuerySet[Recipe]:
    if wanted.meal_type:
        recipes = recipes.filter(suiting_meal(wanted.meal_type))
    if wanted.own:
        recipes = recipes.filter(owned_by(household))
    if wanted.role:
        recipes = recipes.filter(role=wanted.role)
    if wanted.max_minutes is not None:
        recipes = recipes.filter(total_time_minutes__lte=wanted.max_minutes)
    if wanted.cuisine:
        recipes = recipes.filter(cuisine__icontains=wanted.cuisine)
    if wanted.tag:
        tags = recipes.annotate(tag=Func("tags", function="unnest", output_field=CharField()))
        spellings = tags.values_list("tag", flat=True).distinct()
        recipes = recipes.filter(
            tags__overlap=[t for t in spellings if t.casefold() == wanted.tag.casefold()]
        )
    if wanted.min_stars:
        recipes = recipes.filter(
            id__in=household.ratings.filter(stars__gte=wanted.min_stars).values("recipe")
        )
    if wanted.favourite:
        recipes = recipes.filter(id__in=household.ratings.filter(favourite=True).values("recipe"))
    return recipes


def in_order(ids: list[int], *, without: Iterable[str] = ()) -> list[Recipe]:
    """`without` names fields that the caller will not read."""
    recipes = Recipe.objects.defer("words", "other_words", *without).in_bulk(ids)
    catch_up(recipes.values())
    return [recipes[id] for id in ids if id in recipes]
