"""One meal's pages: reading it, changing it, and finding a day for a recipe."""

from contextlib import nullcontext
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from plans.editing import meals
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.picks import places_for, search_for_slot
from plans.inputs import SlotChange
from plans.meals.scope import Scope
from plans.pages.changing import week_again
from plans.pages.week import week_of
from plans.planning.lookup import plan_of
from recipes.inputs import RecipeSearch
from recipes.models import Recipe
from recipes.pages.reading import recipe_context

ALTERNATIVES = 4
QUICK_WISHES = ("quicker", "lighter", "vegetarian", "different protein")


def meal(request: HttpRequest, plan_id: int, slot_id: int, template: str = "plans/meal.html") -> HttpResponse:
    week = week_of(request, plan_id)
    meal = week.meal(slot_id)
    if meal.recipe is None:
        return redirect("meal-change", plan_id, slot_id)
    eaters, servings = week.table.eaters(meal.slot), week.to_cook(meal.dishes[0])
    context = recipe_context(request, meal.recipe, servings=servings, eaters=eaters)
    return render(
        request,
        template,
        context
        | {
            "meal": meal,
            "plan": week.plan,
            "to_cook": servings,
            "back": reverse("meal", args=[plan_id, slot_id]),
        },
    )


def place_recipe(request: HttpRequest, recipe_id: int) -> HttpResponse:
    household = household_of(request)
    recipe = one(Recipe.objects.readable_by(household), id=recipe_id)
    context = {"recipe": recipe, "choices": places_for(household, recipe)}
    return render(request, "plans/place_recipe.html", context)


def change_meal(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    household = household_of(request)
    form = EditForm(lambda: _details_of(household, plan_id, slot_id), optional=["servings"])
    if request.method == "POST":
        # The week's buttons post here too, and show a refusal in their own way.
        with nullcontext() if request.headers.get("HX-Request") else form.catching():
            _change_meal(request, form, plan_id, slot_id)
            return week_again(request, plan_id, slot_id)
    week = week_of(request, plan_id)
    meal = week.meal(slot_id)
    editor = Editor(week.scope)
    slot = editor.slot(slot_id)
    wanted = parse(RecipeSearch, Form.sent(request.GET, "q").values)
    form.values["q"] = wanted.q
    return render_form(
        request,
        "plans/change_meal.html",
        form,
        plan=week.plan,
        meal=meal,
        picks=search_for_slot(editor, slot, wanted, count=ALTERNATIVES),
        wishes=QUICK_WISHES,
        members=[(member.id, member.name) for member in week.table.members],
        elsewhere=[other for other in week.meals if other is not meal and not other.slot.locked],
    )


def _details_of(household: Household, plan_id: int, slot_id: int) -> dict[str, Any]:
    slot = one(plan_of(household, plan_id).slots.all(), id=slot_id)
    eaters = household.members.exclude(id__in=slot.away).values_list("id", flat=True)
    return {"eaters": list(eaters), "servings": slot.fixed_servings, "note": slot.note}


def _change_meal(request: HttpRequest, form: EditForm, plan_id: int, slot_id: int) -> None:
    household = household_of(request)
    buttons = SlotChange.model_fields.keys() - form.values.keys()
    pressed = {name: request.POST[name] for name in buttons if name in request.POST}
    with form.changes(request.POST, lock=household.lock) as changes:
        wanted = parse(SlotChange, pressed | changes)

        def change(editor: Editor) -> None:
            if wanted.confirm_unverified:
                meals.refuse_if_changed(editor, wanted.recipe_id, shown=request.POST.get("checked_at", ""))
            meals.change_slot(editor, editor.slot(slot_id), wanted)

        act(Scope.of_plan_id(household, plan_id), change)
