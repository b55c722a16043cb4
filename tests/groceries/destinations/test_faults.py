import base64
import logging
import time

import pytest
from django.utils import timezone

from groceries.destinations import directory, syncing
from groceries.destinations.caldav import CalDav
from groceries.destinations.interface import Trouble
from groceries.models import Copy, Destination
from mealplanner.jobs.models import Job
from tests.groceries.destinations.steps import (
    NO_WAIT,
    connect,
    finished,
    retry,
    send,
    sync,
    unchecked_destination,
)
from tests.stand_ins.radicale_server import PASSWORD, free_port
from tests.web.reading import submit, words_of
from tests.web.refusals import assert_refused

LOGIN = {"username": "cook", "password": "secret"}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda visit: visit.reply(503), "having trouble"),
        (lambda visit: visit.reply(401), "refused the user name or password"),
        (lambda visit: visit.reply(200, b"<html>Welcome</html>"), "does not answer as a CalDAV server"),
        (lambda visit: visit.reply(207, b"<multistatus"), "does not answer as a CalDAV server"),
        (lambda visit: time.sleep(1), "did not answer within"),
    ],
)
def test_a_faulty_server_is_explained_with_a_retry_and_the_list_is_unharmed(
    api, pages, shopping, website, monkeypatch, answer, words
):
    monkeypatch.setattr(directory, "SECONDS_A_REQUEST", 0.2 if "within" in words else 15)
    shopping.add("2 leeks")
    before = shopping.read()
    job = send(shopping, connect(api, url=website(answer).url, **LOGIN))

    assert job["status"] == "failed" and words in job["message"]
    page = words_of(pages.get(f"{shopping.page}/send"))
    assert words in page and "Try again" in page
    assert shopping.read() == before


def test_a_server_that_is_down_is_explained(api, settings):
    settings.ALLOW_PRIVATE_HOSTS = ["127.0.0.1"]
    assert "may be down" in connect(api, url=f"http://127.0.0.1:{free_port()}", **LOGIN)["job"]["message"]


def test_a_send_that_loses_an_answer_halfway_finishes_on_retry(
    api, shopping, destination, phone, monkeypatch
):
    lines, add = ["2 leeks", "3 lemons", "4 limes"], CalDav._add

    def add_and_lose_the_answer(self, list_id, entry):
        outcome = add(self, list_id, entry)
        if entry.text == lines[1]:
            raise Trouble("It broke off.")
        return outcome

    monkeypatch.setattr(CalDav, "_add", add_and_lose_the_answer)
    for line in lines:
        shopping.add(line)
    job = send(shopping, destination)

    assert job["status"] == "failed" and phone.tasks == lines[:2]
    assert retry(api, job)["status"] == "done" and phone.tasks == lines


def test_a_refused_password_is_not_tried_unasked_and_works_once_corrected(api, shopping, phone):
    shopping.add("2 leeks")
    destination = connect(api, **phone.login | {"password": "wrong"})
    job = send(shopping, destination)
    assert "refused the user name or password" in job["message"]
    Copy.objects.update(fetched_at=timezone.now() - 2 * syncing.BETWEEN_FETCHES)
    shopping.read()
    assert not Job.objects.filter(kind="send_list", status="queued").exists()

    login = {"username": phone.user, "password": PASSWORD}
    finished(api, api.patch(f"/api/destinations/{destination['id']}", login, headers=NO_WAIT))
    assert retry(api, job)["status"] == "done" and phone.tasks == ["2 leeks"]


def test_the_password_is_never_stored_shown_or_logged(api, pages, shopping, phone, caplog):
    caplog.set_level(logging.DEBUG)
    shopping.add("2 leeks")
    destination = connect(api, **phone.login)
    send(shopping, destination)
    places = [
        destination,
        list(Destination.objects.values()),
        list(Job.objects.values()),
        pages.get(f"/settings/destinations/{destination['id']}").text,
        submit(pages, "/settings/destinations", **phone.login).text,
        caplog.text,
    ]
    for secret in (PASSWORD.strip(), base64.b64encode(f"{phone.user}:{PASSWORD}".encode()).decode()):
        assert secret not in str(places)


def test_a_changed_secret_key_asks_for_the_password_again(shopping, destination, settings):
    settings.SECRET_KEY = "another"
    assert "Type it again" in send(shopping, destination)["message"]


def test_a_host_that_is_no_longer_allowed_is_not_contacted(shopping, destination, phone, settings):
    settings.ALLOW_PRIVATE_HOSTS = []
    assert "private address" in send(shopping, destination)["message"]
    assert not phone.lists


def test_icloud_is_explained_and_its_orphan_list_is_never_offered(api, website, names, settings):
    orphan = b"""<multistatus xmlns="DAV:"><response><href>/old/</href>
    <propstat><prop><displayname>Old tasks</displayname></prop></propstat></response></multistatus>"""
    icloud = website(lambda visit: visit.reply(207, orphan))
    url = f"http://p12-caldav.iCloud.com:{icloud.server_port}/"
    names["p12-caldav.icloud.com"] = ["127.0.0.1"]
    settings.ALLOW_PRIVATE_HOSTS = ["127.0.0.1", *names]

    message = assert_refused(api.post("/api/destinations", {"url": url, **LOGIN}))
    assert "iCloud Reminders lists cannot be reached over CalDAV" in message
    assert "not iCloud's" in message and "Shortcuts" in message
    assert not icloud.visits and not Destination.objects.exists()

    redirected = connect(api, url=website(lambda visit: visit.reply(301, Location=url)).url, **LOGIN)
    assert "iCloud" in redirected["job"]["message"] and redirected["lists"] == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"url": "http://localhost:5232"}, "MEALPLANNER_ALLOW_PRIVATE_HOSTS"),
        ({"url": "http://tasks.example"}, "Use https://"),
        ({"url": "ftp://tasks.example"}, "must start with"),
        ({"url": "https://cook:secret@tasks.example"}, "Leave the user name"),
        ({"url": "tasks.example", "password": None}, "password: This is required"),
        ({}, "url: This is required"),
    ],
)
def test_a_bad_account_is_refused_and_not_saved(api, names, fields, words):
    assert words in assert_refused(api.post("/api/destinations", LOGIN | fields, headers=NO_WAIT))
    assert not Destination.objects.exists()


def test_a_list_cannot_be_sent_to_another_households_destination(api, stranger, shopping):
    asked = {"destination_id": unchecked_destination(stranger)["id"]}
    assert "no destination" in assert_refused(api.post(f"{shopping.address}/send", asked))
    assert_refused(api.post(f"{shopping.address}/sync"), status=409)


def test_removing_a_destination_leaves_the_list_and_its_tasks(api, shopping, destination, phone):
    shopping.add("2 leeks")
    send(shopping, destination)
    assert api.delete(f"/api/destinations/{destination['id']}").status_code == 204

    assert send(shopping, connect(api, **phone.login))["result"]["added"] == 0
    phone.tick("2 leeks")
    assert sync(shopping)["result"] == {"ticked": 1}
