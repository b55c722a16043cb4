from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.decorators import api_view
from rest_framework.request import Request

from mealplanner.errors import NotFound
from mealplanner.households.scope import household_of, one
from mealplanner.web.schema import describer
from recipes.models import Photo, Recipe

describe = describer(tag="Recipes")


@describe(
    "Download its photo",
    parameters=[OpenApiParameter("size", str, enum=["large", "card"])],
    responses={(200, "image/jpeg"): OpenApiTypes.BINARY},
)
@api_view(["GET"])
def photo(request: Request, recipe_id: int) -> HttpResponse:
    """A recipe's `photo_url` leads here."""
    recipe = one(Recipe.objects.readable_by(household_of(request)).only("photo_digest"), id=recipe_id)
    size = "card" if request.GET.get("size") == "card" else "large"
    jpeg = Photo.objects.filter(recipe=recipe).values_list(size, flat=True).first()
    if jpeg is None:
        raise NotFound("This recipe has no photo.")
    keep = "max-age=31536000, immutable" if request.GET.get("v") == recipe.photo_digest else "no-cache"
    return HttpResponse(bytes(jpeg), content_type="image/jpeg", headers={"Cache-Control": f"private, {keep}"})
