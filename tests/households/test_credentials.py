import datetime as dt
import hashlib
import io
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from mealplanner.errors import Refusal
from mealplanner.households import accounts, credentials
from mealplanner.households.inputs import NewAccount
from mealplanner.households.models import Credential, Household, User
from tests.jobs.handlers import at_once
from tests.web.refusals import assert_refused

Kind = Credential.Kind


def read_household(secret):
    return Client().get("/api/household", headers={"Authorization": f"Bearer {secret}"})


def test_only_a_tokens_digest_is_stored_and_the_digest_is_no_token(user):
    token = credentials.issue(user=user, kind=Kind.TOKEN)
    (row,) = Credential.objects.values()

    assert row["digest"] == hashlib.sha256(token.encode()).hexdigest()
    assert token[3:] not in repr(row)
    assert read_household(token).status_code == 200
    assert_refused(read_household(row["digest"]), status=401)


@pytest.mark.parametrize("kind", [Kind.SIGN_IN, Kind.INVITATION])
def test_a_link_is_no_token_and_a_token_is_no_link(user, kind):
    assert_refused(read_household(credentials.issue(user=user, kind=kind)), status=401)
    assert credentials.redeem(secret=credentials.issue(user=user, kind=Kind.TOKEN), kind=kind) is None


def test_only_its_holder_can_revoke_a_token(user):
    token = credentials.issue(user=user, kind=Kind.TOKEN)
    credential_id = Credential.objects.get().id

    credentials.revoke(user=accounts.add_user(username="other"), credential_id=credential_id)
    assert read_household(token).status_code == 200
    credentials.revoke(user=user, credential_id=credential_id)
    assert_refused(read_household(token), status=401)


def test_a_disabled_account_loses_its_tokens_and_sessions(user, api, pages):
    User.objects.update(is_active=False)

    assert_refused(api.get("/api/household"), status=401)
    assert_refused(pages.get("/api/household"), status=401)


def test_a_link_expires(user):
    secret = credentials.issue(user=user, kind=Kind.SIGN_IN)
    Credential.objects.update(expires_at=timezone.now() - dt.timedelta(seconds=1))

    assert credentials.redeem(secret=secret, kind=Kind.SIGN_IN) is None


def test_of_several_visitors_at_once_one_gets_in_by_a_link(user):
    secret = credentials.issue(user=user, kind=Kind.SIGN_IN)
    holders = at_once(*[partial(credentials.redeem, secret=secret, kind=Kind.SIGN_IN)] * 6)

    assert [holder for holder in holders if holder] == [user]


def test_of_several_first_visits_at_once_one_becomes_the_owner(database):
    def visit(name):
        account = NewAccount(username=name, password="plum jam on toast")
        try:
            return accounts.create_owner(account=account, time_zone="UTC", code="", is_local=True)
        except Refusal:
            return None

    at_once(*[partial(visit, name) for name in ("ana", "ben", "cleo", "dev")])

    assert User.objects.count() == Household.objects.count() == 1


def test_a_name_finds_its_own_account_in_any_case(database):
    dotted, dotless = accounts.add_user(username="kiz"), accounts.add_user(username="kız")

    assert User.objects.get_by_natural_key("Kiz") == dotted
    assert User.objects.get_by_natural_key("Kız") == dotless


def test_adduser_prints_a_sign_in_link_and_then_a_token(database):
    output = io.StringIO()
    call_command("adduser", "sam", stdout=output)
    *_, link, token = output.getvalue().splitlines()

    assert [member["name"] for member in read_household(token).json()["members"]] == ["sam"]
    assert Client().get(link).url == "/"
    assert not User.objects.get().is_staff


@pytest.mark.parametrize("name", ["ALEX", "two words", "", "x" * 151, "a\udcff"])
def test_adduser_refuses_a_taken_or_odd_name_and_leaves_no_household(user, name):
    with pytest.raises(CommandError, match="username"):
        call_command("adduser", name)
    assert Household.objects.count() == 1
