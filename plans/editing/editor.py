"""One change to some meals: made whole or not at all, described from what really differs, and undoable."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from django.db import transaction
from django.db.models import Q

from mealplanner.errors import Conflict, NotFound
from mealplanner.households.models import Household
from plans.calendar.accepted import calendar_of
from plans.calendar.by_hand import new_slot
from plans.calendar.draft_leftovers import drafts_fed_by_the_calendar
from plans.calendar.holding import hand_over
from plans.editing.change_summary import describe, name_of
from plans.editing.outcome import LONGER_DRAFT, Outcome, Withdrawal
from plans.editing.snapshots import SHAPES_THE_WEEK, Snapshot, differs, snapshot
from plans.inputs import MAX_DAYS
from plans.meals.leftovers import mend_leftovers
from plans.meals.scope import Scope
from plans.meals.storage import load_slots, save_slots
from plans.meals.table import Table
from plans.models import Change, Dish, MealPlan, Slot
from plans.optimiser import REPEAT_DAYS
from plans.pantry.taking import take_eaten_food
from plans.planning.choosing import Chooser
from plans.planning.household_facts import HouseholdFacts
from plans.planning.lookup import plans_of
from recipes.library.cards import Card

CHANGES_KEPT = 100
# The rule on repeats reaches no further than this.
NEAR = dt.timedelta(days=REPEAT_DAYS)


class Editor:
    """People change the slots of its scope. It loads the accepted plans near those too, which may follow."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.household = scope.household
        self.outcome = Outcome()
        self.withdrawals: list[Withdrawal] = []
        self.table = Table(self.household)
        self._facts = HouseholdFacts(self.table)
        self.loaded: list[Slot] = []
        self._plans: dict[int, MealPlan] = {}
        self._before: dict[int, Snapshot] = {}
        plans = [scope.plan] if scope.plan else []
        self.is_draft = bool(scope.plan and scope.plan.is_draft)
        if not self.is_draft:
            plans += self._plans_near(scope.start_date, scope.end_date)
        self._add(plans)

    @property
    def slots(self) -> list[Slot]:
        return [slot for slot in self.loaded if self.scope.holds(slot)]

    def slot(self, slot_id: int) -> Slot:
        found = next((slot for slot in self.slots if slot.id == slot_id), None)
        if found is None:
            raise NotFound("There is no such meal.")
        return found

    def reach(self, slot_ids: Collection[int]) -> list[Slot]:
        """Those of the household's slots that still exist, in the scope or not."""
        if outside := set(slot_ids) - {slot.id for slot in self.slots}:
            rows = Slot.objects.filter(household=self.household, id__in=outside)
            for date in rows.dates("date", "day"):
                if not self.scope.start_date <= date <= self.scope.end_date:
                    self._add(self._plans_near(date, date))
            self._add(plans_of(self.household).filter(id__in=rows.values("plan")))
        return [slot for slot in self.loaded if slot.id in slot_ids]

    def holder(self, date: dt.date, meal_type: str) -> Slot | None:
        """The slot that the calendar shows then."""
        self._add(self._plans_near(date, date))
        held = (slot for slot in self.loaded if slot.on_calendar)
        return next((slot for slot in held if (slot.date, slot.meal_type) == (date, meal_type)), None)

    def slot_at(self, date: dt.date, meal_type: str) -> Slot:
        """The calendar's slot then, which is made if the day is empty."""
        if holder := self.holder(date, meal_type):
            return holder
        slot = new_slot(self.household, date, meal_type)
        if slot.plan_id not in self._plans:
            return self.reach([slot.id])[0]
        slot.plan = self._plans[slot.plan_id]
        self._keep([slot])
        return slot

    def meal_at(self, date: dt.date, meal_type: str) -> Slot | None:
        """A draft's own slot then, or else the calendar's."""
        if not self.is_draft:
            return self.holder(date, meal_type)
        return next((slot for slot in self.slots if (slot.date, slot.meal_type) == (date, meal_type)), None)

    def place_at(self, date: dt.date, meal_type: str) -> Slot:
        """As `meal_at`, but made if there is none. A draft grows to have it."""
        plan = self.scope.plan
        if not (plan and plan.is_draft):
            return self.slot_at(date, meal_type)
        if slot := self.meal_at(date, meal_type):
            return slot
        if (date - plan.start_date).days >= MAX_DAYS:
            raise Conflict(f"A plan has at most {MAX_DAYS} days. Accept it first, and then move its meals.")
        if date > plan.end_date:
            self.withdrawals.append(Withdrawal(LONGER_DRAFT, str(plan.end_date), row_id=plan.id))
            plan.end_date = date
            plan.save(update_fields=["end_date"])
        slot = plan.slots.create(household=self.household, date=date, meal_type=meal_type)
        self._keep([slot])
        return slot

    def card(self, slot: Slot) -> Card | None:
        return self.table.card(slot.main) if slot.main else None

    def name_of(self, slot: Slot) -> str:
        return name_of(slot, self.scope)

    def chooser(self, plan: MealPlan, replacing: Mapping[int, Dish] | None = None) -> Chooser:
        return Chooser(self._facts, plan, self.loaded, replacing)

    def upcoming(self) -> list[Slot]:
        """What a sweeping change may touch: not what is over, nor a meal that is only words."""
        today = self.household.today
        on = [slot for slot in self.slots if slot.is_on and not slot.is_over(today)]
        return [slot for slot in on if not (slot.words or slot.is_unused)]

    def say(self, sentence: str) -> None:
        self.outcome.sentences.append(sentence)

    def reread_household(self) -> None:
        self.table = Table(self.household)
        self._reread_facts()

    def hand_over(self, *, leaving: Collection[Slot], coming: Collection[Slot]) -> None:
        hand_over(leaving=leaving, coming=coming)
        self._reread_facts()

    def refill(self, slots: Collection[Slot], replacing: Mapping[int, Dish] | None = None) -> None:
        for plan, own in by_plan(slots).items():
            self.chooser(plan, replacing).fill(own)

    def settle(self) -> None:
        """Follows the changes so far through to leftovers, portions and reasons, and saves them as one."""
        if reshaped := self._differing(SHAPES_THE_WEEK):
            self.follow_through(reshaped)
        before = self.save()
        if before or self.withdrawals:
            self._record(before)
        self.outcome.saved |= any(withdrawal.type != "lasting" for withdrawal in self.withdrawals)
        self.withdrawals = []

    def follow_through(self, changed: Collection[Slot]) -> None:
        """A reason names meals of its own plan, or says that another plan has the same dish."""
        self.refill(mend_leftovers(self.table, self.loaded))
        changed = [*changed, *self._differing(SHAPES_THE_WEEK)]
        recipe_ids = {dish.recipe_id for slot in changed for dish in slot.dishes}
        recipe_ids |= {
            dish["recipe_id"] for slot in changed for dish in self._before.get(slot.id, {}).get("dishes", ())
        }
        plan_ids = {slot.plan_id for slot in (*changed, *self.loaded) if slot.recipe_id in recipe_ids}
        for plan_id in sorted(plan_ids.union(slot.plan_id for slot in changed) & self._plans.keys()):
            if not self._plans[plan_id].job.under_way:
                self.chooser(self._plans[plan_id]).explain()

    def follow_pots(self) -> None:
        """For a draft whose leftovers are cooked on the calendar, which may have changed."""
        self.refill(mend_leftovers(self.table, self.loaded))
        if changed := self._differing(SHAPES_THE_WEEK):
            self.follow_through(changed)
            self.save()

    def save(self) -> dict[str, Snapshot]:
        """Writes and describes the slots that differ. Returns how they were."""
        touched = self._differing(None)
        for plan in by_plan(touched):
            refuse_if_under_way(plan)
        save_slots(touched)
        self._reread_facts()
        for slot, sentence in describe(self.table, self.scope, touched, self._before):
            self.say(sentence)
            self.outcome.changed.append(slot.id)
        before = {str(slot.id): self._before[slot.id] for slot in touched}
        self._before |= {slot.id: snapshot(slot) for slot in touched}
        return before

    def _record(self, before: dict[str, Snapshot]) -> None:
        withdrawals = [asdict(withdrawal) for withdrawal in self.withdrawals]
        where = self.scope.where
        Change.objects.create(**where, before=before, withdrawals=withdrawals, made_on=self.household.today)
        oldest = Change.objects.filter(**where).order_by("-id").values("id")[CHANGES_KEPT:]
        Change.objects.filter(id__in=oldest).delete()

    def _differing(self, names: Iterable[str] | None) -> list[Slot]:
        return [slot for slot in self.loaded if differs(snapshot(slot), self._before[slot.id], names)]

    def _reread_facts(self) -> None:
        """Stored meals decide what stock is free and which tastes are learnt."""
        self._facts = HouseholdFacts(self.table)

    def _plans_near(self, first: dt.date, last: dt.date) -> list[MealPlan]:
        near = calendar_of(self.household.id).filter(date__range=(first - NEAR, last + NEAR))
        # A plan that has just lost every meal near here may still have leftovers to mend.
        overlapping = Q(accepted_at__isnull=False, start_date__lte=last, end_date__gte=first)
        # Frozen leftovers may be weeks away.
        fed = Dish.objects.filter(
            cooked_at__household=self.household,
            cooked_at__date__range=(first - NEAR, last + NEAR),
            slot__on_calendar=True,
        )
        which = Q(id__in=near.values("plan")) | overlapping | Q(id__in=fed.values("slot__plan"))
        return list(plans_of(self.household).filter(which))

    def _add(self, plans: Iterable[MealPlan]) -> None:
        """A plan that is here already stays as it is."""
        added: dict[int, MealPlan] = {}
        for plan in plans:
            if plan.id not in self._plans:
                added[plan.id] = self._plans[plan.id] = plan
        if not added:
            return
        slots = load_slots(Slot.objects.filter(plan__in=added))
        for slot in slots:
            slot.plan = added[slot.plan_id]
        # Of two meals at one time, the scope's own plan has the first.
        self._keep(sorted(slots, key=lambda slot: slot.plan is not self.scope.plan))

    def _keep(self, slots: list[Slot]) -> None:
        self.loaded = sorted([*self.loaded, *slots], key=lambda slot: slot.when)
        self._before |= {slot.id: snapshot(slot) for slot in slots}


@contextmanager
def editing(scope: Scope, *, only_rules: bool = False) -> Iterator[Editor]:
    """Rules are the household's, so they can be saved from a plan that is still being made."""
    with transaction.atomic():
        # Changes take turns and each reads the rows afresh, so two people editing at once lose nothing.
        scope.household.lock()
        scope = scope.reread()
        if scope.plan and not only_rules:
            refuse_if_under_way(scope.plan)
        take_eaten_food(scope.household)
        editor = Editor(scope)
        yield editor
        editor.settle()
        take_eaten_food(scope.household, after_edit=True)
        if not editor.is_draft or any(slot.on_calendar for slot in editor.loaded):
            mend_drafts(scope.household)


def mend_drafts(household: Household) -> None:
    """Call it under the household's lock, when the calendar has changed or a draft is about to join it."""
    for draft in drafts_fed_by_the_calendar(household):
        Editor(Scope.of_plan(draft)).follow_pots()


def by_plan(slots: Iterable[Slot]) -> dict[MealPlan, list[Slot]]:
    grouped: dict[MealPlan, list[Slot]] = {}
    for slot in slots:
        grouped.setdefault(slot.plan, []).append(slot)
    return grouped


def refuse_if_under_way(plan: MealPlan) -> None:
    if plan.job.under_way:
        raise Conflict("This plan is still being made. Change it when it is ready.")
