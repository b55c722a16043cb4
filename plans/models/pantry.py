from django.db import models

from mealplanner.households.models import Household


class IngredientSession(models.Model):
    """What was on hand at one moment. Its items are PantryItems that name it."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="ingredient_sessions")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"ingredient session {self.id}"


class PantryItem(models.Model):
    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="pantry")
    session = models.ForeignKey(IngredientSession, null=True, on_delete=models.CASCADE, related_name="items")
    text = models.TextField()
    food = models.CharField(max_length=100, blank=True)  # Empty when the text is not recognised.
    product = models.TextField(blank=True)  # When it is not the plain food, as "egg-free mayonnaise" is not.
    grams = models.FloatField(null=True)  # Null: nobody said.
    use_by = models.DateField(null=True)
    staple = models.BooleanField(default=False)  # Always in the house.
    frozen = models.BooleanField(default=False)  # Bought fresh, and frozen at home.
    # Of a session's item, how much the pantry held too. That part must not count twice.
    share_in_pantry = models.FloatField(default=0)
    # What meals took, where `grams` cannot go down: it is null, or a session's record.
    used_grams = models.FloatField(default=0)
    first_used = models.DateField(null=True)
    # Meals have finished it. The row stays for a while, in case one of them was not cooked after all.
    gone_on = models.DateField(null=True)

    class Meta:
        ordering = ["use_by", "food", "id"]

    def __str__(self) -> str:
        return self.text
