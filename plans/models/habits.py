from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from mealplanner.households.models import Household, Member
from mealplanner.vocabulary import DAYS, MEAL_TYPES
from recipes.models import Recipe


class Routine(models.Model):
    """A standing wish about some weekdays: a recipe, a theme, no meal, or someone away."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="routines")
    days = ArrayField(models.CharField(max_length=9))
    meal_type = models.CharField(max_length=10)
    recipe = models.ForeignKey(Recipe, null=True, on_delete=models.RESTRICT, related_name="+")
    theme = models.CharField(max_length=100, blank=True)
    skip = models.BooleanField(default=False)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(recipe=None, theme="") | Q(recipe=None, skip=False) | Q(theme="", skip=False),
                name="routine_wishes_one_thing",
            ),
            models.CheckConstraint(
                condition=Q(days__contained_by=list(DAYS), days__len__gt=0, meal_type__in=MEAL_TYPES),
                name="routine_has_known_days_and_meal",
            ),
        ]

    def __str__(self) -> str:
        return f"routine {self.id}"

    @property
    def away(self) -> list[int]:
        """Member ids."""
        return sorted(absence.member_id for absence in self.absences.all())


class Absence(models.Model):
    routine = models.ForeignKey(Routine, on_delete=models.CASCADE, related_name="absences")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("routine", "member", name="one_absence")]

    def __str__(self) -> str:
        return f"member {self.member_id} in routine {self.routine_id}"


class ForgottenTaste(models.Model):
    """Ratings and swaps from before this moment teach nothing about the subject."""

    household = models.ForeignKey(Household, on_delete=models.CASCADE, related_name="forgotten_tastes")
    subject = models.CharField(max_length=200)
    forgotten_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("household", "subject", name="one_forgetting")]

    def __str__(self) -> str:
        return self.subject
