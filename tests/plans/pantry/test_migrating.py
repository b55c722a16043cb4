from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.spare_databases import connected_to, migrate_to, spare_database

BEFORE = [
    ("households", "0004_avoids_are_enforced"),
    ("plans", "0003_slot_cooked"),
    ("groceries", "0007_lists_follow_dates"),
]


def onions(count):
    return [{"quantity": str(count), "unit": None, "grams": str(150 * count)}]


def test_the_stock_starts_on_each_households_own_day_and_no_tick_is_put_away_again(django_db_setup, clock):
    clock.set("2031-03-03")
    with spare_database("before_the_stock") as name, connected_to(name):
        executor = MigrationExecutor(connection)
        executor.migrate(BEFORE)
        model = executor.loader.project_state(BEFORE).apps.get_model
        ours, _ = (
            model("households.Household").objects.create(name=zone, time_zone=zone)
            for zone in ("Europe/London", "Pacific/Auckland")
        )
        model("plans.PantryItem").objects.create(household=ours, text="2 onions", food="onion", grams=300)
        shopping = model("groceries.GroceryList").objects.create(household=ours, name="Saturday")
        ticks = {"waiting": {}, "partly at home": {"pantry_grams": 300}, "put away": {"stocked": True}}
        for key, fields in ticks.items():
            model("groceries.Item").objects.create(
                grocery_list=shopping, key=key, food="onion", checked=True, bought=onions(5), **fields
            )

        model = migrate_to("plans", "0004_stock")

        starts = model("plans.StockStart").objects.order_by("household")
        assert [str(start.date) for start in starts] == ["2031-03-03", "2031-03-04"]
        lots = model("plans.PantryItem").objects.values_list("text", "grams", "gone_on")
        assert list(lots) == [("2 onions", 300, None)]

        items = migrate_to("groceries", "0008_baskets")("groceries.Item").objects

        not_in_basket = dict(items.values_list("key", "from_home"))
        assert not_in_basket == {"waiting": [], "partly at home": onions(2), "put away": onions(5)}
