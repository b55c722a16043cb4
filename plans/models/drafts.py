from django.contrib.postgres.fields import ArrayField
from django.db import models

from plans.models.meals import MealPlan, Slot


class Draft(models.Model):
    """The pipeline's working state for one plan."""

    plan = models.OneToOneField(MealPlan, primary_key=True, on_delete=models.CASCADE, related_name="draft")
    source = models.CharField(max_length=10)
    planner = models.CharField(max_length=10)
    recipe_ids = ArrayField(models.BigIntegerField(), default=list)
    copy_of = models.ForeignKey(MealPlan, null=True, on_delete=models.SET_NULL, related_name="+")
    copy_from = models.DateField(null=True)  # Or the first of the calendar's days that it copies.
    model_off = models.BooleanField(default=False)  # No more calls are made for this plan.
    trouble = models.TextField(blank=True)  # The model's latest failure that cost a meal.
    agent_iterations = models.PositiveSmallIntegerField(default=0)
    agent_failures = models.JSONField(default=dict)  # By tool.
    agent_dismissed = models.TextField(blank=True)  # Why the fixed order took over.

    def __str__(self) -> str:
        return f"draft of plan {self.plan_id}"


class DraftItem(models.Model):
    """How far one slot has come. The pipeline's next step follows from these states alone."""

    class State(models.TextChoices):
        POOL = "pool", "Waiting for one of the given recipes"
        EMPTY = "empty", "Needs a title"
        TITLED = "titled", "Title not yet validated"
        APPROVED = "approved", "Not yet matched to the library"
        WANTED = "wanted", "Needs a new recipe"
        REJECTED = "rejected", "Failed a validation, or could not be generated"
        LIBRARY = "library", "To be filled from the library"
        FILLED = "filled", "Recipe not yet validated"
        DONE = "done", "Filled, or left open"

    draft = models.ForeignKey(Draft, on_delete=models.CASCADE, related_name="items")
    slot = models.OneToOneField(Slot, on_delete=models.CASCADE, related_name="item")
    state = models.CharField(max_length=10, choices=State)
    title = models.CharField(max_length=200, blank=True)
    proposals = models.PositiveSmallIntegerField(default=0)  # How many titles the model gave this slot.
    rounds = models.PositiveSmallIntegerField(default=0)  # Of drafting.
    attempts = models.PositiveSmallIntegerField(default=0)  # Finished attempts at a recipe.
    fault = models.TextField(blank=True)
    fell_back = models.BooleanField(default=False)  # The model was meant to fill it, and the library did.
    # The meal whose leftovers it is to have, once that has a recipe.
    cooked_at = models.ForeignKey(Slot, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title or f"item {self.id}"
