"""The chat about the calendar: through the API, and on Today."""

import pytest

from mealplanner.jobs import runner
from plans.models import Message
from tests.plans.chat.calling import (
    GOULASH,
    day,
    put,
)
from tests.stand_ins.openai_replies import tool_calls
from tests.web.reading import form_of


@pytest.fixture
def no_wait(monkeypatch):
    monkeypatch.setattr("plans.pages.changing.CHAT_WAIT_SECONDS", 0)


def test_a_script_chats_about_the_calendar_and_gets_a_questions_choices(api, household, view, model):
    for meal_type in ("lunch", "dinner"):
        api.post("/api/meals", {"date": str(day(3)), "meal_type": meal_type, "words": "Soup"})
    model.script("chat", tool_calls(("set_servings", {"day": "thursday", "servings": 6})))
    headers = {"Prefer": "wait=0", "Idempotency-Key": "guests"}

    waiting = api.post("/api/chat", {"message": "six of us on Thursday"}, headers=headers)
    runner.run(waiting.json()["job"]["id"])
    answer = api.post("/api/chat", {"message": "six of us on Thursday"}, headers=headers)

    assert (waiting.status_code, answer.status_code) == (202, 200)
    assert answer.json()["choices"] == ["Lunch", "Dinner", "Both"] and len(answer.json()["slots"]) == 2
    assert api.get("/api/chat").json()["results"][-1]["choices"] == ["Lunch", "Dinner", "Both"]
    assert api.get("/api/chat", {"start_date": str(day(30))}).json()["results"] == []


def test_a_choice_is_pressed_on_today_without_scripts_and_only_while_its_question_is_the_latest(
    household, view, pages, model, no_wait
):
    def send(**fields):
        answer = pages.post(f"/week/chat?start={day(1)}", {"on_today": "true", **fields})
        runner.run(Message.objects.exclude(job=None).last().job_id)
        return answer

    put(household, {1: GOULASH})
    model.script(
        "chat", *(tool_calls(("set_eaters", {"day": "tuesday", "away": [n]})) for n in ("me", "Sam"))
    )

    assert send(message="I'm out tonight").url == "/"
    asking = pages.get("/")
    assert 'name="message" value="Sam"' in asking.text
    pressed = {"message": "Sam", "reply_to": form_of(asking)["reply_to"]}
    send(**pressed)

    answered = pages.get("/", headers={"HX-Request": "true"}).text
    assert "serves 1" in answered and "reply_to" not in answered and "<html" not in answered
    assert send(**pressed).status_code == 409
