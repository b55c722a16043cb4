"""Confirmed doubts were stored as the gate's sentences, in slots and in undo's snapshots of slots."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import django.contrib.postgres.fields
import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

DOUBT = re.compile(
    r"“(?P<text>.*)”(?: in the (?P<place>\w+))? is not recognised|The recipe lists no food", re.DOTALL
)


def read_sentences(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for plan in apps.get_model("plans", "MealPlan").objects.iterator():
        _convert(apps, plan)
    # Postgres alters no table that has checks pending.
    schema_editor.connection.check_constraints()


def _convert(apps: Apps, plan: Any) -> None:
    @cache
    def confirmation_of(*sentences: str) -> int | None:
        doubts = list(_doubts_in(sentences, plan.household)) if sentences else []
        if not doubts:
            return None
        confirmation = plan.confirmations.create()
        for doubt in doubts:
            confirmation.doubts.create(**doubt)
        return confirmation.id

    for slot in plan.slots.exclude(confirmed_doubts=[]):
        slot.confirmation_id = confirmation_of(*slot.confirmed_doubts)
        slot.save(update_fields=["confirmation"])
    changes = list(plan.changes.all())
    for change in changes:
        for snapshot in change.before.values():
            snapshot["confirmation_id"] = confirmation_of(*snapshot.pop("confirmed_doubts"))
    apps.get_model("plans", "Change").objects.bulk_update(changes, ["before"])


def _doubts_in(sentences: tuple[str, ...], household: Any) -> Iterator[dict[str, Any]]:
    """A sentence about a name that nobody has any more confirmed nothing, and gives no row."""
    for name, eater in _eaters(household):
        ending = f", so it cannot be checked for {name}."
        for sentence in dict.fromkeys(sentences):
            doubt = DOUBT.fullmatch(sentence.removesuffix(ending))
            if doubt:
                yield eater | {"place": doubt["place"] or "line", "text": doubt["text"] or ""}


def _eaters(household: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Under the names that the sentences used. A sentence held whatever the rules, so today's are taken."""
    for member in household.members.all():
        rules = {"allergens": member.allergens, "diets": member.diets, "avoid": member.avoid}
        yield member.name, {"whose": "member", "member": member, **rules}
    avoid = list(household.preferences.filter(type="avoid").values_list("value", flat=True))
    yield "Your household", {"whose": "household", "avoid": avoid}
    yield "this plan's rules", {"whose": "plan"}


class Migration(migrations.Migration):
    dependencies = [
        # That one rewords rules, and each would then look newer than its confirmation.
        ("households", "0004_avoids_are_enforced"),
        ("plans", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="confirmations",
                        to="plans.mealplan",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="slot",
            name="confirmation",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="plans.confirmation",
            ),
        ),
        migrations.CreateModel(
            name="ConfirmedDoubt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "whose",
                    models.CharField(
                        choices=[("member", "Member"), ("household", "Household"), ("plan", "Plan")],
                        max_length=10,
                    ),
                ),
                ("place", models.CharField(max_length=20)),
                ("text", models.TextField(blank=True)),
                (
                    "allergens",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                (
                    "diets",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                (
                    "avoid",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                (
                    "confirmation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="doubts",
                        to="plans.confirmation",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="households.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("member__isnull", False), ("whose", "member")),
                            models.Q(("member__isnull", True), ("whose__in", ["household", "plan"])),
                            _connector="OR",
                        ),
                        name="doubt_is_confirmed_for_someone",
                    )
                ],
            },
        ),
        migrations.RunPython(read_sentences),
        migrations.RemoveField("slot", "confirmed_doubts"),
    ]
