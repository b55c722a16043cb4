"""Seven days of the calendar, a plan's page, and the list of plans."""

import datetime as dt
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from mealplanner.households.scope import household_of
from mealplanner.llm.spending import spending_on
from plans.calendar.accepting import accept_plan, meals_it_would_replace
from plans.calendar.gaps import unplanned_days, waiting_drafts
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.models import MealPlan
from plans.pages.addresses import address_of, shown_scope, week_address
from plans.pages.asking import address_for_planning
from plans.pages.chat import chat_context
from plans.planning import drafts
from plans.planning.lookup import plan_of, plans_of

SEVEN_DAYS = dt.timedelta(days=7)
NEEDS_A_YEAR = dt.timedelta(days=120)
DRAFTS_SHOWN = 3


def plan_list(request: HttpRequest) -> HttpResponse:
    plans = plans_of(household_of(request)).order_by("-start_date", "-id")
    return render(
        request, "plans/list.html", {"page": Paginator(plans, 30).get_page(request.GET.get("page"))}
    )


def week_of(request: HttpRequest, plan_id: int) -> Week:
    return Week(Scope.of_plan_id(household_of(request), plan_id))


@vary_on_headers("HX-Request")
def show_week(request: HttpRequest, plan_id: int | None = None) -> HttpResponse:
    """The page, or for htmx the part of it that changes."""
    scope = shown_scope(request, plan_id)
    context = chat_context(scope)
    week = Week(scope)
    context |= {
        "week": week,
        "today": scope.household.today,
        "has_targets": any(member.calorie_target for member in week.table.members),
    }
    context |= _plan_context(scope.plan) if scope.plan else _calendar_context(scope)
    return render(
        request, "plans/_update.html" if request.headers.get("HX-Request") else "plans/plan.html", context
    )


def _plan_context(plan: MealPlan) -> dict[str, Any]:
    if plan.job.under_way:
        return {"coming": dict(plan.draft.items.exclude(title="").values_list("slot", "title"))}
    return {
        "replaces": [] if plan.status == MealPlan.Status.ACTIVE else meals_it_would_replace(plan),
        "cost": spending_on(plan.job.model_calls.all()) if plan.job.calls else None,
    }


def _calendar_context(scope: Scope) -> dict[str, Any]:
    start, unplanned = scope.start_date, unplanned_days(scope)
    waiting = waiting_drafts(scope.household).filter(start_date__lte=scope.end_date, end_date__gte=start)
    return {
        "is_far_off": abs(start - scope.household.today) > NEEDS_A_YEAR,
        "earlier": week_address(start - SEVEN_DAYS),
        "later": week_address(start + SEVEN_DAYS),
        "drafts": waiting.order_by("-id")[:DRAFTS_SHOWN],
        "plan_these_days": address_for_planning(unplanned) if unplanned else None,
    }


def fridge(request: HttpRequest, plan_id: int | None = None) -> HttpResponse:
    scope = shown_scope(request, plan_id)
    return render(request, "plans/fridge.html", {"week": Week(scope), "back": address_of(scope)})


@require_POST
def accept(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = accept_plan(household=household_of(request), plan_id=plan_id)
    messages.success(request, "Accepted. Its meals are on your calendar.")
    return redirect(week_address(plan.start_date))


@require_POST
def discard(request: HttpRequest, plan_id: int) -> HttpResponse:
    household = household_of(request)
    was_draft = plan_of(household, plan_id).is_draft
    drafts.discard_plan(household=household, plan_id=plan_id)
    meals_back = "" if was_draft else " Any earlier meals that it replaced are back."
    messages.success(request, f"The plan is deleted.{meals_back}")
    return redirect("plans")
