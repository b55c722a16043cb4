"""What a note says about each food: rule it out, ask for it, or allow it. In doubt, it is ruled out."""

from itertools import dropwhile, takewhile

from plans.language.marks import NOTHING, Clause, Mark, joined
from plans.language.vocabulary import ALLERGENS_OF, DIET_WITHOUT, LISTS

LONGEST_UNKNOWN = 3


class Stances(Clause):
    """A clause, with the cue that is `said` of each of its things.

    `onward` reaches the list items after it, and `backward` those before. A `dangling` cue has no thing.
    """

    def __init__(self, clause: Clause) -> None:
        super().__init__(clause.marks, clause.join)
        self.said: dict[Mark, Mark] = {}
        self.onward = self.backward = self.dangling = NOTHING
        marks, places = self.marks, [place for place, mark in enumerate(self.marks) if mark.is_a("CUE")]
        for start, place, end in zip([-1, *places], places, [*places[1:], len(marks)], strict=False):
            is_still_a_ban = self.dangling.is_a("BAN") and not marks[place].is_a("BAN")  # "Nothing like X"
            cue = self.dangling if is_still_a_ban else marks[place]
            before = [mark for mark in marks[start + 1 : place] if mark not in self.said]
            earlier, later = _objects_of(cue, before, marks[place + 1 : end], [*marks, NOTHING][end])
            self.said |= dict.fromkeys(earlier + later, cue)
            self.backward = cue if earlier else self.backward
            self.onward = cue if later else self.onward
            has_object = earlier or later or Clause(marks[place:end]).of("time", "diet", "free")
            self.dangling = NOTHING if has_object else cue

    @property
    def rules_out(self) -> bool:
        return bool(self.of("diet")) or any(cue.is_a("BAN") for cue in self.said.values())

    @property
    def ends_open(self) -> bool:
        """ "Allergies:" and "Sam can't eat" lead into a list. "No rush" and "Sam is ill" do not."""
        if self.dangling is NOTHING or (self.dangling.kind == "symptom" and not self.says("it", "them")):
            return False
        rest = Clause([mark for mark in self.marks if mark.start > self.dangling.start])
        return bool(self.of("colon")) or rest.only("GLUE", "place")


def _objects_of(cue: Mark, before: list[Mark], after: list[Mark], next_cue: Mark) -> tuple[list[Mark], ...]:
    """The things before a cue, and those after it, that it is about."""
    earlier, last = Clause(before).of("THING"), before[-1] if before else NOTHING
    if cue.kind == "free":
        is_named = last.is_a("THING") or (last.kind == "unknown" and cue.sentence[last.end] == "-")
        return [*(thing for thing in earlier if thing.name in ALLERGENS_OF), last] if is_named else [], []
    if cue.kind in ("like_after", "fine_after"):
        return earlier, []
    if cue.is_a("BAN_AFTER"):
        leads_on = Clause(after[:1]).says(":", "=", "to", "2")
        later = _objects(after[leads_on:], unknown=leads_on and cue.kind == "allergy")
        return earlier or ([] if leads_on or later else _unknown_before(cue, before)), later
    is_sure = cue.is_a("BAN") and cue.kind != "not" and cue.text not in ("nothing", "none")
    later = _objects(after, unknown=is_sure)
    if next_cue.kind == "free" and after and after[-1] in later:
        return [], later[:-1]  # In "we want nut-free", the nuts belong to "free".
    if not cue.is_a("BAN") and next_cue.is_a("BAN_AFTER"):
        return [], []
    return ([], later) if later or next_cue.kind or Clause(after).of("time", "diet") else (earlier, [])


def _objects(marks: list[Mark], *, unknown: bool) -> list[Mark]:
    """The things that open these marks. With `unknown`, words that the catalogue lacks count too."""
    words = [mark for mark in Clause(marks).with_unknown_joined() if not mark.is_a("GLUE")]
    from_the_first = dropwhile(lambda mark: not mark.is_a("THING"), words)
    things = Clause(list(takewhile(lambda mark: mark.kind != "place", from_the_first))).of("THING")
    strange = Clause(words[:1]).of("unknown") if unknown else []
    return things or [mark for mark in strange if len(mark.text.split()) <= LONGEST_UNKNOWN]


def _unknown_before(cue: Mark, before: list[Mark]) -> list[Mark]:
    """The food in "quorn allergy" and "quorn is banned". In "Sam is allergic" there is only Sam."""
    has_verb = cue.kind == "ban_after" and before and before[-1].typed.lower() in ("is", "are")
    words = Clause(before[:-1] if has_verb else before).with_unknown_joined()
    strange = _objects(words[-1:], unknown=cue.kind != "symptom")
    is_a_person = cue.text.endswith(("ic", "allowed", "out")) and strange and strange[0].typed.istitle()
    return [] if is_a_person else strange


def could_be_asked_for(thing: Mark) -> bool:
    return thing.name not in ALLERGENS_OF or thing.name in LISTS["often_asked_for"]


def spread_over_lists(sentence: list[Stances], heading: Mark) -> Mark:
    """Give each bare list item the cue of its list. Returns the cue that runs on to the next line."""
    onward, unbroken = heading, True
    for place, clause in enumerate(sentence):
        onward = NOTHING if clause.join.kind == "but" else onward
        unbroken = unbroken and clause.join.kind != "comma"
        if clause.of("CUE", "diet", "time"):
            an_answer = clause.typed.lower() == "no" and place > 0 and not sentence[place - 1].of("CUE")
            opens_a_list = clause.ends_open and not an_answer
            onward, unbroken = clause.dangling if opens_a_list else clause.onward, True
            heading = onward if opens_a_list or clause.of("colon") else NOTHING
            continue
        cue = _cue_of_list(onward, unbroken, sentence[place + 1 :])
        if cue is not NOTHING:
            clause.said = dict.fromkeys(_list_items(clause, cue, last=clause is sentence[-1]), cue)
        if not clause.said and clause.of("verb", "eat") and not onward.is_a("ALLERGY"):
            onward = heading = NOTHING
    return heading


def _cue_of_list(onward: Mark, unbroken: bool, rest: list[Stances]) -> Mark:
    """The cue before an item or the one after it ("... and eggs are out"): whichever no comma cuts off."""
    for place, clause in enumerate(rest):
        if clause.join.kind == "but" or not clause.marks[0].is_a("THING", "unknown", "GLUE"):
            break
        if clause.of("CUE"):
            unbroken_ahead = all(each.join.kind == "and" for each in rest[: place + 1])
            sides = [(unbroken, onward), (unbroken_ahead, clause.backward)]
            return max(sides, key=lambda side: (side[1] is not NOTHING, side[0], side[1].is_a("BAN")))[1]
    return onward


def _list_items(clause: Clause, cue: Mark, *, last: bool) -> list[Mark]:
    """The things in a clause with no cue, if it can be an item of this cue's list."""
    things, after_comma = _objects(clause.marks, unknown=False), clause.join.kind == "comma"
    if cue.kind == "free":
        return [thing for thing in things if thing.name in ALLERGENS_OF or thing.name in DIET_WITHOUT]
    if not cue.is_a("BAN"):
        return [] if clause.of("verb", "eat", "unknown") else things
    if after_comma and not cue.is_a("ALLERGY") and clause.marks[0].text in LISTS["opens_a_request"]:
        return [thing for thing in things if not could_be_asked_for(thing)]
    if clause.of("verb", "eat") and (after_comma or clause.marks[0] not in things):
        # "Allergic to nuts and has the same with sesame" is worth the risk of one rule too many.
        return [thing for thing in things if cue.is_a("ALLERGY") and thing.name in ALLERGENS_OF]
    if things:
        # "No pork, fish on Friday" and "no nuts, Italian food" have moved on to a request.
        moved_on = last and after_comma and (clause.of("day") or not clause.of("food"))
        return [] if moved_on and all(map(could_be_asked_for, things)) else things
    an_aside = last and after_comma and clause.of("day", "near_day", "place", "not_food")
    strange = [] if an_aside else _objects(clause.marks, unknown=True)
    return [mark for mark in strange if not (clause.join.kind and mark.typed[0].isupper())]


def settle_dangling(note: list[Stances]) -> None:
    """A ban with no food of its own is about the last ones named: "Sam loves prawns but is allergic"."""
    used = {cue for clause in note for cue in clause.said.values()}
    for place, clause in enumerate(note):
        cue = clause.dangling
        points_back = not {"it", "them", "those", "none"}.isdisjoint(joined(clause.marks).text.split())
        stands_alone = not clause.join.kind and not cue.is_a("ALLERGY") and len(clause.marks) > 3
        if cue in used:
            clause.dangling = NOTHING
        if cue in used or not cue.is_a("BAN") or not clause.ends_open or stands_alone:
            continue
        # "Sam can't" overrules a liking before it, and "Sam has allergies" does not.
        is_a_verb = cue.kind in ("ban", "not", "allergic") or cue.text.endswith(("ic", "nt"))
        overrules = points_back or (is_a_verb and clause.join.kind)
        for earlier in reversed(note[:place]):
            if not earlier.rules_out and (overrules or not earlier.said):
                earlier.said = dict.fromkeys(earlier.of("THING"), cue)
            clause.dangling = NOTHING if earlier.rules_out else clause.dangling
            if not earlier.rules_out or earlier.of("CUE") or earlier.join.kind in ("", "but"):
                break
