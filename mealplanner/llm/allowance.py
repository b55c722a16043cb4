"""How much of the model a household may use: so many requests at a time, and so many dollars a month."""

import datetime as dt
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.conf import settings

from mealplanner.households.models import Household
from mealplanner.households.throttle import Throttle
from mealplanner.jobs.models import Job
from mealplanner.llm import has_model
from mealplanner.llm.failures import Fault, ModelFailure
from mealplanner.llm.spending import spending_on

# A plan makes many calls, so it counts as this many requests.
PLAN_WEIGHT = 4
_MAY_ASK = ("plan", "chat", "import", "discovery", "suggest_foods")


def count_request(household: Household, *, weight: int = 1) -> None:
    """Call this where a request starts a job that may ask the model. Raises Throttled."""
    if has_model():
        most = settings.MODEL_REQUESTS
        Throttle("requests to the language model", str(household.id), most=most, minutes=10).count(weight)


def count_retry(job: Job) -> None:
    """A retry can spend as much as the first try did."""
    if job.household and job.kind in _MAY_ASK and job.payload.get("source") not in ("file", "pages"):
        count_request(job.household, weight=PLAN_WEIGHT if job.kind == "plan" else 1)


def monthly_budget(household: Household) -> Decimal:
    own = household.monthly_budget_usd
    return Decimal(str(settings.MODEL_MONTHLY_BUDGET)) if own is None else own


def spent_this_month(household: Household) -> Decimal:
    """By the household's own calendar."""
    start = dt.datetime.combine(household.today.replace(day=1), dt.time(), ZoneInfo(household.time_zone))
    return spending_on(household.model_calls.filter(created_at__gte=start)).dollars


def check_budget(household: Household | None) -> None:
    """Calls already in flight still finish, so a month can end a few cents over."""
    if household and spent_this_month(household) >= monthly_budget(household):
        raise ModelFailure(Fault.OVER_BUDGET)
