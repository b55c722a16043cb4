"""A new release's starter library meets what a curator did in the admin."""

from dataclasses import replace

import pytest
from django.db import transaction

from recipes.library import seeding
from recipes.models import Recipe
from tests.recipes.curation.desk import RECIPES, act, edit, merge
from tests.recipes.library.test_seeding import starters

NEWER = "Newer words."


@pytest.fixture
def ids(curator):
    """Of five starter recipes. The library outlives a test, so changes to it are undone."""
    with transaction.atomic():
        yield [Recipe.objects.get(slug=starter.slug).id for starter in starters()[:5]]
        transaction.set_rollback(True)


def upgrade(monkeypatch, library):
    monkeypatch.setattr(seeding, "read_starter", lambda: library)
    seeding.load_starter_library()


def test_an_upgrade_refreshes_all_that_a_curator_has_not_edited(curator, ids, monkeypatch):
    edited, sectioned, only_saved, archived, merged = ids
    edit(curator, edited, ingredient_lines=["2 eggs"])
    edit(curator, sectioned, method="\n".join(["# First", *Recipe.objects.get(id=sectioned).instructions]))
    edit(curator, only_saved)
    act(curator, "archive", archived)
    curator.post(f"{RECIPES}{only_saved}/merge/{merged}/", {"keep": only_saved})
    upgrade(monkeypatch, [*(replace(s, description=NEWER) for s in starters()[:5]), *starters()[5:]])
    now = Recipe.objects.in_bulk(ids)

    assert [id for id in ids if now[id].description == NEWER] == [only_saved, archived, merged]
    assert now[edited].lines == ["2 eggs"] and now[sectioned].steps[0]["section"] == "First"
    assert [id for id in ids if now[id].archived] == [archived, merged]
    assert "merged already" in merge(curator, keep=only_saved, drop=merged)
    assert Recipe.objects.filter(origin="starter").count() == len(starters())


def test_a_dropped_starter_recipe_that_a_curator_restored_stays(curator, ids, monkeypatch):
    upgrade(monkeypatch, starters()[1:])
    assert "Restored 1 recipe" in act(curator, "restore", ids[0]).text
    upgrade(monkeypatch, starters()[1:])

    assert not Recipe.objects.get(id=ids[0]).archived
