"""A loopback stand-in for the OpenAI API. It answers well unless it is told otherwise.

    model.script("recipe", SERVER_ERROR, TRUNCATE)    # the next two recipe calls; then good again
    model.always("plan_draft", lambda request: draft(request.facts, ["Fish pie"]))
    model.always(ANY, OUT_OF_CREDIT)
    model.requests("recipe")[0].facts

It speaks Responses and chat completions. A purpose is the name of a request's schema, or "embedding",
or "planner" (the planner's tools), or "chat" (any other).
A reply is a dict (sent as JSON), a string (sent as text), anything in
`openai_replies`, or a function from the Request to a reply.
"""

import json
import select
import threading
import time
import traceback
import uuid
from collections import defaultdict, deque
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.stand_ins import openai_bodies as bodies
from tests.stand_ins import openai_rules as rules
from tests.stand_ins.openai_replies import NOT_FOUND, Failure, Held, Raw, Slow, Trickle

ANY = "any purpose"


@dataclass
class Request:
    body: dict
    headers: dict[str, str]
    purpose: str
    api: str
    arrived: float = field(default_factory=time.monotonic)
    hung_up: bool = False

    @property
    def key(self):
        return self.headers.get("idempotency-key")

    @property
    def facts(self):
        """The latest JSON that we sent: the user's messages, or the last tool result."""
        last = self.messages[-1]
        if last.get("role") != "user":
            return json.loads(last.get("output") or last["content"])
        contents = [message["content"] for message in self.messages if message["role"] == "user"]
        texts = [content if isinstance(content, str) else content[0]["text"] for content in contents]
        return {name: fact for text in texts for name, fact in json.loads(text).items()}

    @property
    def messages(self):
        return self.body.get("input") or self.body["messages"]

    @property
    def instructions(self):
        return self.body.get("instructions") or self.messages[0]["content"]

    @property
    def tools(self):
        return _tool_names(self.body)


class OpenAIStandIn:
    def __init__(self, *, delay=0.0):
        self.delay = delay  # Seconds added to every call.
        self.one_at_a_time = False  # Later calls queue, as on a small local server.
        self.llama_cpp = False  # Says so in its model list, and takes `response_format`.
        self.apis = {"responses", "chat/completions", "embeddings"}
        self.unsupported = None  # Parameters to refuse without a complaint, in place of OpenAI's own rules.
        self.turned_away = []  # Each request's missing API or unsupported parameter.
        self.cache = set()
        self.most_at_once = 0
        self.at_once = 0
        self.complaints = []  # Requests that the real API would refuse, and errors in a test's script.
        self._requests = []
        self._scripts = defaultdict(deque)
        self._standing = {}
        self._guard = threading.Lock()
        self._single_file = threading.Lock()
        self._closing = threading.Event()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.model = self
        # A path of its own, or a client cached for an earlier stand-in on this port would be reused.
        self.url = f"http://127.0.0.1:{self._http.server_port}/{uuid.uuid4().hex[:8]}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, purpose, *replies):
        self._scripts[purpose].extend(replies)

    def always(self, purpose, reply):
        """For calls with no script left. GOOD undoes it."""
        self._standing[purpose] = reply

    def requests(self, purpose=ANY):
        return [request for request in self._requests if purpose in (ANY, request.purpose)]

    def _refusal(self, request):
        """What a client could not have known is turned away. What it should have known raises BadRequest."""
        body = request.body
        if request.api not in self.apis:
            self.turned_away.append(request.api)
            return NOT_FOUND
        if request.api == "embeddings":
            return rules.check_embedding_request(body)
        if request.api == "responses":
            rules.check_response_request(body, also_known=["response_format"] * self.llama_cpp)
        else:
            rules.check_chat_request(body, any_schema=self.llama_cpp)
        for name in sorted(self.unsupported_by(body["model"]) & set(body)):
            message = f"Unsupported parameter: '{name}'."
            rules.require(self.unsupported is not None, message)
            self.turned_away.append(name)
            return Failure(400, "unsupported_parameter", message)
        return None

    def unsupported_by(self, name):
        return rules.unsupported_by(name) if self.unsupported is None else self.unsupported

    @contextmanager
    def _serving(self, request):
        with self._guard:
            self._requests.append(request)
            self.at_once += 1
            self.most_at_once = max(self.most_at_once, self.at_once)
            script = self._scripts[request.purpose] or self._scripts[ANY]
            reply = (
                script.popleft() if script else self._standing.get(request.purpose, self._standing.get(ANY))
            )
        try:
            with self._single_file if self.one_at_a_time else nullcontext():
                yield reply
        finally:
            with self._guard:
                self.at_once -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        owner = "llamacpp" if self.server.model.llama_cpp else "openai"
        self._send({"object": "list", "data": [{"id": "a-model", "object": "model", "owned_by": owner}]})

    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(body, headers, _purpose(self.path, body), self.path.partition("/v1/")[2])
        try:
            if refusal := model._refusal(request):
                self._send(refusal)
                return
            with model._serving(request) as reply:
                reply = self._settle(Slow(model.delay, reply), request)
            self._send(reply if isinstance(reply, Failure | Raw) else bodies.body_of(reply, request, model))
        except ConnectionError:
            request.hung_up = self.close_connection = True
        except rules.BadRequest as error:
            model.complaints.append(str(error))
            self._send(Failure(400, "invalid_request_error", str(error)))
        except Exception:
            model.complaints.append(traceback.format_exc())
            self._send(Failure(500, "server_error"))

    def _settle(self, reply, request):
        """Does a reply's waiting, and returns what is then to be sent."""
        if callable(reply):
            return self._settle(reply(request), request)
        if isinstance(reply, Slow):
            self._wait(reply.seconds)
            return self._settle(reply.then, request)
        if isinstance(reply, Held):
            while not reply.release.wait(0.02):
                self._wait(0)
            return self._settle(reply.then, request)
        if isinstance(reply, Trickle):
            self.wfile.write(
                b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 999999\r\n\r\n"
            )
            while True:
                self.wfile.write(b" ")
                self._wait(0.05)
        return reply

    def _wait(self, seconds):
        # A client sends nothing while it waits, so a readable socket is a closed one.
        if select.select([self.connection], [], [], seconds)[0] or self.server.model._closing.is_set():
            raise ConnectionError

    def _send(self, reply):
        status, headers = 200, {}
        if isinstance(reply, Failure):
            status, headers = reply.status, reply.headers
            reply = {
                "error": {"message": reply.message, "type": reply.code, "code": reply.code, "param": None}
            }
        data = reply.body if isinstance(reply, Raw) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in (
            headers | {"Content-Type": "application/json", "Content-Length": len(data)}
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


def _purpose(path, body):
    if path.endswith("/v1/embeddings"):
        return "embedding"
    schema = body.get("text", {}).get("format") or body.get("response_format", {}).get("json_schema")
    if schema:
        return schema["name"]
    return "planner" if "finalize_plan" in _tool_names(body) else "chat"


def _tool_names(body):
    return [tool.get("function", tool).get("name") for tool in body.get("tools", ())]
