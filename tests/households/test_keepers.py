import datetime as dt
from functools import partial

import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from mealplanner.errors import Refusal
from mealplanner.household_data.account_removal import remove_account
from mealplanner.households import accounts, credentials, keepers
from mealplanner.households.models import Credential, Household, User
from mealplanner.jobs import queue
from plans.calendar import feed
from tests.fixtures.people import api_client
from tests.jobs.handlers import at_once
from tests.recipes.samples import add_recipe
from tests.spare_databases import connected_to, migrate_to, spare_database
from tests.web.reading import submit, words_of

USERS = "/admin/households/user/"
TICKED = {"is_active": "on", "is_keeper": "on"}


@pytest.fixture
def sam(household):
    return accounts.add_user(username="sam", household=household)


@pytest.fixture
def admin(database):
    return browser_of(accounts.add_user(username="owner", admin=True))


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def keepers_of(household):
    return sorted(household.users.filter(is_keeper=True, is_active=True).values_list("username", flat=True))


def test_an_invited_account_can_neither_delete_remove_nor_appoint(user, sam, household):
    theirs, farewell = browser_of(sam), {"confirm": household.name, "password": "a guess"}

    assert api_client(sam).post("/api/household/delete", farewell).status_code == 403
    for path in ("delete", f"accounts/{user.id}/remove", f"accounts/{sam.id}/keeper"):
        assert "Ask alex" in words_of(theirs.post(f"/settings/{path}", farewell | {"keeps": "on"}))
    assert "Delete the household" not in theirs.get("/settings").text
    assert keepers_of(household) == ["alex"]


def test_a_keeper_steps_down_only_once_there_is_another(pages, user, sam, household):
    assert "needs a keeper" in words_of(pages.post(f"/settings/accounts/{user.id}/keeper"))
    assert pages.post(f"/settings/accounts/{user.id}/remove").status_code == 409

    for _ in range(2):
        pages.post(f"/settings/accounts/{sam.id}/keeper", {"keeps": "on"})
    pages.post(f"/settings/accounts/{user.id}/keeper")

    assert keepers_of(household) == ["sam"]


def test_a_keeper_with_no_password_deletes_the_household_from_settings(pages, household):
    submit(pages, "/settings/delete", confirm=household.name)

    assert not Household.objects.exists()


@pytest.mark.parametrize("act", [remove_account, partial(keepers.set_keeper, keeps=False)])
def test_of_two_keepers_who_oust_each_other_at_once_one_stays(user, sam, household, act):
    keepers.set_keeper(by=user, account_id=sam.id, keeps=True)

    def oust(by, other):
        try:
            return act(by=by, account_id=other.id)
        except Refusal:
            return None

    at_once(partial(oust, user, sam), partial(oust, sam, user))

    assert len(keepers_of(household)) == 1


def test_removing_an_account_ends_its_ways_in_and_keeps_what_it_added(pages, api, sam, household):
    phone, script = browser_of(sam), api_client(sam)
    invitation = credentials.issue(user=sam, kind=Credential.Kind.INVITATION)
    calendar, recipe = feed.make_address(household=household), add_recipe(script)

    assert submit(pages, f"/settings/accounts/{sam.id}/remove").status_code == 302

    assert phone.get("/settings").status_code == 302
    assert (script.get("/api/household").status_code, script.post("/mcp").status_code) == (401, 401)
    assert {Client().get(path).status_code for path in (f"/join/{invitation}", calendar)} == {404}
    assert api.get(f"/api/recipes/{recipe['id']}").status_code == 200


def test_the_calendar_address_can_be_kept(pages, sam, household):
    calendar = feed.make_address(household=household)
    submit(pages, f"/settings/accounts/{sam.id}/remove", calendar="keep")

    assert household.users.count() == 1 and Client().get(calendar).status_code == 200


def test_an_open_stream_tells_a_removed_account_nothing_more(user, sam, household):
    job = queue.enqueue("embed", household=household, payload={})
    theirs, ours = (api_client(reader).get(f"/api/jobs/{job.id}/events") for reader in (sam, user))
    remove_account(by=user, account_id=sam.id)
    queue.cancel_if_under_way(job)

    @async_to_sync
    async def read(stream):
        return [part async for part in stream.streaming_content]

    assert read(ours) and not read(theirs)


def test_a_keeper_cannot_remove_the_servers_staff(pages, household):
    owner = accounts.add_user(username="owner", household=household, admin=True)

    assert pages.post(f"/settings/accounts/{owner.id}/remove").status_code == 403
    assert household.users.count() == 2


@pytest.mark.parametrize("way", ["delete", "delete many", "shut out", "untick"])
def test_the_admin_leaves_no_household_without_a_keeper(admin, user, sam, household, way):
    if way == "delete":
        admin.post(f"{USERS}{user.id}/delete/", {"post": "yes"})
    elif way == "delete many":
        admin.post(USERS, {"post": "yes", "action": "delete_selected", "_selected_action": user.id})
    else:
        submit(
            admin,
            f"{USERS}{user.id}/change/",
            **TICKED | {"is_active" if way == "shut out" else "is_keeper": []},
        )

    assert keepers_of(household) == ["alex" if way == "untick" else "sam"]


def test_a_moved_keeper_takes_neither_the_post_nor_invitations_along(admin, user, sam, household):
    other = accounts.add_user(username="robin").household
    credentials.issue(user=user, kind=Credential.Kind.INVITATION)

    submit(admin, f"{USERS}{user.id}/change/", household=other.id, **TICKED)

    assert (keepers_of(household), keepers_of(other)) == (["sam"], ["robin"])
    assert not Credential.objects.exists()


def test_the_upgrade_makes_each_founder_a_keeper(django_db_setup):
    # Seconds from the household's making to the account's, and whether it may sign in.
    households = [
        {"moved in": (-9000, True), "founder": (-0.4, True), "invited": (0.1, True)},
        {"moved in too": (-9000, True), "made by createsuperuser": (0.01, True), "later": (60, True)},
        {"shut out": (-0.4, False), "heir": (60, True), "youngest": (90, True)},
        {"only one left": (-9000, True)},
        {},
    ]
    with spare_database("before_keepers") as name, connected_to(name):
        model = migrate_to("households", "0002_tally_household_monthly_budget_usd_and_more")
        for people in households:
            household = model("households.Household").objects.create(name="Ours")
            for username, (seconds, is_active) in people.items():
                joined = household.created_at + dt.timedelta(seconds=seconds)
                household.users.create(username=username, date_joined=joined, is_active=is_active)

        migrate_to("households", "0007_keepers")

        kept = set(User.objects.filter(is_keeper=True).values_list("username", flat=True))
    assert kept == {"founder", "made by createsuperuser", "shut out", "heir", "only one left"}
