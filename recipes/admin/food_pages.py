"""The pages on which a curator looks foods up, and sees what is left to teach."""

from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from mealplanner.web.admin import admin_page
from recipes.curation.foods import foods_matching, phrases_to_teach
from recipes.teaching.suggestions import likely_foods

QUEUE_LENGTH = 100
FOODS_A_PAGE = 100


@permission_required("recipes.add_teaching", raise_exception=True)
def queue(request: HttpRequest) -> HttpResponse:
    rows = [(row, likely_foods(row.phrase)) for row in phrases_to_teach()[:QUEUE_LENGTH]]
    return admin_page(request, "recipes/food_queue", title="Unknown foods", rows=rows)


@permission_required("recipes.view_teaching", raise_exception=True)
def catalogue(request: HttpRequest) -> HttpResponse:
    words = request.GET.get("q", "")
    page = Paginator(foods_matching(words), FOODS_A_PAGE).get_page(request.GET.get("p"))
    return admin_page(request, "recipes/catalogue", title="Catalogue", page=page, q=words)
