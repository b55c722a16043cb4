"""What an export holds. Every model that leads to a household is either here or in LEFT_OUT."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet


@dataclass(frozen=True)
class ExportedRows:
    """One JSON file: a model's rows, with every field but those in `without`."""

    name: str
    label: str
    household: str = "household"  # The lookup from a row to its household.
    without: str = ""
    picture: str = ""  # A field of JPEG bytes, which become a file of their own.

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    def rows_of(self, household_id: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.household: household_id})


_PLAN, _LIST = "plan__household", "grocery_list__household"
_WORKED_OUT = "starter_digest photo_digest analysed_with profile planning needs title_words other_words words"
_LEASE = "payload epoch due_at progress_at fruitless_claims"

PARTS = (
    ExportedRows("household", "households.Household", "pk"),
    ExportedRows("accounts", "households.User", without="password"),
    ExportedRows("tokens-and-links", "households.Credential", "user__household", without="digest"),
    ExportedRows("members", "households.Member"),
    ExportedRows("preferences", "households.Preference"),
    # An offer is made to this server's curators, and must not follow the recipe to another's.
    ExportedRows("recipes", "recipes.Recipe", without=f"{_WORKED_OUT} offered offered_extras"),
    ExportedRows("ratings", "recipes.Rating"),
    ExportedRows("taught-foods", "recipes.Teaching"),
    ExportedRows("imports", "recipes.ImportOutcome", "job__household"),
    ExportedRows("pantry", "plans.PantryItem"),
    ExportedRows("stock-start", "plans.StockStart"),
    ExportedRows("eaten-meals", "plans.EatenMeal", without="recipes_digest"),
    ExportedRows("taken-food", "plans.TakenFood", "meal__household"),
    ExportedRows("ingredient-sessions", "plans.IngredientSession"),
    ExportedRows("plans", "plans.MealPlan"),
    ExportedRows("meals", "plans.Slot", _PLAN),
    ExportedRows("dishes", "plans.Dish", "slot__household"),
    ExportedRows("dish-eaters", "plans.DishEater", "dish__slot__household"),
    ExportedRows("frozen-portions", "plans.FrozenPortions"),
    ExportedRows("taken-portions", "plans.TakenPortions", "portions__household"),
    ExportedRows("routines", "plans.Routine"),
    ExportedRows("routine-absences", "plans.Absence", "routine__household"),
    ExportedRows("forgotten-tastes", "plans.ForgottenTaste"),
    ExportedRows("confirmations", "plans.Confirmation", _PLAN),
    ExportedRows("confirmed-doubts", "plans.ConfirmedDoubt", f"confirmation__{_PLAN}"),
    ExportedRows("plan-changes", "plans.Change"),
    ExportedRows("chat", "plans.Message"),
    ExportedRows("plan-drafts", "plans.Draft", _PLAN),
    ExportedRows("plan-draft-items", "plans.DraftItem", f"draft__{_PLAN}"),
    ExportedRows("calendar-feed", "plans.CalendarFeed", without="digest"),
    ExportedRows("shopping-lists", "groceries.GroceryList", without="computed_from"),
    ExportedRows("shopping-items", "groceries.Item", _LIST),
    ExportedRows("shopping-edits", "groceries.Dismissal", f"item__{_LIST}"),
    ExportedRows("shopping-recipes", "groceries.ListedRecipe", _LIST),
    ExportedRows("aisle-order", "groceries.AisleOrder"),
    ExportedRows("destinations", "groceries.Destination", without="sealed_password"),
    ExportedRows("sent-lists", "groceries.Copy", _LIST),
    ExportedRows("sent-items", "groceries.SentTask", "destination__household"),
    ExportedRows("sent-item-links", "groceries.SentItem", "task__destination__household"),
    ExportedRows("discoveries", "groceries.Discovery", without="last_answer"),
    ExportedRows(
        "discovered-meals", "groceries.MealOption", "discovery__household", "photo", picture="picture"
    ),
    ExportedRows("jobs", "jobs.Job", without=_LEASE),
    ExportedRows("job-events", "jobs.Event", "job__household"),
    ExportedRows("model-calls", "llm.ModelCall", without="idempotency_key"),
)

# What the household uses and does not own.
SHARED_RECIPES = ExportedRows(
    "shared-recipes",
    "recipes.Recipe",
    without=f"{_WORKED_OUT} distinct_from merged_into",
    picture="photo__large",
)
SHARED_TEACHINGS = ExportedRows("shared-taught-foods", "recipes.Teaching")

LEFT_OUT = {
    "households.Identity": "A way to sign in.",
    "recipes.Photo": "Exported as a JPEG beside its recipe.",
    "recipes.Scan": "Exported as a JPEG beside its recipe.",
    "recipes.Embedding": "Computed from the recipe.",
    "recipes.Fingerprint": "Hashes that stop a recipe being imported twice.",
    "recipes.WantedPhoto": "A link from an imported file, kept only until its photo is fetched.",
    "recipes.UploadChunk": "The household's own file, kept only while it is imported.",
    "groceries.Receipt": "Keys that stop a job adding a line twice.",
    "repeats.Write": "Keys that stop a request being applied twice.",
    "llm.Turn": "A place in the line for the model, gone in seconds.",
    "admin.LogEntry": "The server's record of what its admins did, which can name other households.",
}
