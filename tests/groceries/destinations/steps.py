"""Destinations used through the API, with each job run on the test's own thread."""

from django.test import override_settings

from mealplanner.jobs import runner

NO_WAIT = {"Prefer": "wait=0"}


def finished(api, answer):
    assert answer.status_code == 202, answer.content
    job_id = answer.json().get("job", answer.json())["id"]
    runner.run(job_id)
    return api.get(f"/api/jobs/{job_id}").json()


def connect(api, **fields):
    answer = api.post("/api/destinations", fields, headers=NO_WAIT)
    finished(api, answer)
    return api.get(f"/api/destinations/{answer.json()['id']}").json()


def unchecked_destination(api, name="Tasks"):
    """One whose job is never run, so nothing is contacted."""
    login = {"url": "http://127.0.0.1/dav", "username": name, "password": "secret", "name": name}
    with override_settings(ALLOW_PRIVATE_HOSTS=["127.0.0.1"]):
        return api.post("/api/destinations", login, headers=NO_WAIT).json()


def send(shopping, destination, **fields):
    asked = {"destination_id": destination["id"]} | fields
    return finished(shopping.api, shopping.api.post(f"{shopping.address}/send", asked, headers=NO_WAIT))


def sync(shopping):
    return finished(shopping.api, shopping.api.post(f"{shopping.address}/sync", headers=NO_WAIT))


def retry(api, job):
    return finished(api, api.post(f"/api/jobs/{job['id']}/retry", headers=NO_WAIT))
