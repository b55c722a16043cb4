from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.schema import describer
from recipes.inputs import ScanRequest
from recipes.library import scans
from recipes.models import Scan
from recipes.serializers import RecipeSerializer

describe = describer(tag="Recipes")


@describe(
    "Download a page that it was read from",
    parameters=[OpenApiParameter("page", int, description="From 1, which is the default.")],
    responses={(200, "image/jpeg"): OpenApiTypes.BINARY},
)
@api_view(["GET"])
def scan(request: Request, recipe_id: int) -> HttpResponse:
    """A recipe's `scan_urls` lead here."""
    page = parse(ScanRequest, {"page": request.GET.get("page", 1)}).page
    found = one(Scan.objects.filter(recipe__household=household_of(request)), recipe_id=recipe_id, page=page)
    return HttpResponse(
        bytes(found.jpeg), content_type="image/jpeg", headers={"Cache-Control": "private, no-cache"}
    )


@describe("Confirm a recipe that was read from paper", request=None, responses=RecipeSerializer)
@api_view(["POST"])
def confirm(request: Request, recipe_id: int) -> Response:
    """Says that a person has checked it against its `scan_urls`. Correct it with `PATCH` first."""
    return Response(
        RecipeSerializer(scans.confirm(household=household_of(request), recipe_id=recipe_id)).data
    )
