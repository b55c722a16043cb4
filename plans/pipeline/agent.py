"""The planner agent: the model chooses the next step by calling it as a tool."""

from collections import Counter
from typing import Any

from mealplanner.llm.calls import Conversation, ToolCall
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import Tool
from plans.models import Draft
from plans.pipeline.steps import STEPS, PipelineStep, possible_steps
from plans.pipeline.work import State, Work

MAX_ITERATIONS = 12
MAX_TOOL_FAILURES = 2
MOST_CALLS_AN_ANSWER = 8

INSTRUCTIONS = prompt("planner", beside=__file__)


def agent_is_wanted(work: Work) -> bool:
    """Always with `planner=agent`; otherwise only when there is something to decide."""
    draft = work.draft
    if draft.model_off or draft.agent_dismissed:
        return False
    return draft.planner == "agent" or bool(work.having(State.REJECTED))


def consult_agent(work: Work) -> bool:
    """One conversation, built from rows alone. True if a step ended this worker's turn."""
    lease = work.lease
    # The step for given recipes is of no use to any other plan.
    steps = {step.name: step for step in STEPS[0 if work.draft.recipe_ids else 1 :]}
    tools = [Tool(step.name, step.description) for step in steps.values()]
    talk = Conversation(lease, purpose="planner", instructions=INSTRUCTIONS, tools=tools, facts=_state(work))
    while agent_is_wanted(work):
        for call in _next_calls(work, talk):
            step = steps.get(call.name)
            outcome: dict[str, Any] = {"ok": True}
            if step in possible_steps(work) and step:
                step.run(work)
                if step.ends_turn:
                    return True
            elif step is None or _too_early(work, step):
                outcome = {"ok": False, "error": "That tool cannot run now. Call one of can_call."}
                _count_failure(work, call.name if step else "an unknown tool")
            work = Work(lease)
            if not agent_is_wanted(work):
                return False
            talk.answer(call, outcome | _state(work))
    return False


def _next_calls(work: Work, talk: Conversation) -> list[ToolCall]:
    """No calls means that the agent has been dismissed."""
    iteration = work.draft.agent_iterations + 1
    if iteration > MAX_ITERATIONS:
        return _dismiss(work, f"It used all {MAX_ITERATIONS} iterations.")
    _record(work, agent_iterations=iteration)
    try:
        calls, _ = talk.next_calls(subject=str(iteration))
    except ModelFailure as failure:
        if failure.lasting:
            work.note_trouble(failure, give_up=True)
        return _dismiss(work, str(failure))
    work.lease.still_working()
    if len(calls) > MOST_CALLS_AN_ANSWER:
        return _dismiss(work, "It called too many tools at once.")
    return calls or _dismiss(work, "It stopped before the plan was finished.")


def _too_early(work: Work, step: PipelineStep) -> bool:
    """A step that is already behind us is harmless to call again."""
    return STEPS.index(step) > STEPS.index(possible_steps(work)[0])


def _count_failure(work: Work, tool: str) -> None:
    failures = Counter(work.draft.agent_failures) + Counter([tool])
    _record(work, agent_failures=dict(failures))
    if failures[tool] >= MAX_TOOL_FAILURES:
        _dismiss(work, f"Its calls to {tool} failed twice.")


def _dismiss(work: Work, why: str) -> list[ToolCall]:
    with work.lease.fenced():
        _record(work, agent_dismissed=why)
        work.lease.progress("Carrying on in the usual order")
    return []


def _record(work: Work, **changes: Any) -> None:
    with work.lease.fenced():
        Draft.objects.filter(plan=work.plan).update(**changes)
    for name, value in changes.items():
        setattr(work.draft, name, value)


def _state(work: Work) -> dict[str, Any]:
    problems = [
        {
            "date": item.slot.date.isoformat(),
            "meal_type": item.slot.meal_type,
            "title": item.title,
            "fault": item.fault[:200],
            "can_redraft": work.can_redraft(item),
        }
        for item in work.having(State.REJECTED)[:14]
    ]
    return {
        "slot_counts": Counter(State(item.state).label for item in work.items),
        "problems": problems,
        "can_call": [step.name for step in possible_steps(work)],
    }
