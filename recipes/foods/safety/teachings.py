"""What people taught, applied to a profile. A teaching adds foods, and takes none away."""

from dataclasses import replace
from functools import lru_cache

from recipes.foods.catalogue.food import Use
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.traits import trait_label
from recipes.foods.lines.line import Line, read_line
from recipes.foods.prose.title import is_borne_out
from recipes.foods.safety.profile import Entry, Profile


def with_teachings(profile: Profile, catalogue: Catalogue) -> Profile:
    """`profile` holds built-in knowledge only."""
    if not catalogue.taught_keys or not (profile.unknown or catalogue.has_taught_name(profile.all_words)):
        return profile
    pairs = zip(profile.entries, profile.words, strict=True)
    entries = [_taught(entry, words, catalogue) for entry, words in pairs]
    lines = [entry for entry in entries if entry.place == "line"]
    left = (
        entry
        for entry in entries
        if not (entry.is_title_doubt and is_borne_out(entry, lines, catalogue.built_in))
    )
    return replace(profile, entries=tuple(left))


def _taught(entry: Entry, words: str, catalogue: Catalogue) -> Entry:
    """A line that the catalogue has learnt to read since it was taught keeps the taught foods too."""
    has_lesson = catalogue.has_taught_name(words)
    if entry.place == "line":
        is_touched = has_lesson or not entry.known
    else:
        is_touched = has_lesson and not entry.known and entry.is_in_passing
    if not is_touched:
        return entry
    line = read_once(entry.text, catalogue)
    uses = tuple(dict.fromkeys((*entry.uses, *line.uses)))
    return replace(entry, uses=uses, known=entry.known or line.recognized)


@lru_cache(maxsize=4000)
def read_once(text: str, catalogue: Catalogue) -> Line:
    """A library's unknown lines are read at every search and plan."""
    return read_line(text, catalogue)


def also_counted(phrase: str, foods: tuple[str, ...], catalogue: Catalogue) -> tuple[str, ...]:
    """What a phrase names by itself beyond the foods that it is taught as: the sesame of a sesame yoghurt."""
    taught = [catalogue.foods[name] for name in foods if name in catalogue.foods]
    kinds = {kind for food in taught for kind in catalogue.kinds(food.name)}
    traits = frozenset().union(*(food.contains for food in taught))
    names = [
        name for use in read_once(phrase, catalogue.built_in).uses for name in _beyond(use, kinds, traits)
    ]
    return tuple(dict.fromkeys(names))


def _beyond(use: Use, kinds: set[str], traits: frozenset[str]) -> list[str]:
    if use.food and use.food not in kinds:
        return [use.food]
    return [trait_label(trait) for trait in sorted(use.contains - traits)]
