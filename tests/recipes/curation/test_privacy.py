"""What curators can see and do of a household's own recipes."""

import datetime as dt
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import F

from mealplanner.households import accounts
from recipes.models import Recipe
from tests.recipes.curation.desk import RECIPES, act, own, shared
from tests.recipes.curation.test_publishing import with_photo
from tests.recipes.samples import STEW, add_recipe, titles_found
from tests.web.reading import words_of

SECRET = "zorblax"
EXTRAS = {
    "description": f"For {SECRET}.",
    "notes": f"Serve with 2 tbsp {SECRET}.",
    "tags": [SECRET],
    "source_url": f"https://example.com/{SECRET}",
}
LISTS = [RECIPES, f"{RECIPES}?state=review", f"{RECIPES}duplicates/", "/admin/recipes/teaching/queue/"]


@pytest.fixture
def user(database):
    """An administrator, who is held to the same rules."""
    return accounts.add_user(username="alex", admin=True)


def pages_about(id, other):
    ends = ("change", "history", "delete", "publish", "photo", "duplicates", f"merge/{other}")
    return [*(f"{RECIPES}{id}/{end}/" for end in ends), f"{RECIPES}{other}/merge/{id}/"]


def is_seen(curator, id):
    return curator.get(f"{RECIPES}{id}/history/").status_code == 200


def test_a_private_recipe_answers_as_a_missing_one_and_is_in_no_list(pages, stranger):
    lines = [*STEW["ingredients"], f"1 tbsp {SECRET}"]
    id, twin = (
        with_photo(add_recipe(stranger, title=f"{SECRET} stew", ingredients=lines)["id"]),
        shared(stranger),
    )
    statuses = [[pages.get(path).status_code for path in pages_about(each, twin)] for each in (id, 10**6)]
    lists = [*LISTS, f"{RECIPES}?q=stew&owner=own", f"{RECIPES}{twin}/duplicates/"]

    assert statuses[0] == statuses[1] and 200 not in statuses[0]
    assert [path for path in lists if SECRET in pages.get(path).text] == []


def test_what_was_not_offered_is_neither_shown_nor_published(curator, api):
    id, twin = with_photo(add_recipe(api, **EXTRAS)["id"]), shared(api)
    assert SECRET in Recipe.objects.get(id=id).unknown_phrases
    assert api.put(f"/api/recipes/{id}/offer", {}).json() == {
        "offered": True,
        "extras": [],
        "shared_id": None,
    }

    assert [path for path in LISTS + pages_about(id, twin) if SECRET in curator.get(path).text] == []
    assert curator.get(f"{RECIPES}{id}/photo/").status_code == 404
    form = {"title": "Stew", "ingredient_lines": "1 leek"}
    assert "errorlist" in curator.post(f"{RECIPES}{id}/publish/", form | {"extras": "notes"}).text
    curator.post(f"{RECIPES}{id}/publish/", form)
    offer = api.get(f"/api/recipes/{id}/offer").json()
    assert SECRET not in repr(Recipe.objects.values().get(id=offer["shared_id"]))
    assert not offer["offered"] and not is_seen(curator, id)
    assert api.put(f"/api/recipes/{id}/offer", {}).status_code == 409


def test_nobody_in_the_admin_changes_a_households_row(pages, stranger):
    ids = own(stranger), add_recipe(stranger)["id"]
    before = list(Recipe.objects.filter(id__in=ids).order_by("id").values())

    assert "were left as they are" in words_of(act(pages, "archive", *ids))
    pages.post(RECIPES, {"action": "delete_selected", "_selected_action": ids, "post": "yes"})
    act(pages, "mark_reviewed", ids[1])
    for id in ids:
        pages.post(f"{RECIPES}{id}/change/", {"title": "Mine", "ingredient_lines": "1 egg", "servings": 1})
        pages.post(f"{RECIPES}{id}/delete/", {"post": "yes"})
    assert list(Recipe.objects.filter(id__in=ids).order_by("id").values()) == before


def test_a_generated_recipe_is_the_familys_once_they_edit_it(curator, api):
    id = add_recipe(api)["id"]
    Recipe.objects.filter(id=id).update(origin="generated")
    assert is_seen(curator, id) and titles_found(api, own=True) == []

    api.patch(f"/api/recipes/{id}", {"notes": "Robin has it cold."})
    assert not is_seen(curator, id) and titles_found(api, own=True) == [STEW["title"]]


def test_an_offer_is_made_and_withdrawn_on_the_recipes_page(curator, api, pages):
    id = add_recipe(api, **EXTRAS)["id"]
    assert "private to your household" in pages.get(f"/recipes/{id}").text

    offered = pages.post(f"/recipes/{id}/offer", {"extras": "notes"}, follow=True)
    assert "Offered to every household, with its notes" in offered.text
    assert EXTRAS["notes"] in curator.get(f"{RECIPES}{id}/change/").text
    pages.post(f"/recipes/{id}/withdraw")
    late = curator.post(f"{RECIPES}{id}/publish/", {"title": "Stew", "ingredient_lines": "1 leek"})
    assert late.status_code == 404 and not is_seen(curator, id)
    assert api.delete(f"/api/recipes/{id}/offer").status_code == 204


def test_a_family_can_put_back_a_recipe_that_was_merged_away_before_the_upgrade(api, pages):
    id = add_recipe(api, title="Quillon cake")["id"]
    Recipe.objects.filter(id=id).update(archived=True, merged_into=shared(api))
    assert "Put back in the library" in pages.get(f"/recipes/{id}").text

    pages.post(f"/recipes/{id}/restore")
    assert titles_found(api, own=True) == ["Quillon cake"]


def test_the_upgrade_hides_what_a_family_may_have_edited_and_the_titles_of_what_was_merged(
    curator, api, user
):
    untouched, touched, merged = (add_recipe(api)["id"] for _ in range(3))
    kept, rows = shared(api), Recipe.objects.filter
    rows(id=untouched).update(origin="generated", updated_at=F("created_at"))
    rows(id=touched).update(origin="generated", updated_at=F("created_at") + dt.timedelta(seconds=1))
    rows(id=merged).update(archived=True, merged_into=kept)
    LogEntry.objects.log_actions(user.id, rows(id=kept), CHANGE, f"Took the place of {SECRET} cake.")
    import_module("recipes.migrations.0009_offers").keep_private(apps, None)

    assert [is_seen(curator, id) for id in (untouched, touched, merged)] == [True, False, False]
    assert SECRET not in curator.get(f"{RECIPES}{kept}/history/").text
