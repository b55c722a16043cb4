from fractions import Fraction
from typing import Any

from django.db import migrations, models


def _at_home(amount: dict[str, Any], grams: float) -> dict[str, Any]:
    share = min(Fraction(1), Fraction(grams).limit_denominator(10**6) / Fraction(amount["grams"]))
    return amount | {name: str(Fraction(amount[name]) * share) for name in ("quantity", "grams")}


def fill_baskets(apps: Any, schema_editor: Any) -> None:
    """Says of each tick how much of it is not waiting to be put away."""
    items = apps.get_model("groceries", "Item").objects.filter(checked=True).exclude(food="")
    for item in items.exclude(aisle__iexact="household").iterator():
        if item.stocked:
            item.put_away = item.put_away or item.bought or [{}]
        if item.put_away:
            item.from_home, item.typed_away = item.put_away, item.put_away if item.typed else []
        elif item.on_hand:
            item.from_home, item.stocked = item.bought, True
        elif item.pantry_grams and not item.typed and item.have is None:
            weighed = [amount for amount in item.bought if amount.get("grams")]
            item.from_home = [_at_home(amount, item.pantry_grams) for amount in weighed]
        item.save()


class Migration(migrations.Migration):
    dependencies = [("groceries", "0007_lists_follow_dates")]

    operations = [
        migrations.AddField("item", "from_home", models.JSONField(default=tuple)),
        migrations.AddField("item", "typed_away", models.JSONField(default=tuple)),
        migrations.RunPython(fill_baskets, migrations.RunPython.noop),
        # The rows just written may have checks waiting, and a table that has cannot be altered.
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE", migrations.RunSQL.noop),
        migrations.RemoveField("item", "in_pantry"),
        migrations.RemoveField("item", "pantry_grams"),
    ]
