"""Changing a plan: by route, or by a message."""

from collections.abc import Callable

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.conflicts import and_conflicts, with_conflicts
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.api import JOB_HEADERS, idempotency_key, job_response, wait_as_preferred
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from plans.chat.conversation import send_message
from plans.editing import dishes, meals, replanning, swaps
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.undo import undo as take_back
from plans.inputs import ChatMessage, DishChange, MoveRequest, NewDish, SlotChange, SwapRequest
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.planning.lookup import plan_of
from plans.serializers import ChangedWeekSerializer, ChatAnswerSerializer, MessageSerializer

describe = describer(tag="Plans")

CHANGED = and_conflicts(ChangedWeekSerializer)


def _changed(request: Request, plan_id: int, change: Callable[[Editor], object]) -> Response:
    scope = Scope.of_plan_id(household_of(request), plan_id)
    reply = act(scope, change)
    context = {"response": reply.content, "changed": reply.changed, "offers": reply.offers}
    body = ChangedWeekSerializer(Week(scope.reread()), context=context).data
    return Response(with_conflicts(request, body))


@describe(
    "Change a meal",
    request=SlotChange,
    example={"servings": 6, "note": "Guests"},
    responses=CHANGED,
)
@api_view(["PATCH"])
def slot(request: Request, plan_id: int, slot_id: int) -> Response:
    """Answers 409 with the gate's reasons where it refuses."""
    change = parse(SlotChange, request.data)
    return _changed(request, plan_id, lambda editor: meals.change_slot(editor, editor.slot(slot_id), change))


@describe(
    "Swap a meal for another dish",
    request=SwapRequest,
    example={"criteria": "quicker"},
    responses=CHANGED,
)
@api_view(["POST"])
def swap(request: Request, plan_id: int, slot_id: int) -> Response:
    criteria = parse(SwapRequest, request.data).criteria
    return _changed(request, plan_id, lambda editor: swaps.swap_meal(editor, editor.slot(slot_id), criteria))


@describe(
    "Move a meal, changing places with any that is there",
    request=MoveRequest,
    example={"to_slot": 2},
    responses=CHANGED,
)
@api_view(["POST"])
def move(request: Request, plan_id: int, slot_id: int) -> Response:
    def change(editor: Editor) -> None:
        meals.move_to(editor, editor.slot(slot_id), parse(MoveRequest, request.data))

    return _changed(request, plan_id, change)


@describe(
    "Add a side, or a second main",
    request=NewDish,
    example={"recipe_id": 12, "role": "main", "eaters": [1]},
    responses=CHANGED,
)
@api_view(["POST"])
def add_dish(request: Request, plan_id: int, slot_id: int) -> Response:
    """Answers 409 with the gate's reasons where it refuses."""

    def change(editor: Editor) -> None:
        dishes.add_dish(editor, editor.slot(slot_id), parse(NewDish, request.data))

    return _changed(request, plan_id, change)


class DishView(APIView):
    @describe("Change a dish", request=DishChange, example={"eaters": [1]}, responses=CHANGED)
    def patch(self, request: Request, plan_id: int, slot_id: int, dish_id: int) -> Response:
        asked = parse(DishChange, request.data)

        def change(editor: Editor) -> None:
            slot = editor.slot(slot_id)
            dishes.change_dish(editor, slot, dishes.dish_in(slot, dish_id), asked)

        return _changed(request, plan_id, change)

    @describe("Remove a dish", responses={200: CHANGED})
    def delete(self, request: Request, plan_id: int, slot_id: int, dish_id: int) -> Response:
        def change(editor: Editor) -> None:
            slot = editor.slot(slot_id)
            dishes.remove_dish(editor, slot, dishes.dish_in(slot, dish_id))

        return _changed(request, plan_id, change)


@describe("Plan the unlocked meals again", request=None, responses=CHANGED)
@api_view(["POST"])
def replan(request: Request, plan_id: int) -> Response:
    return _changed(request, plan_id, replanning.replan)


@describe("Take back the latest change", request=None, responses=CHANGED)
@api_view(["POST"])
def undo(request: Request, plan_id: int) -> Response:
    return _changed(request, plan_id, take_back)


class ChatView(APIView):
    @describe("List the chat, oldest first", parameters=PAGE_PARAMETERS, responses=page_of(MessageSerializer))
    def get(self, request: Request, plan_id: int) -> Response:
        messages = plan_of(household_of(request), plan_id).messages.all()
        return paged(request, messages, lambda page: MessageSerializer(page, many=True).data)

    @describe(
        "Change a plan by chat",
        request=ChatMessage,
        example={"message": "Swap Tuesday for something quicker"},
        parameters=JOB_HEADERS,
        responses=dict.fromkeys([200, 202], and_conflicts(ChatAnswerSerializer)),
    )
    def post(self, request: Request, plan_id: int) -> Response:
        scope, said = Scope.of_plan_id(household_of(request), plan_id), parse(ChatMessage, request.data)
        job = send_message(scope=scope, said=said, idempotency_key=idempotency_key(request))
        job = wait_as_preferred(request, job)
        week = Week(scope.reread())
        week.job = job
        reply = job.result or {"response": job.message, "tool_calls": [], "changed": [], "offers": []}
        return job_response(job, with_conflicts(request, ChatAnswerSerializer(week, context=reply).data))
