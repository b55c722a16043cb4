from typing import Any

from rest_framework import serializers

from groceries.lists.making import Contents, ItemRows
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


class ListSerializer(AttributeSerializer[Contents | ItemRows]):
    id = serializers.IntegerField(source="shopping.id")
    name = serializers.CharField(source="shopping.name")
    plan_id = serializers.IntegerField(source="shopping.plan_id", allow_null=True)
    start_date = serializers.DateField(source="shopping.start_date", allow_null=True)
    end_date = serializers.DateField(source="shopping.end_date", allow_null=True)
    created_at = serializers.DateTimeField(source="shopping.created_at")
    version = serializers.IntegerField(source="shopping.version")
    items = ItemSerializer(many=True)


class PutAwayListSerializer(ListSerializer):
    # Only for the API's schema.

    freeze = WordsField(help_text="What to put in the freezer now.")
    too_old = WordsField(help_text="What was ticked longer ago than it keeps.")


def list_data(contents: Contents | ItemRows) -> Any:
    return ListSerializer(contents).data
