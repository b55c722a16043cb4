import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mealplanner.vocabulary import STRICT_DIETS
from recipes.foods import Teachings, analyse, check, load_catalogue
from tests.recipes.foods.verdicts import eater, profile, status

RULED_OUT = {
    "halal": "bacon, lard, red wine, mirin, black pudding, gelatine, marshmallows, animal fat, wild boar, "
    "cochineal, frog's legs, minced meat, beef sausages",
    "kosher": "ham, prawns, squid, oyster sauce, catfish, monkfish, eel, swordfish, skate, shark, caviar, "
    "sturgeon, ostrich, rabbit, mixed game, suet, black pudding, cochineal, gelatine, snails, "
    "alligator, sausage gravy",
    "no_mammal": "beef mince, veal, bacon, mutton, goat, venison, rabbit, bison, kangaroo, gelatine, lard, "
    "suet, beef stock, bone broth, chicken sausages, gummy sweets, liver",
}
ALLOWED = {
    "halal": "lamb, beef mince, chicken, rabbit, prawns, cheddar, red wine vinegar, alcohol-free beer, "
    "vegan black pudding, agar",
    "kosher": "brisket, chicken, venison, salmon, plaice, salmon roe, cheddar, eggs, kosher salt, honey, "
    "vegetable suet",
    "no_mammal": "chicken, duck fat, pheasant, quail, chicken stock, cod, prawns, frog's legs, milk, "
    "goat's cheese, vegetarian gelatine, vegetable suet, vegan sausages",
}


def cases(table):
    return [(diet, food) for diet, foods in table.items() for food in foods.split(", ")]


@pytest.mark.parametrize(("diet", "food"), cases(RULED_OUT))
def test_a_diet_rules_out(diet, food):
    assert status(diet, f"100 g {food}") == "blocked"


@pytest.mark.parametrize(("diet", "food"), cases(ALLOWED))
def test_a_diet_allows(diet, food):
    assert status(diet, f"100 g {food}") == "fits"


@pytest.mark.parametrize(
    ("lines", "steps", "verdict"),
    [
        (["500 g beef mince", "100 g cheddar"], [], "blocked"),
        (["1 chicken", "200 g yogurt"], [], "blocked"),
        (["1 chicken", "100 g dark chocolate"], [], "blocked"),
        (["1 litre stock", "50 g butter"], [], "blocked"),
        (["2 steaks"], ["Baste with butter."], "blocked"),
        (["1 chicken", "400 ml coconut milk", "2 eggs"], [], "fits"),
        (["2 salmon fillets", "50 g butter"], [], "fits"),
    ],
)
def test_kosher_keeps_meat_from_milk(lines, steps, verdict):
    assert status("kosher", *lines, steps=steps) == verdict


def test_a_mixture_names_both_lines_and_a_brand_can_clear_it(catalogue):
    mole = profile("1 chicken", "100 g dark chocolate")
    (reason,) = check(mole, [eater("kosher")], catalogue).reasons
    assert reason.message == (
        "Ada keeps kosher, and “1 chicken” contains poultry while “100 g dark chocolate” may contain milk."
    )
    ours = catalogue.taught(Teachings(free_of={reason.food: frozenset({reason.trait})}))
    assert check(mole, [eater("kosher")], ours).fits


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(sorted(load_catalogue().foods)), min_size=1, max_size=4))
def test_a_recipes_diets_are_those_that_the_gate_passes(foods):
    catalogue = load_catalogue()
    analysis = analyse(lines=[f"100 g {food}" for food in foods], steps=[], servings=2, catalogue=catalogue)
    passed = [diet for diet in STRICT_DIETS if check(analysis.profile, [eater(diet)], catalogue).fits]
    assert list(analysis.diets) == passed
