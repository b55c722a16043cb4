"""An avoid is enforced or refused. A mere word to look for is asked about until it is explained."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from mealplanner.errors import UnknownFood
from mealplanner.households.models import Household, Member, Preference
from mealplanner.sentences import listed
from mealplanner.vocabulary import SOFT_DIETS, AvoidReading, label, quoted


@dataclass(frozen=True)
class OpenWord:
    """A word that is looked for in recipes, and whose foods nobody has named."""

    word: str
    near: tuple[str, ...]
    members: tuple[Member, ...]
    is_the_households: bool

    @property
    def whose(self) -> str:
        return listed([member.name for member in self.members] + ["the household"] * self.is_the_households)


def read(household: Household, phrase: str) -> AvoidReading:
    reading: AvoidReading = import_string(settings.AVOID_READER)(phrase, household.id)
    return reading


def refuse_unknown(household: Household, phrases: Sequence[str], *, field: str) -> None:
    readings = (read(household, phrase) for phrase in phrases)
    faults = [_fault(household, part) for reading in readings for part in reading.unknown]
    if faults:
        raise UnknownFood(" ".join(faults[:3]), fields={field: faults[:20]})


def accept(household: Household, phrases: Sequence[str], *, held: Collection[str], field: str) -> list[str]:
    """The avoids to store for someone who `held` others until now. Call it under the household's lock."""
    accepted: list[str] = []
    new: list[str] = []
    for phrase in phrases:
        reading = read(household, phrase)
        if phrase in held or not reading.unknown:
            accepted.append(phrase)
        elif _is_looked_for(household, reading.unknown):
            # A program that was written before the word gained its quotes still sends it bare.
            accepted += reading.kept
        else:
            new.append(phrase)
    refuse_unknown(household, new, field=field)
    _ask_again(household, [phrase for phrase in accepted if phrase not in held])
    return list(dict.fromkeys(accepted))


def accept_for_everyone(household: Household, phrases: Sequence[str]) -> list[str]:
    held = [phrase for member, phrase in _everyones(household) if member is None]
    for phrase in (phrase for phrase in phrases if phrase not in held):
        for diet in set(read(household, phrase).diets).intersection(SOFT_DIETS):
            fault = (
                f"{label(diet).capitalize()} is a target for each person’s day. Choose it among their diets."
            )
            raise UnknownFood(fault, fields={"preferences": [fault]})
    return accept(household, phrases, held=held, field="preferences")


def file_diets(member: Member) -> None:
    """A diet's name that was typed among the avoids goes with the diets."""
    readings = {phrase: read(member.household, phrase) for phrase in member.avoid}
    named = (diet for reading in readings.values() for diet in reading.diets)
    member.diets = list(dict.fromkeys([*member.diets, *named]))
    member.avoid = [phrase for phrase, reading in readings.items() if not reading.only_diets]


def words_looked_for(household: Household) -> list[OpenWord]:
    holders: dict[str, list[Member | None]] = {}
    spellings: dict[str, str] = {}
    for member, phrase in _everyones(household):
        for word in _words_in(read(household, phrase)):
            holders.setdefault(spellings.setdefault(word.casefold(), word), []).append(member)
    return [
        OpenWord(word, read(household, word).near, tuple(dict.fromkeys(filter(None, who))), None in who)
        for word, who in holders.items()
    ]


def open_words(household: Household) -> list[OpenWord]:
    explained = _explained(household)
    return [one for one in words_looked_for(household) if one.word.casefold() not in explained]


def stop_asking(household: Household, word: str) -> None:
    _set_explained(household, {*_explained(household), word.casefold()})


def _is_looked_for(household: Household, parts: Sequence[str]) -> bool:
    looked_for = {one.word.casefold() for one in words_looked_for(household)}
    return looked_for.issuperset(part.casefold() for part in parts)


def _ask_again(household: Household, phrases: Sequence[str]) -> None:
    """What a word meant for one person, it may not mean for the next."""
    if words := {word.casefold() for phrase in phrases for word in read(household, phrase).words}:
        _set_explained(household, _explained(household) - words)


def _explained(household: Household) -> set[str]:
    return set(Household.objects.values_list("explained_words", flat=True).get(id=household.id))


def _set_explained(household: Household, words: set[str]) -> None:
    Household.objects.filter(id=household.id).update(explained_words=sorted(words))


def _words_in(reading: AvoidReading) -> tuple[str, ...]:
    # A stored avoid becomes unknown when the lesson that taught its name is forgotten.
    return (*reading.words, *reading.unknown)


def _everyones(household: Household) -> Iterator[tuple[Member | None, str]]:
    """Each stored avoid, with its member or None for the household."""
    for member in household.members.all():
        yield from ((member, phrase) for phrase in member.avoid)
    for preference in household.preferences.filter(type=Preference.Type.AVOID):
        yield None, preference.value


def _fault(household: Household, part: str) -> str:
    near = read(household, part).near
    offer = f"Did you mean {listed(near, 'or')}?" if near else "Name the foods that it means."
    as_a_word = f"To leave out recipes that have these very words, put them in quotes: {quoted(part)}."
    return f"“{part}” is not a food, group or diet that we know. {offer} {as_a_word}"
