import pytest
from lxml import html

from mealplanner.jobs.models import Job
from recipes.models import Embedding, Recipe, Teaching
from tests.recipes.curation.desk import RECIPES, act, edit, own, publish, queries, shared
from tests.recipes.samples import STEW, add_recipe, run_queued_jobs, titles_found
from tests.web.reading import form_of, submit, words_of

QUEUE = f"{RECIPES}?state=review"


def queued(curator):
    return [recipe.id for recipe in curator.get(QUEUE).context["cl"].result_list]


def test_the_queue_has_generated_and_offered_recipes_with_what_was_computed(curator, api):
    add_recipe(api)
    imported = own(api, ingredients=["2 eggs", "1 tbsp zorblax"])
    generated = own(api, "generated", ingredients=["100 g peanuts"])
    calories = Recipe.objects.get(id=generated).nutrition["calories"]
    shown = words_of(curator.get(QUEUE))

    assert queued(curator) == [generated, imported]
    assert "eggs 1 tbsp zorblax" in shown and "peanuts" in shown and f"{calories:.0f} kcal" in shown


def test_a_reviewed_recipe_leaves_the_queue_until_its_household_edits_it(curator, api):
    first, second = own(api), shared(api)
    page = f"{RECIPES}{second}/change/"
    answer = curator.post(page, form_of(curator.get(page)) | {"_reviewed": "yes"})
    assert answer.url == f"{RECIPES}{first}/change/"
    act(curator, "mark_reviewed", first)
    assert queued(curator) == []

    api.patch(f"/api/recipes/{first}", {"ingredients": ["1 egg"]})
    assert queued(curator) == [first]


def test_each_line_has_a_row_that_says_how_it_was_read(curator, api):
    id = shared(api, ingredients=["For the sauce:", "100 g tahini", "1 tbsp zorblax"])
    shown = words_of(curator.get(f"{RECIPES}{id}/change/"))

    assert "# For the sauce A heading 100 g tahini tahini 100 g sesame" in shown
    assert "1 tbsp zorblax Unknown: zorblax not known" in shown


def test_edited_rows_are_analysed_and_embedded_again(curator, api):
    id = shared(api)
    run_queued_jobs()
    edit(curator, id, ingredient_lines=["200 g red lentils\r\n2 eggs", "", "1 tbsp olive oil", "10 g butter"])
    recipe = Recipe.objects.get(id=id)

    assert recipe.lines == ["200 g red lentils", "2 eggs", "1 tbsp olive oil", "10 g butter"]
    assert set(recipe.allergens) == {"eggs", "milk"}
    assert not Embedding.objects.filter(recipe=id).exists()
    assert Job.objects.filter(kind="embed", status="queued").exists()


@pytest.mark.parametrize("rows", [["", " "], ["a\x00b"], ["1 egg"] * 201])
def test_bad_rows_are_refused_and_nothing_is_lost(curator, api, rows):
    page = f"{RECIPES}{shared(api)}/change/"
    answer = curator.post(page, form_of(curator.get(page)) | {"ingredient_lines": rows, "title": "Retyped"})

    assert "errorlist" in answer.text and "Retyped" in answer.text
    assert Recipe.objects.get(slug="").lines == STEW["ingredients"]


def test_an_archived_recipe_leaves_the_library_until_it_is_restored(curator, api):
    id = shared(api)
    act(curator, "archive", id)
    assert STEW["title"] not in titles_found(api)
    act(curator, "restore", id)
    assert STEW["title"] in titles_found(api)


def test_the_catalogue_is_searched_by_any_name(curator):
    page = curator.get("/admin/recipes/teaching/catalogue/", {"q": "Eggplant"})

    assert page.context["page"][0].name == "aubergine"
    assert "0 foods" in words_of(curator.get("/admin/recipes/teaching/catalogue/?q=zorblax&p=x"))


def test_queries_do_not_grow_with_rows(curator, api):
    def counts(id):
        pages = [QUEUE, *(f"{RECIPES}{id}/{page}/" for page in ("change", "publish", "duplicates"))]
        return [queries(lambda page=page: curator.get(page)) for page in pages]

    own(api)
    few = own(api)
    counts(few)
    before = counts(few)
    for _ in range(3):
        publish(curator, own(api))
        act(curator, "archive", shared(api))
    many = own(api, ingredients=STEW["ingredients"] * 5)
    counts(many)

    assert counts(many) == before


def test_teaching_from_a_recipes_line_leads_back_to_it(curator, api):
    page = f"{RECIPES}{shared(api, ingredients=['1 tbsp zorblax'])}/change/"
    (teach,) = html.fromstring(curator.get(page).content).xpath("//a[text()='zorblax']/@href")

    assert submit(curator, teach, values="tahini").url == page
    assert "1 tbsp zorblax tahini" in words_of(curator.get(page))


def test_a_recipes_page_offers_only_what_can_be_done_with_it(curator, api):
    def offers(id):
        shown = curator.get(f"{RECIPES}{id}/change/").text
        return "/publish/" in shown, "as reviewed" in shown, 'name="_save"' in shown

    id = own(api)
    assert offers(id) == (True, True, False)
    assert offers(publish(curator, id)) == (False, False, True)


def test_a_curators_recipe_is_shared_and_computed(curator, api):
    submit(curator, f"{RECIPES}add/", title="Curated toast", ingredient_lines="2 slices bread\r\n10 g butter")
    recipe = api.get(f"/api/recipes/{Recipe.objects.get(title='Curated toast').id}").json()

    assert recipe["shared"] and {"gluten", "milk"} <= set(recipe["allergens"])


@pytest.mark.parametrize("typed", [{"servings": "0"}, {"source_url": "javascript:1"}, {"title": "a\x00b"}])
def test_the_admin_refuses_what_the_api_refuses(curator, typed):
    answer = submit(curator, f"{RECIPES}add/", **{"title": "Toast", "ingredient_lines": "1 egg"} | typed)

    assert "errorlist" in answer.text
    assert not Recipe.objects.filter(slug="").exists()


def test_a_phrase_is_not_a_food_only_when_the_curator_says_so(curator):
    teach = "/admin/recipes/teaching/add/?subject=zorblax"
    for slip in ({}, {"values": "tahini", "not_a_food": "on"}):
        assert "Either name its foods" in submit(curator, teach, **slip).text
    assert not Teaching.objects.exists()

    submit(curator, teach, not_a_food="on")
    assert Teaching.objects.get().values == []
