from functools import partial

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from groceries.destinations.syncing import fetch_if_due
from groceries.inputs import ItemChange, ListChange, NewAisleOrder, NewItem, NewList, RecipeToList
from groceries.lists import aisles, items, making
from groceries.lists.putting_away import put_ticked_in_pantry
from groceries.models import GroceryList
from groceries.serializers import (
    ItemSerializer,
    ListSerializer,
    ListSummarySerializer,
    PutAwayListSerializer,
    list_data,
)
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.repeats.attempts import once
from mealplanner.repeats.keys import may_differ
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of

describe = describer(tag="Shopping")


def _whole(shopping: GroceryList, status: int = 200) -> Response:
    return Response(list_data(making.rows_of(shopping)), status=status)


class ListsView(APIView):
    @describe(
        "List the shopping lists",
        operation_id="grocery_lists_list",
        parameters=PAGE_PARAMETERS,
        responses=page_of(ListSummarySerializer),
    )
    def get(self, request: Request) -> Response:
        rows = making.lists_of(household_of(request))
        return paged(request, rows, lambda page: ListSummarySerializer(page, many=True).data)

    @describe(
        "Make a list",
        request=NewList,
        example={"name": "Saturday market", "week": "next"},
        responses={201: ListSerializer},
    )
    def post(self, request: Request) -> Response:
        return _whole(
            making.create_list(household=household_of(request), asked=parse(NewList, request.data)), 201
        )


class ListView(APIView):
    @describe("Read a list", responses=ListSerializer)
    def get(self, request: Request, list_id: int) -> Response:
        shopping = making.list_of(household_of(request), list_id)
        fetch_if_due(shopping=shopping)
        return _whole(shopping)

    @describe("Rename a list", request=ListChange, example={"name": "Big shop"}, responses=ListSerializer)
    def patch(self, request: Request, list_id: int) -> Response:
        shopping = making.list_of(household_of(request), list_id)
        making.rename_list(shopping=shopping, change=parse(ListChange, request.data))
        return _whole(shopping)

    @describe("Delete a list", responses={204: None})
    def delete(self, request: Request, list_id: int) -> Response:
        making.list_of(household_of(request), list_id).delete()
        return Response(status=204)


@describe(
    "Add an item",
    request=NewItem,
    example={"text": "2 lemons"},
    responses={201: ItemSerializer},
)
@may_differ("checked")  # A line can be ticked on a phone while it waits to be sent again.
@api_view(["POST"])
def add_item(request: Request, list_id: int) -> Response:
    """Answers with the item that the line became or joined; the first, if it named several."""
    shopping, asked = making.list_of(household_of(request), list_id), parse(NewItem, request.data)
    add = partial(items.add_lines, shopping=shopping, seconds_ago=asked.seconds_ago, checked=asked.checked)
    item = once(shopping.items.all(), lambda: add(lines=[asked.text])[0])
    return Response(ItemSerializer(item).data, status=201)


class ItemView(APIView):
    @describe(
        "Tick or change an item", request=ItemChange, example={"checked": True}, responses=ItemSerializer
    )
    def patch(self, request: Request, list_id: int, item_id: int) -> Response:
        shopping, change = making.list_of(household_of(request), list_id), parse(ItemChange, request.data)
        return Response(
            ItemSerializer(items.change_item(shopping=shopping, item_id=item_id, change=change)).data
        )

    @describe("Remove an item", responses={204: None})
    def delete(self, request: Request, list_id: int, item_id: int) -> Response:
        items.remove_item(shopping=making.list_of(household_of(request), list_id), item_id=item_id)
        return Response(status=204)


@describe(
    "Add a recipe's ingredients",
    request=RecipeToList,
    example={"recipe_id": 1, "servings": 4},
    responses=ListSerializer,
)
@api_view(["POST"])
def add_recipe(request: Request, list_id: int) -> Response:
    shopping = making.list_of(household_of(request), list_id)
    making.add_recipe(shopping=shopping, asked=parse(RecipeToList, request.data))
    return _whole(shopping)


@describe("Take a recipe off", responses={204: None})
@api_view(["DELETE"])
def remove_recipe(request: Request, list_id: int, recipe_id: int) -> Response:
    making.remove_recipe(shopping=making.list_of(household_of(request), list_id), recipe_id=recipe_id)
    return Response(status=204)


@describe("Put the shopping away", request=None, responses=PutAwayListSerializer)
@api_view(["POST"])
def put_in_pantry(request: Request, list_id: int) -> Response:
    """Puts the ticked items into the pantry."""
    shopping = making.list_of(household_of(request), list_id)
    done = put_ticked_in_pantry(shopping=shopping)
    return Response(list_data(making.rows_of(shopping)) | {"freeze": done.to_freeze, "too_old": done.too_old})


class AislesView(APIView):
    @describe("Read the order of the aisles", responses=NewAisleOrder)
    def get(self, request: Request) -> Response:
        return Response({"aisles": aisles.aisle_order(household_of(request).id)})

    @describe(
        "Set the order of the aisles",
        request=NewAisleOrder,
        example={"aisles": ["Bakery", "Frozen"]},
        responses=NewAisleOrder,
    )
    def put(self, request: Request) -> Response:
        aisles.set_aisle_order(
            household=household_of(request), aisles=parse(NewAisleOrder, request.data).aisles
        )
        return self.get(request)
