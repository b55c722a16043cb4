import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plans.optimiser import Diner, day_share
from plans.optimiser.nutrition import portions_for
from tests.plans.optimiser.kitchen import dish

DAY = ("breakfast", "lunch", "dinner", "snack")


def plates(*calories, **facts):
    return [(kind, dish(0, calories=kcal, **facts)) for kind, kcal in zip(DAY, calories, strict=False)]


@pytest.mark.parametrize(
    ("meal_types", "share"),
    [(("dinner",), 0.4), (("lunch", "dinner"), 0.75), (DAY[:3], 1), (DAY, 1), (("dinner", "snack"), 0.5)],
)
def test_a_day_without_all_three_main_meals_aims_at_its_share(meal_types, share):
    assert day_share(meal_types) == pytest.approx(share)


def test_a_diner_without_a_target_keeps_their_own_portion():
    assert portions_for(Diner(1, portion=0.6), plates(300, 900)) == [0.6, 0.6]


def test_a_dish_of_unknown_calories_is_taken_to_supply_its_share():
    assert portions_for(Diner(1, calories=2000), plates(500, None, 800)) == [1, 1, 1]


def test_a_protein_target_alone_raises_portions_but_never_cuts_them():
    day = plates(400, 500, 600, protein_g=20)
    assert portions_for(Diner(1, protein_g=90), day) == [1.5] * 3
    assert portions_for(Diner(1, protein_g=30), day) == [1] * 3


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(150, 900), min_size=4, max_size=4), st.floats(0.5, 2))
def test_portions_in_quarters_reach_any_target_between_half_and_double(calories, factor):
    target = sum(calories) * factor
    portions = portions_for(Diner(1, calories=target), plates(*calories))
    assert set(portions) <= {quarters / 4 for quarters in range(2, 9)}
    assert sum(p * kcal for p, kcal in zip(portions, calories, strict=True)) == pytest.approx(target, rel=0.1)
