"""A plan's page, its meals, and the list of plans."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from mealplanner.errors import NotFound
from mealplanner.households.scope import household_of, one
from plans import planning
from plans.week import Week
from recipes.pages.reading import recipe_context


def home(request: HttpRequest) -> HttpResponse:
    return redirect(planning.current_plan(household_of(request)) or "plan-new")


def plan_list(request: HttpRequest) -> HttpResponse:
    plans = planning.plans_of(household_of(request)).order_by("-start_date", "-id")
    return render(
        request, "plans/list.html", {"page": Paginator(plans, 30).get_page(request.GET.get("page"))}
    )


def week_of(request: HttpRequest, plan_id: int) -> Week:
    return Week(one(planning.plans_of(household_of(request)), id=plan_id))


def plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    week = week_of(request, plan_id)
    titles = (
        week.plan.draft.items.exclude(title="").values_list("slot", "title") if week.job.under_way else ()
    )
    context = {"week": week, "today": week.plan.household.today, "coming": dict(titles)}
    polling = request.headers.get("HX-Request")
    return render(request, "plans/_week.html" if polling else "plans/plan.html", context)


def meal(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    week = week_of(request, plan_id)
    meal = next((meal for meal in week.meals if meal.slot.id == slot_id), None)
    if meal is None or meal.recipe is None:
        raise NotFound("There is no such meal.")
    context = recipe_context(
        request, meal.recipe, servings=week.to_cook(meal), eaters=week.table.eaters(meal.slot)
    )
    return render(request, "plans/meal.html", context | {"meal": meal, "plan": week.plan})


@require_POST
def accept(request: HttpRequest, plan_id: int) -> HttpResponse:
    plan = planning.accept_plan(household=household_of(request), plan_id=plan_id)
    messages.success(request, "This is now your plan.")
    return redirect(plan)


@require_POST
def discard(request: HttpRequest, plan_id: int) -> HttpResponse:
    planning.discard_plan(household=household_of(request), plan_id=plan_id)
    messages.success(request, "The plan is deleted.")
    return redirect("plans")
