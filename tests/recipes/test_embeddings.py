import gc
import io

import huggingface_hub
import numpy as np
import pytest
from django.core.management import call_command
from django.db import transaction

from mealplanner.jobs.lease import claim
from mealplanner.llm import embeddings as remote
from recipes import embeddings
from recipes.embeddings import download, refresh
from recipes.models import DIMENSIONS, Embedding, Recipe
from tests.jobs.handlers import fresh, make_due
from tests.recipes.samples import add_recipe, run_queued_jobs, titles_found


@pytest.fixture
def local_model(database):
    if not (embeddings.has_runtime() and download.is_downloaded()):
        pytest.skip("The embedding model could not be installed.")


@pytest.fixture
def rolled_back(database):
    """The starter library outlives a test, so changes to it are undone."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_a_vector_has_length_one_and_does_not_depend_on_its_neighbours(local_model):
    (alone,) = embeddings.embed(["leek soup"], household_id=None)
    together = embeddings.embed(["leek soup", "a long story about cake " * 100], household_id=None)

    assert together[0] == alone
    assert (len(alone), np.linalg.norm(alone)) == (DIMENSIONS, pytest.approx(1, abs=1e-4))


def test_a_recipe_is_embedded_when_added_and_again_when_changed(api, local_model):
    recipe = add_recipe(api)
    run_queued_jobs()
    first = Embedding.objects.get(recipe=recipe["id"])
    api.patch(f"/api/recipes/{recipe['id']}", {"title": "Birthday cake"})
    run_queued_jobs()

    assert np.dot(first.title, Embedding.objects.get(recipe=recipe["id"]).title) < 0.5
    assert not refresh.unembedded().exists()


def test_saved_vectors_are_freed_without_the_garbage_collector(api, local_model):
    recipe = add_recipe(api)
    gc.disable()
    try:
        run_queued_jobs()
        held = [row for row in gc.get_objects() if type(row) is Embedding and row.pk == recipe["id"]]
    finally:
        gc.enable()

    assert not held and Embedding.objects.filter(recipe=recipe["id"]).exists()


def test_a_recipe_changed_while_it_is_embedded_ends_with_its_new_vector(api, local_model, monkeypatch):
    recipe, seen = add_recipe(api), []

    def embed_while_edited(texts, **options):
        if not seen:
            api.patch(f"/api/recipes/{recipe['id']}", {"title": "Birthday cake"})
        seen.append(embeddings.embed(texts, **options))
        return seen[-1]

    monkeypatch.setattr(refresh, "embed", embed_while_edited)
    run_queued_jobs()

    assert len(seen) == 2
    assert np.allclose(Embedding.objects.get(recipe=recipe["id"]).title, seen[1][0])


def test_a_bulk_load_keeps_one_job_embedding_and_one_waiting(api, household):
    add_recipe(api)
    running = claim(household.jobs.get().id)
    for _ in range(5):
        add_recipe(api)
        run_queued_jobs()

    waiting = household.jobs.exclude(id=running.job.id).get()
    assert (waiting.status, waiting.fruitless_claims) == ("queued", 0)
    running.finish("Indexed")
    make_due(waiting)
    run_queued_jobs()
    assert fresh(waiting).status == "done"


def test_a_change_of_model_ignores_the_old_vectors_and_replaces_them_at_the_next_start(
    api, local_model, rolled_back, settings, monkeypatch
):
    (soup,) = embeddings.embed(["leek soup"], household_id=None)
    settings.EMBEDDINGS, settings.OPENAI_API_KEY = "openai", "test"
    monkeypatch.setattr(remote, "embed", lambda texts, **_: [soup] * len(texts))
    assert titles_found(api, "xqzvkj") == []

    call_command("prepare", stdout=io.StringIO())
    run_queued_jobs()

    assert Embedding.objects.filter(model="text-embedding-3-small").count() == Recipe.objects.count()
    assert titles_found(api, "xqzvkj")


def test_a_failed_download_is_one_sentence_and_word_search_still_serves(api, monkeypatch, tmp_path):
    def unreachable(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(download, "folder", lambda: tmp_path)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    output = io.StringIO()
    call_command("prepare", stdout=output)
    recipe = add_recipe(api)
    run_queued_jobs()

    assert "search uses words alone" in output.getvalue()
    assert titles_found(api, "harbour stew")[0] == recipe["title"]
    assert not Embedding.objects.filter(recipe=recipe["id"]).exists()


def test_a_model_that_was_only_downloaded_is_unpacked_and_gives_the_same_vectors(
    local_model, monkeypatch, tmp_path
):
    before = embeddings.embed(["leek soup"], household_id=None)
    for name in (download.WEIGHTS, download.TOKENIZER):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).symlink_to(download.folder() / name)
    monkeypatch.setattr(download, "folder", lambda: tmp_path)

    assert embeddings.embed(["leek soup"], household_id=None) == before
    assert {path.name for path in tmp_path.iterdir()} == {"onnx", "tokenizer.json", "unpacked"}
    assert (tmp_path / "unpacked/weights").stat().st_size > 20e6


def test_a_damaged_model_gives_no_vectors_and_no_error(monkeypatch, tmp_path):
    monkeypatch.setattr(download, "folder", lambda: tmp_path)
    for name in (download.WEIGHTS, download.TOKENIZER):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("damaged")

    assert embeddings.embed(["leek soup"], household_id=None) is None
