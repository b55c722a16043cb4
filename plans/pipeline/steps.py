"""The pipeline's steps in their fixed order. They are also the planner agent's tools."""

from collections.abc import Callable
from dataclasses import dataclass

from plans.pipeline import assigning, chunks, drafting, finalizing, pool, validation
from plans.pipeline.work import State, Work


@dataclass(frozen=True)
class PipelineStep:
    run: Callable[[Work], None]
    description: str
    has_work: Callable[[Work], bool]
    # The step parks or finishes the job, so this worker's turn ends with it.
    ends_turn: bool = False

    @property
    def name(self) -> str:
        return self.run.__name__


def _any(*states: str) -> Callable[[Work], bool]:
    return lambda work: bool(work.having(*states))


def _can_draft(work: Work) -> bool:
    # Titles are all validated before any is drafted again.
    redraft = not work.having(State.TITLED) and any(map(work.can_redraft, work.having(State.REJECTED)))
    return redraft or bool(work.having(State.EMPTY))


STEPS = (
    PipelineStep(
        pool.assign_given_recipes, "Assigns the recipes that the family chose to days.", _any(State.POOL)
    ),
    PipelineStep(
        drafting.generate_draft,
        "Proposes a dish for each empty slot, or again for rejected ones.",
        _can_draft,
    ),
    PipelineStep(
        validation.validate_draft,
        "Checks the draft for missing or doubled slots, repeats, and foods that someone cannot eat.",
        _any(State.TITLED),
    ),
    PipelineStep(
        assigning.assign_recipes, "Matches validated titles to existing recipes.", _any(State.APPROVED)
    ),
    PipelineStep(
        chunks.generate_missing_recipes,
        "Writes new recipes for the titles that had no match.",
        _any(State.WANTED),
        ends_turn=True,
    ),
    PipelineStep(
        assigning.fill_from_library,
        "Gives up on rejected slots' titles, and fills those slots with the best existing recipes.",
        _any(State.REJECTED, State.LIBRARY),
    ),
    PipelineStep(
        validation.validate_plan,
        "Checks every assigned recipe against the family's rules.",
        _any(State.FILLED),
    ),
    PipelineStep(
        finalizing.finalize_plan,
        "Saves the finished plan. Every slot must have been validated.",
        lambda work: len(work.having(State.DONE)) == len(work.items),
        ends_turn=True,
    ),
)


def possible_steps(work: Work) -> list[PipelineStep]:
    """Never empty. The first is what the fixed order does next."""
    return [step for step in STEPS if step.has_work(work)]
