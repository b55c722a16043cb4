import datetime as dt
import re

import pytest
from django.test import Client
from icalendar import Calendar

from plans.models import CalendarFeed
from tests.plans.editing.changes import address, change
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import add_recipe


def plan_monday(api, title="Stew", *, accept=True):
    week = make_plan(api, end_date=MONDAY, recipe_ids=[add_recipe(api, title=title)["id"]])
    if accept:
        assert api.post(f"{address(week)}/accept").status_code == 200
    return week


def events(url):
    answer = Client().get(url)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(answer.content).walk("VEVENT")


@pytest.fixture
def url(api):
    return api.post("/api/calendar").json()["url"]


def test_only_our_accepted_meals_show_and_a_new_plan_keeps_the_uid(api, stranger, url):
    plan_monday(stranger, "Their stew")
    plan_monday(api, "Draft stew", accept=False)
    assert events(url) == []

    plan_monday(api)
    (first,) = events(url)
    week = plan_monday(api, "Better stew")
    (second,) = events(url)
    assert (first["SUMMARY"], second["SUMMARY"]) == ("Dinner: Stew", "Dinner: Better stew")
    assert first["UID"] == second["UID"]

    change(api, week, 0, enabled=False)
    assert events(url) == []


def test_a_meal_is_on_its_date_in_every_time_zone(api, url):
    plan_monday(api)
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu"):
        assert api.patch("/api/household", {"time_zone": zone}).status_code == 200
        (event,) = events(url)
        assert (event["DTSTART"].dt, event["DTEND"].dt) == (dt.date(2031, 3, 3), dt.date(2031, 3, 4))


def test_typed_text_stays_text(api, url):
    title = "Stew; hot, \\n \\N crème 🥕 " + "é" * 60
    change(api, plan_monday(api, title), 0, note="Soak\r\nEND:VEVENT\rBEGIN:VEVENT\x07")

    (event,) = events(url)
    assert event["SUMMARY"].replace("\u2060", "") == f"Dinner: {title}"
    assert event["DESCRIPTION"].startswith("Soak END:VEVENT BEGIN:VEVENT\n")
    assert max(map(len, Client().get(url).content.split(b"\r\n"))) <= 75


def test_the_address_is_shown_once_stored_hashed_and_can_be_replaced_or_revoked(api, pages, url):
    link, secret = re.search(
        r"(http://\S+/calendar/([\w-]+)\.ics)", pages.post("/settings/calendar").text
    ).groups()
    assert secret not in pages.get("/settings/calendar").text + str(list(CalendarFeed.objects.values()))
    assert [Client().get(each).status_code for each in (url, link)] == [404, 200]

    pages.post("/settings/calendar/revoke")
    assert Client().get(link).status_code == 404

    again = api.post("/api/calendar").json()["url"]
    api.delete("/api/calendar")
    assert Client().get(again).status_code == 404
