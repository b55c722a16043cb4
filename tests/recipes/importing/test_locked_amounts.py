from plans.ingredients.recipe_needs import purchases_for
from recipes.foods import load_catalogue, read_line, scale_line
from tests.recipes.importing.files import read

LOCKED = "---\nservings: 2\n---\nBoil @rice{200%g} with @salt{=1%tsp}.\n"


def test_a_cooklang_amount_that_is_locked_is_neither_bought_nor_shown_scaled():
    catalogue, [found] = load_catalogue(), read(LOCKED, "Rice.cook")
    lines = [read_line(text, catalogue) for text in found.ingredients]

    bought = purchases_for(found.ingredients, serves=found.servings, servings=4, catalogue=catalogue)

    assert [(each.name, each.part.quantity, each.part.unit) for each in bought] == [
        ("rice", 400, "g"),
        ("salt", 1, "tsp"),
    ]
    assert [scale_line(line, 2, "metric", catalogue) for line in lines] == [
        "400 g rice",
        "1 tsp salt, fixed amount",
    ]
