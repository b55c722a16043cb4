"""Every field of every request, sent each kind of bad value in turn."""

import json

import pytest

from mealplanner.households.models import Member
from tests.plans.weeks import MONDAY
from tests.recipes.samples import STEW
from tests.web.refusals import assert_refused, row_counts

NEVER_RIGHT = ["a\x00b", "a\ud800b", "x" * 10_001, 10**400, float("nan"), float("inf"), [[["deep"]]]]
SOMETIMES_RIGHT = [None, True, -1, 1e308, "", "word", {}, {"self": 1}, {"\ud800": "\x00"}]

REQUESTS = {
    "PATCH /api/household": {
        "name": "Home",
        "time_zone": "UTC",
        "week_starts": "monday",
        "units": "us",
        "members": [
            {
                "id": None,
                "name": "Mia",
                "allergens": ["eggs"],
                "diets": ["vegan"],
                "avoid": ["okra"],
                "calories": 1500,
                "portion": 1,
            }
        ],
        "preferences": [{"type": "avoid", "value": "okra"}],
    },
    "POST /api/recipes": STEW
    | {
        "description": "Warm.",
        "cuisine": "British",
        "tags": ["quick"],
        "ingredients": ["1 egg", {"text": "1 leek"}, {"item": "rice", "quantity": 2, "unit": "cup"}],
        "instructions": ["Boil.", {"instruction": "Serve.", "section": "Last"}],
        "nutrition": {"calories": 100},
        "source_url": "https://example.com/stew",
    },
    "POST /api/ingredients/parse": {"lines": ["1 egg"]},
    "POST /api/meal-plans": {
        "start_date": MONDAY,
        "end_date": None,
        "meals_per_day": 1,
        "meal_types": ["lunch"],
        "enabled_days": ["monday"],
        "recipe_ids": [],
        "notes": "Soup",
        "constraints": {"diets": ["vegan"], "blocked_ingredients": ["okra"], "max_minutes": 30},
        "leftovers": False,
        "source": "auto",
    },
}


def send(api, route, body):
    text = body if isinstance(body, bytes) else json.dumps(body)
    return api.generic(*route.split(), text, "application/json", headers={"Prefer": "wait=0"})


def spoilt(value, bad):
    """Each copy of `value` in which it, or one part of it, is `bad`."""
    yield bad
    if isinstance(value, dict):
        yield from (value | {key: part} for key in value for part in spoilt(value[key], bad))
    elif isinstance(value, list):
        yield from ([part] for item in value for part in spoilt(item, bad))


def variants(route, values):
    body = REQUESTS[route]
    return [
        (name, body | {name: part}) for name in body for bad in values for part in spoilt(body[name], bad)
    ]


@pytest.mark.parametrize("route", REQUESTS)
def test_a_value_that_is_never_right_names_its_field_and_creates_nothing(api, route):
    assert send(api, route, REQUESTS[route]).status_code < 300
    before = row_counts()

    for field, body in variants(route, NEVER_RIGHT):
        answer = send(api, route, body)
        assert answer.status_code == 400, ascii(body[field])[:200]
        assert len(assert_refused(answer, field=field)) < 1000
    assert row_counts() == before


@pytest.mark.parametrize("route", REQUESTS)
def test_a_value_of_another_type_is_used_or_refused_by_name(api, route):
    for field, body in variants(route, SOMETIMES_RIGHT):
        Member.objects.update(allergens=[], diets=[], avoid=[])  # Or the next list could not replace them.
        answer = send(api, route, body)
        if answer.status_code >= 300:
            assert_refused(answer, field=field)


@pytest.mark.parametrize("route", REQUESTS)
def test_a_body_that_is_no_json_object_is_refused(api, route):
    for body in (b"{", b"[]", b"null", b'"text"', b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 5000):
        assert_refused(send(api, route, body), field="body")
    assert_refused(api.generic(*route.split(), "a=1", "application/x-www-form-urlencoded"), field="body")
    assert_refused(send(api, route, b" " * 9_000_000), field="body", status=413)


@pytest.mark.parametrize("name", ["self", "message", "", "a\x00b", "a\ud800b", "x" * 5000], ids=range(6))
def test_an_unknown_field_of_any_name_is_refused(api, name):
    assert len(assert_refused(send(api, "POST /api/meal-plans", {name: 1}))) < 200


@pytest.mark.parametrize(
    ("field", "value"), [("page", "0"), ("page", "x"), ("page_size", "-1"), ("page", "\x00")]
)
def test_a_bad_page_is_named(api, field, value):
    assert_refused(api.get("/api/recipes", {field: value}), field=field)


def test_a_page_past_the_end_is_not_found(api):
    assert_refused(api.get("/api/recipes", {"page": 999}), status=404)
