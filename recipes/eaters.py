"""A household's people as the gate sees them."""

from collections.abc import Iterable

from mealplanner.households.models import Household, Member, Preference
from recipes.foods import Eater


def eaters(members: Iterable[Member], preferences: Iterable[Preference]) -> list[Eater]:
    people = [
        Eater(m.name, frozenset(m.allergens), frozenset(m.diets), tuple(m.avoid), member_id=m.id)
        for m in members
    ]
    avoided = tuple(p.value for p in preferences if p.type == Preference.Type.AVOID)
    return [*people, Eater("Your household", avoid=avoided)] if avoided else people


def everyone_in(household: Household) -> list[Eater]:
    return eaters(household.members.all(), household.preferences.all())
