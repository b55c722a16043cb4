from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from mealplanner.households.credentials import hash_of
from mealplanner.repeats.keyed_request import KeyedRequest
from tests.spare_databases import connected_to, migrate_to, spare_database

BEFORE = [("jobs", "0001_initial"), ("plans", "0001_initial"), ("groceries", "0002_discovery_mealoption")]


def test_keys_from_before_the_upgrade_still_name_their_job_or_item(django_db_setup):
    with spare_database("before_repeats") as name, connected_to(name):
        model = MigrationExecutor(connection).migrate(BEFORE).apps.get_model
        home = model("households.Household").objects.create(name="Home")
        job = model("jobs.Job").objects.create(household=home, kind="plan", idempotency_key="first-week")
        shopping = model("groceries.GroceryList").objects.create(household=home, name="Saturday")
        item = model("groceries.Item").objects.create(grocery_list=shopping, key="lemon")
        model("groceries.Receipt").objects.create(item=item, key="from a phone")

        writes = migrate_to("repeats", "0002_earlier_keys")("repeats.Write").objects

        for key, path, row in (
            ("first-week", "/api/meal-plans", job),
            ("from a phone", f"/api/grocery-lists/{shopping.id}/items", item),
        ):
            sent = KeyedRequest(home.id, False, key, credential="", route=hash_of(f"POST {path}"), body="")
            assert writes.get(key=sent.key, route=sent.route, body="").row_id == row.id
