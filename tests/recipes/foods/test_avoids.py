import pytest

from recipes.foods.safety.gate import Eater, check
from tests.recipes.foods.verdicts import profile


@pytest.mark.parametrize(
    ("word", "blocked", "allowed"),
    [
        ("red meat", "2 lamb chops", "1 chicken"),
        ("no red meat", "2 lamb chops", "1 duck"),
        ("no mushrooms", "100 g shiitake", "1 onion"),
        ("doesn't like olives", "2 tbsp tapenade", "1 onion"),
        ("mushroms", "100 g mushrooms", "1 onion"),
        ("brocoli", "1 head broccoli", "1 cabbage"),
        ("no dairy or spicy food", "2 jalapeños", "1 cup oat milk"),
        ("nut-free", "50 g walnuts", "1 tsp nutmeg"),
        ("offal", "2 lamb kidneys", "1 can kidney beans"),
        ("no zorbles", "1 zorble", "1 onion"),
    ],
)
def test_an_avoid_is_read_as_a_person_types_it(catalogue, word, blocked, allowed):
    eaters = [Eater("Ada", avoid=(word,))]
    assert check(profile(blocked), eaters, catalogue).status == "blocked"
    assert check(profile(allowed), eaters, catalogue).status == "fits"
