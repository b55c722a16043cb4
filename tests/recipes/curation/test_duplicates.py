from recipes.curation.duplicates import duplicates_of
from recipes.embeddings import model_name
from recipes.models import DIMENSIONS, Embedding
from tests.recipes.curation.desk import RECIPES, act, own, publish, shared
from tests.web.reading import words_of

FIVE = ["1 swede", "2 parsnips", "1 fennel bulb", "100 g pearl barley", "1 leek"]


def pairs(*ids):
    return {(pair.older.id, pair.newer.id) for pair in duplicates_of(ids)}


def test_one_dish_under_two_names_is_found_and_a_namesake_with_other_foods_is_not(api):
    first = shared(api, title="Harbour aubergine pot", ingredients=["1 aubergine", "1 swede", "1 leek"])
    second = shared(api, title="Easy harbour eggplant pot", ingredients=["2 eggplants", "1 swede", "salt"])
    namesake = shared(api, title="Harbour aubergine pot", ingredients=["2 eggs", "1 mango"])

    assert pairs(first, second, namesake) == {(first, second)}


def test_a_renamed_recipe_is_found_by_its_foods(api):
    first, second = shared(api, title="Xyzzy", ingredients=FIVE), shared(api, title="Plugh", ingredients=FIVE)

    assert pairs(second) == {(first, second)}


def test_titles_with_no_word_in_common_are_found_by_their_vectors(api):
    ids = shared(api, title="Xyzzy", ingredients=FIVE), shared(api, title="Plugh", ingredients=FIVE[:4])
    assert pairs(*ids) == set()
    for place, id in enumerate(ids):
        vector = [1, 0.2 * place] + [0] * (DIMENSIONS - 2)
        Embedding.objects.create(recipe_id=id, model=model_name(), title=vector, summary=vector)

    assert pairs(*ids) == {ids}


def test_a_households_recipe_is_compared_with_shared_ones_only(curator, api, stranger):
    ours, theirs = own(api), own(stranger)
    act(curator, "archive", shared(api))
    assert pairs(ours, theirs) == set()
    published = publish(curator, ours)

    assert pairs(published) == pairs(ours) == set()
    assert pairs(theirs) == {(theirs, published)}


def test_a_pair_that_was_told_apart_is_not_offered_again(curator, api):
    first, second = shared(api), shared(api)
    compare = f"{RECIPES}{first}/merge/{second}/"
    assert compare in curator.get(f"{RECIPES}{second}/duplicates/").text
    curator.post(compare, {"distinct": "yes"})

    assert "No duplicates" in words_of(curator.get(f"{RECIPES}{second}/duplicates/"))
