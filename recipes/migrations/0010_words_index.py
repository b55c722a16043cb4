from django.contrib.postgres.indexes import GinIndex
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("recipes", "0009_offers")]

    operations = [
        migrations.AddIndex(
            model_name="recipe", index=GinIndex(fields=["words"], name="recipes_by_words", fastupdate=False)
        )
    ]
