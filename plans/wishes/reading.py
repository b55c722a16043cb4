"""Read notes by the sentence. In doubt, a food is ruled out or its clause is handed back."""

from collections.abc import Sequence

from plans.wishes import patterns
from plans.wishes.marks import Mark, NotePhrase, sentences
from plans.wishes.patterns import Kind
from plans.wishes.stances import THINGS, Cue, PhraseReading, Stance, objects, read_phrase
from plans.wishes.wishes import Wishes, WishTally
from recipes.foods import Catalogue

# Named with nothing said about them, these are a request. Any other allergen may be a warning.
_OFTEN_ASKED_FOR = frozenset({"fish", "seafood", "eggs"})
_VAGUE_DAYS = frozenset({"today", "tonight", "tomorrow"})
_NO_UPPER_LIMIT = frozenset({"over", "longer", "least", "more"})


def read_wishes(text: str, catalogue: Catalogue) -> Wishes:
    notes: list[list[PhraseReading]] = []
    heading: Cue | None = None
    for phrases in sentences(text, catalogue):
        readings: list[PhraseReading] = []
        for phrase in phrases:
            stated = [reading for reading in readings if reading.said or reading.rules_out]
            if readings and phrase.join is Kind.BUT and phrase.marks[-1].text in ("is", "are", "am"):
                # "Sam is not vegetarian, but Jo is."
                readings[-1].denied = [mark for mark in readings[-1].denied if mark.kind is not Kind.DIET]
            readings.append(read_phrase(phrase, after_a_rule=bool(stated) and stated[-1].rules_out))
        heading = _spread(readings, heading)
        notes.append(readings)
    _settle_dangling([reading for readings in notes for reading in readings])
    tally = WishTally(catalogue)
    for readings in notes:
        _count(readings, tally)
    return tally.wishes()


def _spread(readings: Sequence[PhraseReading], heading: Cue | None) -> Cue | None:
    """Give each bare list item the cue of its list. Returns the cue that runs on to the next line."""
    onward, joined = heading, heading is not None
    for place, reading in enumerate(readings):
        phrase = reading.phrase
        if phrase.join is Kind.BUT:
            onward = None
        joined = joined and phrase.join is not Kind.COMMA
        if reading.has_cue or phrase.of(Kind.DIET, Kind.TIME):
            an_answer = phrase.typed.lower() == "no" and place > 0 and not readings[place - 1].has_cue
            opens_list = reading.dangling and _ends_open(phrase, reading.dangling) and not an_answer
            onward, joined = reading.onward or (reading.dangling if opens_list else None), True
            heading = onward if opens_list or phrase.of(Kind.COLON) else None
            continue
        backward, joined_on = _cue_ahead(readings[place + 1 :])
        cue = _choose(onward, joined, backward, joined_on)
        if cue and (things := _items(phrase, cue, last=place == len(readings) - 1)):
            reading.said = [(cue, thing) for thing in things]
        elif phrase.of(Kind.CLAUSE) and not (onward and onward.stance is Stance.BAN and onward.allergy):
            onward = heading = None
    return heading


def _ends_open(phrase: NotePhrase, cue: Cue) -> bool:
    """ "Allergies:" and "Sam can't eat" lead into a list. "No rush" does not."""
    rest = [mark for mark in phrase.marks if mark.start > cue.mark.start]
    return bool(phrase.of(Kind.COLON)) or all(mark.kind in (Kind.FILLER, Kind.PLACE) for mark in rest)


def _cue_ahead(readings: Sequence[PhraseReading]) -> tuple[Cue | None, bool]:
    """The cue that ends this list ("... and eggs are out"), and whether no comma comes before it."""
    joined = True
    for reading in readings:
        phrase = reading.phrase
        joined = joined and phrase.join is Kind.AND
        opens_with_thing = phrase.marks[0].kind in (*THINGS, Kind.UNKNOWN, Kind.FILLER)
        if phrase.join is Kind.BUT or not opens_with_thing:
            break
        if reading.has_cue:
            return reading.backward, joined
    return None, False


def _choose(onward: Cue | None, joined: bool, backward: Cue | None, joined_on: bool) -> Cue | None:
    if onward is None or backward is None:
        return onward or backward
    if joined != joined_on:
        return onward if joined else backward
    return backward if backward.stance is Stance.BAN and onward.stance is not Stance.BAN else onward


def _items(phrase: NotePhrase, cue: Cue, *, last: bool) -> list[Mark]:
    """The things in a phrase with no cue, if it can be an item of this cue's list."""
    things = objects(phrase.marks, unknown=False)
    if cue.mark.kind is Kind.FREE:
        return [t for t in things if t.text in patterns.ALLERGENS_OF or t.text in patterns.DIET_WITHOUT]
    if cue.stance is not Stance.BAN:
        return [] if phrase.of(Kind.CLAUSE, Kind.UNKNOWN) else things
    if phrase.join is Kind.COMMA and not cue.allergy and patterns.A_REQUEST.match(phrase.typed):
        return [thing for thing in things if not _could_be_asked_for(thing)]
    if phrase.of(Kind.CLAUSE):
        # "Allergic to nuts and has the same with sesame" is worth the risk of one rule too many.
        opening = phrase.marks[0] in things and phrase.join is not Kind.COMMA
        return [t for t in things if opening or (cue.allergy and t.text in patterns.ALLERGENS_OF)]
    if things:
        # "No pork, fish on Friday" and "no nuts, Italian food" have moved on to a request.
        moved_on = last and phrase.join is Kind.COMMA and (phrase.of(Kind.DAY) or not phrase.of(Kind.FOOD))
        return [] if moved_on and all(map(_could_be_asked_for, things)) else things
    strange = objects(phrase.marks, unknown=True)
    aside = phrase.join is Kind.COMMA and last and (phrase.of(Kind.DAY, Kind.PLACE, Kind.NOT_FOOD))
    a_name = strange and phrase.join is not None and phrase.capitalised(strange[0])
    return [] if aside or a_name else strange


def _could_be_asked_for(thing: Mark) -> bool:
    return thing.text not in patterns.ALLERGENS_OF or thing.text in _OFTEN_ASKED_FOR


def _settle_dangling(readings: Sequence[PhraseReading]) -> None:
    """A ban with no food of its own is about the last ones named: "Sam loves prawns but is allergic"."""
    used = {cue for reading in readings for cue, _ in reading.said}
    for place, reading in enumerate(readings):
        cue, phrase = reading.dangling, reading.phrase
        if cue is None or cue.stance is not Stance.BAN:
            continue
        if cue in used:
            reading.dangling = None
            continue
        if not _ends_open(phrase, cue) or (phrase.join is None and not cue.allergy and len(phrase.marks) > 2):
            continue
        for earlier in reversed(readings[:place]):
            if not (things := earlier.phrase.of(*THINGS)) and not earlier.rules_out:
                break
            if not earlier.rules_out and (not earlier.said or _points_back(phrase, cue)):
                earlier.said = [(cue, thing) for thing in things]
            reading.dangling = None if earlier.rules_out else cue
            if earlier.has_cue or earlier.phrase.join in (None, Kind.BUT):
                break


def _points_back(phrase: NotePhrase, cue: Cue) -> bool:
    """Whether a ban overrules a liking before it: "Sam can't" does, and "Sam has allergies" does not."""
    if any(word in ("it", "them", "those") for mark in phrase.marks for word in mark.text.split()):
        return True
    a_verb = cue.mark.kind is Kind.BAN and cue.mark.text != "no"
    return phrase.join is not None and (a_verb or cue.mark.text.endswith(("ic", "nt")))


def _count(readings: Sequence[PhraseReading], tally: WishTally) -> None:
    days = _days_of([reading.phrase for reading in readings])
    limited = any(
        mark.kind in (Kind.DAY, Kind.MEAL) or mark.text in _VAGUE_DAYS
        for reading in readings
        if not reading.phrase.of(Kind.TIME) and (reading.rules_out or not reading.phrase.of(*THINGS))
        for mark in reading.phrase.marks
        if reading.rules_out or not any(other.phrase.of(Kind.TIME) for other in readings)
    )
    missed: list[NotePhrase] = []
    for place, reading in enumerate(readings):
        phrase, following = reading.phrase, readings[place + 1 : place + 2]
        if _count_phrase(reading, days[place], tally, limited=limited):
            continue
        # In "Sam and Jo are vegan", Sam is only half of the subject.
        subject = len(phrase.marks) == 1 and phrase.marks[0].kind is Kind.UNKNOWN and following
        if subject and following[0].phrase.join is Kind.AND and following[0].rules_out:
            continue
        for allergen in _possible_warnings(reading):
            tally.ban(allergen.text, allergy=False, limited=limited)
        if missed and missed[-1] is readings[place - 1].phrase:
            start = missed[-1].marks[-1].end
            tally.not_understood[-1] += phrase.sentence[start : phrase.marks[-1].end]
        else:
            tally.not_understood.append(phrase.typed)
        missed.append(phrase)
    if not missed and not any(
        r.said or r.has_cue or r.phrase.of(*THINGS, Kind.DIET, Kind.TIME) for r in readings
    ):
        marks = [mark for reading in readings for mark in reading.phrase.marks]
        if any(mark.kind is not Kind.FILLER for mark in marks):
            tally.not_understood.append(readings[0].phrase.sentence[marks[0].start : marks[-1].end])


def _possible_warnings(reading: PhraseReading) -> list[Mark]:
    """An allergen in words that were not understood is more likely a warning than a request."""
    things = reading.phrase.of(*THINGS)
    a_dish = any(thing.text not in patterns.ALLERGENS_OF for thing in things)  # "Sesame chicken"
    if a_dish or reading.has_cue or reading.said or patterns.NO_WARNING.search(reading.phrase.sentence):
        return []
    return [thing for thing in things if not _could_be_asked_for(thing)]


def _count_phrase(reading: PhraseReading, days: list[str], tally: WishTally, *, limited: bool) -> bool:
    """Add a phrase to the tally, and say whether all of it that matters was understood."""
    phrase, times = reading.phrase, reading.phrase.of(Kind.TIME)
    counted = [
        _count_stances(reading, days, tally, limited=limited),
        _count_diets(reading, tally, limited=limited),
        not times or _count_time(phrase, times, days, tally),
        _count_requests(reading, days, tally),
    ]
    clear = all(counted) and not reading.unclear
    if reading.said:
        return clear and not _strays(reading)
    if times or phrase.of(Kind.DIET, *THINGS):
        return clear
    if reading.dangling:
        return reading.dangling.stance is Stance.FINE and not phrase.of(Kind.UNKNOWN, Kind.NOT_FOOD)
    return not phrase.of(Kind.FREE) and (
        reading.has_cue or not phrase.of(Kind.UNKNOWN, Kind.NOT_FOOD, Kind.MEAL)
    )


def _count_stances(reading: PhraseReading, days: list[str], tally: WishTally, *, limited: bool) -> bool:
    clear = True
    for cue, thing in reading.said:
        if cue.mark.kind is Kind.FREE and thing.text == "meat":
            tally.follow("vegetarian", limited=limited)
        elif cue.stance is Stance.BAN:
            tally.ban(thing.text, allergy=cue.allergy, limited=limited)
        elif cue.stance is Stance.LIKE and not reading.phrase.of(Kind.VAGUE):
            tally.like(thing.text, limited=bool(days))
        elif cue.stance is Stance.FINE:
            tally.allow(thing.text)
        else:
            clear = False
    return clear


def _count_diets(reading: PhraseReading, tally: WishTally, *, limited: bool) -> bool:
    clear = True
    for diet in reading.phrase.of(Kind.DIET):
        if diet in reading.denied:
            tally.allow(diet.text)
        elif _for_some_meals(reading.phrase, diet):
            clear = False
        else:
            tally.follow(diet.text, limited=limited)
    return clear


def _count_requests(reading: PhraseReading, days: list[str], tally: WishTally) -> bool:
    """The things that no cue is about."""
    phrase, clear = reading.phrase, True
    settled = [thing for _, thing in reading.said] + reading.denied
    for thing in phrase.of(*THINGS):
        if thing in settled or (reading.said and thing is phrase.marks[0] and _is_a_name(phrase)):
            continue
        if _is_a_request(reading, thing):
            tally.like(thing.text, limited=bool(days))
        else:
            clear = False
    return clear


def _for_some_meals(phrase: NotePhrase, diet: Mark) -> bool:
    """As in "more vegetarian dinners". "Two vegetarians are coming" is a rule, as any allergen is."""
    place = phrase.marks.index(diet)
    counted = place > 0 and patterns.SOME_MEALS.fullmatch(phrase.marks[place - 1].text)
    about_food = any(mark.text in patterns.MEAL_WORDS for mark in phrase.marks[place + 1 : place + 2])
    return bool(counted) and about_food and not patterns.DIETS_OF[diet.text].allergens


def _is_a_name(phrase: NotePhrase) -> bool:
    """As in "Olive hates fish"."""
    first = phrase.marks[0]
    return phrase.capitalised(first) and first.text not in patterns.ALLERGENS_OF


def _is_a_request(reading: PhraseReading, thing: Mark) -> bool:
    """A food with nothing said about it: "Italian please", "pasta without olives"."""
    phrase = reading.phrase
    after_a_ban = any(ban.start < thing.start for ban in phrase.of(Kind.BAN, Kind.BAN_AFTER, Kind.EXCEPT))
    doubtful = phrase.of(Kind.UNKNOWN, Kind.CLAUSE, Kind.VAGUE) or reading.dangling
    return _could_be_asked_for(thing) and not after_a_ban and not doubtful


def _strays(reading: PhraseReading) -> bool:
    """Whether an unknown word stands among the foods ruled out, and so may be one of them."""
    marks = reading.phrase.marks
    banned = [
        thing for cue, thing in reading.said if cue.stance is Stance.BAN and cue.mark.start < thing.start
    ]
    return any(
        mark.kind is Kind.UNKNOWN and any(other in banned for other in marks[max(place - 1, 0) : place + 2])
        for place, mark in enumerate(marks)
        if not any(thing.start <= mark.start < thing.end for thing in banned)
    )


def _count_time(phrase: NotePhrase, times: list[Mark], days: list[str], tally: WishTally) -> bool:
    words = {mark.text for mark in phrase.marks}
    stated = [time for time in times if time.text not in patterns.MINUTES_OF or "hour" in time.text]
    negated = bool(phrase.of(Kind.BAN, Kind.VAGUE))
    if phrase.of(Kind.MEAL, Kind.EXCEPT) or words & _VAGUE_DAYS or len(stated) > 1:
        return False
    if (words & _NO_UPPER_LIMIT and not negated) or (not stated and words & {"not", "isn't", "aren't"}):
        return False
    if minutes := (stated or times)[0].minutes:
        tally.limit(minutes, days)
    return bool(minutes)


def _days_of(phrases: Sequence[NotePhrase]) -> list[list[str]]:
    """Each phrase's days, with those of the phrases beside it that hold nothing but days."""
    days = [[day for mark in phrase.of(Kind.DAY) for day in mark.days] for phrase in phrases]
    plain = (Kind.DAY, Kind.PLACE, Kind.FILLER)
    full = [place for place, phrase in enumerate(phrases) if len(phrase.of(*plain)) < len(phrase.marks)]
    for place in (place for place in range(len(phrases)) if place not in full):
        before = max((other for other in full if other < place), default=None)
        after = min((other for other in full if other > place), default=None)
        continues = before is not None and days[before] and phrases[before].marks[-1].kind in plain
        owner = before if continues or after is None else after
        if owner is not None:
            days[owner] += days[place]
    return days
