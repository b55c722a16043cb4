from plans.optimiser import FoodNeed
from plans.optimiser.dishes import dish_from
from recipes.foods import load_catalogue


def test_a_dish_s_needs_carry_how_its_foods_are_sold_and_kept():
    catalogue = load_catalogue()
    unknown = dict.fromkeys(("minutes", "prep_minutes", "cook_minutes", "calories", "protein_g", "carbs_g"))
    dish = dish_from(
        id=1,
        title="Wilted greens",
        meal_types=["lunch"],
        cuisine=" Greek",
        protein="",
        tags=[],
        servings=2,
        needs={"spinach": 200, "salt": None, "retired food": 5},
        catalogue=catalogue,
        **unknown,
    )
    retired, salt, spinach = dish.needs
    sold = catalogue.foods["spinach"]
    assert spinach == FoodNeed("spinach", 200, sold.keeps_days, sold.pack.grams, staple=False)
    assert salt.staple
    assert retired == FoodNeed("retired food", 5)
    assert dish.cuisine == "greek"
