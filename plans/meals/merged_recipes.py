"""Meals, offers and undo history follow when a curator merges two recipes, wherever the gate allows."""

from collections import defaultdict
from copy import copy

from django.db.models import BooleanField, F, Func, Q, Value

from mealplanner.households.models import Household
from plans.editing.snapshots import restore
from plans.meals.table import Table, save_slots
from plans.models import Change, MealPlan, Message, Slot
from recipes.curation.merging import Followed
from recipes.library.cards import Card
from recipes.models import Recipe


def follow(*, keep: Recipe, drop: Recipe) -> Followed:
    meals = Slot.objects.filter(Q(recipe=drop) | Q(passed_over__contains=[drop.id]))
    history = Change.objects.filter(_remembers(drop.id))
    touched = MealPlan.objects.filter(Q(id__in=meals.values("plan")) | Q(id__in=history.values("plan")))
    # The lock that every change to a plan takes. All that follows is read after it.
    owners = Household.objects.filter(id__in=touched.values("household")).order_by("id")
    locked = [household.id for household in owners.select_for_update(no_key=True)]
    plans = touched.filter(household__in=locked).select_related("household", "job")

    card, before = Card.of(keep), meals.filter(recipe=drop).count()
    tables: dict[int, Table] = {}
    slots: list[Slot] = []
    changes: list[Change] = []
    for plan in plans.prefetch_related("slots", "changes"):
        # Its worker holds the slots in memory, and would write over ours.
        if plan.job.under_way:
            continue
        if plan.household_id not in tables:
            tables[plan.household_id] = Table(plan)
        table = tables[plan.household_id].for_plan(plan)
        slots += _follow_in_slots(table, card, drop.id)
        changes += [
            change for change in plan.changes.all() if _follow_in_change(table, change, card, drop.id)
        ]
    save_slots(slots)
    Change.objects.bulk_update(changes, ["before", "withdrawals"])
    _follow_in_offers(keep, drop.id)
    stayed = meals.filter(recipe=drop).count()
    return Followed("Meals", before - stayed, stayed)


def _remembers(recipe_id: int) -> Q:
    path = f"$.* ? (@.recipe_id == {recipe_id} || @.passed_over[*] == {recipe_id})"
    in_snapshots = Func(F("before"), Value(path), function="jsonb_path_exists", output_field=BooleanField())
    return Q(in_snapshots) | Q(withdrawals__contains=[{"recipe_id": recipe_id}])


def _follow_in_slots(table: Table, card: Card, old_id: int) -> list[Slot]:
    """Returns the slots that had to do with the old recipe."""
    slots = [slot for slot in table.plan.slots.all() if old_id in (slot.recipe_id, *slot.passed_over)]
    pots = defaultdict(list)
    for slot in slots:
        slot.passed_over = _replaced(slot.passed_over, old_id, card.id)
        if slot.recipe_id == old_id:
            pots[slot.leftovers_of_id or slot.id].append(slot)
    for pot in pots.values():
        # A meal and its leftovers are one cooking, so all of them follow or none.
        if all(_welcome(table, slot, card) for slot in pot):
            for slot in pot:
                slot.recipe_id = card.id
    return slots


def _follow_in_change(table: Table, change: Change, card: Card, old_id: int) -> bool:
    """Call it once the slots have followed. Returns whether anything differs."""
    was = repr((change.before, change.withdrawals))
    for slot in table.plan.slots.all():
        if earlier := change.before.get(str(slot.id)):
            earlier["passed_over"] = _replaced(earlier["passed_over"], old_id, card.id)
            # Where the meal itself stayed, undoing a note must not change its dish.
            if earlier["recipe_id"] == old_id != slot.recipe_id:
                restore(then := copy(slot), earlier)
                if _welcome(table, then, card):
                    earlier["recipe_id"] = card.id
    for withdrawal in change.withdrawals:
        # Undo must not lift a "never again" that was said of the kept recipe itself.
        if withdrawal["recipe_id"] == old_id and card.id not in table.unwanted:
            withdrawal["recipe_id"] = card.id
    return was != repr((change.before, change.withdrawals))


def _follow_in_offers(keep: Recipe, old_id: int) -> None:
    messages = list(Message.objects.filter(offers__contains=[{"recipe_id": old_id}]))
    for offer in (offer for message in messages for offer in message.offers):
        if offer["recipe_id"] == old_id:
            offer |= {"recipe_id": keep.id, "title": keep.title}
    Message.objects.bulk_update(messages, ["offers"])


def _welcome(table: Table, slot: Slot, card: Card) -> bool:
    return table.admits(slot, card) and card.id not in table.unwanted


def _replaced(ids: list[int], old_id: int, new_id: int) -> list[int]:
    return [new_id if id == old_id else id for id in ids]
