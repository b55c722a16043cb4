from django.http import HttpResponseBase
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.household_data import pages
from mealplanner.household_data.deletion import Farewell, delete_household
from mealplanner.household_data.importing.job import start_import
from mealplanner.households.scope import household_of, user_of
from mealplanner.inputs import parse
from mealplanner.jobs.api import PREFER, job_response, wait_as_preferred
from mealplanner.jobs.queue import start_once
from mealplanner.web.schema import describer
from recipes.api.importing import UPLOAD, ImportSerializer

describe = describer(tag="Household")


class HouseholdExportView(APIView):
    @describe("Download all its data", responses={(200, "application/zip"): bytes})
    def get(self, request: Request) -> HttpResponseBase:
        """All the household's data as JSON, with its photos and without its secrets."""
        return pages.export(request)


class HouseholdImportView(APIView):
    parser_classes = [MultiPartParser]

    @describe(
        "Import an export into a new household",
        parameters=[PREFER],
        request={"multipart/form-data": UPLOAD},
        responses={200: ImportSerializer, 202: ImportSerializer},
    )
    def post(self, request: Request) -> Response:
        """All or nothing. The job's `result` is `{members, recipes, plans, lists, missing_recipes}`."""
        household, file = household_of(request), request.FILES.get("file")
        job = start_once(household, lambda: start_import(household=household, file=file))
        job = wait_as_preferred(request, job)
        return job_response(job, ImportSerializer({"job": job}).data)


class HouseholdDeletionView(APIView):
    @describe(
        "Delete the household",
        request=Farewell,
        example={"confirm": "The household name", "password": "your password"},
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        """Deletes the household, its accounts and all its data, for good. Only a keeper may."""
        delete_household(user=user_of(request), farewell=parse(Farewell, request.data))
        return Response(status=204)
