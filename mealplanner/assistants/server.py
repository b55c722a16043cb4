"""Hands one request to the MCP SDK. Nothing outlives it, so any web process can take the next."""

import json
import logging
from functools import cache, partial
from pathlib import Path
from typing import Any

import httpx2
from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings

from mealplanner import __version__
from mealplanner.assistants import chat_tools, planning, reading
from mealplanner.assistants.tool import AssistantTool
from mealplanner.database import lost_a_race
from mealplanner.errors import Overtaken, Refusal
from mealplanner.households.models import Household
from mealplanner.inputs import parse
from mealplanner.repeats.attempts import leave_key_unused
from mealplanner.web.api import JsonAnswer

logger = logging.getLogger(__name__)

INSTRUCTIONS = Path(__file__).with_name("instructions.md").read_text("utf-8")
TOOLS = {tool.name: tool for tool in (*reading.TOOLS, *planning.TOOLS, *chat_tools.TOOLS)}


async def answer(household: Household, request: HttpRequest, body: bytes) -> HttpResponse:
    server = Server(
        "Mealplanner",
        version=__version__,
        instructions=INSTRUCTIONS,
        get_tool_input_schema=_schemas().get,
        on_list_tools=_list_tools,
        on_call_tool=partial(_call_tool, household),
    )
    origins = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    manager = StreamableHTTPSessionManager(
        server,
        stateless=True,
        json_response=True,
        # Django has checked the host.
        security_settings=TransportSecuritySettings(validate_host=False, allowed_origins=origins),
        max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    )
    headers = httpx2.Headers(request.headers, encoding="latin-1")
    # This transport calls the SDK's ASGI application directly. Nothing goes over the network.
    transport = httpx2.ASGITransport(manager.handle_request)
    async with manager.run():
        reply = await transport.handle_async_request(
            httpx2.Request("POST", "http://localhost/mcp", headers=headers, content=body)
        )
        content = await reply.aread()
    content_type = reply.headers.get("Content-Type", "text/plain")
    return HttpResponse(content, status=reply.status_code, content_type=content_type)


async def _list_tools(context: object, params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=_definitions())


async def _call_tool(
    household: Household, context: object, params: types.CallToolRequestParams
) -> types.CallToolResult:
    if params.name not in TOOLS:
        raise MCPError(types.INVALID_PARAMS, "There is no such tool.")
    # This runs on the view's own thread, whose connection Django releases when the request ends.
    return await sync_to_async(_result)(TOOLS[params.name], household, params.arguments or {})


@cache
def _schemas() -> dict[str, dict[str, Any]]:
    return {name: tool.arguments.model_json_schema() for name, tool in TOOLS.items()}


def _definitions() -> list[types.Tool]:
    return [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=_schemas()[tool.name],
            annotations=types.ToolAnnotations(read_only_hint=tool.read_only, open_world_hint=False),
        )
        for tool in TOOLS.values()
    ]


def _result(tool: AssistantTool, household: Household, arguments: dict[str, Any]) -> types.CallToolResult:
    try:
        text = JsonAnswer().render(tool.run(household, parse(tool.arguments, arguments))).decode()
    except Refusal as refusal:
        return _error(refusal.message)
    except Exception as error:
        if lost_a_race(error):
            return _error(Overtaken().message)
        logger.exception("The assistant's tool %s failed for household %s.", tool.name, household.id)
        return _error("Something went wrong on the server. Its log says more.")
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=json.loads(text))


def _error(message: str) -> types.CallToolResult:
    leave_key_unused()
    return types.CallToolResult(content=[types.TextContent(text=message)], is_error=True)
