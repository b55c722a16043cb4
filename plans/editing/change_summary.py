"""Sentences about a change, built from the slots before and after it and from nothing else."""

from collections.abc import Iterator, Mapping, Sequence

from mealplanner.sentences import listed
from plans.editing.snapshots import Snapshot
from plans.meals.table import Table
from plans.models import Slot
from recipes.models import Recipe


def name_of(slot: Slot, table: Table) -> str:
    """ "Tuesday dinner", with the date where the plan has two Tuesdays."""
    long_plan = (table.plan.end_date - table.plan.start_date).days >= 7
    return f"{slot} ({slot.date.day} {slot.date:%b})" if long_plan else str(slot)


def describe(
    table: Table, slots: Sequence[Slot], before: Mapping[int, Snapshot]
) -> Iterator[tuple[Slot, str]]:
    ids = {id for slot in slots for id in (slot.recipe_id, before[slot.id]["recipe_id"]) if id}
    titles = dict(Recipe.objects.filter(id__in=ids).values_list("id", "title")) if ids else {}
    for slot in slots:
        if facts := list(_facts(table, slot, before[slot.id], titles)):
            yield slot, f"{name_of(slot, table)} {listed(facts)}.{_caveat(slot, before[slot.id])}"


def _facts(table: Table, slot: Slot, old: Snapshot, titles: Mapping[int, str]) -> Iterator[str]:
    if old["enabled"] and not slot.enabled:
        yield "is skipped"
    elif slot.enabled and (slot.recipe_id != old["recipe_id"] or not old["enabled"]):
        dish = titles[slot.recipe_id] if slot.recipe_id else "open"
        dish = f"leftovers of {dish}" if slot.leftovers_of_id else dish
        was = titles.get(old["recipe_id"]) if old["enabled"] else None
        yield f"is now {dish}" + (f", in place of {was}" if was else "")
    elif slot.enabled and bool(slot.leftovers_of_id) != bool(old["leftovers_of_id"]):
        yield "is now leftovers" if slot.leftovers_of_id else "is now cooked on the day"
    if slot.away != old["away"]:
        yield "is for " + ", ".join(member.name for member in table.diners(slot))
    if slot.fixed_servings != old["fixed_servings"]:
        yield f"serves {table.servings(slot):g}"
    if slot.locked != old["locked"]:
        yield "is locked" if slot.locked else "is unlocked"
    if slot.note != old["note"]:
        yield "has a new note" if slot.note else "has no note"


def _caveat(slot: Slot, old: Snapshot) -> str:
    return f" {slot.caveat}" if slot.caveat and slot.enabled and slot.recipe_id != old["recipe_id"] else ""
