import datetime as dt
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plans.pantry import storage
from plans.pantry.walk import Lot, Walk, Want
from recipes.foods import AISLES, load_catalogue

FOODS = ("cheese", "cheddar", "Gouda", "onion")


def on(number):
    return dt.date(2031, 3, 3) + dt.timedelta(days=number)


def stands_in(have, need):
    return have == need or (need == "cheese" and have != "onion")


def want(food, grams, day, **fields):
    return Want(day, 1, food, grams, on(day), **fields)


def walked(lots, wants):
    walk = Walk(lots, stands_in)
    for each in wants:
        walk.serve([each])
    return walk


foods, grams, days = st.sampled_from(FOODS), st.integers(1, 9), st.integers(0, 9)
all_lots = st.lists(st.tuples(foods, grams, st.none() | days.map(on)), max_size=6).map(
    lambda rows: [Lot(id, *row) for id, row in enumerate(rows)]
)
all_wants = st.lists(st.builds(want, foods, grams, days), min_size=1, max_size=8).map(
    lambda wants: sorted(wants, key=lambda each: each.date)
)


def suits(lot, each):
    return stands_in(lot.food, each.food) and (lot.use_by is None or lot.use_by >= each.date)


@given(all_lots, all_wants)
def test_nothing_is_given_twice_or_gone_off_and_nobody_lacks_what_is_free(lots, wants):
    walk = walked(lots, wants)

    given_out = Counter()
    for each in wants:
        given_out.update(walk.draws[each])
        assert all(suits(lots[id], each) and drawn >= 0 for id, drawn in walk.draws[each].items())
        assert walk.got(each) <= each.grams
    for lot in lots:
        assert given_out[lot.id] == walk.reserved(lot.id) <= lot.grams
        if given_out[lot.id] < lot.grams:
            assert all(walk.is_met(each) for each in wants if suits(lot, each))


@given(all_lots, all_wants)
def test_a_later_meal_takes_nothing_from_an_earlier_one(lots, wants):
    before, after = walked(lots, wants[:-1]), walked(lots, wants)

    assert [before.got(each) for each in wants[:-1]] == [after.got(each) for each in wants[:-1]]


@given(all_lots, all_wants)
def test_buying_just_what_is_lacking_feeds_every_meal_in_turn(lots, wants):
    walk = walked(lots, wants)
    lots = lots + [Lot(100 + n, each.food, walk.lack(each), each.date) for n, each in enumerate(wants)]

    while wants:
        walk = walked(lots, wants)
        assert all(walk.is_met(each) for each in wants)
        cooked, *wants = wants
        lots = [replace(lot, grams=lot.grams - walk.draws[cooked].get(lot.id, 0)) for lot in lots]


def test_the_very_food_goes_before_a_stand_in_that_is_due_sooner():
    monday = want("cheese", 2, 0)

    assert walked([Lot(1, "cheddar", 5, on(1)), Lot(2, "cheese", 5)], [monday]).draws[monday] == {2: 2}


def test_an_earlier_meal_moves_to_another_stand_in_to_leave_a_later_one_its_food():
    monday, friday = want("cheese", 5, 0), want("cheddar", 5, 4)

    walk = walked([Lot(1, "cheddar", 5), Lot(2, "Gouda", 5)], [monday, friday])

    assert (walk.share(monday), walk.share(friday)) == (1, 1)


def test_a_lot_with_no_amount_covers_a_week_from_its_first_use():
    wants = [want("onion", 500, day) for day in (2, 8, 9)]

    walk = walked([Lot(1, "onion", 0, unweighed=True)], wants)

    assert [walk.share(each) for each in wants] == [1, 1, 0]


def test_a_plain_food_does_not_do_for_a_free_from_one():
    special = want("cheese", 1, 0, product="lactose-free cheese")

    assert walked([Lot(1, "cheese", 5)], [special]).share(special) == 0


@pytest.mark.parametrize("group", storage.facts().values(), ids=storage.facts().keys())
def test_the_storage_facts_name_real_foods(group):
    assert {*group.get("foods", ()), *group.get("except", ())} - load_catalogue().foods.keys() == set()
    assert set(group["aisles"]) <= set(AISLES)
