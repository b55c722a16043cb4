"""What an import takes from an export. Every exported file is either in TAKEN or in STAYS_BEHIND."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

from django.db.models import Model
from pydantic import AfterValidator, BaseModel, Field, PlainSerializer, create_model

from groceries.inputs import NewAisleOrder
from mealplanner.household_data.contents import PARTS, ExportedRows
from mealplanner.household_data.importing.shapes import MEMBER, RECIPE, by_id_of, ids_of, shape_of
from mealplanner.households.inputs import HouseholdChange, MemberChange
from mealplanner.inputs import (
    NO_NUL,
    Allergens,
    Day,
    Days,
    Diets,
    Input,
    Line,
    MealType,
    Minutes,
    Name,
    Note,
    text,
)
from plans.inputs import Constraints, DishChange, SlotChange, Words
from plans.routines.inputs import ShortNote
from recipes.foods import load_catalogue
from recipes.inputs import MAX_LINES, RecipeChange, Section, StatedNutrition, Step

_Phrases = Annotated[list[Annotated[str, text(10_000), NO_NUL]], Field(max_length=1000)]


class _Line(Input):
    text: Line
    section: Section = ""


class _Swap(Input):
    line: Annotated[str, text(10_000), NO_NUL]
    use: Annotated[str, text(10_000), NO_NUL]


class _Wishes(Input):
    """A `plans.language.Wishes`. The gate would not enforce an allergen that it does not know."""

    allergens: Allergens = []
    diets: Diets = []
    avoid: _Phrases = []
    likes: _Phrases = []
    max_minutes: Minutes | None = None
    weekday_minutes: dict[Day, Minutes] = {}
    themes: dict[Day, dict[MealType, Note]] = {}
    skips: dict[Day, dict[MealType, Note]] = {}
    understood: _Phrases = []
    not_understood: _Phrases = []


@dataclass(frozen=True)
class TakenRows:
    """One file's rows. A field's limits come from `shapes`, or else from its column."""

    name: str
    shapes: dict[str, Any] = field(default_factory=dict)
    dropped: str = ""  # Fields that are exported, and that an import sets by itself or leaves empty.

    @cached_property
    def exported(self) -> ExportedRows:
        return next(part for part in PARTS if part.name == self.name)

    @property
    def model(self) -> type[Model]:
        return self.exported.model

    @cached_property
    def columns(self) -> list[Any]:
        """The household is never read from a row."""
        unread = {"household", *self.dropped.split(), *self.exported.without.split()}
        return [column for column in self.model._meta.concrete_fields if column.name not in unread]

    @cached_property
    def ignored(self) -> set[str]:
        columns = self.model._meta.concrete_fields
        unread = {column.attname for column in columns if column not in self.columns}
        return unread | {f"{column.name}_title" for column in columns if column.is_relation}

    @cached_property
    def shape(self) -> type[BaseModel]:
        """An unknown field is refused, since it could be a misspelt rule."""
        fields: dict[str, Any] = {
            column.attname: (self.shapes.get(column.name) or shape_of(column), _if_absent(column))
            for column in self.columns
        }
        return create_model(self.name, __base__=Input, **fields)


def _if_absent(column: Any) -> Any:
    """An older export lacks the newer fields, which then get their columns' defaults."""
    return None if column.has_default() or column.null or (column.blank and not column.primary_key) else ...


def _as_in(form: type[BaseModel], names: str) -> dict[str, Any]:
    return {name: form.model_fields[name].rebuild_annotation() for name in names.split()}


def _known_food(name: str) -> str:
    return name if name in load_catalogue().foods else ""


_SETTINGS = "name time_zone week_starts units weekday_minutes own_recipes two_mains meal_types cook_days"
_WRITTEN = (
    "title description servings meal_types cuisine tags notes source_url "
    "prep_time_minutes cook_time_minutes total_time_minutes"
)
_COMPUTED = (
    "ingredients nutrition main_protein role cost allergens may_contain diets unrecognized unknown_phrases"
)
_Food = Annotated[str, text(100), AfterValidator(_known_food)]
_Portion = Annotated[float, Field(gt=0, le=200)]
# A date that was typed in a line, or moved by freezing, can lie outside the range of a date box.
_UseBy = Annotated[dt.date, Field(ge=dt.date(1900, 1, 1), le=dt.date(9000, 1, 1))]
_EMPTY_STAYS_EMPTY = PlainSerializer(lambda rules: rules.model_dump() if rules.model_fields_set else {})
_SWAPS = {"swaps": Annotated[list[_Swap], Field(max_length=MAX_LINES)]}
_MEAL = {"meal_type": MealType}
_MEAL_IF_ANY = {"meal_type": MealType | Annotated[str, text(0)]}

HOUSEHOLD = TakenRows("household", _as_in(HouseholdChange, _SETTINGS), "id monthly_budget_usd created_at")
RECIPES = TakenRows(
    "recipes",
    _as_in(RecipeChange, _WRITTEN)
    | {
        "listed": Annotated[list[_Line], Field(max_length=MAX_LINES)],
        "steps": Annotated[list[Step], Field(max_length=MAX_LINES)],
        "stated_nutrition": Annotated[
            StatedNutrition, PlainSerializer(lambda stated: stated.model_dump(exclude={"basis"}))
        ]
        | None,
    },
    f"slug reviewed distinct_from updated_at scan_count {_COMPUTED}",
)
TAKEN = (
    HOUSEHOLD,
    TakenRows("members", _as_in(MemberChange, "name allergens diets avoid calories protein_g portion")),
    TakenRows("preferences", {"value": Name}),
    TakenRows("taught-foods"),
    RECIPES,
    TakenRows("ratings"),
    TakenRows("ingredient-sessions"),
    TakenRows("pantry", {"food": _Food, "use_by": _UseBy | None}),
    TakenRows("stock-start"),
    TakenRows(
        "plans",
        {
            "notes": Note,
            "cook_days": Days,
            "constraints": Annotated[Constraints, _EMPTY_STAYS_EMPTY],
            "wishes": Annotated[_Wishes, _EMPTY_STAYS_EMPTY],
        },
        "job",
    ),
    TakenRows(
        "meals",
        _MEAL
        | {
            "words": Words,
            "note": Note,
            "fixed_servings": _as_in(SlotChange, "servings")["servings"],
            "away": ids_of(MEMBER),
            "portions": by_id_of(MEMBER, _Portion),
            "passed_over": ids_of(RECIPE),
        },
    ),
    TakenRows("confirmations"),
    TakenRows("confirmed-doubts"),
    TakenRows("frozen-portions", _SWAPS),
    TakenRows("dishes", _SWAPS | _as_in(DishChange, "spare")),
    TakenRows("dish-eaters"),
    TakenRows("eaten-meals", _MEAL),
    TakenRows("taken-food"),
    TakenRows("taken-portions"),
    TakenRows("routines", {"note": ShortNote}),
    TakenRows("routine-absences"),
    TakenRows("forgotten-tastes"),
    TakenRows("shopping-lists", {"name": Name}),
    TakenRows("shopping-items", {"food": _Food, "sources": list[Note]}),
    TakenRows("shopping-edits", _MEAL_IF_ANY),
    TakenRows("shopping-recipes", _SWAPS | _MEAL_IF_ANY),
    TakenRows("aisle-order", _as_in(NewAisleOrder, "aisles")),
)

STAYS_BEHIND = {
    "Who may sign in, and secrets": "accounts tokens-and-links calendar-feed",
    "They need a password that is not exported": "destinations sent-lists sent-items sent-item-links",
    "The old server's work, and what it cost": "jobs job-events model-calls imports",
    "Work in progress": "plan-drafts plan-draft-items discoveries discovered-meals",
    "Undo would act on rows as they were on the old server": "plan-changes chat",
}
