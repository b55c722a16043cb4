"""The buttons of the week, the chat's form, and the page for changing one meal."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.jobs.queue import wait_for
from mealplanner.web.edit_forms import EditForm
from mealplanner.web.forms import Form, render_form
from plans.chat.conversation import send_message
from plans.editing import meals, replanning, swaps
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.picks import places_for, search_for_slot
from plans.editing.undo import undo as take_back
from plans.inputs import ChatMessage, MoveRequest, SlotChange, SwapRequest
from plans.meals.scope import Scope
from plans.pages.week import show_week, week_of
from plans.planning.lookup import plan_of
from recipes.inputs import RecipeSearch
from recipes.models import Recipe

# Long enough for a message that needs no model; a slower answer arrives by polling.
CHAT_WAIT_SECONDS = 2
ALTERNATIVES = 4
QUICK_WISHES = ("quicker", "lighter", "vegetarian", "different protein")


def _changed(
    request: HttpRequest, plan_id: int, change: Callable[[Editor], object], slot_id: int | None = None
) -> HttpResponse:
    act(Scope.of_plan_id(household_of(request), plan_id), change)
    return _week_again(request, plan_id, slot_id)


def _week_again(request: HttpRequest, plan_id: int, slot_id: int | None = None) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return show_week(request, plan_id)
    # On a phone, the meal that was changed may be several screens down.
    return redirect(reverse("plan", args=[plan_id], fragment=f"meal-{slot_id}" if slot_id else None))


@require_POST
def swap(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    criteria = parse(SwapRequest, Form.sent(request.POST, "criteria").values).criteria
    return _changed(
        request, plan_id, lambda editor: swaps.swap_meal(editor, editor.slot(slot_id), criteria), slot_id
    )


@require_POST
def move(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    def change(editor: Editor) -> None:
        sent = Form.sent(request.POST, "to_slot", "to_date", "to_meal_type").filled()
        meals.move_to(editor, editor.slot(slot_id), parse(MoveRequest, sent))

    return _changed(request, plan_id, change, slot_id)


@require_POST
def never_again(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    return _changed(
        request, plan_id, lambda editor: replanning.never_again(editor, editor.slot(slot_id)), slot_id
    )


@require_POST
def replan(request: HttpRequest, plan_id: int) -> HttpResponse:
    return _changed(request, plan_id, replanning.replan)


@require_POST
def undo(request: HttpRequest, plan_id: int) -> HttpResponse:
    seen = request.POST.get("last_change")
    return _changed(request, plan_id, lambda editor: take_back(editor, seen=seen))


@require_POST
def chat(request: HttpRequest, plan_id: int) -> HttpResponse:
    household, form = household_of(request), Form.sent(request.POST, "message", "key")
    scope = Scope.of_plan_id(household, plan_id)
    said = parse(ChatMessage, {"message": form.values["message"]})
    job = send_message(scope=scope, said=said, idempotency_key=form.key)
    wait_for(job, seconds=CHAT_WAIT_SECONDS)
    return _week_again(request, plan_id)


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
            return _week_again(request, plan_id, slot_id)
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
