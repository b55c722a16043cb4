import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from groceries.destinations.interface import TaskList
from groceries.destinations.passwords import seal
from groceries.discovery import basket
from groceries.discovery.basket import BasketIngredient
from groceries.models import Item
from mealplanner.jobs import sweeper
from mealplanner.jobs.models import Job
from recipes.foods import load_catalogue, read_line
from tests.fixtures.people import api_client
from tests.groceries.discovery.walking import AT_ONCE, Walk
from tests.stand_ins.recipe_web import LINES, Page
from tests.web.refusals import assert_refused


def test_a_wrong_answer_asks_each_question_again(api, five):
    walk = Walk(api)
    for wrong, right in [
        (["0", "6", "-1", "two", "", "²", "9" * 2000, {"option_id": 7}], 1),
        (["sure?", "remove", "remove salt, unicorn", "serves 0", {"remove": [99]}], "OK"),
        (["1", "", "ok", "remove salt", "x" * 101, {}, {"list_id": "0:999"}], "Skip"),
    ]:
        before = walk.now
        for given in wrong:
            walk.say(given)
            assert walk.data["problem"], given
            assert walk.data | {"problem": ""} == before["data"] and walk.now["version"] == before["version"]
        assert walk.say(right).event != before["event"]
    assert walk.data["reminders_added"] is False and api.get("/api/grocery-lists").json()["count"] == 0


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("salt", [4]),
        ("Chicken", [1]),
        ("stock", [2]),
        ("oil, onions", [3, 6]),
        ("the butter and salt", [4, 5]),
        ("1, 2, and 3", [1, 2, 3]),
    ],
)
def test_a_name_removes_only_its_closest_matches(words, ids):
    lines = [read_line(text, load_catalogue()) for text in LINES]
    among = [
        BasketIngredient(n, x.item, "", "", x.text, x.foods, False, True) for n, x in enumerate(lines, 1)
    ]

    assert sorted(basket.named(words, among, load_catalogue())) == ids


def test_lines_are_removed_edited_and_scaled_and_the_pantry_is_marked(api, review):
    api.post("/api/pantry", {"lines": ["3 onions"]})
    shown = review.run().data["ingredients"]
    assert [each["name"] for each in shown if each["in_pantry"]] == ["onion"]
    assert (shown[0]["name"], shown[0]["amount"], shown[0]["unit"]) == ("chicken thighs", "400", "g")

    review.say("serves 1.3", "serves 8")
    review.say({"remove": [2, 3, 4], "edit": {"1": "600 g tofu"}, "servings": 12})

    assert review.texts() == ["900 g tofu", "90 g unsalted butter", "3 onions, sliced"]


def test_with_nothing_left_no_list_is_asked_for(review):
    review.say({"remove": [1, 2, 3, 4, 5, 6]})

    assert (review.event, review.data["grocery_list"], review.data["reminders_added"]) == (
        "complete",
        [],
        False,
    )


def test_a_number_counts_in_the_lists_as_they_were_shown(api, review):
    api.post("/api/grocery-lists", {"name": "Market"})
    assert review.say("ok").data["existing_lists"] == ["Market"]
    api.post("/api/grocery-lists", {"name": "Party"})

    assert review.say("1").data["list"]["name"] == "Market"


def test_another_households_list_cannot_be_chosen(review, stranger):
    theirs = stranger.post("/api/grocery-lists", {}).json()["id"]

    assert review.say("ok", {"list_id": theirs}).data["problem"] and not Item.objects.exists()


def test_a_destination_that_fails_asks_for_a_list_again(household, web, review):
    url, lists = web.add(Page(status=401)), [TaskList(f"{web.url}/page/1", "Phone")]
    household.destinations.create(kind="caldav", name="Home", url=url, sealed_password=seal("x"), lists=lists)
    assert review.say("ok").data["existing_lists"] == ["Phone"]

    assert review.say("1").event == "reminders_prompt" and review.data["problem"]
    assert review.say("Shopping").data["reminders_added"] is True


def test_a_stale_version_is_refused(review):
    version = review.now["version"]
    assert review.send("ok", version=version).status_code == 200

    assert_refused(review.send("Shopping", version=version), status=409)
    assert review.run().event == "reminders_prompt"


def test_a_double_submit_and_a_repeated_step_add_nothing_twice(api, user, review):
    review.say("ok")

    def send(client):
        try:
            return client.post(f"{review.path}/resume", {"input": "Shopping"}, headers=AT_ONCE).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(send, [api_client(user) for _ in range(4)])) == {202}
    review.run().say("Shopping")
    assert review.names().count("complete") == 1
    # As if the worker had died between adding the items and finishing.
    Job.objects.filter(id=review.job_id).update(status="queued")

    assert review.run().event == "complete" and api.get("/api/grocery-lists").json()["count"] == 1
    assert Item.objects.get(unit="g", quantity=400) and Item.objects.count() == 6


def test_a_repeated_idempotency_key_returns_the_first_discovery(api):
    headers = AT_ONCE | {"Idempotency-Key": "once"}

    first, again = (api.post("/api/discoveries", {"cuisine_type": "thai"}, headers=headers) for _ in range(2))

    assert first.json() == again.json() and first.json()["event"] == "status"


def test_a_question_waits_for_days_and_survives_cancel_and_retry(api, review):
    long_ago = timezone.now() - dt.timedelta(days=9)
    Job.objects.filter(id=review.job_id).update(due_at=long_ago, progress_at=long_ago, fruitless_claims=5)
    sweeper.sweep()
    assert api.get("/api/discoveries").json()["results"] == [review.now]

    api.post(f"/api/jobs/{review.job_id}/cancel")
    assert review.events()[-1] == ("error", {"message": "Cancelled"})
    api.post(f"/api/jobs/{review.job_id}/retry", headers=AT_ONCE)

    assert review.run().say("ok", "skip").event == "complete"
    assert api.get("/api/discoveries").json()["count"] == 0
