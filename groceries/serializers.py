from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from groceries.lists.making import Contents
from groceries.models import GroceryList, Item
from mealplanner.web.serializers import AttributeSerializer
from recipes.serializers import WordsField


class ItemSerializer(AttributeSerializer[Item]):
    id = serializers.IntegerField()
    food = serializers.CharField(source="name")
    quantity = serializers.FloatField(allow_null=True)
    unit = serializers.SerializerMethodField()
    display = serializers.CharField()
    free_of = WordsField(help_text="What the household said that its brand lacks. `display` says it too.")
    hint = serializers.CharField(help_text='The packs to pick up, such as "2 cans".')
    extra = serializers.CharField(help_text="What is needed beyond the amount that was ticked.")
    note = serializers.CharField()
    aisle = serializers.CharField()
    checked = serializers.BooleanField()
    on_hand = serializers.BooleanField()
    sources = WordsField(help_text="The meals that need it.")

    def get_unit(self, item: Item) -> str | None:
        return item.unit or None


class ListSummarySerializer(serializers.ModelSerializer[GroceryList]):
    plan_id = serializers.IntegerField(allow_null=True)

    class Meta:
        model = GroceryList
        fields = ["id", "name", "plan_id", "start_date", "end_date", "created_at"]


class ListSerializer(ListSummarySerializer):
    # Give it the list's Contents as `context["contents"]`. A docstring would show in the API's schema.

    items = serializers.SerializerMethodField()

    class Meta(ListSummarySerializer.Meta):
        fields = [*ListSummarySerializer.Meta.fields, "version", "items"]

    @extend_schema_field(ItemSerializer(many=True))
    def get_items(self, shopping: GroceryList) -> Any:
        return ItemSerializer(self.context["contents"].items, many=True).data


class PutAwayListSerializer(ListSerializer):
    # Give it a PutAway as `context["done"]` too.

    freeze = serializers.SerializerMethodField(help_text="What to put in the freezer now.")
    too_old = serializers.SerializerMethodField(help_text="What was ticked longer ago than it keeps.")

    class Meta(ListSerializer.Meta):
        fields = [*ListSerializer.Meta.fields, "freeze", "too_old"]

    def get_freeze(self, shopping: GroceryList) -> list[str]:
        return self.context["done"].to_freeze

    def get_too_old(self, shopping: GroceryList) -> list[str]:
        return self.context["done"].too_old


def list_data(contents: Contents) -> Any:
    return ListSerializer(contents.shopping, context={"contents": contents}).data
