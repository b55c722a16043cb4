import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("households", "0001_initial"),
        ("jobs", "0001_initial"),
        ("plans", "0001_initial"),
        ("recipes", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AisleOrder",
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
                (
                    "aisles",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=20), size=None
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GroceryList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("start_date", models.DateField(null=True)),
                ("end_date", models.DateField(null=True)),
                ("computed_from", models.CharField(blank=True, max_length=64)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "household",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grocery_lists",
                        to="households.household",
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="grocery_lists",
                        to="plans.mealplan",
                    ),
                ),
            ],
            options={
                "verbose_name": "shopping list",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Destination",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("caldav", "Caldav"), ("apple_reminders", "Apple Reminders")], max_length=20
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("url", models.TextField(blank=True)),
                ("username", models.CharField(blank=True, max_length=200)),
                ("sealed_password", models.TextField(blank=True)),
                ("refused", models.BooleanField(default=False)),
                ("lists", models.JSONField(default=list)),
                (
                    "household",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="destinations",
                        to="households.household",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=300)),
                ("name", models.TextField()),
                ("food", models.CharField(blank=True, max_length=100)),
                ("needs", models.JSONField(default=list)),
                ("stock", models.JSONField(null=True)),
                ("typed", models.JSONField(default=list)),
                (
                    "dismissed",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=40), default=list, size=None
                    ),
                ),
                ("have", models.BooleanField(null=True)),
                ("checked", models.BooleanField(default=False)),
                ("checked_at", models.DateTimeField(null=True)),
                ("bought", models.JSONField(default=list)),
                ("earlier", models.JSONField(default=list)),
                ("stocked", models.BooleanField(default=False)),
                ("listed", models.BooleanField(default=True)),
                ("total", models.JSONField(default=list)),
                ("quantity", models.FloatField(null=True)),
                ("unit", models.CharField(blank=True, max_length=30)),
                ("display", models.TextField()),
                ("amount", models.TextField(blank=True)),
                ("label", models.TextField(blank=True)),
                ("hint", models.TextField(blank=True)),
                ("extra", models.TextField(blank=True)),
                ("note", models.TextField(blank=True)),
                ("aisle", models.CharField(max_length=20)),
                ("on_hand", models.BooleanField(default=False)),
                (
                    "grocery_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="groceries.grocerylist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ListedRecipe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("servings", models.FloatField()),
                (
                    "grocery_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recipes",
                        to="groceries.grocerylist",
                    ),
                ),
                (
                    "recipe",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="recipes.recipe"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=200)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="groceries.item"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SentTask",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("list_id", models.TextField()),
                ("uid", models.CharField(max_length=32)),
                ("text", models.TextField()),
                ("sent_at", models.DateTimeField()),
                ("done", models.BooleanField(default=False)),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sent",
                        to="groceries.destination",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="groceries.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                (
                    "grocery_list",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="groceries.grocerylist",
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("fetched_at", models.DateTimeField()),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="groceries.destination",
                    ),
                ),
                (
                    "fetch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="grocerylist",
            constraint=models.CheckConstraint(
                condition=models.Q(("end_date__gte", models.F("start_date"))), name="list_runs_forwards"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                models.F("grocery_list"), models.F("key"), name="one_line_a_thing"
            ),
        ),
        migrations.AddConstraint(
            model_name="listedrecipe",
            constraint=models.UniqueConstraint(
                models.F("grocery_list"), models.F("recipe"), name="one_listing_a_recipe"
            ),
        ),
        migrations.AddConstraint(
            model_name="senttask",
            constraint=models.UniqueConstraint(
                models.F("destination"), models.F("uid"), name="one_record_a_task"
            ),
        ),
    ]
