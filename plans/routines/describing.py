"""A routine in words."""

from mealplanner.sentences import listed
from mealplanner.vocabulary import label
from plans.models import Routine
from plans.routines.days import days_in_words


def in_words(routine: Routine) -> str:
    return f"{what_of(routine)}, {when_of(routine)}"


def what_of(routine: Routine) -> str:
    if routine.recipe:
        return routine.recipe.title
    if routine.skip:
        return routine.note or "No cooking"
    names = sorted(absence.member.name for absence in routine.absences.all())
    if names:
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'} away"
    return routine.theme[0].upper() + routine.theme[1:]


def when_of(routine: Routine) -> str:
    """As in "dinner on Tuesday"."""
    return f"{label(routine.meal_type)} {days_in_words(routine.days)}"
