"""The buttons of the week, and the chat's form."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.queue import wait_for
from mealplanner.web.forms import Form
from plans.chat.conversation import send_message
from plans.editing import meals, replanning, swaps
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.undo import undo as take_back
from plans.inputs import ChatMessage, MoveRequest, SwapRequest
from plans.meals.scope import Scope
from plans.pages.week import show_week

# Long enough for a message that needs no model; a slower answer arrives by polling.
CHAT_WAIT_SECONDS = 2


def _changed(
    request: HttpRequest, plan_id: int, change: Callable[[Editor], object], slot_id: int | None = None
) -> HttpResponse:
    act(Scope.of_plan_id(household_of(request), plan_id), change)
    return week_again(request, plan_id, slot_id)


def week_again(request: HttpRequest, plan_id: int, slot_id: int | None = None) -> HttpResponse:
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
    return week_again(request, plan_id)
