"""What the model has cost a household, or a job.

A call that was made while its price was unknown has no cost in the ledger. It is priced here, at each
reading, so setting the prices corrects the past too.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import TruncMonth

from mealplanner.households.models import Household
from mealplanner.llm.apis.exchange import Usage
from mealplanner.llm.models import ModelCall
from mealplanner.llm.prices import assumed_cost, cost_of

MONTHS_SHOWN = 12
_TOKENS = [field.name for field in fields(Usage)]


@dataclass
class Spending:
    calls: int = 0
    tokens: int = 0
    dollars: Decimal = Decimal()
    is_assumed: bool = False  # Some of it is at the high price of a model whose own is not set.


def spending_on(calls: QuerySet[ModelCall]) -> Spending:
    return _total(_sums(calls))


def spending_by_month(household: Household) -> list[tuple[dt.date, Spending]]:
    """The latest first."""
    start = TruncMonth("created_at", tzinfo=ZoneInfo(household.time_zone))
    months = defaultdict(list)
    for row in _sums(household.model_calls.all(), start=start):
        months[row["start"].date()].append(row)
    return [(month, _total(months[month])) for month in sorted(months, reverse=True)[:MONTHS_SHOWN]]


def _sums(calls: QuerySet[ModelCall], **groups: Any) -> Iterable[dict[str, Any]]:
    return calls.values("model", unpriced=Q(cost_usd__isnull=True), **groups).annotate(
        calls=Count("id"), dollars=Sum("cost_usd"), **{f"all_{name}": Sum(name) for name in _TOKENS}
    )


def _total(rows: Iterable[dict[str, Any]]) -> Spending:
    total = Spending()
    for row in rows:
        usage = Usage(**{name: row[f"all_{name}"] for name in _TOKENS})
        dollars = cost_of(row["model"], usage) if row["unpriced"] else row["dollars"]
        if dollars is None:
            dollars = assumed_cost(usage)
            total.is_assumed |= dollars > 0
        total.calls += row["calls"]
        total.tokens += usage.input_tokens + usage.output_tokens
        total.dollars += dollars
    return total
