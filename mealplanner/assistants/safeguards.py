"""What an assistant may not do: lift a rule, or get round one by leaving its owner out.

The household is compared before and after each change, so a new tool is covered with no code of its own.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from mealplanner.errors import Forbidden
from mealplanner.households import avoids
from mealplanner.households.models import Household, Member, Preference
from mealplanner.sentences import listed
from mealplanner.vocabulary import label
from plans.calendar.accepted import calendar_of
from plans.meals.rules import Rules
from plans.meals.seating import diners_at
from plans.models import MealPlan, Slot, day_of
from plans.routines.keeping import routines_of
from recipes.library.knowledge import catalogue_for

WHAT_TO_DO = "Nothing has changed. A person can do it on Mealplanner’s pages."


class MealTime(NamedTuple):
    date: dt.date
    meal_type: str

    def __str__(self) -> str:
        return f"{label(self.meal_type)} on {self.date:%A} {self.date.day} {self.date:%B}"


class _Absence(NamedTuple):
    member: Member
    time: MealTime
    slot_id: int
    on_calendar: bool


class _Snapshot:
    """A household's rules, and where they do not apply."""

    def __init__(self, household: Household) -> None:
        members = list(household.members.all())
        guarded = {member.id: member for member in members if member.has_rules}
        slots = Slot.objects.filter(household=household)
        self.rules = _rules_of(household, members)
        self.last_slot_id = slots.aggregate(last=Max("id"))["last"] or 0
        self.absences = [
            _Absence(member, MealTime(slot.date, slot.meal_type), slot.id, slot.on_calendar)
            for slot in slots.filter(away__overlap=list(guarded))
            for member in guarded.values()
            if member not in diners_at(slot, members)
        ]
        self.routine_absences = {
            (guarded[member_id], day, routine.meal_type)
            for routine in routines_of(household)
            for member_id in guarded.keys() & routine.away
            for day in routine.days
        }
        shown = calendar_of(household.id).exclude(plan__by_hand=True, dish=None, words="")
        self.plan_ids = {
            MealTime(date, meal_type): plan_id
            for date, meal_type, plan_id in shown.values_list("date", "meal_type", "plan")
        }

    def foresaw(self, absence: _Absence) -> bool:
        """Whether the household itself had arranged it: for that meal, or for a new one by a routine."""
        member, time = absence.member, absence.time
        earlier = [each for each in self.absences if (each.member, each.time) == (member, time)]
        if absence.on_calendar and time in self.plan_ids:
            return any(each.on_calendar for each in earlier)
        if absence.slot_id > self.last_slot_id:
            return (member, day_of(time.date), time.meal_type) in self.routine_absences
        return any(each.slot_id == absence.slot_id for each in earlier)


@contextmanager
def keeping_rules(household: Household) -> Iterator[None]:
    """One transaction, which is refused if it leaves any rule applying to less than it did."""
    with transaction.atomic():
        household.lock()
        before = _Snapshot(household)
        yield
        after = _Snapshot(household)
        if lifted := before.rules - after.rules:
            raise Forbidden(f"An assistant cannot lift {listed(sorted(lifted))}. {WHAT_TO_DO}")
        for member, day, meal_type in after.routine_absences - before.routine_absences:
            raise left_out(member, f"{label(meal_type)} on {day.capitalize()}s")
        for absence in after.absences:
            if not before.foresaw(absence):
                raise left_out(absence.member, str(absence.time))
        _keep_rules_of_plans(household, before, after)


def _rules_of(household: Household, members: list[Member]) -> set[str]:
    """Each in the words that a refusal names it by."""
    avoided = household.preferences.filter(type=Preference.Type.AVOID).values_list("value", flat=True)
    unwanted = household.ratings.filter(never_again=True).values_list("recipe", "recipe__title")
    return {
        *(
            f"{member.name}’s rule “{label(rule)}”"
            for member in members
            for rule in (*member.allergens, *member.diets, *member.avoid)
        ),
        *(f"the rule “avoid {value}”" for value in avoided),
        *(f"“never again” for {title} (recipe {recipe_id})" for recipe_id, title in unwanted),
        *(f"the question of what “{each.word}” means" for each in avoids.open_words(household)),
    }


def _keep_rules_of_plans(household: Household, before: _Snapshot, after: _Snapshot) -> None:
    """A guest's allergy may be written only in the plan that held these days."""
    handovers = {
        (plan_id, after.plan_ids[time])
        for time, plan_id in before.plan_ids.items()
        if after.plan_ids.get(time, plan_id) != plan_id
    }
    for old_id, new_id in handovers:
        if lifted := _rules_of_plan(household, old_id) - _rules_of_plan(household, new_id):
            raise Forbidden(
                f"The plan that has these days now has rules that this one lacks: {listed(sorted(lifted))}. "
                "An assistant cannot lift them. Start a plan that has them in its constraints."
            )


def _rules_of_plan(household: Household, plan_id: int) -> set[str]:
    eater = Rules(MealPlan.objects.get(id=plan_id), catalogue_for(household.id)).eater
    return {
        *(f"allergen {allergen}" for allergen in eater.allergens),
        *(f"diet {diet}" for diet in eater.diets),
        *(f"blocked ingredient {phrase.casefold()}" for phrase in eater.avoid),
    }


def left_out(member: Member, of_what: str) -> Forbidden:
    return Forbidden(
        f"{member.name} has an allergy, diet or avoid, so an assistant cannot leave them out of {of_what}. "
        f"{WHAT_TO_DO}"
    )
