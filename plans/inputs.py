from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from mealplanner.inputs import (
    DISTINCT,
    NUMBER,
    Allergens,
    Date,
    Day,
    Diets,
    Id,
    Input,
    MealTypes,
    Names,
    Note,
)

MAX_DAYS = 31

Limit = Annotated[int, Field(ge=0, le=1440), NUMBER]


class Optional(Input):
    """A null is the same as leaving the field out."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Constraints(Optional):
    """These add to the household's own rules, and never lift one."""

    allergens: Allergens = []
    diets: Diets = []
    blocked_ingredients: Names = []
    required_tags: Names = []
    blocked_tags: Names = []
    max_prep_minutes: Limit | None = None
    max_cook_minutes: Limit | None = None
    max_minutes: Limit | None = None


class PlanRequest(Optional):
    """By default: seven dinners from the next week start."""

    start_date: Date | None = None
    end_date: Date | None = None
    meals_per_day: Annotated[int, Field(ge=1, le=6), NUMBER] | None = None
    meal_types: Annotated[MealTypes, Field(min_length=1)] | None = None
    enabled_days: Annotated[list[Day], Field(min_length=1, max_length=100)] | None = None
    recipe_ids: Annotated[list[Id], Field(max_length=200), DISTINCT] = []
    notes: Note = ""
    constraints: Constraints = Constraints()
    leftovers: bool = False
    source: Literal["auto", "library", "new"] = "auto"
    planner: Literal["auto", "agent"] = "auto"
