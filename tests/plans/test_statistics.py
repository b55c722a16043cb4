from django.test import Client

from mealplanner.households import accounts
from mealplanner.jobs.models import Job
from plans.admin.statistics import planning_measures


def test_the_dashboard_and_timeline_show_what_two_plans_did(api, household, worker, model):
    model.script("recipe", "not a recipe")
    week = api.post("/api/meal-plans", {"source": "new", "enabled_days": ["monday", "friday"]}).json()
    Job.objects.create(kind="plan", household=household, status="failed")
    admin = Client()
    admin.force_login(accounts.add_user(username="keeper", admin=True))

    figures = {series.measure.name: series.overall for series in planning_measures(7)}

    assert figures.pop("Duration") > 0
    assert figures == {
        "Success rate": 0.5,
        "Match rate": 0,
        "Chunks": 1,
        "Retry rate": 0.5,
        "Cost per plan": week["job"]["usage"]["cost_usd"],
    }
    assert admin.get("/admin/plans/mealplan/dashboard/?days=7").text.count("<rect x=") == 6
    timeline = admin.get(f"/admin/jobs/job/{week['job']['id']}/change/").text
    assert (
        timeline.index("attempt 1: rejected")
        < timeline.index("attempt 2: used")
        < timeline.rindex("Complete")
    )
