import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from hypothesis import given, settings
from hypothesis import strategies as st

from recipes.drawing.looks import form_of, helpings_of, load_looks
from recipes.drawing.plating import FORMS, plate_up
from recipes.foods import load_catalogue

CATALOGUE = load_catalogue()
SHAPES = set(re.findall(r'id="([\w-]+)"', Path(finders.find("dishes.svg")).read_text()))


def shapes(title, grams):
    return {mark.shape for mark in plate_up(title, helpings_of(grams, CATALOGUE))}


def test_every_look_is_of_a_known_food_in_a_known_shape():
    looks = load_looks()
    assert looks["foods"].keys() <= CATALOGUE.foods.keys()
    assert {look["shape"] for look in looks["foods"].values() if "shape" in look} <= SHAPES
    assert looks["forms"].keys() == FORMS.keys()


@pytest.mark.parametrize(
    ("title", "form"),
    [("Leek soup with toast", "bowl"), ("Fish pie", "tray"), ("Apple pie", "disc"), ("Steak", "")],
)
def test_the_title_says_what_a_dish_is_served_in(title, form):
    assert form_of(title) == form


def test_a_dish_shows_its_own_foods_and_no_others():
    assert shapes("Supper", {"prawn": 300, "basmati rice": 200, "salt": 3}) == {"plate", "prawn", "grains"}


def test_an_egg_in_a_coating_is_not_drawn():
    foods = {"chicken breast": 400, "egg": 100}
    assert "egg" not in shapes("Schnitzel", foods)
    assert "egg" in shapes("Schnitzel with a fried egg", foods)


def test_a_recipe_of_unknown_foods_gets_a_place_setting():
    assert shapes("Gran's surprise", {"zorbo": 100}) == {"place-setting"}


@settings(max_examples=150)
@given(
    st.sampled_from(["soup", "egg salad", "pie", "bake", "eggs on toast", "tacos", "muffins", "tea", "x"]),
    st.dictionaries(
        st.sampled_from(sorted(load_looks()["foods"])), st.none() | st.floats(0, 1e9), max_size=20
    ),
)
def test_any_foods_are_drawn_alike_each_time_and_stay_on_the_card(title, grams):
    marks = plate_up(title, helpings_of(grams, CATALOGUE))
    assert marks == plate_up(title, helpings_of(dict(reversed(grams.items())), CATALOGUE))
    assert 0 < len(marks) <= 35
    assert all(mark.shape in SHAPES and max(abs(mark.x), abs(mark.y)) <= 40 for mark in marks)
    assert all(re.fullmatch("(#[0-9a-f]{6})?", mark.colour) for mark in marks)
