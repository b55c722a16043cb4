"""Which recipes are the same one again."""

import datetime as dt
from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from recipes.importing.found import Found, FoundStep
from recipes.importing.saving import keep_found
from recipes.models import Fingerprint


def rice(*steps, lines=("200 g rice", "2 garlic cloves, minced"), **more):
    return Found("Garlic rice", lines, tuple(map(FoundStep, steps)), **more)


BOILED = rice("Rinse the rice.", "Boil it with the garlic.")
FRIED = rice("Rinse the rice.", "Fry it with the garlic.")


@pytest.fixture
def is_added(household):
    return lambda found: keep_found(household=household, found=found)[1]


def upgrade(household, *, edited):
    """Makes its fingerprints as the release left them, and migrates them."""
    Fingerprint.objects.update(method="")
    household.recipes.update(updated_at=F("created_at") + dt.timedelta(minutes=edited))
    with connection.schema_editor() as editor:
        import_module("recipes.migrations.0007_notes_and_arrivals").note_old_words(apps, editor)


def test_another_method_is_another_recipe_and_each_is_known_after_an_edit(api, household, is_added):
    assert [is_added(found) for found in (BOILED, FRIED, BOILED, FRIED)] == [True, True, False, False]
    for recipe in household.recipes.all():
        api.patch(f"/api/recipes/{recipe.id}", {"title": "Ours", "instructions": ["Steam."]})

    assert not any(map(is_added, [BOILED, FRIED, rice(), rice("1. Rinse the rice; boil it with the garlic")]))
    assert is_added(rice("Rinse the rice.", "Boil it with the garlic.", "Fry it."))


def test_what_a_release_imported_is_known_though_it_now_reads_better(api, household, is_added):
    joined = "Prepare: Rinse the rice. , Boil it with the garlic. It keeps."
    is_added(rice(joined, lines=("200.0g rice", "2.0 garliccloves (, minced)")))
    upgrade(household, edited=False)
    api.patch(f"/api/recipes/{household.recipes.get().id}", {"title": "Ours", "ingredients": ["1 leek"]})
    better = replace(BOILED, ingredients=(*BOILED.ingredients, "1 lime"), notes=("It keeps.",))
    with_barley = replace(BOILED, ingredients=("200 g barley", "2 garlic cloves, minced"))

    assert [is_added(found) for found in (FRIED, better, better)] == [True, False, False]
    assert is_added(with_barley)


def test_a_method_rewritten_before_the_upgrade_adds_nothing_and_hides_no_second_recipe(
    api, household, is_added
):
    is_added(BOILED)
    api.patch(f"/api/recipes/{household.recipes.get().id}", {"title": "Ours", "instructions": ["Steam."]})
    upgrade(household, edited=True)

    assert [is_added(found) for found in (BOILED, FRIED, BOILED, FRIED)] == [False, True, False, False]
