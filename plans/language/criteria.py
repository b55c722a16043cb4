"""What a clause asks of a new dish, in the words that a swap takes: "quicker", "no rice"."""

from dataclasses import replace

from plans.language.marks import DAY_KINDS, NOTHING, THINGS, Clause, Mark
from plans.language.scene import Unclear
from plans.language.vocabulary import ASKED_AS

_AGAINST = ("ban", "no", "not", "except", "lack", "skip", "less", "instead")


def criteria_in(clause: Clause) -> list[str]:
    criteria: list[str] = []
    against, previous = False, NOTHING
    for mark in _with_strange_dishes(clause):
        if (mark.kind == "free" or mark.text == "out of") and previous.kind in THINGS:
            criteria[-1] = f"no {criteria[-1].removeprefix('no ')}"
        elif mark.kind in _AGAINST or (mark.text == "from" and clause.of("swap")):
            against = True
        elif mark.text in ("to", "with", "for") and previous.kind in (*THINGS, "named", *DAY_KINDS):
            against = against and bool(criteria) and not clause.of("swap")
        elif mark.kind in THINGS and previous.kind in THINGS and not against:
            criteria[-1] += f" {mark.name}"
        elif mark.kind in THINGS:
            criteria.append(f"no {mark.name}" if against else mark.value or mark.name)
        elif mark.kind == "manner" and previous.kind == "manner" and not against:
            criteria[-1] += f" and {mark.name}"
        elif mark.kind in ("quality", "fault", "manner", "diet", "time"):
            criteria.append(_quality(mark, previous, against=against))
            against = against or mark.text.endswith("time")  # "No time for a roast."
        previous = previous if mark.kind == "and" and previous.kind == "manner" else mark
    return list(dict.fromkeys(criteria))


def _quality(mark: Mark, previous: Mark, *, against: bool) -> str:
    if mark.kind == "time":
        return f"under {mark.value} minutes"
    if mark.kind == "fault":
        return mark.name if previous.text == "something" and " " not in mark.text else mark.value
    if against and previous.kind not in ("and", "comma"):
        raise Unclear(f"I couldn't tell whether you want it {mark.name} or not. What should it be like?")
    name = mark.value or mark.name
    return ASKED_AS.get(name, name)


def _with_strange_dishes(clause: Clause) -> list[Mark]:
    """An unknown word is a dish where only a dish could stand: "swap Friday for bibimbap"."""
    marks: list[Mark] = []
    expected = False
    for mark in clause.marks:
        if mark.kind == "unknown" and expected and not mark.text.endswith("ed"):
            mark = replace(mark, kind="dish")
        if mark.text in ("for", "to", "with", "into"):
            expected = bool(clause.of("swap") and Clause(marks).of(*DAY_KINDS, "named"))
        elif mark.kind not in THINGS and mark.text not in ("a", "an", "some", "more", "bit", "a bit"):
            expected = mark.text in ("something", "side of")
        marks.append(mark)
    return marks
