"""Saying whether a meal was cooked, and finding another day for one that was not."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.errors import Conflict
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.forms import Form, render_form
from mealplanner.web.navigation import go_back
from plans.editing import meals, places
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.inputs import AnotherDay, SlotChange
from plans.meals.scope import Scope
from plans.meals.week import Meal, Week
from plans.models import Slot
from plans.pages.addresses import meal_address, page_showing


@require_POST
def mark(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    cooked = parse(SlotChange, Form.sent(request.POST, "cooked").filled()).cooked

    def change(editor: Editor) -> None:
        slot = editor.slot(slot_id)
        meals.refuse_if_not_as_shown(editor, slot, request.POST.get("shown"))
        meals.set_cooked(editor, slot, cooked=cooked)

    try:
        reply = act(Scope.of_plan_id(household_of(request), plan_id), change)
    except Conflict as refusal:
        messages.error(request, refusal.message)
        return redirect("meal", plan_id, slot_id)
    if reply.changed:
        messages.success(request, reply.content)
    if cooked is False:
        return redirect("meal-another-day", plan_id, slot_id)
    return go_back(request, otherwise="home")


def another_day(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    scope, form = Scope.of_plan_id(household_of(request), plan_id), Form()
    meal = Week(scope).meal(slot_id)
    if not _awaits_a_day(meal.slot):
        return redirect(page_showing(meal.slot))
    if request.method == "POST":
        with form.catching():
            return _move(request, scope, meal)
    times = places.other_days_for(scope.household, meal.slot)
    return render_form(
        request,
        "plans/another_day.html",
        form,
        meal=meal,
        free=[time for time in times if time.is_free],
        taken=[time for time in times if not time.is_free],
    )


def _awaits_a_day(slot: Slot) -> bool:
    return slot.on_calendar and slot.is_planned and slot.cooked is False


def _move(request: HttpRequest, scope: Scope, meal: Meal) -> HttpResponse:
    date = parse(AnotherDay, Form.sent(request.POST, "date").values).date
    moved: list[Slot] = []

    def change(editor: Editor) -> None:
        slot = editor.slot(meal.slot.id)
        meals.refuse_if_not_as_shown(editor, slot, request.POST.get("shown"))
        moved[:] = [slot, places.move_uncooked(editor, slot, date, shown_there=request.GET.get("there"))]

    messages.success(request, act(scope, change).content)
    left, target = moved
    if _awaits_a_day(left):
        return redirect("meal-another-day", left.plan_id, left.id)
    return redirect(meal_address(target))
