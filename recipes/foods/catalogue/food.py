"""One food of the catalogue, and one appearance of it in a recipe."""

from collections.abc import Mapping
from dataclasses import dataclass, field

AISLES = (
    "produce",
    "bakery",
    "meat",
    "fish",
    "dairy",
    "chilled",
    "frozen",
    "grains",
    "tins",
    "baking",
    "spices",
    "condiments",
    "international",
    "snacks",
    "breakfast",
    "drinks",
    "alcohol",
    "household",
    "none",
)


@dataclass(frozen=True, slots=True)
class Nutrients:
    calories: float = 0.0
    protein_g: float = 0.0
    carbs_g: float = 0.0
    fat_g: float = 0.0
    fiber_g: float = 0.0
    sugar_g: float = 0.0
    sodium_mg: float = 0.0

    def figures(self) -> tuple[float, ...]:
        return tuple(getattr(self, name) for name in self.__slots__)

    def __add__(self, other: "Nutrients") -> "Nutrients":
        return Nutrients(*(a + b for a, b in zip(self.figures(), other.figures(), strict=True)))

    def __mul__(self, factor: float) -> "Nutrients":
        return Nutrients(*(figure * factor for figure in self.figures()))

    def rounded(self) -> "Nutrients":
        return Nutrients(*(round(figure, 1) for figure in self.figures()))


@dataclass(frozen=True, slots=True)
class Pack:
    word: str
    grams: float
    count: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Food:
    name: str
    us: str = ""
    plural: str = ""
    aliases: tuple[str, ...] = ()
    parent: str | None = None
    made_from: tuple[str, ...] = ()
    allergens: frozenset[str] = frozenset()
    may_contain: frozenset[str] = frozenset()
    animal: frozenset[str] = frozenset()
    aisle: str = "none"
    keeps_days: int = 0
    pack: Pack | None = None
    each: Mapping[str, float] = field(default_factory=dict)
    cup_g: float | None = None
    drained: float = 1.0
    edible: float = 1.0
    staple: bool = False
    usda: str = ""
    usda_near: bool = False
    nutrients: Nutrients | None = None  # in 100 g
    contains: frozenset[str] = frozenset()  # allergens, animal origin and alcohol, as traits


@dataclass(frozen=True, slots=True)
class Use:
    """A food as one line has it, after the line's qualifiers. `food` is "" for a bare word like "dairy"."""

    food: str
    contains: frozenset[str]
    may_contain: frozenset[str]
    form: str = ""  # words that make it another thing in the shop: "fresh" pasta, "dairy-free" cream

    @property
    def product(self) -> str:
        """The thing whose label says what it really has. A brand answer is about this."""
        return f"{self.form} {self.food}".strip() if self.form else self.food
