"""Throttles, password resets, and the headers and logs that keep secrets in."""

import datetime as dt
import json
import logging
import os
import subprocess
import sys

import pytest
from django.test import Client
from django.utils import timezone

from mealplanner import logs
from mealplanner.households import accounts
from mealplanner.households.inputs import NewAccount
from mealplanner.households.models import Tally
from mealplanner.inputs import parse

PASSWORD = "a long enough phrase"


@pytest.fixture
def robin(database):
    return accounts.add_user(username="robin", password=PASSWORD, admin=True)


def sign_in(password, *, at="/login", address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post(at, {"username": "Robin", "password": password})


@pytest.mark.parametrize("page", ["/login", "/admin/login/"])
def test_ten_wrong_passwords_stop_even_the_right_one_for_a_while(robin, page):
    assert {sign_in("wrong", at=page).status_code for _ in range(10)} == {200}

    refused = sign_in(PASSWORD, at=page)

    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 600
    assert sign_in(PASSWORD, at=page, address="127.0.0.2").status_code == 302
    Tally.objects.update(ends_at=timezone.now() - dt.timedelta(seconds=1))
    assert sign_in(PASSWORD, at=page).status_code == 302


def test_right_passwords_are_not_counted(robin):
    assert {sign_in(PASSWORD).status_code for _ in range(12)} == {302}


def test_a_reset_link_works_once_and_signs_other_devices_out(robin):
    phone = Client()
    phone.force_login(robin)
    link = accounts.reset_link(robin)

    assert Client().post(link, {"password": "short"}).status_code == 400
    assert Client().post(link, {"password": "another long phrase"}).status_code == 302

    assert Client().post(link, {"password": "a third long phrase"}).status_code == 404
    assert sign_in("another long phrase").status_code == 302
    assert phone.get("/household").status_code == 302


@pytest.mark.parametrize("password", ["long " * 201, "a long\x00phrase"], ids=["too long", "NUL"])
def test_a_changed_or_reset_password_keeps_to_the_limits_of_a_first_one(robin, password):
    browser = Client()
    browser.force_login(robin)

    assert browser.post("/settings/password", {"current": PASSWORD, "password": password}).status_code == 400
    assert browser.post(accounts.reset_link(robin), {"password": password}).status_code == 400
    assert sign_in(PASSWORD).status_code == 302


def test_a_password_keeps_its_spaces():
    assert parse(NewAccount, {"username": " sam ", "password": " a b "}).given() == {
        "username": "sam",
        "password": " a b ",
    }


def test_pages_allow_nothing_inline_or_foreign(pages):
    policy = pages.get("/household")["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    environment = os.environ | {"MEALPLANNER_URL": "https://meals.example", "MEALPLANNER_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level=WARNING"]

    result = subprocess.run(command, env=environment, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr


def test_a_log_line_names_its_job_and_hides_secrets(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "an-odd-looking-key")
    text = f"an-odd-looking-key at /join/mp_{'x' * 43} and redis://:hunter2@localhost"
    record = logging.LogRecord("plans", logging.ERROR, "", 0, text, None, None)
    token = logs.job_id.set(12)

    line = json.loads(logs.Formatter(as_json=True).format(record))
    logs.job_id.reset(token)

    assert line["job"] == 12
    assert line["message"] == "… at /join/… and redis://…@localhost"
