import pytest

from mealplanner.jobs import runner
from mealplanner.llm.failures import Rejected
from recipes.importing.found import Unreadable
from recipes.importing.link import recipe_at, recipe_in_text
from recipes.importing.model_reading import MOST_TEXT, Copied, verified
from recipes.importing.unplaced_text import accounted_for
from recipes.importing.web.page import ManyRecipes
from tests.recipes.importing.web_pages import LINES, node, page, picture
from tests.stand_ins.openai_replies import Failure

URL = "https://soups.example/leek"
ROWS = ["Leek soup", "Feeds 3", "12 almonds, or walnuts", "butter", "1 ½ cups milk", "2 leeks", "Simmer."]
BLOG = page(body="".join(f"<div>{row}</div>" for row in ROWS))


def copied(**changes):
    recipe = {"recipes": 1, "title": ROWS[0], "ingredients": ROWS[2:6], "steps": ROWS[6:]}
    return (
        recipe | {"servings": "Feeds 3", "prep_time": "", "cook_time": "", "total_time": "40 min"} | changes
    )


@pytest.mark.parametrize(
    "lines",
    [
        [*ROWS[2:6], "1 onion"],
        ["2 almonds, or walnuts", *ROWS[3:6]],
        ["12 almonds", *ROWS[3:6]],
        [*ROWS[2:4], "½ cups milk", ROWS[5]],
        [ROWS[2], *ROWS[4:6]],
        ROWS[2:5],
        [],
    ],
)
def test_an_ingredient_that_is_invented_changed_or_left_out_fails_the_answer(lines):
    with pytest.raises(Rejected):
        verified(Copied(**copied(ingredients=lines)), "\n".join(ROWS))


def test_a_page_with_data_needs_no_model_and_brings_its_photo(website, model, model_lease):
    files = {"/soup": page(node(image="/leek.jpg")).encode(), "/leek.jpg": picture()}
    site = website(lambda visit: visit.reply(200, files[visit.path]))

    found = recipe_at(model_lease, f"{site.url}/soup")

    assert (found.ingredients, found.photo) == (LINES, files["/leek.jpg"])
    assert not model.requests()


def test_the_model_is_told_its_fault_and_only_what_the_page_says_is_kept(model, model_lease):
    model.script("recipe_in_text", copied(ingredients=["1 onion"]), copied())

    found = recipe_at(model_lease, URL, html=BLOG)

    assert (found.ingredients, found.servings, found.source_url) == (tuple(ROWS[2:6]), 3, URL)
    assert found.total_minutes is None
    assert "1 onion" in model.requests()[1].facts["feedback"]


def test_the_model_is_still_told_its_fault_after_an_outage(model, model_lease):
    model.script("recipe_in_text", copied(ingredients=["1 onion"]), Failure(500, "server_error"), copied())

    recipe_at(model_lease, URL, html=BLOG)

    assert "1 onion" in model.requests()[2].facts["feedback"]


def test_a_model_that_keeps_inventing_imports_nothing(model, model_lease):
    model.always("recipe_in_text", copied(ingredients=["1 onion"]))

    with pytest.raises(Unreadable, match="failed our checks"):
        recipe_at(model_lease, URL, html=BLOG)


def test_a_round_up_is_refused_when_the_model_sees_one(model, model_lease):
    model.always("recipe_in_text", copied(recipes=7))

    with pytest.raises(ManyRecipes):
        recipe_at(model_lease, URL, html=BLOG)


def test_of_a_long_page_the_model_gets_the_part_with_the_recipe(model, model_lease):
    model.always("recipe_in_text", copied())
    story = "<p>It was a cold day.</p>" * 3000

    assert recipe_at(model_lease, URL, html=story + BLOG).title == "Leek soup"
    assert len(model.requests()[0].facts["text"]) <= MOST_TEXT


def test_without_a_model_such_a_page_suggests_pasting(model_lease):
    with pytest.raises(Unreadable, match="paste"):
        recipe_at(model_lease, URL, html=BLOG)


def test_text_goes_to_the_model_only_if_the_plain_reader_fails(model, model_lease):
    model.always("recipe_in_text", copied(ingredients=["2 leeks", "butter"]))

    assert recipe_in_text(model_lease, "Toast\nIngredients\n1 egg\nMethod\nFry.").ingredients == ("1 egg",)
    assert not model.requests()
    prose = "For leek soup you want 2 leeks and butter. Simmer."
    assert recipe_in_text(model_lease, prose).ingredients == ("2 leeks", "butter")


def test_a_link_alone_is_fetched_and_imported_once(api, worker, website):
    site = website(lambda visit: visit.reply(200, page(node()).encode()))

    first, again = (api.post("/api/recipes/import", {"url": f"{site.url}/soup"}).json() for _ in range(2))

    (recipe_id,) = first["job"]["result"]["recipe_ids"]
    recipe = api.get(f"/api/recipes/{recipe_id}").json()
    assert tuple(line["text"] for line in recipe["ingredients"]) == LINES
    assert recipe["source_url"] == f"{site.url}/soup"
    assert again["job"]["result"]["skipped"] == 1


def test_what_the_model_leaves_out_of_a_recipe_leaves_a_doubt(model, model_lease):
    model.always("recipe_in_text", copied())
    rows = ["We once had prawns.", *ROWS, "Scatter with peanuts.", "2 comments", "I added tahini."]

    found = accounted_for(recipe_at(model_lease, URL, html=page(body="<br>".join(rows))))

    assert found.ingredients[4:] == ("Unlisted ingredient: Scatter with peanuts.",)


def test_a_food_that_the_model_misses_in_running_prose_leaves_a_doubt(model, model_lease):
    model.always("recipe_in_text", copied(ingredients=["2 leeks", "butter"]))

    found = recipe_in_text(model_lease, "For leek soup you want 2 leeks, peanuts and butter. Simmer.")

    assert accounted_for(found).ingredients[2].endswith("2 leeks, peanuts and butter.")


def test_pasted_prose_is_read_by_the_model_and_saved(api, model):
    model.always("recipe_in_text", copied(ingredients=["2 leeks", "butter"]))
    prose = "For leek soup you want 2 leeks and butter. Simmer."
    job = api.post("/api/recipes/import", {"text": prose}, headers={"Prefer": "wait=0"}).json()["job"]

    runner.run(job["id"])

    (saved,) = api.get("/api/recipes?own=true").json()["results"]
    recipe = api.get(f"/api/recipes/{saved['id']}").json()
    assert [line["text"] for line in recipe["ingredients"]] == ["2 leeks", "butter"]
    assert recipe["allergens"] == ["milk"]
    assert api.get(f"/api/jobs/{job['id']}").json()["usage"]["calls"] == 1
