import json

from mealplanner.jobs import runner
from tests.jobs.test_api import events_of

AT_ONCE = {"Prefer": "wait=0"}


def start_discovery(api, craving="stew"):
    return api.post("/api/discoveries", {"cuisine_type": craving}, headers=AT_ONCE).json()["id"]


class Walk:
    """One discovery through the API. Its job is run afresh for each step, as after a restart."""

    def __init__(self, api, **asked):
        started = api.post("/api/discoveries", asked or {"cuisine_type": "stew"}, headers=AT_ONCE)
        assert started.status_code == 202, started.content
        self.api, self.id, self.job_id = api, started.json()["id"], started.json()["job"]["id"]
        self.path = f"/api/discoveries/{self.id}"
        self.run()

    def run(self):
        runner.run(self.job_id)
        self.now = self.api.get(self.path).json()
        self.event, self.data = self.now["event"], self.now["data"]
        return self

    def send(self, given, **more):
        return self.api.post(f"{self.path}/resume", {"input": given, **more}, headers=AT_ONCE)

    def say(self, *answers):
        for given in answers:
            sent = self.send(given)
            assert sent.status_code in (200, 202), sent.content
            self.run()
        return self

    def events(self, **headers):
        stream = events_of(self.api.get(f"{self.path}/events", headers=headers))
        return [(event["event"], json.loads(event["data"])) for event in stream]

    def names(self):
        return [name for name, _ in self.events()]

    def urls(self):
        return [option["recipe_url"] for option in self.data["options"]]

    def texts(self):
        return [item["text"] for item in self.data["items"]]
