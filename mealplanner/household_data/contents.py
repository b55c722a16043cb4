"""What an export holds. Every model that leads to a household is either here or in LEFT_OUT."""

from dataclasses import dataclass

from django.apps import apps
from django.db.models import Model


@dataclass(frozen=True)
class Part:
    """One JSON file: a model's rows, with every field but those in `without`."""

    name: str
    label: str
    household: str = "household"  # The lookup from a row to its household.
    without: str = ""
    picture: str = ""  # A field of JPEG bytes, which become a file of their own.

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)


_PLAN, _LIST = "plan__household", "grocery_list__household"
_WORKED_OUT = "starter_digest photo_digest analysed_with profile needs title_words other_words words"
_LEASE = "payload idempotency_key epoch due_at progress_at fruitless_claims"

PARTS = (
    Part("household", "households.Household", "pk"),
    Part("accounts", "households.User", without="password"),
    Part("tokens-and-links", "households.Credential", "user__household", without="digest"),
    Part("members", "households.Member"),
    Part("preferences", "households.Preference"),
    Part("recipes", "recipes.Recipe", without=_WORKED_OUT),
    Part("ratings", "recipes.Rating"),
    Part("taught-foods", "recipes.Teaching"),
    Part("imports", "recipes.ImportOutcome", "job__household"),
    Part("pantry", "plans.PantryItem"),
    Part("ingredient-sessions", "plans.IngredientSession"),
    Part("plans", "plans.MealPlan"),
    Part("meals", "plans.Slot", _PLAN),
    Part("confirmations", "plans.Confirmation", _PLAN),
    Part("confirmed-doubts", "plans.ConfirmedDoubt", f"confirmation__{_PLAN}"),
    Part("plan-changes", "plans.Change", _PLAN),
    Part("chat", "plans.Message", _PLAN),
    Part("plan-drafts", "plans.Draft", _PLAN),
    Part("plan-draft-items", "plans.DraftItem", f"draft__{_PLAN}"),
    Part("calendar-feed", "plans.CalendarFeed", without="digest"),
    Part("shopping-lists", "groceries.GroceryList", without="computed_from"),
    Part("shopping-items", "groceries.Item", _LIST),
    Part("shopping-recipes", "groceries.ListedRecipe", _LIST),
    Part("aisle-order", "groceries.AisleOrder"),
    Part("destinations", "groceries.Destination", without="sealed_password"),
    Part("sent-lists", "groceries.Copy", _LIST),
    Part("sent-items", "groceries.SentTask", "destination__household"),
    Part("discoveries", "groceries.Discovery", without="last_answer"),
    Part("discovered-meals", "groceries.MealOption", "discovery__household", "photo", picture="picture"),
    Part("jobs", "jobs.Job", without=_LEASE),
    Part("job-events", "jobs.Event", "job__household"),
    Part("model-calls", "llm.ModelCall", without="idempotency_key"),
)

LEFT_OUT = {
    "recipes.Photo": "Exported as a JPEG beside its recipe.",
    "recipes.Embedding": "Computed from the recipe.",
    "recipes.Fingerprint": "Hashes that stop a recipe being imported twice.",
    "recipes.UploadChunk": "The household's own file, kept only while it is imported.",
    "groceries.Receipt": "Keys that stop a request being applied twice.",
    "llm.Turn": "A place in the line for the model, gone in seconds.",
    "admin.LogEntry": "The server's record of what its admins did, which can name other households.",
}
