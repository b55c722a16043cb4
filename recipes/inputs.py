import re
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, WithJsonSchema

from mealplanner.inputs import (
    DISTINCT,
    NO_NUL,
    NUMBER,
    Input,
    Line,
    Lines,
    MealType,
    MealTypes,
    Minutes,
    Name,
    Names,
    UnitSystem,
    text,
)
from recipes.foods import LONGEST_SECTION, Listed, in_sections

MAX_LINES = 200
LONGEST_NOTES = 20_000

Servings = Annotated[float, Field(ge=0.1, le=1000), NUMBER]
Role = Literal["meal", "main", "side", "other"]
Amount = Annotated[float, Field(ge=0, le=1e6), NUMBER]


def ingredient_line(*, item: str, quantity: object, unit: object, preparation: object) -> str:
    """An ingredient given in parts, as a cook would write it."""
    amount = f"{quantity:.10g}" if isinstance(quantity, float) else str(quantity or "").strip()
    notes = [preparation]
    if not re.search(r"\d|[¼-¾⅐-⅞]", amount):
        # "to taste" reads better after the food.
        amount, notes = "", [amount, preparation]
    words = " ".join(str(part).replace("fl_oz", "fl oz") for part in (amount, unit, item) if part)
    return ", ".join(str(part) for part in (words, *notes) if part)


def _as_line(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value.get("text"):
        return value["text"]
    words: dict[str, Any] = {name: value.get(name) for name in ("item", "unit", "preparation")}
    if not words["item"] or not all(isinstance(part, str | None) for part in words.values()):
        raise ValueError("Give the line as text, or as an object whose `text` or `item` is text.")
    quantity: Any = value.get("quantity")
    if not (isinstance(quantity, str | None) or (type(quantity) in (int, float) and 0 <= quantity <= 1e9)):
        raise ValueError("The quantity must be text, or a number from 0 to a billion.")
    return ingredient_line(quantity=quantity, **words)


def _as_ingredient(value: Any) -> Any:
    return {"text": _as_line(value), "section": value.get("section") if isinstance(value, dict) else None}


def _web_address(address: str) -> str:
    if re.fullmatch(r"([\w-]+\.)+[a-z]{2,}(/\S*)?", address, re.I) and len(address) < 1990:
        # People and publishers often leave the scheme out.
        return f"https://{address}"
    if address and not (urlsplit(address).scheme in ("http", "https") and urlsplit(address).hostname):
        raise ValueError("This must be an address that starts with http:// or https://.")
    return address


def _blank_if_null(value: Any) -> Any:
    return "" if value is None else value


def _with_plain_breaks(words: str) -> str:
    return "\n".join(words.splitlines())


OPTIONAL = BeforeValidator(_blank_if_null)
Section = Annotated[str, text(LONGEST_SECTION), NO_NUL]
WebAddress = Annotated[str, text(2000), NO_NUL, AfterValidator(_web_address)]


class Lenient(Input):
    """Ignores other fields, so a recipe that was read can be sent back. A claim of `diets` never counts."""

    model_config = ConfigDict(extra="ignore")


class Step(Lenient):
    instruction: Annotated[str, text(10_000), NO_NUL]
    section: Annotated[Section, OPTIONAL] = ""


class GivenIngredient(Lenient):
    text: Line
    section: Section | None = None


def _under_headings(given: list[GivenIngredient]) -> list[GivenIngredient]:
    """One that comes with a `section`, even an empty one, is a line. Any other may be a heading."""
    lines = in_sections(
        [
            each.text if each.section is None else Listed(each.text, each.section)
            for each in given
            if each.text
        ]
    )
    if not lines:
        raise ValueError("List at least one ingredient.")
    if len(lines) > MAX_LINES:
        raise ValueError(f"Give at most {MAX_LINES}.")
    return [GivenIngredient(text=line.text, section=line.section) for line in lines]


class StatedNutrition(Lenient):
    """A publisher's or a model's figures for one serving. Shown only where computing fails."""

    calories: Amount | None = None
    protein_g: Amount | None = None
    carbs_g: Amount | None = None
    fat_g: Amount | None = None
    fiber_g: Amount | None = None
    sugar_g: Amount | None = None
    sodium_mg: Amount | None = None
    basis: Name = "stated"


def _as_step(value: Any) -> Any:
    return {"instruction": value} if isinstance(value, str) else value


Title = Annotated[str, text(300, least=1), NO_NUL]
_TEXT_OR_OBJECT = WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "object"}]})
Ingredients = Annotated[
    list[Annotated[GivenIngredient, BeforeValidator(_as_ingredient), _TEXT_OR_OBJECT]],
    Field(max_length=2 * MAX_LINES),  # Each line may have a heading.
    AfterValidator(_under_headings),
]


class RecipeChange(Lenient):
    """Fields left out stay as they are. Ingredients and instructions may be plain strings."""

    title: Title = ""
    description: Annotated[str, text(10_000), NO_NUL, OPTIONAL] = ""
    servings: Servings = 4
    meal_types: MealTypes = ["dinner"]
    role: Role | None = Field(None, description="Null: infer it.")
    cuisine: Annotated[str, text(200), NO_NUL, OPTIONAL] = ""
    tags: Names = []
    prep_time_minutes: Minutes | None = None
    cook_time_minutes: Minutes | None = None
    total_time_minutes: Minutes | None = None
    ingredients: Ingredients = []
    instructions: Annotated[
        list[Annotated[Step, BeforeValidator(_as_step)]], Field(max_length=MAX_LINES)
    ] = []
    notes: Annotated[str, text(LONGEST_NOTES), NO_NUL, AfterValidator(_with_plain_breaks), OPTIONAL] = ""
    nutrition: StatedNutrition | None = None
    source_url: Annotated[WebAddress, OPTIONAL] = ""


class NewRecipe(RecipeChange):
    """Ingredients and instructions may be plain strings."""

    title: Title
    ingredients: Ingredients


class RecipeSearch(Lenient):
    q: Annotated[str, text(200), NO_NUL] = ""
    meal_type: MealType | None = None
    fits: bool = False
    max_minutes: Minutes | None = None
    cuisine: Annotated[str, text(200), NO_NUL] = ""
    tag: Annotated[str, text(100), NO_NUL] = ""
    min_stars: Annotated[int, Field(ge=1, le=5)] | None = None
    favourite: bool = False
    own: bool = False
    role: Role | None = None


class Reading(Input):
    servings: Servings
    units: UnitSystem


class ScanRequest(Input):
    page: Annotated[int, Field(ge=1, le=1000)]


class LinesToParse(Input):
    model_config = ConfigDict(str_strip_whitespace=False)

    lines: Lines


class NameLesson(Input):
    phrase: Annotated[str, text(200, least=1), NO_NUL]
    foods: Annotated[list[Name], Field(max_length=30), DISTINCT] = Field(
        description="The catalogue foods that the phrase is, or is made of. None: it is not a food."
    )


class BrandLesson(Input):
    food: Name = Field(description="A food, or the `subject` of a brand question.")
    free_of: Names = Field([], description="What the household's brand lacks, of what the food may contain.")
    may_have: Names = Field([], description="What it is not free of, so that this is not asked again.")


class TitleAnswer(Input):
    subject: Title = Field(description="The `subject` of a title question.")
    answer: Literal["none", "add", "forget"] = Field(
        description="The recipe has none; add it to the ingredients; or take back an earlier `none`."
    )
    line: Line = Field("", description="The ingredient line to add. By default, the subject alone.")


Extra = Literal["description", "notes", "tags", "source", "photo"]
EXTRAS = get_args(Extra)


class NewOffer(Input):
    """The title, lines, method, times and servings always go. `extras` are what may go with them."""

    extras: Annotated[list[Extra], Field(max_length=len(EXTRAS))] = []


class RatingChange(Input):
    """Fields left out stay as they are."""

    stars: Annotated[int, Field(ge=1, le=5), NUMBER] | None = None
    favourite: bool = False
    never_again: bool = False
