from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("households", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField()),
                ("ends_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="household",
            name="monthly_budget_usd",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                help_text="Empty: the server's setting. 0: no model. Calls with no known price are not counted.",
                max_digits=8,
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="credential",
            name="kind",
            field=models.CharField(
                choices=[
                    ("token", "Token"),
                    ("sign_in", "Sign In"),
                    ("invitation", "Invitation"),
                    ("reset", "Reset"),
                ],
                max_length=10,
            ),
        ),
    ]
