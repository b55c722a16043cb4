import re

import pytest
from django.test import Client

from mealplanner import home
from mealplanner.households import accounts, credentials
from mealplanner.households.models import Credential, Household, User
from tests.web.reading import form_of, submit, words_of

PASSWORD = "plum jam on toast"
ACCOUNT = {"username": "robin", "password": PASSWORD}


@pytest.fixture
def visitor(database):
    return Client(enforce_csrf_checks=True, HTTP_HOST="localhost")


def signed_in(client):
    return client.get("/api/household").status_code == 200


def test_the_first_visit_on_this_machine_creates_the_owner_with_no_code(visitor):
    assert visitor.get("/", follow=True).request["PATH_INFO"] == "/setup"
    assert submit(visitor, "/setup", **ACCOUNT, time_zone="Europe/Lisbon").status_code == 302

    owner = User.objects.get()
    assert (owner.is_superuser, owner.household.time_zone) == (True, "Europe/Lisbon")
    assert form_of(visitor.get("/welcome"))[f"name-{owner.household.members.get().id}"] == ["robin"]


def test_once_any_account_exists_this_machine_needs_the_code_too(visitor):
    stale = form_of(visitor.get("/setup"))
    accounts.add_user(username="sam")

    assert "not the code" in visitor.post("/setup", stale | ACCOUNT).text
    submit(visitor, "/setup", **ACCOUNT, code=home.setup_code())
    assert signed_in(visitor)


def test_set_up_closes_once_there_is_an_owner(database):
    accounts.add_user(username="owner", admin=True)

    assert Client(HTTP_HOST="localhost").post("/setup", ACCOUNT).url == "/login"
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("setting", "client"),
    [
        ({}, {"REMOTE_ADDR": "192.0.2.7"}),
        ({}, {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}),
        ({}, {"HTTP_HOST": "testserver"}),
        ({"BIND_HOST": "0.0.0.0"}, {}),
        ({"PUBLIC_URL": "http://meals.example"}, {}),
    ],
)
def test_off_loopback_the_owner_needs_the_code_from_the_terminal(visitor, settings, setting, client):
    for name, value in setting.items():
        setattr(settings, name, value)
    visitor.defaults |= client
    for code in ("", "nope", "é"):
        answer = submit(visitor, "/setup", **ACCOUNT, code=code)
        assert answer.status_code == 400 and "not the code" in answer.text
    assert not Household.objects.exists()

    submit(visitor, "/setup", **ACCOUNT, code=home.setup_code().swapcase().replace("-", " "))
    assert signed_in(visitor)


@pytest.mark.parametrize(
    "typed",
    [{"password": "short"}, {"password": "password123"}, {"username": "two words"}, {"username": "a\x00b"}],
)
def test_a_bad_account_is_marked_and_creates_nothing(visitor, typed):
    answer = submit(visitor, "/setup", **ACCOUNT | typed)

    assert answer.status_code == 400
    assert re.search(rf'name="{next(iter(typed))}"[^>]*aria-invalid', answer.text)
    assert PASSWORD not in answer.text
    assert not Household.objects.exists()


def test_a_form_from_another_site_cannot_create_the_owner(visitor):
    assert visitor.post("/setup", ACCOUNT).status_code == 403
    assert not User.objects.exists()


def test_signing_in_ignores_the_names_case_and_stays_on_this_site(visitor):
    accounts.add_user(**ACCOUNT)
    for wrong in ({"password": "wrong"}, {"username": "a\x00b"}, {"password": "a\x00b"}):
        assert "do not match" in submit(visitor, "/login", **ACCOUNT | wrong).text
    assert not signed_in(visitor)

    answer = submit(visitor, "/login", username="Robin", password=PASSWORD, next="//elsewhere.example/")
    assert answer.url == "/" and signed_in(visitor)
    visitor.post("/logout", form_of(visitor.get("/settings")))
    assert not signed_in(visitor)


def test_a_sign_in_link_works_once_and_a_link_preview_by_head_does_not_spend_it(user):
    link = f"/signin/{credentials.issue(user=user, kind=Credential.Kind.SIGN_IN)}"
    first, second = Client(), Client()
    second.head(link)
    first.get(link)
    spent = second.get(link)

    assert signed_in(first) and not signed_in(second)
    assert spent.status_code == 404 and "used or has expired" in spent.text


def test_an_invitation_survives_a_mistake_and_admits_one_person(pages, household, visitor):
    link = re.search(r"/join/[\w-]+", pages.post("/settings/invitations").text)[0]
    assert link not in pages.get("/settings").text

    assert "is taken" in words_of(submit(visitor, link, username="Alex", password=PASSWORD))
    submit(visitor, link, **ACCOUNT)

    assert signed_in(visitor)
    assert not household.users.get(username="robin").is_staff
    assert Client().post(link, ACCOUNT | {"username": "late"}).status_code == 404
    assert User.objects.count() == 2


def test_a_revoked_invitation_admits_nobody(pages):
    link = re.search(r"/join/[\w-]+", pages.post("/settings/invitations").text)[0]
    pages.post(f"/settings/credentials/{Credential.objects.get().id}/revoke")

    assert Client().get(link).status_code == 404
