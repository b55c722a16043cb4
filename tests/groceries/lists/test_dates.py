"""Which meals a list follows, as plans come and go and days pass."""

import pytest

from tests.groceries.family import FRI, MON, NEXT_MON, NEXT_TUE, SAT, SUN, THU, TUE, WED, day
from tests.groceries.shopping import Shopping
from tests.plans.editing.changes import change
from tests.web.reading import words_of


@pytest.fixture
def leeks(family):
    return family.recipe("2 leeks", title="Leek soup")


@pytest.fixture
def carrots(family):
    return family.recipe("3 carrots", title="Carrot soup")


@pytest.fixture
def couscous(family):
    return family.recipe("250 g couscous", title="Couscous")


@pytest.mark.parametrize("pressed", ["never", "before", "after"])
def test_another_plan_for_the_same_days_changes_the_same_list(family, leeks, carrots, pressed):
    shopping = family.list_of(family.plan({MON: leeks, TUE: leeks}))
    shopping.tick("leek")
    shopping.add("2 lemons")
    second = family.draft({MON: carrots, TUE: leeks})
    if pressed == "before":
        assert family.list_of(second).id == shopping.id
    assert family.wanted() == [("lemon", 2)]

    family.accept(second)

    if pressed == "after":
        assert family.list_of(second).id == shopping.id
    assert family.wanted() == [("carrot", 3), ("lemon", 2)]
    assert shopping.items["leek"]["checked"]
    assert family.shop().id == shopping.id


def test_a_list_for_a_draft_follows_it_and_then_the_calendar(family, leeks, carrots):
    family.plan({MON: leeks, TUE: leeks})
    draft = family.draft({MON: carrots})
    shopping = family.list_of(draft)
    assert (family.wanted(), shopping.read()["plan_id"]) == ([("carrot", 3)], draft["plan"]["id"])

    family.accept(draft)

    assert family.wanted() == [("carrot", 3), ("leek", 2)]


def test_a_second_draft_takes_over_the_first_ones_list(family, leeks, carrots):
    shopping = family.list_of(family.draft({MON: leeks, TUE: carrots}))
    shopping.tick("leek")

    assert family.list_of(family.draft({WED: leeks})).id == shopping.id
    assert (family.wanted(), shopping.amounts) == ([], {"leek": (2, None)})


@pytest.mark.parametrize("accepted_first", [False, True])
def test_a_plan_that_overlaps_stretches_the_list(family, leeks, carrots, accepted_first):
    shopping = family.list_of(family.plan({MON: leeks, SUN: leeks}))
    next_friday = FRI + 7  # Too late to be Sunday's leftovers.
    second = family.draft({SUN: carrots, next_friday: carrots}, SUN, next_friday)
    if not accepted_first:
        assert family.list_of(second).id == shopping.id
        assert family.wanted() == [("carrot", 3), ("leek", 4)]
    family.accept(second)

    assert family.list_of(second).id == shopping.id
    assert family.wanted() == [("carrot", 6), ("leek", 2)]


def test_dates_across_two_lists_leave_each_day_on_one(family, leeks, carrots):
    family.plan({MON: leeks, WED: leeks, FRI: carrots, SUN: carrots})
    early, late = family.list_for(MON, TUE), family.list_for(THU, FRI)

    assert family.list_for(MON, SUN).id == late.id
    assert (early.amounts, late.amounts) == ({"leek": (4, None)}, {"carrot": (6, None)})
    assert "3 March to 5 March are on another list" in words_of(family.pages.get(late.page))


def test_a_long_list_is_not_stretched_for_ever(family, leeks):
    family.plan({MON: leeks})
    first = family.list_for(MON, 13)

    second = family.list_for(13, 20).read()

    assert second["id"] != first.id
    assert (second["start_date"], second["end_date"]) == (day(14), day(20))


@pytest.mark.parametrize("days", [{}, {"start_date": day(TUE), "end_date": day(MON)}, {"start_date": "soon"}])
def test_bad_dates_make_no_list(family, days):
    assert family.pages.post("/lists/for-dates", days).status_code == 400
    assert family.api.get("/api/grocery-lists").json()["results"] == []


def test_a_deleted_plans_meals_stay_until_their_days_are_planned_again(family, leeks, carrots):
    week = family.plan({MON: leeks, TUE: carrots})
    shopping = family.list_of(week)
    family.delete(week)
    assert family.wanted() == [("carrot", 3), ("leek", 2)]

    second = family.plan({MON: carrots, WED: carrots})

    assert family.list_of(second).id == shopping.id
    assert family.wanted() == [("carrot", 6)]
    change(family.api, second, MON, enabled=False)
    assert family.wanted() == [("carrot", 3)]


def test_a_list_for_dates_stops_buying_for_a_deleted_plan(family, leeks, carrots):
    family.plan({MON: leeks}, MON, MON)
    week = family.plan({TUE: carrots}, TUE, TUE)
    family.list_for(MON, SUN)

    family.delete(week)

    assert family.wanted() == [("leek", 2)]


def test_a_list_made_midweek_leaves_out_past_days_for_good(family, leeks, carrots):
    week = family.plan({MON: leeks, WED: carrots})
    family.on(WED)
    shopping = family.list_of(week)
    assert shopping.amounts == {"carrot": (3, None)}

    family.on(NEXT_MON)

    assert shopping.amounts == {"carrot": (3, None)}


@pytest.mark.parametrize("cooked", [None, True, False])
def test_a_meal_that_is_over_asks_for_nothing_and_its_ticks_stay_quiet(family, cooked):
    week = family.plan({MON: family.recipe("2 leeks", "3 carrots")})
    shopping = family.list_of(week)
    ticked = shopping.tick("leek")

    family.on(TUE if cooked is None else MON)
    change(family.api, week, MON, cooked=cooked)

    assert shopping.items == {"leek": ticked}


def test_what_a_past_meal_used_does_not_cover_a_new_one(family, couscous):
    week = family.plan({MON: couscous, THU: couscous})
    shopping = family.list_of(week)
    ticked = shopping.tick("couscous")
    family.on(WED)
    assert shopping.items["couscous"] == ticked

    family.serve(week, FRI, couscous)
    assert family.wanted() == [("couscous", "250 g more")]

    family.on(SAT)
    assert family.wanted() == []


def test_what_was_not_cooked_covers_a_new_meal(family, couscous):
    week = family.plan({MON: couscous, THU: couscous})
    family.list_of(week).tick("couscous")
    family.on(WED)

    change(family.api, week, MON, cooked=False)
    family.serve(week, FRI, couscous)

    assert family.wanted() == []


@pytest.mark.parametrize(("days_ago", "bought"), [(0, 250), (3, 500)])
def test_a_tick_is_for_the_meals_that_were_still_to_come(family, couscous, days_ago, bought):
    week = family.plan({MON: couscous, THU: couscous})
    shopping = family.list_of(week)
    item = shopping.items["couscous"]
    family.clock.advance(days=3, seconds=30)

    item = shopping.change(item, checked=True, seconds_ago=days_ago * 86400)

    assert (item["quantity"], item["extra"]) == (bought, "")
    family.serve(week, FRI, couscous)
    assert family.wanted() == [("couscous", "250 g more")]


def test_an_old_list_reads_as_it_did(family):
    family.api.post("/api/pantry", {"lines": ["olive oil"]})
    shopping = family.list_of(family.plan({MON: family.recipe("2 leeks", "3 carrots", "1 tbsp olive oil")}))
    shopping.tick("leek")
    before = shopping.items
    family.on(WED)
    shopping.read()

    family.on(NEXT_MON)

    assert shopping.items == before
    assert shopping.tick("carrot") == before["carrot"] | {"checked": True}


def test_today_and_shop_stay_with_the_coming_meals(family, leeks, carrots):
    def today():
        return words_of(family.pages.get("/"))

    week = family.plan({MON: leeks})
    Shopping(family.api, name="Before")
    assert "1 meal from Monday 3 March has no shopping list" in today() and "is done" not in today()

    this = family.list_of(week)
    Shopping(family.api, name="Party")
    assert "1 thing on Week of 3 March" in today() and family.shop().id == this.id

    this.tick("leek")
    assert "The shopping is done" in today() and family.shop().id == this.id

    later = family.plan({NEXT_MON: carrots}, NEXT_MON, NEXT_TUE)
    assert "no shopping list" in today() and "is done" not in today()

    waiting = family.list_of(later)
    assert "1 thing on Week of 10 March" in today() and family.shop().id == waiting.id

    this.tick("leek", False)
    assert family.shop().id == this.id
