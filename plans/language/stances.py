"""What a note says about each food: rule it out, ask for it, or allow it. In doubt, it is ruled out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from plans.language.marks import THINGS, Clause, Mark, joined
from plans.language.vocabulary import ALLERGENS_OF, DIET_WITHOUT, LISTS

ALLERGIES = ("allergic", "allergy")
BANS = ("ban", "no", "not", "except", "ban_after", "symptom", "free", *ALLERGIES)
LIKES = ("like", "like_after")
CUES = (*BANS, *LIKES, "fine", "fine_after", "lifted", "less")
VERBS = ("verb", "eat")
LONGEST_UNKNOWN = 3

_FOLLOW_THE_FOOD = ("ban_after", "allergy", "symptom", "like_after", "fine_after")
_GLUE = ("filler", "colon", "number", "every")


@dataclass
class Stances:
    """`said` pairs a cue with a food. `onward` reaches the list items after the clause, `backward` those
    before it, and `dangling` is a cue that has no food of its own."""

    clause: Clause
    said: list[tuple[Mark, Mark]] = field(default_factory=list)
    onward: Mark | None = None
    backward: Mark | None = None
    dangling: Mark | None = None

    @property
    def has_cue(self) -> bool:
        return bool(self.clause.of(*CUES))

    @property
    def rules_out(self) -> bool:
        return bool(self.clause.of("diet")) or any(cue.kind in BANS for cue, _ in self.said)


def read_stances(clause: Clause) -> Stances:
    stances, marks = Stances(clause), clause.marks
    places = [place for place, mark in enumerate(marks) if mark.kind in CUES]
    for start, place, end in zip([-1, *places], places, [*places[1:], len(marks)], strict=False):
        cue, waiting = marks[place], stances.dangling
        if waiting and waiting.kind in BANS and cue.kind not in BANS:
            cue = waiting  # "Nothing like prawns."
        taken = [thing for _, thing in stances.said]
        before = [mark for mark in marks[start + 1 : place] if mark not in taken]
        following = marks[end].kind if end < len(marks) else ""
        earlier, later = _objects_of(cue, before, marks[place + 1 : end], following)
        stances.said += [(cue, thing) for thing in earlier + later]
        stances.backward = cue if earlier else stances.backward
        stances.onward = cue if later else stances.onward
        has_object = earlier or later or Clause(marks[place:end]).of("time", "diet", "free")
        stances.dangling = None if has_object else cue
    return stances


def _objects_of(
    cue: Mark, before: list[Mark], after: list[Mark], following: str
) -> tuple[list[Mark], list[Mark]]:
    """The things before a cue and after it that it is about. `following` is the next cue's kind."""
    earlier, bans = Clause(before).of(*THINGS), cue.kind in BANS
    if cue.kind == "free":
        hyphenated = before and before[-1].kind == "unknown" and cue.sentence[before[-1].end] == "-"
        last = before[-1:] if hyphenated or before[-1:] == earlier[-1:] else []
        return [
            thing for thing in earlier if last and thing.name in ALLERGENS_OF and thing not in last
        ] + last, []
    if cue.kind in _FOLLOW_THE_FOOD:
        leads_on = bool(after) and after[0].text in (":", "=", "to", "2")
        if not bans:
            return earlier, []
        later = objects(after[leads_on:], unknown=leads_on and cue.kind == "allergy")
        return earlier or ([] if leads_on or later else _unknown_before(cue, before)), later
    later = objects(after, unknown=bans and cue.kind != "not" and cue.text not in ("nothing", "none"))
    if following == "free" and after and after[-1] in later:
        return [], later[:-1]  # In "we want nut-free", the nuts belong to "free".
    if not bans and following in ("ban_after", "allergy", "symptom"):
        return [], []
    if later or following or Clause(after).of("time", "diet"):
        return [], later
    return earlier, []


def objects(marks: Sequence[Mark], *, unknown: bool) -> list[Mark]:
    """The things that open these marks. With `unknown`, words that the catalogue lacks count too."""
    things: list[Mark] = []
    strange: list[Mark] = []
    for mark in marks:
        if mark.kind in THINGS:
            things.append(mark)
        elif mark.kind == "place" and things:
            break
        elif mark.kind == "unknown" and unknown:
            strange.append(mark)
        elif mark.kind not in _GLUE or strange:
            unknown = False
    return things or _as_one(strange)


def _unknown_before(cue: Mark, before: list[Mark]) -> list[Mark]:
    """The food in "quorn allergy" and "quorn is out". In "Sam is allergic" there is only Sam."""
    has_verb = bool(before) and before[-1].text in ("is", "are") and before[-1].typed != "'s"
    strange: list[Mark] = []
    for mark in reversed(before[:-1] if has_verb and cue.kind == "ban_after" else before):
        if mark.kind != "unknown" or (strange and mark.typed.istitle()):
            break
        strange.insert(0, mark)
    of_a_person = cue.text.endswith(("ic", "allowed", "out")) and strange and strange[0].typed.istitle()
    return [] if of_a_person or cue.kind == "symptom" else _as_one(strange)


def _as_one(words: list[Mark]) -> list[Mark]:
    return [joined(words)] if 0 < len(words) <= LONGEST_UNKNOWN else []


def could_be_asked_for(thing: Mark) -> bool:
    return thing.name not in ALLERGENS_OF or thing.name in LISTS["often_asked_for"]


def spread_over_lists(sentence: Sequence[Stances], heading: Mark | None) -> Mark | None:
    """Give each bare list item the cue of its list. Returns the cue that runs on to the next line."""
    onward, unbroken = heading, heading is not None
    for place, stances in enumerate(sentence):
        clause = stances.clause
        if clause.join == "but":
            onward = None
        unbroken = unbroken and clause.join != "comma"
        if stances.has_cue or clause.of("diet", "time"):
            an_answer = clause.typed.lower() == "no" and place > 0 and not sentence[place - 1].has_cue
            opener = stances.dangling if _ends_open(stances) and not an_answer else None
            onward, unbroken = stances.onward or opener, True
            heading = onward if opener or clause.of("colon") else None
            continue
        cue = _cue_of_list(onward, unbroken, sentence[place + 1 :])
        things = _list_items(clause, cue, last=stances is sentence[-1]) if cue else []
        if cue and things:
            stances.said = [(cue, thing) for thing in things]
        elif clause.of(*VERBS) and not (onward and onward.kind in ALLERGIES):
            onward = heading = None
    return heading


def _ends_open(stances: Stances) -> bool:
    """ "Allergies:" and "Sam can't eat" lead into a list. "No rush" does not."""
    cue, clause = stances.dangling, stances.clause
    if cue is None or (cue.kind == "symptom" and not clause.says("it", "them")):
        return False
    rest = Clause([mark for mark in clause.marks if mark.start > cue.start])
    return bool(clause.of("colon")) or rest.only(*_GLUE, "place")


def _cue_of_list(onward: Mark | None, unbroken: bool, rest: Sequence[Stances]) -> Mark | None:
    """The cue before an item or the one after it ("... and eggs are out"): whichever no comma cuts off."""
    backward, unbroken_ahead = None, True
    for stances in rest:
        clause = stances.clause
        unbroken_ahead = unbroken_ahead and clause.join == "and"
        if clause.join == "but" or clause.marks[0].kind not in (*THINGS, "unknown", *_GLUE):
            break
        if stances.has_cue:
            backward = stances.backward
            break
    if onward is None or backward is None:
        return onward or backward
    if unbroken != unbroken_ahead:
        return onward if unbroken else backward
    return backward if backward.kind in BANS and onward.kind not in BANS else onward


def _list_items(clause: Clause, cue: Mark, *, last: bool) -> list[Mark]:
    """The things in a clause with no cue, if it can be an item of this cue's list."""
    things, after_comma = objects(clause.marks, unknown=False), clause.join == "comma"
    if cue.kind == "free":
        return [thing for thing in things if thing.name in ALLERGENS_OF or thing.name in DIET_WITHOUT]
    if cue.kind not in BANS:
        return [] if clause.of(*VERBS, "unknown") else things
    if after_comma and cue.kind not in ALLERGIES and clause.marks[0].text in LISTS["opens_a_request"]:
        return [thing for thing in things if not could_be_asked_for(thing)]
    if clause.of(*VERBS):
        # "Allergic to nuts and has the same with sesame" is worth the risk of one rule too many.
        if clause.marks[0] in things and not after_comma:
            return things
        return [thing for thing in things if cue.kind in ALLERGIES and thing.name in ALLERGENS_OF]
    if things:
        # "No pork, fish on Friday" and "no nuts, Italian food" have moved on to a request.
        moved_on = last and after_comma and (clause.of("day") or not clause.of("food"))
        return [] if moved_on and all(map(could_be_asked_for, things)) else things
    strange = objects(clause.marks, unknown=True)
    an_aside = last and after_comma and clause.of("day", "near_day", "place", "not_food")
    a_name = strange and clause.join and strange[0].typed.istitle()
    return [] if an_aside or a_name else strange


def settle_dangling(note: Sequence[Stances]) -> None:
    """A ban with no food of its own is about the last ones named: "Sam loves prawns but is allergic"."""
    used = {cue for stances in note for cue, _ in stances.said}
    for place, stances in enumerate(note):
        cue, clause = stances.dangling, stances.clause
        if cue is None or cue.kind not in BANS:
            continue
        stands_alone = not clause.join and cue.kind not in ALLERGIES and len(clause.marks) > 3
        if cue in used:
            stances.dangling = None
        elif _ends_open(stances) and not stands_alone:
            _ban_earlier(stances, cue, note[:place])


def _ban_earlier(stances: Stances, cue: Mark, before: Sequence[Stances]) -> None:
    for earlier in reversed(before):
        things = earlier.clause.of(*THINGS)
        if not things and not earlier.rules_out:
            return
        if not earlier.rules_out and (not earlier.said or _overrules_a_liking(stances.clause, cue)):
            earlier.said = [(cue, thing) for thing in things]
        stances.dangling = None if earlier.rules_out else cue
        if earlier.has_cue or earlier.clause.join in ("", "but"):
            return


def _overrules_a_liking(clause: Clause, cue: Mark) -> bool:
    """ "Sam can't" does, and "Sam has allergies" does not."""
    if not {"it", "them", "those"}.isdisjoint(joined(clause.marks).text.split()):
        return True
    return bool(clause.join) and (cue.kind in ("ban", "not", "allergic") or cue.text.endswith(("ic", "nt")))
