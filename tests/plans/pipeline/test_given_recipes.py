import pytest

from recipes.models import Recipe
from tests.launcher.installation import wait_for
from tests.stand_ins.openai_answers import assignments
from tests.stand_ins.openai_replies import NONSENSE, Held

TITLES = ["Fish pie", "Chilli con carne", "Mushroom risotto"]


@pytest.fixture
def ids(database):
    return [Recipe.objects.get(title=title).id for title in TITLES]


def test_the_model_assigns_given_recipes_with_reasons_and_spare_days_stay_open(family, model, ids):
    week = family.plan(days=4, recipe_ids=ids)

    assert week.recipe_ids == [*sorted(ids), None]
    assert week.slots[0]["reasoning"] == f"{week.titles[0]} suits the day."
    assert "no more of the chosen recipes" in week.slots[3]["problem"]
    assert [request.purpose for request in model.requests()] == ["plan_assignments"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda made: [made[0], made[1] | {"recipe_id": made[0]["recipe_id"]}, made[2]],
        lambda made: [*made[:2], made[2] | {"recipe_id": 10**12}],
        lambda made: [*made[:2], made[2] | {"date": "1999-01-01"}],
        lambda made: made[:1],
    ],
    ids=["twice", "not given", "no such slot", "too few"],
)
def test_a_faulty_assignment_is_asked_for_again(family, model, ids, spoil):
    model.script("plan_assignments", lambda r: {"assignments": spoil(assignments(r.facts)["assignments"])})

    week = family.plan(days=3, recipe_ids=ids)

    assert week.outcomes("plan_assignments") == ["rejected", "used"]
    assert model.requests()[1].facts["feedback"]
    assert week.recipe_ids == sorted(ids)


def test_the_optimiser_arranges_them_when_the_model_cannot(family, model, ids):
    model.always("plan_assignments", NONSENSE)

    week = family.plan(days=3, recipe_ids=ids)

    assert sorted(week.recipe_ids) == sorted(ids)
    assert "arranged without it" in week.notice


def test_the_agent_has_a_tool_for_given_recipes(family, model, ids):
    week = family.plan(days=3, recipe_ids=ids, planner="agent")

    assert [r.facts["can_call"] for r in model.requests("planner")] == [
        ["assign_given_recipes"],
        ["finalize_plan"],
    ]
    assert week.recipe_ids == sorted(ids)


def test_a_given_recipe_that_is_unsafe_is_never_offered(family, model, ids):
    family.is_one(allergens=["fish"])

    week = family.plan(days=3, recipe_ids=ids)

    assert {given["title"] for given in model.requests()[0].facts["recipes"]} == set(TITLES[1:])
    assert "Fish pie" not in week.titles
    assert "Fish pie was left out" in week.notice


def test_an_allergy_added_while_the_model_assigns_still_counts(family, model, ids):
    held = Held()
    model.script("plan_assignments", held)

    week = family.start(days=3, recipe_ids=ids)
    wait_for(model.requests, 20)
    family.is_one(allergens=["fish"])
    held.release.set()

    assert set(family.finished(week).titles) == {*TITLES[1:], None}
