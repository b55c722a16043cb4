"""A plan's notes as rules. What is not understood is handed back as it was typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from plans.language.days import weekdays_in
from plans.language.marks import (
    NOTHING,
    Clause,
    Mark,
    Marker,
    clauses_in,
    joined,
    sentences_in,
    with_neighbours,
)
from plans.language.stances import Stances, could_be_asked_for, settle_dangling, spread_over_lists
from plans.language.vocabulary import ALLERGENS_OF, DIETS_OF, LISTS, NOTE_WORDS
from plans.language.wishes import Wishes, WishTally
from recipes.foods import Catalogue

_WHEN = ("day", "near_day", "meal")


def read_wishes(text: str, catalogue: Catalogue) -> Wishes:
    marker, heading, sentences = Marker(NOTE_WORDS, catalogue), NOTHING, []
    for typed in sentences_in(text):
        sentences.append(_read_sentence(clauses_in(list(_for_notes(marker.marks(typed))))))
        heading = spread_over_lists(sentences[-1], heading)
    settle_dangling([clause for sentence in sentences for clause in sentence])
    tally = WishTally(catalogue)
    for sentence in sentences:
        _count_sentence(sentence, tally)
    return tally.wishes()


def _for_notes(marks: list[Mark]) -> Iterator[Mark]:
    for mark in marks:
        if mark.kind == "except" and not mark.text.endswith("but"):
            yield replace(mark, kind="but")
        if mark.text == "off" and mark is marks[0]:
            mark = replace(mark, kind="ban")
        # Notes are about dinner unless they say otherwise.
        yield replace(mark, kind="filler") if mark.value == "dinner" or mark.kind == "date" else mark


def _read_sentence(clauses: list[Clause]) -> list[Stances]:
    sentence: list[Stances] = []
    for clause in clauses:
        earlier = sentence[-1] if sentence else Stances(Clause([]))
        in_a_list = clause.only("DAY_LIST") and earlier.of("day") and earlier.marks[-1].is_a("DAY_LIST")
        if earlier.marks and clause.join.kind != "but" and (in_a_list or earlier.only("DAY_LIST")):
            clause = Clause([*sentence.pop().marks, *clause.marks], earlier.join)  # "Quick on Mon and Thu"
        follows_a_rule = any(each.rules_out or each.of("ALLERGY") for each in sentence)
        if clause.marks[0].kind == "except" and follows_a_rule:
            # An exception to a rule cannot be kept, and is no rule itself.
            clause.marks[0] = replace(clause.marks[0], kind="less")
        if clause.join.kind == "but" and clause.marks[-1].text in ("is", "are", "am"):
            # "Sam is not vegetarian, but Jo is."
            clause.marks += [replace(m, kind="diet") for m in earlier.of("lifted") if m.value in DIETS_OF]
        sentence.append(Stances(clause))
    return sentence


def _count_sentence(sentence: Sequence[Stances], tally: WishTally) -> None:
    whole = Clause.joining(sentence)
    missed: list[list[Mark]] = []
    about_rules = [each for each in sentence if each.rules_out or not (whole.of("time") or each.of("THING"))]
    tally.for_some_meals = any(each.of(*_WHEN) and not each.of("time") for each in about_rules)
    for clause, following in zip(sentence, [*sentence[1:], None], strict=False):
        # In "Sam and Jo are vegan", Sam is only half of the subject.
        half_a_subject = following and following.join.kind == "and" and following.rules_out
        if not _count_clause(clause, tally) and not (half_a_subject and clause.only("unknown")):
            follows_on = missed and missed[-1][-1] in sentence[sentence.index(clause) - 1].marks
            missed.append([*(missed.pop() if follows_on else ()), *clause.marks])
            _ban_possible_warnings(clause, tally)
    if not whole.of("CUE", "THING", "diet", "time") and not any(clause.said for clause in sentence):
        missed = [] if whole.only("filler", "number") else [whole.marks]
    tally.not_understood += [joined(marks).typed for marks in missed]


def _ban_possible_warnings(clause: Stances, tally: WishTally) -> None:
    """An allergen in words that were not understood is more likely a warning than a request."""
    is_a_dish = any(thing.name not in ALLERGENS_OF for thing in clause.of("THING"))  # "Sesame chicken"
    sentence = f" {clause.marks[0].sentence.lower().rstrip('.!?')} "
    is_food = any(f" {words} " in sentence for words in LISTS["no_warning"])
    for thing in clause.of("THING"):
        if not (is_a_dish or is_food or clause.of("CUE") or clause.said or could_be_asked_for(thing)):
            tally.ban(thing.name, allergy=False)


def _count_clause(clause: Stances, tally: WishTally) -> bool:
    """Add a clause to the tally, and say whether all of it that matters was understood."""
    things = dict.fromkeys([*clause.said, *clause.of("THING")])
    counted = [_count_thing(thing, clause, tally) for thing in things]
    counted += [_count_time(clause, tally)] if clause.of("time") else []
    for before, mark, after in with_neighbours(clause.marks):
        if mark.kind in ("diet", "lifted"):
            counted.append(_count_diet(before, mark, after, tally))
        elif clause.said.get(mark, NOTHING).is_a("BAN") and clause.said[mark].start < mark.start:
            # An unknown word beside a food that is ruled out may be one too.
            counted.append(mark.kind == "unknown" or "unknown" not in (before.kind, after.kind))
    if counted:
        return all(counted)
    if clause.dangling.kind:
        return clause.dangling.kind.startswith("fine") and not clause.of("unknown", "not_food")
    return not clause.of("free") if clause.of("CUE") else clause.only("DAY_LIST", "verb", "eat", "number")


def _count_thing(thing: Mark, clause: Stances, tally: WishTally) -> bool:
    cue = clause.said.get(thing, NOTHING)
    if cue.kind == "free" and thing.name == "meat":
        tally.follow("vegetarian")
    elif cue.is_a("BAN"):
        tally.ban(thing.name, allergy=cue.is_a("ALLERGY"))
    elif cue.kind == "less" or clause.of("less"):
        return False
    elif cue.kind in ("fine", "fine_after", "lifted"):
        tally.allow(thing.name)
    elif cue.kind or _is_a_request(thing, clause):
        tally.like(thing.name, limited=bool(clause.of("day")))
    else:  # In "Olive hates fish", Olive is a person.
        return bool(clause.said) and thing.typed.istitle() and thing.name not in ALLERGENS_OF
    return True


def _is_a_request(thing: Mark, clause: Stances) -> bool:
    """A food with nothing said about it: "Italian please", "pasta without olives"."""
    after_a_ban = any(ban.start < thing.start for ban in clause.of("BAN") if ban.kind != "free")
    is_a_name = clause.said and thing is clause.marks[0] and thing.typed.istitle()
    doubtful = after_a_ban or is_a_name or clause.of("unknown", "verb", "eat") or clause.dangling.kind
    return could_be_asked_for(thing) and not doubtful


def _count_diet(before: Mark, diet: Mark, after: Mark, tally: WishTally) -> bool:
    if diet.value not in DIETS_OF:  # "No egg allergy" may lack a comma, so it is handed back.
        return ALLERGENS_OF.keys().isdisjoint(diet.text.split())
    some_meals = (before.kind == "number" or before.text in LISTS["some"]) and after.text in LISTS["meals"]
    if diet.kind == "lifted":
        tally.allow(diet.value)
    elif some_meals and not DIETS_OF[diet.value].allergens:
        return False
    else:
        tally.follow(diet.value)
    return True


def _count_time(clause: Clause, tally: WishTally) -> bool:
    stated = [time for time in clause.of("time") if " " in time.text and time.text != "short on time"]
    minutes = int((stated or clause.of("time"))[0].value)
    is_unclear = clause.of("meal", "near_day", "except") or stated[1:] or (clause.of("not") and not stated)
    is_a_lower_limit = clause.says("over", "longer", "least", "more") and not clause.of("BAN", "less")
    if is_unclear or is_a_lower_limit or minutes <= 0:
        return False
    tally.limit(minutes, weekdays_in(clause))
    return True
