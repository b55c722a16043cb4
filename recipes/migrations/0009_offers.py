import datetime as dt
from typing import Any

import django.contrib.postgres.fields
from django.db import migrations, models
from django.db.models import F


def keep_private(apps: Any, schema_editor: Any) -> None:
    owned = apps.get_model("recipes", "Recipe").objects.exclude(household=None)
    # Reading a recipe again also moved `updated_at`, so these are only in doubt.
    touched = models.Q(updated_at__gt=F("created_at") + dt.timedelta(milliseconds=100))
    in_doubt = touched | models.Q(copied_from__isnull=False) | ~models.Q(photo_digest="")
    owned.filter(in_doubt, origin="generated").update(edited=None)
    # The history of a recipe that was kept names what was merged into it.
    kept = owned.exclude(merged_into=None).values_list("merged_into", flat=True)
    apps.get_model("admin", "LogEntry").objects.filter(
        object_id__in=[str(id) for id in kept], change_message__startswith="Took the place of "
    ).update(change_message="Took the place of another recipe.")


class Migration(migrations.Migration):
    dependencies = [("admin", "0003_logentry_add_action_flag_choices"), ("recipes", "0008_scans")]

    operations = [
        migrations.AddField(
            model_name="recipe",
            name="edited",
            field=models.BooleanField(default=False, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="recipe", name="offered", field=models.BooleanField(default=False, editable=False)
        ),
        migrations.AddField(
            model_name="recipe",
            name="offered_extras",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=20), default=list, editable=False, size=None
            ),
        ),
        migrations.RunPython(keep_private, migrations.RunPython.noop),
        # Or a later migration of this table, in a restore's one transaction, would meet pending checks.
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE", migrations.RunSQL.noop),
    ]
