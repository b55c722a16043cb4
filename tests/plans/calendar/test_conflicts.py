"""The answer to an action lists the accepted meals that no longer fit."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from mealplanner.jobs import runner
from tests.plans.calendar.unfit import (
    NEXT_MONDAY,
    REPLACE,
    accept,
    add_dish,
    add_mia,
    conflicts,
    dinners_of,
    draft_of,
    give,
    ids_of,
    listed_on,
    notice_on,
    satay,
    slot_ids,
    stew_with,
)
from tests.plans.editing.changes import accepted, address, change, people, say, undo
from tests.plans.weeks import MONDAY, allergens_of, ask, reread, slots_of
from tests.recipes.samples import STEW, add_recipe
from tests.web.refusals import assert_refused

WITH_A_BODY = {"Prefer": "return=representation"}
PEANUTS = {"allergens": ["peanuts"]}


@pytest.fixture
def weeks(api):
    recipe_id = satay(api)
    return dinners_of(api, recipe_id), dinners_of(api, recipe_id, start=NEXT_MONDAY)


def test_a_new_member_is_answered_with_every_weeks_meals_but_no_drafts(api, stranger, weeks):
    draft_of(api, satay(api, "Nutty pot"))
    rows = add_mia(api, **PEANUTS)["conflicts"]

    assert rows == conflicts(api)
    assert [(row["date"], row["title"]) for row in rows] == [
        (MONDAY, "Satay stew"),
        (NEXT_MONDAY, "Satay stew"),
    ]
    assert "Mia" in rows[0]["problem"]
    assert add_mia(stranger, **PEANUTS).get("conflicts") is None


def test_an_answer_with_conflicts_can_be_sent_back(api, weeks):
    add_mia(api)
    mia = give(api, "Mia", **PEANUTS)
    household = accepted(
        api.patch("/api/household", {"preferences": [{"type": "avoid", "value": "lentils"}]})
    )
    recipe = accepted(api.patch(f"/api/recipes/{weeks[0]['recipes'][0]['id']}", {"servings": 3}))

    assert ids_of(mia["conflicts"]) == ids_of(household["conflicts"]) == slot_ids(*weeks)
    assert ids_of(give(api, "Mia", **mia)["conflicts"]) == slot_ids(*weeks)
    assert accepted(api.patch("/api/household", household)) == household
    assert accepted(api.patch(f"/api/recipes/{recipe['id']}", recipe))["conflicts"] == recipe["conflicts"]


def test_editing_a_recipe_lists_its_meals(api):
    add_mia(api, **PEANUTS)
    recipe_id = add_recipe(api)["id"]
    week = dinners_of(api, recipe_id)
    edited = api.patch(f"/api/recipes/{recipe_id}", {"ingredients": [*STEW["ingredients"], "9 peanuts"]})

    assert ids_of(edited.json()["conflicts"]) == slot_ids(week)


def test_teaching_and_forgetting_list_the_meals(api, pages):
    add_mia(api, **PEANUTS)
    taught = api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["leek"]}).json()
    week = dinners_of(api, stew_with(api, "1 tbsp zorble"))
    forgotten = api.delete(f"/api/teachings/{taught['id']}", headers=WITH_A_BODY).json()
    again = api.post("/api/teachings/names", {"phrase": "zorble", "foods": ["peanuts"]}).json()

    assert taught.get("conflicts") is None
    assert ids_of(forgotten["conflicts"]) == ids_of(again["conflicts"]) == slot_ids(week)
    assert len(listed_on(pages.post(f"/foods/teachings/{again['id']}/forget", follow=True))) == 1


def test_taking_back_a_brands_answer_lists_the_meals(api):
    add_mia(api, allergens=["milk"])
    api.post("/api/teachings/brands", {"food": "dark chocolate", "free_of": ["milk"]})
    week = dinners_of(api, stew_with(api, "20 g dark chocolate"))
    answer = api.post(
        "/api/teachings/brands", {"food": "dark chocolate", "may_have": ["milk"], "free_of": []}
    )

    assert ids_of(answer.json()["conflicts"]) == slot_ids(week)


def test_forgetting_a_titles_answer_lists_the_meals(api):
    add_mia(api, **PEANUTS)
    recipe_id = add_recipe(api, title="Peanut stew")["id"]
    answers = f"/api/recipes/{recipe_id}/title-answers"
    accepted(api.post(answers, {"subject": "peanut", "answer": "none"}))
    week = dinners_of(api, recipe_id)

    forgotten = accepted(api.post(answers, {"subject": "peanut", "answer": "forget"}))
    assert ids_of(forgotten["conflicts"]) == slot_ids(week)


def test_accepting_a_stale_draft_and_deleting_a_later_plan_list_the_meals(api, pages):
    stale = draft_of(api, satay(api))
    add_mia(api, **PEANUTS)
    assert ids_of(accept(api, stale)["conflicts"]) == slot_ids(stale)
    assert len(listed_on(pages.post(f"/plans/{stale['plan']['id']}/accept", follow=True))) == 1

    safe = add_recipe(api)["id"]
    later = dinners_of(api, safe)
    assert later.get("conflicts") is None
    assert ids_of(api.delete(address(later), headers=WITH_A_BODY).json()["conflicts"]) == slot_ids(stale)
    later = dinners_of(api, safe)
    assert len(listed_on(pages.post(f"/plans/{later['plan']['id']}/discard", follow=True))) == 1


def test_removing_the_only_eater_hands_the_meal_to_those_who_stay(api, pages, weeks):
    (alex,) = people(api).values()
    add_mia(api, **PEANUTS)
    change(api, weeks[0], 0, eaters=[alex["id"]])
    assert ids_of(conflicts(api)) == slot_ids(weeks[1])

    assert len(listed_on(pages.post(f"/household/members/{alex['id']}/remove", follow=True))) == 2


def test_a_diner_with_no_main_is_listed(api):
    (alex,) = people(api).values()
    week = dinners_of(api, satay(api))
    main = week["plan"]["slots"][0]["dishes"][0]
    mia = add_mia(api)
    add_dish(api, week, 0, add_recipe(api)["id"], role="main", eaters=[mia["id"]])
    accepted(api.patch(f"{address(week, 0)}/dishes/{main['id']}", {"eaters": [alex["id"]]}))

    (row,) = add_mia(api, name="Kit")["conflicts"]
    assert row["problem"] == "Kit has no main dish."


def test_changing_a_meal_lists_what_it_leaves_unfit(api):
    today = api.get("/api/household").json()["today"]
    week = dinners_of(api, satay(api), start=today)
    change(api, week, 0, cooked=True)
    mia = add_mia(api, **PEANUTS)
    assert mia.get("conflicts") is None
    assert ids_of(change(api, week, 0, cooked=None)["conflicts"]) == slot_ids(week)

    own = add_dish(api, week, 0, add_recipe(api)["id"], role="main", eaters=[mia["id"]])
    assert own.get("conflicts") is None
    hers = own["plan"]["slots"][0]["dishes"][1]
    (row,) = accepted(api.delete(f"{address(week, 0)}/dishes/{hers['id']}"))["conflicts"]
    assert row["problem"] == "Mia has no main dish."


def test_saving_a_member_lists_the_meals_and_one_press_replaces_them(api, pages, weeks):
    saved = pages.post(
        "/household/members/new", {"name": "Mia", "portion": 1, "another": ""} | PEANUTS, follow=True
    )
    first, second = listed_on(saved)
    assert first.startswith("Mon 3 Mar, dinner: Satay stew")
    assert second.startswith("Mon 10 Mar")
    assert "Mia" in first

    (form,) = notice_on(saved).xpath(".//form")
    (in_another_tab,) = notice_on(pages.get("/household")).xpath(".//form")
    done = pages.post(form.action, dict(form.fields), follow=True)
    assert done.redirect_chain == [("/household/members/new", 302)]
    assert done.text.count("in place of Satay stew") == 2
    assert notice_on(done) is None
    assert (
        "Nothing needed changing." in pages.post(form.action, dict(in_another_tab.fields), follow=True).text
    )


@pytest.mark.parametrize(
    "settle", [{"enabled": False}, {"recipe_id": None}, {"cooked": True}, {"eaters": None}], ids=str
)
def test_today_week_and_the_list_warn_until_the_meal_is_settled(api, pages, settle):
    (alex,) = people(api).values()
    today = api.get("/api/household").json()["today"]
    week = dinners_of(api, satay(api), start=today)
    shopping = api.post("/api/grocery-lists", {"plan_id": week["plan"]["id"]}).json()
    paths = ["/", "/week", f"/lists/{shopping['id']}", "/household"]
    add_mia(api, **PEANUTS)
    assert [len(listed_on(pages.get(path, follow=True))) for path in paths] == [1] * 4

    change(api, week, 0, **({"eaters": [alex["id"]]} if "eaters" in settle else settle))
    assert [listed_on(pages.get(path, follow=True)) for path in paths] == [[]] * 4


def test_confirming_a_doubt_settles_its_meal(api):
    recipe_id = stew_with(api, "1 tbsp zorble")
    week = dinners_of(api, recipe_id)
    assert add_mia(api, **PEANUTS)["conflicts"]

    change(api, week, 0, recipe_id=recipe_id, confirm_unverified=True)
    assert conflicts(api) == []


def test_an_open_list_hears_of_a_new_allergy_at_its_next_poll(api, pages, weeks):
    def poll(version):
        return pages.get(f"/lists/{shopping['id']}", headers={"List-Version": version})

    add_mia(api)
    shopping = api.post("/api/grocery-lists", {"plan_id": weeks[0]["plan"]["id"]}).json()
    party = api.post("/api/grocery-lists", {"name": "Party"}).json()
    before = poll("").context["version"]
    give(api, "Mia", **PEANUTS)

    warned = poll(before)
    assert len(listed_on(warned)) == 2
    assert poll(warned.context["version"]).status_code == 204
    assert notice_on(pages.get(f"/lists/{party['id']}")) is None
    give(api, "Mia", allergens=[])
    assert notice_on(poll(warned.context["version"])) is None


def test_a_drafts_list_warns_of_the_drafts_meals(api, pages):
    shopping = api.post("/api/grocery-lists", {"plan_id": draft_of(api, satay(api))["plan"]["id"]}).json()
    add_mia(api, **PEANUTS)

    assert "1 meal of the draft no longer fits" in pages.get(f"/lists/{shopping['id']}").text


def test_an_accepted_week_warns_once_and_a_draft_warns_of_its_own_meals(api, pages, weeks):
    draft = draft_of(api, satay(api, "Nutty pot"))
    add_mia(api, **PEANUTS)
    on_calendar, drafted = (
        pages.get(f"/plans/{week['plan']['id']}", follow=True) for week in (weeks[0], draft)
    )

    assert len(listed_on(on_calendar)) == 2
    assert "not fit the people eating" not in on_calendar.text
    assert "1 meal does not fit the people eating" in drafted.text


def test_the_warning_takes_no_more_queries_for_more_plans(api, pages):
    def queries():
        pages.get("/household")
        with CaptureQueriesContext(connection) as made:
            pages.get("/household")
        return len(made)

    dinners_of(api, satay(api))
    add_mia(api, **PEANUTS)
    few = queries()
    give(api, "Mia", allergens=[])
    dinners_of(api, satay(api, "Nutty pot"), satay(api, "Nutty pan"), start=NEXT_MONDAY)
    assert len(give(api, "Mia", **PEANUTS)["conflicts"]) == 3

    assert queries() <= few


def test_the_chat_replaces_its_own_meals_and_lists_other_weeks(api, pages, weeks):
    add_mia(api)
    reply = say(api, weeks[0], "Mia is allergic to peanuts")

    assert reply["changed"] == slot_ids(weeks[0])
    assert "1 accepted meal no longer fits:\nMonday dinner (10 Mar), Satay stew." in reply["response"]
    shown = {"HX-Request": "true", "HX-Current-URL": "http://testserver/week?from=here"}
    notice = notice_on(pages.get(f"/plans/{weeks[0]['plan']['id']}", headers=shown, follow=True))
    assert notice.xpath(".//input[@name='next']/@value") == ["/week?from=here"]
    assert ids_of(undo(api, weeks[0])["conflicts"]) == slot_ids(weeks[1])
    assert accepted(api.post(REPLACE)).get("conflicts") is None


@pytest.mark.parametrize("more", ["", ". Skip Tuesday"])
def test_an_allergy_is_saved_while_its_plan_is_being_made(api, more):
    add_mia(api)
    week = ask(api, source="library").json()
    assert_refused(api.post(f"{address(week)}/chat", {"message": "Skip Tuesday"}), status=409)

    reply = say(api, week, f"Mia is allergic to milk{more}")
    assert reply["response"].startswith("Saved: Mia is allergic to milk.")
    assert ("Nothing else has changed" in reply["response"]) == bool(more)
    assert "before it is ready" in reply["response"]
    assert people(api)["Mia"]["allergens"] == ["milk"]
    runner.run(week["job"]["id"])
    made = reread(api, week)
    assert len({slot["recipe_id"] for slot in slots_of(made)} - {None}) == 7
    assert "milk" not in allergens_of(made)
