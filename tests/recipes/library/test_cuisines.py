import pytest

from recipes.importing.found import Found
from recipes.importing.unplaced_text import accounted_for
from recipes.library.cuisines import cuisine_in
from recipes.library.search import cuisines_of
from tests.recipes.samples import add_recipe

NO_CUISINES = "Best, Cake, Easy, Gluten Free, Plant-Based, Thanksgiving Desserts, 30 Minute Meals, Pizza, N/A"
CUISINES = "Azorean, Hokkien, Uyghur, Georgian, Tex-Mex, Soul Food, South African, Turkey, New Orleans, 和食"


@pytest.mark.parametrize(
    ("label", "cuisine"),
    [
        *((label, "") for label in NO_CUISINES.split(", ")),
        *((label, label) for label in CUISINES.split(", ")),
        ("Mexican-inspired", "Mexican"),
        ("Easy Middle Eastern recipes", "Middle Eastern"),
    ],
)
def test_a_cuisine_is_told_from_other_words(label, cuisine):
    assert cuisine_in(label) == cuisine


def test_an_import_keeps_the_other_words_as_tags():
    found = accounted_for(Found("Sponge", cuisine="Best,Azorean, Cake", tags=("cake",)))

    assert (found.cuisine, found.tags) == ("Azorean", ("cake", "Best"))


def test_a_stored_recipe_keeps_its_words_but_the_filter_has_only_cuisines(api, household):
    before = cuisines_of(household)

    assert add_recipe(api, cuisine="Best, Azorean, Cake")["cuisine"] == "Best, Azorean, Cake"
    assert cuisines_of(household) == sorted([*before, "Azorean"])
