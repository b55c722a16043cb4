"""Reading ingredient lines, the household's questions, and teaching the catalogue."""

from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mealplanner.households.conflicts import DELETED, PREFER_A_BODY, and_conflicts, deleted, with_conflicts
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from recipes import teaching
from recipes.foods import read_line
from recipes.inputs import BrandLesson, LinesToParse, NameLesson, TitleAnswer
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe, Teaching
from recipes.serializers import ParsedLinesSerializer, RecipeSerializer, WordsField
from recipes.teaching import brands, titles
from recipes.teaching.questions import KINDS, FoodQuestion, questions_for

describe = describer(tag="Foods")


class TeachingSerializer(serializers.ModelSerializer[Teaching]):
    class Meta:
        model = Teaching
        fields = ["id", "kind", "subject", "values", "may_have"]


class QuestionSerializer(serializers.Serializer[FoodQuestion | list[FoodQuestion]]):
    kind = serializers.ChoiceField(KINDS)
    subject = serializers.CharField()
    unlocks = serializers.IntegerField(help_text="Recipes that wait for this answer alone.")
    helps = serializers.IntegerField(help_text="Recipes that wait for this answer and others.")
    own = serializers.IntegerField(help_text="How many of both are the household's own.")
    text = serializers.CharField(help_text="The question in plain words.")
    free_of = WordsField(help_text="What a brand would have to be free of.")
    recipe_id = serializers.IntegerField(allow_null=True, help_text="The recipe whose title is in doubt.")


@describe(
    "List the questions that would let more recipes through",
    parameters=PAGE_PARAMETERS,
    responses=page_of(QuestionSerializer),
)
@api_view(["GET"])
def questions(request: Request) -> Response:
    asked = questions_for(household_of(request))
    return paged(request, asked, lambda page: QuestionSerializer(page, many=True).data)


@describe(
    "Answer a question about a title",
    request=TitleAnswer,
    example={"subject": "peanut", "answer": "forget"},
    responses=and_conflicts(RecipeSerializer),
)
@api_view(["POST"])
def answer_title(request: Request, recipe_id: int) -> Response:
    """An answer about a shared recipe gives the household's own copy, which has a new id."""
    household = household_of(request)
    asked = one(Recipe.objects.readable_by(household), id=recipe_id)
    recipe = titles.answer_title(
        household=household, recipe_id=asked.id, said=parse(TitleAnswer, request.data)
    )
    return Response(with_conflicts(request, RecipeSerializer(recipe).data))


@describe(
    "Read ingredient lines, storing nothing",
    request=LinesToParse,
    example={"lines": ["2 tbsp tahini", "1 large onion, sliced"]},
    responses=ParsedLinesSerializer,
)
@api_view(["POST"])
def parse_ingredients(request: Request) -> Response:
    lines, catalogue = parse(LinesToParse, request.data).lines, catalogue_for(household_of(request).id)
    return Response(ParsedLinesSerializer({"results": [read_line(line, catalogue) for line in lines]}).data)


@describe(
    "List what the household has taught", parameters=PAGE_PARAMETERS, responses=page_of(TeachingSerializer)
)
@api_view(["GET"])
def teachings(request: Request) -> Response:
    rows = household_of(request).teachings.all()
    return paged(request, rows, lambda page: TeachingSerializer(page, many=True).data)


@describe(
    "Say what an unknown phrase is made of",
    request=NameLesson,
    example={"phrase": "house blend", "foods": ["olive oil", "lemon"]},
    responses={201: and_conflicts(TeachingSerializer)},
)
@api_view(["POST"])
def teach_name(request: Request) -> Response:
    taught = teaching.teach_name(household=household_of(request), lesson=parse(NameLesson, request.data))
    return Response(with_conflicts(request, TeachingSerializer(taught).data), status=201)


@describe(
    "Say what your brand is free of",
    request=BrandLesson,
    example={"food": "dark chocolate", "free_of": ["milk"]},
    responses={201: and_conflicts(TeachingSerializer)},
)
@api_view(["POST"])
def mark_brand(request: Request) -> Response:
    taught = brands.mark_brand(household=household_of(request), lesson=parse(BrandLesson, request.data))
    return Response(with_conflicts(request, TeachingSerializer(taught).data), status=201)


@describe("Withdraw a teaching", parameters=[PREFER_A_BODY], responses=DELETED)
@api_view(["DELETE"])
def forget(request: Request, teaching_id: int) -> Response:
    teaching.forget(household=household_of(request), teaching_id=teaching_id)
    return deleted(request)
