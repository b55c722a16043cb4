"""Which meals and plans a household has accepted."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from mealplanner.households.models import Household
from plans.models import Dish, MealPlan, Slot
from plans.planning.lookup import plans_of

_HAS_DISHES = Exists(Dish.objects.filter(slot=OuterRef("id")))
# A slot that is on the calendar, and neither skipped nor open.
IS_ACTIVE = Q(_HAS_DISHES | ~Q(words=""), on_calendar=True, enabled=True)


def calendar_of(household_id: int) -> QuerySet[Slot]:
    """At most one slot for each date and meal type. It may be open or skipped."""
    return Slot.objects.filter(household_id=household_id, on_calendar=True)


def active_meals(household_id: int) -> QuerySet[Slot]:
    """What the household has agreed to eat."""
    return Slot.objects.filter(IS_ACTIVE, household_id=household_id)


def upcoming_plans(household: Household) -> QuerySet[MealPlan]:
    """Those that are neither over nor replaced."""
    return plans_of(household).filter(end_date__gte=household.today).exclude(status=MealPlan.Status.REPLACED)


def current_plan(household: Household) -> MealPlan | None:
    """The accepted plan for today or the next one; else the latest draft that is not over."""
    upcoming = upcoming_plans(household)
    active = upcoming.filter(status=MealPlan.Status.ACTIVE).order_by("start_date", "-id").first()
    return active or upcoming.filter(status=MealPlan.Status.DRAFT).order_by("-id").first()


def latest_accepted(household: Household) -> MealPlan | None:
    return household.plans.filter(status=MealPlan.Status.ACTIVE, by_hand=False).order_by("-end_date").first()
