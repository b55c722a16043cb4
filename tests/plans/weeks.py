"""Plans made through the API, with their job run on the test's own thread."""

from mealplanner.jobs import runner

MONDAY = "2031-03-03"


def ask(api, **asked):
    return api.post("/api/meal-plans", {"start_date": MONDAY} | asked, headers={"Prefer": "wait=0"})


def make_plan(api, **asked):
    answer = ask(api, **asked)
    assert answer.status_code == 202, answer.content
    runner.run(answer.json()["job"]["id"])
    week = reread(api, answer.json())
    assert week["job"]["status"] == "done", week["job"]
    return week


def reread(api, week):
    return api.get(f"/api/meal-plans/{week['plan']['id']}").json()


def slots_of(week):
    return week["plan"]["slots"]


def foods_of(week):
    return {food for recipe in week["recipes"] for line in recipe["ingredients"] for food in line["foods"]}


def allergens_of(week):
    return {word for recipe in week["recipes"] for word in recipe["allergens"] + recipe["may_contain"]}
