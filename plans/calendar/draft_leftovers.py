"""A draft may eat from a pot on the calendar. It follows that pot, with no undo of its own."""

from mealplanner.households.models import Household
from plans.models import Dish, MealPlan
from plans.planning.lookup import plans_of


def drafts_fed_by_the_calendar(household: Household) -> list[MealPlan]:
    """But none that a worker holds."""
    portions = Dish.objects.filter(cooked_at__household=household, slot__plan__status=MealPlan.Status.DRAFT)
    plan_ids = portions.values_list("slot__plan", "cooked_at__plan")
    fed = {eaten_in for eaten_in, cooked_in in plan_ids if eaten_in != cooked_in}
    drafts = plans_of(household).filter(id__in=fed) if fed else []
    return [plan for plan in drafts if not plan.job.under_way]
