"""The owner's pages. `tests/web/test_weight.py` opens every page of the admin."""

import pytest
from django.test import Client

from mealplanner.households import accounts
from mealplanner.households.models import Household, User
from mealplanner.jobs.models import Job
from tests.plans.weeks import MONDAY, ask, make_plan
from tests.recipes.samples import add_recipe
from tests.web.reading import submit, words_of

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


def test_a_households_budget_can_be_set_and_its_members_only_read(admin, api, household):
    api.patch("/api/household", {"members": [{"name": "Mia", "allergens": ["tree_nuts"]}]})
    page = f"{HOUSEHOLDS}{household.id}/change/"

    assert "Mia tree nuts" in words_of(admin.get(page)) and "members-0-allergens" not in admin.get(page).text
    for refused in ("-1", "1e9", "0.001"):
        assert "errorlist" in submit(admin, page, monthly_budget_usd=refused).text
    submit(admin, page, monthly_budget_usd="2.50")
    household.refresh_from_db()
    assert (household.monthly_budget_usd, household.members.get().allergens) == (2.5, ["tree_nuts"])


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
