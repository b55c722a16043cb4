"""One open task a thing, whatever is done on either side."""

import pytest

from groceries.destinations.caldav import CalDav
from groceries.destinations.interface import Trouble
from tests.groceries.destinations.steps import NO_WAIT, connect, finished, send, sync
from tests.groceries.shopping import Shopping
from tests.plans.weeks import make_plan

LEEKS, LEMONS = "2 leeks", "3 lemons"


def list_of(api, *lines, name="Shopping"):
    made = Shopping(api, name=name)
    for line in lines:
        made.add(line)
    return made


@pytest.fixture
def mistapped(shopping, destination, phone):
    leeks = shopping.add(LEEKS)
    send(shopping, destination)
    phone.tick(LEEKS)
    sync(shopping)
    return leeks


@pytest.mark.parametrize("sent_between", [False, True])
def test_a_mistap_corrected_on_both_sides_leaves_one_task(
    shopping, destination, phone, mistapped, sent_between
):
    shopping.change(mistapped, checked=False)
    if sent_between:
        send(shopping, destination)
    phone.untick(LEEKS)
    send(shopping, destination)
    assert phone.tasks == [LEEKS]

    phone.tick(LEEKS)
    sync(shopping)
    assert shopping.items["leek"]["checked"]


def test_a_mistap_corrected_on_the_phone_comes_back(shopping, destination, phone, mistapped):
    phone.untick(LEEKS)
    send(shopping, destination)

    assert phone.tasks == [LEEKS] and not shopping.items["leek"]["checked"]


def test_a_task_opened_again_after_the_shopping_was_put_away_is_the_persons_own(
    api, shopping, destination, phone, mistapped
):
    api.post(f"{shopping.address}/put-in-pantry")
    phone.untick(LEEKS)
    for _ in range(2):
        send(shopping, destination)

    assert phone.tasks == [LEEKS] and shopping.items["leek"]["checked"]


def test_a_remade_list_takes_over_our_tasks_and_leaves_peoples(api, destination, phone):
    first = list_of(api, LEEKS, LEMONS, "4 limes", "5 pears", "6 plums")
    send(first, destination)
    phone.add("Post the parcel")
    phone.change("4 limes", SUMMARY="key limes")
    phone.tick("5 pears")
    api.delete(first.address)

    send(list_of(api, "3 leeks", "6 plums", "1 lime"), destination)

    assert phone.tasks == ["3 leeks", "6 plums", "Post the parcel", "key limes", "x 5 pears"]


def test_two_lists_share_a_task_and_its_tick(api, destination, phone):
    week, party = list_of(api, LEEKS, LEMONS, "milk"), list_of(api, "1 leek", "milk", name="Party")
    for each in (week, party, week):
        send(each, destination, list_name="Groceries")
    assert phone.tasks == ["2 leeks + 1 leek", LEMONS, "milk"]

    party.change(party.items["leek"], checked=True)
    phone.tick("milk")
    send(party, destination)

    assert phone.tasks == [LEEKS, LEMONS, "x milk"]
    assert week.items["milk"]["checked"] and party.items["milk"]["checked"]


def test_a_week_that_is_planned_again_leaves_only_its_new_tasks(api, destination, phone):
    for diet in ("vegan", "pescatarian"):
        plan = make_plan(api, end_date="2031-03-05", constraints={"diets": [diet]})["plan"]
        assert api.post(f"/api/meal-plans/{plan['id']}/accept").status_code == 200
        week = Shopping(api, plan_id=plan["id"])
        send(week, destination, list_name="Groceries")

    assert phone.tasks == sorted(item["display"] for item in week.read()["items"] if not item["on_hand"])


def test_a_task_that_was_taken_off_comes_back_under_a_new_uid(shopping, destination, phone):
    leeks, uids = shopping.add(LEEKS), set()
    for _ in range(3):
        send(shopping, destination)
        uids.add(str(phone.find(LEEKS)[2]["UID"]))
        shopping.change(leeks, checked=True)
        send(shopping, destination)
        shopping.change(leeks, checked=False)

    assert len(uids) == 3


def test_a_task_whose_arrival_went_unrecorded_is_taken_over(shopping, destination, phone, monkeypatch):
    add = CalDav._add

    def add_and_lose_the_answer(*arguments):
        add(*arguments)
        raise Trouble("It broke off.")

    shopping.add(LEEKS)
    with monkeypatch.context() as patch:
        patch.setattr(CalDav, "_add", add_and_lose_the_answer)
        send(shopping, destination)
    shopping.add("1 leek")
    send(shopping, destination)

    assert phone.tasks == ["3 leeks"]


def test_an_account_that_is_added_again_takes_over_its_tasks(api, shopping, destination, phone):
    shopping.add(LEEKS)
    send(shopping, destination)
    api.delete(f"/api/destinations/{destination['id']}")
    shopping.add("1 leek")
    send(shopping, connect(api, **phone.login))

    assert phone.tasks == ["3 leeks"]


def test_the_last_list_used_is_the_default_even_if_it_was_renamed_there(api, pages, destination, phone):
    first = list_of(api, LEEKS)
    send(first, destination, list_name="Groceries")
    api.delete(first.address)
    second = list_of(api, LEEKS, name="Next week")
    assert 'value="Groceries"' in pages.get(f"{second.page}/send").text.partition("<datalist")[0]

    phone.rename_list("Food")
    for _ in range(2):
        send(second, destination)
    phone.rename_list("Shop")
    finished(api, api.post(f"/api/destinations/{destination['id']}/check", headers=NO_WAIT))
    for each in (second, list_of(api)):
        send(each, destination)

    assert [name for name, _ in phone.lists] == ["Shop"] and phone.tasks == [LEEKS]
