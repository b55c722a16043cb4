"""A slot's recipe becomes a dish, in undo's snapshots too, and one slot holds each time on the calendar."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import CASCADE, RESTRICT, SET_NULL, F, OuterRef, Q, Subquery
from django.db.models.functions import TruncDate


def move_rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    plans = apps.get_model("plans", "MealPlan").objects
    its_plan = plans.filter(id=OuterRef("plan"))
    for name in ("Slot", "Change", "Message"):
        apps.get_model("plans", name).objects.update(household=Subquery(its_plan.values("household")))
    # When these happened was not kept. Neither was before its plan was made.
    plans.exclude(status="draft").update(accepted_at=F("created_at"))
    changes = apps.get_model("plans", "Change").objects
    changes.update(made_on=Subquery(its_plan.values(day=TruncDate("created_at"))))
    for plan in plans.iterator():
        _make_dishes(apps, plan)
    _fill_calendar(apps)
    # Postgres alters no table that has checks pending.
    schema_editor.connection.check_constraints()


def _make_dishes(apps: Apps, plan: Any) -> None:
    dish_model, slots = apps.get_model("plans", "Dish"), list(plan.slots.all())
    dishes = dish_model.objects.bulk_create(
        dish_model(
            slot=slot,
            recipe_id=slot.recipe_id,
            source=slot.source or "library",
            cooked_at_id=slot.leftovers_of_id,
            confirmation_id=slot.confirmation_id,
        )
        for slot in slots
        if slot.recipe_id
    )
    for slot in slots:
        # An unfinished plan had reserved it for leftovers.
        if slot.leftovers_of_id and not slot.recipe_id:
            items = apps.get_model("plans", "DraftItem").objects
            items.filter(slot=slot).update(cooked_at=slot.leftovers_of_id)
    dish_ids = {str(dish.slot_id): dish.id for dish in dishes}
    changes = list(plan.changes.all())
    for change in changes:
        for slot_id, snapshot in change.before.items():
            _convert(snapshot, dish_ids.get(slot_id))
    apps.get_model("plans", "Change").objects.bulk_update(changes, ["before"])


def _convert(snapshot: dict[str, Any], dish_id: int | None) -> None:
    dish = {
        "id": dish_id,
        "recipe_id": snapshot.pop("recipe_id"),
        "role": "main",
        "source": snapshot.pop("source") or "library",
        "cooked_at_id": snapshot.pop("leftovers_of_id"),
        "confirmation_id": snapshot.pop("confirmation_id"),
        "only_for": None,
    }
    snapshot.update(dishes=[dish] if dish["recipe_id"] else [], words="", cooked=None)


def _fill_calendar(apps: Apps) -> None:
    """For each time: a meal before an open slot, that before a skipped one, and then the latest plan's."""
    slots = apps.get_model("plans", "Slot").objects
    time = ("household", "date", "meal_type")
    ranked = slots.filter(plan__status="active", replaced=False).alias(is_open=Q(recipe=None))
    holders = ranked.order_by(*time, "-enabled", "is_open", "-plan").distinct(*time)
    slots.filter(id__in=list(holders.values_list("id", flat=True))).update(on_calendar=True)


def _id() -> Any:
    return models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def _household(*, null: bool) -> Any:
    return models.ForeignKey("households.household", CASCADE, null=null, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("plans", "0004_stock"), ("recipes", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Dish",
            fields=[
                ("id", _id()),
                ("position", models.PositiveSmallIntegerField(default=0)),
                (
                    "role",
                    models.CharField(
                        choices=[("main", "Main"), ("side", "Side")], default="main", max_length=10
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("library", "Library"),
                            ("generated", "Generated"),
                            ("leftovers", "Leftovers"),
                            ("manual", "Manual"),
                        ],
                        max_length=10,
                    ),
                ),
                ("has_named_eaters", models.BooleanField(default=False)),
                (
                    "slot",
                    models.ForeignKey(
                        "plans.slot", CASCADE, related_name="dish_rows", related_query_name="dish"
                    ),
                ),
                ("recipe", models.ForeignKey("recipes.recipe", RESTRICT, related_name="+")),
                ("cooked_at", models.ForeignKey("plans.slot", SET_NULL, null=True, related_name="+")),
                (
                    "confirmation",
                    models.ForeignKey("plans.confirmation", SET_NULL, null=True, related_name="+"),
                ),
            ],
            options={
                "verbose_name_plural": "dishes",
                "ordering": ["position", "id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("slot", "recipe"),
                        name="one_dish_a_recipe",
                        deferrable=models.Deferrable.DEFERRED,
                    ),
                    models.CheckConstraint(condition=Q(role__in=["main", "side"]), name="dish_role_is_known"),
                ],
            },
        ),
        migrations.CreateModel(
            name="DishEater",
            fields=[
                ("id", _id()),
                ("dish", models.ForeignKey("plans.dish", CASCADE, related_name="named_eaters")),
                ("member", models.ForeignKey("households.member", CASCADE, related_name="+")),
            ],
            options={
                "constraints": [models.UniqueConstraint(F("dish"), F("member"), name="one_naming_an_eater")]
            },
        ),
        migrations.AddField("mealplan", "by_hand", models.BooleanField(default=False)),
        migrations.AddField("mealplan", "accepted_at", models.DateTimeField(null=True)),
        migrations.AddField("slot", "household", _household(null=True)),
        migrations.AddField("slot", "on_calendar", models.BooleanField(default=False)),
        migrations.AddField("slot", "words", models.TextField(blank=True)),
        migrations.AddField("change", "household", _household(null=True)),
        migrations.AddField("change", "week_of", models.DateField(null=True)),
        migrations.AddField("change", "made_on", models.DateField(null=True)),
        migrations.AddField("message", "household", _household(null=True)),
        migrations.AddField("message", "week_of", models.DateField(null=True)),
        migrations.AddField(
            "draftitem", "cooked_at", models.ForeignKey("plans.slot", SET_NULL, null=True, related_name="+")
        ),
        migrations.RunPython(move_rows),
        migrations.AlterField("slot", "household", _household(null=False)),
        migrations.AlterField("change", "household", _household(null=False)),
        migrations.AlterField("message", "household", _household(null=False)),
        migrations.AlterField("change", "made_on", models.DateField()),
        migrations.AlterField(
            "change", "plan", models.ForeignKey("plans.mealplan", CASCADE, null=True, related_name="changes")
        ),
        migrations.AlterField(
            "message",
            "plan",
            models.ForeignKey("plans.mealplan", CASCADE, null=True, related_name="messages"),
        ),
        migrations.RemoveField("slot", "recipe"),
        migrations.RemoveField("slot", "source"),
        migrations.RemoveField("slot", "leftovers_of"),
        migrations.RemoveField("slot", "confirmation"),
        migrations.AddConstraint(
            "slot",
            models.UniqueConstraint(
                F("household"),
                F("date"),
                F("meal_type"),
                condition=Q(on_calendar=True),
                name="one_meal_at_a_time",
            ),
        ),
    ]
