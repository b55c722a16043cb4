"""The plan job. Each step reads the rows afresh and commits its work, so any worker can carry on."""

from mealplanner.jobs.lease import Lease
from plans.pipeline.agent import agent_is_wanted, consult_agent
from plans.pipeline.steps import possible_steps
from plans.pipeline.work import State, Work


def run_plan(lease: Lease) -> None:
    _respect_edits(Work(lease))
    turn_over = False
    while not turn_over:
        work = Work(lease)
        if agent_is_wanted(work):
            turn_over = consult_agent(work)
        else:
            step = possible_steps(work)[0]
            step.run(work)
            turn_over = step.ends_turn


def _respect_edits(work: Work) -> None:
    """People may change a stopped plan before they retry it. What they settled is not planned again."""
    settled = [
        item
        for item in work.items
        if item.state != State.DONE
        and (
            item.slot.locked
            or item.slot.words
            or not item.slot.is_on
            or (item.slot.recipe_id and item.state != State.FILLED)
        )
    ]
    for item in settled:
        item.state = State.DONE
    if settled:
        work.commit("Keeping your changes", settled)
