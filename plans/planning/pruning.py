import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from plans.models import IngredientSession, MealPlan


def old_rows(cutoff: dt.datetime) -> Iterator[QuerySet[Any]]:
    """A draft is abandoned when its dates are long past, nobody has touched it, and no list follows it."""
    drafts = MealPlan.objects.filter(status=MealPlan.Status.DRAFT, grocery_lists=None)
    yield drafts.filter(end_date__lt=cutoff.date(), created_at__lt=cutoff).exclude(
        messages__created_at__gt=cutoff
    )
    yield IngredientSession.objects.filter(created_at__lt=cutoff, mealplan=None)
