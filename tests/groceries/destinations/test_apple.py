"""With a stand-in for osascript. It checks what is passed, and cannot check the AppleScript itself."""

import json
import re
import sys
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from groceries.destinations import apple_reminders
from mealplanner.households.models import User
from tests.groceries.destinations.steps import connect, send
from tests.groceries.shopping import Shopping
from tests.web.refusals import assert_refused

APPLE = {"kind": "apple_reminders"}
RECORDER = """
import json, pathlib, sys
with open(sys.argv[0] + ".calls", "a") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
action, store = sys.argv[3], pathlib.Path(sys.argv[0] + ".open")
names = store.read_text().splitlines() if store.exists() else []
if action in ("add", "reword"):
    store.write_text("\\n".join([name for name in names if name != sys.argv[5]] + [sys.argv[-1]]))
answers = {"lists": "id-1\\tErrands", "create": "id-2", "add": "added", "reword": "updated"}
print(answers.get(action, "\\n".join(names)))
"""
READS = ("lists", "open")


@pytest.fixture
def osascript(user, monkeypatch, tmp_path):
    """Installs a program on the owner's Mac, and returns a reader of its calls."""
    User.objects.filter(id=user.id).update(is_superuser=True)
    monkeypatch.setattr(apple_reminders, "on_a_mac", lambda: True)
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(code=RECORDER):
        (tmp_path / "osascript").write_text(f"#!{sys.executable} -S\n{code}")
        (tmp_path / "osascript").chmod(0o755)
        return lambda: [json.loads(line) for line in (tmp_path / "osascript.calls").read_text().splitlines()]

    return install


def test_text_goes_as_arguments_and_once(api, shopping, osascript):
    calls, awkward = osascript(), 'zorp" & (beep) & "$(zorp)'
    shopping.add(awkward)
    shopping.add("2 leeks")
    destination = connect(api, **APPLE)
    assert destination["lists"] == [{"name": "Errands"}]

    send(shopping, destination, list_name="Errands")
    shopping.add("1 leek")
    send(shopping, destination, list_name="Errands")

    assert [call[2:] for call in calls() if call[2] not in READS] == [
        ["add", "id-1", "2 leeks"],
        ["add", "id-1", awkward],
        ["reword", "id-1", "2 leeks", "3 leeks"],
    ]
    send(shopping, destination, list_name='-e "beep"')
    assert ["create", '-e "beep"'] in [call[2:] for call in calls()]
    assert len({tuple(call[:2]) for call in calls()}) == 1


def test_what_was_bought_and_is_wanted_again_is_sent_again(api, shopping, osascript, tmp_path):
    calls, milk, destination = osascript(), shopping.add("milk"), connect(api, **APPLE)
    send(shopping, destination, list_name="Errands")
    (tmp_path / "osascript.open").unlink()
    send(shopping, destination, list_name="Errands")
    shopping.change(milk, checked=True)
    shopping.add("milk")

    for _ in range(2):
        send(shopping, destination, list_name="Errands")

    assert [call[2:] for call in calls() if call[2] not in READS] == [["add", "id-1", "milk"]] * 2


def test_a_mistap_or_a_remade_list_doubles_no_reminder(api, shopping, osascript, tmp_path):
    osascript()
    leeks, destination = shopping.add("2 leeks"), connect(api, **APPLE)
    send(shopping, destination, list_name="Errands")
    for checked in (True, False):
        shopping.change(leeks, checked=checked)
    shopping.add("1 leek")
    send(shopping, destination)
    assert (tmp_path / "osascript.open").read_text() == "3 leeks"

    api.delete(shopping.address)
    remade = Shopping(api)
    remade.add("4 leeks")
    send(remade, destination)
    assert (tmp_path / "osascript.open").read_text() == "4 leeks"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import sys; sys.exit('Not authorised (-1743)')", "System Settings"),
        ("import time; time.sleep(9)", "in time"),
    ],
)
def test_a_refusal_or_silence_is_explained(api, osascript, monkeypatch, code, words):
    osascript(code)
    monkeypatch.setattr(apple_reminders, "SECONDS", 0.2 if "sleep" in code else 30)
    assert words in connect(api, **APPLE)["job"]["message"]


def test_only_the_owners_household_on_a_mac_may_use_it(api, stranger, shopping, osascript, monkeypatch):
    osascript()
    assert_refused(stranger.post("/api/destinations", APPLE), status=403)
    destination = connect(api, **APPLE)

    monkeypatch.setattr(apple_reminders, "on_a_mac", lambda: False)
    assert_refused(api.post("/api/destinations", APPLE), status=403)
    assert "only when the server is a Mac" in send(shopping, destination)["message"]


def test_the_shortcuts_link_carries_what_is_left_to_buy(pages, shopping):
    shopping.add("2 leeks")
    shopping.add("zorp+&name=#1")
    shopping.change(shopping.add("3 lemons"), checked=True)
    link = unescape(re.search(r'href="(shortcuts:[^"]+)"', pages.get(f"{shopping.page}/send").text)[1])

    assert "+" not in link
    assert parse_qs(urlsplit(link).query) == {
        "name": ["Mealplanner"],
        "input": ["text"],
        "text": ["2 leeks\nzorp+&name=#1"],
    }
