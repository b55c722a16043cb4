from typing import Annotated, Literal

from pydantic import Field

from groceries.lists.aisles import AISLES
from mealplanner.inputs import (
    DISTINCT,
    NO_NUL,
    NUMBER,
    Date,
    Id,
    Input,
    Name,
    Options,
    SomeLine,
    one_of,
    text,
)
from recipes.inputs import Servings


class NewList(Options):
    """For a plan, for the accepted meals between two dates or of this week, or empty."""

    name: Name = "Shopping"
    plan_id: Id | None = None
    start_date: Date | None = None
    end_date: Date | None = None
    week: Literal["this", "next"] | None = Field(None, description="By the household's own week start.")


class Days(Input):
    start_date: Date
    end_date: Date


class ListChange(Input):
    name: Name


SecondsAgo = Annotated[float, Field(ge=0, le=10**8), NUMBER]


class NewItem(Input):
    text: SomeLine
    seconds_ago: SecondsAgo = Field(
        0, description="When an item that waited offline was added. It never undoes a later tick."
    )
    checked: bool = Field(False, description="Whether this amount is bought already.")


class RecipeToList(Options):
    recipe_id: Id
    servings: Servings | None = Field(None, description="The recipe's own by default.")
    use_swaps: bool = Field(False, description="Buys for the checked swaps that make it fit everyone.")


class RecipeForList(RecipeToList):
    list_id: Id | None = None


class Tap(Input):
    item: Id


Unit = Annotated[str, text(30), NO_NUL]


class ItemChange(Input):
    """Changes only the fields sent."""

    checked: bool = False
    seconds_ago: SecondsAgo = Field(
        0, description="When a tick that waited offline was made. It never overrules a later one."
    )
    on_hand: bool = False
    quantity: Annotated[float, Field(gt=0, le=1e6), NUMBER] | None = None
    unit: Unit | None = None
    text: SomeLine = Field("", description="A new amount or wording, as a line: `3 onions`.")


class NewAisleOrder(Input):
    """Aisles that are left out follow, in the usual order."""

    aisles: Annotated[list[Annotated[str, one_of(AISLES)]], Field(max_length=100), DISTINCT]
