"""Changing a plan: by route."""

from collections.abc import Callable

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.conflicts import and_conflicts, with_conflicts
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.schema import describer
from plans.editing import dishes, meals, replanning, swaps
from plans.editing.actions import act
from plans.editing.editor import Editor
from plans.editing.undo import undo as take_back
from plans.inputs import DishChange, MoveRequest, NewDish, SlotChange, SwapRequest
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.serializers import ChangedWeekSerializer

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
