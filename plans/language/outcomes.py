"""What each guess at a message comes to. Guesses that come to the same calls add up."""

from collections.abc import Sequence
from dataclasses import dataclass

from plans.language.days import Calendar
from plans.language.guesses import guesses
from plans.language.marks import Mark
from plans.language.parts import Part
from plans.language.scene import Call, Unclear
from plans.language.steps import Step, merged, step_of

# What the classifiers cannot see. A short answer is so much likelier after a question, and less likely
# without one. And a reading that leaves a slot empty is seldom the one that was meant.
EXPECTED, INCOMPLETE = 10, 0.4


@dataclass
class Outcome:
    steps: list[Step]
    calls: tuple[Call, ...] = ()
    problem: Unclear | None = None
    chance: float = 0

    @property
    def changes(self) -> bool:
        return any(call.name not in ("answer", "get_alternatives") for call in self.calls)

    @property
    def intents(self) -> list[str]:
        return [step.part.intent.name for step in self.steps]

    @property
    def allergies(self) -> list[Call]:
        steps = [] if "never_mind" in self.intents else self.steps
        return [call for step in steps if step.part.intent.name == "allergy" for call in step.calls]

    @property
    def offer(self) -> str:
        offers = [step.offer for step in self.steps if step.calls]
        return ". ".join(dict.fromkeys(offers)) if self.calls and all(offers) else ""


def outcome_of(parts: Sequence[Part], calendar: Calendar) -> Outcome:
    steps = [step_of(part, parts, calendar) for part in parts]
    try:
        return Outcome(steps, merged(steps))
    except Unclear as unclear:
        return Outcome(steps, problem=unclear)


def outcomes_of(marks: list[Mark], calendar: Calendar, *, was_asked: bool = False) -> list[Outcome]:
    """Likeliest first."""
    guessed = guesses(marks)
    total = INCOMPLETE * (1 - sum(chance for _, chance in guessed))  # Of all that were not followed up.
    found: dict[str, Outcome] = {}
    for parts, chance in guessed:
        outcome = outcome_of(parts, calendar)
        if "reply" in outcome.intents:
            chance *= EXPECTED if was_asked and len(parts) == 1 else 1 / EXPECTED
        elif any(step.problem and step.part.intent.tool for step in outcome.steps):
            chance *= INCOMPLETE
        found.setdefault(_meaning(outcome, calendar), outcome).chance += chance
        total += chance
    for outcome in found.values():
        outcome.chance /= total
    return sorted(found.values(), key=lambda outcome: -outcome.chance)


def _meaning(outcome: Outcome, calendar: Calendar) -> str:
    """Where each day has the same one meal, it makes no difference whether that is named."""
    if outcome.problem:
        return f"{outcome.problem} {[step.part.intent.tool for step in outcome.steps]} {outcome.allergies}"
    has_one_meal = len({meal.meal_type for meal in calendar.scene.meals}) == 1
    ignored = dict.fromkeys(["reason", "note", *(["meal_type", "to_meal_type"] if has_one_meal else [])])
    return str(sorted(f"{call.name} {sorted((call.arguments | ignored).items())}" for call in outcome.calls))
