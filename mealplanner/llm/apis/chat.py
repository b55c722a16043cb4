"""The chat completions API."""

import uuid
from typing import Any

from mealplanner.llm.apis.exchange import Json, Reply, Request, ToolResult, at, objects, read_usage, tool_call
from mealplanner.llm.apis.parameters import Parameters
from mealplanner.llm.failures import Fault, ModelFailure

PATH = "/chat/completions"
# Some servers want their thinking back along with the tool calls that it led to.
_THINKING = ("reasoning_content", "reasoning_details")


def write(request: Request, parameters: Parameters) -> Json:
    messages = [{"role": "system", "content": parameters.instructions(request)}]
    messages += parameters.messages(request, part_type="text")
    for step in request.history:
        if isinstance(step, ToolResult):
            messages.append({"role": "tool", "tool_call_id": step.call_id, "content": step.text})
        else:
            messages += step.replay
    body: Json = {"messages": messages, _name_of_cap(parameters): parameters.output_cap(request)}
    if request.format:
        body["response_format"] = parameters.response_format(request.format)
    if request.tools:
        body["tools"] = [{"type": "function", "function": tool.definition()} for tool in request.tools]
    if parameters.effort:
        body["reasoning_effort"] = parameters.effort
    return parameters.completed(request, body)


def _name_of_cap(parameters: Parameters) -> str:
    """OpenAI's reasoning models refuse the older name, and some servers silently ignore the newer."""
    names = ["max_tokens", "max_completion_tokens"]
    first, second = reversed(names) if parameters.model_reasons else names
    return second if first in parameters.refused else first


def read(response: Json) -> Reply:
    choice = next(iter(objects(response.get("choices"))), {})
    message = choice.get("message")
    text = _text(at(message, "content"))
    # A result is matched to its call by an id, which some servers leave empty.
    asked = [
        call | {"id": call.get("id") or uuid.uuid4().hex[:9]} for call in objects(at(message, "tool_calls"))
    ]
    replay = {"role": "assistant", "content": text or None, "tool_calls": asked}
    return Reply(
        api="chat",
        usage=read_usage(response.get("usage"), sent="prompt_tokens", written="completion_tokens"),
        text=text,
        calls=[tool_call(str(call["id"]), call.get("function")) for call in asked],
        replay=[replay | {name: at(message, name) for name in _THINKING if at(message, name)}],
        failure=_failure(choice),
    )


def _text(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "".join(str(part.get("text", "")) for part in objects(content) if part.get("type") == "text")


def _failure(choice: Json) -> ModelFailure | None:
    ending, refusal = choice.get("finish_reason"), at(choice, "message", "refusal")
    if not choice or ending == "error":
        return ModelFailure(Fault.DOWN, "The answer held no message.")
    if refusal or ending == "content_filter":
        return ModelFailure(Fault.REFUSED, str(refusal or "The server's content filter stopped it."))
    return ModelFailure(Fault.TRUNCATED) if ending == "length" else None
