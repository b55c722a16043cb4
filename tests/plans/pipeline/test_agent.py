import pytest

from tests.plans.pipeline.family import drafting
from tests.stand_ins.openai_answers import draft
from tests.stand_ins.openai_replies import GOOD, NONSENSE, REFUSE, Raw, tool_calls

DRAFT, CHECK = "generate_draft", "validate_draft"


def test_the_agent_drives_every_step_in_a_fresh_conversation_each_turn(family, model):
    week = family.plan(days=2, planner="agent")

    requests = model.requests("planner")
    assert [request.facts["can_call"][0] for request in requests] == [
        DRAFT,
        CHECK,
        "assign_recipes",
        "generate_missing_recipes",
        "validate_plan",
        "finalize_plan",
    ]
    # Each round adds the model's reasoning, its call and our result. The chunks end the first turn.
    assert [len(request.body["input"]) for request in requests] == [2, 5, 8, 11, 2, 5]
    assert (week.sources, week.draft.agent_dismissed) == (["generated"] * 2, "")


def test_by_default_the_agent_is_not_asked_while_all_goes_well(family, model):
    family.plan(days=2)

    assert model.requests("planner") == []


@pytest.mark.parametrize(("choice", "source"), [(DRAFT, "generated"), ("fill_from_library", "library")])
def test_by_default_the_agent_decides_what_becomes_of_a_rejected_title(family, model, choice, source):
    family.is_one(allergens=["peanuts"])
    model.script("plan_draft", drafting("Peanut noodles"))
    model.script("planner", tool_calls(choice))

    week = family.plan(days=2)

    (request,) = model.requests("planner")
    (problem,) = request.facts["problems"]
    assert (problem["title"], problem["can_redraft"]) == ("Peanut noodles", True)
    assert "peanuts" in problem["fault"]
    assert week.sources == [source, "generated"]


@pytest.mark.parametrize(
    "stop", ["All done!", Raw(b"Bad gateway"), REFUSE], ids=["words", "error", "refusal"]
)
def test_the_fixed_order_takes_over_for_good_when_the_agent_stops_early(family, model, stop):
    model.script("planner", GOOD, stop)

    week = family.plan(days=2, planner="agent")

    assert week.sources == ["generated"] * 2
    assert week.draft.agent_dismissed
    assert (len(model.requests("planner")), len(model.requests("plan_draft"))) == (2, 1)


def test_an_agent_that_goes_in_circles_gets_twelve_iterations(family, model):
    model.always("planner", tool_calls(DRAFT))

    week = family.plan(days=2, planner="agent")

    assert week.sources == ["generated"] * 2
    assert (len(model.requests("planner")), len(model.requests("plan_draft"))) == (12, 1)


@pytest.mark.parametrize("tool", ["finalize_plan", "order_pizza"])
def test_two_failures_of_a_tool_end_the_agents_part(family, model, tool):
    model.always("planner", tool_calls(tool))

    week = family.plan(days=2, planner="agent")

    _, second = model.requests("planner")
    assert second.facts["ok"] is False
    assert "failed twice" in week.draft.agent_dismissed
    assert week.sources == ["generated"] * 2


def test_one_failure_each_of_two_tools_is_forgiven(family, model):
    model.script("planner", tool_calls("finalize_plan"), tool_calls("validate_plan"))

    assert family.plan(days=1, planner="agent").draft.agent_dismissed == ""


def test_several_calls_in_one_answer_are_each_run_and_answered(family, model):
    model.script("planner", tool_calls(DRAFT, (CHECK, "{not json")))

    family.plan(days=1, planner="agent")

    assert model.requests("planner")[1].facts["can_call"] == ["assign_recipes"]


def test_missing_doubled_and_repeated_items_are_drafted_again(family, model):
    def careless(request):
        items = draft(request.facts, ["Aubergine curry", "Easy Eggplant Curry"])["items"]
        return {"items": [items[0], items[1], items[2], items[2] | {"title": "Kale soup"}]}

    model.script("plan_draft", careless)

    week = family.plan(days=4, source="new")

    assert [
        slot["rejected"].partition(": ")[2] for slot in model.requests("plan_draft")[1].facts["slots"]
    ] == [
        "This dish is already planned.",
        "The draft had this slot more than once.",
        "The draft had no dish for this slot.",
    ]
    assert week.sources == ["generated"] * 4
    assert week.titles[0] == "Aubergine curry"


def test_a_slot_whose_second_title_fails_too_comes_from_the_library(family, model):
    family.is_one(allergens=["crustaceans"])
    model.always("plan_draft", drafting("Prawn curry"))

    week = family.plan(days=2)

    assert (week.sources, len(model.requests("plan_draft"))) == (["library", "generated"], 2)
    assert "One meal came from your recipe library" in week.notice


def test_a_failed_second_draft_does_not_cost_the_good_titles_of_the_first(family, model):
    family.is_one(allergens=["crustaceans"])
    model.script("plan_draft", drafting("Prawn curry"))
    model.always("plan_draft", NONSENSE)

    assert family.plan(days=2).sources == ["library", "generated"]
