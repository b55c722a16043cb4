from typing import Any
from zoneinfo import ZoneInfo

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def start_the_stock_today(apps: Any, schema_editor: Any) -> None:
    """People took earlier meals' food out by hand, so those meals must not take it again."""
    Household, StockStart = apps.get_model("households", "Household"), apps.get_model("plans", "StockStart")
    StockStart.objects.bulk_create(
        StockStart(household_id=id, date=timezone.localdate(timezone=ZoneInfo(zone)))
        for id, zone in Household.objects.values_list("id", "time_zone")
    )


def count_sessions_once(apps: Any, schema_editor: Any) -> None:
    PantryItem = apps.get_model("plans", "PantryItem")
    in_pantry = PantryItem.objects.filter(
        session=None, household=models.OuterRef("household"), food=models.OuterRef("food")
    )
    PantryItem.objects.filter(models.Exists(in_pantry), session__isnull=False).update(share_in_pantry=1)


class Migration(migrations.Migration):
    dependencies = [
        ("households", "0004_avoids_are_enforced"),
        ("plans", "0003_slot_cooked"),
    ]

    operations = [
        migrations.CreateModel(
            name="StockStart",
            fields=[
                (
                    "household",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="households.household",
                    ),
                ),
                ("date", models.DateField()),
            ],
        ),
        migrations.AddField(
            model_name="pantryitem",
            name="first_used",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="pantryitem",
            name="frozen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pantryitem",
            name="gone_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="pantryitem",
            name="product",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="pantryitem",
            name="share_in_pantry",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="pantryitem",
            name="used_grams",
            field=models.FloatField(default=0),
        ),
        migrations.CreateModel(
            name="EatenMeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("meal_type", models.CharField(max_length=10)),
                ("eaten_at", models.DateTimeField()),
                ("recipes_digest", models.CharField(max_length=64)),
                ("servings", models.FloatField()),
                (
                    "household",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="eaten_meals",
                        to="households.household",
                    ),
                ),
                (
                    "slot",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="eaten",
                        to="plans.slot",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TakenFood",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("food", models.CharField(max_length=100)),
                ("grams", models.FloatField()),
                ("text_before", models.TextField()),
                ("grams_before", models.FloatField(null=True)),
                (
                    "lot",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="taken",
                        to="plans.pantryitem",
                    ),
                ),
                (
                    "meal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taken",
                        to="plans.eatenmeal",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="eatenmeal",
            index=models.Index(fields=["household", "date"], name="plans_eaten_househo_10573a_idx"),
        ),
        migrations.RunPython(start_the_stock_today, migrations.RunPython.noop),
        migrations.RunPython(count_sessions_once, migrations.RunPython.noop),
    ]
