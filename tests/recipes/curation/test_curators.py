import io

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from mealplanner.households import accounts
from mealplanner.llm.models import ModelCall
from recipes.models import Recipe, Teaching
from tests.plans.editing.changes import seat
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.curation.desk import RECIPES, act, own, publish
from tests.web.reading import submit

# In the name of the household, its owner, its member, its own teaching and its plan's notes.
SECRET = "quillfeather"
FOODS = "/admin/recipes/teaching/"


@pytest.fixture
def user(database):
    return accounts.add_user(username=SECRET, admin=True)


@pytest.fixture
def planned(api, pages, household):
    """A recipe that the household has planned, rated and offered, and its owner reviewed in the admin."""
    id = own(api, ingredients=["2 carrots", "1 tbsp zorblax"])
    seat(api, {"name": f"Little {SECRET}"})
    api.post("/api/teachings/names", {"phrase": f"{SECRET} mix", "foods": ["tahini"]})
    api.patch(f"/api/recipes/{id}/rating", {"stars": 5})
    week = make_plan(api, end_date=MONDAY, recipe_ids=[id], notes=SECRET)
    ModelCall.objects.create(household=household, job_id=week["job"]["id"], purpose="recipe", model="any")
    act(pages, "mark_reviewed", id)
    submit(pages, f"{FOODS}add/", subject="glimmer", values="tahini")
    return id


def test_no_page_that_a_curator_can_open_names_a_household_or_its_people(curator, pages, api, planned):
    other, taught = own(api), Teaching.objects.get(household=None).id
    paths = ["/admin/", f"{RECIPES}?state=review", f"{RECIPES}?owner=own"]
    paths += [f"{RECIPES}{planned}/{page}/" for page in ("change", "history", "publish", "duplicates")]
    paths += [f"{RECIPES}{planned}/merge/{other}/", f"{RECIPES}add/", f"{RECIPES}duplicates/"]
    paths += [FOODS, f"{FOODS}queue/", f"{FOODS}catalogue/"]
    paths += [f"{FOODS}{taught}/{page}/" for page in ("change", "history", "delete")]
    answers = {path: curator.get(path) for path in paths}

    assert [path for path, answer in answers.items() if answer.status_code != 200] == []
    assert [path for path, answer in answers.items() if SECRET in answer.text.lower()] == []
    assert SECRET in pages.get(f"{RECIPES}{planned}/history/").text


def test_every_other_page_of_the_admin_is_closed(curator, planned, user):
    closed = [reverse("admin:dashboard"), f"{RECIPES}{planned}/delete/"]
    closed.append(reverse("admin:auth_user_password_change", args=[user.id]))
    for model in set(admin.site._registry) - {Recipe, Teaching}:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        closed += [reverse(f"{name}_changelist"), reverse(f"{name}_add")]
        closed += [reverse(f"{name}_{view}", args=[10**6]) for view in ("change", "history", "delete")]
        if row := model._default_manager.last():
            closed += [reverse(f"{name}_{view}", args=[row.pk]) for view in ("change", "history", "delete")]
    bulk_delete = curator.post(RECIPES, {"action": "delete_selected", "_selected_action": planned})
    theirs = Teaching.objects.get(household__isnull=False).id

    assert len(closed) > 25
    assert [path for path in closed if curator.get(path).status_code != 403] == []
    assert bulk_delete.status_code == curator.get(f"{FOODS}{theirs}/change/").status_code == 302


def test_djangos_own_way_to_any_row_is_gone(curator, planned, household):
    plan = household.plans.get()
    shortcut = f"/admin/r/{ContentType.objects.get_for_model(plan).id}/{plan.id}/"

    assert curator.get(shortcut).status_code == 404


def test_autocomplete_is_closed_to_a_curator_through_every_field(curator):
    for model in apps.get_models():
        source = {"app_label": model._meta.app_label, "model_name": model._meta.model_name}
        for field in model._meta.get_fields():
            assert curator.get("/admin/autocomplete/", source | {"field_name": field.name}).status_code == 403


def test_the_curator_group_cannot_be_changed_and_others_can(pages, curator):
    built_in = f"/admin/auth/group/{Group.objects.get(name='Curator').id}"
    reading = Permission.objects.get(codename="view_recipe")
    submit(pages, "/admin/auth/group/add/", name="Readers", permissions=reading.id)

    assert pages.post(f"{built_in}/change/", {"name": "Cooks"}).status_code == 403
    assert pages.post(f"{built_in}/delete/", {"post": "yes"}).status_code == 403
    assert Group.objects.get(name="Readers").permissions.get() == reading


@pytest.mark.parametrize("lookup", ["household=1", "household__name__startswith=q", "ratings__stars=5"])
def test_recipes_cannot_be_filtered_by_whose_they_are(curator, lookup):
    assert curator.get(f"{RECIPES}?{lookup}").status_code == 400


def test_staff_without_the_role_cannot_curate(api):
    helper = accounts.add_user(username="sam")
    helper.is_staff = True
    helper.save()
    (client := Client()).force_login(helper)
    id = own(api)
    paths = [f"{RECIPES}{id}/{page}/" for page in ("publish", "photo", "duplicates", f"merge/{id}")]

    assert {client.post(path).status_code for path in [*paths, f"{FOODS}catalogue/"]} == {403}


def test_the_role_is_given_on_the_users_page_and_taken_away_by_command(pages, api):
    sam = accounts.add_user(username="sam")
    group = Group.objects.get(name="Curator")
    submit(pages, f"/admin/households/user/{sam.id}/change/", is_active="on", groups=group.id)
    (client := Client()).force_login(sam)
    assert publish(client, own(api))

    call_command("curator", "Sam", remove=True, stdout=io.StringIO())
    assert client.get("/admin/").status_code == 302
    with pytest.raises(CommandError, match="no user called nobody"):
        call_command("curator", "nobody")
