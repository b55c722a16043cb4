import pytest

from recipes.embeddings import embed, refresh
from recipes.foods import load_catalogue, normalise_names
from recipes.generation.matching import best_match, title_key
from recipes.library.cards import library_cards
from recipes.models import Recipe
from tests.launcher.installation import wait_for
from tests.recipes.generation.match_cases import NOT_IN_LIBRARY, SAME_DISH


def matched(title, cards, *, vectors=True):
    catalogue = load_catalogue()
    vector = None
    if vectors:
        embedded = embed([normalise_names(title, catalogue)], household_id=None)
        if embedded is None:
            pytest.skip("MiniLM is not downloaded.")
        (vector,) = embedded
    card = best_match(title, vector, cards, catalogue)
    return card and card.title


def test_another_name_for_a_starter_recipe_finds_it(household):
    cards = library_cards(household)

    assert {title: matched(title, cards) for title in SAME_DISH} == SAME_DISH


@pytest.mark.parametrize("vectors", [True, False])
def test_a_different_dish_with_a_like_name_finds_nothing(household, vectors):
    cards = library_cards(household)

    assert {
        title: found for title in NOT_IN_LIBRARY if (found := matched(title, cards, vectors=vectors))
    } == {}


def test_words_alone_still_match_close_titles(household):
    cards = library_cards(household)

    assert matched("Shrimp Pad Thai", cards, vectors=False) == "Prawn pad Thai"
    assert matched("Creamy Mushroom Risotto", cards, vectors=False) == "Mushroom risotto"


def test_a_households_own_recipes_match_by_food_and_not_by_sound(api, household, worker):
    for title, food in (("Aubergine curry", "aubergine"), ("Salmon salad", "salmon")):
        assert api.post("/api/recipes", {"title": title, "ingredients": [f"400 g {food}"]}).status_code == 201
    own = [card for card in library_cards(household) if card.title in ("Aubergine curry", "Salmon salad")]

    assert matched("Eggplant curry", own) == "Aubergine curry"
    wait_for(lambda: not refresh.unembedded().filter(household=household).exists(), 20)
    assert matched("Smoky roasted eggplant curry", own) == "Aubergine curry"
    assert matched("Chicken salad", own) is None


def test_no_two_starter_recipes_count_as_one_dish(database):
    titles = list(Recipe.objects.values_list("title", flat=True))

    assert len({title_key(title) for title in titles}) == len(titles)


@pytest.mark.parametrize("title", ["", "the", "!!!", "寿司", "with rice"])
def test_a_title_with_nothing_to_go_on_matches_nothing(household, title):
    assert matched(title, library_cards(household), vectors=False) is None
