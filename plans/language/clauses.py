"""Cuts a chat message into clauses that each say one thing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from plans.language.days import Calendar
from plans.language.marks import DAY_KINDS, JOINS, NOTHING, THINGS, Clause, Mark, Marker, joined, sentences_in
from plans.language.vocabulary import CHAT_WORDS, LISTS, key_of

PEOPLE = ("member", "me", "we", "they", "someone")
VERBS = ("swap", "rid", "move", "skip", "lock", "unlock")
ACTIONS = (*VERBS, "undo", "replan", "double")
ITEMS = (*THINGS, "named", "goods")
SMALL_WORDS = ("filler", "the", "place", "which", "colon", "both", "only", "every", *JOINS)

_STANCES = ("ban", "no", "like", "less", "allergy", "allergic", "rated", "out", "home")
_PREDICATES = (
    *ACTIONS,
    *_STANCES,
    "verb",
    "eat",
    "need",
    "past",
    "ask",
    "add",
    "not",
    "lack",
    "bought",
    "every",
)
# A comma or "and" between two marks of one family only continues a list.
_FAMILIES = (
    (*DAY_KINDS, "meal", "named"),
    (*ITEMS, "unknown", "number", "amount", "free"),
    ("member", "me", "someone"),
    ("quality", "manner", "diet", "time"),
)
_ASKING_VERBS = ("is", "are", "does", "did", "has", "should", "was", "were", "will", "can")


def clauses_of(message: str, calendar: Calendar) -> list[Clause]:
    scene = calendar.scene
    names = {key_of(title): ("dish", title) for title in scene.recipes}
    names |= {key_of(member)[:1]: ("member", member) for member in scene.members}
    names |= {key_of(member): ("member", member) for member in scene.members}
    marker, clauses = Marker(CHAT_WORDS, calendar.catalogue, names), []
    for sentence in sentences_in(message):
        marks = _with_dishes_named(list(_in_context(marker.marks(sentence))), calendar)
        clauses += [_with_question(each) for piece in _cut_at_joins(marks) for each in _cut_run_on(piece)]
    for earlier, clause in pairwise(clauses):
        if clause.of("member") and clause.of(*THINGS) and clause.only("member", *THINGS, *SMALL_WORDS):
            clause.marks += earlier.of("allergic")  # "Tom is allergic to soy and Priya to eggs."
    return clauses


def _in_context(marks: list[Mark]) -> Iterator[Mark]:
    """Some words are told only by their neighbours."""
    padded = [NOTHING, *marks, NOTHING, NOTHING]
    for before, mark, after, beyond in zip(padded, marks, padded[2:], padded[3:], strict=False):
        if mark.kind == "member" and after.typed == "'s" and beyond.kind in ("someone", "not_food"):
            mark = replace(mark, kind="filler")  # "Sam's friend" is not Sam.
        elif mark.text == "were" and before.kind in ("", *JOINS) and after.kind not in (*PEOPLE, "the"):
            mark = replace(mark, kind="we", text="we")
        elif mark.text.endswith("me and"):
            yield from (replace(mark, text="only"), replace(mark, kind="me", text="i"))
            mark = replace(mark, kind="and", text="and")
        elif (before.text, mark.kind, after.kind) == ("in", "number", ""):
            mark = replace(mark, kind="time")
        elif mark.kind == "number" and _is_no_count(before, mark, after):
            mark = replace(mark, kind="filler")
        elif mark.kind == "day" and _comes_weekly(before, mark, after):
            yield replace(mark, kind="every", text="every")
        yield mark


def _is_no_count(before: Mark, number: Mark, after: Mark) -> bool:
    """As in "at 5", "the fish one" and "swap it 4 something"."""
    if after.kind in ("people", "options", "amount", *ITEMS):
        return False
    a_pronoun = number.text == "one" and before.text not in ("", "for")
    return (
        a_pronoun
        or before.text.rpartition(" ")[2] in LISTS["before_a_time"]
        or after.text in ("something", "b", "be")
    )


def _comes_weekly(before: Mark, day: Mark, after: Mark) -> bool:
    """ "On Fridays" does. In "swap Fridays dinner" only the apostrophe is missing."""
    is_plural = day.text.endswith("days") and " " not in day.value
    return is_plural and (before.kind in ("place", "out", *THINGS) or after.text in ("are", "we", "is"))


def _with_dishes_named(marks: list[Mark], calendar: Calendar) -> list[Mark]:
    """Words that point at a planned dish become one mark: "the tikka masala", "Sunday's roast"."""
    result: list[Mark] = []
    place = 0
    while place < len(marks):
        length = _length_of_name(marks[place : place + 6], calendar)
        name = joined(marks[place : place + length] or marks[place : place + 1])
        before = [mark for mark in result[-3:] if mark.typed != "'s"]
        around = Clause([*before[-2:], *marks[place + length : place + length + 1]])
        # "Take the mushrooms out of Thursday" is about an ingredient.
        is_left_out = marks[place].kind == "food" and around.says("without", "out of", "from")
        if length and not is_left_out and _points_at_a_dish(before, name, calendar):
            result.append(replace(name, kind="named", value=name.name))
        else:
            length = 1
            result.append(marks[place])
        place += length
    return result


def _length_of_name(marks: list[Mark], calendar: Calendar) -> int:
    """How many of these marks are words of one planned dish, or else are one food."""
    if marks[0].kind not in (*THINGS, "unknown", "not_food"):
        return 0
    length = 0
    while length < len(marks) and calendar.dishes(joined(marks[: length + 1]).name):
        length += 1
    while length and marks[length - 1].kind not in (*THINGS, "unknown"):
        length -= 1
    return length or 1


def _points_at_a_dish(before: list[Mark], name: Mark, calendar: Calendar) -> bool:
    kinds = ["", "", *(mark.kind for mark in before)]
    if kinds[-1] == "the" and kinds[-2] in VERBS:
        return True  # If it is not planned, the reply says so.
    after_a_day = kinds[-1] in DAY_KINDS and kinds[-2] in VERBS
    return (kinds[-1] in ("the", *VERBS) or after_a_day) and bool(calendar.dishes(name.name))


def _cut_at_joins(marks: list[Mark]) -> list[Clause]:
    pieces = [Clause([])]
    joins: list[list[Mark]] = [[]]
    for mark in marks:
        if mark.kind not in JOINS:
            pieces[-1].marks.append(mark)
        elif pieces[-1].marks:
            pieces.append(Clause([], mark.kind))
            joins.append([mark])
    clauses: list[Clause] = []
    for piece, join in zip(pieces, joins, strict=True):
        if clauses and piece.marks and piece.join != "but" and _continues(clauses[-1], piece):
            clauses[-1].marks += join + piece.marks
        elif piece.marks:
            clauses.append(piece)
    return clauses


def _continues(clause: Clause, piece: Clause) -> bool:
    last = [mark for mark in clause.marks if mark.kind not in SMALL_WORDS]
    new = [mark for mark in piece.marks if mark.kind not in SMALL_WORDS]
    if not last or not new:
        return bool(piece.of("every"))
    if Clause(last).only(*DAY_KINDS, "meal") or Clause(last).only("member"):
        return True  # "Thursday - something quick"
    if [mark.kind for mark in new] in (["not", "food"], ["not", "dish"]):
        return bool(clause.of(*DAY_KINDS) and clause.of(*THINGS))  # "Fish on Friday, not tacos"
    family = next((kinds for kinds in _FAMILIES if last[-1].kind in kinds and new[0].kind in kinds), None)
    if family is None:
        return False
    if Clause(last).only(*family, "verb", "ask") or Clause(new).only(*family):
        return True
    has_own_day = clause.of(*DAY_KINDS) and piece.of(*DAY_KINDS) and new[0].kind not in DAY_KINDS
    return not piece.of(*_PREDICATES) and not has_own_day and (piece.join == "and" or not piece.of(*PEOPLE))


def _cut_run_on(clause: Clause) -> Iterator[Clause]:
    """Two wishes with nothing between them: "skip fri swap sun", "Sam hates peas Tom hates carrots"."""
    start, marks = 0, clause.marks
    for place in range(1, len(marks)):
        if _starts_anew(Clause(marks[start:place][-12:]), Clause(marks[place : place + 4])):
            yield Clause(marks[start:place], "comma" if start else clause.join)
            start = place
    yield Clause(marks[start:], "comma" if start else clause.join)


def _starts_anew(said: Clause, rest: Clause) -> bool:
    last, first = said.marks[-1], rest.marks[0]
    if last.kind not in (*ITEMS, *DAY_KINDS, "meal", "quality") or len(rest.marks) < 2:
        return False
    if first.kind in DAY_KINDS:
        return said.marks[0].kind in DAY_KINDS and last.kind in THINGS and rest.marks[1].kind in THINGS
    if first.kind in PEOPLE:
        is_whole = said.of(*ACTIONS, *_STANCES, "quality", "fault") or rest.of("allergy", "allergic")
        return rest.marks[1].kind in _PREDICATES and bool(is_whole) and not said.of("question")
    if first.kind in VERBS:
        return said.marks[0].kind in VERBS and rest.marks[1].kind in (*DAY_KINDS, "the")
    return first.kind in ("like", "ban") and bool(said.of("like", "ban")) and rest.marks[1].kind in THINGS


def _with_question(clause: Clause) -> Clause:
    """A verb before its subject asks something: "is Friday quick", "can Sam eat it"."""
    first, *rest = clause.marks
    if first.text not in _ASKING_VERBS or not rest or rest[0].kind in ("not", "out", "allergic", "diet"):
        return clause
    if first.text in ("can", "will"):
        asks = (rest[0].kind in PEOPLE and not clause.of("main")) or clause.of("fine_after")
    else:
        asks = not clause.join or first.sentence.endswith("?") or rest[0].kind in ("the", *DAY_KINDS)
    if asks and rest[0].text != "be":
        clause.marks[0] = replace(first, kind="question")
    return clause
