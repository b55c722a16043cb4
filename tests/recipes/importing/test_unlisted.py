import pytest

from recipes.foods import Eater, Teachings, analyse, check, load_catalogue
from recipes.importing.formats.fields import missing_link
from recipes.importing.found import unlisted

LINES = [unlisted(), unlisted("Toppings:"), unlisted("2 carrots"), missing_link(""), missing_link("sauce")]


def read(line, catalogue):
    return analyse(lines=["200 g rice", line], steps=[], servings=2, catalogue=catalogue)


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("foods", [(), ("rice",)])
def test_no_teaching_lifts_an_unlisted_line(line, foods):
    phrases = ["unlisted", "unlisted ingredient", "unlisted ingredients of the linked recipe", line.lower()]
    taught = load_catalogue().taught(Teachings(dict.fromkeys(phrases, foods)))
    stored = read(line, load_catalogue())

    assert stored.unknown_phrases == ()
    assert read(line, taught).unrecognized == (line,)
    assert not check(stored.profile, [Eater("Ada", frozenset({"eggs"}))], taught).fits


@pytest.mark.parametrize(
    "line",
    [
        unlisted("30 g peanuts"),
        unlisted("For the topping, my aunt likes peanuts."),
        missing_link("peanut dip"),
    ],
)
def test_the_foods_in_an_unlisted_line_count(line):
    assert "peanuts" in read(line, load_catalogue()).allergens
