"""What a household would have to answer for the gate to pass a recipe.

The gate is asked again with each doubt settled, so that its rules stand in one place.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from recipes.foods.catalogue.food import Use
from recipes.foods.catalogue.index import Catalogue, Teachings
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.safety.gate import Eater, Verdict, judge
from recipes.foods.safety.profile import Entry, Profile
from recipes.foods.safety.teachings import read_once, with_teachings

LONGEST_PHRASE = 200
_SOME_FOOD = Use("", frozenset(), frozenset())

Brands = frozenset[tuple[str, str]]  # products, each with a trait that it may contain


@dataclass(frozen=True)
class Doubts:
    """With all of these settled in its favour, a recipe fits."""

    brands: Brands = frozenset()
    phrases: tuple[str, ...] = ()  # to be taught
    title_words: tuple[str, ...] = ()  # named by the title or a heading, and not listed


def open_doubts(profile: Profile, eaters: Sequence[Eater], catalogue: Catalogue) -> Doubts:
    """Empty for a recipe that fits, and for one that no answers would let through."""
    profile = with_teachings(profile, catalogue)
    verdict = judge(profile, eaters, catalogue)
    if verdict.fits or any(reason.kind == "contains" for reason in verdict.reasons):
        return Doubts()
    title_words = [entry.text for entry in profile.entries if entry.is_title_doubt]
    entries = [entry for entry in profile.entries if not entry.is_title_doubt]
    lessons = [_lessons_left(entry, catalogue) for entry in entries if not entry.known]
    if not all(lessons):
        return Doubts()
    if profile.unknown:
        profile = replace(profile, entries=tuple(_as_if_taught(entry, catalogue) for entry in entries))
        verdict = judge(profile, eaters, catalogue)
    brands, verdict = _with_best_brands(profile, verdict, eaters, catalogue)
    phrases = tuple(phrase for lesson in lessons for phrase in lesson)
    return Doubts(brands, phrases, tuple(title_words)) if verdict.fits else Doubts()


def brands_in_doubt(profile: Profile, eaters: Sequence[Eater], catalogue: Catalogue) -> Brands:
    """Every "may contain" that the gate holds against a recipe, whatever else it has against it."""
    profile = with_teachings(profile, catalogue)
    return _with_best_brands(profile, judge(profile, eaters, catalogue), eaters, catalogue)[0]


def _with_best_brands(
    profile: Profile, verdict: Verdict, eaters: Sequence[Eater], catalogue: Catalogue
) -> tuple[Brands, Verdict]:
    """A reason names one trait, and another may stand behind it: the stock's beef, and then its pork."""
    brands: Brands = frozenset()
    while blamed := _blamed(profile, verdict, catalogue):
        brands |= blamed
        profile = replace(profile, entries=tuple(_as_if_free(entry, blamed) for entry in profile.entries))
        verdict = judge(profile, eaters, catalogue)
    return brands, verdict


def _blamed(profile: Profile, verdict: Verdict, catalogue: Catalogue) -> Brands:
    return frozenset(
        (use.product, reason.trait)
        for reason in verdict.reasons
        for entry in profile.entries
        if entry.text == reason.line
        for use in entry.uses
        if reason.trait in catalogue.teachings.doubts(use)
    )


def _lessons_left(entry: Entry, catalogue: Catalogue) -> list[str]:
    lessons = _lessons_for(entry, catalogue.built_in)
    return [phrase for phrase in lessons if phrase_key(phrase) not in catalogue.taught_keys]


@lru_cache(maxsize=4000)
def _lessons_for(entry: Entry, built_in: Catalogue) -> tuple[str, ...]:
    """The phrases whose teaching makes an entry known. None, if only rewording the recipe would."""
    lessons: dict[str, tuple[str, ...]] = {}
    catalogue = built_in
    while with_teachings(Profile((entry,)), catalogue).unknown:
        phrase = read_once(entry.text, catalogue).unknown if entry.place == "line" else entry.text
        if not 0 < len(phrase) <= LONGEST_PHRASE or phrase in lessons or built_in.find(phrase):
            return ()
        lessons[phrase] = ()
        catalogue = built_in.taught(Teachings(names=lessons))
    return tuple(lessons)


def _as_if_taught(entry: Entry, catalogue: Catalogue) -> Entry:
    """As some harmless food, beside all that its own words name."""
    if entry.known:
        return entry
    named = read_once(entry.text, catalogue.built_in).uses
    return replace(entry, uses=(*entry.uses, *named, _SOME_FOOD), known=True)


def _as_if_free(entry: Entry, brands: Set[tuple[str, str]]) -> Entry:
    def freed(use: Use) -> Use:
        lacks = {trait for product, trait in brands if product == use.product}
        return replace(use, may_contain=use.may_contain - lacks) if lacks else use

    uses = tuple(map(freed, entry.uses))
    return entry if uses == entry.uses else replace(entry, uses=uses)
