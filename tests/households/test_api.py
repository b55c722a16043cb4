import datetime as dt

import pytest
from django.utils import timezone

from tests.web.refusals import assert_refused

PATH = "/api/household"


def freeze(monkeypatch, moment):
    monkeypatch.setattr(timezone, "now", lambda: dt.datetime.fromisoformat(moment))


def test_a_new_household_has_one_member_and_plain_defaults(api):
    body = api.get(PATH).json()

    assert [member["name"] for member in body["members"]] == ["alex"]
    assert (body["time_zone"], body["week_starts"], body["units"]) == ("UTC", "monday", "metric")


def test_what_was_read_can_be_sent_back_with_changes(api):
    changes = {
        "name": "The Okafors",
        "week_starts": "sunday",
        "units": "us",
        "preferences": [{"type": "avoid", "value": "olives"}],
    }
    body = api.get(PATH).json() | changes

    assert api.patch(PATH, body).json() == body
    assert api.get(PATH).json() == body


def test_a_listed_member_keeps_what_is_left_out_a_new_one_needs_a_name_and_an_unlisted_one_goes(api):
    rules = {
        "allergens": ["peanuts"],
        "diets": ["vegan"],
        "avoid": ["okra"],
        "calories": 1500,
        "portion": 0.5,
        "child": True,
    }
    mia, _ = api.patch(PATH, {"members": [{"name": "Mia", **rules}, {"name": "Tom"}]}).json()["members"]
    assert mia | rules == mia

    members = api.patch(PATH, {"members": [{"name": "Gran"}, {"id": mia["id"], "name": "Mimi"}]}).json()
    gran, renamed = members["members"]

    assert renamed == mia | {"name": "Mimi"}
    assert (gran["name"], gran["allergens"], gran["portion"]) == ("Gran", [], 1)
    assert api.patch(PATH, {"units": "us"}).json()["members"] == [gran, renamed]


@pytest.mark.parametrize(
    "member",
    [
        {},
        {"name": " "},
        {"name": "Mia", "allergens": ["peanut"]},
        {"name": "Mia", "allergies": ["peanuts"]},
        {"name": "Mia", "allergens": None},
        {"name": "Mia", "diets": "vegan"},
        {"name": "Mia", "portion": 0},
        {"name": "Mia", "portion": True},
        {"name": "Mia", "calories": -1},
    ],
)
def test_one_bad_member_changes_nothing_at_all(api, member):
    before = api.get(PATH).json()
    answer = api.patch(PATH, {"name": "Changed", "members": [{"name": "Fine"}, member]})

    assert "Item 2" in assert_refused(answer, field="members")
    assert api.get(PATH).json() == before


def test_a_member_id_must_be_ours_and_listed_once(api, stranger):
    ours, theirs = api.get(PATH).json()["members"], stranger.get(PATH).json()["members"]

    for members in ([theirs[0] | {"name": "Taken"}], ours * 2, []):
        assert_refused(api.patch(PATH, {"members": members}), field="members")
    assert stranger.get(PATH).json()["members"] == theirs


@pytest.mark.parametrize(
    ("field", "value"),
    [("time_zone", "Mars/Olympus"), ("time_zone", "../UTC"), ("week_starts", "mon"), ("units", "imperial")],
)
def test_an_unknown_word_is_refused(api, field, value):
    assert value in assert_refused(api.patch(PATH, {field: value}), field=field)


@pytest.mark.parametrize("spellings", [("Kale", "KALE"), ("kale", "\u212aale"), ("Klöße", "KLÖẞE")])
def test_a_preference_in_another_case_is_no_error(api, spellings):
    answer = api.patch(PATH, {"preferences": [{"type": "prefer", "value": word} for word in spellings]})

    assert answer.json()["preferences"][0]["value"] == spellings[0]


@pytest.mark.parametrize(
    ("zone", "today"),
    [("America/Chicago", "2027-02-09"), ("UTC", "2027-02-10"), ("Asia/Tokyo", "2027-02-10")],
)
def test_today_is_the_date_where_the_household_lives(api, monkeypatch, zone, today):
    freeze(monkeypatch, "2027-02-10T03:00Z")
    assert api.patch(PATH, {"time_zone": zone}).json()["today"] == today


@pytest.mark.parametrize("zone", ["America/Chicago", "Pacific/Kiritimati"])
def test_a_chosen_date_stays_put_through_saving_and_reloading(api, zone):
    api.patch(PATH, {"time_zone": zone})
    date = "2027-02-10"
    for _ in range(2):
        asked = {"start_date": date, "end_date": date}
        plan = api.post("/api/meal-plans", asked, headers={"Prefer": "wait=0"}).json()["plan"]
        (slot,) = api.get(f"/api/meal-plans/{plan['id']}").json()["plan"]["slots"]
        date = slot["date"]

    assert (date, slot["day"]) == ("2027-02-10", "wednesday")


def test_a_week_that_starts_on_thursday_runs_from_thursday(household, monkeypatch):
    freeze(monkeypatch, "2027-02-12T12:00Z")
    household.week_starts = "thursday"

    assert household.this_week_start == dt.date(2027, 2, 11)
    assert household.next_week_start == dt.date(2027, 2, 18)


@pytest.mark.parametrize(
    ("zone", "first", "last"),
    [("America/Chicago", "2027-02-11", "2027-02-17"), ("UTC", "2027-02-18", "2027-02-24")],
)
def test_the_default_plan_begins_at_the_next_week_start_by_local_time(api, monkeypatch, zone, first, last):
    freeze(monkeypatch, "2027-02-12T03:00Z")
    api.patch(PATH, {"time_zone": zone, "week_starts": "thursday"})
    plan = api.post("/api/meal-plans", {}, headers={"Prefer": "wait=0"}).json()["plan"]

    assert (plan["start_date"], plan["end_date"]) == (first, last)


def test_one_member_is_added_changed_and_removed(api):
    added = api.post(f"{PATH}/members", {"name": "Mia", "allergens": ["eggs"]})
    path = f"{PATH}/members/{added.json()['id']}"

    assert added.status_code == 201
    changed = api.patch(path, {"portion": 0.5}).json()
    assert changed == added.json() | {"portion": 0.5} == api.get(path).json()
    assert_refused(api.post(f"{PATH}/members", added.json()), field="id")
    assert_refused(api.patch(path, {"id": added.json()["id"] + 1}), field="id")
    assert api.patch(f"{PATH}/members/0", {"name": "Nobody"}).status_code == 404
    assert [api.delete(path).status_code for _ in range(2)] == [204, 404]
    (last,) = api.get(PATH).json()["members"]
    assert api.delete(f"{PATH}/members/{last['id']}").status_code == 409


@pytest.mark.parametrize("rule", [{"allergens": ["eggs"]}, {"diets": ["vegan"]}, {"avoid": ["okra"]}])
def test_a_list_that_leaves_out_someone_with_rules_changes_nothing(api, rule):
    stale = api.get(PATH).json()
    mia = api.post(f"{PATH}/members", {"name": "Mia", **rule}).json()
    before = api.get(PATH).json()
    answer = api.patch(PATH, stale | {"name": "Renamed"})
    message = answer.json()["error"]["message"]

    assert answer.status_code == 409 and "Mia" in message and f"DELETE {PATH}/members/{mia['id']}" in message
    assert api.get(PATH).json() == before
