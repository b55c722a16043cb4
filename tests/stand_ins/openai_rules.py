"""What the OpenAI API refuses, as its documentation and its SDK describe it."""

import inspect
import re

from openai.resources.chat import Completions
from openai.resources.embeddings import Embeddings
from openai.resources.responses import Responses

_CLIENT_ONLY = {"self", "extra_headers", "extra_query", "extra_body", "timeout"}
RESPONSE_PARAMETERS = set(inspect.signature(Responses.create).parameters) - _CLIENT_ONLY
CHAT_PARAMETERS = set(inspect.signature(Completions.create).parameters) - _CLIENT_ONLY
EMBEDDING_PARAMETERS = set(inspect.signature(Embeddings.create).parameters) - _CLIENT_ONLY
REASONING_MODELS = ("gpt-5", "gpt-6", "o1", "o3", "o4")
MODELS_WITH_BREAKPOINTS = ("gpt-5.6", "gpt-6")
_UNSUPPORTED = {"allOf", "oneOf", "not", "if", "then", "else", "default", "uniqueItems", "patternProperties"}
_FORMATS = {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}


class BadRequest(Exception):
    pass


def require(condition, message):
    if not condition:
        raise BadRequest(message)


def unsupported_by(model):
    """The parameters that OpenAI refuses for a model of this name."""
    caching = set() if model.startswith(MODELS_WITH_BREAKPOINTS) else {"prompt_cache_options"}
    if model.startswith(REASONING_MODELS):
        return caching | {"temperature", "max_tokens"}
    return caching | {"reasoning", "reasoning_effort", "include"}


def check_chat_request(body, *, any_schema=False):
    _check_parameters(body, CHAT_PARAMETERS, "messages")
    schema = body.get("response_format", {}).get("json_schema")
    if schema and not any_schema:
        _check_root(schema.get("name"), schema.get("schema"), strict=schema.get("strict"))
    for tool in body.get("tools", ()):
        function = tool.get("function", {})
        _check_root(function.get("name"), function.get("parameters"), strict=function.get("strict"))
    unanswered = set()
    for message in body["messages"]:
        if message["role"] == "tool":
            require(message["tool_call_id"] in unanswered, "A tool's message must answer a tool call.")
            unanswered.remove(message["tool_call_id"])
        else:
            require(not unanswered, f"No tool output found for {unanswered}.")
            require(message.get("content") or message.get("tool_calls"), "A message is empty.")
            unanswered = {call["id"] for call in message.get("tool_calls", ())}
    require(not unanswered, f"No tool output found for {unanswered}.")


def check_response_request(body, *, also_known=()):
    _check_parameters(body, RESPONSE_PARAMETERS | set(also_known), "input")
    require(body.get("max_output_tokens", 16) >= 16, "'max_output_tokens' must be at least 16.")
    require("previous_response_id" not in body, "Previous response not found.")
    if text_format := body.get("text", {}).get("format"):
        _check_root(text_format.get("name"), text_format.get("schema"), strict=text_format.get("strict"))
    for tool in body.get("tools", ()):
        _check_root(tool.get("name"), tool.get("parameters"), strict=tool.get("strict"))
    if not isinstance(body["input"], str):
        _check_history(body["input"])


def check_embedding_request(body):
    _check_parameters(body, EMBEDDING_PARAMETERS, "input")
    texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
    require(all(texts), "'input' cannot hold an empty string.")
    require(len(texts) <= 2048, "'input' holds more than 2048 texts.")


def _check_parameters(body, known, content):
    require(set(body) <= known, f"Unknown parameter: {sorted(set(body) - known)}.")
    for name in ("model", content):
        require(body.get(name), f"Missing or empty parameter: '{name}'.")


def _check_history(items):
    def ids(kind):
        return {item.get("call_id") for item in items if item.get("type") == kind}

    calls, outputs = ids("function_call"), ids("function_call_output")
    require(calls <= outputs, f"No tool output found for function call {calls - outputs}.")
    require(outputs <= calls, f"No tool call found for function call output {outputs - calls}.")
    for item in items:
        if item.get("type") == "reasoning":
            require(item.get("encrypted_content"), "Items are not persisted when `store` is false.")
        if item.get("type") == "function_call_output":
            require(isinstance(item.get("output"), str | list), "A tool's output must be text.")


def _check_root(name, schema, *, strict):
    require(re.fullmatch(r"[\w-]{1,64}", name or "", re.ASCII), f"Invalid name {name!r}.")
    require(strict is True, f"The schema of {name} is not strict.")
    require(schema and schema.get("type") == "object", f"The root of {name} must be an object.")
    _check_schema(schema, name)


def _check_schema(node, path):
    require(not _UNSUPPORTED & set(node), f"{path}: {_UNSUPPORTED & set(node)} is not permitted.")
    require({"type", "anyOf", "$ref"} & set(node), f"{path}: a schema must have a 'type'.")
    require(node.get("format", "date") in _FORMATS, f"{path}: unsupported format.")
    fields = node.get("properties", {})
    if node.get("type") == "object":
        require(node.get("additionalProperties") is False, f"{path}: 'additionalProperties' must be false.")
        require("properties" in node, f"{path}: an object needs 'properties'.")
        require(set(node.get("required", ())) == set(fields), f"{path}: every field must be required.")
    for name, child in (fields | node.get("$defs", {})).items():
        _check_schema(child, f"{path}.{name}")
    for child in node.get("anyOf", ()):
        _check_schema(child, path)
    if node.get("type") == "array":
        _check_schema(node.get("items", {}), f"{path}[]")
