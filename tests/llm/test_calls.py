import socket
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from mealplanner.jobs.models import Job
from mealplanner.llm.attempts import Attempt
from mealplanner.llm.embeddings import embed
from mealplanner.llm.failures import Fault
from mealplanner.llm.models import ModelCall
from tests.launcher.installation import wait_for
from tests.llm.conftest import failure_of
from tests.stand_ins import openai_replies as replies
from tests.stand_ins.openai_replies import Failure, Raw


@pytest.mark.parametrize("api", ["responses", "chat"])
def test_each_way_of_failing_is_one_request_and_one_named_row(model, asking, settings, api):
    settings.MODEL_API = api
    cases = [
        (replies.OUT_OF_CREDIT, Fault.OUT_OF_CREDIT),
        (replies.BAD_KEY, Fault.BAD_KEY),
        (replies.NO_ACCESS, Fault.NO_ACCESS),
        (replies.UNKNOWN_MODEL, Fault.UNKNOWN_MODEL),
        (Failure(400, "invalid_request_error"), Fault.BAD_REQUEST),
        (Raw(b'{"error": {"code": 402, "message": "Pay up."}}'), Fault.OUT_OF_CREDIT),
        (replies.TRUNCATE, Fault.TRUNCATED),
        (replies.Truncated("completed"), Fault.TRUNCATED),
        (replies.Refusal("No.\x00\ud800"), Fault.REFUSED),
        (replies.NONSENSE, Fault.REJECTED),
        ('{"title": "\\ud800"}', Fault.REJECTED),
        (Raw(b"<html>Bad gateway</html>"), Fault.DOWN),
        (Raw(b"[]"), Fault.DOWN),
        (
            Raw(b'{"output": [1, {"content": null}], "choices": [{"message": 1}], "usage": "x"}'),
            Fault.REJECTED,
        ),
        (Raw(b'{"status": "failed"}'), Fault.DOWN),
    ]
    model.script("dish", *(reply for reply, _ in cases))

    assert [failure_of(asking).fault for _ in cases] == [fault for _, fault in cases]
    assert len(model.requests()) == len(cases)
    rows = ModelCall.objects.order_by("id")
    assert [row.outcome for row in rows] == [fault.name.lower() for _, fault in cases]


@pytest.mark.parametrize("reply", [replies.HANG, replies.TRICKLE], ids=["hang", "trickle"])
def test_the_timeout_covers_the_whole_call_and_hangs_up(model, asking, settings, reply):
    asking()
    model.script("dish", reply)
    settings.MODEL_TIMEOUT = 0.6

    assert failure_of(asking).fault == Fault.TIMEOUT
    wait_for(lambda: model.requests()[1].hung_up, 10)


def test_a_server_that_is_not_listening_is_down(asking, settings):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        settings.OPENAI_BASE_URL = f"http://127.0.0.1:{unanswered.getsockname()[1]}/v1"

        assert failure_of(asking).fault == Fault.DOWN


def test_the_key_is_sent_and_never_recorded(model, asking):
    model.script("dish", Failure(401, "bad", "Bad key sk-stand-in"), Failure(400, "bad", "Odd: sk-stand-in"))
    failure_of(asking), failure_of(asking)

    assert model.requests()[0].headers["authorization"] == "Bearer sk-stand-in"
    assert "sk-stand-in" not in str(list(ModelCall.objects.values()))


def test_llama_cpp_gets_the_schema_where_it_looks_for_it(model, asking):
    model.llama_cpp = True
    asking()

    body = model.requests()[0].body
    assert body["response_format"]["json_schema"]["schema"] == body["text"]["format"]["schema"]


def test_an_idempotency_key_belongs_to_one_attempt_at_one_thing(model, asking):
    for subject, attempt in (("a", 1), ("a", 1), ("a", 2), ("b", 1)):
        asking(subject=subject, attempt=Attempt(attempt))

    keys = [request.key for request in model.requests()]
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3
    assert [row.idempotency_key for row in ModelCall.objects.order_by("id")] == keys


def test_the_ledger_has_tokens_cost_and_time_of_used_and_wasted_calls(model, asking, model_lease):
    model.script("dish", replies.Slow(0.1, replies.NONSENSE))
    failure_of(asking), asking()

    wasted, used = ModelCall.objects.order_by("id")
    assert wasted.seconds >= 0.1
    for row in (wasted, used):
        assert (
            row.cost_usd
            == (row.input_tokens * Decimal("0.1") + row.output_tokens * Decimal("0.5")) / 10**6
            > 0
        )
    job = Job.objects.get(id=model_lease.job.id)
    assert (job.calls, job.cost_usd) == (2, wasted.cost_usd + used.cost_usd)
    assert job.output_tokens == wasted.output_tokens + used.output_tokens


def test_one_call_at_an_unknown_price_makes_the_total_unknown(asking, settings, model_lease):
    for settings.MODEL in ("unpriced", "gpt-6-luna"):
        asking()

    assert [row.cost_usd is None for row in ModelCall.objects.order_by("id")] == [True, False]
    assert Job.objects.get(id=model_lease.job.id).cost_usd is None


def test_more_calls_can_wait_than_there_are_database_connections(model, asking, asking_in_a_thread):
    asking()
    held = replies.Held({"title": "Stew"})
    model.always("dish", held)

    with ThreadPoolExecutor(20) as threads:
        answers = threads.map(asking_in_a_thread, range(20))
        try:
            wait_for(lambda: model.at_once == 20, 20)
            assert ModelCall.objects.filter(outcome="started").count() == 20
        finally:
            held.release.set()

    assert list(answers) == ["Stew"] * 20


def test_embeddings_come_in_order_and_an_empty_text_is_no_error(model):
    one, empty, again = embed(["leek", "", "leek"], dimensions=384, household_id=None, job_id=None)

    assert one == again != empty
    assert len(empty) == 384
    assert ModelCall.objects.get().cost_usd > 0


@pytest.mark.parametrize(
    "body",
    [
        b"{}",
        b'{"data": [{"index": 0, "embedding": [1]}]}',
        b'{"data": [{"index": 0, "embedding": [1, NaN]}]}',
    ],
)
def test_missing_or_misshapen_vectors_are_rejected(model, body):
    model.script("embedding", Raw(body))

    failure = failure_of(lambda: embed(["leek"], dimensions=2, household_id=None, job_id=None))

    assert failure.fault == Fault.REJECTED
