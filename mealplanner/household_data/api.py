from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.household_data import pages
from mealplanner.household_data.deletion import Farewell, delete_household
from mealplanner.households.scope import user_of
from mealplanner.inputs import parse
from mealplanner.web.schema import describer

describe = describer(tag="Household")


class HouseholdExportView(APIView):
    @describe("Download all its data", responses={(200, "application/zip"): bytes})
    def get(self, request: Request) -> HttpResponseBase:
        """All the household's data as JSON, with its photos and without its secrets."""
        return pages.export(request)


class HouseholdDeletionView(APIView):
    @describe(
        "Delete the household",
        request=Farewell,
        example={"confirm": "The household name", "password": "your password"},
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        """Deletes the household, its accounts and all its data, for good."""
        delete_household(user=user_of(request), farewell=parse(Farewell, request.data))
        return Response(status=204)
