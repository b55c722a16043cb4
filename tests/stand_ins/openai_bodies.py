"""The bodies of the OpenAI stand-in's answers, in each API. Four characters count as a token."""

import json
import uuid

from tests.stand_ins import openai_answers as answers
from tests.stand_ins.openai_replies import Refusal, ToolCalls, Truncated

SHORTEST_CACHED = 1024
_CAPS = ("max_output_tokens", "max_completion_tokens", "max_tokens")


def body_of(reply, request, model):
    if request.api == "embeddings":
        return _embeddings(request.body)
    said = _good(request) if reply is None else reply
    ending, written = "completed", _tokens(said.calls if isinstance(said, ToolCalls) else str(said))
    if isinstance(reply, Truncated):
        whole = _text(_good(request))
        said, ending = whole[: len(whole) // 2], reply.status
        written = next(request.body[name] for name in _CAPS if name in request.body)
    sent, details = _input_usage(request, model.cache)
    if request.api == "responses":
        reasons = "temperature" in model.unsupported_by(request.body["model"])
        body = _response(said, ending, request.body, reasons=reasons)
        usage = {"input_tokens": sent, "input_tokens_details": details, "output_tokens": written}
    else:
        body = _completion(said, ending)
        usage = {"prompt_tokens": sent, "prompt_tokens_details": details, "completion_tokens": written}
    return body | {"model": request.body["model"], "usage": usage | {"total_tokens": sent + written}}


def _good(request):
    good = answers.BY_PURPOSE.get(request.purpose)
    return good(request.facts) if good else "Done."


def _input_usage(request, cache):
    """As on OpenAI's newer models, a cache matches only up to a breakpoint."""
    body, messages = request.body, request.messages
    fixed = [body.get(name) for name in ("instructions", "tools", "text", "response_format")]
    details = {"cached_tokens": 0, "cache_write_tokens": 0}
    marks = [n for n, message in enumerate(messages, 1) if "prompt_cache_breakpoint" in json.dumps(message)]
    prefix = [fixed, messages[: max(marks, default=0)]]
    if marks and _tokens(prefix) >= SHORTEST_CACHED:
        key = json.dumps(prefix)
        details["cached_tokens" if key in cache else "cache_write_tokens"] = _tokens(prefix)
        cache.add(key)
    return _tokens([fixed, messages]), details


def _embeddings(body):
    vectors = [answers.vector(text, body.get("dimensions", 1536)) for text in body["input"]]
    data = [{"object": "embedding", "index": n, "embedding": vector} for n, vector in enumerate(vectors)]
    usage = {"prompt_tokens": _tokens(body["input"]), "total_tokens": _tokens(body["input"])}
    return {"object": "list", "model": body["model"], "data": data, "usage": usage}


def _response(said, status, body, *, reasons):
    output = _output(said)
    if reasons:
        sealed = "sealed" if "reasoning.encrypted_content" in body.get("include", ()) else None
        output.insert(0, {"type": "reasoning", "id": _id("rs"), "summary": [], "encrypted_content": sealed})
    return {
        "id": _id("resp"),
        "object": "response",
        "status": status,
        "incomplete_details": {"reason": "max_output_tokens"} if status == "incomplete" else None,
        "output": output,
    }


def _output(said):
    if isinstance(said, ToolCalls):
        return [
            {"type": "function_call", "call_id": _id("call"), "name": name, "arguments": _text(arguments)}
            for name, arguments in said.calls
        ]
    if isinstance(said, Refusal):
        part = {"type": "refusal", "refusal": said.words}
    else:
        part = {"type": "output_text", "text": _text(said), "annotations": []}
    return [
        {"type": "message", "id": _id("msg"), "role": "assistant", "status": "completed", "content": [part]}
    ]


def _completion(said, status):
    message = {"role": "assistant", "content": None, "refusal": None}
    ending = "length" if status == "incomplete" else "stop"
    if isinstance(said, ToolCalls):
        ending = "tool_calls"
        message["tool_calls"] = [
            {"id": _id("call"), "type": "function", "function": {"name": name, "arguments": _text(arguments)}}
            for name, arguments in said.calls
        ]
    elif isinstance(said, Refusal):
        message["refusal"] = said.words
    else:
        message["content"] = _text(said)
    choice = {"index": 0, "message": message, "finish_reason": ending}
    return {"id": _id("chatcmpl"), "object": "chat.completion", "choices": [choice]}


def _text(value):
    return value if isinstance(value, str) else json.dumps(value)


def _tokens(value):
    return len(json.dumps(value)) // 4


def _id(prefix):
    return f"{prefix}_{uuid.uuid4().hex}"
