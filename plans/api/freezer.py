from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from plans.inputs import NewPortions, PortionsChange
from plans.models import FrozenPortions
from plans.pantry import frozen_keeping
from plans.pantry.frozen_keeping import FreezerRow, freezer_rows
from plans.serializers import SwapSerializer

describe = describer(tag="Pantry")


class PortionsSerializer(serializers.Serializer[FreezerRow]):
    id = serializers.IntegerField(source="portions.id")
    recipe_id = serializers.IntegerField(source="portions.recipe_id")
    title = serializers.CharField()
    swaps = SwapSerializer(many=True, source="portions.swaps")
    servings = serializers.FloatField(source="portions.servings")
    reserved_servings = serializers.FloatField(source="reserved", help_text="What accepted meals will eat.")
    frozen_on = serializers.DateField(source="portions.frozen_on")


def _answer(household: Household, portions: FrozenPortions, status: int = 200) -> Response:
    return Response(PortionsSerializer(freezer_rows(household, [portions])[0]).data, status=status)


class FreezerView(APIView):
    @describe("List frozen portions", parameters=PAGE_PARAMETERS, responses=page_of(PortionsSerializer))
    def get(self, request: Request) -> Response:
        household = household_of(request)
        return paged(
            request,
            frozen_keeping.portions_of(household),
            lambda page: [PortionsSerializer(row).data for row in freezer_rows(household, list(page))],
        )

    @describe(
        "Add frozen portions",
        request=NewPortions,
        example={"recipe_id": 12, "servings": 4},
        responses={201: PortionsSerializer},
    )
    def post(self, request: Request) -> Response:
        household, asked = household_of(request), parse(NewPortions, request.data)
        return _answer(household, frozen_keeping.add_portions(household=household, asked=asked), status=201)


class PortionsView(APIView):
    @describe(
        "Change frozen portions",
        request=PortionsChange,
        example={"servings": 2},
        responses=PortionsSerializer,
    )
    def patch(self, request: Request, portions_id: int) -> Response:
        household, change = household_of(request), parse(PortionsChange, request.data)
        portions = frozen_keeping.change_portions(household=household, portions_id=portions_id, change=change)
        return _answer(household, portions)

    @describe("Remove frozen portions", responses={204: None})
    def delete(self, request: Request, portions_id: int) -> Response:
        frozen_keeping.remove_portions(household=household_of(request), portions_id=portions_id)
        return Response(status=204)
