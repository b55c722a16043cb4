"""Recipes for tests to add."""

from mealplanner.jobs import runner
from mealplanner.jobs.models import Job

STEW = {
    "title": "Harbour lentil stew",
    "servings": 2,
    "meal_types": ["dinner"],
    "prep_time_minutes": 10,
    "cook_time_minutes": 20,
    "ingredients": ["200 g red lentils", "2 carrots, diced", "1 tbsp olive oil"],
    "instructions": ["Soften the carrots in the oil.", "Add the lentils and water, and simmer."],
}


def add_recipe(api, **changes):
    answer = api.post("/api/recipes", STEW | changes)
    assert answer.status_code == 201, answer.content
    return answer.json()


def titles_found(api, q="", **filters):
    answer = api.get("/api/recipes", {"q": q, "page_size": 200, **filters})
    assert answer.status_code == 200, answer.content
    return [recipe["title"] for recipe in answer.json()["results"]]


def run_queued_jobs():
    for job in Job.objects.filter(status=Job.Status.QUEUED).order_by("id"):
        runner.run(job.id)
