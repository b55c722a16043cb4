"""The parts of a message as calls, or as the question that stands in their way."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product, takewhile
from textwrap import shorten

from plans.language import rules
from plans.language.days import Calendar
from plans.language.intents import INTENTS, Intent
from plans.language.parts import WHO, Part, name_of
from plans.language.references import References
from plans.language.scene import Call, Unclear
from plans.language.slots import Slots
from plans.language.vocabulary import ALLERGENS_OF, LISTS

_RULES = {"allergy": rules.allergy_calls, "diet": rules.diet_calls}
_NEW_DISH = {"swap_meal", "get_alternatives"}
_DETAILS = {"meal_type", "use_up", "frozen", "note"}
_ONE_VALUE = {"servings", "stars", "locked", "to_day"}


@dataclass(frozen=True)
class Step:
    part: Part
    calls: list[Call] = field(default_factory=list)
    problem: Unclear | None = None
    offer: str = ""  # Words that ask for the same calls.


def step_of(part: Part, message: Sequence[Part], calendar: Calendar) -> Step:
    slots, intent = Slots(References(part, message, calendar)), part.intent
    if intent.for_everyone and _is_everyone(part, calendar):
        intent = INTENTS[intent.for_everyone]
    if intent.name in _RULES and (part.clause.of("lifted") or part.clause.says("used to")):
        intent = INTENTS["lift"]
    if _is_denied(part):
        intent = INTENTS[intent.if_denied]
    if not intent.tool:
        return Step(part, problem=None if intent.name == "remark" else Unclear(question_for(intent, part)))
    try:
        filled = [getattr(slots, slot)(*names) for slot, *names in map(str.split, intent.slots)]
        calls = [Call(intent.tool, dict(ChainMap(*parts, intent.arguments))) for parts in product(*filled)]
        calls = _RULES[intent.name](slots.said) if intent.name in _RULES else calls
    except Unclear as unclear:
        return Step(part) if _only_repeats(part, message) else Step(part, problem=unclear)
    blanks = slots.blanks | {"what": " and ".join(map(name_of, slots.said.foods()))}
    return Step(part, calls, offer=_offer(intent.offers, calls, blanks))


def question_for(intent: Intent, part: Part) -> str:
    return intent.question.format(said=shorten(part.clause.typed, 80, placeholder="…"))


def _is_denied(part: Part) -> bool:
    """The classifiers mostly see the cue in "no side on Friday", and would do the opposite."""
    is_against = False
    for mark in takewhile(lambda mark: not mark.is_a(part.intent.cue), part.clause.marks):
        denies = mark.is_a("DENIAL") and mark.text not in LISTS["no_denial"]
        is_against = denies or (is_against and mark.is_a("AFTER_A_DENIAL"))
    return is_against and bool(part.clause.of(part.intent.cue))


def _only_repeats(part: Part, message: Sequence[Part]) -> bool:
    """ "Out of coffee! Add it to the list." """
    earlier = [each.intent for each in message[: message.index(part)]]
    return part.intent in earlier and not any(mark.role for mark in part.clause.marks)


def _is_everyone(part: Part, calendar: Calendar) -> bool:
    """ "We're out" is about the meal. "I'm out" is about one person, whom we cannot name."""
    people = part.having(WHO)
    is_the_only_one = people.of("me") and len(calendar.scene.members) < 2
    return bool(is_the_only_one or (people.marks and people.only("we")))


def _offer(templates: Sequence[str], calls: list[Call], blanks: dict[str, str]) -> str:
    values: dict[str, list[str]] = {}
    for name, value in (item for call in calls for item in call.arguments.items()):
        values.setdefault(name, []).extend(value if isinstance(value, list) else [str(value)])
    words = {name: " and ".join(dict.fromkeys(each)) for name, each in values.items()} | blanks
    for template in templates if calls else ():
        with suppress(KeyError):
            return template.format_map({name: text for name, text in words.items() if text})
    return ""


def merged(steps: Sequence[Step]) -> tuple[Call, ...]:
    """One call for each wish and meal, in the order said. Raises the first step's problem, if any has one."""
    for step in sorted(steps, key=lambda step: step.part.intent.name != "lift"):
        if step.problem:
            raise step.problem
    calls: list[Call] = []
    for call in (call for step in steps for call in step.calls):
        joined = {place: both for place, earlier in enumerate(calls) if (both := _as_one(earlier, call))}
        calls = [joined.get(place, each) for place, each in enumerate(calls)] if joined else [*calls, call]
    return tuple(call for call in calls if not _is_covered_by_an_allergy(call, calls))


def _is_covered_by_an_allergy(call: Call, calls: list[Call]) -> bool:
    """ "Sam is allergic to eggs, so no eggs for him" is one rule."""
    member, allergens = call.arguments.get("member"), ALLERGENS_OF.get(call.arguments.get("value", ""), ())
    saved = {each.arguments.get("allergen") for each in calls if member == each.arguments.get("member")}
    return call.arguments.get("type") == "avoid" and bool(allergens) and saved >= {*allergens}


def _as_one(first: Call, second: Call) -> Call | None:
    """Two calls about one meal are one where they agree, and a question where they do not."""
    one, other, tools = first.arguments, second.arguments, {first.name, second.name}
    differing = {name for name in one.keys() & other.keys() if one[name] != other[name]}
    only_adds_detail = not differing and one.keys() ^ other.keys() <= _DETAILS
    if tools == {"replan"} or (len(tools) == 1 and only_adds_detail):
        return Call(first.name, one | other)
    if tools == {"move_meal"} and (one["day"], one["to_day"]) == (other["to_day"], other["day"]):
        return first  # A move is an exchange, so the second would undo it.
    if tools == {"add_to_list"}:
        lists = {name: [*one.get(name, ()), *other.get(name, ())] for name in one | other}
        return Call(first.name, {name: list(dict.fromkeys(items)) for name, items in lists.items()})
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
