"""A shopping list's copy at a destination: what is left to buy goes out, and ticks come back."""

import datetime as dt
from collections import Counter
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from groceries.destinations import directory, sending
from groceries.destinations.inputs import Sending
from groceries.destinations.interface import BackEnd, one_line
from groceries.inputs import ItemChange
from groceries.lists import items, making
from groceries.lists.computing import lock_and_keep_up
from groceries.models import Copy, Destination, GroceryList, Item, SentTask
from mealplanner.database import release_connection
from mealplanner.errors import Conflict, Invalid, Refusal
from mealplanner.jobs import queue
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job

BETWEEN_FETCHES = dt.timedelta(minutes=1)
KIND = "send_list"


def copy_of(shopping: GroceryList) -> Copy | None:
    return Copy.objects.filter(grocery_list=shopping).select_related("destination", "job", "fetch").first()


def text_of(item: Item) -> str:
    return one_line(item.still_wanted)


@transaction.atomic
def start_send(*, shopping: GroceryList, asked: Sending, idempotency_key: str = "") -> Job:
    household = shopping.household
    if earlier := queue.earlier_job(KIND, household=household, idempotency_key=idempotency_key):
        return earlier
    destination = household.destinations.filter(id=asked.destination_id).first()
    if destination is None:
        raise Invalid(destination_id=f"There is no destination {asked.destination_id}.")
    payload = {"list_id": shopping.id, "destination_id": destination.id}
    name = asked.list_name or one_line(shopping.name) or "Shopping"
    job = queue.enqueue(
        KIND, household=household, payload=payload | {"name": name}, idempotency_key=idempotency_key
    )
    facts = {
        "destination": destination,
        "name": name,
        "job": job,
        "fetch": None,
        "fetched_at": timezone.now(),
    }
    Copy.objects.update_or_create(grocery_list=shopping, defaults=facts)
    return job


@transaction.atomic
def start_fetch(*, shopping: GroceryList) -> Job:
    copy = _ticking(shopping).select_for_update(of=["self"]).first()
    if copy is None:
        raise Conflict("Send this list to a CalDAV destination first.")
    return copy.fetch if copy.fetch and copy.fetch.under_way else _fetch(copy, shopping)


def fetch_if_due(*, shopping: GroceryList) -> None:
    """Call this when a list is opened. A refused password is not tried again, lest it lock the account."""
    due = _ticking(shopping).filter(
        fetched_at__lte=timezone.now() - BETWEEN_FETCHES, destination__refused=False
    )
    if due.exists():
        with transaction.atomic():
            copy = due.select_for_update(of=["self"], skip_locked=True).first()
            if copy and not (copy.fetch and copy.fetch.under_way):
                _fetch(copy, shopping)


def _ticking(shopping: GroceryList) -> QuerySet[Copy]:
    return Copy.objects.filter(grocery_list=shopping, destination__kind=Destination.Kind.CALDAV)


def _fetch(copy: Copy, shopping: GroceryList) -> Job:
    payload = {"list_id": shopping.id, "destination_id": copy.destination_id}
    copy.fetch, copy.fetched_at = (
        queue.enqueue(KIND, household=shopping.household, payload=payload),
        timezone.now(),
    )
    copy.save(update_fields=["fetch", "fetched_at"])
    return copy.fetch


def send_list(lease: Lease) -> None:
    """Fetches ticks; then, if the payload names a list, sends to it."""
    if lease.has_elder():
        return lease.postpone(1)
    payload = lease.job.payload
    shopping = GroceryList.objects.select_related("household").filter(id=payload["list_id"]).first()
    destination = Destination.objects.filter(id=payload["destination_id"]).first()
    if shopping is None or destination is None:
        return lease.fail("The list or its destination has been removed.")
    lease.progress(f"Contacting {destination.name}")
    try:
        if "name" in payload:
            return _send(lease, shopping, destination, payload["name"])
        with directory.opened(lease, destination) as back_end:
            ticked = _take_ticks(lease, back_end, shopping, _open(shopping, destination))
    except Refusal as refusal:
        return lease.fail(refusal.message)
    return lease.finish(f"{ticked or 'Nothing new'} ticked in {destination.name}.", {"ticked": ticked})


def _send(lease: Lease, shopping: GroceryList, destination: Destination, name: str) -> None:
    target = directory.list_named(lease, shopping.household, name, destination_id=destination.id)
    there = destination.sent.filter(item__grocery_list=shopping, list_id=target.list_id)
    with directory.opened(lease, destination) as back_end:
        ticked = _take_ticks(lease, back_end, shopping, there.filter(done=False))
        wanted = _wanted(shopping, destination, target.list_id)
        texts = dict.fromkeys(there.filter(done=False).values_list("uid", flat=True), "")
        texts |= {uid: text_of(item) for uid, item in wanted.items()}
        report = sending.deliver(lease, back_end, destination, target.list_id, texts, items=wanted)
    counts = asdict(report) | {"ticked": ticked}
    words = {"added": "added", "updated": "updated", "removed": "taken off", "ticked": "ticked there"}
    news = ", ".join(f"{counts[what]} {said}" for what, said in words.items() if counts[what])
    lease.finish(f"{target.name} in {destination.name}: {news or 'nothing new to send'}.", counts)


def _wanted(shopping: GroceryList, destination: Destination, list_id: str) -> dict[str, Item]:
    """By UID. A finished task stays finished. Its item, or more of it, wanted again is a new task."""
    finished = destination.sent.filter(item__grocery_list=shopping, list_id=list_id, done=True)
    rounds = Counter(finished.values_list("item_id", flat=True))
    wanted = {}
    for item in making.contents_of(shopping).to_buy:
        # Where ticks do not come back, a tick here is the only sign that the task was finished.
        turn = rounds[item.id] if destination.kind == Destination.Kind.CALDAV else item.checked_at
        wanted[sending.uid_of(shopping.id, shopping.created_at, list_id, item.key, turn)] = item
    return wanted


def _open(shopping: GroceryList, destination: Destination) -> QuerySet[SentTask]:
    """Tasks that may yet be ticked, in the list that the shopping was last sent to."""
    tasks = destination.sent.filter(item__grocery_list=shopping)
    latest = tasks.order_by("-sent_at").values_list("list_id", flat=True).first()
    return tasks.filter(done=False, list_id=latest or "")


def _take_ticks(lease: Lease, back_end: BackEnd, shopping: GroceryList, tasks: QuerySet[SentTask]) -> int:
    """Each tick is taken once, so an item that is then unticked here stays unticked."""
    list_id = tasks.values_list("list_id", flat=True).first()
    release_connection()
    ticks = back_end.ticks(list_id) if list_id else {}
    if not ticks:
        return 0
    with lease.fenced():
        lock_and_keep_up(shopping)
        finished = list(tasks.filter(uid__in=ticks).select_related("item"))
        for task in finished:
            if task.item and task.item.to_buy:
                # The tick covers the amount that the task showed, which may be an earlier one.
                current = text_of(task.item) == task.text
                moment = max(ticks[task.uid] or timezone.now(), task.sent_at) if current else task.sent_at
                ago = min(max((timezone.now() - moment).total_seconds(), 0), 10**8)
                change = ItemChange(checked=True, seconds_ago=ago)
                items.change_item(shopping=shopping, item_id=task.item.id, change=change)
        SentTask.objects.filter(id__in=[task.id for task in finished]).update(done=True)
    return len(finished)
