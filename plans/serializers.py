import datetime as dt
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from mealplanner.jobs.api import JobSerializer
from mealplanner.web.serializers import AttributeSerializer
from plans.meals.week import Meal, ServedDish, Week
from plans.models import Dish, MealPlan, Message
from recipes.serializers import RecipeSerializer, WordsField


class SwapSerializer(serializers.Serializer[Any]):
    line = serializers.CharField()
    use = serializers.CharField(help_text="The whole new line. Empty if the line is left off.")


class DishSerializer(AttributeSerializer[ServedDish]):
    id = serializers.IntegerField(source="dish.id")
    recipe_id = serializers.IntegerField(source="dish.recipe_id")
    title = serializers.CharField(source="recipe.title")
    role = serializers.ChoiceField(Dish.Role.values, source="dish.role")
    eaters = serializers.SerializerMethodField()
    servings = serializers.FloatField(help_text="What is eaten at this meal.")
    leftovers_of = serializers.IntegerField(source="dish.pot_id", allow_null=True, help_text="A dish's id.")
    spare = serializers.FloatField(source="dish.spare", help_text="Extra servings, cooked for the freezer.")
    frozen_id = serializers.IntegerField(source="dish.frozen_id", allow_null=True)
    from_freezer = serializers.BooleanField(help_text="Frozen portions that are there, or frozen leftovers.")
    swaps = SwapSerializer(many=True, source="dish.swaps")

    def get_eaters(self, served: ServedDish) -> list[int]:
        return [diner.id for diner in served.diners]


class SlotSerializer(AttributeSerializer[Any]):
    id = serializers.IntegerField(source="slot.id")
    plan_id = serializers.IntegerField(source="slot.plan_id")
    date = serializers.DateField(source="slot.date")
    day = serializers.CharField(source="slot.day")
    meal_type = serializers.CharField(source="slot.meal_type")
    enabled = serializers.BooleanField(source="slot.enabled")
    locked = serializers.BooleanField(source="slot.locked")
    recipe_id = serializers.IntegerField(source="slot.recipe_id", allow_null=True)
    dishes = DishSerializer(many=True)
    words = serializers.CharField(source="slot.words", help_text="A meal with no recipe.")
    servings = serializers.FloatField()
    eaters = serializers.ListField(child=serializers.IntegerField(), source="portions")
    portions = serializers.DictField(child=serializers.FloatField(), help_text="By member id.")
    source = serializers.SerializerMethodField()  # type: ignore[assignment]
    leftovers_of = serializers.IntegerField(source="slot.leftovers_of_id", allow_null=True)
    reasoning = serializers.CharField(source="slot.reasoning")
    problem = serializers.CharField(allow_null=True)
    note = serializers.CharField(source="slot.note")
    cooked = serializers.BooleanField(source="slot.cooked", allow_null=True)
    assigned_at = serializers.DateTimeField(
        source="slot.assigned_at", allow_null=True, default_timezone=dt.UTC
    )
    swap_count = serializers.IntegerField(source="slot.swap_count")

    def get_source(self, meal: Meal) -> str | None:
        main = next((each for each in meal.dishes if each.dish.is_main), None)
        if main and main.dish.frozen_id and not main.has_frozen_portions:
            return Dish.Source.LIBRARY
        return meal.slot.source or None


class PlanSummarySerializer(serializers.ModelSerializer[MealPlan]):
    ingredient_session_id = serializers.IntegerField(allow_null=True)

    class Meta:
        model = MealPlan
        fields = [
            "id",
            "status",
            "start_date",
            "end_date",
            "created_at",
            "ingredient_session_id",
            "notes",
            "notice",
            "leftovers",
            "cook_days",
            "by_hand",
        ]


class PlanSerializer(AttributeSerializer[Week]):
    id = serializers.IntegerField(source="plan.id")
    status = serializers.ChoiceField(MealPlan.Status.values, source="plan.status")
    start_date = serializers.DateField(source="plan.start_date")
    end_date = serializers.DateField(source="plan.end_date")
    created_at = serializers.DateTimeField(source="plan.created_at")
    ingredient_session_id = serializers.IntegerField(source="plan.ingredient_session_id", allow_null=True)
    notes = serializers.CharField(source="plan.notes")
    notice = serializers.CharField(source="plan.notice")
    leftovers = serializers.BooleanField(source="plan.leftovers")
    cook_days = serializers.ListField(child=serializers.CharField(), source="plan.cook_days")
    by_hand = serializers.BooleanField(source="plan.by_hand")
    constraints = serializers.JSONField(source="plan.constraints")
    understood = WordsField(source="wishes.understood")
    not_understood = WordsField(source="wishes.not_understood")
    slots = SlotSerializer(many=True, source="meals")


class WeekSerializer(serializers.Serializer[Week]):
    plan = PlanSerializer(source="*")
    recipes = RecipeSerializer(many=True)
    job = JobSerializer()


class ReplacedSerializer(serializers.Serializer[Any]):
    plan_id = serializers.IntegerField(source="slot.plan_id")
    slot_id = serializers.IntegerField(source="slot.id")
    date = serializers.DateField(source="slot.date")
    meal_type = serializers.CharField(source="slot.meal_type")
    title = serializers.CharField()


class ReplySerializer(serializers.Serializer[Message]):
    response = serializers.CharField(source="content", help_text="What changed, in words.")
    changed = serializers.ListField(child=serializers.IntegerField(), help_text="The ids of those slots.")


class OfferSerializer(serializers.Serializer[Any]):
    slot_id = serializers.IntegerField()
    recipe_id = serializers.IntegerField()
    title = serializers.CharField()
    why = serializers.CharField()


class ChangeSerializer(serializers.Serializer[Week]):
    response = serializers.SerializerMethodField(help_text="What changed, in words.")
    changed = serializers.SerializerMethodField(help_text="The ids of the slots that changed.")
    offers = serializers.SerializerMethodField(help_text="Dishes to choose from.")

    def get_response(self, week: Week) -> str:
        return self.context["response"]

    def get_changed(self, week: Week) -> list[int]:
        return self.context["changed"]

    @extend_schema_field(OfferSerializer(many=True))
    def get_offers(self, week: Week) -> Any:
        return self.context["offers"]


class ChangedWeekSerializer(WeekSerializer, ChangeSerializer):
    pass


class ToolCallSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    arguments = serializers.DictField()


class ChatReplySerializer(ChangeSerializer):
    tool_calls = serializers.SerializerMethodField()
    choices = serializers.SerializerMethodField(help_text="Messages that would answer its question.")

    def get_choices(self, week: Week) -> list[str]:
        return self.context["choices"]

    @extend_schema_field(ToolCallSerializer(many=True))
    def get_tool_calls(self, week: Week) -> Any:
        return self.context["tool_calls"]


class ChatAnswerSerializer(WeekSerializer, ChatReplySerializer):
    """`job` is the message's own. Until it is done, `response` is its progress."""


class CalendarAnswerSerializer(ChatReplySerializer):
    """`job` is the message's own. Until it is done, `response` is its progress."""

    slots = SlotSerializer(many=True, source="meals")
    job = JobSerializer()


class MessageSerializer(serializers.ModelSerializer[Message]):
    tool_calls = ToolCallSerializer(many=True)
    offers = OfferSerializer(many=True)

    class Meta:
        model = Message
        fields = ["id", "role", "content", "tool_calls", "changed", "offers", "choices", "created_at"]
