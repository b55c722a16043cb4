"""Which of a household's routines some words mean."""

from collections.abc import Collection

from mealplanner.errors import Conflict
from mealplanner.households.models import Household
from mealplanner.vocabulary import DAYS, label
from plans.chat.references import UnclearReference
from plans.chat.tools.arguments import OldRoutine
from plans.models import Routine
from plans.routines.describing import in_words, what_of
from plans.routines.keeping import routines_of
from plans.routines.themes import read_theme
from plans.routines.titles import has_phrase
from recipes.foods import phrase_key

MOST_NAMED = 10


def routines_meant(household: Household, asked: OldRoutine, back: Collection[int]) -> list[Routine]:
    """One, or one for each day that is named."""
    routines = list(routines_of(household))
    meant = [routine for routine in routines if _fits(routine, asked, back)]
    if not meant:
        known = f"No routine is like that. You have: {_named(routines)}."
        raise Conflict(known if routines else "You have no routines.")
    days = [day for routine in meant for day in routine.days if day in (asked.days or DAYS)]
    if len(meant) > 1 and not (asked.days and len(days) == len(set(days))):
        times = [f"{routine.days[0].capitalize()} {label(routine.meal_type)}" for routine in meant]
        choices = [] if asked.days else [time for time in times if times.count(time) == 1]
        raise UnclearReference(f"Which routine do you mean? You have: {_named(meant)}.", choices[:MOST_NAMED])
    return meant


def _fits(routine: Routine, asked: OldRoutine, back: Collection[int]) -> bool:
    is_then = not asked.days or not set(asked.days).isdisjoint(routine.days)
    is_about_them = not back or not set(back).isdisjoint(routine.away)
    is_called_so = not asked.theme or _is_called(routine, asked.theme)
    return is_then and is_about_them and is_called_so and asked.meal_type in (None, routine.meal_type)


def _is_called(routine: Routine, words: str) -> bool:
    """ "Meat-free" and "vegetarian" are one theme."""
    said, own = read_theme(words), read_theme(routine.theme)
    is_the_same_diet = own.is_a_diet and [term.diet for term in said.terms] == [
        term.diet for term in own.terms
    ]
    return is_the_same_diet or has_phrase(phrase_key(what_of(routine)), phrase_key(words))


def _named(routines: list[Routine]) -> str:
    return "; ".join(map(in_words, routines[:MOST_NAMED])) + "; and more" * (len(routines) > MOST_NAMED)
