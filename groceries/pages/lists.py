"""Starting, changing and deleting lists."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from groceries.inputs import ListChange, NewList, RecipeForList
from groceries.lists import aisles, making
from groceries.lists.computing import lock_and_keep_up
from mealplanner.errors import Invalid
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from recipes.models import Recipe

LISTS_A_PAGE = 20


def current(request: HttpRequest) -> HttpResponse:
    return redirect(making.current_list(household_of(request)) or "lists")


def overview(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.POST, "name", "start_date", "end_date")
    if request.method == "POST":
        with form.catching():
            return redirect(making.create_list(household=household, asked=parse(NewList, form.filled())))
    page = Paginator(making.lists_of(household), LISTS_A_PAGE).get_page(request.GET.get("page"))
    return render_form(
        request, "groceries/lists.html", form, page=page, plans=making.plans_without_a_list(household)[:3]
    )


@require_POST
def for_plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    return redirect(making.list_for_plan(household=household_of(request), plan_id=plan_id))


def settings(request: HttpRequest, list_id: int) -> HttpResponse:
    shopping = making.list_of(household_of(request), list_id)
    form = EditForm(lambda: {"name": making.list_of(shopping.household, list_id).name})
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=lambda: lock_and_keep_up(shopping)):
            making.rename_list(shopping=shopping, change=parse(ListChange, form.merged))
            return redirect(shopping)
    listed = shopping.recipes.values("recipe_id", "recipe__title", "servings")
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
            asked = parse(RecipeForList, form.filled() | {"recipe_id": recipe.id})
            shopping = making.shop_for_recipe(household=household, asked=asked)
            messages.success(request, f"{recipe.title} is on the list.")
            return redirect(shopping)
    options = [*household.grocery_lists.values_list("id", "name")[:LISTS_A_PAGE], ("", "A new list")]
    return render_form(
        request,
        "groceries/add_recipe.html",
        Form({"list_id": options[0][0]} | form.values, form.errors, form.message),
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
