import io
from dataclasses import replace
from functools import cache

import pytest
from django.core.management import call_command
from django.db import transaction

from mealplanner.jobs import runner
from mealplanner.jobs.models import Job
from recipes.library import seeding
from recipes.models import Recipe
from recipes.starter import read_starter

starters = cache(read_starter)


@pytest.fixture(autouse=True)
def _rolled_back(database):
    """The starter library outlives a test, so changes to it are undone."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def release(monkeypatch):
    """Loads a library in which the first recipe has these changes."""

    def load(**changes):
        library = (replace(starters()[0], **changes), *starters()[1:])
        monkeypatch.setattr(seeding, "read_starter", lambda: library)
        return seeding.load_starter_library()

    return load


def first():
    return Recipe.objects.get(slug=starters()[0].slug)


def test_every_starter_recipe_is_shared_and_loading_again_changes_nothing():
    assert Recipe.objects.filter(household=None, origin="starter").count() == len(starters()) >= 60
    assert seeding.load_starter_library() == 0


def test_a_changed_starter_recipe_is_refreshed_in_place_once(release):
    before = first()
    lines = (*starters()[0].ingredients, "1 tbsp sesame seeds")

    assert [release(ingredients=lines), release(ingredients=lines)] == [1, 0]
    assert first().id == before.id
    assert "sesame" in first().allergens and "sesame" not in before.allergens


def test_a_curators_edit_survives_a_new_release(release):
    Recipe.objects.filter(id=first().id).update(title="The curator's title")

    assert release(description="Newer words.") == 0
    assert first().title == "The curator's title"


def test_an_archived_starter_recipe_stays_archived(release):
    Recipe.objects.filter(id=first().id).update(archived=True)
    release(description="Newer words.")

    assert first().archived


def test_a_starter_recipe_that_a_release_drops_leaves_the_library_but_is_kept_for_old_plans(release):
    assert release(slug="a-new-name") == 1
    assert first().archived
    assert not Recipe.objects.get(slug="a-new-name").archived


def test_recipes_read_with_an_older_catalogue_are_read_again_by_a_job_that_the_start_queues():
    before = first()
    Recipe.objects.filter(id=before.id).update(analysed_with="older", allergens=["lupin"], profile={})
    call_command("prepare", stdout=io.StringIO())
    assert first().analysed_with == "older"

    runner.run(Job.objects.get(kind="reanalyse").id)

    assert (first().allergens, first().profile) == (before.allergens, before.profile)
