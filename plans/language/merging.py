"""How the steps of one message bear on each other."""

from plans.language import rules
from plans.language.scene import Call, Unclear
from plans.language.steps import Step
from plans.language.vocabulary import ALLERGENS_OF

_NEW_DISH = {"swap_meal", "get_alternatives"}


def without_reasons(steps: list[Step]) -> list[Step]:
    """The steps, with those that only explain another one as remarks."""
    return [Step(step.clause) if _is_a_reason(step, steps) else step for step in steps]


def _is_a_reason(step: Step, steps: list[Step]) -> bool:
    clauses = [each.clause for each in steps]
    for allergy in (each for each in steps if each.intent.name == "allergy" and each is not step):
        # In "no nuts, Sam is allergic", the first clause only names the food. Another's liking stands.
        names, own = ({mark.value for mark in each.clause.of("member")} for each in (allergy, step))
        if rules.allergy_source(allergy.clause, clauses) is step.clause and (not names or own <= names):
            return True
    others = [each for each in steps if each is not step and each.calls]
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


def merged(steps: list[Step]) -> tuple[Call, ...]:
    """One call for each wish and meal, in the order said."""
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
    if (second.name == "swap_meal" and one.get("locked")) or differing & {"servings", "locked", "to_day"}:
        raise Unclear("That asks for two different things for one meal. Which would you like?")
    if (len(tools) > 1 and tools != _NEW_DISH) or differing - {"criteria", "reason"}:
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
