from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mealplanner.inputs import (
    DISTINCT,
    NO_NUL,
    NUMBER,
    Allergens,
    Date,
    Day,
    Days,
    Diets,
    Id,
    Input,
    Lines,
    MealType,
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
Eaters = Annotated[list[Id], Field(min_length=1, max_length=100)]
Role = Literal["main", "side"]
Words = Annotated[str, text(200), NO_NUL]
UseSwaps = Annotated[bool, Field(description="Lets a blocked recipe in, if checked swaps make it fit.")]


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
    max_cost: Annotated[int, Field(ge=1, le=3), NUMBER] | None = Field(
        None, description="The highest `cost` of a recipe that the planner may choose."
    )


class PlanRequest(Options):
    """By default: the household's meals, for seven days from the next week start."""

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
    cook_days: Days | None = Field(None, description="By default the household's. Empty means any day.")
    source: Literal["auto", "library", "new"] = "auto"
    planner: Literal["auto", "agent"] = "auto"
    copy_of: Id | None = Field(None, description="A plan whose meals this one repeats, by weekday.")
    copy_from: Date | None = Field(None, description="Or the first of seven days of accepted meals.")

    @model_validator(mode="after")
    def _one_original(self) -> Self:
        if self.copy_of and self.copy_from:
            raise ValueError("Give copy_of or copy_from, not both.")
        return self


class SlotChange(Input):
    """Fields left out stay as they are."""

    recipe_id: Id | None = Field(None, description="Null empties the slot.")
    words: Words = Field("", description="A meal with no recipe, such as `Dinner at friends'`.")
    enabled: bool = True
    locked: bool = False
    servings: Annotated[float, Field(ge=FEWEST_SERVINGS, le=MOST_SERVINGS), NUMBER] | None = Field(
        None, description="Null goes back to the sum of the eaters' portions."
    )
    eaters: Eaters = []
    note: Note = ""
    cooked: bool | None = Field(None, description="Null until someone says.")
    frozen_id: Id = Field(1, description="Frozen portions to have as the main.")
    cook_afresh: bool = Field(False, description="Cooks its leftovers or frozen dishes on the day instead.")
    confirm_unverified: bool = False
    use_swaps: UseSwaps = False

    @model_validator(mode="after")
    def _not_both(self) -> Self:
        if self.recipe_id and self.words:
            raise ValueError("Give a recipe or words, not both.")
        if "frozen_id" in self.model_fields_set and (self.recipe_id or self.words):
            raise ValueError("Frozen portions take the place of a recipe or words. Give only one.")
        return self


class NewMeal(Options):
    """With either a recipe or words."""

    date: Date
    meal_type: MealType = "dinner"
    recipe_id: Id | None = None
    words: Words = ""
    eaters: Eaters = Field([], description="Everyone by default.")
    confirm_unverified: bool = False
    use_swaps: UseSwaps = False

    @model_validator(mode="after")
    def _one_of_the_two(self) -> Self:
        if bool(self.recipe_id) == bool(self.words):
            raise ValueError("Give either a recipe or some words.")
        return self


class MealDates(Options):
    """By default: seven days from today."""

    start_date: Date | None = None
    end_date: Date | None = None


class NewDish(Options):
    recipe_id: Id
    role: Role = "side"
    eaters: Eaters = Field([], description="By default everyone, or for a main those who have none.")
    confirm_unverified: bool = False
    use_swaps: UseSwaps = False


class DishChange(Input):
    """Fields left out stay as they are."""

    recipe_id: Id = 1
    role: Role = "side"
    eaters: Eaters = []
    spare: Annotated[float, Field(ge=0, le=MOST_SERVINGS), NUMBER] = Field(
        0, description="Extra servings to cook for the freezer."
    )
    confirm_unverified: bool = False
    use_swaps: UseSwaps = False


class SwapRequest(Options):
    criteria: Annotated[str, text(200), NO_NUL] = ""


class MoveRequest(Options):
    """To another meal, or for an accepted meal to any date."""

    to_slot: Id | None = None
    to_date: Date | None = None
    to_meal_type: MealType | None = Field(None, description="With `to_date`. By default the meal's own.")

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if bool(self.to_slot) == bool(self.to_date):
            raise ValueError("Give either to_slot or to_date.")
        return self


class AnotherDay(Input):
    date: Date


class MealTypeChoice(Options):
    meal_type: MealType | None = None


class Placing(Options):
    """Where a page puts a recipe: into a meal as that page showed it, or on an empty day."""

    slot_id: Id | None = None
    shown: str | None = None
    role: Role = "main"
    date: Date | None = None
    meal_type: MealType = "dinner"
    confirm_unverified: bool = False
    use_swaps: UseSwaps = False
    checked_at: str = ""

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if bool(self.slot_id) == bool(self.date):
            raise ValueError("Choose a day.")
        return self


class DishWanted(Options):
    """What a page is to find a recipe for."""

    role: Role = "side"
    eaters: Annotated[list[Id], Field(max_length=100)] = []


class ChatMessage(Input):
    message: Annotated[str, text(LONGEST_MESSAGE, least=1), NO_NUL]


class WeekStart(Options):
    start_date: Date | None = None


class CalendarMessage(ChatMessage):
    start_date: Date | None = Field(None, description="The first of the seven days. Today by default.")


class TasteToForget(Input):
    subject: Annotated[str, text(200, least=1), NO_NUL]


class PantryLines(Options):
    """A line may end in its own date: "200 g spinach, use by Friday"."""

    lines: Lines
    use_by: Date | None = None
    staple: bool = False


class ShownItems(Input):
    item_ids: list[Id]


class PantryChange(Input):
    text: SomeLine = ""
    use_by: Date | None = None
    staple: bool = False
    frozen: bool = Field(False, description="Changing it moves the date, unless you give a new one.")


class NewPortions(Options):
    recipe_id: Id
    servings: Annotated[float, Field(ge=FEWEST_SERVINGS, le=MOST_SERVINGS), NUMBER]
    frozen_on: Date | None = Field(None, description="Today by default.")


class PortionsChange(Input):
    """Fields left out stay as they are."""

    servings: Annotated[float, Field(ge=FEWEST_SERVINGS, le=MOST_SERVINGS), NUMBER] = 1
    frozen_on: Date | None = None


class NewSession(Options):
    ingredients: Lines | None = Field(None, description="Leave it out for a snapshot of the pantry.")
