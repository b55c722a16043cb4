"""The Responses API."""

from mealplanner.llm.apis.exchange import Json, Reply, Request, ToolResult, at, objects, read_usage, tool_call
from mealplanner.llm.apis.parameters import Parameters
from mealplanner.llm.failures import Fault, ModelFailure

PATH = "/responses"


def write(request: Request, parameters: Parameters) -> Json:
    items = parameters.messages(request, part_type="input_text")
    for step in request.history:
        if isinstance(step, ToolResult):
            items.append({"type": "function_call_output", "call_id": step.call_id, "output": step.text})
        else:
            items += step.replay
    body: Json = {
        "instructions": parameters.instructions(request),
        "input": items,
        "max_output_tokens": parameters.output_cap(request),
    }
    if request.format:
        body["text"] = {"format": {"type": "json_schema"} | request.format.json_schema}
        if parameters.llama_cpp:
            # llama.cpp ignores `text.format` and honours this, which OpenAI would refuse.
            body["response_format"] = parameters.response_format(request.format)
    if request.tools:
        body["tools"] = [{"type": "function"} | tool.definition() for tool in request.tools]
    if request.tools and parameters.thinks:
        body["include"] = ["reasoning.encrypted_content"]
    if parameters.effort:
        body["reasoning"] = {"effort": parameters.effort}
    return parameters.completed(request, body)


def read(response: Json) -> Reply:
    output = objects(response.get("output"))
    return Reply(
        api="responses",
        usage=read_usage(response.get("usage"), sent="input_tokens", written="output_tokens"),
        text="".join(str(part.get("text", "")) for part in _parts(output, "output_text")),
        calls=[tool_call(str(item.get("call_id")), item) for item in _of_type(output, "function_call")],
        replay=_replay(output),
        failure=_failure(response, output),
    )


def _replay(output: list[Json]) -> list[Json]:
    """Nothing is stored, so reasoning can go back only if it came encrypted. Nor can ids that point to it."""
    if all(item.get("encrypted_content") for item in _of_type(output, "reasoning")):
        return output
    kept = [item for item in output if item.get("type") != "reasoning"]
    return [{name: value for name, value in item.items() if name != "id"} for item in kept]


def _failure(response: Json, output: list[Json]) -> ModelFailure | None:
    status = response.get("status") or "completed"
    if at(response, "incomplete_details", "reason") == "content_filter":
        return ModelFailure(Fault.REFUSED, "The server's content filter stopped it.")
    if status != "completed":
        return ModelFailure(Fault.TRUNCATED if status == "incomplete" else Fault.DOWN, f"Status {status}.")
    refusals = _parts(output, "refusal")
    return ModelFailure(Fault.REFUSED, str(refusals[0].get("refusal"))) if refusals else None


def _parts(output: list[Json], kind: str) -> list[Json]:
    return [part for item in output for part in _of_type(objects(item.get("content")), kind)]


def _of_type(items: list[Json], kind: str) -> list[Json]:
    return [item for item in items if item.get("type") == kind]
