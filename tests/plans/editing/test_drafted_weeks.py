"""The pantry, leftovers and the optimiser, when a model drafts the week."""

import pytest

from tests.plans.editing.changes import seat, swap
from tests.plans.pipeline.family import Family, drafting
from tests.recipes.samples import add_recipe


@pytest.fixture
def family(api, worker, model):
    seat(api, {"name": "Sam"}, {"name": "Ana"})  # One person alone would get more leftovers.
    return Family(api)


@pytest.mark.parametrize("leftovers", [False, True])
def test_the_model_is_told_the_pantry_and_its_dish_is_moved_to_before_the_use_by_date(
    api, family, model, leftovers
):
    api.post("/api/pantry", {"lines": ["300 g radishes, use by 2031-03-04"]})
    others = ["Carrot and leek pot", "Kale and swede pilaf", "Turnip and fennel medley"]
    titles = [*others[: 2 if leftovers else 3], "Radish and parsnip skillet"]
    model.always("plan_draft", drafting(*titles))

    planned = family.plan(days=4, source="new", leftovers=leftovers, notes="")

    assert model.requests("plan_draft")[0].facts["pantry"] == [
        {"food": "radish", "grams": 300, "use_by": "2031-03-04"}
    ]
    place = planned.titles.index(titles[-1])
    assert set(planned.titles) == set(titles) and place <= 1
    assert "radish, due Tuesday" in planned.slots[place]["reasoning"]


def test_nothing_is_drafted_or_written_for_a_meal_of_leftovers(api, family, model):
    planned = family.plan(source="new", leftovers=True)

    by_id = {slot["id"]: slot for slot in planned.slots}
    later = [slot for slot in planned.slots if slot["source"] == "leftovers"]
    assert len(later) == 2 and not planned.notice
    assert len(model.requests("plan_draft")[0].facts["slots"]) == len(model.requests("recipe")) == 5
    assert all(by_id[slot["leftovers_of"]]["recipe_id"] == slot["recipe_id"] for slot in later)


def test_a_households_own_recipe_wins_over_its_generated_twin(api, family, household):
    week = family.plan(days=1, source="library").body
    twins = [add_recipe(api, title=f"Zorblat stew {word}")["id"] for word in ("alpha", "beta", "gamma")]
    household.recipes.exclude(id=twins[1]).update(origin="generated")

    assert swap(api, week, 0, "zorblat")["plan"]["slots"][0]["recipe_id"] == twins[1]
