from typing import Annotated, Literal

from pydantic import Field

from mealplanner.inputs import (
    DISTINCT,
    NO_NUL,
    NUMBER,
    Allergens,
    Date,
    Day,
    Diets,
    Id,
    Input,
    Lines,
    MealTypes,
    Names,
    Note,
    Options,
    SomeLine,
    text,
)

MAX_DAYS = 31
LONGEST_MESSAGE = 2000
FEWEST_SERVINGS, MOST_SERVINGS = 0.25, 200
MOST_ALTERNATIVES = 10

Limit = Annotated[int, Field(ge=0, le=1440), NUMBER]


class Constraints(Options):
    """These add to the household's own rules, and never lift one."""

    allergens: Allergens = []
    diets: Diets = []
    blocked_ingredients: Names = []
    required_tags: Names = []
    blocked_tags: Names = []
    max_prep_minutes: Limit | None = None
    max_cook_minutes: Limit | None = None
    max_minutes: Limit | None = None


class PlanRequest(Options):
    """By default: seven dinners from the next week start."""

    start_date: Date | None = None
    end_date: Date | None = None
    meals_per_day: Annotated[int, Field(ge=1, le=6), NUMBER] | None = None
    meal_types: Annotated[MealTypes, Field(min_length=1)] | None = None
    enabled_days: Annotated[list[Day], Field(min_length=1, max_length=100)] | None = None
    recipe_ids: Annotated[list[Id], Field(max_length=200), DISTINCT] = []
    ingredient_session_id: Id | None = None
    notes: Note = ""
    constraints: Constraints = Constraints()
    leftovers: bool = False
    source: Literal["auto", "library", "new"] = "auto"
    planner: Literal["auto", "agent"] = "auto"


class SlotChange(Input):
    """Fields left out stay as they are."""

    recipe_id: Id | None = Field(None, description="Null empties the slot.")
    enabled: bool = True
    locked: bool = False
    servings: Annotated[float, Field(ge=FEWEST_SERVINGS, le=MOST_SERVINGS), NUMBER] | None = Field(
        None, description="Null goes back to the sum of the eaters' portions."
    )
    eaters: Annotated[list[Id], Field(min_length=1, max_length=100)] = []
    note: Note = ""
    cooked: bool | None = Field(None, description="Null until someone says.")
    confirm_unverified: bool = False


class SwapRequest(Options):
    criteria: Annotated[str, text(200), NO_NUL] = ""


class MoveRequest(Input):
    to_slot: Id


class ChatMessage(Input):
    message: Annotated[str, text(LONGEST_MESSAGE, least=1), NO_NUL]


class PantryLines(Options):
    """A line may end in its own date: "200 g spinach, use by Friday"."""

    lines: Lines
    use_by: Date | None = None
    staple: bool = False


class PantryChange(Input):
    text: SomeLine = ""
    use_by: Date | None = None
    staple: bool = False


class NewSession(Options):
    ingredients: Lines | None = Field(None, description="Leave it out for a snapshot of the pantry.")
