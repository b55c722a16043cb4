"""Adding, changing and removing routines."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.inputs import parse
from mealplanner.vocabulary import DAYS
from plans.models import Absence, Routine
from plans.routines.inputs import KINDS, NewRoutine, RoutineChange
from plans.routines.themes import read_theme
from plans.routines.wishes import deciding_routines
from recipes.foods import phrase_key
from recipes.models import Recipe

MOST_ROUTINES = 100

# What is left of an absence once everyone in it has left the household.
_SAYS_NOTHING = Q(recipe=None, theme="", skip=False) & ~Exists(Absence.objects.filter(routine=OuterRef("id")))


def routines_of(household: Household) -> QuerySet[Routine]:
    """Oldest first."""
    routines = Routine.objects.filter(household=household).exclude(_SAYS_NOTHING)
    return routines.select_related("recipe").prefetch_related("absences__member")


def fields_of(routine: Routine) -> dict[str, Any]:
    """As `NewRoutine` takes them."""
    return {name: getattr(routine, name) for name in NewRoutine.model_fields}


@transaction.atomic
def add_routine(*, household: Household, asked: NewRoutine) -> Routine:
    """Asking again gives the same routine. If newer ones have overruled it, it becomes the newest."""
    household.lock()
    Routine.objects.filter(_SAYS_NOTHING, household=household).delete()
    asked, routines = _checked(household, asked), list(routines_of(household))
    same = next((routine for routine in routines if _is_same(routine, asked)), None)
    if same and overruled_days(same, routines):
        same.delete()
        same = None
    elif same is None and len(routines) >= MOST_ROUTINES:
        raise Conflict(f"A household can have {MOST_ROUTINES} routines. Remove one first.")
    return _save(same or Routine(household=household), asked)


@transaction.atomic
def change_routine(*, household: Household, routine_id: int, change: RoutineChange) -> Routine:
    household.lock()
    routine = one(routines_of(household), id=routine_id)
    fields, given = fields_of(routine), change.given()
    if any(given.get(kind) and not fields[kind] for kind in KINDS):
        fields = {"days": routine.days, "meal_type": routine.meal_type}
    asked = _checked(household, parse(NewRoutine, fields | given), kept_recipe_id=routine.recipe_id)
    for other in routines_of(household).exclude(id=routine.id):
        if _is_same(other, asked):
            other.delete()
    return _save(routine, asked)


@transaction.atomic
def remove_routine(*, household: Household, routine_id: int) -> None:
    household.lock()
    one(routines_of(household), id=routine_id).delete()


@transaction.atomic
def restore_routine(*, household: Household, routine_id: int, asked: NewRoutine) -> Routine:
    """With its old id, and so in its old place among the others. If it was added again, that one stays."""
    household.lock()
    asked = _checked(household, asked)
    same = next((routine for routine in routines_of(household) if _is_same(routine, asked)), None)
    return same or _save(Routine(id=routine_id, household=household), asked)


def overruled_days(routine: Routine, routines: list[Routine]) -> list[str]:
    """Its days on which a newer one of `routines` says what is eaten."""
    if routine.away:
        return []
    deciding = deciding_routines(routines)
    return [day for day in routine.days if deciding[day, routine.meal_type] != routine]


def _checked(household: Household, asked: NewRoutine, kept_recipe_id: int | None = None) -> NewRoutine:
    if asked.theme and not read_theme(asked.theme).terms:
        raise Invalid(theme="Name a dish, a cuisine, a food or a diet.")
    if unknown := set(asked.away) - set(household.members.values_list("id", flat=True)):
        raise Invalid(away=f"There is no member {min(unknown)}.")
    recipe_id = asked.recipe_id
    if recipe_id and recipe_id != kept_recipe_id:
        # The household's copy of a starter stands in for it.
        it_or_its_copy = Q(id=recipe_id) | Q(copied_from=recipe_id, household=household)
        recipe_id = (
            Recipe.objects.library_of(household).filter(it_or_its_copy).values_list("id", flat=True).first()
        )
        if recipe_id is None:
            raise Invalid(recipe_id=f"There is no recipe {asked.recipe_id}.")
    return asked.model_copy(
        update={"recipe_id": recipe_id, "days": [day for day in DAYS if day in asked.days]}
    )


def _is_same(routine: Routine, asked: NewRoutine) -> bool:
    def gist(each: Routine | NewRoutine) -> tuple[object, ...]:
        return each.days, each.meal_type, each.recipe_id, phrase_key(each.theme), each.skip, set(each.away)

    return gist(routine) == gist(asked)


def _save(routine: Routine, asked: NewRoutine) -> Routine:
    for name, value in asked.model_dump(exclude={"away"}).items():
        setattr(routine, name, value)
    routine.save()
    Absence.objects.filter(routine=routine).delete()
    Absence.objects.bulk_create(Absence(routine=routine, member_id=member_id) for member_id in asked.away)
    return routines_of(routine.household).get(id=routine.id)
