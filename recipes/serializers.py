from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from mealplanner.web.serializers import AttributeSerializer
from recipes.foods import Line
from recipes.library.computed import catch_up
from recipes.models import Rating, Recipe

AMOUNT_DOUBT = "Why its amount could mean two things, and so was not read. Usually empty."


@extend_schema_field(serializers.ListField(child=serializers.CharField()))
class WordsField(serializers.JSONField):
    """A list of strings, which is sent as it is."""


class IngredientSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    section = serializers.CharField(help_text="The heading that it stands under, or empty.")
    item = serializers.CharField()
    quantity = serializers.FloatField(allow_null=True)
    unit = serializers.CharField(allow_null=True)
    preparation = serializers.CharField(allow_null=True)
    foods = WordsField()
    amount_doubt = serializers.CharField(help_text=AMOUNT_DOUBT)


class InstructionSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    instruction = serializers.CharField()
    section = serializers.CharField(required=False)


class NutritionSerializer(serializers.Serializer[Any]):
    """For one serving. A stated figure may be null."""

    calories = serializers.FloatField()
    protein_g = serializers.FloatField(allow_null=True)
    carbs_g = serializers.FloatField(allow_null=True)
    fat_g = serializers.FloatField(allow_null=True)
    fiber_g = serializers.FloatField(allow_null=True)
    sugar_g = serializers.FloatField(allow_null=True)
    sodium_mg = serializers.FloatField(allow_null=True)
    basis = serializers.ChoiceField(["computed", "partial", "stated"])
    doubt = serializers.CharField(required=False, help_text="Why the sum of the lines cannot be right.")


# These two are stored in the form that is sent, so the serializers above only describe them.


@extend_schema_field(IngredientSerializer(many=True))
class IngredientsField(serializers.ReadOnlyField):
    pass


@extend_schema_field(NutritionSerializer)
class NutritionField(serializers.ReadOnlyField):
    pass


class RecipeSerializer(AttributeSerializer[Recipe | list[Recipe]]):
    id = serializers.IntegerField()
    title = serializers.CharField()
    description = serializers.CharField()
    servings = serializers.FloatField()
    meal_types = WordsField()
    role = serializers.ChoiceField(Recipe.Role.values, help_text="Inferred, unless it has been set.")
    cuisine = serializers.CharField()
    tags = WordsField()
    prep_time_minutes = serializers.IntegerField(allow_null=True)
    cook_time_minutes = serializers.IntegerField(allow_null=True)
    total_time_minutes = serializers.IntegerField(allow_null=True)
    ingredients = IngredientsField()
    instructions = serializers.SerializerMethodField()
    notes = serializers.CharField(help_text="The cook's or publisher's, with their line breaks.")
    nutrition = NutritionField()
    cost = serializers.IntegerField(min_value=1, max_value=3, help_text="Of a serving. 1 is cheap.")
    allergens = WordsField()
    may_contain = WordsField()
    diets = WordsField()
    unrecognized = WordsField()
    absent = WordsField(help_text="What its title or a heading names, and the household said it has none of.")
    source_url = serializers.CharField()
    photo_url = serializers.CharField(allow_null=True, help_text="Add `&size=card` for a small one.")
    unconfirmed = serializers.BooleanField(help_text="Read from paper, and unverified until it is confirmed.")
    scan_urls = WordsField(help_text="Pictures of the pages that it was read from.")
    origin = serializers.ChoiceField(Recipe.Origin.values)
    shared = serializers.SerializerMethodField()
    archived = serializers.BooleanField()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        catch_up([instance])
        return super().to_representation(instance)

    @extend_schema_field(InstructionSerializer(many=True))
    def get_instructions(self, recipe: Recipe) -> list[dict[str, Any]]:
        steps = [{name: text for name, text in step.items() if text} for step in recipe.steps]
        return [{"step": number, **step} for number, step in enumerate(steps, 1)]

    def get_shared(self, recipe: Recipe) -> bool:
        return recipe.household_id is None


class LineSerializer(serializers.Serializer[Line]):
    text = serializers.CharField()
    quantity = serializers.FloatField(allow_null=True)
    quantity_max = serializers.FloatField(allow_null=True)
    unit = serializers.CharField(allow_null=True)
    foods = WordsField()
    recognized = serializers.BooleanField()
    unknown = serializers.CharField(help_text="The part of an unrecognised line that could be taught.")
    amount_doubt = serializers.CharField(help_text=AMOUNT_DOUBT)
    grams = serializers.FloatField(allow_null=True)
    allergens = WordsField()
    may_contain = WordsField()
    diets = WordsField()


class ParsedLinesSerializer(serializers.Serializer[Any]):
    results = LineSerializer(many=True)


class RatingSerializer(serializers.ModelSerializer[Rating]):
    class Meta:
        model = Rating
        fields = ["stars", "favourite", "never_again"]
