"""Sentences about a change, built from the slots before and after it and from nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy

from mealplanner.households.models import Member
from mealplanner.sentences import listed
from plans.editing.snapshots import Snapshot, restore
from plans.meals.scope import Scope
from plans.meals.seating import diners_at, no_main_warning, servings_of, without_a_main
from plans.meals.table import Table
from plans.models import Dish, Slot
from recipes.foods import Swap, swaps_in_brief

_COOKED = {True: "is cooked", False: "was not cooked", None: "is no longer marked as cooked or not"}


def name_of(slot: Slot, scope: Scope) -> str:
    """ "Tuesday dinner", with the date where it could be another Tuesday."""
    is_plain = (
        scope.end_date - scope.start_date
    ).days < 7 and scope.start_date <= slot.date <= scope.end_date
    return str(slot) if is_plain else f"{slot} ({slot.date.day} {slot.date:%b})"


def describe(
    table: Table, scope: Scope, slots: Sequence[Slot], before: Mapping[int, Snapshot]
) -> Iterator[tuple[Slot, str]]:
    for slot in slots:
        restore(old := copy(slot), before[slot.id])
        facts = [
            *_of_the_main(table, slot, old),
            *_of_the_dishes(table, slot, old),
            *_of_the_swaps(table, slot, old),
            *_of_the_day(table, slot, old),
        ]
        if len(facts) == 2 and ", in place of " in facts[0]:
            facts[0] += ","  # Or the next fact would read as more of the old dish's title.
        if facts and not (slot.is_set_aside and not slot.enabled):
            yield slot, " ".join([f"{name_of(slot, scope)} {listed(facts)}.", *_warnings(table, slot, old)])


def _title(table: Table, slot: Slot) -> str:
    return table.card(slot.main).title if slot.main else slot.words and f"“{slot.words}”"


def _has_another_main(slot: Slot, old: Slot) -> bool:
    """Not so when the first of two mains was removed, or a side became the main."""
    promoted = slot.main is not None and old.dish_of(slot.recipe_id) is not None
    is_the_same = (slot.recipe_id, slot.words) == (old.recipe_id, old.words)
    return not (is_the_same or promoted or (slot.dishes and not slot.main))


def _of_the_main(table: Table, slot: Slot, old: Slot) -> Iterator[str]:
    if old.enabled and not slot.enabled:
        yield "is skipped"
    elif slot.enabled and (_has_another_main(slot, old) or not old.enabled):
        dish = _title(table, slot) or "open"
        dish = f"leftovers of {dish}" if slot.leftovers_of_id else dish
        dish = f"{dish} from the freezer" if slot.main and slot.main.frozen_id else dish
        was = _title(table, old) if old.enabled else None
        yield f"is now {dish}" + (f", in place of {was}" if was else "")
    elif slot.enabled and _how_made(slot) != _how_made(old):
        yield f"is now {_how_made(slot)}"


def _how_made(slot: Slot) -> str:
    if slot.main and slot.main.frozen_id:
        return "from the freezer"
    return "leftovers" if slot.leftovers_of_id else "cooked on the day"


def _of_the_dishes(table: Table, slot: Slot, old: Slot) -> Iterator[str]:
    if not slot.enabled:
        return
    told = (slot.main, old.main) if _has_another_main(slot, old) else ()
    for dish in old.dishes if old.enabled else ():
        if not slot.dish_of(dish.recipe_id) and not any(dish is each for each in told):
            yield f"no longer has {table.card(dish).title}"
    for dish in slot.dishes:
        earlier = old.dish_of(dish.recipe_id)
        is_new = earlier is None and not any(dish is each for each in told)
        if is_new or (earlier and _is_served_otherwise(table, slot, dish, old, earlier)):
            everyone = table.diners(slot, dish) == diners_at(slot, table.members)
            whom = "everyone" if everyone else _names(table.diners(slot, dish))
            yield f"has {table.card(dish).title} as a {dish.role} for {whom}"
        if earlier and dish.spare != earlier.spare and not dish.cooked_at_id:
            extra = f"{dish.spare:g}" if dish.spare else "no"
            yield f"cooks {extra} extra serving{'' if dish.spare == 1 else 's'} of {table.card(dish).title}"


def _of_the_swaps(table: Table, slot: Slot, old: Slot) -> Iterator[str]:
    for dish in slot.dishes if slot.enabled else ():
        earlier = old.dish_of(dish.recipe_id)
        if dish.swaps != (earlier.swaps if earlier else []):
            how = swaps_in_brief(Swap.all_from(dish.swaps)) or "as it is written"
            is_named = dish is slot.main and _has_another_main(slot, old)
            yield f"is made {how}" if is_named else f"has {table.original(dish).title} made {how}"


def _is_served_otherwise(table: Table, slot: Slot, dish: Dish, old: Slot, earlier: Dish) -> bool:
    # A new guest list is told by itself.
    has_other_eaters = slot.away == old.away and table.diners(slot, dish) != table.diners(old, earlier)
    return dish.role != earlier.role or has_other_eaters


def _of_the_day(table: Table, slot: Slot, old: Slot) -> Iterator[str]:
    if slot.away != old.away:
        yield "is for " + ", ".join(member.name for member in diners_at(slot, table.members))
    if slot.fixed_servings != old.fixed_servings:
        yield f"serves {servings_of(slot, table.members):g}"
    if slot.locked != old.locked:
        yield "is locked" if slot.locked else "is unlocked"
    if slot.note != old.note:
        yield "has a new note" if slot.note else "has no note"
    if slot.cooked != old.cooked and not (slot.cooked is None and _has_another_main(slot, old)):
        yield _COOKED[slot.cooked]


def _warnings(table: Table, slot: Slot, old: Slot) -> Iterator[str]:
    if slot.enabled and slot.caveat and slot.recipe_id != old.recipe_id:
        yield slot.caveat
    if slot.enabled and without_a_main(slot, table.members) != without_a_main(old, table.members):
        yield from filter(None, [no_main_warning(slot, table.members)])


def _names(members: Sequence[Member]) -> str:
    return listed([member.name for member in members]) or "nobody"
