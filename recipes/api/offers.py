from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.schema import describer
from recipes.curation import offers
from recipes.inputs import NewOffer
from recipes.models import Recipe
from recipes.serializers import WordsField

describe = describer(tag="Recipes")


class RecipeOfferSerializer(serializers.Serializer[Any]):
    offered = serializers.BooleanField(help_text="False again once it is published.")
    extras = WordsField(source="offered_extras")
    shared_id = serializers.IntegerField(
        source="copied_from_id", allow_null=True, help_text="The shared recipe that this one stands in for."
    )


class OfferView(APIView):
    @describe("Read whether it is offered to curators", responses=RecipeOfferSerializer)
    def get(self, request: Request, recipe_id: int) -> Response:
        recipe = one(Recipe.objects.readable_by(household_of(request)), id=recipe_id)
        return Response(RecipeOfferSerializer(recipe).data)

    @describe(
        "Offer a recipe to every household",
        request=NewOffer,
        example={"extras": ["photo"]},
        responses=RecipeOfferSerializer,
    )
    def put(self, request: Request, recipe_id: int) -> Response:
        """Curators can then read it, and publish a copy."""
        asked = parse(NewOffer, request.data)
        recipe = offers.offer(household=household_of(request), recipe_id=recipe_id, asked=asked)
        return Response(RecipeOfferSerializer(recipe).data)

    @describe("Withdraw the offer", responses={204: None})
    def delete(self, request: Request, recipe_id: int) -> Response:
        """A copy that is published already stays shared."""
        offers.withdraw_offer(household=household_of(request), recipe_id=recipe_id)
        return Response(status=204)
