from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.web.schema import describer
from plans.inputs import TasteToForget
from plans.tastes import learning
from plans.tastes.generalising import Taste

describe = describer(tag="Household")


class TasteSerializer(serializers.Serializer[Taste]):
    subject = serializers.CharField()
    leaning = serializers.FloatField(help_text="From -1 (avoid) to 1 (favour).")
    evidence = serializers.CharField()


class LearntSerializer(serializers.Serializer[learning.Learnt]):
    results = TasteSerializer(many=True, source="tastes")


class TastesView(APIView):
    @describe("List the tastes learnt from ratings and swaps", responses=LearntSerializer)
    def get(self, request: Request) -> Response:
        return Response(LearntSerializer(learning.learnt_by(household_of(request))).data)

    @describe("Forget every learnt taste", responses={204: None})
    def delete(self, request: Request) -> Response:
        learning.forget_everything(household=household_of(request))
        return Response(status=204)


class ForgetView(APIView):
    @describe(
        "Forget one learnt taste",
        request=TasteToForget,
        example={"subject": "seafood"},
        responses=LearntSerializer,
    )
    def post(self, request: Request) -> Response:
        """Answers with the tastes that remain. The ratings stay, and later ones can teach it again."""
        household = household_of(request)
        learning.forget(household=household, subject=parse(TasteToForget, request.data).subject)
        return Response(LearntSerializer(learning.learnt_by(household)).data)
