"""Frozen portions on the Pantry page, and cooking extra for them."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.errors import Conflict, NotFound
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from plans.editing import freezing
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.picks import MOST_FOUND
from plans.inputs import DishChange, NewPortions, PortionsChange
from plans.meals.scope import Scope
from plans.pantry import frozen_keeping
from recipes.inputs import RecipeSearch
from recipes.library.search import in_order, search


def add(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.POST, "recipe_id", "servings", "frozen_on")
    if request.method == "POST":
        with form.catching():
            frozen_keeping.add_portions(household=household, asked=parse(NewPortions, form.filled()))
            return redirect("pantry")
    wanted = parse(RecipeSearch, Form.sent(request.GET, "q").values)
    form.values["q"] = wanted.q
    found = in_order(search(household=household, wanted=wanted)[:MOST_FOUND]) if wanted.q else []
    return render_form(request, "plans/add_portions.html", form, found=found)


def change(request: HttpRequest, portions_id: int) -> HttpResponse:
    household = household_of(request)
    stored = frozen_keeping.portions_of(household)
    form = EditForm(lambda: model_to_dict(one(stored, id=portions_id), PortionsChange.model_fields))
    if request.method == "POST":
        with form.catching(), form.changes(request.POST, lock=household.lock) as changes:
            wanted = parse(PortionsChange, changes)
            frozen_keeping.change_portions(household=household, portions_id=portions_id, change=wanted)
            return redirect("pantry")
    return render_form(request, "plans/portions.html", form, portions=one(stored, id=portions_id))


@require_POST
def remove(request: HttpRequest, portions_id: int) -> HttpResponse:
    frozen_keeping.remove_portions(household=household_of(request), portions_id=portions_id)
    return redirect("pantry")


@require_POST
def cook_extra(request: HttpRequest, plan_id: int, slot_id: int, recipe_id: int) -> HttpResponse:
    spare = parse(DishChange, Form.sent(request.POST, "spare").filled()).spare

    def set_spare(editor: Editor) -> None:
        slot = editor.slot(slot_id)
        dish = slot.dish_of(recipe_id)
        if dish is None:
            raise NotFound("This meal has no such dish.")
        freezing.set_spare(editor, slot, dish, spare)

    try:
        messages.success(request, act(Scope.of_plan_id(household_of(request), plan_id), set_spare).content)
    except Conflict as refusal:
        messages.error(request, refusal.message)
    return redirect("meal", plan_id, slot_id)
