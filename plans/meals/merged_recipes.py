"""Meals, offers and undo history follow when one recipe takes the place of another."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy

from django.db.models import BooleanField, F, Func, Q, QuerySet, Value

from mealplanner.households.models import Household
from plans.editing.snapshots import restore
from plans.meals.storage import load_slots, save_slots
from plans.meals.table import Table
from plans.models import Change, Dish, Message, Slot
from recipes.curation.merging import Followed
from recipes.library.cards import Card
from recipes.models import Recipe

Welcome = Callable[[Table, Slot, Dish], bool]


def follow(*, keep: Recipe, drop: Recipe) -> Followed:
    """A curator has merged two recipes. A dish follows wherever the gate allows."""
    card, dishes = Card.of(keep), Dish.objects.filter(recipe=drop)
    in_meals = Slot.objects.filter(_has_to_do_with(drop.id)).values("household")
    in_history = Change.objects.filter(_remembers(drop.id)).values("household")
    owners = Household.objects.filter(Q(id__in=in_meals) | Q(id__in=in_history)).order_by("id")
    # The lock that every change to a meal takes. All that follows is read after it.
    households = list(owners.select_for_update(no_key=True))
    before = dishes.count()

    def welcome(table: Table, slot: Slot, dish: Dish) -> bool:
        return table.admits(slot, dish, table.with_swaps(card, dish.swaps)) and card.id not in table.unwanted

    for household in households:
        _follow(Table(household), drop.id, card.id, welcome)
    _follow_in_offers(Message.objects.all(), keep, drop.id)
    stayed = dishes.count()
    return Followed("Meals", before - stayed, stayed)


def follow_copy(*, household: Household, shared: Recipe, copy: Recipe) -> None:
    """A household has edited a shared recipe. Its coming meals follow, and any that no longer fit say so."""

    def is_to_come(table: Table, slot: Slot, dish: Dish) -> bool:
        return not slot.is_over(household.today)

    household.lock()
    _follow(Table(household), shared.id, copy.id, is_to_come)
    _follow_in_offers(Message.objects.filter(household=household), copy, shared.id)


def _has_to_do_with(recipe_id: int) -> Q:
    return Q(id__in=Dish.objects.filter(recipe=recipe_id).values("slot")) | Q(
        passed_over__contains=[recipe_id]
    )


def _remembers(recipe_id: int) -> Q:
    path = f"$.* ? (@.dishes[*].recipe_id == {recipe_id} || @.passed_over[*] == {recipe_id})"
    in_snapshots = Func(F("before"), Value(path), function="jsonb_path_exists", output_field=BooleanField())
    return Q(in_snapshots) | Q(withdrawals__contains=[{"recipe_id": recipe_id}])


def _follow(table: Table, old_id: int, new_id: int, welcome: Welcome) -> None:
    changes = list(Change.objects.filter(_remembers(old_id), household=table.household))
    remembered = Q(id__in=[int(slot_id) for change in changes for slot_id in change.before])
    rows = Slot.objects.filter(_has_to_do_with(old_id) | remembered, household=table.household)
    # A worker holds the slots of its plan in memory, and would write over ours.
    slots = [slot for slot in load_slots(rows.select_related("plan__job")) if not slot.plan.job.under_way]
    _follow_in_slots(table, slots, old_id, new_id, welcome)
    save_slots(slots)
    for change in changes:
        _follow_in_change(table, change, slots, old_id, new_id, welcome)
    Change.objects.bulk_update(changes, ["before", "withdrawals"])


def _follow_in_slots(table: Table, slots: list[Slot], old_id: int, new_id: int, welcome: Welcome) -> None:
    pots = defaultdict(list)
    for slot in slots:
        slot.passed_over = _replaced(slot.passed_over, old_id, new_id)
        if dish := slot.dish_of(old_id):
            pots[dish.cooked_at_id or slot.id].append((slot, dish))
    for pot in pots.values():
        # A meal and its leftovers are one cooking, so all of them follow or none.
        if all(_may_follow(table, slot, dish, new_id, welcome) for slot, dish in pot):
            for _, dish in pot:
                dish.recipe_id = new_id


def _may_follow(table: Table, slot: Slot, dish: Dish, new_id: int, welcome: Welcome) -> bool:
    """What is in the freezer was cooked from the old recipe, and must be judged by it."""
    is_frozen = dish.frozen_id or (dish.spare and slot.is_over(table.household.today))
    return not (is_frozen or slot.dish_of(new_id)) and welcome(table, slot, dish)


def _follow_in_change(
    table: Table, change: Change, slots: list[Slot], old_id: int, new_id: int, welcome: Welcome
) -> None:
    """Call it once the slots have followed."""
    for slot in slots:
        earlier = change.before.get(str(slot.id))
        if earlier is None:
            continue
        earlier["passed_over"] = _replaced(earlier["passed_over"], old_id, new_id)
        restore(then := copy(slot), earlier)
        dish = then.dish_of(old_id)
        # Where the meal itself stayed, undoing a note must not change its dish.
        if dish and not slot.dish_of(old_id) and _may_follow(table, then, dish, new_id, welcome):
            next(each for each in earlier["dishes"] if each["recipe_id"] == old_id)["recipe_id"] = new_id
    for withdrawal in change.withdrawals:
        # Undo must not lift a "never again" that was said of the kept recipe itself.
        if withdrawal["recipe_id"] == old_id and new_id not in table.unwanted:
            withdrawal["recipe_id"] = new_id


def _follow_in_offers(among: QuerySet[Message], keep: Recipe, old_id: int) -> None:
    messages = list(among.filter(offers__contains=[{"recipe_id": old_id}]))
    for offer in (offer for message in messages for offer in message.offers):
        if offer["recipe_id"] == old_id:
            offer |= {"recipe_id": keep.id, "title": keep.title}
    Message.objects.bulk_update(messages, ["offers"])


def _replaced(ids: list[int], old_id: int, new_id: int) -> list[int]:
    return [new_id if id == old_id else id for id in ids]
