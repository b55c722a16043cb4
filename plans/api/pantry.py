from typing import Any

from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from plans.inputs import NewSession, PantryChange, PantryLines
from plans.meals.scope import Scope
from plans.models import IngredientSession, PantryItem
from plans.pantry import keeping
from plans.pantry.free_food import FreeFood
from plans.pantry.ideas import what_can_i_make
from plans.pantry.larder import larder_of
from plans.pantry.reserving import Reservations
from recipes.serializers import RecipeSerializer, WordsField

describe = describer(tag="Pantry")


class PantryItemSerializer(serializers.ModelSerializer[PantryItem]):
    class Meta:
        model = PantryItem
        fields = ["id", "text", "food", "grams", "use_by", "staple"]


class StockedItemSerializer(PantryItemSerializer):
    # Give it `context["stock"]`, the household's Reservations.

    reserved_grams = serializers.SerializerMethodField(help_text="What accepted meals will use of it.")

    class Meta(PantryItemSerializer.Meta):
        fields = [*PantryItemSerializer.Meta.fields, "frozen", "reserved_grams"]

    def get_reserved_grams(self, item: PantryItem) -> float:
        return self.context["stock"].reserved_grams(item)


class AddedItemsSerializer(serializers.Serializer[Any]):
    results = StockedItemSerializer(many=True)


class SessionSerializer(serializers.Serializer[IngredientSession]):
    id = serializers.IntegerField()
    ingredients = serializers.SerializerMethodField()
    items = PantryItemSerializer(many=True)

    def get_ingredients(self, session: IngredientSession) -> list[str]:
        return [item.text for item in session.items.order_by("id")]


class IdeaSerializer(serializers.Serializer[Any]):
    recipe = RecipeSerializer()
    score = serializers.FloatField()
    uses = WordsField()
    missing = WordsField()
    short = serializers.DictField(
        child=serializers.CharField(),
        help_text="By food, how much more than is there.",
    )


class LarderSerializer(serializers.Serializer[Any]):
    to_buy = WordsField()
    pantry_used = WordsField()
    spoiling = PantryItemSerializer(many=True, help_text="What no meal uses by its date, cut to that amount.")


IDEAS = page_of(IdeaSerializer)


def _stock(request: Request) -> dict[str, Reservations]:
    return {"stock": Reservations(household_of(request))}


class PantryView(APIView):
    @describe("List the pantry", parameters=PAGE_PARAMETERS, responses=page_of(StockedItemSerializer))
    def get(self, request: Request) -> Response:
        items = keeping.pantry_of(household_of(request))
        return paged(
            request, items, lambda page: StockedItemSerializer(page, many=True, context=_stock(request)).data
        )

    @describe(
        "Add to the pantry",
        request=PantryLines,
        example={"lines": ["200 g spinach, use by Friday", "6 eggs"]},
        responses={201: AddedItemsSerializer},
    )
    def post(self, request: Request) -> Response:
        items = keeping.add_to_pantry(household=household_of(request), typed=parse(PantryLines, request.data))
        return Response(AddedItemsSerializer({"results": items}, context=_stock(request)).data, status=201)


class PantryItemView(APIView):
    @describe(
        "Change an item", request=PantryChange, example={"text": "4 eggs"}, responses=StockedItemSerializer
    )
    def patch(self, request: Request, item_id: int) -> Response:
        change = parse(PantryChange, request.data)
        item = keeping.change_item(household=household_of(request), item_id=item_id, change=change)
        return Response(StockedItemSerializer(item, context=_stock(request)).data)

    @describe("Remove an item", responses={204: None})
    def delete(self, request: Request, item_id: int) -> Response:
        keeping.remove_item(household=household_of(request), item_id=item_id)
        return Response(status=204)


@describe(
    "Keep a list of what is on hand",
    request=NewSession,
    example={"ingredients": ["2 leeks", "500 g potatoes"]},
    responses={201: SessionSerializer},
)
@api_view(["POST"])
def open_session(request: Request) -> Response:
    session = keeping.open_session(household=household_of(request), asked=parse(NewSession, request.data))
    return Response(SessionSerializer(session).data, status=201)


@describe("Read such a list", responses=SessionSerializer)
@api_view(["GET"])
def session(request: Request, session_id: int) -> Response:
    return Response(
        SessionSerializer(one(household_of(request).ingredient_sessions.all(), id=session_id)).data
    )


@describe("Find the recipes that use it best", responses=IDEAS)
@api_view(["GET"])
def session_recipes(request: Request, session_id: int) -> Response:
    household = household_of(request)
    free = FreeFood(household, session_id=one(household.ingredient_sessions.all(), id=session_id).id)
    ideas = what_can_i_make(household=household, free=free)
    return paged(request, ideas, lambda page: IdeaSerializer(page, many=True).data)


@describe("See what a plan buys, uses from the pantry and lets spoil", responses=LarderSerializer)
@api_view(["GET"])
def plan_larder(request: Request, plan_id: int) -> Response:
    return Response(LarderSerializer(larder_of(Scope.of_plan_id(household_of(request), plan_id))).data)
