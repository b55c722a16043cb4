"""What a clause asks of a new dish, in the words that a swap takes: "quicker", "no rice"."""

from collections.abc import Iterator
from dataclasses import replace

from plans.language.marks import NOTHING, Clause, Mark, with_neighbours
from plans.language.scene import Unclear
from plans.language.vocabulary import ASKED_AS, LISTS


def criteria_in(clause: Clause) -> list[str]:
    criteria: list[str] = []
    against, previous = False, NOTHING
    for mark in _with_strange_dishes(clause):
        if (mark.kind == "free" or mark.text == "out of") and previous.is_a("THING"):
            criteria[-1] = f"no {criteria[-1].removeprefix('no ')}"
        elif mark.is_a("AGAINST", "skip") or (mark.text == "from" and clause.of("swap")):
            against = True
        elif mark.kind == "named":
            against = False  # "Scrap the tacos, pizza instead."
        elif mark.text in ("to", "with", "for") and previous.is_a("THING", "DAY"):
            against = against and bool(criteria) and not clause.of("swap")
        elif mark.is_a("THING") and previous.is_a("THING") and not against:
            criteria[-1] += f" {mark.name}"
        elif mark.is_a("THING"):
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


def _with_strange_dishes(clause: Clause) -> Iterator[Mark]:
    """An unknown word is a dish where only a dish could stand: "swap Friday for bibimbap"."""
    marks = [mark for mark in clause.with_unknown_joined() if mark.text not in LISTS["articles"]]
    for place, (before, mark, _) in enumerate(with_neighbours(marks)):
        replaces = before.text in ("for", "to", "with", "into") and Clause(marks[:place]).of("WHEN")
        is_expected = (replaces and clause.of("swap")) or before.text in ("something", "side of")
        yield replace(mark, kind="dish") if mark.kind == "unknown" and is_expected else mark
