import pytest

from mealplanner.llm.attempts import FIRST
from mealplanner.llm.failures import Rejected
from recipes.foods import Eater, load_catalogue
from recipes.generation.writing import FOODS_OFFERED, Order, attempt_recipe, foods_to_offer
from recipes.library.cards import library_cards
from tests.stand_ins.openai_answers import recipe

FOODS = ["allspice", "anchovy", "apple", "asparagus", "aubergine", "avocado"]


@pytest.fixture
def write(model, model_lease, household):
    """The model answers with its good recipe, changed as given, for people who eat anything."""
    order = Order(
        household, "Leek and kale pot", "lunch", 3.5, {}, {}, FOODS, load_catalogue(), lambda card: []
    )

    def attempt(**changes):
        model.script("recipe", lambda request: recipe(request.facts, **changes))
        return attempt_recipe(model_lease, order, FIRST, subject="1")

    return attempt


def lines(*items, quantity="100", unit="g"):
    return [{"item": item, "quantity": quantity, "unit": unit, "preparation": None} for item in items]


def test_nutrition_and_diets_are_computed_whatever_the_model_claims(write, household):
    written = write(extra_item="bacon", tags=["vegan"], nutrition={"calories": 1})

    assert written.nutrition["basis"] == "computed"
    assert written.nutrition["calories"] > 300
    assert "vegan" not in written.diets
    assert (written.id, written.household, written.meal_types) == (None, household, ["lunch"])


def test_odd_but_harmless_text_is_tidied(write):
    written = write(
        title=" Leek\x00 pot ",
        tags=["", "cosy"],
        ingredients=lines("leek", "kale", quantity=200) + lines("salt", quantity="to taste", unit=None),
    )

    assert (written.title, written.tags) == ("Leek pot", ["cosy"])
    assert written.lines == ["200 g leek", "200 g kale", "salt, to taste"]


def test_nonsense_is_rejected_even_for_people_who_eat_anything(write):
    cases = {
        "not known foods": {"ingredients": lines("leek", "moonbeam", "gravel")},
        "several different foods": {"ingredients": lines(*["leek", "kale"] * 4)},
        "no amounts": {"ingredients": lines("leek", "kale", quantity=None, unit=None)},
        "too much": {"ingredients": lines("lard", "sugar", unit="kg")},
        "feeds nobody": {"ingredients": lines("leek", "kale", "apple", quantity="1")},
        "copy the list": {"ingredients": lines(*FOODS)},
        "instructions": {"instructions": []},
        "servings": {"servings": 0},
        "cook_time_minutes": {"cook_time_minutes": -5},
        "name of the dish": {"title": "..."},
        "repeats itself": {"instructions": [{"step": 1, "instruction": "Bake 4 thin layers of " * 4}]},
        "in sentences": {"instructions": [{"step": 1, "instruction": "1"}]},
    }
    for fault, changes in cases.items():
        with pytest.raises(Rejected) as raised:
            write(**changes)
        assert fault in raised.value.feedback


def test_only_foods_that_everyone_can_eat_are_offered(household):
    eaters = [Eater("A", allergens=frozenset({"gluten"})), Eater("B", avoid=("mushrooms",))]

    foods = foods_to_offer(library_cards(household), eaters, load_catalogue())

    assert len(foods) == FOODS_OFFERED
    assert "carrot" in foods
    assert not [name for name in foods if "mushroom" in name or name in ("soy sauce", "plain flour")]
