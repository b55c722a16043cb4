"""Sending items, and keeping the record that makes it safe to send again."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils import timezone

from groceries.destinations import directory
from groceries.destinations.built_in import BuiltIn
from groceries.destinations.directory import TargetList
from groceries.destinations.interface import BackEnd, OutgoingItem, SendOutcome, one_line
from groceries.merging.brands import promised_for, with_promise
from groceries.models import Destination, Item, SentTask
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
    with directory.opened(lease, destination) as back_end:
        return deliver(lease, back_end, destination, target.list_id, texts, items={})


def deliver(
    lease: Lease,
    back_end: BackEnd,
    destination: Destination,
    list_id: str,
    texts: Mapping[str, str],
    *,
    items: Mapping[str, Item],
) -> SendReport:
    """Sends texts by UID. Each is recorded as it arrives, so a fault halfway loses and repeats nothing."""
    started = timezone.now()
    sent = dict(destination.sent.filter(uid__in=texts).values_list("uid", "text"))
    entries = [OutgoingItem(uid, text, sent.get(uid)) for uid, text in texts.items()]
    counts: Counter[str] = Counter()
    release_connection()
    for entry, outcome in zip(entries, back_end.send(list_id, entries), strict=True):
        counts[outcome.value] += 1
        if outcome == SendOutcome.KEPT and entry.sent_as is not None:
            continue
        with lease.fenced():
            one(Destination.objects.select_for_update(no_key=True), id=destination.id)
            if outcome == SendOutcome.REMOVED:
                destination.sent.filter(uid=entry.uid).delete()
            else:
                facts = {
                    "list_id": list_id,
                    "item": items.get(entry.uid),
                    "text": entry.text,
                    "sent_at": started,
                }
                SentTask.objects.update_or_create(destination=destination, uid=entry.uid, defaults=facts)
            lease.progress(f"Sending to {destination.name}", done=counts.total(), total=len(entries))
        release_connection()
    return SendReport(**counts)
