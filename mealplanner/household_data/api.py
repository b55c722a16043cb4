from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.household_data import pages
from mealplanner.household_data.deletion import Farewell, delete_household
from mealplanner.households.scope import user_of
from mealplanner.inputs import parse


class HouseholdExportView(APIView):
    @extend_schema(responses={(200, "application/zip"): bytes})
    def get(self, request: Request) -> HttpResponseBase:
        """All the household's data as JSON, with its photos and without its secrets."""
        return pages.export(request)


class HouseholdDeletionView(APIView):
    @extend_schema(request=Farewell, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes the household, its accounts and all its data, for good."""
        delete_household(user=user_of(request), farewell=parse(Farewell, request.data))
        return Response(status=204)
