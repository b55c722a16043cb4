"""How much protein, starch and vegetable a serving holds. The foods and figures are in `data/plates.toml`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.lines.line import Line
from recipes.foods.planning import PROTEIN, STARCH, VEGETABLE

PLATES = read_data("plates")
_GROUPS: dict[str, str] = {food: group for group, foods in PLATES["groups"].items() for food in foods}
_GROUPS_BY_AISLE = {"meat": "centre", "fish": "centre", "grains": "starch", "produce": "vegetable"}


@dataclass(frozen=True)
class Helpings:
    """Grams in a serving."""

    protein: float  # From protein foods only.
    centre_protein: float  # The part of it from meat, fish, tofu and the like.
    starch_carbs: float
    pulse_carbs: float
    vegetables: float

    def times(self, factor: float) -> "Helpings":
        return Helpings(*(grams * factor for grams in astuple(self)))

    @property
    def shares(self) -> dict[str, float]:
        """Of each part of a plate, how many helpings."""
        grams = {PROTEIN: self.protein, STARCH: self.starch_carbs, VEGETABLE: self.vegetables}
        return {part: amount / PLATES["helping"][part] for part, amount in grams.items()}

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(part for part, share in self.shares.items() if share >= 1)


def helpings_of(
    lines: Sequence[Line], servings: float, catalogue: Catalogue, *, has_dough: bool, names_centre: bool
) -> Helpings:
    """Beside meat or fish, listed or only named in the title, flour is a coating unless it `has_dough`."""
    amounts: defaultdict[str, float] = defaultdict(float)
    pulse_carbs = 0.0
    portions = [(portion, line.optional) for line in lines for portion in line.portions]
    for portion, is_optional in portions:
        food, eaten = catalogue.foods[portion.food], portion.eaten
        kinds = catalogue.kinds(food.name)
        listed = (_GROUPS[kind] for kind in kinds if kind in _GROUPS)
        group = next(listed, _GROUPS_BY_AISLE.get(food.aisle, "nothing"))
        # An optional starch with an amount is bought, so a side would be a second one.
        if is_optional and (group != "starch" or eaten is None):
            continue
        if eaten is None or food.nutrients is None:
            amounts[group] += PLATES["unmeasured"].get(group, 0)
            continue
        grams = eaten / servings
        nutrients = food.nutrients * (grams / 100)
        if group == "vegetable":
            amounts[group] += grams * next((PLATES["shares"][k] for k in kinds if k in PLATES["shares"]), 1)
        elif group in ("starch", "flour"):
            amounts[group] += nutrients.carbs_g
        else:
            amounts[group] += nutrients.protein_g
        if group == "pulse":
            pulse_carbs += nutrients.carbs_g
    has_centre = names_centre or amounts["centre"] >= PLATES["helping"][PROTEIN]
    is_coating = has_centre and not has_dough
    return Helpings(
        protein=amounts["centre"] + amounts["pulse"] + amounts["other_protein"],
        centre_protein=amounts["centre"],
        starch_carbs=amounts["starch"] + (0 if is_coating else amounts["flour"]),
        pulse_carbs=pulse_carbs,
        vegetables=amounts["vegetable"],
    )
