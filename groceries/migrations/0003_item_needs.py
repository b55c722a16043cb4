import datetime as dt
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models


def name_the_parts(apps: Any, schema_editor: Any) -> None:
    """Amounts were stored as lists. What comes from the meals is computed again at the next reading."""

    def part(values: list[Any]) -> dict[str, Any]:
        return dict(zip(("quantity", "unit", "grams", "only"), values, strict=False))

    for item in apps.get_model("groceries", "Item").objects.iterator():
        item.needs = []
        item.typed = [each | {"part": part(each["part"])} for each in item.typed]
        item.bought, item.total = [*map(part, item.bought)], [*map(part, item.total)]
        item.earlier = [
            {"until": dt.datetime.fromtimestamp(until, dt.UTC).isoformat(), "amounts": [*map(part, amounts)]}
            for until, amounts in item.earlier
        ]
        item.save()
    apps.get_model("groceries", "GroceryList").objects.update(computed_from="")


class Migration(migrations.Migration):
    dependencies = [("groceries", "0002_discovery_mealoption")]

    operations = [
        migrations.RemoveField("item", "stock"),
        migrations.AddField("item", "in_pantry", models.BooleanField(default=False)),
        migrations.AddField("item", "pantry_grams", models.FloatField(null=True)),
        migrations.AddField("item", "sources", models.JSONField(default=list)),
        migrations.AlterField("item", "bought", models.JSONField(default=tuple)),
        migrations.AlterField("item", "total", models.JSONField(default=tuple)),
        migrations.AlterField("item", "dismissed", ArrayField(models.BigIntegerField(), default=list)),
        migrations.RunPython(name_the_parts),
    ]
