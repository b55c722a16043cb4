"""Sending items, and keeping the record that makes it safe to send again."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from groceries.destinations import directory
from groceries.destinations.built_in import BuiltIn
from groceries.destinations.directory import TargetList
from groceries.destinations.interface import BackEnd, OutgoingItem, SendOutcome, one_line
from groceries.merging.brands import promised_for, with_promise
from groceries.models import Destination, Item, SentItem
from mealplanner.database import release_connection
from mealplanner.households.scope import one
from mealplanner.jobs.lease import Lease
from recipes.library.knowledge import catalogue_for


@dataclass(frozen=True)
class SendReport:
    added: int = 0
    updated: int = 0
    removed: int = 0
    kept: int = 0  # There already, or ticked, deleted or reworded by a person.


@dataclass(frozen=True)
class Delivery:
    """An entry to send, and what its task then stands for."""

    entry: OutgoingItem
    key: str = ""
    items: Sequence[Item] = ()
    reworded: bool = False


def text_of(item: Item) -> str:
    return one_line(item.still_wanted)


def uid_of(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:32]


def send_lines(lease: Lease, *, target: TargetList, lines: Sequence[str], key: str) -> SendReport:
    """`key` names the occasion. Lines that were sent under it before are not sent again."""
    household = lease.job.household
    assert household is not None
    seen: Counter[str] = Counter()
    texts = {}
    for text in filter(None, map(one_line, lines)):
        seen[text] += 1
        texts[uid_of(household.id, key, target.list_id, text, seen[text])] = text
    if target.destination_id is None:
        with lease.fenced():
            entries = [OutgoingItem(uid, text) for uid, text in texts.items()]
            return SendReport(**Counter(map(str, BuiltIn(household).send(target.list_id, entries))))
    destination = one(household.destinations.all(), id=target.destination_id)
    catalogue = catalogue_for(household.id)
    texts = {uid: with_promise(text, promised_for("", [text], catalogue)) for uid, text in texts.items()}
    sent = dict(destination.sent.filter(uid__in=texts).values_list("uid", "text"))
    deliveries = [Delivery(OutgoingItem(uid, text, sent.get(uid))) for uid, text in texts.items()]
    with directory.opened(lease, destination) as back_end:
        return deliver(lease, back_end, destination, target.list_id, deliveries)


def deliver(
    lease: Lease, back_end: BackEnd, destination: Destination, list_id: str, deliveries: Sequence[Delivery]
) -> SendReport:
    """Each is recorded as it arrives, so a fault halfway loses and repeats nothing."""
    started = timezone.now()
    counts: Counter[str] = Counter()
    release_connection()
    outcomes = back_end.send(list_id, [each.entry for each in deliveries])
    for delivery, outcome in zip(deliveries, outcomes, strict=True):
        counts[outcome.value] += 1
        with lease.fenced():
            one(Destination.objects.select_for_update(no_key=True), id=destination.id)
            if outcome == SendOutcome.REMOVED:
                SentItem.objects.filter(task__destination=destination, task__uid=delivery.entry.uid).delete()
            elif _has_arrived(delivery.entry, outcome):
                _record(destination, list_id, delivery, started)
            lease.progress(f"Sending to {destination.name}", done=counts.total(), total=len(deliveries))
        release_connection()
    return SendReport(**counts)


def _has_arrived(entry: OutgoingItem, outcome: SendOutcome) -> bool:
    return outcome != SendOutcome.KEPT or entry.sent_as in (None, entry.text)


def _record(destination: Destination, list_id: str, delivery: Delivery, moment: dt.datetime) -> None:
    facts = {"list_id": list_id, "key": delivery.key, "reopened": False}
    if not delivery.reworded:
        facts["text"] = delivery.entry.text
    task, _ = destination.sent.update_or_create(uid=delivery.entry.uid, defaults=facts)
    task.items.exclude(item__in=delivery.items).delete()
    # A task in a person's words goes on standing for the amount that they saw.
    write = task.items.get_or_create if delivery.reworded else task.items.update_or_create
    for item in delivery.items:
        if Item.objects.filter(id=item.id).exists():
            write(item_id=item.id, defaults={"text": text_of(item), "sent_at": moment})
