"""Changes made through the API. A meal is named by its place in the plan."""

from mealplanner.jobs import runner
from tests.plans.weeks import reread, slots_of


def address(week, place=None):
    plan = f"/api/meal-plans/{week['plan']['id']}"
    return plan if place is None else f"{plan}/slots/{slots_of(week)[place]['id']}"


def accepted(answer):
    assert answer.status_code == 200, answer.content
    return answer.json()


def change(api, week, place, **fields):
    return accepted(api.patch(address(week, place), fields))


def swap(api, week, place, criteria=""):
    return accepted(api.post(f"{address(week, place)}/swap", {"criteria": criteria}))


def move(api, week, place, target):
    return api.post(f"{address(week, place)}/move", {"to_slot": slots_of(week)[target]["id"]})


def undo(api, week):
    return accepted(api.post(f"{address(week)}/undo"))


def say(api, week, message):
    """Runs the message's job on this thread, and returns the week with the reply."""
    answer = api.post(f"{address(week)}/chat", {"message": message}, headers={"Prefer": "wait=0"})
    assert answer.status_code == 202, answer.content
    job_id = answer.json()["job"]["id"]
    runner.run(job_id)
    job = api.get(f"/api/jobs/{job_id}").json()
    assert job["status"] == "done", job
    return reread(api, week) | job["result"]


def dishes(week):
    return [slot["recipe_id"] for slot in slots_of(week)]


def recipe_at(week, place):
    return next(recipe for recipe in week["recipes"] if recipe["id"] == dishes(week)[place])


def differing(before, after):
    """The places whose dish is another one now."""
    return [n for n, pair in enumerate(zip(dishes(before), dishes(after), strict=True)) if len(set(pair)) > 1]


def seat(api, *members):
    return accepted(api.patch("/api/household", {"members": members}))["members"]


def people(api):
    return {member["name"]: member for member in api.get("/api/household").json()["members"]}
