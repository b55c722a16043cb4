"""The plan job. Each step reads the rows afresh and commits its work, so any worker can carry on."""

from mealplanner.jobs.lease import Lease
from plans.pipeline.agent import agent_is_wanted, consult_agent
from plans.pipeline.steps import possible_steps
from plans.pipeline.work import State, Work


def run_plan(lease: Lease) -> None:
    work = Work(lease)
    _respect_edits(work)
    while not _take_step(work):
        work = Work(lease)


def _take_step(work: Work) -> bool:
    """True when this worker's turn is over."""
    if agent_is_wanted(work):
        return consult_agent(work)
    step = possible_steps(work)[0]
    step.run(work)
    return step.ends_turn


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
