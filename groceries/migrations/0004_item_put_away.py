from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groceries", "0003_item_needs"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="put_away",
            field=models.JSONField(default=tuple),
        ),
    ]
