from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("groceries", "0008_baskets")]

    operations = [
        migrations.AddField(model_name="listedrecipe", name="swaps", field=models.JSONField(default=list)),
    ]
