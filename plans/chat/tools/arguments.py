"""What the tools take. A model's strict schemas are made from these."""

import datetime as dt
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from mealplanner.inputs import Allergen, Day, Diet, MealType
from mealplanner.llm.shapes import Answer
from plans.inputs import FEWEST_SERVINGS, MOST_SERVINGS

MOST_DAYS_SHIFTED = 14


def _word(value: Any) -> Any:
    return (
        value.strip().lower().replace(" ", "_").replace("-", "_") or None if isinstance(value, str) else value
    )


WORD = BeforeValidator(_word)
Words = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Field(max_length=100)]
Weekday = Annotated[Day, WORD]
OptionalDay = Annotated[Day | None, WORD]
OptionalMeal = Annotated[MealType | None, WORD]
IsoDate = Annotated[dt.date | None, BeforeValidator(lambda value: value or None)]
Person = Annotated[Name | None, Field(description="A member's name.")]
People = Annotated[Annotated[list[Name], Field(max_length=100)] | None, Field(description="Members' names.")]
Items = Annotated[
    list[Annotated[str, Field(min_length=1, max_length=200)]], Field(min_length=1, max_length=50)
]
ServingCount = Annotated[float, Field(ge=FEWEST_SERVINGS, le=MOST_SERVINGS)]
Topic = Literal[
    "meals", "can_eat", "ingredients", "time", "nutrition", "eaters", "list", "pantry", "rules", "help"
]


class AnyTime(Answer):
    day: OptionalDay = None
    meal_type: OptionalMeal = Field(None, description="Null unless the person said which meal.")
    date: IsoDate = Field(None, description="Only where the weekday alone could mean another date.")


class When(AnyTime):
    day: Weekday


class Swap(When):
    criteria: Words | None = Field(
        None,
        description='Plain words: "quicker", "vegetarian", "no rice", "slow cooker", "cosy", or a dish.',
    )


class Alternatives(Swap):
    count: Annotated[int, Field(ge=1, le=100)] | None = None


class Skip(When):
    reason: Words | None = None


class Move(When):
    to_day: Weekday
    to_meal_type: OptionalMeal = None
    to_date: IsoDate = None


class Lock(When):
    locked: bool | None = True


class Servings(When):
    servings: ServingCount


class ExtraDish(When):
    dish: Words | None = Field(None, description='Words such as "salad", or a title. Null for any.')
    role: Annotated[Literal["side", "main"] | None, WORD] = None
    eaters: People = None


class UnwantedSide(When):
    dish: Words | None = Field(None, description='Words such as "salad". Null for all its sides.')


class Eaters(When):
    away: People = None
    back: People = None
    eaters: People = Field(None, description="Or the names of all who eat.")


class Extra(When):
    servings: ServingCount | None = Field(None, description="The extra ones. Null for as many again.")


class Leftovers(When):
    from_day: OptionalDay = None


class Cooked(When):
    cooked: bool


class Shift(AnyTime):
    days: int = Field(ge=-MOST_DAYS_SHIFTED, le=MOST_DAYS_SHIFTED, description="Later is positive.")


class Replan(Answer):
    criteria: Words | None = Field(None, description='Plain words: "cheaper", "quicker", "vegetarian".')


class Copy(Answer):
    weeks_ago: Annotated[int, Field(ge=1, le=104)] | None = None


class Rating(AnyTime):
    dish: Words | None = Field(None, description="Words of its title, for a dish that is not in `meals`.")
    stars: Annotated[int, Field(ge=1, le=5)] | None = Field(
        None, description="Loved 5, liked 4, so-so 3, disliked 2, hated 1."
    )
    never_again: bool | None = None


class NewRoutine(Answer):
    days: list[Weekday] = Field(min_length=1, max_length=7)
    meal_type: OptionalMeal = None
    theme: Words | None = Field(None, description='Words such as "pizza", or a recipe\'s title.')
    skip: bool | None = None
    note: Words | None = Field(None, description="Why the meal is skipped.")
    away: People = None


class OldRoutine(Answer):
    days: Annotated[list[Weekday], Field(max_length=7)] | None = None
    meal_type: OptionalMeal = None
    theme: Words | None = Field(None, description='Words such as "pizza". Give only what was said.')
    member: Annotated[Name | None, Field(description="A member who is no longer away.")] = None


class Taste(Answer):
    type: Literal["avoid", "prefer", "less"] = Field(description='"less" is less often, and bans nothing.')
    value: str = Field(min_length=1, max_length=100, description="One food, dish or cuisine.")
    member: Person = None


class Allergy(Answer):
    allergen: Annotated[Allergen, WORD]
    member: Person = None


class NewDiet(Answer):
    diet: Annotated[Diet, WORD]
    member: Person = None


class OwnRecipes(Answer):
    own_recipes: Annotated[Literal["only", "mostly", "any"], WORD]


class ToBuy(Answer):
    items: Items = Field(description="One thing each, as typed, with any amount.")
    ran_out: Items | None = Field(None, description="Those of them of which none is left at home.")


class Listed(Answer):
    items: Items = Field(description="One thing each.")


class Gone(Answer):
    items: Items = Field(description="One food each. With an amount, only so much of it.")
    frozen: bool | None = Field(None, description="It was in the freezer.")


class AtHome(Answer):
    items: Items = Field(description="One food each, as typed, with any amount and date.")
    use_up: bool | None = Field(None, description="Also plans a meal that uses it.")
    frozen: bool | None = None


class Question(AnyTime):
    about: Annotated[Topic, WORD]
    member: Person = None
    subject: Words | None = Field(None, description="The food or dish that is asked about.")
