"""A plan's page, and the list of plans."""

from uuid import uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from mealplanner.households.scope import household_of
from plans.calendar.accepted import current_plan
from plans.calendar.accepting import accept_plan
from plans.chat.history import recent_talk
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.planning import drafts
from plans.planning.lookup import plan_of, plans_of


def current(request: HttpRequest) -> HttpResponse:
    return redirect(current_plan(household_of(request)) or "plan-new")


def plan_list(request: HttpRequest) -> HttpResponse:
    plans = plans_of(household_of(request)).order_by("-start_date", "-id")
    return render(
        request, "plans/list.html", {"page": Paginator(plans, 30).get_page(request.GET.get("page"))}
    )


def week_of(request: HttpRequest, plan_id: int) -> Week:
    return Week(Scope.of_plan_id(household_of(request), plan_id))


@vary_on_headers("HX-Request")
def show_week(request: HttpRequest, plan_id: int) -> HttpResponse:
    """The page, or for htmx the part of it that changes."""
    plan = plan_of(household_of(request), plan_id)
    # Read before the slots: a reply that is shown must never be ahead of the week beside it.
    talk = recent_talk(Scope.of_plan(plan))
    week = Week(Scope.of_plan(plan))
    titles = plan.draft.items.exclude(title="").values_list("slot", "title") if plan.job.under_way else ()
    context = {
        "week": week,
        "talk": talk,
        "today": plan.household.today,
        "coming": dict(titles),
        "key": uuid4().hex,
    }
    return render(
        request, "plans/_update.html" if request.headers.get("HX-Request") else "plans/plan.html", context
    )


def fridge(request: HttpRequest, plan_id: int) -> HttpResponse:
    return render(request, "plans/fridge.html", {"week": week_of(request, plan_id)})


@require_POST
def accept(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = accept_plan(household=household_of(request), plan_id=plan_id)
    messages.success(request, "This is now your plan.")
    return redirect(plan)


@require_POST
def discard(request: HttpRequest, plan_id: int) -> HttpResponse:
    drafts.discard_plan(household=household_of(request), plan_id=plan_id)
    messages.success(request, "The plan is deleted.")
    return redirect("plans")
