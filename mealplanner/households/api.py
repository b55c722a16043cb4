from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.errors import Invalid
from mealplanner.households.conflicts import DELETED, PREFER_A_BODY, and_conflicts, deleted, with_conflicts
from mealplanner.households.inputs import HouseholdChange, MemberChange, NewMember
from mealplanner.households.members import change_household, remove_member, save_member
from mealplanner.households.models import Household, Member, Preference
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.schema import describer

describe = describer(tag="Household")


class MemberSerializer(serializers.ModelSerializer[Member]):
    class Meta:
        model = Member
        fields = ["id", "name", "allergens", "diets", "avoid", "calories", "protein_g", "portion", "child"]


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
            "own_recipes",
            "two_mains",
            "meal_types",
            "cook_days",
            "members",
            "preferences",
        ]


class HouseholdView(APIView):
    @describe("Read the household", responses=HouseholdSerializer)
    def get(self, request: Request) -> Response:
        return Response(HouseholdSerializer(household_of(request)).data)

    @describe(
        "Change settings, members or preferences",
        request=HouseholdChange,
        example={"time_zone": "Europe/London", "week_starts": "monday"},
        responses=and_conflicts(HouseholdSerializer),
    )
    def patch(self, request: Request) -> Response:
        change_household(household=household_of(request), change=parse(HouseholdChange, request.data))
        return Response(with_conflicts(request, HouseholdSerializer(household_of(request)).data))


class MembersView(APIView):
    @describe(
        "Add a member",
        request=NewMember,
        example={"name": "Mia", "allergens": ["peanuts"]},
        responses={201: and_conflicts(MemberSerializer)},
    )
    def post(self, request: Request) -> Response:
        added = save_member(household=household_of(request), change=parse(NewMember, request.data))
        return Response(with_conflicts(request, MemberSerializer(added).data), status=201)


class MemberView(APIView):
    @describe("Read a member", responses=MemberSerializer)
    def get(self, request: Request, member_id: int) -> Response:
        return Response(MemberSerializer(one(household_of(request).members.all(), id=member_id)).data)

    @describe(
        "Change a member",
        request=MemberChange,
        example={"portion": 0.5},
        responses=and_conflicts(MemberSerializer),
    )
    def patch(self, request: Request, member_id: int) -> Response:
        change = parse(MemberChange, request.data)
        if change.id not in (None, member_id):
            raise Invalid(id="This is not the id in the address.")
        saved = save_member(
            household=household_of(request), change=change.model_copy(update={"id": member_id})
        )
        return Response(with_conflicts(request, MemberSerializer(saved).data))

    @describe("Remove a member, and their rules", parameters=[PREFER_A_BODY], responses=DELETED)
    def delete(self, request: Request, member_id: int) -> Response:
        remove_member(household=household_of(request), member_id=member_id)
        return deleted(request)
