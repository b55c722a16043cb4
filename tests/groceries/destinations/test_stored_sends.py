from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from tests.spare_databases import connected_to, spare_database


def migrate_to(name):
    executor = MigrationExecutor(connection)
    executor.migrate([("groceries", name)])
    return executor.loader.project_state(("groceries", name)).apps.get_model


def test_stored_sends_keep_their_items_ticks_and_last_list(django_db_setup):
    now = timezone.now()
    with spare_database("older_sends") as name, connected_to(name):
        model = migrate_to("0005_item_free_of")
        household = model("households.Household").objects.create(name="Ours")
        destination = household.destinations.create(kind="caldav", name="Tasks")
        for title in ("Old", "Groceries"):
            shopping, job = (
                household.grocery_lists.create(name="Week"),
                household.jobs.create(kind="send_list"),
            )
            model("groceries.Copy").objects.create(
                grocery_list=shopping, destination=destination, name=title, job=job, fetched_at=now
            )
        leeks = shopping.items.create(key="leek", name="leek")
        for uid, item, done in (("a", leeks, True), ("b", leeks, False), ("c", None, False)):
            destination.sent.create(list_id="/x/", uid=uid, item=item, text=f"{uid}!", sent_at=now, done=done)

        model = migrate_to("0006_tasks_outlive_lists")

        tasks = model("groceries.SentTask").objects.all()
        assert [(task.uid, task.key, task.text, bool(task.ticked_at)) for task in tasks] == [
            ("a", "leek", "a!", True),
            ("b", "leek", "b!", False),
            ("c", "", "c!", False),
        ]
        sent = model("groceries.SentItem").objects.values_list("task__uid", "item", "text", "sent_at")
        assert sorted(sent) == [("a", leeks.id, "a!", now), ("b", leeks.id, "b!", now)]
        assert model("groceries.Destination").objects.get().last_list == "Groceries"
