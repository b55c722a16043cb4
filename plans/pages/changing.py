"""The buttons of the week, and the chat's form."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.errors import Conflict
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.jobs.queue import start_once, wait_for
from mealplanner.web.forms import Form
from plans.chat.conversation import send_message
from plans.editing import hand_meals, meals, replanning, swaps
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.undo import undo as take_back
from plans.inputs import ChatMessage, MoveRequest, SwapRequest
from plans.meals.scope import Scope
from plans.models import Slot
from plans.pages.addresses import address_of, page_showing, shown_scope, shown_start
from plans.pages.week import show_week
from plans.planning.lookup import plan_of

# Long enough for a message that needs no model; a slower answer arrives by polling.
CHAT_WAIT_SECONDS = 2


def week_again(request: HttpRequest, plan_id: int | None, slot_id: int | None = None) -> HttpResponse:
    """Back to Today or the dates that the request came from, or else to where the meal or plan is shown."""
    if request.POST.get("on_today"):
        return redirect("home")
    start = shown_start(request)
    if request.headers.get("HX-Request"):
        return show_week(request, None if start else plan_id)
    if plan_id and slot_id:
        return redirect(page_showing(_slot_of(request, plan_id, slot_id), start))
    return redirect(address_of(shown_scope(request, plan_id)))


def _slot_of(request: HttpRequest, plan_id: int, slot_id: int) -> Slot:
    return one(plan_of(household_of(request), plan_id).slots.all(), id=slot_id)


def scope_of_meal(request: HttpRequest, plan_id: int, slot_id: int) -> Scope:
    """A button pressed on the calendar works on the dates shown, whichever plans made their meals."""
    slot, start = _slot_of(request, plan_id, slot_id), shown_start(request)
    if start and slot.is_set_aside:
        raise Conflict("That meal has been replaced since this page was opened. Reload it to see.")
    if start and shown_scope(request).holds(slot):
        return shown_scope(request)
    return Scope.of_plan(slot.plan)


def _change_meal(
    request: HttpRequest, plan_id: int, slot_id: int, change: Callable[[Editor, Slot], object]
) -> HttpResponse:
    act(scope_of_meal(request, plan_id, slot_id), lambda editor: change(editor, editor.slot(slot_id)))
    return week_again(request, plan_id, slot_id)


@require_POST
def swap(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    criteria = parse(SwapRequest, Form.sent(request.POST, "criteria").values).criteria
    return _change_meal(
        request, plan_id, slot_id, lambda editor, slot: swaps.swap_meal(editor, slot, criteria)
    )


@require_POST
def move(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    def change(editor: Editor, slot: Slot) -> None:
        sent = Form.sent(request.POST, "to_slot", "to_date", "to_meal_type").filled()
        meals.move_to(editor, slot, parse(MoveRequest, sent))

    return _change_meal(request, plan_id, slot_id, change)


@require_POST
def never_again(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    return _change_meal(request, plan_id, slot_id, replanning.never_again)


@require_POST
def remove(request: HttpRequest, plan_id: int, slot_id: int) -> HttpResponse:
    return _change_meal(request, plan_id, slot_id, hand_meals.remove_meal)


@require_POST
def replan(request: HttpRequest, plan_id: int | None = None) -> HttpResponse:
    act(shown_scope(request, plan_id), replanning.replan)
    return week_again(request, plan_id)


@require_POST
def undo(request: HttpRequest, plan_id: int | None = None) -> HttpResponse:
    seen = request.POST.get("last_change")
    act(shown_scope(request, plan_id), lambda editor: take_back(editor, seen=seen))
    return week_again(request, plan_id)


@require_POST
def chat(request: HttpRequest, plan_id: int | None = None) -> HttpResponse:
    scope, form = shown_scope(request, plan_id), Form.sent(request.POST, "message", "reply_to")
    said = parse(ChatMessage, {"message": form.values["message"]})
    reply_to = form.values["reply_to"]
    job = start_once(scope.household, lambda: send_message(scope=scope, said=said, reply_to=reply_to))
    wait_for(job, seconds=CHAT_WAIT_SECONDS)
    return week_again(request, plan_id)
