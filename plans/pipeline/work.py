"""What one step of the pipeline works on: the plan's rows as they are now."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from mealplanner.jobs.lease import Lease, LeaseLost
from mealplanner.llm.calls import Question, keep_asking
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.shapes import A
from plans.meals.storage import load_slots, save_slots
from plans.meals.table import Table
from plans.models import Draft, DraftItem, Slot
from plans.planning.choosing import Chooser
from plans.planning.household_facts import HouseholdFacts

State = DraftItem.State
T = TypeVar("T")

# A slot gets a first title, and one more if that fails.
DRAFT_ROUNDS = 2


class Work:
    def __init__(self, lease: Lease) -> None:
        self.lease = lease
        draft = Draft.objects.select_related("plan__household").filter(plan__job_id=lease.job.root_id).first()
        if draft is None:
            raise LeaseLost  # The plan was discarded.
        self.draft = draft
        self.plan = draft.plan
        self.items = list(draft.items.all())
        self.slots = load_slots(self.plan.slots.all())
        by_id = {slot.id: slot for slot in self.slots}
        for item in self.items:
            item.slot = by_id[item.slot_id]

    @cached_property
    def table(self) -> Table:
        return Table(self.plan.household)

    @cached_property
    def chooser(self) -> Chooser:
        return Chooser(HouseholdFacts(self.table), self.plan, self.slots)

    def reread_household(self) -> None:
        self.table = Table(self.plan.household)
        self.chooser = Chooser(HouseholdFacts(self.table), self.plan, self.slots)

    def having(self, *states: str) -> list[DraftItem]:
        return [item for item in self.items if item.state in states]

    def can_redraft(self, item: DraftItem) -> bool:
        """A slot whose three attempts at a recipe are spent gets no more under another title."""
        return item.rounds < DRAFT_ROUNDS and not item.attempts and not self.draft.model_off

    def commit(self, message: str, items: Iterable[DraftItem] = (), slots: Iterable[Slot] = ()) -> None:
        with self.lease.fenced():
            fields = ["state", "title", "proposals", "rounds", "attempts", "fault", "fell_back", "cooked_at"]
            # An upsert: `bulk_update` spends longer building its SQL than all the checks take.
            DraftItem.objects.bulk_create(
                list(items), update_conflicts=True, unique_fields=["id"], update_fields=fields
            )
            save_slots(slots)
            done = self.draft.items.filter(state__in=[State.FILLED, State.DONE]).count()
            self.lease.progress(message, done=done)

    def note_trouble(self, failure: ModelFailure, *, give_up: bool) -> None:
        changes = {"trouble": str(failure)} | ({"model_off": True} if give_up else {})
        with self.lease.fenced():
            Draft.objects.filter(plan=self.plan).update(**changes)
        self.draft.model_off |= give_up

    def ask(
        self, question: Question[A], facts: dict[str, Any], verify: Callable[[A], T], subject: str
    ) -> T | None:
        """Up to three attempts. None, with the trouble noted, when they all fail."""
        try:
            return keep_asking(self.lease, question, facts, verify=verify, subject=subject)
        except ModelFailure as failure:
            # A bad second draft is no reason to drop the good titles of the first.
            has_titles = failure.answered and any(item.rounds for item in self.items)
            self.note_trouble(failure, give_up=not has_titles)
            return None
