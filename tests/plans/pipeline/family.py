"""Plans through the API, as a family would."""

from dataclasses import dataclass

from mealplanner.llm.models import ModelCall
from plans.models import Draft
from tests.launcher.installation import wait_for
from tests.stand_ins.openai_answers import draft


@dataclass
class Planned:
    body: dict

    def __post_init__(self):
        self.plan, self.job = self.body["plan"], self.body["job"]
        self.slots = [slot for slot in self.plan["slots"] if slot["enabled"]]
        self.notice = self.plan["notice"]
        self.recipes = {recipe["id"]: recipe for recipe in self.body["recipes"]}
        self.recipe_ids = [slot["recipe_id"] for slot in self.slots]
        self.sources = [slot["source"] for slot in self.slots]
        self.titles = [self.recipes[id]["title"] if id else None for id in self.recipe_ids]

    @property
    def draft(self):
        return Draft.objects.get(plan_id=self.plan["id"])

    def outcomes(self, purpose):
        calls = ModelCall.objects.filter(job_id=self.job["id"], purpose=purpose)
        return list(calls.order_by("id").values_list("outcome", flat=True))


class Family:
    def __init__(self, api):
        self.api = api

    def is_one(self, **member):
        answer = self.api.patch("/api/household", {"members": [{"name": "Wilhelmina", **member}]})
        assert answer.status_code == 200, answer.content

    def start(self, *, days=7, **asked):
        dates = {"start_date": "2031-03-03", "end_date": f"2031-03-{2 + days:02}"}
        # Notes that name a day keep each dish on the day that it was drafted for.
        asked.setdefault("notes", "We shop on Saturday.")
        answer = self.api.post("/api/meal-plans", dates | asked, headers={"Prefer": "wait=0"})
        assert answer.status_code in (201, 202), answer.content
        return Planned(answer.json())

    def plan(self, **asked):
        return self.finished(self.start(**asked))

    def finished(self, planned):
        wait_for(lambda: self.job(planned)["status"] not in ("queued", "running"), 90)
        planned = self.look(planned)
        assert planned.job["status"] == "done", planned.job
        return planned

    def look(self, planned):
        return Planned(self.api.get(f"/api/meal-plans/{planned.plan['id']}").json())

    def job(self, planned):
        return self.api.get(f"/api/jobs/{planned.job['id']}").json()

    def cancel(self, planned):
        assert self.api.post(f"/api/jobs/{planned.job['id']}/cancel").status_code == 200

    def retry(self, planned):
        answer = self.api.post(f"/api/jobs/{planned.job['id']}/retry", headers={"Prefer": "wait=0"})
        assert answer.status_code in (200, 202), answer.content
        return self.finished(planned)


def drafting(*titles):
    """A reply that gives the first slots these titles."""
    return lambda request: draft(request.facts, titles)
