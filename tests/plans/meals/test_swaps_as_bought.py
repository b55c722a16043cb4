"""A swap is only as safe as what the list sends someone to buy."""

from itertools import combinations

from plans.ingredients.purchases import needed_for
from recipes.foods import load_catalogue, read_line
from recipes.foods.swaps.rules import swap_data


def swapped_lines():
    for row in swap_data()["swaps"]:
        labels = row.get("labels", ())
        yield from (f"100 g {name}" for name in row.get("use", ()))
        yield from (f"100 g {label} {food}" for label in labels for food in row["of"])
        yield from (f"100 g {one} {other} {row['of'][0]}" for one, other in combinations(labels, 2))


def test_the_list_names_a_product_with_no_allergen_that_the_swap_lacks():
    catalogue, wrong = load_catalogue(), []
    for text in swapped_lines():
        line = read_line(text, catalogue)
        for purchase in needed_for(text, catalogue) if line.recognized else ():
            bought = read_line(purchase.name, catalogue)
            if {*bought.allergens, *bought.may_contain} - {*line.allergens, *line.may_contain}:
                wrong.append((text, purchase.name))
    assert wrong == []
