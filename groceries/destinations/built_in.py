"""The household's own shopping lists."""

from collections.abc import Iterator, Sequence

from groceries.destinations.interface import BackEnd, OutgoingItem, SendOutcome, TaskList
from groceries.inputs import NewList
from groceries.lists import items, making
from groceries.models import Receipt
from mealplanner.households.models import Household
from mealplanner.inputs import parse


class BuiltIn(BackEnd):
    def __init__(self, household: Household) -> None:
        self._household = household

    def lists(self) -> list[TaskList]:
        rows = making.lists_of(self._household).values_list("id", "name")
        return [TaskList(str(id), name) for id, name in rows]

    def create(self, name: str) -> TaskList:
        made = making.create_list(household=self._household, asked=parse(NewList, {"name": name}))
        return TaskList(str(made.id), made.name)

    def send(self, list_id: str, entries: Sequence[OutgoingItem]) -> Iterator[SendOutcome]:
        shopping = making.list_of(self._household, int(list_id))
        for entry in entries:
            if Receipt.objects.filter(item__grocery_list=shopping, key=entry.uid).exists():
                yield SendOutcome.KEPT
                continue
            added = items.add_lines(shopping=shopping, lines=[entry.text])
            Receipt.objects.bulk_create(Receipt(item=item, key=entry.uid) for item in added)
            yield SendOutcome.ADDED
