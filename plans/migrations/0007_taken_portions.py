import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("plans", "0006_habits")]

    operations = [
        migrations.CreateModel(
            name="TakenPortions",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("servings", models.FloatField(null=True)),
                (
                    "portions",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taken",
                        to="plans.frozenportions",
                    ),
                ),
                (
                    "slot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="plans.slot"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "taken portions",
                "constraints": [
                    models.UniqueConstraint(
                        models.F("slot"), models.F("portions"), name="portions_are_taken_once"
                    )
                ],
            },
        ),
    ]
