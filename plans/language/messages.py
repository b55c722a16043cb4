"""A message as tool calls. Unless all of it is understood, only an allergy in it is acted on."""

from collections.abc import Sequence
from dataclasses import dataclass

from plans.inputs import LONGEST_MESSAGE
from plans.language import rules
from plans.language.answers import is_an_answer, offer_taken, with_answer
from plans.language.clauses import clauses_of
from plans.language.days import Calendar
from plans.language.intents import Ranker, by_examples
from plans.language.marks import Clause
from plans.language.merging import merged, without_reasons
from plans.language.scene import Interpretation, Scene, Unclear
from plans.language.steps import HELP, MOST_CHOICES, Step, StepReader
from recipes.foods import Catalogue

_THE_REST = "I didn't follow the rest of that. If it asked for anything else, could you say it on its own?"


def interpret(
    message: str, scene: Scene, catalogue: Catalogue, pending: Sequence[str] = (), rank: Ranker = by_examples
) -> Interpretation:
    """`pending` is the earlier messages that were each answered with a question, oldest first."""
    if len(message) > LONGEST_MESSAGE:
        return Interpretation((), f"That is over {LONGEST_MESSAGE:,} characters. Could you say it in fewer?")
    reader = _Reader(Calendar(scene, catalogue), rank)
    request: list[Clause] = []
    for earlier in pending:
        request = reader.followed_by(request, earlier) or request
    return reader.read(reader.followed_by(request, message))


@dataclass
class _Reader:
    calendar: Calendar
    rank: Ranker

    def followed_by(self, request: list[Clause], message: str) -> list[Clause]:
        """The request as a message leaves it: answered, added to or replaced. Small talk gives nothing."""
        before = self.read(request)
        picked = offer_taken(message, before.choices)
        new = clauses_of(message if picked is None else before.choices[picked], self.calendar)
        if request and is_an_answer(new):
            return with_answer(self._steps(request), new, self.calendar)
        if request and not before.calls and not self.read(new).calls and self.read(request + new).calls:
            return request + new
        return [] if all(clause.only("filler") for clause in new) else new

    def _steps(self, clauses: list[Clause]) -> list[Step]:
        return without_reasons(list(map(StepReader(clauses, self.calendar, self.rank).step, clauses)))

    def read(self, clauses: list[Clause], *, offering: bool = True) -> Interpretation:
        steps = self._steps(clauses)
        problems = [step.problem for step in steps if step.problem]
        try:
            if not problems and (calls := merged(steps)):
                return Interpretation(calls)
        except Unclear as clash:
            problems.append(clash)
        allergies = [step for step in steps if step.intent.name == "allergy" and step.calls]
        if allergies and not any(step.intent.name == "doubt" for step in steps):
            return Interpretation(merged(allergies), _THE_REST)
        lifting = [problem for problem in problems if str(problem) == rules.NO_LIFTING]
        problem = (lifting or problems or [self._nothing_asked(clauses)])[0]
        return Interpretation((), str(problem), self._choices(problem, steps) if offering else ())

    def _nothing_asked(self, clauses: list[Clause]) -> Unclear:
        if any(clause.of("fine", "fine_after") and clause.of("food") for clause in clauses):
            return Unclear(rules.NO_LIFTING)
        unsure = map(StepReader(clauses, self.calendar, self.rank).unsure, clauses)
        return next((step.problem for step in unsure if step.problem and step.problem.choices), Unclear(HELP))

    def _choices(self, problem: Unclear, steps: list[Step]) -> tuple[str, ...]:
        """An action is offered only if it is read back as one, and it keeps the message's other wishes."""
        if all(is_an_answer(clauses_of(choice, self.calendar)) for choice in problem.choices):
            return problem.choices
        understood = [step.clause.typed for step in steps if step.calls and not step.intent.weak]
        whole = [". ".join([*understood, choice]) for choice in problem.choices]
        readable = [
            each for each in whole if self.read(clauses_of(each, self.calendar), offering=False).calls
        ]
        return tuple(readable[:MOST_CHOICES])
