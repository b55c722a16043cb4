import re

from django.test import Client

from tests.web.reading import form_of, submit, words_of


def test_a_member_is_added_changed_and_removed(pages, api, household):
    rules = {"allergens": ["tree_nuts", "sesame"], "diets": ["vegan"]}
    submit(pages, "/household/members/new", name="Mia", avoid="okra; olives", calories="1500", **rules)
    mia = household.members.get(name="Mia")
    assert (mia.allergens, mia.avoid, mia.calories) == (rules["allergens"], ["okra", "olives"], 1500)
    assert "tree nuts" in words_of(pages.get("/household")).lower()

    submit(pages, f"/household/members/{mia.id}", diets=[], calories="", portion="0.5")
    mia.refresh_from_db()
    assert (mia.allergens, mia.diets, mia.calories, mia.portion) == (rules["allergens"], [], None, 0.5)

    pages.post(f"/household/members/{mia.id}/remove")
    assert [member.name for member in household.members.all()] == ["alex"]


def test_saving_a_member_untouched_keeps_what_the_api_stored(pages, api):
    member = {
        "name": "Mia",
        "allergens": ["eggs"],
        "avoid": ["blue cheese"],
        "portion": 0.65,
        "protein_g": 60,
    }
    before = api.patch("/api/household", {"members": [member]}).json()

    assert submit(pages, f"/household/members/{before['members'][0]['id']}").status_code == 302
    assert api.get("/api/household").json() == before


def test_the_last_member_cannot_be_removed(pages, household):
    answer = pages.post(f"/household/members/{household.members.get().id}/remove")

    assert answer.status_code == 409 and "at least one person" in answer.text


def test_the_households_settings_are_saved(pages, api):
    typed = {"time_zone": "America/New_York", "week_starts": "sunday", "units": "us"}
    submit(pages, "/household", **typed, avoid="liver", prefer="Thai, soup")
    saved = api.get("/api/household").json()

    assert saved | typed == saved
    assert [like["value"] for like in saved["preferences"]] == ["liver", "Thai", "soup"]
    assert form_of(pages.get("/household"))["prefer"] == ["Thai, soup"]


def test_a_token_is_shown_once_and_works(pages):
    page = pages.post("/settings/tokens", {"name": "Kitchen tablet"})
    token = re.search(r"mp_[\w-]{40,}", page.text)[0]
    later = pages.get("/settings").text

    assert "no-store" in page["Cache-Control"]
    assert token not in later and "Kitchen tablet" in later
    assert Client().get("/api/household", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def test_changing_a_password_needs_the_current_one_and_signs_out_other_browsers(pages, user):
    other = Client()
    other.force_login(user)
    assert pages.post("/settings/password", {"password": "plum jam on toast"}).status_code == 302
    refused = pages.post("/settings/password", {"current": "wrong", "password": "quince paste"})

    assert refused.status_code == 400 and "not your current password" in refused.text
    user.refresh_from_db()
    assert user.check_password("plum jam on toast")
    assert (pages.get("/settings").status_code, other.get("/settings").status_code) == (200, 302)
