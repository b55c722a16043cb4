import pytest

from recipes.foods import near_spellings, nearest_spelling
from recipes.foods.catalogue.spelling import meant_word


def test_near_spellings_come_nearest_first_in_whatever_order_they_are_known():
    known = ["pita", "pasta", "paste", "pastry", "rice"]
    for words in (known, reversed(known)):
        assert near_spellings("past", words, 80) == ["paste", "pasta", "pastry"]


def test_another_first_letter_is_near_only_on_request():
    assert nearest_spelling("beanut", ["peanut"], 80) == ""
    assert nearest_spelling("beanut", ["peanut"], 80, any_start=True) == "peanut"


@pytest.mark.parametrize("typed", ["mozzarrella", "mozzarlla", "mozzerella", "mozzarelal", "mozzarellaa"])
def test_the_gate_mends_a_likely_slip(catalogue, typed):
    assert meant_word(typed, catalogue) == "mozzarella"


@pytest.mark.parametrize("typed", ["buttr", "nozzarella", "mozzarelli", "mozzadella", "mozzrlla"])
def test_the_gate_does_not_guess_at_a_short_word_or_a_bigger_change(catalogue, typed):
    assert meant_word(typed, catalogue) == ""
