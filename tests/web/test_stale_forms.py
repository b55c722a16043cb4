"""A form that was left open saves what its person changed, and nothing else."""

import re
from html.parser import HTMLParser

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import QueryDict
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from mealplanner.households import accounts
from mealplanner.web.admin import BaseAdmin
from mealplanner.web.stale import RECORD, Stored
from recipes.inputs import NameLesson
from recipes.models import Recipe
from recipes.teaching import teach_name
from tests.plans.editing.changes import change, seat
from tests.plans.weeks import make_plan, reread, slots_of
from tests.recipes.curation.desk import RECIPES, shared
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, submit, words_of
from tests.web.routes import ROUTES

# These come filled in, but make something new and overwrite nothing.
NOT_EDITS = {
    "/plans/new",
    "/week/add",
    "/plans/{plan_id}/meals/{slot_id}/dishes/new",
    "/recipes/{recipe_id}/plan",
    "/pantry/ideas/{session_id}",
    "/recipes/{recipe_id}/list",
    "/lists/{list_id}/send",
}


class Forms(HTMLParser):
    """Of each form that posts: its filled boxes, and whether it records what it shows."""

    def __init__(self, page):
        super().__init__()
        self.forms, self.form, self.textarea = [], None, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        kind, name = given.get("type", "text"), given.get("name")
        if tag == "form" and given.get("method") == "post":
            self.forms.append(form := {"filled": [], "records": False})
            self.form = form
        elif self.form and tag == "input":
            is_filled = "checked" in given if kind == "checkbox" else given.get("value")
            self.form["filled"] += [name] if is_filled and kind not in ("hidden", "submit", "radio") else []
            self.form["records"] |= name == RECORD
        self.textarea = name if tag == "textarea" else None

    def handle_data(self, text):
        if self.form and self.textarea and text.strip():
            self.form["filled"].append(self.textarea)

    def handle_endtag(self, tag):
        self.form, self.textarea = None if tag == "form" else self.form, None


@pytest.fixture
def owner(database):
    client = Client()
    client.force_login(accounts.add_user(username="owner", admin=True))
    return client


@pytest.fixture
def mia(api):
    return api.post(
        "/api/household/members", {"name": "Mia", "allergens": ["eggs"], "avoid": ["okra"]}
    ).json()


def assert_keeps_anothers_change(client, path, name, text):
    stale = {key: sent for key, sent in form_of(client.get(path)).items() if key not in ("q", "_reviewed")}
    stale |= {"password": "a saved password"} if "password" in stale else {}
    assert client.post(path, stale | {name: text}).status_code == 302, path
    changed = form_of(client.get(path))[name]

    assert client.post(path, stale).status_code == 302, path
    assert form_of(client.get(path))[name] == changed != stale[name], path


def test_every_form_that_comes_filled_in_keeps_what_was_changed_meanwhile(furnish):
    home, edits = furnish("cook", "quillwort"), {}
    for route in ROUTES:
        if route.is_api or route.shape in NOT_EDITS or re.search(r"secret|export|events", route.shape):
            continue
        page = home.pages.get(route.path(home.blanks))
        for form in Forms(page).forms if "html" in page.get("Content-Type", "") else []:
            assert form["records"] or not form["filled"], (
                f"{route.shape} needs an EditForm and {{% shown %}}."
            )
            if form["records"] and "new" not in route.shape:
                edits[route.path(home.blanks)] = form["filled"]

    assert len(edits) >= 8
    # Two pages may edit one thing, so each writes something else.
    for number, (path, filled) in enumerate(edits.items(), start=3):
        name = next((name for name in filled if name not in ("eaters", "days")), None)
        if name:  # Those two are ticks, whose merging has tests of its own.
            text = str(number) if name == "servings" else f"{number} quillwort"
            assert_keeps_anothers_change(home.pages, path, name, text)


def test_every_change_form_of_the_admin_keeps_what_was_changed_meanwhile(owner, api, household):
    lesson = NameLesson(phrase="zorblax", foods=["leek"])
    edits = [
        (household, "name"),
        (household.users.get(), "username"),
        (Recipe.objects.get(id=shared(api)), "title"),
        (teach_name(household=None, lesson=lesson), "values"),
        (Group.objects.create(name="Tasters"), "name"),
    ]

    assert all(isinstance(admin.site.get_model_admin(m), BaseAdmin) for m in admin.site._registry)
    for row, name in edits:
        path = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
        assert_keeps_anothers_change(owner, path, name, "carrot")


def test_ticks_and_words_are_merged_with_those_added_elsewhere(pages, api, mia):
    path = f"/household/members/{mia['id']}"
    stale = form_of(pages.get(path))
    api.patch(
        f"/api{path}", {"allergens": ["eggs", "peanuts"], "diets": ["vegan"], "avoid": ["okra", "kiwi"]}
    )

    for _ in range(2):
        typed = {"portion": "0.50", "allergens": ["milk"], "avoid": "okra, olives"}
        assert pages.post(path, stale | typed).status_code == 302
        assert api.get(f"/api{path}").json() == mia | {
            "portion": 0.5,
            "allergens": ["peanuts", "milk"],
            "diets": ["vegan"],
            "avoid": ["okra", "kiwi", "olives"],
        }


@pytest.mark.parametrize("record", [None, "", '{"allergens": "eggs", "avoid": [[]]}'])
def test_a_post_with_no_usable_record_removes_no_rule(pages, api, mia, record):
    path, sent = f"/household/members/{mia['id']}", {} if record is None else {RECORD: record}
    api.patch("/api/household", {"preferences": [{"type": "avoid", "value": "liver"}]})

    assert pages.post(path, sent | {"name": "Mimi", "allergens": ["milk"], "avoid": ""}).status_code == 302
    assert pages.post("/household", sent | {"name": "Home", "avoid": ""}).status_code == 302
    assert api.get(f"/api{path}").json() == mia | {"name": "Mimi", "allergens": ["eggs", "milk"]}
    assert api.get("/api/household").json()["preferences"] == [{"type": "avoid", "value": "liver"}]


@pytest.mark.parametrize("record", ["[1]", "[" * 9999], ids=range(2))
def test_a_damaged_record_saves_nothing_and_loses_nothing(pages, api, mia, record):
    path = f"/household/members/{mia['id']}"
    refused = pages.post(path, {RECORD: record, "name": "Mimi", "allergens": ["milk"]})

    assert refused.status_code == 400 and api.get(f"/api{path}").json() == mia
    assert (form_of(refused)["name"], form_of(refused)["allergens"]) == (["Mimi"], ["milk", "eggs"])


def test_a_refused_form_sent_again_still_keeps_what_was_added_elsewhere(pages, api, mia):
    path = f"/household/members/{mia['id']}"
    stale = form_of(pages.get(path))
    api.patch(f"/api{path}", {"allergens": ["eggs", "peanuts"]})
    refused = pages.post(path, stale | {"portion": "99", "diets": ["vegan"]})
    api.patch(f"/api{path}", {"allergens": ["eggs", "peanuts", "soy"]})
    pages.post(path, form_of(refused) | {"portion": "2"})

    assert refused.status_code == 400
    assert api.get(f"/api{path}").json() == mia | {
        "portion": 2,
        "diets": ["vegan"],
        "allergens": ["eggs", "peanuts", "soy"],
    }


def test_the_household_form_keeps_rules_and_limits_that_were_set_elsewhere(pages, api):
    stale = form_of(pages.get("/household"))
    liver = {"type": "avoid", "value": "liver"}
    api.patch("/api/household", {"preferences": [liver], "weekday_minutes": {"friday": 20}, "units": "us"})
    pages.post("/household", stale | {"prefer": "Thai", "monday": "30"})
    saved = api.get("/api/household").json()

    assert saved["preferences"] == [liver, {"type": "prefer", "value": "Thai"}]
    assert (saved["weekday_minutes"], saved["units"]) == ({"monday": 30, "friday": 20}, "us")


def test_two_changes_to_one_field_are_both_shown_and_the_second_save_decides(pages, api):
    path = f"/recipes/{add_recipe(api)['id']}"
    stale = form_of(pages.get(f"{path}/edit"))
    theirs = api.patch(f"/api{path}", {"ingredients": ["50 g peanuts"], "cuisine": "Thai"}).json()
    conflict = pages.post(f"{path}/edit", stale | {"ingredients": "2 leeks", "title": "Mine"})
    again = form_of(conflict)

    assert conflict.status_code == 409 and "It now says: 50 g peanuts" in words_of(conflict)
    assert (again["ingredients"], again["title"], again["cuisine"]) == (["2 leeks"], ["Mine"], ["Thai"])
    assert api.get(f"/api{path}").json() == theirs
    pages.post(f"{path}/edit", again)
    saved = api.get(f"/api{path}").json()
    assert (saved["title"], saved["cuisine"], saved["ingredients"][0]["text"]) == ("Mine", "Thai", "2 leeks")


def test_a_recipe_saved_twice_is_no_conflict_with_itself(pages, household):
    path = f"/recipes/{Recipe.objects.filter(household=None).first().id}/edit"
    typed = {"ingredients": "Sauce:\r\n\r\n2 leeks ", "instructions": "1. Boil."}
    sent = form_of(pages.get(path)) | typed

    assert (
        pages.post(path, sent).url == pages.post(path, sent).url == household.recipes.get().get_absolute_url()
    )


def test_a_curator_cannot_review_what_was_changed_under_them(owner, api):
    id = shared(api)
    path = f"{RECIPES}{id}/change/"
    stale = form_of(owner.get(path))
    submit(owner, path, ingredient_lines="50 g peanuts", _reviewed=[])
    shown = owner.post(path, stale | {"title": "Mine", "_reviewed": "yes"})

    assert "changed while you had it open" in words_of(shown) and "50 g peanuts" in words_of(shown)
    assert not Recipe.objects.get(id=id).reviewed
    owner.post(path, form_of(shown) | {"_reviewed": "yes"})
    recipe = Recipe.objects.get(id=id)
    assert (recipe.title, recipe.lines, recipe.reviewed) == ("Mine", ["50 g peanuts"], True)


def test_the_admin_shows_a_conflict_with_what_was_typed(owner, api):
    id = shared(api)
    path = f"{RECIPES}{id}/change/"
    stale = form_of(owner.get(path))
    submit(owner, path, ingredient_lines="50 g peanuts")
    shown = owner.post(path, stale | {"ingredient_lines": "2 leeks"})

    assert "It now says: 50 g peanuts" in words_of(shown) and form_of(shown)["ingredient_lines"] == [
        "2 leeks"
    ]
    assert Recipe.objects.get(id=id).lines == ["50 g peanuts"]


def test_someone_seated_elsewhere_stays_at_the_meal(pages, api):
    ana, sam, kit = (each["id"] for each in seat(api, {"name": "Ana"}, {"name": "Sam"}, {"name": "Kit"}))
    week = change(api, make_plan(api, enabled_days=["monday"]), 0, eaters=[ana, sam])
    path = f"/plans/{week['plan']['id']}/meals/{slots_of(week)[0]['id']}/change"
    stale = form_of(pages.get(path))
    change(api, week, 0, eaters=[ana, sam, kit])
    pages.post(path, stale | {"eaters": [ana]})

    assert slots_of(reread(api, week))[0]["eaters"] == [ana, kit]


WORDS = st.lists(st.sampled_from("abcdef"), unique=True)


@given(WORDS, WORDS, WORDS)
def test_a_word_goes_only_if_it_was_shown_and_taken_out(shown, sent, stored):
    data = QueryDict(mutable=True)
    data[RECORD] = Stored({"words": shown}).record
    data.setlist("words", sent)
    merged = Stored({"words": stored}).merge(data).values["words"]

    assert sorted(merged) == sorted(set(stored) - (set(shown) - set(sent)) | (set(sent) - set(shown)))
