import datetime as dt

from django.utils import timezone

from mealplanner.jobs import pruning, runner
from mealplanner.jobs.models import Event, Job
from plans.models import MealPlan

LONG_AGO = timezone.now() - dt.timedelta(days=40)


def old_plan(household, status, *, ends=None):
    job = Job.objects.create(kind="plan", household=household, status="done", finished_at=LONG_AGO)
    Event.objects.create(job=job, name="complete", data={})
    dates = {"start_date": LONG_AGO.date(), "end_date": ends or LONG_AGO.date()}
    plan = MealPlan.objects.create(household=household, job=job, status=status, **dates)
    MealPlan.objects.filter(id=plan.id).update(created_at=LONG_AGO)
    return plan


def test_old_events_and_abandoned_drafts_go_and_all_else_stays(household):
    old_plan(household, "draft")
    shopped_for = old_plan(household, "draft")
    household.grocery_lists.create(name="Kept", plan=shopped_for)
    kept = {shopped_for, old_plan(household, "active"), old_plan(household, "draft", ends=household.today)}
    waiting = Job.objects.create(kind="plan", household=household, status="waiting", created_at=LONG_AGO)
    question = Event.objects.create(job=waiting, name="status", data={}, created_at=LONG_AGO)

    pruning.prune_if_due()
    runner.run(Job.objects.get(kind="prune").id)
    pruning.prune_if_due()

    assert set(MealPlan.objects.all()) == kept
    assert list(Event.objects.filter(job__household=household)) == [question]
    assert Job.objects.get(kind="prune").status == "done"
