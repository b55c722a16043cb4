from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from plans.models import Routine
from plans.routines import keeping
from plans.routines.inputs import NewRoutine, RoutineChange

describe = describer(tag="Plans")


class RoutineSerializer(serializers.ModelSerializer[Routine]):
    recipe_id = serializers.IntegerField(allow_null=True)
    away = serializers.ListField(child=serializers.IntegerField(), help_text="Member ids.")

    class Meta:
        model = Routine
        fields = ["id", "days", "meal_type", "recipe_id", "theme", "skip", "note", "away"]


class RoutinesView(APIView):
    @describe("List routines, oldest first", parameters=PAGE_PARAMETERS, responses=page_of(RoutineSerializer))
    def get(self, request: Request) -> Response:
        routines = keeping.routines_of(household_of(request))
        return paged(request, routines, lambda page: RoutineSerializer(page, many=True).data)

    @describe(
        "Add a routine",
        request=NewRoutine,
        example={"days": ["tuesday"], "meal_type": "dinner", "theme": "tacos"},
        responses={201: RoutineSerializer},
    )
    def post(self, request: Request) -> Response:
        routine = keeping.add_routine(household=household_of(request), asked=parse(NewRoutine, request.data))
        return Response(RoutineSerializer(routine).data, status=201)


class RoutineView(APIView):
    @describe(
        "Change a routine", request=RoutineChange, example={"days": ["friday"]}, responses=RoutineSerializer
    )
    def patch(self, request: Request, routine_id: int) -> Response:
        change = parse(RoutineChange, request.data)
        routine = keeping.change_routine(
            household=household_of(request), routine_id=routine_id, change=change
        )
        return Response(RoutineSerializer(routine).data)

    @describe("Remove a routine", responses={204: None})
    def delete(self, request: Request, routine_id: int) -> Response:
        keeping.remove_routine(household=household_of(request), routine_id=routine_id)
        return Response(status=204)
