from functools import partial

from django.http import StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from groceries.discovery import discoveries, questions
from groceries.discovery.discoveries import Standing
from groceries.discovery.inputs import NewDiscovery, Reply
from groceries.models import Discovery
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.jobs.api import (
    PREFER,
    JobSerializer,
    job_response,
    wait_as_preferred,
)
from mealplanner.jobs.stream import stream_events
from mealplanner.repeats.attempts import once
from mealplanner.web.api import paged
from mealplanner.web.schema import PAGE_PARAMETERS, describer, page_of
from recipes.importing.web.user_agent import user_agent_of

describe = describer(tag="Discovery")


class DiscoverySerializer(serializers.Serializer[Standing]):
    id = serializers.IntegerField(source="discovery.id")
    version = serializers.IntegerField(source="discovery.version")
    event = serializers.CharField(help_text="The latest event's name.")
    data = serializers.JSONField(help_text="The latest event's payload.")  # type: ignore[assignment]
    job = JobSerializer()


def _shown(discovery: Discovery) -> object:
    return DiscoverySerializer(discoveries.standing(discovery)).data


def _at_rest(request: Request, discovery: Discovery, *, status: int) -> Response:
    wait_as_preferred(request, discovery.job)
    standing = discoveries.standing(discovery)
    return job_response(standing.job, DiscoverySerializer(standing).data, at_rest=status)


class DiscoveriesView(APIView):
    @describe(
        "List discoveries",
        operation_id="discoveries_list",
        parameters=PAGE_PARAMETERS,
        responses=page_of(DiscoverySerializer),
    )
    def get(self, request: Request) -> Response:
        """Those that are unfinished, newest first."""
        return paged(
            request, discoveries.unfinished(household_of(request)), lambda page: [*map(_shown, page)]
        )

    @describe(
        "Start from a craving or a link",
        request=NewDiscovery,
        example={"cuisine_type": "Thai"},
        parameters=[PREFER],
        responses={201: DiscoverySerializer, 202: DiscoverySerializer},
    )
    def post(self, request: Request) -> Response:
        household, asked = household_of(request), parse(NewDiscovery, request.data)
        start = partial(
            discoveries.start, household=household, asked=asked, user_agent=user_agent_of(request)
        )
        discovery = once(discoveries.discoveries_of(household), start)
        return _at_rest(request, discovery, status=201)


@describe("Read its latest event", responses=DiscoverySerializer)
@api_view(["GET"])
def detail(request: Request, discovery_id: int) -> Response:
    return Response(_shown(discoveries.discovery_of(household_of(request), discovery_id)))


@describe(
    "Follow its events",
    parameters=[OpenApiParameter("Last-Event-ID", int, "header")],
    responses={(200, "text/event-stream"): str},
)
@api_view(["GET"])
def events(request: Request, discovery_id: int) -> StreamingHttpResponse:
    """The stream ends at each question, and at `complete` or `error`."""
    return stream_events(
        request, discoveries.discovery_of(household_of(request), discovery_id).job, retell=questions.retell
    )


@describe(
    "Answer its question",
    request=Reply,
    example={"input": "2"},
    parameters=[PREFER],
    responses={200: DiscoverySerializer, 202: DiscoverySerializer},
)
@api_view(["POST"])
def resume(request: Request, discovery_id: int) -> Response:
    """A wrong answer gets the same question, with a `problem`."""
    household = household_of(request)
    discovery, reply = discoveries.discovery_of(household, discovery_id), parse(Reply, request.data)
    once(discoveries.discoveries_of(household), lambda: discoveries.answer(discovery=discovery, reply=reply))
    return _at_rest(request, discovery, status=200)
