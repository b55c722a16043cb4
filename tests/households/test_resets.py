import io

import pytest
from django.core.management import call_command
from django.test import Client

from mealplanner.households import accounts, credentials
from mealplanner.households.models import Credential, Identity

PASSWORD = "plum jam on toast"


@pytest.fixture(autouse=True)
def ways_in(user):
    for kind in Credential.Kind:
        credentials.issue(user=user, kind=kind)
    Identity.objects.create(user=user, issuer="https://id.example", subject="1")


def by_link(user):
    Client().post(accounts.reset_link(user), {"password": PASSWORD})


def by_admin(user, **sent):
    admin = Client()
    admin.force_login(accounts.add_user(username="owner", admin=True))
    typed = {"password1": PASSWORD, "password2": PASSWORD}
    assert admin.post(f"/admin/households/user/{user.id}/password/", sent or typed).status_code == 302


def by_command(user):
    call_command("changepassword", user.username, stdout=io.StringIO())


@pytest.mark.parametrize("reset", [by_link, by_admin, by_command])
def test_a_reset_ends_every_other_way_in(user, pages, reset, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)

    reset(user)

    assert not Credential.objects.exists() and not Identity.objects.exists()
    assert pages.get("/settings").status_code == 302


def test_turning_a_password_off_leaves_the_identity_to_sign_in_with(user):
    accounts.change_password(user=user, current="", password=PASSWORD)

    by_admin(user, usable_password="false", **{"unset-password": "on"})

    assert not Credential.objects.exists() and Identity.objects.exists()


@pytest.mark.parametrize(("also", "left"), [([], {"token", "invitation"}), (["end_tokens"], set())])
def test_changing_ones_own_password_ends_tokens_only_if_asked(pages, also, left):
    pages.post("/settings/password", {"password": PASSWORD, "also": also})

    assert set(Credential.objects.values_list("kind", flat=True)) == left
