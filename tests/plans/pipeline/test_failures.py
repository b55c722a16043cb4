import pytest

from mealplanner.jobs.models import Job
from tests.stand_ins import openai_replies as replies
from tests.stand_ins.openai_answers import recipe
from tests.stand_ins.openai_server import ANY


@pytest.mark.parametrize(
    ("reply", "said", "calls"),
    [
        (replies.OUT_OF_CREDIT, "is out of credit", 1),
        (replies.BAD_KEY, "did not accept the API key", 1),
        (replies.UNKNOWN_MODEL, "is not known to its server", 1),
        (replies.SERVER_ERROR, "had an error on its server", 1),
        (replies.rate_limited(), "was too busy", 1),
        (replies.NONSENSE, "failed our checks", 3),
        ({"items": []}, "failed our checks", 3),
    ],
)
def test_when_the_model_fails_the_week_comes_from_the_library_and_says_so(
    family, model, impatient, pages, reply, said, calls
):
    model.always(ANY, reply)

    week = family.plan(days=3, source="new")

    assert week.sources == ["library"] * 3
    assert f"{said}. This plan comes from your recipe library" in week.notice
    assert week.notice in pages.get(week.draft.plan.get_absolute_url()).text
    assert len(model.requests()) == week.job["usage"]["calls"] == calls


def test_a_timeout_and_an_incomplete_answer_are_tried_again(family, model, settings):
    settings.MODEL_TIMEOUT = 1
    model.script("recipe", replies.HANG, replies.TRUNCATE)

    week = family.plan(days=1, source="new")

    assert week.outcomes("recipe") == ["timeout", "truncated", "used"]
    assert "briefer" in model.requests("recipe")[2].facts["feedback"]
    assert (week.sources, week.notice) == (["generated"], "")


def test_a_rejected_attempt_is_told_why_and_the_third_is_simpler(family, model):
    family.is_one(allergens=["milk"])
    model.script(
        "recipe",
        lambda request: recipe(request.facts, extra_item="cheddar"),
        lambda request: recipe(request.facts, cook_time_minutes=90),
    )

    week = family.plan(days=1, source="new", constraints={"max_minutes": 30})

    first, second, third = (request.facts for request in model.requests("recipe"))
    assert "feedback" not in first
    assert "cheddar" in second["feedback"]
    assert "over the limit of 30" in third["feedback"]
    assert [facts.get("simpler") for facts in (first, second, third)] == [None, None, True]
    assert len({request.key for request in model.requests()} - {None}) == 4
    assert week.sources == ["generated"]


def test_an_overload_and_a_rate_limit_send_no_meal_to_the_library(family, model):
    model.script("plan_draft", *[replies.overloaded()] * 3)
    # Enough refusals to use every attempt of some recipe, if they counted.
    model.script("recipe", replies.GOOD, *[replies.rate_limited()] * 3, *[replies.rate_limited(0.1)] * 2)

    week = family.plan(days=3, source="new")

    assert (week.sources, week.notice) == (["generated"] * 3, "")
    assert {item.attempts for item in week.draft.items.all()} == {1}


def test_credit_that_runs_out_in_mid_plan_keeps_what_was_written(family, model):
    model.script("recipe", replies.GOOD)
    model.always("recipe", replies.OUT_OF_CREDIT)

    week = family.plan(days=3, source="new")

    assert sorted(week.sources) == ["generated", "library", "library"]
    assert week.notice == "The model is out of credit. 2 meals came from your recipe library instead."
    assert len(model.requests()) <= 4


def test_attempts_left_when_the_budget_ends_roll_forward_to_a_new_chunk(family, model, settings):
    settings.MODEL_TIMEOUT = 1
    model.script("recipe", replies.HANG, replies.HANG)

    week = family.plan(days=1, source="new")

    assert Job.objects.filter(parent_id=week.job["id"], status="done").count() == 2
    assert week.outcomes("recipe") == ["timeout", "timeout", "used"]
    assert model.requests("recipe")[2].facts["simpler"]


def test_a_slow_model_that_takes_one_call_at_a_time_writes_every_recipe(family, model, settings):
    # The last of nine calls sent together would wait for longer than the timeout.
    model.one_at_a_time, model.llama_cpp, model.delay = True, True, 0.2
    settings.MODEL_CONCURRENCY, settings.MODEL_TIMEOUT, settings.MODEL = 1, 1.5, "local"

    week = family.plan(days=9, source="new")

    assert week.outcomes("recipe") == ["used"] * 9
    assert (week.sources, model.most_at_once) == (["generated"] * 9, 1)
    assert week.job["usage"]["cost_usd"] is None
    grammar = model.requests("plan_draft")[0].body["response_format"]["json_schema"]["schema"]
    dates = [item["properties"]["date"]["const"] for item in grammar["properties"]["items"]["prefixItems"]]
    assert dates == [slot["date"] for slot in week.slots]
