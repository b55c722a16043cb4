"""A draft may eat from a pot on the calendar. It follows that pot, with no undo of its own."""

from django.db.models import Exists, F, OuterRef, Q

from mealplanner.households.models import Household
from plans.models import Dish, MealPlan
from plans.planning.lookup import plans_of


def drafts_fed_by_the_calendar(household: Household) -> list[MealPlan]:
    """But none that a worker holds."""
    portions = Dish.objects.filter(~Q(cooked_at__plan=F("slot__plan")), cooked_at__isnull=False)
    drafts = plans_of(household).filter(status=MealPlan.Status.DRAFT)
    fed = drafts.filter(Exists(portions.filter(slot__plan=OuterRef("id"))))
    return [plan for plan in fed if not plan.job.under_way]
