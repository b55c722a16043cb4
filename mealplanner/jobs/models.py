from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from mealplanner.households.models import Household


class Job(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        PARKED = "parked"  # Until its children end. Holds no worker; clients see "running".
        WAITING = "waiting"  # For a person. Holds no worker, and never goes stale.
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNDER_WAY = (Status.QUEUED, Status.RUNNING, Status.PARKED)

    household = models.ForeignKey(Household, null=True, on_delete=models.CASCADE, related_name="jobs")
    parent = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="children")
    kind = models.CharField(max_length=30)
    payload = models.JSONField(default=dict)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    message = models.TextField(default="Waiting to start")
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)

    epoch = models.PositiveIntegerField(default=0)
    # When the job is next anyone's to claim: the end of its lease while it runs.
    due_at = models.DateTimeField(db_default=Now())
    progress_at = models.DateTimeField(db_default=Now())
    fruitless_claims = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(db_default=Now())
    finished_at = models.DateTimeField(null=True)

    # Model usage, children included. The cost is null once a call's price is unknown.
    calls = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)
    cost_usd = models.DecimalField(max_digits=14, decimal_places=8, null=True, default=0)

    class Meta:
        indexes = [models.Index("due_at", name="jobs_due", condition=Q(status__in=["queued", "running"]))]

    def __str__(self) -> str:
        return f"{self.kind} job {self.id}"

    @property
    def under_way(self) -> bool:
        return self.status in self.UNDER_WAY

    @property
    def stopped(self) -> bool:
        """Ended before it was done, and so can be retried."""
        return self.status in (self.Status.FAILED, self.Status.CANCELLED)

    @property
    def shown_status(self) -> str:
        resumed = self.status == self.Status.QUEUED and self.done > 0
        return self.Status.RUNNING if resumed or self.status == self.Status.PARKED else self.status

    @property
    def root_id(self) -> int:
        """Jobs nest one level deep."""
        return self.parent_id or self.id


class Event(models.Model):
    """Written only under the job's row lock, so that a job's events commit in the order of their ids."""

    job = models.ForeignKey(Job, on_delete=models.CASCADE, related_name="events")
    name = models.CharField(max_length=30)
    data = models.JSONField()
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
