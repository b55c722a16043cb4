"""What the model has cost a household."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.db.models import Count, F, Q, Sum
from django.db.models.functions import TruncMonth

from mealplanner.households.models import Household

MONTHS_SHOWN = 12


@dataclass(frozen=True)
class Month:
    start: dt.datetime
    calls: int
    tokens: int
    dollars: Decimal
    unpriced: int  # Calls to a model whose price is not known.


def spending_by_month(household: Household) -> list[Month]:
    """The latest first."""
    months = household.model_calls.values(
        start=TruncMonth("created_at", tzinfo=ZoneInfo(household.time_zone))
    )
    sums = months.annotate(
        calls=Count("id"),
        tokens=Sum(F("input_tokens") + F("output_tokens")),
        dollars=Sum("cost_usd", default=Decimal()),
        unpriced=Count("id", filter=Q(cost_usd=None, seconds__isnull=False)),
    )
    return [Month(**row) for row in sums.order_by("-start")[:MONTHS_SHOWN]]
