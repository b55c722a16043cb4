"""A household's people as the gate sees them."""

from collections.abc import Iterable

from django.db.models import QuerySet

from mealplanner.database.queries import built_once
from mealplanner.households.models import Household, Member, Preference
from mealplanner.vocabulary import AvoidReading
from recipes.foods import Eater, load_catalogue, read_avoid
from recipes.library.knowledge import catalogue_for


@built_once
def members_of(household_id: int) -> QuerySet[Member]:
    return Member.objects.filter(household_id=household_id)


@built_once
def preferences_of(household_id: int) -> QuerySet[Preference]:
    return Preference.objects.filter(household_id=household_id)


def eaters(members: Iterable[Member], preferences: Iterable[Preference]) -> list[Eater]:
    people = [
        Eater(m.name, frozenset(m.allergens), frozenset(m.diets), tuple(m.avoid), member_id=m.id)
        for m in members
    ]
    avoided = tuple(p.value for p in preferences if p.type == Preference.Type.AVOID)
    return [*people, Eater("Your household", avoid=avoided)] if avoided else people


def everyone_in(household: Household) -> list[Eater]:
    return eaters(members_of(household.id), preferences_of(household.id))


def reading_of(phrase: str, household_id: int | None) -> AvoidReading:
    """With no household it asks the database nothing, so a migration can call it."""
    return read_avoid(phrase, catalogue_for(household_id) if household_id else load_catalogue())
