import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groceries", "0001_initial"),
        ("households", "0002_tally_household_monthly_budget_usd_and_more"),
        ("jobs", "0001_initial"),
        ("recipes", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Discovery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("craving", models.CharField(blank=True, max_length=200)),
                (
                    "sites",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=253), default=list, size=None
                    ),
                ),
                ("direct_url", models.TextField(blank=True)),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("search", "Search"),
                            ("parse", "Parse"),
                            ("validate", "Validate"),
                            ("refine", "Refine"),
                            ("present", "Present"),
                            ("choose", "Choose"),
                            ("link", "Link"),
                            ("extract", "Extract"),
                            ("review", "Review"),
                            ("pick_list", "Pick List"),
                            ("send", "Send"),
                        ],
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("last_answer", models.CharField(blank=True, max_length=64)),
                ("problem", models.TextField(blank=True)),
                ("hits", models.JSONField(default=list)),
                (
                    "visited",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                (
                    "dishes",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField(default=0)),
                ("search_trouble", models.TextField(blank=True)),
                ("chosen", models.PositiveSmallIntegerField(null=True)),
                ("pasted", models.TextField(blank=True)),
                ("servings", models.FloatField(default=4)),
                ("lines", models.JSONField(default=list)),
                ("target", models.JSONField(null=True)),
                (
                    "household",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="discoveries",
                        to="households.household",
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="jobs.job"
                    ),
                ),
                (
                    "recipe",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="recipes.recipe",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "discoveries",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="MealOption",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("url", models.TextField()),
                ("name", models.TextField()),
                ("found", models.JSONField(null=True)),
                ("refusal", models.TextField(blank=True)),
                ("picture", models.BinaryField(default=b"")),
                ("photo", models.BinaryField(default=b"")),
                (
                    "discovery",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="options",
                        to="groceries.discovery",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("discovery"), models.F("number"), name="one_option_a_number"
                    )
                ],
            },
        ),
    ]
