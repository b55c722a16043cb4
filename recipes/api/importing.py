from functools import partial

from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.errors import Invalid
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.api import PREFER, JobSerializer, job_response, wait_as_preferred
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import start_once
from mealplanner.web.api import JsonBody
from mealplanner.web.downloads import zip_download
from mealplanner.web.schema import describer
from recipes.importing.export import export_recipes
from recipes.importing.starting import ImportRequest, start_files_import, start_import
from recipes.importing.web.user_agent import user_agent_of

describe = describer(tag="Recipes")

UPLOAD = {
    "type": "object",
    "required": ["file"],
    "properties": {"file": {"type": "string", "format": "binary"}},
}


class ImportSerializer(serializers.Serializer[dict[str, Job]]):
    job = JobSerializer()


class ImportView(APIView):
    parser_classes = [JsonBody, MultiPartParser]

    @describe(
        "Import from a link, text or a file",
        parameters=[PREFER],
        request={"application/json": ImportRequest, "multipart/form-data": UPLOAD},
        example={"text": "Toast\nIngredients\n2 slices bread\nMethod\nToast the bread."},
        responses={200: ImportSerializer, 202: ImportSerializer},
    )
    def post(self, request: Request) -> Response:
        """The job's `result` is `{recipe_ids, skipped, skipped_ids, failed: [{name, reason}]}`.

        Several photos or PDFs, each in a part named `file`, are read as pages in that order.
        """
        household, user_agent = household_of(request), user_agent_of(request)
        if not request.content_type.startswith("multipart/"):
            asked = parse(ImportRequest, request.data)
            start = partial(start_import, household=household, asked=asked, user_agent=user_agent)
        elif files := [(file.name, file) for file in request.FILES.getlist("file")]:
            start = partial(start_files_import, household=household, files=files, user_agent=user_agent)
        else:
            raise Invalid(file="Send the file in a part named file.")
        job = wait_as_preferred(request, start_once(household, start))
        return job_response(job, ImportSerializer({"job": job}).data)


class ExportView(APIView):
    @describe("Download the household's recipes", responses={(200, "application/zip"): bytes})
    def get(self, request: Request) -> HttpResponseBase:
        """The household's own recipes as schema.org JSON, with their photos."""
        file = export_recipes(household=household_of(request))
        return zip_download(request, file, name="recipes.zip")
