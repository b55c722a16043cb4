"""Requests that Schemathesis generates from our OpenAPI, both valid and not, never get a 500.

They go to Django's test client, so no socket is opened, and each is undone before its job could run.
For a longer run, set FUZZ_EXAMPLES and FUZZ_SEED.
"""

import json
import os
import traceback
from urllib.parse import urlencode

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.core import NotSet

from tests.web.routes import Route, fill, names_in
from tests.web.valid_bodies import BODIES
from tests.web.visits import undone, visit

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 6)), int(os.environ.get("FUZZ_SEED", 1))


def with_real_ids(body, shape, ids):
    """Made-up ids would all stop at the first lookup."""
    if not isinstance(body, dict):
        return body
    for valid in BODIES.get(shape, ()):
        body = body | {name: fill(valid[name], ids) for name in body if names_in(valid.get(name))}
    return body


def send(home, case, *, real_ids):
    method, ids = case.method.upper(), home.blanks
    body = None if isinstance(case.body, NotSet) else case.body
    body = json.loads(json.dumps(body, default=repr))
    if real_ids:
        body = with_real_ids(body, f"{method} {case.path}", ids)
    query = urlencode(case.query or {}, doseq=True, errors="replace")
    headers = {name: str(value) for name, value in (case.headers or {}).items()}
    headers = {name: headers[name] for name in ("Idempotency-Key", "Last-Event-ID") if name in headers}
    path = f"{Route(case.path).path(ids)}?{query}"
    try:
        with undone():
            return visit(home.api, method, path, body, headers=headers).status, ""
    except Exception:
        return 500, f"{method} {path} {headers} {ascii(body)[:600]}\n{traceback.format_exc(-3, chain=False)}"


def fuzz(home, operation):
    outcomes = []
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in _modes(operation)])

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES if operation.body or operation.query or operation.headers else 1,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.integers(0, 3))
    def run(case, dice):
        outcomes.append(send(home, case, real_ids=dice < 3))

    run()
    return outcomes


def _modes(operation):
    return list(GenerationMode) if operation.body or operation.query else [GenerationMode.POSITIVE]


def test_no_generated_request_gets_a_server_error(furnish):
    home = furnish("alex", "quillwort")
    described = home.api.get("/api/schema?format=json").json()
    operations = [found.ok() for found in schemathesis.openapi.from_dict(described).get_all_operations()]

    outcomes = [outcome for operation in operations for outcome in fuzz(home, operation)]

    errors = [story for status, story in outcomes if status >= 500]
    accepted = sum(status < 300 for status, _ in outcomes)
    print(f"{len(operations)} operations, {len(outcomes)} requests, {accepted} accepted")
    assert not errors, "\n".join(errors[:20])
    assert len(outcomes) / 4 < accepted < len(outcomes)
