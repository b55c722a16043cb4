from typing import Any

import django.contrib.postgres.fields
from django.conf import settings
from django.db import migrations, models
from django.utils.module_loading import import_string

SOFT_DIETS = {"low_carb", "high_protein"}


def _read(phrase: str) -> Any:
    # With built-in knowledge alone. A word in quotes still covers whatever it was taught to be.
    return import_string(settings.AVOID_READER)(phrase, None)


def quote_unknown_avoids(apps: Any, schema_editor: Any) -> None:
    """What names nothing known becomes a word to look for, and a member's "halal" becomes their diet."""
    Member, Preference = (apps.get_model("households", name) for name in ("Member", "Preference"))
    targets: dict[int, list[str]] = {}
    for preference in list(Preference.objects.filter(type="avoid")):
        reading = _read(preference.value)
        targets.setdefault(preference.household_id, []).extend(SOFT_DIETS.intersection(reading.diets))
        if reading.kept == (preference.value,):
            continue
        rows = [Preference(household_id=preference.household_id, type="avoid", value=v) for v in reading.kept]
        rows[0].id = preference.id  # It keeps its place in the list.
        preference.delete()
        Preference.objects.bulk_create(rows, ignore_conflicts=True)
    for member in Member.objects.all():
        readings = [_read(phrase) for phrase in member.avoid]
        named = [diet for reading in readings for diet in reading.diets]
        member.diets = list(dict.fromkeys([*member.diets, *named, *targets.get(member.household_id, ())]))
        kept = (avoid for reading in readings if not reading.only_diets for avoid in reading.kept)
        member.avoid = list(dict.fromkeys(kept))
        member.save(update_fields=["diets", "avoid"])
    # A restore replays later migrations in this transaction, and a table with pending checks cannot be altered.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("households", "0003_more_diets")]

    operations = [
        migrations.AddField(
            model_name="household",
            name="explained_words",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), blank=True, default=list, size=None
            ),
        ),
        migrations.RunPython(quote_unknown_avoids, migrations.RunPython.noop),
    ]
