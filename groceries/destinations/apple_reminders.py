"""The Reminders app of the Mac that the server runs on."""

import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence

from groceries.destinations.interface import (
    BackEnd,
    OutgoingItem,
    RemoteTask,
    SendOutcome,
    TaskList,
    Trouble,
    one_line,
)
from mealplanner.errors import Forbidden
from mealplanner.households.models import Household, User

# Long enough for a person to answer macOS's permission prompt.
SECONDS = 60

# Fixed text. Names and items arrive as arguments, so none of them is ever read as script.
_SCRIPT = """on run argv
  set theAction to item 1 of argv
  tell application "Reminders"
    if theAction is "lists" then
      set theRows to ""
      repeat with theList in lists
        set theRows to theRows & (id of theList) & tab & (name of theList) & linefeed
      end repeat
      return theRows
    end if
    if theAction is "create" then return id of (make new list with properties {name:(item 2 of argv)})
    set theList to list id (item 2 of argv)
    if theAction is "open" then
      set theRows to ""
      repeat with theName in (get name of (reminders of theList whose completed is false))
        set theRows to theRows & theName & linefeed
      end repeat
      return theRows
    end if
    set theText to item 3 of argv
    set theMatches to reminders of theList whose name is theText and completed is false
    if theAction is "add" and theMatches is {} then
      make new reminder at end of reminders of theList with properties {name:theText}
      return "added"
    else if theAction is "reword" and theMatches is not {} then
      set name of (item 1 of theMatches) to (item 4 of argv)
      return "updated"
    end if
    return "kept"
  end tell
end run"""


def on_a_mac() -> bool:
    return sys.platform == "darwin"


def offered_to(household: Household) -> bool:
    """The reminders are those of whoever runs the server, so no other household may touch them."""
    owners = User.objects.filter(is_superuser=True).order_by("id").values_list("household_id", flat=True)
    return on_a_mac() and owners.first() == household.id


def require_offered_to(household: Household) -> None:
    if not offered_to(household):
        raise Forbidden(
            "Apple Reminders works only when the server is a Mac, and only for the owner's household."
        )


class AppleReminders(BackEnd):
    def lists(self) -> list[TaskList]:
        rows = (row.partition("\t") for row in _run("lists").split("\n"))
        return [TaskList(id, one_line(name)[:100]) for id, tab, name in rows if tab]

    def create(self, name: str) -> TaskList:
        return TaskList(_run("create", name), name)

    def tasks(self, list_id: str, sent: Mapping[str, str]) -> dict[str, RemoteTask]:
        """A reminder is known only by its name, so one that was ticked or reworded counts as deleted."""
        names = set(_run("open", list_id).split("\n"))
        newest = {text: uid for uid, text in sent.items()}
        return {uid: RemoteTask(text) for text, uid in newest.items() if text in names}

    def send(self, list_id: str, entries: Sequence[OutgoingItem]) -> Iterator[SendOutcome]:
        for entry in entries:
            if entry.sent_as is None:
                yield _outcome(_run("add", list_id, entry.text))
            elif entry.text and entry.text != entry.sent_as:
                yield _outcome(_run("reword", list_id, entry.sent_as, entry.text))
            else:
                yield SendOutcome.KEPT


def _outcome(said: str) -> SendOutcome:
    try:
        return SendOutcome(said)
    except ValueError:
        raise Trouble("Reminders gave an answer that could not be read.") from None


def _run(action: str, *arguments: str) -> str:
    program = shutil.which("osascript")
    if program is None:
        raise Trouble("Reminders cannot be reached, because this machine has no osascript.")
    try:
        # The action ends the options, so an item that starts with a dash is still an argument.
        ran = subprocess.run(
            [program, "-e", _SCRIPT, action, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Trouble("Reminders did not answer in time. Look on the Mac for a permission prompt.") from None
    if ran.returncode and "-1743" in ran.stderr:
        raise Trouble(
            "macOS did not let Mealplanner use Reminders. Allow it in System Settings, under "
            "Privacy & Security, then Automation."
        )
    if ran.returncode:
        raise Trouble(f"Reminders reported an error: {one_line(ran.stderr)[:200]}")
    return ran.stdout.strip()
