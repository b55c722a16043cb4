from django.contrib.postgres.fields import ArrayField
from django.db import models

from mealplanner.households.models import Household
from mealplanner.jobs.models import Job
from plans.models.meals import (
    MealPlan,
)


class Change(models.Model):
    """What undo needs."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="+")
    # Where it was made: in a plan, or else on the calendar's week from `week_of`.
    plan = models.ForeignKey(MealPlan, null=True, on_delete=models.CASCADE, related_name="changes")
    week_of = models.DateField(null=True)
    before = models.JSONField()  # Snapshots of the slots that changed, by id.
    withdrawals = models.JSONField(default=list)  # Each a `plans.editing.outcome.Withdrawal`.
    made_on = models.DateField()

    def __str__(self) -> str:
        return f"change {self.id}"


class Message(models.Model):
    """The chat. Changes made by button are noted here too."""

    class Role(models.TextChoices):
        USER = "user"
        ASSISTANT = "assistant"

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="+")
    # Where it was said: in a plan, or else on the calendar's week from `week_of`.
    plan = models.ForeignKey(MealPlan, null=True, on_delete=models.CASCADE, related_name="messages")
    week_of = models.DateField(null=True)
    job = models.ForeignKey(Job, null=True, on_delete=models.SET_NULL, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    content = models.TextField()
    tool_calls = models.JSONField(default=list)
    changed = ArrayField(models.BigIntegerField(), default=list)  # Slot ids.
    offers = models.JSONField(default=list)  # Each a `plans.editing.outcome.Offer`.
    choices = ArrayField(models.TextField(), default=list)  # Messages that would answer its question.
    saved = models.BooleanField(default=False)  # Something beside the meals, which undo can take back.
    is_question = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.content[:60]
