"""The other tests mean little unless the stand-in is as strict as the API."""

import openai
import pytest

from tests.stand_ins.openai_server import OpenAIStandIn

FIELD = {"type": "object", "properties": {"a": {"type": "string"}}}
CALL = {"type": "function_call", "call_id": "c1", "name": "stir", "arguments": "{}"}


def answering(schema, *, strict=True):
    return {"text": {"format": {"type": "json_schema", "name": "dish", "strict": strict, "schema": schema}}}


@pytest.fixture(scope="module")
def sdk():
    with OpenAIStandIn() as model, openai.OpenAI(base_url=model.url, api_key="k", max_retries=0) as client:
        yield client


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (answering(FIELD | {"required": ["a"]}), "additionalProperties"),
        (answering(FIELD | {"additionalProperties": False}), "required"),
        (answering({"type": "array", "items": {"type": "string"}}), "root"),
        (answering(FIELD, strict=False), "not strict"),
        ({"input": [CALL]}, "No tool output"),
        ({"input": [{"type": "reasoning", "id": "rs_1", "summary": []}]}, "not persisted"),
        ({"extra_body": {"response_format": {}}}, "Unknown parameter"),
        ({"temperature": 0.5}, "temperature"),
        ({"model": "gpt-4o-mini", "reasoning": {"effort": "low"}}, "reasoning"),
    ],
)
def test_it_refuses_what_the_api_refuses(sdk, changes, complaint):
    with pytest.raises(openai.BadRequestError, match=complaint):
        sdk.responses.create(**{"model": "gpt-6-luna", "input": "Hello"} | changes)


def test_it_refuses_to_embed_an_empty_string(sdk):
    with pytest.raises(openai.BadRequestError, match="empty"):
        sdk.embeddings.create(model="text-embedding-3-small", input=["leek", ""])


def test_the_sdk_reads_its_answers(sdk):
    assert sdk.responses.create(model="gpt-6-luna", input="Hello").output_text == "Done."
    completion = sdk.chat.completions.create(model="local", messages=[{"role": "user", "content": "Hello"}])
    assert completion.choices[0].message.content == "Done."
