from django.db import models

from mealplanner.households.models import Household
from mealplanner.vocabulary import label
from plans.models.meals import Slot
from plans.models.pantry import PantryItem
from recipes.models import Recipe


class FrozenPortions(models.Model):
    """Cooked servings of one recipe. Dishes that name them draw on them."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="frozen_portions")
    recipe = models.ForeignKey(Recipe, on_delete=models.RESTRICT, related_name="+")
    swaps = models.JSONField(default=list)  # As they were cooked.
    servings = models.FloatField()
    frozen_on = models.DateField()
    cooked_at = models.ForeignKey(Slot, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        verbose_name_plural = "frozen portions"
        ordering = ["frozen_on", "id"]

    def __str__(self) -> str:
        return f"{self.servings:g} servings of recipe {self.recipe_id}"


class TakenPortions(models.Model):
    """What an eaten meal took from the freezer. See `pantry/frozen_taking.py`."""

    slot = models.ForeignKey(Slot, on_delete=models.CASCADE, related_name="+")
    portions = models.ForeignKey(FrozenPortions, on_delete=models.CASCADE, related_name="taken")
    servings = models.FloatField(null=True)  # Null when nothing should go back: they were recounted since.

    class Meta:
        verbose_name_plural = "taken portions"
        constraints = [models.UniqueConstraint("slot", "portions", name="portions_are_taken_once")]

    def __str__(self) -> str:
        return f"portions {self.portions_id} at meal {self.slot_id}"


class EatenMeal(models.Model):
    """A meal has taken its food out of the stock. See `pantry/taking.py`."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="eaten_meals")
    # Null once its plan is deleted. The food stays eaten.
    slot = models.OneToOneField(Slot, null=True, on_delete=models.SET_NULL, related_name="eaten")
    date = models.DateField()
    meal_type = models.CharField(max_length=10)
    eaten_at = models.DateTimeField()
    # To tell when the meal has been changed since.
    recipes_digest = models.CharField(max_length=64)
    servings = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["household", "date"])]

    def __str__(self) -> str:
        return f"{self.date} {label(self.meal_type)}"


class TakenFood(models.Model):
    """What one meal took from one lot."""

    meal = models.ForeignKey(EatenMeal, on_delete=models.CASCADE, related_name="taken")
    # Null when nothing should go back: the lot was no less for it, or has since been removed or recounted.
    lot = models.ForeignKey(PantryItem, null=True, on_delete=models.SET_NULL, related_name="taken")
    food = models.CharField(max_length=100)  # As the recipe asked for it.
    grams = models.FloatField()
    text_before = models.TextField()
    grams_before = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"{self.grams:g} g {self.food}"


class StockStart(models.Model):
    """Meals before this date take no food: the household is from when people removed it by hand."""

    household = models.OneToOneField(Household, primary_key=True, on_delete=models.CASCADE, related_name="+")
    date = models.DateField()

    def __str__(self) -> str:
        return str(self.date)
