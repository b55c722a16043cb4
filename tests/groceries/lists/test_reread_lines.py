import pytest

from groceries.models import GroceryList
from plans.ingredients import purchases, recipe_needs
from plans.pantry import reserving


def restart():
    for remembered in (recipe_needs._read, recipe_needs._scaled, reserving._weighed):
        remembered.cache_clear()


@pytest.fixture
def upgrade(monkeypatch):
    """Until it is called, smoked bacon is read as bacon."""

    def read_afresh():
        restart()
        GroceryList.objects.update(computed_from="an earlier catalogue")

    with monkeypatch.context() as patch:
        patch.setattr(purchases, "distinctions_of", lambda *_: [])
        restart()
        yield lambda: (patch.undo(), read_afresh())
    restart()


def state(shopping):
    return {food: (item["quantity"], item["checked"], item["extra"]) for food, item in shopping.items.items()}


def test_a_line_that_gains_a_word_keeps_its_tick_and_its_id(shopping, upgrade):
    shopping.cook("200 g smoked bacon")
    ticked = shopping.tick("bacon")
    upgrade()

    assert state(shopping) == {"smoked bacon": (200, True, "")}
    assert shopping.items["smoked bacon"]["id"] == ticked["id"]


def test_a_tick_is_shared_out_when_a_line_parts_and_covers_no_more_than_it_did(shopping, upgrade):
    recipe = shopping.cook("200 g smoked bacon", "100 g bacon")
    shopping.tick("bacon")
    upgrade()
    assert state(shopping) == {"smoked bacon": (200, True, ""), "bacon": (100, True, "")}

    shopping.serve(recipe, 4)
    assert state(shopping) == {"smoked bacon": (400, True, "200 g more"), "bacon": (200, True, "100 g more")}


def test_an_extra_that_was_not_bought_is_still_asked_for(shopping, upgrade):
    recipe = shopping.cook("200 g smoked bacon")
    shopping.tick("bacon")
    shopping.serve(recipe, 3)
    upgrade()

    assert state(shopping) == {"smoked bacon": (300, True, "100 g more")}


@pytest.mark.parametrize("lines", [["200 g smoked bacon"], ["200 g smoked bacon", "100 g bacon"]])
def test_a_removal_holds(shopping, upgrade, lines):
    shopping.cook(*lines)
    shopping.remove("bacon")
    upgrade()

    assert state(shopping) == {}


def test_an_edit_still_replaces_the_recipes_amount(shopping, upgrade):
    shopping.cook("200 g smoked bacon")
    shopping.change(shopping.items["bacon"], quantity=500, checked=True)
    upgrade()

    assert state(shopping) == {"bacon": (500, True, "")}


def test_what_was_put_away_is_not_put_away_again(api, shopping, upgrade):
    shopping.cook("200 g smoked bacon", "100 g bacon")
    shopping.tick("bacon")
    api.post(f"{shopping.address}/put-in-pantry")
    stock = api.get("/api/pantry").json()["results"]
    upgrade()
    api.post(f"{shopping.address}/put-in-pantry")

    assert api.get("/api/pantry").json()["results"] == stock
    assert state(shopping) == {"smoked bacon": (200, True, ""), "bacon": (100, True, "")}


def test_a_ticked_word_that_is_then_taught_joins_its_food_as_bought(api, shopping):
    shopping.cook("200 g zorbles", "100 g carrots")
    (unknown,) = (item for food, item in shopping.items.items() if food != "carrot")
    shopping.change(unknown, checked=True)

    assert api.post("/api/teachings/names", {"phrase": "zorbles", "foods": ["carrot"]}).status_code == 201
    assert state(shopping) == {"carrot": (300, True, "100 g more")}
