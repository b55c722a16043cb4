from concurrent.futures import ThreadPoolExecutor

import pytest

from mealplanner.llm import negotiation
from mealplanner.llm.failures import Fault
from mealplanner.llm.models import ModelCall
from tests.llm.conftest import failure_of
from tests.stand_ins import openai_replies as replies

ONLY_CHAT = {"chat/completions"}


def test_calls_that_start_together_find_out_once_and_lose_no_attempt(model, asking_in_a_thread, monkeypatch):
    monkeypatch.setattr(negotiation, "HEAD_START_SECONDS", 20)
    model.apis, model.unsupported = ONLY_CHAT, {"store"}

    with ThreadPoolExecutor(5) as threads:
        assert list(threads.map(asking_in_a_thread, range(5))) == ["Soup"] * 5

    assert model.turned_away == ["responses", "store"]
    assert list(ModelCall.objects.values_list("outcome", "attempt")) == [("used", 1)] * 5


def test_an_unknown_model_is_not_taken_for_a_missing_api(model, asking):
    model.script("dish", replies.UNKNOWN_MODEL)

    assert failure_of(asking).fault == Fault.UNKNOWN_MODEL
    asking()

    assert [request.api for request in model.requests()] == ["responses"] * 2


def test_a_server_that_was_away_or_has_changed_is_found_out_again(model, asking):
    model.apis = set()
    assert failure_of(asking).fault == Fault.NO_API

    for model.apis in ({"responses", "chat/completions"}, ONLY_CHAT, {"responses"}):
        asking()

    assert [request.api for request in model.requests()] == ["responses", "chat/completions", "responses"]


def test_the_setting_allows_one_api_only(model, asking, settings):
    settings.MODEL_API, model.apis = "responses", ONLY_CHAT

    assert failure_of(asking).fault == Fault.NO_API
    assert model.turned_away == ["responses"]


@pytest.mark.parametrize(
    ("name", "api", "unsupported", "kept"),
    [
        ("deployment", "chat", {"temperature", "max_tokens"}, {"max_completion_tokens", "reasoning_effort"}),
        ("gpt-6-luna", "chat", {"max_completion_tokens", "reasoning_effort"}, {"max_tokens"}),
        ("gpt-6-luna", "responses", {"reasoning", "prompt_cache_options"}, {"max_output_tokens", "text"}),
    ],
)
def test_a_refused_parameter_is_sent_once(model, asking, settings, name, api, unsupported, kept):
    settings.MODEL, settings.MODEL_API, model.unsupported = name, api, unsupported

    assert [asking(), asking()] == ["Soup", "Soup"]

    assert sorted(model.turned_away) == sorted(unsupported)
    assert kept <= set(model.requests()[1].body)


def test_a_parameter_is_kept_if_dropping_it_did_not_help(model, asking):
    model.script(
        "dish", *[replies.Failure(400, "too_long", "The input and max_output_tokens are too long.")] * 2
    )

    assert failure_of(asking).fault == Fault.BAD_REQUEST
    asking()

    assert ["max_output_tokens" in request.body for request in model.requests()] == [True, False, True]
