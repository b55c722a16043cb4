from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def tie_edits_to_meals(apps: Any, schema_editor: Any) -> None:
    """An edit named recipes. Now it applies to whichever of the list's present meals have them."""
    dismissals, listings = (
        apps.get_model("groceries", "Dismissal"),
        apps.get_model("groceries", "ListedRecipe"),
    )
    slots, recipes = apps.get_model("plans", "Slot").objects, apps.get_model("recipes", "Recipe").objects
    edited = apps.get_model("groceries", "Item").objects.exclude(dismissed=[]).select_related("grocery_list")
    for item in edited.iterator():
        shopping = item.grocery_list
        meals = slots.filter(plan=shopping.plan_id) if shopping.plan_id else slots.none()
        if shopping.start_date:
            days = (shopping.start_date, shopping.end_date)
            meals = slots.filter(
                plan__household=shopping.household_id, plan__status="active", date__range=days
            )
        moments = list(meals.exclude(assigned_at=None).values_list("assigned_at", flat=True))
        singles = set(shopping.recipes.values_list("recipe", flat=True))
        dismissals.objects.bulk_create(
            dismissals(item=item, recipe_id=recipe_id, assigned_at=moment)
            for recipe_id in recipes.filter(id__in=item.dismissed).values_list("id", flat=True)
            for moment in moments + [None] * (recipe_id in singles)
        )
        item.needs = [need | {"dismissed": need["recipe_id"] in item.dismissed} for need in item.needs]
        item.save(update_fields=["needs"])
    # Single recipes have been in addition to the meals so far.
    listings.objects.update(besides=timezone.now())
    # Postgres alters no table that has checks waiting.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [("groceries", "0006_tasks_outlive_lists"), ("plans", "0003_slot_cooked")]

    operations = [
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(null=True)),
                ("meal_type", models.CharField(blank=True, max_length=10)),
                ("assigned_at", models.DateTimeField(null=True)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissals",
                        to="groceries.item",
                    ),
                ),
                (
                    "recipe",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="recipes.recipe"
                    ),
                ),
            ],
            options={"ordering": ["id"]},
        ),
        migrations.AddField("grocerylist", "first_day", models.DateField(null=True)),
        migrations.AddField("item", "past", models.JSONField(default=list)),
        migrations.AddField("item", "over_at_tick", models.JSONField(default=list)),
        migrations.AddField(
            "listedrecipe",
            "added_at",
            models.DateTimeField(auto_now_add=True, default=timezone.now),
            preserve_default=False,
        ),
        migrations.AddField("listedrecipe", "besides", models.DateTimeField(null=True)),
        migrations.AddField("listedrecipe", "date", models.DateField(null=True)),
        migrations.AddField("listedrecipe", "meal_type", models.CharField(blank=True, max_length=10)),
        migrations.AddField("listedrecipe", "cooked", models.BooleanField(null=True)),
        migrations.RemoveConstraint("listedrecipe", "one_listing_a_recipe"),
        migrations.AddConstraint(
            "listedrecipe",
            models.UniqueConstraint(
                models.F("grocery_list"),
                models.F("recipe"),
                condition=models.Q(date=None),
                name="one_listing_a_recipe",
            ),
        ),
        migrations.RunPython(tie_edits_to_meals),
        migrations.RemoveField("item", "dismissed"),
    ]
