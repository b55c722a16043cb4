"""Who is at the table for each meal of a plan, and so what may be served there."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

from django.utils import timezone

from mealplanner.errors import Conflict
from mealplanner.households.models import Member, Preference
from plans.meals.confirmations import Confirmations, UncheckedPart
from plans.meals.rules import Rules, TimeLimits
from plans.models import MealPlan, Slot
from recipes.foods import Eater, Profile, Reason, Verdict, check, promised_by
from recipes.library.cards import Card
from recipes.library.eaters import eaters
from recipes.library.knowledge import catalogue_for
from recipes.library.ratings import never_again


class Refused(Conflict):
    """The gate would not let a recipe into a slot."""

    def __init__(self, title: str, verdict: Verdict) -> None:
        reasons = [reason.message for reason in verdict.reasons]
        super().__init__(f"{title} cannot be served. {' '.join(reasons[:3])}", fields={"recipe_id": reasons})
        self.code = verdict.status
        self.verdict = verdict


class Table:
    """Reads the household once. Make a new one to see later changes."""

    def __init__(self, plan: MealPlan) -> None:
        self.plan = plan
        self.household = plan.household
        self.members = list(Member.objects.filter(household_id=plan.household_id))
        self.preferences = list(Preference.objects.filter(household_id=plan.household_id))
        self.catalogue = catalogue_for(plan.household_id)
        self.rules = Rules(plan, self.catalogue)
        self._confirmations = Confirmations(plan.household_id)
        self._eaters: dict[tuple[int, ...], list[Eater]] = {}

    @cached_property
    def unwanted(self) -> frozenset[int]:
        return never_again(self.plan.household_id)

    def for_plan(self, plan: MealPlan) -> "Table":
        """For another plan of the same household, without reading the household again."""
        table = copy(self)
        table.plan, table.rules, table.unwanted = plan, Rules(plan, self.catalogue), self.unwanted
        return table

    def diners(self, slot: Slot) -> list[Member]:
        return diners_at(slot, self.members)

    def eaters(self, slot: Slot) -> list[Eater]:
        if (away := tuple(slot.away)) not in self._eaters:
            self._eaters[away] = eaters(self.diners(slot), self.preferences)
        return [*self._eaters[away], self.rules.eater]

    def portions(self, slot: Slot) -> dict[int, float]:
        return portions_at(slot, self.members)

    def servings(self, slot: Slot) -> float:
        return servings_of(slot, self.members)

    def time_limits(self, slot: Slot) -> TimeLimits:
        return self.rules.time_limits(slot.day, self.household.weekday_minutes.get(slot.day))

    def verdict(self, slot: Slot, profile: Profile) -> Verdict:
        return check(profile, self.eaters(slot), self.catalogue)

    def ruled_out(self, slot: Slot, words: str) -> list[Reason]:
        """The gate's reasons against the foods that a dish's name or description promises."""
        reasons = self.verdict(slot, promised_by(words, self.catalogue)).reasons
        return [reason for reason in reasons if reason.kind != "unknown"]

    def objections(self, slot: Slot, card: Card) -> list[str]:
        """Why the planner may not choose this recipe by itself."""
        reasons = self.verdict(slot, card.profile).reasons
        unwanted = ["You said never again to it."] if card.id in self.unwanted else []
        return [reason.message for reason in reasons] + self.rules.tag_faults(card) + unwanted

    def allowed(self, slots: Sequence[Slot], cards: Sequence[Card]) -> dict[int, frozenset[int]]:
        """For each slot, the ids of the recipes with no objections."""
        tagged = [card for card in cards if card.id not in self.unwanted and not self.rules.tag_faults(card)]
        by_company: dict[frozenset[int], frozenset[int]] = {}
        for slot in slots:
            if (away := frozenset(slot.away)) not in by_company:
                people = self.eaters(slot)
                by_company[away] = frozenset(
                    c.id for c in tagged if check(c.profile, people, self.catalogue).fits
                )
        return {slot.id: by_company[frozenset(slot.away)] for slot in slots}

    def admits(self, slot: Slot, card: Card) -> bool:
        """It fits, or is unverified in ways that a person has already accepted for this meal."""
        if self.verdict(slot, card.profile).status == "blocked":
            return False
        return self._confirmations.cover(slot.confirmation_id, self._doubts(slot, card))

    def admit(self, slot: Slot, card: Card, *, confirm_unverified: bool = False) -> None:
        """For a recipe that is in the slot already, when it has moved or its eaters have changed."""
        if self.admits(slot, card):
            return
        verdict = self.verdict(slot, card.profile)
        if not (confirm_unverified and verdict.status == "unverified"):
            raise Refused(card.title, verdict)
        slot.confirmation_id = self._confirmations.record(self.plan, self._doubts(slot, card))

    def serve(self, slot: Slot, card: Card, *, source: str, confirm_unverified: bool = False) -> None:
        """Puts a recipe into a slot, if the gate admits it. The caller saves the slot."""
        self.clear(slot)
        self.admit(slot, card, confirm_unverified=confirm_unverified)
        slot.recipe_id, slot.source, slot.assigned_at = card.id, source, timezone.now()

    def clear(self, slot: Slot, *, why: str = "") -> None:
        slot.recipe_id = slot.assigned_at = slot.leftovers_of_id = slot.confirmation_id = None
        slot.source, slot.reasoning, slot.caveat, slot.portions = "", "", why, {}

    def _doubts(self, slot: Slot, card: Card) -> list[UncheckedPart]:
        """For a recipe that is not blocked, since then every reason is a doubt."""
        return [
            UncheckedPart(eater, reason.place, reason.line)
            for eater in self.eaters(slot)
            for reason in check(card.profile, [eater], self.catalogue).reasons
        ]


def diners_at(slot: Slot, members: list[Member]) -> list[Member]:
    # If all who were to eat have left the household, whoever remains will.
    return [member for member in members if member.id not in slot.away] or members


def portions_at(slot: Slot, members: list[Member]) -> dict[int, float]:
    return {
        member.id: slot.portions.get(str(member.id), member.portion) for member in diners_at(slot, members)
    }


def servings_of(slot: Slot, members: list[Member]) -> float:
    return slot.fixed_servings or round(sum(portions_at(slot, members).values()), 2)


def save_slots(slots: Iterable[Slot]) -> None:
    """One statement for them all. An upsert, because `bulk_update` is slow with this many columns."""
    fields = [field.name for field in Slot._meta.concrete_fields if not field.primary_key]
    Slot.objects.bulk_create(list(slots), update_conflicts=True, unique_fields=["id"], update_fields=fields)
