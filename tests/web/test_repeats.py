"""Every route that takes a write acts once for one key."""

import re
from pathlib import Path

import pytest
from django.conf import settings

from mealplanner.households import accounts
from mealplanner.repeats.models import Write
from tests.web.routes import ROUTES, Route, fill
from tests.web.valid_bodies import BODIES, NEED_A_NEW_HOUSEHOLD
from tests.web.visits import undone, visit

WRITES = ("POST", "PUT", "PATCH", "DELETE")
# These are sent with no login, so they have no household to keep a key.
KEYLESS = {"/setup", "/login", "/logout", "/healthz", "/join/{secret}", "/reset/{secret}", "/recipes/share"}
# These end the login that a repeat is sent with.
ENDS_THE_LOGIN = {"/api/household/delete", "/settings/delete", "/settings/password"}


@pytest.fixture
def home(furnish, monkeypatch):
    # No worker runs, so these pages would wait in vain.
    monkeypatch.setattr("plans.pages.changing.CHAT_WAIT_SECONDS", 0)
    monkeypatch.setattr("groceries.pages.discovery.ANSWER_WAIT_SECONDS", 0)
    accounts.add_user(username="owner", admin=True)
    return furnish("quillwort", "quillwort")


def send(home, route, method, body):
    path, body = route.path(home.blanks), fill(body, home.blanks)
    if route.is_api:
        return visit(home.api, method, path, body, headers={"Idempotency-Key": "once"})
    return visit(home.pages, method, path, body | {"form_key": "once"}, follow=False)


def faults_of(home, route, method, body):
    first = send(home, route, method, body)
    if first.status == 405:
        return
    second = send(home, route, method, body)
    if first.status >= 400:
        yield f"needs a valid body: {first.status} {first.text[:200]!r}"
    if second.written:
        yield f"wrote again to {set(second.written)}"
    if route.shape in ENDS_THE_LOGIN:
        return
    if (second.status, second.location) != (first.status, first.location):
        yield f"answered {first.status} {first.location}, then {second.status} {second.location}"
    if not Write.objects.filter(row_id__isnull=False).exists():
        if first.status == 202:
            yield "would never tell a repeat that its job has ended: use `once`"
        if second.text != first.text:
            yield "gave another answer"


def walk(home, routes):
    faults = []
    for route in routes:
        for method in WRITES if route.is_api else ["POST"]:
            for body in BODIES.get(f"{method} {route.shape}", [{}]):
                with undone():
                    faults += [
                        f"{method} {route.shape} {each}" for each in faults_of(home, route, method, body)
                    ]
    return faults


def test_no_route_acts_twice_for_one_key(home, monkeypatch):
    faults = walk(home, [route for route in ROUTES if route.shape not in KEYLESS | NEED_A_NEW_HOUSEHOLD])
    assert not faults, "\n".join(faults)

    # The walk itself notices when keys are ignored.
    monkeypatch.setattr("mealplanner.repeats.keys.read_key", lambda request, view: None)
    unguarded = "\n".join(walk(home, map(Route, ("/api/meal-plans", "/settings/invitations"))))
    for fault in ("plans wrote again", "invitations wrote again", "another answer", "use `once`"):
        assert fault in unguarded


def test_every_form_in_a_template_has_the_tag_that_gives_its_key():
    """The isolation walk looks at the pages that it is shown. This also reaches the forms that are not."""
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    text = "".join(path.read_text() for path in folder.rglob("*.html"))
    for _ in range(2):  # A form's fields may be two includes deep.
        text = re.sub(r'{% include "(.+?)"', lambda tag: (folder / tag[1]).read_text(), text)

    forms = re.findall(r'<form[^>]*(?:method="post"|hx-post).*?</form>', text, re.S)

    assert len(forms) > 80 and not [form for form in forms if "{% csrf_token %}" not in form]


def test_the_schema_offers_the_key_for_every_write(api):
    paths = api.get("/api/schema?format=json").json()["paths"]

    for path, operations in paths.items():
        for method, operation in operations.items():
            names = [parameter["name"] for parameter in operation.get("parameters", [])]
            assert ("Idempotency-Key" in names) == (method != "get"), (method, path)
