from django.db import models
from django.db.models.functions import Now

from mealplanner.households.models import Household
from mealplanner.jobs.models import Job


class ModelCall(models.Model):
    """The ledger. A row is committed before its call, so one that stays `started` was cut short."""

    STARTED, USED, CANCELLED = "started", "used", "cancelled"

    household = models.ForeignKey(Household, null=True, on_delete=models.CASCADE, related_name="model_calls")
    job = models.ForeignKey(Job, null=True, on_delete=models.SET_NULL, related_name="model_calls")
    purpose = models.CharField(max_length=30)
    model = models.TextField()
    idempotency_key = models.CharField(max_length=200, blank=True)
    attempt = models.PositiveSmallIntegerField(default=1)
    outcome = models.CharField(max_length=20, default=STARTED)
    detail = models.TextField(blank=True)
    input_tokens = models.PositiveIntegerField(default=0)
    cached_tokens = models.PositiveIntegerField(default=0)
    cache_write_tokens = models.PositiveIntegerField(default=0, db_default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cost_usd = models.DecimalField(max_digits=14, decimal_places=8, null=True)
    seconds = models.FloatField(null=True)
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        indexes = [models.Index(fields=["household", "created_at"])]

    def __str__(self) -> str:
        return f"{self.purpose} call {self.id}"


class Turn(models.Model):
    """A place in the line for the model, shared by all workers. See `turns.py`."""

    id = models.UUIDField(primary_key=True)
    process = models.UUIDField()
    household_id = models.BigIntegerField(null=True)
    urgent = models.BooleanField()
    granted = models.BooleanField()
    asked_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.id)


class Backoff(models.Model):
    """A server that has lately been too busy, and how far calls hold back from it. See `backoff.py`."""

    server = models.UUIDField(primary_key=True)
    fault = models.CharField(max_length=20)
    gap = models.FloatField()  # Seconds between calls.
    refusing_since = models.DateTimeField(null=True)  # Null once it has answered again.
    paused_until = models.DateTimeField()
    next_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.server)
