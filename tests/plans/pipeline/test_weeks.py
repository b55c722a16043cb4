import pytest

from mealplanner.jobs.models import Event, Job
from recipes.embeddings.refresh import unembedded
from recipes.models import Recipe
from tests.launcher.installation import wait_for
from tests.plans.pipeline.family import Family, drafting
from tests.stand_ins.openai_answers import recipe
from tests.stand_ins.openai_replies import GOOD, SERVER_ERROR, Held

STARTERS = [
    "Fish pie",
    "Chilli con carne",
    "Mushroom risotto",
    "Chicken fajitas",
    "Moussaka",
    "Palak paneer",
    "Beef rendang",
]


@pytest.mark.parametrize("meals_per_day", [1, 3, 6])
def test_a_week_of_new_recipes_takes_one_draft_and_one_call_a_meal(family, model, household, meals_per_day):
    week = family.plan(meals_per_day=meals_per_day, source="new", notes="")

    meals = 7 * meals_per_day
    assert week.sources == ["generated"] * meals
    assert len({(slot["date"], slot["meal_type"]) for slot in week.slots}) == len(set(week.titles)) == meals
    assert (week.job["done"], week.job["total"], week.job["usage"]["calls"]) == (meals, meals, meals + 1)
    assert week.notice == ""
    assert all(slot["reasoning"] for slot in week.slots)
    assert (week.draft.items.filter(state="done", fault="").count(), week.job["result"]["open"]) == (meals, 0)
    assert {recipe["nutrition"]["basis"] for recipe in week.recipes.values()} == {"computed"}
    assert Recipe.objects.filter(household=household, origin="generated").count() == meals
    chunks = Job.objects.filter(parent_id=week.job["id"])
    assert [len(chunk.payload["items"]) for chunk in chunks] == [7] * meals_per_day


def test_titles_that_the_library_has_need_no_new_recipe(family, model):
    model.script("plan_draft", drafting(*STARTERS))

    week = family.plan()

    assert (week.titles, week.sources) == (STARTERS, ["library"] * 7)
    assert [request.purpose for request in model.requests()] == ["plan_draft"]
    assert model.requests()[0].facts["library"]


def test_only_the_titles_with_no_match_are_generated(family, model):
    model.script("plan_draft", drafting(*STARTERS[:3]))

    week = family.plan()

    assert week.sources == ["library"] * 3 + ["generated"] * 4
    assert {request.facts["title"] for request in model.requests("recipe")} == set(week.titles[3:])


def test_source_new_writes_even_what_the_library_has(family, model):
    model.script("plan_draft", drafting("Fish pie"))

    assert family.plan(days=1, source="new").sources == ["generated"]
    assert model.requests("plan_draft")[0].facts["library"] == []


def test_source_library_makes_no_call(family, model):
    assert family.plan(source="library", planner="agent").sources == ["library"] * 7
    assert model.requests() == []


def test_generated_recipes_are_reused_by_their_household_alone(family, model, stranger):
    first = family.plan(days=3)
    again = family.plan(days=3)
    theirs = Family(stranger).plan(days=3)

    assert (again.recipe_ids, again.sources) == (first.recipe_ids, ["library"] * 3)
    assert (theirs.titles, theirs.sources) == (first.titles, ["generated"] * 3)
    assert len(model.requests("recipe")) == 6
    wait_for(lambda: not unembedded().filter(id__in=first.recipe_ids).exists(), 20)


def test_days_that_are_off_are_not_drafted(family, model):
    week = family.plan(enabled_days=["tuesday", "friday"], meal_types=["lunch"])

    assert [slot["day"] for slot in model.requests("plan_draft")[0].facts["slots"]] == ["tuesday", "friday"]
    assert sum(slot["recipe_id"] is not None for slot in week.plan["slots"]) == 2


def test_a_plan_of_more_than_42_meals_is_drafted_in_parts_without_repeats(family, model):
    week = family.plan(days=15, meals_per_day=3, source="new")

    assert [len(request.facts["slots"]) for request in model.requests("plan_draft")] == [42, 3]
    assert len(set(week.titles) - {None}) == 45


def test_the_week_fills_in_slot_by_slot(family, model):
    last = Held()
    model.script("recipe", GOOD, GOOD, last)

    week = family.start(days=3, source="new")
    wait_for(lambda: family.job(week)["done"] == 2, 20)

    assert family.job(week)["status"] == "running"
    assert family.look(week).sources.count("generated") == 2
    last.release.set()
    family.finished(week)
    counts = [e.data["done"] for e in Event.objects.filter(job_id=week.job["id"]) if "done" in e.data]
    assert counts == sorted(counts)
    assert set(counts) == {0, 1, 2, 3}


def test_wishes_and_rules_reach_the_model_as_data_and_names_do_not(family, model):
    family.is_one(allergens=["sesame"], diets=["vegetarian"], avoid=["olives"])
    model.script("plan_draft", drafting("Beef rendang"))
    model.script("recipe", lambda request: recipe(request.facts, extra_item="tahini"))

    family.plan(days=1, notes="Something cosy. No peanuts.", constraints={"max_minutes": 25})

    facts = model.requests("recipe")[0].facts
    assert facts["constraints"]["allergens"] == ["peanuts", "sesame"]
    assert facts["constraints"]["max_minutes"] == 25
    assert "carrot" in facts["foods"]
    assert not {"tahini", "peanut butter", "bacon"} & set(facts["foods"])
    assert facts["preferences"]["notes"] == "Something cosy. No peanuts."
    assert {request.purpose for request in model.requests()} == {"plan_draft", "planner", "recipe"}
    for request in model.requests():
        assert "Wilhelmina" not in str(request.body)
        assert "cosy" not in request.body["instructions"]
        assert request.body["store"] is False


@pytest.mark.parametrize("reply", [GOOD, SERVER_ERROR], ids=["working", "down"])
def test_titles_are_matched_with_openai_embeddings_or_without_them(family, model, settings, reply):
    settings.EMBEDDINGS = "openai"
    model.always("embedding", reply)
    model.script("plan_draft", drafting("Shrimp pad Thai"))

    week = family.plan(days=1)

    assert week.titles == ["Prawn pad Thai"]
    assert week.outcomes("embedding") == ["server_error" if reply else "used"]
