"""The job that embeds recipes which have no vectors, or another model's."""

from django.db.models import QuerySet

from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease
from recipes.embeddings import embed, model_name
from recipes.foods import load_catalogue, normalise_names
from recipes.models import Embedding, Recipe

BATCH = 64


def unembedded() -> QuerySet[Recipe]:
    return Recipe.objects.filter(archived=False).exclude(embedding__model=model_name())


def embed_recipes(lease: Lease) -> None:
    """A job with no household covers them all."""
    if lease.has_elder():
        # Side by side they would embed the same recipes, and a bulk load would fill the worker with them.
        lease.postpone(2)
        return
    household_id = lease.job.household_id
    waiting = unembedded().filter(household_id=household_id) if household_id else unembedded()
    count = 0
    while batch := list(waiting.only("title", "description", "cuisine", "tags", "updated_at")[:BATCH]):
        titles = [normalise_names(recipe.title, load_catalogue()) for recipe in batch]
        summaries = [_summary(recipe) for recipe in batch]
        release_connection()
        vectors = embed(titles + summaries, household_id=household_id, job_id=lease.job.id)
        if vectors is None:
            lease.finish("The embedding model is not available. Search uses words alone.")
            return
        with lease.fenced():
            count += _save(batch, vectors)
            lease.progress("Indexing recipes", done=count)
    lease.finish(f"Indexed {count} recipes")


def _summary(recipe: Recipe) -> str:
    return ". ".join(
        filter(None, [recipe.title, recipe.cuisine, ", ".join(recipe.tags), recipe.description[:300]])
    )


def _save(batch: list[Recipe], vectors: list[list[float]]) -> int:
    # Rows being edited are left for the next round: their editor may be waiting for this job's row.
    rows = Recipe.objects.filter(id__in=[recipe.id for recipe in batch])
    now = dict(rows.select_for_update(no_key=True, skip_locked=True).values_list("id", "updated_at"))
    # By id: given the recipe, Django links the two both ways, and vectors pile up until a collection.
    embeddings = [
        Embedding(recipe_id=recipe.id, model=model_name(), title=title, summary=summary)
        for recipe, title, summary in zip(batch, vectors, vectors[len(batch) :], strict=False)
        if now.get(recipe.id) == recipe.updated_at
    ]
    Embedding.objects.bulk_create(
        embeddings,
        batch_size=8,  # As SQL, a row's vectors pass through some 200 KB.
        update_conflicts=True,
        unique_fields=["recipe"],
        update_fields=["model", "title", "summary"],
    )
    return len(embeddings)
