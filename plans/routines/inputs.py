from typing import Annotated, Self

from pydantic import Field, model_validator

from mealplanner.inputs import DISTINCT, NO_NUL, Day, Id, Input, MealType, Options, text

Days = Annotated[list[Day], Field(min_length=1, max_length=100), DISTINCT]
ThemeWords = Annotated[str, text(100), NO_NUL]
ShortNote = Annotated[str, text(200), NO_NUL]
Away = Annotated[list[Id], Field(max_length=100), DISTINCT]

# A routine has exactly one of these.
KINDS = ("recipe_id", "theme", "skip", "away")


class NewRoutine(Options):
    """With one of `recipe_id`, `theme`, `skip` and `away`."""

    days: Days
    meal_type: MealType = "dinner"
    recipe_id: Id | None = None
    theme: ThemeWords = Field("", description="A dish, cuisine, food, diet or manner, such as `tacos`.")
    skip: bool = False
    note: ShortNote = Field("", description="What a skipped meal says, such as `Takeaway`.")
    away: Away = Field([], description="Member ids.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in KINDS) != 1:
            raise ValueError("Give one of these: a recipe, a theme, skip, or who is away.")
        return self


class RoutineChange(Input):
    """Fields left out stay as they are, but a recipe, theme, skip or away takes the place of the others."""

    days: Days = ["monday"]
    meal_type: MealType = "dinner"
    recipe_id: Id | None = None
    theme: ThemeWords | None = None
    skip: bool = False
    note: ShortNote = ""
    away: Away = []
