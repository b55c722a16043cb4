"""Words for a lot whose amount has changed."""

from fractions import Fraction

from plans.ingredients.purchases import piece_grams
from plans.models import PantryItem
from recipes.foods import Catalogue, format_amount, read_line, scale_line

# Words may be this far from the weight, since a cook does not write "2.93 onions".
NEAR_ENOUGH = 0.1


def text_for(item: PantryItem, catalogue: Catalogue) -> str:
    """Its own words with the new amount, as "12 eggs" becomes "8 eggs". Failing that, plain ones."""
    assert item.grams
    was = _grams_in(item.text, catalogue)
    if was:
        factor = Fraction(item.grams / was).limit_denominator(10_000)
        scaled = scale_line(read_line(item.text, catalogue), factor, None, catalogue)
        if abs(_grams_in(scaled, catalogue) / item.grams - 1) <= NEAR_ENOUGH:
            return scaled
    return plain_text(item, item.grams, catalogue)


def plain_text(item: PantryItem, grams: float, catalogue: Catalogue) -> str:
    """So much of it, counted if that comes out nearly whole."""
    food = catalogue.foods.get(item.food)
    several = item.product or (food and food.plural) or item.food
    one = piece_grams(food) if food and food.plural else None
    count = round(grams / one) if one else 0
    if one and count and abs(count * one / grams - 1) <= NEAR_ENOUGH / count:
        return f"{count} {several if count > 1 else item.product or item.food}"
    return f"{format_amount(max(1, round(grams)), 'g', item.household.units)} {several}"


def _grams_in(text: str, catalogue: Catalogue) -> float:
    """0 unless it is one stated amount of one food."""
    line = read_line(text, catalogue)
    is_simple = line.quantity and len(line.portions) == 1 and "+" not in text
    return (line.portions[0].grams or 0) if is_simple else 0
