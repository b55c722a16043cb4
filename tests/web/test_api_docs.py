import pytest
from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator
from lxml import html

from tests.fixtures.furnished import PASSWORD
from tests.web.routes import Route, fill
from tests.web.valid_bodies import NEED_A_NEW_HOUSEHOLD
from tests.web.visits import undone, visit

# What a reader would put in place of an example's value, since it must be their own.
THEIR_OWN = {
    "confirm": "{word}",
    "password": PASSWORD,
    "url": "{site}",
    "recipe_id": "{recipe_id}",
    "destination_id": "{destination_id}",
    "eaters": ["{member_id}"],
    "to_slot": "{other_slot_id}",
}


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def operations(schema):
    paths = schema["paths"].items()
    return {(method.upper(), path): each for path, methods in paths for method, each in methods.items()}


def test_each_route_has_a_summary_and_a_described_group(schema):
    described = {tag["name"] for tag in schema["tags"] if tag["description"]}

    assert [route for route, operation in operations(schema).items() if not operation.get("summary")] == []
    assert {tag for operation in operations(schema).values() for tag in operation["tags"]} == described


def test_each_route_that_takes_a_body_has_an_example_that_it_accepts(schema, furnish):
    home, outcomes = furnish("robin", "quince"), {}
    for (method, path), operation in operations(schema).items():
        if "requestBody" not in operation or path in NEED_A_NEW_HOUSEHOLD:
            continue
        body = operation["requestBody"]["content"]["application/json"]
        example = body["examples"]["Example"]["value"]
        Draft202012Validator(body["schema"] | {"components": schema["components"]}).validate(example)
        sent = {name: THEIR_OWN.get(name, value) for name, value in example.items()}
        with undone():
            outcomes[method, path] = visit(
                home.api, method, Route(path).path(home.ids), fill(sent, home.blanks)
            )

    assert len(outcomes) > 25
    assert {route: outcome.text for route, outcome in outcomes.items() if outcome.status >= 300} == {}


def test_anyone_may_open_the_page_and_all_that_it_loads_is_served_here(database):
    client = Client(headers={"Authorization": "Bearer revoked"})
    addresses = html.fromstring(client.get("/api/docs").content).xpath("//link/@href | //script/@src")

    assert any("swagger-ui-bundle" in address for address in addresses)
    assert [address for address in addresses if "//" in address] == []
    assert {client.get(address).status_code for address in addresses} == {200}


def test_a_patch_has_no_defaults(schema):
    assert "default" not in schema["components"]["schemas"]["PatchedSlotChange"]["properties"]["locked"]
