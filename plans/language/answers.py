"""Puts a short answer ("6", "dinner", "both", "Sam") where the request that was asked about lacks it."""

from collections.abc import Sequence
from dataclasses import replace

from plans.language.days import Calendar
from plans.language.intents import INTENTS
from plans.language.marks import Clause, Mark
from plans.language.outcomes import Outcome
from plans.language.parts import MORE, NOT, SECOND, WHAT, WHEN, WHO, Part, marks_of
from plans.language.references import References
from plans.language.scene import WhichMeal
from plans.language.steps import Step
from plans.language.vocabulary import LISTS, PLACES, words_in
from recipes.foods import phrase_key


def offer_taken(message: str, titles: Sequence[str]) -> int | None:
    """The place of the one title that the message picks, if it says no more: "yes", "the lentil one"."""
    words = [word for word, _, _ in words_in(message) if word != ","]
    choice = " ".join(word for word in words if word not in LISTS["yes"] | LISTS["around_a_choice"])
    if not choice:
        return 0 if len(titles) == 1 and not LISTS["yes"].isdisjoint(words) else None
    if not {"no", "not"}.isdisjoint(words):  # Though a choice may be "No more olives".
        return None
    if choice in PLACES:
        return next(iter(range(len(titles))[int(PLACES[choice]) :]), None)
    keys = set(phrase_key(choice).split())
    picked = [place for place, title in enumerate(titles) if keys and keys <= set(phrase_key(title).split())]
    return picked[0] if len(picked) == 1 else None


def answer_in(marks: list[Mark], likeliest: Outcome, request: Outcome) -> Part | None:
    """A message that only names days, meals, people or a number is one, whatever the classifiers guess."""
    said = Clause(marks[:1] + [mark for mark in marks[1:] if mark.text != "one"])  # "The evening one"
    is_a_request = said.of("number", "we") and said.of("DAY")  # "6 on Friday"
    if said.of("ANSWER") and said.only("ANSWER", "PADDING") and not is_a_request:
        roles = {mark: WHAT if mark.is_a("number") else WHEN for mark in said.of("ANSWER", "which")}
        return Part.of(INTENTS["reply"], said.marks, [roles.get(mark, "") for mark in said.marks])
    # Or the stuck part is said again, in words that cannot stand by themselves either.
    stuck = [[step.part.intent.name] for step in request.steps if step.problem and likeliest.problem]
    return likeliest.steps[0].part if likeliest.intents in (["reply"], *stuck[:1]) else None


def with_answer(steps: Sequence[Step], answer: Part, calendar: Calendar) -> list[Part]:
    """If no step is stuck, the question was a tool's. That asks which meal, which day or who."""
    stuck = [step for step in steps if step.problem][:1] or [step for step in steps if step.calls]
    return [_answered(step, answer, calendar) if step in stuck else step.part for step in steps]


def _answered(step: Step, answer: Part, calendar: Calendar) -> Part:
    part = step.part
    given = Clause([mark for mark in answer.clause.marks if mark.role or mark.is_a("JOIN")])
    if given.of("both") and given.only("both", "JOIN"):
        given = _all_that_was_offered(step, calendar)
    if given.of("member", "we") and not given.of("number"):
        everyone = [replace(mark, text="everyone") for mark in given.of("we")[:1]]
        unnamed = [mark for mark in part.having(WHO).marks if everyone or not mark.is_a("member")]
        part = _replacing(part, unnamed, everyone or given.of("member"), WHO)
    if given.of("DAY", "meal"):
        part = _with_meal(part, given, calendar)
    things = [mark for mark in given.marks if mark.role in (WHAT, MORE) or mark.is_a("THING")]
    if given.of("number") and part.intent.tool == "set_servings":
        # The words around it say whether it is the total: "2 more".
        said = [replace(m, role=WHAT * m.is_a("number")) for m in answer.clause.marks if not m.is_a("WHEN")]
        without_a_number = _replacing(part, part.having(WHAT).marks, [], WHAT).clause
        return Part(INTENTS["servings"], Clause([*without_a_number.marks, *said]))
    says_which_meal = part.intent.family in ("eaten", "two_meals") or isinstance(step.problem, WhichMeal)
    if things and says_which_meal and not given.of("number", "stars"):
        part = _replacing(part, part.having(WHEN).of("THING", "IN_A_DISH"), things, WHEN)
    elif things:
        old = [mark for phrase in part.phrases(WHAT, NOT) for mark in phrase.marks]
        part = _replacing(part, old, things, WHAT)
    return part


def _all_that_was_offered(step: Step, calendar: Calendar) -> Clause:
    if step.problem:
        named = list(step.problem.choices)
    else:
        said = References(step.part, [step.part], calendar)
        named = [
            meal for each in said.targets(said.meal_words())[:1] for meal in calendar.meal_types(each.date)
        ]
    return Clause(marks_of(" and ".join(named).replace("_", " "), calendar))


def _with_meal(part: Part, given: Clause, calendar: Calendar) -> Part:
    new, old = given.of("which", "DAY", "meal", "JOIN"), part.having(WHEN)
    dishes = old.of("THING", "IN_A_DISH")
    is_found = old.of("DAY") or len(calendar.dishes(" ".join(mark.name for mark in dishes))) == 1
    if part.intent.name == "move" and given.of("DAY") and is_found:
        return _replacing(part, part.having(SECOND).marks, new, SECOND)
    replaced = old.of("meal") if given.of("meal") else []
    if given.of("DAY"):
        replaced += [*old.of("which", "DAY"), *(dishes if old.of("DAY") or not is_found else [])]
    return _replacing(part, replaced, new, WHEN)


def _replacing(part: Part, old: list[Mark], new: list[Mark], role: str) -> Part:
    """The new marks stand after the last that has their role, or else last."""
    marks = part.clause.marks
    place = max((at + 1 for at, mark in enumerate(marks) if mark.role == role), default=len(marks))
    new = [mark if mark.role == MORE and role == WHAT else replace(mark, role=role) for mark in new]
    kept = [replace(mark, role="") if mark in old else mark for mark in marks]
    return Part(part.intent, Clause([*kept[:place], *new, *kept[place:]]))
