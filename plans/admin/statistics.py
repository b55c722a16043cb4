"""How planning has been going: six measures, by day and over the whole period."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Count, F, IntegerField, Q, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, TruncDate
from django.utils import timezone

from mealplanner.jobs.models import Job
from mealplanner.llm.models import ModelCall

Sums = defaultdict[str, float]


@dataclass(frozen=True)
class Statistic:
    name: str
    meaning: str
    of: tuple[str, str]  # It is the first sum divided by the second.
    show: Callable[[float], str]

    def value(self, sums: Sums) -> float | None:
        top, bottom = self.of
        return sums[top] / sums[bottom] if sums[bottom] else None


_PERCENT = "{:.0%}".format
MEASURES = (
    Statistic("Success rate", "Plans finished, of those finished or failed", ("done", "ended"), _PERCENT),
    Statistic("Duration", "From request to finished plan", ("seconds", "done"), "{:.1f} s".format),
    Statistic(
        "Match rate", "Drafted dishes found in the library, not written", ("matched", "drafted"), _PERCENT
    ),
    Statistic("Chunks", "For each plan that had recipes written", ("chunks", "chunked"), "{:.1f}".format),
    Statistic("Retry rate", "Recipes that needed a second attempt", ("second", "first"), _PERCENT),
    Statistic(
        "Cost per plan", "Plans that used a model with a known price", ("cost", "priced"), "${:.4f}".format
    ),
)


@dataclass(frozen=True)
class Series:
    measure: Statistic
    overall: float | None
    days: list[tuple[dt.date, float | None]]


def planning_measures(days: int) -> list[Series]:
    """By the UTC day on which each plan was asked for."""
    dates = [timezone.now().date() - dt.timedelta(days=back) for back in reversed(range(days))]
    by_day = _daily_sums(dt.datetime.combine(dates[0], dt.time(), dt.UTC))
    overall: Sums = defaultdict(float, sum(map(Counter, by_day.values()), Counter()))
    return [Series(m, m.value(overall), [(date, m.value(by_day[date])) for date in dates]) for m in MEASURES]


def _daily_sums(since: dt.datetime) -> defaultdict[dt.date, Sums]:
    done, priced = Q(status=Job.Status.DONE), Q(calls__gt=0, cost_usd__isnull=False)
    matched, generated = (Cast(KT(f"result__{name}"), IntegerField()) for name in ("matched", "generated"))
    plans = Job.objects.filter(kind="plan", created_at__gte=since).values(day=TruncDate("created_at"))
    chunks = Job.objects.filter(kind="chunk", parent__created_at__gte=since).values(
        day=TruncDate("parent__created_at")
    )
    calls = ModelCall.objects.filter(purpose="recipe", job__kind="plan", job__created_at__gte=since)
    groups = (
        plans.annotate(
            n_done=Count("id", filter=done),
            n_ended=Count("id", filter=done | Q(status=Job.Status.FAILED)),
            n_seconds=Sum(F("finished_at") - F("created_at"), filter=done),
            n_matched=Sum(matched),
            n_drafted=Sum(matched + generated),
            n_cost=Sum("cost_usd", filter=priced),
            n_priced=Count("id", filter=priced),
        ),
        chunks.annotate(n_chunks=Count("id"), n_chunked=Count("parent", distinct=True)),
        # By key, so that a call repeated after a crash counts once.
        calls.values(day=TruncDate("job__created_at")).annotate(
            n_first=Count("idempotency_key", distinct=True, filter=Q(attempt=1)),
            n_second=Count("idempotency_key", distinct=True, filter=Q(attempt=2)),
        ),
    )
    sums: defaultdict[dt.date, Sums] = defaultdict(lambda: defaultdict(float))
    for group in groups:
        for row in group:
            for name, value in row.items():
                if name != "day" and value:
                    number = value.total_seconds() if isinstance(value, dt.timedelta) else float(value)
                    sums[row["day"]][name.removeprefix("n_")] = number
    return sums
