"""A household that asks for one plan, over HTTP."""

import http.client
import json
from contextlib import closing
from dataclasses import dataclass

from tests.launcher.installation import wait_for


@dataclass
class Cook:
    port: int
    id: int
    token: str
    cookie: str
    plan_id: int = 0
    job_id: int = 0

    def request(self, method, path, body=None):
        headers = {"Content-Type": "application/json", "Prefer": "wait=0"}
        api = path.startswith("/api/")
        headers |= {"Authorization": f"Bearer {self.token}"} if api else {"Cookie": self.cookie}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, body and json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def api(self, method, path, body=None):
        status, answer = self.request(method, f"/api/{path}", body)
        assert 200 <= status < 300, (status, answer)
        return json.loads(answer)

    def ask(self, days=2, **asked):
        dates = {"start_date": "2031-03-03", "end_date": f"2031-03-{2 + days:02}"}
        answer = self.api("POST", "meal-plans", dates | {"source": "new"} | asked)
        self.plan_id, self.job_id = answer["plan"]["id"], answer["job"]["id"]
        return self

    def job(self, job_id=None):
        return self.api("GET", f"jobs/{job_id or self.job_id}")

    def ended(self, job_id=None):
        wait_for(lambda: self.job(job_id)["status"] not in ("queued", "running"))
        return self.job(job_id)

    def plan(self):
        return self.api("GET", f"meal-plans/{self.plan_id}")["plan"]
