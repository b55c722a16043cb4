"""The owner's pages. `tests/web/test_weight.py` opens every page of the admin."""

import pytest
from django.contrib.auth.models import Permission
from django.core.checks import run_checks
from django.test import Client
from django.urls import reverse

from mealplanner.households import accounts
from mealplanner.households.models import Household, User
from mealplanner.jobs.models import Job
from tests.plans.weeks import MONDAY, ask, make_plan
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, submit, words_of

USERS, HOUSEHOLDS = "/admin/households/user/", "/admin/households/household/"
PASSWORD = "plum jam on toast"


@pytest.fixture
def owner(database):
    return accounts.add_user(username="owner", admin=True)


@pytest.fixture
def admin(owner):
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def page(api, household):
    """The page of a household of two."""
    mia = {"name": "Mia", "allergens": ["tree_nuts"], "avoid": ['"red, hot"']}
    assert api.patch("/api/household", {"members": [mia, {"name": "Tom"}]}).status_code == 200
    return f"{HOUSEHOLDS}{household.id}/change/"


def staff_who_may(*codenames):
    user = accounts.add_user(username="helper")
    User.objects.filter(id=user.id).update(is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    client = Client()
    client.force_login(user)
    return client


def row(number, **typed):
    return {f"members-{number}-{name}": value for name, value in typed.items()}


def test_a_households_budget_can_be_set(admin, page, household):
    for refused in ("-1", "1e9", "0.001"):
        assert "errorlist" in submit(admin, page, monthly_budget_usd=refused).text
    submit(admin, page, monthly_budget_usd="2.50")
    household.refresh_from_db()
    assert (household.monthly_budget_usd, household.members.first().allergens) == (2.5, ["tree_nuts"])


def test_members_are_changed_added_and_removed_on_their_households_page(admin, page, household):
    typed = row(0, avoid='"red, hot", okra, vegan') | row(1, DELETE="on")
    typed |= row(2, name="Ana", portion="0.5", allergens=["eggs"]) | {"members-TOTAL_FORMS": 3}

    assert admin.post(page, form_of(admin.get(page)) | typed).status_code == 302
    assert list(household.members.values_list("name", "portion", "allergens", "diets", "avoid")) == [
        ("Mia", 1, ["tree_nuts"], ["vegan"], ['"red, hot"', "okra"]),
        ("Ana", 0.5, ["eggs"], [], []),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        row(0, allergens="peanut"),
        row(0, avoid="zorblax"),
        row(0, portion="99"),
        row(0, name=""),
        row(0, DELETE="on") | row(1, DELETE="on"),
    ],
)
def test_the_admin_refuses_of_members_what_their_own_page_refuses(admin, page, api, typed):
    before = api.get("/api/household").json()

    assert "errorlist" in submit(admin, page, name="Renamed", **typed).text
    assert api.get("/api/household").json() == before


def test_a_stale_page_keeps_the_allergies_and_members_that_were_added_meanwhile(admin, page, api, household):
    stale, mia = form_of(admin.get(page)), household.members.first()
    api.patch(f"/api/household/members/{mia.id}", {"allergens": ["tree_nuts", "peanuts"], "calories": 1500})
    api.post("/api/household/members", {"name": "Ana", "allergens": ["eggs"]})

    assert admin.post(page, stale | row(0, allergens=["milk"])).status_code == 302
    assert list(household.members.values_list("name", "allergens", "calories")) == [
        ("Mia", ["peanuts", "milk"], 1500),
        ("Tom", [], None),
        ("Ana", ["eggs"], None),
    ]
    assert "Someone else changed this too" in words_of(admin.post(page, stale | row(0, calories=900)))
    api.delete(f"/api/household/members/{mia.id}")
    assert "This person was removed" in words_of(admin.post(page, stale))


def test_a_role_that_changes_households_only_reads_their_members(page, household):
    helper = staff_who_may("change_household")
    shown = helper.get(page)
    sent = (
        form_of(shown) | {"name": "Renamed"} | row(0, name="Mimi", allergens=["milk"]) | row(1, DELETE="on")
    )

    assert "tree_nuts" in words_of(shown) and "members-0-allergens" not in form_of(shown)
    assert helper.post(page, sent).status_code == 302
    assert list(household.members.values_list("name", "allergens")) == [("Mia", ["tree_nuts"]), ("Tom", [])]


def test_households_are_searched_only_by_those_who_may_see_them(admin, household, user):
    search = "/admin/autocomplete/?app_label=households&model_name=user&field_name=household&term="
    helper = staff_who_may("change_user")

    assert admin.get(search + user.username).json()["results"] == [
        {"id": str(household.id), "text": household.name}
    ]
    assert admin.get(search + "%00").status_code == 400
    assert helper.get(search).status_code == 403
    assert "admin-autocomplete" in admin.get(f"{USERS}{user.id}/change/").text
    assert "admin-autocomplete" not in helper.get(f"{USERS}{user.id}/change/").text


def test_plans_and_jobs_are_deleted_only_with_their_household(admin, api, household):
    week = make_plan(api, end_date=MONDAY, recipe_ids=[add_recipe(api)["id"]])
    for row in (f"plans/mealplan/{week['plan']['id']}", f"jobs/job/{week['job']['id']}"):
        assert admin.post(f"/admin/{row}/delete/", {"post": "yes"}).status_code == 403
    admin.post(f"{HOUSEHOLDS}{household.id}/delete/", {"post": "yes"})

    assert not Household.objects.filter(id=household.id).exists()


def test_deleting_a_household_cancels_its_jobs_first(admin, api, household, monkeypatch):
    job_id, statuses, delete = ask(api).json()["job"]["id"], [], Household.delete

    def watched(self):
        statuses.append(Job.objects.get(id=job_id).status)
        return delete(self)

    monkeypatch.setattr(Household, "delete", watched)
    admin.post(f"{HOUSEHOLDS}{household.id}/delete/", {"post": "yes"})

    assert statuses == ["cancelled"]


def test_the_owner_cannot_leave_the_server_without_an_administrator(admin, owner):
    yes = {"post": "yes"}
    admin.post(f"{USERS}{owner.id}/change/", {"username": "keeper", "household": owner.household_id})
    admin.post(f"{USERS}{owner.id}/delete/", yes)
    admin.post(USERS, yes | {"action": "delete_selected", "_selected_action": owner.id})
    admin.post(f"{HOUSEHOLDS}{owner.household_id}/delete/", yes)

    assert User.objects.get(is_superuser=True, is_staff=True, is_active=True).username == "keeper"


def test_a_new_user_joins_a_household_or_gets_one_with_a_member(admin, household):
    login = {"password1": PASSWORD, "password2": PASSWORD}
    submit(admin, f"{USERS}add/", username="ana", **login)
    submit(admin, f"{USERS}add/", username="ben", household=household.id, **login)

    assert User.objects.get(username="ana").household.members.get().name == "ana"
    assert User.objects.get(username="ben", household=household).check_password(PASSWORD)
    assert "errorlist" in submit(admin, f"{USERS}add/", username="ANA", **login).text


def test_the_admin_opens_to_an_administrator_for_as_long_as_they_are_one(admin, user, pages):
    submit(admin, f"{USERS}{user.id}/change/", is_active="on", is_superuser="on")
    assert pages.get("/admin/").status_code == 200
    submit(admin, f"{USERS}{user.id}/change/", is_active="on", is_superuser=[])
    assert pages.get("/admin/").status_code == 302


def test_ones_own_password_is_changed_where_guesses_are_counted(admin):
    assert admin.post("/admin/password_change/", {"old_password": "a guess"}).url == "/settings"


@pytest.mark.parametrize("rows", [USERS, HOUSEHOLDS, "/admin/jobs/job/", "/admin/recipes/recipe/"])
def test_a_list_can_be_searched_for_anything(admin, rows):
    assert {admin.get(rows, {"q": words}).status_code for words in ("a", "9" * 30, "'")} == {200}


def test_every_model_in_the_admin_passes_djangos_checks():
    """`manage check` may come to the admin before the URLs have loaded its pages."""
    reverse("admin:index")

    assert run_checks(tags=["admin"]) == []
