"""Divides a table between two mains."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations

from mealplanner.households.models import Member
from plans.meals.table import Table
from plans.models import Dish, Slot
from plans.planning.seats import Seat, further_key
from recipes.foods import Eater, check
from recipes.library.cards import Card

# Of people with differing choices. Beyond this, only one of them at a time is set apart.
MOST_KINDS = 6
# A household that prefers two mains gets them where that widens some people's choice this many times.
WORTH_A_SECOND_PAN = 1.25

Allowed = Callable[[Slot, Dish], frozenset[int]]
Group = tuple[frozenset[int], frozenset[int]]  # Member ids, and the recipes that suit each of them.


def seats_of_necessity(table: Table, slot: Slot, allowed: Allowed, taken: frozenset[int]) -> list[Seat]:
    """For a meal that no one dish is left for. `taken` may not be cooked again so soon."""

    def choice(division: tuple[Group, Group]) -> list[int]:
        return sorted(len(recipes - taken) for _, recipes in division)

    best = max(_divisions(table, slot, allowed), key=choice, default=None)
    return _seats(slot, best, allowed) if best and all(choice(best)) else []


def seats_by_preference(table: Table, slot: Slot, allowed: Allowed, offered: Sequence[Card]) -> list[Seat]:
    """The freer eaters get what the others cannot have. Nobody's allergen comes to the table for that."""
    allergens = frozenset(word for eater in table.eaters(slot) for word in eater.allergens)
    allergies = [Eater("Someone", allergens)]
    harmless = frozenset(card.id for card in offered if check(card.profile, allergies, table.catalogue).fits)
    common = allowed(slot, Dish())

    def choice(division: tuple[Group, Group]) -> int:
        return sum(len(people) * len(recipes & harmless | common) for people, recipes in division)

    best = max(_divisions(table, slot, allowed), key=choice, default=None)
    if best is None:
        return []
    seats = _seats(slot, best, allowed)
    for seat in seats:
        seat.allowed = (seat.allowed or frozenset()) & (harmless | common)
    stricter, freer = sorted(seats, key=lambda seat: len(seat.allowed or ()))
    theirs = freer.allowed or frozenset()
    if not stricter.allowed or len(theirs) < WORTH_A_SECOND_PAN * len(common):
        return []
    freer.allowed = theirs - common
    return seats


def _seats(slot: Slot, division: tuple[Group, Group], allowed: Allowed) -> list[Seat]:
    """The larger group has the first main."""
    groups = sorted((people for people, _ in division), key=lambda people: (-len(people), min(people)))
    dishes = [_main_for(people) for people in groups]
    keys = (slot.id, further_key(slot, 1))
    return [Seat(key, slot, dish, allowed(slot, dish)) for key, dish in zip(keys, dishes, strict=True)]


def _divisions(table: Table, slot: Slot, allowed: Allowed) -> Iterator[tuple[Group, Group]]:
    kinds: dict[frozenset[int], list[Member]] = {}
    diners = table.diners(slot, Dish())
    for diner in diners if len(diners) > 1 else ():
        kinds.setdefault(allowed(slot, _main_for(frozenset({diner.id}))), []).append(diner)

    def group(choices: Sequence[frozenset[int]]) -> Group:
        people = frozenset(member.id for choice in choices for member in kinds[choice])
        return people, reduce(frozenset.intersection, choices)

    for size in range(1, len(kinds) // 2 + 1 if len(kinds) <= MOST_KINDS else 2):
        for some in combinations(kinds, size):
            yield group(some), group([choice for choice in kinds if choice not in some])


def _main_for(people: frozenset[int]) -> Dish:
    dish = Dish()
    dish.only_for = people
    return dish
