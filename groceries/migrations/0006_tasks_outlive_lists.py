from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Now


def carry_sends_over(apps: Any, schema_editor: Any) -> None:
    SentTask, SentItem = apps.get_model("groceries.SentTask"), apps.get_model("groceries.SentItem")
    tasks = SentTask.objects.exclude(item=None)
    SentItem.objects.bulk_create(
        SentItem(task=task, item_id=task.item_id, text=task.text, sent_at=task.sent_at) for task in tasks
    )
    item = apps.get_model("groceries.Item").objects.filter(id=OuterRef("item_id"))
    tasks.update(key=Subquery(item.values("key")))
    tasks.filter(done=True).update(ticked_at=Now())

    destinations = apps.get_model("groceries.Destination").objects
    copies = apps.get_model("groceries.Copy").objects
    # Old jobs are pruned, so a send whose job is gone came before those that have one.
    for copy in copies.order_by(models.F("job_id").asc(nulls_first=True), "fetched_at"):
        sent_at = copy.job.created_at if copy.job else copy.fetched_at
        destinations.filter(id=copy.destination_id).update(last_list=copy.name, last_sent_at=sent_at)
    # Postgres alters no table that has checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("groceries", "0005_item_free_of")]

    operations = [
        migrations.AddField("destination", "last_list", models.CharField(blank=True, max_length=100)),
        migrations.AddField("destination", "last_sent_at", models.DateTimeField(null=True)),
        migrations.AlterModelOptions("senttask", {"ordering": ["id"]}),
        migrations.AddField("senttask", "key", models.CharField(blank=True, max_length=300)),
        migrations.AddField("senttask", "reopened", models.BooleanField(default=False)),
        migrations.AddField("senttask", "ticked_at", models.DateTimeField(null=True)),
        migrations.CreateModel(
            name="SentItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("sent_at", models.DateTimeField()),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groceries.item"
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="groceries.senttask",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("task"), models.F("item"), name="an_item_once_a_task")
                ]
            },
        ),
        migrations.RunPython(carry_sends_over),
        migrations.RemoveField("senttask", "done"),
        migrations.RemoveField("senttask", "item"),
        migrations.RemoveField("senttask", "sent_at"),
    ]
