import datetime as dt
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS, MEAL_TYPES
from plans.language import Call, Scene, interpret, outcomes
from plans.language import messages as reader
from plans.language.answers import offer_taken
from plans.language.classifiers import WEIGHTS_FILE
from plans.language.intents import INTENTS
from plans.language.marks import Clause
from plans.language.parts import Part
from plans.language.vocabulary import ALLERGENS_OF
from recipes.foods import avoided, load_catalogue
from scripts.train_reader import sources_digest
from tests.plans.language.message_cases import SCENES, read_cases

WEEK, TEN_DAYS = SCENES["dinners"], SCENES["ten_days"]
MESSAGES = Path(__file__).parent / "messages"
PLAIN = read_cases(MESSAGES / "plain.jsonl")
CASES = PLAIN + read_cases(MESSAGES / "loose.jsonl")
# Loosely worded messages may get a question though they have a right reading, but only this many.
MOST_ASKED = 60
WORDS = sorted({word for case in CASES for word in case.message.split()})
VOCABULARY = {
    **dict.fromkeys(("day", "to_day"), DAYS),
    **dict.fromkeys(("meal_type", "to_meal_type"), MEAL_TYPES),
    "allergen": ALLERGENS,
    "diet": DIETS,
}


def read(message, scene=WEEK, pending=()):
    return interpret(message, scene, load_catalogue(), pending=pending)


@pytest.fixture(scope="module")
def readings():
    return [(case, case.read()) for case in CASES]


def test_each_message_gets_its_calls_and_none_a_wrong_change(readings):
    missed = [case for case, reading in readings if not case.met_by(reading)]

    assert [case.message for case, reading in readings if case.wrong_changes(reading)] == []
    assert [case.message for case in missed if case in PLAIN] == []
    assert len(missed) <= MOST_ASKED, [case.message for case in missed]
    told = [case for case in missed if "add_allergy" in str(case.calls)]
    assert [case.message for case in told if not case.met_by_a_button(case.read())] == []


@pytest.mark.parametrize(("name", "most_wrong"), [("unseen", 4), ("unseen_everyday", 3)])
def test_messages_that_it_has_not_learnt_from_are_mostly_read_right(name, most_wrong):
    unseen = [(case, case.read()) for case in read_cases(MESSAGES / f"{name}.jsonl")]

    assert sum(case.met_by(reading) for case, reading in unseen) >= 0.85 * len(unseen)
    assert sum(bool(case.wrong_changes(reading)) for case, reading in unseen) <= most_wrong


def test_an_allergy_however_it_is_told_is_saved_or_offered_as_a_button():
    for case in read_cases(MESSAGES / "allergies.jsonl"):
        reading = case.read()
        assert not case.wrong_changes(reading), case.message
        assert case.met_by(reading) or case.met_by_a_button(reading), case.message


def test_an_allergy_that_sounds_like_lifting_one_is_still_a_button_away():
    reading = read("Tom used to love prawns and now he has an allergy to them")

    assert reading.calls or "Tom is allergic to prawns" in reading.choices


def test_a_reaction_beside_another_wish_is_not_passed_over():
    reading = read("Sam was sick after the prawns last week. Swap Friday")
    assert (reading.calls, reading.choices[0]) == ((), "Sam is allergic to prawns")


def test_a_question_never_quotes_nothing(readings):
    assert [case.message for case, reading in readings if "“”" in reading.question] == []


def test_every_choice_that_is_offered_moves_the_request_on(readings):
    offered = [(case, reading, choice) for case, reading in readings for choice in reading.choices]

    assert len(offered) > 100
    for case, asked, choice in offered:
        after = read(choice, SCENES[case.scene], [*case.pending, case.message])
        assert after.calls or after.question != asked.question, (case.message, choice)


@pytest.mark.parametrize("join", [" ", ", ", " and ", " so ", ". "])
def test_an_allergy_beside_another_wish_is_saved_for_its_member_or_asked_about(join):
    allergies = ("Sam is allergic to sesame", "sams alergic to sesami", "Sam has a sesame allergy")
    others = ("swap friday", "we're out on sunday", "Tom loves pasta", "we had fish yesterday", "undo")
    sesame = Call("add_allergy", {"member": "Sam", "allergen": "sesame"})
    for allergy, other in product(allergies, others):
        for message in (allergy + join + other, other + join + allergy):
            calls = read(message).calls
            assert not calls or [call for call in calls if call.name == "add_allergy"] == [sesame], message


@pytest.mark.parametrize("other", ["We love chicken", "Add milk to the list", "We're out of eggs"])
def test_a_food_in_another_wish_is_not_taken_for_the_allergy(other):
    reading = read(f"{other}. Sam has allergies")
    assert (reading.calls, reading.question) == ((), "What is the allergy to?")


def test_every_word_for_an_allergen_is_avoided_as_that_allergen():
    for word, allergens in ALLERGENS_OF.items():
        saved = [call.arguments["value"] for call in read(f"Sam can't have {word}").calls]
        assert {trait for food in saved for trait in avoided(food, load_catalogue()).traits} >= {
            *allergens
        }, word


def test_a_plain_allergy_is_read_by_code_whatever_the_classifiers_guess(monkeypatch):
    def allergies(calls):
        return [call for call in calls if call.name == "add_allergy"]

    monkeypatch.setattr(outcomes, "guesses", lambda marks: [((Part(INTENTS["remark"], Clause(marks)),), 1.0)])

    for message in (
        "Sam is allergic to sesame",
        "sams alergic to sesami",
        "Sam has a severe sesame allergy!",
        "swap Friday, Sam's really allergic to sesame and we like eggs",
    ):
        assert read(message).calls == (Call("add_allergy", {"member": "Sam", "allergen": "sesame"}),), message
    assert len(read("Sam and Tom are both allergic to eggs, milk and soy").calls) == 6
    assert [case.message for case in CASES if case.wrong_changes(case.read())] == []
    assert sum(bool(allergies(case.read().calls)) for case in CASES) > 70


def test_the_weights_are_those_of_today_s_examples():
    advice = "Run `python -m scripts.train_reader`."
    with np.load(WEIGHTS_FILE) as weights:
        assert weights["learnt_from"].item() == sources_digest(), advice


def test_a_recipe_s_title_is_read_as_a_whole():
    scene = replace(WEEK, recipes=("Quick lamb and no-fuss flatbreads",))
    (call,) = read("swap Friday for quick lamb and no-fuss flatbreads", scene).calls
    assert call.arguments == {"day": "friday", "criteria": "Quick lamb and no-fuss flatbreads"}


@pytest.mark.parametrize(
    ("message", "place"),
    [
        ("2", 1),
        ("let's go with the second one please", 1),
        ("I'll take the last", 2),
        ("the lentil one", 0),
        ("Chicken soup sounds good!", 2),
        ("the soup", None),
        ("not the second one", None),
        ("no lentils", None),
        ("no", None),
        ("4", None),
        ("yes", None),
        ("", None),
    ],
)
def test_an_offer_is_taken_by_its_place_or_its_name(message, place):
    assert offer_taken(message, ["Red lentil soup", "Fish pie", "Chicken soup"]) == place


def test_no_does_not_press_a_button_that_starts_with_it():
    asked = "no more olives. maybe skip Friday"
    assert read(asked).choices[0].startswith("No more olives")
    assert not read("no", pending=[asked]).calls
    assert offer_taken("no", ["Skip Friday", "No meal every Friday"]) is None


def test_an_unsure_request_is_not_carried_out_by_answering_for_it(monkeypatch):
    monkeypatch.setattr(reader, "SURE_IF_ANSWERED", 1.1)
    monkeypatch.setattr(reader, "SURE", 1.1)
    reading = read("Friday", pending=["swap it"])
    assert (reading.calls, reading.choices) == ((), ("Change Friday",))


def test_yes_takes_a_lone_offer_and_thanks_does_not():
    assert [offer_taken(said, ["Fish pie"]) for said in ("yes please", "go on then", "thanks")] == [
        0,
        0,
        None,
    ]


@pytest.mark.parametrize(
    "message",
    [
        "Sam is not allergic to sesame any more",
        "Tom no longer has a nut allergy",
        "Tom doesn't have an egg allergy",
        "Sam has outgrown his milk allergy",
        "remove Tom's nut allergy and swap Friday",
        "take the sesame allergy off Sam",
        "Priya is no longer vegan",
        "Priya used to be coeliac",
        "Sam can eat eggs again",
        "stop avoiding mushrooms",
    ],
)
def test_lifting_a_rule_is_sent_to_the_household_page(message):
    reading = read(message)
    assert not reading.calls
    assert "never lifts" in reading.question
    assert "Household page" in reading.question


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("swap the chicken one", ["Chicken tikka masala", "Roast chicken"]),
        ("I'm allergic to eggs", ["Sam", "Priya", "Tom"]),
        ("swap Monday and polish the spoons", ["polish the spoons"]),
        ("skip Friday lunch", ["no lunch", "only dinner"]),
        ("500 people on Friday", ["up to 200"]),
        ("-2 people on Friday", ["up to 200"]),
        ("swap Friday and skip Friday", ["skipped"]),
    ],
)
def test_a_question_names_what_is_in_the_way(message, named):
    assert [words for words in named if words not in read(message).question] == []


def test_a_day_beyond_the_plan_is_asked_about():
    reading = read("skip tomorrow", replace(WEEK, today=dt.date(2027, 3, 7)))
    assert "Monday 1 March to Sunday 7 March" in reading.question


@pytest.mark.parametrize(
    ("message", "date"),
    [
        ("lock Monday", "2027-03-08"),
        ("lock Tuesday", "2027-03-02"),
        ("lock next Tuesday", "2027-03-09"),
        ("lock Tuesday next week", "2027-03-09"),
        ("lock the first Monday", "2027-03-01"),
        ("lock Wednesday 10th", "2027-03-10"),
    ],
)
def test_a_weekday_that_comes_twice_is_the_next_unless_said_otherwise(message, date):
    (call,) = read(message, replace(TEN_DAYS, today=dt.date(2027, 3, 2))).calls
    assert call.arguments["date"] == date


def test_a_skipped_meal_keeps_its_reason():
    assert read("takeaway on Friday").calls == (Call("disable_day", {"day": "friday", "reason": "takeaway"}),)


def test_removing_an_ingredient_does_not_skip_the_meal():
    wish = {"day": "thursday", "criteria": "no mushrooms"}
    assert read("remove the mushrooms from Thursday").calls == (Call("swap_meal", wish),)
    assert not read("remove the mushrooms").calls


def test_a_name_that_is_also_a_word_is_told_by_its_place():
    scene = replace(WEEK, members=("Olive", "Will", "Mary Jane"))
    assert [call.arguments for call in read("Olive hates olives. Will is vegan", scene).calls] == [
        {"type": "avoid", "value": "olives", "member": "Olive"},
        {"member": "Will", "diet": "vegan"},
    ]
    assert read("we will be away on Friday", scene).calls[0].name == "disable_day"
    assert read("Mary is allergic to eggs", scene).calls[0].arguments["member"] == "Mary Jane"


def test_an_answer_completes_the_unclear_wish_and_keeps_the_others():
    calls = read("Thursday", pending=["skip Friday and swap the lasagne"]).calls
    assert calls == (Call("disable_day", {"day": "friday"}), Call("swap_meal", {"day": "thursday"}))


@pytest.mark.parametrize(
    "message",
    [
        "swap Friday, no wait, Thursday",
        "skip Friday, no, Thursday",
        "Friday is too quick",
        "we're away from Friday",
    ],
)
def test_a_correction_or_half_a_wish_changes_nothing(message):
    assert not read(message).calls


def test_away_until_a_day_starts_today():
    days = [call.arguments["day"] for call in read("we're away until Thursday").calls]
    assert days == ["tuesday", "wednesday", "thursday"]


def test_answering_with_two_meals_applies_the_wish_to_each():
    calls = read("lunch and dinner", TEN_DAYS, pending=["swap Friday"]).calls
    assert calls == tuple(
        Call("swap_meal", {"day": "friday", "meal_type": meal}) for meal in ("lunch", "dinner")
    )


@pytest.mark.parametrize("pending", ["swap it", "skip a meal", "Thursday looks great"])
def test_a_question_about_the_plan_is_not_taken_for_an_answer(pending):
    assert read("is Monday spicy?", pending=[pending]) == read("is Monday spicy?")


def test_small_talk_does_not_repeat_a_pending_wish():
    assert not read("thanks", TEN_DAYS, pending=["swap Friday"]).calls


messages = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=40)
scenes = st.sampled_from([WEEK, TEN_DAYS, Scene(WEEK.today, (), ())])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(messages, scenes, st.lists(messages, max_size=3))
def test_any_message_gets_well_formed_calls_or_a_question(message, scene, pending):
    reading = read(message, scene, pending)
    assert reading.question or reading.calls
    assert not reading.question or all(call.name.startswith("add_") for call in reading.calls)
    allowed = {**VOCABULARY, "member": scene.members}
    for call in reading.calls:
        assert all(value in allowed.get(name, [value]) for name, value in call.arguments.items())
