"""Every word of a line is a food, is dismissed by a named rule, or is a doubt."""

import re
import shutil
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given

from recipes.foods import DATA, Profile, Teachings, clean, read_line
from recipes.foods.catalogue.index import version_of
from recipes.foods.catalogue.traits import TRAITS, trait_label
from recipes.foods.lines.terms import read_terms
from recipes.foods.safety.dismissals import Doubt, Rule
from tests.recipes.foods.test_invariants import CATALOGUE, SEEDED, jumbles
from tests.recipes.foods.verdicts import profile


@SEEDED
@given(jumbles.map(" ".join))
def test_every_word_is_accounted_for(text):
    line = read_line(text, CATALOGUE)
    accounted = " ".join(word.text for word in line.words)
    assert [word for word in re.findall(r"[^\W\d_]+", clean(text)) if word not in accounted] == []
    assert line.recognized == (not any(word.is_doubt for word in line.words))
    counted = {*line.foods, *map(trait_label, TRAITS)}
    assert [word for word in line.words if not counted.issuperset(word.foods)] == []


@pytest.mark.parametrize(
    ("text", "word", "rule"),
    [
        ("2 large onions, chopped", "chopped", Rule.DESCRIPTION),
        ("1 onion, cut into zorbles", "zorbles", Rule.REMARK),
        ("1 cup milk, coconut", "coconut", Rule.BACK_TO_FRONT),
        ("500 g potatoes, such as Zorble", "Zorble", Rule.VARIETY),
        ("1 chilli, seeds removed", "seeds", Rule.PART),
        ("100 g mozzarrella", "mozzarrella", Rule.SPELLING),
    ],
)
def test_a_word_is_dismissed_by_a_rule_that_has_a_name(text, word, rule):
    assert {read.text: read.rule for read in read_line(text, CATALOGUE).words}[word] is rule


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1 cup zorble", Doubt.UNKNOWN_WORD),
        ("1 lemon tart", Doubt.ANOTHER_PRODUCT),
        ("200 g beef-style", Doubt.IMITATION),
        ("2 cups, chopped", Doubt.NO_FOOD),
    ],
)
def test_a_doubt_says_why(text, doubt):
    assert [word.doubt for word in read_line(text, CATALOGUE).words if word.is_doubt] == [doubt]


def test_a_stored_profile_records_what_each_rule_dismissed():
    stored = Profile.from_json(profile("1 onion, cut into zorbles", steps=["Use a butter knife."]).to_json())
    assert "butter knife" in stored.dismissed[Rule.LOOK_ALIKE.name]
    assert "zorbles" in stored.dismissed[Rule.REMARK.name]


def test_a_term_cannot_be_changed():
    (term,) = read_terms("zorble", CATALOGUE)
    with pytest.raises(FrozenInstanceError):
        term.role = "plain"


@pytest.mark.parametrize(
    "name", ["lines/terms.py", "safety/gate.py", "data/catalogue/dairy.toml", "data/usda.csv"]
)
def test_the_version_follows_the_code_and_data_in_every_folder(tmp_path, name):
    package = shutil.copytree(DATA.parent, tmp_path / "foods", ignore=shutil.ignore_patterns("__pycache__"))
    assert version_of(package) == CATALOGUE.version
    with (package / name).open("a") as file:
        file.write("\n")
    assert version_of(package) != CATALOGUE.version


@pytest.mark.parametrize("remark", ["(it needs zorble)", "(this has some zorble)", ", on top of zorble"])
def test_a_remark_that_brings_in_an_unknown_word_is_a_doubt(remark):
    assert read_line(f"200 g rice {remark}", CATALOGUE).unknown.endswith("zorble")


@pytest.mark.parametrize(
    "text", ["1 lemon tart", "2 banana loaves", "1 head cheese", "1 tin Knorr vegetable"]
)
def test_what_made_a_line_a_doubt_can_be_taught(text):
    phrase = read_line(text, CATALOGUE).unknown
    assert phrase and not CATALOGUE.find(phrase)
    assert read_line(text, CATALOGUE.taught(Teachings(names={phrase: ("egg",)}))).recognized
