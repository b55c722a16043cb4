"""Brings back what people ticked and unticked at a destination."""

import datetime as dt

from django.db.models import QuerySet
from django.utils import timezone

from groceries.destinations.interface import BackEnd, RemoteTask
from groceries.destinations.matching import is_still_wanted
from groceries.destinations.sending import text_of
from groceries.inputs import ItemChange
from groceries.lists import items
from groceries.lists.computing import lock_and_keep_up
from groceries.models import Destination, GroceryList, Item, SentItem, SentTask
from mealplanner.database import release_connection
from mealplanner.households.scope import one
from mealplanner.jobs.lease import Lease


def fetch(
    lease: Lease, back_end: BackEnd, destination: Destination, list_id: str
) -> tuple[dict[str, RemoteTask], int]:
    """Our tasks there, and how many are newly ticked.

    Each tick is taken once, so an item that is then unticked here stays unticked.
    """
    tasks = destination.sent.filter(list_id=list_id).exclude(key="")
    sent, read_at = dict(tasks.values_list("uid", "text")), timezone.now()
    release_connection()
    there = back_end.tasks(list_id, sent)
    done = [uid for uid, task in there.items() if task.done]
    with lease.fenced():
        destination.household.lock()
        one(Destination.objects.select_for_update(no_key=True), id=destination.id)
        ticked = list(tasks.filter(uid__in=done, ticked_at=None))
        unticked = list(tasks.filter(uid__in=there.keys() - done, ticked_at__lt=read_at))
        lists = _sent_items(*ticked, *unticked).values("item__grocery_list")
        for shopping in GroceryList.objects.filter(id__in=lists).order_by("id"):
            lock_and_keep_up(shopping)
        for task in unticked:
            _take_untick(task, destination.household.today)
        for task in ticked:
            _take_tick(task, there[task.uid].done_at or timezone.now())
    return there, len(ticked)


def _sent_items(*tasks: SentTask) -> QuerySet[SentItem]:
    return SentItem.objects.filter(task__in=tasks).select_related("item__grocery_list__household")


def _take_tick(task: SentTask, done_at: dt.datetime) -> None:
    for sent in _sent_items(task):
        if sent.item.to_buy:
            # The tick covers the amount that the task showed, which may be an earlier one.
            moment = max(done_at, sent.sent_at) if text_of(sent.item) == sent.text else sent.sent_at
            ago = min(max((timezone.now() - moment).total_seconds(), 0), 10**8)
            _change(sent.item, ItemChange(checked=True, seconds_ago=ago))
    task.ticked_at, task.reopened = timezone.now(), False
    task.save()


def _take_untick(task: SentTask, today: dt.date) -> None:
    for sent in _sent_items(task):
        if _rests_on_the_tick(sent.item, task):
            _change(sent.item, ItemChange(checked=False))
    task.ticked_at = None
    task.reopened = not any(is_still_wanted(sent.item, today) for sent in _sent_items(task))
    task.save()


def _rests_on_the_tick(item: Item, task: SentTask) -> bool:
    """Ticking it here since, or putting it away, says that it really was bought."""
    if not (item.checked and item.checked_at and task.ticked_at):
        return False
    return item.checked_at <= task.ticked_at and not item.stocked


def _change(item: Item, change: ItemChange) -> None:
    items.change_item(shopping=item.grocery_list, item_id=item.id, change=change)
