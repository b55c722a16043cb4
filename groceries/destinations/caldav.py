"""Tasks on a CalDAV server (RFC 4791), such as Nextcloud or Radicale."""

import datetime as dt
import hashlib
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, ParseError
from xml.sax.saxutils import escape

from defusedxml.ElementTree import fromstring
from django.utils import timezone
from icalendar import Calendar, Component, Todo

from groceries.destinations.icloud import refuse_icloud
from groceries.destinations.interface import (
    BackEnd,
    OutgoingItem,
    PasswordRefused,
    RemoteTask,
    SendOutcome,
    TaskList,
    Trouble,
    one_line,
)
from mealplanner.outbound.guard import read_address
from mealplanner.outbound.session import HttpAnswer, Session

_SPACES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}
_XMLNS = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _SPACES.items())
_XML = {"Content-Type": "application/xml; charset=utf-8"}
_ALL_TASKS = f"""<c:calendar-query {_XMLNS}><d:prop><d:getetag/><c:calendar-data/></d:prop><c:filter>
<c:comp-filter name="VCALENDAR"><c:comp-filter name="VTODO"/></c:comp-filter></c:filter></c:calendar-query>"""
_NEW_LIST = f"""<c:mkcalendar {_XMLNS}><d:set><d:prop><d:displayname>%s</d:displayname>
<c:supported-calendar-component-set><c:comp name="VTODO"/></c:supported-calendar-component-set>
</d:prop></d:set></c:mkcalendar>"""
_OURS = "mealplanner-"
# With this a task shows whether a person reworded it, even if our record of it is lost.
_WRITTEN = "X-MEALPLANNER-WRITTEN"
_CHANGED_MEANWHILE = 412
# Years of finished tasks come back with the open ones.
_MOST_BYTES = 20 * 1024 * 1024


@dataclass(frozen=True)
class _Task:
    url: str
    etag: str
    calendar: Component
    todo: Component

    @property
    def text(self) -> str:
        return str(self.todo.get("SUMMARY"))

    @property
    def as_written(self) -> bool:
        return str(self.todo.get(_WRITTEN)) == _digest(self.text)

    @property
    def done(self) -> bool:
        status = str(self.todo.get("STATUS", "")).upper()
        return status == "COMPLETED" or (not status and "COMPLETED" in self.todo)

    @property
    def done_at(self) -> dt.datetime | None:
        try:
            moment = getattr(self.todo.get("COMPLETED"), "dt", None)
        except ValueError:
            return None
        return moment if isinstance(moment, dt.datetime) and moment.tzinfo else None


class CalDav(BackEnd):
    def __init__(self, url: str, session: Session) -> None:
        self._url, self._session, self._host = url, session, read_address(url).host

    def lists(self) -> list[TaskList]:
        wanted = "<d:resourcetype/><d:displayname/><c:supported-calendar-component-set/>"
        found = []
        for url, row in self._rows(self._properties(self._home(), wanted, depth=1)):
            kinds = {kind.get("name") for kind in row.iterfind(".//c:comp", _SPACES)}
            if row.find(".//d:resourcetype/c:calendar", _SPACES) is not None and (
                not kinds or "VTODO" in kinds
            ):
                name = _text(row, "d:displayname") or url.rstrip("/").rpartition("/")[2]
                found.append(TaskList(url, one_line(name)[:100]))
        return sorted(found, key=lambda each: (each.name.casefold(), each.id))

    def create(self, name: str) -> TaskList:
        url = f"{self._home().rstrip('/')}/{uuid.uuid4()}/"
        self._check(self._ask("MKCALENDAR", url, (_NEW_LIST % escape(name)).encode(), _XML), "make the list")
        return TaskList(url, name)

    def tasks(self, list_id: str, sent: Mapping[str, str]) -> dict[str, RemoteTask]:
        return {
            uid: RemoteTask(task.text, task.as_written or task.text == sent.get(uid), task.done, task.done_at)
            for uid, task in self._tasks(list_id).items()
        }

    def send(self, list_id: str, entries: Sequence[OutgoingItem]) -> Iterator[SendOutcome]:
        tasks = self._tasks(list_id)
        for entry in entries:
            yield self._send(list_id, entry, tasks.get(entry.uid))

    def _send(self, list_id: str, entry: OutgoingItem, task: _Task | None) -> SendOutcome:
        if task is None:
            # One that was sent and is gone was deleted by a person.
            return self._add(list_id, entry) if entry.sent_as is None else SendOutcome.KEPT
        if entry.sent_as is None or entry.text == entry.sent_as:
            return SendOutcome.KEPT
        if task.text == entry.text:
            # An earlier send reworded it, and failed before that was recorded.
            return SendOutcome.UPDATED
        if task.done or task.text != entry.sent_as:
            return SendOutcome.KEPT
        return self._change(task, entry.text)

    def _add(self, list_id: str, entry: OutgoingItem) -> SendOutcome:
        todo, calendar = Todo(), Calendar()
        todo.add("UID", _OURS + entry.uid)
        todo.add("DTSTAMP", timezone.now())
        todo.add("SUMMARY", entry.text)
        todo.add(_WRITTEN, _digest(entry.text))
        todo.add("STATUS", "NEEDS-ACTION")
        calendar.add("VERSION", "2.0")
        calendar.add("PRODID", "-//Mealplanner//Shopping//EN")
        calendar.add_component(todo)
        url = f"{list_id.rstrip('/')}/{_OURS}{entry.uid}.ics"
        return self._write("PUT", url, calendar.to_ical(), {"If-None-Match": "*"}, SendOutcome.ADDED)

    def _change(self, task: _Task, text: str) -> SendOutcome:
        # The condition keeps a tick that was made since the task was read.
        unchanged = {"If-Match": task.etag}
        if not task.etag:
            return SendOutcome.KEPT
        if not text:
            return self._write("DELETE", task.url, b"", unchanged, SendOutcome.REMOVED)
        for name, value in (
            ("SUMMARY", text),
            (_WRITTEN, _digest(text)),
            ("DTSTAMP", timezone.now()),
            ("LAST-MODIFIED", timezone.now()),
        ):
            task.todo.pop(name, None)
            task.todo.add(name, value)
        return self._write("PUT", task.url, task.calendar.to_ical(), unchanged, SendOutcome.UPDATED)

    def _write(
        self, method: str, url: str, body: bytes, condition: dict[str, str], outcome: SendOutcome
    ) -> SendOutcome:
        answer = self._ask(method, url, body, {"Content-Type": "text/calendar; charset=utf-8"} | condition)
        if answer.status == _CHANGED_MEANWHILE:
            return SendOutcome.KEPT
        self._check(answer, "save a task")
        return outcome

    def _tasks(self, list_id: str) -> dict[str, _Task]:
        """Those that Mealplanner made. Nobody else's are even parsed."""
        answer = self._ask("REPORT", list_id, _ALL_TASKS.encode(), _XML | {"Depth": "1"})
        if answer.status in (404, 410):
            raise Trouble(f"That list is no longer on {self._host}. Choose another, or make a new one.")
        tasks = {}
        for url, row in self._rows(answer):
            if _OURS not in (data := _text(row, "c:calendar-data")):
                continue
            try:
                calendar = Calendar.from_ical(data.encode())
            except ValueError:
                continue
            for todo in calendar.walk("VTODO")[:1]:
                uid = str(todo.get("UID", "")).removeprefix(_OURS)
                tasks[uid] = _Task(url, _text(row, "d:getetag"), calendar, todo)
        return tasks

    def _home(self) -> str:
        """Where the account's lists are, from any address on the server (RFC 6764)."""
        for start in (self._url, urljoin(self._url, "/.well-known/caldav")):
            principal = self._link(start, "d:current-user-principal")
            if home := principal and self._link(principal, "c:calendar-home-set"):
                return home
        raise self._not_caldav()

    def _link(self, url: str, name: str) -> str:
        answer = self._properties(url, f"<{name}/>", depth=0)
        if answer.status != 207:
            return ""
        links = [href for _, row in self._rows(answer) if (href := _text(row, f"{name}/d:href"))]
        return self._join(answer, links[0]) if links else ""

    def _properties(self, url: str, wanted: str, *, depth: int) -> HttpAnswer:
        body = f"<d:propfind {_XMLNS}><d:prop>{wanted}</d:prop></d:propfind>"
        return self._ask("PROPFIND", url, body.encode(), _XML | {"Depth": str(depth)})

    def _rows(self, answer: HttpAnswer) -> list[tuple[str, Element]]:
        self._check(answer, "show the list")
        try:
            root = fromstring(answer.body)
        except (ParseError, ValueError, LookupError):
            raise self._not_caldav() from None
        if root.tag != "{DAV:}multistatus":
            raise self._not_caldav()
        rows = root.findall("d:response", _SPACES)
        return [(self._join(answer, row.findtext("d:href", "", _SPACES)), row) for row in rows]

    def _join(self, answer: HttpAnswer, href: str) -> str:
        try:
            return read_address(urljoin(answer.url, href.strip())).url
        except ValueError:
            raise self._not_caldav() from None

    def _ask(self, method: str, url: str, body: bytes, headers: dict[str, str]) -> HttpAnswer:
        refuse_icloud(url)
        self._session.renew()
        answer = self._session.request(method, url, headers=headers, body=body, most_bytes=_MOST_BYTES)
        refuse_icloud(answer.url)
        if answer.status == 401:
            if (elsewhere := read_address(answer.url).host) != self._host:
                raise Trouble(
                    f"{self._host} leads to {elsewhere}, which was not given the password. "
                    "If you trust it, add it as a destination under its own address."
                )
            raise PasswordRefused(
                f"{self._host} refused the user name or password. Correct them in Settings, under "
                "Destinations. With two-factor sign-in, use an app password."
            )
        if answer.status >= 500 or answer.status == 429:
            raise Trouble(f"{self._host} is having trouble (HTTP {answer.status}). Try again in a while.")
        return answer

    def _check(self, answer: HttpAnswer, doing: str) -> None:
        if not 200 <= answer.status < 300:
            advice = " Check that this account is allowed to." if answer.status == 403 else ""
            raise Trouble(f"{self._host} would not {doing} (HTTP {answer.status}).{advice}")

    def _not_caldav(self) -> Trouble:
        return Trouble(
            f"{self._host} does not answer as a CalDAV server at that address. "
            "Nextcloud's ends in /remote.php/dav."
        )


def _digest(text: str) -> str:
    """Apps escape and trim the text of a property that they do not know, but keep a plain word."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _text(row: Element, path: str) -> str:
    return row.findtext(f".//{path}", "", _SPACES).strip()
