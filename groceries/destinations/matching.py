"""Works out what to send, so that a remote list has one open task for each thing to buy.

A task belongs to a thing, such as leeks, and not to one of our lists. Whichever list next wants leeks
takes the open task over, and a task that no list wants any more is deleted.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from groceries.destinations.interface import OutgoingItem, RemoteTask
from groceries.destinations.sending import Delivery, text_of, uid_of
from groceries.lists.computing import keep_up
from groceries.lists.making import contents_of
from groceries.models import Destination, GroceryList, Item, SentItem, SentTask

UID_LENGTH = 32


@dataclass
class Match:
    deliveries: list[Delivery] = field(default_factory=list)
    left_alone: int = 0  # Things whose tasks a person deleted.


def match(
    shopping: GroceryList, destination: Destination, list_id: str, there: Mapping[str, RemoteTask]
) -> Match:
    """Also drops the records that this makes pointless, so call it in a transaction."""
    remote = _RemoteList(destination, list_id, there)
    own = {item.key: item for item in contents_of(shopping).to_buy}
    others = _wanted_by_other_lists(shopping, destination, list_id)
    found = Match()
    for key in dict.fromkeys([*own, *remote.records]):
        items = sorted([*others[key], *filter(None, [own.get(key)])], key=lambda item: item.grocery_list_id)
        open_uids = remote.open_uids(key, _title(items))
        if items and open_uids:
            found.deliveries.append(remote.taking_over(open_uids.pop(0), key, items))
        elif key in own and remote.was_deleted(own[key]):
            found.left_alone += 1
        elif key in own:
            found.deliveries.append(Delivery(OutgoingItem(remote.new_uid(key), _title(items)), key, items))
        found.deliveries += remote.removals(open_uids, still_wanted=bool(items))
        remote.forget_missing(key, still_wanted=bool(items))
    return found


def is_still_wanted(item: Item, today: dt.date, days_sent: Set[dt.date | None] = frozenset()) -> bool:
    """For an item sent earlier. A meal stops counting once it is past, or another list has its day."""
    days = [need.date for need in item.open_needs]
    for_a_meal = any(day is None or (day >= today and day not in days_sent) for day in days)
    return item.to_buy and (bool(item.typed) or for_a_meal)


def _wanted_by_other_lists(
    shopping: GroceryList, destination: Destination, list_id: str
) -> dict[str, list[Item]]:
    sent = SentItem.objects.filter(task__destination=destination, task__list_id=list_id, task__ticked_at=None)
    items = Item.objects.filter(id__in=sent.values("item")).exclude(grocery_list=shopping)
    for other in GroceryList.objects.filter(id__in=items.values("grocery_list")).order_by("id"):
        keep_up(other)
    days_sent = {need.date for item in shopping.items.only("needs", "grocery_list") for need in item.needs}
    wanted = defaultdict(list)
    for item in items:
        if is_still_wanted(item, shopping.household.today, days_sent):
            wanted[item.key].append(item)
    return wanted


def _title(items: Sequence[Item]) -> str:
    """Two lists' amounts stand side by side, but "milk" is said once."""
    texts: list[str] = []
    for item in items:
        if item.quantity or text_of(item) not in texts:
            texts.append(text_of(item))
    return " + ".join(texts)


class _RemoteList:
    """Our tasks in one list of a destination, with our records of them."""

    def __init__(self, destination: Destination, list_id: str, there: Mapping[str, RemoteTask]) -> None:
        self._destination, self._list_id, self._there = destination, list_id, there
        self._by_uid = {task.uid: task for task in destination.sent.filter(list_id=list_id)}
        self.records: dict[str, list[SentTask]] = defaultdict(list)
        for task in self._by_uid.values():
            if task.key:
                self.records[task.key].append(task)
        # Left by a send that broke off, or by an account that was removed and added again.
        recorded = set(destination.sent.filter(uid__in=there).values_list("uid", flat=True))
        self._unrecorded = [uid for uid in there if uid not in recorded and self._could_be_a_stray(uid)]

    def open_uids(self, key: str, title: str) -> list[str]:
        """The thing's open tasks. One that a person reworded comes first, as the one to keep."""
        uids = [task.uid for task in self.records[key] if self._is_open(task.uid)]
        prefix = self._prefix(key)
        strays = [uid for uid in self._unrecorded if uid.startswith(prefix) or self._is_titled(uid, title)]
        self._unrecorded = [uid for uid in self._unrecorded if uid not in strays]
        return sorted(uids + strays, key=lambda uid: self._there[uid].in_our_words)

    def taking_over(self, uid: str, key: str, items: Sequence[Item]) -> Delivery:
        task, title = self._there[uid], _title(items)
        if task.in_our_words or task.text == title:
            return Delivery(OutgoingItem(uid, title, task.text), key, items)
        return Delivery(OutgoingItem(uid, task.text, task.text), key, items, reworded=True)

    def removals(self, uids: Sequence[str], *, still_wanted: bool) -> list[Delivery]:
        """What a person reworded stays. So does what they reopened, unless it is a double."""
        ours = [uid for uid in uids if self._there[uid].in_our_words]
        reopened = [uid for uid in ours if uid in self._by_uid and self._by_uid[uid].reopened]
        spared = [] if still_wanted else reopened[:1]
        return [Delivery(OutgoingItem(uid, "", self._there[uid].text)) for uid in ours if uid not in spared]

    def was_deleted(self, item: Item) -> bool:
        """Whether a person deleted its task, and nobody has ticked, unticked or removed it here since."""
        missing = [task for task in self._missing(item.key) if not task.ticked_at]
        sent = SentItem.objects.filter(task__in=missing, item=item)
        return (sent.filter(sent_at__gte=item.checked_at) if item.checked_at else sent).exists()

    def new_uid(self, key: str) -> str:
        """Never one that was used before, which a server may hold in its trash.

        It is not random either, so two sends that run at once make one task.
        """
        newest = self.records[key][-1].id if self.records[key] else 0
        return (self._prefix(key) + uid_of(self._destination.id, self._list_id, newest))[:UID_LENGTH]

    def forget_missing(self, key: str, *, still_wanted: bool) -> None:
        """A deletion is respected while the thing is wanted. The newest record stays, for `new_uid`."""
        missing = [task.id for task in self._missing(key)]
        if missing and not still_wanted:
            SentItem.objects.filter(task__in=missing).delete()
            SentTask.objects.filter(id__in=missing).exclude(id=self.records[key][-1].id).delete()

    def _missing(self, key: str) -> list[SentTask]:
        return [task for task in self.records[key] if task.uid not in self._there]

    def _is_open(self, uid: str) -> bool:
        return uid in self._there and not self._there[uid].done

    def _could_be_a_stray(self, uid: str) -> bool:
        return len(uid) == UID_LENGTH and self._is_open(uid)

    def _is_titled(self, uid: str, title: str) -> bool:
        return bool(title) and self._there[uid].text == title

    def _prefix(self, key: str) -> str:
        """A UID starts with this, so a task says which thing it is for even if its record is lost."""
        return uid_of(self._destination.household_id, key)[: UID_LENGTH // 2]
