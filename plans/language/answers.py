"""Puts a short answer ("6", "dinner", "both", "Sam") where the request that was asked about lacks it."""

from collections.abc import Sequence
from dataclasses import replace

from plans.language.clauses import clauses_of
from plans.language.days import Calendar
from plans.language.marks import Clause, Mark
from plans.language.steps import Step
from plans.language.vocabulary import LISTS, PLACES, words_in
from recipes.foods import phrase_key


def offer_taken(message: str, titles: Sequence[str]) -> int | None:
    """The place of the one title that the message picks, if it says no more: "yes", "the lentil one"."""
    words = [word for word, _, _ in words_in(message) if word != ","]
    choice = " ".join(word for word in words if word not in LISTS["yes"] | LISTS["around_a_choice"])
    if not choice:
        return 0 if len(titles) == 1 and not LISTS["yes"].isdisjoint(words) else None
    if choice in PLACES:
        return next(iter(range(len(titles))[int(PLACES[choice]) :]), None)
    keys = set(phrase_key(choice).split())
    picked = [place for place, title in enumerate(titles) if keys and keys <= set(phrase_key(title).split())]
    return picked[0] if len(picked) == 1 else None


def is_an_answer(clauses: Sequence[Clause]) -> bool:
    said = Clause.joining(clauses)
    names_a_wish = said.of("ITEM", "number", "we") and said.of("DAY")  # "Pizza on Friday"
    return bool(said.of("ANSWER")) and said.only("ANSWER", "PADDING") and not names_a_wish


def with_answer(steps: Sequence[Step], clauses: list[Clause], calendar: Calendar) -> list[Clause]:
    """If no step is stuck, the question was a tool's. That asks which meal, which day or who."""
    answer = Clause.joining(clauses)
    stuck = [step for step in steps if step.problem][:1] or [step for step in steps if step.calls]
    if answer.of("meal", "both"):
        whole_days = [step for step in steps if step.targets and not step.targets[0].meal_type]
        stuck = [step for step in stuck if step.problem] or whole_days
    answered = [_answered(step, answer, calendar) if step in stuck else [step.clause] for step in steps]
    request = [clause for each in answered for clause in each]
    is_unused = [clause.marks for clause in request] == [step.clause.marks for step in steps]
    return clauses if is_unused else request


def _answered(step: Step, answer: Clause, calendar: Calendar) -> list[Clause]:
    clause = step.clause
    if answer.only("both", "SMALL"):
        # It is every person, day or meal that the question named.
        meals = [meal for target in step.targets[:1] for meal in calendar.meal_types(target.date)]
        named = step.problem.choices if step.problem else meals
        each = [Clause.joining(clauses_of(text, calendar)) for text in named]
        each = [one for one in each if one.of("we")] or each
        return [done for one in each for done in _answered(step, one, calendar)] or [clause]
    if answer.of("member", "we") and not answer.of("number"):
        unnamed = clause.of("me", "we", "they", "someone") or Clause(clause.marks[:1]).of("unknown")
        everyone = [replace(mark, text="everyone") for mark in answer.of("we")[:1]]
        clause = _replacing(clause, unnamed, answer.of("member") or everyone)
    if answer.of("number") and step.intent.tool in ("set_servings", ""):
        when = clause.of("which", "WHEN", "and")
        clause = Clause([*answer.of("number"), Mark("people", "people"), *when])
    elif answer.of("ITEM") and clause.of("named"):
        names = [replace(mark, kind="named", value=mark.name) for mark in answer.of("THING", "named")]
        clause = _replacing(clause, clause.of("named"), names)
    elif answer.of("ITEM") and (step.problem or step.intent.tense):
        clause = _replacing(clause, clause.of("unknown", "THING" if step.calls else ""), answer.marks)
    if answer.of("DAY"):
        clause = _with_day(clause, answer.of("which", "DAY", "and"), step, calendar)
    others = [mark for mark in clause.marks if mark.kind != "meal"]
    place = next((at + 1 for at, mark in enumerate(others) if mark.is_a("DAY")), len(others))
    return [Clause([*others[:place], meal, *others[place:]]) for meal in answer.of("meal")] or [clause]


def _with_day(clause: Clause, days: list[Mark], step: Step, calendar: Calendar) -> Clause:
    unclear = [dish for dish in clause.of("named") if len(calendar.dishes(dish.value)) != 1]
    if step.intent.tool == "move_meal" and len(clause.of("DAY", "named")) == 1 and not unclear:
        return Clause([*clause.marks, Mark("place", "to"), *days], clause.join)
    return _replacing(clause, unclear or clause.of("which", "DAY"), days)


def _replacing(clause: Clause, old: list[Mark], new: list[Mark]) -> Clause:
    """The new marks stand where the first old one did, or else last."""
    kept = [mark for mark in clause.marks if mark not in old]
    place = min(map(clause.marks.index, old), default=len(kept))
    return Clause([*kept[:place], *new, *kept[place:]], clause.join)
