import datetime as dt

import pytest

from plans.pantry.use_by import split_use_by
from tests.plans.editing.changes import seat
from tests.plans.weeks import foods_of, make_plan, slots_of
from tests.web.reading import submit, words_of
from tests.web.refusals import assert_refused

WEDNESDAY = dt.date(2031, 3, 5)


def stock(api, *lines, **fields):
    answer = api.post("/api/pantry", {"lines": lines, **fields})
    assert answer.status_code == 201, answer.content
    return answer.json()["results"]


def ideas_from(api, **session):
    opened = api.post("/api/ingredient-sessions", session)
    assert opened.status_code == 201, opened.content
    return api.get(f"/api/ingredient-sessions/{opened.json()['id']}/recipes").json()["results"]


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("spinach, use by Friday", "2031-03-07"),
        ("spinach (best before 12 March)", "2031-03-12"),
        ("spinach exp. Jan 2", "2032-01-02"),
        ("spinach use by 3 March", "2031-03-03"),
        ("spinach - use by tomorrow", "2031-03-06"),
        ("spinach, use within 3 days", "2031-03-08"),
        ("spinach by next Wed", "2031-03-12"),
        ("spinach use by 25/3", "2031-03-25"),
        ("spinach 2031-04-01", "2031-04-01"),
        ("spinach best before 03/2032", "2032-03-31"),
        ("spinach, best before end: Feb 2032", "2032-02-29"),
        ("spinach BBE 11/31", "2031-11-30"),
        ("spinach bbe 31 March", "2031-03-31"),
        ("spinach best before end 2032", "2032-12-31"),
        ("spinach use by end of February", "2032-02-29"),
        ("spinach BBE 2031-11", "2031-11-30"),
        ("spinach use by 2031/04/05", "2031-04-05"),
        ("spinach 2031/04/05", "2031-04-05"),
        ("spinach sell by 9 Mar", "2031-03-09"),
        ("spinach best by 03-25-31", "2031-03-25"),
        ("spinach best if used by MAR 25 2031", "2031-03-25"),
        ("spinach use or freeze by 25MAR31", "2031-03-25"),
        ("spinach EXP2031 MAR 25", "2031-03-25"),
        ("spinach display until 25.03.2031", "2031-03-25"),
        ("spinach expiration date: 25 03 2031", "2031-03-25"),
        ("spinach B.B.E. 11/32", "2032-11-30"),
        ("spinach EXP: 11/32", "2032-11-30"),
        ("spinach best before AUG 31", "2031-08-31"),
        ("spinach exp 03/25", "2031-03-25"),
        ("spinach use before 31/04/05", "2031-04-05"),
        ("spinach exp 20310405", "2031-04-05"),
        ("spinach BB/MA 2031 AL 05", "2031-04-05"),
        ("spinach UB 25/3/31", "2031-03-25"),
        ("spinach 03/2032", "2032-03-31"),
    ],
)
def test_a_use_by_date_is_read_off_the_end_of_a_line(line, date):
    assert split_use_by(line, WEDNESDAY) == ("spinach", dt.date.fromisoformat(date))


def test_two_digits_are_a_year_on_what_keeps_and_are_refused_where_they_could_be_a_day():
    new_year = dt.date(2027, 1, 1)

    assert split_use_by("rice exp 08/28", new_year) == ("rice", dt.date(2028, 8, 31))
    assert split_use_by("milk use by 01/28", new_year) == ("milk", dt.date(2027, 1, 28))
    with pytest.raises(ValueError, match="for certain"):
        split_use_by("milk exp 01/28", new_year)


def test_a_multiplier_counts_and_an_unclear_amount_is_refused_with_its_readings(api):
    refused = api.post("/api/pantry", {"lines": ["2 250 g butter"]})

    assert "2250 or 2 × 250" in assert_refused(refused, field="lines")
    assert [item["grams"] for item in stock(api, "tinned tomatoes 400g x 3 BBE 03/2040")] == [1200]


@pytest.mark.parametrize("line", ["pesto by Nonna", "pesto by Marco", "bbq sauce", "espresso"])
def test_by_is_also_an_ordinary_word(line):
    assert split_use_by(line, WEDNESDAY) == (line, None)


@pytest.mark.parametrize("date", ["3/4", "30 February", "soonish", "13/2031", "03-04-2031"])
def test_a_date_that_is_not_certain_is_refused_by_its_line_and_nothing_is_added(api, date):
    answer = api.post("/api/pantry", {"lines": ["2 leeks", f"milk, use by {date}"]})

    assert "Line 2" in assert_refused(answer, field="lines")
    assert api.get("/api/pantry").json()["count"] == 0


def test_a_pasted_list_becomes_foods_with_their_amounts_and_dates(api):
    items = stock(api, "- eggs, 1,000 g carrots; feta", "", "spinach, 200 g, use by 2031-03-07", "zorblat")

    assert [(item["food"], item["grams"], item["use_by"]) for item in items] == [
        ("egg", None, None),
        ("carrot", 1000, None),
        ("feta", None, None),
        ("spinach", 200, "2031-03-07"),
        ("", None, None),
    ]


def test_more_of_a_food_tops_it_up_and_an_item_can_be_changed_and_removed(api):
    (first,), (second,) = stock(api, "200 g feta"), stock(api, "100 g feta")
    assert (second["id"], second["grams"]) == (first["id"], 300)

    changed = api.patch(f"/api/pantry/{first['id']}", {"text": "50 g feta", "staple": True}).json()
    assert (changed["grams"], changed["staple"]) == (50, True)
    assert api.delete(f"/api/pantry/{first['id']}").status_code == 204
    assert api.get("/api/pantry").json()["count"] == 0


def test_ideas_pass_the_gate_and_say_what_each_uses_and_lacks(api):
    seat(api, {"name": "Sam", "allergens": ["milk"]})
    stock(api, "garlic", staple=True)

    ideas = ideas_from(api, ingredients=["spinach", "6 eggs", "1 can chickpeas", "onion"])

    scores = [idea["score"] for idea in ideas]
    assert len(ideas) == 15 and scores == sorted(scores, reverse=True) and len(ideas[0]["uses"]) >= 2
    for idea in ideas:
        assert "milk" not in idea["recipe"]["allergens"] + idea["recipe"]["may_contain"]
        assert idea["uses"] and not {"garlic", *idea["uses"]} & set(idea["missing"])
    assert api.get("/api/pantry").json()["count"] == 1


def test_food_past_its_date_gives_no_ideas(api):
    stock(api, "spinach, use by 2020-01-01")

    assert ideas_from(api) == []


def test_a_plan_uses_what_is_due_in_time_and_the_week_shows_it(api, pages):
    stock(api, "200 g spinach, use by 2031-03-04", "2 leeks, use by 2031-03-06", "milk, use by 2031-03-01")

    week = make_plan(api)

    assert any("spinach, due Tuesday" in slot["reasoning"] for slot in slots_of(week)[:2])
    assert any("leek, due Thursday" in slot["reasoning"] for slot in slots_of(week)[:4])
    assert "2 of 2 from the pantry" in words_of(pages.get(f"/plans/{week['plan']['id']}"))


def test_a_plan_uses_fresh_food_that_has_no_date_and_claims_no_date_for_it(api):
    stock(api, "1 cauliflower, 2 leeks, 2 courgettes")

    week = make_plan(api)

    assert {"cauliflower", "leek", "courgette"} <= foods_of(week)
    assert not any("due" in slot["reasoning"] for slot in slots_of(week))


def test_a_plan_made_from_a_session_uses_it_and_not_the_pantry(api):
    stock(api, "2 leeks, use by 2031-03-04")
    session = api.post("/api/ingredient-sessions", {"ingredients": ["2 aubergines", "200 g feta"]}).json()

    week = make_plan(api, end_date="2031-03-05", ingredient_session_id=session["id"])

    assert week["plan"]["ingredient_session_id"] == session["id"]
    assert {"aubergine", "feta"} <= foods_of(week)
    assert not any("leek, due" in slot["reasoning"] for slot in slots_of(week))


def test_the_pages_add_an_item_find_ideas_and_keep_what_was_typed_when_it_is_refused(pages):
    refused = submit(pages, "/pantry", lines="2 leeks\nmilk, use by 3/4")
    assert refused.status_code == 400 and "2 leeks" in refused.text

    submit(pages, "/pantry", lines="2 leeks")

    assert "2 leeks" in words_of(pages.get("/pantry"))
    assert "Uses leek" in words_of(pages.get("/pantry/ideas"))


def test_a_food_that_a_later_catalogue_dropped_does_not_stop_a_plan(api, household):
    household.pantry.create(text="2 snozzcumbers", food="snozzcumber")

    assert make_plan(api, end_date="2031-03-03")["recipes"]
