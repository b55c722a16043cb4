"""What the planner keeps from a child. A person may still pick any of it."""

from collections.abc import Iterable, Sequence

from mealplanner.households.models import Member, Preference
from plans.language import Wishes
from recipes.foods import PlanningFacts, is_taste_for_heat
from recipes.library.mercury import children_among, mercury_caution


def likes_heat(preferences: Iterable[Preference], wishes: Wishes) -> bool:
    preferred = [each.value for each in preferences if each.type == Preference.Type.PREFER]
    return any(is_taste_for_heat(like) for like in (*preferred, *wishes.likes))


def child_faults(facts: PlanningFacts, diners: Sequence[Member], *, heat_is_liked: bool) -> list[str]:
    children = children_among(diners)
    faults = [mercury_caution(facts, diners)]
    if children and facts.hot and not heat_is_liked:
        faults.append(f"It is too spicy for {children}.")
    return [fault for fault in faults if fault]
