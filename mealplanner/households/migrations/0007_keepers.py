import datetime as dt
from typing import Any

from django.db import migrations, models


def founder_of(household: Any, accounts: Any) -> Any:
    """A founder's account was begun a moment before its household. An older one was moved in by an admin."""
    founded = household.created_at
    recent = accounts.filter(date_joined__gte=founded - dt.timedelta(minutes=1))
    return recent.filter(date_joined__lte=founded).last() or recent.first() or accounts.first()


def appoint_founders(apps: Any, schema_editor: Any) -> None:
    for household in apps.get_model("households", "Household").objects.all():
        accounts = household.users.order_by("date_joined", "id")
        # A founder who is shut out stays a keeper, but someone who can sign in must be one too.
        for candidates in (accounts, accounts.filter(is_active=True)):
            founder = founder_of(household, candidates)
            if founder:
                accounts.filter(id=founder.id).update(is_keeper=True)


class Migration(migrations.Migration):
    dependencies = [("households", "0006_less_often")]

    operations = [
        migrations.AddField(model_name="user", name="is_keeper", field=models.BooleanField(default=False)),
        migrations.RunPython(appoint_founders, migrations.RunPython.noop),
    ]
