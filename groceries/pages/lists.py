"""Starting, changing and deleting lists."""

import datetime as dt

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from groceries.inputs import Days, ListChange, NewList, RecipeForList
from groceries.lists import aisles, making
from groceries.lists.computing import keep_up, lock_and_keep_up
from groceries.lists.current import current_list, plans_without_a_list
from groceries.lists.for_dates import list_for_dates, list_for_plan, lists_on
from groceries.lists.single_recipes import listed_with_days
from groceries.models import GroceryList
from mealplanner.errors import Invalid
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from recipes.models import Recipe

LISTS_A_PAGE = 20


def current(request: HttpRequest) -> HttpResponse:
    contents = current_list(household_of(request))
    return redirect(contents.shopping if contents else "lists")


def overview(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.POST, "name", "start_date", "end_date")
    if request.method == "POST":
        with form.catching():
            return _start(request, parse(NewList, form.filled()))
    page = Paginator(making.lists_of(household), LISTS_A_PAGE).get_page(request.GET.get("page"))
    return render_form(
        request, "groceries/lists.html", form, page=page, plans=plans_without_a_list(household)[:3]
    )


@require_POST
def for_plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    household = household_of(request)
    shopping = list_for_plan(household=household, plan_id=plan_id)
    plan = one(household.plans.all(), id=plan_id)
    return _open(request, shopping, plan.start_date, plan.end_date)


@require_POST
def for_dates(request: HttpRequest) -> HttpResponse:
    days = parse(Days, Form.sent(request.POST, "start_date", "end_date").filled())
    shopping = list_for_dates(household_of(request), days.start_date, days.end_date)
    return _open(request, shopping, days.start_date, days.end_date)


def _start(request: HttpRequest, asked: NewList) -> HttpResponse:
    household = household_of(request)
    start, end = making.dates_of(household, asked)
    if not (start and end):
        return redirect(making.create_list(household=household, asked=asked))
    earlier = lists_on(household, start, end)
    shopping = list_for_dates(household, start, end, name=asked.name)
    if shopping in earlier:
        messages.info(request, f"{shopping.name} has some of those days already, so it is the list for them.")
    return _open(request, shopping, start, end)


def _open(request: HttpRequest, shopping: GroceryList, start: dt.date, end: dt.date) -> HttpResponse:
    """Opens the list, and says which others have the rest of these days."""
    for other in lists_on(shopping.household, start, end):
        assert other.days
        first, last = max(start, other.days[0]), min(end, other.days[1])
        if not (shopping.has_day(first) and shopping.has_day(last)) and other != shopping:
            days = f"{first.day} {first:%B}" + (f" to {last.day} {last:%B}" if last > first else "")
            messages.info(request, f"The meals of {days} are on another list, {other.name}.")
    return redirect(shopping)


def settings(request: HttpRequest, list_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    form = EditForm(lambda: {"name": making.list_of(shopping.household, list_id).name})
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=lambda: lock_and_keep_up(shopping)):
            making.rename_list(shopping=shopping, change=parse(ListChange, form.merged))
            return redirect(shopping)
    keep_up(shopping)
    listed = listed_with_days(shopping)
    return render_form(request, "groceries/settings.html", form, shopping=shopping, listed=listed)


@require_POST
def delete(request: HttpRequest, list_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    shopping.delete()
    messages.success(request, f"Deleted {shopping.name}.")
    return redirect("lists")


def add_recipe(request: HttpRequest, recipe_id: int) -> HttpResponse:
    household = household_of(request)
    recipe = one(Recipe.objects.readable_by(household), id=recipe_id)
    form = Form({"servings": request.GET.get("servings") or recipe.servings})
    if request.method == "POST":
        form = Form.sent(request.POST, "list_id", "servings")
        with form.catching():
            asked = parse(
                RecipeForList,
                form.filled() | {"recipe_id": recipe.id, "use_swaps": "use_swaps" in request.GET},
            )
            shopping = making.shop_for_recipe(household=household, asked=asked)
            messages.success(request, f"{recipe.title} is on the list.")
            return redirect(shopping)
    options = [*household.grocery_lists.values_list("id", "name")[:LISTS_A_PAGE], ("", "A new list")]
    in_use = current_list(household)
    return render_form(
        request,
        "groceries/add_recipe.html",
        Form({"list_id": in_use.shopping.id if in_use else ""} | form.values, form.errors, form.message),
        recipe=recipe,
        options=options,
    )


@require_POST
def remove_recipe(request: HttpRequest, list_id: int, recipe_id: int) -> HttpResponse:
    making.remove_recipe(shopping=making.list_of(household_of(request), list_id), recipe_id=recipe_id)
    return redirect("list-settings", list_id)


def aisle_order(request: HttpRequest, list_id: int) -> HttpResponse:
    """The order is the household's. The list is only where to go back to."""
    household = household_of(request)
    shopping = making.list_of(household, list_id)
    if request.method == "POST":
        way = next((way for way in aisles.WAYS if way in request.POST), None)
        if way is None:
            raise Invalid(aisle="Choose an aisle to move.")
        aisles.move_aisle(household=household, aisle=request.POST[way], way=way)
        return redirect("aisles", list_id)
    context = {"shopping": shopping, "aisles": aisles.aisle_order(household.id)}
    return render(request, "groceries/aisles.html", context)
