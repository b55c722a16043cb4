"""Who is at a meal, who eats each of its dishes, and how much."""

from mealplanner.households.models import Member
from mealplanner.sentences import listed
from plans.models import Dish, Slot


def diners_at(slot: Slot, members: list[Member]) -> list[Member]:
    # If all who were to eat have left the household, whoever remains will.
    return [member for member in members if member.id not in slot.away] or members


def diners_of(dish: Dish, slot: Slot, members: list[Member]) -> list[Member]:
    diners = diners_at(slot, members)
    if dish.only_for is not None:
        return [diner for diner in diners if diner.id in dish.only_for]
    if not dish.is_main:
        return diners
    have_their_own = {id for other in slot.dishes if other.is_main for id in other.only_for or ()}
    return [diner for diner in diners if diner.id not in have_their_own]


def without_a_main(slot: Slot, members: list[Member]) -> list[Member]:
    """Nobody, at a meal that has no dishes at all: that one is open, or is only words."""
    if not slot.dishes:
        return []
    fed = {diner.id for dish in slot.dishes if dish.is_main for diner in diners_of(dish, slot, members)}
    return [diner for diner in diners_at(slot, members) if diner.id not in fed]


def no_main_warning(slot: Slot, members: list[Member]) -> str:
    names = [diner.name for diner in without_a_main(slot, members)]
    return f"{listed(names)} {'has' if len(names) == 1 else 'have'} no main dish." if names else ""


def portions_at(slot: Slot, members: list[Member]) -> dict[int, float]:
    return {
        member.id: slot.portions.get(str(member.id), member.portion) for member in diners_at(slot, members)
    }


def servings_of(slot: Slot, members: list[Member]) -> float:
    return slot.fixed_servings or round(sum(portions_at(slot, members).values()), 2)


def servings_of_dish(dish: Dish, slot: Slot, members: list[Member]) -> float:
    """Its eaters' portions. Servings for guests go to the dishes that are not for named people."""
    portions = portions_at(slot, members)
    own = sum(portions[diner.id] for diner in diners_of(dish, slot, members))
    if not slot.fixed_servings:
        return round(own, 2)
    guests = slot.fixed_servings - sum(portions.values())
    has_a_main_for_guests = any(other.is_main and other.only_for is None for other in slot.dishes)
    if guests > 0 and has_a_main_for_guests:
        return round(own + guests if dish.only_for is None else own, 2)
    return round(slot.fixed_servings * own / sum(portions.values()), 2)
