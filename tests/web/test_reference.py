import json
import shlex

import pytest
from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator
from lxml import html

from mealplanner.web.reference.fields import field
from mealplanner.web.reference.outline import chapters


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


@pytest.fixture
def page(database):
    return html.fromstring(Client().get("/api/docs").content)


def operations(schema):
    paths = schema["paths"].items()
    return {f"{method.upper()} {path}": each for path, methods in paths for method, each in methods.items()}


def words_in(element):
    return " ".join(" ".join(element.itertext()).split())


def test_the_outline_has_exactly_the_routes_that_exist(schema):
    assert {route for chapter in chapters().values() for route in chapter.routes} == set(operations(schema))


def test_each_route_is_on_the_page_with_a_command_whose_body_its_schema_allows(schema, page):
    for route, operation in operations(schema).items():
        shown = page.get_element_by_id(operation["operationId"])
        command = shlex.split(shown.findtext(".//pre/code"))

        assert words_in(shown.find("summary")) == f"{route} {operation['summary']}"
        assert ("-d" in command) == ("requestBody" in operation), route
        if "-d" in command:
            body = operation["requestBody"]["content"]["application/json"]["schema"]
            allowed = Draft202012Validator(body | {"components": schema["components"]})
            allowed.validate(json.loads(command[command.index("-d") + 1]))


def test_a_route_shows_its_parameters_body_and_answer(page):
    shown = words_in(page.get_element_by_id("meal_plans_create"))

    assert 'curl -X POST "$SITE/api/meal-plans"' in shown and "Idempotency-Key string" in shown
    assert "meals_per_day integer or null · 1 to 6" in shown
    assert 'source string · "auto" by default auto library new' in shown
    assert "202 Its job is still under way. plan Plan recipes list of Recipe" in shown


def test_the_page_needs_nothing_from_elsewhere_and_its_links_lead_somewhere(page):
    addresses = page.xpath("//@href | //@src")

    assert not [address for address in addresses if "//" in address]
    assert {address[1:] for address in addresses if address.startswith("#")} <= set(page.xpath("//@id"))


def test_a_patch_has_no_defaults(schema):
    assert "default" not in schema["components"]["schemas"]["PatchedSlotChange"]["properties"]["locked"]


def test_a_description_is_text_with_code_spans():
    described = field("any", {"description": "<b> or `<i>`"}, required=False)

    assert described.about == "&lt;b&gt; or <code>&lt;i&gt;</code>"
