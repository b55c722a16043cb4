"""Cuts a chat message into clauses that each say one thing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from plans.language import marks as marking
from plans.language.days import Calendar
from plans.language.marks import Clause, Mark, joined
from plans.language.vocabulary import CHAT_WORDS, IN_CONTEXT, LISTS, key_of, kinds

# A comma or "and" between two marks of one family only continues a list.
_FAMILIES = ("WHEN", "ITEM unknown number amount free", "member me someone", "quality manner diet time")


def clauses_of(message: str, calendar: Calendar) -> list[Clause]:
    names = {key_of(title): ("dish", title) for title in calendar.scene.recipes}
    names |= {key_of(member)[:1]: ("member", member) for member in calendar.scene.members}
    names |= {key_of(member): ("member", member) for member in calendar.scene.members}
    marker = marking.Marker(CHAT_WORDS, calendar.catalogue, names)
    clauses: list[Clause] = []
    for sentence in marking.sentences_in(message):
        marks = _with_dishes_named(list(_in_context(marker.marks(sentence))), calendar)
        for piece in _joining_lists(marking.clauses_in(marks)):
            clauses += _cut_run_on(piece)
    for earlier, clause in pairwise([Clause([]), *clauses]):
        _mark_a_question(clause)
        _carry_on(earlier, clause)
    return clauses


def _in_context(marks: list[Mark]) -> Iterator[Mark]:
    """Some words are told only by their neighbours. Most are rows of `in_context` in chat_words.toml."""
    is_lasting, said = Clause(marks).says(*LISTS["lasting"]), {mark.kind for mark in marks}
    for place, (before, mark, after) in enumerate(marking.with_neighbours(marks)):
        rows = (row for row in IN_CONTEXT if _fits(row, word=mark, last=before, next=after))
        kind = next((row["kind"] for row in rows if row.get("beside", mark.kind) in said), mark.kind)
        opens = before.is_a("out", "THING") or before.text in ("on", "at") or is_lasting
        is_a_habit = (opens and after.kind != "meal") or after.text in ("are", "is") or after.is_a("PERSON")
        if kind == "member" and after.typed == "'s" and Clause(marks[place + 2 : place + 3]).of("someone"):
            kind = "filler"  # Sam's friend is not Sam.
        elif mark.text in ("just me", "only me") and after.kind == "and":
            yield replace(mark, kind="only", text="just")
            kind = "me"
        elif kind == "day" and mark.text in (f"{mark.value}s", "weekends") and is_a_habit:
            yield replace(mark, kind="every", text="every")
        yield replace(mark, kind=kind)


def _fits(row: dict[str, str], **marks: Mark) -> bool:
    for place, mark in marks.items():
        names = {mark.kind or "NOTHING", f"={mark.text.replace(' ', '_')}", f"…{mark.text.split(' ')[-1]}"}
        if (place in row and not names & kinds(row[place])) or names & kinds(row.get(f"not_{place}", "")):
            return False
    return True


def _with_dishes_named(marks: list[Mark], calendar: Calendar) -> list[Mark]:
    """A dish's words become one mark, which is "named" if it points at a meal: "the tikka masala"."""
    result = [marking.NOTHING] * 2
    while marks:
        run = list(takewhile(lambda mark: mark.is_a("THING", "unknown", "not_food"), marks[:5]))
        ends = [end for end, mark in enumerate(run, start=1) if mark.kind == "dish" and run[0].is_a("THING")]
        planned = [end for end in range(1, len(run) + 1) if calendar.dishes(joined(run[:end]).name)]
        length = max([*ends, *planned], default=1)
        name = joined(run[:length], "dish") if length > 1 else marks[0]
        is_its = result[-1].typed == "'s"
        first, last = result[-3:-1] if is_its else result[-2:]
        pointed_at = last.is_a("the", "VERB") or (last.is_a("DAY") and (first.is_a("VERB") or is_its))
        # A verb's own object is named even if it is not planned, so that the reply can say so.
        is_named = (length in planned and pointed_at) or (run and last.kind == "the" and first.is_a("VERB"))
        del marks[:length]
        is_left_out = name.kind == "food" and Clause([first, *marks[:1]]).says(*LISTS["leaving_out"])
        result.append(replace(name, kind="named", value=name.name) if is_named and not is_left_out else name)
    return result[2:]


def _joining_lists(pieces: list[Clause]) -> list[Clause]:
    clauses = pieces[:1]
    for piece in pieces[1:]:
        is_a_heading = clauses[-1].only("DAY", "meal")  # "Sunday, but no chicken"
        if (piece.join.kind != "but" or is_a_heading) and _continues(clauses[-1], piece):
            clauses[-1].marks += [piece.join, *piece.marks]
        else:
            clauses.append(piece)
    return clauses


def _continues(clause: Clause, piece: Clause) -> bool:
    said, new = (Clause([m for m in each.marks if not m.is_a("SMALL")]) for each in (clause, piece))
    if not said.marks or not new.marks:
        return bool(piece.of("every"))
    if said.only("DAY", "meal") or said.only("member"):
        return True  # "Thursday - something quick"
    if new.only("not", "THING", "diet") and said.of("side", "main", "DAY" if new.of("not") else ""):
        return bool(said.of("side", "main", "THING"))  # "Add a side, rice" and "fish on Friday, not tacos"
    family = next((each for each in _FAMILIES if {said.marks[-1].kind, new.marks[0].kind} <= kinds(each)), "")
    has_own_day = said.of("DAY") and new.of("DAY") and not new.marks[0].is_a("DAY")
    stands_alone = new.of("PREDICATE") or has_own_day or (piece.join.kind == "comma" and new.of("PERSON"))
    is_a_bare_item = said.only(family, "verb", "ask") or new.only(family, "eat")
    return bool(family) and (is_a_bare_item or not stands_alone)


def _cut_run_on(clause: Clause) -> Iterator[Clause]:
    """Two wishes with nothing between them: "skip fri swap sun", "Sam hates peas Tom hates carrots"."""
    start, marks = 0, clause.marks
    for place in range(1, len(marks) - 1):
        if _starts_anew(Clause(marks[start:place][-12:]), Clause(marks[place : place + 7])):
            yield Clause(marks[start:place], clause.join)
            start = place
    yield Clause(marks[start:], clause.join)


def _starts_anew(said: Clause, rest: Clause) -> bool:
    opening, last, first, second = (mark.kind for mark in (said.marks[0], said.marks[-1], *rest.marks[:2]))
    if last not in kinds("ITEM", "DAY", "meal", "quality", "unknown", "allergy"):
        return False
    if first in kinds("PERSON"):
        is_whole = said.of("ACTION", "STANCE", "no", "quality", "fault") or rest.of("allergy", "allergic")
        return second in kinds("PREDICATE") and bool(is_whole) and not said.of("question")
    if first in kinds("VERB"):
        return opening in kinds("VERB") and second in kinds("DAY", "the")
    if first in kinds("DAY"):
        return opening in kinds("DAY") and last in kinds("THING") and second in kinds("THING")
    return first in ("like", "ban") and bool(said.of("like", "ban")) and second in kinds("THING")


def _mark_a_question(clause: Clause) -> None:
    """A verb before its subject asks something: "is Friday quick", "can Sam eat it"."""
    first, second = [*clause.marks, marking.NOTHING][:2]
    if first.text in ("can", "will", "would"):
        asks = (second.is_a("PERSON") and not clause.of("main")) or bool(clause.of("fine_after"))
    else:
        opens = not clause.join.kind or first.sentence.endswith("?") or second.is_a("the", "DAY")
        asks = opens and first.kind != "we" and first.text in LISTS["asking"]
    if asks and second.kind not in ("", "not", "out", "allergic", "diet") and second.text != "be":
        clause.marks[0] = replace(first, kind="question")


def _carry_on(earlier: Clause, clause: Clause) -> None:
    """ "He's allergic", "and hates peas" and "and Priya to eggs" lean on the clause before."""
    people, first = earlier.of("member") or earlier.of("someone"), clause.marks[0]
    pronouns = [mark for mark in clause.of("they") if (mark.text == "they") == (len(people) > 1)]
    is_a_verb = first.is_a("STANCE", "verb", "eat") or first.text.startswith("not ")
    is_an_allergy = clause.of("allergy", "allergic") and first.kind != "unknown"
    is_a_return = earlier.of("member") and earlier.of("out") and first.is_a("home", "back", "need")
    goes_on = (is_a_verb and clause.join.kind in ("and", "but")) or is_an_allergy or is_a_return
    if earlier.of("every") and not earlier.of("THING") and not clause.of("DAY", "list"):
        clause.marks += earlier.of("every", "day")
    if clause.of("again", "copy") and not clause.of("weeks_ago", "DAY", "ITEM"):
        clause.marks += earlier.of("weeks_ago")
    if clause.of("member") and clause.only("member", "verb", "SMALL") and earlier.of("member"):
        clause.marks += [mark for mark in earlier.marks if not mark.is_a("PERSON")]  # "And so is Priya."
    elif clause.of("member") and clause.of("THING") and clause.only("member", "THING", "SMALL"):
        clause.marks += earlier.of("allergic", "allergy")
    elif people and (pronouns or (goes_on and not clause.of("PERSON"))):
        place = clause.marks.index(pronouns[0]) if pronouns else 0
        stand_in = pronouns[0] if pronouns else replace(first, end=first.start)
        named = [replace(stand_in, kind=each.kind, text=each.text, value=each.value) for each in people]
        clause.marks[place : place + len(pronouns[:1])] = named
