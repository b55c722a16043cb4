import datetime as dt
import threading
from functools import partial

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from mealplanner.errors import Busy
from mealplanner.households import accounts
from mealplanner.jobs import queue, runner
from mealplanner.jobs.models import Job
from mealplanner.repeats import answers, attempts
from mealplanner.repeats.models import Write
from plans.models import PantryItem
from tests.fixtures.people import api_client
from tests.jobs.handlers import at_once
from tests.web.refusals import assert_refused

KEYED = {"Idempotency-Key": "once", "Prefer": "wait=0"}


def stock(api, line="200 g leeks"):
    return api.post("/api/pantry", {"lines": [line]}, headers=KEYED)


def stocked():
    return sum(PantryItem.objects.values_list("grams", flat=True))


def test_requests_at_once_act_once_and_get_one_answer(user):
    sent = at_once(*[partial(stock, api_client(user)) for _ in range(6)])

    assert len({(answer.status_code, answer.content) for answer in sent}) == 1
    assert stocked() == 200


def test_a_repeat_that_cannot_wait_for_the_first_is_told_and_does_nothing(user, api, monkeypatch):
    acted, told, seal = threading.Event(), threading.Event(), answers.seal

    def slow_seal(*arguments):
        acted.set()
        assert told.wait(30)
        return seal(*arguments)

    def repeat():
        assert acted.wait(30)
        try:
            return stock(api)
        finally:
            told.set()

    monkeypatch.setattr(answers, "seal", slow_seal)
    monkeypatch.setattr(attempts, "WAIT_SECONDS", 0)

    first, second = at_once(partial(stock, api_client(user)), repeat)

    assert (second.status_code, second["Retry-After"]) == (429, "2")
    assert stock(api).content == first.content and stocked() == 200


def test_a_key_is_refused_for_another_body_or_route(api):
    stock(api)

    assert_refused(stock(api, "300 g leeks"), status=409, field="Idempotency-Key")
    assert_refused(api.post("/api/grocery-lists", {}, headers=KEYED), status=409, field="Idempotency-Key")
    assert stocked() == 200


def test_a_key_is_shared_by_a_households_accounts_and_by_no_other(api, household, stranger):
    partner = accounts.add_user(username="sam")
    partner.household = household
    partner.save()

    assert stock(api).content == stock(api_client(partner)).content != stock(stranger).content
    assert stocked() == 400


def test_a_refusal_leaves_the_key_unused(api):
    assert api.post("/api/pantry", {"lines": 3}, headers=KEYED).status_code == 400

    assert stock(api).status_code < 300 and stocked() == 200


@pytest.mark.parametrize("error", [RuntimeError, OperationalError])
@pytest.mark.parametrize(
    "step", ["rest_framework.views.APIView.finalize_response", f"{answers.__name__}.seal"]
)
def test_a_crash_after_the_change_takes_it_back_and_leaves_the_key_unused(api, monkeypatch, step, error):
    def crash(*arguments, **named):
        assert stocked() == 200
        raise error

    api.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(step, crash)
        assert stock(api).status_code >= 500

    assert stocked() == 0
    assert stock(api).status_code < 300 and stocked() == 200


def give_up_waiting():
    raise Busy


def deadlock():
    with connection.cursor() as cursor:
        cursor.execute("DO $$ BEGIN RAISE deadlock_detected; END $$")


@pytest.mark.parametrize(("trouble", "status"), [(give_up_waiting, 503), (deadlock, 409)])
def test_a_request_that_is_told_to_try_again_after_its_change_has_changed_nothing(
    api, monkeypatch, trouble, status
):
    def answer(*arguments, **named):
        assert stocked() == 200
        trouble()

    api.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("plans.api.pantry.Response", answer)
        assert stock(api).status_code == status

    assert stock(api).status_code < 300 and stocked() == 200


def test_a_request_cut_off_while_it_waits_gives_its_job_as_it_is_now(api, monkeypatch):
    def send():
        return api.post("/api/recipes/import", {"text": "Toast\nIngredients\n2 slices bread"}, headers=KEYED)

    api.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("recipes.api.importing.job_response", None)
        assert send().status_code == 500
    job = Job.objects.get(kind="import")
    assert send().status_code == 202

    runner.run(job.id)

    assert (send().status_code, send().json()["job"]["id"]) == (200, job.id)


def test_a_queued_line_is_the_same_request_when_it_is_older_and_has_been_ticked(api):
    items = f"/api/grocery-lists/{api.post('/api/grocery-lists', {}).json()['id']}/items"
    api.post(items, {"text": "2 lemons", "seconds_ago": 1, "checked": False}, headers=KEYED)

    again = api.post(items, {"text": "2 lemons", "seconds_ago": 9, "checked": True}, headers=KEYED)

    assert (again.status_code, again.json()["quantity"], again.json()["checked"]) == (201, 2, False)


def test_a_key_costs_a_tick_two_queries_and_a_read_none(api):
    shopping = f"/api/grocery-lists/{api.post('/api/grocery-lists', {}).json()['id']}"
    item = f"{shopping}/items/{api.post(f'{shopping}/items', {'text': '2 lemons'}).json()['id']}"

    def extra(request):
        counts = []
        for headers in ({}, {}, KEYED):
            with CaptureQueriesContext(connection) as queries:
                assert request(headers=headers).status_code == 200
            counts.append(sum("SAVEPOINT" not in query["sql"] for query in queries))
        return counts[2] - counts[1]

    assert extra(partial(api.get, shopping)) == 0
    assert extra(partial(api.patch, item, {"checked": True})) == 2


def test_a_secret_answer_opens_only_for_the_token_that_asked(user, api):
    first = api.post("/api/calendar", headers=KEYED)

    assert api.post("/api/calendar", headers=KEYED).json() == first.json()
    assert_refused(api_client(user).post("/api/calendar", headers=KEYED), status=409)
    assert api.get(first.json()["url"]).status_code == 200


def test_an_assistants_call_acts_once_and_its_refusal_leaves_the_key_unused(api, monkeypatch):
    def start(**arguments):
        call = {"name": "start_plan", "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        headers = KEYED | {"Accept": "application/json, text/event-stream"}
        return api.post("/mcp", body, headers=headers).json()["result"]

    monkeypatch.setattr("mealplanner.assistants.reading.DEFAULT_WAIT", 0)

    assert start(meals_per_day=99)["isError"]
    assert start() == start() and Job.objects.filter(kind="plan").count() == 1


def test_keys_are_forgotten_after_thirty_days(api, stranger):
    stock(api)
    Write.objects.update(created_at=timezone.now() - dt.timedelta(days=31))
    stock(stranger)

    runner.run(queue.enqueue("prune", household=None).id)

    assert Write.objects.count() == 1
