from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.conflicts import and_conflicts, with_conflicts
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from recipes.api.results import results_for
from recipes.inputs import NewRecipe, RatingChange, RecipeChange, RecipeSearch
from recipes.library import editing, ratings, search
from recipes.models import Recipe
from recipes.serializers import RatingSerializer, RecipeSerializer

describe = describer(tag="Recipes")

SEARCH_PARAMETERS = [
    OpenApiParameter("q", str),
    OpenApiParameter("meal_type", str, enum=list(MEAL_TYPES)),
    OpenApiParameter("fits", bool, description="Only what the gate allows for every member."),
    OpenApiParameter("max_minutes", int),
    OpenApiParameter("cuisine", str),
    OpenApiParameter("tag", str, description="One whole tag, in any case."),
    OpenApiParameter("min_stars", int),
    OpenApiParameter("favourite", bool),
    OpenApiParameter("own", bool, description="Only what the household typed, imported or edited."),
    OpenApiParameter("role", str, enum=Recipe.Role.values),
    *PAGE_PARAMETERS,
]


class RecipesView(APIView):
    @describe(
        "Search the library",
        operation_id="recipes_list",
        parameters=SEARCH_PARAMETERS,
        responses=page_of(RecipeSerializer),
    )
    def get(self, request: Request) -> Response:
        wanted = parse(RecipeSearch, {name: value for name, value in request.GET.items() if value})
        ids = search.search(household=household_of(request), wanted=wanted)
        return paged(request, ids, results_for)

    @describe(
        "Add a recipe",
        request=NewRecipe,
        example={
            "title": "Lentil stew",
            "servings": 2,
            "ingredients": ["200 g red lentils", "2 carrots, diced"],
            "instructions": [{"instruction": "Simmer in water for 20 minutes."}],
        },
        responses={201: RecipeSerializer},
    )
    def post(self, request: Request) -> Response:
        recipe = editing.add_recipe(household=household_of(request), content=parse(NewRecipe, request.data))
        return Response(RecipeSerializer(recipe).data, status=201)


class RecipeView(APIView):
    @describe("Read a recipe", responses=RecipeSerializer)
    def get(self, request: Request, recipe_id: int) -> Response:
        return Response(
            RecipeSerializer(one(Recipe.objects.readable_by(household_of(request)), id=recipe_id)).data
        )

    @describe(
        "Change a recipe",
        request=RecipeChange,
        example={"servings": 4, "tags": ["weeknight"]},
        responses=and_conflicts(RecipeSerializer),
    )
    def patch(self, request: Request, recipe_id: int) -> Response:
        """Changing a shared recipe answers with the household's own copy, which has a new id."""
        change = parse(RecipeChange, request.data)
        recipe = editing.change_recipe(household=household_of(request), recipe_id=recipe_id, change=change)
        return Response(with_conflicts(request, RecipeSerializer(recipe).data))

    @describe("Delete a recipe", responses={204: None})
    def delete(self, request: Request, recipe_id: int) -> Response:
        """A recipe that a plan uses is archived instead."""
        editing.remove_recipe(household=household_of(request), recipe_id=recipe_id)
        return Response(status=204)


class RatingView(APIView):
    @describe("Read the household's rating", responses=RatingSerializer)
    def get(self, request: Request, recipe_id: int) -> Response:
        household = household_of(request)
        recipe = one(Recipe.objects.readable_by(household), id=recipe_id)
        return Response(RatingSerializer(ratings.rating_of(household, recipe)).data)

    @describe(
        "Rate a recipe",
        request=RatingChange,
        example={"stars": 5, "favourite": True},
        responses=RatingSerializer,
    )
    def patch(self, request: Request, recipe_id: int) -> Response:
        change = parse(RatingChange, request.data)
        rating = ratings.rate(household=household_of(request), recipe_id=recipe_id, change=change)
        return Response(RatingSerializer(rating).data)
