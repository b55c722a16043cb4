import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from mealplanner.jobs import queue
from mealplanner.jobs.models import Job
from plans.editing.editor import editing
from plans.meals.scope import Scope
from tests.fixtures.people import api_client
from tests.plans.editing.changes import (
    accepted,
    address,
    change,
    differing,
    dishes,
    move,
    recipe_at,
    seat,
    swap,
    undo,
)
from tests.plans.weeks import make_plan, reread, slots_of
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, words_of
from tests.web.refusals import assert_refused

THURSDAY = "2031-03-06"


@pytest.fixture
def week(api):
    return make_plan(api, end_date=THURSDAY)


def test_swapping_again_never_brings_back_a_dish_and_each_swap_is_undone(api, week):
    states = [week] + [swap(api, week, 1) for _ in range(3)]

    assert len({dishes(state)[1] for state in states}) == 4
    assert differing(week, states[-1]) == [1] and slots_of(states[-1])[1]["swap_count"] == 3
    assert states[1]["changed"] == [slots_of(week)[1]["id"]]
    assert recipe_at(states[1], 1)["title"] in states[1]["response"]
    for earlier in reversed(states[:-1]):
        assert slots_of(undo(api, week)) == slots_of(earlier)
    assert_refused(api.post(f"{address(week)}/undo"), status=409)


def test_a_swap_keeps_to_what_was_asked(api, week):
    slow = add_recipe(api, title="Slow beef", cook_time_minutes=90, ingredients=["900 g beef mince"])
    wishes = {
        "quicker": lambda recipe: recipe["total_time_minutes"] < 100,
        "vegetarian": lambda recipe: "vegetarian" in recipe["diets"],
        "different protein": lambda recipe: "no_beef" in recipe["diets"],
        "vegan, under 30 minutes": lambda r: "vegan" in r["diets"] and r["total_time_minutes"] <= 30,
        "mince": lambda recipe: "mince" in str(recipe["ingredients"]),
        "roast dinner": lambda recipe: "roast" in recipe["title"].lower(),
        "salmon": lambda recipe: "salmon" in str(recipe["ingredients"]),
    }
    for wish, holds in wishes.items():
        change(api, week, 0, recipe_id=slow["id"])
        assert holds(recipe_at(swap(api, week, 0, wish), 0)), wish


def test_a_title_that_reads_like_wishes_is_still_that_dish(api, week):
    pie = add_recipe(api, title="Quick light hearty pie", cook_time_minutes=200)

    assert dishes(swap(api, week, 0, pie["title"]))[0] == pie["id"]


def test_with_no_good_swap_the_nearest_is_offered_with_its_trade_off(api, week):
    toast = add_recipe(api, title="Toast", prep_time_minutes=1, cook_time_minutes=1)
    change(api, week, 0, recipe_id=toast["id"])

    after = swap(api, week, 0, "quicker")

    (offer,) = after["offers"]
    assert dishes(after)[0] == toast["id"] and not after["changed"]
    assert f"{offer['title']}, but it takes" in after["response"]


def test_asking_for_a_dish_that_another_day_has_says_which_day(api, week):
    stew = add_recipe(api)
    change(api, week, 2, recipe_id=stew["id"])

    assert f"{stew['title']} is already Wednesday dinner" in swap(api, week, 0, stew["title"])["response"]


def test_who_is_eating_decides_the_gate_and_the_servings_when_meals_are_picked_or_moved(api):
    ana, sam = seat(api, {"name": "Ana"}, {"name": "Sam", "allergens": ["sesame"], "portion": 0.5})
    week = make_plan(api, end_date=THURSDAY)
    noodles = add_recipe(api, ingredients=["200 g rice noodles", "2 tbsp tahini"])["id"]

    assert "Sam" in assert_refused(api.patch(address(week, 0), {"recipe_id": noodles}), status=409)
    alone = change(api, week, 0, recipe_id=noodles, eaters=[ana["id"]])

    assert [slot["servings"] for slot in slots_of(alone)] == [1, 1.5, 1.5, 1.5]
    assert_refused(api.patch(address(week, 0), {"eaters": [ana["id"], sam["id"]]}), status=409)
    assert_refused(move(api, week, 0, 1), status=409)
    assert_refused(move(api, week, 1, 0), status=409)
    assert slots_of(reread(api, week)) == slots_of(alone)


def test_an_unverified_recipe_needs_a_confirmation_and_a_blocked_one_takes_none(api):
    seat(api, {"name": "Sam", "allergens": ["sesame"]})
    week = make_plan(api, end_date=THURSDAY)
    unknown = add_recipe(api, ingredients=["2 tbsp zorblat"])["id"]
    blocked = add_recipe(api, ingredients=["2 tbsp tahini"])["id"]

    assert "zorblat" in assert_refused(api.patch(address(week, 0), {"recipe_id": unknown}), status=409)
    assert dishes(change(api, week, 0, recipe_id=unknown, confirm_unverified=True))[0] == unknown
    forced = api.patch(address(week, 0), {"recipe_id": blocked, "confirm_unverified": True})
    assert_refused(forced, status=409)


def test_planning_again_keeps_locked_and_skipped_meals_and_changes_the_rest(api, week):
    change(api, week, 0, locked=True)
    change(api, week, 1, enabled=False)

    again = accepted(api.post(f"{address(week)}/replan"))

    assert differing(week, again) == [2, 3] and not slots_of(again)[1]["enabled"]
    assert "locked" in assert_refused(api.post(f"{address(week, 0)}/swap"), status=409)
    assert "locked" in assert_refused(move(api, week, 2, 0), status=409)


def test_undo_leaves_out_a_meal_that_the_gate_now_refuses_and_says_so(api, week):
    noodles = add_recipe(api, ingredients=["200 g rice noodles", "2 tbsp tahini"])["id"]
    change(api, week, 0, recipe_id=noodles)
    change(api, week, 0, recipe_id=add_recipe(api)["id"])
    seat(api, {"name": "Sam", "allergens": ["sesame"]})

    after = undo(api, week)

    assert dishes(after)[0] != noodles
    assert "Monday dinner was not put back" in after["response"] and "sesame" in after["response"]


def test_leftovers_follow_a_swap_and_are_cooked_when_their_meal_is_skipped(api):
    seat(api, {"name": "Sam"}, {"name": "Ana"})
    week = make_plan(api, end_date=THURSDAY, leftovers=True)
    ids = [slot["id"] for slot in slots_of(week)]
    ((cooked, later),) = [
        (ids.index(s["leftovers_of"]), n) for n, s in enumerate(slots_of(week)) if s["leftovers_of"]
    ]

    swapped = swap(api, week, cooked)
    assert differing(week, swapped) == [cooked, later] and dishes(swapped)[cooked] == dishes(swapped)[later]

    assert slots_of(change(api, week, cooked, enabled=False))[later]["source"] != "leftovers"
    back = slots_of(change(api, week, cooked, enabled=True))
    assert (back[cooked]["leftovers_of"], back[later]["leftovers_of"]) == (None, ids[cooked])


def test_never_again_replaces_the_dish_and_keeps_it_out_until_undone(api, pages, week):
    rating = f"/api/recipes/{dishes(week)[0]}/rating"
    pages.post(f"/plans/{week['plan']['id']}/meals/{slots_of(week)[0]['id']}/never-again")

    assert differing(week, reread(api, week)) == [0] and api.get(rating).json()["never_again"]
    assert dishes(week)[0] not in dishes(swap(api, week, 1, recipe_at(week, 0)["title"]))
    while slots_of(undo(api, week)) != slots_of(week):
        pass
    assert not api.get(rating).json()["never_again"]


def test_never_again_to_a_shared_recipe_replaces_the_household_s_copy_too(api, pages, week):
    copy = api.patch(f"/api/recipes/{dishes(week)[0]}", {"title": "Our own way"}).json()["id"]
    change(api, week, 2, recipe_id=copy)

    pages.post(f"/plans/{week['plan']['id']}/meals/{slots_of(week)[0]['id']}/never-again")

    assert not {dishes(week)[0], copy} & set(dishes(reread(api, week)))


def test_a_deleted_recipe_stays_in_its_meal_and_cannot_be_picked_for_another(api, week):
    stew = add_recipe(api)["id"]
    change(api, week, 0, recipe_id=stew)
    api.delete(f"/api/recipes/{stew}")

    assert dishes(change(api, week, 0, recipe_id=stew, note="Once more"))[0] == stew
    assert_refused(api.patch(address(week, 1), {"recipe_id": stew}), status=400)


def test_a_retry_waits_for_a_change_that_is_in_hand(household, week, monkeypatch):
    monkeypatch.setattr("mealplanner.database.shares.WAIT_SECONDS", 0.01)
    Job.objects.filter(id=week["job"]["id"]).update(status=Job.Status.CANCELLED)

    def retry_without_waiting():
        try:
            queue.retry(Job.objects.get(id=week["job"]["id"]))
        finally:
            connection.close()

    with editing(Scope.of_plan_id(household, week["plan"]["id"])), ThreadPoolExecutor(1) as pool:
        assert "other changes under way" in str(pool.submit(retry_without_waiting).exception())


def test_people_editing_at_once_lose_nothing(api, user, week):
    edits = [
        lambda client: change(client, week, 0, note="Early tonight"),
        lambda client: change(client, week, 0, servings=6),
        lambda client: swap(client, week, 0),
        lambda client: swap(client, week, 1),
        lambda client: swap(client, week, 2),
    ]
    together = threading.Barrier(len(edits))

    def edit(action, client):
        together.wait()
        try:
            action(client)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(edits)) as pool:
        list(pool.map(edit, edits, [api_client(user) for _ in edits]))

    after = reread(api, week)
    assert (slots_of(after)[0]["note"], slots_of(after)[0]["servings"]) == ("Early tonight", 6)
    assert [slot["swap_count"] for slot in slots_of(after)] == [1, 1, 1, 0]
    assert len(set(dishes(after))) == 4
    assert slots_of([undo(api, week) for _ in edits][-1]) == slots_of(week)


def test_a_change_made_on_a_meals_page_leads_back_to_that_meal_in_the_week(api, pages):
    week = make_plan(api, end_date=THURSDAY)
    address, slot_id = f"/plans/{week['plan']['id']}", slots_of(week)[-1]["id"]

    landing = pages.post(f"{address}/meals/{slot_id}/change", {"locked": "true"}).url

    assert landing == f"{address}#meal-{slot_id}"
    assert f'id="meal-{slot_id}"' in pages.get(address).text


def test_a_form_left_open_does_not_overwrite_someone_elses_edit(api, pages):
    ana, _ = seat(api, {"name": "Ana"}, {"name": "Sam"})
    week = make_plan(api, end_date=THURSDAY)
    path = f"/plans/{week['plan']['id']}/meals/{slots_of(week)[0]['id']}/change"
    form = form_of(pages.get(path))
    change(api, week, 0, eaters=[ana["id"]], servings=5)

    assert pages.post(path, form | {"note": "Early tonight"}).status_code == 302

    slot = slots_of(reread(api, week))[0]
    assert (slot["note"], slot["eaters"], slot["servings"]) == ("Early tonight", [ana["id"]], 5)
    refused = pages.post(path, form | {"eaters": []})
    assert refused.status_code == 400 and "Who is eating" in words_of(refused)


def test_a_meal_of_another_plan_is_not_found(api, stranger, week):
    theirs = slots_of(make_plan(stranger, end_date=THURSDAY))[0]["id"]

    assert_refused(api.patch(f"{address(week)}/slots/{theirs}", {"locked": True}), status=404)
    assert_refused(api.post(f"{address(week, 0)}/move", {"to_slot": theirs}), status=404)
