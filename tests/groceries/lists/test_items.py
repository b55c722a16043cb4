from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.fixtures.people import api_client
from tests.web.refusals import assert_refused


def at_once(user, requests):
    def send(request):
        try:
            return request(api_client(user)).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        return set(pool.map(send, requests))


def test_additions_made_at_once_sum_exactly(user, shopping):
    statuses = at_once(user, [lambda api: api.post(f"{shopping.address}/items", {"text": "1 lemon"})] * 41)

    assert (statuses, shopping.amounts) == ({201}, {"lemon": (41, None)})


def test_an_addition_sent_many_times_at_once_is_made_once(user, shopping):
    def add(api):
        return api.post(f"{shopping.address}/items", {"text": "2 lemons"}, headers={"Idempotency-Key": "a"})

    assert (at_once(user, [add] * 8), shopping.amounts) == ({201}, {"lemon": (2, None)})


def test_a_stale_tick_reverts_no_amount_and_covers_only_what_was_seen(shopping):
    seen = shopping.add("2 lemons")
    shopping.add("3 lemons")
    stored = shopping.change(seen, checked=True, seconds_ago=60)

    assert (stored["quantity"], stored["checked"], stored["extra"]) == (5, True, "3 more")


@pytest.mark.parametrize("later", [True, False])
def test_a_stale_tick_never_overrules_a_later_one(shopping, later):
    item = shopping.change(shopping.add("2 lemons"), checked=later)

    assert shopping.change(item, checked=not later, seconds_ago=60)["checked"] is later


@pytest.mark.parametrize(
    "text", ["Zorblax for Gran (the blue one)", "3 zorblax", "9" * 900 + " zorblax", "🎂"]
)
def test_an_unknown_line_is_kept_as_typed_under_other(shopping, text):
    item = shopping.add(text)

    assert (item["display"], item["aisle"]) == (text, "Other")


def test_a_removed_item_stays_away_when_servings_change(api, shopping):
    recipe = shopping.cook("2 leeks", "1 onion")
    api.delete(f"{shopping.address}/items/{shopping.items['leek']['id']}")

    shopping.serve(recipe, 4)

    assert shopping.amounts == {"onion": (2, None)}


def test_ticked_items_go_into_the_pantry_once(api, shopping):
    shopping.change(shopping.add("300 g couscous"), checked=True)
    shopping.add("2 leeks")

    for _ in range(2):
        api.post(f"{shopping.address}/put-in-pantry")

    stock = {item["food"]: item["grams"] for item in api.get("/api/pantry").json()["results"]}
    assert stock["couscous"] == 500  # The whole bag.
    assert "leek" not in stock


@pytest.mark.parametrize(
    "fields",
    [{"quantity": -1}, {"unit": "furlong"}, {"text": " "}, {"checked": "maybe"}, {"seconds_ago": -1}],
)
def test_a_bad_change_is_refused_and_changes_nothing(api, shopping, fields):
    item = shopping.add("2 leeks")
    before = shopping.read()

    assert_refused(api.patch(f"{shopping.address}/items/{item['id']}", fields))
    assert shopping.read() == before
