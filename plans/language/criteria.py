"""What a part of a message asks of a new dish, in the words that a swap takes: "quicker", "no rice"."""

from itertools import pairwise

from plans.language.marks import Clause, Mark
from plans.language.parts import NOT, WHAT, Part, name_of
from plans.language.scene import Unclear
from plans.language.vocabulary import ASKED_AS


def criteria_in(part: Part) -> list[str]:
    marks = [mark for mark in part.clause.marks if mark.role or not mark.is_a("filler", "the", "place")]
    denied = [mark for before, mark in pairwise(marks) if before.is_a("AGAINST") and not before.role]
    criteria, counts = [], "number" if part.intent.name == "options" else ""
    for phrase in part.phrases(WHAT, NOT):
        if phrase.only("number", "BETWEEN_NAMES"):  # A count of options, or "done in 20".
            minutes = [] if counts else [each for each in phrase.values("number") if float(each) >= 10]
            criteria += [f"under {each} minutes" for each in minutes]
            continue
        is_denied = phrase.marks[0] in denied or phrase.marks[0].is_a("AGAINST")
        is_unwanted = is_denied or phrase.marks[0].role == NOT or bool(phrase.of("free"))
        criteria += [_quality(mark, is_unwanted=is_unwanted) for mark in phrase.of("QUALITY")]
        rest = Clause([mark for mark in phrase.marks if not mark.is_a("QUALITY", "AGAINST", "free", counts)])
        if phrase.of("QUALITY") and not rest.of("THING"):
            continue
        if is_unwanted and not (is_denied or rest.of("THING")):
            raise Unclear(f"I couldn't tell what “{phrase.typed}” asks for. What should the dish be like?")
        criteria += [f"no {name}" if is_unwanted else name for name in [name_of(rest)] if name]
    return list(dict.fromkeys(criteria))


def _quality(mark: Mark, *, is_unwanted: bool) -> str:
    if mark.kind == "time":
        return "quicker" if is_unwanted else f"under {mark.value} minutes"
    if mark.kind == "fault":
        is_wanted = not is_unwanted and " " not in mark.text  # "Something heavy"
        return mark.name if is_wanted else ASKED_AS.get(mark.value, mark.value)
    if is_unwanted and not mark.text.startswith("too "):
        raise Unclear(f"I couldn't tell whether you want it {mark.name} or not. What should it be like?")
    name = mark.value or mark.name
    return ASKED_AS.get(name, name)
