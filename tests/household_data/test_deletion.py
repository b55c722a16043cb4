import pytest
from django.apps import apps

from mealplanner.households import accounts
from mealplanner.households.models import Household, User
from mealplanner.jobs.lease import LeaseLost, claim
from tests.plans.weeks import ask
from tests.web.reading import submit, words_of

PASSWORD = " a long walk home "


@pytest.fixture
def user(database):
    return accounts.add_user(username="alex", password=PASSWORD)


def delete(api, confirm="alex's household", password=PASSWORD):
    return api.post("/api/household/delete", {"confirm": confirm, "password": password})


def rows():
    """Throttles' counts belong to no household."""
    models = [model for model in apps.get_models() if model._meta.label != "households.Tally"]
    return {model._meta.label: set(model.objects.values_list("pk", flat=True)) for model in models}


def test_deleting_leaves_the_database_as_if_the_household_had_never_been(stranger, fill, request):
    fill(stranger, "Varnish")
    before = rows()
    api, household = request.getfixturevalue("api"), request.getfixturevalue("household")
    fill(api, "Quillon")
    accounts.add_user(username="sam", household=household)

    assert delete(api, confirm="The Quillons").status_code == 204

    assert rows() == before
    assert api.get("/api/household").status_code == 401


def test_a_worker_in_the_middle_of_a_job_can_write_nothing_afterwards(api):
    lease = claim(ask(api).json()["job"]["id"])

    assert delete(api).status_code == 204

    with pytest.raises(LeaseLost):
        lease.progress("Still here")


@pytest.mark.parametrize(
    ("field", "typed"), [("confirm", "yes"), ("confirm", " "), ("password", "a guess"), ("password", "\x00")]
)
def test_a_wrong_name_or_password_deletes_nothing(api, field, typed):
    answer = delete(api, **{field: typed})

    assert answer.status_code == 400 and list(answer.json()["error"]["fields"]) == [field]
    assert api.get("/api/household").status_code == 200


def test_guessing_the_password_is_throttled(api):
    assert [delete(api, password="a guess").status_code for _ in range(11)] == [400] * 10 + [429]


def test_someone_with_no_password_is_told_to_set_one(stranger):
    answer = delete(stranger, confirm="stranger's household")

    assert answer.status_code == 409 and "Set one" in answer.json()["error"]["message"]


def test_the_last_admin_stays_until_another_household_has_one(api, pages, user, stranger):
    User.objects.filter(id=user.id).update(is_superuser=True, is_staff=True)
    assert delete(api).status_code == 409
    assert "last admin" in words_of(pages.get("/settings/delete"))

    User.objects.filter(username="stranger").update(is_superuser=True, is_staff=True, is_active=False)
    assert delete(api).status_code == 409

    User.objects.filter(username="stranger").update(is_active=True)
    assert delete(api).status_code == 204


def test_the_only_household_can_leave_from_settings_and_the_server_starts_afresh(pages, user):
    User.objects.filter(id=user.id).update(is_superuser=True, is_staff=True)
    refused = submit(pages, "/settings/delete", confirm="alex's household", password="a guess")
    assert "Nothing was deleted" in words_of(refused)

    submit(pages, "/settings/delete", confirm="Alex’s household ", password=PASSWORD)

    assert not Household.objects.exists()
    page = pages.get("/settings", follow=True)
    assert page.redirect_chain[-1][0] == "/setup" and "are deleted" in words_of(page)
