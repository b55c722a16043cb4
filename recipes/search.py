"""Finding recipes: by their words, then by near spellings, then by meaning."""

import re
import unicodedata

from django.contrib.postgres.search import (
    SearchQuery,
    SearchRank,
    TrigramStrictWordSimilarity,
    TrigramWordSimilarity,
)
from django.db.models import F, Func, QuerySet, TextField, Value
from django.db.models.functions import Length, Lower
from pgvector.django import CosineDistance

from mealplanner.households.models import Household
from recipes.cards import cards
from recipes.eaters import everyone_in
from recipes.embeddings import embed, model_name
from recipes.foods.catalogue import Catalogue
from recipes.foods.gate import check
from recipes.foods.mentions import normalise_names
from recipes.inputs import RecipeSearch
from recipes.knowledge import catalogue_for
from recipes.models import Recipe

# Looser matches are added only while there are fewer results than this.
ENOUGH = 12
# Set on the starter library: a misspelt dish scores about 0.5 against its title. By meaning, words
# that are not about food score up to 0.31, and loose wishes such as "birthday treat" from 0.35.
NEAR_SPELLING = 0.42
NEAR_MEANING = 0.34

_ACCENTED = "àáâãäåçèéêëìíîïñòóôõöùúûüýÿ"
_PLAIN = "".join(unicodedata.normalize("NFD", letter)[0] for letter in _ACCENTED)


def search(*, household: Household, wanted: RecipeSearch) -> list[int]:
    """Recipe ids, best first. With no words: the household's own, newest first, then the rest by title."""
    recipes = _filtered(Recipe.objects.library_of(household), wanted, household)
    catalogue = catalogue_for(household.id)
    eaters = everyone_in(household) if wanted.fits else []
    if any(eater.restricted for eater in eaters):
        unfit = [card.id for card in cards(recipes) if not check(card.profile, eaters, catalogue).fits]
        recipes = recipes.exclude(id__in=unfit)
    if not wanted.q:
        own = _ids(recipes.filter(household=household).order_by("-id"))
        return own + _ids(recipes.filter(household=None).order_by(Lower("title"), "id"))
    found = _by_words(recipes, wanted.q, catalogue)
    if len(found) < ENOUGH:
        found += _by_spelling(recipes.exclude(id__in=found), wanted.q)[: ENOUGH - len(found)]
    if len(found) < ENOUGH:
        found += _by_meaning(recipes.exclude(id__in=found), wanted.q, household)[: ENOUGH - len(found)]
    return found


def cuisines_of(household: Household) -> list[str]:
    """Imported recipes may name several, with commas between."""
    named = Recipe.objects.library_of(household).values_list("cuisine", flat=True).distinct()
    return sorted({name.strip().title() for names in named for name in names.split(",")} - {""})


def _filtered(recipes: QuerySet[Recipe], wanted: RecipeSearch, household: Household) -> QuerySet[Recipe]:
    if wanted.meal_type:
        recipes = recipes.filter(meal_types__contains=[wanted.meal_type])
    if wanted.max_minutes is not None:
        recipes = recipes.filter(total_time_minutes__lte=wanted.max_minutes)
    if wanted.cuisine:
        recipes = recipes.filter(cuisine__icontains=wanted.cuisine)
    if wanted.min_stars:
        recipes = recipes.filter(
            id__in=household.ratings.filter(stars__gte=wanted.min_stars).values("recipe")
        )
    if wanted.favourite:
        recipes = recipes.filter(id__in=household.ratings.filter(favourite=True).values("recipe"))
    return recipes


def in_order(ids: list[int]) -> list[Recipe]:
    recipes = Recipe.objects.defer("words", "other_words").in_bulk(ids)
    return [recipes[id] for id in ids if id in recipes]


def _by_words(recipes: QuerySet[Recipe], text: str, catalogue: Catalogue) -> list[int]:
    typed = re.findall(r"[^\W_]+", text)
    if not typed:
        return []
    # Only letters and digits reach the query's syntax. The last word may still be being typed.
    query = SearchQuery(" & ".join(typed) + ":*", config="english", search_type="raw")
    query |= SearchQuery(normalise_names(text, catalogue), config="english")
    ranked = recipes.filter(words=query).alias(
        rank=SearchRank(F("words"), query), likeness=TrigramWordSimilarity(text, "title")
    )
    return _ids(ranked.order_by(-(F("rank") + F("likeness")), Length("title"), "id"))


def _by_spelling(recipes: QuerySet[Recipe], text: str) -> list[int]:
    title = Func(
        Lower("title_words"), Value(_ACCENTED), Value(_PLAIN), function="translate", output_field=TextField()
    )
    typed = text.lower().translate(str.maketrans(_ACCENTED, _PLAIN))
    # Whole words only: otherwise "chiken" is as near to "chips" as to "chicken".
    alike = recipes.alias(likeness=TrigramStrictWordSimilarity(typed, title))
    return _ids(alike.filter(likeness__gte=NEAR_SPELLING).order_by("-likeness", "id")[:ENOUGH])


def _by_meaning(recipes: QuerySet[Recipe], text: str, household: Household) -> list[int]:
    vectors = embed([text], household_id=household.id)
    if vectors is None:
        return []
    near = recipes.filter(embedding__model=model_name()).annotate(
        distance=CosineDistance("embedding__summary", vectors[0])
    )
    nearest = near.order_by("distance").values_list("id", "distance")[:ENOUGH]
    return [id for id, distance in nearest if 1 - distance >= NEAR_MEANING]


def _ids(recipes: QuerySet[Recipe]) -> list[int]:
    return list(recipes.values_list("id", flat=True))
