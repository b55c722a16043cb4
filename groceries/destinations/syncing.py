"""A shopping list's copy at a destination: what is left to buy goes out, and ticks come back."""

import datetime as dt
from dataclasses import asdict

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from groceries.destinations import directory, matching, sending, ticks
from groceries.destinations.inputs import Sending
from groceries.destinations.interface import one_line
from groceries.models import Copy, Destination, GroceryList, SentItem
from mealplanner.database.queries import built_once
from mealplanner.errors import Conflict, Invalid, Refusal
from mealplanner.jobs import queue
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Job

BETWEEN_FETCHES = dt.timedelta(minutes=1)
KIND = "send_list"


def copy_of(shopping: GroceryList) -> Copy | None:
    return Copy.objects.filter(grocery_list=shopping).select_related("destination", "job", "fetch").first()


def usual_destination(shopping: GroceryList) -> Destination | None:
    """Where this list went last, or else where any list did."""
    if copy := copy_of(shopping):
        return copy.destination
    return shopping.household.destinations.order_by(F("last_sent_at").desc(nulls_last=True), "id").first()


def usual_name(shopping: GroceryList, destination: Destination | None) -> str:
    """The list there that this one went to last, or else that any did."""
    copy = copy_of(shopping)
    if copy and copy.destination == destination:
        return copy.name
    return (destination and destination.last_list) or one_line(shopping.name) or "Shopping"


@transaction.atomic
def start_send(*, shopping: GroceryList, asked: Sending) -> Job:
    household = shopping.household
    destination = household.destinations.filter(id=asked.destination_id).first()
    if destination is None:
        raise Invalid(destination_id=f"There is no destination {asked.destination_id}.")
    payload = {"list_id": shopping.id, "destination_id": destination.id}
    name = asked.list_name or usual_name(shopping, destination)
    job = queue.enqueue(KIND, household=household, payload=payload | {"name": name})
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
    copy = _ticking(shopping.id).select_for_update(of=["self"]).first()
    if copy is None:
        raise Conflict("Send this list to a CalDAV destination first.")
    return copy.fetch if copy.fetch and copy.fetch.under_way else _fetch(copy, shopping)


def fetch_if_due(*, shopping: GroceryList) -> None:
    """Call this when a list is opened. A refused password is not tried again, lest it lock the account."""
    cutoff = timezone.now() - BETWEEN_FETCHES
    if any(fetched_at <= cutoff for fetched_at in _last_fetched(shopping.id)):
        with transaction.atomic():
            due = _ticking(shopping.id).filter(fetched_at__lte=cutoff, destination__refused=False)
            copy = due.select_for_update(of=["self"], skip_locked=True).first()
            if copy and not (copy.fetch and copy.fetch.under_way):
                _fetch(copy, shopping)


@built_once
def _last_fetched(list_id: int) -> QuerySet[Copy, dt.datetime]:
    return _ticking(list_id).filter(destination__refused=False).values_list("fetched_at", flat=True)


def _ticking(list_id: int) -> QuerySet[Copy]:
    return Copy.objects.filter(grocery_list=list_id, destination__kind=Destination.Kind.CALDAV)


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
        ticked = _take_ticks(lease, shopping, destination)
    except Refusal as refusal:
        return lease.fail(refusal.message)
    return lease.finish(f"{ticked or 'Nothing new'} ticked in {destination.name}.", {"ticked": ticked})


def _send(lease: Lease, shopping: GroceryList, destination: Destination, name: str) -> None:
    target = directory.list_named(lease, shopping.household, name, destination_id=destination.id)
    with lease.fenced():
        Destination.objects.filter(id=destination.id).update(last_list=target.name, last_sent_at=Now())
    with directory.opened(lease, destination) as back_end:
        there, ticked = ticks.fetch(lease, back_end, destination, target.list_id)
        with lease.fenced():
            shopping.household.lock()
            match = matching.match(shopping, destination, target.list_id, there)
        report = sending.deliver(lease, back_end, destination, target.list_id, match.deliveries)
    counts = asdict(report) | {"ticked": ticked, "kept": report.kept + match.left_alone}
    words = {"added": "added", "updated": "updated", "removed": "taken off", "ticked": "ticked there"}
    news = ", ".join(f"{counts[what]} {said}" for what, said in words.items() if counts[what])
    lease.finish(f"{target.name} in {destination.name}: {news or 'nothing new to send'}.", counts)


def _take_ticks(lease: Lease, shopping: GroceryList, destination: Destination) -> int:
    """From the list that the shopping was last sent to."""
    sent = SentItem.objects.filter(item__grocery_list=shopping, task__destination=destination)
    list_id = sent.order_by("-sent_at").values_list("task__list_id", flat=True).first()
    if list_id is None:
        return 0
    with directory.opened(lease, destination) as back_end:
        return ticks.fetch(lease, back_end, destination, list_id)[1]
