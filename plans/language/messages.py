"""A message as tool calls. Unless all of it is understood, only an allergy in it is acted on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from plans.language import rules
from plans.language.answers import is_an_answer, offer_taken, with_answer
from plans.language.clauses import clauses_of
from plans.language.days import Calendar
from plans.language.marks import DAY_KINDS, Clause
from plans.language.scene import Call, Interpretation, Scene, Unclear
from plans.language.steps import HELP, MOST_CHOICES, Step, StepReader
from plans.language.vocabulary import ALLERGENS_OF
from recipes.foods import Catalogue

_THE_REST = "I didn't follow the rest of that. If it asked for anything else, could you say it on its own?"
_ONE_VALUE = {"servings", "stars", "locked", "to_day"}
_NEW_DISH = {"swap_meal", "get_alternatives"}


def interpret(text: str, scene: Scene, catalogue: Catalogue, pending: Sequence[str] = ()) -> Interpretation:
    """`pending` is the earlier messages that were each answered with a question, oldest first."""
    reader = _Reader(Calendar(scene, catalogue))
    request: list[Clause] = []
    for earlier in pending:
        request = reader.followed_by(request, earlier) or request
    return reader.read(reader.followed_by(request, text))


@dataclass
class _Reader:
    calendar: Calendar

    def followed_by(self, request: list[Clause], message: str) -> list[Clause]:
        """The request as a message leaves it: answered, added to or replaced. Small talk gives nothing."""
        before = self.read(request)
        picked = offer_taken(message, before.choices)
        new = clauses_of(message if picked is None else before.choices[picked], self.calendar)
        if request and is_an_answer(new):
            return with_answer(self._steps(request), new, self.calendar)
        if request and not before.calls and not self.read(new).calls and self._makes_calls(request + new):
            return request + new
        return [] if all(clause.only("filler") for clause in new) else new

    def _steps(self, clauses: list[Clause]) -> list[Step]:
        steps = list(map(StepReader(clauses, self.calendar).step, clauses))
        return [Step(step.clause) if _is_a_reason(step, steps) else step for step in steps]

    def _makes_calls(self, clauses: list[Clause]) -> bool:
        with suppress(Unclear):
            return bool(_merged(self._steps(clauses)))
        return False

    def read(self, clauses: list[Clause]) -> Interpretation:
        steps = self._steps(clauses)
        try:
            return Interpretation(_merged(steps) or self._nothing_asked(clauses))
        except Unclear as unclear:
            problem = unclear
        allergies = [step for step in steps if step.intent.name == "allergy" and step.calls]
        if allergies and not any(step.intent.name == "doubt" for step in steps):
            return Interpretation(_merged(allergies), _THE_REST)
        choices = self._choices(problem, steps) or rules.possible_allergies(Clause.joining(clauses))
        return Interpretation((), str(problem), tuple(choices))

    def _nothing_asked(self, clauses: list[Clause]) -> NoReturn:
        unsure = map(StepReader(clauses, self.calendar).unsure, clauses)
        raise next((step.problem for step in unsure if step.problem and step.problem.choices), Unclear(HELP))

    def _choices(self, problem: Unclear, steps: list[Step]) -> tuple[str, ...]:
        """An action is offered only if it is read back as one, and it keeps the message's other wishes."""
        if all(is_an_answer(clauses_of(choice, self.calendar)) for choice in problem.choices):
            return problem.choices
        understood = [step.clause.typed for step in steps if step.calls and not step.intent.weak]
        whole = [". ".join([*understood, choice]) for choice in problem.choices]
        readable = [each for each in whole if self._makes_calls(clauses_of(each, self.calendar))]
        return tuple(readable[:MOST_CHOICES])


def _is_a_reason(step: Step, steps: list[Step]) -> bool:
    """Whether a step only explains another: "Monday is busy, move it to Friday"."""
    clauses = [each.clause for each in steps]
    for allergy in (each for each in steps if each.intent.name == "allergy" and each is not step):
        # In "no nuts, Sam is allergic", the first clause only names the food. Another's liking stands.
        names, own = (set(each.clause.values("member")) for each in (allergy, step))
        if rules.allergy_source(allergy.clause, clauses) is step.clause and (not names or own <= names):
            return True
    others = [each for each in steps if each is not step and each.calls]
    if step.intent.name in ("skip", "routine_skip") and not step.clause.of("we", "skip"):
        # In "Sam is out on Friday, sleepover", the others still eat.
        absences = [each.clause for each in others if "away" in each.calls[0].arguments]
        if any({*step.clause.values(*DAY_KINDS)} <= {*each.values(*DAY_KINDS)} for each in absences):
            return True
    strong = [each for each in others if not each.intent.weak]
    if step.intent.name == "content":  # "Monday is fine, redo the rest."
        return not (step.calls and any(each.intent.tool == "replan" for each in strong))
    asks_who = step.intent.name == "skip" and step.problem and step.targets
    if not step.intent.weak and not asks_who:
        return False
    if not step.targets:  # "We're out of rice, so change Thursday."
        return bool(others) if step.problem else any(each.intent.tool in _NEW_DISH for each in strong)
    same_meal = [each for each in strong if any(a.overlaps(b) for a in step.targets for b in each.targets)]
    adds_criteria = step.calls and {each.intent.tool for each in (step, *same_meal)} <= _NEW_DISH
    return bool(same_meal) and not adds_criteria


def _merged(steps: list[Step]) -> tuple[Call, ...]:
    """One call for each wish and meal, in the order said. Raises the first step's problem, if any has one."""
    if problems := [step.problem for step in steps if step.problem]:
        raise min(problems, key=lambda problem: str(problem) != rules.NO_LIFTING)
    calls: list[Call] = []
    for call in (call for step in steps for call in step.calls):
        for place, earlier in enumerate(calls):
            if both := _as_one(earlier, call):
                calls[place] = both
                break
        else:
            calls.append(call)
    return tuple(call for call in calls if not _is_covered_by_an_allergy(call, calls))


def _as_one(first: Call, second: Call) -> Call | None:
    """Two calls about one meal are one where they agree, and a question where they do not."""
    one, other, tools = first.arguments, second.arguments, {first.name, second.name}
    differing = {name for name in one.keys() & other.keys() if one[name] != other[name]}
    if first == second or tools == {"replan"} or (tools == {"add_to_pantry"} and not differing):
        return Call(first.name, one | other)
    if tools == {"add_to_list"}:
        return Call(first.name, {"items": list(dict.fromkeys(one["items"] + other["items"]))})
    if "day" not in one or "day" not in other or differing & {"day", "date", "meal_type"}:
        return None
    if tools == {"disable_day", "use_leftovers"}:
        return first if first.name == "use_leftovers" else second
    if "disable_day" in tools and tools & {"swap_meal", "enable_day", "set_servings"}:
        raise Unclear("Should that meal be skipped, or stay in the plan?")
    if (second.name == "swap_meal" and one.get("locked")) or differing & _ONE_VALUE:
        raise Unclear("That asks for two different things for one meal. Which would you like?")
    if (len(tools) > 1 and tools != _NEW_DISH) or "set_eaters" in tools or differing - {"criteria", "reason"}:
        return None
    both = other | one
    if "criteria" in differing:
        said = f"{one['criteria']}, {other['criteria']}"
        criteria = [each for each in said.split(", ") if each != "quicker" or "under " not in said]
        both["criteria"] = ", ".join(dict.fromkeys(criteria))
    return Call("get_alternatives" if tools == _NEW_DISH else first.name, both)


def _is_covered_by_an_allergy(call: Call, calls: list[Call]) -> bool:
    """ "Sam is allergic to eggs, so no eggs for him" is one rule."""
    allergens = ALLERGENS_OF.get(call.arguments.get("value", ""), ())
    person = {name: value for name, value in call.arguments.items() if name == "member"}
    saved = [Call("add_allergy", person | {"allergen": one}) in calls for one in allergens]
    return bool(saved) and all(saved)
