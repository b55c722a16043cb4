"""Writing requests and reading replies, with no server."""

import datetime as dt
from decimal import Decimal
from email.utils import format_datetime

import pytest

from mealplanner.llm.apis import chat, responses
from mealplanner.llm.apis.errors import failure_of
from mealplanner.llm.apis.exchange import Format, Request, Usage
from mealplanner.llm.apis.parameters import Parameters, refused_parameter
from mealplanner.llm.failures import Fault, Rejected
from mealplanner.llm.prices import cost_of
from mealplanner.llm.shapes import read_answer, strict_schema
from tests.llm.conftest import Dish

FORMAT = Format("dish", strict_schema(Dish), None)
REQUEST = Request("Name a dish.", {"meal": "lunch"}, 100, {"foods": ["leek"]}, FORMAT)
PLAIN = Parameters(frozenset(), llama_cpp=False)


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"title": "Soup"}\n```',
        'Here is {your} dish:\r\n```JSON\r\n{"title": "Soup"}\r\n```\r\nEnjoy {it}!',
        '```{"title": "Soup"}',
        'Certainly! {"title": "Soup"} Enjoy.',
        '<think>Perhaps ```{"title": "Stew"}```?</think>\n{"title": "Soup"}',
        '{"title": "Soup", "note": "``` </think> {}"}',
    ],
)
def test_json_is_found_in_a_fence_or_among_remarks(text):
    assert read_answer(Dish, text).title == "Soup"


@pytest.mark.parametrize(
    "text", ["", "```json\n```", '```json\n{"title": "So', '{"title": "A"} {"title": "B"}']
)
def test_no_answer_half_of_one_or_two_are_rejected(text):
    with pytest.raises(Rejected):
        read_answer(Dish, text)


@pytest.mark.parametrize(
    ("status", "error", "fault"),
    [
        (404, "404 page not found", Fault.NO_API),
        (404, "", Fault.NO_API),
        (404, "<html>Not found. See our models/ page.</html>", Fault.NO_API),
        (404, {"message": "Invalid URL (POST /v1/responses)"}, Fault.NO_API),
        (405, {"detail": "Method Not Allowed"}, Fault.NO_API),
        (501, None, Fault.NO_API),
        (400, {"message": "This model does not support the Responses API."}, Fault.NO_API),
        (404, {"message": 'model "llama9" not found, try pulling it first'}, Fault.UNKNOWN_MODEL),
        (404, {"code": "DeploymentNotFound", "message": "Gone."}, Fault.UNKNOWN_MODEL),
        (404, {"message": "No endpoints found for gpt-6-luna."}, Fault.UNKNOWN_MODEL),
        (404, [{"error": {"code": 404, "message": "models/gem is not found"}}], Fault.UNKNOWN_MODEL),
        (400, {"message": "x/y is not a valid model ID"}, Fault.UNKNOWN_MODEL),
        (403, {"code": "model_not_found", "message": "No access."}, Fault.NO_ACCESS),
        (403, {"code": "invalid_api_key", "message": "Not for this model."}, Fault.BAD_KEY),
        (403, "Forbidden", Fault.BAD_KEY),
        (400, [{"error": {"message": "Please pass a valid API key"}}], Fault.BAD_KEY),
        (400, {"message": "Your credit balance is too low."}, Fault.OUT_OF_CREDIT),
        (429, {"type": "insufficient_quota"}, Fault.OUT_OF_CREDIT),
        (429, "Slow down", Fault.RATE_LIMITED),
        (529, {"type": "overloaded_error"}, Fault.SERVER_ERROR),
    ],
)
def test_each_servers_errors_are_told_apart(status, error, fault):
    assert failure_of(status, error, {}).fault == fault


def test_retry_after_is_a_number_or_a_date():
    def seconds(value, name="retry-after"):
        return failure_of(503, "", {name: value}).retry_after

    assert [seconds(value) for value in ("1.5", "soon", "-1", "nan", "")] == [1.5, 0, 0, 0, 0]
    assert seconds("250", "retry-after-ms") == 0.25
    assert seconds(format_datetime(dt.datetime.now(dt.UTC) + dt.timedelta(days=2), usegmt=True)) > 86400


@pytest.mark.parametrize(
    ("complaint", "parameter"),
    [
        ("temperature is not supported with reasoning models", "temperature"),
        ("'max_tokens' is not supported. Use 'max_completion_tokens' instead.", "max_tokens"),
        ('"llama3" does not support thinking', "reasoning_effort"),
        ('Unknown name "store": Cannot find field.', "store"),
        ("This response_format type is unavailable now", "response_format"),
        ("The prompt is longer than the context.", None),
    ],
)
def test_a_refusal_names_the_parameter_to_drop(settings, complaint, parameter):
    settings.MODEL = "local"
    body = chat.write(REQUEST, PLAIN) | {"reasoning_effort": "low"}

    assert refused_parameter(body, complaint) == parameter


@pytest.mark.parametrize(
    ("name", "setting", "effort", "temperature", "cap"),
    [
        ("gpt-6-luna", "auto", "low", None, 100),
        ("gpt-6-luna", "none", "none", None, 100),
        ("gpt-4o-mini", "auto", None, 0.8, 100),
        ("qwen3", "none", "none", 0.8, 100),
        ("my-deployment", "high", "high", None, 400),
    ],
)
def test_the_reasoning_setting_overrides_the_models_name(settings, name, setting, effort, temperature, cap):
    settings.MODEL, settings.MODEL_REASONING = name, setting

    new, old = responses.write(REQUEST, PLAIN), chat.write(REQUEST, PLAIN)

    assert new.get("reasoning", {}).get("effort") == old.get("reasoning_effort") == effort
    assert new.get("temperature") == old.get("temperature") == temperature
    assert new["max_output_tokens"] == old.get("max_tokens", old.get("max_completion_tokens")) == cap


def test_only_other_servers_get_the_schema_in_the_instructions_too(settings):
    settings.OPENAI_BASE_URL = ""
    assert responses.write(REQUEST, PLAIN)["instructions"] == "Name a dish."

    settings.OPENAI_BASE_URL = "http://127.0.0.1/v1"
    assert '"required":["title"]' in responses.write(REQUEST, PLAIN)["instructions"]
    assert '"required":["title"]' in chat.write(REQUEST, PLAIN)["messages"][0]["content"]


def test_a_model_without_breakpoints_gets_one_message_that_starts_with_what_is_shared(settings):
    settings.MODEL = "local"

    assert chat.write(REQUEST, PLAIN)["messages"][1:] == [
        {"role": "user", "content": '{"foods":["leek"],"meal":"lunch"}'}
    ]


def test_a_tool_call_with_no_id_gets_one_and_keeps_its_signature():
    call = {"id": "", "function": {"name": "stir", "arguments": {"times": 2}}, "extra_content": "signed"}

    reply = chat.read({"choices": [{"message": {"tool_calls": [call]}}]})

    (replayed,) = reply.replay[0]["tool_calls"]
    assert reply.calls[0].id == replayed["id"] != ""
    assert (reply.calls[0].arguments, replayed["extra_content"]) == ('{"times": 2}', "signed")


def test_reasoning_that_is_not_encrypted_is_not_replayed():
    call = {"type": "function_call", "call_id": "c", "name": "stir"}

    assert responses.read({"output": [{"type": "reasoning"}, call | {"id": "fc"}]}).replay == [call]


def test_cache_reads_cache_writes_and_hidden_thinking_are_each_priced():
    details = {"cached_tokens": 600_000, "cache_write_tokens": 200_000}
    counts = {"prompt_tokens": 10**6, "completion_tokens": 1000, "total_tokens": 10**6 + 2000}

    usage = chat.read({"usage": counts | {"prompt_tokens_details": details}}).usage

    assert usage == Usage(10**6, 600_000, 200_000, 2000)
    assert cost_of("gpt-6-luna", usage) == Decimal("0.052")  # 0.02 + 0.006 + 0.025 + 0.001
