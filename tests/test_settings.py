import re
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from mealplanner import environment

ROOT = Path(__file__).parents[1]
OURS = r"\b(?:(?:MEALPLANNER|OPENAI)_[A-Z_]+|(?:DATABASE|REDIS)_URL|(?:POSTGRES|REDIS)_PASSWORD)\b"


def test_every_setting_that_is_read_is_listed_once_and_no_other():
    sources = [
        path
        for app in ("mealplanner", "recipes", "plans", "groceries")
        for path in (ROOT / app).rglob("*.py")
    ]
    read = {name for path in sources for name in re.findall(f'"({OURS})"', path.read_text("utf-8"))}
    read |= set(re.findall(rf"\$\{{({OURS})", (ROOT / "docker-compose.yml").read_text("utf-8")))
    listed = re.findall(rf"(?m)^\| `({OURS})` \|", (ROOT / "docs/configuration.md").read_text("utf-8"))

    assert sorted(listed) == sorted(read - {"MEALPLANNER_BIND_HOST"})


@pytest.mark.parametrize(
    "value",
    [
        "meals.example",
        "localhost:8000",
        "https://",
        "http://[::1",
        "http://meals:x",
        "https://example.com/meals",
    ],
)
def test_an_address_that_cannot_work_is_refused_by_its_name(monkeypatch, value):
    monkeypatch.setenv("MEALPLANNER_URL", value)

    with pytest.raises(ImproperlyConfigured, match="MEALPLANNER_URL must"):
        environment.address("MEALPLANNER_URL", with_path=False)


@pytest.mark.parametrize("value", ["0", "9", "1.5", "two", "-1"])
def test_a_count_that_is_not_whole_or_is_out_of_range_is_refused_by_its_name(monkeypatch, value):
    monkeypatch.setenv("MEALPLANNER_WEB_PROCESSES", value)

    with pytest.raises(ImproperlyConfigured, match="MEALPLANNER_WEB_PROCESSES must be a whole number from 1"):
        environment.count("MEALPLANNER_WEB_PROCESSES", 1, most=8)


def test_an_address_keeps_its_path_and_loses_its_last_slash(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://[::1]:8080/v1/")

    assert environment.address("OPENAI_BASE_URL") == "http://[::1]:8080/v1"
