from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.inputs import HouseholdChange
from mealplanner.households.members import change_household
from mealplanner.households.models import Household, Member, Preference
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse


class MemberSerializer(serializers.ModelSerializer[Member]):
    class Meta:
        model = Member
        fields = ["id", "name", "allergens", "diets", "avoid", "calories", "protein_g", "portion"]


class PreferenceSerializer(serializers.ModelSerializer[Preference]):
    class Meta:
        model = Preference
        fields = ["type", "value"]


class HouseholdSerializer(serializers.ModelSerializer[Household]):
    today = serializers.DateField()
    members = MemberSerializer(many=True)
    preferences = PreferenceSerializer(many=True)

    class Meta:
        model = Household
        fields = [
            "name",
            "time_zone",
            "today",
            "week_starts",
            "units",
            "weekday_minutes",
            "members",
            "preferences",
        ]


class HouseholdView(APIView):
    @extend_schema(responses=HouseholdSerializer)
    def get(self, request: Request) -> Response:
        return Response(HouseholdSerializer(household_of(request)).data)

    @extend_schema(request=HouseholdChange, responses=HouseholdSerializer)
    def patch(self, request: Request) -> Response:
        change_household(household=household_of(request), change=parse(HouseholdChange, request.data))
        return self.get(request)
