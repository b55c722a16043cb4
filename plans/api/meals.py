"""The calendar: accepted meals by date, whichever plan made them."""

from django.db import transaction
from drf_spectacular.utils import OpenApiParameter
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.conflicts import ConflictSerializer, and_conflicts, with_conflicts
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from plans.calendar.conflicts import conflicts_of, replace_all_conflicts
from plans.editing.actions import act
from plans.editing.meals import add_meal
from plans.inputs import MealDates, NewMeal
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.serializers import ReplySerializer, SlotSerializer

describe = describer(tag="Meals")


class MealsView(APIView):
    @describe(
        "List the accepted meals between two dates",
        parameters=[*map(OpenApiParameter, MealDates.model_fields), *PAGE_PARAMETERS],
        responses=page_of(SlotSerializer),
    )
    def get(self, request: Request) -> Response:
        asked = parse(MealDates, {name: request.GET.get(name) or None for name in MealDates.model_fields})
        week = Week(Scope.of_dates(household_of(request), asked))
        meals = [meal for meal in week.meals if meal.slot.is_planned]
        return paged(request, meals, lambda page: SlotSerializer(page, many=True).data)

    @describe(
        "Fill an empty day by hand",
        request=NewMeal,
        example={"date": "2031-03-07", "words": "Dinner at friends'"},
        responses={201: SlotSerializer},
    )
    def post(self, request: Request) -> Response:
        asked = parse(NewMeal, request.data)
        scope = Scope(household_of(request), asked.date, asked.date)
        with transaction.atomic():
            act(scope, lambda editor: add_meal(editor, asked))
            meal = next(meal for meal in Week(scope).meals if meal.slot.meal_type == asked.meal_type)
        return Response(SlotSerializer(meal).data, status=201)


@describe(
    "List the accepted meals that no longer fit",
    parameters=PAGE_PARAMETERS,
    responses=page_of(ConflictSerializer),
)
@api_view(["GET"])
def conflicts(request: Request) -> Response:
    meals = conflicts_of(household_of(request))
    return paged(request, meals, lambda page: ConflictSerializer(page, many=True).data)


@describe(
    "Replace every accepted meal that no longer fits", request=None, responses=and_conflicts(ReplySerializer)
)
@api_view(["POST"])
def replace_conflicts(request: Request) -> Response:
    reply = replace_all_conflicts(household=household_of(request))
    return Response(with_conflicts(request, ReplySerializer(reply).data))
