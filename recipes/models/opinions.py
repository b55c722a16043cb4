"""What people have said of foods and recipes."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from mealplanner.households.models import Household
from recipes.models.recipe import Recipe


class Teaching(models.Model):
    """Something that a person told the catalogue, for one household or, from a curator, for all."""

    class Kind(models.TextChoices):
        NAME = "name"  # `subject` is a phrase, and `values` the foods that it is made of.
        BRAND = "brand"  # `subject` is a product, and `values` what the household's brand is free of.

    household = models.ForeignKey(
        Household, null=True, blank=True, on_delete=models.CASCADE, related_name="teachings"
    )
    kind = models.CharField(max_length=5, choices=Kind)
    subject = models.CharField(max_length=200)
    values = ArrayField(models.CharField(max_length=100), default=list, blank=True)
    # What a brand is not free of. It changes no verdict, and only stops the question being asked.
    may_have = ArrayField(models.CharField(max_length=100), default=list, blank=True)

    class Meta:
        ordering = ["subject"]
        constraints = [
            models.UniqueConstraint(
                "household", "kind", "subject", nulls_distinct=False, name="one_teaching"
            ),
            models.CheckConstraint(
                condition=Q(kind="name") | Q(household__isnull=False), name="a_brand_is_one_households"
            ),
        ]

    def __str__(self) -> str:
        return self.subject


class Rating(models.Model):
    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="ratings")
    recipe = models.ForeignKey(Recipe, on_delete=models.CASCADE, related_name="ratings")
    stars = models.PositiveSmallIntegerField(null=True)
    favourite = models.BooleanField(default=False)
    never_again = models.BooleanField(default=False)
    rated_at = models.DateTimeField(null=True)  # When any of those last changed, if that is known.

    class Meta:
        constraints = [
            models.UniqueConstraint("household", "recipe", name="one_rating"),
            models.CheckConstraint(condition=Q(stars__range=(1, 5)), name="one_to_five_stars"),
        ]

    def __str__(self) -> str:
        return f"rating of recipe {self.recipe_id}"
