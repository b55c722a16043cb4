"""A plan's notes as rules. What is not understood is handed back as it was typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from plans.language.days import weekdays_in
from plans.language.marks import NOTHING, THINGS, Clause, Mark, Marker, clauses_in, joined, sentences_in
from plans.language.stances import (
    ALLERGIES,
    BANS,
    LIKES,
    VERBS,
    Stances,
    could_be_asked_for,
    read_stances,
    settle_dangling,
    spread_over_lists,
)
from plans.language.vocabulary import ALLERGENS_OF, DIETS_OF, LISTS, NOTE_WORDS
from plans.language.wishes import Wishes, WishTally
from recipes.foods import Catalogue

_WHEN = ("day", "near_day", "meal")


def read_wishes(text: str, catalogue: Catalogue) -> Wishes:
    marker, heading, sentences = Marker(NOTE_WORDS, catalogue), None, []
    for typed in sentences_in(text):
        sentence = _read_sentence(clauses_in(list(_for_notes(marker.marks(typed)))))
        heading = spread_over_lists(sentence, heading)
        sentences.append(sentence)
    settle_dangling([stances for sentence in sentences for stances in sentence])
    tally = WishTally(catalogue)
    for sentence in filter(None, sentences):
        _count_sentence(sentence, tally)
    return tally.wishes()


def split_off_days(text: str, catalogue: Catalogue) -> tuple[str, list[str], str]:
    """ "Soup for lunch on Monday" as its other words, its days and its meal. No days if they are mixed up."""
    whole = Clause(Marker(NOTE_WORDS, catalogue).marks(text))
    frame = ("day", "meal", "every", "place", "colon", "and", "comma")
    inner = [m for m in whole.marks if m.kind not in frame and m.text not in ("the", "this", "is", "are")]
    words = joined(inner) if inner else NOTHING
    within = Clause([mark for mark in whole.marks if words.start < mark.start < words.end])
    after_a_list = Clause([m for m in whole.marks if m.start >= words.end][:1]).of("and", "comma")
    if not inner or within.of("day", "comma", "colon") or after_a_list:
        return "", [], ""
    return words.typed, weekdays_in(whole), next((meal.value for meal in whole.of("meal")), "")


def _for_notes(marks: list[Mark]) -> Iterator[Mark]:
    if marks and marks[0].text == "off":
        marks[0] = replace(marks[0], kind="ban")
    for mark in marks:
        if mark.kind == "except" and not mark.text.endswith("but"):
            yield replace(mark, kind="but")
        # Notes are about dinner unless they say otherwise.
        yield replace(mark, kind="filler") if mark.value == "dinner" or mark.kind == "date" else mark


def _read_sentence(clauses: list[Clause]) -> list[Stances]:
    sentence: list[Stances] = []
    for clause in clauses:
        stated = [each for each in sentence if each.said or each.rules_out or each.dangling]
        waiting = stated[-1].dangling if stated else None
        after_a_rule = stated and (stated[-1].rules_out or (waiting and waiting.kind in ALLERGIES))
        if clause.marks[0].kind == "except" and after_a_rule:
            # An exception to a rule cannot be kept, and is no rule itself.
            clause.marks[0] = replace(clause.marks[0], kind="less")
        if sentence and clause.join == "but" and clause.marks[-1].text in ("is", "are", "am"):
            # "Sam is not vegetarian, but Jo is."
            denied = sentence[-1].clause.of("lifted")
            clause.marks += [replace(mark, kind="diet") for mark in denied if mark.value in DIETS_OF]
        sentence.append(read_stances(clause))
    return sentence


def _count_sentence(sentence: Sequence[Stances], tally: WishTally) -> None:
    clauses = [stances.clause for stances in sentence]
    has_time = any(clause.of("time") for clause in clauses)
    tally.for_some_meals = any(
        stances.clause.of(*_WHEN) and (stances.rules_out or not (has_time or stances.clause.of(*THINGS)))
        for stances in sentence
        if not stances.clause.of("time")
    )
    missed: list[list[Mark]] = [[]]
    for stances, days, following in zip(sentence, _days_of(clauses), [*sentence[1:], None], strict=True):
        # In "Sam and Jo are vegan", Sam is only half of the subject.
        half_a_subject = following and following.clause.join == "and" and following.rules_out
        if _count_clause(stances, days, tally) or (half_a_subject and stances.clause.only("unknown")):
            missed.append([])
            continue
        missed[-1] += stances.clause.marks
        for allergen in _possible_warnings(stances):
            tally.ban(allergen.name, allergy=False)
    whole = Clause.joining(clauses)
    says_something = any(each.said or each.has_cue for each in sentence) or whole.of(*THINGS, "diet", "time")
    if not says_something and not whole.only("filler", "number"):
        missed = [whole.marks]
    tally.not_understood += [joined(marks).typed for marks in missed if marks]


def _possible_warnings(stances: Stances) -> list[Mark]:
    """An allergen in words that were not understood is more likely a warning than a request."""
    things = stances.clause.of(*THINGS)
    a_dish = any(thing.name not in ALLERGENS_OF for thing in things)  # "Sesame chicken"
    sentence = f" {stances.clause.marks[0].sentence.lower().rstrip('.!?')} "
    as_food = any(f" {words} " in sentence for words in LISTS["no_warning"])
    if a_dish or as_food or stances.has_cue or stances.said:
        return []
    return [thing for thing in things if not could_be_asked_for(thing)]


def _count_clause(stances: Stances, days: list[str], tally: WishTally) -> bool:
    """Add a clause to the tally, and say whether all of it that matters was understood."""
    clause = stances.clause
    spoken_for = [thing for _, thing in stances.said]
    counted = [_count_stance(cue, thing, clause, days, tally) for cue, thing in stances.said]
    counted += [_count_diet(diet, clause, tally) for diet in clause.of("diet", "lifted")]
    counted += [_count_time(clause, days, tally)] if clause.of("time") else []
    for thing in clause.of(*THINGS):
        # In "Olive hates fish", Olive is a person.
        a_name = stances.said and thing is clause.marks[0] and thing.typed.istitle()
        if thing not in spoken_for and not (a_name and thing.name not in ALLERGENS_OF):
            counted.append(_count_request(thing, stances, days, tally))
    if counted:
        return all(counted) and not _has_stray_word(stances)
    if stances.dangling:
        return stances.dangling.kind.startswith("fine") and not clause.of("unknown", "not_food")
    return not clause.of("free") and (stances.has_cue or not clause.of("unknown", "not_food", *_WHEN[1:]))


def _count_stance(cue: Mark, thing: Mark, clause: Clause, days: list[str], tally: WishTally) -> bool:
    if cue.kind == "free" and thing.name == "meat":
        tally.follow("vegetarian")
    elif cue.kind in BANS:
        tally.ban(thing.name, allergy=cue.kind in ALLERGIES)
    elif cue.kind == "less" or clause.of("less"):
        return False
    elif cue.kind in LIKES:
        tally.like(thing.name, limited=bool(days))
    else:
        tally.allow(thing.name)
    return True


def _count_diet(diet: Mark, clause: Clause, tally: WishTally) -> bool:
    if diet.kind == "lifted":
        if diet.value in DIETS_OF:
            tally.allow(diet.value)
        # "No egg allergy" may lack a comma, so it is handed back.
        return ALLERGENS_OF.keys().isdisjoint(diet.text.split())
    place = clause.marks.index(diet)
    before, after = Clause(clause.marks[:place][-1:]), Clause(clause.marks[place + 1 :][:1])
    some_meals = (before.of("number") or before.says(*LISTS["some"])) and after.says(*LISTS["meals"])
    if some_meals and not DIETS_OF[diet.value].allergens:
        return False
    tally.follow(diet.value)
    return True


def _count_request(thing: Mark, stances: Stances, days: list[str], tally: WishTally) -> bool:
    """A food with nothing said about it: "Italian please", "pasta without olives"."""
    after_a_ban = any(ban.start < thing.start for ban in stances.clause.of(*BANS) if ban.kind != "free")
    doubtful = stances.clause.of("unknown", "less", *VERBS) or stances.dangling
    if after_a_ban or doubtful or not could_be_asked_for(thing):
        return False
    tally.like(thing.name, limited=bool(days))
    return True


def _has_stray_word(stances: Stances) -> bool:
    """Whether an unknown word stands beside a food that is ruled out, and so may be one too."""
    banned = [thing for cue, thing in stances.said if cue.kind in BANS and cue.start < thing.start]
    marks = stances.clause.marks
    beside = [marks[max(place - 1, 0) : place + 2] for place, mark in enumerate(marks) if mark in banned]
    return any(mark.kind == "unknown" and mark not in banned for near in beside for mark in near)


def _count_time(clause: Clause, days: list[str], tally: WishTally) -> bool:
    times = clause.of("time")
    stated = [time for time in times if " " in time.text and time.text != "short on time"]
    if clause.of("meal", "near_day", "except") or len(stated) > 1 or (clause.of("not") and not stated):
        return False
    a_lower_limit = clause.says("over", "longer", "least", "more") and not clause.of(*BANS, "less")
    minutes = int((stated or times)[0].value)
    if a_lower_limit or minutes <= 0:
        return False
    tally.limit(minutes, days)
    return True


def _days_of(clauses: Sequence[Clause]) -> list[list[str]]:
    """Each clause's days, with those of the clauses beside it that hold nothing but days."""
    plain = ("day", "place", "filler", "every")
    days: list[list[str]] = []
    waiting: list[str] = []
    open_list = None
    for clause in clauses:
        own = weekdays_in(clause)
        if clause.only(*plain):
            (waiting if open_list is None else open_list).extend(own)
        else:
            own, waiting = waiting + own, []
            open_list = own if own and clause.marks[-1].kind in plain else None
        days.append(own)
    full = [own for own, clause in zip(days, clauses, strict=True) if not clause.only(*plain)]
    for own in full[-1:]:
        own.extend(waiting)
    return days
