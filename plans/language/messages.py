"""A message as tool calls. Unless all of it is understood, only an allergy in it is acted on."""

from collections.abc import Sequence
from contextlib import suppress

from plans.language import rules
from plans.language.answers import is_an_answer, offer_taken, with_answer
from plans.language.clauses import clauses_of
from plans.language.days import Calendar
from plans.language.marks import Clause
from plans.language.scene import Call, Interpretation, Scene, Unclear
from plans.language.steps import HELP, MOST_CHOICES, Step, StepReader
from plans.language.vocabulary import ALLERGENS_OF, kinds
from recipes.foods import Catalogue

_THE_REST = "I didn't follow the rest of that. If it asked for anything else, could you say it on its own?"
_NEW_DISH = {"swap_meal", "get_alternatives"}
_RULES = {"add_allergy", "add_preference", "add_diet"}
_DETAILS = {"meal_type", "use_up", "frozen", "note"}
_ONE_VALUE = {"servings", "stars", "locked", "to_day"}


def interpret(text: str, scene: Scene, catalogue: Catalogue, pending: Sequence[str] = ()) -> Interpretation:
    """`pending` is the earlier messages that were each answered with a question, oldest first."""
    reader = _Reader(Calendar(scene, catalogue))
    request: list[Clause] = []
    for earlier in pending:
        request = reader.followed_by(request, earlier) or request
    return reader.read(reader.followed_by(request, text))


class _Reader:
    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar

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
        reader = StepReader(clauses, self.calendar)
        steps = [reader.step(clause) for clause in clauses]
        steps = [Step(step.clause) if _is_a_reason(step, steps) else step for step in steps]
        return [reader.unsure(step.clause) if _is_left_over(step, steps) else step for step in steps]

    def _makes_calls(self, clauses: list[Clause]) -> bool:
        with suppress(Unclear):
            return bool(_merged(self._steps(clauses)))
        return False

    def read(self, clauses: list[Clause]) -> Interpretation:
        steps = self._steps(clauses)
        try:
            if calls := _merged(steps):
                return Interpretation(calls)
            unsure = [StepReader(clauses, self.calendar).unsure(clause).problem for clause in clauses]
            problem = next((each for each in unsure if each and each.choices), Unclear(HELP))
        except Unclear as unclear:
            problem = unclear
        allergies = [step for step in steps if step.intent.name == "allergy" and step.calls]
        if allergies and not any(step.intent.name == "doubt" for step in steps):
            return Interpretation(_merged(allergies), _THE_REST)
        is_about_lifting = str(problem) == rules.NO_LIFTING
        reactions = [] if is_about_lifting else rules.possible_allergies(Clause.joining(clauses))
        return Interpretation((), str(problem), tuple(reactions) or self._choices(problem, steps))

    def _choices(self, problem: Unclear, steps: list[Step]) -> tuple[str, ...]:
        """An action is offered only if it is read back as one, and it keeps the message's other wishes."""
        if all(is_an_answer(clauses_of(choice, self.calendar)) for choice in problem.choices):
            return problem.choices
        understood = [step.clause.typed for step in steps if step.calls and not step.intent.weak]
        whole = [". ".join([*understood, choice]) for choice in problem.choices]
        readable = [each for each in whole if self._makes_calls(clauses_of(each, self.calendar))]
        return tuple(readable[:MOST_CHOICES])


def _is_left_over(step: Step, steps: list[Step]) -> bool:
    """Whether a reaction, a week or a day is said that the message's changes do not account for."""
    tools = {call.name for each in steps for call in each.calls}
    remarks = [each.clause for each in steps if not each.calls and not each.problem]
    ahead = [remark for remark in remarks if remark.of("DAY") and not remark.of("past", "rated", "like")]
    if step.intent.name == "prefer":  # "Friday is his birthday and he wants pizza" is no lasting wish.
        return bool(ahead and len(tools) == 1) or ("add_to_list" in tools and step.clause.says("wants"))
    if step.clause in remarks and step.clause.of("symptom", "ALLERGY") and tools.isdisjoint(_RULES):
        return bool(tools and rules.possible_allergies(Clause.joining([each.clause for each in steps])))
    return step.intent.tool == "replan" and any(remark.of("weeks_ago") for remark in remarks)


def _is_part_of_an_allergy(step: Step, allergy: Step, clauses: list[Clause]) -> bool:
    """ "No nuts, Sam is allergic" and "Sam is allergic to nuts, so no nuts for him" are each one rule."""
    names, own = (set(each.clause.values("member")) for each in (allergy, step))
    saved = {call.arguments.get("allergen") for call in allergy.calls}
    avoided = {one for food in step.clause.of("food") for one in ALLERGENS_OF.get(food.name, [food.name])}
    repeats_it = step.intent.name == "avoid" and own and avoided and avoided <= saved
    names_its_food = rules.allergy_source(allergy.clause, clauses) is step.clause
    return bool(repeats_it or names_its_food) and (own <= names or not names)


def _only_agrees(step: Step, other: Step) -> bool:
    """Whether a clause adds nothing to the one that it leans on: "Sam is out on Friday, sleepover"."""
    said = {(mark.kind, mark.text) for mark in other.clause.marks}
    new = {mark.kind for mark in step.clause.marks if (mark.kind, mark.text) not in said} - kinds("HARMLESS")
    if new - (kinds(other.intent.takes, *other.intent.needs) - kinds("WHEN WISH member number goods")):
        return False
    if step.problem:
        return bool(new) and step.clause.join.kind != "and"
    has_own_verb = step.clause.of("ACTION") or (new and step.clause.of("we"))
    return step.intent.tool != other.intent.tool and not has_own_verb


def _is_a_reason(step: Step, steps: list[Step]) -> bool:
    """Whether a step only explains another: "Monday is busy, move it to Friday"."""
    if step.intent.name in ("allergy", "doubt"):
        return False
    clauses, allergies = [each.clause for each in steps], [s for s in steps if s.intent.name == "allergy"]
    others = [each for each in steps if each is not step and each.calls]
    strong = [each for each in others if not each.intent.weak]
    is_said_already = any(_is_part_of_an_allergy(step, each, clauses) for each in allergies)
    if is_said_already or any(_only_agrees(step, each) for each in strong):
        return True
    if step.intent.name == "content":  # "Monday is fine, redo the rest."
        return not (step.calls and any(each.intent.tool == "replan" for each in strong))
    asks_who = step.intent.name == "skip" and step.problem and step.targets
    is_a_guests_rule = step.intent.name in ("avoid", "diet") and step.clause.of("someone")
    if not (step.intent.weak or asks_who or is_a_guests_rule):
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
        merged = {place: both for place, earlier in enumerate(calls) if (both := _as_one(earlier, call))}
        calls = [merged.get(place, each) for place, each in enumerate(calls)] if merged else [*calls, call]
    return tuple(calls)


def _as_one(first: Call, second: Call) -> Call | None:
    """Two calls about one meal are one where they agree, and a question where they do not."""
    one, other, tools = first.arguments, second.arguments, {first.name, second.name}
    differing = {name for name in one.keys() & other.keys() if one[name] != other[name]}
    only_adds_detail = not differing and one.keys() ^ other.keys() <= _DETAILS
    if tools == {"replan"} or (len(tools) == 1 and only_adds_detail):
        return Call(first.name, one | other)
    if tools == {"add_to_list"}:
        return Call(first.name, {"items": list(dict.fromkeys(one["items"] + other["items"]))})
    if "day" not in one or "day" not in other or differing & {"day", "date", "meal_type"}:
        return None
    if tools in ({"disable_day", "use_leftovers"}, {"disable_day", "shift_meals"}):
        return second if first.name == "disable_day" else first
    is_also_skipped = "disable_day" in tools and tools & {"swap_meal", "enable_day", "set_servings"}
    if is_also_skipped or (second.name == "swap_meal" and one.get("locked")) or differing & _ONE_VALUE:
        raise Unclear("That asks for two things for one meal. Should it be kept, changed or skipped?")
    if (len(tools) > 1 and tools != _NEW_DISH) or "set_eaters" in tools or differing - {"criteria", "reason"}:
        return None
    both = other | one
    if "criteria" in differing:
        said = f"{one['criteria']}, {other['criteria']}"
        criteria = [each for each in said.split(", ") if each != "quicker" or "under " not in said]
        both["criteria"] = ", ".join(dict.fromkeys(criteria))
    return Call("get_alternatives" if tools == _NEW_DISH else first.name, both)
