"""What a phrase says about the things in it: rule them out, ask for them, or allow them."""

from dataclasses import dataclass, field
from enum import Enum, auto

from plans.wishes import patterns
from plans.wishes.marks import Mark, NotePhrase
from plans.wishes.patterns import Kind


class Stance(Enum):
    BAN = auto()
    LIKE = auto()
    FINE = auto()
    UNCLEAR = auto()


THINGS = (Kind.FOOD, Kind.DISH)
_STANCE_OF = {
    **dict.fromkeys((Kind.BAN, Kind.BAN_AFTER, Kind.FREE, Kind.EXCEPT), Stance.BAN),
    **dict.fromkeys((Kind.LIKE, Kind.LIKE_AFTER), Stance.LIKE),
    **dict.fromkeys((Kind.FINE, Kind.FINE_AFTER), Stance.FINE),
    Kind.VAGUE: Stance.UNCLEAR,
}
_FOLLOW_THE_FOOD = (Kind.BAN_AFTER, Kind.FREE, Kind.LIKE_AFTER, Kind.FINE_AFTER)
LONGEST_UNKNOWN = 3


@dataclass(frozen=True)
class Cue:
    mark: Mark
    stance: Stance

    @property
    def allergy(self) -> bool:
        return bool(patterns.ALLERGY.search(self.mark.text))


@dataclass
class PhraseReading:
    """`onward` reaches the list items after this phrase, and `backward` those before it."""

    phrase: NotePhrase
    said: list[tuple[Cue, Mark]] = field(default_factory=list)
    denied: list[Mark] = field(default_factory=list)
    onward: Cue | None = None
    backward: Cue | None = None
    dangling: Cue | None = None
    unclear: bool = False

    @property
    def has_cue(self) -> bool:
        return bool(self.phrase.of(*_STANCE_OF))

    @property
    def rules_out(self) -> bool:
        return bool(self.phrase.of(Kind.DIET)) or any(cue.stance is Stance.BAN for cue, _ in self.said)


def read_phrase(phrase: NotePhrase, *, after_a_rule: bool) -> PhraseReading:
    reading, marks = PhraseReading(phrase), phrase.marks
    places = [place for place, mark in enumerate(marks) if mark.kind in _STANCE_OF]
    taken: set[int] = set()
    for number, place in enumerate(places):
        mark = marks[place]
        start = places[number - 1] + 1 if number else 0
        end = places[number + 1] if number + 1 < len(places) else len(marks)
        before = [m for m in marks[start:place] if m.start not in taken]
        after = marks[place + 1 : end]
        cue = Cue(mark, _STANCE_OF[mark.kind])
        pending, reading.dangling = reading.dangling, None
        if mark.kind is Kind.EXCEPT and (after_a_rule or (pending and pending.stance is Stance.BAN)):
            # An exception to a rule cannot be kept, and is no rule itself.
            cue = Cue(mark, Stance.UNCLEAR)
        elif pending and pending.stance is Stance.BAN and cue.stance is not Stance.BAN:
            # "Don't really want fish", "nothing like prawns", "not allowed more nuts".
            cue = pending
        elif pending is None and (denied := _denied(cue, after, marks[end : end + 1])):
            reading.denied += denied
            reading.unclear = denied[0].kind is Kind.FOOD
            taken |= {m.start for m in denied}
            continue
        following = marks[end] if end < len(marks) else None
        things = _take(reading, cue, before, after, following)
        reading.said += [(cue, thing) for thing in things]
        taken |= {thing.start for thing in things}
    return reading


def _denied(cue: Cue, after: list[Mark], following: list[Mark]) -> list[Mark]:
    """ "Not vegetarian", "no nut allergy", "needn't be gluten-free": a rule that does not hold."""
    if not patterns.PLAIN_NO.fullmatch(cue.mark.text):
        return []
    rest = [mark for mark in after if not patterns.BETWEEN_NO_AND_DIET.fullmatch(mark.text)]
    if rest and rest[0].kind is Kind.DIET:
        return rest[:1]
    if len(rest) == 1 and rest[0].kind is Kind.FOOD and not rest[0].text.endswith("s") and following:
        rule = following[0]
        if rule.start == rest[0].end + 1 and (rule.kind is Kind.FREE or patterns.ALLERGY.match(rule.text)):
            return rest
    return []


def _take(
    reading: PhraseReading, cue: Cue, before: list[Mark], after: list[Mark], following: Mark | None
) -> list[Mark]:
    """The things that a cue is about. Notes on the reading which way its list runs."""
    phrase, banning = reading.phrase, cue.stance is Stance.BAN
    earlier = [mark for mark in before if mark.kind in THINGS]
    if cue.mark.kind is Kind.FREE:
        last = before[-1] if before else None
        if last and (last.kind in THINGS or (last.kind is Kind.UNKNOWN and phrase.sentence[last.end] == "-")):
            reading.backward = cue
            return [mark for mark in earlier[:-1] if mark.text in patterns.ALLERGENS_OF] + [last]
        return []
    leads_on = bool(after) and (after[0].kind is Kind.COLON or after[0].text in ("to", "2"))
    if cue.mark.kind in _FOLLOW_THE_FOOD:
        things = earlier or (_unknown_before(before, cue, phrase) if banning and not leads_on else [])
        later = objects(after[leads_on:], unknown=banning and leads_on) if banning else []
        reading.backward = cue if things else None
        reading.onward = cue if later else None
        reading.dangling = None if things or later or reading.denied else cue
        return things + later
    later = objects(after, unknown=banning and cue.mark.text not in ("nothing", "none") and _sure(cue))
    if following and following.kind is Kind.FREE and after and after[-1] in later:
        # In "we want nut-free", the nuts belong to "free".
        later.remove(after[-1])
        return later
    if not banning and following and following.kind is Kind.BAN_AFTER:
        return []
    if later:
        reading.onward = cue
        return later
    if any(mark.kind in (Kind.TIME, Kind.DIET) for mark in after):
        return []
    if earlier and following is None:
        reading.backward = cue
        return earlier
    reading.dangling = cue
    return []


def _sure(cue: Cue) -> bool:
    """A bare "don't" or "not" comes before all sorts of words that are not foods."""
    return cue.mark.text == "no" or not patterns.PLAIN_NO.fullmatch(cue.mark.text)


def objects(marks: list[Mark], *, unknown: bool) -> list[Mark]:
    """The things that open these marks. With `unknown`, words that the catalogue lacks count too."""
    things: list[Mark] = []
    strange: list[Mark] = []
    naming = unknown
    for mark in marks:
        if mark.kind in THINGS:
            things.append(mark)
        elif mark.kind is Kind.PLACE and things:
            break
        elif mark.kind is Kind.UNKNOWN and naming:
            strange.append(mark)
        elif mark.kind not in (Kind.FILLER, Kind.COLON) or strange:
            naming = False
    return things or _as_one(strange)


def _unknown_before(before: list[Mark], cue: Cue, phrase: NotePhrase) -> list[Mark]:
    """The food in "quorn allergy" and "quorn is out"; but in "Sam is allergic" there is only Sam."""
    strange: list[Mark] = []
    for mark in reversed(before):
        if (
            mark.kind is not Kind.UNKNOWN
            or mark.text.endswith("'s")
            or (strange and phrase.capitalised(mark))
        ):
            break
        strange.insert(0, mark)
    about_a_person = cue.mark.text.endswith(("ic", "allowed")) or cue.mark.text in (
        "out",
        "is out",
        "are out",
    )
    return [] if about_a_person and strange and phrase.capitalised(strange[0]) else _as_one(strange)


def _as_one(words: list[Mark]) -> list[Mark]:
    if not 0 < len(words) <= LONGEST_UNKNOWN:
        return []
    return [Mark(Kind.UNKNOWN, " ".join(word.text for word in words), words[0].start, words[-1].end)]
