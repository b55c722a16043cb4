"""Keys that were kept on jobs and receipts go on working. Their bodies are unknown, so any body matches."""

import hashlib
from collections.abc import Iterator
from typing import Any

from django.db import migrations


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _earlier(apps: Any) -> Iterator[tuple[int, str, str, int]]:
    """The household, key, path and row of each."""
    keyed = apps.get_model("jobs.Job").objects.exclude(idempotency_key="").exclude(household=None)
    jobs = keyed.values_list("household", "idempotency_key", "id", "kind", "payload")
    chats = dict(apps.get_model("plans.Message").objects.filter(job__in=keyed).values_list("job", "plan"))
    discoveries = dict(apps.get_model("groceries.Discovery").objects.values_list("job", "id"))
    for household, key, job, kind, payload in jobs.order_by("id"):
        paths = {
            "plan": "/api/meal-plans",
            "chat": f"/api/meal-plans/{chats[job]}/chat" if chats.get(job) else "/api/chat",
            "import": "/api/recipes/import",
            "send_list": f"/api/grocery-lists/{payload.get('list_id')}/send",
        }
        if kind in paths:
            yield household, key, paths[kind], job
        elif job in discoveries:
            yield household, key, "/api/discoveries", discoveries[job]
    receipts = apps.get_model("groceries.Receipt").objects.order_by("id")
    for household, key, shopping, item in receipts.values_list(
        "item__grocery_list__household", "key", "item__grocery_list", "item"
    ):
        yield household, key, f"/api/grocery-lists/{shopping}/items", item


def copy_keys(apps: Any, schema_editor: Any) -> None:
    write = apps.get_model("repeats.Write")
    rows = [
        write(
            key=_digest(f"{household}:{key}"),
            household_id=household,
            route=_digest(f"POST {path}"),
            row_id=row,
        )
        for household, key, path, row in _earlier(apps)
    ]
    write.objects.bulk_create(rows, batch_size=1000, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("repeats", "0001_initial"),
        ("jobs", "0001_initial"),
        ("plans", "0001_initial"),
        ("groceries", "0002_discovery_mealoption"),
    ]
    operations = [migrations.RunPython(copy_keys, migrations.RunPython.noop)]
