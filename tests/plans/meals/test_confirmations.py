"""What "I have checked it" covers, and when it is asked for again."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from plans.meals.storage import load_slots
from plans.meals.table import Table
from plans.models import Confirmation, MealPlan, Slot
from recipes.foods.safety import gate
from recipes.library.cards import Card
from recipes.models import Recipe
from tests.plans.editing.changes import accepted, address, change, dishes, move, people, say, seat, swap, undo
from tests.plans.weeks import make_plan
from tests.recipes.samples import STEW, add_recipe
from tests.spare_databases import connected_to, migrate_to, spare_database
from tests.web.reading import form_of

LINES = [*STEW["ingredients"], "2 tbsp zorblat"]
NO_OLIVES = {"type": "avoid", "value": "olives"}
FACTS = ("whose", "member", "place", "text", "allergens", "avoid")


@pytest.fixture
def week(api):
    """Its first meal is confirmed for Sam, the household and the plan. Ana has no rules, and Kit is away."""
    sam = {"name": "Sam", "allergens": ["sesame", "fish"], "avoid": ["Mushrooms"]}
    sam, ana, _ = seat(api, sam, {"name": "Ana"}, {"name": "Kit", "allergens": ["fish"]})
    accepted(api.patch("/api/household", {"preferences": [NO_OLIVES]}))
    week = make_plan(api, end_date="2031-03-05", constraints={"allergens": ["lupin"]})
    recipe = add_recipe(api, ingredients=LINES)["id"]
    change(api, week, 1, eaters=[sam["id"], ana["id"]])
    return change(api, week, 0, recipe_id=recipe, eaters=[sam["id"], ana["id"]], confirm_unverified=True)


def is_asked_again(api, week, **fields):
    answer = api.patch(address(week, 0), {"recipe_id": dishes(week)[0], **fields})
    assert answer.status_code == 200 or answer.json()["error"]["code"] == "unverified", answer.content
    return answer.status_code != 200


def edit_member(api, who, **fields):
    seat(api, *({"id": m["id"]} | (fields if name == who else {}) for name, m in people(api).items()))


@pytest.mark.parametrize(
    ("who", "fields", "asked"),
    [
        ("Sam", {"name": "Samira", "portion": 2}, False),
        ("Sam", {"allergens": ["fish"], "avoid": ["mushrooms"]}, False),
        ("Sam", {"diets": ["high_protein"]}, False),
        ("Kit", {"allergens": ["fish", "peanuts"]}, False),
        ("Sam", {"allergens": ["sesame", "fish", "peanuts"]}, True),
        ("Sam", {"diets": ["vegan"]}, True),
        ("Sam", {"avoid": ["leeks"]}, True),
        ("Ana", {"allergens": ["sesame"]}, True),
    ],
)
def test_only_a_new_rule_of_someone_at_the_meal_asks_again(api, week, who, fields, asked):
    edit_member(api, who, **fields)

    assert is_asked_again(api, week) == asked
    assert not is_asked_again(api, week, confirm_unverified=True)
    assert not is_asked_again(api, week)
    assert Confirmation.objects.count() == 1 + asked


def test_a_new_rule_of_the_household_asks_again(api, week):
    api.patch("/api/household", {"preferences": [NO_OLIVES, {"type": "prefer", "value": "leeks"}]})
    assert not is_asked_again(api, week)

    api.patch("/api/household", {"preferences": [NO_OLIVES, {"type": "avoid", "value": "leeks"}]})
    assert is_asked_again(api, week)


def test_a_new_eater_asks_again_even_under_the_same_name(api, week):
    members = people(api)
    edit_member(api, "Kit", name="Sam")

    assert is_asked_again(api, week, eaters=[members["Kit"]["id"]])


@pytest.mark.parametrize(
    ("edit", "asked"),
    [
        ({"ingredients": ["1 onion", *reversed(LINES)]}, False),
        ({"ingredients": [*LINES, "1 quibbet"]}, True),
        ({"instructions": ["Stir in the frangle."]}, True),
        ({"title": "Sesame lentil stew"}, True),
    ],
)
def test_only_an_edit_that_brings_a_new_doubt_asks_again(api, week, edit, asked):
    accepted(api.patch(f"/api/recipes/{dishes(week)[0]}", edit))

    assert (api.patch(address(week, 0), {"recipe_id": dishes(week)[0]}).status_code == 409) == asked


def test_rewording_the_gates_message_asks_nothing(api, week, monkeypatch):
    monkeypatch.setattr(gate, "_doubt_in_words", lambda entry: "Nobody knows")

    assert not is_asked_again(api, week)


def test_it_travels_with_its_meal_and_comes_back_by_undo(api, week):
    recipe = dishes(week)[0]

    assert move(api, week, 0, 2).status_code == 409  # Kit eats that day.
    assert dishes(accepted(move(api, week, 0, 1)))[1] == recipe
    assert is_asked_again(api, week)
    swap(api, week, 1)
    assert dishes(undo(api, week))[1] == recipe
    assert dishes(undo(api, week))[0] == recipe


def test_an_allergy_stated_later_takes_the_meal_away_and_undo_does_not_bring_it_back(api, week):
    assert dishes(say(api, week, "Sam is allergic to peanuts"))[0] != dishes(week)[0]
    assert dishes(undo(api, week))[0] != dishes(week)[0]


def test_a_table_reads_all_confirmations_in_one_query(api, week):
    for place in (1, 2):
        change(api, week, place, recipe_id=dishes(week)[0], confirm_unverified=True)
    plan, card = MealPlan.objects.get(), Card.of(Recipe.objects.get(id=dishes(week)[0]))
    table, slots = Table(plan.household), load_slots(plan.slots.all())

    with CaptureQueriesContext(connection) as queries:
        assert all(table.admits(slot, slot.main, card) for slot in slots)
    assert len(queries) == 1


def test_stored_sentences_become_facts(django_db_setup):
    sentences = [
        "“1 “best” zorblat, in the tin” is not recognised, so it cannot be checked for Sam.",
        "“frangle” in the method is not recognised, so it cannot be checked for Your household.",
        "The recipe lists no food, so it cannot be checked for this plan's rules.",
    ]
    renamed = ["“1 quibbet” is not recognised, so it cannot be checked for Big Sam."]
    day = "2031-03-03"
    with spare_database("older") as name, connected_to(name):
        model = migrate_to("plans", "0001_initial")
        household = model("households.Household").objects.create(name="Ours")
        sam = household.members.create(name="Sam", allergens=["sesame"])
        household.preferences.create(type="avoid", value="olives")
        job = household.jobs.create(kind="plan")
        plan = household.plans.create(job=job, start_date=day, end_date=day)
        plan.slots.create(date=day, meal_type="lunch", confirmed_doubts=sentences)
        plan.slots.create(date=day, meal_type="dinner", confirmed_doubts=renamed)
        plan.changes.create(before={"1": {"confirmed_doubts": []}, "2": {"confirmed_doubts": sentences}})

        model = migrate_to("plans", "0002_confirmed_doubts_as_facts")

        lunch, dinner = model("plans.Slot").objects.order_by("id")
        assert list(lunch.confirmation.doubts.order_by("id").values_list(*FACTS)) == [
            ("member", sam.id, "line", "1 “best” zorblat, in the tin", ["sesame"], []),
            ("household", None, "method", "frangle", [], ["olives"]),
            ("plan", None, "line", "", [], []),
        ]
        assert dinner.confirmation is None
        assert model("plans.Change").objects.get().before == {
            "1": {"confirmation_id": None},
            "2": {"confirmation_id": lunch.confirmation_id},
        }


def test_a_stale_page_cannot_confirm_a_line_that_it_did_not_show(api, pages, week):
    recipe = add_recipe(api, title="Second stew", ingredients=LINES)["id"]
    path = reverse("meal-change", args=[week["plan"]["id"], Slot.objects.order_by("id")[1].id])

    def choice():
        shown = form_of(pages.get(path, {"q": "second stew"}))
        return {"recipe_id": recipe, "confirm_unverified": "true", "checked_at": shown["checked_at"][0]}

    stale = choice()
    accepted(api.patch(f"/api/recipes/{recipe}", {"ingredients": [*LINES, "1 cup tarblat"]}))

    assert "has changed since that page was opened" in pages.post(path, stale).text
    assert pages.post(path, choice()).status_code == 302
    assert MealPlan.objects.get().slots.filter(dish__recipe=recipe).exists()
