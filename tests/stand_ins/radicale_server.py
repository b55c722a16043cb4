"""A real Radicale on loopback, and a phone's view of it."""

import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from xml.etree.ElementTree import fromstring

import httpx2
from icalendar import Calendar

PASSWORD = " sésame: open "
USERS = [f"cook{number}" for number in range(500)]
_QUERY = """<calendar-query xmlns="urn:ietf:params:xml:ns:caldav"><prop xmlns="DAV:">
<calendar-data xmlns="urn:ietf:params:xml:ns:caldav"/></prop>
<filter><comp-filter name="VCALENDAR"/></filter></calendar-query>"""
_NEW = """<mkcalendar xmlns="urn:ietf:params:xml:ns:caldav"><set xmlns="DAV:"><prop>
<displayname>{}</displayname>
<supported-calendar-component-set xmlns="urn:ietf:params:xml:ns:caldav"><comp name="{}"/>
</supported-calendar-component-set></prop></set></mkcalendar>"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_radicale(folder):
    """Yields an iterator of unused accounts."""
    port = free_port()
    (folder / "users").write_text("".join(f"{user}:{PASSWORD}\n" for user in USERS), encoding="utf-8")
    (folder / "config").write_text(
        f"[server]\nhosts = 127.0.0.1:{port}\n[logging]\nlevel = error\n"
        f"[storage]\nfilesystem_folder = {folder / 'lists'}\n"
        f"[auth]\ntype = htpasswd\nhtpasswd_filename = {folder / 'users'}\n"
        "htpasswd_encryption = plain\ndelay = 0\n"
    )
    process = subprocess.Popen([sys.executable, "-m", "radicale", "--config", folder / "config"])
    try:
        give_up_at = time.monotonic() + 60
        while not _listening(port):
            assert process.poll() is None and time.monotonic() < give_up_at, "Radicale did not start."
            time.sleep(0.05)
        with httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as client:
            yield (Phone(client, user) for user in USERS)
    finally:
        process.terminate()
        process.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Phone:
    def __init__(self, client, user):
        self.client, self.user, self.url = client, user, str(client.base_url).rstrip("/")
        self.login = {"url": self.url, "username": user, "password": PASSWORD}

    def ask(self, method, path, body=b""):
        answer = self.client.request(
            method, path, content=body, auth=(self.user, PASSWORD), headers={"Depth": "1"}
        )
        assert answer.is_success, answer.text
        return answer.content

    def make_list(self, name, kind="VTODO"):
        self.ask("MKCALENDAR", f"/{self.user}/{uuid.uuid4()}/", _NEW.format(name, kind))

    @property
    def lists(self):
        body = '<propfind xmlns="DAV:"><prop><displayname/></prop></propfind>'
        rows = list(fromstring(self.ask("PROPFIND", f"/{self.user}/", body)))[1:]
        return [(row.findtext(".//{*}displayname"), row.findtext("{*}href")) for row in rows]

    def read_tasks(self):
        rows = [row for _, path in self.lists for row in fromstring(self.ask("REPORT", path, _QUERY))]
        found = [
            (row.findtext("{*}href"), Calendar.from_ical(row.findtext(".//{*}calendar-data"))) for row in rows
        ]
        return [(path, calendar, calendar.walk("VTODO")[0]) for path, calendar in found]

    @property
    def tasks(self):
        """Every task's title, after an x if it is ticked."""
        return sorted(
            ("x " if todo.get("STATUS") == "COMPLETED" else "") + todo["SUMMARY"]
            for _, _, todo in self.read_tasks()
        )

    def find(self, title, *, ticked=False):
        named = (task for task in self.read_tasks() if task[2]["SUMMARY"] == title)
        return next(task for task in named if (task[2].get("STATUS") == "COMPLETED") == ticked)

    def add(self, title):
        uid = uuid.uuid4()
        todo = f"BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VTODO\nUID:{uid}\nSUMMARY:{title}\n"
        todo += "END:VTODO\nEND:VCALENDAR\n"
        self.ask("PUT", f"{self.lists[0][1]}{uid}.ics", todo)

    def change(self, title, **fields):
        path, calendar, todo = self.find(title)
        todo.update(fields)
        self.ask("PUT", path, calendar.to_ical())

    def tick(self, title):
        self.change(title, STATUS="COMPLETED")

    def delete(self, title):
        self.ask("DELETE", self.find(title)[0])

    def untick(self, title):
        path, calendar, todo = self.find(title, ticked=True)
        todo["STATUS"] = "NEEDS-ACTION"
        self.ask("PUT", path, calendar.to_ical())

    def rename_list(self, name):
        body = f"<set><prop><displayname>{name}</displayname></prop></set>"
        self.ask("PROPPATCH", self.lists[0][1], f'<propertyupdate xmlns="DAV:">{body}</propertyupdate>')
