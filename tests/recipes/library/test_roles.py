from recipes.importing.found import Found
from recipes.importing.saving import keep_found
from recipes.library.cards import Card
from recipes.models import Recipe
from tests.recipes.samples import add_recipe, titles_found
from tests.web.reading import submit, words_of
from tests.web.refusals import assert_refused

STEAK = {"title": "Harbour steak", "ingredients": ["400 g sirloin steak"], "instructions": ["Fry."]}
WITH_CHIPS = {"ingredients": ["400 g sirloin steak", "500 g potatoes"]}


def test_a_role_can_be_set_and_null_returns_to_inferring(api):
    path = f"/api/recipes/{add_recipe(api, **STEAK)['id']}"

    assert api.patch(path, {"role": "main"}).json()["role"] == "main"
    assert api.patch(path, WITH_CHIPS).json()["role"] == "main"
    assert api.patch(path, api.get(path).json()).json()["role"] == "main"
    assert api.patch(path, {"role": None}).json()["role"] == "meal"
    assert_refused(api.patch(path, {"role": "pudding"}), field="role")


def test_sending_a_whole_recipe_back_does_not_freeze_its_inferred_role(api):
    recipe = add_recipe(api, **STEAK)
    path = f"/api/recipes/{recipe['id']}"

    assert recipe["role"] == "main"
    assert api.patch(path, recipe | WITH_CHIPS).json()["role"] == "meal"
    assert api.patch(path, recipe | {"role": "side"}).json()["role"] == "side"


def test_the_library_filters_by_ours_and_by_role(api, pages, stranger):
    add_recipe(stranger, title="Their rice", role="side")
    add_recipe(api, title="Our rice", role="side")
    Recipe.objects.filter(id=add_recipe(api, title="Written for us")["id"]).update(origin="generated")
    starter = Recipe.objects.filter(household=None, role="meal").first()
    api.patch(f"/api/recipes/{starter.id}", {"title": "Our way"})

    assert sorted(titles_found(api, own="true")) == ["Our rice", "Our way"]
    assert titles_found(api, own="true", role="side") == ["Our rice"]
    assert "1 recipe " in words_of(pages.get("/recipes?own=true&role=side"))


def test_an_imported_side_goes_with_lunch_and_dinner(api, household):
    found = Found("Charred courgettes", ("4 courgettes", "200 g feta"), categories=("Side Dish",))
    recipe, _ = keep_found(household=household, found=found)
    card = Card.of(recipe)

    assert (card.role, card.meal_types) == ("side", ["lunch", "dinner"])
    assert "vegetable" in card.planning.gives
    assert titles_found(api, own="true", meal_type="dinner") == [found.title]
    assert titles_found(api, own="true", meal_type="breakfast") == []


def test_the_form_sets_a_role_and_the_page_shows_it(api, pages):
    path = f"/recipes/{add_recipe(api, **STEAK)['id']}"

    submit(pages, f"{path}/edit", role="meal")
    assert "A whole plate" in words_of(pages.get(path))
    submit(pages, f"{path}/edit", role="")
    assert "A main that wants a starch and a vegetable" in words_of(pages.get(path))
