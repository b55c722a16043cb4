"""One change to a plan: made whole or not at all, described from what really differs, and undoable."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from django.db import transaction

from mealplanner.errors import Conflict, NotFound
from mealplanner.households.models import Household
from plans.editing.change_summary import describe
from plans.editing.outcome import Outcome, Withdrawal
from plans.editing.snapshots import SHAPES_THE_WEEK, Snapshot, differs, snapshot
from plans.meals.leftovers import mend_leftovers
from plans.meals.table import Table, save_slots
from plans.models import Change, MealPlan, Slot
from plans.pantry.taking import take_eaten_food
from plans.planning.choosing import Chooser
from plans.planning.lookup import plan_of
from recipes.library.cards import Card, cards
from recipes.models import Recipe

CHANGES_KEPT = 100


class Editor:
    def __init__(self, plan: MealPlan) -> None:
        self.plan = plan
        self.outcome = Outcome()
        self.table = Table(plan)
        self.slots = list(plan.slots.all())
        self._begin()

    def slot(self, slot_id: int) -> Slot:
        found = next((slot for slot in self.slots if slot.id == slot_id), None)
        if found is None:
            raise NotFound("There is no such meal.")
        return found

    def card(self, slot: Slot) -> Card | None:
        return next(iter(cards(Recipe.objects.filter(id=slot.recipe_id))), None) if slot.recipe_id else None

    def chooser(self) -> Chooser:
        return Chooser(self.table, self.slots)

    def upcoming(self) -> list[Slot]:
        """Meals of an accepted plan that are past have been eaten, and sweeping changes leave them be."""
        eaten_before = self.plan.household.today if self.plan.status == MealPlan.Status.ACTIVE else None
        return [slot for slot in self.slots if slot.enabled and slot.date >= (eaten_before or slot.date)]

    def say(self, sentence: str) -> None:
        self.outcome.sentences.append(sentence)

    def reread_household(self) -> None:
        self.table = Table(self.plan)

    def refill(self, slots: Iterable[Slot]) -> None:
        if slots := list(slots):
            self.chooser().fill(slots)

    def settle(self) -> None:
        """Follows the changes so far through to leftovers, portions and reasons, and saves them as one."""
        if self._differing(SHAPES_THE_WEEK):
            self.refill(mend_leftovers(self.table, self.slots))
            self.chooser().explain()
        before = self.save()
        if before or self.withdrawals:
            withdrawals = [asdict(withdrawal) for withdrawal in self.withdrawals]
            Change.objects.create(plan=self.plan, before=before, withdrawals=withdrawals)
            oldest = self.plan.changes.order_by("-id").values("id")[CHANGES_KEPT:]
            Change.objects.filter(id__in=oldest).delete()
        self._begin()

    def save(self) -> dict[str, Snapshot]:
        """Writes and describes the slots that differ. Returns how they were."""
        touched = self._differing(None)
        save_slots(touched)
        for slot, sentence in describe(self.table, touched, self._before):
            self.say(sentence)
            self.outcome.changed.append(slot.id)
        before = {str(slot.id): self._before[slot.id] for slot in touched}
        self._before |= {slot.id: snapshot(slot) for slot in touched}
        return before

    def _begin(self) -> None:
        self._before = {slot.id: snapshot(slot) for slot in self.slots}
        self.withdrawals: list[Withdrawal] = []

    def _differing(self, names: Iterable[str] | None) -> list[Slot]:
        return [slot for slot in self.slots if differs(slot, self._before[slot.id], names)]


@contextmanager
def editing(*, household: Household, plan_id: int) -> Iterator[Editor]:
    with transaction.atomic():
        # Changes take turns and each reads the rows afresh, so two people editing at once lose nothing.
        household.lock()
        plan = plan_of(household, plan_id)
        refuse_if_under_way(plan)
        take_eaten_food(household)
        editor = Editor(plan)
        yield editor
        editor.settle()
        take_eaten_food(household, after_edit=True)


def refuse_if_under_way(plan: MealPlan) -> None:
    if plan.job.under_way:
        raise Conflict("This plan is still being made. Change it when it is ready.")
