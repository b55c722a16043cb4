import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.db import models
from django.db.models.functions import Now

from mealplanner.households.models import Household


class Write(models.Model):
    """A request that has acted. Its key, route and body are digests, since each can hold a secret."""

    key = models.CharField(max_length=64, primary_key=True)
    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="+")
    route = models.CharField(max_length=64)
    body = models.CharField(max_length=64, blank=True)  # Blank if an upgrade brought the key.
    created_at = models.DateTimeField(db_default=Now(), db_index=True)

    # A finished request has one of these two.
    sealed_answer = models.BinaryField(null=True)
    row_id = models.BigIntegerField(null=True)  # See `attempts.once`.

    def __str__(self) -> str:
        return self.key

    @property
    def is_finished(self) -> bool:
        return self.sealed_answer is not None or self.row_id is not None


def old_rows(cutoff: dt.datetime) -> Iterator[models.QuerySet[Any]]:
    yield Write.objects.filter(created_at__lt=cutoff)
