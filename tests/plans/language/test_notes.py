import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS
from plans.language import Wishes, read_wishes
from recipes.foods import load_catalogue
from tests.plans.language.note_cases import read_notes, rules_in

NUTS = "peanuts, tree_nuts"
SHELLFISH = "crustaceans, molluscs"


def read(text):
    return read_wishes(text, load_catalogue())


EXCLUSIONS = {
    "no peanuts, we have a guest": "peanuts",
    "nut-free please": NUTS,
    "NO NUTS!!!": NUTS,
    "without mushrooms, olives or dairy": "mushroom, olive, milk",
    "guest is allergic to shellfish and sesame": f"{SHELLFISH}, sesame",
    "coeliac": "gluten, gluten_free",
    "Jo is lactose intolerant": "milk",
    "Gran can’t eat pork": "no_pork",
    "we hate aubergines": "aubergine",
    "lamb is off the menu": "lamb",
    "lamb, olives and eggs are off the menu": "lamb, olive, eggs",
    "anything but fish": "fish",
    "we eat everything except celery": "celery",
    "vegetarian this week": "vegetarian",
    "halal": "halal",
    "we keep kosher": "kosher",
    "Sam has alpha-gal syndrome": "no_mammal",
    "no alpha-gal": "no_mammal",
    "no mammal meat": "no_mammal",
    "no non-halal meat": "halal",
    "no fish but lots of chicken": "fish",
    "no more fish": "fish",
    "gluten, dairy and egg free": "gluten, milk, eggs",
    "we want gluten-free pasta": "gluten",
    "chicken and gluten-free bread": "gluten",
    "Sam has a severe peanut allergy": "peanuts",
    "egg and sesame allergies": "eggs, sesame",
    "Sam has an allergy to soya, mustard and lupin": "soy, mustard, lupin",
    "Allergies:\n- peanuts\n- sesame\n\nWe love pasta": "peanuts, sesame",
    "Avoid: eggs; milk": "eggs, milk",
    "Sam is allergic to nuts and Jo to sesame": f"{NUTS}, sesame",
    "Sam and Jo are allergic to eggs": "eggs",
    "no eggs, Sam and Jo are allergic": "eggs",
    "Sam loves peanuts but is allergic to them": "peanuts",
    "Peanuts - Sam is allergic": "peanuts",
    "allergic to prawns": "prawn, crustaceans",
    "don't like prawns": "prawn",
    "nothing with nuts in it": NUTS,
    "nothing that isn't gluten-free": "gluten",
    "please don't put mushrooms in anything": "mushroom",
    "we don't really want any fish": "fish",
    "neither eggs nor fish": "eggs, fish",
    "no nuts milk eggs": f"{NUTS}, milk, eggs",
    "no nuts/sesame": f"{NUTS}, sesame",
    "no peanuts, fish and eggs are fine": "peanuts",
    "we love chicken and rice, eggs are out": "eggs",
    "no peanuts due to an allergy": "peanuts",
    "no peanuts allergy": "peanuts",
    "no meat except chicken": "pescatarian",
    "no red meat": "red meat",
    "no peppers": "bell pepper",
    "nothing too spicy": "spicy",
    "eggs make me ill": "eggs",
    "sesame is not allowed at school": "sesame",
    "Olive hates fish": "fish",
    "no pork, fish on Friday": "no_pork",
    "alergic to penuts": "peanuts, penuts",
    "no brocoli": "brocoli, broccoli",
    "no coriander": "coriander",
    "no seafood, incl. fish sauce": f"fish, {SHELLFISH}, fish sauce",
    "Jo can eat fish, Sam can't": "fish",
    "Sam is not vegetarian but Jo is": "vegetarian",
    "two vegan guests": "vegan",
    "Jo comes out in hives if Sam cooks prawns": "prawn, crustaceans",
    "stay well clear of olives": "olive",
    "milk gives her a rash": "milk",
    "halal only": "halal",
    "alpha-gal, no mammal meat": "no_mammal",
    "meat-free": "vegetarian",
    "no meat": "pescatarian",
    "anything but lamb": "lamb",
    "sesame is the worry": "sesame",
    "tomatoes give Jo heartburn": "tomato",
    "no meat on Friday, fish instead": "pescatarian",
    "no coconut milk": "coconut milk",
    "leave out the olives": "olive",
    "leave the olives out": "olive",
    "low-carb, high protein": "low_carb, high_protein",
}


@pytest.mark.parametrize(("text", "expected"), EXCLUSIONS.items())
def test_an_exclusion_becomes_exactly_its_rules(text, expected):
    assert rules_in(text) == set(expected.split(", "))


@pytest.mark.parametrize(
    "text",
    [
        "no problem with nuts",
        "nuts are not a problem",
        "we're not vegetarian",
        "Jo is no longer vegan",
        "more fish",
        "no more than 30 minutes",
        "Sam isn't allergic to eggs",
        "nobody is allergic to nuts",
        "no allergies",
        "more fish, no allergies",
        "it doesn't have to be gluten-free",
        "we don't have a nut allergy",
        "can't live without cheese",
        "don't forget the fish",
        "we don't mind mushrooms",
        "free-range eggs",
        "a stress-free week",
        "less beef",
        "more vegetarian dinners",
        "We love chicken. Sam has allergies",
        "not too much pasta",
        "nothing but chicken",
        "chicken please, no rush",
        "nothing fancy",
        "Sam is out on Friday",
        "we don't want to spend a fortune",
    ],
)
def test_words_that_only_look_like_an_exclusion_make_no_rule(text):
    assert rules_in(text) == set()


@pytest.mark.parametrize(
    ("text", "likes"),
    [
        ("no fish but lots of chicken", ("chicken",)),
        ("We love Thai food, soup and eggplant", ("thai", "soup", "aubergine")),
        ("Italian please", ("italian",)),
        ("pasta without olives", ("pasta",)),
        ("we love fish. No fish this week", ()),
        ("peanuts", ()),
        ("no dairy but lots of cheddar", ()),
    ],
)
def test_requests_become_likes(text, likes):
    assert read(text).likes == likes


@pytest.mark.parametrize(
    ("text", "overall", "by_day"),
    [
        ("no more than 30 minutes", 30, {}),
        ("nothing over an hour", 60, {}),
        ("20-25 mins or less", 25, {}),
        ("1 hour 15 minutes at most", 75, {}),
        ("quick meals on Monday and Thurs", None, {"monday": 30, "thursday": 30}),
        ("Tuesday and Friday are busy", None, {"tuesday": 30, "friday": 30}),
        ("Mon-Wed: 20 min", None, dict.fromkeys(DAYS[:3], 20)),
        (
            "half an hour on weeknights, 2 hours on Sunday",
            None,
            dict.fromkeys(DAYS[:5], 30) | {"sunday": 120},
        ),
        ("at least 40 minutes", None, {}),
        ("10 minute breakfasts", None, {}),
    ],
)
def test_time_limits_are_read_with_their_days(text, overall, by_day):
    wishes = read(text)
    assert (wishes.max_minutes, wishes.weekday_minutes) == (overall, by_day)


@pytest.mark.parametrize("text", ["no fish on Monday", "On Monday, no fish", "no fish for lunch"])
def test_an_exclusion_for_one_day_covers_the_plan_and_says_so(text):
    assert read(text) == Wishes(
        allergens=frozenset({"fish"}), understood=("No fish (applied to the whole plan)",)
    )


def test_a_time_limit_s_day_is_not_taken_for_an_exclusion_s():
    assert read("no fish, quick on Monday").understood == ("No fish", "At most 30 minutes on Monday")


def test_an_unknown_word_is_still_avoided_and_shown_as_unknown():
    wishes = read("no olives, snozzcumber or eggs")
    assert wishes.avoid == ("olive", "snozzcumber")
    assert "not a food in the catalogue" in wishes.understood[1]


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("No eggs. Make it Feel Festive", "Make it Feel Festive"),
        ("no nuts except almonds", "except almonds"),
        ("sesame is the one to think about", "sesame is the one to think about"),
        ("less beef and lamb", "less beef and lamb"),
        ("Sam has allergies", "Sam has allergies"),
        ("不要花生", "不要花生"),
    ],
)
def test_what_was_not_understood_comes_back_as_typed(text, clause):
    assert read(text).not_understood == (clause,)


def test_an_allergen_in_words_that_were_not_understood_is_ruled_out():
    assert rules_in("sesame is the one to think about") == {"sesame"}
    assert rules_in("I bought celery at the market") == set()


def test_loosely_worded_notes_become_their_rules():
    notes = read_notes(Path(__file__).parent / "notes" / "loose.jsonl")
    misread = {note: rules for note, rules in notes.items() if rules_in(note) != rules}
    lacking = {note for note, rules in misread.items() if rules - rules_in(note)}

    # The known misses. Reading one of them rightly passes, and any other miss fails.
    assert lacking <= {"NO 🥜", "pls keep things mild"}
    assert set(misread) - lacking <= {
        "Jo has outgrown her egg allergy",
        "Max outgrew his soy allergy so thats fine",
        "we're out of eggs",
        "don't need rice, got plenty",
        "why no fish last week? more please",
        "kids hate onions, peppers and anything green",
    }


def test_wishes_are_stored_and_read_back_unchanged():
    wishes = read("no nuts or olives, vegan, lots of soup, quick on Monday. Make it festive")
    assert Wishes.from_json(json.loads(json.dumps(wishes.to_json()))) == wishes


def test_empty_notes_ask_for_nothing():
    assert read(" \n ") == Wishes()


WORDS = "no not free nuts fish and , . but except is allergic to Monday 30 min vegan : zorb love - ( fine \n"
NOTES = st.text(max_size=200) | st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(NOTES)
def test_nothing_written_around_an_exclusion_undoes_it(text):
    wishes = read(f"{text}\nNo sesame.\n{text}")
    assert "sesame" in wishes.allergens
    assert wishes.allergens <= set(ALLERGENS)
    assert wishes.diets <= set(DIETS)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(NOTES, NOTES)
def test_an_allergen_that_is_named_is_never_passed_over_in_silence(before, after):
    wishes = read(f"{before} , lupin , {after}")
    assert "lupin" in " ".join(wishes.understood + wishes.not_understood)
