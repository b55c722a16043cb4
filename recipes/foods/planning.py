"""What the planner knows of a recipe beyond its safety and nutrition."""

from dataclasses import asdict, dataclass
from typing import Any

PROTEIN, STARCH, VEGETABLE = "protein", "starch", "vegetable"
MEAL, MAIN, SIDE, OTHER = ROLES = ("meal", "main", "side", "other")


@dataclass(frozen=True)
class PlanningFacts:
    gives: tuple[str, ...] = ()  # The parts of a plate of which a serving has a real helping.
    wants: tuple[str, ...] = ()  # Of a main, the parts that its sides should give, the most missed first.
    price: float = 1.5  # Of a serving, from 1 (cheap) to 3 (dear). Rounded, it is the recipe's `cost`.
    hot: bool = False
    high_mercury: bool = False
    family_dish: bool = False
    # From January, north of the equator: from -1 (out of season) to 1 (at its best). Empty: any time.
    season: tuple[float, ...] = ()
    keeps_days: int = 3  # In the fridge, once cooked.
    freezes: bool = False

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "PlanningFacts":
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
        return cls(**fields)
