"""What the optimiser is asked, and what it answers."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field

from recipes.foods import PlanningFacts


@dataclass(frozen=True, slots=True)
class FoodNeed:
    """One food that a recipe calls for. `grams` is for the whole recipe."""

    food: str
    grams: float | None = None
    keeps_days: int | None = None
    pack_grams: float | None = None
    staple: bool = False


@dataclass(frozen=True, slots=True)
class Dish:
    """A recipe, as far as planning cares. Nutrients are per serving."""

    id: int
    title: str
    meal_types: frozenset[str] = frozenset()
    cuisine: str = ""
    protein: str = ""
    tags: frozenset[str] = frozenset()
    minutes: int | None = None
    prep_minutes: int | None = None
    cook_minutes: int | None = None
    servings: float = 4
    calories: float | None = None
    protein_g: float | None = None
    carbs_g: float | None = None
    needs: tuple[FoodNeed, ...] = ()
    facts: PlanningFacts = field(default_factory=PlanningFacts)
    swaps: int = 0  # How many of its lines are swapped, so that it fits.


@dataclass(frozen=True, slots=True)
class Diner:
    """Someone at the table. Targets are for a whole day."""

    id: int
    portion: float = 1.0
    calories: float | None = None
    protein_g: float | None = None
    low_carb: bool = False
    high_protein: bool = False
    child: bool = False


@dataclass(frozen=True, slots=True)
class Side:
    dish_id: int
    diners: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MealToFill:
    """A slot to fill. `allowed` holds the dishes that passed the gate for its diners.

    A `fixed` dish is never changed, but counts in the score and gets portions and a reason.
    `leftovers_of` is the key of the meal at which a fixed meal is cooked, and `sides` are what it has.
    `wish` says why `allowed` is narrowed to a routine's dishes, which may then repeat.
    A meal with two mains is two of these, and the second is `beside` the first's key.
    """

    key: int
    date: dt.date
    meal_type: str
    diners: tuple[int, ...] = ()
    allowed: frozenset[int] = frozenset()
    fixed: int | None = None
    leftovers_of: int | None = None
    max_minutes: int | None = None
    max_prep_minutes: int | None = None
    max_cook_minutes: int | None = None
    sides: tuple[Side, ...] = ()
    wish: str = ""
    beside: int | None = None


@dataclass(frozen=True, slots=True)
class Stock:
    """Something in the pantry. No `grams` means enough. What is `wanted` is used up whatever its date."""

    food: str
    grams: float | None = None
    use_by: dt.date | None = None
    staple: bool = False
    wanted: bool = False
    does_for: frozenset[str] = frozenset()  # Other foods, in whose place a dish can use it.
    since: dt.date = dt.date.min  # Meals before this day have had their food.

    @property
    def names(self) -> frozenset[str]:
        return self.does_for | {self.food}


@dataclass(frozen=True, slots=True)
class Tastes:
    """What the household thinks of dishes. `nearby` is what is planned just outside this plan."""

    ratings: Mapping[int, float] = field(default_factory=dict)
    last_eaten: Mapping[int, dt.date] = field(default_factory=dict)
    preferred: frozenset[int] = frozenset()
    nearby: tuple[tuple[dt.date, int], ...] = ()
    own: frozenset[int] = frozenset()  # Dishes that the household added itself.
    own_first: bool = True
    # What ratings of other dishes suggest, from -1 to 1, and for those above 0 in words.
    leanings: Mapping[int, float] = field(default_factory=dict)
    because: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Problem:
    """A plan to fill.

    Without `repeats` the dishes are a pool: each is placed at most once, as many as can be, and
    spare meals stay open. With `any_meal_type` a dish's meal types are only a preference.
    `shunned` is the week last offered, so that asking again gives a different one.
    """

    dishes: tuple[Dish, ...] = ()
    meals: tuple[MealToFill, ...] = ()
    diners: tuple[Diner, ...] = ()
    stock: tuple[Stock, ...] = ()
    tastes: Tastes = field(default_factory=Tastes)
    leftovers: bool = False
    seed: int = 0
    repeats: bool = True
    any_meal_type: bool = False
    shunned: frozenset[int] = frozenset()
    cook_days: frozenset[int] = frozenset()  # Weekdays from 0. With none, any day.
    month: int | None = None  # The northern month whose season it is.


@dataclass(frozen=True, slots=True)
class MealChoice:
    """What to serve at one meal. `gave_way` says what was relaxed, or why the meal is open."""

    key: int
    dish_id: int | None = None
    portions: Mapping[int, float] = field(default_factory=dict)
    leftovers_of: int | None = None
    reason: str = ""
    gave_way: str = ""
