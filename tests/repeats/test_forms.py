import re
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from mealplanner.households import accounts
from mealplanner.households.models import Credential, Tally
from mealplanner.jobs.models import Job
from mealplanner.repeats.models import Write
from tests.jobs.handlers import at_once
from tests.racing import racing
from tests.web.reading import form_of, words_of

KEY = {"form_key": "0123456789abcdef" * 2}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_a_double_tap_adds_one_person_and_both_answers_say_so(user):
    mia = KEY | {"name": "Mia"}
    taps = [partial(signed_in(user).post, "/household/members/new", mia, follow=True) for _ in range(2)]

    first, second = at_once(*taps)

    assert user.household.members.filter(name="Mia").count() == 1
    assert list(first.context["messages"]) and words_of(first) == words_of(second)


def test_going_back_and_sending_other_values_is_a_new_action_each_time(pages, household):
    for name in ("Mia", "Mia", "Leo", "Mia"):
        pages.post("/settings/tokens", KEY | {"name": name})

    assert list(Credential.objects.order_by("id").values_list("name", flat=True)) == ["Mia", "Leo", "Mia"]


def test_each_showing_of_a_form_can_act(pages):
    for _ in range(2):
        pages.post("/settings/invitations", {"form_key": form_of(pages.get("/settings"))["form_key"][-1]})

    assert Credential.objects.count() == 2


@pytest.mark.parametrize("path", ["/settings/invitations", "/settings/tokens", "/settings/calendar"])
def test_a_reload_shows_the_same_secret_which_is_stored_nowhere(pages, path):
    pages.get("/settings")
    first, reloaded = (pages.post(path, KEY | {"name": "Phone"}) for _ in range(2))

    secret = re.search(r"(?:mp_|/calendar/)([\w-]{40,})", first.text)[1]
    assert secret in reloaded.text and "no-store" in reloaded["Cache-Control"]
    with connection.cursor() as cursor:
        cursor.execute("SELECT t::text, encode(sealed_answer, 'escape') FROM repeats_write t")
        stored = str([cursor.fetchall(), dict(pages.session)])
    assert secret not in stored and KEY["form_key"] not in stored


@pytest.mark.parametrize("path", ["/settings/invitations", "/settings/tokens"])
def test_a_reloaded_secret_comes_with_no_old_list_or_spent_form(pages, path):
    pages.post(path, KEY | {"name": "Phone"})
    pages.post(f"/settings/credentials/{Credential.objects.get().id}/revoke")

    reloaded = pages.post(path, KEY | {"name": "Phone"})

    assert "Revoke" not in reloaded.text and "form_key" not in reloaded.text


def test_an_upload_is_the_same_action_only_with_the_same_file(pages):
    def upload(content):
        return pages.post("/recipes/import", KEY | {"file": SimpleUploadedFile("toast.txt", content)}).url

    assert upload(b"Toast") == upload(b"Toast") != upload(b"Roast")
    assert Job.objects.filter(kind="import").count() == 2


def test_a_wrong_password_is_counted_each_time(database):
    pages = signed_in(accounts.add_user(username="sam", password="a long enough phrase"))

    for _ in range(2):
        pages.post("/settings/password", KEY | {"current": "wrong", "password": "another long phrase"})

    assert {tally.count for tally in Tally.objects.all()} == {2} and not Write.objects.exists()


def test_the_admins_forms_act_once(database):
    admin = accounts.add_user(username="owner", admin=True)
    pages, users = signed_in(admin), "/admin/households/user/"
    sent = {"form_key": form_of(pages.get(users))["form_key"][-1], "_selected_action": admin.id}

    first, reloaded = (pages.post(users, sent | {"action": "make_reset_links"}) for _ in range(2))

    link = re.search(r"/reset/[\w-]+", first.text)[0]
    assert link in reloaded.text and Client().get(link).status_code == 200


def test_checking_a_password_holds_up_no_other_household(user, pages):
    user.set_password("plum jam on toast")
    user.save()
    pages.force_login(user)
    neighbour = accounts.add_user(username="kit", password="quince on rye")
    change = {"current": "plum jam on toast", "password": "damson jam on toast", "form_key": "once"}

    with racing(
        lambda: accounts.knows_password(neighbour, "quince on rye"), before='UPDATE "repeats_write"'
    ) as race:
        assert pages.post("/settings/password", change).status_code == 302

    assert race.answer and not race.rival_waited
