"""Saves a checked export into a household that has nothing yet."""

from typing import Any

from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from mealplanner.errors import Conflict, Refusal
from mealplanner.household_data.importing.checking import CheckedExport
from mealplanner.household_data.importing.parts import HOUSEHOLD, TAKEN
from mealplanner.households.models import Household, Member
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import enqueue_unless_queued
from plans.models import MealPlan, StockStart
from plans.pantry.taking import adopt_records

BATCH = 200
NOT_NEW = (
    "This household has data of its own already, and an export goes only into a new one. "
    "Make a new household and import it there."
)


def is_new(household: Household) -> bool:
    """It has nothing but the one person, with no rules, whom every household starts with."""
    people = list(household.members.all())
    others = (part.exported for part in TAKEN if part.model not in (Household, Member, StockStart))
    is_placeholder = len(people) == 1 and not people[0].has_rules
    return is_placeholder and not any(part.rows_of(household.id).exists() for part in others)


def save(export: CheckedExport, household: Household) -> None:
    try:
        with transaction.atomic():
            _save(export, household)
            connection.check_constraints()
    except (IntegrityError, DataError) as fault:
        reason = str(fault).partition("\n")[0][:200]
        raise Refusal(f"The export’s rows do not fit together ({reason}).") from None


def _save(export: CheckedExport, household: Household) -> None:
    household.lock()
    if not is_new(household):
        raise Conflict(NOT_NEW)
    household.members.all().delete()
    StockStart.objects.filter(household=household).delete()
    Household.objects.filter(id=household.id).update(**export.settings)
    household.refresh_from_db()
    _give_jobs(export.rows["plans"], household)
    for part in TAKEN:
        if part is not HOUSEHOLD:
            _insert(part.model, export.rows[part.name])
    adopt_records(household)
    if export.rows["recipes"]:
        enqueue_unless_queued("embed", household=household)


def _give_jobs(plans: list[MealPlan], household: Household) -> None:
    """Every plan has one. A plan that was still being made keeps the meals that it had."""
    ended = {
        "status": Job.Status.DONE,
        "message": "Imported with the household",
        "finished_at": timezone.now(),
    }
    jobs = Job.objects.bulk_create(Job(kind="plan", household=household, **ended) for _ in plans)
    for plan, job in zip(plans, jobs, strict=True):
        plan.job = job


def _insert(model: type[Model], rows: list[Any]) -> None:
    """Django stamps a new row with the present, but tastes and lists depend on when things happened."""
    stamps = [column.name for column in model._meta.concrete_fields if getattr(column, "auto_now_add", False)]
    moments = [{name: getattr(row, name) for name in stamps if getattr(row, name)} for row in rows]
    table: QuerySet[Any] = QuerySet(model)
    table.bulk_create(rows, batch_size=BATCH)
    for row, own in zip(rows, moments, strict=True):
        vars(row).update(own)
    if stamps:
        table.bulk_update(rows, stamps, batch_size=BATCH)
